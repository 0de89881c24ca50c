"""Applies the items that were added, replaced or erased on a filled sheet to a list in the party file.

The entry remembers, under `saved from pdf`, what each changed row of the sheet held. So when the same PDF comes back
again, a row is compared with that and not with what was printed, and an item that was renamed is not added twice.
"""

from collections.abc import Iterator

from publisher.document.sheet_fields import ItemRow
from publisher.engine.custom_items import find_row, read_item
from publisher.errors import quote
from publisher.game.yaml.nodes import ListNode, MapNode, Node, child_mapping, with_keys
from publisher.ids import comparable_name
from publisher.party.entries import (
    Choice,
    chosen_part,
    item_keys,
    list_items,
    list_tables,
    open_lists,
    per_item_steps,
    with_choice,
    with_items,
    without_choices_for_item,
)
from publisher.party.form_edits import ONLY_MOVED, SEND_A_FRESH_PDF, ItemEdit, MergeWarning
from publisher.party.load import build_alone
from publisher.party.merge import EntryMerge
from publisher.party.read_entry import PRINTING, SAVED_FROM_PDF


def merge_items(merge: EntryMerge) -> None:
    """Merges every list that the sheet changes, or that it changed the last time that it came back."""
    saved = child_mapping(merge.entry, SAVED_FROM_PDF)
    saved = saved if saved.get(PRINTING) == merge.printed.printing else {}
    lists = {}
    for choice in open_lists(merge.party.plan, merge.printed.character):
        edits = [edit for edit in merge.edits.items if edit.row.choice == choice]
        if rows := _ListMerge(merge, choice, child_mapping(saved, choice)).apply(edits):
            lists[str(choice)] = rows
    if lists or saved:
        merge.entry = with_keys(merge.entry, {SAVED_FROM_PDF: {PRINTING: merge.printed.printing, **lists}})


def _row_key(row: ItemRow) -> str:
    return f"empty row {row.table}.{row.number}" if row.position is None else f"item {row.position + 1}"


