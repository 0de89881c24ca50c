"""Rolls test characters and things for `publish check`, and lays them out as if for printing, to see what fails."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from publisher.build.context import BuildContext
from publisher.build.decks import DeckCheck
from publisher.build.roll_results import print_things
from publisher.build.sheet_options import SheetOptions
from publisher.build.sheets import print_blank, print_sheets
from publisher.compose.book.generator_blocks import generated_text
from publisher.compose.sheet.classes import classes_of
from publisher.engine.generators import generate
from publisher.engine.json_export import character_data
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.engine.roll_party import BatchRequest, roll
from publisher.errors import Problem, UserError
from publisher.game.game import Game
from publisher.layout.frame import Frame, Placed
from publisher.text.shaper import Font

_TRIAL_SIZE, _FIRST_TRIAL_SIZE = 12, 120  # characters


class TrialResult(Struct):
    rolled: int = 0  # characters
    problems: tuple[Problem, ...] = ()
    warnings: list[Problem] = []
    notes: list[Problem] = []  # of the inherited steps that were left out
    card_problems: list[Problem] = []
    card_warnings: list[Problem] = []  # of the decks that a hack inherits, which it may never print


def trial_requests(game: Game, options: tuple[str, ...]) -> Iterator[BatchRequest]:
    """Yields batches that cover every level with the given options, with each option alone, with all, and raw."""
    levels, plan = game.levels, Plan(game)
    count = max(_TRIAL_SIZE, 4 * len(levels))
    yield BatchRequest(seed="check", count=max(count, _FIRST_TRIAL_SIZE), levels=levels, options=options)
    yield BatchRequest(seed="check raw", count=count, levels=levels, options=options, raw=True)
    if plan.seated_steps:
        yield BatchRequest(seed="check party", count=7, party=6, levels=levels, options=options)
    if plan.party_phase:  # a bond has nobody to name
        yield BatchRequest(seed="check alone", count=1, options=options)
    for mix in dict.fromkeys([*((option,) for option in game.options), game.options] if game.options else []):
        yield BatchRequest(seed=f"check {len(mix)} {mix[0]}", count=count, levels=levels, options=mix)


class TrialRunner:
    """A trial runner makes the test printings of `publish check`. Each stands alone, so any process may run it.

    `broken_parts` names the parts of the game, such as `sheet`, that are known to be wrong and not worth trying.
    """

    def __init__(self, context: BuildContext, paper: str, broken_parts: set[str]) -> None:
        self.game, self.paper, self.broken_parts = context.game, paper, broken_parts
        self.context, self.decks = _TrialContext(context), DeckCheck(context)

    def try_characters(self, request: BatchRequest, with_classes: bool = False, as_packet: bool = False) -> TrialResult:
        """Rolls a batch and sets its sheets, its cards and a blank sheet; `with_classes`, one for each class too."""
        result = TrialResult()
        try:
            party = roll(self.game, request)
            result.rolled = len(party.characters)
            _try_export(party, result)
            if "sheet" not in self.broken_parts:
                sheets = print_sheets(self.context, party, SheetOptions(self.paper, packet=as_packet))
                classes = classes_of(self.game, request.options)[:_FIRST_TRIAL_SIZE] if with_classes else ()
                blanks = print_blank(self.context, request.options, SheetOptions(self.paper), (None, *classes))
                result.warnings += [*sheets.warnings, *blanks.warnings]
            if "decks" not in self.broken_parts:
                for name, deck in self.game.decks.items():
                    is_inherited = deck.place.folder != self.game.folder
                    card_problems = result.card_warnings if is_inherited else result.card_problems
                    card_problems += self.decks.problems(name, party)
        except UserError as error:
            result.problems, result.warnings = error.problems, [*result.warnings, *error.warnings]
        return result

    def try_generator(self, generator: str, requests: Iterable[BatchRequest]) -> TrialResult:
        """Rolls a generator's things for each request, and sets a few of the first batch."""
        result = TrialResult()
        try:
            for index, request in enumerate(requests):
                batch = generate(self.game, generator, request)
                _try_export(batch, result)
                generated_text(batch)
                if not index:
                    sample = structs.replace(batch, characters=batch.characters[:_TRIAL_SIZE])
                    print_things(self.context, sample, self.paper)
        except UserError as error:
            result.problems, result.warnings = error.problems, [*result.warnings, *error.warnings]
        return result


class _TrialContext(BuildContext):
    """A context that shares another's fonts and caches. Nobody reads its files, so it draws only what can fail."""

    def __init__(self, context: BuildContext) -> None:
        vars(self).update(vars(context))

    def pages_to_draw(self, pages: Iterable[Frame]) -> Iterator[Frame]:
        """Yields one page that has every picture of these pages, and each of their letters in each font."""
        seen, letters_by_font, samples = set[Frame](), dict[Font, set[str]](), list[Placed]()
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
                    if not (letters := letters_by_font.setdefault(run.font, set())).issuperset(run.text):
                        letters.update(run.text)
                        is_new = True
                if is_new:
                    sample = Frame(frame.width, frame.height, runs=frame.runs, picture=frame.picture)
                    samples.append(Placed(0, 0, sample))
        yield Frame(1, 1, samples)


def _try_export(batch: Party, result: TrialResult) -> None:
    """Works out each character's JSON, which evaluates all of its formulas."""
    for character in batch.characters:
        character_data(batch.plan, character)
        result.notes += character.notes
    result.warnings += batch.warnings
