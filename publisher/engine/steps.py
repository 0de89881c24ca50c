"""The `roll` and `choose` steps. What was given stays, and a new level adds only what that level changes."""

from typing import Any

from publisher.dice.expression import Dice
from publisher.engine import given
from publisher.engine.character import Outcome
from publisher.engine.given import SAVED_CLASS
from publisher.engine.rng import draws
from publisher.engine.saved_values import overruling
from publisher.engine.turn import Turn
from publisher.errors import Problem, UserError, quote
from publisher.formula.functions import as_dice
from publisher.formula.scope import Scope
from publisher.formula.values import FormattedFlag, ValueList
from publisher.game import model
from publisher.game.yaml.nodes import Node


def roll(step: model.Roll, turn: Turn) -> Outcome:
    dice, before = as_dice(turn.scope, step.dice.evaluate(turn.scope)), turn.before
    if step.times is not None:
        return _roll_several(step, turn, dice, turn.amount(step.times))
    # A total that the dice of the level it was saved at cannot give was rolled at the table, for a higher one.
    is_ahead = before is not None and not before.is_new and not before.basis.can_give(before.value)
    if turn.given is not None and turn.given != "" and (turn.takes_given or is_ahead):
        return Outcome(_as_rolled(step, turn, turn.given, dice), is_new=False, basis=dice)
    if before is None:
        return Outcome(dice.roll(draws(turn.key)), is_new=True, basis=dice, is_open=True)
    if dice == before.basis:
        return Outcome(before.value, before.is_new, basis=dice)
    (value,) = _on_new_dice(turn, [before.value], before.basis, dice)
    return Outcome(value, is_new=True, basis=dice, is_open=True)


def _roll_several(step: model.Roll, turn: Turn, dice: Dice, times: int) -> Outcome:
    assert step.times is not None
    before, node = turn.before, turn.given
    held, added = (list(before.value), before.added) if before else ([], ())
    if node is not None:
        listed = [_as_rolled(step, turn, one, dice) for one in given.text_list(node)]
        cure = "Remove the extra ones" + (", or raise the level." if turn.stage.plan.follows_level(step.times) else ".")
        message = f"{quote(step.roll)} takes {times} here, not {len(listed)}."
        turn.judge("", step.times, len(listed) <= times, lambda: given.refuse(node, message, cure))
        held += listed[len(held) :]
    is_moved = before is not None and not turn.stage.plan.follows_level(step.times) and dice != before.basis
    if before and is_moved and not turn.takes_given:
        held = _on_new_dice(turn, held, before.basis, dice)
        added = tuple(held)
    fresh = []
    if times > len(held):
        key = f"{turn.key}\0at\0{turn.stage.level}" if held and _would_reuse_draws(step, turn, dice) else turn.key
        fresh = _rolls(turn.scope, key, dice, times, len(held))
    is_new = bool(added or fresh) or len(held) > times or (before.is_new if before else node is None)
    return Outcome(ValueList((held + fresh)[:times]), is_new, (*added, *fresh), dice, bool(fresh) or is_moved)


def _would_reuse_draws(step: model.Roll, turn: Turn, dice: Dice) -> bool:
    """Says whether a lower level rolled more dice at a time, so that its draws reach into those of the next roll."""

    def used_more(lower: Turn) -> bool:
        earlier = as_dice(lower.scope, step.dice.evaluate(lower.scope))
        return earlier.dice_count > dice.dice_count or (earlier.draws_vary and earlier != dice)

    return turn.stage.plan.follows_level(step.dice) and bool(turn.held_at_a_lower_level(step.dice, used_more))


def _rolls(scope: Scope, key: str, dice: Dice, times: int, skip: int = 0) -> list[int]:
    """The Nth is the same however many are rolled. The first `skip` are left out."""
    scope.spend(times * dice.dice_count)
    if skip and dice.draws_vary:
        fraction = draws(key)
        return [dice.roll(fraction) for _ in range(times)][skip:]
    fraction = draws(key, skip * dice.dice_count)
    return [dice.roll(fraction) for _ in range(times - skip)]


