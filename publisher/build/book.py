"""Prints a game's book as a PDF: composes it, lays it out, and decides what to do when something does not fit."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Generic, Literal, NamedTuple, TypeVar

from msgspec import structs

from publisher.build.book_body import BookBody, PageCounts, lay_out_body, page_budget
from publisher.build.context import BuildContext, Duplex, Overruns
from publisher.build.filler_pages import padding_pages
from publisher.build.sheet_options import half_paper
from publisher.compose.book.composer import BookComposer
from publisher.compose.book.plain_fallback import simplify_book
from publisher.document.prose import Book
from publisher.errors import Problem, Problems, UserError
from publisher.layout import imposition
from publisher.layout.book.overflow import Misfits
from publisher.layout.errors import errors_at
from publisher.layout.frame import Element, Frame, tagged
from publisher.layout.paper import Paper
from publisher.output.document import Document

_MAX_SIMPLIFYING_ROUNDS = 30  # each lays the book out again
_MAX_MISSING_LETTERS_NAMED = 5
_BOOKLET_PAGES_PER_SHEET = 4

Printed = TypeVar("Printed")
Flip = Literal["short", "long"]


class PrintedBook(NamedTuple, Generic[Printed]):
    result: Printed
    warnings: tuple[Problem, ...]
    left_out: tuple[Problem, ...]  # a note for each inherited part that the book does without


def print_book(context: BuildContext, options: tuple[str, ...], paper: str, flip: Flip | None = None) -> Document:
    """Returns the book as a PDF. With `flip` it is a booklet, whose sheets the printer turns on that edge."""
    printer = partial(_print_pdf, context, options, paper, flip)
    document, warnings, left_out = compose_and_print(context, options, printer, is_bound=flip is not None)
    return structs.replace(document, warnings=(*warnings, *document.warnings), left_out=left_out)


def compose_and_print(
    context: BuildContext,
    options: tuple[str, ...],
    printer: Callable[[Book], Printed | Misfits | Overruns],
    is_bound: bool,
    is_folded: bool = False,
) -> PrintedBook[Printed]:
    """Composes the book and returns what `printer` makes of it, with warnings. Refuses a book that does not fit."""
    game = context.game
    composer = BookComposer(game, game.chapters, options)
    context.has_shorter_book = game.book_text.shorter is not None
    result = printer(book := composer.compose(is_bound, is_folded))
    context.has_shorter_book = False
    if isinstance(result, Overruns) and result.over_budget and (shorter := game.book_text.shorter):
        composer = BookComposer(game, shorter.chapters, options)  # a hack can do without some inherited sections
        composer.problems.notes += shorter.notes
        result = printer(book := composer.compose(is_bound, is_folded))
    for _ in range(_MAX_SIMPLIFYING_ROUNDS if game.is_manuscript else 0):  # a manuscript always gives a book
        if not isinstance(result, Misfits) or (simpler := _simplify(book, result, composer.problems)) == book:
            break
        result = printer(book := simpler)
    if isinstance(result, Misfits):
        raise UserError(result.problems[0])
    if isinstance(result, Overruns):
        raise UserError(*result.problems)
    warnings = (*game.book_text.warnings, *composer.problems.warnings, *_missing_letter_warnings(context))
    return PrintedBook(result, warnings, (*game.book_text.notes, *composer.problems.notes))


def _simplify(book: Book, misfits: Misfits, problems: Problems) -> Book:
    """Returns the book with each block that does not fit turned into plain paragraphs, and warns of each."""
    for problem in misfits.problems:
        if (simpler := simplify_book(book, problem.place)) == book:
            break
        book = simpler
        problems.warn(problem._replace(message=f"{problem.message} Its words print without it."))
    return book


def _print_pdf(
    context: BuildContext, options: tuple[str, ...], paper_name: str, flip: Flip | None, book: Book
) -> Document | Misfits | Overruns:
    paper = Paper.named(paper_name)
    if flip and not paper.is_small:  # a small page keeps its size, and goes on a sheet twice as wide
        paper = half_paper(paper_name, "`booklet=True`")
    with errors_at(book):
        if isinstance(covers := cover_pages(context, book, paper), Misfits):
            return covers
        front, back = covers
        counts = PageCounts(
            budget=page_budget(context.game, paper, is_booklet=flip is not None),
            multiple=_BOOKLET_PAGES_PER_SHEET if flip else 1,
            before=len(front),
            after=len(back),
        )
        body = lay_out_body(context, book, options, paper, counts)
        if not isinstance(body, BookBody):
            return body
        pages = [*front, *body.pages()]
        missing_pages = -(len(pages) + len(back)) % counts.multiple
        pages += padding_pages(context, options, paper, first_page=len(pages) + 1, count=missing_pages) + back
    if flip:
        document = write_book(context, imposition.booklet(paper, pages, flip), flip, is_tagged=False)
    else:
        whole_book = Element("part")
        document = write_book(context, (tagged(page, whole_book) for page in pages), "long", is_tagged=True)
    if isinstance(document, Misfits):
        return document
    return structs.replace(body.describe(document), covers=len(front) + len(back))


def cover_pages(context: BuildContext, book: Book, paper: Paper) -> tuple[list[Frame], list[Frame]] | Misfits:
    """Returns the pages that go before a book's text and after it: its front and its back, where it has them."""
    if not book.cover:
        return [], []
    setter = context.cover_setter(paper, book.cover)
    front = context.typesetter.traced(setter.front(), book.opening.place)
    if book.cover.blurb is None:
        return [front], []
    back = setter.back()
    return back if isinstance(back, Misfits) else ([front], [back])


def write_book(context: BuildContext, pages: Iterable[Frame], duplex: Duplex, is_tagged: bool) -> Document | Misfits:
    """Writes a book's pages as a PDF. Pictures are decoded only now, so one can still prove unusable."""
    try:
        return context.write(pages, context.game.word("rulebook"), duplex, is_tagged=is_tagged)
    except UserError as error:
        return Misfits(error.problems)


def _missing_letter_warnings(context: BuildContext) -> Iterator[Problem]:
    """Yields a warning at the first use of each letter that no font has. A whole script may be missing, so it stops."""
    game, missing = context.game, list((context.library.missing_glyphs or {}).items())
    if not missing:
        return
    lines = list(game.book_text.lines(game.conventions.tag))
    for count, (letter, fault) in enumerate(missing[:_MAX_MISSING_LETTERS_NAMED], 1):
        place = next((place for place, line in lines if letter in line), game.manifest.place)
        message = f"{fault.message} It prints as a box."
        if count == _MAX_MISSING_LETTERS_NAMED < len(missing):
            message += f" So do {len(missing) - count:,} more letters."
        yield Problem(place, message, "Give a font file that has it with `fonts=…`.")
