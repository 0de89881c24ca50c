"""Finds the rows of a table that is typed in another shape: with its heads elsewhere, folded or sideways."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from publisher.game.tables.column_heads import read_head
from publisher.game.tables.grid import CellGrid, GridCell
from publisher.game.tables.roll_columns import is_dense, spans_under
from publisher.game.tables.roll_ranges import (
    are_ascending,
    are_contiguous,
    are_mostly_ascending,
    parse_rolls,
    readable_ranges,
)
from publisher.locale.conventions import Conventions

_USUAL_HEADS = ("name", "item", "result", "description", "effect")
_OVER_ROLLS = ("die", "labelled die", "modified die", "roll")
_MOST_RUNS = 20


class Unfolded(NamedTuple):
    grid: CellGrid
    run_starts: tuple[int, ...]
    can_stack: bool  # whether putting the runs one under another, under the first one's heads, loses nothing


def with_heads(
    rows: list[list[GridCell]], has_heads: bool | None, conventions: Conventions
) -> tuple[CellGrid, int | None]:
    """Part the heads from the rows, and give the number of the row that prints as the heads, if any does."""
    first, *rest = [row for row in rows if any(cell.text for cell in row)] or rows[:1]
    number, is_typed_as_heads = first[0].row, first is rows[0]
    if has_heads is None:
        has_heads = is_typed_as_heads or looks_like_heads(first, rest, conventions)
        has_heads = has_heads and not _starts_the_rolls(first, rest)
    if not has_heads:
        return CellGrid.headless([first, *rest]), None
    if rest and _heads_rolls(rest[0], rest[1:], conventions):
        is_a_title = sum(bool(cell.text) for cell in first) == 1
        joined = [_joined_heads(upper, lower, conventions) for upper, lower in zip(first, rest[0], strict=True)]
        return CellGrid(rest[0] if is_a_title else joined, rest[1:]), number
    return CellGrid(first, [row for row in rest if _words(row) != _words(first) or not _are_words(first)]), number


def _joined_heads(upper: GridCell, lower: GridCell, conventions: Conventions) -> GridCell:
    """Make one head of two. The lower one serves, unless it is empty or a die that the upper one labels."""
    needs_a_label = not lower.text or read_head(lower.text, conventions).kind == "die"
    return lower.saying(f"{upper.text} {lower.text}".strip()) if needs_a_label else lower


def _words(row: list[GridCell]) -> list[str]:
    return [cell.text for cell in row]


def _are_words(row: list[GridCell]) -> bool:
    """Tell whether a row is several words and no number, so that it can only be heads if it comes again."""
    return len(row) > 1 and not any(parse_rolls([cell.text]) for cell in row)


def _is_number(text: str) -> bool:
    return bool(re.match(r"[-+−$£€¥]?\d", text) or parse_rolls([text]))


def looks_like_heads(first: list[GridCell], rest: list[list[GridCell]], conventions: Conventions) -> bool:
    """Tell whether a row is unlike those under it: bold, or a word over numbers, or made of the usual heads."""

    def is_bold(row: list[GridCell]) -> bool:
        return all(cell.is_bold for cell in row if cell.text)

    if not rest:
        return False
    if sum(bool(cell.text) for cell in first) > (len(first) > 2) and is_bold(first) and not is_bold(rest[0]):
        return True
    below = CellGrid(first, rest)
    for column, cell in enumerate(first):
        texts = below.texts(column)
        if (
            texts
            and cell.text
            and read_head(cell.text, conventions).kind in (*_OVER_ROLLS, "number")
            and parse_rolls(texts[:1])
        ):
            return True
        if len(texts) > 1 and not cell.is_blank and not _is_number(cell.text) and all(map(_is_number, texts)):
            return True
    usual = (*_USUAL_HEADS, conventions.words["name"].lower())
    return any(cell.text.lower() in usual for cell in first) and not any(row[0].text.lower() in usual for row in rest)


def _heads_rolls(row: list[GridCell], rest: list[list[GridCell]], conventions: Conventions) -> bool:
    """Tell whether a row under the heads has a die over a column of rolls, so that it is a second row of heads."""
    below = CellGrid(row, rest)
    return any(
        read_head(cell.text, conventions).kind in _OVER_ROLLS and are_contiguous(parse_rolls(below.texts(column)))
        for column, cell in enumerate(row)
        if rest and not cell.text.isdecimal() and parse_rolls([rest[0][column].text])
    )


def _starts_the_rolls(first: list[GridCell], rest: list[list[GridCell]]) -> bool:
    """Tell whether the first row is a result, as it is where a table with no heads has it above the rule."""
    spans = parse_rolls([row[0].text for row in (first, *rest[:1])])
    return (
        len(first) > 1
        and bool(spans)
        and (are_contiguous(spans) or not (first[1].is_blank or _is_number(first[1].text)))
    )


def unfolded(grid: CellGrid, conventions: Conventions) -> Unfolded | None:
    """Put runs that stand side by side one under another, if the heads or the rolls show that they are one table."""
    for runs in _ways_to_cut(grid):
        first, *later = [[grid.heads[column].text for column in run] for run in runs]
        do_heads_repeat = any(first) and all(heads == first for heads in later)
        add_nothing = all(heads == first or not any(heads) for heads in later)
        kinds = [read_head(head, conventions).kind for head in first]
        key = next((at for at, kind in enumerate(kinds) if kind in _OVER_ROLLS), 0)
        has_rolls = len(first) > 1 and all(_starts_with_a_roll(grid, run[key]) for run in runs)
        has_rolls = has_rolls and all(heads[key] in ("", first[key]) for heads in later)
        is_a_list = kinds[key] not in _OVER_ROLLS and (do_heads_repeat or _are_pairs(grid, runs))
        if not (has_rolls or is_a_list):
            continue
        starts, can_stack = tuple(run[0] for run in runs[1:]), add_nothing and len(runs) * len(first) == grid.width
        heads = [grid.heads[column] for column in runs[0]]
        down = CellGrid(heads, [row for run in runs for row in grid.with_columns(run).rows])
        across = CellGrid(heads, sorted(down.rows, key=lambda row: row[0].row))
        for order in (down, across) if has_rolls else ():
            spans = spans_under(order, key, conventions)
            is_one_run = do_heads_repeat or (is_dense(spans) if add_nothing else are_contiguous(spans))
            if spans and is_one_run and (are_ascending(spans) or are_ascending(spans[::-1])):
                return Unfolded(order, starts, can_stack and order is down)
        if is_a_list and not (has_rolls and kinds[key] == "number"):
            return Unfolded(down, starts, can_stack)
    return None


def _starts_with_a_roll(grid: CellGrid, column: int) -> bool:
    return bool(parse_rolls([grid.rows[0][column].text]))


def _ways_to_cut(grid: CellGrid) -> Iterator[list[list[int]]]:
    """List the ways to cut the columns into equal runs, the narrowest first. Empty columns may stand between runs."""
    every = list(range(grid.width))
    used = [column for column in every if grid.heads[column].text or any(row[column].text for row in grid.rows)]
    for columns in (used, every) if used != every else (every,):
        for count in range(min(len(columns), _MOST_RUNS), 1, -1):
            if len(columns) % count == 0:
                width = len(columns) // count
                yield [columns[start : start + width] for start in range(0, len(columns), width)]


def _are_pairs(grid: CellGrid, runs: list[list[int]]) -> bool:
    """Tell whether a table with no heads goes word, number, word, number, as a folded price list does."""
    if grid.has_heads or len(runs[0]) != 2:
        return False
    return all(
        not any(map(_is_number, grid.texts(word))) and grid.texts(number) and all(map(_is_number, grid.texts(number)))
        for word, number in runs
    )


def turned(grid: CellGrid, conventions: Conventions) -> CellGrid | None:
    """Make the rows into columns, if the rolls run along a row."""
    lines = [grid.heads, *grid.rows] if grid.has_heads else grid.rows
    if len(lines) < 2 or grid.width < 2:
        return None
    for number in (0, len(lines) - 1):
        corner = lines[number][0].text
        is_labelled = not parse_rolls([corner])
        kind = read_head(corner, conventions).kind if is_labelled else "number"
        rolls, beneath = ([cell.text for cell in line[is_labelled:] if cell.text] for line in (lines[number], lines[1]))
        spans = readable_ranges(rolls)
        if kind == "other" or len(spans) < max(len(rolls) - 1, 2) or (number and kind not in _OVER_ROLLS):
            continue
        numbers = sum(map(_is_number, beneath))
        is_clean = len(spans) >= len(rolls) and are_mostly_ascending(spans)
        if 2 * numbers < len(beneath) or (is_clean and (kind in _OVER_ROLLS or numbers < len(beneath))):
            columns = [list(column) for column in zip(*lines, strict=True)]
            return CellGrid(columns[0], columns[1:]) if is_labelled else CellGrid.headless(columns)
    return None
