"""Sets a character's values on a page that the author has drawn, which is centred and shrunk only if it must be."""

from functools import lru_cache

from msgspec import structs

from publisher.document.custom_sheet import CustomPage, PlacedValue
from publisher.document.sheet import Footer, Sheet
from publisher.document.tables import Figure
from publisher.errors import Fault, quote
from publisher.layout import ticks
from publisher.layout.errors import errors_at
from publisher.layout.frame import (
    DECORATION,
    PARAGRAPH,
    Field,
    Frame,
    Placed,
    Rectangle,
    Shape,
    Tag,
    aligned,
    field_frame,
    picture_frame,
    tagged,
)
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import Typesetter, has_wrapped
from publisher.layout.sheet.pages import footer_frame
from publisher.layout.styles import MIN_TYPE_SIZE, TextStyle
from publisher.layout.text_line import ALIGNMENTS
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

_SIZE_BY_STYLE = {"plain": 1.0, "strong": 1.0, "big": 1.8, "name": 1.8}  # times the theme's size for a sheet
_LINE_SPACING = 1.12
_SHRINK_STEP = 0.95
_NEARLY_FULL_SIZE = 0.998  # a page that would shrink by less is not shrunk at all
_MULTILINE_LINES = 3  # a box with room for so many is filled from its top, and a lower one from its middle
_FOOTER_MARGIN, _FOOTER_SIDE_MARGIN = 5 * MM, 10.3 * MM
_MIN_FOOTER_WIDTH = 15 * MM
_CUT_CLEARANCE = 1.5 * MM


