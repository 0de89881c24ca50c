"""The types that the table parser takes and gives: hints from round a table, and its rolls, odds and shape."""

from typing import NamedTuple

from publisher.errors import Fault
from publisher.formula.game_table import OddsColumn
from publisher.game.tables.grid import ADDED_COLUMN, CellGrid, GridCell

NO_DIE = "none"  # as the `die` attribute of a table that is not to be rolled by any of its columns


class TableHints(NamedTuple):
    """The words round a table, and what its author has stated in its attributes."""

    titles: tuple[str, ...] = ()  # its caption and the headings over it, the nearest first
    lead: str = ""  # the paragraph just before it
    die: str = ""  # from the attribute `die=2d6`
    roll: str = ""  # the head of the column that holds the rolls or the odds
    heads: bool | None = None  # whether its first row holds the heads
    takes_attributes: bool = False  # whether it is in Markdown, where a cure may suggest one

    def with_title(self, title: str) -> "TableHints":
        """Returns a copy in which a title from within the table joins the nearest one, so either may name the die."""
        return self._replace(titles=(" ".join([*self.titles[:1], title]), *self.titles[1:]))

    def cure(self, for_any_table: str, attribute: str) -> str:
        """Returns a cure as a sentence, adding the attribute that does the same if this table can have one."""
        under = f", or put {{{attribute}}} on the line under the table" if self.takes_attributes else ""
        return f"{for_any_table}{under}."


class ParsedTable(NamedTuple):
    """A table as the game knows it: upright, with one result in each row, and any rolls in its first column.

    The message of a refusal or a caution continues a sentence that starts with the table's name:
    “has ranges, and no die.”
    """

    grid: CellGrid
    has_rolls: bool = False  # whether its first column holds rolls, or numbers to look up
    die: str = ""  # as it is typed
    die_to_modify: str = ""  # the 2d6 of a head such as `2d6 + Wits`
    is_die_certain: bool = False  # whether a page may offer to roll it
    is_looked_up: bool = False  # whether the rolls have a head such as `Score`, by which formulas may call them
    odds: tuple[float, ...] = ()  # of each row, where there is no die
    odds_column: int | None = None  # the column that those were read from
    other_odds: tuple[OddsColumn, ...] = ()  # columns that a roll may be told to follow
    grid_dice: tuple[str, ...] = ()  # one for the row and one for the column, where a roll gives one cell
    parts: tuple[tuple[str, "ParsedTable"], ...] = ()  # tables that are typed as this one, each with its label
    rolls_each_part: bool = False  # whether one roll gives a result from every part
    mistakes: tuple[tuple[GridCell, Fault], ...] = ()
    refusal: Fault | None = None  # why it cannot be rolled as it stands, though it may be printed and looked up in
    may_be_picked_from: bool = False  # whether a step may pick from it in spite of the refusal
    caution: Fault | None = None  # a warning for whoever rolls on it


class TableReading(NamedTuple):
    """A parsed table, with the facts about its typed shape that printing it needs.

    A long table is often typed folded, as several runs of the same columns side by side.
    """

    table: ParsedTable
    head_row: int | None  # the typed row that prints as the heads
    run_starts: tuple[int, ...] = ()  # the columns at which a further run or part begins
    can_unfold: bool = False  # whether its runs are alike and read downwards, so that a narrow page may stack them
    is_upright: bool = True  # whether each typed row is one row of the table
    title: str = ""  # that is typed in the first row, over the heads

    @property
    def roll_columns(self) -> set[int]:
        """The typed columns that hold a die's rolls. A table that is typed sideways has none."""
        tables = [self.table, *(part for _, part in self.table.parts)]
        grids = [table.grid for table in tables if table.die and table.has_rolls]
        grids = [grid for grid in grids if grid.heads[0].column != ADDED_COLUMN]
        is_sideways = any(row[0].row != row[-1].row for grid in grids for row in grid.rows[:1])
        return set() if is_sideways else {row[0].column for grid in grids for row in grid.rows}
