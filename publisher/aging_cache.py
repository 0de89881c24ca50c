"""A cache that forgets what has gone out of use, for a process that runs for hours."""

from collections.abc import Hashable
from typing import Any, TypeVar

Value = TypeVar("Value")


class AgingCache:
    """A cache that drops an entry once `age` has been called twice without the entry being used in between."""

    def __init__(self) -> None:
        self._recent: dict[Hashable, Any] = {}
        self._older: dict[Hashable, Any] = {}

    def get(self, key: Hashable) -> Any:
        """Returns the key's value, or None if it has none."""
        if key not in self._recent and key in self._older:
            self._recent[key] = self._older[key]
        return self._recent.get(key)

    def get_or_add(self, key: Hashable, new_value: Value) -> Value:
        """Returns the key's value, which is `new_value` if it had none."""
        if (value := self.get(key)) is None:
            value = self._recent[key] = new_value
        return value  # type: ignore[no-any-return]

    def age(self) -> None:
        self._older, self._recent = self._recent, {}
