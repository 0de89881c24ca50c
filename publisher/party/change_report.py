"""Short accounts for the GM: what a level has changed, what had to be rolled, and what a change of cast costs."""

from collections.abc import Collection, Iterator
from typing import Any

from publisher.dice.expression import Dice
from publisher.engine import given
from publisher.engine.adjustments import adjusted
from publisher.engine.character import Character
from publisher.engine.custom_items import CustomRow
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.formula.format_value import format_value
from publisher.formula.item_finder import name_of
from publisher.formula.lists import as_list
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues, Row
from publisher.game import model
from publisher.game.yaml.nodes import ListNode, MapNode, Node
from publisher.party.serialize import key_for, saved_choices
from publisher.richtext.inline import plain
from publisher.work_budget import WorkBudget

_LONGEST_VALUE, _LONGEST_NEWS = 60, 200  # letters


def gains(plan: Plan, character: Character) -> list[str]:
    """The level and then each of the game's exported values that differs from what the party file had."""
    if character.earlier is None or character.older:
        return []
    before, now = Scope(character.earlier, WorkBudget()), character.scope()
    pairs = {
        str(key): (formula.evaluate(before), formula.evaluate(now))
        for key, formula in plan.export.items()
        if before.knows(formula.names)
    } or {name: (before[name], now[name]) for name in plan.named if name in before}
    pairs = {plan.game.level_word: (before["level"], now["level"])} | pairs
    return [change for name, (old, new) in pairs.items() for change in _changes(now, name.replace("_", " "), old, new)]


def _changes(scope: Scope, name: str, old: Any, new: Any) -> Iterator[str]:
    def words(value: Any) -> str:
        return plain(format_value(scope, value))[:_LONGEST_VALUE]

    if isinstance(new, tuple):
        old = old if isinstance(old, tuple) else ()
        more = new[len(old) :] if new[: len(old)] == old else [item for item in new if item not in old]
        earlier = {row.key: row for row in old if isinstance(row, Row)}
        if more:
            yield f"{name} + {', '.join(map(words, more))}"
        for row in new:
            if isinstance(row, Row) and (was := earlier.get(row.key)) is not None:
                for column in (one for one in row.added if isinstance(row[one], int | float | Dice)):
                    yield from _changes(scope, f"{words(row)} {column.replace('_', ' ')}", was[column], row[column])
    elif isinstance(new, NamedValues) and not isinstance(new, Row):
        for key, part in new.items():
            yield from _changes(scope, f"{name} ({key})", old.get(key) if isinstance(old, NamedValues) else None, part)
    elif isinstance(new, int | float | Dice | Row) and words(old) != words(new):
        yield f"{name} {words(old)} → {words(new)}" if old is not None else f"{name} + {words(new)}"


def adjustments_in_words(plan: Plan, character: Character) -> list[str]:
    """Says what each adjustment does, such as `Cursed ring: save 16+ → 14+ (better).`"""
    scope, lines = character.scope(), []
    values = {adjustment.step: scope.get(adjustment.step) for adjustment in character.adjustments}
    for adjustment in reversed(character.adjustments):  # undoing each in turn shows what it was applied to
        after = values[adjustment.step]
        before = values[adjustment.step] = adjusted(after, adjustment.parts, -adjustment.by)
        target = plan.game.recipe.target_numbers.get(model.Name(adjustment.step))
        suffix = target.suffix if target else ""
        changes = [
            f"{name} {plain(format_value(scope, old))}{suffix} → {plain(format_value(scope, new))}{suffix}"
            for name, old, new in _differing_numbers(scope, adjustment.step.replace("_", " "), before, after)
        ]
        verdict = f" ({'better' if (adjustment.by > 0) == (target.better == 'higher') else 'worse'})" if target else ""
        if changes:
            lines.append(f"{adjustment.reason}: {', '.join(changes)}{verdict}.")
    return lines[::-1]


def _differing_numbers(scope: Scope, name: str, old: Any, new: Any) -> Iterator[tuple[str, Any, Any]]:
    """Yields the name and both values of each number that differs between two values of the same shape."""
    if old is new:
        return
    if isinstance(new, tuple):
        for old_row, new_row in zip(old, new, strict=True):
            yield from _differing_numbers(scope, plain(format_value(scope, new_row)), old_row, new_row)
    elif isinstance(new, NamedValues):
        for key, part in new.items():
            yield from _differing_numbers(scope, f"{name} ({key.replace('_', ' ')})", old[key], part)
    elif old != new:
        yield name, old, new