class _ListMerge:
    """Merges one list. `saved_rows` are the rows that differed from the print when this PDF last came back."""

    def __init__(self, merge: EntryMerge, choice: str, saved_rows: dict[str, Node]) -> None:
        self._merge, self._choice, self._plan = merge, choice, merge.party.plan
        self._tables = list_tables(self._plan, merge.printed.character, choice)
        printed_items = list_items(self._plan, merge.printed.character, merge.printed.entry, choice)
        self._printed = {_row_key(ItemRow(choice, position)): item for position, item in enumerate(printed_items)}
        self._rows: dict[str, Node | None] = {**self._printed}  # what the party file has taken each row to hold
        self._rows |= {key: None if item == [] else item for key, item in saved_rows.items()}
        # What the party file has gained and lost in other ways than from this PDF, which is mostly by the GM's hand.
        self._gained, self._lost = self._items(), list[Node]()
        for item in filter(None, self._rows.values()):
            if not self._claim(item):
                self._lost.append(item)

    def apply(self, edits: list[ItemEdit]) -> dict[str, object]:
        """Returns the rows that now differ from the print, to be saved. An erased one is an empty list."""
        by_key: dict[str, ItemEdit] = {}
        for edit in edits:
            if (first := by_key.setdefault(_row_key(edit.row), edit)).item != edit.item:
                self._merge.refuse(edit.sources, f"The same item is also changed in {first.sources[0]}.")
        changes = {}
        # The last item goes first, so that those before it keep their positions.
        for key in dict.fromkeys([*reversed(self._printed), *self._rows, *by_key]):
            edit = by_key.get(key) or ItemEdit(ItemRow(self._choice), self._printed.get(key), ())
            if self._differs(key, edit):
                changes[key] = edit
        self._keep_items_still_named(changes)
        added = []
        for key, edit in changes.items():
            if self._differs(key, edit) and self._change_row(key, edit):
                added += [edit.item] if edit.item else []
        if added and self._gained:
            new, others = (", ".join(quote(read_item(item)) for item in items) for items in (added, self._gained))
            message = f"{new} was added, and the file has also gained {others} since the printing."
            self._merge.doubts.append(MergeWarning(message, f"If they are the same, delete one. {SEND_A_FRESH_PDF}"))
        return {key: item or [] for key, item in self._rows.items() if item is not self._printed.get(key)}

    def _differs(self, key: str, edit: ItemEdit) -> bool:
        return self._identity(edit.item) != self._identity(self._rows.get(key))

    def _keep_items_still_named(self, changes: dict[str, ItemEdit]) -> None:
        """Cancels the changes that would remove an item and add another under the name that it now prints.

        That name is not the PDF's if an earlier merge, or the GM, has given it to the item since the printing.
        """
        if not any(edit.item for edit in changes.values()):
            return
        names = self._merge.printed.item_names(self._merge.party, self._merge.entry, self._choice)
        leaving = {
            key: names[position]
            for key, edit in changes.items()
            if (position := self._position_of(self._rows.get(key), edit.row)) is not None and position in names
        }
        for key in list(changes):
            while key in changes and (origin := self._origin(key, changes[key], leaving)):
                del leaving[origin]
                for cell in changes[key].sources[1:]:
                    self._merge.edits.leave(cell, ONLY_MOVED)
                changes[key] = changes[origin]._replace(row=changes[key].row)
                del changes[origin]

    def _origin(self, key: str, edit: ItemEdit, leaving: dict[str, str]) -> str | None:
        """Returns the row whose item already prints the typed name. `leaving` has the name of each that would go."""
        for origin, name in leaving.items() if edit.sources else ():
            is_revised = origin == key and self._rows[key] is not self._printed.get(key)  # as by typing a load later
            if name == edit.sources[0].text and self._differs(origin, edit) and not is_revised:
                return origin
        return None

    def _position_of(self, item: Node | None, row: ItemRow) -> int | None:
        """Returns where the file's list has an item. Of several alike, that is the one in the row, or else the last."""
        alike = [index for index, other in enumerate(self._items()) if self._identity(other) == self._identity(item)]
        return row.position if row.position in alike else max(alike, default=None)

    def _change_row(self, key: str, edit: ItemEdit) -> bool:
        """Puts the edit's item in place of the one that the row held, and says whether the list has changed."""
        old, new = self._rows.get(key), edit.item
        is_old_gone = any(item is old for item in self._lost)
        is_new_there = new is not None and self._claim(new)
        disputed = None
        if old and is_old_gone and not is_new_there and (new or _has_its_name(self._gained, old)):
            disputed = old
        elif new and not is_new_there and _has_its_name([*self._gained, *self._lost], new):
            disputed = new
        if disputed:
            reason = f"Since it was printed, the file’s {quote(read_item(disputed))} has changed. {SEND_A_FRESH_PDF}"
            self._merge.refuse(edit.sources, reason)
            return False
        removed, added = None if is_old_gone else old, None if is_new_there else new
        if (removed or added) and not self._replace(removed, added, edit):
            return False
        self._rows[key] = new
        return bool(added)

    def _replace(self, removed: Node | None, added: Node | None, edit: ItemEdit) -> bool:
        merge, items = self._merge, self._items()
        entry, position = merge.entry, self._position_of(removed, edit.row)
        if position is not None:
            entry = without_choices_for_item(self._plan, build_alone(merge.party, entry), entry, self._choice, position)
            del items[position]
        if isinstance(added, MapNode):
            items.insert(len(items) if position is None else position, added)
        elif added:  # a plain row goes last, or it would take the description of a later one of its kind
            items.append(added)
        entry = with_items(self._plan, entry, self._choice, items)
        for printed_position, item in enumerate(self._printed.values()):
            if item is added and not isinstance(item, MapNode):
                entry = self._with_printed_choices(entry, printed_position, removed_position=position)
        return merge.accept(entry, "; ".join(self._in_words(removed, added, edit)), edit.sources)

    def _with_printed_choices(self, entry: MapNode, printed_position: int, removed_position: int | None) -> MapNode:
        """Gives an item that is put back at the end of the list what it had when printed, such as its description."""
        printed, character = self._merge.printed, build_alone(self._merge.party, self._merge.entry)
        printed_items = printed.character.names[self._choice]
        others = [item for index, item in enumerate(character.names[self._choice]) if index != removed_position]
        old_key = item_keys(printed.character, printed_items)[printed_position]
        new_key = item_keys(character, [*others, printed_items[printed_position]])[-1]
        for name in per_item_steps(self._plan, self._choice):
            if value := chosen_part(self._plan, printed.entry, Choice(name, old_key)):
                entry = with_choice(self._plan, entry, Choice(name, new_key), value)
        return entry

    def _in_words(self, removed: Node | None, added: Node | None, edit: ItemEdit) -> Iterator[str]:
        if removed:
            was_printed = any(removed is item for item in self._printed.values())
            yield f"{self._choice} − {(was_printed and edit.row.name) or read_item(removed)}"
        if added:
            yield f"{self._choice} + {self._with_its_rules(added)}"

    def _with_its_rules(self, item: Node) -> str:
        """Returns an item's name, and whose rules it has if it is not one of the game's rows."""
        name = read_item(item)
        if not isinstance(item, MapNode) or all(table.is_plain for table in self._tables):
            return name
        if "like" in item:
            return name if item["like"] == name else f"{name} (like {item['like']})"
        rules = "no rules but those typed" if item.keys() - {"name", "text"} else "no rules"
        return f"{name} (a thing of their own, with {rules})"

    def _items(self) -> list[Node]:
        return list_items(self._plan, self._merge.character, self._merge.entry, self._choice)

    def _identity(self, item: Node | None) -> object:
        """Returns what is equal for the same item, however it is spelt."""
        if isinstance(item, MapNode):
            return sorted((key, str(value)) for key, value in item.items())
        if isinstance(item, ListNode):
            return str(item)
        row = find_row(self._plan, item, self._tables) if item else None
        return item and comparable_name(row["id"] if row else item)

    def _claim(self, item: Node) -> bool:
        """Says whether the file has gained this item, and if so stops counting it as gained."""
        identities = list(map(self._identity, self._gained))
        if is_gained := self._identity(item) in identities:
            del self._gained[identities.index(self._identity(item))]
        return is_gained


def _has_its_name(items: list[Node], item: Node) -> bool:
    return comparable_name(read_item(item)) in (comparable_name(read_item(other)) for other in items)
