"""A book."""

from typing import Literal, TypeAlias

from publisher.document.tables import Figure, Node, Table
from publisher.richtext.inline import words_of
from publisher.richtext.tree import Inline

Rank: TypeAlias = Literal["part", "chapter", "section", "subsection", "minor"]


BoxRole: TypeAlias = Literal["aside", "statblock", "example", "rule", "panel", "steps"]


class Paragraph(Node, frozen=True):
    text: Inline
    align: str = ""
    is_back_link: bool = False  # a link to the top or to the contents, which a web page has after each section


class Verbatim(Node, frozen=True):
    """Lines kept as they were typed."""

    text: str


class Break(Node, frozen=True):
    """A change of subject, or where what follows is to start: `right` is a right-hand page.

    `top` is a new page, unless the budget cannot spare one.
    """

    kind: Literal["rule", "column", "top", "page", "spread", "right"] = "rule"


class ListItem(Node, frozen=True):
    blocks: tuple["Block", ...]
    label: str = ""  # its number or its tick box; none for a bullet


class List(Node, frozen=True):
    items: tuple[ListItem, ...]


class Term(Node, frozen=True):
    text: Inline


class Definition(Node, frozen=True):
    """Of the term before it."""

    blocks: tuple["Block", ...]


class Note(Node, frozen=True):
    """A footnote. It follows the block that first links to it."""

    number: int
    blocks: tuple["Block", ...]


def note_anchor(number: int) -> str:
    return f"the note {number}"  # no other anchor has two spaces


class Section(Node, frozen=True):
    """With no title and nothing in it, it is only somewhere for a link to lead."""

    role: Rank
    title: Inline
    blocks: tuple["Block", ...]
    anchor: str = ""
    badge: str = ""
    fit: Literal["", "page", "spread"] = ""
    short_title: str = ""
    die: str = ""  # of the table that it is the title of
    is_listed: bool = True  # in the contents

    @property
    def unnamed_die(self) -> str:
        """Its die, unless its title already says it."""
        return "" if self.die.lower() in words_of(self.title).lower() else self.die


class Stat(Node, frozen=True):
    label: str
    value: Inline


class Aside(Node, frozen=True):
    role: BoxRole
    title: Inline
    blocks: tuple["Block", ...]
    anchor: str = ""
    stats: tuple[Stat, ...] = ()
    across: int = 0  # how many like it stand side by side, across all the columns; 0 within one
    is_compact: bool = False


class ContentsEntry(Node, frozen=True):
    level: int  # from 1
    title: str
    anchor: str


class Contents(Node, frozen=True):
    entries: tuple[ContentsEntry, ...]
    is_typed: bool = False  # the author's own list of links


class IndexEntry(Node, frozen=True):
    term: str
    anchors: tuple[str, ...]
    letter: str = ""  # on the first under it


class Index(Node, frozen=True):
    entries: tuple[IndexEntry, ...]


class TitleBlock(Node, frozen=True):
    """The title at the head of the first page, perhaps with the chapters listed under it. After a cover it has none."""

    title: Inline
    subtitle: Inline = ""
    credit: Inline = ""
    contents: Contents | None = None


Block: TypeAlias = (
    Paragraph
    | Verbatim
    | Break
    | List
    | Term
    | Definition
    | Note
    | Section
    | Aside
    | Table
    | Figure
    | Contents
    | Index
    | TitleBlock
)


class Cover(Node, frozen=True):
    """Its picture is `framed` under the title, fills the page behind it (`full`), or is all that there is (`art`)."""

    opening: TitleBlock
    figure: Figure | None
    style: str
    blurb: tuple[Block, ...] | None  # None for no back cover


class Book(Node, frozen=True):
    title: str
    opening: TitleBlock
    blocks: tuple[Block, ...]
    cover: Cover | None = None
    credits: tuple[Block, ...] = ()
    background: Figure | None = None
