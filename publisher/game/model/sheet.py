"""The keys of sheet.yaml: its layouts, its panels, and the cards, entries and tracks in them."""

from typing import Annotated, Literal, TypeAlias

from publisher import limits
from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model, Part
from publisher.game.model.designed_pages import DesignedPage
from publisher.game.model.printed_tables import PrintedTable
from publisher.game.picture_name import PictureName


class Card(Part, frozen=True, kw_only=True):
    """A card is one number in a frame, perhaps with boxes to tick."""

    for_each: Loop | None = None
    """The card is repeated for each item."""
    label: TextTemplate
    """This names the card."""
    value: TextTemplate | None = None
    """This is the card's big number."""
    note: TextTemplate | None = None
    """These small words go with the number."""
    badge: TextTemplate | None = None
    """This small number sits on the card's lower edge."""
    shape: Literal["box", "shield", "hexagon", "circle", "heart"] = "box"
    """The frame has this shape. A card with `boxes` or `current` is always a box."""
    boxes: Formula | None = None
    """The card has this many boxes to tick. They stand beside the frame, or up to five stand inside it if there is no
    `value`."""
    blank_boxes: Annotated[int, Between(0, 100)] = 20
    """The card has this many boxes where `boxes` cannot be known, as on a blank sheet."""
    width: Annotated[float, Between(0.1, 100)] = 1
    """The card takes this share of its row, but never less than its longest word needs."""
    current: bool = False
    """The value is a maximum, with room beside it for what is left."""
    edits: Formula | None = None
    """Typing over the value in a fillable PDF sets this choice. The default is the one that `value` prints."""


class Entry(Part, frozen=True, kw_only=True):
    """An entry is a short paragraph that starts with a bold name."""

    for_each: Loop | None = None
    """The entry is repeated for each item."""
    name: TextTemplate | None = None
    """The entry opens with these words, in bold."""
    text: TextTemplate | None = None
    """These words follow the name."""
    boxes: Formula | None = None
    """The entry has this many boxes to tick."""
    style: Literal["plain", "lead", "aside", "row"] = "plain"
    """`lead` has a heavy bar and a title, `aside` a grey ground, and `row` is a row of a small table."""
    beside: str = ""
    """The entry prints beside the card with this id. It stays here if there is no such card, or if the card has a
    `for_each`."""
    ticked: Formula | None = None
    """The entry gets a box in front, which is ticked if this is true."""


class Track(Part, frozen=True, kw_only=True):
    """A track has steps to fill in, in a line or round a clock."""

    for_each: Loop | None = None
    """The track is repeated for each item."""
    label: TextTemplate | None = None
    """This names the track. Without it, there is a line to write a name on."""
    note: TextTemplate | None = None
    """These small words go with the track."""
    shape: Literal["boxes", "circles", "clock"] = "boxes"
    """The steps are drawn in this shape. Neighbouring clocks share a row."""
    boxes: Formula | None = None
    """The track has this many steps. The default is one for each mark, or else `blank_boxes`."""
    blank_boxes: Annotated[int, Between(0, limits.CLOCK_SEGMENTS)] | None = None
    """The track has this many steps where `boxes` cannot be known, as on a blank sheet. Without it there are 6, with a
    warning."""
    ticked: Formula | None = None
    """This many steps are already filled in."""
    marks: Formula | None = None
    """This list names the steps, from the first."""


class Heading(Model, frozen=True, kw_only=True):
    """The heading stands at the top of a sheet."""

    over: TextTemplate | None = None
    """These small words go over the name."""
    name: TextTemplate
    """This is the character's name."""
    under: TextTemplate | None = None
    """This line goes under the name."""
    text: TextTemplate | None = None
    """This longer text goes under that line."""
    captions: tuple[TextTemplate, ...] = ()
    """On a blank sheet, these label the lines for `name` and `under`."""
    blanks: tuple[Card, ...] = ()
    """These are lines to write on. Each has a card's `label` and `value`."""
    portrait: bool = False
    """The heading gets a box to draw in, if there is room."""
    picture: PictureName | None = None
    """This picture fills the portrait's box."""


