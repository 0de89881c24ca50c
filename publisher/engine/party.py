"""Party files: each character's choices, in YAML that a GM can edit."""

from pathlib import Path
from typing import Any

import yaml

from publisher import limits
from publisher.content import model
from publisher.content.build import Builder
from publisher.content.folder import find_game, reference_to, shipped_games
from publisher.content.game import Game
from publisher.content.nodes import Mapping, Reader, Scalar
from publisher.engine import given
from publisher.engine.batch import Batch, Progress
from publisher.engine.character import Character, Making, Order
from publisher.engine.dealer import Dealer
from publisher.engine.plan import plan_for
from publisher.errors import Fault, Problem, UserError, quote
from publisher.language import markup
from publisher.language.values import Row, show, slug

FORMAT = 1
_PREFACE = """\
# Print again with `publish sheet FILE`; add `--level N` to grow everyone.
# Change any choice, or delete it to have it rolled. Everything else is worked out afresh.
# Give a character `player:`, `loot:` and `notes:` if you like. A new one needs only a name.
"""
_NOT_CHOICES = ("number", "level", "seed")


def write_party(batch: Batch, folder: Path | None) -> bytes:
    """`folder` is where the file will lie, if that is known, so that it can point to a game of the user's own."""
    game = reference_to(batch.game.folders[-1], folder)
    head: dict[str, Any] = {"format": FORMAT, "game": game, "seed": batch.seed, "options": list(batch.options)}
    if batch.raw:
        head["raw"] = True
    people = "\n".join(_dump([_choices(batch, character)]) for character in batch.characters)
    return f"{_PREFACE}{_dump(head)}characters:\n\n{people}".encode()


class _Dumper(yaml.CSafeDumper):
    """Ids and numbers go on one line, and phrases get a line each."""

    def represent_dict(self, data: Any) -> yaml.MappingNode:
        node = super().represent_dict(data)
        node.flow_style = all(isinstance(value, int | float) for value in data.values())
        return node


_Dumper.add_representer(dict, _Dumper.represent_dict)


def _dump(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None, width=1000)


def _choices(batch: Batch, character: Character) -> dict[str, Any]:
    game, order, names = batch.game, character.order, character.focus()
    plan = plan_for(game)
    saved: dict[str, Any] = {"name": character.name} if "name" in plan.choices else {}
    saved |= {"number": order.number, "level": order.level} | ({} if order.seed == batch.seed else {"seed": order.seed})
    for name, step in plan.choices.items():
        if name not in character.skipped and (step.save or name in order.given):
            value = _simple(game, names[name])
            if isinstance(value, dict):
                value = {key: part for key, part in value.items() if part is not None}
                value = {key: part for key, part in value.items() if part or not isinstance(step, model.Spend)}
            if value is not None and value != {}:
                saved["class" if name == game.recipe.class_step and "class" not in plan.choices else name] = value
    return saved | {extra: list(names[extra]) for extra in given.EXTRAS if names[extra] or extra != "player"}


def _simple(game: Game, value: Any) -> Any:
    if isinstance(value, Row) and not game.tables[value.table].is_plain:
        return value["id"]
    if isinstance(value, tuple):
        return [_simple(game, item) for item in value]
    if isinstance(value, dict) and not isinstance(value, Row):
        return {key: _simple(game, item) for key, item in value.items()}
    if value is None or isinstance(value, int | float):
        return value if value is None or isinstance(value, bool) else value + 0
    return markup.plain(show(value))


def read_party(file: Path) -> model.PartyFile:
    problems: list[Problem] = []
    file = file.absolute()
    node = Reader(problems).read(file, file.parent)
    if node is not None and isinstance(version := node.get("format"), Scalar) and version != str(FORMAT):
        message = f"This party is in format {quote(version)}, and this release reads format {FORMAT}."
        raise Fault(message, "Install a newer release.").at(version.place)
    party = None if node is None else Builder(problems).build(model.PartyFile, node)
    if problems or party is None:
        raise UserError(*problems)
    if not 1 <= len(party.characters) <= limits.COUNT:
        raise Fault(f"A party has 1 to {limits.COUNT:,} characters.", "List them under `characters:`.").at(party.place)
    return party


def game_folder(party: model.PartyFile) -> Path | None:
    if not party.game:
        return None
    try:
        return shipped_games().get(party.game.lower()) or find_game(party.game, party.place.folder)
    except Fault as fault:
        raise Fault(fault.message, f"{fault.cure} Or say where it is with --game.").at(party.game.place) from None


def make_party(
    game: Game,
    party: model.PartyFile,
    level: int | None = None,
    more_options: tuple[str, ...] = (),
    progress: Progress = lambda: None,
) -> Batch:
    """Every character's problems are reported together."""
    options = game.find_options((*party.options, *more_options))
    plan, dealer = plan_for(game), Dealer()
    problems: list[Problem] = []
    characters, highest = [], 0
    for node in party.characters:
        try:
            making = Making(plan, _order(game, party, node, highest + 1, level, options), dealer)
            highest = max(highest, making.order.number)
            making.begin()
            characters.append(making.finish())
        except UserError as error:
            problems += error.problems
        progress()
    if problems:
        raise UserError(*problems)
    return Batch(
        game=game,
        seed=party.seed,
        options=options,
        raw=party.raw,
        characters=tuple(characters),
        party=party.place,
    )


def _order(
    game: Game, party: model.PartyFile, node: Mapping, number: int, level: int | None, options: tuple[str, ...]
) -> Order:
    choices: given.Given = {}
    for key, value in node.items():
        if key not in _NOT_CHOICES and value != "":
            if (name := given.choice_called(plan_for(game), key)) in choices:  # type: ignore[arg-type]
                raise given.refuse(value, f"{quote(name)} is given twice.", "Keep one.")
            choices[name] = value
    saved_level = game.levels[0]
    if node.get("level"):
        saved_level = game.check_level(given.number(node["level"]), node["level"].place)
    if node.get("number") and (number := given.number(node["number"])) < 1:
        raise given.refuse(node["number"], f"A character cannot be number {number}.", "Use 1 or more, or leave it out.")
    # With no seed in the file, a name stands in for one, so that the file prints the same every time.
    seed = given.one(node["seed"]) if node.get("seed") else party.seed or slug(str(choices.get("name", "party")))
    return Order(
        number=number,
        seed=str(seed),
        level=saved_level if level is None else level,
        options=options,
        raw=party.raw,
        given=choices,
        shrinking=level is not None and level < saved_level,
    )
