"""The steps that run other steps: `make` and `repeat`. What they made is kept, and a new level can only add more."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import structs

from publisher import limits
from publisher.engine import given
from publisher.engine.character import CharacterRequest, FileEntry, Given, Outcome, Thing
from publisher.engine.dealer import Dealer
from publisher.engine.plan import Plan
from publisher.engine.saved_values import as_node, written
from publisher.engine.turn import Stage, Turn
from publisher.errors import Fault, Problem, quote
from publisher.formula.bound_values import values_bound_to
from publisher.formula.functions import add
from publisher.formula.scope import Scope
from publisher.formula.values import GeneratedRow, NamedValues, Row, ValueList
from publisher.game import model
from publisher.game.model.steps import TURN
from publisher.game.yaml.nodes import ListNode, MapNode
from publisher.work_budget import WorkBudget

Run = Callable[[Stage, Mapping[str, Any], WorkBudget], Thing]
_WORK_OF_A_STEP = 20


def single_stage(
    plan: Plan, order: CharacterRequest, dealer: Dealer, key: str, warnings: list[Problem], depth: int = 0
) -> Stage:
    return Stage(
        plan=plan,
        request=order,
        dealer=dealer,
        key=key,
        level=order.level,
        is_saved=order.entry is not None and order.entry.saved_level is not None,
        given_stands=True,
        is_stated=True,
        passed=set(),
        warnings=warnings,
        depth=depth,
    )


def thing_names(plan: Plan, order: CharacterRequest) -> NamedValues:
    """What a generator's first step sees. A thing is called after its generator until a step names it."""
    names = plan.game.names(order.options)
    name = plan.game.conventions.capital(plan.name.replace("_", " "))
    names.update(number=order.number, seed=order.seed, raw=order.raw, name=name)
    return names


def make(step: model.Make, turn: Turn, run: Run) -> Outcome:
    plan, before, listed = turn.stage.plan.within(step), turn.before, _listed(turn)
    due = turn.amount(step.count) if step.count else 1
    surplus = before.surplus if before else 0
    if step.count and not before and turn.given is not None:
        is_complete = turn.stage.is_saved or not turn.stage.plan.follows_level(step.count)
        surplus = len(listed) - due if is_complete else 0
    if len(listed) > 1 and not step.count:
        raise given.refuse(listed[1], f"{quote(step.make)} is only one thing.", "Remove the others.")
    if not step.open:
        _warn_of_surplus(turn, listed, due)
    things, dealer = list(before.basis[: max(due + surplus, 0)]) if before else [], Dealer()
    kept = len(things)
    fixed = {
        given.choice_name(plan, as_node(name, formula.place)): as_node(written(plan, value), formula.place)
        for name, formula in step.with_.items()
        if (value := formula.evaluate(turn.scope)) is not None
    }
    while len(things) < due + surplus:
        stage = _stage(plan, turn, len(things), listed, fixed, dealer)
        things.append(run(stage, thing_names(plan, stage.request), turn.scope.work_budget))
    rows = ValueList(
        _row(step, one, values_bound_to(one.scope(), ["name", *plan.position]), f"{step.make}_{one.number}")
        for one in things
    )
    return _outcome(turn, rows if step.count else rows[0], things, kept, due, surplus)


