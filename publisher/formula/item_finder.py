"""Finds the row or the item that someone has named."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from publisher.errors import Fault, quote
from publisher.formula.format_value import key_of, label_of
from publisher.formula.values import Row
from publisher.ids import slug, spelling
from publisher.locale.conventions import Conventions
from publisher.sanitize import unhinted


def name_of(item: Any) -> str:
    return label_of(item["name"] if isinstance(item, Row) else item)


class ItemFinder:
    """An id wins, then an exact name. A looser likeness counts only if it leaves no doubt."""

    def __init__(self, items: Iterable[Any], conventions: Conventions) -> None:
        self.items, self.conventions = tuple(items), conventions

    @cached_property
    def _by_key(self) -> dict[str, Any]:
        return {key_of(item): item for item in reversed(self.items)}

    @cached_property
    def _by_name(self) -> dict[str, Any]:
        return {unhinted(name_of(item)): item for item in reversed(self.items)}

    @cached_property
    def _by_slug(self) -> dict[str, list[Any]]:
        alike = defaultdict(list)
        for item in self._by_key.values():
            for key in {slug(key_of(item)), slug(name_of(item))}:
                alike[key].append(item)
        return alike

    def find_exact(self, text: str) -> Any:
        if (spelt := unhinted(text)) in self._by_key:
            return self._by_key[spelt]
        if spelt in self._by_name:
            return self._by_name[spelt]
        return self._by_name.get(unhinted(self.conventions.typeset(spelt)))

    def find(self, text: str) -> Any:
        """None if nothing is like it."""
        if (item := self.find_exact(text)) is not None:
            return item
        alike, spelt = self._by_slug.get(slug(text), []), spelling(text)
        if spelt != slug(text):  # it has a sign, which must be the same
            alike = [item for item in alike if spelt in (spelling(name_of(item)), spelling(key_of(item)))]
        elif by_id := [item for item in alike if spelling(key_of(item)) == spelt and not _has_sign(item)]:
            alike = by_id
        if len(names := sorted(set(map(name_of, alike)))) > 1:
            raise Fault(f"{quote(text)} could be {' or '.join(map(quote, names[:5]))}.", "Write it as the game does.")
        return alike[0] if alike else None


def _has_sign(item: Any) -> bool:
    return spelling(name_of(item)) != slug(name_of(item))
