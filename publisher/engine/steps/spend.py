"""The `spend` step, which places points on rows one at a time."""

from math import log
from typing import TypeAlias

from publisher.engine import given
from publisher.engine.outcome import Objection, Outcome
from publisher.engine.rng import Rng, draws, weighted
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import Pool, count_from, items_from, numbers_per_row
from publisher.engine.steps.numbers_by_row import NumbersByRowStep
from publisher.errors import quote
from publisher.formula.format_value import key_of
from publisher.formula.lists import loop_keys
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues
from publisher.game.model.steps import Spend
from publisher.game.yaml.nodes import Node

Points: TypeAlias = dict[str, int]  # by the key of each row


class SpendOutcome(Outcome[NamedValues], kw_only=True, gc=False):
    ledger: "_Ledger"  # the points as they were placed; the value leaves out any that are past a limit


class SpendStep(NumbersByRowStep[Spend, SpendOutcome]):
    def value_when_skipped(self, scope: Scope) -> NamedValues:
        return NamedValues(dict.fromkeys(map(key_of, items_from(self.spec.on, scope)), 0))

    def run(self, context: StepContext) -> SpendOutcome:
        ledger = self._ledger(context, before=None)
        ledger.place_the_rest(context)
        return ledger.outcome(is_new=True, can_reroll=True)

    def grow(self, context: StepContext, before: SpendOutcome) -> SpendOutcome:
        ledger = self._ledger(context, before)
        has_placed = ledger.place_the_rest(context)
        return ledger.outcome(is_new=before.is_new or bool(ledger.new_points), can_reroll=has_placed)

    def load(self, context: StepContext, node: Node, before: SpendOutcome | None) -> SpendOutcome | Objection:
        ledger, checker = self._ledger(context, before), context.checker
        if node != "" and (objection := self._read_points(context, node, ledger)):
            return objection
        is_complete = node != "" and checker.is_saved_level
        has_placed = not is_complete and ledger.place_the_rest(context)
        outcome = ledger.outcome(is_new=bool(ledger.new_points or (before and before.is_new)), can_reroll=has_placed)
        for key, points in ledger.placed.items() if checker.is_stated_level else ():
            if points > (most := outcome.value[key]):
                message = f"{quote(self.name)} has {points} on {key}, which can take {most}. The rest count as unspent."
                context.warnings.append(given.problem_at(node, message, f"Move {points - most} to something else."))
        return outcome

    def shrink(self, context: StepContext, later: SpendOutcome, before: SpendOutcome | None) -> SpendOutcome:
        ledger = self._ledger(context, before)
        ledger.surplus = later.ledger.surplus
        ledger.place_the_rest(context, most=later.value)
        ledger.new_points = {}
        return ledger.outcome(is_new=False, can_reroll=False)

    def save(self, outcome: SpendOutcome) -> Points:
        return {key: points for key, points in outcome.ledger.placed.items() if points}

    def owed(self, outcome: SpendOutcome) -> int:
        return outcome.ledger.due + outcome.ledger.surplus - sum(outcome.ledger.placed.values())

    def earlier_limits(self, outcome: SpendOutcome) -> Points:
        return {key: points for key, points in outcome.value.items() if points > max(outcome.ledger.limits[key], 0)}

    def new_part(self, outcome: SpendOutcome) -> tuple[str, ...]:
        new_points = outcome.ledger.new_points
        return tuple(f"{key} +{new_points[key]}" for key in outcome.value if key in new_points)

    def _ledger(self, context: StepContext, before: SpendOutcome | None) -> "_Ledger":
        return _Ledger(self.spec, context, self.rows(context.scope), before.ledger if before else None)

    def _read_points(self, context: StepContext, node: Node, ledger: "_Ledger") -> Objection | None:
        """Puts given points into the ledger, and objects if there are too many."""
        checker = context.checker
        points = {key: given.number(part) for key, part in self.given_parts(context, node, ledger.rows).items()}
        message = f"This character has {ledger.due} points for {quote(self.name)}."
        cure = "Place fewer and none below 0, or leave them out to spend afresh."
        if min(points.values(), default=0) < 0:
            raise given.refuse(node, message, cure)
        ledger.placed |= {key: number + ledger.new_points.get(key, 0) for key, number in points.items()}
        total, owed = sum(points.values()), checker.owed(self.name)
        if checker.is_saved_level:
            ledger.surplus = min(total + owed - ledger.due, 0)
        fits = total <= ledger.due - min(owed, 0)
        return checker.check(self.spec.points, None, holds=fits, problem=lambda: given.problem_at(node, message, cure))


