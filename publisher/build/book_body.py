"""Lays out everything between a book's covers: the text, the credits and the blank character sheet."""

from typing import NamedTuple

from msgspec import structs

from publisher.build.context import BuildContext, Overruns
from publisher.build.filler_pages import blank_sheet_pages, shift_clear_of_gutter
from publisher.document.prose import Book
from publisher.errors import Place, Problem, quote
from publisher.game.game import Game
from publisher.game.yaml.model_builder import ANY_PAPER
from publisher.layout.book.overflow import LongTopic, Misfits, OverBudget
from publisher.layout.book.setter import BookSetter, FittedText
from publisher.layout.frame import Frame
from publisher.layout.paper import Paper
from publisher.output.document import Document


class PageCounts(NamedTuple):
    """What is asked of a book's length."""

    budget: int | None  # the most pages between the covers
    multiple: int  # that the whole book should make, to suit its binding
    before: int  # pages in front of the body, such as a cover
    after: int


class BookBody(NamedTuple):
    book: Book
    setter: BookSetter
    text: FittedText
    credits: list[Frame]
    sheet: list[Frame]
    counts: PageCounts
    overruns: tuple[Problem, ...]

    @property
    def page_count(self) -> int:
        return self.text.layout.page_count + len(self.credits) + len(self.sheet)

    def pages(self) -> list[Frame]:
        """Returns the pages in order. The credits follow a cover, and come last in a book that has none."""
        setter, layout = self.setter, self.text.layout
        text = setter.pages(layout, self.book.title, self.book.background)
        sheet = shift_clear_of_gutter(self.sheet, setter.spec.paper, setter.first_page + layout.page_count)
        return [*self.credits, *text, *sheet] if self.counts.before else [*text, *sheet, *self.credits]

    def describe(self, document: Document) -> Document:
        """Returns the finished file with the body's budget, type size, warnings and blemishes filled in."""
        blemishes, long_tables = self.text.layout.faults()
        return structs.replace(
            document,
            budget=self.counts.budget,
            type_size=self.text.layout.type_size.size,
            warnings=(*self.overruns, *document.warnings),
            blemishes=tuple(blemishes),
            long_tables=tuple(long_tables),
        )


def lay_out_body(
    context: BuildContext, book: Book, options: tuple[str, ...], paper: Paper, counts: PageCounts
) -> BookBody | Misfits | Overruns:
    """Returns the body, or else the reason why it cannot be printed as it is."""
    setter = BookSetter(
        context.typesetter,
        paper,
        book.blocks,
        1 + counts.before,
        cache=context.chapter_cache,
        page_style=book.page_style,
    )
    credits = setter.credits(book.credits, first_page=2) if book.credits else []
    if isinstance(credits, Misfits):
        return credits
    sheet = blank_sheet_pages(context, options, paper) if context.game.book.sheet else []
    setter.first_page += len(credits) if counts.before else 0
    other_pages = len(credits) + len(sheet)
    text = setter.fit_text(
        budget=max(counts.budget - other_pages, 1) if counts.budget else None,
        multiple=counts.multiple,
        other_pages=other_pages + counts.before + counts.after,
    )
    if isinstance(text, Misfits):
        return text
    problems = [long_topic_problem(topic) for topic in text.long_topics]
    if text.over_budget and counts.budget:
        problems.insert(0, _over_budget_problem(text.over_budget, counts.budget, book.place))
    overruns = Overruns(tuple(problems), text.over_budget)
    if not context.accepts(overruns):
        return overruns
    return BookBody(book, setter, text, credits, sheet, counts, overruns.problems)


def page_budget(game: Game, paper: Paper, is_booklet: bool) -> int | None:
    """Returns the most pages that the game allows its book on this paper, if it sets a limit.

    A booklet has only its own budget, unless its pages are the size that the game is made for.
    """
    budgets = {name.lower(): pages for name, pages in game.book.pages.items()}
    if is_booklet and ("booklet" in budgets or not paper.is_like(Paper.named(game.paper))):
        return budgets.get("booklet")
    for name, pages in budgets.items():
        if name not in (ANY_PAPER, "booklet") and paper.is_like(Paper.named(name)):
            return pages
    return budgets.get(ANY_PAPER)


def _over_budget_problem(over: OverBudget, budget: int, place: Place) -> Problem:
    message = f"The book is about {over.lines_over} lines over its budget of {budget} page{'s' * (budget > 1)}, "
    message += f"even at {over.type_size:g} pt."
    if over.longest_chapters:
        chapters = ", ".join(f"{quote(title)} ({lines} lines)" for title, lines in over.longest_chapters)
        message += f" The longest chapters are {chapters}."
    cure = "Cut some text, or raise or remove `pages`. For a budget on one paper only, write `pages: {a4: 6}`."
    return Problem(place, message, cure)


def long_topic_problem(topic: LongTopic) -> Problem:
    message = f"{quote(topic.title)} is about {topic.lines_over} lines too long for one {topic.fit}, "
    return Problem(topic.place, f"{message}even at {topic.type_size:g} pt.", "Cut some, or drop `fit`.")
