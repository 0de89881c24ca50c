"""Rolling dice, on a table, or with a generator, and the results as a document."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from publisher import limits
from publisher.api import arguments
from publisher.api.arguments import Fonts
from publisher.api.games import GameName, load_game
from publisher.dice.notation import dice_or_none, looks_like_dice, parse_dice
from publisher.engine import table_roller
from publisher.engine.party import Party
from publisher.engine.roll_party import BatchRequest
from publisher.errors import Fault, Problem, UsageError, quote
from publisher.formula.game_table import GameTable
from publisher.game.game import Game
from publisher.ids import slug
from publisher.output import file_names
from publisher.output.document import Document


class Rolls(NamedTuple):
    """Numbers for dice. For a table, each is a row's columns with the `roll` that gave it."""

    results: list[Any]
    seed: str
    game: Game | None = None
    title: str = ""
    batch: Party | None = None  # a generator's things, whose values are the results
    warnings: tuple[Problem, ...] = ()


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
    column: str | None = None,
) -> Rolls:
    """Roll dice such as `3d6`, or with a generator or on a table by its name.

    `choices`, `options` and `raw` are for a generator. `die` and `column` are for a table.
    """
    what, count = arguments.text("what", what), arguments.number("count", count, 1, limits.COUNT)
    seed = arguments.seed(seed)
    options, is_raw = arguments.texts("options", options), arguments.of_kind("raw", raw, bool)
    request = BatchRequest(seed=seed, count=count, options=options, raw=is_raw, settings=arguments.settings(choices))
    is_for_a_generator = bool(request.settings or options or is_raw)
    if die is not None or column is not None:
        loaded = game if isinstance(game, Game) else load_game(game)
        if (table := table_roller.find_table(loaded, what)) is None or is_for_a_generator:
            cure = "Name a table, and give nothing that is for a generator."
            error = UsageError(f"`die=…` and `column=…` are for a table, and not for {quote(what)}.", cure)
            raise error if table or looks_like_dice(what, "d") else table_roller.no_such_table(loaded, what)
        return _on_table(loaded, table, what, count, seed, die, column)
    if game is None and not is_for_a_generator and (dice := dice_or_none(what, "d")):
        return Rolls(table_roller.roll_dice(dice, count, seed), seed, None, what)
    loaded = game if isinstance(game, Game) else load_game(game)
    if slug(what) in loaded.generators:
        from publisher.engine.generators import generate
        from publisher.engine.json_export import character_data

        batch = generate(loaded, slug(what), request)
        things = [character_data(batch.plan, thing) for thing in batch.characters]
        return Rolls(things, seed, loaded, slug(what), batch, tuple(batch.warnings))
    if is_for_a_generator:
        raise table_roller.no_such_generator(loaded, what)
    letter = loaded.conventions.die_letter
    if not dice_or_none(what, letter) and (table := table_roller.find_table(loaded, what)) is not None:
        return _on_table(loaded, table, what, count, seed)
    if not looks_like_dice(what, letter):
        raise table_roller.no_such_table(loaded, what)
    try:
        return Rolls(table_roller.roll_dice(parse_dice(what, letter), count, seed), seed, loaded, what)
    except Fault as fault:
        raise fault.at(None) from None


def _on_table(
    game: Game, table: GameTable, what: str, count: int, seed: str, die: str | None = None, column: str | None = None
) -> Rolls:
    dice = table_roller.die_asked_for(game, what, table)
    if die is not None:
        if dice:
            raise UsageError(f"{quote(what)} names a die, and so does `die=…`.", "Drop one.")
        try:
            dice = parse_dice(arguments.text("die", die), game.conventions.die_letter)
        except Fault as fault:
            raise fault.at(None) from None
    roller = table_roller.TableRoller(game, seed)
    rolled = roller.results(table, count, dice, "" if column is None else arguments.text("column", column))
    title = game.conventions.capital(table.name.replace("_", " "))
    return Rolls(rolled, seed, game, title, warnings=roller.warnings)


def render_rolls(rolls: Rolls, *, format: str = "text", paper: str | None = None, fonts: Fonts = ()) -> Document:
    """What `roll_on` gave, as `text`, `json` or `pdf`."""
    from publisher.compose.roll_results import as_listing, as_text

    arguments.of_kind("rolls", rolls, Rolls)
    format = arguments.word("format", format, ("text", "json", "pdf"))
    if format == "text":
        if rolls.batch:
            from publisher.compose.book.generated_things import generated_text

            text = generated_text(rolls.batch)
        else:
            text = as_text(rolls.results)
        return Document(data=text.encode(), format="text", name=file_names.of_rolls(rolls.title, rolls.seed, "txt"))
    if format == "json":
        from publisher.engine.json_export import to_json

        data = to_json({"seed": rolls.seed, "results": rolls.results})
        return Document(data=data, format="json", name=file_names.of_rolls(rolls.title, rolls.seed, "json"))
    from publisher.build.context import BuildContext
    from publisher.build.roll_results import print_listing, print_things

    game = rolls.game or load_game()
    press, paper = BuildContext(game, arguments.fonts(fonts)), arguments.paper(paper, game)
    if rolls.batch:
        printed = print_things(press, rolls.batch, paper)
    else:
        printed = print_listing(press, as_listing(game, rolls.title, rolls.results, rolls.seed), paper)
    return printed.named(file_names.of_rolls(rolls.title, rolls.seed, "pdf"))
