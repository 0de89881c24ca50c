"""Cuts a book into the files that an e-reader opens one at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from publisher.document import prose
from publisher.document.edition import walk_tree
from publisher.richtext.inline import words_of

_LONGEST = 60_000  # letters; a longer file is slow to open


class Chapter(NamedTuple):
    level: int  # of its first heading
    blocks: tuple[prose.Block, ...]

    @property
    def title(self) -> str:
        return next((words_of(one.title) for one in self.blocks if isinstance(one, prose.Section) and one.title), "")


def _length(block: prose.Block) -> int:
    return sum(len(part) for part in walk_tree(block) if isinstance(part, str))


def _is_blank(block: prose.Block) -> bool:
    if isinstance(block, prose.Section):
        return not (block.title or block.blocks)
    if isinstance(block, prose.TitleBlock):
        return not (block.title or block.contents)
    return isinstance(block, prose.Break)


def chapters_of(blocks: Sequence[prose.Block], level: int = 2) -> Iterator[Chapter]:
    """Each part and chapter starts a file, and so does a section that would make one too long."""
    run: list[prose.Block] = []
    length = 0
    for block in blocks:
        own = _length(block)
        if isinstance(block, prose.Section) and not _is_blank(block):
            is_due = (block.title and block.role in ("part", "chapter")) or length + own > _LONGEST
            if is_due and not all(map(_is_blank, run)):
                yield Chapter(level, tuple(run))
                run, length = [], 0
            if block.role == "part" or own > _LONGEST:
                first, *rest = list(chapters_of(block.blocks, level + bool(block.title))) or [Chapter(level, ())]
                yield Chapter(level, (*run, structs.replace(block, blocks=first.blocks)))
                yield from rest
                run, length = [], 0
                continue
        run.append(block)
        length += own
    if run and any(not _is_blank(one) or isinstance(one, prose.Section) for one in run):
        yield Chapter(level, tuple(run))
