"""A book for a screen."""

from collections.abc import Iterator

from msgspec import Struct, structs

from publisher.document.prose import Book, ContentsEntry, Section
from publisher.document.sheet import Sheet
from publisher.document.tables import Node
from publisher.richtext.tree import Container


class Edition(Struct, frozen=True):
    book: Book
    menu: tuple[ContentsEntry, ...]
    index: Section | None  # among the book's blocks
    sheet: Sheet | None  # a blank one, which follows them
    author: str
    keywords: tuple[str, ...]


SHEET_ANCHOR = "sheet of the book"  # its anchor; no id has spaces


def walk_tree(value: object) -> Iterator[object]:
    """Itself and all that is in it, in reading order, down to the strings."""
    waiting = [value]
    while waiting:
        one = waiting.pop()
        yield one
        if type(one) is tuple:
            waiting += reversed(one)
        elif isinstance(one, Node):
            waiting += reversed(structs.astuple(one))
        elif isinstance(one, Container):
            waiting += reversed(one.children)
