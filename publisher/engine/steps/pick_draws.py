"""The random part of a `pick` step: draws rows by their odds, deals them evenly, or buys them within a budget."""

from itertools import combinations, compress, islice
from math import comb
from operator import mul
from typing import Any, TypeAlias

from publisher.engine.plan import Plan
from publisher.engine.rng import draws, first_draw, weighted
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import Pool, numbers_per_row, values_per_row
from publisher.errors import Problem, quote
from publisher.formula.format_value import label_of
from publisher.formula.game_table import GameTable
from publisher.formula.scope import Scope
from publisher.game.model.steps import Pick

_DEALT_ATTEMPTS = 4  # after these, a reroll stops waiting for the cards that are left
_LARGEST_DECK = 10_000

Weights: TypeAlias = tuple[float, ...] | None  # one for each item of a pool, or None if all are equally likely


def draw_first(spec: Pick, plan: Plan, context: StepContext, pool: Pool, *, held: list[Any], count: int) -> list[Any]:
    """Draws as many items as bring those that are held up to `count`, or fewer if the pool runs out."""
    pool, weights = _candidates(spec, context, pool)
    if not pool:
        return []
    if spec.deal and not (context.request.raw or held or spec.budget) and context.attempt < _DEALT_ATTEMPTS:
        if context.level > plan.game.levels[0] and plan.is_for_characters and context.request.entry is None:
            context.warnings.append(_late_deal_warning(spec, plan.lowest_level))
        if weights and count <= sum(map(bool, weights)) < len(weights):
            pool, weights = tuple(compress(pool, weights)), None
        needs_unwanted_rows = weights and any(weights) and not all(weights)
        if not needs_unwanted_rows and (count == 1 or 0 < comb(len(pool), count) <= _LARGEST_DECK):
            return _deal(spec, context, pool, count)
    if count == 1 and not spec.budget:
        fraction = first_draw(context.key)
        return [pool[weighted(weights, fraction) if weights else int(fraction * len(pool))]]
    return [pool[index] for index in _draw_indexes(spec, context, pool, weights, held=held, count=count)]