def _on_new_dice(turn: Turn, held: list[int], old: Dice, new: Dice) -> list[int]:
    """The same dice keep their faces. Otherwise a total gains what the change adds, if the new dice can give that."""
    if len(old.pools) == len(new.pools) == 1 and old.pools[0]._replace(times=1) == new.pools[0]._replace(times=1):
        return [(total - old.bonus) // old.pools[0].times * new.pools[0].times + new.bonus for total in held]
    totals = zip(held, *(_rolls(turn.scope, turn.key, dice, len(held)) for dice in (old, new)), strict=True)
    return [total + now - then if new.can_give(total + now - then) else now for total, then, now in totals]


def _as_rolled(step: model.Roll, turn: Turn, node: Node, dice: Dice) -> int:
    number = given.number(node)

    def refusal() -> UserError:
        lowest, highest = dice.bounds()
        near = (total for gap in range(1, 100) for total in (number - gap, number + gap) if dice.can_give(total))
        example = f", such as {next(near, lowest)}" if lowest < number < highest else ""
        cure = f"Use {lowest} to {highest}{example}, or leave it out to roll afresh."
        return given.refuse(node, f"{quote(step.roll)} is rolled on {dice}, which cannot give {number}.", cure)

    is_possible = step.open or dice.can_give(number) or _is_from_a_former_class(step, turn, node, number)

    def can_give(then: Turn) -> bool:
        return as_dice(then.scope, step.dice.evaluate(then.scope)).can_give(number)

    turn.judge_origin(str(number), step.dice, is_possible, refusal, can_give)
    return number


def _is_from_a_former_class(step: model.Roll, turn: Turn, node: Node, number: int) -> bool:
    """Says whether the rule for switching class lets a character in a party file keep this roll."""
    stage, game = turn.stage, turn.stage.plan.game
    entry, rule = stage.request.entry, stage.plan.class_switch(stage.request.options)
    if not (entry and rule and step.roll in rule.keeps and game.recipe.class_step in stage.request.given):
        return False
    is_kept = any(as_dice(turn.scope, dice).can_give(number) for dice in turn.items(rule.keeps[step.roll]))
    if is_kept and entry.saved_class is None and rule.costs and entry.level > game.levels[0]:
        message = "This was rolled on another class’s dice, but the file does not say that they have switched class."
        cure = f"To have a switch paid for, write `{SAVED_CLASS}:` and their former class. If it is paid, just save."
        stage.warnings.append(Problem(given.place_of(node), message, cure))
    return is_kept


def choose(step: model.Choose, turn: Turn) -> Outcome:
    value, before, node = step.be.evaluate(turn.scope), turn.before, turn.given
    if node is not None and turn.takes_given and not (node == "" and isinstance(value, int | float | Dice)):
        own = overruling(turn.stage.plan, value, node, step.choose)
        if own is not value and (bound := within_bounds(step, own)) != own:
            message = f"{own} is too {'low' if own < bound else 'high'} for {quote(step.choose)}."
            raise given.refuse(node, message, f"Use {bound} or {'more' if own < bound else 'less'}.")
        return Outcome(own, is_new=False, basis=value)
    if before is None:
        return Outcome(value, is_new=True, basis=value, is_open=True)
    own = value if before.value == before.basis else _overruled_further(step, before.value, before.basis, value)
    return Outcome(own, before.is_new or own != before.value, basis=value, is_open=value != before.basis)


def _overruled_further(step: model.Choose, own: Any, old: Any, new: Any) -> Any:
    """What overrules a formula still gains what the formula gains."""
    if all(isinstance(one, int | float) and not isinstance(one, bool | FormattedFlag) for one in (own, old, new)):
        return own if old == new else within_bounds(step, own + new - old)
    if all(isinstance(one, tuple) for one in (own, old, new)):
        return ValueList([*own, *(item for item in new if item not in old and item not in own)])
    return own


def within_bounds(step: model.Choose, value: Any) -> Any:
    if isinstance(value, int | float) and step.lowest is not None and value < step.lowest:
        return step.lowest
    if isinstance(value, int | float) and step.highest is not None and value > step.highest:
        return step.highest
    return value
