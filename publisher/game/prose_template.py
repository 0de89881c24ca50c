"""Parses the tags in a book's prose, such as `{% for %}`, into a tree. Jinja finds their nesting and runs nothing."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from publisher import limits
from publisher.errors import Fault, Place, Problem, UserError, quote
from publisher.formula.context import FormulaContext
from publisher.formula.expression import Formula, Loop
from publisher.game.yaml.nodes import Scalar
from publisher.work_budget import WorkBudget

if TYPE_CHECKING:
    from jinja2 import nodes

_TAG_CONTENT = r"""(?:'[^'\n]*+'|"[^"\n]*+"|[^{}%]|%(?!\})|\}(?!\})|\{(?![{%]))*+"""
_TAG = re.compile(
    r"\{%-? *raw *-?%\}.*?(?:\{%-? *endraw *-?%\}|\Z)"
    r"|(?P<markdown>\{#[\w:.-]+(?: [^{}#\n]{0,200})?\}|\{#[^\s{}]{0,300}[^\s{}#]\}$"
    r"|^ *\{\{[A-Za-z#][^\s{}]*+ *$|\{\{[<%][^{}\n]{0,300}[>%]\}\}"
    r"|\[\{\{ [^{}\n]{1,200}\}\}\{\{ \d+\}\}\]\(#p)"  # a line of Homebrewery's contents
    r"|\{#.*?(?:#\}|\Z)"
    rf"|(?P<open>\{{\{{-?(?![\d.]))(?P<formula>{_TAG_CONTENT})\}}\}}|\{{\{{(?P<negative>{_TAG_CONTENT})\}}\}}"
    rf"|(?P<start>\{{%[-+]?)\s*(?P<word>\w+)(?P<rest>{_TAG_CONTENT})%\}}",
    re.DOTALL | re.MULTILINE,
)
_HOMEBREWERY_SPAN = re.compile(
    r"\{\{(?:[A-Za-z#][\w-]*[,:]|(?:pageNumber|\w+Cover|resetCounting|skipCounting)\b|footnote\s"
    r"|(?!not )[A-Za-z][\w-]* +(?!(?:if|in|is|and|or|not)\b)[\w!\[])"
)
_TOP_LEVEL_IF = re.compile(r"""'[^']*'|"[^"]*"|[(\[]|[)\]]|\bif\b""")
_TAG_WORK = 20  # for each character, since reading a tag costs far more than running it
_LEAST_TAG_WORK = 200  # however short it is
_LIST_OF_TAGS = "Prose has {% if %}, {% for %}, {% set %} and {% table %}."
_HOW_TO_CLOSE = (
    "Close {{ with }} and {% with %}. To print them as they are, put them between {% raw %} and {% endraw %}."
)


class LiteralText(NamedTuple):
    text: str
    line: int  # within the text, from 0


class ValueTag(NamedTuple):
    """A tag such as `{{ level + 1 }}`."""

    formula: Formula
    line: int


class TableTag(NamedTuple):
    """A tag such as `{% table gear: name, load %}`."""

    rows: str
    columns: tuple[str, ...]
    place: Place
    line: int


class SetTag(NamedTuple):
    """A tag such as `{% set best = first(gear) %}`."""

    name: str
    formula: Formula


class IfTag(NamedTuple):
    """An `{% if %}` with its branches. Each has a test, but for the `{% else %}`, and a body."""

    branches: tuple[tuple[Formula | None, tuple["TemplatePart", ...]], ...]  # the first whose test holds is taken


class ForTag(NamedTuple):
    """A tag such as `{% for row in rows if test %}`. `otherwise` is what follows its `{% else %}`."""

    loop: Loop
    test: Formula | None
    body: tuple["TemplatePart", ...]
    otherwise: tuple["TemplatePart", ...]


TemplatePart: TypeAlias = LiteralText | ValueTag | TableTag | SetTag | IfTag | ForTag


def place_in(text: Scalar, line: int) -> Place:
    """Returns the place in its file of a line of a text, which counts from 0."""
    return text.place_of_line(line)


