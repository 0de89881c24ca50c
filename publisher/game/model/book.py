"""The book's settings and its chapters."""

from typing import Annotated, Literal

from publisher import limits
from publisher.formula.expression import Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model, Name, PaperName, Part
from publisher.game.model.printed_tables import PrintedTable
from publisher.game.yaml.nodes import Node, Scalar
from publisher.media.assets import Picture


class Example(Model, frozen=True, kw_only=True):
    """The character that the book's prose knows as `example`."""

    seed: str = "example"
    """The seed that it is rolled from."""
    level: int | None = None
    """Its level, if not the lowest."""
    set: dict[str, Node] = {}
    """Choices that are made for it, by step: `{class: hauler}`."""


class BookSettings(Model, frozen=True, kw_only=True):
    """The book as a whole."""

    pages: dict[PaperName, Annotated[int, Between(1, limits.BOOK_PAGES)]] = {}
    """A page budget, covers apart: one number for every paper, or such as `{a4: 6, booklet: 10}`."""
    covers: Literal["auto", "bound", "yes", "no"] = "auto"
    """`bound` is only in booklets and editions for sale; `auto` adds long books and any with a `cover` or `blurb`."""
    cover: Picture | None = None
    """The front cover's picture. Without one, the cover is made from the theme."""
    cover_style: Literal["framed", "full", "art"] = "framed"
    """The picture is under the title, or as large as the page behind it, or all that the cover shows."""
    cover_description: TextTemplate | None = None
    """What a screen reader says for the cover's picture. Default: the title."""
    contents: Literal["auto", "compact", "page", "none"] = "auto"
    """`compact` lists the chapters under the title, `page` takes a page, and `auto` goes by the book's length."""
    contents_depth: Annotated[int, Between(1, 6)] | None = None
    """How many levels of heading the contents list. Default: down to the sections."""
    blurb: Scalar | None = None
    """Prose for the back cover."""
    credits: Scalar | None = None
    """Prose for a page of credits and licences: after the cover, or with no cover, last."""
    background: Picture | None = None
    """A picture behind every page of text."""
    crop: bool = False
    """Cuts the `background`, and a `full` or `art` cover, to fill the page. Otherwise each is whole."""
    index: bool = False
    """Adds an index of every heading, besides whatever is marked for it."""
    sheet: bool = False
    """Prints the blank character sheet as a page of the book."""
    example: Example | None = None
    """The character that the prose knows as `example`."""
    values: dict[Name, Node] = {}
    """Values for the book alone. With `{level: L}`, a cell's `{{ level }}` is L here and a number on a sheet."""


class BookPart(Part, frozen=True, kw_only=True):
    """What chapters and sections share."""

    start: Literal["column", "top", "page", "spread", "right"] | None = None
    """Where it begins. `top` is a new page if the budget can spare it, and `spread` a left-hand page."""
    fit: Literal["page", "spread"] | None = None
    """Gives it one page, or two facing, with type sized to suit. If it cannot fit, the build says by how much."""
    index: bool = False
    """Puts its title in the index."""


class Section(BookPart, frozen=True, kw_only=True):
    """A heading, then prose, then a table. Each is optional."""

    for_each: Loop | None = None
    """One section for each item. Links know each by its title or its row's id."""
    title: TextTemplate | None = None
    """Its heading."""
    style: Literal["plain", "aside", "statblock", "example", "rule", "panel", "steps"] = "plain"
    """Ordinary prose, or a kind of box."""
    wide: bool = False
    """Sets its box across the columns."""
    across: Annotated[int, Between(1, 4)] = 1
    """Sets so many boxes side by side, or half as many on a narrow page."""
    compact: bool = False
    """Runs a box's stats into one line, and tightens the rest."""
    option: Scalar | None = None
    """An option's id. Prints its name and text, and marks it when it is in force."""
    stats: dict[str, TextTemplate] = {}
    """`Label: text` pairs across the top of a stat block; or with `for_each`, a list of the row's columns."""
    text: Scalar | None = None
    """Its prose."""
    table: PrintedTable | None = None
    """A table after the prose."""


class Chapter(BookPart, frozen=True, kw_only=True):
    """One YAML file of book/."""

    title: TextTemplate
    """Its heading."""
    short_title: TextTemplate | None = None
    """What the running foot says instead. A title too long for the foot is left out of it, never cut."""
    new_page: bool = False
    """The same as `start: page`."""
    text: Scalar | None = None
    """Its opening prose."""
    sections: tuple[Section, ...] = ()
    """What follows that."""
