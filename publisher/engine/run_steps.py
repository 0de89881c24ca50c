"""Runs a list of steps for one character at one level, going back to roll again when a rule is not met."""

from collections.abc import Mapping
from typing import Any

from publisher.engine import given
from publisher.engine.adjustments import adjusted
from publisher.engine.character import CharacterRequest, Thing
from publisher.engine.dealer import Card, Dealer
from publisher.engine.given_checker import GivenChecker
from publisher.engine.outcome import Objection, Outcomes
from publisher.engine.plan import Plan
from publisher.engine.rerolls import Rerolls
from publisher.engine.step_context import LevelContext, StepContext
from publisher.engine.step_formulas import Pool
from publisher.engine.steps.base import ChoiceStep, Step
from publisher.errors import Fault, Problem, UserError, quote, suggest
from publisher.formula.expression import Formula, Loop
from publisher.formula.lists import loop_keys
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues, Row
from publisher.game.omissions import left_out_after
from publisher.game.yaml.nodes import Node
from publisher.work_budget import WorkBudget


class StepRunner:
    """One run of a plan's steps. Call `decide`, then `settle` if others are dealt from the same decks, then `finish`.

    `before` holds the outcomes of the level below. `later` holds a higher level's, if the character is being made
    younger than they are.
    """

    def __init__(
        self,
        plan: Plan,
        context: LevelContext,
        names: Mapping[str, Any],
        *,
        before: Outcomes | None = None,
        later: Outcomes | None = None,
        work_budget: WorkBudget | None = None,
    ) -> None:
        self.plan, self.context, self.before, self.later = plan, context, before, later
        self.given, entry = context.request.given, context.request.entry
        self.scope = Scope(names, work_budget or WorkBudget(), is_blank=not plan.is_for_characters)
        if plan.is_for_characters:
            self.scope["level"] = context.level
        self.phase = (context.party and plan.party_phase) or plan.solo_phase
        self.adjustments = entry.adjustments if entry else ()
        self.outcomes: Outcomes = dict(before or {})
        self.rerolls = Rerolls(plan, context, self.outcomes, is_growing=before is not None)
        self.dealt: dict[str, list[Card]] = {}  # by step

    def decide(self, recompute: bool = False) -> None:
        """Runs the steps up to the last choice or rule.

        Above the first level a step runs only if what it needs has changed, or with `recompute` if it throws no dice.
        """
        changed = None
        if self.before is not None and not self.context.party:
            changed = set(self.plan.level_dependent if self.given else ["level"])
        start: int | None = 0
        while start is not None:
            start = self._run_from(start, changed, recompute)

    def settle(self) -> None:
        """Tells the dealer what this character has used up."""
        dealer = self.context.dealer
        for cards in self.dealt.values():
            for card in cards:
                dealer.remove(card)
        for position, value in self.rerolls.distinct_values.items():
            dealer.used_values[position].add(value)

    def finish(self) -> NamedValues:
        """Works out the steps after the last choice, and returns all of the character's values."""
        for step in self.phase.closing:
            try:
                self.scope[step.name] = self._value_of(step)
            except (Fault, UserError) as error:
                self.scope[step.name] = self._leave_out(step, error)
        return NamedValues(self.scope)

    def _run_from(self, start: int, changed: set[str] | None, recompute: bool) -> int | None:
        """Runs the steps from a position on. Returns the position to run again from, or None once all are done."""
        scope, rules = self.scope, self.plan.rules
        for step in self.phase.deciding if changed is None or recompute else self.phase.growing:
            if step.position < start:
                continue
            if changed is not None and changed.isdisjoint(step.needs) and not (recompute and step.is_computed):
                continue
            name = step.name
            try:
                if not name:
                    # A character who is being made younger has met the rules already.
                    if (
                        self.later is None
                        and (restart := rules[step.position].enforce(scope, self.rerolls)) is not None
                    ):
                        return restart
                    continue
                value = self._value_of(step)
            except (Fault, UserError) as error:
                value = self._leave_out(step, error)
                if not name:
                    continue
            if type(value) is Objection:
                if (restart := self.rerolls.resolve(value, step.position)) is not None:
                    return restart
                value = None
            if changed is not None and not _is_unchanged(value, scope[name]):
                changed.add(name)
            scope[name] = value
        return None

    def _leave_out(self, step: Step[Any], failure: Fault | UserError) -> Any:
        """Skips, with a note, a failed step that a hack inherits and can do without. Any other failure is raised."""
        game, error = self.plan.game, failure.at(step.spec.place) if isinstance(failure, Fault) else failure
        must_fail = step.name in self.given or self.scope.work_budget.is_spent or game.is_own_mistake(error)
        if must_fail or not game.can_leave_out(step.spec):
            raise error from None
        self.context.notes.append(left_out_after(step.spec, error))
        return self._skip(step)

    def _skip(self, step: Step[Any]) -> Any:
        self.outcomes.pop(step.name, None)
        self.dealt.pop(step.name, None)
        self.rerolls.rerollable.discard(step.name)
        return step.value_when_skipped(self.scope)

    def _value_of(self, step: Step[Any]) -> Any:
        """Returns the value of a step that is not a rule, or its objection."""
        name = step.name
        if when := step.when:
            applies = when.evaluate(self.scope)
            if self.given.get(name):
                applies = applies or self.context.checker.is_exempt(when)
                if objection := self._check_applies(name, when, bool(applies)):
                    return objection
            if not applies:
                return self._skip(step)
        if derived := self.plan.derived.get(name):
            value = derived.compute(self.scope)
        else:
            value = self._make_choice(self.plan.choices[name])
        for adjustment in self.adjustments:  # applied outside the outcome, so that it is never saved as a choice
            if adjustment.step == name:
                value = adjusted(value, adjustment.parts, adjustment.by)
        return value

    def _check_applies(self, name: str, when: Formula, applies: bool) -> Objection | None:
        """Objects to a given choice that this character does not get to make."""
        entry = self.context.request.entry
        if entry and entry.class_change:  # their new class may have no use for it
            return None
        message = f"{quote(name)} does not apply to this character."
        cure = f"Leave it out: it is chosen only when {when.text}."
        problem = given.problem_at(self.given[name], message, cure)
        return self.context.checker.check(when, None, holds=applies, problem=lambda: problem)

    def _make_choice(self, step: ChoiceStep[Any, Any]) -> Any:
        name, level = step.name, self.context
        attempt = self.rerolls.attempts.get(name, 0)
        key = f"{level.key_prefix}{name}\0{attempt}"
        # A level's first try goes on along the first level's first dice, so that growth needs no memory of rerolls.
        if attempt and self.before is not None:
            key += f" at {level.level}"
        self.outcomes[name], self.dealt[name] = {}, []
        self.rerolls.rerollable.discard(name)
        if step.loop is None:
            return self._make_part(step, self.given.get(name), self.scope, None, key, attempt)
        return self._make_parts(step, step.loop, key, attempt)

    def _make_parts(self, step: ChoiceStep[Any, Any], loop: Loop, key: str, attempt: int) -> NamedValues | Objection:
        """Makes a choice for each item of a step's `for_each`."""
        name, checker, node = step.name, self.context.checker, self.given.get(step.name)
        items, nodes = loop.evaluate(self.scope), {}
        if node:
            may_be_reworded = checker.is_saved_level and not all(isinstance(item, Row) for item in items)
            may_differ = may_be_reworded or self.plan.follows_level(loop.items)
            nodes = given.parts(self.plan, node, name, items, self.context.warnings, allows_leftovers=may_differ)
        if not items and node is None:
            self.rerolls.rerollable.add(name)
        values, scope = NamedValues(), self.scope.inner(loop.name, None)
        for part, item in zip(loop_keys(items), items, strict=True):
            scope[loop.name] = item
            value = values[part] = self._make_part(step, nodes.get(part), scope, part, f"{key}\0{part}", attempt)
            if type(value) is Objection:
                return value
        if node and len(nodes) < len(items) and (checker.is_saved_level or checker.is_stated_level):
            self._warn_of_unused_parts(name, node, items)
        return values

    def _make_part(
        self, step: ChoiceStep[Any, Any], node: Node | None, scope: Scope, part: str | None, key: str, attempt: int
    ) -> Any:
        """Has a step shrink, load, grow or run one choice, and records the outcome. Returns its value or objection."""
        name, level = step.name, self.context
        context = StepContext(
            scope=scope,
            key=key,
            attempt=attempt,
            part=part,
            dealt=self.dealt[name],
            request=level.request,
            level=level.level,
            key_prefix=level.key_prefix,
            checker=level.checker,
            dealer=level.dealer,
            warnings=level.warnings,
            notes=level.notes,
            party=level.party,
        )
        before = self.before.get(name, {}).get(part) if self.before else None
        later = self.later.get(name, {}).get(part) if self.later else None
        if later is not None:
            outcome = step.shrink(context, later, before)
        elif node is not None:
            outcome = step.load(context, node, before)
        elif before is not None:
            outcome = step.grow(context, before)
        else:
            outcome = step.run(context)
        if isinstance(outcome, Objection):
            return outcome
        self.outcomes[name][part] = outcome
        if outcome.can_reroll:
            self.rerolls.rerollable.add(name)
        return step.final_value(context, outcome, later or before)

    def _warn_of_unused_parts(self, name: str, node: Node, items: Pool) -> None:
        """Warns of what was saved under words that no item has now, if an item had to be rolled for afresh."""
        rolled = [str(part) for part, outcome in self.outcomes[name].items() if outcome.is_new and outcome.value]
        for key in given.unused_keys(self.plan, node, name, items) if rolled else ():
            message = f"{quote(name)} has no {quote(key)} now, so what is given for that is not used."
            self.context.warnings.append(given.problem_at(key, message, suggest(key, rolled)))


