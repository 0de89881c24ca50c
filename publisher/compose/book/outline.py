"""Nests a flat list of headings and blocks into sections, and decides which are parts, chapters and so on."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Literal, NamedTuple, TypeAlias

from msgspec import structs

from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.locale.conventions import ENGLISH, Conventions
from publisher.richtext.inline import plain

# A rank is an index into `_ROLES`, so a larger number is a lesser heading.
_ROLES: tuple[prose.Rank, ...] = ("part", "chapter", "section", "subsection", "minor")
PART, CHAPTER, SECTION, SUBSECTION = range(4)
_MANY_SIBLINGS, _VERY_MANY_SIBLINGS = 6, 24
ROOM_NUMBER = re.compile(  # 1, 2.4, B12, Room 3a or C.
    r"(?!(?i:chapter)\b)(?:[^\W\d]\w*\s)?(?P<number>[A-Z]{0,2}-?\d+(?:[.–-]\d+)*[a-z]?)\b|(?P<letter>[A-Z])[.:)]\s"
)

# These lengths are in characters.
_BLOCK_LENGTH = 20  # added for each block or cell, however little it says
_FEW_LINES = 300
_SHORT_SECTION = 600
_SHORT_FILE = 2_500
_LONGEST_ENTRY = 12_500
_LONG_FOLDER = 15_000
_LONG_CHAPTER = 50_000


class Heading(NamedTuple):
    """A heading that still stands in line with the blocks that it will hold."""

    level: float  # it holds the headings of a larger level that follow it
    section: prose.Section
    origin: Literal["heading", "file", "folder", "part"] = "heading"  # `part` is a title such as “Part Two”
    highest_rank: int = PART


FlatBlocks: TypeAlias = list[prose.Block | Heading]


@dataclass
class _OutlineNode:
    """A heading with the blocks that follow it directly, and the headings under it."""

    heading: Heading
    blocks: list[prose.Block]
    children: list["_OutlineNode"] = field(default_factory=list)
    length: int = 0  # with its children's


def headings_in(blocks: FlatBlocks) -> list[Heading]:
    return [block for block in blocks if isinstance(block, Heading)]


def length_of(block: prose.Block | prose.ListItem) -> int:
    """Returns a rough length of a block and all that it holds, in characters."""
    if isinstance(block, Table):
        return sum(_BLOCK_LENGTH + len(plain(cell.text)) for row in block.rows for cell in row)
    children = block.items if isinstance(block, prose.List) else getattr(block, "blocks", ())
    return _BLOCK_LENGTH + len(plain(getattr(block, "text", ""))) + sum(map(length_of, children))


def nest_sections(flat_blocks: FlatBlocks, rank: int, conventions: Conventions = ENGLISH) -> list[prose.Block]:
    """Returns the blocks nested under their headings, the topmost of which get this rank.

    Among chapters, some may turn out to be parts or mere sections. A part's title is read by the `conventions`.
    """
    part_title = part_title_pattern(conventions)
    top_level = min((heading.level for heading in headings_in(flat_blocks)), default=0)
    leading_blocks: list[prose.Block] = []
    roots: list[_OutlineNode] = []
    open_nodes: list[_OutlineNode] = []
    for block in flat_blocks:
        if not isinstance(block, Heading):
            (open_nodes[-1].blocks if open_nodes else leading_blocks).append(block)
            continue
        heading = block
        may_be_a_part = rank == CHAPTER and heading.level == top_level and heading.highest_rank == PART
        if may_be_a_part and part_title.match(plain(heading.section.title)):
            heading = heading._replace(level=top_level - 0.5, origin="part")  # so that it holds the chapters after it
        while open_nodes and open_nodes[-1].heading.level >= heading.level:
            open_nodes.pop()
        node = _OutlineNode(heading, list(heading.section.blocks))
        (open_nodes[-1].children if open_nodes else roots).append(node)
        open_nodes.append(node)
    for root in roots:
        _measure(root)
    return [*leading_blocks, *_to_sections(roots, rank, may_have_parts=rank == CHAPTER)]


def sections_in(blocks: Iterable[prose.Block]) -> Iterator[prose.Section | prose.Aside]:
    """Yields the sections and boxes, each before those within it."""
    for block in blocks:
        if isinstance(block, prose.Section | prose.Aside):
            yield block
            yield from sections_in(block.blocks)


def replace_blocks(
    blocks: Iterable[prose.Block], replacement: Callable[[prose.Block], Sequence[prose.Block] | None]
) -> tuple[prose.Block, ...]:
    """Returns blocks with each one's replacement in its place. Where that is None, it looks within the block."""
    replaced: list[prose.Block] = []
    for block in blocks:
        if (new_blocks := replacement(block)) is not None:
            replaced += new_blocks
        elif isinstance(block, prose.List):
            items = [structs.replace(item, blocks=replace_blocks(item.blocks, replacement)) for item in block.items]
            replaced.append(structs.replace(block, items=tuple(items)))
        elif isinstance(block, prose.Section | prose.Aside | prose.Definition | prose.Note):
            replaced.append(structs.replace(block, blocks=replace_blocks(block.blocks, replacement)))
        else:
            replaced.append(block)
    return tuple(replaced)


