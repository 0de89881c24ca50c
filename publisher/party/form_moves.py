"""Finds the items that a player has only moved to another row of a filled PDF, so that they stay as they are."""

from collections.abc import Mapping, Sequence

from publisher.document.sheet_fields import ItemRow, SheetField
from publisher.ids import comparable_name
from publisher.party.form_edits import ONLY_MOVED, FormEdits, TypedRow


def without_moves(
    typed_rows: Mapping[ItemRow, TypedRow], fields: Sequence[SheetField], edits: FormEdits
) -> dict[ItemRow, TypedRow]:
    """Returns the rows as if each moved item had been put back, changing places with whatever is in its old row."""
    rows = dict(typed_rows)
    renamed = [row for row, typed in rows.items() if comparable_name(typed.name.text) != comparable_name(row.name)]
    vacated = [row for row in renamed if row.position is not None]
    for row in renamed:
        while row in rows and (origin := _origin(row, rows[row].name.text, vacated)):
            vacated.remove(origin)
            printed_cells = {"", *(field.printed for field in fields if field.row == origin)}
            for cell in rows[row].cells:
                if cell.text not in printed_cells:
                    edits.leave(cell, ONLY_MOVED)
            rows[row] = rows[origin]
            del rows[origin]
    return rows


def _origin(row: ItemRow, name: str, vacated: Sequence[ItemRow]) -> ItemRow | None:
    """Returns the vacated row of the same list in which a name was printed, if there is one."""
    alike = (other for other in vacated if (other.choice, other.is_filtered) == (row.choice, row.is_filtered))
    return next((other for other in alike if comparable_name(other.name) == comparable_name(name)), None)
