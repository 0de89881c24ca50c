"""Defines a size of paper, with the bleed and the safe margins that a print shop asks for."""

from typing import NamedTuple

from publisher.lengths import MM, paper_size

__all__ = ["MM", "Paper"]

_SMALL_PAPER_MARGIN = 10.3  # millimetres: just clear of what a home printer cannot reach
_SMALL_PAPER_WIDTH = 500  # points; A5 is narrower, and A4 is wider
_INK_OVERHANG = 1.5  # points by which a letter may stand outside its line


class Paper(NamedTuple):
    width: float
    height: float
    bleed: float = 0  # how far past its edges art must run, for a print shop
    safety: float = 0  # how far inside them the text must stay
    gutter: float = 0  # how much further inside it must stay at the binding
    is_panel: bool = False  # of a folded leaf, with one column and no page numbers

    @classmethod
    def named(cls, name: str) -> "Paper":
        return cls(*paper_size(name))

    @property
    def size(self) -> tuple[float, float]:
        return self.width, self.height

    @property
    def half(self) -> "Paper":
        return Paper(self.height / 2, self.width)

    @property
    def doubled(self) -> "Paper":
        """The sheet that folds to this size. A4 is a millimetre more than two of A5."""
        a4 = Paper.named("a4")
        return a4.sideways if self == Paper.named("a5") else Paper(2 * self.width, self.height)

    @property
    def sideways(self) -> "Paper":
        return Paper(self.height, self.width)

    def turned(self, is_landscape: bool) -> "Paper":
        width, height = sorted(self.size, reverse=is_landscape)
        return self._replace(width=width, height=height)

    @property
    def is_small(self) -> bool:
        return self.width < _SMALL_PAPER_WIDTH

    def is_like(self, other: "Paper") -> bool:
        """Returns whether the sizes agree within a millimetre, as half of A4 does with A5."""
        return abs(self.width - other.width) < MM and abs(self.height - other.height) < MM

    @property
    def safe_margin(self) -> float:
        """The least margin that keeps all ink inside a print shop's safe area."""
        return self.safety + _INK_OVERHANG if self.safety else 0

    @property
    def least_margin(self) -> float:
        """The least margin that keeps text where it will print, at home or in a shop."""
        return max(_SMALL_PAPER_MARGIN * MM, self.safe_margin)

    def margin(self, millimetres: float) -> float:
        """Returns a margin in points: as asked, but less on small paper, and never less than is safe."""
        return max((min(millimetres, _SMALL_PAPER_MARGIN) if self.is_small else millimetres) * MM, self.safe_margin)
