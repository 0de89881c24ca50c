"""Decides which of a folder's files, or of a section's subsections, are alike enough to be the rows of a table."""

import re
from collections import Counter
from typing import NamedTuple

from publisher.game.manuscript.front_matter import PAGE_KEYS
from publisher.game.tables.column_heads import short_title_of
from publisher.game.tables.outline.lists import is_a_list_with_commas
from publisher.game.tables.outline.sections import Section
from publisher.game.yaml.nodes import MapNode, Node, Scalar, as_items
from publisher.ids import slug
from publisher.locale.conventions import Conventions

_LONGEST_COLUMN = 50
_FEWEST_OF_PROSE = 3  # sections that are alike only in being prose


class LikeSections(NamedTuple):
    """The files or sections that are a table's rows, and the columns that most of them have."""

    rows: tuple[Section, ...] = ()
    shared_columns: frozenset[str] = frozenset()
    left_out: tuple[Section, ...] = ()  # the sections among them that have none of those columns


def like_children(section: Section, conventions: Conventions) -> LikeSections:
    """Returns the rows that a section holds. All of a folder's files count, but its sections only if they are alike."""
    public = [child for child in section.children if not child.is_secret]
    files = [child for child in public if child.kind == "file" and not child.file.is_index]
    children = files or [child for child in public if child.kind == "heading"]
    if len(children) < (1 if section.kind == "folder" else 2):
        return LikeSections()
    columns = {child: columns_of(child, conventions) for child in children}
    counts = Counter(column for names in columns.values() for column in names)
    shared = frozenset(column for column, count in counts.items() if 2 * count > len(children))
    if files:
        return LikeSections(tuple(files), shared) if shared or section.kind == "folder" else LikeSections()
    if shared:
        rows = tuple(child for child in children if columns[child] & shared)
        return LikeSections(rows, shared, tuple(child for child in children if not columns[child] & shared))
    return LikeSections(tuple(children)) if _are_prose(children) else LikeSections()


def _are_prose(sections: list[Section]) -> bool:
    """Tells whether sections are entries such as spells: each has paragraphs and no headings, and few have lists."""
    if len(sections) < _FEWEST_OF_PROSE or not all(section.paragraphs for section in sections):
        return False
    if any(child.kind == "heading" for section in sections for child in section.children):
        return False
    with_lists = [section for section in sections if section.lists_and_tables or is_a_list_with_commas(section)]
    return 2 * len(with_lists) < len(sections)


def columns_of(section: Section, conventions: Conventions) -> set[str]:
    """Returns the columns that a row's front matter, and the headings and labels straight under it, would give."""
    return {*front_matter_cells(section), *(column_name(child, conventions) for child in section.children)}


def front_matter_cells(section: Section) -> dict[str, Node]:
    """Returns the front matter by column, without the keys that only say where a page goes or that no cell can hold."""
    keys = section.front_matter.items()
    return {_as_a_column(key): value for key, value in keys if key not in PAGE_KEYS and _fits_a_cell(value)}


def _fits_a_cell(value: Node) -> bool:
    if isinstance(value, MapNode):
        return all(map(_fits_a_cell, value.values()))
    return all(isinstance(item, Scalar) for item in as_items(value))


def column_name(section: Section, conventions: Conventions) -> str:
    """Returns the column that a heading or a label gives: `Starting Gear (d6)` gives `starting_gear`."""
    return _as_a_column(short_title_of(section.words, conventions))


def _as_a_column(words: str) -> str:
    name = slug(words)[:_LONGEST_COLUMN].rstrip("_")
    return name if re.fullmatch(r"[^\W\d]\w*", name) else slug(f"column {name}")
