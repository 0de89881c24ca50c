"""Sets a book's pictures: in a column, beside the text, across the page, or out to the paper's edges."""

from functools import partial
from math import ceil

from msgspec import structs

from publisher.document.tables import Figure
from publisher.errors import Fault, quote
from publisher.layout.book.map_keys import WholePicture, turned, with_keys
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import DECORATION, EPSILON, Element, Frame, Placed, Tag, aligned, stack, tagged
from publisher.layout.page import PageSpec
from publisher.layout.paginate.fragments import Filler, Fragment, Plate, SideArt, SideRoom
from publisher.layout.paper import MM, Paper

_CAPTION = Tag("caption")
_CAPTION_GAP = 3.0
_ALL_EDGES = ("left", "top", "right", "bottom")
_MAX_HEIGHT, _MAX_STATED_HEIGHT = 0.45, 0.9  # of the page's height
_MAX_PLATE_CAPTION = 0.3  # likewise
_MAX_BAND_HEIGHT, _MAX_UNCROPPED_BAND_HEIGHT = 0.44, 0.6  # of the paper's height
_WIDTH_BESIDE_TEXT, _MAX_WIDTH_BESIDE_TEXT = 0.42, 0.62  # of the column's width
_MIN_TEXT_BESIDE = 11.5  # ems; a picture gives up a little to leave that
_MIN_MAP_BESIDE_TEXT = 30 * MM  # a smaller one has no room for its keys, and stands in the column instead
_FILLER_RANGE = (0.58, 1.25)  # the least and the most room that a filler can take up, as shares of its height
_SMALLER_SCALE = 0.8  # where that saves a hole
_MAX_DISTORTION = 0.01  # by which a picture's shape may change, so that no sliver of paper shows beside it