class _Ledger:
    """A ledger holds a step's points at one level. It starts with those of the level below."""

    def __init__(self, spec: Spend, context: StepContext, rows: Pool, before: "_Ledger | None") -> None:
        scope, entry, keys = context.scope, context.request.entry, list(loop_keys(rows))
        self.rows, self.is_first_level = rows, before is None
        self.weight = None if context.request.raw else spec.weight
        self.due: int = count_from(spec.points, scope)  # how many the rules give
        self.surplus: int = before.surplus if before else 0  # below 0 by as many as a GM has taken away
        limits = numbers_per_row(spec.limit, scope, rows) if spec.limit else [float("inf")] * len(rows)
        self.limits = dict(zip(keys, limits, strict=True))
        earlier = before.highest_limits if before else entry.earlier_limits.get(spec.spend, {}) if entry else {}
        self.highest_limits: dict[str, float] = {key: max(self.limits[key], earlier.get(key, 0)) for key in keys}
        self.placed: Points = {key: before.placed.get(key, 0) if before else 0 for key in keys}
        self.new_points: Points = {}  # those that were not given
        if before:
            self.new_points = {key: points for key, points in before.new_points.items() if key in self.placed}

    def place_the_rest(self, context: StepContext, most: Points | None = None) -> bool:
        """Places the points that are still due, no row getting more than `most` in all. Says whether it placed any."""
        placed, keys, has_placed = self.placed, self.limits.keys(), False
        point_numbers = range(sum(placed.values()) - self.surplus, self.due)
        if not point_numbers:
            return False
        context.scope.spend(self.due + len(point_numbers) * len(keys))
        biases = numbers_per_row(self.weight, context.scope, self.rows) if self.weight else [1] * len(keys)
        weights = {key: max(bias, 0) for key, bias in zip(keys, biases, strict=True)}
        rng = draws(context.key)
        fractions = [rng() for _ in range(self.due)] if self.is_first_level else []
        for number in point_numbers:
            free = [key for key in keys if placed[key] + 1 <= self.limits[key]]
            while free:
                if fractions:
                    key = free[weighted([weights[key] for key in free], fractions[number])]
                else:
                    key = _race_winner(draws(f"{context.key}\0{number}"), free, weights)
                if most is None or placed[key] < most.get(key, 0):
                    placed[key] += 1
                    self.new_points[key], has_placed = self.new_points.get(key, 0) + 1, True
                    break
                free.remove(key)
        return has_placed

    def outcome(self, is_new: bool, can_reroll: bool) -> SpendOutcome:
        value = NamedValues({key: int(min(points, self.highest_limits[key])) for key, points in self.placed.items()})
        return SpendOutcome(value=value, is_new=is_new, can_reroll=can_reroll, ledger=self)


def _race_winner(rng: Rng, free: list[str], weights: dict[str, float]) -> str:
    """Returns the row for one point. Each rolls for itself, so one row's odds move no point between two others."""
    rolls = {key: rng() for key in weights}
    runners = [key for key in free if weights[key]] or free
    times = [-log(1 - rolls[key]) / (weights[key] or 1) for key in runners]
    return runners[times.index(min(times))]
