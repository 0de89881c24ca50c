"""Turns a block that cannot be laid out into plain paragraphs, so that a manuscript always gives a book."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import structs

from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.errors import Place
from publisher.richtext.inline import bold, join, join_with, replace
from publisher.richtext.tree import Icon, Inline

Container = TypeVar("Container", prose.Book, prose.Section, prose.Aside, prose.Definition, prose.Note, prose.ListItem)


def simplify_book(book: prose.Book, place: Place | None) -> prose.Book:
    """Returns the book with the block at this place simplified. If there is none, the blurb moves to the credits."""
    credits = tuple(simpler for block in book.credits for simpler in _simplify_block(block, place))
    simpler = structs.replace(_simplify_children(book, place), credits=credits)
    if simpler == book and book.cover and book.cover.blurb:
        return structs.replace(book, cover=structs.replace(book.cover, blurb=()), credits=book.cover.blurb + credits)
    return simpler


def _simplify_children(node: Container, place: Place | None) -> Container:
    """Returns a node with the block at this place simplified, however deep within it that is."""
    return structs.replace(
        node, blocks=tuple(simpler for block in node.blocks for simpler in _simplify_block(block, place))
    )


def _simplify_block(block: prose.Block, place: Place | None) -> Iterator[prose.Block]:
    """Yields the table, picture, stats or heading at this place as plain paragraphs, and other blocks as they are."""
    if isinstance(block, Table) and block.place == place:
        yield from [prose.Term(block.place, block.title)] if block.title else []
        for row in block.rows:
            cells = [_labelled(column.head, cell.text) for column, cell in zip(block.columns, row, strict=True)]
            yield prose.Paragraph(block.place, join_with(" · ", cells), "left")
    elif isinstance(block, Figure) and block.place == place:
        yield prose.Paragraph(block.place, block.caption)
    elif isinstance(block, prose.Paragraph) and block.place == place and not isinstance(block.text, str):
        without_icons = replace(block.text, lambda node: node.description if isinstance(node, Icon) else None)
        yield structs.replace(block, text=without_icons)
    elif isinstance(block, prose.Aside) and block.stats and block.place == place:
        stats = [prose.Paragraph(stat.place, _labelled(stat.label, stat.value)) for stat in block.stats]
        yield structs.replace(block, stats=(), blocks=(*stats, *block.blocks))
    elif isinstance(block, prose.Section | prose.Aside) and block.title and block.place == place:
        title = prose.Paragraph(block.place, bold(block.title))
        yield structs.replace(block, title="", blocks=(title, *block.blocks))
    elif isinstance(block, prose.List):
        yield structs.replace(block, items=tuple(_simplify_children(item, place) for item in block.items))
    elif isinstance(block, prose.Section | prose.Aside | prose.Definition | prose.Note):
        yield _simplify_children(block, place)  # type: ignore[type-var]
    else:
        yield block


def _labelled(head: Inline, text: Inline) -> Inline:
    return join(bold(head), " ", text) if head and text else text or bold(head)
