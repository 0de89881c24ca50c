"""Finds a table of the book by a name that its author would try, such as its `^block` or a few words of its heading."""

from collections import defaultdict
from collections.abc import Iterator

from publisher.game.tables.column_heads import read_head, short_title_of
from publisher.game.tables.source_table import SourceTable
from publisher.ids import slug
from publisher.locale.conventions import Conventions

_LONGEST_TITLE, _LONGEST_ENDING = 36, 24  # a longer title is known by its last words


class ShortNames:
    """An index of the book's tables. A whole other name counts before some words of one."""

    def __init__(
        self, tables: dict[str, SourceTable], titles_above: dict[str, tuple[str, ...]], conventions: Conventions
    ) -> None:
        self._tables, self._titles_above, self._conventions = tables, titles_above, conventions
        self._by_block: dict[str, list[str]] = defaultdict(list)
        self._by_other_name: dict[str, list[str]] = defaultdict(list)
        self._own_words: dict[str, set[str]] = {}
        for name, table in tables.items():
            for block in _block_names(table):
                self._by_block[block].append(name)
            other_names = {*map(self._as_a_name, (*table.anchors, *self._head_of_results(table)))} - {""}
            self._own_words[name] = {word for other in (name, *other_names) for word in other.split("_")}
            for other in other_names | set(self._with_outer_title(name)):
                self._by_other_name[other].append(name)

    def find(self, wanted: str) -> list[str]:
        """Returns the full names of all the tables that a name may mean."""
        wanted = slug(wanted)
        if names := self._by_block.get(wanted) or self._by_other_name.get(wanted):
            return names
        words = set(wanted.split("_"))
        sharing = [name for name, own in self._own_words.items() if words & own]
        by_own_words = [name for name in sharing if words <= self._own_words[name]]
        return by_own_words or [name for name in sharing if words <= self._own_words[name] | self._outer_words(name)]

    def candidates_for(self, name: str) -> Iterator[str]:
        """Yields names that a table may answer to, the most telling first. Another table may answer to any of them."""
        if (table := self._tables.get(name)) is None:
            return
        yield from _block_names(table)
        title = self._as_a_name(table.title)
        words = title.split("_")
        endings = ["_".join(words[start:]) for start in range(len(words))]
        ending = next((ending for ending in endings if len(ending) <= _LONGEST_ENDING), title)
        is_numbered = name != title and name.rpartition("_")[2].isdecimal()
        if len(title) > _LONGEST_TITLE:
            yield ending
        elif name.startswith(title):
            yield title
        if is_numbered:
            others = [*self._with_outer_title(name), *map(self._as_a_name, self._head_of_results(table))]
            yield from (other for other in others if len(other) <= _LONGEST_TITLE)

    def _as_a_name(self, title: str) -> str:
        return slug(short_title_of(title, self._conventions))

    def _with_outer_title(self, name: str) -> list[str]:
        """Returns a name such as `miller_quirks` for the table of Quirks under Miller, if it is under anything."""
        title = self._as_a_name(self._tables[name].title)
        outer = (other for other in map(self._as_a_name, self._titles_above.get(name, ())) if other != title)
        return [f"{other}_{title}" for other in outer][:1]

    def _outer_words(self, name: str) -> set[str]:
        return {word for title in self._titles_above.get(name, ()) for word in slug(title).split("_")}

    def _head_of_results(self, table: SourceTable) -> list[str]:
        """Returns the head of the only column of results, if a table has one such."""
        heads = [head.text for head in table.table.grid.heads[table.table.has_rolls :]]
        return heads if len(heads) == 1 and read_head(heads[0], self._conventions).kind == "other" else []


def _block_names(table: SourceTable) -> list[str]:
    return [slug(anchor) for anchor in table.anchors if anchor.startswith("^")]
