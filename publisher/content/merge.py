"""Lays a hack's differences over the game that it extends."""

from publisher.content.build import FLAGS
from publisher.content.nodes import Mapping, Node, Scalar, Sequence, mapping, sequence
from publisher.errors import Fault, Problem, quote, suggest
from publisher.language.values import slug
from publisher.language.work import job

STEP_KEYS = ("roll", "pick", "assign", "spend", "choose", "let", "list")
_LISTS_BY_ID = {"rows", "steps", "panels", "chapters", "sections", "options", "cards", "columns", "entries", "blanks"}


def identity(node: Node, list_name: str) -> str:
    """An item's `id`; failing that a step's name, a row's name, a title, or the text that is the whole item."""
    if isinstance(node, Mapping):
        keys = ("id", *STEP_KEYS) if list_name == "steps" else ("id", "name", "option", "title")
        node = next((node[key] for key in keys if key in node), node)
    return slug(node) if isinstance(node, Scalar) else ""


def _says(node: Node, key: str) -> bool:
    return isinstance(node, Mapping) and FLAGS.get(str(node.get(key)).lower(), False)


def merge(base: Node | None, change: Node, problems: list[Problem], name: str = "") -> Node:
    """Mappings merge key by key and lists of parts by id. Anything else is replaced."""
    if isinstance(change, Sequence) and name in _LISTS_BY_ID:
        return _merge_list(base if isinstance(base, Sequence) else [], change, problems, name)
    if change == "" and (isinstance(base, Mapping) or (name in _LISTS_BY_ID and isinstance(base, Sequence))):
        return base  # a heading whose lines are all commented out
    if not isinstance(change, Mapping):
        return change
    kept = base if isinstance(base, Mapping) and not _says(change, "replace") else {}
    result = mapping(kept, change.place)
    for key, value in change.items():
        if _says(value, "remove"):
            if result.pop(key, None) is None and name != "theme":
                problems.append(Problem(value.place, f"There is no {quote(key)} to remove.", suggest(key, kept)))
        elif key not in ("replace", "remove") or str(value).lower() not in FLAGS:
            result[key] = merge(kept.get(key), value, problems, key)
    return result


def _merge_list(base: list[Node], changes: Sequence, problems: list[Problem], name: str) -> Sequence:
    items: dict[object, Node] = {}
    for index, item in enumerate(base):
        key = identity(item, name)
        items[key if key and key not in items else index] = item
    inherited = set(items)

    def unknown(node: Node, wanted: str, verb: str) -> None:
        known = [key for key in items if isinstance(key, str)]
        problems.append(Problem(node.place, f"There is no {quote(wanted)} to {verb}.", suggest(wanted, known)))

    for change in changes:
        wanted = identity(change, name)
        if _says(change, "remove"):
            if items.pop(wanted, None) is None:
                unknown(change, wanted, "remove")
            continue
        # Only an inherited item is changed. One given twice in the same list stays twice, and is reported later.
        slot = wanted if wanted and (wanted in inherited or wanted not in items) else object()
        inherited.discard(wanted)
        side = next((side for side in ("before", "after") if isinstance(change, Mapping) and side in change), None)
        neighbour = None
        if side and isinstance(change, Mapping):
            neighbour = change[side]
            change = mapping({key: value for key, value in change.items() if key != side}, change.place)
        old = items.get(slot)
        if isinstance(old, Mapping) and isinstance(change, Mapping) and "id" in old and "id" in change:
            change = mapping(change | {"id": old["id"]}, change.place)  # formulas know it by its first spelling
        items[slot] = merge(None if name == "steps" and _changes_kind(old, change) else old, change, problems)
        if neighbour is not None:
            anchor = identity(neighbour, name)
            if anchor not in items or anchor == slot:
                unknown(neighbour, str(neighbour), f"go {side}")
                continue
            try:
                job.spend(len(items))
            except Fault as fault:
                raise Fault(fault.message, "Use `before` and `after` less.").at(change.place) from None
            order = [key for key in items if key != slot]
            order.insert(order.index(anchor) + (side == "after"), slot)
            items = {key: items[key] for key in order}
    return sequence(items.values(), changes.place)


def _changes_kind(old: Node | None, new: Node) -> bool:
    return isinstance(old, Mapping) and isinstance(new, Mapping) and any(k in new and k not in old for k in STEP_KEYS)