def without_anchors(blocks: tuple[prose.Block, ...]) -> tuple[prose.Block, ...]:
    """Returns blocks for use outside the book's body, where nothing is a bookmark or the target of a link."""
    return tuple(
        structs.replace(block, anchor="", blocks=without_anchors(block.blocks))
        if isinstance(block, prose.Section | prose.Aside)
        else structs.replace(block, keys=tuple(structs.replace(key, anchor="") for key in block.keys))
        if isinstance(block, Figure)
        else block
        for block in blocks
    )


def part_title_pattern(conventions: Conventions) -> re.Pattern[str]:
    """Returns a pattern for a title such as “Part Two”, in the book's language or in English."""
    part_word = re.escape(conventions.words["part"] or "part")
    number_words = "|".join(map(re.escape, (*conventions.number_words, *ENGLISH.number_words)))
    return re.compile(rf"(?i)(?:part|book|{part_word})\s+(?:(?:\d+|[ivx]+|{number_words})\b|\w+:)")


def _measure(node: _OutlineNode) -> int:
    node.length = sum(map(length_of, node.blocks)) + sum(map(_measure, node.children))
    return node.length


def _to_sections(siblings: list[_OutlineNode], rank: int, may_have_parts: bool = False) -> list[prose.Block]:
    """Gives each heading its role, which is that of `rank` unless it turns out to be a part or a short entry."""
    are_entries = rank == CHAPTER and _are_short_entries(siblings)
    has_rooms = rank == CHAPTER and _are_rooms([node for node in siblings if _has_key(node)])
    are_long = may_have_parts and bool(siblings) and median(node.length for node in siblings) > _LONG_CHAPTER
    are_long = are_long and not _are_short_entries([child for node in siblings for child in node.children])
    sections: list[prose.Block] = []
    for node in siblings:
        heading, section = node.heading, node.heading.section
        is_entry = are_entries or (has_rooms and _has_key(node))
        if heading.highest_rank == CHAPTER:  # a chapter of YAML, which is never anything else
            node_rank = CHAPTER
        elif heading.highest_rank != PART:
            node_rank = max(rank, heading.highest_rank)
        elif may_have_parts and _is_part(node, are_siblings_long=are_long):
            node_rank = PART
        elif is_entry and heading.origin != "folder" and node.length < _LONGEST_ENTRY:
            node_rank = SECTION
        else:
            node_rank = rank
        node_rank = min(node_rank, len(_ROLES) - 1)
        blocks, die = _lift_die(node.blocks) if node_rank > CHAPTER and section.title else (node.blocks, "")
        if node_rank == PART:
            sections.append(prose.Break(section.place, "page"))
        contents = (*blocks, *_to_sections(node.children, node_rank + 1))
        sections.append(structs.replace(section, role=_ROLES[node_rank], blocks=contents, die=die or section.die))
    return sections


def _are_short_entries(siblings: list[_OutlineNode]) -> bool:
    """Tells whether headings are many and short, such as a monster to a file, and would be lost as chapters."""
    if len(siblings) < _MANY_SIBLINGS:
        return len(siblings) > 1 and all(map(_is_only_a_small_table, siblings))
    are_files = median(node.heading.origin == "file" for node in siblings) and len(siblings) >= 2 * _MANY_SIBLINGS
    are_undivided = len(siblings) >= _VERY_MANY_SIBLINGS and not median(len(node.children) for node in siblings)
    return median(node.length for node in siblings) < (_SHORT_FILE if are_files or are_undivided else _SHORT_SECTION)


def _has_key(node: _OutlineNode) -> bool:
    return bool(ROOM_NUMBER.match(plain(node.heading.section.title)))


def _are_rooms(numbered: list[_OutlineNode]) -> bool:
    """Tells whether numbered headings are the key to a map, and not chapters: some have only a few lines.

    One such proves nothing among long ones, since a book's first chapter may be a short introduction.
    """
    short_count = sum(node.length < _FEW_LINES for node in numbered)
    if short_count > max(len(numbered) / 5, 1):
        return True
    return short_count > 0 and len(numbered) > 2 and median(node.length for node in numbered) < _SHORT_FILE


def _is_only_a_small_table(node: _OutlineNode) -> bool:
    length_in_tables = sum(length_of(block) for block in node.blocks if isinstance(block, Table))
    return not node.children and node.length < min(2 * length_in_tables, 2 * _SHORT_SECTION)


def _is_part(node: _OutlineNode, *, are_siblings_long: bool) -> bool:
    """Tells whether a top heading is a part: it is titled as one, or is long and holds several chapters."""
    if node.heading.origin == "part":
        return True
    is_long = node.length > _LONG_FOLDER if node.heading.origin == "folder" else are_siblings_long
    return is_long and len(node.children) > 1 and not _are_short_entries(node.children)


def _lift_die(blocks: list[prose.Block]) -> tuple[list[prose.Block], str]:
    """Takes the die off a roll table with neither caption nor heads, to go beside the heading just above it."""
    for index, block in enumerate(blocks[:3]):
        if isinstance(block, Table) and block.die and not (block.title or any(column.head for column in block.columns)):
            return [*blocks[:index], structs.replace(block, die=""), *blocks[index + 1 :]], block.die
        if not isinstance(block, prose.Section):
            break
    return blocks, ""
