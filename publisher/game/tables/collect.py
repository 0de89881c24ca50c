"""Collects a game's tables by name from its YAML, spreadsheets and book, and merges a hack's over those it extends."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from publisher.errors import Problem, Problems, quote
from publisher.game.game_files import GameFiles
from publisher.game.inherit import flag_is_set
from publisher.game.tables.roll_links import add_roll_formulas
from publisher.game.tables.source_table import SourceTable
from publisher.game.tables.yaml_grid import read_grid
from publisher.game.yaml.nodes import MapNode, Scalar, mapping, scalar
from publisher.ids import comparable_name
from publisher.locale.conventions import Conventions
from publisher.media.file_types import is_yaml


class CollectedTables(NamedTuple):
    """All of a game's tables as YAML nodes, with where they came from."""

    nodes: MapNode
    in_book: set[str]  # the names of those that are typed in the book, or are a part of another
    sources: dict[str, SourceTable]  # those that were parsed from cells
    typed: dict[str, SourceTable]  # those of `in_book` as they were typed, whatever a hack has changed
    replaced: list[SourceTable]  # those of an inherited book that a hack has removed, or typed again
    additions: list[tuple[str, MapNode]]  # the YAML that adds to the book's tables, by the names that it gives them
    names: set[str]  # of all the tables, even those that a hack has removed


def collect_tables(
    files: GameFiles, book_tables: dict[Path, list[SourceTable]], conventions: Conventions
) -> CollectedTables:
    """Merges the tables of each of a game's folders in turn. `book_tables` has those in each folder's book."""
    merged, problems = mapping({}, files.manifest.place), files.problems
    in_book: set[str] = set()
    sources: dict[str, SourceTable] = {}
    typed: dict[str, SourceTable] = {}
    additions: list[tuple[str, MapNode]] = []
    names: set[str] = set()
    for folder in files.folders:
        inherited_names = {comparable_name(name): name for name in merged}
        nodes, sources_in_files = _read_table_files(files, folder, merged, conventions)
        extended = {name for name, _ in additions}
        for name, node in list(nodes.items()):
            if (
                isinstance(node, MapNode)
                and ("extends" in node or name in extended)
                and not flag_is_set(node, "remove")
            ):
                additions.append((name, node))
                del nodes[name]
        for name in in_book.intersection(nodes):
            message = f"This changes how {quote(name)} is rolled, and the book still prints it as it is typed there."
            problems.warn(Problem(nodes[name].place, message, "Type the new table in a chapter of your own instead."))
        files.migration.prepare_tables(merged, nodes, folder)
        merged = files.merger.merge_mapping(merged, nodes)
        for name, node in nodes.items():
            if isinstance(node, MapNode) and "rows" in node:  # which the inherited parse no longer describes
                sources.pop(name, None)
        namer = _TableNamer(nodes, problems)
        for table in sorted(book_tables.get(folder, []), key=lambda table: not table.is_rolled):
            namer.add(table)  # roll tables first, since they have the first claim to a name
        sources |= {name: namer.add_parts(table) for name, table in sources_in_files.items()}
        for name, table in namer.tables.items():
            name = inherited_names.get(comparable_name(name), name)
            merged[name], sources[name], typed[name] = table.node, table, table
            in_book.add(name)
        names.update(merged)
        files.migration.after_tables(merged, folder)
    sources = {name: table for name, table in sources.items() if name in merged}
    add_roll_formulas(sources, sources)
    additions = [(name, node) for name, node in additions if name in merged or name not in typed]
    typed = {name: table for name, table in typed.items() if name in merged}
    kept = {id(table.table) for table in typed.values()}
    replaced = [table for tables in book_tables.values() for table in tables if id(table.table) not in kept]
    return CollectedTables(merged, in_book, sources, typed, replaced, additions, names)


def _read_table_files(
    files: GameFiles, folder: Path, inherited: MapNode, conventions: Conventions
) -> tuple[MapNode, dict[str, SourceTable]]:
    """Reads one folder's `tables/`. Returns every table's node, and the source of each that was parsed from cells.

    A spreadsheet replaces the `inherited` table of its name. YAML with no rows may give it a die and kinds of column.
    """
    nodes, inherited_names = mapping({}, files.manifest.place), {comparable_name(name): name for name in inherited}
    sources: dict[str, SourceTable] = {}
    for file in sorted(files.table_files(folder), key=is_yaml):
        for name, node, source in _tables_in(files, file, folder, conventions):
            name = name if name in inherited else inherited_names.get(comparable_name(name), name)
            if isinstance(earlier := nodes.get(name), MapNode):
                if "rows" not in node and not is_yaml(earlier.place.file):
                    node = mapping(earlier | node, earlier.place)
                else:
                    message = f"The table {quote(name)} is also at {earlier.place}."
                    files.problems.append(Problem(node.place, message, "Rename one or join them."))
            elif not is_yaml(file) and isinstance(replaced := inherited.get(name), MapNode):
                kept = {key: replaced[key] for key in ("columns", "required") if key in replaced}
                inherited[name] = mapping(kept, node.place)
            nodes[name] = node
            if source:
                sources[name] = source
    return nodes, sources


def _tables_in(
    files: GameFiles, file: Path, folder: Path, conventions: Conventions
) -> Iterator[tuple[str, MapNode, SourceTable | None]]:
    """Yields the name and the node of each table in one file, with its source if it was parsed from cells."""
    if not is_yaml(file):
        if source := files.spreadsheet(file, folder, conventions):
            yield scalar(source.name, source.node.place), source.node, source
        return
    for name, node in (files.read(file, folder, "tables") or {}).items():
        if isinstance(node, Scalar) and node:
            cure = f"Put its rows between brackets, or each on a line after a dash: {name}: [{node[:60]}]"
            files.problems.append(Problem(node.place, f"The table {quote(name)} is only one text.", cure))
        if not isinstance(node, MapNode):
            yield name, mapping({"rows": node}, node.place), None
        elif "grid" not in node:
            yield name, node, None
        else:
            source = read_grid(name, node, conventions, files.problems)
            yield name, source.node if source else mapping({"rows": scalar("", node.place)}, node.place), source


class _TableNamer:
    """A giver of unique names to one folder's book tables and parts of tables. The second `finds` is `finds_2`."""

    def __init__(self, tables_in_files: MapNode, problems: Problems) -> None:
        self.tables: dict[str, SourceTable] = {}
        self._in_files = {comparable_name(name): node for name, node in tables_in_files.items()}
        self._last_numbers: dict[str, int] = {}
        self._problems = problems

    def add(self, table: SourceTable) -> str:
        """Adds a table and its parts to `tables`, and returns the name that it gets."""
        table, name = self.add_parts(table), table.name
        while name in self.tables or comparable_name(name) in self._in_files:
            number = self._last_numbers[table.name] = self._last_numbers.get(table.name, 1) + 1
            name = f"{table.name}_{number}"
        if table.is_rolled and (other := self._in_files.get(comparable_name(table.name))) is not None:
            message = f"The table {quote(table.name)} is also at {other.place}, "
            message += f"so formulas call this one {quote(name)}."
            cure = "Keep one, or give this a caption of its own. For the other to add to this, give it `extends: book`."
            self._problems.warn(Problem(table.node.place, message, cure))
        self.tables[name] = table
        return name

    def add_parts(self, table: SourceTable) -> SourceTable:
        """Adds only a table's parts to `tables`, and returns the table with their new names."""
        return table._replace(parts=tuple((label, part._replace(name=self.add(part))) for label, part in table.parts))
