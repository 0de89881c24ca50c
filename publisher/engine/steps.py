"""What each kind of step does. A choice that is given, or kept from the lowest level, is not made again."""

from collections.abc import Callable
from itertools import compress
from typing import Any

from publisher.content import model
from publisher.content.nodes import Node
from publisher.engine import given
from publisher.engine.draws import draws, weighted
from publisher.engine.picking import pick
from publisher.engine.turn import Turn
from publisher.errors import Fault, quote
from publisher.language.dice import Dice
from publisher.language.functions import FUNCTIONS
from publisher.language.values import Items, Names, Row, Table, show
from publisher.language.work import job


def roll(step: model.Roll, turn: Turn) -> Any:
    dice = step.dice.evaluate(turn.names)
    dice = dice if isinstance(dice, Dice) else FUNCTIONS["dice"](dice)
    fraction = draws(turn.key)
    if step.times is None:
        if turn.given is not None:
            return _rolled(turn.given, dice, step.roll)
        return dice.roll(fraction) if turn.kept is None else turn.kept
    if turn.given is not None:
        known = [_rolled(node, dice, step.roll) for node in given.several(turn.given)]
    else:
        known = list(turn.kept or ())
    times = turn.amount(step.times)
    if turn.given is not None and len(known) > times and turn.final and not turn.shrinking:
        cure = "Remove the extra ones" + (", or raise the level." if turn.planned.grows else ".")
        raise given.refuse(turn.given, f"{quote(step.roll)} takes {times} here, not {len(known)}.", cure)
    job.spend(times * sum(pool.number for pool in dice.pools))
    fresh = [dice.roll(fraction) for _ in range(times)]
    return Items((known + fresh[len(known) :])[:times])


def _rolled(node: Node, dice: Dice, name: str) -> int:
    if (number := given.number(node)) not in (odds := dice.odds()):
        nearest = min(odds, key=lambda total: abs(total - number))
        use = f"{min(odds)} to {max(odds)}" + f", such as {nearest}" * (min(odds) < number < max(odds))
        cure = f"Use {use}, or leave it out to roll afresh."
        raise given.refuse(node, f"{quote(name)} is rolled on {dice}, which cannot give {number}.", cure)
    return number


def assign(step: model.Assign, turn: Turn) -> Any:
    """Given values win. Of the rest, the best go to the most favoured rows, and ties fall at random."""
    if turn.kept is not None:
        return turn.kept
    rows, values = turn.items(step.to), list(turn.items(step.values))
    if len(values) != len(rows) or not all(isinstance(value, int | float) for value in values):
        raise step.values.refuse(f"This must give {len(rows)} numbers, one for each row.")
    values.sort(reverse=True)
    parts = {} if turn.given is None else given.parts(turn.given, step.assign, rows)
    result = {key: given.number(node) for key, node in parts.items()}
    for value in result.values():
        values.remove(min(values, key=lambda other: abs(other - value)))
    fraction = draws(turn.key)
    favours = turn.numbers(step.favour, rows) if step.favour and not turn.raw else [0.0] * len(rows)
    order = sorted((-favour, fraction(), given.key_of(row)) for favour, row in zip(favours, rows, strict=True))
    result |= dict(zip([key for _, _, key in order if key not in result], values, strict=False))
    return Names({key: result[key] for key in map(given.key_of, rows)})


def spend(step: model.Spend, turn: Turn) -> Any:
    rows, points = turn.items(step.on), turn.amount(step.points)
    keys = [given.key_of(row) for row in rows]
    room = turn.numbers(step.limit, rows) if step.limit else [float(points)] * len(rows)
    placed = dict.fromkeys(keys, 0) | (turn.kept or {})
    if turn.given is not None:
        nodes = given.parts(turn.given, step.spend, rows)
        placed = dict.fromkeys(keys, 0) | {key: given.number(node) for key, node in nodes.items()}
        too_many = sum(placed.values()) > points
        if min(placed.values(), default=0) < 0 or (too_many and turn.final and not turn.shrinking):
            cure = "Place fewer and none below 0, or leave them out to spend afresh."
            raise given.refuse(turn.given, f"This character has {points} points for {quote(step.spend)}.", cure)
        if too_many:
            room, placed = [float(placed[key]) for key in keys], dict.fromkeys(keys, 0)
    weights = turn.numbers(step.weight, rows) if step.weight and not turn.raw else [1.0] * len(rows)
    fraction, already = draws(turn.key), sum(placed.values())
    job.spend(points * len(rows))
    for point in range(points):
        luck = fraction()
        if point >= already and (free := [index for index, key in enumerate(keys) if placed[key] + 1 <= room[index]]):
            placed[keys[free[weighted([max(weights[index], 0) for index in free], luck)]]] += 1
    return Names(placed)


def choose(step: model.Choose, turn: Turn) -> Any:
    value = step.be.evaluate(turn.names)
    if turn.given is None:
        return value
    value = given.like(value, turn.given, step.choose, turn.plan.game.tables)
    if isinstance(value, int | float):
        if step.lowest is not None and value < step.lowest:
            raise given.refuse(
                turn.given, f"{value} is too low for {quote(step.choose)}.", f"Use {step.lowest} or more."
            )
        if step.highest is not None and value > step.highest:
            raise given.refuse(
                turn.given, f"{value} is too high for {quote(step.choose)}.", f"Use {step.highest} or less."
            )
    return value


def let(step: model.Let, names: Names) -> Any:
    if (loop := step.for_each) is None:
        return step.be.evaluate(names)
    items, outer = loop.each(names), names.get(loop.name)
    values = step.be.evaluate_for(names, loop.name, items)
    names[loop.name] = outer
    return Names(zip(items.by_id if type(items) is Table else map(given.key_of, items), values, strict=True))


def copy_rows(step: model.List, names: Names) -> Items:
    name, rows = step.for_each.name, step.for_each.each(names)
    outer = names.get(name)
    if step.where:
        rows = tuple(compress(rows, step.where.evaluate_for(names, name, rows)))
    copies = []
    for row in rows:
        if not isinstance(row, Row):
            raise Fault(
                f"A `list` copies the rows of a table, and {quote(show(row))} is not one.", "Use `let` instead."
            )
        names[name] = row
        copies.append(row.extended({column: formula.evaluate(names) for column, formula in step.with_.items()}))
    names[name] = outer
    return Items(copies)


def untaken(step: model.Step, turn: Turn) -> Any:
    """The value of a step whose `when` is false: nothing, in the shape that later formulas expect."""
    if isinstance(step, model.Spend):
        return Names(dict.fromkeys(map(given.key_of, turn.items(step.on)), 0))
    if isinstance(step, model.List):
        return Items()
    if getattr(step, "for_each", None):
        return Names()
    return (
        Items()
        if getattr(step, "count", None) or getattr(step, "times", None) or getattr(step, "budget", None)
        else None
    )


DERIVE: dict[type, Callable[[Any, Names], Any]] = {model.Let: let, model.List: copy_rows}
CHOOSE: dict[type, Callable[[Any, Turn], Any]] = {
    model.Roll: roll,
    model.Pick: pick,
    model.Assign: assign,
    model.Spend: spend,
    model.Choose: choose,
}
