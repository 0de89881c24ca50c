"""Reads the settings of a chapter or a section that need no formula evaluated: its anchor, its loop and its start."""

import re
from typing import Literal

from publisher.document import prose
from publisher.errors import Place
from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game import model
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.ids import anchor_for
from publisher.richtext.secrets import has_secrets

ChapterOrSection = model.Chapter | model.Section
_EXAMPLE_IN_A_TAG = re.compile(r"\{[{%][^{}]{0,1000}\bexample\b")
_STARTS: tuple[Literal["column", "top", "page", "spread", "right"], ...] = ("column", "top", "page", "spread", "right")


def anchor_of(part: ChapterOrSection) -> str:
    """Returns the anchor that its id, its option or its title gives it, which may not be unique."""
    option = part.option if isinstance(part, model.Section) else None
    name = part.id or option or _name_in(part.title)
    return anchor_for(name) if name else ""


def _name_in(title: TextTemplate | None) -> str:
    if title is None:
        return ""
    return title.plain_words if has_secrets(title.template) else title.text


def loop_of(part: ChapterOrSection) -> Loop | None:
    return part.for_each if isinstance(part, model.Section) else None


def break_before(part: ChapterOrSection) -> list[prose.Break]:
    """Returns the break that a chapter or a section asks to start after, as a list of one or none."""
    start: str | None = part.start
    if not start and isinstance(part, model.Chapter) and part.new_page:
        start = "page"
    if not start and isinstance(file := part.text, MarkdownFile):
        start = file.value_of("start") or ("page" if file.is_set("new_page") else None)
    return break_for_start(start, part.place)


def break_for_start(start: str | None, place: Place) -> list[prose.Break]:
    """Returns the break for a value of `start`, such as `page`, as a list of one or none."""
    return [prose.Break(place, kind) for kind in _STARTS if kind == start]


def column_count(typed: str | None) -> int:
    """Returns the number that Markdown gives for `columns`, or 0 if it gives none that is allowed."""
    return int(typed) if typed and typed in ("1", "2", "3", "4") else 0


def uses_example(part: ChapterOrSection) -> bool:
    """Tells whether a chapter or a section mentions the book's example character, who must then be rolled."""
    formulas: list[Formula | None] = [part.title, part.when, part.index_under]
    if isinstance(part, model.Section):
        loops = [part.for_each, part.table.for_each if part.table else None]
        formulas += [*part.stats.values(), *(loop.items for loop in loops if loop)]
    is_in_prose = _EXAMPLE_IN_A_TAG.search(part.text or "")
    return bool(is_in_prose) or any(formula and "example" in formula.names for formula in formulas)
