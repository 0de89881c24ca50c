"""Reads choices that are already made, on the command line or in a party file, from their YAML nodes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from publisher.engine.character import Given, RowResults
from publisher.engine.plan import Plan
from publisher.errors import Fault, Place, Problem, UsageError, UserError, quote, suggest
from publisher.formula.format_value import key_of
from publisher.formula.game_table import GameTable
from publisher.formula.values import Row, ValueList
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, with_text
from publisher.game.yaml.scalars import flag_of, number_of, text_of
from publisher.ids import slug

# Keys of a party file's entry that the engine itself needs. No step can have a name with spaces.
RESULTS, SAVED_CLASS = "rolled results", "saved as class"
FREE_TEXT_KEYS = ("player", "loot", "notes")  # which any character can be given, whatever the game


def place_of(node: object) -> Place | None:
    """Returns the file and line of a node, or None if it came from the command line or the API."""
    return getattr(node, "place", None)


def problem_at(node: str | Node, message: str, cure: str = "") -> Problem:
    return Problem(place_of(node), message, cure)


def refuse(node: str | Node, message: str, cure: str = "") -> UserError:
    """Returns the error to raise for a node."""
    return Fault(message, cure).at(place_of(node))


def path_of(name: str, part: str | None) -> str:
    """Returns what a party file calls a choice, or one part of it: `gear` or `scores.wits`."""
    return name if part is None else f"{name}.{part}"


def choice_name(plan: Plan, key: str, value: Node | None = None) -> str:
    """Returns the name of the choice that a user's key means, such as `background` for `Background`.

    A key that names no choice is refused. `value`, which the user gave for it, is used only in that refusal's advice.
    """
    if key in plan.choices:
        return str(key)
    known, wanted = [*(FREE_TEXT_KEYS if plan.is_for_characters else ()), *plan.choices], slug(key)
    if name := next((name for name in known if slug(name) == wanted), None):
        return name
    if wanted == "class" and plan.is_for_characters:
        if not plan.game.recipe.class_step:
            raise refuse(key, f"{plan.game.title} has no classes.", "Leave the class out.")
        return str(plan.game.recipe.class_step)
    if key in plan.derived:
        raise refuse(key, f"{quote(key)} is worked out, not chosen.", _how_to_change(plan, key, value))
    owner = plan.game.title if plan.is_for_characters else quote(plan.name)
    raise refuse(key, f"{owner} has no choice called {quote(key)}.", suggest(key, known))


def _how_to_change(plan: Plan, key: str, value: Node | None) -> str:
    """Returns advice for someone who has tried to give the value of a derived step."""
    sources = [name for name in plan.choices if name in plan.influences(frozenset([key]))]
    cure = f"Change what it comes from: {', '.join(sources) or 'the level'}."
    if not (place_of(key) and plan.is_for_characters):
        return cure
    if isinstance(value, ListNode) or plan.derived[key].gives_a_list:
        lists = [name for name in sources if plan.choices[name].takes_added_items]
        return f"Add things to {' or '.join(map(quote, lists))}." if lists else f"{cure} Or add words to `loot`."
    is_words = isinstance(value, Scalar) and not any(map(str.isdecimal, value))
    return cure if is_words else f"{cure} Or write `adjusted for:`, and under it `Your reason: {key} +1`."


def from_settings(plan: Plan, settings: Iterable[tuple[str, Node]]) -> Given:
    """Returns the choices that some settings give, such as `name` and `Ilse`, or `scores.wits` and `18`."""
    choices: Given = {}
    for path, node in settings:
        key, _, part = path.partition(".")
        name = choice_name(plan, key)
        if part and not (name in plan.choices and plan.choices[name].has_parts):
            cure = f"Write `choices={ {name: node} }`."
            raise UsageError(f"{quote(name)} is one choice and has no {quote(part)}.", cure)
        if part:
            whole = choices.setdefault(name, MapNode())
            is_clash = not isinstance(whole, MapNode) or whole.setdefault(Scalar(part), node) != node
        else:
            is_clash = choices.setdefault(name, node) != node
        if is_clash:
            raise UsageError(f"{quote(path)} is given twice.", "Keep one.")
    return choices


def is_absent(node: Node | None) -> bool:
    """Says whether a key is missing or has nothing after it. A pair of quotes is not absent: it means a blank."""
    return node is None or (isinstance(node, Scalar) and not node and not node.quoted)


def text(node: Node) -> Scalar:
    """Reads one text, which may stand alone in a list."""
    try:
        return text_of(node[0] if isinstance(node, ListNode) and len(node) == 1 else node)
    except Fault as fault:
        raise fault.at(place_of(node)) from None


def text_list(node: Node) -> list[Scalar]:
    """Reads a list of texts, or one text with commas between its items."""
    if isinstance(node, ListNode):
        return [text(item) for item in node]
    whole = text(node)
    return [with_text(whole, item.strip()) for item in whole.split(",") if item.strip()]


def free_texts(node: Node) -> ValueList:
    """Reads a text or a list of texts in which commas are only punctuation, as under `notes`."""
    items = node if isinstance(node, ListNode) else [node]
    for item in items:
        if isinstance(item, MapNode) and "name" in item:
            cure = (
                "A thing that counts for something, as a load does, goes in the list of the character's other things."
            )
            raise refuse(item, "Only words go here.", cure)
    return ValueList(str(line).strip() for line in map(text, items) if line)


def key_values(node: Node | None) -> Mapping[str, Node]:
    """Reads `key: value` pairs that `--save` wrote. A node that is missing or empty has none."""
    if node and not isinstance(node, MapNode):
        raise refuse(node, "`key: value` pairs are needed here.", "Put back what was saved, or delete it.")
    return node if isinstance(node, MapNode) else {}


def results(entry: MapNode) -> dict[str, RowResults]:
    """Reads an entry's `rolled results`, by step."""
    return {
        str(name): {str(key): tuple(text_list(node)) for key, node in key_values(rows).items()}
        for name, rows in key_values(entry.get(RESULTS)).items()
    }


