"""Carries out the `{{ }}` and `{% %}` tags in the book's prose.

Each value is held back behind a placeholder until the Markdown has been parsed, so that none is taken for markup.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from publisher import limits, sanitize
from publisher.document import prose
from publisher.document.tables import Table
from publisher.errors import Fault, Place
from publisher.formula.expression import Formula
from publisher.formula.format_value import bounded_text
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues, as_inline
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.prose_template import ForTag, IfTag, LiteralText, SetTag, TableTag, TemplatePart, ValueTag, place_in
from publisher.game.yaml.nodes import Scalar
from publisher.richtext.slots import fill_placeholders, fill_slots, placeholder
from publisher.richtext.tree import Inline, Node

_NUMBER = re.compile("−?[0-9]+")
_ONLY_TAGS = re.compile(r"[ >]*(?:\{[%#](?:[^%#]|[%#](?!\}))*[%#]\} *)+")
_ITERATION_WORK = 10


class EmbeddedBlock(Node, frozen=True):
    """A table, a figure or a part of another note that stands in a paragraph, until the paragraph is cut there."""

    block: prose.Block


class ExpandedText(NamedTuple):
    """This is Markdown whose `{% %}` and `{{ }}` tags have been evaluated, with a placeholder for each value."""

    source: str
    lines: list[int]  # for each of its lines, the one that it was typed on; empty if they are the same
    values: list[Inline]

    def place_of_line(self, source_text: Scalar, line: int) -> Place:
        """Returns where one of its lines was typed, in the text that it was expanded from."""
        return place_in(source_text, self.lines[min(line, len(self.lines) - 1)] if self.lines else line)

    def with_values(self, text: Inline) -> Inline:
        """Returns a piece of the parsed text with its values put in."""
        return fill_slots(text, self.values) if self.values else text

    def with_plain_values(self, string: str) -> str:
        """Returns code or a name with the plain words of its values."""
        return fill_placeholders(string, self.values)


def check_names(parts: Iterable[TemplatePart], known: KnownNames, check: NameCheck) -> KnownNames:
    """Checks the names in every tag, in branches that are not taken too. Returns the names known after the tags."""
    for part in parts:
        if isinstance(part, ValueTag | SetTag):
            check.formula(part.formula, known)
            known = known | {part.name: None} if isinstance(part, SetTag) else known
        elif isinstance(part, IfTag):
            for test, body in part.branches:
                known = check_names([*([ValueTag(test, 0)] if test else []), *body], known, check)
        elif isinstance(part, ForTag):
            check.formula(part.loop.items, known)
            nested = known | {
                part.loop.name: check.item(part.loop.items, known),
                "loop": NamedValues(_loop_variables(0, 0)),
            }
            check_names([*([ValueTag(part.test, 0)] if part.test else []), *part.body], nested, check)
            check_names(part.otherwise, known, check)
    return known


def _loop_variables(index: int, length: int) -> dict[str, int]:
    """Returns what `loop.index` and its like give within a `{% for %}`."""
    return {"index": index + 1, "index0": index, "first": not index, "last": index == length - 1, "length": length}


class TagExpander:
    """Carries out the tags of one text. `table` makes what a `{% table %}` asks for.

    If `printed_slots` are given, a table whose slot is not among them is not made.
    """

    def __init__(
        self, source_text: str, table: Callable[[TableTag, Scope], Table], printed_slots: set[int] | None = None
    ) -> None:
        self.source_text, self.table, self.printed_slots = source_text, table, printed_slots
        self.pieces: list[str] = []
        self.lines = [0]  # for each line that is written, the one that it was typed on
        self.values: list[Inline] = []
        self.length = 0
        self._mentions_loop = "loop" in sanitize.without_break_hints(
            source_text
        )  # making `loop` is half the cost of an iteration

    def expand(self, parts: Iterable[TemplatePart], scope: Scope) -> ExpandedText:
        self._expand_parts(parts, Scope({}, scope.work_budget, scope))
        lines = "".join(self.pieces).split("\n")
        kept = self._lines_to_keep(lines)
        return ExpandedText(
            "\n".join(lines[index] for index in kept), [self.lines[index] for index in kept], self.values
        )

    def _lines_to_keep(self, lines: list[str]) -> list[int]:
        """Returns the indexes of all lines but those within a table that a tag has left blank, which would end it."""
        typed_lines, kept, gap = self.source_text.split("\n"), list[int](), list[int]()
        for index, line in enumerate(lines):
            typed_line = typed_lines[min(self.lines[index], len(typed_lines) - 1)]
            if not line.strip(" >") and _ONLY_TAGS.fullmatch(typed_line[:1000]):
                gap.append(index)
            else:
                kept += [index] if kept and "|" in line and "|" in lines[kept[-1]] else [*gap, index]
                gap = []
        return kept

    def _write(self, text: str, line: int, scope: Scope, value_length: int = 0) -> None:
        """Adds Markdown that comes from this line. For a placeholder, `value_length` counts towards the limit."""
        if not self.pieces or self.pieces[-1].endswith("\n"):
            self.lines[-1] = line
        self.pieces += [text] if text else []
        self.lines += range(line + 1, line + 1 + text.count("\n"))
        self.length += len(text) + value_length
        scope.spend(1 + (len(text) >> 2))
        if self.length > len(self.source_text) + limits.TEXT_LENGTH:
            raise Fault(f"This makes more than {limits.TEXT_LENGTH:,} characters of text.", "Split it up.")

    def _expand_parts(self, parts: Iterable[TemplatePart], scope: Scope) -> None:
        for part in parts:
            if isinstance(part, LiteralText):
                self._write(part.text, part.line, scope)
            elif isinstance(part, ValueTag):
                self._write_value(part.formula, part.line, scope)
            elif isinstance(part, SetTag):
                scope[part.name] = part.formula.evaluate(scope)
            elif isinstance(part, TableTag):
                self._write(placeholder(len(self.values)), part.line, scope)
                is_printed = self.printed_slots is None or len(self.values) in self.printed_slots
                self.values.append((EmbeddedBlock(self.table(part, scope)),) if is_printed else "")
            elif isinstance(part, IfTag):
                scope.update({name: None for name in _names_set_in(part) if not scope.knows([name])})
                branch = next(body for test, body in part.branches if not test or test.evaluate(scope))
                self._expand_parts(branch, scope)
            else:
                self._expand_loop(part, scope)

    def _write_value(self, formula: Formula, line: int, scope: Scope) -> None:
        """Writes a placeholder for a formula's value, or a whole number itself, since it may number a list's item."""
        try:
            text = bounded_text(scope, formula.evaluate(scope))
            if type(text) is str and (not text or _NUMBER.fullmatch(text)):
                self._write(text, line, scope)
            else:
                self._write(placeholder(len(self.values)), line, scope, len(text))
                self.values.append(as_inline(text))
        except Fault as fault:
            raise formula.refuse(fault.message, fault.cure) from None

    def _expand_loop(self, tag: ForTag, scope: Scope) -> None:
        loop, test = tag.loop, tag.test
        items = [item for item in loop.evaluate(scope) if not test or test.evaluate(scope.inner(loop.name, item))]
        try:
            scope.spend(len(items) * (_ITERATION_WORK + len(tag.body)))
            loop_scope = Scope({}, scope.work_budget, scope)
            for index, item in enumerate(items):
                loop_scope.clear()
                if self._mentions_loop:
                    loop_scope["loop"] = NamedValues(_loop_variables(index, len(items)))
                loop_scope[loop.name] = item
                self._expand_parts(tag.body, loop_scope)
        except Fault as fault:
            raise fault.at(loop.items.place) from None
        if not items:
            self._expand_parts(tag.otherwise, scope)


def _names_set_in(condition: IfTag) -> list[str]:
    """Returns the names that any branch sets. They are `nothing` afterwards if their branch is not taken."""
    parts = [part for _, body in condition.branches for part in body]
    nested = [name for part in parts if isinstance(part, IfTag) for name in _names_set_in(part)]
    return [*(part.name for part in parts if isinstance(part, SetTag)), *nested]
