"""Merges a hack's YAML into that of the game which it extends: mappings by key, and lists of items by id."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from publisher.errors import Fault, Problem, Problems, misspelling_of, quote, suggest
from publisher.game.model.steps import STEP_KEYS
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, sequence
from publisher.game.yaml.scalars import FLAGS
from publisher.ids import comparable_name, slug
from publisher.work_budget import WorkBudget

_LISTS_OF_ITEMS = {
    "rows", "steps", "remarks", "panels", "chapters", "sections", "options", "cards", "columns", "entries", "blanks",
}  # fmt: skip
# These keys may also hold plain values: a step's `values` are numbers, and a page's are items.
_LISTS_OF_ITEMS_OR_VALUES = {"layouts", "pages", "values", "tracks"}
_MOST_IDS_COMPARED = 20  # new ids in one list that are checked for misspellings, since each takes time


def merges_by_id(items: ListNode, key: str) -> bool:
    """Tells whether a hack changes this list item by item, instead of replacing it."""
    if key in _LISTS_OF_ITEMS_OR_VALUES:
        return any(isinstance(item, MapNode) for item in items)
    return key in _LISTS_OF_ITEMS


def item_id(item: Node, list_key: str) -> str:
    """Returns the id that a hack knows an item by: its own, or else the one that its name or title gives."""
    return slug(_stated_id(item, list_key) or _title(item))


def step_name(step: Node) -> str:
    """Returns the name that a step gives, which is empty for a rule."""
    return str(_first_text(step, STEP_KEYS))


def flag_is_set(node: Node, key: str) -> bool:
    """Tells whether a mapping has a line such as `remove: yes`."""
    return isinstance(node, MapNode) and FLAGS.get(str(node.get(key)).lower(), False)


class Merger:
    """Lays changes over YAML nodes, and reports those that name nothing to change."""

    def __init__(self, problems: Problems, work_budget: WorkBudget) -> None:
        self.problems = problems
        self.work_budget = work_budget

    def merge(self, base: Node | None, change: Node, key: str = "") -> Node:
        """Returns `base` with `change` laid over it. `key` is what both stand under."""
        if isinstance(change, MapNode):
            return self.merge_mapping(base, change, key)
        if isinstance(change, ListNode) and merges_by_id(change, key):
            if not isinstance(base, ListNode) and all(isinstance(item, Scalar) for item in change):
                return change
            return _ListMerge(self, base if isinstance(base, ListNode) else [], key).apply(change)
        if change == "" and (isinstance(base, MapNode) or (isinstance(base, ListNode) and merges_by_id(base, key))):
            return base  # a key whose lines are all commented out
        return change

    def merge_mapping(self, base: Node | None, change: MapNode, key: str = "") -> MapNode:
        """Returns `base` with each key of `change` merged into it, or removed from it."""
        inherited = base if isinstance(base, MapNode) and not flag_is_set(change, "replace") else {}
        merged = mapping(inherited, change.place)
        for child_key, child in change.items():
            if flag_is_set(child, "remove"):
                if merged.pop(child_key, None) is None and key != "theme":
                    message = f"There is no {quote(child_key)} to remove."
                    self.problems.append(Problem(child.place, message, suggest(child_key, inherited)))
            elif child_key not in ("replace", "remove") or str(child).lower() not in FLAGS:
                merged[child_key] = self.merge(inherited.get(child_key), child, child_key)
        return merged


class _ListMerge:
    """The merging of one list. Each item is held under a slot, a number that stays with it when it is moved."""

    def __init__(self, merger: Merger, base: list[Node], key: str) -> None:
        self.merger = merger
        self.problems = merger.problems
        self.key = key
        self.items = dict(enumerate(base))
        self.slots_by_id: dict[str, list[int]] = defaultdict(list)
        for slot, item in self.items.items():
            self.slots_by_id[item_id(item, key)].append(slot)
        self.inherited_ids = list(self.slots_by_id)
        # Only an inherited item is changed. One given twice in the same list stays twice, and is reported later.
        self.unchanged_slots = set(self.items)
        self.next_slot = len(base)
        self.ids_compared = 0

    def apply(self, changes: ListNode) -> ListNode:
        """Returns the list with all the changes made."""
        for change in changes:
            try:
                if flag_is_set(change, "remove"):
                    self._remove(change)
                else:
                    self._change_or_add(change)
            except Fault as fault:
                raise Fault(fault.message, "Use `before` and `after` less.").at(change.place) from None
        return sequence(self.items.values(), changes.place)

    def _remove(self, change: Node) -> None:
        name = _stated_id(change, self.key) or _title(change)
        if (slot := self._find(name, is_id=True, among=self.items)) is None:
            self._report_unknown(change, name, "remove")
        else:
            del self.items[slot]
            self.unchanged_slots.discard(slot)

    def _change_or_add(self, change: Node) -> None:
        stated_id, title = _stated_id(change, self.key), _title(change)
        side = next((side for side in ("before", "after") if isinstance(change, MapNode) and side in change), None)
        slot = self._find(stated_id or title, bool(stated_id), self.unchanged_slots) if self.unchanged_slots else None
        if slot is None:
            slot = self.next_slot
            self.next_slot += 1
            self.slots_by_id[item_id(change, self.key)].append(slot)
            is_plainly_new = (title and self.key != "options") or side or self.key == "steps"
            if stated_id and not is_plainly_new:
                self._warn_if_misspelt(change, stated_id)
        elif (
            not stated_id
            and (old_title := _title(self.items[slot]))
            and comparable_name(old_title) != comparable_name(title)
        ):
            message = f"{quote(title)} changes the inherited row {quote(old_title)}."
            cure = f"To say so, add `id: {slug(title)}`. For a new row, give it an id of its own."
            self.problems.warn(Problem(change.place, message, cure))
        self.unchanged_slots.discard(slot)
        neighbour = None
        if side and isinstance(change, MapNode):
            neighbour = change[side]
            change = mapping({key: value for key, value in change.items() if key != side}, change.place)
        self.items[slot] = self._merged_item(self.items.get(slot), change)
        if side and neighbour is not None:
            self._move(slot, side, neighbour)

    def _merged_item(self, old: Node | None, change: Node) -> Node:
        if isinstance(old, MapNode) and isinstance(change, MapNode):
            if "id" in old and "id" in change:  # formulas know it by its first spelling
                change = mapping(change | {"id": old["id"]}, change.place)
            if self.key == "steps" and any(key in change and key not in old for key in STEP_KEYS):
                old = None  # a step that changes its kind starts afresh
        return self.merger.merge(old, change)

    def _find(self, name: str, is_id: bool, among: Collection[int]) -> int | None:
        """Returns the slot of the item that a name means.

        An exact name wins, then one that differs only in case and punctuation, then the id that a name gives.
        """
        slots = self.slots_by_id.get(slug(name), []) if name else []
        self.merger.work_budget.spend(len(slots))
        ranked_slots = []
        for slot in slots:
            if slot not in among:
                continue
            stated_id, title = _stated_id(self.items[slot], self.key), _title(self.items[slot])
            if name in (title, stated_id if is_id else None):
                ranked_slots.append((0, slot))
            elif comparable_name(name) == comparable_name(title) or (stated_id and not title):
                ranked_slots.append((1, slot))
            elif (is_id or (stated_id and self.key == "rows")) and comparable_name(name) in (
                slug(name),
                comparable_name(stated_id),
            ):
                ranked_slots.append((2, slot))
        return min(ranked_slots)[1] if ranked_slots else None

    def _move(self, slot: int, side: str, neighbour: Node) -> None:
        anchor = self._find(_stated_id(neighbour, self.key) or _title(neighbour), is_id=True, among=self.items)
        if anchor is None or anchor == slot:
            self._report_unknown(neighbour, str(neighbour), f"go {side}")
            return
        self.merger.work_budget.spend(len(self.items))
        order = [other for other in self.items if other != slot]
        order.insert(order.index(anchor) + (side == "after"), slot)
        self.items = {other: self.items[other] for other in order}

    def _report_unknown(self, node: Node, name: str, verb: str) -> None:
        ids = [known_id for known_id, slots in self.slots_by_id.items() if known_id and self.items.keys() & slots]
        self.problems.append(Problem(node.place, f"There is no {quote(name)} to {verb}.", suggest(name, ids)))

    def _warn_if_misspelt(self, change: Node, new_id: str) -> None:
        self.ids_compared += 1
        if self.ids_compared <= _MOST_IDS_COMPARED and (meant := misspelling_of(new_id, self.inherited_ids)):
            message = f"Nothing inherited has the id {quote(new_id)}, so this is added as something new."
            self.problems.warn(Problem(change.place, message, f"Did you mean {quote(meant)}?"))


def _first_text(node: Node, keys: Iterable[str]) -> str:
    """Returns the text under the first of these keys that a mapping has."""
    value = next((node[key] for key in keys if key in node), None) if isinstance(node, MapNode) else None
    return value if isinstance(value, Scalar) else ""


def _stated_id(item: Node, list_key: str) -> str:
    return _first_text(item, ("id", *STEP_KEYS) if list_key == "steps" else ("id", "option"))


def _title(item: Node) -> str:
    """Returns an item's name or title, or the text that is the whole item."""
    return item if isinstance(item, Scalar) else _first_text(item, ("name", "title"))
