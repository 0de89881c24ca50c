"""Turns Markdown blocks into one inline text, for a cell or a sheet's entry, and such a text back into blocks."""

import re
from collections.abc import Iterator

from msgspec import structs

from publisher.markdown.blocks import Block
from publisher.markdown.secrets import with_secrecy
from publisher.richtext.inline import bold, join, join_with, paragraphs_of, parts_of, strip, wrap
from publisher.richtext.tree import Inline, Node, ParagraphStart, Secret

_TYPED_ITEM = re.compile(r"\n(?:[-*•]|(\d{1,3}[.)])) +")


def flatten(blocks: list[Block]) -> Inline:
    """Returns blocks as one text. Titles become bold lines, and a table's rows become lines with dots between cells."""
    if len(blocks) == 1 and blocks[0].kind == "paragraph":
        return blocks[0].text
    parts = list(_paragraphs(blocks, 0, ""))
    return join(*(parts[1:] if parts[:1] == [ParagraphStart()] else parts))


def _paragraphs(blocks: list[Block], depth: int, label: str) -> Iterator[Inline | Node]:
    for block, is_secret in with_secrecy(blocks):
        for part in _paragraphs_of_block(block, depth, label):
            yield wrap(Secret(()), part) if is_secret and not isinstance(part, Node) else part
            label = ""


def _paragraphs_of_block(block: Block, depth: int, label: str) -> Iterator[Inline | Node]:
    text, children = block.text, block.children
    if block.kind == "row":
        text, children = join_with(" · ", [cell.text for cell in children]), []
    if text:
        yield ParagraphStart(depth, label)
        yield bold(text) if block.kind in ("heading", "term", "box", "table") else text
        label = ""
    if block.kind == "item":
        paragraphs = list(_paragraphs(children, depth + 1, block.label or "•"))
        yield from paragraphs or [ParagraphStart(depth + 1, block.label)]
    else:
        yield from _paragraphs(children, depth + (block.kind == "definition"), label)


def unflatten(paragraph: Block, text: Inline) -> list[Block]:
    """Returns the blocks for a paragraph's text, in which a value has brought paragraphs and lists of its own."""
    blocks: list[Block] = []
    for start, words in paragraphs_of(text):
        if start is None:
            blocks += [structs.replace(paragraph, text=strip(words, " "))] if strip(words, " ") else []
            continue
        siblings = blocks
        for level in range(1, start.depth + 1):
            if not siblings or siblings[-1].kind != "list":
                siblings.append(Block("list", paragraph.line))
            if not siblings[-1].children or (start.label and level == start.depth):
                siblings[-1].children.append(Block("item", paragraph.line, label=start.label.strip("•")))
            siblings = siblings[-1].children[-1].children
        siblings.append(Block("paragraph", paragraph.line, strip(words, " ")))
    return blocks


def with_typed_items(cell: Inline) -> Inline:
    """Reads the list in a cell, which has only one line of source and so is typed as `- one<br>- two`."""
    parts: list[str | Node] = []
    items = 0
    for part in parts_of(join("\n", cell)):
        if isinstance(part, Node):
            parts.append(part)
            continue
        pieces = _TYPED_ITEM.split(part)
        parts += [ParagraphStart(1, piece or "•") if index % 2 else piece for index, piece in enumerate(pieces)]
        items += len(pieces) // 2
    return strip(join(*parts), "\n") if items > 1 else cell
