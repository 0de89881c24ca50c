"""A cell that says `{{ roll(d4) }} needles`. It prints its dice until a pick has rolled them."""

import copy
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from publisher.errors import Fault, quote
from publisher.formula.expression import Formula
from publisher.formula.scope import Scope
from publisher.formula.template import BRACES, CellText, TextTemplate
from publisher.formula.values import Row

_QUOTED = r"""(?:'[^']*+'|"[^"]*+"|‘[^’]*+’|“[^”]*+”)"""
_ARGUMENT = rf"""(?:{_QUOTED}|\([^()]*+\)|\[[^\[\]]*+\]|[^()\[\],'"‘“])++"""
_CALL = re.compile(rf"{_QUOTED}|(?<![\w.])roll *\((?P<arguments>{_ARGUMENT}(?:,{_ARGUMENT})*+)?(?P<end>\))?")


class RollCall(NamedTuple):
    what: Formula
    times: Formula | None


def mentions_a_roll(formula: str) -> bool:
    return "roll" in formula and any(found[0].startswith("roll") for found in _CALL.finditer(formula))


def with_rolls_as_words(text: str) -> str:
    """Near enough as the book prints it, for an id: `{{ roll(tables.gems, 'A gem') }}` gives `a_gem`."""

    def spelt(found: re.Match[str]) -> str:
        if not found["arguments"]:
            return found[0]
        first, *rest = (one.strip() for one in re.findall(_ARGUMENT, found["arguments"]))
        return str(rest[-1] if rest and re.fullmatch(_QUOTED, rest[-1]) else first.removeprefix("tables."))

    return BRACES.sub(lambda slot: _CALL.sub(spelt, slot[0]), text) if "roll" in text else text


class RollableText(CellText):
    """Each `roll(…)` is known by a name in a second text, which is the one that prints once there are `results`."""

    def __init__(self, text: TextTemplate, row: Row) -> None:
        super().__init__(text, row)
        self.calls: list[RollCall] = []
        self.results: dict[str, Any] | None = None
        named = BRACES.sub(lambda slot: _CALL.sub(self._named, slot[0]), text.text)
        self.filled = TextTemplate(named, text.place, text.formula_context)
        self.is_only_a_roll = bool(re.fullmatch(r"\s*\{\{\s*roll_no_0\s*\}\}\s*", named))

    def _named(self, found: re.Match[str]) -> str:
        if not found[0].startswith("roll"):
            return found[0]
        arguments = [one.strip() for one in re.findall(_ARGUMENT, found["arguments"] or "")]
        if len(arguments) > 1 and re.fullmatch(_QUOTED, arguments[-1]):
            arguments.pop()  # what it prints as, unrolled
        if not found["end"] or not 1 <= len(arguments) <= 2 or mentions_a_roll(found["arguments"]):
            cure = "Write it like roll(d4), roll(tables.gems) or roll(tables.gems, 2, 'two gems')."
            raise Fault(f"The roll in {quote(self.text.text)} cannot be read.", cure)
        what, *times = (Formula(one, self.text.place, self.text.formula_context) for one in arguments)
        self.calls.append(RollCall(what, times[0] if times else None))
        return f"roll_no_{len(self.calls) - 1}"

    def rolled(self, results: Sequence[Any], row: Row) -> "RollableText":
        own = copy.copy(self)
        own.results, own.row = {f"roll_no_{index}": result for index, result in enumerate(results)}, row
        return own

    def bound_to(self, owner: Scope) -> "RollableText":
        own = copy.copy(self)
        own.owner = owner
        return own

    def render(self, scope: Scope) -> str:
        if self.results is None:
            return super().render(scope)
        return self._filled_in(self.filled, scope, self.results)
