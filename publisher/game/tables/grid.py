"""A table's cells as a grid of plain text, which is the table parser's input whatever kind of file they came from."""

from collections.abc import Iterable
from typing import NamedTuple

from publisher.formula.lookup import BLANK_CELLS

WORDLESS = "\ufffc"  # stands for a cell that has something in it but no words, such as a picture
ADDED_COLUMN = -1  # the `column` of the head of a column that the parser made, and nobody typed
_BLANKS = frozenset([*BLANK_CELLS, "--", "---", "––", "n/a", "N/A"])


class GridCell(NamedTuple):
    """A cell's plain text, and its position in the table as that was typed."""

    text: str
    row: int
    column: int
    is_bold: bool = False

    @property
    def is_blank(self) -> bool:
        """Whether the cell is empty, or holds only a dash or `n/a`."""
        return self.text in _BLANKS

    def with_text(self, text: str) -> "GridCell":
        return self._replace(text=text)


def cells_of(rows: Iterable[Iterable[str]]) -> list[list[GridCell]]:
    """Returns rows of texts as rows of cells that know their positions."""
    return [[GridCell(text, number, column) for column, text in enumerate(row)] for number, row in enumerate(rows)]


class CellGrid(NamedTuple):
    """A row of column heads, and rows of the same length under it. A table with no heads has blank ones."""

    heads: list[GridCell]
    rows: list[list[GridCell]]

    @classmethod
    def headless(cls, rows: list[list[GridCell]]) -> "CellGrid":
        return cls([GridCell("", 0, column) for column in range(len(rows[0]))], rows)

    @property
    def width(self) -> int:
        return len(self.heads)

    @property
    def has_heads(self) -> bool:
        return any(head.text for head in self.heads)

    def texts(self, column: int) -> list[str]:
        """Returns the texts of a column's cells, without the blank ones."""
        return [text for row in self.rows if (text := row[column].text) not in _BLANKS]

    def with_columns(self, columns: list[int]) -> "CellGrid":
        """Returns a grid of only these columns, in this order, and of the rows that have something in them."""
        rows = [[row[column] for column in columns] for row in self.rows]
        filled = [row for row in rows if not all(cell.is_blank for cell in row)]
        return CellGrid([self.heads[column] for column in columns], filled)
