"""A book."""

from typing import Literal, TypeAlias

from publisher.document.inline import Inline
from publisher.document.tables import Figure, Node, Table


class Paragraph(Node, frozen=True):
    text: Inline


class Verbatim(Node, frozen=True):
    """Lines kept as they were typed."""

    text: str


class Break(Node, frozen=True):
    """A change of subject."""


class ListItem(Node, frozen=True):
    blocks: tuple["Block", ...]


class List(Node, frozen=True):
    items: tuple[ListItem, ...]
    first_number: int | None = None  # None for bullets


class Section(Node, frozen=True):
    role: Literal["chapter", "section", "subsection"]
    title: Inline
    blocks: tuple["Block", ...]
    anchor: str = ""
    badge: str = ""
    is_on_new_page: bool = False


class Stat(Node, frozen=True):
    label: str
    value: Inline


class Aside(Node, frozen=True):
    role: Literal["aside", "statblock"]
    title: Inline
    blocks: tuple["Block", ...]
    anchor: str = ""
    stats: tuple[Stat, ...] = ()


class ContentsEntry(Node, frozen=True):
    level: int  # 1 is a chapter
    title: str
    anchor: str


class Contents(Node, frozen=True):
    entries: tuple[ContentsEntry, ...]


class Opening(Node, frozen=True):
    """The title at the head of the first page, perhaps with the chapters listed under it."""

    title: Inline
    subtitle: Inline = ""
    credit: Inline = ""
    contents: Contents | None = None


Block: TypeAlias = Paragraph | Verbatim | Break | List | Section | Aside | Table | Figure | Contents | Opening


class Book(Node, frozen=True):
    title: str
    opening: Opening
    blocks: tuple[Block, ...]
    cover: Figure | None = None
