"""Fills in the parts that sheets, books and packets share: texts, cards and tables."""

from collections.abc import Iterable, Iterator
from typing import Self, TypeVar

from publisher import limits
from publisher.content import model
from publisher.content.game import Game
from publisher.errors import Fault
from publisher.language.formula import Formula, Loop
from publisher.language.scope import Scope
from publisher.language.showing import show
from publisher.language.text import Text
from publisher.language.values import Table
from publisher.pdf import blocks

_ROWS_ON_A_BLANK = 3
_SHORT_TEXT = 40  # letters, which the work of its row or entry covers
_SETTING_A_LETTER = 3
P = TypeVar("P", bound=model.Part)


def word(game: Game, key: str) -> str:
    """One of the few words that the program itself prints, as this game spells it."""
    return game.packet.words[key].plain_words if key in game.packet.words else key  # type: ignore[index]


def column_block(column: model.Column, head: str, loop: Loop | None) -> blocks.Column:
    names = column.text.names if column.text else frozenset()
    # A label from one of the game's own tables is not a value for a player to change.
    is_label = bool(names) and loop is not None and names == {loop.name} and loop.items.names == {"tables"}
    editable = not is_label and (bool(names) or not (column.text or column.boxes))
    pips = column.of if column.pips else 0
    return blocks.Column(head, column.style, column.align, column.width, pips, column.blank, editable)


class Filler:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def text(self, text: Text | None) -> str:
        if text is None:
            return ""
        filled: str = text.fixed or text.evaluate(self.scope)
        if len(filled) > _SHORT_TEXT:
            try:
                self.scope.spend(_SETTING_A_LETTER * len(filled))
            except Fault as fault:
                raise fault.at(text.place) from None
        return filled

    def holds(self, when: Formula | None) -> bool:
        return when is None or bool(when.evaluate(self.scope))

    def count(self, formula: Formula | None, unknown: int = 0) -> int:
        value = 0 if formula is None else formula.evaluate(self.scope) or 0
        if formula is not None and (not isinstance(value, int) or value > limits.TICK_BOXES):
            cure = "Divide with //, or use floor()." if isinstance(value, float) else "Print a number instead."
            raise formula.refuse(f"This must give a whole number up to {limits.TICK_BOXES}.", cure)
        return value if value > 0 else 0

    def items(self, loop: Loop) -> tuple[object, ...]:
        return loop.each(self.scope)

    def each(self, loop: Loop, cost: int = 50) -> list[Self]:
        """A filler for each item, which knows it by the loop's name."""
        items = self.items(loop)
        self.scope.spend(cost * len(items))
        return [type(self)(self.scope.inner(loop.name, item)) for item in items]

    def present(self, parts: Iterable[P]) -> Iterator[tuple[P, Self]]:
        """Each part once for every item of its `for_each`, where its `when` holds."""
        for part in parts:
            loop = getattr(part, "for_each", None)
            for fill in self.each(loop) if loop else (self,):
                if part.when is None or fill.holds(part.when):
                    yield part, fill

    def cards(self, cards: Iterable[model.Card]) -> tuple[blocks.Card, ...]:
        return tuple(
            [
                blocks.Card(
                    fill.text(card.label),
                    fill.text(card.value),
                    fill.text(card.note),
                    fill.text(card.badge) if card.badge else None,
                    card.shape,
                    fill.count(card.boxes, card.blank_boxes) if card.boxes else None,
                    card.width,
                )
                for card, fill in self.present(cards)
            ]
        )

    def cells(self, columns: Iterable[model.Column]) -> tuple[blocks.Cell, ...]:
        text, count = self.text, self.count
        return tuple(
            [
                (
                    text(one.text),
                    "" if one.note is None else text(one.note),
                    0 if one.boxes is None else count(one.boxes, one.blank_boxes),
                    0 if one.pips is None else count(one.pips),
                )
                for one in columns
            ]
        )

    def table(self, grid: model.Grid, pad: bool = True) -> blocks.Table:
        columns = [column for column in grid.columns if column.when is None or self.holds(column.when)]
        heads = tuple([column_block(column, self.text(column.head), grid.for_each) for column in columns])
        rows = [fill.cells(columns) for fill in self.each(grid.for_each, 50 * max(len(columns), 1))]
        if pad:
            rows += self._spare_rows(grid, columns, len(rows))
        die = grid.die and grid.die.evaluate(self.scope)
        die = die.die if isinstance(die, Table) else die
        return blocks.Table(
            heads, tuple(rows) if columns else (), self.text(grid.title), show(self.scope, die), grid.wide, grid.place
        )

    def _spare_rows(self, grid: model.Grid, columns: list[model.Column], used: int) -> list[tuple[blocks.Cell, ...]]:
        return [(blocks.EMPTY_CELL,) * len(columns)] * (grid.rows - used)


class BlankFiller(Filler):
    """For a sheet with nobody on it: what depends on a character is left as room to write."""

    def _knows(self, formula: Formula) -> bool:
        return self.scope.knows(formula.names)

    def text(self, text: Text | None) -> str:
        return "" if text is None else text.blanked(self.scope)

    def holds(self, when: Formula | None) -> bool:
        return when is None or (self._knows(when) and super().holds(when))

    def count(self, formula: Formula | None, unknown: int = 0) -> int:
        return super().count(formula) if formula is None or self._knows(formula) else unknown

    def items(self, loop: Loop) -> tuple[object, ...]:
        return super().items(loop) if self._knows(loop.items) else ()

    def _spare_rows(self, grid: model.Grid, columns: list[model.Column], used: int) -> list[tuple[blocks.Cell, ...]]:
        """They keep their notes, which say what to write where."""
        row = tuple(("", self.text(column.note), 0, 0) for column in columns)
        return [row] * ((grid.rows if used else max(grid.rows, _ROWS_ON_A_BLANK)) - used)
