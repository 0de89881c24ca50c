"""The document tree's nodes for a character sheet and its panels, and for the other pages of a convention packet."""

from collections.abc import Container, Mapping
from typing import TypeAlias

from msgspec import structs

from publisher.document.custom_sheet import CustomPage
from publisher.document.prose import Block
from publisher.document.tables import Figure, Node, Table
from publisher.errors import Problem
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

_SENTENCE_ENDINGS = ".:?!。：؟।"


class Entry(Node, frozen=True, cache_hash=True):
    """A short paragraph that opens with a bold name."""

    name: Inline
    text: Inline
    boxes: int = 0  # to tick
    values: frozenset[str] = frozenset()  # which of `name` and `text` a player may change
    style: str = "plain"  # or lead, aside or row
    is_ticked: bool | None = None  # None if it has no box before it

    @property
    def field_label(self) -> str:
        """Returns the label of the entry's form fields, which is its name without a closing stop."""
        return plain(self.name).rstrip(_SENTENCE_ENDINGS)


class Track(Node, frozen=True):
    """Steps to fill in, in a line or round a clock."""

    label: Inline
    boxes: int
    ticked: int = 0
    shape: str = "boxes"  # or circles, or clock
    marks: tuple[Inline, ...] = ()  # the names of its first steps
    note: Inline = ""


class Tracks(Node, frozen=True):
    tracks: tuple[Track, ...]


class StatBox(Node, frozen=True, cache_hash=True):
    """One labelled value in a frame. `sheet.yaml` calls it a card."""

    label: Inline
    value: Inline = ""
    note: Inline = ""
    badge: Inline | None = None  # a small number on its lower edge
    shape: str = "box"
    boxes: int | None = None  # to tick
    width: float = 1  # its share of the row
    values: frozenset[str] = frozenset()  # which of `value`, `note` and `badge` a player may change
    has_current: bool = False  # the value is a maximum, with room beside it for what is left
    remarks: tuple[Entry, ...] = ()  # printed beside it
    is_tally: bool = False  # it has tick boxes and never a value

    @property
    def badge_label(self) -> str:
        """Returns the label of the badge's form field."""
        return f"{plain(self.label)} 2"


class StatBoxes(Node, frozen=True):
    cards: tuple[StatBox, ...]


class Masthead(Node, frozen=True):
    """The head of a sheet, with the character's name."""

    over: Inline  # small words over the name
    name: Inline
    under: Inline  # a line under the name
    text: Inline
    blanks: tuple[StatBox, ...]  # printed as labelled lines to write on
    number: str  # the character's; empty on a blank sheet
    captions: tuple[Inline, ...]  # under the lines for `name` and `under`, where those are empty
    values: frozenset[str]  # which of `name`, `under` and `text` a player may change
    has_portrait: bool = False  # a box to draw in, if there is room
    picture: Figure | None = None  # in the portrait's box

    def field_labels(self, words: Mapping[str, str]) -> tuple[Inline, Inline, Inline]:
        """Returns the labels of the form fields for `name`, `under` and `text`, given the program's own words."""
        name_caption, under_caption, *_ = (*self.captions, "", "")
        return name_caption or words["name"], under_caption or words["who"], words["who"]


class Entries(Node, frozen=True):
    entries: tuple[Entry, ...]
    columns: int = 1
    is_small: bool = False


class Lines(Node, frozen=True):
    """Ruled lines to write on."""

    count: int
    fills: bool = False  # it takes whatever room is left
    written: tuple[Inline, ...] = ()  # paragraphs that are already on them


class Slots(Node, frozen=True):
    """A table with each row in a tile of its own."""

    table: Table
    across: int
    takes: tuple[int, ...] = ()  # how many slots each row fills; if empty, one each, and the last line is padded
    over: int = 0  # how many of those slots, the last ones, are beyond what can be carried


# Every kind of panel. `compose/sheet/panels.py` makes them, and the layout and the HTML exporter each draw them.
PanelBody: TypeAlias = Masthead | StatBoxes | Table | Slots | Entries | Lines | Figure | Tracks


class Panel(Node, frozen=True):
    """One titled block of a sheet."""

    body: PanelBody
    title: Inline = ""
    hint: Inline = ""  # small words beside the title
    width: float = 100  # per cent of the page
    is_below: bool = False  # it goes under the panel before it, not beside it
    hint_is_value: bool = False  # the hint depends on the character
    spare_columns: tuple[str, ...] = ()  # the names of a table's columns that may be left out to save room


class Footer(Node, frozen=True):
    origin: str  # the game, seed and options that would print the same page again
    event: str = ""


class Sheet(Node, frozen=True):
    """A character's sheet, or a blank one."""

    name: str  # for bookmarks and continuation pages
    panels: tuple[Panel, ...]
    foot: Footer
    is_framed: bool = False
    is_landscape: bool = False
    custom_pages: tuple[CustomPage, ...] = ()  # which come before the panels
    warnings: tuple[Problem, ...] = ()  # only those that no earlier sheet of the document gave


class RowDetails(Node, frozen=True):
    """The entries that a listing prints under one character's row, if there is room. With none, it prints lines."""

    details: tuple[Entry, ...]
    track: tuple[Entry, ...]  # beside the details, for the GM to keep track of


class Listing(Node, frozen=True):
    """A table with a row for each character."""

    title: Inline
    text: Inline
    table: Table
    foot: Footer
    dossiers: tuple[RowDetails, ...] = ()  # one for each row, or none


class Excerpt(Node, frozen=True):
    """A section of the rulebook that is repeated on the back of a sheet."""

    blocks: tuple[Block, ...]
    is_spare: bool  # it may be left out to fit the page


class RulesReference(Node, frozen=True, cache_hash=True):
    """The rules on the back of a sheet."""

    title: Inline
    excerpts: tuple[Excerpt, ...]
    foot: Footer


class Tent(Node, frozen=True):
    """A folded name card that stands in front of a player."""

    name: Inline
    under: Inline
    cards: tuple[StatBox, ...]
    foot: str


def without_columns(table: Table, names: Container[str]) -> Table:
    """Returns a table without the named columns, or unchanged if that would leave none."""
    kept = [index for index, column in enumerate(table.columns) if column.name not in names]
    rows = tuple([tuple([row[index] for index in kept]) for row in table.rows])
    return structs.replace(table, columns=tuple([table.columns[index] for index in kept]), rows=rows) if kept else table
