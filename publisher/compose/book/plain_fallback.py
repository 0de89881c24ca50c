"""Turns a block that cannot be laid out into plain paragraphs, so that a manuscript always gives a book."""

from msgspec import structs

from publisher.compose.book.outline import replace_blocks
from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.errors import Place
from publisher.richtext.inline import bold, join, join_with, plain, replace
from publisher.richtext.tree import Icon, Inline


def simplify_book(book: prose.Book, place: Place | None) -> prose.Book:
    """Returns the book with the block at this place simplified. If there is none, the blurb moves to the credits."""

    def simplify(blocks: tuple[prose.Block, ...]) -> tuple[prose.Block, ...]:
        return replace_blocks(blocks, lambda block: _simplified(block) if block.place == place else None)

    simpler = structs.replace(book, blocks=simplify(book.blocks), credits=simplify(book.credits))
    if simpler == book and book.cover and book.cover.blurb:
        return structs.replace(
            book, cover=structs.replace(book.cover, blurb=()), credits=book.cover.blurb + book.credits
        )
    return simpler


def _simplified(block: prose.Block) -> list[prose.Block] | None:
    """Returns a table, a picture, stats or a heading as plain paragraphs, or None for any other block."""
    if isinstance(block, Table):
        blocks: list[prose.Block] = [prose.Term(block.place, block.title)] if block.title else []
        heads = " ".join(plain(column.head) for column in block.columns)
        top_row = block.head_rows[0] if block.head_rows else ()  # which may be a title over the heads
        blocks += [prose.Term(block.place, cell.text) for cell in top_row if plain(cell.text) not in heads]
        for row in block.rows:
            cells = [_labelled(column.head, cell.text) for column, cell in zip(block.columns, row, strict=True)]
            blocks.append(prose.Paragraph(block.place, join_with(" · ", cells), "left"))
        return blocks
    if isinstance(block, Figure):
        return [prose.Paragraph(block.place, block.caption)]
    if isinstance(block, prose.Paragraph) and not isinstance(block.text, str):
        without_icons = replace(block.text, lambda node: node.description if isinstance(node, Icon) else None)
        return [structs.replace(block, text=without_icons)]
    if isinstance(block, prose.Aside) and block.stats:
        stats = [prose.Paragraph(stat.place, _labelled(stat.label, stat.value)) for stat in block.stats]
        return [structs.replace(block, stats=(), blocks=(*stats, *block.blocks))]
    if isinstance(block, prose.Section | prose.Aside) and block.title:
        title = prose.Paragraph(block.place, bold(block.title))
        return [structs.replace(block, title="", blocks=(title, *block.blocks))]
    return None


def _labelled(head: Inline, text: Inline) -> Inline:
    return join(bold(head), " ", text) if head and text else text or bold(head)