def class_change_in_words(plan: Plan, character: Character) -> str:
    """Says what a switch of class has cost, or nothing if there was none."""
    entry, game = character.request.entry, plan.game
    if entry is None or (change := entry.class_change) is None:
        return ""
    scope = character.scope()
    classes = " / ".join(plain(format_value(scope, row)) for row in as_list(scope, scope[str(game.recipe.class_step)]))
    who = character.name or f"No. {character.number}"
    words = f"{who} switches from {' / '.join(change.former_classes)} to {classes}"
    if entry.level != change.former_level:
        words += f": {game.level_word} {change.former_level} → {entry.level}"
    dropped = "; ".join(f"{name} {as_yaml_line(node)}" for name, node in change.dropped.items())
    return f"{words}. They give up {dropped}." if dropped else f"{words}."


def unsaved(party: Party) -> dict[int, list[str]]:
    """Whoever has choices that their party file does not hold, and each of those choices in a few words."""
    found: dict[int, list[str]] = {}
    for index, character in enumerate(party.characters if party.source else ()):
        own = character.older or character
        for name in saved_choices(party.plan, own):
            step, outcomes = party.plan.choices[name], own.outcomes[name].values()
            news = [_news(party, own, step.new_part(outcome)) for outcome in outcomes if outcome.is_new]
            if news := [one for one in news if one is not None]:
                details = ", ".join(filter(None, news))
                found.setdefault(index, []).append(key_for(party.plan, name) + (f" ({details})" if details else ""))
        held = own.request.entry.results if own.request.entry else {}
        if any(
            rows.keys() - held.get(name, {}).keys() for name, rows in party.plan.saved_row_results(own.outcomes).items()
        ):
            found.setdefault(index, []).append(given.RESULTS)
    return found


def _news(party: Party, character: Character, new: Any) -> str | None:
    """Empty for a phrase, which would be too long to show, and None if there is nothing to tell."""
    if new is None or new == ():
        return None
    is_phrase = isinstance(new, str) or (isinstance(new, Row) and party.game.table_of(new).is_plain)
    return "" if is_phrase else plain(format_value(character.scope(), new))[:_LONGEST_NEWS]


def belongings(plan: Plan, character: Character) -> Iterator[str]:
    """What play has given them, and no dice would give again: in full, so that it can be written in elsewhere."""
    own = character.older or character
    for name, parts in own.outcomes.items():
        step = plan.choices[name]
        for outcome in parts.values() if name in own.request.given else ():
            value = outcome.value
            if isinstance(value, tuple | Row):
                items = value if isinstance(value, tuple) else (value,)
                due = len(items) - len(step.extra_items(outcome))
                found = [item for at, item in enumerate(items) if isinstance(item, CustomRow) or at >= due]
                yield from (as_yaml_line(item.node) if isinstance(item, CustomRow) else name_of(item) for item in found)
            if type(value) is int and None in parts and value and step.is_tally(outcome):
                yield f"{name} {value}"
    yield from (f"{one.reason}: {one.path} {one.by:+}" for one in own.adjustments)


def as_yaml_line(node: Node) -> str:
    if isinstance(node, MapNode):
        return "{" + ", ".join(f"{key}: {as_yaml_line(value)}" for key, value in node.items()) + "}"
    return f"[{', '.join(map(as_yaml_line, node))}]" if isinstance(node, ListNode) else str(node)


def name_or_number(character: Character) -> str:
    return character.name or f"No. {character.number}"


def changed_bonds(before: Party, after: Party, but_for: Collection[int]) -> Iterator[str]:
    """Those at other positions whose printed sheets now name the wrong person."""
    bonds = [name for name, step in after.plan.choices.items() if step.names_a_member]
    earlier = {one.position: one for one in before.characters if one.position not in but_for}

    def named(character: Character) -> list[str]:
        return [name_of(character.names[bond]) for bond in bonds if character.names[bond]]

    for one in after.characters:
        if one.position in earlier and (
            new := [name for name in named(one) if name not in named(earlier[one.position])]
        ):
            whose = f"{one.name} (no. {one.number})" if one.name else f"no. {one.number}"
            yield f"The bond of {whose} now names {' and '.join(new)}, so their old sheet is out of date."
