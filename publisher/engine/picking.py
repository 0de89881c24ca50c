"""The `pick` step."""

from itertools import combinations, compress, islice
from math import comb
from operator import mul
from typing import Any

from publisher import limits
from publisher.content.model import Pick
from publisher.content.nodes import Node
from publisher.engine import given
from publisher.engine.draws import Fraction, draws, weighted
from publisher.engine.turn import Disqualified, Turn
from publisher.errors import quote
from publisher.language.values import Items, Names, Table, show, slug
from publisher.language.work import job

_DEALT_ATTEMPTS = 4  # after these a reroll stops waiting for the cards that are left
_LARGEST_DECK = 10_000


def pick(step: Pick, turn: Turn) -> Any:
    pool = turn.items(step.from_)
    if step.count is None and step.budget is None:
        if turn.given is not None:
            return _given(step, turn, pool, turn.given, 1)[0]
        return turn.kept if turn.kept is not None else next(iter(_draw(step, turn, pool, [], 1)), None)

    count = turn.amount(step.count) if step.count else limits.DRAWS
    chosen = [] if turn.given is None else _given(step, turn, pool, turn.given, count)
    if not turn.planned.grows and (turn.given is not None or turn.kept is not None):
        return turn.kept if turn.given is None else Items(chosen)
    chosen = max(chosen, list(turn.kept or ()), key=len)
    if not chosen and step.start_with:
        chosen = list(dict.fromkeys(turn.items(step.start_with)))[:count]
    return Items(_draw(step, turn, pool, chosen, count))


def _given(step: Pick, turn: Turn, pool: tuple[Any, ...], node: Node, count: int) -> list[Any]:
    texts = given.several(node) if step.count or step.budget else [given.one(node)]
    chosen = [given.member(text, step.pick, pool, turn.plan.game.tables) for text in texts]
    if turn.planned.grows and (turn.shrinking or not turn.final):
        chosen = chosen[:count]
    if step.where and turn.can_judge(step.where):
        for text, allowed in zip(texts, turn.per_row(step.where, tuple(chosen)), strict=False):
            if not allowed:
                refusal = given.refuse(
                    text, f"{quote(text)} is not open to this character.", f"It needs: {step.where.text}"
                )
                raise Disqualified(step.where, refusal)
    if step.open:
        return chosen
    if step.budget and step.cost and turn.can_judge(step.budget) and (left := _purse(step, turn, chosen)) < 0:
        cure = f"Drop something, or raise {step.budget.text}."
        raise Disqualified(step.budget, given.refuse(node, f"{quote(step.pick)} costs {-left:g} too much.", cure))
    if len(chosen) > count or (count and not chosen and not step.budget):
        message = f"{quote(step.pick)} takes {count} here, not {len(chosen)}."
        raise given.refuse(node, message, _option_allowing(step, turn, node, len(chosen)))
    if not step.repeats and len(set(chosen)) < len(chosen):
        raise given.refuse(node, f"{quote(step.pick)} cannot hold the same thing twice.", "Remove the repeat.")
    return chosen


def _purse(step: Pick, turn: Turn, chosen: list[Any]) -> float:
    """What is left of the budget."""
    if not (step.budget and step.cost):
        return 0
    budget = step.budget.evaluate(turn.names)
    if not isinstance(budget, int | float):
        raise step.budget.refuse(f"This must give a number, not {quote(show(budget))}.")
    return budget - sum(turn.numbers(step.cost, tuple(chosen)))


def _option_allowing(step: Pick, turn: Turn, node: Node, wanted: int) -> str:
    for option in turn.plan.game.manifest.options if step.count and wanted else ():
        names = Names(turn.names, options=Names(turn.names["options"] | {slug(option.id): True}))
        if step.count and step.count.evaluate(names) >= wanted:
            how = f"add {option.id} to `options:`" if given.place_of(node) else f"add --option {option.id}"
            return f"For {wanted}, {how}."
    return "Change the list to match."


def _draw(step: Pick, turn: Turn, pool: tuple[Any, ...], chosen: list[Any], count: int) -> list[Any]:
    if len(chosen) >= count:
        return chosen
    weights = pool.weights if isinstance(pool, Table) else None
    if step.where:
        allowed = turn.per_row(step.where, pool)
        pool, weights = tuple(compress(pool, allowed)), weights and tuple(compress(weights, allowed))
    if step.weight and not turn.raw:
        leanings = [leaning if leaning > 0 else 0 for leaning in turn.numbers(step.weight, pool)]
        weights = tuple(map(mul, leanings, weights) if weights else leanings)
    if not pool:
        return chosen
    fraction = draws(turn.key)
    if step.deal and not (turn.raw or chosen or step.budget) and turn.attempt < _DEALT_ATTEMPTS:
        if weights and any(weights) and not all(weights):
            pool, weights = tuple(compress(pool, weights)), None
        if count == 1 or 0 < comb(len(pool), count) <= _LARGEST_DECK:
            return _deal(step, turn, pool, count, fraction())
    if count == 1 and not step.budget:
        return [pool[weighted(weights, fraction()) if weights else int(fraction() * len(pool))]]
    return _one_by_one(step, turn, list(pool), list(weights or [1] * len(pool)), chosen, count, fraction)


def _deal(step: Pick, turn: Turn, pool: tuple[Any, ...], count: int, fraction: float) -> list[Any]:
    """Each possible hand comes up once before any comes up again."""
    deck = (step.pick, count, pool.name if isinstance(pool, Table) else tuple(pool))
    card = turn.dealer.offer(deck, comb(len(pool), count), fraction)
    turn.dealt.append((deck, card))
    return [pool[card]] if count == 1 else list(next(islice(combinations(pool, count), card, None)))


def _one_by_one(
    step: Pick, turn: Turn, pool: list[Any], weights: list[float], chosen: list[Any], count: int, fraction: Fraction
) -> list[Any]:
    costs = turn.numbers(step.cost, tuple(pool)) if step.cost else [0.0] * len(pool)
    purse = _purse(step, turn, chosen)
    for _ in chosen:
        fraction()  # so that the Nth pick uses the Nth draw, however many were already made
    held = set() if step.repeats else set(map(given.key_of, chosen))
    left = [index for index, row in enumerate(pool) if not held or given.key_of(row) not in held]
    while len(chosen) < count and (left := [index for index in left if costs[index] <= purse] if step.budget else left):
        job.spend(len(left) // 4)
        position = weighted([weights[index] for index in left], fraction())
        index = left[position] if step.repeats else left.pop(position)
        if step.budget and not weights[index] and not turn.raw:
            break  # nothing affordable is wanted
        chosen.append(pool[index])
        purse -= costs[index]
    return chosen
