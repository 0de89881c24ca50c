"""Rolls that belong to no character: dice by themselves, or a row of a table."""

from typing import Any

from publisher import limits
from publisher.dice.expression import Dice
from publisher.engine.blanks import GAP
from publisher.engine.rng import Rng, draws
from publisher.engine.row_rolls import WORK_OF_A_ROLL, Roller
from publisher.engine.table_roll import TableRoll, die_of, prepare_roll
from publisher.errors import Fault, Problem, UsageError, UserError, quote, suggest
from publisher.formula.format_value import format_value
from publisher.formula.game_table import GameTable
from publisher.formula.lookup import lookup
from publisher.formula.scope import Scope
from publisher.formula.values import BUILT_IN_COLUMNS, FormattedFlag, LazyText, Row, as_inline
from publisher.game.game import Game
from publisher.game.tables.column_heads import dice_in, table_name_for
from publisher.ids import slug
from publisher.richtext.inline import plain, with_struck_marked
from publisher.work_budget import WorkBudget

_BOOK_VALUES = "(book)"  # no formula can spell it
_UNSAID = ("id", "odds", "roll")


def roll_dice(dice: Dice, count: int, seed: str) -> list[int]:
    """The Nth is the same however many are rolled."""
    rng = draws(f"{seed}\0roll")
    return [dice.roll(rng) for _ in range(count)]


def find_table(game: Game, name: str) -> GameTable | None:
    """By its name, or by its title as that is typed."""
    wanted = [name, slug(name.removeprefix("tables.")), table_name_for(name, game.conventions)]
    names = {slug(own): own for own in game.tables} | {own: own for own in game.tables}
    return next((game.tables[names[one]] for one in wanted if one in names), None)


def die_asked_for(game: Game, name: str, table: GameTable) -> Dice | None:
    """Find the die in a request such as `d4 spoils`, unless that is only part of the table's name or title."""
    title = table.roll_info.title if table.roll_info else ""
    if slug(name.removeprefix("tables.")) in (slug(table.name), slug(title)):
        return None
    asked = [named.dice for named in dice_in(name, game.conventions)]
    if len(asked) > 1:
        raise UsageError(f"{quote(name)} names more than one die.", "Give it apart, such as `die='2d6+1'`.")
    return asked[0] if asked and str(asked[0]) != die_of(table) else None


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
    """Rolls on tables. A cell that names another is rolled on that, and what needs a character is left as a gap."""

    def __init__(self, game: Game, seed: str) -> None:
        self.game, self.seed = game, seed
        self.names = game.names() | {_BOOK_VALUES: game.book_values}
        self._prepared: dict[str, TableRoll] = {}
        self._used: list[TableRoll] = []

    @property
    def warnings(self) -> tuple[Problem, ...]:
        """Give what is doubtful about the tables that have been rolled on, and about reading their files."""
        files = {roll.table.place.file for roll in self._used}
        of_other_tables = {fault for table in self.game.tables.values() for fault in table.faults}
        of_files = [warning for warning in self.game.warnings if warning.place and warning.place.file in files]
        cautions = [roll.caution for roll in self._used if roll.caution]
        return *(warning for warning in of_files if warning not in of_other_tables), *cautions

    def results(self, table: GameTable, count: int, die: Dice | None = None, column: str = "") -> list[dict[str, Any]]:
        rng = draws(f"{self.seed}\0roll")
        try:
            self._used.append(roll := prepare_roll(self.game, table, die, column))
            return [self._result(roll, rng, Scope(self.names, WorkBudget(), is_blank=True), 0) for _ in range(count)]
        except Fault as fault:
            raise fault.at(table.place) from None

    def _nested(self, table: GameTable, rng: Rng, scope: Scope, depth: int) -> dict[str, Any]:
        if depth == limits.NESTING:
            raise Fault(f"The table {quote(table.name)} leads round to itself.", "Give it a row that is a result.")
        if table.name not in self._prepared:
            self._prepared[table.name] = prepare_roll(self.game, table)
            self._used.append(self._prepared[table.name])
        return self._result(self._prepared[table.name], rng, scope, depth + 1)

    def _result(self, roll: TableRoll, rng: Rng, scope: Scope, depth: int) -> dict[str, Any]:
        scope.spend(WORK_OF_A_ROLL)
        if roll.draw is None:
            return self._of_several_dice(roll.table, rng, scope, depth)
        number, row = roll.draw(rng)
        result: dict[str, Any] = {"id": row["id"]} | ({} if number is None else {"roll": number})
        rolled = Roller(self.game, scope, rng).rolled(row) if roll.table.rollable_ids else row
        if isinstance(rolled, tuple):
            parts = [self._columns(part, rng, scope, depth) for part in rolled]
            names, texts = ([part[column] for part in parts] for column in ("name", "text"))
            return result | {"name": "; ".join(names), "text": " ".join(texts).strip()}
        columns = self._columns(rolled, rng, scope, depth)
        if roll.only_column:
            return result | {"name": columns.get(roll.only_column, columns["name"]), "text": ""}
        return result | {"id": rolled["id"]} | columns

    def _of_several_dice(self, table: GameTable, rng: Rng, scope: Scope, depth: int) -> dict[str, Any]:
        """Roll for one cell of a grid, or on each of the tables that stand side by side."""
        how = table.roll_info
        assert how
        if how.grid_dice:
            down, along = (die.roll(rng) for die in how.grid_dice)
            cell = lookup(scope, table, down, along)
            words = _data(scope, Roller(self.game, scope, rng).rolled(cell))
            number = 10 * down + along if max(die.bounds()[1] for die in how.grid_dice) < 10 else f"{down}/{along}"
            return {"id": str(number), "roll": number, "name": "" if words is None else str(words)}
        parts = {label: self._nested(self.game.tables[name], rng, scope, depth) for label, name in how.parts.items()}
        labelled = {f"{label}_1" if label in BUILT_IN_COLUMNS else label: part for label, part in parts.items()}
        return {"id": slug(how.title), "name": how.title or table.name, **labelled, "text": ""}

    def _columns(self, row: Row, rng: Rng, scope: Scope, depth: int) -> dict[str, Any]:
        result, table = {}, self.game.table_of(row)
        unsaid = (*_UNSAID, *table.roll_info.odds_columns) if table.roll_info else _UNSAID
        for column in dict.fromkeys(["name", *table.columns, "text"]):
            if (column == "name" or column not in unsaid) and column in row:
                value = row[column]
                is_a_table = type(value) is GameTable
                result[column] = self._nested(value, rng, scope, depth) if is_a_table else _data(scope, value)
        return result


def _data(scope: Scope, value: Any) -> Any:
    if isinstance(value, int | float):
        return bool(value) if isinstance(value, FormattedFlag | bool) else value
    if isinstance(value, tuple):
        return [_data(scope, item) for item in value]
    if isinstance(value, dict) and not isinstance(value, Row):
        return {str(key): _data(scope, item) for key, item in value.items()}
    return None if value is None else plain(with_struck_marked(as_inline(_words(scope, value)))).replace("\xa0", " ")


def _words(scope: Scope, value: Any) -> str:
    """The book's own values are put in where they serve, as the L of “L targets” does and that of `d6 + L` does not."""
    if not isinstance(value, LazyText):
        return format_value(scope, value)
    try:
        return value.render(Scope(scope | scope[_BOOK_VALUES], scope.work_budget, is_blank=True)) or GAP
    except UserError:
        return value.render(scope) or GAP
