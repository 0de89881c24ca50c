"""Finds long runs of sections in alphabetical order, such as spells, which a reader looks up by the running titles."""

from itertools import pairwise

from msgspec import structs

from publisher.document import prose
from publisher.ids import slug

_FEWEST_ENTRIES = 8
_MIN_SHARE_IN_ORDER = 0.85  # since authors sort some names by another word


def with_entries_marked(blocks: tuple[prose.Block, ...]) -> tuple[prose.Block, ...]:
    """Returns the blocks with `is_an_entry` set on each section of such a run."""
    names = [slug(block.name) for block in blocks if isinstance(block, prose.Section) and block.title]
    in_order = sum(before <= after for before, after in pairwise(names))
    are_entries = len(names) >= _FEWEST_ENTRIES and in_order >= _MIN_SHARE_IN_ORDER * (len(names) - 1)

    def marked(block: prose.Block) -> prose.Block:
        if not isinstance(block, prose.Section):
            return block
        if are_entries and block.role not in ("part", "chapter"):
            return structs.replace(block, is_an_entry=True)
        return structs.replace(block, blocks=with_entries_marked(block.blocks))

    return tuple(map(marked, blocks))
