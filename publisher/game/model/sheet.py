"""sheet.yaml and packet.yaml."""

from typing import Annotated, Literal, TypeAlias

from publisher import limits
from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model, Name, Part
from publisher.game.model.designed_pages import DesignedPage
from publisher.game.model.printed_tables import Column, PrintedTable
from publisher.game.picture_name import PictureName


class Card(Part, frozen=True, kw_only=True):
    """One number in a frame, perhaps with boxes to tick."""

    for_each: Loop | None = None
    """One card for each item."""
    label: TextTemplate
    """Its name."""
    value: TextTemplate | None = None
    """Its big number."""
    note: TextTemplate | None = None
    """Small words with it."""
    badge: TextTemplate | None = None
    """A small number on its lower edge."""
    shape: Literal["box", "shield", "hexagon", "circle", "heart"] = "box"
    """Its frame. A card with `boxes` or `current` is always a box."""
    boxes: Formula | None = None
    """How many boxes to tick. They stand beside the frame, or up to five inside it if there is no `value`."""
    blank_boxes: Annotated[int, Between(0, 100)] = 20
    """How many boxes where `boxes` cannot be known, as on a blank sheet."""
    width: Annotated[float, Between(0.1, 100)] = 1
    """Its share of the row, but never less than its longest word needs."""
    current: bool = False
    """The value is a maximum, with room beside it for what is left."""
    edits: Formula | None = None
    """The choice that is set by typing over the value in a filled-in PDF. Default: the one that `value` prints."""


class Entry(Part, frozen=True, kw_only=True):
    """A short paragraph under a bold name."""

    for_each: Loop | None = None
    """One entry for each item."""
    name: TextTemplate | None = None
    """Its opening words, in bold."""
    text: TextTemplate | None = None
    """The rest of it."""
    boxes: Formula | None = None
    """How many boxes to tick."""
    style: Literal["plain", "lead", "aside", "row"] = "plain"
    """`lead` has a heavy bar and a title, `aside` a grey ground, and `row` is a row of a small table."""
    beside: str = ""
    """A card's id, to print it there. It stays here if there is no such card, or that has a `for_each`."""
    ticked: Formula | None = None
    """Gives it a box in front, which is ticked if this is true."""


class Track(Part, frozen=True, kw_only=True):
    """Steps to fill in, in a line or round a clock."""

    for_each: Loop | None = None
    """One track for each item."""
    label: TextTemplate | None = None
    """Its name. With none, there is a line to write one on."""
    note: TextTemplate | None = None
    """Small words with it."""
    shape: Literal["boxes", "circles", "clock"] = "boxes"
    """How its steps are drawn. Neighbouring clocks share a row."""
    boxes: Formula | None = None
    """How many steps. Default: one for each mark, or else `blank_boxes`."""
    blank_boxes: Annotated[int, Between(0, limits.CLOCK_SEGMENTS)] | None = None
    """How many steps where `boxes` cannot be known, as on a blank sheet. Default: 6, with a warning there."""
    ticked: Formula | None = None
    """How many are already filled in."""
    marks: Formula | None = None
    """A list of names for the steps, from the first."""


class Heading(Model, frozen=True, kw_only=True):
    """The head of a sheet."""

    over: TextTemplate | None = None
    """Small words over the name."""
    name: TextTemplate
    """The character's name."""
    under: TextTemplate | None = None
    """A line under the name."""
    text: TextTemplate | None = None
    """A longer text under that."""
    captions: tuple[TextTemplate, ...] = ()
    """On a blank sheet, the labels of the lines for `name` and `under`."""
    blanks: tuple[Card, ...] = ()
    """Lines to write on, each with a card's `label` and `value`."""
    portrait: bool = False
    """Adds a box to draw in, if there is room."""
    picture: PictureName | None = None
    """Fills that box."""


class PanelBase(Part, frozen=True, kw_only=True):
    """What every kind of panel may have. One with nothing in it is left out."""

    title: TextTemplate | None = None
    """Its heading."""
    hint: TextTemplate | None = None
    """Small words beside the title."""
    width: Annotated[float, Between(15, 100)] = 100
    """Per cent of the page. Neighbours that add up to 100 or less share a row."""
    below: bool = False
    """Goes under the narrow panel before it, instead of beside it."""
    only: Literal["blank", "filled", "half"] | None = None
    """Only on blank sheets, on filled ones, or on those of `--up 2` and `--up 4`."""
    spare: bool = False
    """Leaves it off the sheets of `--up 2` and `--up 4`."""
    for_each: Loop | None = None
    """One panel for each item: a companion, a vehicle, a school of magic."""
    copies: Annotated[int, Between(0, 50)] = 0
    """Adds empty panels, up to this many. A blank sheet has at least one."""
    use: str = ""
    """In a layout, stands for the sheet's own panel of this id or title, or its `heading`. Other keys change it."""


