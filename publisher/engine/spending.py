"""The `spend` step."""

from math import log

from publisher.engine import given
from publisher.engine.character import Outcome
from publisher.engine.rng import draws, weighted
from publisher.engine.turn import Turn
from publisher.errors import Problem, quote
from publisher.formula.lists import loop_items, loop_keys
from publisher.formula.values import NamedValues
from publisher.game.model import Spend

Points = dict[str, int]


class _Purse:
    """A step's points at one level, and the rows that they can go on."""

    def __init__(self, step: Spend, turn: Turn) -> None:
        self.step, self.turn = step, turn
        self.rows, self.due = loop_items(turn.scope, turn.items(step.on)), turn.amount(step.points)
        self.keys = list(loop_keys(self.rows))
        limits = turn.numbers(step.limit, self.rows) if step.limit else [float("inf")] * len(self.rows)
        self.limits = dict(zip(self.keys, limits, strict=True))
        earlier = turn.before.claimed if turn.before else {}
        self.claimed: Points = {key: earlier.get(key, 0) for key in self.keys}

    def place(self, surplus: int, most: Points | None = None) -> Points:
        """Places those that are still to be placed, no row getting more than `most` in all, and returns them."""
        step, turn, claimed, keys = self.step, self.turn, self.claimed, self.keys
        numbers = range(sum(claimed.values()) - surplus, self.due)
        placed: Points = {}
        if not numbers:
            return placed
        turn.scope.spend(self.due + len(numbers) * len(keys))
        leanings = (
            turn.numbers(step.weight, self.rows) if step.weight and not turn.stage.request.raw else [1] * len(keys)
        )
        weights = {key: max(leaning, 0) for key, leaning in zip(keys, leanings, strict=True)}
        rng = draws(turn.key)
        lucks = [rng() for _ in range(self.due)] if turn.before is None else []
        for number in numbers:
            free = [key for key in keys if claimed[key] + 1 <= self.limits[key]]
            while free:
                if lucks:
                    key = free[weighted([weights[key] for key in free], lucks[number])]
                else:
                    key = self._race(number, free, weights)
                if most is None or claimed[key] < most.get(key, 0):
                    claimed[key] += 1
                    placed[key] = placed.get(key, 0) + 1
                    break
                free.remove(key)
        return placed

    def _race(self, number: int, free: list[str], weights: dict[str, float]) -> str:
        """Each row rolls for itself, so that a change to one row's odds moves no point between two others."""
        fraction = draws(f"{self.turn.key}\0{number}")
        rolls = {key: fraction() for key in self.keys}
        runners = [key for key in free if weights[key]] or free
        times = [-log(1 - rolls[key]) / (weights[key] or 1) for key in runners]
        return runners[times.index(min(times))]

    def outcome(self, is_new: bool, added: Points, is_open: bool, surplus: int) -> Outcome:
        turn, entry = self.turn, self.turn.stage.request.entry
        earlier = turn.before.ceilings if turn.before else entry.earlier_limits.get(turn.name, {}) if entry else {}
        ceilings = {key: max(limit, earlier.get(key, 0)) for key, limit in self.limits.items()}
        value = NamedValues({key: int(min(points, ceilings[key])) for key, points in self.claimed.items()})
        return Outcome(
            value,
            is_new,
            added=added,
            basis=self.limits,
            is_open=is_open,
            due=self.due,
            surplus=surplus,
            claimed=self.claimed,
            ceilings=ceilings,
        )


def spend(step: Spend, turn: Turn) -> Outcome:
    purse = _Purse(step, turn)
    before, node, stage = turn.before, turn.given, turn.stage
    surplus, added = (before.surplus, before.added) if before else (0, {})
    if node is not None and node != "":
        nodes = given.parts(stage.plan, node, step.spend, purse.rows, stage.plan.follows_level(step.on))
        written = {key: given.number(part) for key, part in nodes.items()}
        purse.claimed |= {key: points + added.get(key, 0) for key, points in written.items()}
        total = sum(written.values())
        message = f"This character has {purse.due} points for {quote(step.spend)}."
        refusal = given.refuse(node, message, "Place fewer and none below 0, or leave them out to spend afresh.")
        if min(written.values(), default=0) < 0:
            raise refusal
        turn.judge("", step.points, total <= purse.due - min(turn.owed, 0), lambda: refusal)
        if stage.is_saved:
            surplus = min(total + turn.owed - purse.due, 0)
    is_complete = node is not None and node != "" and stage.is_saved
    placed = {} if is_complete else purse.place(surplus)
    added = {key: added.get(key, 0) + placed.get(key, 0) for key in purse.keys if key in added or key in placed}
    is_new = bool(added) or (before.is_new if before else node is None)
    outcome = purse.outcome(is_new, added, bool(placed) or (before is None and node is None), surplus)
    for key, points in purse.claimed.items() if node is not None and stage.is_stated else ():
        if points > (most := outcome.value[key]):
            message = f"{quote(step.spend)} has {points} on {key}, which can take {most}. The rest count as unspent."
            stage.warnings.append(Problem(given.place_of(node), message, f"Move {points - most} to something else."))
    return outcome


def spend_younger(step: Spend, turn: Turn, later: Outcome) -> Outcome:
    """The points that this level would have placed, among those that the character has later."""
    purse = _Purse(step, turn)
    purse.place(later.surplus, most=later.value)
    return purse.outcome(is_new=False, added={}, is_open=False, surplus=later.surplus)
