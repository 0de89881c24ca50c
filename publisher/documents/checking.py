"""Everything that can be wrong with a game, found in one run."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from publisher import limits
from publisher.content import model
from publisher.content.game import Game, read_game, refusal
from publisher.content.nodes import Scalar, read_lines
from publisher.content.unused import misnamed_files, misspelt_names
from publisher.documents import prose
from publisher.documents.book import Manuscript
from publisher.documents.layout import SheetLayout
from publisher.documents.printing import Printed, print_blank, print_book, print_sheets
from publisher.engine import batch
from publisher.engine.export import to_data
from publisher.errors import Problem, Problems, UserError
from publisher.language import markup
from publisher.language.text import Text
from publisher.language.work import job
from publisher.pdf.fonts import FontSet, MissingGlyph

_EACH_TRIAL = 12
_FIRST_TRIAL = 120
_COMMENT = re.compile(r"^\s*#.*|\s#\W.*")


class Report(NamedTuple):
    game: Game
    book: Printed
    rolled: int


def check_game(folder: Path, paper: str = "a4", options: tuple[str, ...] = ()) -> Report:
    problems = Problems()
    return examine(folder, read_game(folder, problems, with_book=True), problems, paper, options)


def examine(
    folder: Path, game: Game | None, problems: list[Problem], paper: str, options: tuple[str, ...], *, roll: bool = True
) -> Report:
    """Goes on from the problems that reading the game found."""

    @contextmanager
    def gathering() -> Iterator[None]:
        try:
            yield
        except UserError as error:
            # A line that is already known to be wrong would only be reported again in other words.
            known = {problem.place for problem in problems}
            problems.extend(problem for problem in error.problems if problem.place not in known)

    book, rolled = None, 0
    if game is None:
        raise refusal(folder, problems)
    options = game.find_options(options)
    broken = {_document_of(problem) for problem in problems}
    with gathering():
        problems += islice(_missing_glyphs(game), limits.PROBLEMS)
    with gathering():
        if not broken:
            book = print_book(game, options, paper)
        else:
            readable = _only_words(game, problems, fill_in=not broken & {"game", "tables"})
            Manuscript(readable, options, with_example=False).whole()
    roll = roll and not broken & {"game", "tables", "character"}
    for index, request in enumerate(_trials(game, options) if roll else ()):
        before = len(problems)
        with gathering():
            trial = batch.roll(game, request)
            rolled += len(trial.characters)
            to_data(trial)
            if "sheet" not in broken:
                print_sheets(trial, SheetLayout(paper, packet=not index and book is not None))
                print_blank(game, request.options, SheetLayout(paper))
        if not index and len(problems) > before and not rolled:
            break  # the steps fail for everyone
    problems += misnamed_files(folder)
    if not problems:
        problems += islice(misspelt_names(game), limits.PROBLEMS)
    if problems or book is None:
        raise refusal(folder, problems)
    return Report(game, book, rolled)


def _document_of(problem: Problem) -> str:
    """`game`, `tables`, `book` and so on."""
    place = problem.place
    return Path(place.file.relative_to(place.folder).parts[0]).stem.lower() if place else "game"


def _only_words(game: Game, problems: list[Problem], fill_in: bool) -> Game:
    """Checks the prose's tags. Unless the game's values can be trusted, nothing is left in the book that uses them."""
    job.begin({}, limits.BOOK_WORK)

    def words(text: Scalar | None) -> Scalar | None:
        if not text or job.left < 0:
            return None
        before = len(problems)
        bare = prose.without_tags(text, game.book_shapes, problems)
        return text if fill_in and len(problems) == before and "example" not in text else bare

    chapters = []
    for chapter in game.chapters:
        sections = [structs.replace(section, text=words(section.text)) for section in chapter.sections]
        if not fill_in:
            chapter = structs.replace(chapter, when=None)
            sections = [structs.replace(section, when=None, table=None, stats={}) for section in sections]
        chapters.append(structs.replace(chapter, text=words(chapter.text), sections=tuple(sections)))
    lost = {problem.place.file for problem in problems if problem.place and _document_of(problem) == "book"}
    if lost - {part.place.file for chapter in game.chapters for part in (chapter, *chapter.sections)}:
        chapters.append(_every_target(game))
    return structs.replace(game, chapters=tuple(chapters))


def _every_target(game: Game) -> model.Chapter:
    """Stands in for a chapter that could not be read, to which any cross-reference might lead."""
    text, place = "\n".join(line for file in game.files for line in read_lines(file.file)), game.manifest.place
    targets = set(re.findall(r"\]\(#([\w-]+)\)", text))
    sections = tuple(model.Section(place=place, title=Text(target.replace("_", " "))) for target in targets)
    return model.Chapter(place=place, title=Text(""), sections=sections)


def _trials(game: Game, options: tuple[str, ...]) -> Iterator[batch.Request]:
    """Every level with no option, with each alone and with all; and the bare dice."""
    every = tuple(option.id for option in game.manifest.options)
    count = max(_EACH_TRIAL, 4 * len(game.levels))
    yield batch.Request(seed="check", count=max(count, _FIRST_TRIAL), levels=game.levels, options=options)
    yield batch.Request(seed="check raw", count=count, levels=game.levels, options=options, raw=True)
    for mix in dict.fromkeys([*((option,) for option in every), every] if every else []):
        yield batch.Request(seed=f"check {len(mix)} {mix[0]}", count=count, levels=game.levels, options=mix)


def _missing_glyphs(game: Game) -> Iterator[Problem]:
    """From the files, since a trial need not happen upon every row."""
    fonts = FontSet(game.theme.fonts)
    for file in game.files:
        for number, line in enumerate(read_lines(file.file), 1):
            if not line.isascii():
                text = markup.clean(markup.harmless(_COMMENT.sub("", line)))
                try:
                    for letter in dict.fromkeys(text):
                        fonts.face_with(letter, text, "body", False, False)
                except MissingGlyph as missing:
                    yield Problem(file._replace(line=number), missing.message, missing.cure)
