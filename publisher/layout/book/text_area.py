"""Defines the text area that a book's blocks are set in: its width and height, its type, and the page numbers."""

from typing import NamedTuple

from publisher.layout.book.page_references import PageReferences
from publisher.layout.page import PageSpec, Region
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import Styles, TextStyle

_INNER_SPACE = 0.5  # the share of its usual space that a block has within a box or a footnote


class TypeSize(NamedTuple):
    size: float
    leading: float
    gap_scale: float = 1  # of the theme's spaces, which close up with the tightest leading to meet a budget

    @property
    def looseness(self) -> float:
        """A measure of the leading, from 0 for tight to 1 for loose."""
        return min(max((self.leading / self.size - 1.2) / 0.18, 0), 1)


class TextArea(NamedTuple):
    """The book's columns, or else the inside of a box, which has one column."""

    typesetter: Typesetter
    references: PageReferences
    type_size: TypeSize  # of the book's columns
    body: TextStyle
    width: float  # of one column
    full_width: float  # across all the columns
    height: float
    min_small_size: float  # tables and boxes have smaller type than the body, but not below this
    columns: int = 1
    column_gap: float = 0
    is_main_text: bool = True  # rather than the inside of a box or a footnote
    has_steps: bool = False  # whether numbered lists are steps to follow

    @property
    def styles(self) -> Styles:
        return self.typesetter.styles

    @property
    def leading(self) -> float:
        return self.body.leading

    def space(self, lines: float) -> float:
        """Returns the points that a theme's space of so many lines takes here."""
        return self.leading * lines * (self.type_size.gap_scale if self.is_main_text else _INNER_SPACE)

    @property
    def region(self) -> Region:
        return Region(self.full_width, self.height, self.columns, self.column_gap)

    def in_columns(self, count: int) -> "TextArea":
        """Returns the same area divided into another number of columns."""
        return self._replace(columns=count, width=self.region._replace(columns=count).column_width)

    def inner(self, width: float, body: TextStyle, has_steps: bool = False) -> "TextArea":
        """Returns the area inside a box or a footnote."""
        return self._replace(
            body=body, width=width, full_width=width, columns=1, is_main_text=False, has_steps=has_steps
        )


def main_text_area(typesetter: Typesetter, spec: PageSpec, type_size: TypeSize, references: PageReferences) -> TextArea:
    """Returns the area of a book's columns."""
    styles, region = typesetter.styles, spec.region
    return TextArea(
        typesetter,
        references,
        type_size,
        body=styles.text("body", type_size.size / styles["body"].size).with_leading(type_size.leading),
        width=region.column_width,
        full_width=region.width,
        height=region.height,
        columns=region.columns,
        column_gap=region.column_gap,
        min_small_size=8 if spec.paper.is_small else 9.5,
    )
