"""Cuts a book into the files that an e-reader opens one at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from publisher.document import prose
from publisher.document.edition import walk_tree
from publisher.richtext.inline import words_of

_MAX_LETTERS = 60_000  # a longer file is slow to open


class ChapterFile(NamedTuple):
    """A chapter file has the blocks that go in one XHTML file."""

    level: int  # of its first heading
    blocks: tuple[prose.Block, ...]

    @property
    def title(self) -> str:
        return next(
            (words_of(block.title) for block in self.blocks if isinstance(block, prose.Section) and block.title), ""
        )


def _length(block: prose.Block) -> int:
    return sum(len(part) for part in walk_tree(block) if isinstance(part, str))


def _is_blank(block: prose.Block) -> bool:
    if isinstance(block, prose.Section):
        return not (block.title or block.blocks)
    if isinstance(block, prose.TitleBlock):
        return not (block.title or block.contents)
    return isinstance(block, prose.Break)


def chapters_of(blocks: Sequence[prose.Block], level: int = 2) -> Iterator[ChapterFile]:
    """Yields a file's worth of blocks for each part and chapter, and splits any that is too long at its sections."""
    pending: list[prose.Block] = []
    length = 0
    for block in blocks:
        block_length = _length(block)
        if isinstance(block, prose.Section) and not _is_blank(block):
            starts_file = (block.title and block.role in ("part", "chapter")) or length + block_length > _MAX_LETTERS
            if starts_file and not all(map(_is_blank, pending)):
                yield ChapterFile(level, tuple(pending))
                pending, length = [], 0
            if block.role == "part" or block_length > _MAX_LETTERS:
                first, *rest = list(chapters_of(block.blocks, level + bool(block.title))) or [ChapterFile(level, ())]
                yield ChapterFile(level, (*pending, structs.replace(block, blocks=first.blocks)))
                yield from rest
                pending, length = [], 0
                continue
        pending.append(block)
        length += block_length
    if pending and any(not _is_blank(block) or isinstance(block, prose.Section) for block in pending):
        yield ChapterFile(level, tuple(pending))
