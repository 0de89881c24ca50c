"""Words the terminal's reports to the GM: what a level, an adjustment, a class switch or a reroll has changed."""

from collections.abc import Collection, Iterator, Mapping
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

_LONGEST_VALUE, _LONGEST_CHOICE = 60, 200  # letters


def level_gains(plan: Plan, character: Character) -> list[str]:
    """Lists the level and each of the game's exported values, where it differs from what the party file had."""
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
    """Yields how a value has changed, such as `grit 7 → 12` or `spells + Sleep`."""

    def words(value: Any) -> str:
        return plain(format_value(scope, value))[:_LONGEST_VALUE]

    if isinstance(new, tuple):
        old = old if isinstance(old, tuple) else ()
        added = new[len(old) :] if new[: len(old)] == old else [item for item in new if item not in old]
        old_rows = {row.key: row for row in old if isinstance(row, Row)}
        if added:
            yield f"{name} + {', '.join(map(words, added))}"
        for row in new:
            if isinstance(row, Row) and (old_row := old_rows.get(row.key)) is not None:
                for column in (key for key in row.added if isinstance(row[key], int | float | Dice)):
                    yield from _changes(scope, f"{words(row)} {column.replace('_', ' ')}", old_row[column], row[column])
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
    words = f"{name_or_number(character)} switches from {' / '.join(change.former_classes)} to {classes}"
    if entry.level != change.former_level:
        words += f": {game.level_word} {change.former_level} → {entry.level}"
    dropped = "; ".join(f"{name} {as_yaml_line(node)}" for name, node in change.dropped.items())
    return f"{words}. They give up {dropped}." if dropped else f"{words}."


def unsaved_choices(party: Party, gains: Mapping[int, list[str]]) -> dict[int, list[str]]:
    """Returns, by each character's index, the choices that their party file does not hold yet, in a few words each.

    A choice is only named, as `spells` and not `spells (Light)`, if their `gains` have said `spells + Light`.
    """
    unsaved = {
        index: list(_unsaved_choices(party, character.older or character, gains.get(index, [])))
        for index, character in enumerate(party.characters if party.source else ())
    }
    return {index: choices for index, choices in unsaved.items() if choices}


def _unsaved_choices(party: Party, character: Character, gains: list[str]) -> Iterator[str]:
    plan = party.plan
    for name in saved_choices(plan, character):
        step, outcomes = plan.choices[name], character.outcomes[name].values()
        new_parts = [step.new_part(outcome) for outcome in outcomes if outcome.is_new]
        if new_parts := [part for part in new_parts if part is not None and part != ()]:
            details = ", ".join(filter(None, (_in_brief(party, character, part) for part in new_parts)))
            key = key_for(plan, name)
            yield f"{key} ({details})" if details and f"{key.replace('_', ' ')} + {details}" not in gains else key
    saved_results = character.request.entry.results if character.request.entry else {}
    results = plan.saved_row_results(character.outcomes)
    if any(rows.keys() - saved_results.get(name, {}).keys() for name, rows in results.items()):
        yield given.RESULTS


def _in_brief(party: Party, character: Character, value: Any) -> str:
    """Returns a value in words, or nothing if it is a phrase, which would be too long to show."""
    is_phrase = isinstance(value, str) or (isinstance(value, Row) and party.game.table_of(value).is_plain)
    return "" if is_phrase else plain(format_value(character.scope(), value))[:_LONGEST_CHOICE]


def belongings(plan: Plan, character: Character) -> Iterator[str]:
    """Yields what a character gained in play and no dice would give again, in full, so that the GM can copy it."""
    character = character.older or character
    for name, parts in character.outcomes.items():
        step = plan.choices[name]
        for outcome in parts.values() if name in character.request.given else ():
            value = outcome.value
            items = value if isinstance(value, tuple) else (value,) if isinstance(value, Row) else ()
            for index, item in enumerate(items):
                if isinstance(item, CustomRow):
                    yield as_yaml_line(item.node)
                elif index >= len(items) - len(step.extra_items(outcome)):
                    yield name_of(item)
            if type(value) is int and None in parts and value and step.is_tally(outcome):
                yield f"{name} {value}"
    yield from (f"{adjustment.reason}: {adjustment.path} {adjustment.by:+}" for adjustment in character.adjustments)


def as_yaml_line(node: Node) -> str:
    """Returns a node on one line, much as the GM would type it."""
    if isinstance(node, MapNode):
        return "{" + ", ".join(f"{key}: {as_yaml_line(value)}" for key, value in node.items()) + "}"
    return f"[{', '.join(map(as_yaml_line, node))}]" if isinstance(node, ListNode) else str(node)


def name_or_number(character: Character) -> str:
    return character.name or f"No. {character.number}"


def changed_bonds(before: Party, after: Party, reprinted: Collection[int]) -> Iterator[str]:
    """Yields a line for each character whose old sheet names the wrong person, unless their position is `reprinted`."""
    bonds = [name for name, step in after.plan.choices.items() if step.names_a_member]

    def bonded_names(character: Character) -> list[str]:
        return [name_of(character.names[bond]) for bond in bonds if character.names[bond]]

    old_names = {character.position: bonded_names(character) for character in before.characters}
    for character in after.characters:
        if character.position in reprinted or character.position not in old_names:
            continue
        if new_names := [name for name in bonded_names(character) if name not in old_names[character.position]]:
            who = f"{character.name} (no. {character.number})" if character.name else f"no. {character.number}"
            yield f"The bond of {who} now names {' and '.join(new_names)}, so their old sheet is out of date."
