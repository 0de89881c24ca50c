"""What formulas work with: rows, lists and named values."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

from publisher.dice.expression import Dice
from publisher.errors import Fault, Place, Problem, UserError, quote, suggest
from publisher.formula.scope import Scope
from publisher.ids import slug, spelling
from publisher.richtext.inline import join, words_with_hyphens
from publisher.richtext.tree import Inline

BUILT_IN_COLUMNS = ("id", "name", "text", "roll", "odds")  # which every row has
Span = tuple[float, float]  # the lowest and the highest of a run of numbers; an open end is infinite
R = TypeVar("R", bound="Row")


class Whole(int):
    """A whole number that prints as it was typed: `07`, `+1`, `12.800`."""

    typed: str
    neutral: str  # the same, but without a language's separators


class Flag(Whole):
    """A yes or a no that prints as it was typed."""


class Fractional(float):
    """A decimal that prints as it was typed: `1.10`, `1,5`."""

    typed: str
    neutral: str


def as_whole(value: Any) -> Any:
    """A spreadsheet may save 2 as `2.0`. Anything else is left as it is."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


class Names(dict[str, Any]):
    """Values by name or by id."""

    def __missing__(self, key: object) -> Any:
        if isinstance(key, str) and (plain := slug(key)) in self:
            if spelling(key) == plain or not any(other.startswith(f"{plain}_") for other in self):
                return self[plain]
            raise Fault(f"{quote(key)} could mean more than one of these.", "Look it up by its row or its id.")
        cure = f"{suggest(key, self)} If it may be absent, test first with `'{str(key)[:40]}' in …`."
        raise Fault(f"There is no {quote(key)} here.", cure)


class Row(Names):
    """One row of a table. It stands for its id, so `'thief' in callings` and `bonuses[stat]` read naturally."""

    __slots__ = ("added", "key", "place", "spellings", "table")
    place: Place
    table: str
    added: tuple[str, ...]  # the columns that a step worked out
    key: str  # what a `for_each` files its value under: its id, unless it is a repeat in a list
    spellings: tuple[str, ...]  # of the texts that it equals

    @classmethod
    def of(cls, cells: dict[str, Any], table: str, place: Place) -> Self:
        row = cls(cells)
        row.table, row.place, row.added = table, place, ()
        row.identify(cells["id"])
        return row

    def identify(self, own_id: str, *other_names: str) -> None:
        self["id"] = self.key = own_id
        self.spellings = (spelling(own_id), *map(spelling, other_names))

    def copied(self) -> "Row":
        return self.copied_as(type(self))

    def copied_as(self, kind: type[R]) -> R:
        row = kind(self)
        row.table, row.place, row.added = self.table, self.place, self.added
        row.key, row.spellings = self.key, self.spellings
        return row

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self["id"])

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Row):
            return self["id"] == other["id"]  # type: ignore[no-any-return]
        return isinstance(other, str) and spelling(other) in self.spellings

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __str__(self) -> str:
        return str(self["id"])


class Items(tuple[Any, ...]):
    """A flat list."""


class OddsColumn(NamedTuple):
    """A column that may say how likely each row is, by `weights` or by the `rolls` of a die."""

    head: str
    weights: tuple[float, ...] = ()
    rolls: tuple[str, ...] = ()
    die: str = ""  # that the rolls imply


class HowRolled(NamedTuple):
    """What reading a table's cells has shown about rolling on it, beyond its die and its rows."""

    title: str
    refusal: Problem | None  # why it cannot be rolled as it stands
    may_be_picked_from: bool  # by a step, in spite of that
    caution: Problem | None
    odds_columns: tuple[str, ...]  # that its odds were read from, and that are no part of a result
    other_odds: tuple[OddsColumn, ...]
    grid_dice: tuple[Dice, ...]  # one for the row and one for the column, where a roll gives one cell
    parts: dict[str, str]  # the names of the tables that are typed as this one, by their labels
    rolls_each_part: bool


