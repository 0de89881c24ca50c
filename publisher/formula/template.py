"""Text templates: Markdown with `{{ formulas }}` in it, such as a label, a table's cell or an entry on a sheet."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import count

from publisher.errors import Fault, Place, Problem, quote
from publisher.formula.compile import ParsedExpression, compile_source
from publisher.formula.context import NO_GAME, FormulaContext
from publisher.formula.expression import Formula
from publisher.formula.format_value import check_length
from publisher.formula.inline_markdown import markdown_warnings, read_markdown
from publisher.formula.scope import Scope
from publisher.formula.values import LazyText, Row, Value, as_inline, as_value
from publisher.richtext.inline import find_all, plain, replace_strings
from publisher.richtext.secrets import public_text
from publisher.richtext.slots import fill_slots, has_placeholders, placeholder
from publisher.richtext.tree import Inline, Slot

BRACES = re.compile(r"\{\{((?:(?!\{\{).)*?)\}\}", re.DOTALL)
_MAY_HIDE_A_FORMULA = re.compile(r"\]\(|\[\[|<[\w!]|%%|\n|\{[:#.]")  # such as a link's address, a tag or a comment
_GAP = "____"
_CELL_WORK = 10


class TextTemplate(Formula):
    """A formula whose value is text. Its Markdown is read first, so that no value is ever taken for markup."""

    def __init__(self, text: str, place: Place | None = None, formula_context: FormulaContext = NO_GAME) -> None:
        markdown, formulas = _take_out_formulas(text) if formula_context.has_formulas else (text, [])
        self._set_up(text, place, formula_context, [ParsedExpression(formula, formula_context) for formula in formulas])
        self._markdown = markdown
        # Only then is the Markdown read at once, since most commands never need its parser.
        if formulas and _MAY_HIDE_A_FORMULA.search(markdown) and len(find_all(self.template, Slot)) < len(formulas):
            raise Fault(f"{quote(text)} has a formula in an address, a tag or a comment.", "Write that part out.")

    @cached_property
    def fixed(self) -> str | None:
        """The text that it always gives, or None if it has formulas."""
        return None if self.expressions else as_value(self.template)

    @cached_property
    def template(self) -> Inline:
        """Its inline tree, with a slot for each formula."""
        return read_markdown(self._markdown, self.formula_context.conventions)

    @property
    def warnings(self) -> list[Problem]:
        """The warnings about whatever is left out of its Markdown, or not understood."""
        return markdown_warnings(self._markdown, self.place, self.formula_context.conventions)

    @property
    def plain_words(self) -> str:
        """Its words without styles, secrets or formulas, for where there is no scope to evaluate them in."""
        return plain(fill_slots(public_text(self.template), " " * len(self.expressions)))

    def _compile(self) -> Callable[[Scope], str]:
        template, expressions = self.template, self.expressions
        if not expressions:
            return lambda _: self.fixed or ""
        sources = [f"format_value(scope, {expression.source})" for expression in expressions]
        if len(sources) > 2:  # many long values must be refused before they are joined
            sources = [f"check_length(scope, {source})" for source in sources]
        if all(isinstance(part, str | Slot) for part in template):  # most have no styles, and this is much quicker
            parts = [sources[part.index] if isinstance(part, Slot) else repr(part) for part in template]
            source = parts[0] if len(parts) == 1 else f"concatenate({', '.join(parts)})"
            source = f"check_length(scope, {source})" if len(sources) > 1 else source
            return compile_source(f"lambda scope: {source}", expressions)
        evaluate_all = compile_source(f"lambda scope: [{', '.join(sources)}]", expressions)

        def fill(scope: Scope) -> str:
            text = as_value(fill_slots(template, list(map(as_inline, evaluate_all(scope)))))
            return check_length(scope, text) if len(sources) > 1 else text

        return fill

    def for_blank_sheet(self, scope: Scope) -> str:
        """Returns the text with a gap to write in for each unknown value, or nothing if it has no words of its own."""
        if scope.knows(self.names):
            return self.evaluate(scope)  # type: ignore[no-any-return]
        if not re.search(r"[^\W\d]{2}", plain(self.template)):
            return ""
        values: list[Inline] = []
        for expression in self.expressions:
            alone = TextTemplate("{{" + expression.text + "}}", self.place, self.formula_context)
            values.append(as_inline(alone.evaluate(scope)) if scope.knows(alone.names) else _gap_for(expression.text))
        return as_value(replace_strings(fill_slots(self.template, values), lambda words: re.sub("_{5,}", _GAP, words)))


def _take_out_formulas(text: str) -> tuple[str, list[str]]:
    """Returns a text with a placeholder for each formula, and the formulas."""
    numbers = count()
    markdown = BRACES.sub(lambda _: placeholder(next(numbers)), text) if text.count("{{") == text.count("}}") else text
    if "{{" in markdown:
        raise Fault(f"{quote(text)} opens a formula that it does not close.", "Match each {{ with a }}.")
    if "{%" in markdown:
        raise Fault("{% tags %} work only in the book's prose.", "Here, use `when:` or {{ 'a' if test else 'b' }}.")
    return markdown, BRACES.findall(text) if has_placeholders(markdown) else []


def _gap_for(formula: str) -> str:
    """Returns the gap that stands for a formula on a blank sheet. A `plural(…)` keeps its noun: `____ rounds`."""
    plural = re.fullmatch(r"\W*plural\([^,]+, *'(?P<noun>[^']+)'\)\W*", formula)
    return f"{_GAP} {plural['noun']}s" if plural else _GAP


class CellText(LazyText):
    """A table cell's template. Its formulas see the row as `it`, and the names of whoever it is printed for."""

    def __init__(self, text: TextTemplate, row: Row, owner: Scope | None = None) -> None:
        self.text, self.row, self.owner = text, row, owner

    def bound_to(self, owner: Scope) -> "CellText":
        return CellText(self.text, self.row, owner)

    def render(self, scope: Scope) -> str:
        return self._fill_in(self.text, scope, {})

    def _fill_in(self, text: TextTemplate, scope: Scope, extra_names: dict[str, Value]) -> str:
        scope.spend(_CELL_WORK)
        owner = scope.root if self.owner is None else self.owner
        cell_scope = Scope({"it": self.row, **extra_names}, scope.work_budget, owner)
        return text.for_blank_sheet(cell_scope) if owner.is_blank else text.evaluate(cell_scope)

    def __str__(self) -> str:
        return self.text.text
