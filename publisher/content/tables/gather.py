"""Gathers a game's tables by name, from YAML, spreadsheets and the book, each folder's over those that it extends."""

from pathlib import Path
from typing import NamedTuple

from publisher.content.assets import is_yaml
from publisher.content.folder import Sources
from publisher.content.merge import displaces, is_extra
from publisher.content.nodes import MapNode, Node, Scalar, mapping
from publisher.content.tables.markdown import Written
from publisher.content.tables.yaml_grid import spelt_as_rows
from publisher.errors import Problem, Problems, quote
from publisher.language.conventions import Conventions
from publisher.language.ids import spelling


class Gathered(NamedTuple):
    nodes: MapNode
    written: set[str]  # the names of those that are typed in the book


def gather_tables(sources: Sources, written: dict[Path, list[Written]], conventions: Conventions) -> Gathered:
    merged, problems = mapping({}, sources.manifest.place), sources.problems
    in_book: set[str] = set()
    for folder in sources.folders:
        inherited = {spelling(name): name for name in merged}
        own = _in_files(sources, folder, merged, inherited, conventions)
        for name in in_book.intersection(own):
            message = f"This changes how {quote(name)} is rolled, and the book still prints it as it is typed there."
            problems.warn(Problem(own[name].place, message, "Type the new table in a chapter of your own instead."))
        extras = {name: table for name, table in merged.items() if is_extra(table)}
        for name in extras.keys() & own.keys():
            if displaces(own[name], extras[name]):
                del merged[name]
        merged = sources.merger.merge(merged, own)  # type: ignore[assignment]
        typed = _named_apart(written.get(folder, []), own, problems)
        for name, table in typed.items():
            name = inherited.get(spelling(name), name)
            merged[name] = table
            in_book.add(name)
        gone = {f"tables.{name}" for name in extras if name not in merged or not is_extra(merged[name])}
        sources.merger.withdrawn |= dict.fromkeys(_with_those_linked(gone, merged, folder), folder)
    return Gathered(merged, in_book)


def _with_those_linked(gone: set[str], tables: MapNode, hack: Path) -> set[str]:
    """Takes out the inherited extras that have a column of rows from a table that is gone."""
    for name, table in list(tables.items()) if gone else ():
        columns = table.get("columns") if isinstance(table, MapNode) and table.place.folder != hack else None
        if is_extra(table) and isinstance(columns, MapNode) and not gone.isdisjoint(map(str, columns.values())):
            del tables[name]
            return _with_those_linked(gone | {f"tables.{name}"}, tables, hack)
    return gone


def _in_files(
    sources: Sources, folder: Path, older: MapNode, inherited: dict[str, str], conventions: Conventions
) -> MapNode:
    """A spreadsheet replaces what it inherits. YAML that has no rows may give it a die and kinds of column."""
    own, problems = mapping({}, sources.manifest.place), sources.problems
    for file in sorted(sources.table_files(folder), key=is_yaml):
        for name, table in (sources.tables_in(file, folder, conventions) or {}).items():
            name = name if name in older else inherited.get(spelling(name), name)
            if isinstance(table, Scalar) and table:
                cure = f"Put its rows between brackets, or each on a line after a dash: {name}: [{table[:60]}]"
                problems.append(Problem(table.place, f"The table {quote(name)} is only one text.", cure))
            table = table if isinstance(table, MapNode) else mapping({"rows": table}, table.place)
            table = spelt_as_rows(table, conventions, problems) if "grid" in table else table
            if isinstance(first := own.get(name), MapNode):
                if "rows" not in table and not is_yaml(first.place.file):
                    table = mapping(first | table, first.place)
                else:
                    message = f"The table {quote(name)} is also at {first.place}."
                    problems.append(Problem(table.place, message, "Rename one or join them."))
            elif not is_yaml(file) and isinstance(replaced := older.get(name), MapNode):
                kept = {
                    key: replaced[key] for key in ("columns", "required") if key in replaced and not is_extra(replaced)
                }
                older[name] = mapping(kept, table.place)
            own[name] = table
    return own


def _named_apart(tables: list[Written], in_files: MapNode, problems: Problems) -> dict[str, Node]:
    """Where two stand under one title, a roll table has the first claim to it, and the next is `title_2`."""
    named: dict[str, Node] = {}
    taken = {spelling(name): table for name, table in in_files.items()}
    counts: dict[str, int] = {}
    for table in sorted(tables, key=lambda table: not table.has_die):
        name = table.name
        while name in named or spelling(name) in taken:
            counts[table.name] = counts.get(table.name, 1) + 1
            name = f"{table.name}_{counts[table.name]}"
        if table.has_die and (other := taken.get(spelling(table.name))) is not None:
            message = f"The table {quote(table.name)} is also at {other.place}, "
            message += f"so formulas call this one {quote(name)}."
            problems.warn(Problem(table.node.place, message, "Keep one, or give this a caption of its own."))
        named[name] = table.node
    return named
