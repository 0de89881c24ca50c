"""Keeps the work of reading one SVG within limits, and collects the warnings about it."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from publisher import limits
from publisher.errors import Fault, quote
from publisher.media.drawing import DrawingNode
from publisher.media.notices import PictureNotice

SIMPLIFY = "Simplify it, or export it as a PNG."
FLATTEN = "Export the picture as a PDF or a PNG to keep its look."
OUTSIDE_STYLE_SHEET = "names a style sheet, which is not read", "Put its rules in a <style> in the picture."
_ELEMENT_STEPS = 10
_MAX_NOTICES = 20


class _CachedPart(NamedTuple):
    node: DrawingNode | None
    draw_steps: int  # what a viewer spends on each use of it
    depth: int  # of its own nesting


class SvgBudget:
    """A budget counts one SVG's elements, segments, nesting and drawing steps, and raises a fault past any limit."""

    def __init__(self, name: str) -> None:
        self.name = quote(name)
        self.notices: dict[PictureNotice, None] = {}
        self._elements = self._segments = self._draw_steps = self._depth = self._deepest = 0
        self._parts: dict[Hashable, _CachedPart] = {}

    def error(self, what: str, cure: str = SIMPLIFY) -> Fault:
        """Returns a fault whose message is the picture's name followed by `what`."""
        return Fault(f"{self.name} {what}.", cure)

    def warn(self, what: str, cure: str = FLATTEN) -> None:
        """Records a notice whose message is the picture's name followed by `what`."""
        notice = PictureNotice(f"{self.name} {what}.", cure)
        if len(self.notices) >= _MAX_NOTICES and notice not in self.notices:
            notice = PictureNotice(f"{self.name} has more that is left out or changed.", FLATTEN)
        self.notices[notice] = None

    def add_element(self) -> None:
        self._elements += 1
        if self._elements > limits.SVG_ELEMENTS:
            raise self.error(f"has more than {limits.SVG_ELEMENTS:,} elements")
        self._add_draw_steps(_ELEMENT_STEPS)

    def add_segments(self, count: int) -> None:
        """Counts lines and curves, or other work of about the same size."""
        self._segments += count
        if self._segments > limits.SVG_SEGMENTS:
            raise self.error(f"has more detail than {limits.SVG_SEGMENTS:,} lines and curves")
        self._add_draw_steps(count)

    def _add_draw_steps(self, count: int) -> None:
        self._draw_steps += count
        if self._draw_steps > limits.VECTOR_STEPS:
            raise self.error(f"repeats its parts until they take over {limits.VECTOR_STEPS:,} steps to draw")

    def _reach_depth(self, depth: int) -> None:
        self._deepest = max(self._deepest, depth)
        if depth > limits.VECTOR_NESTING:
            raise self.error(f"is nested more than {limits.VECTOR_NESTING} deep", "Ungroup some of it.")

    def __enter__(self) -> None:
        self._depth += 1
        self._reach_depth(self._depth)

    def __exit__(self, *_: object) -> None:
        self._depth -= 1

    def nested(self) -> "SvgBudget":
        """Returns a context manager that counts one level of nesting."""
        return self

    def read_once(self, key: Hashable, read: Callable[[], DrawingNode | None]) -> DrawingNode | None:
        """Reads a part only the first time, but counts it at every use, because a viewer must draw it every time."""
        if part := self._parts.get(key):
            self._add_draw_steps(part.draw_steps)
            self._reach_depth(self._depth + part.depth)
            return part.node
        draw_steps, deepest, self._deepest = self._draw_steps, self._deepest, self._depth
        with self.nested():
            node = read()
        self._parts[key] = _CachedPart(node, self._draw_steps - draw_steps, self._deepest - self._depth)
        self._reach_depth(deepest)
        return node