class GameTable(Items):
    """A game's rows, with the odds of drawing each and the numbers that each covers."""

    name: str
    place: Place
    columns: dict[str, Place]  # where each is first named
    die: Dice | None
    weights: tuple[float, ...] | None
    spans: tuple[tuple[Span, ...], ...]  # of each row
    kinds: dict[str, str]  # of each column
    left_empty: dict[str, set[str]]  # by column of numbers, the ids of the rows that have 0 there for want of any
    not_copied: tuple[str, ...]  # columns that a thing `like` one of its rows goes without
    links: dict[str, str]  # the table that each linking column leads to
    is_plain: bool  # only a list of texts, so any other text may stand in for a row
    heads: dict[str, str]  # by column, as they print
    zero: int | None  # the face that counts as 0, in a table that runs from 00 to 99
    rolling: set[str]  # the ids of the rows that have a `roll(…)` in them, or link to one that has
    across: dict[str, Span | None]  # the columns after the first, with the numbers that each head covers
    faults: list[Problem]  # of one that is typed in the book, where they matter only if it is rolled on
    misfits: list[Problem]  # those faults in which its rows do not suit its die
    how_rolled: HowRolled | None  # of one that was read from cells

    @classmethod
    def of(cls, name: str, rows: Iterable[Row], place: Place) -> Self:
        table = cls(rows)
        table.name = name
        table.place = place
        table.columns = {}
        table.die = None
        table.weights = None
        table.spans = ()
        table.kinds = {}
        table.left_empty = {}
        table.not_copied = ()
        table.links = {}
        table.is_plain = False
        table.heads = {}
        table.zero = None
        table.rolling = set()
        table.across = {}
        table.faults = []
        table.misfits = []
        table.how_rolled = None
        return table

    @cached_property
    def by_id(self) -> dict[str, Row]:
        return {row["id"]: row for row in self}

    @cached_property
    def spans_in_order(self) -> list[tuple[Span, Row]]:
        pairs = [(span, row) for spans, row in zip(self.spans, self, strict=False) for span in spans]
        return sorted(pairs, key=lambda pair: pair[0])

    @cached_property
    def _lows(self) -> list[float]:
        return [low for (low, _), _ in self.spans_in_order]

    def covering(self, number: float) -> Row | None:
        """Find the row whose roll includes a number."""
        number = 0 if number == self.zero else number
        if not (position := bisect_right(self._lows, number)):
            return None
        (_, high), row = self.spans_in_order[position - 1]
        return row if number <= high else None

    def check_odds_are_known(self) -> None:
        """Refuse to let a row be drawn at random from a table that was not read as one clear set of odds."""
        if self.faults:
            raise UserError(*self.faults)
        if self.how_rolled and self.how_rolled.refusal and not self.how_rolled.may_be_picked_from:
            raise UserError(self.how_rolled.refusal)


class RichString(str):
    """A text with styles or links, as a value. It compares, sorts and counts as its words, and prints as its tree."""

    tree: Inline

    def __bool__(self) -> bool:
        return bool(self.tree)  # a picture alone has no words


def as_value(text: Inline) -> str:
    """Returns an inline tree as a value for formulas."""
    if isinstance(text, str):
        return text
    value = RichString(words_with_hyphens(text))
    value.tree = text
    return value


def as_inline(value: str) -> Inline:
    """Returns the inline tree of a formula's text."""
    return value.tree if isinstance(value, RichString) else value


def concatenate(*texts: str) -> str:
    """Joins some texts of formulas, keeping their styles."""
    for text in texts:
        if isinstance(text, RichString):
            return as_value(join(*map(as_inline, texts)))
    return "".join(texts)


class RepeatedText(RichString):
    """The second or a later copy of a text in a list, with a `key` of its own as a repeated row has."""

    key: str


class RepeatedNumber(Whole):
    key: str


class LazyText:
    """Text in a table that is filled in for whichever character or book it is printed for."""

    def render(self, scope: Scope) -> str:
        raise NotImplementedError

    def bound_to(self, owner: Scope) -> "LazyText":
        raise NotImplementedError


class Made(Row):
    """A row of no table: a generator's thing, one turn of a `repeat`, or a member of the party."""

    __slots__ = ()