def make_thing(
    plan: Plan,
    request: CharacterRequest,
    names: Mapping[str, Any],
    *,
    key: str,
    dealer: Dealer,
    warnings: list[Problem],
    notes: list[Problem],
    work_budget: WorkBudget,
) -> Thing:
    """Runs steps that have no levels to go up: those of a generator, or one turn of a `repeat`."""
    level, is_saved = request.level, request.saved_level is not None
    checker = GivenChecker(plan=plan, entry=request.entry, level=level, is_saved_level=is_saved, warnings=warnings)
    context = LevelContext(
        request=request, level=level, key_prefix=key, checker=checker, dealer=dealer, warnings=warnings, notes=notes
    )
    runner = StepRunner(plan, context, names, work_budget=work_budget)
    runner.decide()
    runner.settle()
    return Thing(
        plan=plan,
        request=request,
        names=runner.finish(),
        outcomes=runner.outcomes,
        rerolls=runner.rerolls.counts,
        waived=tuple(runner.rerolls.waived),
        warnings=(),
        notes=tuple(notes),
    )


def _is_unchanged(new: Any, old: Any) -> bool:
    """Says whether a value is as it was. Rows are equal whatever their columns say, so only the very same count."""
    if new is old:
        return True
    if isinstance(new, tuple) and isinstance(old, tuple):
        return len(new) == len(old) and all(map(_is_unchanged, new, old))
    return type(new) is type(old) and not isinstance(new, Row) and new == old
