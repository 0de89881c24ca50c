"""Adds what a player typed to a list that may have changed since their sheet was printed."""

from publisher.engine.custom_items import as_typed, read_item
from publisher.engine.given import FREE_TEXT_KEYS
from publisher.engine.plan import Plan
from publisher.errors import nearest, quote
from publisher.formula.game_table import GameTable
from publisher.formula.item_finder import name_of
from publisher.formula.values import Row
from publisher.game.yaml.nodes import MapNode, Node, sequence
from publisher.ids import spelling
from publisher.party.entries import Choice, items_of, with_choice

FRESH = "After each merge, send the player a fresh PDF."
_LIKENESS = 0.8  # of a typed name to a row's, for the one to be taken for a slip


class ListMerge:
    """A file does not say who wrote what. So what it has gained since the printing may be from this very sheet."""

    def __init__(self, plan: Plan, choice: Choice, printed: MapNode, entry: MapNode, typed: list[Node]) -> None:
        self.taken: list[Node] = []
        self.refused: list[tuple[int, str]] = []  # by their place in `typed`, each with why
        self.doubts: list[str] = []
        self.are_words = choice.name in FREE_TEXT_KEYS
        self.items = [as_typed(one) for one in items_of(plan, entry, choice)]
        self.gained, lost_names = list(self.items), set[str]()
        for item in map(as_typed, items_of(plan, printed, choice)):
            if not self._claim(item):
                lost_names.add(spelling(read_item(item)))
        for index, item in [one for one in enumerate(typed) if not self._claim(one[1])]:
            if self.are_words:
                self._add_words(item)
            elif spelling(read_item(item)) in lost_names.union(spelling(read_item(one)) for one in self.gained):
                self.refused.append(
                    (index, f"Since it was printed, the file’s {quote(read_item(item))} has changed. {FRESH}")
                )
            else:
                self._add(item)
        if self.taken and self.gained and not self.are_words:
            new, old = (", ".join(quote(read_item(one)) for one in items) for items in (self.taken, self.gained))
            self.doubts.append(f"{new} was added, and the file has also gained {old} since the printing.")
        self.entry = with_choice(plan, entry, choice, sequence(self.items, entry.place)) if self.taken else entry

    def _key(self, item: Node) -> object:
        """A row is the same by its id as by its name."""
        if isinstance(item, MapNode):
            return tuple(sorted((key, str(value)) for key, value in item.items()))
        return str(item).strip() if self.are_words else spelling(str(item))

    def _claim(self, item: Node) -> bool:
        """Whether one that the file has, and that is not yet accounted for, is this."""
        keys = list(map(self._key, self.gained))
        if is_there := self._key(item) in keys:
            del self.gained[keys.index(self._key(item))]
        return is_there

    def _add(self, item: Node) -> None:
        self.items.append(item)
        self.taken.append(item)

    def _add_words(self, words: Node) -> None:
        """A note that has grown takes the place of its beginning, and no word is lost."""
        if any(_goes_on(str(one), str(words)) for one in self.gained):
            return
        if shorter := next((one for one in self.gained if _goes_on(str(words), str(one))), None):
            self._claim(shorter)
            self.items = [one for one in self.items if one is not shorter]
        self._add(words)


def _goes_on(text: str, start: str) -> bool:
    return text.startswith(start) and not text[len(start) : len(start) + 1].isalnum()


def as_told(item: Node, tables: list[GameTable]) -> str:
    """Its name, and whose rules it has if it is no row."""
    name = read_item(item)
    if not isinstance(item, MapNode) or all(table.is_plain for table in tables):
        return name
    if "like" in item:
        return name if item["like"] == name else f"{name} (like {item['like']})"
    rules = "no rules but those typed" if item.keys() - {"name", "text"} else "no rules"
    return f"{name} (a thing of their own, with {rules})"


def perhaps_meant(item: Node, tables: list[GameTable]) -> Row | None:
    """For a thing that is like no row, the one whose name, or one of whose other names, is nearest to its words."""
    if not isinstance(item, MapNode) or "like" in item:
        return None
    rows = [row for table in tables if not table.is_plain for row in table]
    lists = ((row, cell) for row in rows for cell in row.values() if isinstance(cell, tuple))
    names = {one: row for row, cell in lists for one in cell if isinstance(one, str)}
    names |= {name_of(row): row for row in rows}
    texts = [str(item[key]).partition(",")[0] for key in ("name", "text") if key in item]
    return next((names[near] for text in texts if (near := nearest(text, names, _LIKENESS))), None)
