"""The nodes of the inline tree, which holds the styles, links and pictures within a line of text.

`Roll **two** [dice](#dice)` is `("Roll ", Styled(("two",), "bold"), " ", Link(("dice",), "#dice"))`. Text with no
nodes in it, which is most text, is a plain string and not a tuple.
"""

from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct

if TYPE_CHECKING:
    from publisher.media.assets import Picture
    from publisher.media.raster import EmbeddedImage

Style: TypeAlias = Literal["bold", "italic", "struck", "underlined", "raised", "lowered"]
Position: TypeAlias = Literal["column", "left", "right", "wide", "page", "top", "bottom", "side", "background"]


class Node(Struct, frozen=True, gc=False):
    """Anything in a line other than a plain string."""

    def words(self) -> str:
        """Returns what a node with no children says in plain text."""
        return ""


Inline: TypeAlias = str | tuple[str | Node, ...]


class Container(Node, frozen=True):
    """A node that says something about the text in it."""

    children: tuple[str | Node, ...]


class Styled(Container, frozen=True):
    """Text in bold, in italics or the like."""

    style: Style


class Link(Container, frozen=True):
    """A link. Its address is as it was typed, until composing a book makes it a web address or `#anchor`."""

    address: str
    is_wiki: bool = False
    is_bare: bool = False  # its words are only its address, as in `[[Combat]]`
    quotes_stats: bool = False  # its target's stats print after it
    is_embed: bool = False  # it asks for the words of the note that it names, as `![[Note]]` does

    @property
    def is_on_the_web(self) -> bool:
        """Whether it has one of the only kinds of address that are ever active in a document."""
        return not self.is_wiki and self.address.lower().startswith(("http://", "https://", "mailto:"))


class IndexTerm(Container, frozen=True):
    """Words that the index lists under `term`, or else under themselves. Composing a book gives it its anchor."""

    term: str = ""
    anchor: str = ""
    main_term: str = ""  # of the entry that it is a sub-entry of, once the book is composed


class Secret(Container, frozen=True):
    """Words or pictures for the GM alone. Composing leaves them out, or marks them."""

    mistake: tuple[str, str] | None = None  # a message and a cure, if it only stands for markup that may be misspelt


class Placement(Struct, frozen=True, gc=False):
    """Where an author wants a picture, and how large. A size of 0 is one that was not given."""

    position: Position = "column"
    width: float = 0  # millimetres
    height: float = 0
    share: float = 0  # of the column's width
    fills: bool = False  # it prints only where there would be a hole
    is_cropped: bool = False
    is_spread: bool = False
    is_icon: bool = False
    turn: int = 0  # degrees clockwise


class Image(Container, frozen=True):
    """A picture as Markdown names it, round its caption. Composing makes it a figure or an `Icon`."""

    source: str
    description: str = ""
    placement: Placement = Placement()
    embedded: "EmbeddedImage | None" = None  # its file, if that lies within a Word file


class Icon(Node, frozen=True):
    """A picture that stands in the line."""

    picture: "Picture"
    height: float  # in ems
    description: str


class NoteMark(Node, frozen=True):
    """The place where Markdown cites a note. Composing makes it a `Citation`."""

    name: str


class Citation(Node, frozen=True):
    """The raised number that leads to a note."""

    number: int
    anchor: str

    def words(self) -> str:
        return str(self.number)


class ParagraphStart(Node, frozen=True):
    """The start of a paragraph or a list's item, in a text such as a cell. It is never inside a container."""

    depth: int = 0  # in lists
    label: str = ""  # an item's bullet or number


class Slot(Node, frozen=True):
    """The place for a formula's value, which is filled in after the Markdown is read."""

    index: int


class Code(Node, frozen=True):
    """Text whose quotes and dashes stay as typed. Setting the punctuation makes it a plain string."""

    text: str

    def words(self) -> str:
        return self.text


class Gap(Node, frozen=True):
    """Room to write in, as wide as its underscores."""

    underscores: str

    def words(self) -> str:
        return self.underscores


class EvenFigures(Node, frozen=True):
    """Text with a page number in it, whose width depends only on how many figures that has."""

    text: str
    room: float = 0  # in ems, if it must take the same whatever it says

    def words(self) -> str:
        return self.text
