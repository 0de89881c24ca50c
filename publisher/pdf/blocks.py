"""What a page can be asked to hold. Texts are styled text; equal blocks are laid out once."""

from typing import TypeAlias

from msgspec import Struct

from publisher.content.assets import Picture
from publisher.errors import Place


class Block(Struct, frozen=True, gc=False):
    pass


class Column(Block, frozen=True, cache_hash=True):
    head: str = ""
    style: str = "plain"
    align: str = "left"
    width: float | None = None
    pips: int = 0  # how many make a full row of them
    blank: bool = False  # room to write
    editable: bool = False


Cell: TypeAlias = tuple[str, str, int, int]  # text, note, tick boxes, filled pips
EMPTY_CELL: Cell = ("", "", 0, 0)


class Table(Block, frozen=True):
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    title: str = ""
    die: str = ""
    wide: bool = False
    place: Place | None = None


class Figure(Block, frozen=True):
    picture: Picture
    caption: str = ""
    height: float = 0  # the most allowed, in points


class Heading(Block, frozen=True):
    level: int  # 1 is a chapter
    text: str
    anchor: str = ""
    badge: str = ""
    new_page: bool = False


class Paragraph(Block, frozen=True):
    text: str
    bullet: str = ""
    depth: int = 0


class Anchor(Block, frozen=True):
    name: str


class Aside(Block, frozen=True):
    title: str
    blocks: tuple["Prose", ...]
    anchor: str = ""
    stats: tuple[tuple[str, str], ...] = ()
    shaded: bool = True


class Opening(Block, frozen=True):
    title: str
    subtitle: str = ""
    credit: str = ""
    contents: tuple[Heading, ...] = ()


class Contents(Block, frozen=True):
    entries: tuple[Heading, ...]


Prose: TypeAlias = Heading | Paragraph | Anchor | Table | Figure | Aside | Opening | Contents


class Card(Block, frozen=True, cache_hash=True):
    label: str
    value: str = ""
    note: str = ""
    badge: str | None = None
    shape: str = "box"
    boxes: int | None = None
    width: float = 1


class Cards(Block, frozen=True):
    cards: tuple[Card, ...]


class Masthead(Block, frozen=True):
    over: str
    name: str
    under: str
    text: str
    blanks: tuple[Card, ...]
    number: str
    captions: tuple[str, ...] = ()


class Entries(Block, frozen=True):
    entries: tuple[tuple[str, str, int], ...]  # name, text, tick boxes
    columns: int = 1
    small: bool = False


class Lines(Block, frozen=True):
    count: int
    fill: bool = False
    written: tuple[str, ...] = ()


class Panel(Block, frozen=True):
    body: Masthead | Cards | Table | Entries | Lines | Figure
    title: str = ""
    hint: str = ""
    width: float = 100
    below: bool = False
    hint_is_value: bool = False


class Sheet(Block, frozen=True):
    panels: tuple[Panel, ...]
    name: str
    foot: str
    event: str = ""


class Tent(Block, frozen=True):
    name: str
    under: str
    cards: tuple[Card, ...]
    foot: str
