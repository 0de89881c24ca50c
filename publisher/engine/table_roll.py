"""Decides how a table is rolled by itself: on its own die or odds, or on the die or the column that is asked for."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from publisher.dice.expression import Dice
from publisher.dice.notation import parse_dice
from publisher.engine.rng import Rng
from publisher.errors import Fault, Problem, UsageError, UserError, quote, suggest
from publisher.formula.game_table import GameTable, OddsColumn
from publisher.formula.values import Row
from publisher.game.game import Game
from publisher.game.tables.column_heads import head_matches
from publisher.game.tables.die_choice import totals_of
from publisher.game.tables.die_coverage import list_numbers
from publisher.game.tables.roll_ranges import are_ascending, counts_from_zero, has_wide_range, parse_roll

Draw: TypeAlias = Callable[[Rng], tuple[int | None, Row]]  # returns the number that was rolled, if any, and its row


class TableRoll(NamedTuple):
    """A table, ready to be rolled on."""

    table: GameTable
    draw: Draw | None = None  # None where it is rolled by its parts, or as a grid
    only_column: str = ""  # the column that is wanted of each result, if only one is
    caution: Problem | None = None  # a doubt about how the table was read


def prepare_roll(game: Game, table: GameTable, die: Dice | None = None, column: str = "") -> TableRoll:
    """Returns a table ready to be rolled as asked. A `column` may name a part of it, its odds, or a result column."""
    roll_info, conventions = table.roll_info, game.conventions
    if faults := [
        fault for fault in table.faults if not (die and fault in table.die_faults and _has_ascending_ranges(table))
    ]:
        raise UserError(*faults)
    if not table:
        raise Fault(f"The table {quote(table.name)} has no rows.", "Give it a row that is a result.")
    if roll_info and roll_info.parts and column:
        heads = {name: [label, *game.tables[name].heads.values()] for label, name in roll_info.parts.items()}
        names = [
            name for name in heads if any(head and head_matches(head, column, conventions) for head in heads[name])
        ]
        if len(names) != 1:
            raise _no_such_column(table, column, list(roll_info.parts))
        return prepare_roll(game, game.tables[names[0]], die)
    if roll_info and (roll_info.rolls_each_part or roll_info.grid_dice):
        if die or column:
            cure = (
                f"Name one with `column={next(iter(roll_info.parts))!r}`." if roll_info.parts else "Give only its name."
            )
            raise UsageError(f"The table {quote(table.name)} has several dice of its own.", cure)
        return TableRoll(table)
    odds_columns = [alternative for alternative in roll_info.other_odds if not table.die] if roll_info else []
    if named := [
        alternative for alternative in odds_columns if column and head_matches(alternative.head, column, conventions)
    ]:
        return TableRoll(table, _draw_by_column(table, named[0], die), _sole_result_column(table, odds_columns))
    only_column = _result_column(game, table, column) if column else ""
    ranges = [alternative for alternative in odds_columns if alternative.rolls]
    if die and table.ranges:
        return TableRoll(table, _draw_on_die(table, die), only_column)
    if die and len(ranges) == 1:
        return TableRoll(table, _draw_by_column(table, ranges[0], die), only_column)
    if refusal := refusal_of(table):
        raise UserError(refusal)
    if die:
        return TableRoll(
            table, _draw_on_die(_with_rolls(table, list(map(str, range(1, len(table) + 1))), die), die), only_column
        )
    draw = _draw_on_die(table, table.die) if table.die else _draw_by_weights(table, _weights_for(table, only_column))
    return TableRoll(table, draw, only_column, roll_info.caution if roll_info and not column else None)


def die_of(table: GameTable) -> str | None:
    """Returns the name of the die that a table is rolled on, or a grid's two."""
    if not (table.roll_info and table.roll_info.grid_dice):
        return str(table.die) if table.die else None
    dice = "/".join(map(str, table.roll_info.grid_dice))
    return {"d4/d4": "d44", "d6/d6": "d66", "d8/d8": "d88"}.get(dice, dice)