class FigureSetter:
    def __init__(self, spec: PageSpec) -> None:
        self.spec = spec

    def fragments(self, figure: Figure, element: Element, area: TextArea) -> list[Fragment]:
        """Returns a picture as a float, or as the placeholders of its plates or of a filler."""
        if figure.position in ("page", "top", "bottom", "background") and area.is_main_text:
            return [Fragment(Frame(0, 0), plate=plate) for plate in self._plates(figure, area)]
        if _takes_a_column(figure, area):
            return [Fragment(Frame(0, 0), plate=self._side_plate(figure, area))]
        return [self._in_the_text(figure, element, area)]

    def _in_the_text(self, figure: Figure, element: Element, area: TextArea) -> Fragment:
        position, gap = figure.position, area.space(area.styles["picture"].space_before)
        has_size = bool(figure.share or figure.width or figure.height)
        is_a_panorama = figure.turned_size[0] >= max(2.2 * figure.turned_size[1], 1000) and not has_size
        overflows = figure.width * MM > area.width * 1.1
        is_wide = area.is_main_text and (position == "wide" or is_a_panorama or overflows)
        width = area.full_width if is_wide else area.width
        art = _at_stated_size(figure, area, max_width=width, usual_width=width)

        def scaled(scale: float) -> Frame:
            frame = with_keys(_fit_picture(figure, art.width * scale, art.height * scale), figure, area.typesetter)
            return tagged(_with_caption(figure, frame, area, width), element)

        def fill_hole(height: float) -> Frame:
            frame = scaled(min((height - gap - caption_height) / art.height, 1))
            return stack([Frame(0, gap), aligned(frame, width, height - gap)])

        if figure.fills and area.is_main_text:
            caption_height = scaled(1).height - art.height
            least, most = (max(art.height * scale + caption_height + gap, 3 * area.leading) for scale in _FILLER_RANGE)
            return Fragment(Frame(0, 0), columns=1 if is_wide else 0, filler=Filler(least, most, fill_hole))
        return Fragment(
            scaled(1),
            kind="block",
            columns=1 if is_wide else 0,
            floats="anywhere",
            smaller=None if has_size or figure.keys or position == "wide" else partial(scaled, _SMALLER_SCALE),
            name=figure.description,
        )

    def beside_text(self, figure: Figure, element: Element, area: TextArea) -> Frame | None:
        """Returns a picture for the text to run round, or None if it would take a column or crowd the text."""
        if _takes_a_column(figure, area):
            return None
        frame = _at_stated_size(figure, area, max_width=area.width, usual_width=area.width * _WIDTH_BESIDE_TEXT)
        room = area.width - _MIN_TEXT_BESIDE * area.body.size
        if 0 < room < frame.width < room / _SMALLER_SCALE**2:
            frame = _fit_picture(figure, room, frame.height * room / frame.width)
        if figure.keys and frame.width < _MIN_MAP_BESIDE_TEXT:
            return None
        frame = _with_caption(figure, with_keys(frame, figure, area.typesetter), area, frame.width)
        if frame.width > area.width * _MAX_WIDTH_BESIDE_TEXT or frame.height > area.height * 0.6:
            return None
        return tagged(frame, element)

    def _plates(self, figure: Figure, area: TextArea) -> list[Plate]:
        """Returns a picture's plate; or for a spread, one for each page, with any caption on the first."""
        spec, paper, position = self.spec, self.spec.paper, figure.position
        if position == "background":
            return [Plate(position, background_frame(figure, paper))]
        caption = _plate_caption(figure, area, paper.width - 2 * spec.inner)
        caption = aligned(caption, paper.width, caption.height + _CAPTION_GAP * bool(figure.caption), y_align=0)
        set_plate = self._whole_page if position == "page" else self._band
        if not figure.is_spread:
            plate = set_plate(figure, paper.width, caption.height, area)
            art = with_keys(plate.frame, figure, area.typesetter, meets_edges=True)
            return [plate._replace(frame=self._captioned(plate, art, caption))]
        plate = set_plate(figure, 2 * paper.width, caption.height, area)
        first, second = (_half_of_spread(plate.frame, parity, paper.bleed) for parity in (0, 1))
        first, second = (
            with_keys(half, figure, area.typesetter, meets_edges=True) for half in (first, tagged(second, DECORATION))
        )
        halves = ((first, caption), (second, Frame(0, caption.height)))
        return [plate._replace(frame=self._captioned(plate, *halves[parity]), parity=parity) for parity in (0, 1)]

    def _captioned(self, plate: Plate, art: Frame, caption: Frame) -> Frame:
        frame = stack([caption, art] if plate.position == "bottom" else [art, caption])
        return aligned(frame, *self.spec.paper.size) if plate.position == "page" else frame

    def _whole_page(self, figure: Figure, width: float, caption_height: float, area: TextArea) -> Plate:
        """Sets a picture on paper of this width: out to its edges if it can fill it, and else within the margins."""
        paper = self.spec.paper
        if not figure.caption and (figure.is_cropped or figure.is_spread or _has_proportions(figure, *paper.size)):
            return Plate("page", full_bleed(figure, width, paper.height, paper.bleed))
        art = _fit_picture(figure, width - self.spec.inner - self.spec.outer, area.height - caption_height)
        return Plate("page", aligned(art, width, art.height))

    def _band(self, figure: Figure, width: float, caption_height: float, area: TextArea) -> Plate:
        """Sets a picture along the top or the bottom edge, or within the margins if it is too tall to run off them."""
        spec, paper, position = self.spec, self.spec.paper, figure.position
        margin = spec.top if position == "top" else paper.height - spec.top - area.height  # with the running foot
        natural_height = width * figure.turned_size[1] / figure.turned_size[0]
        wanted_height = figure.height * MM or natural_height
        height, edges = min(wanted_height, paper.height * _MAX_BAND_HEIGHT), ("left", position, "right")
        bleeds = figure.is_cropped or natural_height <= min(wanted_height, paper.height * _MAX_UNCROPPED_BAND_HEIGHT)
        if bleeds:
            art = full_bleed(figure, width, height if figure.is_cropped else natural_height, paper.bleed, edges)
        else:
            art = _fit_picture(figure, width - 2 * spec.inner, height)
            art = aligned(art, width, art.height + margin, y_align=1 if position == "top" else 0)
        if figure.caption and art.height < margin:  # a caption must not stand in the margin
            art = aligned(art, width, margin, y_align=0 if position == "top" else 1)
        gap = area.space(area.styles["picture"].space_after)
        lines_lost = max(ceil((art.height + caption_height + gap - margin) / area.leading), 0)
        covers_foot = bleeds and position == "bottom" and art.height > spec.bottom - _CAPTION_GAP
        return Plate(position, art, lines_lost * area.leading, covers_foot=covers_foot)

    def _side_plate(self, figure: Figure, area: TextArea) -> Plate:
        spec = self.spec
        _plate_caption(figure, area, area.width)  # to refuse one that is too long while its place is known
        side_art = SideArt(("left" if spec.is_facing else "right", "right"), partial(self._side_art, figure, area))
        foot_height = spec.region.height - spec.beside_art(area.width).region.height  # if titles move there
        return Plate("side", Frame(0, 0), foot_height, side_art=side_art)

    def _side_art(self, figure: Figure, area: TextArea, room: SideRoom) -> Frame:
        """Sets a picture against the outer edge, with any caption under it at the foot of the column."""
        spec, paper = self.spec, self.spec.paper
        caption = _with_caption(figure, Frame(0, 0), area, room.column_width)
        top = spec.top + room.top if room.top else 0
        bottom = paper.height - spec.bottom - caption.height if figure.caption else paper.height
        width = spec.outer + room.column_width
        art = _fit_picture(figure, min(figure.width * MM or width, width), bottom - top)
        y = top + (bottom - top - art.height) * (0 if room.top else 0.5)
        meets = {room.edge: True, "top": y < EPSILON, "bottom": y + art.height > paper.height - EPSILON}
        art = full_bleed(figure, art.width, art.height, paper.bleed, tuple(edge for edge in meets if meets[edge]))
        art = with_keys(art, figure, area.typesetter, meets_edges=True)
        x, caption_x = (0, spec.outer) if room.edge == "left" else (paper.width - art.width, paper.width - width)
        return Frame(*paper.size, [Placed(x, y, art), Placed(caption_x, y + art.height, caption)])


