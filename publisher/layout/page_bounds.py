"""Checks, before pages are written, that nothing is drawn outside them."""

from collections.abc import Iterable, Iterator
from math import inf

from publisher.errors import quote
from publisher.layout.frame import Field, Frame, Rectangle

_Bounds = tuple[float, float, float, float]  # left, top, right and bottom

_TOLERANCE = 1.0  # points; a rule may lie along the edge
_MAX_CACHED = 40_000  # frames


class InkOutsidePageError(RuntimeError):
    """A bug in layout, which no input should cause. It keeps its traceback, and no file is written."""


def checked_pages(pages: Iterable[Frame]) -> Iterator[Frame]:
    """Yields each page once it is known that all its ink lies on it, apart from art that bleeds."""
    cache: dict[Frame, _Bounds] = {}
    for page in pages:
        if len(cache) > _MAX_CACHED:
            cache.clear()
        _check_page(page, cache)
        yield page


def _check_page(page: Frame, cache: dict[Frame, _Bounds]) -> None:
    left, top, right, bottom = cache.get(page) or _ink_bounds(page, cache)
    excess = max(-left, -top, right - page.width, bottom - page.height)
    if excess > _TOLERANCE:
        raise InkOutsidePageError(
            f"Something was set {excess:.0f} points outside the page that says {quote(' '.join(page.words()))}. "
            "This is a bug in publish, not in your files. Please report it."
        )


def _ink_bounds(frame: Frame, cache: dict[Frame, _Bounds]) -> _Bounds:
    """Returns the box round all that a frame draws. A line of text counts as its frame, which it was broken to fit.

    This runs for every frame of every page, so for speed it uses `if` in place of `min` and `max`.
    """
    left = top = inf
    right = bottom = -inf
    if frame.runs or frame.picture or frame.is_clipped or type(frame.mark) is Field:
        left, top, right, bottom = 0, 0, frame.width, frame.height
    for child in () if frame.is_clipped and not frame.holds_pages else frame.children:
        inner, x, y = child.frame, child.x, child.y
        if frame.holds_pages:
            _check_page(inner, cache)
        if inner.runs and not inner.children:
            x0, y0, x1, y1 = x, y, x + inner.width, y + inner.height
        elif inner.bleeds:
            continue
        else:
            x0, y0, x1, y1 = cache.get(inner) or _ink_bounds(inner, cache)
            x0, y0, x1, y1 = x + x0, y + y0, x + x1, y + y1
        if x0 < left:
            left = x0
        if y0 < top:
            top = y0
        if x1 > right:
            right = x1
        if y1 > bottom:
            bottom = y1
    for shape in frame.shapes:
        for outline in shape.outlines:
            if isinstance(outline, Rectangle):
                points = [(outline.x, outline.y), (outline.x + outline.width, outline.y + outline.height)]
            else:
                points = [outline.start, *[move[-1] for move in outline.moves]]
            for x, y in points:
                if x < left:
                    left = x
                if y < top:
                    top = y
                if x > right:
                    right = x
                if y > bottom:
                    bottom = y
    if frame.is_sideways:
        left, top, right, bottom = frame.width - bottom, left, frame.width - top, right
    if frame.is_turned:
        left, top, right, bottom = frame.width - right, frame.height - bottom, frame.width - left, frame.height - top
    bounds = cache[frame] = left, top, right, bottom
    return bounds
