"""Rolls the dice inside a table's row, as in "d4 needles", a roll on another table, or "roll twice more"."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from publisher import limits
from publisher.dice.expression import Dice
from publisher.engine import given
from publisher.engine.character import RowResults
from publisher.engine.rng import Rng, draws, weighted
from publisher.errors import Fault, UserError, quote
from publisher.formula.format_value import key_of, label_of
from publisher.formula.game_table import GameTable
from publisher.formula.lists import as_list, flatten, loop_items, loop_keys
from publisher.formula.rollable_text import RollableText, RollCall
from publisher.formula.scope import Scope
from publisher.formula.template import CellText
from publisher.formula.values import Row
from publisher.game.game import Game
from publisher.game.yaml.nodes import Scalar

Ancestors: TypeAlias = tuple[tuple[str, str], ...]  # the table and id of each row whose rolls are under way
WORK_OF_A_ROLL = 100


def roll_picked_rows(
    game: Game, scope: Scope, value: Any, *, pool: tuple[Any, ...], key: str, known: RowResults
) -> tuple[Any, RowResults]:
    """Returns a pick with the dice in its rows rolled, and each row's results in order. `known` results are reused."""
    items = value if isinstance(value, tuple) else (value,)
    if not any(is_rollable(game, item) for item in items):
        return value, {}
    rolled, results = [], {}
    for item_key, item in zip(loop_keys(loop_items(scope, items)), items, strict=True):
        if isinstance(item, Row) and is_rollable(game, item):  # as a party file would find it
            item = next((row for row in pool if row == item and row.table == item.table), item)
        roller = RowRoller(game, scope, draws(f"{key}\0\0{item_key}"), known.get(item_key, ()))
        rolled.append(roller.rolled(item))
        if roller.results:
            results[item_key] = tuple(roller.results)
    return flatten(scope, rolled) if isinstance(value, tuple) else rolled[0], results


def is_rollable(game: Game, item: Any) -> bool:
    """Says whether a row or a cell has dice in it that are yet to be rolled."""
    if isinstance(item, Row):
        return item["id"] in game.table_of(item).rollable_ids
    return isinstance(item, RollableText) and item.results is None


