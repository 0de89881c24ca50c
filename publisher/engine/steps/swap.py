"""The `swap` step, which exchanges two of a set of numbers."""

import re
from itertools import combinations
from typing import Any, TypeAlias

from publisher.engine import given
from publisher.engine.outcome import Outcome
from publisher.engine.saved_values import SavedValue
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import Pool, numbers_per_row
from publisher.engine.steps.base import ChoiceStep
from publisher.errors import quote, suggest
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues
from publisher.game.model.steps import Swap
from publisher.game.yaml.nodes import MapNode, Node, Scalar, with_text

_NO_SWAP = ("no swap", "none", "no")
_SWAP_IN_WORDS = re.compile(r"(?:swap )?(.{1,200}) (?:and|with|for) (.{1,200})", re.IGNORECASE)

Pair: TypeAlias = tuple[str, ...]  # the keys of the two numbers that change places, or none


class SwapOutcome(Outcome[NamedValues], kw_only=True, gc=False):
    pair: Pair


class SwapStep(ChoiceStep[Swap, SwapOutcome]):
    """A step whose choice is the pair, so that the numbers go on following whatever they come from."""

    has_parts = True

    def value_when_skipped(self, scope: Scope) -> Any:
        return self.spec.among.evaluate(scope)

    def run(self, context: StepContext) -> SwapOutcome:
        numbers = self._numbers(context.scope)
        pair = () if context.request.raw else self._best_pair(context.scope, numbers)
        return SwapOutcome(value=_exchanged(numbers, pair), is_new=True, pair=pair)

    def grow(self, context: StepContext, before: SwapOutcome) -> SwapOutcome:
        return SwapOutcome(value=_exchanged(self._numbers(context.scope), before.pair), is_new=True, pair=before.pair)

    def load(self, context: StepContext, node: Node, before: SwapOutcome | None) -> SwapOutcome:
        numbers = self._numbers(context.scope)
        pair = (
            self._pair_giving(context, node, numbers) if isinstance(node, MapNode) else self._read_pair(node, numbers)
        )
        return SwapOutcome(value=_exchanged(numbers, pair), is_new=False, pair=pair)

    def save(self, outcome: SwapOutcome) -> SavedValue:
        return _in_words(outcome.pair)

    def new_part(self, outcome: SwapOutcome) -> Pair:
        return outcome.pair

    def _numbers(self, scope: Scope) -> NamedValues:
        numbers = self.spec.among.evaluate(scope)
        if type(numbers) is not NamedValues or not all(isinstance(value, int | float) for value in numbers.values()):
            message = "This must give a number for each of several things."
            raise self.spec.among.refuse(message, "Name a step with `for_each`.")
        return numbers

    def _best_pair(self, scope: Scope, numbers: NamedValues) -> Pair:
        """Returns the exchange that moves most towards what is favoured, if any does."""
        if self.spec.favour is None:
            return ()
        favour = dict(zip(numbers, numbers_per_row(self.spec.favour, scope, self._rows(scope, numbers)), strict=True))
        scope.spend(len(numbers) ** 2)
        gains = {(a, b): (favour[a] - favour[b]) * (numbers[b] - numbers[a]) for a, b in combinations(numbers, 2)}
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best and gains[best] > 0 else ()

    def _rows(self, scope: Scope, numbers: NamedValues) -> Pool:
        """Returns the rows that the numbers were rolled for, or else just their ids."""
        source = self.plan.named.get(self.spec.among.text.strip())
        rows = source.loop.evaluate(scope) if source and source.loop else ()
        return rows if len(rows) == len(numbers) else tuple(numbers)

    def _read_pair(self, node: Node, numbers: NamedValues) -> Pair:
        """Reads `swap a and b`, `no swap`, or a list of two or none."""
        if isinstance(node, Scalar) and node.lower() in _NO_SWAP:
            return ()
        if isinstance(node, Scalar) and (words := _SWAP_IN_WORDS.fullmatch(node)):
            texts = [with_text(node, text) for text in words.groups()]
        else:
            texts = given.text_list(node)
        pair = []
        for text in texts:
            if (key := given.find_item(self.plan, text, tuple(numbers))) is None:
                raise given.refuse(text, f"{quote(self.name)} has no {quote(text)} to swap.", suggest(text, numbers))
            pair.append(key)
        if pair and (len(pair) != 2 or pair[0] == pair[1]):
            raise given.refuse(node, f"{quote(self.name)} swaps two different things.", _how_to_write(numbers))
        return tuple(pair)

    def _pair_giving(self, context: StepContext, node: MapNode, numbers: NamedValues) -> Pair:
        """Returns the exchange that leads to the numbers in a node."""
        parts = given.parts(self.plan, node, self.name, tuple(numbers), context.warnings)
        wanted = {key: given.number(part) for key, part in parts.items()}
        context.scope.spend(len(numbers) ** 3)
        for pair in ((), *combinations(numbers, 2)):
            if wanted.items() <= _exchanged(numbers, pair).items():
                return pair
        source = quote(self.spec.among.text)
        message = f"{quote(self.name)} only says which two of {source} change places, and no swap gives these numbers."
        raise given.refuse(node, message, f"To change a number, change {source}. {_how_to_write(numbers)}")


def _exchanged(numbers: NamedValues, pair: Pair) -> NamedValues:
    partners = dict(zip(pair, reversed(pair), strict=True)) if numbers.keys() >= set(pair) else {}
    return NamedValues({key: numbers[partners.get(key, key)] for key in numbers})


def _in_words(pair: Pair) -> str | list[str]:
    if any(" " in key for key in pair):  # it could not be read back from a sentence
        return list(pair)
    return f"swap {pair[0]} and {pair[1]}" if pair else _NO_SWAP[0]


def _how_to_write(numbers: NamedValues) -> str:
    first, *others = list(numbers) or ["one"]
    return f"Here, write `{_in_words((first, *others, first)[:2])}` or `{_in_words(())}`."
