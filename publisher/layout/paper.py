"""Sizes of paper, in points."""

from typing import NamedTuple

from publisher.lengths import MM, paper_size

__all__ = ["MM", "Paper"]

_SMALL_PAPER_MARGIN = 10.3  # millimetres: just clear of what a home printer cannot reach
_OVERHANG = 1.5


class Paper(NamedTuple):
    width: float
    height: float
    bleed: float = 0  # how far past its edges art must run, for a print shop
    safety: float = 0  # how far inside them the text must stay
    gutter: float = 0  # and how much further at the binding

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
    def sideways(self) -> "Paper":
        return Paper(self.height, self.width)

    def turned(self, is_landscape: bool) -> "Paper":
        width, height = sorted(self.size, reverse=is_landscape)
        return self._replace(width=width, height=height)

    @property
    def is_small(self) -> bool:
        return self.width < 500

    def is_like(self, other: "Paper") -> bool:
        """Half of A4 is A5, but for half a millimetre."""
        return abs(self.width - other.width) < MM and abs(self.height - other.height) < MM

    @property
    def safe(self) -> float:
        """With room for ink that stands outside its line."""
        return self.safety + _OVERHANG if self.safety else 0

    def margin(self, millimetres: float) -> float:
        return max((min(millimetres, _SMALL_PAPER_MARGIN) if self.is_small else millimetres) * MM, self.safe)
