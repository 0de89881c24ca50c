"""Decides whether each embedded note of a book prints, so that no circle or flood of them can run away."""

from typing import Literal

from publisher import limits
from publisher.errors import Fault, Place, Problems, quote
from publisher.game.manuscript.embeds import EmbeddedNotes, Excerpt
from publisher.work_budget import WorkBudget


class Embeds:
    """Counts the embeds of one book against its limits."""

    def __init__(self, notes: EmbeddedNotes, problems: Problems, work_budget: WorkBudget) -> None:
        self._notes, self._problems, self._work_budget = notes, problems, work_budget
        self._count = 0

    def excerpt(self, address: str, place: Place, within: tuple[Excerpt, ...]) -> Excerpt | Literal["link", "left out"]:
        """Returns what prints for an embed that stands `within` others. If it is left out, a warning says why."""
        try:
            if (excerpt := self._notes.find(address, place)) is None:
                return "link"
            if any(outer.key == excerpt.key for outer in within):
                raise Fault(f"{quote(address)} is embedded within itself, and is not repeated.", "Remove this embed.")
            if len(within) >= limits.EMBED_NESTING:
                message = f"{quote(address)} is left out, since embeds go only {limits.EMBED_NESTING} deep."
                raise Fault(message, "Embed it in a note that is nearer to the book.")
        except Fault as fault:
            self._problems.warn(fault.problem(place))
            return "left out"
        self._count += 1
        try:
            if self._count > limits.EMBEDS:
                raise Fault(f"The book embeds notes more than {limits.EMBEDS:,} times.", "Make some of them chapters.")
            self._work_budget.spend(excerpt.work)
        except Fault as fault:
            raise fault.at(place) from None
        for warning in excerpt.warnings:
            self._problems.warn(warning)
        return excerpt
