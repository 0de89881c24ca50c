"""Decides how a table is rolled by itself: on its own die or odds, or with the die, modifier or column asked for."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from publisher.dice.expression import Dice
from publisher.dice.notation import parse_dice
from publisher.engine.rng import Rng
from publisher.engine.table_dice import TableDice
from publisher.errors import Fault, Problem, UsageError, UserError, quote, suggest
from publisher.formula.game_table import GameTable, OddsColumn, RollInfo
from publisher.formula.values import Row
from publisher.game.game import Game
from publisher.game.tables.column_heads import head_matches
from publisher.game.tables.die_choice import die_from_bounds
from publisher.game.tables.roll_ranges import are_ascending, counts_from_zero, has_wide_range, parse_roll

Draw: TypeAlias = Callable[[Rng], tuple[int | None, Row]]  # returns the number that was rolled, if any, and its row

_NO_DIE_CURE = "Leave out `die=…`, `modifier=…` and `result=…`."


class RollRequest(NamedTuple):
    """What is asked of a roll on a table, beyond rolling it as it stands."""

    die: Dice | None = None  # in place of its own. A result to look up is a roll with no dice.
    modifier: int | None = None
    column: str = ""  # which may name a part of the table, its odds, or a column of results

    @property
    def changes_the_roll(self) -> bool:
        return self.die is not None or self.modifier is not None


class TableRoll(NamedTuple):
    """A table, ready to be rolled on."""

    table: GameTable
    draw: Draw | None = None  # None where it is rolled by its parts, or as a grid
    only_column: str = ""  # the column that is wanted of each result, if only one is
    caution: Problem | None = None  # a doubt about how the table was read
    notes: tuple[Problem, ...] = ()  # how the dice that were asked for meet its rows
    grid_dice: tuple[Dice, ...] = ()  # for the row and the column of a grid's cell


def prepare_roll(game: Game, table: GameTable, request: RollRequest) -> TableRoll:
    """Returns a table ready to be rolled as asked."""
    roll_info, conventions, column = table.roll_info, game.conventions, request.column
    ignores_own_die = request.changes_the_roll and _has_ascending_ranges(table)
    if faults := [fault for fault in table.faults if not (ignores_own_die and fault in table.die_faults)]:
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
        return prepare_roll(game, game.tables[names[0]], request._replace(column=""))
    if roll_info and (roll_info.rolls_each_part or roll_info.grid_dice):
        return _on_several_dice(table, roll_info, request)
    odds_columns = [alternative for alternative in roll_info.other_odds if not table.die] if roll_info else []
    if named := [
        alternative for alternative in odds_columns if column and head_matches(alternative.head, column, conventions)
    ]:
        return _by_column(table, named[0], request)._replace(only_column=_sole_result_column(table, odds_columns))
    only_column = _result_column(game, table, column) if column else ""
    ranges = [alternative for alternative in odds_columns if alternative.rolls]
    if request.die and not table.ranges and len(ranges) == 1:
        roll = _by_column(table, ranges[0], request)
    elif request.changes_the_roll:
        roll = _on_changed_dice(table, request)
    elif refusal := refusal_of(table):
        raise UserError(refusal)
    elif table.die:
        roll = _on_die(table, table.die, request)
    else:
        roll = TableRoll(table, _draw_by_weights(table, _weights_for(table, only_column)))
    caution = roll_info.caution if roll_info and not (column or request.die) else None
    return roll._replace(table=table, only_column=only_column, caution=caution)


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


def _on_several_dice(table: GameTable, roll_info: RollInfo, request: RollRequest) -> TableRoll:
    """Prepares a grid, or tables that stand side by side. A result such as 34 may name a grid's row and column."""
    if not (request.changes_the_roll or request.column):
        return TableRoll(table, grid_dice=roll_info.grid_dice)
    if roll_info.parts:
        cure = f"Name one with `column={next(iter(roll_info.parts))!r}`."
    elif any(die.bounds()[1] > 9 for die in roll_info.grid_dice):
        cure = "Give only its name."
    else:
        cure = "Give only its name, or a digit for each die, such as `result=12`."
        if request.die and not (request.die.pools or request.modifier or request.column):
            digits = divmod(request.die.bonus, 10)
            if all(map(Dice.can_give, roll_info.grid_dice, digits)):
                return TableRoll(table, grid_dice=tuple(Dice((), digit) for digit in digits))
    raise UsageError(f"The table {quote(table.name)} has several dice of its own.", cure)


