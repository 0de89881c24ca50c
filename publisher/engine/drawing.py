"""The luck in a `pick` step: which of the rows come up."""

from itertools import combinations, compress, islice
from math import comb
from operator import mul
from typing import Any

from publisher.content.model import Pick
from publisher.engine.draws import Luck, draws, first_draw, weighted
from publisher.engine.turn import Turn
from publisher.errors import quote
from publisher.language.showing import label
from publisher.language.values import GameTable

_DEALT_ATTEMPTS = 4  # after these a reroll stops waiting for the cards that are left
_LARGEST_DECK = 10_000

Weights = tuple[float, ...] | None


def _candidates(step: Pick, turn: Turn, pool: tuple[Any, ...]) -> tuple[tuple[Any, ...], Weights]:
    weights = pool.weights if isinstance(pool, GameTable) else None
    if step.where:
        allowed = turn.per_row(step.where, pool)
        pool, weights = tuple(compress(pool, allowed)), weights and tuple(compress(weights, allowed))
    if step.weight and not turn.stage.order.raw:
        leanings = [leaning if leaning > 0 else 0 for leaning in turn.numbers(step.weight, pool)]
        weights = tuple(map(mul, leanings, weights) if weights else leanings)
    return pool, weights


def draw_first(step: Pick, turn: Turn, pool: tuple[Any, ...], held: list[Any], count: int) -> list[Any]:
    """As many as bring what is held up to the count, if the rows last."""
    pool, weights = _candidates(step, turn, pool)
    if not pool:
        return []
    if step.deal and not (turn.stage.order.raw or held or step.budget) and turn.attempt < _DEALT_ATTEMPTS:
        if weights and any(weights) and not all(weights):
            pool, weights = tuple(compress(pool, weights)), None
        if count == 1 or 0 < comb(len(pool), count) <= _LARGEST_DECK:
            return _deal(step, turn, pool, count, first_draw(turn.key))
    if count == 1 and not step.budget:
        fraction = first_draw(turn.key)
        return [pool[weighted(weights, fraction) if weights else int(fraction * len(pool))]]
    return [pool[index] for index in _one_by_one(step, turn, pool, weights, held, count, draws(turn.key))]


def draw_further(step: Pick, turn: Turn, pool: tuple[Any, ...], held: list[Any], wanted: int, due: int) -> list[Any]:
    """The last `wanted` of the `due` that the dice would give an empty list, so that editing one entry moves no other.

    One that is held already gives way to the latest before it that is not.
    """
    pool, weights = _candidates(step, turn, pool)
    if step.budget or step.repeats:
        return [pool[at] for at in _one_by_one(step, turn, pool, weights, held, len(held) + wanted, draws(turn.key))]
    natural = _one_by_one(step, turn, pool, weights, [], max(due, len(held) + wanted), draws(turn.key))
    first, taken = max(due - wanted, 0), set(map(label, held))
    order = [*natural[first:due], *reversed(natural[:first]), *natural[due:]]
    if weights:
        order.sort(key=lambda index: not weights[index])
    return list(islice((pool[index] for index in order if label(pool[index]) not in taken), wanted))


def left_of_budget(step: Pick, turn: Turn, held: list[Any]) -> float:
    if not (step.budget and step.cost):
        return 0
    budget = step.budget.evaluate(turn.scope)
    if not isinstance(budget, int | float):
        raise step.budget.refuse(f"This must give a number, not {quote(label(budget))}.")
    return round(budget - sum(turn.numbers(step.cost, tuple(held))), 9)


def _deal(step: Pick, turn: Turn, pool: tuple[Any, ...], count: int, fraction: float) -> list[Any]:
    """Each possible hand comes up once before any comes up again."""
    deck = (step.pick, count, pool.name if isinstance(pool, GameTable) else tuple(pool))
    card = turn.stage.dealer.offer(deck, comb(len(pool), count), fraction)
    turn.dealt.append((deck, card))
    return [pool[card]] if count == 1 else list(next(islice(combinations(pool, count), card, None)))


def _one_by_one(
    step: Pick, turn: Turn, pool: tuple[Any, ...], weights: Weights, held: list[Any], count: int, luck: Luck
) -> list[int]:
    """Positions in the pool."""
    costs = turn.numbers(step.cost, pool) if step.cost else [0.0] * len(pool)
    purse = left_of_budget(step, turn, held)
    for _ in held:
        luck()  # so that the Nth pick uses the Nth draw, however many were already made
    taken = set() if step.repeats else set(map(label, held))
    left = [index for index, row in enumerate(pool) if label(row) not in taken] if taken else list(range(len(pool)))
    drawn: list[int] = []
    while len(held) + len(drawn) < count:
        if step.budget:
            left = [index for index in left if costs[index] <= purse]
        if not left:
            break
        turn.scope.spend(len(left) // 4)
        position = weighted([weights[index] for index in left], luck()) if weights else int(luck() * len(left))
        index = left[position] if step.repeats else left.pop(position)
        if step.budget and weights and not weights[index] and not turn.stage.order.raw:
            break  # nothing affordable is wanted
        drawn.append(index)
        purse -= costs[index]
    return drawn