def draw_further(
    spec: Pick, context: StepContext, pool: Pool, *, held: list[Any], wanted: int, due: int, held_is_unbiased: bool
) -> list[Any]:
    """Draws `wanted` more items for a list, each with its exact odds among the items that are not held.

    Where it can, it takes the last of the `due` that the dice would give an empty list, so that editing one entry
    moves no other. `held_is_unbiased` says that the held items are the first of those, or have nothing to do with them.
    """
    pool, weights = _candidates(spec, context, pool)
    count = len(held) + wanted
    if spec.budget or spec.repeats:
        return [pool[index] for index in _draw_indexes(spec, context, pool, weights, held=held, count=count)]
    shuffled = _draw_indexes(spec, context, pool, weights, held=[], count=max(due, count))
    first, taken = max(due - wanted, 0), set(map(label_of, held))
    if held_is_unbiased and (not weights or min(weights) == max(weights)):  # any fixed order of the shuffle is fair
        order = [*shuffled[first:due], *reversed(shuffled[:first]), *shuffled[due:]]
        return list(islice((pool[index] for index in order if label_of(pool[index]) not in taken), wanted))
    free = [index for index, row in enumerate(pool) if label_of(row) not in taken]
    drawn = []
    for position in range(first, first + min(wanted, len(free))):
        context.scope.spend(len(pool) // 4)
        passed = set(shuffled[:position])
        index = _coupled_draw(
            chances=_chances(free, weights),
            shuffle_chances=_chances([index for index in range(len(pool)) if index not in passed], weights),
            shuffle_result=shuffled[position] if position < len(shuffled) else None,
            key=f"{context.key}\0instead\0{position}",
        )
        free.remove(index)
        drawn.append(pool[index])
    return drawn


def budget_left(spec: Pick, scope: Scope, held: list[Any]) -> float:
    """Returns what is left of a step's budget once the held items are paid for, or 0 if it has no budget."""
    if not (spec.budget and spec.cost):
        return 0
    budget = spec.budget.evaluate(scope)
    if not isinstance(budget, int | float):
        raise spec.budget.refuse(f"This must give a number, not {quote(label_of(budget))}.")
    return round(budget - sum(numbers_per_row(spec.cost, scope, tuple(held))), 9)


def _candidates(spec: Pick, context: StepContext, pool: Pool) -> tuple[Pool, Weights]:
    """Returns the items that pass the step's `where`, and the odds of each."""
    weights = None
    if isinstance(pool, GameTable):
        pool.check_odds_are_known()
        weights = pool.weights
    if spec.where:
        allowed = values_per_row(spec.where, context.scope, pool)
        pool, weights = tuple(compress(pool, allowed)), weights and tuple(compress(weights, allowed))
    if spec.weight and not context.request.raw:
        biases = [bias if bias > 0 else 0 for bias in numbers_per_row(spec.weight, context.scope, pool)]
        weights = tuple(map(mul, biases, weights) if weights else biases)
    return pool, weights


def _chances(indexes: list[int], weights: Weights) -> dict[int, float]:
    """Returns the chance of each of some items in one draw among them. If none has any weight, all are alike."""
    total = sum(weights[index] for index in indexes) if weights else 0
    return {index: weights[index] / total if weights and total else 1 / len(indexes) for index in indexes}


def _coupled_draw(
    *, chances: dict[int, float], shuffle_chances: dict[int, float], shuffle_result: int | None, key: str
) -> int:
    """Draws an index with exactly these chances, agreeing with the shuffle's result as often as is possible.

    This is a maximal coupling: an item that the shuffle makes too likely sometimes gives way to one that it slights.
    """
    rng = draws(key)
    if shuffle_result is not None and rng() * shuffle_chances[shuffle_result] < chances.get(shuffle_result, 0):
        return shuffle_result
    shortfalls = [max(chance - shuffle_chances.get(index, 0), 0) for index, chance in chances.items()]
    return list(chances)[weighted(shortfalls, rng())]


def _late_deal_warning(spec: Pick, lowest_level: str) -> Problem:
    message = f"{quote(spec.pick)} is picked above {lowest_level}, where nothing is dealt, so a batch may repeat a row."
    return Problem(spec.place, message, f"Remove `deal`, or make the pick at {lowest_level}.")


def _deal(spec: Pick, context: StepContext, pool: Pool, count: int) -> list[Any]:
    """Deals `count` items, so that in a batch each possible hand comes up once before any comes up again."""
    deck = (spec.pick, count, pool.name if isinstance(pool, GameTable) else tuple(pool))
    card = context.dealer.offer(deck, comb(len(pool), count), first_draw(context.key), in_hand=context.dealt)
    context.dealt.append(card)
    return [pool[card.number]] if count == 1 else list(next(islice(combinations(pool, count), card.number, None)))


def _draw_indexes(
    spec: Pick, context: StepContext, pool: Pool, weights: Weights, *, held: list[Any], count: int
) -> list[int]:
    """Draws items one at a time until there are `count` with those held, and returns their indexes in the pool."""
    scope, rng = context.scope, draws(context.key, skip=len(held))  # the Nth pick always uses the Nth draw
    costs = numbers_per_row(spec.cost, scope, pool) if spec.cost else [0.0] * len(pool)
    purse = budget_left(spec, scope, held)
    taken = set() if spec.repeats else set(map(label_of, held))
    free = [index for index, row in enumerate(pool) if label_of(row) not in taken] if taken else list(range(len(pool)))
    drawn: list[int] = []
    while len(held) + len(drawn) < count:
        if spec.budget:
            free = [index for index in free if costs[index] <= purse]
        if not free:
            break
        scope.spend(len(free) // 4)
        position = weighted([weights[index] for index in free], rng()) if weights else int(rng() * len(free))
        index = free[position] if spec.repeats else free.pop(position)
        if spec.budget and weights and not weights[index] and not context.request.raw:
            break  # nothing affordable is wanted
        drawn.append(index)
        purse -= costs[index]
    return drawn
