"""A character as another scope sees it, such as the book's `example`: its rows' texts go on using its own numbers."""

from collections.abc import Iterable
from typing import Any

from publisher.formula.scope import CONVENTIONS, Scope
from publisher.formula.values import GameTable, Items, LazyText, Names, Row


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
    if isinstance(value, Names):
        return Names({key: _owned(part, owner) for key, part in value.items()})
    if isinstance(value, Items) and not isinstance(value, GameTable):
        return Items(_owned(item, owner) for item in value)
    return value


def seen_from_outside(owner: Scope, names: Iterable[str] | None = None) -> Names:
    wanted = owner if names is None else names
    return Names({name: _owned(owner[name], owner) for name in wanted if name != CONVENTIONS})
