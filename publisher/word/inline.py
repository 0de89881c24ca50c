"""Turns the runs of a Word paragraph into the inline tree. Its words are added as they are, and never parsed."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from mammoth import documents

from publisher import sanitize
from publisher.markdown.attributes import Attribute
from publisher.markdown.notices import Notice
from publisher.markdown.open_blocks import OpenBlocks
from publisher.richtext.tree import Image, Link, NoteMark, Style, Styled
from publisher.word.content import DocumentElement, Note, PageReference, ParagraphFormat, Separate, TextBox

_WIDEST_IN_A_HEADING = 9  # millimetres, for a picture
_STYLES_BY_POSITION: dict[str, Style] = {"superscript": "raised", "subscript": "lowered"}
_STYLES_BY_FIELD: dict[str, Style] = {
    "is_bold": "bold", "is_italic": "italic", "is_underline": "underlined", "is_strikethrough": "struck",
}  # fmt: skip
_PAGE_REFERENCE = Notice(
    0,
    "A page number from Word would be wrong, so a link to the same place prints instead.",
    "Make it a cross-reference to the heading's text, which prints with its true page.",
    "page reference",
)


class Piece(NamedTuple):
    """Some words, or anything else that stands in a paragraph, with its styles and the address that it links to."""

    content: object
    styles: tuple[Style, ...] = ()
    address: str = ""

    @property
    def stands_apart(self) -> bool:
        """Whether it cannot be part of a single line, such as a heading."""
        if isinstance(self.content, Image):
            return not 0 < self.content.placement.width <= _WIDEST_IN_A_HEADING
        return isinstance(self.content, documents.Break | Separate | TextBox)

    def with_style(self, style: Style) -> "Piece":
        return self if style in self.styles else self._replace(styles=(style, *self.styles))


def pieces_of(paragraph: DocumentElement) -> list[Piece]:
    """Returns what a paragraph holds, in order. A line break is a piece of text by itself."""
    return list(_pieces(paragraph, (), ""))


def _pieces(part: DocumentElement, styles: tuple[Style, ...], address: str) -> Iterator[Piece]:
    if isinstance(part, documents.Text):
        yield Piece(sanitize.drop_control_characters(part.value), styles, address)
    elif isinstance(part, documents.Break):
        yield Piece("\n" if part.break_type == "line" else part)
    elif isinstance(part, documents.Bookmark):
        if isinstance(part.name, str):
            yield Piece(Attribute("id", sanitize.drop_control_characters(part.name)))
        elif isinstance(part.name, Note):  # its mark is raised whatever its run says
            yield Piece(part.name)
        elif not isinstance(part.name, ParagraphFormat):
            yield Piece(part.name, styles, address)
    else:
        if isinstance(part, documents.Hyperlink):
            address = part.anchor
        elif isinstance(part, documents.Run):
            styles = tuple(style for field, style in _STYLES_BY_FIELD.items() if getattr(part, field))
            styles += (position,) if (position := _STYLES_BY_POSITION.get(part.vertical_alignment)) else ()
        for child in part.children:
            yield from _pieces(child, styles, address)


def is_only_words(paragraph: DocumentElement) -> bool:
    """Tells whether a paragraph has no picture, note, break or text box in it."""
    return not any(piece.stands_apart or isinstance(piece.content, Note | Image) for piece in pieces_of(paragraph))


def without_overall_bold(pieces: list[Piece]) -> list[Piece]:
    """Takes the bold off a heading that is all in bold, since the theme decides how headings look."""
    if any(isinstance(content, str) and content.strip() and "bold" not in styles for content, styles, _ in pieces):
        return pieces
    return [piece._replace(styles=tuple(style for style in piece.styles if style != "bold")) for piece in pieces]


def add_pieces(blocks: OpenBlocks, pieces: Iterable[Piece]) -> None:
    """Adds pieces to the open paragraph. Neighbours that have one address make one link."""
    for address, linked in groupby(pieces, lambda piece: piece.address):
        if address:
            blocks.open_paragraph().start("link", Link((), "#top" if address == "#_top" else address))
        for styles, alike in groupby(linked, lambda piece: piece.styles):
            for style in styles:
                blocks.open_paragraph().start(style, Styled((), style))
            for piece in alike:
                _add_content(blocks, piece.content)
            for style in styles:
                blocks.open_paragraph().end(style)
        if address:
            blocks.open_paragraph().end("link")


def _add_content(blocks: OpenBlocks, content: object) -> None:
    paragraph = blocks.open_paragraph()
    match content:
        case "\n":
            paragraph.end_line(is_a_break=True)
        case str():
            paragraph.add(content)
        case Image():
            paragraph.add_node(content)
        case Note():
            paragraph.add_node(NoteMark(content.name))
        case PageReference():
            paragraph.add_node(Link((), f"#{content.bookmark}"))
            blocks.notify(_PAGE_REFERENCE)
        case Attribute():
            blocks.attach([content])
        case Notice():
            blocks.notify(content)