def _takes_a_column(figure: Figure, area: TextArea) -> bool:
    """Returns whether a picture is for the side of the page, and the text has a column to spare for it."""
    return figure.position == "side" and area.columns > 1


def _plate_caption(figure: Figure, area: TextArea, width: float) -> Frame:
    caption = _with_caption(figure, Frame(0, 0), area, width)
    if caption.height > area.height * _MAX_PLATE_CAPTION:
        raise Fault(f"The caption of {quote(figure.picture.source.name)} is too long.", "Shorten it.")
    return caption


def _half_of_spread(art: Frame, parity: int, bleed: float) -> Frame:
    """Returns one page's half of a spread's art. At the binding, its bleed shows the start of the other half."""
    width = art.width / 2
    child = Placed(bleed - parity * width, bleed, art)
    window = Frame(width + 2 * bleed, art.height + 2 * bleed, [child], is_clipped=True, bleeds=True)
    return Frame(width, art.height, [Placed(-bleed, -bleed, window)])


def full_bleed(figure: Figure, width: float, height: float, bleed: float, edges: tuple[str, ...] = _ALL_EDGES) -> Frame:
    """Fits a picture to this size. Where it meets one of those `edges` of the paper, it runs on into the bleed."""
    art = _fit_picture(figure, width, height)
    meets_sides, meets_ends = art.width > width - EPSILON, art.height > height - EPSILON
    meets = {"left": meets_sides, "top": meets_ends, "right": meets_sides, "bottom": meets_ends}
    left, top, right, bottom = (bleed if edge in edges and meets[edge] else 0 for edge in _ALL_EDGES)
    outer_width, outer_height = left + art.width + right, top + art.height + bottom
    if figure.is_cropped:
        return Frame(width, height, [Placed(-left, -top, _fit_picture(figure, outer_width, outer_height))], bleeds=True)
    # Enlarging the picture would have its rim trimmed off, so only the bleed shows an enlarged copy.
    enlarged = turned(figure, Frame(outer_width, outer_height, tag=DECORATION, picture=figure.picture))
    strips = (
        (0, 0, left, outer_height),
        (outer_width - right, 0, right, outer_height),
        (left, 0, art.width, top),
        (left, outer_height - bottom, art.width, bottom),
    )
    children = []
    for x, y, strip_width, strip_height in strips:
        if strip_width and strip_height:
            strip = Frame(strip_width, strip_height, [Placed(-x, -y, enlarged)], is_clipped=True, bleeds=True)
            children.append(Placed(x - left, y - top, strip))
    return aligned(Frame(art.width, art.height, [*children, Placed(0, 0, art)]), width, height)


