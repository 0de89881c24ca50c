"""Makes the pages that a sheet is set on: their margins, border and footer."""

from functools import lru_cache

from publisher.document.sheet import Footer
from publisher.errors import Fault, quote
from publisher.layout import ornaments
from publisher.layout.errors import errors_at
from publisher.layout.frame import DECORATION, EPSILON, Frame, Placed, tagged
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import MIN_TYPE_SIZE, Styles

CONTINUATION_GAP = 8  # under the name that opens a further page
_MAX_MARGIN = 13  # millimetres: a sheet needs its room more than a book does
_BORDER_MARGIN = 10.1  # millimetres: just clear of what a home printer cannot reach
_MAX_FOOTER_HEIGHT = 50 * MM


def footer_frame(typesetter: Typesetter, footer: Footer, width: float) -> Frame:
    """Returns the line at the foot of a sheet, which says where it came from and names any event."""
    style = typesetter.styles.text("foot", MIN_TYPE_SIZE + 0.5)
    with errors_at(footer):
        if not footer.event:
            return tagged(typesetter.paragraph(footer.origin, style, width, "centre"), DECORATION)
        event_width = min(typesetter.width(footer.event, style) + EPSILON, width / 2)
        origin = typesetter.paragraph(footer.origin, style, width - event_width - 8)
        event = typesetter.paragraph(footer.event, style, event_width, "right")
        if event.height > _MAX_FOOTER_HEIGHT:
            raise Fault(f"The event {quote(footer.event)} is too long for the foot of this page.", "Shorten it.")
    children = [Placed(0, 0, origin), Placed(width - event_width, 0, event)]
    return Frame(width, max(origin.height, event.height), children, tag=DECORATION)


class SheetPageSpec:
    """The geometry of a sheet's page. The footer stands under the border, if there is one, and all else within it."""

    def __init__(self, styles: Styles, paper: Paper, is_framed: bool) -> None:
        self.styles, self.paper, self.is_framed = styles, paper, is_framed
        portrait = paper.turned(is_landscape=False)
        self.is_small = portrait.is_small
        if is_framed:
            self.margin, self.border_width = max(_BORDER_MARGIN * MM, paper.safe_margin), 7.0 if self.is_small else 12.0
        else:
            self.margin, self.border_width = portrait.margin(min(styles.theme.margin, _MAX_MARGIN)), 0.0
        self.body_width = paper.width - 2 * (self.margin + self.border_width)
        self._border = lru_cache(8)(self._draw_border)

    def body_height(self, footer: Frame) -> float:
        return self._height_above(footer) - 2 * self.border_width

    def page(self, body: Frame, footer: Frame) -> Frame:
        paper, margin, inset = self.paper, self.margin, self.margin + self.border_width
        children = [Placed(margin, margin, self._border(self._height_above(footer)))] if self.is_framed else []
        children += [Placed(inset, inset, body), Placed(inset, paper.height - margin - footer.height, footer)]
        return Frame(paper.width, paper.height, children)

    def _height_above(self, footer: Frame) -> float:
        return self.paper.height - 2 * self.margin - footer.height - (1 if self.is_framed else 4)

    def _draw_border(self, height: float) -> Frame:
        width, corners, colour = self.paper.width - 2 * self.margin, self.styles.theme.corners, self.styles.accent
        return Frame(width, height, shapes=ornaments.page_border(corners, width, height, self.border_width, colour))
