"""Printed tables, which books, sheets and packets all have."""

from typing import Annotated, Literal

from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model, Part


class Column(Part, frozen=True, kw_only=True):
    """A column of a printed table. It may be just the name of one of the rows' own, which is then its id too."""

    head: TextTemplate | None = None
    """Its heading."""
    text: TextTemplate | None = None
    """Each cell."""
    note: TextTemplate | None = None
    """Small words with each cell."""
    style: Literal["plain", "strong", "big", "small"] = "plain"
    """The look of its cells."""
    align: Literal["left", "centre", "center", "right"] = "left"
    """Where the words stand in a cell."""
    width: Annotated[float, Between(0.1, 1000)] | None = None
    """Its share of the table. Default: by what is in it."""
    boxes: Formula | None = None
    """How many boxes to tick in each cell."""
    blank_boxes: Annotated[int, Between(0, 100)] = 0
    """How many boxes where `boxes` cannot be known, as on a blank sheet."""
    pips: Formula | None = None
    """How many pips are filled in."""
    of: Annotated[int, Between(1, 20)] = 6
    """How many pips there are."""
    blank: bool = False
    """An empty cell is a line to write on."""


class PrintedTable(Model, frozen=True, kw_only=True):
    """A table on the page. `table: wares` is short for `table: {of: wares}`."""

    for_each: Loop
    """One line for each item."""
    columns: tuple[Column, ...]
    """What is in each line. With `of`, they may be left out."""
    title: TextTemplate | None = None
    """A caption, in the book. On a sheet, use the panel's."""
    die: Formula | None = None
    """Dice, or a table with a die, to draw beside the title."""
    wide: bool = False
    """In the book, sets it across the columns."""
    fold: Annotated[int, Between(1, 6)] | None = None
    """In the book, folds it into so many runs; 1 for none. Default: as suits its shape."""
    panels: Annotated[int, Between(1, 4)] | None = None
    """In the book, sets each row as a box, so many across. The first column is its title, and short ones stats."""
    index: bool = False
    """Puts each row's name in the book's index."""
    rows: Annotated[int, Between(0, 50)] = 0
    """Adds empty lines, up to this many."""
    takes: Formula | None = None
    """In a grid of `slots`, how many each item fills. One that takes 0 is listed under the grid."""
