"""Lets one scope use another's values, as the book uses its `example` character, without mixing up their names.

A cell such as `{{ level }} uses a day` must go on using the level of the character who picked its row.
"""

from collections.abc import Iterable

from publisher.formula.game_table import GameTable
from publisher.formula.scope import CONVENTIONS_KEY, Scope
from publisher.formula.values import LazyText, NamedValues, Row, Value, ValueList


def values_bound_to(owner: Scope, names: Iterable[str] | None = None) -> NamedValues:
    """Returns the values of some names in `owner`, or of all, with the formulas in their cells tied to that scope."""
    wanted = owner if names is None else names
    return NamedValues({name: _bind(owner[name], owner) for name in wanted if name != CONVENTIONS_KEY})


class _BoundRow(Row):
    """A row whose cells are bound as they are read, since rows may link to one another in a circle."""

    __slots__ = ("owner",)
    owner: Scope

    def __getitem__(self, column: str) -> Value:
        return _bind(super().__getitem__(column), self.owner)

    def copied(self) -> Row:
        return _bind_row(self, self.owner)


def _bind_row(row: Row, owner: Scope) -> Row:
    copy = row.copied_as(_BoundRow)
    copy.owner = owner
    return copy


def _bind(value: Value, owner: Scope) -> Value:
    if isinstance(value, LazyText):
        return value.bound_to(owner)
    if isinstance(value, Row):
        return _bind_row(value, owner)
    if isinstance(value, NamedValues):
        return NamedValues({key: _bind(inner, owner) for key, inner in value.items()})
    if isinstance(value, ValueList) and not isinstance(value, GameTable):
        return ValueList(_bind(item, owner) for item in value)
    return value