def number(node: Node) -> int:
    """Reads one whole number."""
    if isinstance(node, MapNode) or (isinstance(node, ListNode) and len(node) != 1):
        raise refuse(node, "One number is needed here.", "Write it in digits, like 3.")
    try:
        value: int = number_of(text(node))
    except Fault as fault:
        raise fault.at(place_of(node)) from None
    return value


def flag(node: Node) -> bool:
    """Reads a yes or a no."""
    try:
        return flag_of(text(node))
    except Fault as fault:
        raise fault.at(place_of(node)) from None


def find_item(plan: Plan, name: str, items: Iterable[Any]) -> Any:
    """Returns the item that has an id or a name, whatever its case and punctuation; or None."""
    try:
        return plan.finder(items).find(name)
    except Fault as fault:
        raise fault.at(place_of(name)) from None


def parts(
    plan: Plan, node: Node, name: str, items: Sequence[Any], warnings: list[Problem], allows_leftovers: bool = False
) -> dict[str, Node]:
    """Reads a choice that has a value for each of several items, and returns the values by the items' keys.

    A leftover is a value for an item that is not there, as after a table has changed. It is refused unless allowed.
    """
    keys = part_keys(plan, node, name, items, allows_leftovers, warnings)
    assert isinstance(node, MapNode)
    return {key: node[typed_key] for key, typed_key in keys.items() if not is_absent(node[typed_key])}


def part_keys(
    plan: Plan,
    node: Node,
    name: str,
    items: Sequence[Any],
    allows_leftovers: bool = False,
    warnings: list[Problem] | None = None,
) -> dict[str, str]:
    """Returns how a node spells the key of each item that it has a value for."""
    if not isinstance(node, MapNode):
        first = key_of(items[0]) if items else "its_id"
        example = f"`{name}: {{{first}: …}}`" if place_of(node) else f"{name}.{first}"
        raise refuse(node, f"{quote(name)} has a value for each of several things.", f"Name one, like {example}.")
    typed_keys: dict[str, str] = {}
    item_keys = set(map(key_of, items))
    for typed, value in node.items():
        if (key := str(typed) if typed in item_keys else _key_meant_by(plan, typed, items)) is None:
            if items and not allows_leftovers and not _names_a_sibling(plan, typed, items):
                raise refuse(value, f"{quote(name)} has no {quote(typed)}.", suggest(typed, map(key_of, items)))
        elif key not in typed_keys or is_absent(node[typed_keys[key]]):
            typed_keys[key] = typed_keys.get(key, typed) if is_absent(value) else typed
        elif not is_absent(value):
            message = f"{quote(name)} has both {quote(typed_keys[key])} and {quote(typed)}."
            if not place_of(value):
                raise refuse(value, message, "Keep one.")
            if typed == key:  # the item's own key comes before any other spelling
                typed_keys[key] = typed
            if warnings is not None:
                warnings.append(problem_at(value, f"{message} Only {quote(typed_keys[key])} is used.", "Keep one."))
    for typed in (typed for typed in node if typed not in typed_keys.values()):
        # When the first of two like things has gone, the part of the second serves the one that is left.
        first, _, copy_number = typed.rpartition("_")
        if copy_number.isdigit() and first in item_keys and first not in typed_keys:
            typed_keys[first] = typed
    return typed_keys


def unused_keys(plan: Plan, node: Node, name: str, items: Sequence[Any]) -> list[str]:
    """Returns a node's keys that name neither an item nor another row of the items' tables."""
    used = part_keys(plan, node, name, items, allows_leftovers=True).values()
    unused = (key for key in key_values(node) if isinstance(key, Scalar) and key not in used)
    return [key for key in unused if not _names_a_sibling(plan, key, items)]


def _key_meant_by(plan: Plan, typed: str, items: Sequence[Any]) -> str | None:
    """Returns the key of the item that a text names loosely, unless the text is the very id of another row."""
    if any(typed in table.by_id for table in tables_of(plan, items)):
        return None
    item = find_item(plan, typed, items)
    return None if item is None else key_of(item)


def _names_a_sibling(plan: Plan, key: str, items: Sequence[Any]) -> bool:
    """Says whether a key names another row of the items' tables, or a further copy of one, as `item_2` does."""
    spellings = (key, key.rstrip("0123456789").removesuffix("_"))
    groups = (items, *tables_of(plan, items))
    return any(find_item(plan, name, group) is not None for group in groups for name in spellings)


def tables_of(plan: Plan, pool: Sequence[Any]) -> list[GameTable]:
    """Returns the tables that a pool's rows come from."""
    rows = pool[:1] if isinstance(pool, GameTable) else pool
    return list({row.table: plan.game.table_of(row) for row in rows if isinstance(row, Row) and row.table}.values())