class RowRoller:
    """A roller of the dice inside rows. A row never comes up within its own result, so "roll twice" always ends."""

    def __init__(self, game: Game, scope: Scope, rng: Rng, known: Iterable[int | str] = ()) -> None:
        self.game, self.rng = game, rng
        self.known = iter(known)  # results from a party file or another level, which stand in for the dice
        self.scope = Scope(game.names() | {"options": scope["options"]}, scope.work_budget)
        self.results: list[int | str] = []  # each total, and the key of each row that came up, in order

    def rolled(self, value: Any, ancestors: Ancestors = ()) -> Any:
        """Returns a row, a cell or a list with all of its dice rolled."""
        if isinstance(value, tuple) and not isinstance(value, GameTable):
            return flatten(self.scope, [self.rolled(item, ancestors) for item in as_list(self.scope, value)])
        if not is_rollable(self.game, value):
            return value
        if isinstance(value, RollableText):
            return self._roll_cell(value, value.row, ancestors)
        is_too_far = (value.table, value["id"]) in ancestors or len(ancestors) > limits.NESTING
        return value if is_too_far else self._roll_row(value, ancestors)

    def _roll_row(self, row: Row, ancestors: Ancestors) -> Any:
        """Rolls a row's cells. If its name is only a roll on a table, the rows that come up take its place."""
        self.scope.spend(WORK_OF_A_ROLL + len(row))
        copy, ancestors, replacement = row.copied(), (*ancestors, (row.table, row["id"])), None
        texts: dict[int, RollableText] = {}  # two columns may be one cell
        for column, cell in row.items():
            if isinstance(cell, RollableText) and cell.results is None:
                if id(cell.text) not in texts:
                    texts[id(cell.text)] = self._roll_cell(cell, copy, ancestors, is_text=True)
                copy[column] = text = texts[id(cell.text)]
                assert text.results
                (result, *_) = text.results.values()
                if cell.is_only_a_roll and column == "name" and _are_rows(result):
                    replacement = result
                elif cell.is_only_a_roll and column not in ("name", "text"):
                    copy[column] = result
            elif type(cell) is CellText:
                copy[column] = CellText(cell.text, copy, cell.owner)
            else:
                copy[column] = self.rolled(cell, ancestors)
        if replacement is None:
            return copy
        rows = [result_row.copied() for result_row in as_list(self.scope, replacement)]
        for result_row in rows:
            result_row.update({column: cell for column, cell in copy.items() if column not in result_row})
        return flatten(self.scope, rows) if isinstance(replacement, tuple) else rows[0]

    def _roll_cell(self, cell: RollableText, row: Row, ancestors: Ancestors, is_text: bool = False) -> Any:
        results = [self._roll_call(call, self.scope.inner("it", row), ancestors) for call in cell.calls]
        return results[0] if cell.is_only_a_roll and not is_text else cell.rolled(results, row)

    def _roll_call(self, call: RollCall, scope: Scope, ancestors: Ancestors) -> Any:
        for formula in filter(None, call):
            if not scope.knows(formula.names):
                cure = "Use dice, `values` and the row's own columns here, and the rest outside roll()."
                raise formula.refuse("A row is rolled once and for all, so this cannot depend on a character.", cure)
        source, times = call.what.evaluate(scope), call.times.evaluate(scope) if call.times else 1
        times = self._roll_dice(times) if isinstance(times, Dice) else times
        if call.times and not (isinstance(times, int) and times <= limits.DRAWS):
            raise call.times.refuse(f"This must give dice, or a whole number up to {limits.DRAWS:,}.")
        if isinstance(source, Dice):
            results = [self._roll_dice(source) for _ in range(times)]
        elif isinstance(source, tuple):
            results = [self.rolled(item, ancestors) for item in self._draw_items(call, source, times, ancestors)]
        else:
            raise call.what.refuse(
                f"Dice, a table or a list can be rolled, and {quote(label_of(source))} is none of them."
            )
        return flatten(scope, results) if call.times else results[0]

    def _roll_dice(self, dice: Dice) -> int:
        self.scope.spend(WORK_OF_A_ROLL + dice.dice_count)
        number = dice.roll(self.rng)
        if (known := next(self.known, None)) is not None:
            number = given.number(known) if isinstance(known, Scalar) else int(known)
            if not dice.can_give(number):
                raise _refuse_result(known, f"{dice} cannot give {number}.")
        self.results.append(number)
        return number

    def _draw_items(self, call: RollCall, pool: tuple[Any, ...], times: int, ancestors: Ancestors) -> list[Any]:
        """Draws items from a table or a list. They are all different, as long as the items last."""
        if isinstance(pool, GameTable):
            pool.check_odds_are_known()
        odds = getattr(pool, "weights", None) or [1.0] * len(pool)
        allowed = [
            index
            for index, item in enumerate(pool)
            if not isinstance(item, Row) or (item.table, item["id"]) not in ancestors
        ]
        if not allowed or len(ancestors) > limits.NESTING:
            message = "This leads round to itself, or through too many tables." if pool else "This has no rows."
            raise call.what.refuse(message, "Give it a row that is a result.")
        drawn, unused = [], list[int]()
        for _ in range(times):
            self.scope.spend(WORK_OF_A_ROLL + len(pool))
            unused = unused if any(odds[index] for index in unused) else list(allowed)
            item = pool[unused.pop(weighted([odds[index] for index in unused], self.rng()))]
            if (known := next(self.known, None)) is not None:
                item = next(
                    (pool[index] for index in allowed if key_of(pool[index]) == known or pool[index] == known), None
                )
                if item is None:
                    raise _refuse_result(known, f"{quote(known)} is not a result of {call.what.text}.")
            self.results.append(key_of(item))
            drawn.append(item)
        return drawn


def _are_rows(result: Any) -> bool:
    return all(isinstance(item, Row) for item in (result if isinstance(result, tuple) else [result]))


def _refuse_result(known: int | str, message: str) -> UserError:
    cure = "Change it, or delete this row's results to have them rolled afresh."
    return Fault(message, cure).at(given.place_of(known))
