"""Rolls bare dice, or rows of a table, for `publish roll`. No character is involved."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from publisher import limits
from publisher.dice.expression import Dice
from publisher.engine.blanks import GAP
from publisher.engine.rng import Rng, draws
from publisher.engine.row_rolls import WORK_OF_A_ROLL, RowRoller
from publisher.engine.table_roll import RollRequest, TableRoll, die_of, prepare_roll
from publisher.errors import Fault, Problem, UsageError, UserError, list_choices, quote, suggest
from publisher.formula.format_value import format_value
from publisher.formula.game_table import GameTable
from publisher.formula.lookup import lookup
from publisher.formula.scope import Scope
from publisher.formula.values import BUILT_IN_COLUMNS, FormattedFlag, LazyText, Row, as_inline
from publisher.game.game import Game
from publisher.game.tables.column_heads import dice_in, short_title_of, table_name_for
from publisher.ids import slug
from publisher.richtext.inline import plain, with_meaningful_styles_marked
from publisher.richtext.secrets import with_secrets_marked
from publisher.work_budget import WorkBudget

_BOOK_VALUES = "(book)"  # the key of the book's values among the names, which no formula can spell
_HIDDEN_COLUMNS = ("id", "odds", "roll")


class RollResult(dict[str, Any]):
    """The columns of the row that came up, as plain data. `heads` has the words that its table prints over each."""

    def __init__(self, columns: Mapping[str, Any], heads: Mapping[str, str] | None = None) -> None:
        super().__init__(columns)
        self.heads = dict(heads or {})


def roll_dice(dice: Dice, count: int, seed: str) -> list[int]:
    """Rolls dice several times. The Nth total is the same however many are rolled."""
    rng = draws(f"{seed}\0roll")
    return [dice.roll(rng) for _ in range(count)]


def find_table(game: Game, name: str) -> GameTable | None:
    """Returns the table that has a name, a title as that is typed, or else a short name; or None."""
    wanted = [name, slug(name.removeprefix("tables.")), table_name_for(name, game.conventions)]
    names = {slug(table_name): table_name for table_name in game.tables} | {
        table_name: table_name for table_name in game.tables
    }
    short_names = [wanted[1], short_title_of(name, game.conventions)]
    found = chain((game.tables[names[key]] for key in wanted if key in names), map(game.tables.get, short_names))
    return next((table for table in found if table is not None), None)


def die_asked_for(game: Game, name: str, table: GameTable) -> Dice | None:
    """Finds the die in a request such as `d4 spoils`, unless that is only part of the table's name or title."""
    title = table.roll_info.title if table.roll_info else ""
    if slug(name.removeprefix("tables.")) in (slug(table.name), slug(title)):
        return None
    asked = [named.dice for named in dice_in(name, game.conventions)]
    if len(asked) > 1:
        raise UsageError(f"{quote(name)} names more than one die.", "Give it apart, such as `die='2d6+1'`.")
    return asked[0] if asked and str(asked[0]) != die_of(table) else None


def no_such_table(game: Game, name: str) -> UsageError:
    """Returns the error for an unknown table, with any warnings about a file of that name that could not be read."""
    if choices := game.tables.choices_for(name):
        return UsageError(f"Several tables of {game.title} answer to {quote(name)}.", list_choices(choices))
    cure = suggest(name, [*game.generators, *game.tables.further.suggestions_for(name)])
    error = UsageError(f"{quote(name)} is neither dice nor a table or a generator of {game.title}.", cure)
    error.warnings = tuple(
        warning for warning in game.warnings if warning.place and slug(warning.place.file.stem) == slug(name)
    )
    return error


def no_such_generator(game: Game, name: str) -> UsageError:
    cure = suggest(name, game.generators) if game.generators else "It has none: they go in generators.yaml."
    return UsageError(f"{game.title} has no generator {quote(name)}.", cure)