class CustomPageSetter:
    """`overlap` is how much of each edge of the paper may lie beyond a cut.

    In its methods `unit` is the number of points that a millimetre of the author's page is printed at.
    """

    def __init__(self, typesetter: Typesetter, is_fillable: bool, overlap: float) -> None:
        self.typesetter, self.is_fillable, self.overlap = typesetter, is_fillable, overlap
        self._value = lru_cache(4096)(self._set_value)

    def page(self, page: CustomPage, sheet: Sheet, paper: Paper) -> Frame:
        margins = 2 * max(page.margin * MM, self.overlap)
        max_unit = min((paper.width - margins) / page.width, (paper.height - margins) / page.height)
        unit = MM if max_unit > MM * _NEARLY_FULL_SIZE else max_unit
        width, height = page.width * unit, page.height * unit
        left, top = (paper.width - width) / 2, (paper.height - height) / 2
        tag = Tag("figure", page.description) if page.description else DECORATION
        borders = [Rectangle(*[side * unit for side in box]) for box in page.borders]
        background = self.typesetter.traced(Frame(width, height, tag=tag, picture=page.background), page.place)
        children = [
            Placed(left, top, self.typesetter.ruled(background, (page.width, page.height), "mm")),
            Placed(left, top, Frame(width, height, shapes=[Shape(borders, 0.5)] if borders else ())),
        ]
        for value in page.values:
            with errors_at(value):
                if (frame := self._value(value, unit)) is None:
                    raise _too_long_fault(value, sheet.name, unit / MM)
            frame = self.typesetter.traced(frame, value.place)
            children.append(Placed(left + value.box.left * unit, top + value.box.top * unit, frame))
        children.append(self._footer(page, sheet.foot, paper, Rectangle(left, top, width, height), unit))
        # The author has put everything on its side already, whichever way the language runs.
        return Frame(paper.width, paper.height, children, is_text=True)

    def _footer(self, page: CustomPage, footer: Footer, paper: Paper, bounds: Rectangle, unit: float) -> Placed:
        """Returns the footer in the author's box for it. It does not shrink, so it may move out under a shrunk page."""
        box = page.foot if unit == MM or bounds.y < 2 * _FOOTER_MARGIN - 1 else None
        if box and box.width * unit >= _MIN_FOOTER_WIDTH:
            frame = footer_frame(self.typesetter, footer, box.width * unit)
            top = min(bounds.y + box.top * unit, paper.height - self.overlap - frame.height)  # it may have wrapped
            return Placed(bounds.x + box.left * unit, top, frame)
        margin = max(bounds.x, _FOOTER_SIDE_MARGIN)
        frame = footer_frame(self.typesetter, footer, paper.width - 2 * margin)
        lowest = paper.height - max(self.overlap + _CUT_CLEARANCE, _FOOTER_MARGIN) - frame.height
        return Placed(margin, min(bounds.y + bounds.height + 2, lowest), frame)

    def _set_value(self, value: PlacedValue, unit: float) -> Frame | None:
        """Returns a picture, a tick or some text in its box, or None if the text does not fit."""
        content, width, height = value.content, value.box.width * unit, value.box.height * unit
        if isinstance(content, Figure):
            return aligned(picture_frame(content.picture, content.description, width, height), width, height)
        if isinstance(content, bool):
            return self._tick(value, content, width, height)
        style = self._text_style(value, unit / MM)
        is_tall = height >= _MULTILINE_LINES * style.leading if value.is_multiline is None else value.is_multiline
        fitted = self._fit_text(content, style, _scaled_size(value.smallest, unit / MM), width, height, value.align)
        if not fitted:
            return None
        words, style = fitted
        frame = aligned(words, width, height, y_align=0 if is_tall else 0.5)
        if self.is_fillable and not value.is_fixed:
            alignment = ALIGNMENTS[value.align]
            alignment = 1 - alignment if self.typesetter.conventions.is_right_to_left else alignment
            is_multiline = is_tall or has_wrapped(words, style)
            field = Field(value.label, frame, plain(content), style.size, alignment, is_multiline)
            return tagged(field_frame(field), PARAGRAPH)
        return tagged(frame, Tag("paragraph", f"{value.label}: {plain(content)}") if content else None)

    def _tick(self, value: PlacedValue, is_ticked: bool, width: float, height: float) -> Frame:
        cross = aligned(ticks.cross(min(width, height)), width, height)
        if self.is_fillable:
            return tagged(field_frame(Field(value.label, cross, is_ticked, group=value.group)), PARAGRAPH)
        yes = self.typesetter.conventions.words["yes"]
        return tagged(cross, Tag("figure", f"{value.label}: {yes}")) if is_ticked else Frame(width, height)

    def _text_style(self, value: PlacedValue, scale: float) -> TextStyle:
        styles = self.typesetter.styles
        size = _scaled_size(value.size or styles.theme.sizes.sheet * _SIZE_BY_STYLE[value.style], scale)
        style = styles.text("number" if value.style == "big" else "name" if value.style == "name" else "body", 10)
        style = style.with_font(is_bold=True) if value.style == "strong" else style
        return structs.replace(style, size=size, leading=size * _LINE_SPACING)

    def _fit_text(
        self, text: Inline, style: TextStyle, min_size: float, width: float, height: float, align: str
    ) -> tuple[Frame, TextStyle] | None:
        """Returns the text in the largest type at which it wraps within the box with no word cut, and that style."""
        if not text:
            return Frame(width, 0), style.resized(min(style.size, height))
        while True:
            if style.size <= height and self.typesetter.longest_word(text, style) <= width:
                words = self.typesetter.paragraph(text, style, width, align)
                if words.height <= height + style.leading - style.size:
                    return words, style
            if style.size <= min_size:
                return None
            style = style.resized(max(style.size * _SHRINK_STEP, min_size))


def _scaled_size(size: float, scale: float) -> float:
    """Returns a size of type shrunk with its page, but only as far as it can still be read."""
    return max(size * scale, min(size, MIN_TYPE_SIZE))


def _too_long_fault(value: PlacedValue, name: str, scale: float) -> Fault:
    assert isinstance(value.content, str | tuple)
    box, cure = value.box, "Shorten it, make the box larger, or lower `smallest`."
    if scale < 1:
        cure = f"The page is at {scale:.0%} of its size here: use larger paper, or fewer to a page. Or {cure.lower()}"
    return Fault(
        f"On the sheet of {quote(name)}, {quote(value.label)} does not fit its box of {box.width * scale:.0f} by "
        f"{box.height * scale:.0f} mm, even at {_scaled_size(value.smallest, scale):.3g} points: "
        f"{quote(plain(value.content))}.",
        cure,
    )
