"""Sets values on an author's own page, which is centred on the paper and made smaller only if it must be."""

from functools import lru_cache

from msgspec import structs

from publisher.document.custom_sheet import CustomPage, PlacedValue
from publisher.document.sheet import Sheet
from publisher.document.tables import Figure
from publisher.errors import Fault, quote
from publisher.layout import ticks
from publisher.layout.frame import (
    DECORATION,
    PARAGRAPH,
    Field,
    Frame,
    Placed,
    Rectangle,
    Shape,
    Tag,
    field_frame,
    picture_frame,
    tagged,
    within,
)
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import Typesetter, at, has_wrapped
from publisher.layout.sheet.pages import foot_frame
from publisher.layout.styles import SMALLEST, TextStyle
from publisher.layout.text_line import ACROSS
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

_SIZES = {"plain": 1.0, "strong": 1.0, "big": 1.8, "name": 1.8}  # times the theme's size for a sheet
_SPACING = 1.12
_SHRINKING = 0.95
_LINES_FROM_THE_TOP = 3  # a box with room for so many is filled from its top, and a lower one from its middle
_FOOT_MARGIN = 5 * MM
_NARROWEST_FOOT = 15 * MM
_CLEAR_OF_A_CUT = 1.5 * MM


class OwnPageSetter:
    """So much of each edge of the paper may `overlap` a neighbour's."""

    def __init__(self, typesetter: Typesetter, is_fillable: bool, overlap: float) -> None:
        self.typesetter, self.is_fillable, self.overlap = typesetter, is_fillable, overlap
        self._value = lru_cache(4096)(self._value_afresh)

    def page(self, page: CustomPage, sheet: Sheet, paper: Paper) -> Frame:
        edges = 2 * max(page.margin * MM, self.overlap)
        fitting = min((paper.width - edges) / page.width, (paper.height - edges) / page.height)
        unit = MM if fitting > MM * 0.998 else fitting  # points to a millimetre of the background
        width, height = page.width * unit, page.height * unit
        left, top = (paper.width - width) / 2, (paper.height - height) / 2
        tag = Tag("figure", page.description) if page.description else DECORATION
        borders = [Rectangle(*[side * unit for side in box]) for box in page.borders]
        background = self.typesetter.traced(Frame(width, height, tag=tag, picture=page.background), page.place)
        children = [
            Placed(left, top, self.typesetter.ruled(background, unit)),
            Placed(left, top, Frame(width, height, shapes=[Shape(borders, 0.5)] if borders else ())),
        ]
        for value in page.values:
            with at(value):
                if (frame := self._value(value, unit)) is None:
                    raise _too_long(value, sheet.name, unit / MM)
            frame = self.typesetter.traced(frame, value.place)
            children.append(Placed(left + value.box.left * unit, top + value.box.top * unit, frame))
        box = page.foot if unit == MM or top < 2 * _FOOT_MARGIN - 1 else None  # it does not shrink, so it may move out
        if box and box.width * unit >= _NARROWEST_FOOT:
            foot = foot_frame(self.typesetter, sheet.foot, box.width * unit)
            down = min(top + box.top * unit, paper.height - self.overlap - foot.height)  # it may have wrapped
            children.append(Placed(left + box.left * unit, down, foot))
        else:
            margin = max(left, 10.3 * MM)
            foot = foot_frame(self.typesetter, sheet.foot, paper.width - 2 * margin)
            lowest = paper.height - max(self.overlap + _CLEAR_OF_A_CUT, _FOOT_MARGIN) - foot.height
            children.append(Placed(margin, min(top + height + 2, lowest), foot))
        # The author has put everything on its side already, whichever way the language runs.
        return Frame(paper.width, paper.height, children, is_text=True)

    def _value_afresh(self, value: PlacedValue, unit: float) -> Frame | None:
        """None if it does not fit."""
        content, width, height = value.content, value.box.width * unit, value.box.height * unit
        if isinstance(content, Figure):
            return within(picture_frame(content.picture, content.description, width, height), width, height)
        if isinstance(content, bool):
            return self._tick(value, content, width, height)
        style = self._style(value, unit / MM)
        is_tall = height >= _LINES_FROM_THE_TOP * style.leading if value.is_multiline is None else value.is_multiline
        fitted = self._fitted(content, style, _shrunk(value.smallest, unit / MM), width, height, value.align)
        if not fitted:
            return None
        words, style = fitted
        look = within(words, width, height, down=0 if is_tall else 0.5)
        if self.is_fillable and not value.is_fixed:
            across = ACROSS[value.align]
            across = 1 - across if self.typesetter.conventions.is_right_to_left else across
            is_multiline = is_tall or has_wrapped(words, style)
            field = Field(value.label, look, plain(content), style.size, across, is_multiline)
            return tagged(field_frame(field), PARAGRAPH)
        return tagged(look, Tag("paragraph", f"{value.label}: {plain(content)}") if content else None)

    def _tick(self, value: PlacedValue, is_ticked: bool, width: float, height: float) -> Frame:
        look = within(ticks.cross(min(width, height)), width, height)
        if self.is_fillable:
            return tagged(field_frame(Field(value.label, look, is_ticked, group=value.group)), PARAGRAPH)
        yes = self.typesetter.conventions.words["yes"]
        return tagged(look, Tag("figure", f"{value.label}: {yes}")) if is_ticked else Frame(width, height)

    def _style(self, value: PlacedValue, scale: float) -> TextStyle:
        styles = self.typesetter.styles
        size = value.size or styles.theme.sizes.sheet * _SIZES[value.style]
        style = styles.text("number" if value.style == "big" else "name" if value.style == "name" else "body", 10)
        style = style.with_font(is_bold=True) if value.style == "strong" else style
        size = _shrunk(size, scale)
        return structs.replace(style, size=size, leading=size * _SPACING)

    def _fitted(
        self, text: Inline, style: TextStyle, smallest: float, width: float, height: float, align: str
    ) -> tuple[Frame, TextStyle] | None:
        """In the largest type at which it wraps within the box, with no word cut."""
        if not text:
            return Frame(width, 0), style.resized(min(style.size, height))
        while True:
            if style.size <= height and self.typesetter.longest_word(text, style) <= width:
                words = self.typesetter.paragraph(text, style, width, align)
                if words.height <= height + style.leading - style.size:
                    return words, style
            if style.size <= smallest:
                return None
            style = style.resized(max(style.size * _SHRINKING, smallest))


def _shrunk(size: float, scale: float) -> float:
    """Type shrinks with its page only while it can be read."""
    return max(size * scale, min(size, SMALLEST))


def _too_long(value: PlacedValue, name: str, scale: float) -> Fault:
    assert isinstance(value.content, str | tuple)
    box, cure = value.box, "Shorten it, make the box larger, or lower `smallest`."
    if scale < 1:
        cure = f"The page is at {scale:.0%} of its size here: use larger paper, or fewer to a page. Or {cure.lower()}"
    return Fault(
        f"On the sheet of {quote(name)}, {quote(value.label)} does not fit its box of {box.width * scale:.0f} by "
        f"{box.height * scale:.0f} mm, even at {_shrunk(value.smallest, scale):.3g} points: "
        f"{quote(plain(value.content))}.",
        cure,
    )
