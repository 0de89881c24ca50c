"""Brings a table into the shape of one row for each result: finds its heads, unfolds it, or turns it upright."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from publisher.game.tables.column_heads import read_head
from publisher.game.tables.grid import CellGrid, GridCell
from publisher.game.tables.roll_columns import ranges_under
from publisher.game.tables.roll_ranges import (
    are_ascending,
    are_contiguous,
    are_dense,
    are_mostly_ascending,
    is_roll,
    parse_rolls,
    readable_ranges,
)
from publisher.locale.conventions import Conventions

_USUAL_HEADS = ("name", "item", "result", "description", "effect")
_ROLL_HEAD_KINDS = ("die", "labelled die", "modified die", "roll")
_MOST_RUNS = 20


class UnfoldedGrid(NamedTuple):
    """A table that was typed as several runs of the same columns side by side, with its rows put into one run."""

    grid: CellGrid
    run_starts: tuple[int, ...]  # the typed columns at which the second and later runs begin
    can_stack: bool  # whether putting the runs one under another, under the first one's heads, loses nothing


def split_heads(
    rows: list[list[GridCell]], has_heads: bool | None, conventions: Conventions
) -> tuple[CellGrid, int | None]:
    """Separates the heads from the rows. Also returns the number of the row that prints as the heads, if any."""
    first, *rest = [row for row in rows if any(cell.text for cell in row)] or rows[:1]
    number, is_typed_as_heads = first[0].row, first is rows[0]
    if has_heads is None:
        has_heads = is_typed_as_heads or looks_like_heads(first, rest, conventions)
        has_heads = has_heads and not _is_first_result(first, rest)
    if not has_heads:
        return CellGrid.headless([first, *rest]), None
    if rest and _is_second_head_row(rest[0], rest[1:], conventions):
        is_a_title = sum(bool(cell.text) for cell in first) == 1
        joined = [_join_heads(upper, lower, conventions) for upper, lower in zip(first, rest[0], strict=True)]
        return CellGrid(rest[0] if is_a_title else joined, rest[1:]), number
    if _is_only_words(first):  # a long table may repeat its heads
        rest = [row for row in rest if _texts_of(row) != _texts_of(first)]
    return CellGrid(first, rest), number


def _join_heads(upper: GridCell, lower: GridCell, conventions: Conventions) -> GridCell:
    """Makes one head of two. The lower one is used alone, unless it is empty or a die that the upper one labels."""
    needs_a_label = not lower.text or read_head(lower.text, conventions).kind == "die"
    return lower.with_text(f"{upper.text} {lower.text}".strip()) if needs_a_label else lower


def _texts_of(row: list[GridCell]) -> list[str]:
    return [cell.text for cell in row]


def _is_only_words(row: list[GridCell]) -> bool:
    """Tells whether a row is several words and no number, so that it can only be heads if it comes again."""
    return len(row) > 1 and not any(is_roll(cell.text) for cell in row)


def _is_number(text: str) -> bool:
    return bool(re.match(r"[-+−$£€¥]?\d", text) or is_roll(text))


def looks_like_heads(first: list[GridCell], rest: list[list[GridCell]], conventions: Conventions) -> bool:
    """Tells whether a row is unlike those under it: it has the usual signs of heads, or a word over numbers."""
    below = CellGrid(first, rest)
    return has_usual_heads(first, rest, conventions) or any(
        len(texts := below.texts(column)) > 1 and all(map(_is_number, texts))
        for column, cell in enumerate(first)
        if not cell.is_blank and not _is_number(cell.text)
    )


def has_usual_heads(first: list[GridCell], rest: list[list[GridCell]], conventions: Conventions) -> bool:
    """Tells whether a row is bold unlike the next, or has a die over rolls, or has a head such as `Name`."""

    def is_bold(row: list[GridCell]) -> bool:
        return all(cell.is_bold for cell in row if cell.text)

    if not rest:
        return False
    least_filled = 2 if len(first) > 2 else 1  # one bold cell in a wide row is more likely a title
    if sum(bool(cell.text) for cell in first) >= least_filled and is_bold(first) and not is_bold(rest[0]):
        return True
    below = CellGrid(first, rest)
    for column, cell in enumerate(first):
        texts = below.texts(column)
        is_over_a_roll = cell.text and texts and is_roll(texts[0])
        if is_over_a_roll and read_head(cell.text, conventions).kind in (*_ROLL_HEAD_KINDS, "number"):
            return True
    usual = (*_USUAL_HEADS, conventions.words["name"].lower())
    return any(cell.text.lower() in usual for cell in first) and not any(row[0].text.lower() in usual for row in rest)


def _is_second_head_row(row: list[GridCell], rest: list[list[GridCell]], conventions: Conventions) -> bool:
    """Tells whether a row under the heads has a die over a column of rolls, so that it is a second row of heads."""
    below = CellGrid(row, rest)
    return any(
        read_head(cell.text, conventions).kind in _ROLL_HEAD_KINDS and are_contiguous(parse_rolls(below.texts(column)))
        for column, cell in enumerate(row)
        if rest and not cell.text.isdecimal() and is_roll(rest[0][column].text)
    )


def _is_first_result(first: list[GridCell], rest: list[list[GridCell]]) -> bool:
    """Tells whether the first row is a result, though it is typed where Markdown expects the heads."""
    ranges = parse_rolls([row[0].text for row in (first, *rest[:1])])
    if len(first) < 2 or not ranges:
        return False
    return are_contiguous(ranges) or not (first[1].is_blank or _is_number(first[1].text))


def unfold(grid: CellGrid, conventions: Conventions) -> UnfoldedGrid | None:
    """Puts runs that stand side by side one under another, if the heads or the rolls show that they are one table."""
    for runs in _possible_runs(grid):
        first, *later = [[grid.heads[column].text for column in run] for run in runs]
        do_heads_repeat = any(first) and all(heads == first for heads in later)
        have_no_new_heads = all(heads == first or not any(heads) for heads in later)
        kinds = [read_head(head, conventions).kind for head in first]
        roll_offset = next((position for position, kind in enumerate(kinds) if kind in _ROLL_HEAD_KINDS), 0)
        has_rolls = len(first) > 1 and all(is_roll(grid.rows[0][run[roll_offset]].text) for run in runs)
        has_rolls = has_rolls and all(heads[roll_offset] in ("", first[roll_offset]) for heads in later)
        is_a_list = kinds[roll_offset] not in _ROLL_HEAD_KINDS and (do_heads_repeat or _are_pairs(grid, runs))
        if not (has_rolls or (is_a_list and not _has_title_over_each_column(grid))):
            continue
        starts = tuple(run[0] for run in runs[1:])
        can_stack = have_no_new_heads and len(runs) * len(first) == grid.width
        heads = [grid.heads[column] for column in runs[0]]
        down = CellGrid(heads, [row for run in runs for row in grid.with_columns(run).rows])
        across = CellGrid(heads, sorted(down.rows, key=lambda row: row[0].row))
        for order in (down, across) if has_rolls else ():
            ranges = ranges_under(order, roll_offset, conventions)
            is_one_run = do_heads_repeat or (are_dense(ranges) if have_no_new_heads else are_contiguous(ranges))
            if ranges and is_one_run and (are_ascending(ranges) or are_ascending(ranges[::-1])):
                return UnfoldedGrid(order, starts, can_stack and order is down)
        if is_a_list and not (has_rolls and kinds[roll_offset] == "number"):
            return UnfoldedGrid(down, starts, can_stack)
    return None


def _has_title_over_each_column(grid: CellGrid) -> bool:
    """Tells whether one head stands over columns of words and of numbers alike, as a merged title is exported."""
    if len({head.text for head in grid.heads}) > 1 or not grid.heads[0].text:
        return False
    return len({any(map(_is_number, grid.texts(column))) for column in range(grid.width)}) > 1


def run_starts(heads: list[str]) -> range:
    """Returns the columns at which the heads begin to repeat, as in `Item, Price, Item, Price`.

    The first head of each run may differ, as in `Weapon, Price, Armour, Price`.
    """
    for width in range(2, len(heads) // 2 + 1) if len(set(heads)) > 1 else ():
        first, *later = [heads[start : start + width] for start in range(0, len(heads), width)]
        if all(run == first or (any(first[1:]) and run[1:] == first[1:]) for run in later):
            return range(width, len(heads), width)
    return range(0)


def _possible_runs(grid: CellGrid) -> Iterator[list[list[int]]]:
    """Yields the ways to cut the columns into equal runs, the narrowest first. Empty columns may stand between runs."""
    all_columns = list(range(grid.width))
    used = [column for column in all_columns if grid.heads[column].text or any(row[column].text for row in grid.rows)]
    for columns in (used, all_columns) if used != all_columns else (all_columns,):
        for count in range(min(len(columns), _MOST_RUNS), 1, -1):
            if len(columns) % count == 0:
                width = len(columns) // count
                yield [columns[start : start + width] for start in range(0, len(columns), width)]


def _are_pairs(grid: CellGrid, runs: list[list[int]]) -> bool:
    """Tells whether a table with no heads goes word, number, word, number, as a folded price list does."""
    if grid.has_heads or len(runs[0]) != 2:
        return False
    return all(
        not any(map(_is_number, grid.texts(word))) and grid.texts(number) and all(map(_is_number, grid.texts(number)))
        for word, number in runs
    )


def transpose(grid: CellGrid, conventions: Conventions) -> CellGrid | None:
    """Returns the grid with its rows as columns if its rolls run along its top or its bottom, or else None."""
    lines = [grid.heads, *grid.rows] if grid.has_heads else grid.rows
    if len(lines) < 2 or grid.width < 2:
        return None
    for number in (0, len(lines) - 1):
        corner = lines[number][0].text
        is_labelled = not is_roll(corner)
        kind = read_head(corner, conventions).kind if is_labelled else "number"
        rolls, beneath = ([cell.text for cell in line[is_labelled:] if cell.text] for line in (lines[number], lines[1]))
        ranges = readable_ranges(rolls)
        if kind == "other" or len(ranges) < max(len(rolls) - 1, 2) or (number and kind not in _ROLL_HEAD_KINDS):
            continue
        numbers = sum(map(_is_number, beneath))
        is_clean = len(ranges) >= len(rolls) and are_mostly_ascending(ranges)
        if 2 * numbers < len(beneath) or (is_clean and (kind in _ROLL_HEAD_KINDS or numbers < len(beneath))):
            columns = [list(column) for column in zip(*lines, strict=True)]
            return CellGrid(columns[0], columns[1:]) if is_labelled else CellGrid.headless(columns)
    return None
