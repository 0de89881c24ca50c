"""Reads a party file. Each character is made alone, so that nothing done to one can change another's choices."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import structs

from publisher import limits, sanitize
from publisher.engine.adjustments import misses
from publisher.engine.build_character import CharacterBuilder
from publisher.engine.character import Character, CharacterRequest
from publisher.engine.custom_items import unused_columns, written_in
from publisher.engine.dealer import Dealer
from publisher.engine.party import Party, PartySource
from publisher.engine.party_steps import run_party_steps
from publisher.engine.plan import Plan
from publisher.engine.roll_party import Progress
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote
from publisher.game import model
from publisher.game.folder import find_game, shipped_games
from publisher.game.game import Game
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode, Scalar
from publisher.game.yaml.reader import YamlReader, read_bytes
from publisher.party.class_switch import after_class_switch
from publisher.party.read_entry import SAVED_LEVEL, read_request, those_in_play, told_apart, with_seats
from publisher.richtext.inline import plain
from publisher.work_budget import WorkBudget

FORMAT = 2


def read_party(file: Path) -> PartySource:
    file = file.absolute()
    place = Place(file, 1, file.parent)
    return parse_party(read_bytes(place), place)


def parse_party(data: bytes, place: Place, reader: YamlReader | None = None) -> PartySource:
    reader = reader or YamlReader(Problems())
    problems, root = reader.problems, reader.parse(data, place)
    version = root and root.get("format")
    if isinstance(version, Scalar) and version not in map(str, range(1, FORMAT + 1)):
        message = f"This party is in format {quote(version)}, and this release reads formats 1 to {FORMAT}."
        raise Fault(message, "Install a newer release.").at(version.place)
    party = None if root is None else ModelBuilder(problems, WorkBudget()).build(model.PartyFile, root)
    if problems or party is None or root is None:
        raise UserError(*problems)
    if not 1 <= len(party.characters) <= limits.COUNT:
        raise Fault(f"A party has 1 to {limits.COUNT:,} characters.", "List them under `characters:`.").at(party.place)
    return PartySource(data=data, root=root, head=party, entries=party.characters)


def game_folder(name: Scalar, near: Path) -> Path:
    try:
        return shipped_games().get(name.lower()) or find_game(name, near)
    except Fault as fault:
        raise Fault(fault.message, f"{fault.cure} Or say where it is with `game=…`.").at(name.place) from None


def make_party(
    plan: Plan,
    source: PartySource,
    level: int | None = None,
    more_options: tuple[str, ...] = (),
    progress: Progress | None = None,
) -> Party:
    """Of those who are in play. Every character's problems are reported together."""
    game, file = plan.game, source.head
    options = game.find_options((*file.options, *more_options))
    problems, orders, characters = Problems(), [], []
    for position, node in enumerate(source.entries):
        with _gathering(problems):
            orders.append(read_request(plan, file, node, position, level, options))
    if any(order.seat or order.given.keys() & plan.seated_steps for order in orders):
        plan, orders = Plan(game, is_seated=True), list(with_seats(orders))
    in_play = those_in_play(list(told_apart(orders, problems)))
    if not (in_play or problems):
        raise Fault("Everyone is out of play.", "Add someone: `- name: Ilse` is enough.").at(file.place)
    for order in in_play:
        with _gathering(problems, order):
            making = CharacterBuilder(plan, after_class_switch(plan, order, level), Dealer())
            making.begin()
            characters.append(making.finish())
        if progress:
            progress(len(in_play))
    characters = [] if problems and plan.party_phase else run_party_steps(plan, characters)
    for character in characters:
        with _gathering(problems):
            for warning in (*character.warnings, *_remarks(game, character)):
                problems.warn(warning)
            _check_own_words(plan, character, problems)
    if problems:
        raise UserError(*problems)
    return Party(
        plan=plan,
        seed=file.seed,
        options=options,
        raw=file.raw,
        characters=tuple(characters),
        warnings=tuple(problems.warnings),
        level=level,
        event=sanitize.one_line(file.event),
        source=source,
    )


def build_alone(party: Party, entry: MapNode) -> Character:
    """As if they were the only one in the party's file."""
    assert party.source is not None
    return make_party(party.plan, structs.replace(party.source, entries=(entry,)), None, party.options).characters[0]


def _check_own_words(plan: Plan, character: Character, problems: Problems) -> None:
    """What a GM has written must come to something."""
    own = character.older or character
    for problem in misses(plan, own.adjustments, own.names):
        problems.append(problem)
    for warning in unused_columns(plan, own.names) if any(written_in(own.request.given)) else ():
        problems.warn(warning)


@contextmanager
def _gathering(problems: Problems, order: CharacterRequest | None = None) -> Iterator[None]:
    """Where the game's own formula fails on a thing that is written in place, that is the line to mend."""
    try:
        yield
    except UserError as error:
        for problem in error.problems:
            node = next(written_in(order.given), None) if order else None
            if node and problem.place and problem.place.file != node.place.file:
                message = (
                    f"The game cannot work with a thing of this character's own. {problem.place}: {problem.message}"
                )
                problem = Problem(node.place, message, "Give it the columns that it lacks, or a row that it is `like`.")
            problems.append(problem)


def _remarks(game: Game, character: Character) -> Iterator[Problem]:
    assert character.request.entry is not None
    place, scope, word = character.request.entry.place, character.scope(), game.level_word
    if character.older:
        message = (
            f"{character.name} has reached {word} {character.older.level}, and is printed at {word} {character.level}."
        )
        yield Problem(
            place, message, f"Their later gains stay in the file. To drop them, delete them and lower `{SAVED_LEVEL}`."
        )
        return
    for remark in game.recipe.remarks:
        if remark.when is None or remark.when.evaluate(scope):
            cure = remark.cure.evaluate(scope) if remark.cure else ""
            yield Problem(place, plain(remark.text.evaluate(scope)), plain(cure))
