"""A grid of cells, from Markdown or a spreadsheet, as the table that its YAML would be."""

import re
from collections.abc import Sequence

from publisher.content.assets import SPREADSHEET_ENDINGS
from publisher.content.nodes import MapNode, Scalar, mapping, scalar, sequence
from publisher.content.tables.reader import RollTable
from publisher.errors import Place
from publisher.language.ids import slug

_DESCRIBING = ("text", "description", "effect", "details", "notes")


class Styled(Scalar):
    """A cell whose Markdown has been read already. As a text, it is its plain words."""

    styled: str


class Amount(Scalar):
    """A cell that stands for a number without being typed as one."""

    number: float

    @classmethod
    def of(cls, cell: Scalar, number: float) -> "Amount":
        amount = cls(cell)
        amount.place, amount.number = cell.place, number
        return amount


def table_node(
    heads: list[Scalar], rows: list[list[Scalar]], rolled: RollTable[Scalar] | None, place: Place
) -> MapNode:
    """A row is named by its `name` column, or else by the first after the roll. Each keeps its own name too."""
    heads, rows = (rolled.heads, _carried_on(rolled.rows)) if rolled else (heads, rows)
    if len(heads) == 1:
        return mapping({"rows": sequence([row[0] for row in rows if row[0]], place)}, place)
    columns = dict(zip(_column_names(heads, rows, rolled), range(len(heads)), strict=True))
    shown = {scalar(name, place): heads[index] for name, index in columns.items()}
    others = [index for name, index in columns.items() if name not in ("roll", "id")]
    if others and "name" not in columns:
        columns["name"] = others[0]
    described = [columns[name] for name in _DESCRIBING if columns.get(name, columns.get("name")) != columns.get("name")]
    if described:
        columns["text"] = described[0]
    if rolled and not rolled.die and slug(heads[0]).isidentifier():
        columns.setdefault(slug(heads[0]), 0)
    keys = {name: scalar(name, heads[index].place) for name, index in columns.items()}
    nodes = [
        mapping({keys[name]: row[at] for name, at in columns.items() if row[at] or name != "id"}, row[0].place)
        for row in rows
    ]
    die = {"die": scalar(rolled.die, place)} if rolled and rolled.die else {}
    return mapping({**die, "heads": mapping(shown, place), "rows": sequence(nodes, place)}, place)


def _carried_on(rows: list[list[Scalar]]) -> list[list[Scalar]]:
    """A row with no roll is more of the one above."""
    groups: list[list[list[Scalar]]] = []
    for row in rows:
        if row[0] or not groups:
            groups.append([])
        groups[-1].append(row)
    return [list(map(_joined, zip(*same, strict=True))) if same[1:] else same[0] for same in groups]


def _joined(cells: tuple[Scalar, ...]) -> Scalar:
    filled = list(filter(None, cells))
    if len(filled) < 2:
        return filled[0] if filled else cells[0]
    if not all(isinstance(cell, Styled) for cell in filled):
        return scalar("; ".join(filled), cells[0].place)
    whole = Styled("; ".join(filled))
    whole.place, whole.styled = cells[0].place, "; ".join(cell.styled for cell in filled)  # type: ignore[attr-defined]
    return whole


def _column_names(heads: Sequence[Scalar], rows: list[list[Scalar]], rolled: RollTable[Scalar] | None) -> list[str]:
    names = ["roll"] if rolled else []
    odds = [row[at] for at, head in enumerate(heads) if slug(head) == "odds" for row in rows]
    are_weights = not rolled and all(re.fullmatch(r"[0-9.,]*", cell) for cell in odds)
    # A spreadsheet's `roll` is checked as YAML's is. In a book, that word may head anything.
    has_rolls = heads[0].place.file.suffix.lower() in SPREADSHEET_ENDINGS and not rolled
    taken = {*([] if has_rolls else ["roll"]), *([] if are_weights else ["odds"])}
    for position, head in enumerate(heads[len(names) :], len(names) + 1):
        name = slug(head)[:50] if re.search(r"\w", head) else ""
        if not name:
            name = next((one for one in ("name", "text") if one not in (*taken, *map(slug, heads))), "")
            name = name if position <= 2 + bool(rolled) and name else f"column_{position}"
        name = name if re.match(r"[^\W\d]", name) else f"column_{name}"
        names.append(f"{name}_{position}" if name in taken else name)
        taken.add(names[-1])
    return names
