"""Fills pages of one column in order, for sheets and lists, which have nothing that floats and need no search."""

from collections.abc import Sequence

from publisher.layout.frame import Frame, Placed
from publisher.layout.paginate.column import column_bottoms
from publisher.layout.paginate.fragments import Fragment
from publisher.layout.paginate.page_candidates import PageFiller

_LINE_HEIGHT = 12.0  # by which holes are measured


def fill_pages(
    fragments: Sequence[Fragment], width: float, height: float, page_top: Frame | None = None
) -> list[Frame]:
    """Returns each page's body, no taller than what it holds; or no pages, if a fragment is taller than one.

    Every page after the first opens with `page_top`.
    """
    bodies: list[Frame] = []
    while fragments:
        opening = [Placed(0, 0, page_top)] if page_top and bodies else []
        top = opening[0].frame.height if opening else 0
        queue = fragments[: len(column_bottoms(fragments, top, height)) + 1]
        if not (candidates := PageFiller(queue, 1, _LINE_HEIGHT, top, height).candidates()):
            return []
        best = min(candidates, key=lambda candidate: candidate.cost)
        column = best.bands[0].columns[0]
        bodies.append(Frame(width, column.bottom, [*opening, *column.draw(0, column.bottom, column.bottom)]))
        fragments = fragments[best.taken :]
    return bodies
