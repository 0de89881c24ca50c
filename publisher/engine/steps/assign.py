"""The `assign` step, which shares out an array of numbers, one to each row."""

from collections import Counter
from typing import NamedTuple, TypeAlias

from publisher.dice.expression import Dice
from publisher.engine import given
from publisher.engine.outcome import Objection, Outcome
from publisher.engine.rng import draws
from publisher.engine.saved_values import read_like
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import Pool, items_from, numbers_per_row
from publisher.engine.steps.numbers_by_row import NumbersByRowStep
from publisher.engine.steps.roll import RollStep
from publisher.errors import Problem, quote
from publisher.formula.lists import loop_keys
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues
from publisher.game.model.steps import Assign
from publisher.game.yaml.nodes import Node

Scores: TypeAlias = dict[str, float]  # by the key of each row


class Overruling(NamedTuple):
    """Why some given scores stand though they are not the array's."""

    replaced_rolls: tuple[str, ...] = ()  # the steps whose dice they stand in for; none if the GM simply wrote them


class AssignOutcome(Outcome[NamedValues], kw_only=True, gc=False):
    array: list[float]  # the numbers that were shared out, the highest first
    overruling: Overruling | None


class AssignStep(NumbersByRowStep[Assign, AssignOutcome]):
    has_editable_parts = True

    def run(self, context: StepContext) -> AssignOutcome:
        return self._share_out(context, before=None)

    def grow(self, context: StepContext, before: AssignOutcome) -> AssignOutcome:
        return self._share_out(context, before, overruling=before.overruling)

    def load(self, context: StepContext, node: Node, before: AssignOutcome | None) -> AssignOutcome | Objection:
        if before and not context.checker.given_is_current:
            return self.grow(context, before)
        rows = self.rows(context.scope)
        array, parts = self._array(context.scope, len(rows)), self.given_parts(context, node, rows)
        sample = 0.0 if any(isinstance(number, float) for number in array) else 0
        scores = {key: read_like(self.plan, sample, part, self.name, context.warnings) for key, part in parts.items()}
        overruling = self._check(context, scores, parts, array)
        if isinstance(overruling, Objection):
            return overruling
        return self._share_out(context, before, scores, overruling)

    def replaces(self, outcome: AssignOutcome) -> tuple[str, ...]:
        return outcome.overruling.replaced_rolls if outcome.overruling else ()

    def _array(self, scope: Scope, length: int) -> list[float]:
        array = items_from(self.spec.values, scope)
        if len(array) != length or not all(isinstance(number, int | float) for number in array):
            raise self.spec.values.refuse(f"This must give {length} numbers, one for each row.")
        return sorted(array, reverse=True)

    def _share_out(
        self,
        context: StepContext,
        before: AssignOutcome | None,
        given_scores: Scores | None = None,
        overruling: Overruling | None = None,
    ) -> AssignOutcome:
        """Keeps the given and earlier scores, and gives the rest of the array to the other rows."""
        rows = self.rows(context.scope)
        array, keys, fixed = self._array(context.scope, len(rows)), list(loop_keys(rows)), given_scores or {}
        known = (_scores_on_new_array(before, array) if before else {}) | fixed
        held = {key: known[key] for key in keys if key in known}
        nearest, unused = _nearest_in_array(held, fixed, array)
        scores = held if self.is_open or overruling is not None else nearest | fixed
        if given_scores is not None:
            is_new = len(given_scores) < len(keys)
        else:
            is_new = before is None or before.is_new or scores != before.value or bool(unused)
        if unused:
            waiting = [key for key in self._keys_by_favour(context, rows, keys) if key not in scores]
            scores |= dict(zip(waiting, unused, strict=True))
        value = NamedValues({key: scores[key] for key in keys})
        return AssignOutcome(value=value, is_new=is_new, can_reroll=bool(unused), array=array, overruling=overruling)

    def _keys_by_favour(self, context: StepContext, rows: Pool, keys: list[str]) -> list[str]:
        """Returns the rows' keys with the most favoured first. Ties fall at random."""
        rng, favours = draws(context.key), [0.0] * len(rows)
        if self.spec.favour and not context.request.raw:
            favours = numbers_per_row(self.spec.favour, context.scope, rows)
        ranking = sorted((-favour, rng(), key) for favour, key in zip(favours, keys, strict=True))
        return [key for _, _, key in ranking]

    def _check(
        self, context: StepContext, scores: Scores, nodes: dict[str, Node], array: list[float]
    ) -> Overruling | Objection | None:
        """Checks given scores against the array, and returns None if there is nothing to say of them.

        If the array comes from dice that were not given, the scores may have been rolled at the table. Any other
        score that the array lacks is refused, unless the character was saved with it: then it is kept with a warning.
        """
        checker, formula = context.checker, self.spec.values
        strays = Counter(scores.values()) - Counter(array)
        may_fit_later = self.plan.follows_level(formula) and not (checker.is_saved_level or checker.is_stated_level)
        if self.is_open or not strays or may_fit_later or checker.is_exempt(formula):
            return None
        rolls = self._rolls_behind_array(context)
        all_dice = [dice for dice_of_step in rolls.values() for dice in dice_of_step]
        impossible = [number for number in strays if not any(dice.can_give(int(number)) for dice in all_dice)]
        if not impossible:
            return Overruling(replaced_rolls=tuple(rolls))
        key, number = [(key, number) for key, number in scores.items() if number in impossible][-1]
        if all_dice:
            message = f"{quote(self.name)} shares out rolls of {all_dice[0]}, which cannot give {number:g}."
        else:
            listed, other = ", ".join(f"{value:g}" for value in array), "other " * (number in array)
            message = f"{quote(self.name)} shares out {listed}, and has no {other}{number:g} for {quote(key)}."
        place, cure = given.place_of(nodes[key]), "Use one that it has."
        if checker.entry and self.plan.is_for_characters:
            cure += f" For a gain in play, write `adjusted for:`, and under it `Your reason: {self.name}.{key} +1`."
        if checker.entry is None or checker.entry.saved_level is None:
            return Objection(formula, Problem(place, message, cure))
        context.warnings.append(Problem(place, f"{message} It is kept as it is written.", cure))
        return Overruling(replaced_rolls=tuple(rolls))

    def _rolls_behind_array(self, context: StepContext) -> dict[str, list[Dice]]:
        """Returns the dice of each step that rolled several numbers for the array and was not given, by its name."""
        names = sorted(self.plan.influences(self.spec.values.names) - context.request.given.keys())
        steps = [step for name in names if isinstance(step := self.plan.named[name], RollStep)]
        return {step.name: dice for step in steps if (dice := step.dice_of_array(context.scope))}


def _scores_on_new_array(before: AssignOutcome, array: list[float]) -> Scores:
    """Returns earlier scores, the highest with what the array's highest number has gained, and so on down."""
    if len(array) != len(before.array) or array == before.array:
        return dict(before.value)
    ranking = sorted(before.value, key=before.value.__getitem__, reverse=True)
    return {key: before.value[key] + new - old for key, old, new in zip(ranking, before.array, array, strict=True)}


def _nearest_in_array(scores: Scores, given_scores: Scores, array: list[float]) -> tuple[Scores, list[float]]:
    """Returns the array's nearest number to each score, serving given ones first; and the numbers that are left."""
    nearest, unused = {}, list(array)
    for key in sorted(scores, key=lambda key: key not in given_scores):
        nearest[key] = min(unused, key=lambda number: abs(number - scores[key]))
        unused.remove(nearest[key])
    return nearest, unused
