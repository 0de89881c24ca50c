"""Rolls that belong to no character: dice by themselves, or a row of a table."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import Any

from publisher import limits
from publisher.content.game import Game
from publisher.content.tables.markdown import name_for
from publisher.content.tables.ranges import spans_in, tile
from publisher.content.tables.reader import grid_faces
from publisher.engine.blanks import GAP
from publisher.engine.draws import Luck, draws
from publisher.engine.rolled import WORK_OF_A_ROLL, Roller
from publisher.errors import Fault, UsageError, UserError, quote, suggest
from publisher.language import markup
from publisher.language.dice import Dice
from publisher.language.ids import slug
from publisher.language.looking_up import lookup
from publisher.language.scope import Scope
from publisher.language.showing import label, show
from publisher.language.values import Flag, GameTable, Late, Row
from publisher.language.work import Allowance

_BOOK_VALUES = "(book)"  # no formula can spell it
_UNSAID = ("id", "odds", "roll")


def roll_dice(dice: Dice, count: int, seed: str) -> list[int]:
    """The Nth is the same however many are rolled."""
    luck = draws(f"{seed}\0roll")
    return [dice.roll(luck) for _ in range(count)]


def find_table(game: Game, name: str) -> GameTable | None:
    """By its name, or by its title as that is typed."""
    wanted = [name, slug(name.removeprefix("tables.")), name_for(name, game.conventions)]
    names = {slug(own): own for own in game.tables} | {own: own for own in game.tables}
    return next((game.tables[names[one]] for one in wanted if one in names), None)


def no_such_table(game: Game, name: str) -> UsageError:
    rolled = [own for own, table in game.tables.items() if table.die]
    cure = suggest(name, dict.fromkeys([*game.generators, *rolled, *game.tables]))
    error = UsageError(f"{quote(name)} is neither dice nor a table or a generator of {game.title}.", cure)
    error.warnings = tuple(one for one in game.warnings if one.place and slug(one.place.file.stem) == slug(name))
    return error


def no_such_generator(game: Game, name: str) -> UsageError:
    cure = suggest(name, game.generators) if game.generators else "It has none: they go in generators.yaml."
    return UsageError(f"{game.title} has no generator {quote(name)}.", cure)


class TableRoller:
    """A cell that names another table is rolled on that, and what depends on a character is left as a gap."""

    def __init__(self, game: Game, seed: str) -> None:
        self.game, self.seed = game, seed
        self.names = game.names() | {_BOOK_VALUES: game.book_values}
        self._totals: dict[str, list[float]] = {}

    def results(self, table: GameTable, count: int) -> Iterator[dict[str, Any]]:
        luck = draws(f"{self.seed}\0roll")
        for _ in range(count):
            try:
                yield self._result(table, luck, Scope(self.names, Allowance(), is_blank=True), 0)
            except Fault as fault:
                raise fault.at(table.place) from None

    def _result(self, table: GameTable, luck: Luck, scope: Scope, depth: int) -> dict[str, Any]:
        if table.faults:
            raise UserError(*table.faults)
        if depth > limits.NESTING or not table:
            message = "leads round to itself" if table else "has no rows"
            raise Fault(f"The table {quote(table.name)} {message}.", "Give it a row that is a result.")
        scope.spend(WORK_OF_A_ROLL)
        if not table.die and (faces := grid_faces(table.heads.get("roll", ""), self.game.conventions)):
            down, along = (faces[int(luck() * len(faces))] for _ in range(2))
            cell = _data(scope, lookup(scope, table, down, along))
            return {"id": f"{down}{along}", "roll": 10 * down + along, "name": "" if cell is None else str(cell)}
        number = table.die.roll(luck) if table.die else None
        row = self._drawn(table, luck) if number is None else table.covering(number)
        assert row is not None
        result: dict[str, Any] = {"id": row["id"]} | ({} if number is None else {"roll": number})
        rolled = Roller(self.game, scope, luck).rolled(row) if table.rolling else row
        if isinstance(rolled, tuple):
            parts = [self._columns(one, luck, scope, depth) for one in rolled]
            return result | {
                "name": "; ".join(one["name"] for one in parts),
                "text": " ".join(one["text"] for one in parts).strip(),
            }
        return result | {"id": rolled["id"]} | self._columns(rolled, luck, scope, depth)

    def _columns(self, row: Row, luck: Luck, scope: Scope, depth: int) -> dict[str, Any]:
        result = {}
        for column in dict.fromkeys(["name", *self.game.table_of(row).columns, "text"]):
            if column not in _UNSAID and column in row:
                value = row[column]
                is_a_table = type(value) is GameTable
                result[column] = self._result(value, luck, scope, depth + 1) if is_a_table else _data(scope, value)
        return result

    def _drawn(self, table: GameTable, luck: Luck) -> Row:
        if table.name not in self._totals:
            if any(low != high for low, high in table.spans) or _has_a_column_of_ranges(table):
                message = f"The table {quote(table.name)} has ranges to look a number up in, and no die."
                cure = "Head its first column with only a die, such as 2d6, over ranges such as 3-5; or give it `die:`."
                raise Fault(message, cure)
            weights = table.weights if table.weights and any(table.weights) else [1.0] * len(table)
            self._totals[table.name] = list(accumulate(weights))
        totals = self._totals[table.name]
        return table[bisect_right(totals, luck() * totals[-1])]  # type: ignore[no-any-return]


def _has_a_column_of_ranges(table: GameTable) -> bool:
    """In one cell each, or in two side by side. Its rows are then not equally likely."""
    columns = [[label(row[head]) for row in table] for head in table.heads]
    ranges = [*columns, *([f"{a} to {b}" for a, b in zip(*pair, strict=True)] for pair in pairwise(columns))]
    found = ([span for cell in cells for span in spans_in([cell])] for cells in ranges)
    return not table.weights and any(tile(spans) and 2 * len(spans) > len(table) for spans in found)


def _data(scope: Scope, value: Any) -> Any:
    if isinstance(value, int | float):
        return bool(value) if isinstance(value, Flag | bool) else value + 0
    if isinstance(value, tuple):
        return [_data(scope, item) for item in value]
    if isinstance(value, dict) and not isinstance(value, Row):
        return {str(key): _data(scope, item) for key, item in value.items()}
    return None if value is None else markup.plain(_words(scope, value)).replace("\xa0", " ")


def _words(scope: Scope, value: Any) -> str:
    """The book's own values are put in where they serve, as the L of “L targets” does and that of `d6 + L` does not."""
    if not isinstance(value, Late):
        return show(scope, value)
    try:
        return value.render(Scope(scope | scope[_BOOK_VALUES], scope.allowance, is_blank=True)) or GAP
    except UserError:
        return value.render(scope) or GAP
