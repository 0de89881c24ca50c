"""The `swap` step: a set of numbers, with two of them exchanged."""

import re
from itertools import combinations

from publisher.engine import given
from publisher.engine.character import Outcome
from publisher.engine.turn import Turn
from publisher.errors import quote, suggest
from publisher.formula.values import NamedValues
from publisher.game.model import Swap
from publisher.game.yaml.nodes import MapNode, Scalar, with_text

_NO_SWAP = ("no swap", "none", "no")
_IN_WORDS = re.compile(r"(?:swap )?(.{1,200}) (?:and|with|for) (.{1,200})", re.IGNORECASE)


def swap(step: Swap, turn: Turn) -> Outcome:
    """What is chosen is the pair, so the numbers go on following whatever they come from."""
    numbers, before = step.among.evaluate(turn.scope), turn.before
    if type(numbers) is not NamedValues or not all(isinstance(one, int | float) for one in numbers.values()):
        raise step.among.refuse("This must give a number for each of several things.", "Name a step with `for_each`.")
    if turn.given is not None:
        pair = _given_pair(step, turn, numbers)
    else:
        pair = before.basis if before else _best_pair(step, turn, numbers)
    return Outcome(_exchanged(numbers, pair), is_new=turn.given is None, added=tuple(pair), basis=pair)


def swap_in_words(pair: list[str]) -> str | list[str]:
    """Says which two were exchanged, as a party file does."""
    if any(" " in key for key in pair):  # it could not be read back from a sentence
        return pair
    return f"swap {pair[0]} and {pair[1]}" if pair else _NO_SWAP[0]


def _given_pair(step: Swap, turn: Turn, numbers: NamedValues) -> list[str]:
    """Reads `swap a and b`, `no swap`, a list of two or none, or the numbers as they are after the swap."""
    node = turn.given
    assert node is not None
    if isinstance(node, MapNode):
        return _pair_that_gives(step, turn, node, numbers)
    if isinstance(node, Scalar) and node.lower() in _NO_SWAP:
        return []
    if isinstance(node, Scalar) and (words := _IN_WORDS.fullmatch(node)):
        texts = [with_text(node, text) for text in words.groups()]
    else:
        texts = given.text_list(node)
    pair = []
    for text in texts:
        if (key := given.find_item(turn.stage.plan, text, tuple(numbers))) is None:
            raise given.refuse(text, f"{quote(step.swap)} has no {quote(text)} to swap.", suggest(text, numbers))
        pair.append(key)
    if pair and (len(pair) != 2 or pair[0] == pair[1]):
        raise given.refuse(node, f"{quote(step.swap)} swaps two different things.", _how_to_write(numbers))
    return pair


def _pair_that_gives(step: Swap, turn: Turn, node: MapNode, numbers: NamedValues) -> list[str]:
    parts = given.parts(turn.stage.plan, node, step.swap, tuple(numbers))
    wanted = {key: given.number(part) for key, part in parts.items()}
    turn.scope.spend(len(numbers) ** 3)
    for pair in ([], *map(list, combinations(numbers, 2))):
        if wanted.items() <= _exchanged(numbers, pair).items():
            return pair
    source = quote(step.among.text)
    message = f"{quote(step.swap)} only says which two of {source} change places, and no swap gives these numbers."
    raise given.refuse(node, message, f"To change a number, change {source}. {_how_to_write(numbers)}")


def _how_to_write(numbers: NamedValues) -> str:
    first, *others = list(numbers) or ["one"]
    return f"Here, write `{swap_in_words([first, *others, first][:2])}` or `{swap_in_words([])}`."


def _exchanged(numbers: NamedValues, pair: list[str]) -> NamedValues:
    partners = dict(zip(pair, reversed(pair), strict=True)) if numbers.keys() >= set(pair) else {}
    return NamedValues({key: numbers[partners.get(key, key)] for key in numbers})


def _best_pair(step: Swap, turn: Turn, numbers: NamedValues) -> list[str]:
    """The exchange that moves most towards what is favoured, if any does."""
    if step.favour is None or turn.stage.request.raw:
        return []
    favour = dict(zip(numbers, turn.numbers(step.favour, _rows(step, turn, numbers)), strict=True))
    turn.scope.spend(len(numbers) ** 2)
    gains = {(a, b): (favour[a] - favour[b]) * (numbers[b] - numbers[a]) for a, b in combinations(numbers, 2)}
    best = max(gains, key=gains.__getitem__, default=None)
    return list(best) if best and gains[best] > 0 else []


def _rows(step: Swap, turn: Turn, numbers: NamedValues) -> tuple[object, ...]:
    """The rows that the numbers were rolled for, or else just their ids."""
    plan, name = turn.stage.plan, step.among.text.strip()
    loop = plan.steps[plan.position[name]].loop if name in plan.position else None
    return loop.evaluate(turn.scope) if loop and len(loop.evaluate(turn.scope)) == len(numbers) else tuple(numbers)
