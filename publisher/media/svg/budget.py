"""What one SVG has cost so far, and what has been left out of it."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from publisher import limits
from publisher.errors import Fault, quote
from publisher.media.drawing import Node
from publisher.media.notices import PictureNotice

SIMPLIFY = "Simplify it, or export it as a PNG."
FLATTEN = "Export the picture as a PDF or a PNG to keep its look."
STYLE_SHEET = "names a style sheet, which is not read", "Put its rules in a <style> in the picture."
_ELEMENT_STEPS = 10
_MOST_NOTICES = 20


class _Read(NamedTuple):
    node: Node | None
    drawn: int
    depth: int


class Tally:
    def __init__(self, name: str) -> None:
        self.name = quote(name)
        self.notices: dict[PictureNotice, None] = {}
        self._elements = self._segments = self._drawn = self._depth = self._deepest = 0
        self._read: dict[Hashable, _Read] = {}

    def fault(self, what: str, cure: str = SIMPLIFY) -> Fault:
        return Fault(f"{self.name} {what}.", cure)

    def notice(self, what: str, cure: str = FLATTEN) -> None:
        notice = PictureNotice(f"{self.name} {what}.", cure)
        if len(self.notices) >= _MOST_NOTICES and notice not in self.notices:
            notice = PictureNotice(f"{self.name} has more that is left out or changed.", FLATTEN)
        self.notices[notice] = None

    def add_element(self) -> None:
        self._elements += 1
        if self._elements > limits.SVG_ELEMENTS:
            raise self.fault(f"has more than {limits.SVG_ELEMENTS:,} elements")
        self._add_drawn(_ELEMENT_STEPS)

    def add_segments(self, count: int) -> None:
        """Other work of about the same size is counted as segments too."""
        self._segments += count
        if self._segments > limits.SVG_SEGMENTS:
            raise self.fault(f"has more detail than {limits.SVG_SEGMENTS:,} lines and curves")
        self._add_drawn(count)

    def _add_drawn(self, count: int) -> None:
        self._drawn += count
        if self._drawn > limits.VECTOR_STEPS:
            raise self.fault(f"repeats its parts until they take over {limits.VECTOR_STEPS:,} steps to draw")

    def _reach(self, depth: int) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > limits.VECTOR_NESTING:
            raise self.fault(f"is nested more than {limits.VECTOR_NESTING} deep", "Ungroup some of it.")

    def __enter__(self) -> None:
        self._depth += 1
        self._reach(self._depth)

    def __exit__(self, *_: object) -> None:
        self._depth -= 1

    def deeper(self) -> "Tally":
        """For a `with` round each level of nesting."""
        return self

    def once(self, key: Hashable, read: Callable[[], Node | None]) -> Node | None:
        """A part is read once, but whoever views the book draws it each time, so each time counts."""
        if known := self._read.get(key):
            self._add_drawn(known.drawn)
            self._reach(self._depth + known.depth)
            return known.node
        drawn, deepest, self._deepest = self._drawn, self._deepest, self._depth
        with self.deeper():
            node = read()
        self._read[key] = _Read(node, self._drawn - drawn, self._deepest - self._depth)
        self._reach(deepest)
        return node
