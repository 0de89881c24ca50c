"""Finds long runs of sections in alphabetical order, such as spells, which a reader looks up by the running titles."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import structs

from publisher.document import prose
from publisher.ids import slug

_FEWEST_ENTRIES = 8
_MIN_SHARE_IN_ORDER = 0.85  # since authors sort some names by another word


def with_entries_marked(blocks: tuple[prose.Block, ...]) -> tuple[prose.Block, ...]:
    """Returns the blocks with each entry as a running title, and its chapter's again at the section after a run."""
    chapter_title, follows_entries = "", False

    def marked(siblings: tuple[prose.Block, ...]) -> Iterator[prose.Block]:
        nonlocal chapter_title, follows_entries
        are_entries = _are_entries(siblings)
        for block in siblings:
            if not isinstance(block, prose.Section):
                yield block
            elif are_entries and block.title and block.role not in ("part", "chapter"):
                follows_entries = True
                yield structs.replace(block, running_title=block.short_title or block.name)
            else:
                if block.role in ("part", "chapter") or not chapter_title:
                    chapter_title = block.short_title or block.name
                running_title = chapter_title if follows_entries and block.title else ""
                follows_entries = follows_entries and not block.title
                yield structs.replace(block, running_title=running_title, blocks=tuple(marked(block.blocks)))

    return tuple(marked(blocks))


def _are_entries(siblings: tuple[prose.Block, ...]) -> bool:
    names = [slug(block.name) for block in siblings if isinstance(block, prose.Section) and block.title]
    in_order = sum(before <= after for before, after in pairwise(names))
    return len(names) >= _FEWEST_ENTRIES and in_order >= _MIN_SHARE_IN_ORDER * (len(names) - 1)
