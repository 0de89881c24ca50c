"""The functions `in_bold` and `items`, which turn the words of a result or a list into the rows of an inventory."""

import re
from collections.abc import Iterator

from publisher.errors import Fault, quote
from publisher.formula.format_value import bounded_text, label_of
from publisher.formula.game_table import GameTable
from publisher.formula.item_finder import ItemFinder, name_of
from publisher.formula.lists import flatten
from publisher.formula.lookup import BLANK_CELLS
from publisher.formula.scope import Scope
from publisher.formula.values import LazyText, Row, Value, ValueList, as_inline, as_value, is_named_values
from publisher.ids import slug
from publisher.locale import casing
from publisher.richtext.editing import edit
from publisher.richtext.inline import join, parts_of, plain, strip, without_start
from publisher.richtext.tree import Container, Inline, Node, Styled

_NOTE = re.compile(r"\s*\([^()]*\)$")  # as in `Torch (3 uses)`


class NamedItem(Row):
    """An item that is no row of its table, though it may be `like` one."""

    __slots__ = ("like",)
    like: str  # the id of that row, if there is one

    def copied(self) -> Row:
        copy = self.copied_as(NamedItem)
        copy.like = self.like
        return copy

    def as_saved(self) -> dict[str, str]:
        """Returns the item as a party file writes a thing that is in no table."""
        return {"name": name_of(self)} | ({"like": self.like} if self.like else {})


def in_bold(scope: Scope, results: Value) -> ValueList:
    """Returns each bold phrase in some texts or rows, with any brackets that follow it. A `**Label:**` is not one."""
    phrases: list[str] = []
    for result in _each_of(scope, results):
        cells = result.values() if isinstance(result, Row) else [result]
        texts = [bounded_text(scope, cell) for cell in cells if isinstance(cell, str | LazyText)]
        for text in dict.fromkeys(map(as_inline, texts)):  # one cell may have two names
            phrases += map(as_value, _bold_phrases(parts_of(text)))
    return flatten(scope, phrases)


def _bold_phrases(parts: tuple[str | Node, ...]) -> Iterator[Inline]:
    for position, part in enumerate(parts):
        if isinstance(part, Styled) and part.style == "bold":
            phrase, rest = strip(join(*part.children), " .,;"), join(*parts[position + 1 :])
            if plain(phrase) and not (plain(phrase).endswith(":") or plain(rest).startswith(":")):
                yield join(phrase, _brackets_at_start(rest))
        elif isinstance(part, Container):
            yield from _bold_phrases(part.children)


def _brackets_at_start(text: Inline) -> Inline:
    if not plain(text).startswith(" ("):
        return ""
    parts = parts_of(text)
    for position, part in enumerate(parts):
        if isinstance(part, str) and ")" in part:
            return join(*parts[:position], part[: part.index(")") + 1])
    return ""


def rows_for_items(scope: Scope, entries: Value, table: Value) -> ValueList:
    """Returns a row for each of some texts or rows: the table's row of that name, or else one with empty columns."""
    if not isinstance(table, GameTable):
        raise Fault(f"items() looks names up in a table, and {quote(label_of(table))} is not one.", "Give tables.NAME.")
    finder = ItemFinder(table, scope.conventions)
    scope.spend(len(finder.items))
    rows = []
    for entry in _each_of(scope, entries):
        if isinstance(entry, Row) and entry.table == table.name:
            rows.append(entry)
        elif (name := bounded_text(scope, entry)) not in BLANK_CELLS:
            rows.append(_item(scope, name, entry.get("text", "") if isinstance(entry, Row) else "", table, finder))
    return ValueList(rows)


def _item(scope: Scope, name: str, text: Value, table: GameTable, finder: ItemFinder) -> Row:
    """Returns the row for one name. What the name has in brackets stays in it, and is not needed to find its row."""
    whole_match = finder.find(plain(name))
    if whole_match is not None and not text:
        return whole_match  # type: ignore[no-any-return]
    words = _NOTE.sub("", plain(name))
    like = whole_match or (finder.find(words) if words else None)
    if like is None:
        capitals = scope.conventions.capitals
        name = as_value(edit(as_inline(name), lambda letters: casing.capital(letters, capitals)))
    elif like is not whole_match:
        name = as_value(join(as_inline(bounded_text(scope, like)), without_start(as_inline(name), words)))
    cells = dict(like or table.empty_cells) | {"id": slug(name), "name": name} | ({"text": text} if text else {})
    row = NamedItem.of(cells, table.name, table.place)
    row.like = like["id"] if like else ""
    if like:
        row.identify(row["id"], like["id"])
    return row


def _each_of(scope: Scope, values: Value) -> ValueList:
    """Returns the items of a list, in which the result of a step with `for_each` stands for all of its values."""
    outer = flatten(scope, [values])
    return flatten(scope, [item for value in outer for item in (value.values() if is_named_values(value) else [value])])
