"""Makes a link to a roll table, in the result of another, into a roll on it."""

import re
from collections import defaultdict
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from publisher.content.nodes import ListNode, MapNode
from publisher.content.tables.nodes import Styled, TypedTable
from publisher.language import markup
from publisher.language.ids import anchor_for
from publisher.language.markdown.blocks import escape

_LINK = re.compile(
    f"{markup.LINK}(?:\twiki\t)?(?P<address>[^\t{markup.LINK_TEXT}]*){markup.LINK_TEXT}"
    f"(?P<words>[^{markup.LINK}{markup.END_LINK}]*){markup.END_LINK}"
)
_AS_HTML = str.maketrans(
    {markup.BOLD: "<b>", markup.END_BOLD: "</b>", markup.ITALIC: "<i>", markup.END_ITALIC: "</i>", "\n": "<br>"}
)


class _Targets:
    """The tables that a link can lead to, by its file and its anchor."""

    def __init__(self, tables: dict[str, TypedTable]) -> None:
        self._names: dict[tuple[str, str], list[str]] = defaultdict(list)
        for name, typed in tables.items():
            stem, is_a_block = anchor_for(typed.node.place.file.stem), any(map(_names_a_block, typed.anchors))
            anchors = [anchor for anchor in typed.anchors if typed.table.die or _names_a_block(anchor)]
            for anchor in {*map(anchor_for, anchors), ""} if typed.table.die or is_a_block else ():
                self._names[stem, anchor].append(name)
                self._names["", anchor].append(name)

    def find(self, address: str, source: Path) -> str | None:
        """Name the one table that an address leads to, if there is just one."""
        if re.match(r"[a-z]+:", address):
            return None
        file, _, anchor = unquote(address).partition("#")
        stems = [anchor_for(PurePosixPath(file).name.removesuffix(".md"))] if file else [anchor_for(source.stem), ""]
        keys = [(stem, anchor_for(anchor.rpartition("#")[2])) for stem in stems if file or anchor]
        keys += [("", stems[0])] if file and not anchor else []  # a wiki link may name a heading alone
        names = next((self._names[key] for key in keys if key in self._names), [])
        return names[0] if len(names) == 1 else None


def _names_a_block(anchor: str) -> bool:
    return anchor.startswith("^")


def roll_links(tables: dict[str, TypedTable]) -> None:
    """Give each cell that links to a roll table the formula that rolls on it."""
    targets = _Targets(tables)
    for typed in tables.values():
        rows = typed.node["rows"]
        for row in rows if isinstance(rows, ListNode) else ():
            for cell in row.values() if isinstance(row, MapNode) else [row]:
                if isinstance(cell, Styled) and markup.LINK in cell.styled:
                    cell.formula = _formula(cell, typed, tables, targets)


def _formula(cell: Styled, source: TypedTable, tables: dict[str, TypedTable], targets: _Targets) -> str:
    """Write a cell as a text with `roll(…)` in it. The result follows a link's words, or stands in for them."""
    pieces, start = [], 0
    for link in _LINK.finditer(cell.styled):
        name = targets.find(link["address"], cell.place.file)
        if name is None or (link["words"] and not (source.table.die and tables[name].table.die)):
            continue
        before, start = _as_markdown(cell.styled[start : link.start()]), link.end()
        if link["words"]:
            roll = f"roll(tables[{name!r}], {tables[name].table.die!r})"
            pieces.append(f"{before}{_as_markdown(link['words'])} ({{{{ {roll} }}}})")
        else:
            # As a text, the result cannot take the place of a row that has other cells to show.
            as_text = " ~ ''" if source.table.grid.width > 1 + source.table.has_rolls else ""
            pieces.append(f"{before}{{{{ roll(tables[{name!r}]){as_text} }}}}")
    return "".join([*pieces, _as_markdown(cell.styled[start:])]) if pieces else ""


def _as_markdown(styled: str) -> str:
    without_links = re.sub(f"{markup.LINK}[^{markup.LINK_TEXT}]*{markup.LINK_TEXT}", "", styled)
    return markup.plain(escape(without_links).translate(_AS_HTML))
