"""Finds the row or list item that a user means by a name, which may differ from it in case or punctuation."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from publisher.errors import Fault, quote
from publisher.formula.format_value import key_of, label_of
from publisher.formula.values import Row, Value
from publisher.ids import comparable_name, slug
from publisher.locale.conventions import Conventions
from publisher.sanitize import without_break_hints


def name_of(item: Value) -> str:
    """Returns a row's name, or any other value, as plain text."""
    return label_of(item["name"] if isinstance(item, Row) else item)


class ItemFinder:
    """An index of some items. An id wins, then an exact name; a looser match counts only if it is the only one."""

    def __init__(self, items: Iterable[Value], conventions: Conventions) -> None:
        self.items, self.conventions = tuple(items), conventions

    @cached_property
    def _by_key(self) -> dict[str, Value]:
        return {key_of(item): item for item in reversed(self.items)}  # reversed, so that the first wins

    @cached_property
    def _by_name(self) -> dict[str, Value]:
        return {without_break_hints(name_of(item)): item for item in reversed(self.items)}

    @cached_property
    def _by_slug(self) -> dict[str, list[Value]]:
        by_slug = defaultdict(list)
        for item in self._by_key.values():
            for key in {slug(key_of(item)), slug(name_of(item))}:
                by_slug[key].append(item)
        return by_slug

    def find_exact(self, text: str) -> Value | None:
        """Returns the item that has this id or name, whether its quotes are straight or curly, or else None."""
        text = without_break_hints(text)
        if text in self._by_key:
            return self._by_key[text]
        if text in self._by_name:
            return self._by_name[text]
        return self._by_name.get(without_break_hints(self.conventions.typeset(text)))

    def find(self, text: str) -> Value | None:
        """Returns the item that a text names, or None if none is like it. Raises a fault if several are."""
        if (item := self.find_exact(text)) is not None:
            return item
        matches, wanted = self._by_slug.get(slug(text), []), comparable_name(text)
        if _has_sign(text):
            matches = [
                item for item in matches if wanted in (comparable_name(name_of(item)), comparable_name(key_of(item)))
            ]
        elif by_id := [
            item for item in matches if comparable_name(key_of(item)) == wanted and not _has_sign(name_of(item))
        ]:
            matches = by_id
        if len(names := sorted(set(map(name_of, matches)))) > 1:
            raise Fault(f"{quote(text)} could be {' or '.join(map(quote, names[:5]))}.", "Write it as the game does.")
        return matches[0] if matches else None


def _has_sign(name: str) -> bool:
    """Tells whether a name has a sign that its id drops, as `Sword +1` has."""
    return comparable_name(name) != slug(name)
