"""Says what merged cells and several rows of heads mean to the parser, which knows only a plain grid."""

from collections import Counter

from publisher.game.tables.column_heads import read_head
from publisher.game.tables.grid import GridCell
from publisher.game.tables.roll_ranges import is_roll
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Block
from publisher.markdown.merged_cells import origin_of

_DIE_HEAD_KINDS = ("die", "labelled die", "modified die", "roll")


def as_plain_grid(table: Block, typed: list[list[GridCell]], conventions: Conventions) -> list[list[GridCell]]:
    """Returns one row of heads, and then the rows with each merged cell repeated wherever it is the result."""
    heads = _joined_heads(table, typed[: table.head_row_count], conventions)
    are_rolls = [not head.column or read_head(head.text, conventions).kind in _DIE_HEAD_KINDS for head in heads]
    rows = [heads]
    for number in range(table.head_row_count, len(typed)):
        offsets = [cell.covered_from or (0, 0) for cell in table.children[number].children]
        origins = [typed[number - up][column - back] for column, (up, back) in enumerate(offsets)]
        # Under a merged roll, a row only carries on the result above, which has each merged cell already.
        carries_on = any(
            origin.row < number and is_roll(origin.text) for origin in origins if are_rolls[origin.column]
        ) and not any(is_roll(cell.text) for cell in typed[number] if are_rolls[cell.column])
        row = []
        for cell, origin in zip(typed[number], origins, strict=True):
            is_a_label = cell.column and not origin.column  # such as a subheading, which belongs to no later column
            is_left_empty = is_a_label or origin.row < table.head_row_count or (carries_on and origin.row < number)
            row.append(cell if is_left_empty else origin)
        rows.append(row)
    return rows


def _joined_heads(table: Block, typed: list[list[GridCell]], conventions: Conventions) -> list[GridCell]:
    """Returns a head for each column. One that spans several is part of it only where the rest does not tell."""
    own_heads, shared_heads = [], []
    for column in range(len(typed[0])):
        own, shared = list[str](), list[str]()
        for number, row in enumerate(typed):
            up, back = table.children[number].children[column].covered_from or (0, 0)
            is_shared = origin_of(table.children, number, column).column_span > 1
            if not up and (len(typed) > 1 or not back):
                (shared if is_shared else own).append(row[column - back].text)
        own_heads.append(" ".join(own).strip())
        shared_heads.append(" ".join(shared))
    counts = Counter(own_heads)
    return [
        cell.with_text(
            f"{shared} {own}".strip()
            if counts[own] > 1 or not own or read_head(own, conventions).kind == "die"
            else own
        )
        for cell, own, shared in zip(typed[-1], own_heads, shared_heads, strict=True)
    ]
