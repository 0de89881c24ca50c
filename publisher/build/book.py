"""Prints a game's book."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal, TypeVar

from msgspec import structs

from publisher.build.context import BuildContext
from publisher.build.filler_pages import blank_sheet, clear_of_the_gutter, padding
from publisher.build.sheet_options import half_of
from publisher.compose.book.composer import BookComposer
from publisher.compose.book.plain_fallback import simplify_book
from publisher.document.prose import Book, Paragraph
from publisher.errors import Problem, UserError
from publisher.game.game import Game
from publisher.game.text_files import read_lines
from publisher.game.yaml.model_builder import ANY_PAPER
from publisher.layout import imposition
from publisher.layout.book.covers import CoverSetter
from publisher.layout.book.fragments import stacked_whole
from publisher.layout.book.setter import BookSetter
from publisher.layout.frame import Element, Frame, tagged
from publisher.layout.paper import Paper
from publisher.layout.paragraph import at
from publisher.output.document import Document

_MOST_SIMPLIFIED = 30
_MOST_LETTERS_TOLD = 5
_PAGES_TO_A_LEAF = 4  # of a booklet
T = TypeVar("T")


def print_book(
    press: BuildContext,
    options: tuple[str, ...],
    paper: str,
    flip: Literal["short", "long"] | None = None,
    setter_for: Callable[..., BookSetter] = BookSetter,
) -> Document:
    """With `flip` it is a booklet, whose leaves the printer turns on that edge."""
    printer = partial(_printed, press, options, paper, flip, setter_for)
    printed, warnings = forgiving(press, options, printer, is_bound=flip is not None)
    return structs.replace(printed, warnings=(*warnings, *printed.warnings))


def forgiving(
    press: BuildContext, options: tuple[str, ...], printer: Callable[[Book], T], is_bound: bool
) -> tuple[T, tuple[Problem, ...]]:
    """Composes the book and prints it. A hack that is over its budget of pages does without its inherited extras."""
    game, chapters = press.game, press.game.chapters
    try:
        return _simplifying(press, BookComposer(game, chapters, options), printer, is_bound)
    except UserError as error:
        if not (game.book_text.bare and game.book.pages and error.problems[0].place == game.book.place):
            raise
    return _simplifying(press, BookComposer(game, game.book_text.bare, options), printer, is_bound)


def _simplifying(
    press: BuildContext, composer: BookComposer, printer: Callable[[Book], T], is_bound: bool
) -> tuple[T, tuple[Problem, ...]]:
    """What cannot be set in a manuscript is made simpler, with a warning."""
    game = press.game
    book, problems = composer.compose(is_bound), composer.problems
    for attempts_left in range(_MOST_SIMPLIFIED if game.is_manuscript else 0, -1, -1):
        try:
            printed = printer(book)
            break
        except UserError as error:
            first = error.problems[0]
            if not attempts_left or (simpler := simplify_book(book, first.place)) == book:
                raise
            book = simpler
            problems.warn(first._replace(message=f"{first.message} Its words print without it."))
    return printed, (*game.book_text.warnings, *problems.warnings, *_missing_letters(press))


class Body:
    """All that is between the covers. With the pages `before` and `after` it, it should make a `multiple`."""

    def __init__(
        self,
        press: BuildContext,
        book: Book,
        options: tuple[str, ...],
        paper: Paper,
        budget: int | None,
        multiple: int,
        before: int,
        after: int,
        setter_for: Callable[..., BookSetter] = BookSetter,
    ) -> None:
        self.book, self.paper, self.budget, self.before = book, paper, budget, before
        self.setter = setter = setter_for(press.typesetter, paper, book.blocks, 1 + before)
        self.credits = setter.credits(book.credits, setter.fitter.normal, 2) if book.credits else []
        self.sheet = blank_sheet(press, options, paper) if press.game.book.sheet else []
        setter.first_page += len(self.credits) if before else 0
        others = len(self.credits) + len(self.sheet)
        if budget:
            self.laid = setter.fitted(max(budget - others, 1), budget, book.place)
        else:
            self.laid = setter.fitter.tidiest(multiple, others + before + after)
        if not press.game.is_manuscript:
            setter.refuse_overruns()
        self.count = self.laid.pages + others

    def pages(self) -> list[Frame]:
        text = self.setter.pages(self.laid, self.book.title, self.book.background)
        sheet = clear_of_the_gutter(self.sheet, self.paper, self.setter.first_page + self.laid.pages)
        return [*self.credits, *text, *sheet] if self.before else [*text, *sheet, *self.credits]

    def described(self, printed: Document) -> Document:
        blemishes, long_tables = self.setter.proof(self.laid)
        return structs.replace(
            printed,
            budget=self.budget,
            type_size=self.laid.setting.size,
            warnings=(*self.setter.overruns, *printed.warnings),
            blemishes=tuple(blemishes),
            long_tables=tuple(long_tables),
        )


def back_cover(press: BuildContext, covers: CoverSetter) -> Frame:
    setter = BookSetter(press.typesetter, covers.paper, ())
    align = "centre" if covers.own.align == "centre" else "left"
    blocks = [
        structs.replace(block, align=block.align or align) if isinstance(block, Paragraph) else block
        for block in covers.cover.blurb or ()
    ]
    return covers.back(lambda size, width: stacked_whole(setter.block(blocks, size, width)))


def _printed(
    press: BuildContext,
    options: tuple[str, ...],
    paper: str,
    flip: Literal["short", "long"] | None,
    setter_for: Callable[..., BookSetter],
    book: Book,
) -> Document:
    game, size = press.game, half_of(paper, "`booklet=True`") if flip else Paper.named(paper)
    front, back = list[Frame](), list[Frame]()
    with at(book):
        if cover := book.cover:
            covers = CoverSetter(press.typesetter, size, cover)
            front = [press.typesetter.traced(covers.front(), book.opening.place)]
            back = [] if cover.blurb is None else [back_cover(press, covers)]
        budget = stated_budget(game, size, flip is not None)
        multiple = _PAGES_TO_A_LEAF if flip else 1
        body = Body(press, book, options, size, budget, multiple, len(front), len(back), setter_for)
        pages = [*front, *body.pages()]
        lacking = -(len(pages) + len(back)) % multiple
        pages += padding(press, options, size, len(pages) + 1, lacking) + back
    if flip:
        sides = imposition.booklet(Paper.named(paper), pages, flip)
        printed = press.write(sides, game.word("rulebook"), flip, is_tagged=False)
    else:
        whole = Element("part")
        printed = press.write((tagged(page, whole) for page in pages), game.word("rulebook"), "long")
    return structs.replace(body.described(printed), covers=len(front) + len(back))


def stated_budget(game: Game, size: Paper, is_a_booklet: bool) -> int | None:
    """A booklet has none but its own, unless its pages are the size that the game is made for."""
    budgets = {name.lower(): pages for name, pages in game.book.pages.items()}
    if is_a_booklet and ("booklet" in budgets or not size.is_like(Paper.named(game.paper))):
        return budgets.get("booklet")
    named = (
        pages
        for name, pages in budgets.items()
        if name not in (ANY_PAPER, "booklet") and size.is_like(Paper.named(name))
    )
    return next(named, budgets.get(ANY_PAPER))


def _missing_letters(press: BuildContext) -> Iterator[Problem]:
    """At the first line that has each, and only the first few, since a whole script may be missing."""
    missing = list((press.library.missing_glyphs or {}).items())
    lines = [
        (file.on_line(number), line)
        for file in press.game.book_text.files
        for number, line in enumerate(read_lines(file, press.game.conventions.tag) if missing else (), 1)
    ]
    for index, (letter, fault) in enumerate(missing[:_MOST_LETTERS_TOLD], 1):
        place = next((place for place, line in lines if letter in line), press.game.manifest.place)
        more = f" So do {len(missing) - index:,} more letters." if index == _MOST_LETTERS_TOLD < len(missing) else ""
        yield Problem(
            place, f"{fault.message} It prints as a box.{more}", "Give a font file that has it with `fonts=…`."
        )
