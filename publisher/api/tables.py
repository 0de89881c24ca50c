"""Listing a game's tables as they were understood."""

from pathlib import Path
from typing import NamedTuple

from publisher.api.games import GameName, load_game
from publisher.engine.table_roll import die_of, refusal_of
from publisher.errors import Problem
from publisher.formula.game_table import GameTable
from publisher.game.game import Game


class TableSummary(NamedTuple):
    """One table. Its `problems` say why it cannot be rolled as it stands, or what a roll on it would warn of."""

    id: str
    die: str | None
    rows: int
    file: Path
    line: int
    problems: tuple[Problem, ...]


def list_tables(game: Game | GameName = None) -> list[TableSummary]:
    """List every table of a game or a manuscript, in the order of its files and lines."""
    loaded = game if isinstance(game, Game) else load_game(game)
    return sorted(map(_summary, loaded.tables.values()), key=lambda table: (table.file, table.line))


def _summary(table: GameTable) -> TableSummary:
    problems = filter(None, [*table.faults, refusal_of(table), table.roll_info and table.roll_info.caution])
    return TableSummary(table.name, die_of(table), len(table), table.place.file, table.place.line, tuple(problems))
