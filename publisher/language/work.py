"""The job in hand: whose names a table's text is filled in from, and how much work it may still do."""

from typing import Any

from publisher import limits
from publisher.errors import Fault


class Job:
    """One character or one book. There is one at a time, so threads must take turns."""

    def __init__(self) -> None:
        self.begin({})

    def begin(self, names: dict[str, Any], allowance: int = limits.CHARACTER_WORK, blank: bool = False) -> None:
        self.names = names
        self.blank = blank  # a blank sheet, where a name that is not known leaves a gap
        self.allowance = self.left = allowance

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise Fault(
                f"This takes more than {self.allowance:,} steps of work.", "Use shorter lists or fewer nested loops."
            )


job = Job()