def refusal_of(table: GameTable) -> Problem | None:
    """Says why a table cannot be rolled on without a die or a column being named, if it cannot."""
    if table.roll_info:
        return None if table.roll_info.rolls_each_part else table.roll_info.refusal
    if table.die or not any(map(has_wide_range, table.ranges)):
        return None
    message = f"The table {quote(table.name)} has ranges to look a number up in, and no die."
    return Problem(table.place, message, "Roll with `die='2d6'` or the like, or give the table a `die:`.")


def _has_ascending_ranges(table: GameTable) -> bool:
    return are_ascending(span for span, _ in table.sorted_ranges)


def _no_such_column(table: GameTable, column: str, known: list[str]) -> UsageError:
    return UsageError(f"The table {quote(table.name)} has no one column {quote(column)}.", suggest(column, known))


def _sole_result_column(table: GameTable, odds_columns: list[OddsColumn]) -> str:
    """Returns the column of results in a table whose other columns all give odds, or else nothing."""
    odds_heads = {column.head for column in odds_columns}
    results = {head: column for column, head in table.heads.items() if head not in odds_heads}
    return next(iter(results.values())) if len(results) == 1 and len(odds_heads) > 1 else ""


def _result_column(game: Game, table: GameTable, name: str) -> str:
    """Returns the column that a typed name means, or nothing if that is the column of rolls."""
    heads = {column: table.heads.get(column, column) for column in ("name", *table.columns)}
    for column, head in heads.items():
        if head_matches(head, name, game.conventions) or head_matches(column, name, game.conventions):
            return "" if column == "roll" else column
    raise _no_such_column(table, name, [head or column for column, head in (table.heads or heads).items()])


def _draw_by_column(table: GameTable, column: OddsColumn, die: Dice | None) -> Draw:
    if column.weights:
        if die:
            raise UsageError(f"{quote(column.head)} holds weights, and not the rolls of a die.", "Leave the die out.")
        return _draw_by_weights(table, column.weights)
    if not (die or column.die):
        raise UsageError(f"The ranges under {quote(column.head)} show no die.", "Give one, such as `die='2d6'`.")
    die = die or parse_dice(column.die)
    return _draw_on_die(_with_rolls(table, column.rolls, die), die)


def _with_rolls(table: GameTable, rolls: Sequence[str], die: Dice) -> GameTable:
    """Returns a table of the same rows with other rolls. A row with no roll is left out."""
    rows = [(row, roll) for row, roll in zip(table, rolls, strict=True) if roll]
    alternative, top = GameTable.of(table.name, [row for row, _ in rows], table.place), die.bounds()[1]
    is_from_zero = counts_from_zero([roll for _, roll in rows])
    alternative.ranges = tuple(parse_roll(roll, max(top, 100), is_from_zero) for _, roll in rows)
    alternative.zero_face = top if is_from_zero and alternative.row_covering(top) is None and top in (10, 100) else None
    return alternative


def _draw_on_die(table: GameTable, die: Dice) -> Draw:
    def refuse(missing: Sequence[int]) -> UsageError:
        message = f"The table {quote(table.name)} has no row for {list_numbers(missing)}, which a {die} can roll."
        return UsageError(message, "Use another die, or give the table an open row such as `7+`.")

    def draw(rng: Rng) -> tuple[int, Row]:
        if (row := table.row_covering(total := die.roll(rng))) is None:
            raise refuse([total])
        return total, row

    if die != table.die and (missing := [total for total in totals_of(die) if table.row_covering(total) is None]):
        raise refuse(missing)
    if die == table.die and table.die_faults:
        raise UserError(*table.die_faults)
    return draw


def _weights_for(table: GameTable, column: str) -> Sequence[float] | None:
    """Returns the odds of the rows. Columns may be lists of unequal length, so a roll for one skips its empty cells."""
    if not column:
        return table.weights
    weights = table.weights or [1.0] * len(table)
    return [0.0 if row.get(column) in (None, "") else weight for row, weight in zip(table, weights, strict=True)]


def _draw_by_weights(table: GameTable, weights: Sequence[float] | None) -> Draw:
    sums = list(accumulate(weights if weights and any(weights) else [1.0] * len(table)))
    return lambda rng: (None, table[bisect_right(sums, rng() * sums[-1])])
