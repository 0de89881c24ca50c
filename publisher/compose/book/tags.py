"""Carries out the tags in prose. Values wait in slots until the Markdown is read, so that none is taken for markup."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from publisher import limits, sanitize
from publisher.document.tables import Figure, Table
from publisher.errors import Fault
from publisher.formula.expression import Formula
from publisher.formula.format_value import bounded_text
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues, as_inline
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.prose_template import ForTag, IfTag, LiteralText, SetTag, TableTag, TemplatePart, ValueTag
from publisher.richtext.slots import fill_placeholders, fill_slots, placeholder
from publisher.richtext.tree import Inline, Node

_NUMBER = re.compile("−?[0-9]+")
_ONLY_TAGS = re.compile(r"[ >]*(?:\{[%#](?:[^%#]|[%#](?!\}))*[%#]\} *)+")
_TURN_WORK = 10


class Embedded(Node, frozen=True):
    """A table or a figure that stands in a paragraph, until the paragraph is cut there."""

    block: Table | Figure


class Filled(NamedTuple):
    """Prose whose tags have been carried out. Each value has a placeholder in its source."""

    source: str
    lines: list[int]  # for each of its lines, the one that it was typed on; empty if they are the same
    values: list[Inline]

    def text(self, text: Inline) -> Inline:
        """Returns a text with its slots filled."""
        return fill_slots(text, self.values) if self.values else text

    def as_typed(self, string: str) -> str:
        """Returns code or a name with the plain words of its values."""
        return fill_placeholders(string, self.values)


def check_names(parts: Iterable[TemplatePart], known: KnownNames, check: NameCheck) -> KnownNames:
    """In every branch, taken or not. Returns what is known after them."""
    for part in parts:
        if isinstance(part, ValueTag | SetTag):
            check.formula(part.formula, known)
            known = known | {part.name: None} if isinstance(part, SetTag) else known
        elif isinstance(part, IfTag):
            for test, body in part.branches:
                known = check_names([*([ValueTag(test, 0)] if test else []), *body], known, check)
        elif isinstance(part, ForTag):
            check.formula(part.loop.items, known)
            inner = known | {part.loop.name: check.item(part.loop.items, known), "loop": NamedValues(_loop_facts(0, 0))}
            check_names([*([ValueTag(part.test, 0)] if part.test else []), *part.body], inner, check)
            check_names(part.otherwise, known, check)
    return known


def _loop_facts(index: int, length: int) -> dict[str, int]:
    return {"index": index + 1, "index0": index, "first": not index, "last": index == length - 1, "length": length}


class Filling:
    """`table` makes what a `{% table %}` asks for."""

    def __init__(self, typed: str, table: Callable[[TableTag, Scope], Table]) -> None:
        self.typed, self.table = typed, table
        self.pieces: list[str] = []
        self.lines = [0]
        self.values: list[Inline] = []
        self.length = 0
        self._says_loop = "loop" in sanitize.unhinted(typed)  # its facts are half of what a turn costs

    def fill(self, parts: Iterable[TemplatePart], scope: Scope) -> Filled:
        self._parts(parts, Scope({}, scope.work_budget, scope))
        lines = "".join(self.pieces).split("\n")
        kept = self._without_gaps_in_tables(lines)
        return Filled("\n".join(lines[at] for at in kept), [self.lines[at] for at in kept], self.values)

    def _without_gaps_in_tables(self, lines: list[str]) -> list[int]:
        """A tag on a line of its own leaves that blank. Between paragraphs that is wanted, but it would end a table."""
        typed, kept, gap = self.typed.split("\n"), list[int](), list[int]()
        for at, line in enumerate(lines):
            if not line.strip(" >") and _ONLY_TAGS.fullmatch(typed[min(self.lines[at], len(typed) - 1)][:1000]):
                gap.append(at)
            else:
                kept += [at] if kept and "|" in line and "|" in lines[kept[-1]] else [*gap, at]
                gap = []
        return kept

    def _write(self, text: str, line: int, scope: Scope, more: int = 0) -> None:
        if not self.pieces or self.pieces[-1].endswith("\n"):
            self.lines[-1] = line
        self.pieces += [text] if text else []
        self.lines += range(line + 1, line + 1 + text.count("\n"))
        self.length += len(text) + more
        scope.spend(1 + (len(text) >> 2))
        if self.length > len(self.typed) + limits.TEXT_LENGTH:
            raise Fault(f"This makes more than {limits.TEXT_LENGTH:,} characters of text.", "Split it up.")

    def _parts(self, parts: Iterable[TemplatePart], scope: Scope) -> None:
        for part in parts:
            if isinstance(part, LiteralText):
                self._write(part.text, part.line, scope)
            elif isinstance(part, ValueTag):
                self._value(part.formula, part.line, scope)
            elif isinstance(part, SetTag):
                scope[part.name] = part.formula.evaluate(scope)
            elif isinstance(part, TableTag):
                self._write(placeholder(len(self.values)), part.line, scope)
                self.values.append((Embedded(self.table(part, scope)),))
            elif isinstance(part, IfTag):
                scope.update({name: None for name in _set_in(part) if not scope.knows([name])})
                self._parts(next(body for test, body in part.branches if not test or test.evaluate(scope)), scope)
            else:
                self._repeat(part, scope)

    def _value(self, formula: Formula, line: int, scope: Scope) -> None:
        """A whole number is written in at once, since it may number an item or start a range."""
        try:
            text = bounded_text(scope, formula.evaluate(scope))
            if type(text) is str and (not text or _NUMBER.fullmatch(text)):
                self._write(text, line, scope)
            else:
                self._write(placeholder(len(self.values)), line, scope, len(text))
                self.values.append(as_inline(text))
        except Fault as fault:
            raise formula.refuse(fault.message, fault.cure) from None

    def _repeat(self, repeat: ForTag, scope: Scope) -> None:
        loop, test = repeat.loop, repeat.test
        items = [item for item in loop.evaluate(scope) if not test or test.evaluate(scope.inner(loop.name, item))]
        try:
            scope.spend(len(items) * (_TURN_WORK + len(repeat.body)))
            turn = Scope({}, scope.work_budget, scope)
            for index, item in enumerate(items):
                turn.clear()
                if self._says_loop:
                    turn["loop"] = NamedValues(_loop_facts(index, len(items)))
                turn[loop.name] = item
                self._parts(repeat.body, turn)
        except Fault as fault:
            raise fault.at(loop.items.place) from None
        if not items:
            self._parts(repeat.otherwise, scope)


def _set_in(condition: IfTag) -> list[str]:
    """A name that only a branch not taken sets is nothing."""
    parts = [part for _, body in condition.branches for part in body]
    inner = [name for part in parts if isinstance(part, IfTag) for name in _set_in(part)]
    return [*(part.name for part in parts if isinstance(part, SetTag)), *inner]
