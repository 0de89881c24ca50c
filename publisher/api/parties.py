"""Rolling parties, and saving and opening them."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec import structs

from publisher import limits
from publisher.api import arguments
from publisher.api.games import GameName, load_game
from publisher.api.rolls import Rolls
from publisher.engine import roll_party
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.engine.roll_party import Progress
from publisher.errors import Problem, UsageError
from publisher.game.game import Game
from publisher.output import file_names
from publisher.output.document import Document

Who = int | str | Iterable[int | str]  # by number or by name
Levels = int | range | str | None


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
    """The same seed gives the same people; without one, one is drawn. `choices` are fixed for everyone.

    Each run of `party` characters is a party. `classes` are dealt in turn, and `blank` is left for the players.
    """
    size = None if party is None else arguments.number("party", party, 1, limits.PARTY)
    dealt, settings = arguments.texts("classes", classes), arguments.settings(choices)
    if len(dealt) == 1:
        settings = arguments.settings({"class": dealt[0]}) + settings
    request = roll_party.BatchRequest(
        seed=arguments.seed(seed),
        count=(size or roll_party.USUAL_PARTY) if count is None else arguments.number("count", count, 1, limits.COUNT),
        party=size,
        classes=dealt if len(dealt) > 1 else (),
        blank=arguments.listed("blank", blank),
        levels=_levels(arguments.playable(game), level),
        only=None if only is None else arguments.number("only", only, 1, limits.COUNT),
        options=arguments.texts("options", options),
        raw=arguments.of_kind("raw", raw, bool),
        settings=settings,
    )
    return roll_party.roll(game, request, progress)


def _levels(game: Game, level: Levels) -> range | None:
    if isinstance(level, range) and level:
        game.check_level(level[0])
        game.check_level(level[-1])
        return level
    if not isinstance(level, int | str | None):
        raise UsageError("`level=…` must be a number, a range with some in it, or a text such as “1-3”.")
    return None if level is None else roll_party.parse_levels(game, arguments.text("level", level))


def open_party(
    file: str | os.PathLike[str],
    game: Game | GameName = None,
    *,
    level: int | None = None,
    options: Iterable[str] = (),
    only: Who = (),
    reroll: Who = (),
    add: int = 0,
    classes: Iterable[str] = (),
    into: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Party:
    """Those in play of a party file, or of a fillable PDF with what was typed in it. `game` overrules the file's own.

    All are brought to `level` if that is given. `classes` are for those who are rerolled or added. A PDF's characters
    are taken as the party file `into` has them.
    """
    from publisher.party import edit

    path, chosen = arguments.path("file", file), arguments.texts("options", options)
    if level is not None:
        arguments.of_kind("level", level, int)
    if _is_pdf(path):
        from publisher.api import filled

        if into and _is_pdf(arguments.path("into", into)):
            raise UsageError("What was typed is saved in a party file, not in a PDF.", "Name one, like party.yaml.")
        into_party = _opened(into, game, None, chosen, progress) if into else None
        party = filled.brought_back(path, game, level, chosen, into_party)
    else:
        party = _opened(path, game, level, chosen, progress)
    rerolled = edit.find_characters(party, _who("reroll", reroll))
    added = arguments.number("add", add, 0, limits.COUNT)
    dealt = [node for one in arguments.texts("classes", classes) for _, node in arguments.settings({"class": one})]
    if dealt and not (rerolled or added):
        raise UsageError(
            "`classes=…` is for a blank sheet, or for those of a party who are new.", "Drop it, or use `add=1`."
        )
    if rerolled or added:
        if _is_pdf(path):
            raise UsageError("`reroll=…` and `add=…` are for a party file.", "Save the sheet into one first.")
        party = edit.with_new_people(party, rerolled, added, dealt)
    wanted = _who("only", only)
    return edit.with_only(party, wanted, rerolled, added) if wanted else party


def _is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf" and os.path.isfile(path)  # noqa: PTH113 (it never raises)


def _who(name: str, who: Who) -> tuple[str, ...]:
    several = who if isinstance(who, Iterable) and not isinstance(who, str) else [who]
    return tuple(arguments.text(name, one) for one in several)


def _opened(
    file: str | os.PathLike[str],
    game: Game | GameName,
    level: int | None,
    options: tuple[str, ...],
    progress: Progress | None,
) -> Party:
    from publisher.party.load import game_folder, make_party, read_party

    source = read_party(arguments.path("file", file))
    named = source.head.game
    if not isinstance(game, Game):
        game = load_game(game_folder(named, source.head.place.folder) if named and not game else game)
    return make_party(Plan(game), source, None if level is None else game.check_level(level), options, progress)


def gains(party: Party) -> dict[int, list[str]]:
    """By each character's place in `party.characters`: what has changed since the level that their file had."""
    from publisher.party import change_report

    found = (change_report.gains(party.plan, one) for one in arguments.of_kind("party", party, Party).characters)
    return {index: changes for index, changes in enumerate(found) if changes}


def unsaved(party: Party) -> dict[int, list[str]]:
    """By each character's place in `party.characters`: what had to be rolled because their file does not hold it."""
    from publisher.party import change_report

    return change_report.unsaved(arguments.of_kind("party", party, Party))


def survey(
    game: Game, count: int, seed: str, level: Levels, options: Iterable[str], raw: bool, progress: Progress | None
) -> tuple[dict[str, Any], list[Problem]]:
    """Like `odds(roll(…))`, but sooner, and with the warnings."""
    from publisher.engine import odds

    request = roll_party.BatchRequest(
        seed=arguments.seed(seed),
        count=count,
        levels=_levels(arguments.playable(game), level),
        options=arguments.texts("options", options),
        raw=raw,
    )
    return odds.survey(game, request, progress)


def odds(party: Party | Rolls) -> dict[str, Any]:
    """By class: each number's spread, each row's share of the characters, and each rule's share of rerolls."""
    from publisher.engine.odds import tally

    return tally(arguments.of_kind("party", party.batch if isinstance(party, Rolls) else party, Party))


def at_event(party: Party, event: str | None) -> Party:
    """Gives the party with this event in place of its file's, unless that is None."""
    arguments.of_kind("party", party, Party)
    return party if event is None else structs.replace(party, event=arguments.text("event", event))


def party_file(party: Party, folder: str | os.PathLike[str] | None = None, *, event: str | None = None) -> Document:
    """The characters' choices as YAML, for a file that will lie in `folder`.

    For a party that was opened, it is that file with what was rolled or grown put in, and all else as it was typed.
    """
    from publisher.party.save import write_party

    party = at_event(party, event)
    source = party.source
    data = write_party(party, None if folder is None else arguments.path("folder", folder).absolute())
    return Document(
        data=data,
        format="yaml",
        name=file_names.of_party_file(party),
        replaces=(source.on_disk or source.data) if source else None,
    )
