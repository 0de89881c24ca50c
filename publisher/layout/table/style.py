"""Defines the sizes and the spacing that a table is set with, and the styles of its text."""

from itertools import pairwise
from math import inf
from typing import NamedTuple

from publisher.document.tables import Column
from publisher.layout.styles import Styles, TextStyle

PIP_SIZE = 0.68  # ems
HEAD_SIZE = 0.76  # ems
_CELL_LEADING, _HEAD_LEADING, _BIG_LEADING = 1.2, 1.25, 1.05  # ems
_HEAD_PADDING = 2.0
_BARE_SIDE_PADDING = 1.0  # of a table with no band or stripe behind its text


class TableStyle(NamedTuple):
    """The sizes and the spacing that a table is set with."""

    size: float
    small_size: float  # of notes
    big_size: float  # of numbers that stand out
    padding: float  # above and below a row's text
    column_gap: float
    max_column_gap: float = 0  # to which spare room may widen it, to keep a figure clear of the next word
    min_column_gap: float = inf  # to which it may close, to keep rows on one line
    is_in_book: bool = False  # where the theme stripes, frames and spaces it; elsewhere it is only ruled
    is_fillable: bool = False

    def head_style(self, styles: Styles) -> TextStyle:
        return styles.text("table_head", self.size * HEAD_SIZE, _HEAD_LEADING)

    def cell_styles(self, styles: Styles) -> dict[str, TextStyle]:
        return cell_styles(styles, self.size, self.small_size, self.big_size, _CELL_LEADING)

    def head_padding(self, styles: Styles) -> float:
        return styles.padding("table_head", self.size, _HEAD_PADDING / self.size) if self.is_in_book else _HEAD_PADDING

    def side_padding(self, styles: Styles) -> float:
        return self.column_gap / 2 if self.is_in_book or styles.fill("table_head") else _BARE_SIDE_PADDING

    def gap_counts(self, columns: tuple[Column, ...]) -> list[int]:
        """Returns how many gaps stand after each column but the last.

        There is one more between runs, and one more where a figure would otherwise seem to belong to the next words.
        """
        return [
            1 + after.stands_apart + (self.is_in_book and before.align == "right" and after.align == "left")
            for before, after in pairwise(columns)
        ]


def cell_styles(styles: Styles, size: float, small: float, big: float, leading: float) -> dict[str, TextStyle]:
    """Returns the text style for each value of a column's `style`."""
    cell = styles.text("cell", size, leading)
    return {
        "plain": cell,
        "strong": cell.with_font(is_bold=True),
        "big": styles.text("number", big, _BIG_LEADING),
        "small": styles.text("note", small, leading),
    }
