"""The `pick` step: what is given, what is kept from the level before, and how many places are left to the dice."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from publisher import limits
from publisher.engine import given
from publisher.engine.blanks import GAP
from publisher.engine.character import Outcome
from publisher.engine.custom_items import CustomItemText, read_item, read_items, tables_of
from publisher.engine.drawing import draw_first, draw_further, left_of_budget
from publisher.engine.saved_values import picked
from publisher.engine.turn import Disqualified, FoundInPlay, NothingToPick, Turn
from publisher.errors import Fault, Problem, UserError, quote, suggest
from publisher.formula.expression import Formula
from publisher.formula.format_value import label_of
from publisher.formula.game_table import GameTable
from publisher.formula.item_finder import name_of
from publisher.formula.values import NamedValues, Row, ValueList
from publisher.game.model import Pick
from publisher.game.yaml.nodes import ListNode, Node, Scalar
from publisher.game.yaml.syntax_errors import in_quotes
from publisher.ids import slug


def pick(step: Pick, turn: Turn) -> Outcome:
    pool = turn.items(step.from_)
    return _pick_several(step, turn, pool) if step.count or step.budget else _pick_one(step, turn, pool)


def _pick_one(step: Pick, turn: Turn, pool: tuple[Any, ...]) -> Outcome:
    before, node = turn.before, turn.given
    if type(node) is ListNode and len(node) != 1:
        raise given.refuse(node, f"{quote(step.pick)} takes one here, not {len(node)}.", "Give one, with no brackets.")
    is_waiting = before is None or before.value is None
    if (
        node is not None
        and (is_waiting or turn.takes_given)
        and (listed := _given(step, turn, pool, [read_item(node)]))
    ):
        return Outcome(listed[0], is_new=False, basis=pool)
    if before and not is_waiting:
        if node is not None and turn.stage.is_stated:  # the last chance for it to have been allowed
            _given(step, turn, pool, [read_item(node)])
        kept = _as_they_are_now([before.value], pool)[0] if isinstance(before.value, Row) else before.value
        return Outcome(kept, before.is_new, basis=pool)
    drawn = draw_first(step, turn, pool, [], 1)
    if not drawn and not step.optional and turn.part is None:
        _miss(step, turn, pool)
    return Outcome(drawn[0] if drawn else None, bool(drawn), basis=pool, is_open=True)


def _miss(step: Pick, turn: Turn, pool: tuple[Any, ...]) -> None:
    """An empty list to pick from gives nothing, and a pick that a later level may allow waits for it."""
    plan = turn.stage.plan
    is_essential = step.pick == "name" or (plan.is_for_characters and str(step.pick) == plan.game.recipe.class_step)
    if not (pool or is_essential):
        return
    test = step.where if pool else step.from_
    if test and not (plan.follows_level(step.where) or plan.follows_level(step.from_)):
        cure = "Add a `require` step above it, or `optional: yes` if having none is right."
        fault = Fault(f"For some characters {quote(test.text)} leaves nothing to pick as {quote(step.pick)}.", cure)
        raise NothingToPick(test, fault.at(step.place))


def _pick_several(step: Pick, turn: Turn, pool: tuple[Any, ...]) -> Outcome:
    before, node = turn.before, turn.given
    due = turn.amount(step.count) if step.count else limits.DRAWS
    held = _as_they_are_now(before.value, pool) if before else []
    added, surplus = (before.added, before.surplus) if before else ((), 0)
    may_draw = before is None or not step.budget or due > before.due
    if node is not None:
        texts = read_items(node)
        listed = _given(step, turn, pool, texts)
        surplus = _surplus(step, turn, node, len(texts), due)
        places = max(due + surplus - min(turn.owed, 0), len(held))
        if not step.open:
            _judge_list(step, turn, pool, listed, places)
        if len(held) <= len(listed):
            held = listed[:places]
        may_draw = may_draw and not turn.stage.is_saved and len(listed) == len(texts)
    drawn = _draw(step, turn, pool, held, due, surplus) if may_draw and len(held) < due + surplus else []
    is_first = before is None and node is None
    is_new = is_first or bool(drawn) or (before is not None and before.is_new)
    is_open = is_first or bool(drawn)
    return Outcome(
        ValueList(held + drawn), is_new, added=(*added, *drawn), basis=pool, is_open=is_open, due=due, surplus=surplus
    )


def _surplus(step: Pick, turn: Turn, node: Node, listed: int, due: int) -> int:
    """How many more than the rules give a given list has, or how many have been taken out of it."""
    stage, entry = turn.stage, turn.stage.request.entry
    is_unsaved = entry is not None and entry.saved_level is None and step.open
    if turn.before is not None:
        surplus = turn.before.surplus
    elif stage.is_saved or not stage.plan.follows_level(step.count):
        surplus = listed + turn.owed - due
    else:  # what it lacks of the first level's was taken out, and the rest may be still to roll
        surplus = min(listed - due, 0) if is_unsaved else 0
        if surplus and listed:
            message = f"{quote(step.pick)} lists {listed} where the rules give {due} to start with, and is left so."
            stage.warnings.append(Problem(given.place_of(node), message, "Add more, or delete it to have it rolled."))
    if entry and is_unsaved and not listed and not entry.is_numbered:
        return -due  # an empty list that was typed by hand means none
    if stage.is_stated and step.open and (entry is None or is_unsaved):
        surplus = max(surplus, listed - due)
    return surplus if step.open else min(surplus, 0)


def _draw(step: Pick, turn: Turn, pool: tuple[Any, ...], held: list[Any], due: int, surplus: int) -> list[Any]:
    all_starters = _starters(step, turn, pool)
    starters = [item for item in all_starters[max(len(held) - surplus, 0) : due] if item not in held]
    if not (wanted := due + surplus - len(held) - len(starters)):
        return starters
    if turn.before is None and turn.given is None:
        return starters + draw_first(step, turn, pool, starters, due)
    return starters + draw_further(step, turn, pool, held + starters, wanted, due, bool(all_starters))


def _starters(step: Pick, turn: Turn, pool: tuple[Any, ...]) -> list[Any]:
    """Among rows, a text stands for the row that it names."""
    if step.start_with is None:
        return []
    items = list(turn.items(step.start_with))
    for index, item in enumerate(items if pool and isinstance(pool[0], Row) else ()):
        if not isinstance(item, Row):
            if (row := picked(turn.stage.plan, Scalar(label_of(item)), pool)) is None:
                raise step.start_with.refuse(
                    f"There is no row {quote(label_of(item))}.", suggest(item, map(label_of, pool))
                )
            items[index] = row
    return list(dict.fromkeys(items))


def _as_they_are_now(items: list[Any], pool: tuple[Any, ...]) -> list[Any]:
    """Rows that a `list` step has copied have their columns worked out afresh at each level."""
    if isinstance(pool, GameTable):
        return list(items)
    now = {(row.table, row.key): row for row in pool if isinstance(row, Row) and row.added}
    return [now.get((item.table, item.key), item) if isinstance(item, Row) else item for item in items]


def _is_among(turn: Turn, item: Any, pool: tuple[Any, ...]) -> bool:
    """Any text counts as one of a pool of texts."""
    if isinstance(item, Row):
        table = turn.stage.plan.game.table_of(item)
        return pool is table or table.is_plain or item in pool
    return isinstance(item, str) or item in pool


def _given(step: Pick, turn: Turn, pool: tuple[Any, ...], texts: list[Scalar]) -> list[Any]:
    """Leaves out a blank where no text will do, and what only a later level's rows can explain."""
    items = [_given_item(step, turn, pool, text) for text in texts]
    return [item for item in items if item is not None]