def read_template(text: Scalar, formula_context: FormulaContext, work_budget: WorkBudget) -> tuple[TemplatePart, ...]:
    """Returns a text as literal pieces and tags, or raises all the mistakes in its tags."""
    if not (formula_context.has_formulas and ("{{" in text or "{%" in text or "{#" in text)):
        return (LiteralText(str(text), 0),)
    _charge_for_tags(text, work_budget)
    from jinja2 import Environment, TemplateSyntaxError

    parser = _TagParser(text, formula_context)
    try:
        tree = Environment(keep_trailing_newline=True).parse(_TAG.sub(parser.replace_with_number, text))
        parts = parser.parts(tree.body, 0)
    except TemplateSyntaxError as error:
        parser.problems += _syntax_error(text, error.lineno - 1).problems
    except RecursionError:
        parser.problems += _too_deep(text.place).problems
    if parser.problems:
        raise UserError(*parser.problems)
    return parts


def _charge_for_tags(text: Scalar, work_budget: WorkBudget) -> None:
    """Charges the budget for all the tags before any is parsed, so that a flood of them is refused at once."""
    for tag in _TAG.finditer(text):
        try:
            work_budget.spend(max(_TAG_WORK * len(tag[0]), _LEAST_TAG_WORK) if tag.lastgroup else 0)
        except Fault as fault:
            raise fault.at(place_in(text, text.count("\n", 0, tag.start()))) from None


class _TagParser:
    """The parser of one text. It replaces each formula by a number, so that Jinja sees only tags and numbers."""

    def __init__(self, text: Scalar, formula_context: FormulaContext) -> None:
        self.text = text
        self.formula_context = formula_context.with_names(*re.findall(r"\{%[-+]?\s*(?:for|set)\s+(\w+)", text))
        self.numbered_parts: list[TemplatePart] = []
        self.problems: list[Problem] = []
        self._line = self._position = 0

    def replace_with_number(self, tag: re.Match[str]) -> str:
        """Parses one tag, and returns it with a number in place of its formula."""
        self._line += self.text.count("\n", self._position, tag.start())
        self._position = tag.start()
        place = place_in(self.text, self._line)
        if not tag.lastgroup:
            return tag[0]
        inside = tag["formula"] or tag["negative"] or tag["rest"] or ""
        trim_sign = "-" if inside.endswith("-") else ""
        end = "\n" * tag[0].count("\n") + trim_sign
        try:
            part = self._parse_tag(tag, inside.removesuffix(trim_sign).strip(), place)
        except Fault as fault:
            if len(self.problems) >= limits.PROBLEMS:
                raise UserError(*self.problems, *fault.at(place).problems) from None
            self.problems += fault.at(place).problems
            part = LiteralText("", 0)
        if part is None:
            return tag[0]
        self.numbered_parts.append(part)
        number = len(self.numbered_parts) - 1
        if tag["word"] in ("if", "elif", "for"):
            return f"{tag['start']} {'for item in' if tag['word'] == 'for' else tag['word']} {number} {end}%}}"
        start = "{{-" if (tag["start"] or tag["open"] or "").endswith("-") else "{{"
        return f"{start} {number} {end}" + "}}"

    def _parse_tag(self, tag: re.Match[str], inside: str, place: Place) -> TemplatePart | None:
        """Returns the part that a tag stands for, with no body yet, or None for a tag such as `endif`."""
        word, formula_context = tag["word"], self.formula_context
        if tag["markdown"] or (not word and self._is_a_homebrewery_span(tag[0])):
            return LiteralText(tag[0], self._line)
        if word in (None, "if", "elif"):
            return ValueTag(Formula(inside, place, formula_context), self._line)
        if word == "for":
            items, test = _split_at_if(inside)
            return ForTag(
                Loop(items, place, formula_context), Formula(test, place, formula_context) if test else None, (), ()
            )
        if word == "set" and (setting := re.fullmatch(r"([^\W\d]\w*)\s*=(?!=)(.+)", inside, re.DOTALL)):
            return SetTag(setting[1], Formula(setting[2].strip(), place, formula_context))
        if word == "table" and inside:
            with_columns = re.fullmatch(r"(.+?):\s*(\w[\w\s,]*)", inside, re.DOTALL)
            columns = tuple(name.strip() for name in with_columns[2].split(",") if name.strip()) if with_columns else ()
            return TableTag(with_columns[1].strip() if with_columns else inside, columns, place, self._line)
        if word in ("else", "endif", "endfor"):
            return None
        raise Fault(f"The tag {quote(tag[0])} cannot be read.", _LIST_OF_TAGS)

    def _is_a_homebrewery_span(self, tag: str) -> bool:
        """Tells whether a tag is Homebrewery's `{{classes words}}`, which no formula can be mistaken for."""
        if not _HOMEBREWERY_SPAN.match(tag):
            return False
        return bool(re.search(r"^\\(?:page|column)\b|^\{\{[a-z]\S*$", self.text, re.MULTILINE))

    def _numbered_part(self, node: "nodes.Node") -> TemplatePart:
        """Returns the part whose number Jinja has found."""
        number = getattr(node, "value", None)
        if type(number) is not int or not 0 <= number < len(self.numbered_parts):
            raise _syntax_error(self.text, node.lineno - 1)
        return self.numbered_parts[number]

    def parts(self, body: Iterable["nodes.Node"], depth: int) -> tuple[TemplatePart, ...]:
        """Returns Jinja's nodes as parts, with the formulas put back."""
        from jinja2 import nodes

        parts: list[TemplatePart] = []
        for node in body:
            if depth > limits.NESTING:
                raise _too_deep(place_in(self.text, node.lineno - 1))
            if isinstance(node, nodes.Output):
                parts += [
                    LiteralText(child.data, child.lineno - 1)
                    if isinstance(child, nodes.TemplateData)
                    else self._numbered_part(child)
                    for child in node.nodes
                ]
            elif isinstance(node, nodes.If):
                tests = [getattr(self._numbered_part(branch.test), "formula", None) for branch in (node, *node.elif_)]
                branches = (node.body, *(branch.body for branch in node.elif_), node.else_)
                bodies = [self.parts(branch, depth + 1) for branch in branches]
                parts.append(IfTag(tuple(zip([*tests, None], bodies, strict=True))))
            elif not isinstance(node, nodes.For):
                raise _syntax_error(self.text, node.lineno - 1)
            elif isinstance(for_tag := self._numbered_part(node.iter), ForTag):
                inside, otherwise = self.parts(node.body, depth + 1), self.parts(node.else_, depth + 1)
                parts.append(for_tag._replace(body=inside, otherwise=otherwise))
        return tuple(parts)