def repeat(step: model.Repeat, turn: Turn, run: Run) -> Outcome:
    """Turns that are given, or were lived at a lower level, stand whatever `until` says of them."""
    plan, before, listed, level = turn.stage.plan.within(step), turn.before, _listed(turn), turn.stage.level
    held, dealer = list(before.basis) if before else [], Dealer()
    can_grow = turn.stage.plan.follows_level(step.until) or turn.stage.plan.follows_level(step.at_most)
    standing = 0 if before and before.due > level and can_grow else max(len(held), len(listed))
    is_complete = not can_grow if before else turn.stage.is_saved and turn.given is not None
    most = turn.amount(step.at_most) if step.at_most else limits.DRAWS + 1
    _warn_of_surplus(turn, listed, most)
    totals: dict[str, Any] = {name: formula.evaluate(turn.scope) for name, formula in step.start.items()}
    things: list[Thing] = []
    rows, is_over = ValueList(), False
    while len(things) < standing or not (is_complete or is_over or len(things) >= most):
        if (index := len(things)) == limits.DRAWS:
            message = f"{quote(step.repeat)} has not ended after {limits.DRAWS:,} turns."
            raise Fault(message, "Mend its `until`, or add `at_most`.")
        names = turn.scope | totals | {TURN: index + 1, step.repeat: rows}
        if index < len(held):
            things.append(held[index])
        else:
            things.append(run(_stage(plan, turn, index, listed, {}, dealer), names, turn.scope.work_budget))
        scope = Scope(names | {name: things[-1].names[name] for name in plan.position}, turn.scope.work_budget)
        totals = totals | {str(name): _plus(scope, totals[name], step, name) for name in step.add}
        row = _row(step, things[-1], things[-1].names, str(index + 1))
        row.update(totals, **{TURN: index + 1})
        row.added += (TURN, *totals)
        rows = ValueList([*rows, row])
        scope.update(totals, **{step.repeat: rows})
        is_over = bool(step.until and step.until.evaluate(scope))
    return _outcome(turn, rows, things, len(held), level, 0)


def _warn_of_surplus(turn: Turn, listed: list[MapNode], most: int) -> None:
    if len(listed) > most and turn.stage.is_stated:
        message = f"{quote(turn.name)} lists {len(listed)}, where the rules give at most {most}."
        turn.stage.warnings.append(Problem(listed[most].place, message, "Remove the extra ones."))


def _plus(scope: Scope, total: Any, step: model.Repeat, name: model.Name) -> Any:
    formula = step.add[name]
    try:
        return total if (more := formula.evaluate(scope)) is None else add(scope, total, more)
    except (Fault, TypeError):
        cure = f"To gather a list, write `{name}: []` under `start`."
        raise formula.refuse(f"This cannot be added to the total {quote(name)}.", cure) from None


def _listed(turn: Turn) -> list[MapNode]:
    nodes = [] if turn.given is None else turn.given if isinstance(turn.given, ListNode) else [turn.given]
    for node in nodes:
        if not isinstance(node, MapNode):
            cure = "Give its choices as `key: value` lines, or leave it out to have it rolled."
            raise given.refuse(node, f"{quote(turn.name)} has choices of its own.", cure)
    return nodes  # type: ignore[return-value]


def _stage(plan: Plan, turn: Turn, index: int, listed: list[MapNode], fixed: Given, dealer: Dealer) -> Stage:
    outer, node = turn.stage, listed[index] if index < len(listed) else None
    if outer.depth >= limits.NESTING:
        message = f"{quote(plan.name)} leads round to itself, more than {limits.NESTING} deep."
        raise Fault(message, "Give this step a `when` that ends it.")
    turn.scope.spend(_WORK_OF_A_STEP * (5 + len(plan.steps)))
    keys = [key for key, one in (node or {}).items() if key != given.RESULTS and not given.is_absent(one)]
    own = {given.choice_name(plan, key): node[key] for key in keys} if node else {}  # type: ignore[arg-type]
    entry = None
    if node is not None and outer.request.entry:
        saved_level = outer.level if outer.is_saved else None
        entry = FileEntry(place=node.place, level=outer.level, saved_level=saved_level, results=given.results(node))
    order = structs.replace(outer.request, number=index + 1, level=outer.level, given=fixed | own, entry=entry)
    return single_stage(plan, order, dealer, f"{turn.key}\0{index}\0", outer.warnings, outer.depth + 1)


def _row(step: model.Step, thing: Thing, names: Mapping[str, Any], own_id: str) -> Row:
    own = {name: names[name] for name in thing.plan.position}
    name = names["name"] if isinstance(step, model.Make) else own_id
    row = GeneratedRow.of({"name": name, "text": ""} | own | {"id": own_id}, "", step.place)
    row.added = tuple(own)
    return row


def _outcome(turn: Turn, value: Any, things: list[Thing], kept: int, due: int, surplus: int) -> Outcome:
    is_open = any(one.is_new for thing in things[kept:] for parts in thing.outcomes.values() for one in parts.values())
    is_new = is_open or (turn.before.is_new if turn.before else turn.given is None)
    return Outcome(value, is_new, basis=tuple(things), is_open=is_open, due=due, surplus=surplus)
