"""What formulas work with: rows, lists and named values, and how each is printed."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, Self

from publisher import limits
from publisher.errors import Fault, Place, quote, suggest
from publisher.language.dice import Dice
from publisher.language.work import job


@lru_cache(maxsize=4096)
def slug(text: str) -> str:
    """The form in which ids are compared, so that `Night Owl` and `night-owl` are one."""
    return re.sub(r"\W+", "_", text.casefold()).strip("_") or text


class Whole(int):
    """A whole number that prints as it was typed: `07`, `+1`."""

    typed: str


class Flag(Whole):
    """A yes or a no that prints as it was typed."""


class Decimal(float):
    """A decimal that prints as it was typed: `1.10`."""

    typed: str


class Names(dict[str, Any]):
    """Values by name or by id."""

    def __missing__(self, key: object) -> Any:
        if isinstance(key, str) and slug(key) in self:
            return self[slug(key)]
        raise Fault(
            f"There is no {quote(show(key))} here.", f"{suggest(key, self)} Test first with `in` if it may be absent."
        )


class Row(Names):
    """One row of a table. It stands for its id, so `'thief' in callings` and `bonuses[stat]` read naturally."""

    __slots__ = ("added", "place", "table")
    place: Place
    table: str
    added: tuple[str, ...]  # the columns that a step worked out

    @classmethod
    def of(cls, cells: dict[str, Any], table: str, place: Place, added: tuple[str, ...] = ()) -> Self:
        row = cls(cells)
        row.table, row.place, row.added = table, place, added
        return row

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self["id"])

    def __eq__(self, other: object) -> bool:
        if type(other) is Row:
            return bool(self["id"] == other["id"])
        return isinstance(other, str) and slug(self["id"]) == slug(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __str__(self) -> str:
        return str(self["id"])

    def extended(self, columns: dict[str, Any]) -> "Row":
        row = Row.of(self, self.table, self.place, (*self.added, *columns))
        row.update(columns)
        return row


_nth = tuple.__getitem__


class Items(tuple[Any, ...]):
    """A flat list. `items.column` is that column of every row; failing that, `items.id` is the row of that id."""

    def __getitem__(self, key: Any) -> Any:
        if not isinstance(key, str):
            return _nth(self, key)
        if self and key not in _nth(self, 0):
            return self.row(key)
        job.spend(len(self))
        return flatten(map(itemgetter(key), self))

    def row(self, key: object) -> Any:
        job.spend(len(self))
        for row in self:
            if row == key:
                return row
        known = [name for row in self if isinstance(row, Row) for name in (row["id"], *row)]
        raise Fault(f"There is no row or column {quote(key)} here.", suggest(key, known))


class Table(Items):
    """A game's rows, with the odds of drawing each and the numbers that each covers."""

    name: str
    die: Dice | None
    weights: tuple[float, ...] | None
    spans: tuple[tuple[float, float], ...]
    is_plain: bool  # only a list of texts, so any other text may stand in for a row

    @classmethod
    def of(cls, name: str, rows: Iterable[Row]) -> Self:
        table = cls(rows)
        table.name, table.die, table.weights, table.spans, table.is_plain = name, None, None, (), False
        return table

    @cached_property
    def by_id(self) -> dict[Any, Row]:
        return {row["id"]: row for row in self}

    @cached_property
    def looked_up(self) -> dict[float, Row]:
        return {}

    def row(self, key: object) -> Any:
        return self.by_id.get(key) or super().row(key)


class Late:
    """Text in a table that is filled in for whichever character or book it is printed for."""

    def render(self) -> str:
        raise NotImplementedError


def flatten(values: Iterable[Any]) -> Items:
    """Lists never nest and never hold nothing, which also keeps them from growing without bound."""
    flat: list[Any] = []
    for value in values:
        if isinstance(value, tuple):
            job.spend(len(value))
            flat += value
        elif value is not None:
            flat.append(value)
    if len(flat) > limits.LIST_LENGTH:
        raise Fault(f"This makes a list of more than {limits.LIST_LENGTH:,} items.", "Make it shorter.")
    return Items(flat)


def each(value: Any) -> tuple[Any, ...]:
    """What a loop goes through: a list's items, the ids of named values, or one thing alone."""
    if not isinstance(value, tuple):
        value = () if value is None else tuple(value) if type(value) is Names else (value,)
    job.spend(len(value))
    return value  # type: ignore[no-any-return]


def whole(value: Any) -> int:
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        return int(value)
    raise Fault(f"A whole number is needed here, not {quote(show(value)) if value is not None else 'nothing'}.")


def bounded(text: str) -> str:
    job.spend(len(text) >> 4)
    if len(text) > limits.TEXT_LENGTH:
        raise Fault(f"This makes a text of more than {limits.TEXT_LENGTH:,} characters.", "Split it up.")
    return text


def joined(values: Iterable[Any], between: str) -> str:
    texts, length = [], 0
    for value in values:
        if text := show(value):
            texts.append(text)
            if (length := length + len(text) + len(between)) > limits.TEXT_LENGTH + len(between):
                break
    return bounded(between.join(texts))


def show(value: Any) -> str:
    """A value as styled text for a page."""
    kind = type(value)
    if kind is str:
        return value  # type: ignore[no-any-return]
    if kind is int:
        return str(value) if value >= 0 else f"−{-value}"
    if value is None:
        return ""
    if kind is Row:
        return show(value["name"])
    if isinstance(value, Late):
        return value.render()
    if kind is bool:
        return "yes" if value else "no"
    if isinstance(value, (Whole, Decimal)):
        return value.typed.replace("-", "−")
    if isinstance(value, (tuple, dict)):
        job.spend(len(value))
        return joined(value.values() if isinstance(value, dict) else value, ", ")
    text = f"{value:.4f}".rstrip("0").rstrip(".") if kind is float else str(value)
    return text.replace("-", "−")
