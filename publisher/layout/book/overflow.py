"""The results that layout returns when a book's text does not fit. `build/` decides what to do about them."""

from typing import NamedTuple

from publisher.errors import Place, Problem


class ChapterLength(NamedTuple):
    title: str
    lines: int


class OverBudget(NamedTuple):
    """The text takes more pages than its budget, even in the smallest type."""

    lines_over: int
    type_size: float
    longest_chapters: list[ChapterLength]
    page_numbers: range  # of the pages that are past the budget


class LongTopic(NamedTuple):
    """A section that asks to `fit` a page or a spread is too long for it, even in the smallest type."""

    place: Place
    title: str
    fit: str
    lines_over: int
    type_size: float


class Misfits(NamedTuple):
    """These blocks cannot be set at all, such as a table that is wider than the page. Each problem has its place."""

    problems: tuple[Problem, ...]