def _given_item(step: Pick, turn: Turn, pool: tuple[Any, ...], text: Scalar) -> Any:
    item = picked(turn.stage.plan, text, pool)
    if (item is None and not text) or isinstance(text, CustomItemText):
        return item
    if _is_text(turn, item) and item not in pool and text not in ("", GAP) and step.pick in turn.stage.plan.compared:
        item = _unlisted_text(step, turn, pool, text, item)
    is_open = step.open and turn.stage.request.entry is not None
    tables = tables_of(turn.stage.plan, pool) if is_open else []

    def judge(test: Formula, holds: bool, refusal: Callable[[], UserError], held: Callable[[Turn], bool]) -> None:
        def held_or_was_a_starter(then: Turn) -> bool:
            return held(then) or item in _starters(step, then, then.items(step.from_))

        try:
            turn.judge_origin(text, test, holds, refusal, held_or_was_a_starter)
        except Disqualified as objection:
            if not (isinstance(item, Row) and any(item.table == table.name for table in tables)):
                raise
            if (FoundInPlay, test) not in turn.stage.passed:
                raise FoundInPlay(test, objection.refusal) from None

    def unknown() -> UserError:
        cure = suggest(text, map(label_of, [*pool, *(row for table in tables for row in table)]))
        if given.place_of(text) and not cure.endswith("?"):
            cure += f" Or write a thing of your own: {{name: {text[:60]}}}, perhaps with `like:` one of those."
        return given.refuse(text, f"{quote(text)} is not one of the choices for {quote(step.pick)}.", cure)

    if item is None:
        turn.judge(text, step.from_, False, unknown)
        if turn.stage.is_stated or turn.stage.is_saved:
            raise unknown()
        return None
    # What a step starts with need not be among its rows, and the dice behind it may not have been saved.
    may_be_a_starter = step.start_with is not None and turn.stage.is_saved and "." in text
    is_among = _is_among(turn, item, pool) or may_be_a_starter or item in _starters(step, turn, pool)
    judge(step.from_, is_among, unknown, lambda then: _is_among(then, item, then.items(step.from_)))
    if where := step.where:

        def passes(then: Turn) -> bool:
            return bool(then.per_row(where, (item,))[0])

        is_allowed = passes(turn) or item in _starters(step, turn, pool)
        message, cure = f"{quote(text)} is not open to this character.", f"It needs: {where.text}"
        judge(where, is_allowed, lambda: given.refuse(text, message, cure), passes)
    return item


