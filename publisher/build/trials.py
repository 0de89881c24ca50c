"""Test characters and things, rolled and set as if for printing. Each trial stands alone, so any core may run it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from publisher.build.context import BuildContext
from publisher.build.decks import DeckCheck
from publisher.build.roll_results import print_things
from publisher.build.sheet_options import SheetOptions
from publisher.build.sheets import print_blank, print_sheets
from publisher.compose.book.generator_blocks import generated_text
from publisher.compose.sheet.classes import classes_of
from publisher.engine import roll_party
from publisher.engine.generators import generate
from publisher.engine.json_export import character_data
from publisher.engine.party import Party
from publisher.errors import Problem, UserError
from publisher.layout.frame import Frame, Placed
from publisher.text.shaper import Font

EACH_TRIAL = 12
FIRST_TRIAL = 120


class Findings(Struct):
    rolled: int = 0
    problems: tuple[Problem, ...] = ()
    warnings: list[Problem] = []
    notes: list[Problem] = []  # of the inherited steps that were left out
    card_problems: list[Problem] = []
    card_warnings: list[Problem] = []


class _Rehearsal(BuildContext):
    """It shares a press's type. Nobody reads its files, so it draws only what can fail to be written."""

    def __init__(self, press: BuildContext) -> None:
        vars(self).update(vars(press))

    def pages_to_draw(self, pages: Iterable[Frame]) -> Iterable[Frame]:
        return _sample(pages)


def _sample(pages: Iterable[Frame]) -> Iterator[Frame]:
    """One page, with every picture of these and each letter in each font."""
    seen, letters, kept = set[Frame](), dict[Font, set[str]](), list[Placed]()
    for page in pages:
        waiting = [page]
        while waiting:
            if (frame := waiting.pop()) in seen:
                continue
            seen.add(frame)
            for child in frame.children:
                waiting.append(child.frame)
            is_new = frame.picture is not None
            for run in frame.runs:
                if not (known := letters.setdefault(run.font, set())).issuperset(run.text):
                    known.update(run.text)
                    is_new = True
            if is_new:
                kept.append(Placed(0, 0, Frame(frame.width, frame.height, runs=frame.runs, picture=frame.picture)))
    yield Frame(1, 1, kept)


class Trials:
    """`broken` names the game's documents that are not worth trying."""

    def __init__(self, press: BuildContext, paper: str, broken: set[str]) -> None:
        self.game, self.press, self.paper, self.broken = press.game, _Rehearsal(press), paper, broken
        self.decks = DeckCheck(press)

    def of_characters(
        self, request: roll_party.BatchRequest, is_first: bool = False, as_packet: bool = False
    ) -> Findings:
        found, press = Findings(), self.press
        try:
            trial = roll_party.roll(self.game, request)
            found.rolled = len(trial.characters)
            _export(trial, found)
            if "sheet" not in self.broken:
                sheets = print_sheets(press, trial, SheetOptions(self.paper, packet=as_packet))
                classes = classes_of(self.game, request.options)[:FIRST_TRIAL] if is_first else ()
                blanks = print_blank(press, request.options, SheetOptions(self.paper), (None, *classes))
                found.warnings += [*sheets.warnings, *blanks.warnings]
            if "decks" not in self.broken:
                for name, deck in self.game.decks.items():
                    is_inherited = deck.place.folder != self.game.folder
                    (found.card_warnings if is_inherited else found.card_problems).extend(
                        self.decks.problems(name, trial)
                    )
        except UserError as error:
            found.problems, found.warnings = error.problems, [*found.warnings, *error.warnings]
        return found

    def of_things(self, generator: str, requests: Iterable[roll_party.BatchRequest]) -> Findings:
        found = Findings()
        try:
            for index, request in enumerate(requests):
                batch = generate(self.game, generator, request)
                _export(batch, found)
                generated_text(batch)
                if not index:
                    some = structs.replace(batch, characters=batch.characters[:EACH_TRIAL])
                    print_things(self.press, some, self.paper)
        except UserError as error:
            found.problems, found.warnings = error.problems, [*found.warnings, *error.warnings]
        return found


def _export(batch: Party, found: Findings) -> None:
    for character in batch.characters:
        character_data(batch.plan, character)
        found.notes += character.notes
    found.warnings += batch.warnings
