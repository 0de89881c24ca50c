"""The parts of a Word document that mammoth has no type for. They pass through it as the names of bookmarks."""

from typing import Any, Literal, NamedTuple, TypeAlias

from mammoth import documents
from mammoth.docx.xmlparser import XmlElement

from publisher.markdown.notices import Notice
from publisher.richtext.tree import Image
from publisher.word.xml_tree import Element

DocumentElement: TypeAlias = Any  # a paragraph, a run, a table or the like, from `mammoth.documents`
Role: TypeAlias = Literal[
    "text", "title", "subtitle", "author", "heading", "quotation", "caption", "code", "term", "definition", "contents"
]  # fmt: skip


class ListItem(NamedTuple):
    """A paragraph's place in a list."""

    depth: int  # from 0
    list_id: str  # empty for bullets, since those that stand together are one list
    label: str  # such as `3.` or `b)`, or empty for a bullet
    is_continuation: bool = False  # it has no mark, and is more of the item before


class ParagraphFormat(NamedTuple):
    """What a paragraph's style and its own properties come to. It is the last thing in its paragraph."""

    line: int  # counts the document's paragraphs from 0
    role: Role
    heading_level: int
    style_names: tuple[str, ...]  # its style's, and then those that the style is based on
    has_unknown_style: bool  # the author made the style, and its name gives it no role
    align: str
    item: ListItem | None
    is_empty: bool


class Note(NamedTuple):
    """A footnote or an endnote, at the place that cites it."""

    name: str
    children: list[DocumentElement]


class TextBox(NamedTuple):
    """A text box, at the place that it is anchored to."""

    children: list[DocumentElement]


class Separate(NamedTuple):
    """A block with no text, which interrupts its paragraph."""

    kind: Literal["contents", "rule"]


class PageReference(NamedTuple):
    """The number of the page that a bookmark is on."""

    bookmark: str


Content: TypeAlias = ParagraphFormat | Note | TextBox | Separate | PageReference | Image | Notice


def carrying(content: Content) -> Element:
    """Returns an element that mammoth reads as a bookmark, whose name is this content."""
    return XmlElement("w:bookmarkStart", {"w:name": content}, [])


def warning(message: str, cure: str, kind: str = "") -> Element:
    """Returns an element that carries a warning about the paragraph that it stands in."""
    return carrying(Notice(0, message, cure, kind))


def format_of(child: DocumentElement) -> ParagraphFormat | None:
    """Returns the format of a paragraph, and None for anything else."""
    return child.children[-1].name if isinstance(child, documents.Paragraph) else None


def formats_in(cell: DocumentElement) -> list[ParagraphFormat]:
    """Returns the formats of the paragraphs in a cell."""
    return list(filter(None, map(format_of, cell.children)))
