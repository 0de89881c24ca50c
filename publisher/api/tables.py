"""The public function that lists a game's tables, each with its die, its size and its place."""

from pathlib import Path
from typing import NamedTuple

from publisher.api.arguments import GameName
from publisher.api.games import as_game
from publisher.engine.table_roll import die_of, refusal_of
from publisher.errors import Problem
from publisher.formula.game_table import GameTable
from publisher.formula.values import BUILT_IN_COLUMNS
from publisher.game.game import Game


class TableSummary(NamedTuple):
    """A table as it was understood. Its `problems` are the errors and warnings that a roll on it would meet."""

    id: str
    die: str | None
    rows: int
    file: Path
    line: int
    problems: tuple[Problem, ...]
    short_name: str  # the handiest name that it answers to, which may be its id
    columns: tuple[str, ...]  # beyond those that every row has


def list_tables(game: Game | GameName = None) -> list[TableSummary]:
    """Lists every table of a game or a manuscript, in the order of its files and lines."""
    tables = as_game(game).tables
    summaries = [_summarize(table, tables.further.short_name(name)) for name, table in tables.find_all().items()]
    return sorted(summaries, key=lambda table: (table.file, table.line))


def _summarize(table: GameTable, short_name: str) -> TableSummary:
    problems = filter(None, [*table.faults, refusal_of(table), table.roll_info and table.roll_info.caution])
    columns = tuple(column for column in table.columns if column not in BUILT_IN_COLUMNS)
    file, line = table.place.file, table.place.line
    die = table.heads["roll"] if table.roll_info and table.roll_info.die_to_modify else die_of(table)
    return TableSummary(table.name, die, len(table), file, line, tuple(problems), short_name, columns)
