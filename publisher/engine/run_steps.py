"""Runs a game's steps for one character at one level, going back to roll again when a rule is not met."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from publisher.engine import assigning, bonding, given, nesting, picking, roles, spending, steps, swapping
from publisher.engine.adjustments import adjusted
from publisher.engine.character import Outcome, Outcomes, Thing
from publisher.engine.constraints import Referee
from publisher.engine.derived import derive, untaken
from publisher.engine.plan import Planned
from publisher.engine.row_rolls import rolled_picks
from publisher.engine.turn import Disqualified, Stage, Turn
from publisher.errors import Fault, Problem, UserError, quote, suggest
from publisher.formula.expression import Formula
from publisher.formula.lists import loop_keys
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues, Row
from publisher.game import model
from publisher.game.yaml.nodes import Node
from publisher.work_budget import WorkBudget

_CHOOSE: dict[type, Callable[[Any, Turn], Outcome]] = {
    model.Roll: steps.roll,
    model.Pick: picking.pick,
    model.Assign: assigning.assign,
    model.Spend: spending.spend,
    model.Choose: steps.choose,
    model.Swap: swapping.swap,
    model.Bond: bonding.bond,
    model.Someone: roles.someone,
    model.Make: lambda step, turn: nesting.make(step, turn, run_once),
    model.Repeat: lambda step, turn: nesting.repeat(step, turn, run_once),
}


def _choose_younger(step: model.Step, turn: Turn, later: Outcome) -> Outcome:
    if isinstance(step, model.Pick):
        return picking.pick_younger(step, turn, later)
    if isinstance(step, model.Spend):
        return spending.spend_younger(step, turn, later)
    turn.before = later  # the others go down a level just as they go up one
    return _CHOOSE[type(step)](step, turn)


def _is_same(new: Any, old: Any) -> bool:
    """Rows are equal whatever their columns say, so only the very same ones count."""
    if new is old:
        return True
    if isinstance(new, tuple) and isinstance(old, tuple):
        return len(new) == len(old) and all(map(_is_same, new, old))
    return type(new) is type(old) and not isinstance(new, Row) and new == old


class Level:
    """`before` are the choices of the level below. With `later`, a character is being made younger than they are."""

    def __init__(
        self,
        stage: Stage,
        names: Mapping[str, Any],
        before: Outcomes | None = None,
        later: Outcomes | None = None,
        work_budget: WorkBudget | None = None,
    ) -> None:
        self.stage, self.plan, self.request = stage, stage.plan, stage.request
        self.before, self.later = before, later
        self.scope = Scope(names, work_budget or WorkBudget(), is_blank=not stage.plan.is_for_characters)
        if stage.plan.is_for_characters:
            self.scope["level"] = stage.level
        self.phase = (stage.company and stage.plan.party_phase) or stage.plan.solo_phase
        entry = self.request.entry if stage.plan.is_for_characters else None
        self.adjustments = entry.adjustments if entry else ()
        self.outcomes: Outcomes = dict(before or {})
        self.referee = Referee(stage, self.scope, self.outcomes, is_growing=before is not None)
        self.dealt: dict[str, list[tuple[Hashable, int]]] = {}

    def choose(self, afresh: bool = False) -> None:
        """Above the first level a step runs only if what it needs has changed, or `afresh` if it throws no dice."""
        is_whole = self.before is None or self.stage.company
        changed = None if is_whole else set(self.plan.level_dependent if self.request.given else ["level"])
        start: int | None = 0
        while start is not None:
            start = self._run_from(start, changed, afresh)

    def _run_from(self, start: int, changed: set[str] | None, afresh: bool) -> int | None:
        """Where to roll again from, or None once the last choice is made."""
        scope, phase = self.scope, self.phase
        for position, planned in phase.up_to_last_choice if changed is None or afresh else phase.growing:
            if position < start:
                continue
            if changed is not None and changed.isdisjoint(planned.needs) and not (afresh and planned.is_computed):
                continue
            name = planned.name
            try:
                if not name:
                    # One who is being made younger has met the rules already.
                    earlier = self.referee.obey(planned, position) if self.later is None else None
                    if earlier is not None:
                        return earlier
                    continue
                value = self._value(planned)
            except Disqualified as objection:
                if (earlier := self.referee.mend(objection, position)) is not None:
                    return earlier
                value = None
            except (Fault, UserError) as error:
                value = self._spared(planned, error)
                if not name:
                    continue
            if changed is not None and not _is_same(value, scope[name]):
                changed.add(name)
            scope[name] = value
        return None

    def settle(self) -> None:
        """Takes what was dealt out of the decks."""
        for cards in self.dealt.values():
            for deck, card in cards:
                self.stage.dealer.settle(deck, card)
        for position, value in self.referee.taken.items():
            self.stage.dealer.taken[position].add(value)

    def finish(self) -> NamedValues:
        """Works out the steps after the last choice."""
        for planned in self.phase.after:
            try:
                self.scope[planned.name] = self._value(planned)
            except (Fault, UserError) as error:
                self.scope[planned.name] = self._spared(planned, error)
        return NamedValues(self.scope)

    def _spared(self, planned: Planned, error: Fault | UserError) -> Any:
        """What an inherited extra gives when a hack's values do not suit it. Any other step's error is raised."""
        is_asked_for = planned.name in self.request.given or self.scope.work_budget.is_spent
        if is_asked_for or not self.plan.game.can_leave_out(planned.step):
            raise (error.at(planned.step.place) if isinstance(error, Fault) else error) from None
        return self._untaken(planned)

    def _untaken(self, planned: Planned) -> Any:
        self.outcomes.pop(planned.name, None)
        self.dealt.pop(planned.name, None)
        self.referee.open.discard(planned.name)
        return untaken(planned.step, self.scope)

    def _value(self, planned: Planned) -> Any:
        step, name, scope = planned.step, planned.name, self.scope
        applies = step.when is None or step.when.evaluate(scope)
        if step.when and self.request.given.get(name):
            applies = applies or self.stage.is_settled(step.when)
            if not (self.request.entry and self.request.entry.class_change):  # a new class may have no use for it
                self._insist(name, step.when, bool(applies))
        if not applies:
            return self._untaken(planned)
        value = derive(step, scope) if planned.is_derived else self._choice(planned)  # type: ignore[arg-type]
        for one in self.adjustments:  # outside the outcomes, so that it is never saved as a choice
            value = adjusted(value, one.parts, one.by) if one.step == name else value
        return value

    def _insist(self, name: str, when: Formula, applies: bool) -> None:
        """A choice that is given must be one that this character gets to make."""
        message = f"{quote(name)} does not apply to this character."
        cure = f"Leave it out: it is chosen only when {when.text}."
        self.stage.judge("", when, applies, lambda: given.refuse(self.request.given[name], message, cure))

    def _choice(self, planned: Planned) -> Any:
        name, stage = planned.name, self.stage
        attempt, node = self.referee.attempts.get(name, 0), self.request.given.get(name)
        key = f"{stage.key}{name}\0{attempt}"
        # A level's first try goes on along the first level's first dice, so that growth needs no memory of rerolls.
        if attempt and self.before is not None:
            key += f" at {stage.level}"
        before = self.before.get(name, {}) if self.before else {}
        dealt = self.dealt[name] = []
        self.outcomes[name] = {}
        self.referee.open.discard(name)
        if (loop := planned.loop) is None:
            return self._take(planned, Turn(stage, self.scope, name, None, key, attempt, node, before.get(None), dealt))
        items = loop.evaluate(self.scope)
        parts = {}
        if node:
            has_leftovers = self.plan.follows_level(loop.items) or (stage.is_saved and not _are_rows(items))
            parts = given.parts(self.plan, node, name, items, has_leftovers)
        if not items and node is None:
            self.referee.open.add(name)
        values, scope = NamedValues(), self.scope.inner(loop.name, None)
        for part, item in zip(loop_keys(items), items, strict=True):
            scope[loop.name] = item
            turn = Turn(stage, scope, name, part, f"{key}\0{part}", attempt, parts.get(part), before.get(part), dealt)
            values[part] = self._take(planned, turn)
        if node and len(parts) < len(items) and (self.stage.is_saved or self.stage.is_stated):
            self._warn_of_unclaimed_parts(name, node, items)
        return values

    def _warn_of_unclaimed_parts(self, name: str, node: Node, items: tuple[Any, ...]) -> None:
        """Names what was saved under words that no item has now, if an item had to be rolled for afresh."""
        rolled = [str(part) for part, outcome in self.outcomes[name].items() if outcome.is_new and outcome.value]
        for key in given.unclaimed_keys(self.plan, node, name, items) if rolled else ():
            message = f"{quote(name)} has no {quote(key)} now, so what is given for that is not used."
            self.stage.warnings.append(Problem(given.place_of(key), message, suggest(key, rolled)))

    def _take(self, planned: Planned, turn: Turn) -> Any:
        step, name = planned.step, planned.name
        if self.later and turn.part in self.later.get(name, ()):
            outcome = _choose_younger(step, turn, self.later[name][turn.part])
        else:
            outcome = _CHOOSE[type(step)](step, turn)
        self.outcomes[name][turn.part] = outcome
        if outcome.is_open:
            self.referee.open.add(name)
        if self.plan.has_rolling_rows and isinstance(step, model.Pick):
            return self._with_results(turn, outcome)
        return outcome.value

    def _with_results(self, turn: Turn, outcome: Outcome) -> Any:
        """What the rows' own rolls gave at another level, or in a party file, stands."""
        earlier = (self.later or {}).get(turn.name, {}).get(turn.part) or turn.before
        held = self.request.entry.results.get(turn.path, {}) if self.request.entry else {}
        held = held | ((earlier and earlier.results) or {})
        value, outcome.results = rolled_picks(self.plan.game, turn.scope, outcome.value, outcome.basis, turn.key, held)
        return value


def run_once(stage: Stage, names: Mapping[str, Any], work_budget: WorkBudget) -> Thing:
    """For steps that have no levels to go up."""
    level = Level(stage, names, work_budget=work_budget)
    level.choose()
    level.settle()
    return Thing(
        plan=stage.plan,
        request=stage.request,
        names=level.finish(),
        outcomes=level.outcomes,
        rerolls=level.referee.rerolls,
        waived=tuple(level.referee.waived),
        warnings=(),
    )


def _are_rows(items: tuple[Any, ...]) -> bool:
    return all(isinstance(item, Row) for item in items)
