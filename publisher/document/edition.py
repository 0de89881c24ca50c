"""A book as the HTML and EPUB exporters receive it, and a walk over any part of the document tree."""

from collections.abc import Iterator

from msgspec import Struct, structs

from publisher.document.prose import Book, ContentsEntry, Section
from publisher.document.sheet import Sheet
from publisher.document.tables import Node
from publisher.richtext.tree import Container

SHEET_ANCHOR = "sheet of the book"  # cannot clash with an author's id, which has no spaces


class Edition(Struct, frozen=True):
    """A book with the navigation and metadata that it needs on a screen."""

    book: Book
    menu: tuple[ContentsEntry, ...]
    index: Section | None  # also one of the book's blocks
    sheet: Sheet | None  # a blank sheet, which follows the book's blocks
    author: str
    keywords: tuple[str, ...]
    is_for_players: bool = False


def walk_tree(value: object) -> Iterator[object]:
    """Yields a value and everything inside it, in reading order, down to the strings."""
    waiting = [value]
    while waiting:
        part = waiting.pop()
        yield part
        if type(part) is tuple:
            waiting += reversed(part)
        elif isinstance(part, Node):
            waiting += reversed(structs.astuple(part))
        elif isinstance(part, Container):
            waiting += reversed(part.children)
