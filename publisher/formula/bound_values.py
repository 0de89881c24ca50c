"""A character as another scope sees it, such as the book's `example`: its rows' texts go on using its own numbers."""

from collections.abc import Iterable
from typing import Any

from publisher.formula.game_table import GameTable
from publisher.formula.scope import CONVENTIONS_KEY, Scope
from publisher.formula.values import LazyText, NamedValues, Row, ValueList


class _OwnedRow(Row):
    __slots__ = ("owner",)
    owner: Scope

    def __getitem__(self, column: str) -> Any:
        return _owned(super().__getitem__(column), self.owner)

    def copied(self) -> Row:
        return _owned_row(self, self.owner)


def _owned_row(row: Row, owner: Scope) -> Row:
    copy = row.copied_as(_OwnedRow)
    copy.owner = owner
    return copy


def _owned(value: Any, owner: Scope) -> Any:
    if isinstance(value, LazyText):
        return value.bound_to(owner)
    if isinstance(value, Row):
        return _owned_row(value, owner)
    if isinstance(value, NamedValues):
        return NamedValues({key: _owned(part, owner) for key, part in value.items()})
    if isinstance(value, ValueList) and not isinstance(value, GameTable):
        return ValueList(_owned(item, owner) for item in value)
    return value


def values_bound_to(owner: Scope, names: Iterable[str] | None = None) -> NamedValues:
    wanted = owner if names is None else names
    return NamedValues({name: _owned(owner[name], owner) for name in wanted if name != CONVENTIONS_KEY})