def _split_at_if(loop: str) -> tuple[str, str]:
    """Splits a loop from its filter, which is an `if` outside all brackets and with no `else`."""
    depth = 0
    for token in _TOP_LEVEL_IF.finditer(loop):
        depth += (token[0] in "([") - (token[0] in ")]")
        if token[0] == "if" and not depth and not re.search(r"\belse\b", loop[token.end() :]):
            return loop[: token.start()].strip(), loop[token.end() :].strip()
    return loop, ""


def _too_deep(place: Place) -> UserError:
    return Fault(f"Tags are nested more than {limits.NESTING} deep here.", "Flatten them.").at(place)


def _syntax_error(text: Scalar, index: int) -> UserError:
    """Returns the error for a line that Jinja refuses. Its own messages speak of tokens, so they are not used."""
    line = "".join(text.split("\n")[index : index + 1])[:2000]
    open_tags: list[re.Match[str]] = []
    for tag in re.finditer(r"\{%[-+]?\s*(end)?(if|for)\b", text):
        if not tag[1]:
            open_tags.append(tag)
        elif open_tags and open_tags[-1][2] == tag[2]:
            open_tags.pop()
    cure = f"Check its brackets, quotes and operators. {_LIST_OF_TAGS}"
    if any(line.count(start) > line.count(end) for start, end in (("{{", "}}"), ("{%", "%}"), ("{#", "#}"))):
        cure = _HOW_TO_CLOSE
    elif open_tags:
        word = open_tags[-1][2]
        fault = Fault(f"This {{% {word} %}} is never ended.", f"Add {{% end{word} %}} where it stops.")
        return fault.at(place_in(text, text.count("\n", 0, open_tags[-1].start())))
    return Fault(f"The tag in {quote(line)} cannot be read.", cure).at(place_in(text, index))
