"""Holds a character to a game's rules at one level: which dice are rolled again, and when to give up."""

from collections.abc import Iterable

from publisher import limits
from publisher.engine import given
from publisher.engine.character import Outcomes
from publisher.engine.plan import Planned
from publisher.engine.turn import Disqualified, FoundInPlay, NothingToPick, Stage
from publisher.errors import Fault, Problem, quote
from publisher.formula.expression import Formula
from publisher.formula.format_value import format_value
from publisher.formula.scope import Scope
from publisher.game import model
from publisher.sanitize import unhinted

_TRIES_FOR_DISTINCT = 60  # then a short table is allowed to repeat itself
_TRIES_FOR_A_GAIN = 100  # then a preference is let go, since one level's dice may well be unable to meet it


class Referee:
    """It watches the `scope` and the `outcomes` that a level is filling in."""

    def __init__(self, stage: Stage, scope: Scope, outcomes: Outcomes, is_growing: bool) -> None:
        self.stage, self.plan, self.request = stage, stage.plan, stage.request
        self.scope, self.outcomes = scope, outcomes
        self.is_growing = is_growing
        self.open: set[str] = set()  # the choices that were decided at this level
        self.attempts: dict[str, int] = {}  # by step
        self.rerolls: dict[int, int] = {}  # by the position of the rule that forced them
        self.waived: dict[str, None] = {}  # the reasons of the rules that a given choice overrules
        self.unmet: set[str] = set()  # the reasons of the preferences that this level's dice could not meet
        self.taken: dict[int, str] = {}  # by the position of a `distinct` step

    def mend(self, objection: Disqualified, position: int) -> int | None:
        """Where to roll again from. None if a character in a party file must just go without this pick."""
        targets = self._changeable(objection.test.names, ())
        can_mend = bool(targets) and sum(self.rerolls.values()) < limits.REROLLS
        if not can_mend and isinstance(objection, FoundInPlay):
            self.stage.passed.add((FoundInPlay, objection.test))
            return position
        is_empty_pick = isinstance(objection, NothingToPick)
        if not can_mend and not (is_empty_pick and self.request.entry):
            raise objection.refusal from None
        if is_empty_pick:
            place, message, cure = objection.refusal.problems[0]
            result = "They are rolled again." if can_mend else f"Character {self.request.number} has none."
            self.stage.warnings.append(Problem(place, f"{message} {result}", cure))
        return self._go_back(position, targets) if can_mend else None

    def obey(self, planned: Planned, position: int) -> int | None:
        """The first step that must be rolled again, if any must."""
        rule, scope = planned.step, self.scope
        assert isinstance(rule, (model.Prefer, model.Require, model.Distinct))
        if rule.when is not None and not rule.when.evaluate(scope):
            return None
        if isinstance(rule, model.Distinct):
            test, tries = rule.distinct, _TRIES_FOR_DISTINCT
            value = self.taken[position] = unhinted(format_value(scope, test.evaluate(scope)))
            met = value not in self.stage.dealer.taken[position]
            if self.is_growing and not self.request.entry and not self.plan.level_dependent.isdisjoint(planned.reads):
                message = f"{quote(test.text)} is kept distinct only at {self._lowest_level}, and may repeat above it."
                self.stage.warnings.append(Problem(rule.place, message, "Use it on what is chosen once, at the start."))
        elif isinstance(rule, model.Prefer):
            test, tries = rule.prefer, _TRIES_FOR_A_GAIN if self.is_growing else limits.REROLLS
            met = self.request.raw or rule.because in self.waived or rule.because in self.unmet or test.evaluate(scope)
        else:
            test, tries = rule.require, limits.REROLLS
            met = test.evaluate(scope)
        if met:
            return None
        targets = self._changeable(test.names, rule.reroll)
        if targets and self.rerolls.get(position, 0) < tries:
            return self._go_back(position, targets)
        if not isinstance(rule, model.Distinct):
            self._give_up(rule, test, bool(targets))
        elif not (targets or self._given_in_the_way(test.names, ()) or self.plan.game.can_leave_out(rule)):
            message = f"{quote(test.text)} repeats, and nothing that it depends on can be rolled again."
            self.stage.warnings.append(Problem(rule.place, message, "Remove this rule, or mend its `reroll`."))
        return None

    @property
    def _lowest_level(self) -> str:
        return f"{self.plan.game.level_word} {self.plan.game.levels[0]}"

    def _give_up(self, rule: model.Prefer | model.Require, test: Formula, has_tried: bool) -> None:
        stage, blamed = self.stage, self._given_in_the_way(test.names, rule.reroll)
        if blamed and stage.given_stands and not (stage.is_stated or stage.is_saved) and self.plan.follows_level(test):
            return  # what was given is true of a higher level, and is judged there
        is_a_preference = isinstance(rule, model.Prefer)
        if is_a_preference and self.is_growing and not (blamed or stage.is_settled(test)):
            self.unmet.add(rule.because)
            message = f"The preference {quote(rule.because)} was not met above {self._lowest_level}, and is dropped."
            cure = f"A new level can roll again only what it adds. Loosen {quote(test.text)}, or give it a `when`."
            if not self.plan.game.can_leave_out(rule):
                stage.warnings.append(Problem(rule.place, message, cure))
        elif (is_a_preference and (blamed or self.request.entry)) or stage.is_settled(test):
            self.waived[rule.because] = None
        elif blamed:
            cure = f"It needs: {test.text}"
            raise given.refuse(self.request.given[blamed[0]], f"This breaks the rule that {rule.because}.", cure)
        else:
            tried = "and nothing that it depends on can be rolled again"
            if has_tried:
                tried = f"in {limits.REROLLS:,} rolls"
            level = f" at level {stage.level}, where earlier levels' dice are kept," if self.is_growing else ""
            message = f"The rule {quote(test.text)} ({rule.because}) was not met{level} {tried}."
            raise Fault(message, "Loosen it, or mend `reroll`.")

    def _go_back(self, position: int, targets: list[str]) -> int:
        self.rerolls[position] = self.rerolls.get(position, 0) + 1
        for name in targets:
            self.attempts[name] = self.attempts.get(name, 0) + 1
        return min(self.plan.position[name] for name in targets)

    def _changeable(self, reads: frozenset[str], reroll: Iterable[str]) -> list[str]:
        """The random steps, of those named or else of all, that can still change these values."""
        live = self.plan.influences(reads, frozenset(self.outcomes.keys() - self.open)) & self.open
        return [name for name in reroll or live if name in live and self.plan.choices[name].is_random]

    def _given_in_the_way(self, reads: frozenset[str], reroll: Iterable[str]) -> list[str]:
        """Given choices that stand between the dice that a rule would roll again and what it tests."""
        behind = self.plan.influences(reads)
        targets = set(reroll) or behind
        return [
            name for name in self.request.given if name in behind and targets & self.plan.influences(frozenset([name]))
        ]
