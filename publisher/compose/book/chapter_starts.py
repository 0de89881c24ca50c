"""Decides which of a book's chapters start a page, and puts a break before each of them."""

from collections.abc import Iterator
from statistics import median
from typing import Literal

from msgspec import structs

from publisher.compose.book.outline import length_of, sections_in
from publisher.document import prose
from publisher.game.model import BookSettings

# These lengths are in characters.
_SHORT_CHAPTER = 3_000  # about half a large page; a page for each of these would leave a book mostly white
_LONG_CHAPTER = 8_000  # this one starts a page even among short ones
_LONGEST_LEAD_IN = 1_500  # so much text may share a page with the first chapter of a book or a part

Blocks = tuple[prose.Block, ...]


def with_chapter_breaks(blocks: Blocks, settings: BookSettings, *, is_long_book: bool) -> Blocks:
    """Returns a book's blocks with a break before each part and chapter that is to start a page.

    Left to itself, only a long book has them, and not one that must keep to a budget of pages.
    """
    if settings.chapters in ("page", "right"):
        return tuple(_with_breaks(blocks, "right" if settings.chapters == "right" else "page", min_length=0))
    if settings.chapters == "run-on" or settings.pages or not is_long_book:
        return blocks
    lengths = [length_of(section) for section in sections_in(blocks) if section.role == "chapter"]
    are_short = bool(lengths) and median(lengths) < _SHORT_CHAPTER
    return tuple(_with_breaks(blocks, "page", min_length=_LONG_CHAPTER if are_short else 0))


def _with_breaks(blocks: Blocks, kind: Literal["page", "right"], min_length: int) -> Iterator[prose.Block]:
    """Yields the blocks of a book or a part. Its first chapter stays under its title, which would else stand alone."""
    is_first = True
    for index, block in enumerate(blocks):
        if isinstance(block, prose.Section) and block.role in ("part", "chapter") and block.title:
            stays_under_title = is_first and sum(map(length_of, blocks[:index])) < _LONGEST_LEAD_IN
            before = blocks[index - 1] if index else None
            has_own_start = isinstance(before, prose.Break) and before.kind in (kind, "column", "top", "spread")
            if not (stays_under_title or has_own_start or (min_length and length_of(block) < min_length)):
                yield prose.Break(block.place, kind)
            if block.role == "part":
                block = structs.replace(block, blocks=tuple(_with_breaks(block.blocks, kind, min_length)))
            block = structs.replace(block, has_opener=block.role == "part" or not (min_length or block.fit))
            is_first = False
        yield block
