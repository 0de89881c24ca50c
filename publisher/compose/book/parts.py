"""What can be told of a chapter or a section without filling it in."""

import re

from publisher.compose.book.markdown_blocks import STARTS
from publisher.document import prose
from publisher.formula.expression import Formula, Loop
from publisher.game import model
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.ids import anchor_for

Part = model.Chapter | model.Section
_EXAMPLE_IN_A_TAG = re.compile(r"\{[{%][^{}]{0,1000}\bexample\b")


def anchor_of(part: Part) -> str:
    option = part.option if isinstance(part, model.Section) else None
    name = part.id or option or (part.title.text if part.title else "")
    return anchor_for(name) if name else ""


def loop_of(part: Part) -> Loop | None:
    return part.for_each if isinstance(part, model.Section) else None


def start_of(part: Part) -> list[prose.Break]:
    """The break that it asks for, if any."""
    start, text = part.start, part.text
    if not start and isinstance(part, model.Chapter) and part.new_page:
        start = "page"
    if not start and isinstance(text, MarkdownFile):
        start = STARTS.get(text.value_of("start") or ("page" if text.is_set("new_page") else ""))
    return [prose.Break(part.place, start)] if start else []


def uses_example(part: Part) -> bool:
    formulas: list[Formula | None] = [part.title, part.when]
    if isinstance(part, model.Section):
        loops = [part.for_each, part.table.for_each if part.table else None]
        formulas += [*part.stats.values(), *(loop.items for loop in loops if loop)]
    in_prose = _EXAMPLE_IN_A_TAG.search(part.text or "")
    return bool(in_prose) or any(formula and "example" in formula.names for formula in formulas)
