"""Pictures in a book: in a column, beside the text, across the page, or out to its edges."""

from functools import partial
from math import ceil

from msgspec import structs

from publisher.document.tables import Figure
from publisher.errors import Fault, quote
from publisher.layout.book.fragments import Fragment, Growth, Plate
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import DECORATION, Frame, Placed, Tag, stack, tagged, within
from publisher.layout.page import PageSpec
from publisher.layout.paper import MM, Paper

_CAPTION = Tag("caption")
_TALLEST, _TALLEST_WHEN_ASKED = 0.45, 0.9  # of the page's height
_BESIDE, _WIDEST_BESIDE = 0.42, 0.62  # of the column's width
_FILLING = (0.58, 1.25)  # the least and the most room that a picture can fill, as shares of its height
_NARROWEST_BESIDE = 11.5  # ems of text; a picture gives up a little to leave that
_SHRUNK = 0.8  # where that saves a hole
_TALLEST_BAND, _TALLEST_WHOLE_BAND = 0.44, 0.6  # of the paper's height
_TALLEST_CAPTION = 0.3  # of the page's height, under art that is set apart from the text
_UNSEEN_STRETCH = 0.01  # by which a picture's shape may change, so that no sliver of paper shows beside it
_ALL_EDGES = "left top right bottom"


def _picture(figure: Figure, width: float, height: float) -> Frame:
    tag = Tag("figure", figure.description) if figure.description else DECORATION
    return Frame(width, height, tag=tag, picture=figure.picture)


def _has_shape(figure: Figure, width: float, height: float) -> bool:
    return abs(width * figure.picture.height / figure.picture.width - height) <= _UNSEEN_STRETCH * height


def _fitted(figure: Figure, width: float, height: float) -> Frame:
    """Returns the whole picture, as large as fits that room; or if its author asks, cropped to fill it."""
    picture = figure.picture
    scales = width / picture.width, height / picture.height
    if figure.is_cropped:
        whole = _picture(figure, picture.width * max(scales), picture.height * max(scales))
        return structs.replace(within(whole, width, height), is_clipped=True)
    if _has_shape(figure, width, height):
        return _picture(figure, width, height)
    return _picture(figure, picture.width * min(scales), picture.height * min(scales))


def to_the_edges(figure: Figure, width: float, height: float, bleed: float, edges: str = _ALL_EDGES) -> Frame:
    """Fits a picture to that room. Where it meets one of those `edges` of the paper, it runs on into the bleed."""
    art = _fitted(figure, width, height)
    meets = {"left": art.width > width - 0.01, "top": art.height > height - 0.01}
    meets |= {"right": meets["left"], "bottom": meets["top"]}
    left, top, right, bottom = (bleed if edge in edges and meets[edge] else 0 for edge in _ALL_EDGES.split())
    wider, taller = left + art.width + right, top + art.height + bottom
    if figure.is_cropped:
        return Frame(width, height, [Placed(-left, -top, _fitted(figure, wider, taller))], bleeds=True)
    # Enlarging the picture would have its rim trimmed off, so only the bleed shows an enlarged copy.
    enlarged = Frame(wider, taller, tag=DECORATION, picture=figure.picture)
    strips = (0, 0, left, taller), (wider - right, 0, right, taller), (left, 0, art.width, top)
    children = [
        Placed(x - left, y - top, Frame(across, down, [Placed(-x, -y, enlarged)], is_clipped=True, bleeds=True))
        for x, y, across, down in (*strips, (left, taller - bottom, art.width, bottom))
        if across and down
    ]
    return within(Frame(art.width, art.height, [*children, Placed(0, 0, art)]), width, height)


def background(figure: Figure, paper: Paper) -> Frame:
    return tagged(to_the_edges(figure, paper.width, paper.height, paper.bleed), DECORATION)