def _is_text(turn: Turn, item: Any) -> bool:
    return isinstance(item, str) or (isinstance(item, Row) and turn.stage.plan.game.table_of(item).is_plain)


def _unlisted_text(step: Pick, turn: Turn, pool: tuple[Any, ...], text: Scalar, item: Any) -> Any:
    """Finds the listed text that differs only in case or punctuation. Any other is kept, with a warning."""
    stage = turn.stage
    listed = (*pool, *_starters(step, turn, pool))
    if (alike := given.find_item(stage.plan, text, listed)) is not None:
        return alike
    was_listed_earlier = stage.plan.follows_level(step.from_) and _is_in_a_table(turn, text)
    if (stage.is_saved or stage.is_stated) and not was_listed_earlier:
        message = f"{quote(text)} is not one of the choices for {quote(step.pick)}, so no rule or tick box knows it."
        cure = suggest(text, map(name_of, listed))
        if given.place_of(text):
            cure += f" To keep your own words, write {{name: {in_quotes(text[:60])}}}."
        stage.warnings.append(Problem(given.place_of(text), message, cure))
    return item


def _is_in_a_table(turn: Turn, text: str) -> bool:
    cells = (cell for table in turn.stage.plan.game.tables.values() for row in table for cell in row.values())
    return any(label_of(item) == text for cell in cells for item in (cell if isinstance(cell, tuple) else [cell]))


def _judge_list(step: Pick, turn: Turn, pool: tuple[Any, ...], listed: list[Any], places: int) -> None:
    node, plan, name = turn.given, turn.stage.plan, quote(step.pick)
    assert node is not None
    if step.budget and step.cost:
        left = left_of_budget(step, turn, listed)
        message, cure = f"{name} costs {-left:g} too much.", f"Drop something, or raise {step.budget.text}."
        is_affordable = left >= 0 or all(item in _starters(step, turn, pool) for item in listed)
        test = step.cost if plan.follows_level(step.cost) else step.budget
        # Things bought at several levels were bought at several prices, so only a fixed price can be tested.
        turn.judge_origin(
            "budget",
            test,
            is_affordable,
            lambda: given.refuse(node, message, cure),
            lambda then: test is step.cost or left_of_budget(step, then, listed) >= 0,
        )
    if count := step.count:

        def wrong_length() -> UserError:
            message = f"{name} takes {turn.amount(count)} here, not {len(listed)}."
            return given.refuse(node, message, _option_allowing(step, turn, node, len(listed)))

        may_be_empty = turn.stage.request.entry is not None or step.budget or plan.follows_level(count)
        turn.judge("", count, len(listed) <= places and bool(listed or may_be_empty), wrong_length)
    if not step.repeats and len(set(listed)) < len(listed):

        def has_enough_copies(then: Turn) -> bool:
            rows = then.items(step.from_)
            return not Counter(listed) - Counter([*rows, *set(listed).difference(rows)])

        refusal = given.refuse(node, f"{name} cannot hold the same thing twice.", "Remove the repeat.")
        turn.judge_origin("twice", step.from_, has_enough_copies(turn), lambda: refusal, has_enough_copies)


def _option_allowing(step: Pick, turn: Turn, node: Node, wanted: int) -> str:
    for option in turn.stage.plan.game.options if wanted else ():
        scope = turn.scope.inner("options", NamedValues(turn.scope["options"] | {slug(option): True}))
        if step.count and step.count.evaluate(scope) >= wanted:
            addition = f"{option} to `options:`" if given.place_of(node) else f"`options={[option]}`"
            return f"For {wanted}, add {addition}."
    return "Change the list to match."


def pick_younger(step: Pick, turn: Turn, later: Outcome) -> Outcome:
    """Those of a character's later picks that this level would have had."""
    pool, plan, is_list = turn.items(step.from_), turn.stage.plan, bool(step.count or step.budget)
    kept = turn.before.due if turn.before else 0
    single = [] if later.value is None else [later.value]
    items = _as_they_are_now(later.value if is_list else single, pool)
    if step.count:
        items = items[: max(turn.amount(step.count) + max(later.surplus, 0), kept, 0)]
    if plan.follows_level(step.where) or plan.follows_level(step.from_):
        allowed = turn.per_row(step.where, tuple(items)) if step.where else [True] * len(items)
        is_open = [
            at < kept or (allowed[at] and item in pool) or item in _starters(step, turn, pool)
            for at, item in enumerate(items)
        ]
        items = items[: [*is_open, False].index(False)]
    value = ValueList(items) if is_list else next(iter(items), None)
    return Outcome(value, is_new=False, added=(), basis=pool, due=len(items))
