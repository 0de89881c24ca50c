"""Reads a party file and builds its characters, each alone so that no edit to one can change another's choices."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import structs

from publisher import limits, sanitize
from publisher.engine.build_character import build_character
from publisher.engine.character import Character, CharacterRequest
from publisher.engine.party import Party, PartySource
from publisher.engine.party_steps import run_party_steps
from publisher.engine.plan import Plan
from publisher.engine.roll_party import Progress
from publisher.errors import Fault, Place, Problem, Problems, UserError
from publisher.game import model
from publisher.game.folder import find_game, shipped_games
from publisher.game.game import Game
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode, Scalar
from publisher.game.yaml.reader import YamlReader, read_bytes
from publisher.party.adjustments import check_adjustments
from publisher.party.class_switch import after_class_switch
from publisher.party.custom_item_checks import check_custom_items, first_custom_item
from publisher.party.migrate import migrate_party
from publisher.party.read_entry import SAVED_LEVEL, check_seating, only_in_play, read_request, with_numbers, with_seats
from publisher.richtext.inline import plain
from publisher.work_budget import WorkBudget


def read_party(file: Path) -> PartySource:
    """Reads a party file from disk, without building its characters."""
    file = file.absolute()
    place = Place(file, 1, file.parent)
    return parse_party(read_bytes(place), place)


def parse_party(data: bytes, place: Place, reader: YamlReader | None = None) -> PartySource:
    """Parses the text of a party file, and checks its format and the keys at its top."""
    reader = reader or YamlReader(Problems())
    problems, root = reader.problems, reader.parse(data, place)
    root = root and migrate_party(root)
    party = None if root is None else ModelBuilder(problems, WorkBudget()).build(model.PartyFile, root)
    if problems or party is None or root is None:
        raise UserError(*problems)
    if not 1 <= len(party.characters) <= limits.COUNT:
        raise Fault(f"A party has 1 to {limits.COUNT:,} characters.", "List them under `characters:`.").at(party.place)
    return PartySource(data=data, root=root, head=party, entries=party.characters)


def game_folder(name: Scalar, near: Path) -> Path:
    """Returns the folder of the game that a party file in the folder `near` names."""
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
    """Builds the characters of a party file who are in play. All of their problems are reported together."""
    game, file, problems = plan.game, source.head, Problems()
    options = game.find_options((*file.options, *more_options))
    requests = []
    for position, node in enumerate(source.entries):
        with _collecting_errors(problems):
            requests.append(read_request(plan, file, node, position, level, options))
            for warning in check_seating(node):
                problems.warn(warning)
    if any(request.seat or request.given.keys() & plan.seated_steps for request in requests):
        plan, requests = Plan(game, is_seated=True), list(with_seats(requests))
    requests = only_in_play(list(with_numbers(requests, problems)))
    if not (requests or problems):
        raise Fault("Everyone is out of play.", "Add someone: `- name: Ilse` is enough.").at(file.place)

    characters = []
    for request in requests:
        with _collecting_errors(problems, request):
            characters.append(build_character(plan, after_class_switch(plan, request, level)))
        if progress:
            progress(len(requests))
    characters = [] if problems and plan.party_phase else run_party_steps(plan, characters)
    for character in characters:
        with _collecting_errors(problems):
            _check_character(plan, character, problems)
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
    """Builds the character of an entry as if it were the only one in the party's file."""
    assert party.source is not None
    return make_party(party.plan, structs.replace(party.source, entries=(entry,)), None, party.options).characters[0]


@contextmanager
def _collecting_errors(problems: Problems, request: CharacterRequest | None = None) -> Iterator[None]:
    """Adds any error to `problems`. If a game's formula fails for a request with a custom item, that item is blamed."""
    try:
        yield
    except UserError as error:
        item = first_custom_item(request.given) if request else None
        for problem in error.problems:
            if item and problem.place and problem.place.file != item.place.file:
                cause = f"{problem.place}: {problem.message}"
                message = f"The game cannot work with a thing of this character's own. {cause}"
                problem = Problem(item.place, message, "Give it the columns that it lacks, or a row that it is `like`.")
            problems.append(problem)


def _check_character(plan: Plan, character: Character, problems: Problems) -> None:
    """Reports a finished character's warnings, and anything that the GM wrote for them which has no effect."""
    for warning in (*character.warnings, *_remarks(plan.game, character)):
        problems.warn(warning)
    as_in_file = character.older or character
    for problem in check_adjustments(plan, as_in_file):
        problems.append(problem)
    for warning in check_custom_items(plan, as_in_file):
        problems.warn(warning)


def _remarks(game: Game, character: Character) -> Iterator[Problem]:
    """Yields the game's `remarks` about a character; or, if they are printed younger than they are, says only that."""
    assert character.request.entry is not None
    place, scope, word = character.request.entry.place, character.scope(), game.level_word
    if older := character.older:
        message = f"{character.name} has reached {word} {older.level}, and is printed at {word} {character.level}."
        cure = f"Their later gains stay in the file. To drop them, delete them and lower `{SAVED_LEVEL}`."
        yield Problem(place, message, cure)
        return
    for remark in game.recipe.remarks:
        if remark.when is None or remark.when.evaluate(scope):
            cure = plain(remark.cure.evaluate(scope)) if remark.cure else ""
            yield Problem(place, plain(remark.text.evaluate(scope)), cure)
