"""Prose with tags in it. Jinja reads the tags, and what is inside them is the same formulas as everywhere else."""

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

_INSIDE = r"""(?:'[^'\n]*+'|"[^"\n]*+"|[^{}%]|%(?!\})|\}(?!\})|\{(?![{%]))*+"""
_TAG = re.compile(
    r"\{%-? *raw *-?%\}.*?(?:\{%-? *endraw *-?%\}|\Z)"
    r"|(?P<markdown>\{#[\w:.-]+(?: [^{}#\n]{0,200})?\}|^ *\{\{[A-Za-z#][^\s{}]*+ *$|\{\{[<%][^{}\n]{0,300}[>%]\}\}"
    r"|\[\{\{ [^{}\n]{1,200}\}\}\{\{ \d+\}\}\]\(#p)"  # a line of Homebrewery's contents
    r"|\{#.*?(?:#\}|\Z)"
    rf"|(?P<open>\{{\{{-?(?![\d.]))(?P<formula>{_INSIDE})\}}\}}|\{{\{{(?P<negative>{_INSIDE})\}}\}}"
    rf"|(?P<start>\{{%[-+]?)\s*(?P<word>\w+)(?P<rest>{_INSIDE})%\}}",
    re.DOTALL | re.MULTILINE,
)
_BREW_SPAN = re.compile(
    r"\{\{(?:[A-Za-z#][\w-]*[,:]|(?:pageNumber|\w+Cover|resetCounting|skipCounting)\b|footnote\s"
    r"|(?!not )[A-Za-z][\w-]* +(?!(?:if|in|is|and|or|not)\b)[\w!\[])"
)
_TOP_LEVEL_IF = re.compile(r"""'[^']*'|"[^"]*"|[(\[]|[)\]]|\bif\b""")
_TAG_WORK = 20  # for each character, since reading a tag costs far more than running it
_LEAST_TAG_WORK = 200  # however short it is
_KNOWN = "Prose has {% if %}, {% for %}, {% set %} and {% table %}."
_UNCLOSED = "Close {{ with }} and {% with %}. To print them as they are, put them between {% raw %} and {% endraw %}."


class LiteralText(NamedTuple):
    text: str
    line: int  # from 0


class ValueTag(NamedTuple):
    formula: Formula
    line: int


class TableTag(NamedTuple):
    """`{% table gear: name, load %}`."""

    rows: str
    columns: tuple[str, ...]
    place: Place
    line: int


class SetTag(NamedTuple):
    name: str
    formula: Formula


class IfTag(NamedTuple):
    branches: tuple[tuple[Formula | None, tuple["TemplatePart", ...]], ...]  # the first whose test holds is taken


class ForTag(NamedTuple):
    loop: Loop
    test: Formula | None
    body: tuple["TemplatePart", ...]
    otherwise: tuple["TemplatePart", ...]


TemplatePart: TypeAlias = LiteralText | ValueTag | TableTag | SetTag | IfTag | ForTag


def place_in(text: Scalar, line: int) -> Place:
    """`line` counts from 0."""
    return text.place.on_line(text.place.line + text.block + line)


def has_tags(text: str) -> bool:
    return "{{" in text or "{%" in text or "{#" in text


def read_template(text: Scalar, formula_context: FormulaContext, work_budget: WorkBudget) -> tuple[TemplatePart, ...]:
    if not (formula_context.has_formulas and has_tags(text)):
        return (LiteralText(str(text), 0),)
    _charge(text, work_budget)
    from jinja2 import Environment, TemplateSyntaxError

    reading = _Reading(text, formula_context)
    try:
        tree = Environment(keep_trailing_newline=True).parse(_TAG.sub(reading.numbered, text))
        parts = reading.parts(tree.body, 0)
    except TemplateSyntaxError as error:
        reading.problems += _unreadable(text, error.lineno - 1).problems
    except RecursionError:
        reading.problems += _too_deep(text.place).problems
    if reading.problems:
        raise UserError(*reading.problems)
    return parts


def _charge(text: Scalar, work_budget: WorkBudget) -> None:
    """For all the tags before any is read, so that a flood of them is refused at once."""
    for tag in _TAG.finditer(text):
        try:
            work_budget.spend(max(_TAG_WORK * len(tag[0]), _LEAST_TAG_WORK) if tag.lastgroup else 0)
        except Fault as fault:
            raise fault.at(place_in(text, text.count("\n", 0, tag.start()))) from None


