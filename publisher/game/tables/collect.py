"""Gathers a game's tables by name, from YAML, spreadsheets and the book, each folder's over those that it extends."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from publisher.errors import Problem, Problems, quote
from publisher.game.game_files import GameFiles
from publisher.game.tables.roll_links import roll_links
from publisher.game.tables.source_table import SourceTable
from publisher.game.tables.yaml_grid import read_grid
from publisher.game.yaml.nodes import MapNode, Scalar, mapping, scalar
from publisher.ids import spelling
from publisher.locale.conventions import Conventions
from publisher.media.file_types import is_yaml


class CollectedTables(NamedTuple):
    nodes: MapNode
    written: set[str]  # the names of those that are typed in the book, or are a part of another
    typed: dict[str, SourceTable]  # those whose rows were read from cells


def collect_tables(
    sources: GameFiles, written: dict[Path, list[SourceTable]], conventions: Conventions
) -> CollectedTables:
    merged, problems = mapping({}, sources.manifest.place), sources.problems
    in_book: set[str] = set()
    typed: dict[str, SourceTable] = {}
    for folder in sources.folders:
        inherited = {spelling(name): name for name in merged}
        own, in_files = _in_files(sources, folder, merged, inherited, conventions)
        for name in in_book.intersection(own):
            message = f"This changes how {quote(name)} is rolled, and the book still prints it as it is typed there."
            problems.warn(Problem(own[name].place, message, "Type the new table in a chapter of your own instead."))
        sources.migration.prepare_tables(merged, own, folder)
        merged = sources.merger.merge_mapping(merged, own)
        for name, node in own.items():
            if isinstance(node, MapNode) and "rows" in node:  # which the older reading does not describe
                typed.pop(name, None)
        named = _named_apart(written.get(folder, []), in_files, own, problems)
        typed |= in_files
        for name, table in named.items():
            name = inherited.get(spelling(name), name)
            merged[name], typed[name] = table.node, table
            in_book.add(name)
        sources.migration.after_tables(merged, folder)
    typed = {name: table for name, table in typed.items() if name in merged}
    roll_links(typed)
    return CollectedTables(merged, in_book, typed)


def _in_files(
    sources: GameFiles, folder: Path, older: MapNode, inherited: dict[str, str], conventions: Conventions
) -> tuple[MapNode, dict[str, SourceTable]]:
    """Read one folder's `tables/`, and give those that were typed as cells a second time, with their readings.

    A spreadsheet replaces what it inherits. YAML that has no rows may give it a die and kinds of column.
    """
    nodes, problems = mapping({}, sources.manifest.place), sources.problems
    typed: dict[str, SourceTable] = {}
    for file in sorted(sources.table_files(folder), key=is_yaml):
        for name, table, cells in _tables_in(sources, file, folder, conventions):
            name = name if name in older else inherited.get(spelling(name), name)
            if isinstance(first := nodes.get(name), MapNode):
                if "rows" not in table and not is_yaml(first.place.file):
                    table = mapping(first | table, first.place)
                else:
                    message = f"The table {quote(name)} is also at {first.place}."
                    problems.append(Problem(table.place, message, "Rename one or join them."))
            elif not is_yaml(file) and isinstance(replaced := older.get(name), MapNode):
                kept = {key: replaced[key] for key in ("columns", "required") if key in replaced}
                older[name] = mapping(kept, table.place)
            nodes[name] = table
            typed |= {name: cells} if cells else {}
    return nodes, typed


def _tables_in(
    sources: GameFiles, file: Path, folder: Path, conventions: Conventions
) -> Iterator[tuple[str, MapNode, SourceTable | None]]:
    if not is_yaml(file):
        if typed := sources.spreadsheet(file, folder, conventions):
            yield scalar(typed.name, typed.node.place), typed.node, typed
        return
    for name, table in (sources.read(file, folder, "tables") or {}).items():
        if isinstance(table, Scalar) and table:
            cure = f"Put its rows between brackets, or each on a line after a dash: {name}: [{table[:60]}]"
            sources.problems.append(Problem(table.place, f"The table {quote(name)} is only one text.", cure))
        if not isinstance(table, MapNode):
            yield name, mapping({"rows": table}, table.place), None
        elif "grid" not in table:
            yield name, table, None
        else:
            typed = read_grid(name, table, conventions, sources.problems)
            yield name, typed.node if typed else mapping({"rows": scalar("", table.place)}, table.place), typed


def _named_apart(
    in_book: list[SourceTable], in_files: dict[str, SourceTable], taken: MapNode, problems: Problems
) -> dict[str, SourceTable]:
    """Name the book's tables, and the parts of any table, so that no two have one name.

    Where two stand under one title, a roll table has the first claim to it, and the next is `title_2`.
    """
    named: dict[str, SourceTable] = {}
    files = {spelling(name): table for name, table in taken.items()}
    counts: dict[str, int] = {}

    def add(table: SourceTable) -> str:
        table, name = with_parts_named(table), table.name
        while name in named or spelling(name) in files:
            counts[table.name] = counts.get(table.name, 1) + 1
            name = f"{table.name}_{counts[table.name]}"
        if table.is_rolled and (other := files.get(spelling(table.name))) is not None:
            message = f"The table {quote(table.name)} is also at {other.place}, "
            message += f"so formulas call this one {quote(name)}."
            problems.warn(Problem(table.node.place, message, "Keep one, or give this a caption of its own."))
        named[name] = table
        return name

    def with_parts_named(table: SourceTable) -> SourceTable:
        return table._replace(parts=tuple((label, part._replace(name=add(part))) for label, part in table.parts))

    for table in sorted(in_book, key=lambda table: not table.is_rolled):
        add(table)
    in_files.update({name: with_parts_named(table) for name, table in in_files.items()})
    return named
