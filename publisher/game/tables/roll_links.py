"""Turns a Markdown link from one roll table's result to another roll table into a roll on that table."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from publisher.game.tables.source_table import SourceTable, StyledScalar
from publisher.game.yaml.nodes import ListNode, MapNode
from publisher.ids import anchor_for
from publisher.markdown.blocks import escape
from publisher.richtext import tree
from publisher.richtext.inline import find_all, join, marker_of, parts_of, replace

_ELEMENTS = {"bold": "b", "italic": "i"}


class _LinkTargets:
    """An index of the tables that links can lead to, by file and anchor."""

    def __init__(self, tables: dict[str, SourceTable]) -> None:
        self._names: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name, table in tables.items():
            stem, is_a_block = anchor_for(table.node.place.file.stem), any(map(_names_a_block, table.anchors))
            anchors = [anchor for anchor in table.anchors if table.table.die or _names_a_block(anchor)]
            for anchor in {*map(anchor_for, anchors), ""} if table.table.die or is_a_block else ():
                self._names[stem, anchor].append(name)
                self._names["", anchor].append(name)

    def find(self, address: str, source: Path) -> str | None:
        """Returns the name of the table that an address leads to, or None unless there is exactly one."""
        if re.match(r"[a-z]+:", address):
            return None
        file, _, anchor = unquote(address).partition("#")
        stems = (
            [anchor_for(PurePosixPath(file).name.removesuffix(".md").removesuffix(".docx"))]
            if file
            else [anchor_for(source.stem), ""]
        )
        keys = [(stem, anchor_for(anchor.rpartition("#")[2])) for stem in stems if file or anchor]
        keys += [("", stems[0])] if file and not anchor else []  # a wiki link may name a heading alone
        names = next((self._names[key] for key in keys if key in self._names), [])
        return names[0] if len(names) == 1 else None


def _names_a_block(anchor: str) -> bool:
    """Tells whether an anchor is one of Obsidian's names for a block, such as `^finds`."""
    return anchor.startswith("^")


def add_roll_formulas(tables: dict[str, SourceTable], names: Iterable[str]) -> None:
    """Gives each cell of the named tables that links to a roll table the formula that rolls on it."""
    targets = _LinkTargets(tables)
    for table in map(tables.__getitem__, names):
        rows = table.node["rows"]
        for row in rows if isinstance(rows, ListNode) else ():
            for cell in row.values() if isinstance(row, MapNode) else [row]:
                if isinstance(cell, StyledScalar) and find_all(cell.styled, tree.Link):
                    cell.formula = _roll_template(cell, table, tables, targets)


def _roll_template(
    cell: StyledScalar, source: SourceTable, tables: dict[str, SourceTable], targets: _LinkTargets
) -> str:
    """Returns a cell as a template in which a `roll(…)` follows or replaces each link to a table, or else nothing.

    Any other link that has no words gives way to its address, so that no result is blank.
    """
    rolls: list[str] = []

    def with_a_slot(link: tree.Node) -> tree.Inline | None:
        if not isinstance(link, tree.Link):
            return None
        if (name := targets.find(link.address, cell.place.file)) is None:
            return None if link.children else join(link.address.removeprefix("#"))
        slot, die = tree.Slot(len(rolls)), tables[name].table.die
        if not link.children:
            # As a text, the result cannot take the place of a row that has other cells to show.
            as_text = " ~ ''" if source.table.grid.width > 1 + source.table.has_rolls else ""
            rolls.append(f"roll(tables[{name!r}]){as_text}")
            return (slot,)
        if not (source.table.die and die):
            return None
        rolls.append(f"roll(tables[{name!r}], {die!r})")
        return join(link.children, " (", slot, ")")

    text = replace(cell.styled, with_a_slot)
    return as_markdown(text, rolls) if text != cell.styled else ""


def as_markdown(text: tree.Inline, formulas: list[str]) -> str:
    """Writes a text's words and styles, with a formula for each slot."""
    pieces = []
    for part in parts_of(text):
        if isinstance(part, str):
            pieces.append(escape(part).replace("\n", "<br>"))
        elif isinstance(part, tree.Slot):
            pieces.append(f"{{{{ {formulas[part.index]} }}}}")
        elif isinstance(part, tree.Styled) and part.style in _ELEMENTS:
            pieces.append(f"<{_ELEMENTS[part.style]}>{as_markdown(part.children, formulas)}</{_ELEMENTS[part.style]}>")
        elif isinstance(part, tree.Container):
            pieces.append(as_markdown(part.children, formulas))
        elif isinstance(part, tree.ParagraphStart):
            pieces.append(("<br>" if pieces else "") + marker_of(part))
    return "".join(pieces)