class _Reading:
    """Each formula is taken out and given a number, so that Jinja sees nothing but tags and numbers."""

    def __init__(self, text: Scalar, formula_context: FormulaContext) -> None:
        self.text = text
        self.formula_context = formula_context.with_names(*re.findall(r"\{%[-+]?\s*(?:for|set)\s+(\w+)", text))
        self.taken: list[TemplatePart] = []
        self.problems: list[Problem] = []
        self._line = self._position = 0

    def numbered(self, tag: re.Match[str]) -> str:
        self._line += self.text.count("\n", self._position, tag.start())
        self._position = tag.start()
        place = place_in(self.text, self._line)
        if not tag.lastgroup:
            return tag[0]
        inside = tag["formula"] or tag["negative"] or tag["rest"] or ""
        trims = "-" if inside.endswith("-") else ""
        end = "\n" * tag[0].count("\n") + trims
        try:
            part = self._part(tag, inside.removesuffix(trims).strip(), place)
        except Fault as fault:
            if len(self.problems) >= limits.PROBLEMS:
                raise UserError(*self.problems, *fault.at(place).problems) from None
            self.problems += fault.at(place).problems
            part = LiteralText("", 0)
        if part is None:
            return tag[0]
        self.taken.append(part)
        number = len(self.taken) - 1
        if tag["word"] in ("if", "elif", "for"):
            return f"{tag['start']} {'for one in' if tag['word'] == 'for' else tag['word']} {number} {end}%}}"
        start = "{{-" if (tag["start"] or tag["open"] or "").endswith("-") else "{{"
        return f"{start} {number} {end}" + "}}"

    def _part(self, tag: re.Match[str], inside: str, place: Place) -> TemplatePart | None:
        word, formula_context = tag["word"], self.formula_context
        if tag["markdown"] or (not word and self._is_a_brew_span(tag[0])):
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
            listed = re.fullmatch(r"(.+?):\s*(\w[\w\s,]*)", inside, re.DOTALL)
            columns = tuple(name.strip() for name in listed[2].split(",") if name.strip()) if listed else ()
            return TableTag(listed[1].strip() if listed else inside, columns, place, self._line)
        if word in ("else", "endif", "endfor"):
            return None
        raise Fault(f"The tag {quote(tag[0])} cannot be read.", _KNOWN)

    def _is_a_brew_span(self, tag: str) -> bool:
        """Homebrewery's `{{classes words}}`, which no formula can be mistaken for."""
        if not _BREW_SPAN.match(tag):
            return False
        return bool(re.search(r"^\\(?:page|column)\b|^\{\{[a-z]\S*$", self.text, re.MULTILINE))

    def _taken(self, node: "nodes.Node") -> TemplatePart:
        number = getattr(node, "value", None)
        if type(number) is not int or not 0 <= number < len(self.taken):
            raise _unreadable(self.text, node.lineno - 1)
        return self.taken[number]

    def parts(self, body: Iterable["nodes.Node"], depth: int) -> tuple[TemplatePart, ...]:
        from jinja2 import nodes

        parts: list[TemplatePart] = []
        for node in body:
            if depth > limits.NESTING:
                raise _too_deep(place_in(self.text, node.lineno - 1))
            if isinstance(node, nodes.Output):
                parts += [
                    LiteralText(one.data, one.lineno - 1) if isinstance(one, nodes.TemplateData) else self._taken(one)
                    for one in node.nodes
                ]
            elif isinstance(node, nodes.If):
                tests = [getattr(self._taken(branch.test), "formula", None) for branch in (node, *node.elif_)]
                branches = (node.body, *(one.body for one in node.elif_), node.else_)
                bodies = [self.parts(own, depth + 1) for own in branches]
                parts.append(IfTag(tuple(zip([*tests, None], bodies, strict=True))))
            elif not isinstance(node, nodes.For):
                raise _unreadable(self.text, node.lineno - 1)
            elif isinstance(repeat := self._taken(node.iter), ForTag):
                inside, otherwise = self.parts(node.body, depth + 1), self.parts(node.else_, depth + 1)
                parts.append(repeat._replace(body=inside, otherwise=otherwise))
        return tuple(parts)


def _split_at_if(loop: str) -> tuple[str, str]:
    """An `if` outside all brackets, and with no `else`, says which items count."""
    depth = 0
    for token in _TOP_LEVEL_IF.finditer(loop):
        depth += (token[0] in "([") - (token[0] in ")]")
        if token[0] == "if" and not depth and not re.search(r"\belse\b", loop[token.end() :]):
            return loop[: token.start()].strip(), loop[token.end() :].strip()
    return loop, ""


def _too_deep(place: Place) -> UserError:
    return Fault(f"Tags are nested more than {limits.NESTING} deep here.", "Flatten them.").at(place)


def _unreadable(text: Scalar, index: int) -> UserError:
    """Jinja's own messages speak of tokens, so the line itself is looked at for the usual slips."""
    line = "".join(text.split("\n")[index : index + 1])[:2000]
    opened: list[re.Match[str]] = []
    for tag in re.finditer(r"\{%[-+]?\s*(end)?(if|for)\b", text):
        if not tag[1]:
            opened.append(tag)
        elif opened and opened[-1][2] == tag[2]:
            opened.pop()
    cure = f"Check its brackets, quotes and operators. {_KNOWN}"
    if any(line.count(start) > line.count(end) for start, end in (("{{", "}}"), ("{%", "%}"), ("{#", "#}"))):
        cure = _UNCLOSED
    elif opened:
        word = opened[-1][2]
        fault = Fault(f"This {{% {word} %}} is never ended.", f"Add {{% end{word} %}} where it stops.")
        return fault.at(place_in(text, text.count("\n", 0, opened[-1].start())))
    return Fault(f"The tag in {quote(line)} cannot be read.", cure).at(place_in(text, index))
