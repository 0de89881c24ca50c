"""The public functions that roll a party, open a saved one, and write its party file."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec import structs

from publisher import limits
from publisher.api import arguments
from publisher.api.arguments import GameName, Levels, PathName
from publisher.api.games import load_game
from publisher.engine import roll_party
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.engine.roll_party import Progress
from publisher.errors import UsageError
from publisher.game.game import Game
from publisher.output import file_names
from publisher.output.document import Document

CharacterNames = int | str | Iterable[int | str]  # one character or several, each by number or by name


def roll(
    game: Game,
    count: int | None = None,
    *,
    seed: str | int | None = None,
    level: Levels = None,
    only: int | None = None,
    party: int | None = None,
    classes: Iterable[str] = (),
    blank: Iterable[str] = (),
    choices: Mapping[str, Any] | None = None,
    options: Iterable[str] = (),
    raw: bool = False,
    progress: Progress | None = None,
) -> Party:
    """Rolls new characters. The same seed gives the same people, and without a seed a new one is drawn.

    Each run of `party` characters is a party. `choices` are fixed for everyone, `classes` are dealt in turn, and the
    choices named in `blank` are left for the players.
    """
    party_size = None if party is None else arguments.number("party", party, 1, limits.PARTY)
    class_names, settings = arguments.texts("classes", classes), arguments.choices(choices)
    if len(class_names) == 1:
        settings = arguments.choices({"class": class_names[0]}) + settings
    request = roll_party.BatchRequest(
        seed=arguments.seed(seed),
        count=(party_size or roll_party.USUAL_PARTY)
        if count is None
        else arguments.number("count", count, 1, limits.COUNT),
        party=party_size,
        classes=class_names if len(class_names) > 1 else (),
        blank=arguments.comma_separated("blank", blank),
        levels=arguments.levels(level, arguments.playable_game(game)),
        only=None if only is None else arguments.number("only", only, 1, limits.COUNT),
        options=arguments.texts("options", options),
        raw=arguments.flag("raw", raw),
        settings=settings,
    )
    return roll_party.roll(game, request, progress)


def open_party(
    file: PathName,
    game: Game | GameName = None,
    *,
    level: int | None = None,
    options: Iterable[str] = (),
    only: CharacterNames = (),
    reroll: CharacterNames = (),
    add: int = 0,
    classes: Iterable[str] = (),
    into: PathName | None = None,
    progress: Progress | None = None,
) -> Party:
    """Opens a party file, or a fillable PDF with what was typed in it, and returns the characters who are in play.

    `game` overrules the one that the file names. Everyone is brought to `level` if that is given. `classes` are for
    those who are rerolled or added. A PDF is merged `into` a party file if one is named.
    """
    from publisher.party import edit, newcomers

    path, option_names = arguments.path("file", file), arguments.texts("options", options)
    if level is not None:
        arguments.instance("level", level, int)
    if _is_pdf(path):
        from publisher.api import filled

        if into and _is_pdf(arguments.path("into", into)):
            raise UsageError("What was typed is saved in a party file, not in a PDF.", "Name one, like party.yaml.")
        into_party = _open_party_file(into, game, level=None, options=option_names, progress=progress) if into else None
        party = filled.open_filled_pdf(path, game, level, option_names, into_party)
    else:
        party = _open_party_file(path, game, level=level, options=option_names, progress=progress)
    rerolled = edit.find_characters(party, _character_names("reroll", reroll))
    added = arguments.number("add", add, 0, limits.COUNT)
    class_names = arguments.texts("classes", classes)
    class_nodes = [node for name in class_names for _, node in arguments.choices({"class": name})]
    if class_nodes and not (rerolled or added):
        message = "`classes=…` is for a blank sheet, or for those of a party who are new."
        raise UsageError(message, "Drop it, or use `add=1`.")
    if rerolled or added:
        if _is_pdf(path):
            raise UsageError("`reroll=…` and `add=…` are for a party file.", "Save the sheet into one first.")
        party = newcomers.with_newcomers(party, rerolled, added, class_nodes)
    wanted = _character_names("only", only)
    return edit.with_only(party, wanted, rerolled, added) if wanted else party


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf" and os.path.isfile(path)  # noqa: PTH113 (it never raises)


def _character_names(name: str, value: CharacterNames) -> tuple[str, ...]:
    return arguments.texts(name, arguments.as_list(value))


def _open_party_file(
    file: PathName,
    game: Game | GameName,
    *,
    level: int | None,
    options: tuple[str, ...],
    progress: Progress | None,
) -> Party:
    from publisher.party.load import game_folder, make_party, read_party

    source = read_party(arguments.path("file", file))
    game_name = source.head.game
    if not isinstance(game, Game):
        game = load_game(game_folder(game_name, source.head.place.folder) if game_name and not game else game)
    return make_party(Plan(game), source, None if level is None else game.check_level(level), options, progress)


def gains(party: Party) -> dict[int, list[str]]:
    """Returns what a raised level changed for each character, in words, by their index in `party.characters`."""
    from publisher.party import change_report

    arguments.instance("party", party, Party)
    all_changes = (change_report.level_gains(party.plan, character) for character in party.characters)
    return {index: changes for index, changes in enumerate(all_changes) if changes}


def unsaved(party: Party) -> dict[int, list[str]]:
    """Returns what had to be rolled because the party file lacks it, in words, by index in `party.characters`."""
    from publisher.party import change_report

    return change_report.unsaved_choices(arguments.instance("party", party, Party), gains={})


def with_event(party: Party, event: str | None) -> Party:
    """Returns the party with this event in place of its file's, or unchanged if the event is None."""
    arguments.instance("party", party, Party)
    return party if event is None else structs.replace(party, event=arguments.text("event", event))


def party_file(party: Party, folder: PathName | None = None, *, event: str | None = None) -> Document:
    """Returns the characters' choices as a YAML document, for a file that will lie in `folder`.

    For a party that was opened, it is that file with what was rolled or grown put in, and all else as it was typed.
    """
    from publisher.party.save import write_party

    party = with_event(party, event)
    source = party.source
    data = write_party(party, None if folder is None else arguments.path("folder", folder).absolute())
    return Document(
        data=data,
        format="yaml",
        name=file_names.party_file_name(party),
        replaces=(source.on_disk or source.data) if source else None,
    )