class PanelBase(Part, frozen=True, kw_only=True):
    """Every kind of panel may have these keys. A panel with nothing in it is left out."""

    title: TextTemplate | None = None
    """This is the panel's heading."""
    hint: TextTemplate | None = None
    """These small words go beside the title."""
    width: Annotated[float, Between(15, 100)] = 100
    """The panel takes this percentage of the page's width. Neighbours that add up to 100 or less share a row."""
    below: bool = False
    """The panel goes under the narrow panel before it, instead of beside it."""
    only: Literal["blank", "filled", "half"] | None = None
    """The panel is only on `blank` sheets, on `filled` ones, or on the `half` ones of `--up 2` and `--up 4`."""
    spare: bool = False
    """The panel is left off the sheets of `--up 2` and `--up 4`."""
    for_each: Loop | None = None
    """The panel is repeated for each item, such as a companion, a vehicle or a school of magic."""
    copies: Annotated[int, Between(0, 50)] = 0
    """Empty panels are added until there are this many. A blank sheet has at least one."""
    use: str = ""
    """In a layout, the panel stands for the sheet's own panel with this id or title, or for its `heading`. Other keys
    change it."""


class HeadingPanel(PanelBase, frozen=True, kw_only=True):
    """This panel shows the character's name, with lines to write on beside it."""

    heading: Heading
    """This gives the words of the heading."""


class CardsPanel(PanelBase, frozen=True, kw_only=True):
    """This panel is a row of cards."""

    cards: tuple[Card, ...]
    """Cards that do not fit in the row go on to another."""


class TablePanel(PanelBase, frozen=True, kw_only=True):
    """This panel is a table, with pips or tick boxes if you like."""

    table: PrintedTable
    """This gives the table's rows and columns."""
    slots: Annotated[int, Between(0, 6)] = 0
    """The table is set as a grid, at most this many slots across, with one of its rows in each slot."""
    capacity: Formula | None = None
    """The grid has this many slots. Without it, or on a blank sheet, the table's `rows` gives the number."""
    spare_columns: tuple[str, ...] = ()
    """The columns with these ids are left out where the table would otherwise wrap."""


class TextPanel(PanelBase, frozen=True, kw_only=True):
    """This panel holds short paragraphs."""

    entries: tuple[Entry, ...]
    """Each entry is one paragraph."""
    columns: Annotated[int, Between(1, 4)] = 1
    """The entries run in this many columns."""
    small: bool = False
    """The entries are set a point smaller."""


class LinesPanel(PanelBase, frozen=True, kw_only=True):
    """This panel has ruled lines to write on."""

    lines: Annotated[int, Between(0, 50)]
    """The panel has this many lines."""
    fill: bool = False
    """The lines take the room that is left, and hold the character's loot and notes."""


class PicturePanel(PanelBase, frozen=True, kw_only=True):
    """This panel shows a picture."""

    picture: PictureName
    """This names the file, such as `art/{{ class.id }}.svg`. If the formulas give nothing, there is no picture."""
    description: TextTemplate | None = None
    """A screen reader says this for the picture. The default is the panel's title."""
    height: Annotated[float, Between(5, 150)] = 40
    """The picture is at most this many millimetres high."""


class TracksPanel(PanelBase, frozen=True, kw_only=True):
    """This panel holds tracks and clocks."""

    tracks: tuple[Track, ...]
    """The tracks run from the top down."""


Panel: TypeAlias = HeadingPanel | CardsPanel | TablePanel | TextPanel | LinesPanel | PicturePanel | TracksPanel


class Layout(Part, frozen=True, kw_only=True):
    """A layout is another sheet, for the characters of whom its `when` is true. It needs `when`, and `panels` or
    `pages`."""

    panels: tuple[Panel, ...] = ()
    """These stand instead of the sheet's own panels."""
    pages: tuple[DesignedPage, ...] = ()
    """These are pages of your own design."""
    frame: bool | None = None
    """This works as it does for the sheet. The default is the sheet's own."""
    landscape: bool | None = None
    """This works as it does for the sheet. The default is the sheet's own."""


class Sheet(Model, frozen=True, kw_only=True):
    """A sheet has panels, pages of your own design, or both."""

    panels: tuple[Panel, ...] = ()
    """The panels run from the top of the page down. With `pages`, they follow on a further page."""
    pages: tuple[DesignedPage, ...] = ()
    """These are pages of your own design."""
    frame: bool = False
    """The page gets a border and each title a banner, in the shape of the theme's `corners`."""
    landscape: bool = False
    """The paper is turned on its side, except in a book."""
    layouts: tuple[Layout, ...] = ()
    """A character gets the first of these other sheets whose `when` is true, or else this one."""