class FigureSetter:
    def __init__(self, spec: PageSpec) -> None:
        self.spec = spec

    def _sized(self, figure: Figure, measure: TextArea, room: float, usual: float) -> Frame:
        """The size that it asks for, or else its own, up to the `usual` width."""
        picture = figure.picture
        asked = [figure.width * MM or figure.share * room, figure.height * MM * picture.width / picture.height]
        fills = figure.position == "wide"
        width = min(filter(None, asked), default=room if fills else min(picture.natural_width, usual))
        tallest = measure.height * (_TALLEST_WHEN_ASKED if any(asked) or fills else _TALLEST)
        if figure.caption:
            tallest -= 2 * measure.line
        shape = picture.height / picture.width
        if figure.is_cropped and all(asked):
            width, shape = asked[0], figure.height * MM / asked[0]
        width = min(width, room, tallest / shape)
        return _fitted(figure, width, width * shape)

    def _captioned(self, figure: Figure, frame: Frame, measure: TextArea, width: float) -> Frame:
        frame = within(frame, width, frame.height)
        if not figure.caption:
            return frame
        style = measure.styles.text("hint", max(measure.body.size * 0.9, 8))
        return stack([frame, tagged(measure.typesetter.paragraph(figure.caption, style, width, "centre"), _CAPTION)], 3)

    def beside(self, figure: Figure, item: OutlineItem, measure: TextArea) -> Frame | None:
        """None if it would leave the text too little room."""
        frame = self._sized(figure, measure, measure.width, measure.width * _BESIDE)
        room = measure.width - _NARROWEST_BESIDE * measure.body.size
        if 0 < room < frame.width < room / _SHRUNK**2:
            frame = _fitted(figure, room, frame.height * room / frame.width)
        frame = self._captioned(figure, frame, measure, frame.width)
        if frame.width > measure.width * _WIDEST_BESIDE or frame.height > measure.height * 0.6:
            return None
        return tagged(frame, item.element)

    def fragment(self, figure: Figure, item: OutlineItem, measure: TextArea) -> Fragment:
        picture, position = figure.picture, figure.position
        if position in ("page", "top", "bottom", "background") and measure.is_on_grid:
            return Fragment(Frame(0, 0), plate=self._plate(figure, measure))
        has_size = bool(figure.share or figure.width or figure.height)
        is_a_panorama = picture.width >= max(2.2 * picture.height, 1000) and not has_size
        overflows = figure.width * MM > measure.width * 1.1
        is_wide = measure.is_on_grid and (position == "wide" or is_a_panorama or overflows)
        room = measure.full if is_wide else measure.width
        art = self._sized(figure, measure, room, room)

        def scaled(scale: float) -> Frame:
            frame = _fitted(figure, art.width * scale, art.height * scale)
            return tagged(self._captioned(figure, frame, measure, room), item.element)

        def filling(height: float) -> Frame:
            frame = scaled(min((height - measure.gap - words) / art.height, 1))
            return stack([Frame(0, measure.gap), within(frame, room, height - measure.gap)])

        if figure.fills and measure.is_on_grid:
            words = scaled(1).height - art.height
            least, most = (ceil((art.height * scale + words + measure.gap) / measure.line) for scale in _FILLING)
            return Fragment(Frame(0, 0), is_wide=is_wide, growth=Growth(max(least, 3), max(most, 3), filling))
        fragment = Fragment(scaled(1), measure.gap, 0, "block", give=1, is_wide=is_wide, floats="anywhere")
        fragment.name = figure.description
        if not has_size and position != "wide":
            fragment.smaller = partial(scaled, _SHRUNK)
        return fragment

    def _plate(self, figure: Figure, measure: TextArea) -> Plate:
        spec, paper = self.spec, self.spec.trim
        if figure.position == "background":
            return Plate("background", background(figure, paper))
        caption = self._captioned(figure, Frame(0, 0), measure, spec.width) if figure.caption else Frame(0, 0)
        if caption.height > measure.height * _TALLEST_CAPTION:
            raise Fault(f"The caption of {quote(figure.picture.path.name)} is too long.", "Shorten it.")
        if figure.position != "page":
            return self._band(figure, caption, measure)
        if not figure.caption and (figure.is_cropped or _has_shape(figure, *paper.size)):
            return Plate("page", to_the_edges(figure, paper.width, paper.height, paper.bleed))
        art = _fitted(figure, spec.width, measure.height - caption.height)
        return Plate("page", within(self._captioned(figure, art, measure, spec.width), paper.width, paper.height))

    def _band(self, figure: Figure, caption: Frame, measure: TextArea) -> Plate:
        """Sets a picture along the top or the bottom edge, or within the margins if it is too tall to run off them."""
        spec, paper, position = self.spec, self.spec.trim, figure.position
        margin = spec.top if position == "top" else spec.bottom  # the running foot stands above it
        natural = paper.width * figure.picture.height / figure.picture.width
        height = min(figure.height * MM or natural, paper.height * _TALLEST_BAND)
        if figure.is_cropped:
            art = to_the_edges(figure, paper.width, height, paper.bleed, f"left {position} right")
        elif natural <= min(figure.height * MM or natural, paper.height * _TALLEST_WHOLE_BAND):
            art = to_the_edges(figure, paper.width, natural, paper.bleed, f"left {position} right")
        else:
            art = _fitted(figure, spec.width - (spec.inner - spec.outer), height)
            art = within(art, paper.width, art.height + margin, down=1 if position == "top" else 0)
        words = within(caption, paper.width, caption.height + (3 if figure.caption else 0), down=0)
        frame = stack([art, words] if position == "top" else [words, art])
        return Plate(position, frame, max(ceil((frame.height + measure.gap - margin) / measure.line), 1) * measure.line)
