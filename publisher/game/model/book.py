"""The keys of the book: its settings in game.yaml, its chapters and their sections."""

from typing import Annotated, Literal

from publisher import limits
from publisher.formula.expression import Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Ink, Model, Name, PaperName, Part
from publisher.game.model.map_keys import MapKey
from publisher.game.model.printed_tables import PrintedTable
from publisher.game.yaml.nodes import Node, Scalar
from publisher.media.assets import Picture
from publisher.sanitize import without_break_hints


class Example(Model, frozen=True, kw_only=True):
    """The book's prose knows this character as `example`."""

    seed: str = "example"
    """The character is rolled from this seed."""
    level: int | None = None
    """The example character has this level. The default is the game's lowest."""
    set: dict[str, Node] = {}
    """These choices are made for the character, by step: `{class: hauler}`."""


class BookSettings(Model, frozen=True, kw_only=True):
    """These keys hold for the book as a whole."""

    pages: dict[PaperName, Annotated[int, Between(1, limits.BOOK_PAGES)]] = {}
    """The book may have this many pages, not counting covers. Give one number for every paper, or such as `{a4: 6,
    booklet: 10}`."""
    covers: Literal["auto", "bound", "yes", "no"] = "auto"
    """`bound` gives covers only to booklets and editions for sale. `auto` also gives them to long books, and to any
    with a `cover` or a `blurb`."""
    cover: Picture | None = None
    """This picture is on the front cover. Without one, the cover is made from the theme."""
    cover_style: Literal["framed", "full", "art"] = "framed"
    """A `framed` picture is under the title, a `full` one fills the page behind it, and `art` is all that the cover
    shows."""
    cover_description: TextTemplate | None = None
    """A screen reader says this for the cover's picture. The default is the title."""
    back_cover: Picture | None = None
    """This picture fills the back cover, behind the blurb."""
    cover_colour: Ink | None = None
    """The covers and the spine have this colour. The default is that of a dark `cover` picture, or else the theme's."""
    chapters: Literal["auto", "run-on", "page", "right"] = "auto"
    """Chapters `run-on`, or each starts a `page` or a `right`-hand page. `auto` starts a page in a long book that has
    no budget of `pages`."""
    contents: Literal["auto", "compact", "page", "none"] = "auto"
    """`compact` lists the chapters under the title, `page` takes a page, and `auto` goes by the book's length."""
    contents_depth: Annotated[int, Between(1, 6)] | None = None
    """The contents list this many levels of heading. By default they go down to the sections."""
    numbered: bool = False
    """The chapters are numbered, but for front and back matter. If you have typed numbers in any, none is added."""
    blurb: Scalar | None = None
    """This prose goes on the back cover."""
    credits: Scalar | None = None
    """This prose makes a page of credits and licences. It follows the cover, or comes last if there is none."""
    background: Picture | None = None
    """This picture goes behind every page of text."""
    crop: bool = False
    """The `background`, the `back_cover` and a `full` or `art` cover are cut to fill the page, and not left whole."""
    index: bool = False
    """The book gets an index of every heading, besides whatever is marked for it."""
    sheet: bool = False
    """The blank character sheet is printed as a page of the book."""
    example: Example | None = None
    """The prose knows this character as `example`."""
    values: dict[Name, Node] = {}
    """Only the book sees these values. With `{level: L}`, a cell's `{{ level }}` is L in the book and a number on a
    sheet."""


class BookPart(Part, frozen=True, kw_only=True):
    """Chapters and sections share these keys."""

    start: Literal["column", "top", "page", "spread", "right"] | None = None
    """It begins in a new column or on a new page. `top` is a new page if the budget can spare one, and `spread` is a
    left-hand page."""
    fit: Literal["page", "spread"] | None = None
    """It gets one page, or two facing pages, with its type sized to suit. If it cannot fit, the build says by how
    much."""
    columns: Annotated[int, Between(1, 4)] | None = None
    """Its text has this many columns, or as many as the paper leaves wide enough to read."""
    page: str = ""
    """It has pages of its own, in the theme's page style of this name, such as `dark` or `bare`."""
    secret: bool = False
    """It is [for the GM alone](pages.md#secrets-handouts-and-words-to-read-aloud), and a players' edition leaves it
    out."""
    index: bool = False
    """Its title goes in the index."""
    index_under: TextTemplate | None = None
    """Its title goes in the index as a sub-entry of this term."""


class Section(BookPart, frozen=True, kw_only=True):
    """A section has a heading, then prose, then a table. Each is optional."""

    for_each: Loop | None = None
    """The section is repeated for each item. Links know each copy by its title or its row's id."""
    title: TextTemplate | None = None
    """This is the section's heading."""
    style: Scalar | None = None
    """The section is this [kind of box](pages.md#boxes), or one of the theme's `boxes`. A `plain` one is ordinary
    prose, as it is by default."""
    wide: bool = False
    """The box is set across the columns."""
    across: Annotated[int, Between(1, 4)] = 1
    """This many boxes stand side by side, or half as many on a narrow page."""
    compact: bool = False
    """The box's stats run into one line, and the rest is set tighter."""
    option: Scalar | None = None
    """The section prints the name and the text of the option with this id, and marks it when it is in force."""
    stats: dict[str, TextTemplate] = {}
    """These `Label: text` pairs go across the top of a stat block. With `for_each`, a list of the row's columns will
    do."""
    text: Scalar | None = None
    """This is the section's prose."""
    keys: tuple[MapKey, ...] = ()
    """These numbers and labels stand on the last picture in the prose."""
    numbered: bool = True
    """Among the rooms of a map, `no` says that this section is not one."""
    table: PrintedTable | None = None
    """This table follows the prose."""

    @property
    def box_name(self) -> str:
        """The kind of box that the section is, or nothing if it is ordinary prose."""
        name = without_break_hints(self.style or "plain").lower()
        return name if name != "plain" else "statblock" if self.stats else ""

    @property
    def is_secret(self) -> bool:
        return self.secret or self.box_name == "secret"


class Chapter(BookPart, frozen=True, kw_only=True):
    """Each YAML file in book/ is one chapter."""

    title: TextTemplate
    """This is the chapter's heading."""
    short_title: TextTemplate | None = None
    """The running foot says this instead of the title. A title that is too long for the foot is left out of it, never
    cut."""
    numbered: bool = True
    """The chapter takes a number, if the book's are `numbered`."""
    new_page: bool = False
    """This means the same as `start: page`."""
    text: Scalar | None = None
    """The chapter opens with this prose."""
    sections: tuple[Section, ...] = ()
    """These sections follow the opening prose."""
