"""Finds the columns of a table that the second key of `lookup` can name, and the numbers that their heads cover."""

import re

from publisher.formula.game_table import GameTable, NumberRange
from publisher.formula.values import BUILT_IN_COLUMNS
from publisher.game.tables.roll_ranges import parse_rolls

_NUMBERS_IN_A_HEAD = re.compile(r"\D*?(\d+(?: ?[-–] ?\d+|\+)?)\D*")  # `3rd`, `Level 4-6`


def key_columns_of(table: GameTable) -> dict[str, NumberRange | None]:
    """Returns every column but the one that names the rows, each with the range in its head if it has one."""
    row_key = "roll" if "roll" in table.heads else next(iter(table.heads), "")
    heads = {column: head for column, head in table.heads.items() if column != row_key}
    heads = heads or {column: column.replace("_", " ") for column in table.columns if column not in BUILT_IN_COLUMNS}
    return {column: _range_in(head) for column, head in heads.items()}


def _range_in(head: str) -> NumberRange | None:
    match = _NUMBERS_IN_A_HEAD.fullmatch(head[:100])
    ranges = parse_rolls([head]) or (parse_rolls([match[1]]) if match else [])
    return ranges[0] if len(ranges) == 1 else None
