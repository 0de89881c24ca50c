"""Everything that can be wrong with a game, found in one run."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from publisher import limits
from publisher.compose.book import BookComposer
from publisher.compose.prose import Prose
from publisher.content import model
from publisher.content.assets import FontFile
from publisher.content.game import Game, refusal
from publisher.content.loading import read_game
from publisher.content.nodes import Scalar, read_lines
from publisher.content.unused import loose_ends
from publisher.engine import rolling
from publisher.engine.export import character_data
from publisher.errors import Problem, Problems, UserError
from publisher.language import markup
from publisher.language.scope import Scope
from publisher.language.text import Text
from publisher.language.work import Allowance
from publisher.output.document import Document
from publisher.printing.book import print_book
from publisher.printing.options import SheetLayout
from publisher.printing.press import Press
from publisher.printing.sheets import print_blank, print_sheets
from publisher.text.measuring import MissingGlyph

_EACH_TRIAL = 12
_FIRST_TRIAL = 120
_COMMENT = re.compile(r"^\s*#.*|\s#\W.*")


class Report(NamedTuple):
    game: Game
    book: Document
    rolled: int  # test characters
    warnings: tuple[Problem, ...]


@contextmanager
def _gathering(problems: Problems) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        # A line that is already known to be wrong would only be reported again in other words.
        known = {problem.place for problem in problems}
        problems.extend(problem for problem in error.problems if problem.place not in known)


def check_game(folder: Path, paper: str, options: tuple[str, ...], fonts: tuple[FontFile, ...]) -> Report:
    problems, book, rolled = Problems(), None, 0
    if (game := read_game(folder, problems)) is None:
        raise refusal(folder, problems, problems.warnings)
    options, is_whole = game.find_options(options), not (problems or game.book_text.problems)
    broken = {_document_of(problem) for problem in problems}
    press = Press(game, fonts)
    if not is_whole:
        examine_words(game, problems)
    with _gathering(problems):
        problems += islice(_missing_glyphs(press), limits.PROBLEMS)
    with _gathering(problems):
        book = print_book(press, options, paper) if is_whole else None
    for index, request in enumerate(() if broken & {"game", "tables", "character"} else _trials(game, options)):
        before = len(problems)
        with _gathering(problems):
            trial = rolling.roll(game, request)
            rolled += len(trial.characters)
            for character in trial.characters:
                character_data(game, character)
            for warning in trial.warnings:
                problems.warn(warning)
            if "sheet" not in broken:
                print_sheets(press, trial, SheetLayout(paper, packet=not index and book is not None))
                print_blank(press, request.options, SheetLayout(paper))
        if not index and len(problems) > before and not rolled:
            break  # the steps fail for everyone
    ends = loose_ends(game, is_broken=bool(problems))
    problems += [end.problem for end in ends if end.weight == "slip"]
    warnings = (
        *problems.warnings,
        *(book.warnings if book else ()),
        *press.library.warnings,
        *(end.problem for end in ends if end.weight != "slip"),
    )
    if problems or book is None:
        raise refusal(folder, problems, warnings)
    return Report(game, book, rolled, tuple(dict.fromkeys(warnings)))


def examine_words(game: Game, problems: Problems) -> None:
    """Adds the book's mistakes to those of a game that is too broken to print."""
    problems += game.book_text.problems
    can_fill_in = not {_document_of(problem) for problem in problems} & {"game", "tables"}
    with _gathering(problems):
        BookComposer(game, _only_words(game, problems, can_fill_in), (), with_example=False).whole()


def _document_of(problem: Problem) -> str:
    """`game`, `tables`, `book` and so on."""
    place = problem.place
    return Path(place.file.relative_to(place.folder).parts[0]).stem.lower() if place else "game"


def _only_words(game: Game, problems: Problems, fill_in: bool) -> tuple[model.Chapter, ...]:
    """Checks the prose's tags. Unless the game's values can be trusted, nothing is left in the book that uses them."""
    prose = Prose(game, Scope({}, Allowance(limits.BOOK_WORK)), problems)

    def words(text: Scalar | None) -> Scalar | None:
        if not text or prose.scope.allowance.is_spent:
            return None
        before = len(problems)
        bare = prose.without_tags(text)
        return text if fill_in and len(problems) == before and "example" not in text else bare

    chapters = []
    for chapter in game.book_text.chapters:
        sections = [structs.replace(section, text=words(section.text)) for section in chapter.sections]
        if not fill_in:
            chapter = structs.replace(chapter, when=None)
            sections = [structs.replace(section, when=None, table=None, stats={}) for section in sections]
        chapters.append(structs.replace(chapter, text=words(chapter.text), sections=tuple(sections)))
    lost = {problem.place.file for problem in problems if problem.place and _document_of(problem) == "book"}
    if lost - {part.place.file for chapter in game.book_text.chapters for part in (chapter, *chapter.sections)}:
        chapters.append(_every_target(game))
    return tuple(chapters)


def _every_target(game: Game) -> model.Chapter:
    """Stands in for a chapter that could not be read, to which any cross-reference might lead."""
    text = "\n".join(line for file in game.book_text.files for line in read_lines(file.file))
    place = game.manifest.place
    targets = set(re.findall(r"\]\(#([\w-]+)\)", text))
    sections = tuple(model.Section(place=place, title=Text(target.replace("_", " "))) for target in targets)
    return model.Chapter(place=place, title=Text(""), sections=sections)


def _trials(game: Game, options: tuple[str, ...]) -> Iterator[rolling.Request]:
    """Every level with no option, with each alone and with all; and the bare dice."""
    every = game.options
    count = max(_EACH_TRIAL, 4 * len(game.levels))
    yield rolling.Request(seed="check", count=max(count, _FIRST_TRIAL), levels=game.levels, options=options)
    yield rolling.Request(seed="check raw", count=count, levels=game.levels, options=options, raw=True)
    for mix in dict.fromkeys([*((option,) for option in every), every] if every else []):
        yield rolling.Request(seed=f"check {len(mix)} {mix[0]}", count=count, levels=game.levels, options=mix)


def _missing_glyphs(press: Press) -> Iterator[Problem]:
    """From the files, since a trial need not happen upon every row."""
    game, style = press.game, press.typesetter.styles.text("body", 10)
    for file in (*game.files, *game.book_text.files):
        for number, line in enumerate(read_lines(file.file), 1):
            try:
                if not line.isascii():
                    press.typesetter.width(markup.clean(markup.harmless(_COMMENT.sub("", line))), style)
            except MissingGlyph as missing:
                yield Problem(file.on_line(number), missing.message, missing.cure)
