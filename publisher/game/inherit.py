"""Lays a hack's differences over the game that it extends."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from publisher.errors import Fault, Problem, Problems, misspelling_of, quote, suggest
from publisher.game.model.steps import STEP_KEYS
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, sequence
from publisher.game.yaml.scalars import FLAGS
from publisher.ids import slug, spelling
from publisher.work_budget import WorkBudget

_LISTS_BY_ID = {
    *("rows", "steps", "remarks", "panels", "chapters", "sections"),
    *("options", "cards", "columns", "entries", "blanks"),
    *("layouts", "pages", "values", "tracks"),
}
_MOST_COMPARED = 20  # new ids in one list that are compared with the inherited ones, since each takes time


def _text_under(node: Node, keys: Iterable[str]) -> str:
    value = next((node[key] for key in keys if key in node), None) if isinstance(node, MapNode) else None
    return value if isinstance(value, Scalar) else ""


def _own_id(node: Node, list_name: str) -> str:
    return _text_under(node, ("id", *STEP_KEYS) if list_name == "steps" else ("id", "option"))


def _heading(node: Node) -> str:
    """A name, a title, or the text that is the whole item."""
    return node if isinstance(node, Scalar) else _text_under(node, ("name", "title"))


def identity(node: Node, list_name: str) -> str:
    return slug(_own_id(node, list_name) or _heading(node))


def _is_plain(items: ListNode, name: str) -> bool:
    """A step's `values` are only numbers, unlike a page's."""
    return name in ("values", "pages", "tracks", "layouts") and not any(isinstance(item, MapNode) for item in items)


def _says(node: Node, key: str) -> bool:
    return isinstance(node, MapNode) and FLAGS.get(str(node.get(key)).lower(), False)


def step_called(step: Node) -> str:
    return str(_text_under(step, STEP_KEYS))


def is_extra(node: Node) -> bool:
    return _says(node, "extra")


def displaces(change: Node, old: Node) -> bool:
    """A hack may be older than an extra, so its item of the same id is its own unless it says otherwise."""
    is_inherited = old.place.folder != change.place.folder
    return is_extra(old) and is_inherited and not (is_extra(change) or _says(change, "remove"))


class Merger:
    def __init__(self, problems: Problems, work_budget: WorkBudget) -> None:
        self.problems, self.work_budget = problems, work_budget
        self.withdrawn: dict[str, Path] = {}  # extra steps and `tables.…`, each with the hack that removed or took it
        self.first_named: dict[str, Path] = {}  # steps, each with the folder that brought it

    def merge(self, base: Node | None, change: Node, name: str = "") -> Node:
        """Mappings merge key by key and lists of parts by id. Anything else is replaced."""
        if isinstance(change, ListNode) and name in _LISTS_BY_ID and not _is_plain(change, name):
            if not isinstance(base, ListNode) and all(isinstance(item, Scalar) for item in change):
                return change
            return _ListMerge(self, base if isinstance(base, ListNode) else [], name).apply(change)
        if change == "" and (
            isinstance(base, MapNode)
            or (name in _LISTS_BY_ID and isinstance(base, ListNode) and not _is_plain(base, name))
        ):
            return base  # a heading whose lines are all commented out
        if not isinstance(change, MapNode):
            return change
        kept = base if isinstance(base, MapNode) and not _says(change, "replace") else {}
        result = mapping(kept, change.place)
        for key, value in change.items():
            if _says(value, "remove"):
                if result.pop(key, None) is None and name != "theme":
                    self.problems.append(
                        Problem(value.place, f"There is no {quote(key)} to remove.", suggest(key, kept))
                    )
            elif key not in ("replace", "remove") or str(value).lower() not in FLAGS:
                result[key] = self.merge(kept.get(key), value, key)
        return result


class _ListMerge:
    """Items are held by slot, a number that stays with an item wherever it is moved."""

    def __init__(self, merger: Merger, base: list[Node], name: str) -> None:
        self.merger, self.problems, self.name = merger, merger.problems, name
        self.items = dict(enumerate(base))
        self.slots: dict[str, list[int]] = defaultdict(list)
        for slot, item in self.items.items():
            self.slots[identity(item, name)].append(slot)
        self.inherited_ids = [key for key, slots in self.slots.items() if not is_extra(base[slots[0]])]
        # Only an inherited item is changed. One given twice in the same list stays twice, and is reported later.
        self.unchanged = set(self.items)
        self.rewritten: set[str] = set()  # the ids of inherited items that have lost their words
        self.next_slot, self.compared = len(base), 0

    def apply(self, changes: ListNode) -> ListNode:
        for change in changes:
            try:
                self._apply(change)
            except Fault as fault:
                raise Fault(fault.message, "Use `before` and `after` less.").at(change.place) from None
        for slot in sorted(self.unchanged) if self.rewritten else ():
            if is_extra(item := self.items[slot]) and slug(_text_under(item, ["goes_with"])) in self.rewritten - {""}:
                self._take_out(slot, changes)
        return sequence(self.items.values(), changes.place)

    def _take_out(self, slot: int, change: Node) -> None:
        item = self.items.pop(slot)
        self.unchanged.discard(slot)
        if self.name == "steps" and is_extra(item) and item.place.folder != change.place.folder:
            self.merger.withdrawn[step_called(item)] = change.place.folder

    def _apply(self, change: Node) -> None:
        own_id, heading = _own_id(change, self.name), _heading(change)
        if _says(change, "remove"):
            if (slot := self._find(own_id or heading, is_id=True)) is None:
                self._unknown(change, own_id or heading, "remove")
            else:
                self.rewritten.add(identity(self.items[slot], self.name))
                self._take_out(slot, change)
            return
        slot = self._find(own_id or heading, bool(own_id), self.unchanged) if self.unchanged else None
        side = next((side for side in ("before", "after") if isinstance(change, MapNode) and side in change), None)
        if slot is not None and (_says(change, "replace") or (isinstance(change, MapNode) and "text" in change)):
            self.rewritten.add(identity(self.items[slot], self.name))
        if slot is not None and displaces(change, self.items[slot]):
            self._take_out(slot, change)
            slot = None
        if slot is None:
            if self.name == "steps":
                self.merger.first_named.setdefault(step_called(change), change.place.folder)
            slot, self.next_slot = self.next_slot, self.next_slot + 1
            self.slots[identity(change, self.name)].append(slot)
            if own_id and not ((heading and self.name != "options") or side or self.name == "steps"):
                self._doubt_new_id(change, own_id)
        elif not own_id and _is_retitled(self.items[slot], heading):
            message = f"{quote(heading)} changes the inherited row {quote(_heading(self.items[slot]))}."
            cure = f"To say so, add `id: {slug(heading)}`. For a new row, give it an id of its own."
            self.problems.warn(Problem(change.place, message, cure))
        self.unchanged.discard(slot)
        neighbour = None
        if side and isinstance(change, MapNode):
            neighbour = change[side]
            change = mapping({key: value for key, value in change.items() if key != side}, change.place)
        old = self.items.get(slot)
        if isinstance(old, MapNode) and isinstance(change, MapNode) and "id" in old and "id" in change:
            change = mapping(change | {"id": old["id"]}, change.place)  # formulas know it by its first spelling
        afresh = self.name == "steps" and _changes_kind(old, change)
        self.items[slot] = self.merger.merge(None if afresh else old, change)
        if side and neighbour is not None:
            self._move(slot, side, neighbour)

    def _find(self, text: str, is_id: bool, among: set[int] | None = None) -> int | None:
        """An exact name wins, then one that differs only in case and punctuation, then the id that a name gives."""
        alike = self.slots.get(slug(text), []) if text else []
        self.merger.work_budget.spend(len(alike))
        found = []
        for slot in alike:
            if slot not in (self.items if among is None else among):
                continue
            own_id, heading = _own_id(self.items[slot], self.name), _heading(self.items[slot])
            if text in (heading, own_id if is_id else None):
                found.append((0, slot))
            elif spelling(text) == spelling(heading) or (own_id and not heading):
                found.append((1, slot))
            elif (is_id or (own_id and self.name == "rows")) and spelling(text) in (slug(text), spelling(own_id)):
                found.append((2, slot))
        return min(found)[1] if found else None

    def _move(self, slot: int, side: str, neighbour: Node) -> None:
        anchor = self._find(_own_id(neighbour, self.name) or _heading(neighbour), is_id=True)
        if anchor is None or anchor == slot:
            self._unknown(neighbour, str(neighbour), f"go {side}")
            return
        self.merger.work_budget.spend(len(self.items))
        order = [key for key in self.items if key != slot]
        order.insert(order.index(anchor) + (side == "after"), slot)
        self.items = {key: self.items[key] for key in order}

    def _unknown(self, node: Node, wanted: str, verb: str) -> None:
        known = [key for key, slots in self.slots.items() if key and self.items.keys() & slots]
        self.problems.append(Problem(node.place, f"There is no {quote(wanted)} to {verb}.", suggest(wanted, known)))

    def _doubt_new_id(self, change: Node, own_id: str) -> None:
        self.compared += 1
        if self.compared <= _MOST_COMPARED and (meant := misspelling_of(own_id, self.inherited_ids)):
            message = f"Nothing inherited has the id {quote(own_id)}, so this is added as something new."
            self.problems.warn(Problem(change.place, message, f"Did you mean {quote(meant)}?"))


def _is_retitled(old: Node, heading: str) -> bool:
    return bool(_heading(old)) and spelling(_heading(old)) != spelling(heading)


def _changes_kind(old: Node | None, new: Node) -> bool:
    return isinstance(old, MapNode) and isinstance(new, MapNode) and any(k in new and k not in old for k in STEP_KEYS)
