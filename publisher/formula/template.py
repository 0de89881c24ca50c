"""A line of Markdown with `{{ formulas }}` in it: a label, a table cell, an entry on a sheet."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import count
from typing import Any

from publisher.errors import Fault, Place, Problem, quote
from publisher.formula.compile import ParsedExpression, compile_source
from publisher.formula.context import NO_GAME, FormulaContext
from publisher.formula.expression import Formula
from publisher.formula.format_value import check_length
from publisher.formula.scope import Scope
from publisher.formula.values import LazyText, Row, as_inline, as_value
from publisher.locale.conventions import Conventions
from publisher.richtext.editing import set_punctuation
from publisher.richtext.inline import find_all, join_with, plain, replace_strings
from publisher.richtext.slots import PLACEHOLDER, fill_slots, has_placeholders, placeholder, with_slots
from publisher.richtext.tree import Inline, ParagraphStart, Slot

BRACES = re.compile(r"\{\{((?:(?!\{\{).)*?)\}\}", re.DOTALL)
_MAY_LOSE_A_FORMULA = re.compile(r"\]\(|\[\[|<[\w!]|%%|\n|\{[:#.]")
_MARKDOWN = re.compile(r"[*`\\^]|\][({]|\[\[|\b_|<[\w/!]|&#?\w+;|~~|==|%%|\{[:#.]")
_MAY_NEED_A_WARNING = re.compile(r"<[A-Za-z/!]|%%|\{[:#.]|\$[\w\\[].*[$\]]|\[\^|:[a-z][\w-]+:")
_BLOCKS = re.compile(r"^ *(?:[-#>|:]|\+(?!\S)|\d+[.)])|  $", re.MULTILINE)
_FILLING_IN = 10  # steps of work
_NOT_FOR_JOINING = re.compile(
    "://|[^\0-~¡-¬®-ɏ‐-‧−\ufdd0\ufdd1]"
)  # an address, or more than Latin letters and their punctuation


def _gap(formula: str) -> str:
    """A count keeps its noun: `____ rounds`."""
    counted = re.fullmatch(r"\W*plural\([^,]+, *'([^']+)'\)\W*", formula)
    return f"____ {counted[1]}s" if counted else "____"


def read_markdown(text: str, conventions: Conventions) -> Inline:
    """Reads a text that is not prose. The parser is slow to import, and most texts have no need of it."""
    if "\n" not in text and not _MARKDOWN.search(text):
        return set_punctuation(with_slots(text), conventions)
    if not (_MARKDOWN.search(text) or _BLOCKS.search(text) or _NOT_FOR_JOINING.search(text)):
        paragraphs = [with_slots(" ".join(paragraph.split())) for paragraph in re.split(r"\n\s*\n", text.strip())]
        return set_punctuation(join_with(ParagraphStart(), paragraphs), conventions)
    from publisher.markdown.parser import parse_inline

    return parse_inline(text, conventions)


def markdown_warnings(text: str, place: Place | None, conventions: Conventions) -> list[Problem]:
    """Names what is left out or not understood in a text that is not prose, such as a cell or an entry on a sheet."""
    if not _MAY_NEED_A_WARNING.search(text):
        return []
    from publisher.markdown.parser import parse_text

    notices = parse_text(text, conventions).notices
    return [Problem(place, PLACEHOLDER.sub("…", notice.message), notice.cure) for notice in notices]


def _slotted(text: str) -> tuple[str, list[str]]:
    """Returns a text with a placeholder for each formula, and the formulas."""
    numbers = count()
    slotted = BRACES.sub(lambda _: placeholder(next(numbers)), text) if text.count("{{") == text.count("}}") else text
    if "{{" in slotted:
        raise Fault(f"{quote(text)} opens a formula that it does not close.", "Match each {{ with a }}.")
    if "{%" in slotted:
        raise Fault("{% tags %} work only in the book's prose.", "Here, use `when:` or {{ 'a' if test else 'b' }}.")
    return slotted, BRACES.findall(text) if has_placeholders(slotted) else []


class TextTemplate(Formula):
    """The Markdown is read before the formulas are filled in, so their values are never taken for markup."""

    def __init__(self, text: str, place: Place | None = None, formula_context: FormulaContext = NO_GAME) -> None:
        formula_context = formula_context.at(place)
        slotted, formulas = _slotted(text) if formula_context.has_formulas else (text, [])
        self._prepare(
            text, place, formula_context, [ParsedExpression(formula, formula_context) for formula in formulas]
        )
        self._slotted = slotted
        # Otherwise the Markdown waits, since most commands never need its parser.
        if formulas and _MAY_LOSE_A_FORMULA.search(slotted) and len(find_all(self.template, Slot)) < len(formulas):
            raise Fault(f"{quote(text)} has a formula in an address, a tag or a comment.", "Write that part out.")

    @cached_property
    def fixed(self) -> str | None:
        """What it always says, if it has no formulas."""
        return None if self.expressions else as_value(self.template)

    @cached_property
    def template(self) -> Inline:
        """Its inline tree, with a slot for each formula."""
        return read_markdown(self._slotted, self.formula_context.conventions)

    @property
    def warnings(self) -> list[Problem]:
        """What its Markdown leaves out, or holds and is not understood."""
        return markdown_warnings(self._slotted, self.place, self.formula_context.conventions)

    @property
    def plain_words(self) -> str:
        """Without its styles or formulas, for where there is nothing to fill them in from."""
        return plain(fill_slots(self.template, " " * len(self.expressions)))

    def _compile(self) -> Callable[[Scope], str]:
        template, expressions = self.template, self.expressions
        if not expressions:
            return lambda _: self.fixed or ""
        show = "format_value(scope, {})" if len(expressions) < 3 else "check_length(scope, format_value(scope, {}))"
        values = [show.format(rewriting.source) for rewriting in expressions]
        if all(isinstance(part, str | Slot) for part in template):  # as most are, and this is much quicker
            parts = [values[part.index] if isinstance(part, Slot) else repr(part) for part in template]
            source = parts[0] if len(parts) == 1 else f"concatenate({', '.join(parts)})"
            fill_quickly: Callable[[Scope], str] = compile_source(
                f"lambda scope: {f'check_length(scope, {source})' if values[1:] else source}", expressions
            )
            return fill_quickly
        evaluate_all = compile_source(f"lambda scope: [{', '.join(values)}]", expressions)

        def fill(scope: Scope) -> str:
            text = as_value(fill_slots(template, list(map(as_inline, evaluate_all(scope)))))
            return check_length(scope, text) if values[1:] else text

        return fill

    def for_blank_sheet(self, known: Scope) -> str:
        """Fills it in for a blank sheet, with a gap for whatever is not known. If that is all it says, it is empty."""
        if known.knows(self.names):
            return self.evaluate(known)  # type: ignore[no-any-return]
        if not re.search(r"[^\W\d]{2}", plain(self.template)):
            return ""
        slots = [
            TextTemplate(f"{{{{{formula.text}}}}}", self.place, self.formula_context) for formula in self.expressions
        ]
        values = [as_inline(slot.evaluate(known)) if known.knows(slot.names) else _gap(slot.text) for slot in slots]
        return as_value(
            replace_strings(fill_slots(self.template, values), lambda words: re.sub("_{5,}", "____", words))
        )


class CellText(LazyText):
    """A table's text with formulas in it. They see its row as `it`, and the character or book that it is shown for."""

    def __init__(self, text: TextTemplate, row: Row, owner: Scope | None = None) -> None:
        self.text, self.row, self.owner = text, row, owner

    def bound_to(self, owner: Scope) -> "CellText":
        return CellText(self.text, self.row, owner)

    def render(self, scope: Scope) -> str:
        return self._filled_in(self.text, scope, {})

    def _filled_in(self, text: TextTemplate, scope: Scope, names: dict[str, Any]) -> str:
        scope.spend(_FILLING_IN)
        owner = scope.root if self.owner is None else self.owner
        inner = Scope({"it": self.row, **names}, scope.work_budget, owner)
        return text.for_blank_sheet(inner) if owner.is_blank else text.evaluate(inner)

    def __str__(self) -> str:
        return self.text.text
