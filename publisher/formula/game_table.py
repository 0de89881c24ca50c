"""A game's table as formulas and steps see it: its rows, its die and the numbers that each row covers."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple, Self

from publisher.dice.expression import Dice
from publisher.errors import Place, Problem, UserError
from publisher.formula.values import Row, ValueList

NumberRange = tuple[float, float]  # the lowest and the highest of a run of numbers; an open end is infinite


class OddsColumn(NamedTuple):
    """A column that may say how likely each row is, by `weights` or by the `rolls` of a die."""

    head: str
    weights: tuple[float, ...] = ()
    rolls: tuple[str, ...] = ()
    die: str = ""  # that the rolls imply


class RollInfo(NamedTuple):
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


class GameTable(ValueList):
    """A game's rows, with the odds of drawing each and the numbers that each covers."""

    name: str
    place: Place
    columns: dict[str, Place]  # where each is first named
    die: Dice | None
    weights: tuple[float, ...] | None
    ranges: tuple[tuple[NumberRange, ...], ...]  # of each row
    kinds: dict[str, str]  # of each column
    left_empty: dict[str, set[str]]  # by column of numbers, the ids of the rows that have 0 there for want of any
    not_copied: tuple[str, ...]  # columns that a thing `like` one of its rows goes without
    links: dict[str, str]  # the table that each linking column leads to
    is_plain: bool  # only a list of texts, so any other text may stand in for a row
    heads: dict[str, str]  # by column, as they print
    zero_face: int | None  # the face that counts as 0, in a table that runs from 00 to 99
    rollable_ids: set[str]  # the ids of the rows that have a `roll(…)` in them, or link to one that has
    key_columns: dict[str, NumberRange | None]  # the columns after the first, with the numbers that each head covers
    faults: list[Problem]  # of one that is typed in the book, where they matter only if it is rolled on
    die_faults: list[Problem]  # those faults in which its rows do not suit its die
    roll_info: RollInfo | None  # of one that was read from cells

    @classmethod
    def of(cls, name: str, rows: Iterable[Row], place: Place) -> Self:
        table = cls(rows)
        table.name = name
        table.place = place
        table.columns = {}
        table.die = None
        table.weights = None
        table.ranges = ()
        table.kinds = {}
        table.left_empty = {}
        table.not_copied = ()
        table.links = {}
        table.is_plain = False
        table.heads = {}
        table.zero_face = None
        table.rollable_ids = set()
        table.key_columns = {}
        table.faults = []
        table.die_faults = []
        table.roll_info = None
        return table

    @cached_property
    def by_id(self) -> dict[str, Row]:
        return {row["id"]: row for row in self}

    @cached_property
    def sorted_ranges(self) -> list[tuple[NumberRange, Row]]:
        pairs = [(span, row) for spans, row in zip(self.ranges, self, strict=False) for span in spans]
        return sorted(pairs, key=lambda pair: pair[0])

    @cached_property
    def _lows(self) -> list[float]:
        return [low for (low, _), _ in self.sorted_ranges]

    def row_covering(self, number: float) -> Row | None:
        """Find the row whose roll includes a number."""
        number = 0 if number == self.zero_face else number
        if not (position := bisect_right(self._lows, number)):
            return None
        (_, high), row = self.sorted_ranges[position - 1]
        return row if number <= high else None

    def check_odds_are_known(self) -> None:
        """Refuse to let a row be drawn at random from a table that was not read as one clear set of odds."""
        if self.faults:
            raise UserError(*self.faults)
        if self.roll_info and self.roll_info.refusal and not self.roll_info.may_be_picked_from:
            raise UserError(self.roll_info.refusal)
