"""The text of a cell with a roll in it, such as `{{ roll(d4) }} needles`, which prints its dice until it is rolled."""

import copy
import re
from collections.abc import Sequence
from typing import NamedTuple

from publisher.errors import Fault, quote
from publisher.formula.expression import Formula
from publisher.formula.scope import Scope
from publisher.formula.template import BRACES, CellText, TextTemplate
from publisher.formula.values import Row, Value

_QUOTED = r"""(?:'[^']*+'|"[^"]*+"|‘[^’]*+’|“[^”]*+”)"""
_ARGUMENT = rf"""(?:{_QUOTED}|\([^()]*+\)|\[[^\[\]]*+\]|[^()\[\],'"‘“])++"""
# Quoted texts match too, so that a `roll(` inside one is passed over.
_CALL_OR_TEXT = re.compile(
    rf"{_QUOTED}|(?<![\w.])(?P<call>roll) *\((?P<arguments>{_ARGUMENT}(?:,{_ARGUMENT})*+)?(?P<end>\))?"
)


class RollCall(NamedTuple):
    """The arguments of one `roll(…)`."""

    what: Formula  # dice, a table or a list
    times: Formula | None


def mentions_a_roll(formula: str) -> bool:
    """Tells whether a formula calls `roll(…)`."""
    return "roll" in formula and any(match["call"] for match in _CALL_OR_TEXT.finditer(formula))


def with_rolls_as_words(text: str) -> str:
    """Replaces each `roll(…)` by roughly what the book prints for it, so that a row's id can be made of its text."""

    def words_for(call: re.Match[str]) -> str:
        if not call["arguments"]:
            return call[0]
        what, *rest = _arguments_of(call)
        return rest[-1] if rest and re.fullmatch(_QUOTED, rest[-1]) else what.removeprefix("tables.")

    return BRACES.sub(lambda braces: _CALL_OR_TEXT.sub(words_for, braces[0]), text) if "roll" in text else text


def _arguments_of(call: re.Match[str]) -> list[str]:
    return [argument.strip() for argument in re.findall(_ARGUMENT, call["arguments"] or "")]


def _result_name(position: int) -> str:
    return f"roll_no_{position}"


class RollableText(CellText):
    """A cell's text with `roll(…)` in it. The engine rolls its `calls`, and gives the results to `rolled`."""

    def __init__(self, text: TextTemplate, row: Row) -> None:
        super().__init__(text, row)
        self.calls: list[RollCall] = []
        self.results: dict[str, Value] | None = None  # once it is rolled, by the name that stands for each call
        with_names = BRACES.sub(lambda braces: _CALL_OR_TEXT.sub(self._replace_call, braces[0]), text.text)
        self._rolled_text = TextTemplate(with_names, text.place, text.formula_context)
        self.is_only_a_roll = bool(re.fullmatch(rf"\s*\{{\{{\s*{_result_name(0)}\s*\}}\}}\s*", with_names))

    def _replace_call(self, match: re.Match[str]) -> str:
        """Adds a call to `calls`, and returns the name that stands for its result."""
        if not match["call"]:
            return match[0]
        arguments = _arguments_of(match)
        if len(arguments) > 1 and re.fullmatch(_QUOTED, arguments[-1]):
            arguments.pop()  # the words that print until it is rolled
        if not match["end"] or not 1 <= len(arguments) <= 2 or mentions_a_roll(match["arguments"]):
            cure = "Write it like roll(d4), roll(tables.gems) or roll(tables.gems, 2, 'two gems')."
            raise Fault(f"The roll in {quote(self.text.text)} cannot be read.", cure)
        what, *times = (Formula(argument, self.text.place, self.text.formula_context) for argument in arguments)
        self.calls.append(RollCall(what, times[0] if times else None))
        return _result_name(len(self.calls) - 1)

    def rolled(self, results: Sequence[Value], row: Row) -> "RollableText":
        """Returns a copy for `row` that prints these results, one for each of the `calls`."""
        text = copy.copy(self)
        text.results, text.row = {_result_name(position): result for position, result in enumerate(results)}, row
        return text

    def bound_to(self, owner: Scope) -> "RollableText":
        text = copy.copy(self)
        text.owner = owner
        return text

    def render(self, scope: Scope) -> str:
        if self.results is None:
            return super().render(scope)
        return self._fill_in(self._rolled_text, scope, self.results)
