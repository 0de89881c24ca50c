"""Rolls what a picked row leaves to the dice: "d4 needles", a row of another table, two more of its own."""

from collections.abc import Iterable
from typing import Any

from publisher import limits
from publisher.dice.expression import Dice
from publisher.engine import given
from publisher.engine.character import RowResults
from publisher.engine.rng import Rng, draws, weighted
from publisher.errors import quote
from publisher.formula.format_value import key_of, label_of
from publisher.formula.game_table import GameTable
from publisher.formula.lists import as_list, flatten, loop_items, loop_keys
from publisher.formula.rollable_text import RollableText, RollCall
from publisher.formula.scope import Scope
from publisher.formula.template import CellText
from publisher.formula.values import Row
from publisher.game.game import Game
from publisher.game.yaml.nodes import Scalar

Path = tuple[tuple[str, str], ...]  # the rows that are being rolled for, each as its table and its id
WORK_OF_A_ROLL = 100


def roll_picked_rows(
    game: Game, scope: Scope, value: Any, pool: tuple[Any, ...], key: str, known: RowResults
) -> tuple[Any, RowResults]:
    """A pick with its rows rolled, and each one's results in the order that they fell. Those `held` are not rolled."""
    items = value if isinstance(value, tuple) else (value,)
    if not any(is_rolling(game, item) for item in items):
        return value, {}
    rolled, results = [], {}
    for own_key, item in zip(loop_keys(loop_items(scope, items)), items, strict=True):
        if isinstance(item, Row) and is_rolling(game, item):  # as a party file would find it
            item = next((row for row in pool if row == item and row.table == item.table), item)
        roller = Roller(game, scope, draws(f"{key}\0\0{own_key}"), known.get(own_key, ()))
        rolled.append(roller.rolled(item))
        if roller.results:
            results[own_key] = tuple(roller.results)
    return flatten(scope, rolled) if isinstance(value, tuple) else rolled[0], results


def is_rolling(game: Game, item: Any) -> bool:
    if isinstance(item, Row):
        return item["id"] in game.table_of(item).rollable_ids
    return isinstance(item, RollableText) and item.results is None


class Roller:
    """A row never comes up within its own result, so "roll twice" always ends."""

    def __init__(self, game: Game, scope: Scope, rng: Rng, held: Iterable[int | str] = ()) -> None:
        self.game, self.rng, self.held = game, rng, iter(held)
        self.scope = Scope(game.names() | {"options": scope["options"]}, scope.work_budget)
        self.results: list[int | str] = []

    def rolled(self, value: Any, path: Path = ()) -> Any:
        if isinstance(value, tuple) and not isinstance(value, GameTable):
            return flatten(self.scope, [self.rolled(item, path) for item in as_list(self.scope, value)])
        if not is_rolling(self.game, value):
            return value
        if isinstance(value, RollableText):
            return self._cell(value, value.row, path)
        is_too_far = (value.table, value["id"]) in path or len(path) > limits.NESTING
        return value if is_too_far else self._row(value, path)

    def _row(self, row: Row, path: Path) -> Any:
        """One whose name is only a roll on a table gives way to the rows that come up, and lends them its columns."""
        self.scope.spend(WORK_OF_A_ROLL + len(row))
        own, path, replacement = row.copied(), (*path, (row.table, row["id"])), None
        texts: dict[int, RollableText] = {}  # two columns may be one cell
        for column, cell in row.items():
            if isinstance(cell, RollableText) and cell.results is None:
                if id(cell.text) not in texts:
                    texts[id(cell.text)] = self._cell(cell, own, path, is_text=True)
                own[column] = text = texts[id(cell.text)]
                assert text.results
                (result, *_) = text.results.values()
                if cell.is_only_a_roll and column == "name" and _are_rows(result):
                    replacement = result
                elif cell.is_only_a_roll and column not in ("name", "text"):
                    own[column] = result
            elif type(cell) is CellText:
                own[column] = CellText(cell.text, own, cell.owner)
            else:
                own[column] = self.rolled(cell, path)
        if replacement is None:
            return own
        rows = [one.copied() for one in as_list(self.scope, replacement)]
        for one in rows:
            one.update({column: cell for column, cell in own.items() if column not in one})
        return flatten(self.scope, rows) if isinstance(replacement, tuple) else rows[0]

    def _cell(self, cell: RollableText, row: Row, path: Path, is_text: bool = False) -> Any:
        results = [self._call(call, self.scope.inner("it", row), path) for call in cell.calls]
        return results[0] if cell.is_only_a_roll and not is_text else cell.rolled(results, row)

    def _call(self, call: RollCall, scope: Scope, path: Path) -> Any:
        for formula in filter(None, call):
            if not scope.knows(formula.names):
                cure = "Use dice, `values` and the row's own columns here, and the rest outside roll()."
                raise formula.refuse("A row is rolled once and for all, so this cannot depend on a character.", cure)
        what, times = call.what.evaluate(scope), call.times.evaluate(scope) if call.times else 1
        times = self._number(times) if isinstance(times, Dice) else times
        if call.times and not (isinstance(times, int) and times <= limits.DRAWS):
            raise call.times.refuse(f"This must give dice, or a whole number up to {limits.DRAWS:,}.")
        if isinstance(what, Dice):
            results = [self._number(what) for _ in range(times)]
        elif isinstance(what, tuple):
            results = [self.rolled(item, path) for item in self._drawn(call, what, times, path)]
        else:
            raise call.what.refuse(
                f"Dice, a table or a list can be rolled, and {quote(label_of(what))} is none of them."
            )
        return flatten(scope, results) if call.times else results[0]

    def _number(self, dice: Dice) -> int:
        self.scope.spend(WORK_OF_A_ROLL + dice.dice_count)
        number = dice.roll(self.rng)
        if (held := next(self.held, None)) is not None:
            number = given.number(held) if isinstance(held, Scalar) else int(held)
            if not dice.can_give(number):
                raise _misfit(held, f"{dice} cannot give {number}.")
        self.results.append(number)
        return number

    def _drawn(self, call: RollCall, pool: tuple[Any, ...], times: int, path: Path) -> list[Any]:
        """All different, while the rows last."""
        if isinstance(pool, GameTable):
            pool.check_odds_are_known()
        odds = getattr(pool, "weights", None) or [1.0] * len(pool)
        allowed = [
            at for at, item in enumerate(pool) if not isinstance(item, Row) or (item.table, item["id"]) not in path
        ]
        if not allowed or len(path) > limits.NESTING:
            message = "This leads round to itself, or through too many tables." if pool else "This has no rows."
            raise call.what.refuse(message, "Give it a row that is a result.")
        drawn, left = [], list[int]()
        for _ in range(times):
            self.scope.spend(WORK_OF_A_ROLL + len(pool))
            left = left if any(odds[at] for at in left) else list(allowed)
            item = pool[left.pop(weighted([odds[at] for at in left], self.rng()))]
            if (held := next(self.held, None)) is not None:
                item = next((pool[at] for at in allowed if key_of(pool[at]) == held or pool[at] == held), None)
                if item is None:
                    raise _misfit(held, f"{quote(held)} is not a result of {call.what.text}.")
            self.results.append(key_of(item))
            drawn.append(item)
        return drawn


def _are_rows(result: Any) -> bool:
    return all(isinstance(item, Row) for item in (result if isinstance(result, tuple) else [result]))


def _misfit(held: Any, message: str) -> Exception:
    return given.refuse(held, message, "Change it, or delete this row's results to have them rolled afresh.")