class TableRoller:
    """A roller on tables. A cell that names a table is rolled on that, and what needs a character is left as a gap."""

    def __init__(self, game: Game, seed: str) -> None:
        self.game, self.seed = game, seed
        self.names = game.names() | {_BOOK_VALUES: game.book_values}
        self._prepared: dict[str, TableRoll] = {}
        self._used: list[TableRoll] = []

    @property
    def warnings(self) -> tuple[Problem, ...]:
        """Returns what is doubtful about the tables that have been rolled on, and about reading their files."""
        files = {roll.table.place.file for roll in self._used}
        table_faults = {fault for table in self.game.tables.values() for fault in table.faults}
        file_warnings = [warning for warning in self.game.warnings if warning.place and warning.place.file in files]
        cautions = [roll.caution for roll in self._used if roll.caution]
        return *(warning for warning in file_warnings if warning not in table_faults), *cautions

    @property
    def notes(self) -> tuple[Problem, ...]:
        """Says which totals lie beyond a table's ends, and which rows the dice that were asked for cannot reach."""
        return tuple(note for roll in self._used for note in roll.notes)

    def results(self, table: GameTable, count: int, request: RollRequest) -> list[RollResult]:
        """Rolls on a table several times, and returns each result's columns as plain data."""
        rng = draws(f"{self.seed}\0roll")
        try:
            self._used.append(roll := prepare_roll(self.game, table, request))
            return [self._roll_once(roll, rng, Scope(self.names, WorkBudget(), is_blank=True), 0) for _ in range(count)]
        except Fault as fault:
            raise fault.at(table.place) from None

    def _roll_nested(self, table: GameTable, rng: Rng, scope: Scope, depth: int) -> RollResult:
        if depth == limits.NESTING:
            raise Fault(f"The table {quote(table.name)} leads round to itself.", "Give it a row that is a result.")
        if table.name not in self._prepared:
            self._prepared[table.name] = prepare_roll(self.game, table, RollRequest())
            self._used.append(self._prepared[table.name])
        return self._roll_once(self._prepared[table.name], rng, scope, depth + 1)

    def _roll_once(self, roll: TableRoll, rng: Rng, scope: Scope, depth: int) -> RollResult:
        scope.spend(WORK_OF_A_ROLL)
        if roll.draw is None:
            return self._roll_several_dice(roll, rng, scope, depth)
        number, row = roll.draw(rng)
        result: dict[str, Any] = {"id": row["id"]} | ({} if number is None else {"roll": number})
        rolled = RowRoller(self.game, scope, rng).rolled(row) if roll.table.rollable_ids else row
        if isinstance(rolled, tuple):
            parts = [self._columns(part, rng, scope, depth) for part in rolled]
            names, texts = ([part[column] for part in parts] for column in ("name", "text"))
            return RollResult(result | {"name": "; ".join(names), "text": " ".join(texts).strip()})
        columns = self._columns(rolled, rng, scope, depth)
        if roll.only_column:
            return RollResult(result | {"name": columns.get(roll.only_column, columns["name"]), "text": ""})
        return RollResult(result | {"id": rolled["id"]} | columns, self.game.table_of(rolled).heads)

    def _roll_several_dice(self, roll: TableRoll, rng: Rng, scope: Scope, depth: int) -> RollResult:
        """Rolls for one cell of a grid, or on each of the tables that stand side by side."""
        table, roll_info = roll.table, roll.table.roll_info
        assert roll_info
        if roll_info.grid_dice:
            down, along = (die.roll(rng) for die in roll.grid_dice)
            cell = lookup(scope, table, down, along)
            words = _json_value(scope, RowRoller(self.game, scope, rng).rolled(cell))
            number = (
                10 * down + along if max(die.bounds()[1] for die in roll_info.grid_dice) < 10 else f"{down}/{along}"
            )
            return RollResult({"id": str(number), "roll": number, "name": "" if words is None else str(words)})
        parts = {
            label: self._roll_nested(self.game.tables[name], rng, scope, depth)
            for label, name in roll_info.parts.items()
        }
        labelled = {f"{label}_1" if label in BUILT_IN_COLUMNS else label: part for label, part in parts.items()}
        return RollResult({"id": slug(roll_info.title), "name": roll_info.title or table.name, **labelled, "text": ""})

    def _columns(self, row: Row, rng: Rng, scope: Scope, depth: int) -> dict[str, Any]:
        result, table = {}, self.game.table_of(row)
        hidden = (*_HIDDEN_COLUMNS, *table.roll_info.odds_columns) if table.roll_info else _HIDDEN_COLUMNS
        if table.roll_info and table.roll_info.die_to_modify:
            hidden += (slug(table.heads.get("roll", "")),)  # the rolls again, under the name of their head
        for column in dict.fromkeys(["name", *table.columns, "text"]):
            if (column == "name" or column not in hidden) and column in row:
                value = row[column]
                if isinstance(value, FormattedFlag) and table.roll_info and value.typed.lower() in ("true", "false"):
                    value = value.typed  # as in a table of rumours, where `False` is a result
                is_a_table = type(value) is GameTable
                result[column] = (
                    self._roll_nested(value, rng, scope, depth) if is_a_table else _json_value(scope, value)
                )
        return result


def _json_value(scope: Scope, value: Any) -> Any:
    if isinstance(value, int | float):
        return bool(value) if isinstance(value, FormattedFlag | bool) else value
    if isinstance(value, tuple):
        return [_json_value(scope, item) for item in value]
    if isinstance(value, dict) and not isinstance(value, Row):
        return {str(key): _json_value(scope, item) for key, item in value.items()}
    if value is None:
        return None
    text = with_secrets_marked(as_inline(_rendered(scope, value)), scope.conventions.words["secret"])
    return plain(with_meaningful_styles_marked(text)).replace("\xa0", " ")


def _rendered(scope: Scope, value: Any) -> str:
    """Returns a cell's text. The book's values are put in where they work: the L of “L targets”, not of `d6 + L`."""
    if not isinstance(value, LazyText):
        return format_value(scope, value)
    try:
        return value.render(Scope(scope | scope[_BOOK_VALUES], scope.work_budget, is_blank=True)) or GAP
    except UserError:
        return value.render(scope) or GAP
