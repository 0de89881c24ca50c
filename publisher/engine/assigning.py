"""The `assign` step, which shares out an array of numbers, one to each row."""

from collections import Counter
from collections.abc import Iterator

from publisher.dice.expression import Dice
from publisher.engine import given
from publisher.engine.character import Outcome
from publisher.engine.rng import draws
from publisher.engine.saved_values import overruling
from publisher.engine.turn import Disqualified, Turn
from publisher.errors import quote
from publisher.formula.functions import as_dice
from publisher.formula.lists import loop_items, loop_keys
from publisher.formula.values import NamedValues
from publisher.game import model
from publisher.game.yaml.nodes import Node

Scores = dict[str, float]  # by the key of each row


def assign(step: model.Assign, turn: Turn) -> Outcome:
    """Keeps the given and earlier numbers. Of the rest, the best go to the most favoured rows, and ties at random."""
    rows, values, before = loop_items(turn.scope, turn.items(step.to)), list(turn.items(step.values)), turn.before
    if len(values) != len(rows) or not all(isinstance(value, int | float) for value in values):
        raise step.values.refuse(f"This must give {len(rows)} numbers, one for each row.")
    values.sort(reverse=True)
    keys, plan = list(loop_keys(rows)), turn.stage.plan
    typed: Scores = {}
    replaced_rolls = before.replaced_rolls if before else ()
    if takes_given := turn.given is not None and turn.takes_given:
        assert turn.given is not None
        parts = given.parts(plan, turn.given, step.assign, rows, plan.follows_level(step.to))
        sample = 0.0 if any(isinstance(value, float) for value in values) else 0
        typed = {key: overruling(plan, sample, node, step.assign) for key, node in parts.items()}
        replaced_rolls = _check_given(step, turn, typed, parts, values)
    earlier = _on_new_values(before, values) if before else {}
    held = {key: typed.get(key, earlier.get(key, 0)) for key in keys if key in typed or key in earlier}
    nearest, left = _nearest_values(held, typed, values)
    scores = held if step.open or replaced_rolls else nearest | typed
    if takes_given:
        is_new = len(typed) < len(keys)
    else:
        is_new = before is None or before.is_new or scores != before.value or bool(left)
    if left:
        fraction = draws(turn.key)
        favours = turn.numbers(step.favour, rows) if step.favour and not turn.stage.request.raw else [0.0] * len(rows)
        order = sorted((-favour, fraction(), key) for favour, key in zip(favours, keys, strict=True))
        scores |= dict(zip([key for _, _, key in order if key not in scores], left, strict=True))
    value = NamedValues({key: scores[key] for key in keys})
    return Outcome(value, is_new, basis=values, is_open=bool(left), replaced_rolls=replaced_rolls)


def _on_new_values(before: Outcome, values: list[float]) -> Scores:
    """Lets the highest score gain what the highest value has gained, and so on down."""
    if len(values) != len(before.basis) or values == before.basis:
        return dict(before.value)
    ranking = sorted(before.value, key=before.value.get, reverse=True)
    return {key: before.value[key] + new - old for key, old, new in zip(ranking, before.basis, values, strict=True)}


def _nearest_values(held: Scores, typed: Scores, values: list[float]) -> tuple[Scores, list[float]]:
    """Gives each held score the value nearest to it, serving the typed ones first. Also returns the values left."""
    nearest, left = {}, list(values)
    for key in sorted(held, key=lambda key: key not in typed):
        nearest[key] = min(left, key=lambda value: abs(value - held[key]))
        left.remove(nearest[key])
    return nearest, left


def _check_given(
    step: model.Assign, turn: Turn, typed: Scores, nodes: dict[str, Node], values: list[float]
) -> tuple[str, ...]:
    """Refuses numbers that are not the array's.

    If the array comes from dice that were not given, the numbers may have been rolled at the table. They then stand
    in for those rolls, whose names are returned.
    """
    stage, name = turn.stage, quote(step.assign)
    strays = Counter(typed.values()) - Counter(values)
    is_for_a_later_level = stage.plan.follows_level(step.values) and not (stage.is_saved or stage.is_stated)
    if step.open or not strays or is_for_a_later_level or stage.is_settled(step.values):
        return ()
    rolls = list(_rolls_behind(step, turn))
    impossible = [number for number in strays if not any(dice.can_give(int(number)) for _, dice in rolls)]
    if not impossible:
        return tuple(roll for roll, _ in rolls)
    key, number = [(key, number) for key, number in typed.items() if number in impossible][-1]
    if rolls:
        message = f"{name} shares out rolls of {rolls[0][1]}, which cannot give {number:g}."
    else:
        array = ", ".join(f"{value:g}" for value in values)
        message = f"{name} shares out {array}, and has no {'other ' * (number in values)}{number:g} for {quote(key)}."
    cure = "Use one that it has."
    if stage.request.entry and stage.plan.is_for_characters:
        cure += f" For a gain in play, write `adjusted for:`, and under it `Your reason: {step.assign}.{key} +1`."
    raise Disqualified(step.values, given.refuse(nodes[key], message, cure))


def _rolls_behind(step: model.Assign, turn: Turn) -> Iterator[tuple[str, Dice]]:
    """Yields the name and the dice of each step that rolled several numbers for the array, and was not given."""
    plan, scope = turn.stage.plan, turn.scope
    for name in sorted(plan.influences(step.values.names) - turn.stage.request.given.keys()):
        roll = plan.choices.get(name)
        if isinstance(roll, model.Roll) and (roll.times or roll.for_each) and scope[name]:
            loop = roll.for_each
            each = (
                roll.dice.evaluate_for(scope, loop.name, loop.evaluate(scope)) if loop else [roll.dice.evaluate(scope)]
            )
            yield from ((name, as_dice(scope, dice)) for dice in each)
