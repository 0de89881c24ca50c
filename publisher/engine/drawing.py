"""The luck in a `pick` step: which of the rows come up."""

from itertools import combinations, compress, islice
from math import comb
from operator import mul
from typing import Any

from publisher.engine.rng import Rng, draws, first_draw, weighted
from publisher.engine.turn import Turn
from publisher.errors import Problem, quote
from publisher.formula.format_value import label_of
from publisher.formula.game_table import GameTable
from publisher.game.model import Pick

_DEALT_ATTEMPTS = 4  # after these a reroll stops waiting for the cards that are left
_LARGEST_DECK = 10_000

Weights = tuple[float, ...] | None


def _candidates(step: Pick, turn: Turn, pool: tuple[Any, ...]) -> tuple[tuple[Any, ...], Weights]:
    weights = None
    if isinstance(pool, GameTable):
        pool.check_odds_are_known()
        weights = pool.weights
    if step.where:
        allowed = turn.per_row(step.where, pool)
        pool, weights = tuple(compress(pool, allowed)), weights and tuple(compress(weights, allowed))
    if step.weight and not turn.stage.request.raw:
        leanings = [leaning if leaning > 0 else 0 for leaning in turn.numbers(step.weight, pool)]
        weights = tuple(map(mul, leanings, weights) if weights else leanings)
    return pool, weights


def draw_first(step: Pick, turn: Turn, pool: tuple[Any, ...], held: list[Any], count: int) -> list[Any]:
    """As many as bring what is held up to the count, if the rows last."""
    pool, weights = _candidates(step, turn, pool)
    if not pool:
        return []
    if step.deal and not (turn.stage.request.raw or held or step.budget) and turn.attempt < _DEALT_ATTEMPTS:
        if turn.stage.level > turn.stage.plan.game.levels[0]:
            _warn_of_late_deal(step, turn)
        if weights and count <= sum(map(bool, weights)) < len(weights):
            pool, weights = tuple(compress(pool, weights)), None
        needs_unwanted_rows = weights and any(weights) and not all(weights)
        if not needs_unwanted_rows and (count == 1 or 0 < comb(len(pool), count) <= _LARGEST_DECK):
            return _deal(step, turn, pool, count, first_draw(turn.key))
    if count == 1 and not step.budget:
        fraction = first_draw(turn.key)
        return [pool[weighted(weights, fraction) if weights else int(fraction * len(pool))]]
    return [pool[index] for index in _one_by_one(step, turn, pool, weights, held, count, draws(turn.key))]