def background_frame(figure: Figure, paper: Paper) -> Frame:
    return tagged(full_bleed(figure, paper.width, paper.height, paper.bleed), DECORATION)


def _at_stated_size(figure: Figure, area: TextArea, max_width: float, usual_width: float) -> Frame:
    """Returns a picture at the size that its author states; or else at its natural size, up to `usual_width`."""
    (picture_width, picture_height), is_wide = figure.turned_size, figure.position == "wide"
    stated_widths = [figure.width * MM or figure.share * max_width, figure.height * MM * picture_width / picture_height]
    width = min(filter(None, stated_widths), default=max_width if is_wide else min(figure.natural_width, usual_width))
    max_height = area.height * (_MAX_STATED_HEIGHT if any(stated_widths) or is_wide else _MAX_HEIGHT)
    if figure.caption:
        max_height -= 2 * area.leading
    aspect = picture_height / picture_width
    if figure.is_cropped and all(stated_widths):
        width, aspect = stated_widths[0], figure.height * MM / stated_widths[0]
    width = min(width, max_width, max_height / aspect)
    return _fit_picture(figure, width, width * aspect)


def _with_caption(figure: Figure, frame: Frame, area: TextArea, width: float) -> Frame:
    frame = aligned(frame, width, frame.height)
    if not figure.caption:
        return frame
    style = area.styles.text("hint", max(area.body.size * 0.9, 8))
    caption = area.typesetter.paragraph(figure.caption, style, width, "centre")
    return stack([frame, tagged(caption, _CAPTION)], area.leading * area.styles["hint"].space_before)


def _fit_picture(figure: Figure, width: float, height: float) -> Frame:
    """Returns the whole picture, as large as fits this size; or if its author asks, cropped to fill it."""
    picture_width, picture_height = figure.turned_size
    scales = width / picture_width, height / picture_height
    if figure.is_cropped:
        whole = _stretched_picture(figure, picture_width * max(scales), picture_height * max(scales))
        return structs.replace(aligned(whole, width, height), is_clipped=True)
    if _has_proportions(figure, width, height):
        return _stretched_picture(figure, width, height)
    return _stretched_picture(figure, picture_width * min(scales), picture_height * min(scales))


def _stretched_picture(figure: Figure, width: float, height: float) -> Frame:
    tag = Tag("figure", figure.description) if figure.description else DECORATION
    picture = turned(figure, Frame(width, height, tag=tag, picture=figure.picture))
    return WholePicture(width, height, [Placed(0, 0, picture)])


def _has_proportions(figure: Figure, width: float, height: float) -> bool:
    return abs(width * figure.turned_size[1] / figure.turned_size[0] - height) <= _MAX_DISTORTION * height
