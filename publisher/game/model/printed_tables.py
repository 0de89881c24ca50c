"""The keys of a table as it is printed, in a book, on a sheet or in a packet."""

from typing import Annotated, Literal

from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model, Part


class Column(Part, frozen=True, kw_only=True):
    """A column may be just the name of one of the rows' own columns, which is then its id too."""

    head: TextTemplate | None = None
    """This is the column's heading."""
    text: TextTemplate | None = None
    """Each cell says this."""
    note: TextTemplate | None = None
    """These small words go with each cell."""
    style: Literal["plain", "strong", "big", "small"] = "plain"
    """The cells have this look."""
    align: Literal["left", "centre", "center", "right"] = "left"
    """The words stand here in each cell."""
    width: Annotated[float, Between(0.1, 1000)] | None = None
    """The column takes this share of the table. By default its width goes by what is in it."""
    boxes: Formula | None = None
    """Each cell has this many boxes to tick."""
    blank_boxes: Annotated[int, Between(0, 100)] = 0
    """Each cell has this many boxes where `boxes` cannot be known, as on a blank sheet."""
    pips: Formula | None = None
    """This many pips are filled in."""
    of: Annotated[int, Between(1, 20)] = 6
    """Each cell has this many pips in all."""
    blank: bool = False
    """An empty cell is a line to write on."""


class PrintedTable(Model, frozen=True, kw_only=True):
    """These keys set a table on the page. `table: wares` is short for `table: {of: wares}`."""

    for_each: Loop
    """The table has one line for each item."""
    columns: tuple[Column, ...]
    """Each line has these columns. With `of`, they may be left out."""
    title: TextTemplate | None = None
    """This is the table's caption in the book. On a sheet, use the panel's title."""
    die: Formula | None = None
    """These dice, or the die of this table, are drawn beside the title."""
    wide: bool = False
    """In the book, the table is set across the columns."""
    fold: Annotated[int, Between(1, 6)] | None = None
    """In the book, the table is folded into this many runs side by side, and 1 leaves it unfolded. The default suits
    its shape."""
    panels: Annotated[int, Between(1, 4)] | None = None
    """In the book, each row is set as a box, this many across. The first column is its title, and short columns are its
    stats."""
    index: bool = False
    """Each row's name goes in the book's index."""
    index_under: TextTemplate | None = None
    """Each row's name goes in the book's index as a sub-entry of this term."""
    rows: Annotated[int, Between(0, 50)] = 0
    """Empty lines are added until there are this many."""
    takes: Formula | None = None
    """In a grid of `slots`, each item fills this many. One that takes 0 is listed under the grid."""
