"""Everything that can be wrong with a game, found in one run."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from publisher.content.game import Game, read_game
from publisher.content.nodes import read_lines
from publisher.documents.book import Manuscript
from publisher.documents.layout import SheetLayout
from publisher.documents.printing import Printed, print_blank, print_book, print_sheets
from publisher.engine import batch
from publisher.engine.export import to_data
from publisher.errors import Problem, UserError
from publisher.language import markup
from publisher.pdf.fonts import FontSet, MissingGlyph

_EACH_TRIAL = 12
_FIRST_TRIAL = 120
_COMMENT = re.compile(r"(^|\s)#\s.*")


class Report(NamedTuple):
    game: Game
    book: Printed
    rolled: int


def check_game(folder: Path, paper: str = "a4", options: tuple[str, ...] = ()) -> Report:
    problems: list[Problem] = []

    @contextmanager
    def gathering() -> Iterator[None]:
        try:
            yield
        except UserError as error:
            # A line that is already known to be wrong would only be reported again in other words.
            known = {problem.place for problem in problems}
            problems.extend(problem for problem in error.problems if problem.place not in known)

    game, book, rolled = read_game(folder, problems, with_book=True), None, 0
    if game is None:
        raise UserError(*problems)
    options, loads = game.find_options(options), not problems
    with gathering():
        problems += _missing_glyphs(game)
    with gathering():
        book = print_book(game, options, paper) if loads else None
        if not loads:
            Manuscript(game, options, with_example=False).whole()
    for index, request in enumerate(_trials(game, options) if loads else ()):
        before = len(problems)
        with gathering():
            trial = batch.roll(game, request)
            rolled += len(trial.characters)
            to_data(trial)
            print_sheets(trial, SheetLayout(paper, packet=not index))
            print_blank(game, request.options, SheetLayout(paper))
        if not index and len(problems) > before and not rolled:
            break  # the steps fail for everyone
    if problems or book is None:
        raise UserError(*problems)
    return Report(game, book, rolled)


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
