"""Nests a run of headings and blocks into sections, and decides which are parts, chapters and so on."""

import re
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple, TypeAlias

from msgspec import structs

from publisher.document import prose
from publisher.document.tables import Table
from publisher.richtext.inline import plain

_ROLES: tuple[prose.Rank, ...] = ("part", "chapter", "section", "subsection", "minor")
PART, CHAPTER, SECTION, SUBSECTION = range(4)
_NUMBERS = "one|two|three|four|five|six|seven|eight|nine|ten"
_MANY, _TINY, _TINY_FILE = 6, 600, 2_500  # neighbours, and the characters in a middling one
_LEAST_LENGTH = 20  # characters that any block or cell is worth
_AS_LONG_AS_A_CHAPTER, _AS_LONG_AS_A_PART = 15_000, 50_000


class Heading(NamedTuple):
    """A lower level stands over a higher one."""

    level: float
    section: prose.Section
    origin: str = "heading"  # or file or folder
    rank: int = 0  # the highest that it may have


Run: TypeAlias = list[prose.Block | Heading]


@dataclass
class _Branch:
    heading: Heading
    blocks: list[prose.Block] = field(default_factory=list)
    branches: list["_Branch"] = field(default_factory=list)
    length: int = 0


def length_of(block: prose.Block | prose.ListItem) -> int:
    """Roughly, in characters."""
    if isinstance(block, Table):
        return sum(_LEAST_LENGTH + len(plain(cell.text)) for row in block.rows for cell in row)
    inner = block.items if isinstance(block, prose.List) else getattr(block, "blocks", ())
    return _LEAST_LENGTH + len(plain(getattr(block, "text", ""))) + sum(map(length_of, inner))


def nested(run: Run, rank: int, part_word: str = "") -> list[prose.Block]:
    """Its topmost headings get this rank. Among chapters, some may turn out to be parts or mere sections."""
    part = re.compile(rf"(?i)(?:part|book|{re.escape(part_word or 'part')})\s+(?:(?:\d+|[ivx]+|{_NUMBERS})\b|\w+:)")
    top = min((one.level for one in run if isinstance(one, Heading)), default=0)
    blocks: list[prose.Block] = []
    branches: list[_Branch] = []
    path: list[_Branch] = []
    for one in run:
        if not isinstance(one, Heading):
            (path[-1].blocks if path else blocks).append(one)
            continue
        if rank == CHAPTER and one.level == top and not one.rank and part.match(plain(one.section.title)):
            one = one._replace(level=top - 0.5, origin="part")
        while path and path[-1].heading.level >= one.level:
            path.pop()
        branch = _Branch(one, list(one.section.blocks))
        (path[-1].branches if path else branches).append(branch)
        path.append(branch)
    for branch in branches:
        _measure(branch)
    return [*blocks, *_sections(branches, rank, may_have_parts=rank == CHAPTER)]


def _measure(branch: _Branch) -> int:
    branch.length = sum(map(length_of, branch.blocks)) + sum(map(_measure, branch.branches))
    return branch.length


def _are_entries(branches: list[_Branch]) -> bool:
    """Many short neighbours, such as a monster to a file, which would be lost under a chapter's title each."""
    if len(branches) < _MANY:
        return len(branches) > 1 and all(map(_is_only_a_small_table, branches))
    are_files = median(branch.heading.origin == "file" for branch in branches) and len(branches) >= 2 * _MANY
    return median(branch.length for branch in branches) < (_TINY_FILE if are_files else _TINY)


def _is_only_a_small_table(branch: _Branch) -> bool:
    in_tables = sum(length_of(block) for block in branch.blocks if isinstance(block, Table))
    return not branch.branches and branch.length < min(2 * in_tables, 2 * _TINY)


def _is_part(branch: _Branch, are_long: bool) -> bool:
    if branch.heading.rank or not branch.branches or _are_entries(branch.branches):
        return branch.heading.origin == "part"
    is_long = branch.length > _AS_LONG_AS_A_CHAPTER if branch.heading.origin == "folder" else are_long
    return branch.heading.origin == "part" or (is_long and len(branch.branches) > 1)


def _sections(branches: list[_Branch], rank: int, may_have_parts: bool = False) -> list[prose.Block]:
    are_entries = rank == CHAPTER and _are_entries(branches)
    are_long = may_have_parts and bool(branches) and median(one.length for one in branches) > _AS_LONG_AS_A_PART
    sections: list[prose.Block] = []
    for branch in branches:
        heading, own = branch.heading, rank
        if may_have_parts and _is_part(branch, are_long):
            own = PART
        elif are_entries and not heading.rank and heading.origin != "folder" and branch.length < 5 * _TINY_FILE:
            own = SECTION
        own = heading.rank if heading.rank == CHAPTER else min(max(own, heading.rank), len(_ROLES) - 1)
        blocks, die = _with_die_lifted(branch.blocks, own > CHAPTER and bool(heading.section.title))
        inside = (*blocks, *_sections(branch.branches, own + 1))
        if own == PART:
            sections.append(prose.Break(heading.section.place, "page"))
        sections.append(
            structs.replace(heading.section, role=_ROLES[own], blocks=inside, die=die or heading.section.die)
        )
    return sections


def _with_die_lifted(blocks: list[prose.Block], has_room: bool) -> tuple[list[prose.Block], str]:
    """A roll table with neither caption nor heads has its heading for a title, and its die goes beside that."""
    for index, block in enumerate(blocks[:3] if has_room else ()):
        if isinstance(block, Table) and block.die and not (block.title or any(one.head for one in block.columns)):
            return [*blocks[:index], structs.replace(block, die=""), *blocks[index + 1 :]], block.die
        if not isinstance(block, prose.Section):
            break
    return blocks, ""


def without_anchors(blocks: tuple[prose.Block, ...]) -> tuple[prose.Block, ...]:
    """Outside the book there are no bookmarks, and a link is only its words."""
    return tuple(
        structs.replace(block, anchor="", blocks=without_anchors(block.blocks))
        if isinstance(block, prose.Section | prose.Aside)
        else block
        for block in blocks
    )
