"""Prints a book as a trifold: a cover and five panels of text on the two sides of one leaf."""

from functools import partial

from msgspec import structs

from publisher.build.book import Flip, compose_and_print, cover_pages, write_book
from publisher.build.book_body import long_topic_problem
from publisher.build.context import BuildContext, Overruns
from publisher.document import prose
from publisher.errors import Problem, UsageError
from publisher.layout import trifold
from publisher.layout.book.overflow import Misfits
from publisher.layout.book.setter import BookSetter, FittedText
from publisher.layout.book.text_layout import TextLayout
from publisher.layout.errors import errors_at
from publisher.layout.frame import Element, Frame, tagged
from publisher.layout.paper import MM, Paper
from publisher.output.document import Document

_MIN_PANEL_WIDTH = 65 * MM
_PANELS_AT_AN_EDGE = frozenset({1, 4})  # after each of these, the next is on the other side of the leaf


def print_trifold(context: BuildContext, options: tuple[str, ...], paper: str, flip: Flip) -> Document:
    """Returns the book on two landscape pages, which the printer turns on the edge `flip`."""
    leaf = Paper.named(paper).turned(is_landscape=True)
    if trifold.panel_paper(leaf).width < _MIN_PANEL_WIDTH:
        raise UsageError(f"`paper={paper!r}` is too small to fold in three.", "Use A5 or larger.")
    printer = partial(_print_leaf, context, leaf, flip)
    document, warnings, left_out = compose_and_print(context, options, printer, is_bound=False, is_folded=True)
    if context.game.book.sheet:
        message = "A trifold has no room for the blank character sheet, which is left out."
        warnings += (Problem(context.game.book.place, message, "Print that with `publish sheet`."),)
    return structs.replace(document, warnings=(*warnings, *document.warnings), left_out=left_out)


def _print_leaf(context: BuildContext, leaf: Paper, flip: Flip, book: prose.Book) -> Document | Misfits | Overruns:
    paper = trifold.panel_paper(leaf)
    with errors_at(book):
        if isinstance(covers := cover_pages(context, book, trifold.cover_paper(leaf)), Misfits):
            return covers
        front, back = covers
        first_panel, budget = 1 + len(front), trifold.PANEL_COUNT - len(front) - len(back)
        blocks = (*book.blocks, prose.Break(book.place), *book.credits) if book.credits else book.blocks
        # A picture across two panels starts on an even page. If those two do not touch, the odd ones are tried.
        for first_page in (first_panel, first_panel + 1):
            setter = BookSetter(context.typesetter, paper, blocks, first_page, page_style=book.page_style)
            if isinstance(fitted := setter.fit_text(budget, multiple=1, other_pages=0), Misfits):
                return fitted
            text, spread_starts = fitted, _spread_starts(fitted.layout, first_panel)
            if not (text.over_budget and spread_starts) and _PANELS_AT_AN_EDGE.isdisjoint(spread_starts):
                break
        if problems := _problems(text, budget, book) or _parted_picture(spread_starts, book):
            return Overruns(problems, text.over_budget)
        pages = list(setter.pages(text.layout, book.title, book.background))
    whole_book, blank = Element("part"), [Frame(*paper.size)] * (budget - len(pages))
    panels = [tagged(panel, whole_book) for panel in (*front, *pages, *blank, *back)]
    document = write_book(context, trifold.trifold(leaf, panels, spread_starts, flip), flip, is_tagged=True)
    if isinstance(document, Misfits):
        return document
    return structs.replace(document, type_size=text.layout.type_size.size, flip=flip, blank_panels=len(blank))


def _spread_starts(layout: TextLayout, first_panel: int) -> list[int]:
    pages = enumerate((page for _, page in layout.all_pages()), first_panel)
    return [number for number, page in pages if any(plate.parity == 0 for plate in page.plates)]


def _parted_picture(spread_starts: list[int], book: prose.Book) -> tuple[Problem, ...]:
    if _PANELS_AT_AN_EDGE.isdisjoint(spread_starts):
        return ()
    message = "The halves of a `{.spread}` picture would be on different sides of the leaf."
    return (Problem(book.place, message, "Move it in the text, or let it take one panel."),)


def _problems(text: FittedText, budget: int, book: prose.Book) -> tuple[Problem, ...]:
    problems = [long_topic_problem(topic) for topic in text.long_topics]
    if over := text.over_budget:
        message = (
            f"The text is about {over.lines_over} lines too long for {budget} panels, even at {over.type_size:g} pt."
        )
        problems.insert(0, Problem(book.place, message, "Cut some, use larger paper, or print a booklet."))
    return tuple(problems)
