"""A table's cells as plain words, whatever kind of file they were typed in."""

from collections.abc import Iterable
from typing import NamedTuple

from publisher.formula.lookup import BLANK_CELLS

WORDLESS = "\ufffc"  # stands for a cell that has something in it but no words, such as a picture
_BLANKS = frozenset([*BLANK_CELLS, "--", "---", "––", "n/a", "N/A"])


class GridCell(NamedTuple):
    """A cell's words, and where it stands in the table as that was typed."""

    text: str
    row: int
    column: int
    is_bold: bool = False

    @property
    def is_blank(self) -> bool:
        """Tell whether it is empty, or holds only a dash."""
        return self.text in _BLANKS

    def saying(self, text: str) -> "GridCell":
        return self._replace(text=text)


NO_HEAD = GridCell("", 0, 0)


def cells_of(rows: Iterable[Iterable[str]]) -> list[list[GridCell]]:
    return [[GridCell(text, number, column) for column, text in enumerate(row)] for number, row in enumerate(rows)]


class CellGrid(NamedTuple):
    """Heads, and rows of the same length. A table with no heads has blank ones."""

    heads: list[GridCell]
    rows: list[list[GridCell]]

    @classmethod
    def headless(cls, rows: list[list[GridCell]]) -> "CellGrid":
        return cls([NO_HEAD._replace(column=column) for column in range(len(rows[0]))], rows)

    @property
    def width(self) -> int:
        return len(self.heads)

    @property
    def has_heads(self) -> bool:
        return any(head.text for head in self.heads)

    def texts(self, column: int) -> list[str]:
        """List the words of a column's cells, without the blank ones."""
        return [text for row in self.rows if (text := row[column].text) not in _BLANKS]

    def with_columns(self, columns: list[int]) -> "CellGrid":
        """Keep only these columns, in this order, and the rows that have something in them."""
        rows = [[row[column] for column in columns] for row in self.rows]
        filled = [row for row in rows if not all(cell.is_blank for cell in row)]
        return CellGrid([self.heads[column] for column in columns], filled)
