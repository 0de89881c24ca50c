"""What every setter of a book's blocks is given: the room, the type and the page numbers."""

from typing import NamedTuple

from publisher.layout.book.fragments import TypeSize
from publisher.layout.book.page_references import PageReferences
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import Styles, TextStyle


class TextArea(NamedTuple):
    """Where text is being set: in the book's columns, or inside a box, which has no grid and spans nothing."""

    typesetter: Typesetter
    references: PageReferences
    setting: TypeSize
    body: TextStyle
    width: float
    full: float  # across all the columns
    height: float
    smallest: float  # that a table or a box may be, where the text itself is no smaller
    is_on_grid: bool = True
    has_steps: bool = False  # whether numbered lists are steps to follow

    @property
    def styles(self) -> Styles:
        return self.typesetter.styles

    @property
    def line(self) -> float:
        return self.body.leading

    @property
    def gap(self) -> float:
        """The least space round a table, a box or a picture."""
        return self.line * (0.6 if self.is_on_grid else 0.35)

    def inner(self, width: float, body: TextStyle, has_steps: bool = False) -> "TextArea":
        return self._replace(body=body, width=width, full=width, is_on_grid=False, has_steps=has_steps)