class HeadingPanel(PanelBase, frozen=True, kw_only=True):
    """The character's name, with lines to write on beside it."""

    heading: Heading
    """What it says."""


class CardsPanel(PanelBase, frozen=True, kw_only=True):
    """A row of cards."""

    cards: tuple[Card, ...]
    """Those that do not fit go on to another row."""


class TablePanel(PanelBase, frozen=True, kw_only=True):
    """A table, with pips or tick boxes if you like."""

    table: PrintedTable
    """What it lists."""
    slots: Annotated[int, Between(0, 6)] = 0
    """Sets it as a grid, at most so many across, with a row of the table in each slot."""
    capacity: Formula | None = None
    """How many slots there are. Without it, or on a blank sheet, the table's `rows` says."""
    spare_columns: tuple[str, ...] = ()
    """The ids of columns to leave out where the table would otherwise wrap."""


class TextPanel(PanelBase, frozen=True, kw_only=True):
    """Short paragraphs."""

    entries: tuple[Entry, ...]
    """The paragraphs."""
    columns: Annotated[int, Between(1, 4)] = 1
    """How many columns they run in."""
    small: bool = False
    """Sets them a point smaller."""


class LinesPanel(PanelBase, frozen=True, kw_only=True):
    """Ruled lines."""

    lines: Annotated[int, Between(0, 50)]
    """How many."""
    fill: bool = False
    """They take the room that is left, and hold the character's loot and notes."""


class PicturePanel(PanelBase, frozen=True, kw_only=True):
    """A picture."""

    picture: PictureName
    """Its file, such as `art/{{ class.id }}.svg`. If the formulas give nothing, there is no picture."""
    description: TextTemplate | None = None
    """What it shows, for screen readers. Default: the panel's title."""
    height: Annotated[float, Between(5, 150)] = 40
    """The most that it may be, in millimetres."""


class TracksPanel(PanelBase, frozen=True, kw_only=True):
    """Tracks and clocks."""

    tracks: tuple[Track, ...]
    """From the top down."""


Panel: TypeAlias = HeadingPanel | CardsPanel | TablePanel | TextPanel | LinesPanel | PicturePanel | TracksPanel


class Layout(Part, frozen=True, kw_only=True):
    """Another sheet, for those of whom its `when` is true. It needs that, and `panels` or `pages`."""

    panels: tuple[Panel, ...] = ()
    """Instead of the sheet's own."""
    pages: tuple[DesignedPage, ...] = ()
    """Pages of your own design."""
    frame: bool | None = None
    """As for the sheet, whose own is the default."""
    landscape: bool | None = None
    """As for the sheet, whose own is the default."""


class Sheet(Model, frozen=True, kw_only=True):
    """Panels, pages of your own, or both."""

    panels: tuple[Panel, ...] = ()
    """From the top of the page down. With `pages`, they follow on a further page."""
    pages: tuple[DesignedPage, ...] = ()
    """Pages of your own design."""
    frame: bool = False
    """Draws a border round the page and sets each title on a banner, after the theme's `corners`."""
    landscape: bool = False
    """Turns the paper, except in a book."""
    layouts: tuple[Layout, ...] = ()
    """Other sheets. A character gets the first whose `when` is true, or else this one."""


class CharacterList(Model, frozen=True, kw_only=True):
    """A table with one row for each character."""

    title: TextTemplate
    """Its heading."""
    text: TextTemplate | None = None
    """Its opening words."""
    columns: tuple[Column, ...]
    """It starts with those of the ids `number`, `name` and `player`."""
    details: tuple[Entry, ...] = ()
    """Under each character's row, where there is room."""
    track: tuple[Entry, ...] = ()
    """Beside the details, over lines to write on."""


class Tent(Model, frozen=True, kw_only=True):
    """A folded card that stands in front of each player."""

    title: TextTemplate
    """The tents' bookmark in the PDF."""
    name: TextTemplate
    """The large words."""
    under: TextTemplate | None = None
    """A line under them."""
    cards: tuple[Card, ...] = ()
    """Numbers that face the player."""


class Excerpt(Part, frozen=True, kw_only=True):
    """A section of the book, or a Markdown heading, by its id."""

    spare: bool = False
    """It may be left out to fit the page. The last spare one goes first."""


class RulesPage(Model, frozen=True, kw_only=True):
    """The rules on the back of each sheet."""

    title: TextTemplate
    """Its heading."""
    sections: tuple[Excerpt, ...] = ()
    """Which parts of the book."""


class Packet(Model, frozen=True, kw_only=True):
    """The pages that `--packet` adds, and the words that every game's pages share."""

    roster: CharacterList
    """The GM's list of the characters. The terminal prints its columns too."""
    pick_list: CharacterList
    """The list that players choose from."""
    tent: Tent
    """Each character's name tent."""
    reference: RulesPage
    """The rules on the back of each sheet."""
    words: dict[Name, TextTemplate]
    """Changes to the program's own words, which otherwise follow the `language`."""
