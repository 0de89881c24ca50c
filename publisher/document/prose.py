"""The document tree's nodes for a book: sections, paragraphs, lists, boxes, the contents, the index and the cover."""

from typing import Literal, TypeAlias

from publisher.document.tables import Figure, Node, Table
from publisher.richtext.inline import without_start, words_of
from publisher.richtext.tree import Inline

Rank: TypeAlias = Literal["part", "chapter", "section", "subsection", "minor"]
BoxRole: TypeAlias = Literal[
    "aside", "statblock", "example", "rule", "panel", "steps", "read-aloud", "secret", "handout"
]


class Paragraph(Node, frozen=True):
    text: Inline
    align: str = ""
    is_back_link: bool = False  # a link to the top or to the contents, which a web page has after each section


class Verbatim(Node, frozen=True):
    """Lines that are printed exactly as they were typed."""

    text: str


class Break(Node, frozen=True):
    """A rule that marks a change of subject, or an instruction to start what follows somewhere new.

    `right` starts a right-hand page. `top` starts a new page, unless the book's page budget cannot spare one.
    """

    kind: Literal["rule", "column", "top", "page", "spread", "right"] = "rule"


class ListItem(Node, frozen=True):
    blocks: tuple["Block", ...]
    label: str = ""  # its number or its tick box; empty for a bullet


class List(Node, frozen=True):
    items: tuple[ListItem, ...]


class Term(Node, frozen=True):
    """The word or phrase that an entry of a definition list defines."""

    text: Inline


class Definition(Node, frozen=True):
    """The definition of the `Term` before it."""

    blocks: tuple["Block", ...]


class Note(Node, frozen=True):
    """A footnote. It follows the block that first links to it."""

    number: int
    blocks: tuple["Block", ...]


def note_anchor(number: int) -> str:
    return f"the note {number}"  # no other anchor has two spaces


class TitleNumber(Node, frozen=True):
    """The number that the title of a part or a chapter starts with, which an opener draws apart from the rest."""

    word: str  # that the author typed before the numeral, such as “Chapter” or “Appendix”
    numeral: str
    prefix: str  # all that it takes of the title, such as “Chapter 3: ”


class Section(Node, frozen=True):
    """A heading and the blocks under it. With no title and no blocks, it is only a target for links."""

    role: Rank
    title: Inline
    blocks: tuple["Block", ...]
    anchor: str = ""
    badge: str = ""  # a word beside the title, such as the one that marks an optional rule as in force
    fit: Literal["", "page", "spread"] = ""  # what the whole section must fit on
    page_style: str = ""  # the name of the theme's style for the pages that it has to itself
    short_title: str = ""  # for where the whole title would be too long
    die: str = ""  # of the table that it is the title of
    is_listed: bool = True  # in the contents
    columns: int = 0  # that its text is set in, where the paper has room; 0 for as many as the text round it
    is_numbered: bool = True  # if it is a chapter, and the book's chapters are
    number: TitleNumber | None = None
    running_title: str = ""  # from here on, if it is no chapter and yet changes that
    has_opener: bool = False  # as the parts and chapters do in a book where each starts a page
    is_secret: bool = False  # and so is all that stands under it

    @property
    def unnumbered_title(self) -> Inline:
        return without_start(self.title, self.number.prefix) if self.number else self.title

    @property
    def name(self) -> str:
        """Returns the title's words for where a bare number would confuse, as it would beside that of a page."""
        return words_of(self.unnumbered_title if self.number and not self.number.word else self.title)

    @property
    def unnamed_die(self) -> str:
        """Returns the die to print beside the title, or nothing if the title already names it."""
        return "" if self.die.lower() in words_of(self.title).lower() else self.die


class Stat(Node, frozen=True):
    """One labelled value of a stat block."""

    label: str
    value: Inline


class Aside(Node, frozen=True):
    """A box that is set apart from the text, such as a sidebar or a stat block."""

    role: BoxRole
    title: Inline
    blocks: tuple["Block", ...]
    anchor: str = ""
    stats: tuple[Stat, ...] = ()
    across: int = 0  # how many like it stand side by side, across all the columns; 0 within one
    is_compact: bool = False
    name: str = ""  # of the kind of box that was asked for, which may be one of the theme's own
    is_secret: bool = False


class ContentsEntry(Node, frozen=True):
    level: int  # from 1
    title: str
    anchor: str


class Contents(Node, frozen=True):
    entries: tuple[ContentsEntry, ...]
    is_typed: bool = False  # the author's own list of links


class Locator(Node, frozen=True):
    """One place that an index entry leads to. Paper gives its page, and a screen the title of its section."""

    anchor: str
    section_title: str


class IndexEntry(Node, frozen=True):
    term: str
    locators: tuple[Locator, ...]
    letter: str = ""  # the heading of its part of the index, if it is the first entry there
    subentries: tuple["IndexEntry", ...] = ()


class Index(Node, frozen=True):
    entries: tuple[IndexEntry, ...]


class TitleBlock(Node, frozen=True):
    """The book's title at the head of the first page, perhaps with the contents. After a cover its title is empty."""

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
    """A book's front and back covers."""

    opening: TitleBlock
    figure: Figure | None
    style: str  # the picture is `framed` under the title, fills the page behind it (`full`), or stands alone (`art`)
    blurb: tuple[Block, ...] | None  # None for no back cover
    back_figure: Figure | None = None
    colour: str | None = None  # the ink that the author names for the background


class Book(Node, frozen=True):
    title: str
    opening: TitleBlock
    blocks: tuple[Block, ...]
    cover: Cover | None = None
    credits: tuple[Block, ...] = ()
    background: Figure | None = None
    page_style: str = ""  # of the pages whose sections ask for none
