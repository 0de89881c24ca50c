"""A game's table as formulas and steps see it: its rows, its die and the numbers that each row covers."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from publisher.dice.expression import Dice
from publisher.errors import Place, Problem, UserError
from publisher.formula.values import Row, ValueList

NumberRange = tuple[float, float]  # the lowest and the highest of a run of numbers; an open end is infinite

_EMPTY: Mapping[str, Any] = MappingProxyType({})


class OddsColumn(NamedTuple):
    """A column that may say how likely each row is, either by `weights` or by the `rolls` of a die."""

    head: str
    weights: tuple[float, ...] = ()
    rolls: tuple[str, ...] = ()
    die: str = ""  # the die that the rolls imply


class RollInfo(NamedTuple):
    """What parsing a table's cells has shown about rolling on it, beyond its die and its rows."""

    title: str
    refusal: Problem | None  # why it cannot be rolled as it stands
    may_be_picked_from: bool  # whether a step may pick from it in spite of the refusal
    caution: Problem | None  # a warning for whoever rolls on it
    odds_columns: tuple[str, ...]  # the columns that its odds were read from, which are no part of a result
    other_odds: tuple[OddsColumn, ...]  # the columns that a roll can be told to follow
    grid_dice: tuple[Dice, ...]  # one for the row and one for the column, where a roll gives one cell
    parts: dict[str, str]  # the names of the tables that are typed as this one, by their labels
    rolls_each_part: bool  # whether one roll gives a result from every part
    die_to_modify: Dice | None  # the 2d6 of a head such as `2d6 + Wits`, which is rolled only with a modifier


class GameTable(ValueList):
    """A list of rows, with the odds of drawing each and the numbers that each covers."""

    name: str
    place: Place
    columns: Mapping[str, Place] = _EMPTY  # where each column is first named
    die: Dice | None = None
    weights: tuple[float, ...] | None = None  # the odds of each row, or None if they are equal
    ranges: tuple[tuple[NumberRange, ...], ...] = ()  # the numbers that each row covers, if the rows have rolls
    kinds: Mapping[str, str] = _EMPTY  # the kind of each column, as `columns:` spells it
    empty_cells: Mapping[str, Any] = _EMPTY  # what a row holds in each column that it leaves out
    left_empty: Mapping[str, set[str]] = _EMPTY  # for each column of numbers, the ids whose 0 is only an empty cell
    not_copied: tuple[str, ...] = ()  # the columns that a custom item does not take from the row that it is `like`
    links: Mapping[str, str] = _EMPTY  # the table that each linking column leads to
    is_plain = False  # whether it is only a list of texts, so that any other text may stand in for a row
    heads: Mapping[str, str] = _EMPTY  # the printed head of each column
    zero_face: int | None = None  # the face that counts as 0, in a table that runs from 00 to 99
    rollable_ids: set[str]  # the ids of the rows that have a `roll(…)` in them, or link to a row that has
    names_in_dice: Mapping[str, frozenset[str]] = _EMPTY  # by column, what is named in cells that may work out to dice
    key_columns: Mapping[str, NumberRange | None] = _EMPTY  # what `lookup` can name, with each head's numbers
    faults: Sequence[Problem] = ()  # the mistakes in a table that is typed in the book, which stop only a roll on it
    die_faults: Sequence[Problem] = ()  # the mistakes in which its rows do not suit its die
    roll_info: RollInfo | None = None  # None for a table that is written as YAML rows

    @classmethod
    def of(cls, name: str, rows: Iterable[Row], place: Place) -> Self:
        """Makes a table that has only its rows. The other fields are set as it is built."""
        table = cls(rows)
        table.name, table.place, table.rollable_ids = name, place, set()
        return table

    @cached_property
    def by_id(self) -> dict[str, Row]:
        return {row["id"]: row for row in self}

    @cached_property
    def sorted_ranges(self) -> list[tuple[NumberRange, Row]]:
        """Every range of every row, from the lowest up, each with its row."""
        pairs = [(numbers, row) for ranges, row in zip(self.ranges, self, strict=False) for numbers in ranges]
        return sorted(pairs, key=lambda pair: pair[0])

    @cached_property
    def _range_starts(self) -> list[float]:
        return [low for (low, _), _ in self.sorted_ranges]

    def row_covering(self, number: float) -> Row | None:
        """Returns the row whose roll includes a number, or None if no row's does."""
        return self.row_for_total(0 if number == self.zero_face else number)

    def row_for_total(self, number: float) -> Row | None:
        """Returns the row for a modified roll, in which 100 is never the 00 on a die; or None."""
        if not (position := bisect_right(self._range_starts, number)):
            return None
        (_, high), row = self.sorted_ranges[position - 1]
        return row if number <= high else None

    def check_odds_are_known(self) -> None:
        """Raises an error if no row can be drawn at random, because the table has no one clear set of odds."""
        if self.faults:
            raise UserError(*self.faults)
        if self.roll_info and self.roll_info.refusal and not self.roll_info.may_be_picked_from:
            raise UserError(self.roll_info.refusal)