def _on_changed_dice(table: GameTable, request: RollRequest) -> TableRoll:
    """Prepares a table for another die, a modifier or a given result. If it has no rolls, its rows count from 1."""
    die_to_modify = table.roll_info.die_to_modify if table.roll_info else None
    if table.ranges and (die := request.die or table.die):
        return _on_die(table, die, request)
    if table.ranges and die_to_modify:
        roll = _on_die(table, die_to_modify, request)
        message = f"{quote(table.heads['roll'])} is rolled as {die_to_modify + (request.modifier or 0)}."
        return roll._replace(notes=(Problem(None, message), *roll.notes))
    if refusal := refusal_of(table):
        raise UserError(refusal)
    if table.weights and not table.ranges:
        raise UsageError(f"The table {quote(table.name)} has odds, and not the rolls of a die.", _NO_DIE_CURE)
    if table.ranges or not (request.die or die_from_bounds([(1, len(table))])):
        raise UsageError(f"The table {quote(table.name)} has no die to modify.", "Give one, such as `die='2d6'`.")
    die = request.die or parse_dice(f"d{len(table)}")
    roll = _on_die(_with_rolls(table, list(map(str, range(1, len(table) + 1))), die), die, request)
    message = f"The table {quote(table.name)} has no rolls, so its rows are numbered from 1 to {len(table)}."
    return roll._replace(notes=(Problem(None, message), *roll.notes))


def _by_column(table: GameTable, column: OddsColumn, request: RollRequest) -> TableRoll:
    if column.weights:
        if request.changes_the_roll:
            raise UsageError(f"{quote(column.head)} holds weights, and not the rolls of a die.", _NO_DIE_CURE)
        return TableRoll(table, _draw_by_weights(table, column.weights))
    own_die = parse_dice(column.die) if column.die else request.die
    if own_die is None:
        raise UsageError(f"The ranges under {quote(column.head)} show no die.", "Give one, such as `die='2d6'`.")
    roll = _on_die(_with_rolls(table, column.rolls, own_die), request.die or own_die, request)
    return roll._replace(table=table)


def _on_die(table: GameTable, die: Dice, request: RollRequest) -> TableRoll:
    table_dice = TableDice(table, die, request.modifier or 0)
    if die == table.die and request.modifier is None:
        if table.die_faults:
            raise UserError(*table.die_faults)
        return TableRoll(table, table_dice.draw)
    table_dice.check_for_gaps()
    return TableRoll(table, table_dice.draw, notes=tuple(table_dice.notes()))


def _with_rolls(table: GameTable, rolls: Sequence[str], die: Dice) -> GameTable:
    """Returns a table of the same rows with other rolls. A row with no roll is left out."""
    rows = [(row, roll) for row, roll in zip(table, rolls, strict=True) if roll]
    alternative, top = GameTable.of(table.name, [row for row, _ in rows], table.place), die.bounds()[1]
    is_from_zero = counts_from_zero([roll for _, roll in rows])
    alternative.ranges = tuple(parse_roll(roll, max(top, 100), is_from_zero) for _, roll in rows)
    alternative.zero_face = top if is_from_zero and alternative.row_covering(top) is None and top in (10, 100) else None
    return alternative


def _weights_for(table: GameTable, column: str) -> Sequence[float] | None:
    """Returns the odds of the rows. Columns may be lists of unequal length, so a roll for one skips its empty cells."""
    if not column:
        return table.weights
    weights = table.weights or [1.0] * len(table)
    return [0.0 if row.get(column) in (None, "") else weight for row, weight in zip(table, weights, strict=True)]


def _draw_by_weights(table: GameTable, weights: Sequence[float] | None) -> Draw:
    sums = list(accumulate(weights if weights and any(weights) else [1.0] * len(table)))
    return lambda rng: (None, table[bisect_right(sums, rng() * sums[-1])])
