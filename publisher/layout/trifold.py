"""Imposes six panels on the two sides of one leaf, for a roll fold.

Lying open, the inside shows panels 2, 3 and 4. Panel 4 is folded in first, so it is a little narrower, and panel 5 is
on its back. The outside shows 5, then the back, 6, and then the cover, 1.
"""

from collections.abc import Sequence

from publisher.layout import shapes
from publisher.layout.frame import Frame, InterruptedPage, Placed, upside_down
from publisher.layout.paper import MM, Paper
from publisher.layout.styles import RULE_GREY

PANEL_COUNT = 6
_TUCK = 2 * MM  # by which the inner panel is narrower, so that it lies flat
_FOLD_MARK_FROM, _FOLD_MARK_LENGTH, _FOLD_MARK_WEIGHT = 10.2 * MM, 2 * MM, 0.3


def cover_paper(leaf: Paper) -> Paper:
    """Returns the size of the front and of the back."""
    return Paper((leaf.width + _TUCK) / 3, leaf.height)


def panel_paper(leaf: Paper) -> Paper:
    """Returns the size in which every panel of text is set, which is the narrowest. Its bleed fills the wider ones."""
    return Paper(cover_paper(leaf).width - _TUCK, leaf.height, bleed=_TUCK, is_panel=True)


def trifold(leaf: Paper, panels: Sequence[Frame], spread_starts: Sequence[int], flip: str) -> list[Frame]:
    """Returns the outside and the inside of the leaf. `panels` are in reading order.

    `spread_starts` has the number of each panel whose picture runs on to the next, so that the two must touch.
    """
    wide = cover_paper(leaf).width
    narrow = wide - _TUCK

    def placed(number: int, left: float, width: float) -> Placed:
        panel = panels[number - 1]
        x_align = 1 if number in spread_starts else 0 if number - 1 in spread_starts else 0.5
        child = Placed((width - panel.width) * x_align, 0, panel)
        return Placed(left, 0, Frame(width, leaf.height, [child], is_clipped=True, holds_pages=True))

    outside = [placed(1, narrow + wide, wide), placed(5, 0, narrow), placed(6, narrow, wide)]
    inside = [placed(2, 0, wide), placed(3, wide, wide), placed(4, 2 * wide, narrow)]
    marks = [
        shapes.vertical_rule(x, y, y + _FOLD_MARK_LENGTH, _FOLD_MARK_WEIGHT, RULE_GREY)
        for x in (wide, 2 * wide)
        for y in (_FOLD_MARK_FROM, leaf.height - _FOLD_MARK_FROM - _FOLD_MARK_LENGTH)
    ]
    back = Frame(*leaf.size, inside, marks)
    return [InterruptedPage(*leaf.size, outside), back if flip == "short" else upside_down(back)]
