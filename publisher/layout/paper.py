"""Sizes of paper, in points."""

from typing import NamedTuple

MM = 72 / 25.4
_SMALL_PAPER_MARGIN = 10.3  # millimetres: just clear of what a home printer cannot reach


class Paper(NamedTuple):
    width: float
    height: float

    @property
    def half(self) -> "Paper":
        return Paper(self.height / 2, self.width)

    @property
    def is_small(self) -> bool:
        return self.width < 500

    def margin(self, millimetres: float) -> float:
        return (min(millimetres, _SMALL_PAPER_MARGIN) if self.is_small else millimetres) * MM


PAPERS = {"a4": Paper(210 * MM, 297 * MM), "letter": Paper(612, 792), "a5": Paper(148 * MM, 210 * MM)}