def draw_further(
    step: Pick, turn: Turn, pool: tuple[Any, ...], held: list[Any], wanted: int, due: int, has_starters: bool
) -> list[Any]:
    """Adds `wanted` rows to a list, each with its exact odds among the rows that are not held.

    Where it can, it takes the last of the `due` that the dice would give an empty list, so that editing one entry
    moves no other.
    """
    pool, weights = _candidates(step, turn, pool)
    if step.budget or step.repeats:
        return [pool[at] for at in _one_by_one(step, turn, pool, weights, held, len(held) + wanted, draws(turn.key))]
    shuffled = _one_by_one(step, turn, pool, weights, [], max(due, len(held) + wanted), draws(turn.key))
    first, taken = max(due - wanted, 0), set(map(label_of, held))
    are_even = not weights or min(weights) == max(weights)
    if are_even and (turn.attempt or not (has_starters or step.pick in turn.stage.plan.swayed_picks)):
        # What is held is the shuffle's start or has nothing to do with it, so any fixed order of it is fair.
        order = [*shuffled[first:due], *reversed(shuffled[:first]), *shuffled[due:]]
        return list(islice((pool[index] for index in order if label_of(pool[index]) not in taken), wanted))
    free = [index for index, row in enumerate(pool) if label_of(row) not in taken]
    drawn = []
    for position in range(first, first + min(wanted, len(free))):
        turn.scope.spend(len(pool) // 4)
        index = _fair_draw(shuffled, position, _chances(free, weights), len(pool), weights, turn.key)
        free.remove(index)
        drawn.append(pool[index])
    return drawn


def _chances(indexes: list[int], weights: Weights) -> dict[int, float]:
    """Gives the chance of each of these rows in one draw among them. If none has any weight, all are alike."""
    total = sum(weights[index] for index in indexes) if weights else 0
    return {index: weights[index] / total if weights and total else 1 / len(indexes) for index in indexes}


def _fair_draw(
    shuffled: list[int], position: int, chances: dict[int, float], size: int, weights: Weights, key: str
) -> int:
    """Draws a row with exactly these chances, agreeing with the shuffle's row at that position as often as possible.

    This is a maximal coupling: a row that the shuffle makes too likely sometimes gives way to one that it slights.
    """
    rng, passed = draws(f"{key}\0instead\0{position}"), set(shuffled[:position])
    in_shuffle = _chances([index for index in range(size) if index not in passed], weights)
    if in_shuffle and rng() * in_shuffle[offered := shuffled[position]] < chances.get(offered, 0):
        return offered
    shortfalls = [max(chance - in_shuffle.get(index, 0), 0) for index, chance in chances.items()]
    return list(chances)[weighted(shortfalls, rng())]


def left_of_budget(step: Pick, turn: Turn, held: list[Any]) -> float:
    if not (step.budget and step.cost):
        return 0
    budget = step.budget.evaluate(turn.scope)
    if not isinstance(budget, int | float):
        raise step.budget.refuse(f"This must give a number, not {quote(label_of(budget))}.")
    return round(budget - sum(turn.numbers(step.cost, tuple(held))), 9)


def _warn_of_late_deal(step: Pick, turn: Turn) -> None:
    stage, game = turn.stage, turn.stage.plan.game
    if stage.plan.is_for_characters and stage.request.entry is None:
        lowest = f"{game.level_word} {game.levels[0]}"
        message = f"{quote(step.pick)} is picked above {lowest}, where nothing is dealt, so a batch may repeat a row."
        stage.warnings.append(Problem(step.place, message, f"Remove `deal`, or make the pick at {lowest}."))


def _deal(step: Pick, turn: Turn, pool: tuple[Any, ...], count: int, fraction: float) -> list[Any]:
    """Each possible hand comes up once before any comes up again."""
    deck = (step.pick, count, pool.name if isinstance(pool, GameTable) else tuple(pool))
    in_hand = [card for its_deck, card in turn.dealt if its_deck == deck] if turn.dealt else ()
    card = turn.stage.dealer.offer(deck, comb(len(pool), count), fraction, in_hand)
    turn.dealt.append((deck, card))
    return [pool[card]] if count == 1 else list(next(islice(combinations(pool, count), card, None)))


def _one_by_one(
    step: Pick, turn: Turn, pool: tuple[Any, ...], weights: Weights, held: list[Any], count: int, rng: Rng
) -> list[int]:
    """Positions in the pool."""
    costs = turn.numbers(step.cost, pool) if step.cost else [0.0] * len(pool)
    purse = left_of_budget(step, turn, held)
    for _ in held:
        rng()  # so that the Nth pick uses the Nth draw, however many were already made
    taken = set() if step.repeats else set(map(label_of, held))
    left = [index for index, row in enumerate(pool) if label_of(row) not in taken] if taken else list(range(len(pool)))
    drawn: list[int] = []
    while len(held) + len(drawn) < count:
        if step.budget:
            left = [index for index in left if costs[index] <= purse]
        if not left:
            break
        turn.scope.spend(len(left) // 4)
        position = weighted([weights[index] for index in left], rng()) if weights else int(rng() * len(left))
        index = left[position] if step.repeats else left.pop(position)
        if step.budget and weights and not weights[index] and not turn.stage.request.raw:
            break  # nothing affordable is wanted
        drawn.append(index)
        purse -= costs[index]
    return drawn
