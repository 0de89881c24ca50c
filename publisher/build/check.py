"""Everything that can be wrong with a game, found in one run."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from publisher import limits, sanitize
from publisher.build.book import print_book
from publisher.build.context import BuildContext
from publisher.build.trials import EACH_TRIAL, FIRST_TRIAL, Findings, Trials
from publisher.compose.book.composer import BookComposer
from publisher.engine import roll_party
from publisher.engine.plan import Plan
from publisher.errors import Problem, Problems, UserError
from publisher.game.checks.unused import find_unused
from publisher.game.game import Game, Manuscript, game_error
from publisher.game.load import read_game
from publisher.game.text_files import read_lines
from publisher.media.assets import FontFile
from publisher.output.document import Document
from publisher.parallel import both
from publisher.text.measurer import MissingGlyph

_COMMENT = re.compile(r"^\s*#.*|\s#\W.*")


class Report(NamedTuple):
    game: Game
    book: Document
    rolled: int  # test characters
    warnings: tuple[Problem, ...]
    notes: tuple[Problem, ...]  # one for each inherited part that a hack does without, and why


@contextmanager
def _gathering(problems: Problems) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        _add(problems, error.problems, error.warnings)


def _add(problems: Problems, more: Iterable[Problem], warnings: Iterable[Problem]) -> None:
    """A line that is already known to be wrong would only be reported again in other words."""
    known = {problem.place for problem in problems}
    problems.extend(problem for problem in more if problem.place not in known)
    for warning in warnings:
        problems.warn(warning)


def _take_in(problems: Problems, found: Findings) -> None:
    _add(problems, found.problems, found.warnings)
    told = {problem.place for problem in (*problems, *problems.warnings)}
    _add(
        problems,
        (problem for problem in found.card_problems if problem.place not in told),
        (warning for warning in found.card_warnings if warning.place not in told),
    )


def check_game(
    source: Path | Manuscript, paper: str | None, options: tuple[str, ...], fonts: tuple[FontFile, ...]
) -> Report:
    problems, rolled = Problems(), 0
    folder = source.folder if isinstance(source, Manuscript) else source
    if (game := read_game(source, problems)) is None:
        raise game_error(folder, problems, problems.warnings)
    options, is_whole = game.find_options(options), not (problems or game.book_text.problems)
    broken = {_document_of(problem) for problem in problems}
    press, paper = BuildContext(game, fonts), paper or game.paper
    if not is_whole:
        check_book_text(game, problems)
    if not game.is_manuscript:
        with _gathering(problems):
            problems += islice(_missing_glyphs(press), limits.PROBLEMS)
    trials, requests = Trials(press, paper, broken), list(_requests(game, options))
    can_roll = not broken & {"game", "tables", "generators"}
    for_characters = requests if can_roll and not (game.is_manuscript or broken & {"taste", "character"}) else []
    middle = 1 + len(for_characters) // 7  # the book and the first trial are as much work as about six others

    def first_share() -> tuple[Document | None, list[Findings], list[Findings]]:
        book = _try_book(press, options, paper, problems, is_whole)
        first = [trials.of_characters(one, is_first=True, as_packet=book is not None) for one in for_characters[:1]]
        first += map(trials.of_characters, for_characters[1:middle])
        return book, first, [trials.of_things(name, requests) for name in game.generators if can_roll]

    def second_share() -> tuple[list[Findings], list[Problem]]:
        return [trials.of_characters(one) for one in for_characters[middle:]], list(press.library.warnings)

    if for_characters:
        (book, first, of_things), (later, font_warnings) = both(first_share, second_share)
    else:
        (book, first, of_things), later, font_warnings = first_share(), [], []
    fails_for_everyone = any(found.problems and not found.rolled for found in first[:1])
    for found in (*(first[:1] if fails_for_everyone else first + later), *of_things):
        _take_in(problems, found)
        rolled += found.rolled
    unused = find_unused(game, is_broken=bool(problems))
    problems += [part.problem for part in unused if part.severity == "typo"]
    warnings = (
        *problems.warnings,
        *((*book.warnings, *book.blemishes) if book else ()),
        *press.library.warnings,
        *font_warnings,
        *(part.problem for part in unused if part.severity != "typo"),
    )
    if problems or book is None:
        raise game_error(folder, problems, warnings)
    # A step that fails for one character may fail for another in other words, so each has one note.
    notes_by_step = {note.place: note for found in (*first, *later, *of_things) for note in found.notes}
    notes = (*game.notes, *notes_by_step.values(), *book.left_out)
    return Report(game, book, rolled, tuple(dict.fromkeys(warnings)), tuple(dict.fromkeys(notes)))


def _try_book(
    press: BuildContext, options: tuple[str, ...], paper: str, problems: Problems, is_whole: bool
) -> Document | None:
    book = None
    with _gathering(problems):
        book = print_book(press, options, paper) if is_whole else None
    if cover := press.game.book.cover:  # which this book may not have printed
        with _gathering(problems):
            for notice in cover.content.notices:
                problems.warn(Problem(cover.place, *notice))
    return book


def check_book_text(game: Game, problems: Problems) -> None:
    """Adds the book's mistakes to those of a game that is too broken to print."""
    problems += game.book_text.problems
    can_fill_in = not {_document_of(problem) for problem in problems} & {"game", "tables"}
    composer = BookComposer(game, game.book_text.chapters, (), with_example=False)
    with _gathering(problems):
        if can_fill_in:
            composer.compose()
        else:
            composer.check_tags()
            raise UserError(*composer.problems)


def _document_of(problem: Problem) -> str:
    """`game`, `tables`, `book` and so on."""
    place = problem.place
    return Path(place.file.relative_to(place.folder).parts[0]).stem.lower() if place else "game"


def _requests(game: Game, options: tuple[str, ...]) -> Iterator[roll_party.BatchRequest]:
    """Every level with no option, with each alone and with all; and the bare dice."""
    every, plan = game.options, Plan(game)
    count = max(EACH_TRIAL, 4 * len(game.levels))
    yield roll_party.BatchRequest(seed="check", count=max(count, FIRST_TRIAL), levels=game.levels, options=options)
    yield roll_party.BatchRequest(seed="check raw", count=count, levels=game.levels, options=options, raw=True)
    if plan.seated_steps:
        yield roll_party.BatchRequest(seed="check party", count=7, party=6, levels=game.levels, options=options)
    if plan.party_phase:  # a bond has nobody to name
        yield roll_party.BatchRequest(seed="check alone", count=1, options=options)
    for mix in dict.fromkeys([*((option,) for option in every), every] if every else []):
        yield roll_party.BatchRequest(seed=f"check {len(mix)} {mix[0]}", count=count, levels=game.levels, options=mix)


def _missing_glyphs(press: BuildContext) -> Iterator[Problem]:
    """From the files, since a trial need not happen upon every row."""
    game, style = press.game, press.typesetter.styles.text("body", 10)
    for file in (*game.files, *game.book_text.files):
        for number, line in enumerate(read_lines(file, game.conventions.tag), 1):
            try:
                if not line.isascii():
                    press.typesetter.width(sanitize.clean(sanitize.harmless(_COMMENT.sub("", line))), style)
            except MissingGlyph as missing:
                yield Problem(file.on_line(number), missing.message, missing.cure)
