"""The public functions that roll dice, on a table or with a generator, and make a document of the results."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from publisher import limits
from publisher.api import arguments
from publisher.api.arguments import FontPaths, GameName
from publisher.compose.roll_results import results_as_listing, results_as_text
from publisher.dice.expression import Dice
from publisher.dice.notation import dice_or_none, looks_like_dice, parse_dice
from publisher.engine import table_roller
from publisher.engine.party import Party
from publisher.engine.table_roll import RollRequest
from publisher.errors import Fault, Problem, UsageError, quote
from publisher.formula.game_table import GameTable
from publisher.game.game import Game
from publisher.ids import slug
from publisher.output import file_names
from publisher.output.document import Document
from publisher.output.formats import ROLL_FORMATS

if TYPE_CHECKING:
    from publisher.build.context import BuildContext
    from publisher.engine.roll_party import BatchRequest


class Rolls(NamedTuple):
    """The results of `roll_on`. Dice give numbers, and a table gives a row's columns with the `roll` that chose it."""

    results: list[Any]
    seed: str
    game: Game | None = None
    title: str = ""
    batch: Party | None = None  # what a generator made; `results` holds the values of each
    warnings: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()  # of totals beyond a table's ends, and of rows that its dice cannot reach


def roll_on(
    what: str,
    game: Game | GameName = None,
    *,
    count: int = 1,
    seed: str | int | None = None,
    choices: Mapping[str, Any] | None = None,
    options: Iterable[str] = (),
    raw: bool = False,
    die: str | None = None,
    modifier: int | None = None,
    result: int | None = None,
    column: str | None = None,
) -> Rolls:
    """Rolls dice such as `3d6`, or with the generator or on the table that has this name.

    `choices`, `options` and `raw` are for a generator. The rest are for a table: another `die`, a `modifier` to add,
    a `result` to look up in place of rolling, and a `column`.
    """
    what, count = arguments.text("what", what), arguments.number("count", count, 1, limits.COUNT)
    seed, options = arguments.seed(seed), arguments.texts("options", options)
    raw, settings = arguments.flag("raw", raw), arguments.choices(choices)
    needs_a_generator = bool(settings or options or raw)
    needs_a_table = any(value is not None for value in (die, modifier, result, column))
    if game is None and not (needs_a_generator or needs_a_table) and (dice := dice_or_none(what, "d")):
        return Rolls(table_roller.roll_dice(dice, count, seed), seed, title=what)  # with no game to load

    from publisher.api.games import as_game

    game = as_game(game)
    if needs_a_table:
        table = table_roller.find_table(game, what)
        if table is not None and not needs_a_generator:
            roll_request = RollRequest(
                _dice_for_table(game, table, what, die, _number_or_none("result", result)),
                _number_or_none("modifier", modifier),
                "" if column is None else arguments.text("column", column),
            )
            return _roll_on_table(game, table, roll_request, count=count, seed=seed)
        if not (table or looks_like_dice(what, "d")):
            raise table_roller.no_such_table(game, what)
        cure = "Name a table, and give nothing that is for a generator."
        message = f"`die=…`, `modifier=…`, `result=…` and `column=…` are for a table, and not for {quote(what)}."
        raise UsageError(message, cure)
    if slug(what) in game.generators:
        from publisher.engine.roll_party import BatchRequest

        request = BatchRequest(seed=seed, count=count, options=options, raw=raw, settings=settings)
        return _roll_with_generator(game, slug(what), request)
    if needs_a_generator:
        raise table_roller.no_such_generator(game, what)
    die_letter = game.conventions.die_letter
    if not dice_or_none(what, die_letter) and (table := table_roller.find_table(game, what)) is not None:
        roll_request = RollRequest(table_roller.die_asked_for(game, what, table))
        return _roll_on_table(game, table, roll_request, count=count, seed=seed)
    if not looks_like_dice(what, die_letter):
        raise table_roller.no_such_table(game, what)
    try:
        return Rolls(table_roller.roll_dice(parse_dice(what, die_letter), count, seed), seed, game, what)
    except Fault as fault:
        raise fault.at(None) from None


def _roll_with_generator(game: Game, name: str, request: "BatchRequest") -> Rolls:
    from publisher.engine.generators import generate
    from publisher.engine.json_export import character_data

    batch = generate(game, name, request)
    results = [character_data(batch.plan, thing) for thing in batch.characters]
    return Rolls(results, request.seed, game, name, batch, tuple(batch.warnings))


def _number_or_none(name: str, value: int | None) -> int | None:
    return None if value is None else arguments.number(name, value, -limits.NUMBER, limits.NUMBER)


def _roll_on_table(game: Game, table: GameTable, request: RollRequest, *, count: int, seed: str) -> Rolls:
    roller = table_roller.TableRoller(game, seed)
    results = roller.results(table, count, request)
    title = game.conventions.capital(table.name.replace("_", " "))
    return Rolls(results, seed, game, title, warnings=roller.warnings, notes=roller.notes)


def _dice_for_table(game: Game, table: GameTable, what: str, die: str | None, result: int | None) -> Dice | None:
    """Returns what stands in for the table's own dice: `die`, a `result`, or the die in a name such as `d4 spoils`."""
    dice_in_name = table_roller.die_asked_for(game, what, table)
    if result is not None:
        if die is not None or dice_in_name:
            raise UsageError("`result=…` is looked up, so no die is rolled.", "Drop it or the die.")
        return Dice((), result)
    if die is None:
        return dice_in_name
    if dice_in_name:
        raise UsageError(f"{quote(what)} names a die, and so does `die=…`.", "Drop one.")
    try:
        return parse_dice(arguments.text("die", die), game.conventions.die_letter)
    except Fault as fault:
        raise fault.at(None) from None


def render_rolls(rolls: Rolls, *, format: str = "text", paper: str | None = None, fonts: FontPaths = ()) -> Document:
    """Returns the results of `roll_on` as a document, in `text`, `json` or `pdf`."""
    arguments.instance("rolls", rolls, Rolls)
    format = arguments.one_of("format", format, ROLL_FORMATS)
    if format == "text":
        document = Document(data=_rolls_as_text(rolls).encode(), format="text")
    elif format == "json":
        from publisher.engine.json_export import to_json

        document = Document(data=to_json({"seed": rolls.seed, "results": rolls.results}), format="json")
    else:
        from publisher.api.games import as_game
        from publisher.build.context import BuildContext

        context = BuildContext(as_game(rolls.game), arguments.fonts(fonts))
        document = print_rolls(context, rolls, arguments.paper(paper, context.game))
    return document.named(file_names.rolls_name(rolls.title, rolls.seed, format))


def _rolls_as_text(rolls: Rolls) -> str:
    if rolls.batch:
        from publisher.compose.book.generator_blocks import generated_text

        return generated_text(rolls.batch)
    return results_as_text(rolls.results)


def print_rolls(context: "BuildContext", rolls: Rolls, paper: str) -> Document:
    from publisher.build.roll_results import print_listing, print_things

    if rolls.batch:
        return print_things(context, rolls.batch, paper)
    return print_listing(context, results_as_listing(context.game, rolls.title, rolls.results, rolls.seed), paper)
