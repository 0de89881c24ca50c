"""The `GameTables` class, which formulas know as `tables`."""

from collections.abc import Mapping
from typing import Any, Protocol

from publisher.errors import Fault, list_choices, quote, suggest
from publisher.formula.game_table import GameTable
from publisher.formula.values import NamedValues, Row, Value
from publisher.ids import slug


class FurtherTables(Protocol):
    """The book's lists and like sections, and its tables' short names. They are read only when they are needed."""

    built: dict[str, GameTable]  # which is empty until then
    has_rollable_rows: bool  # whether any of those has a `roll(…)` in it

    def full_names(self, name: str) -> list[str]:
        """Returns the names of all the tables that a name may mean."""

    def short_name(self, name: str) -> str:
        """Returns the handiest name that a table answers to."""

    def suggestions_for(self, name: str) -> list[str]:
        """Returns the names that may be offered in place of an unknown one, those of roll tables first."""

    def build(self) -> dict[str, GameTable]:
        """Returns the tables of the book's lists and like sections."""


class GameTables(NamedValues):
    """A game's tables. As a mapping, it holds those of YAML, of spreadsheets and typed with bars.

    Only a name that none of those has is looked for among the `further` tables, which therefore never hide another.
    """

    def __init__(self, tables: Mapping[str, GameTable | None], further: FurtherTables) -> None:
        super().__init__(tables)
        self.further = further

    def __missing__(self, key: object) -> Value:
        if not isinstance(key, str) or slug(key) in self:
            return super().__missing__(key)
        if (table := self.get(key)) is None:
            raise Fault(f"There is no {quote(key)} here.", self.cure_for(key))
        return table

    def get(self, name: str, default: Any = None, /) -> Any:
        """Returns the one table that answers to a name."""
        if name in self or not name or slug(name) in self:
            return super().get(name, default)
        names = [name] if name in self.further.built else self.further.full_names(name)
        if len(names) != 1:
            return default
        return self[names[0]] if names[0] in self else self.further.build().get(names[0], default)

    @property
    def built(self) -> dict[str, GameTable]:
        """The tables that have been built so far, which include any that a row in hand is from."""
        return {**self, **self.further.built}

    def built_row(self, table_name: str, row_id: str) -> Row | None:
        """Returns a row by its id and the full name of its table, if that has been built."""
        table = super().get(table_name) or self.further.built.get(table_name)
        return table.by_id.get(row_id) if table else None

    def find_all(self) -> dict[str, GameTable]:
        """Returns every table by its full name."""
        return {**self, **self.further.build()}

    def choices_for(self, name: str) -> list[str]:
        """Returns the short names of the tables that a name may mean, if there are several."""
        names = self.further.full_names(name)
        return list(map(self.further.short_name, names)) if len(names) > 1 else []

    def cure_for(self, name: str) -> str:
        """Returns the cure for a name that finds no one table."""
        if choices := self.choices_for(name):
            return f"Several tables answer to that. {list_choices(choices)}"
        return suggest(name, self.further.suggestions_for(name))
