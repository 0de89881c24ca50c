"""A character's sheet, and the pages of a packet."""

from collections.abc import Container

from msgspec import structs

from publisher.document.custom_sheet import CustomPage
from publisher.document.prose import Block
from publisher.document.tables import Figure, Node, Table
from publisher.errors import Problem
from publisher.richtext.tree import Inline


class Entry(Node, frozen=True, cache_hash=True):
    name: Inline
    text: Inline
    boxes: int = 0
    values: frozenset[str] = frozenset()  # which of `name` and `text` a player may change
    style: str = "plain"  # or lead, aside or row
    is_ticked: bool | None = None  # None if it has no box before it


class Track(Node, frozen=True):
    label: Inline
    boxes: int
    ticked: int = 0
    shape: str = "boxes"  # or circles, or clock
    marks: tuple[Inline, ...] = ()  # what its first steps are called
    note: Inline = ""


class Tracks(Node, frozen=True):
    tracks: tuple[Track, ...]


class StatBox(Node, frozen=True, cache_hash=True):
    label: Inline
    value: Inline = ""
    note: Inline = ""
    badge: Inline | None = None
    shape: str = "box"
    boxes: int | None = None
    width: float = 1
    values: frozenset[str] = frozenset()  # which of `value`, `note` and `badge` a player may change
    has_current: bool = False  # room beside the value, for what is left of it
    remarks: tuple[Entry, ...] = ()  # printed beside it
    is_tally: bool = False  # it has tick boxes and never a value


class StatBoxes(Node, frozen=True):
    cards: tuple[StatBox, ...]


class Masthead(Node, frozen=True):
    over: Inline
    name: Inline
    under: Inline
    text: Inline
    blanks: tuple[StatBox, ...]
    number: str
    captions: tuple[Inline, ...]  # under the lines for `name` and `under`, where those are empty
    values: frozenset[str]  # which of `name`, `under` and `text` a player may change
    has_portrait: bool = False  # if there is room for one
    picture: Figure | None = None  # in the portrait's box


class Entries(Node, frozen=True):
    entries: tuple[Entry, ...]
    columns: int = 1
    is_small: bool = False


class Lines(Node, frozen=True):
    count: int
    fills: bool = False  # it takes whatever room is left
    written: tuple[Inline, ...] = ()


class Slots(Node, frozen=True):
    """A table with each row in a tile of its own."""

    table: Table
    across: int
    takes: tuple[int, ...] = ()  # how many slots each row fills; without these, one each, and the last line is made up
    over: int = 0  # how many of those slots, the last ones, are beyond what can be carried


class Panel(Node, frozen=True):
    body: Masthead | StatBoxes | Table | Slots | Entries | Lines | Figure | Tracks
    title: Inline = ""
    hint: Inline = ""
    width: float = 100
    is_below: bool = False
    hint_is_value: bool = False
    spare_columns: tuple[str, ...] = ()  # of a table, by name


class Footer(Node, frozen=True):
    origin: str  # what it takes to print the same again
    event: str = ""


class Sheet(Node, frozen=True):
    name: str
    panels: tuple[Panel, ...]
    foot: Footer
    is_framed: bool = False
    is_landscape: bool = False
    custom_pages: tuple[CustomPage, ...] = ()  # which come before the panels
    warnings: tuple[Problem, ...] = ()  # that no earlier sheet of its document gave


class RowDetails(Node, frozen=True):
    """What a listing adds to one character's row, where there is room. An empty one is lines to write on."""

    details: tuple[Entry, ...]
    track: tuple[Entry, ...]


class Listing(Node, frozen=True):
    """A table with a row for each character."""

    title: Inline
    text: Inline
    table: Table
    foot: Footer
    dossiers: tuple[RowDetails, ...] = ()  # one for each row, or none


class Excerpt(Node, frozen=True):
    blocks: tuple[Block, ...]
    is_spare: bool


class RulesReference(Node, frozen=True, cache_hash=True):
    """The rules on the back of a sheet."""

    title: Inline
    excerpts: tuple[Excerpt, ...]
    foot: Footer


class Tent(Node, frozen=True):
    name: Inline
    under: Inline
    cards: tuple[StatBox, ...]
    foot: str


def without_columns(table: Table, names: Container[str]) -> Table:
    """The whole table, if that would leave nothing."""
    kept = [index for index, column in enumerate(table.columns) if column.name not in names]
    rows = tuple([tuple([row[index] for index in kept]) for row in table.rows])
    return structs.replace(table, columns=tuple([table.columns[index] for index in kept]), rows=rows) if kept else table
