"""Checks a game for `publish check`: loads it, prints its book, rolls test characters, and reports every problem."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from publisher import limits, sanitize
from publisher.build.book import print_book
from publisher.build.context import BuildContext
from publisher.build.trials import TrialResult, TrialRunner, trial_requests
from publisher.compose.book.composer import BookComposer
from publisher.errors import Problem, Problems, UserError
from publisher.game.checks.unused import find_unused
from publisher.game.game import Game, Manuscript, game_error
from publisher.game.load import read_game
from publisher.game.text_files import read_lines
from publisher.media.assets import FontFile
from publisher.output.document import Document
from publisher.parallel import run_both
from publisher.text.measurer import MissingGlyph

_COMMENT = re.compile(r"^\s*#.*|\s#\W.*")


class Report(NamedTuple):
    """The result of checking a game that has no errors."""

    game: Game
    book: Document
    rolled: int  # test characters
    warnings: tuple[Problem, ...]
    notes: tuple[Problem, ...]  # one for each inherited part that a hack does without, and why


class _PrintResults(NamedTuple):
    """What one process found by printing."""

    book: Document | None
    character_trials: list[TrialResult]
    generator_trials: list[TrialResult]
    font_warnings: list[Problem]


def check_game(
    source: Path | Manuscript, paper: str | None, options: tuple[str, ...], fonts: tuple[FontFile, ...]
) -> Report:
    """Returns a report on a game, or raises one error that holds all of its problems."""
    problems = Problems()
    folder = source.folder if isinstance(source, Manuscript) else source
    if (game := read_game(source, problems)) is None:
        raise game_error(folder, problems, problems.warnings)
    options, has_loaded_cleanly = game.find_options(options), not (problems or game.book_text.problems)
    broken_parts, context = _parts_with(problems), BuildContext(game, fonts)
    if not has_loaded_cleanly:
        check_book_text(game, problems)
    if not game.is_manuscript:
        with _collect_errors(problems):
            problems += islice(_missing_glyphs(context), limits.PROBLEMS)

    book, character_trials, generator_trials, font_warnings = _print_everything(
        context, paper or game.paper, options, broken_parts, problems, can_print_book=has_loaded_cleanly
    )
    if character_trials and character_trials[0].problems and not character_trials[0].rolled:
        del character_trials[1:]  # nobody can be rolled, so the others would only say the same
    trials = [*character_trials, *generator_trials]
    for trial in trials:
        _add_trial_result(problems, trial)

    unused = find_unused(game, is_broken=bool(problems))
    problems += [part.problem for part in unused if part.severity == "typo"]
    warnings = (
        *problems.warnings,
        *((*book.warnings, *book.blemishes) if book else ()),
        *font_warnings,
        *(part.problem for part in unused if part.severity != "typo"),
    )
    if problems or book is None:
        raise game_error(folder, problems, warnings)
    # A step that fails for one character may fail for another in other words, so each has one note.
    notes_by_step = {note.place: note for trial in trials for note in trial.notes}
    notes = (*game.notes, *notes_by_step.values(), *book.left_out)
    rolled = sum(trial.rolled for trial in trials)
    return Report(game, book, rolled, tuple(dict.fromkeys(warnings)), tuple(dict.fromkeys(notes)))


def check_book_text(game: Game, problems: Problems) -> None:
    """Adds the mistakes in the book's text to the problems of a game that is too broken to print."""
    problems += game.book_text.problems
    composer = BookComposer(game, game.book_text.chapters, (), with_example=False)
    with _collect_errors(problems):
        if _parts_with(problems) & {"game", "tables"}:  # then its formulas cannot be evaluated
            composer.chapter_composer.check_tags()
            _add_new(problems, dict.fromkeys(composer.problems), ())
        else:
            composer.compose()


def _print_everything(
    context: BuildContext,
    paper: str,
    options: tuple[str, ...],
    broken_parts: set[str],
    problems: Problems,
    can_print_book: bool,
) -> _PrintResults:
    """Prints the book and runs every trial that the broken parts allow, in two processes if there are characters."""
    game = context.game
    runner, requests = TrialRunner(context, paper, broken_parts), list(trial_requests(game, options))
    can_roll = not broken_parts & {"game", "tables", "generators"}
    can_roll_characters = can_roll and not (game.is_manuscript or broken_parts & {"taste", "character"})
    middle = 1 + len(requests) // 7  # the book and the first trial are as much work as about six other trials

    def first_share() -> _PrintResults:
        book, characters = None, []
        if can_print_book:
            with _collect_errors(problems):
                book = print_book(context, options, paper)
        _check_cover_picture(game, problems)
        if can_roll_characters:
            characters.append(runner.try_characters(requests[0], with_classes=True, as_packet=book is not None))
            characters += map(runner.try_characters, requests[1:middle])
        generators = [runner.try_generator(name, requests) for name in game.generators if can_roll]
        return _PrintResults(book, characters, generators, list(context.library.warnings))

    def second_share() -> _PrintResults:
        characters = list(map(runner.try_characters, requests[middle:]))
        return _PrintResults(None, characters, [], list(context.library.warnings))

    if not can_roll_characters:
        return first_share()
    first, second = run_both(first_share, second_share)
    return first._replace(
        character_trials=first.character_trials + second.character_trials,
        font_warnings=first.font_warnings + second.font_warnings,
    )


def _check_cover_picture(game: Game, problems: Problems) -> None:
    """Reads the covers' pictures, since the book that was printed may have had no cover."""
    for picture in filter(None, [game.book.cover, game.book.back_cover]):
        with _collect_errors(problems):
            for warning in picture.warnings:
                problems.warn(warning)


def _missing_glyphs(context: BuildContext) -> Iterator[Problem]:
    """Yields each line of the game's files that has a letter in no font. A trial need not happen upon every row."""
    game, style = context.game, context.typesetter.styles.text("body", 10)
    language = game.conventions.tag
    lines = [(file.on_line(n), line) for file in game.files for n, line in enumerate(read_lines(file, language), 1)]
    for place, line in (*lines, *game.book_text.lines(language)):
        try:
            if not line.isascii():
                context.typesetter.width(
                    sanitize.clean(sanitize.mask_control_characters(_COMMENT.sub("", line))), style
                )
        except MissingGlyph as missing:
            yield Problem(place, missing.message, missing.cure)


def _parts_with(problems: Iterable[Problem]) -> set[str]:
    """Returns the parts of a game's folder that the problems are in: `game`, `tables`, `book` and so on."""
    return {
        Path(place.file.relative_to(place.folder).parts[0]).stem.lower() if place else "game"
        for place, _, _ in problems
    }


@contextmanager
def _collect_errors(problems: Problems) -> Iterator[None]:
    """Adds the problems of a `UserError` that is raised within the block to the list, and carries on."""
    try:
        yield
    except UserError as error:
        _add_new(problems, error.problems, error.warnings)


def _add_new(problems: Problems, more: Iterable[Problem], warnings: Iterable[Problem]) -> None:
    """Adds problems and warnings. A line that is known to be wrong would only be reported again in other words."""
    known_places = {problem.place for problem in problems}
    problems.extend(problem for problem in more if problem.place not in known_places)
    for warning in warnings:
        problems.warn(warning)


def _add_trial_result(problems: Problems, trial: TrialResult) -> None:
    _add_new(problems, trial.problems, trial.warnings)
    known_places = {problem.place for problem in (*problems, *problems.warnings)}
    _add_new(
        problems,
        (problem for problem in trial.card_problems if problem.place not in known_places),
        (warning for warning in trial.card_warnings if warning.place not in known_places),
    )
