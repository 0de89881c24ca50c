"""Sets one face of a cover in its theme's design: the background, the border, the words and the design's art."""

from msgspec import structs

from publisher.document.prose import TitleBlock
from publisher.game.model import Role
from publisher.layout import shapes
from publisher.layout.book.covers import art, titles
from publisher.layout.book.covers.colours import CoverStyles
from publisher.layout.frame import PARAGRAPH, Frame, Placed, Rectangle, Tag, aligned, stack, tagged
from publisher.layout.paper import MM, Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import MIN_TYPE_SIZE, TextStyle
from publisher.media.assets import Picture
from publisher.richtext.tree import Inline

_TITLE = Tag("title")
_MARGIN = 11 * MM  # so that a home printer can reach all but what bleeds
_SHRINK = 0.88  # of their size, at each try, for words that are too many for their room
_SMALLEST_SCALE = 0.3  # at which text is still kept to a size that can be read

# These are in units.
_BORDER = 2.1
_PADDING = 1.7  # within a border
_OPEN_MARGIN = 2.8  # on a page with no border
_SUBTITLE_SIZE, _CREDIT_SIZE = 1.5, 1.05
_BAR_GAP = 0.28


class CoverPage:
    """One face of a cover. Lengths are in `unit`s, a fortieth of the page's width, so that all scales.

    `area` is what words may fill. `free_edge` is the side that is trimmed, while the other meets the spine.
    """

    def __init__(self, typesetter: Typesetter, styles: CoverStyles, paper: Paper, free_edge: str = "right") -> None:
        self.typesetter, self.styles, self.paper = typesetter.with_styles(styles), styles, paper
        self.design, self.style = design, style = styles.theme.cover, styles["cover"]
        self.unit = unit = min(paper.width, paper.height / 1.15) / 40
        self.x_align = 0.5 if style.align == "centre" else 0.0
        self.border = None if style.frame != "none" else styles.inked(design.border)
        self.has_border = bool(self.border) or style.frame != "none"
        self.bleeds = design.art_fit == "bleed" and not self.has_border
        margin = max(_MARGIN, paper.safe_margin + paper.gutter)
        self.outer = inset(Rectangle(0, 0, *paper.size), margin)
        self.padding = ((_BORDER if self.border else 0) + _PADDING) * unit
        open_padding = 0 if design.bars else max(_OPEN_MARGIN * unit - margin, 0)
        self.area = inset(self.outer, self.padding if self.has_border else open_padding)
        left = -paper.bleed if free_edge == "left" else 0
        self.with_bleed = Rectangle(left, -paper.bleed, paper.width + paper.bleed, paper.height + 2 * paper.bleed)

    def page(self, children: list[Placed]) -> Frame:
        """Returns the page, with its background behind the children."""
        is_plain_paper = min(self.styles.background) == 1
        return Frame(*self.paper.size, children if is_plain_paper else [self.patch(self.with_bleed), *children])

    def patch(self, box: Rectangle) -> Placed:
        """Returns a rectangle of the background's colour."""
        return Placed(0, 0, Frame(*self.paper.size, shapes=shapes.filled(self.styles.background, box), bleeds=True))

    def border_round(self, box: Rectangle) -> Placed:
        """Returns the design's border, or the `cover` style's frame, just inside a rectangle."""
        if self.border:
            frame = art.tiled_border(self.border, box.width, box.height, _BORDER * self.unit)
        else:
            frame = Frame(box.width, box.height, shapes=shapes.role_border(self.styles, "cover", box.width, box.height))
        return Placed(box.x, box.y, frame)

    def art_in(self, picture: Picture, room: Rectangle, y_align: float = 0.5) -> Placed:
        """Returns one of the design's pictures in its room. Whole art stands away from the side where words start."""
        if self.design.art_fit == "whole":
            frame = art.whole(picture, room.width, room.height)
            return Placed(room.x, room.y, aligned(frame, room.width, room.height, 1 - self.x_align, y_align))
        room = self.run_out(room) if self.bleeds else room
        return Placed(
            room.x, room.y, structs.replace(art.cropped(picture, room.width, room.height), bleeds=self.bleeds)
        )

    def run_out(self, room: Rectangle) -> Rectangle:
        """Returns a rectangle with each side that is at the margin moved out, off the edge of the paper."""
        area, paper = self.area, self.with_bleed
        left = paper.x if room.x < area.x + 1 else room.x
        top = paper.y if room.y < area.y + 1 else room.y
        right = paper.x + paper.width if room.x + room.width > area.x + area.width - 1 else room.x + room.width
        bottom = paper.y + paper.height if room.y + room.height > area.y + area.height - 1 else room.y + room.height
        return Rectangle(left, top, right - left, bottom - top)

    def words(self, opening: TitleBlock, width: float, title_height: float, max_height: float) -> tuple[Frame, Frame]:
        """Returns the title with its subtitle, and the credit. All shrink until together they fit `max_height`."""
        scale, (main_title, bracket) = 1.0, titles.split_closing_bracket(opening.title)
        while True:
            title = self.title(main_title, Rectangle(0, 0, width, title_height * scale))
            lines_under = filter(None, (bracket, opening.subtitle))
            subtitles = [self.text(line, "subtitle", _SUBTITLE_SIZE, width, scale) for line in lines_under]
            credit = self.text(opening.credit, "body", _CREDIT_SIZE, width, scale)
            gap = (_BAR_GAP if self.design.bars else scale / 2) * self.unit
            head = stack([title, *subtitles], gap)
            if head.height + credit.height <= max_height:
                return head, credit
            scale *= _SHRINK

    def title(self, title: Inline, room: Rectangle) -> Frame:
        """Returns the title, as large as the design and its room allow."""
        design, typesetter = self.design, self.typesetter
        style = self.text_style("cover", design.title_size * self.unit * self.style.size)
        if design.title_lines == "stacked" and isinstance(title, str):
            bar = self.styles.ink if design.bars else None
            lines = [
                titles.trimmed(typesetter.line(line, style.resized(size)), size * titles.BAR_PADDING, bar)
                for line, size in titles.stacked_lines(typesetter, title, style, room)
            ]
            frame = stack(
                [aligned(line, room.width, line.height, self.x_align) for line in lines], _BAR_GAP * self.unit
            )
        else:
            padding = self.unit if design.bars else 0
            inner = structs.replace(room, width=room.width - 2 * padding)
            frame = titles.even_title(typesetter, title, style, inner, self.style.align)
            frame = titles.on_bar(frame, padding, padding, self.styles.ink if design.bars else None)
        return tagged(frame, _TITLE)

    def text(self, text: Inline, role: Role, units: float, width: float, scale: float = 1) -> Frame:
        """Returns a subtitle or a credit, aligned as the title is, in lines of about the same length."""
        if not text:
            return Frame(width, 0)
        smallest = MIN_TYPE_SIZE * min(scale / _SMALLEST_SCALE, 1)
        style = self.text_style(role, max(units * self.unit * self.styles[role].size * scale, smallest))
        padding = style.size * 0.6 if self.design.bars else 0
        measure = width - 2 * padding
        measure = titles.narrowest_measure(self.typesetter, text, style, measure)
        frame = self.typesetter.paragraph(text, style, measure, self.style.align)
        frame = titles.on_bar(frame, padding, padding / 2, self.styles.ink if self.design.bars else None)
        return tagged(aligned(frame, width, frame.height, self.x_align), PARAGRAPH)

    def text_style(self, role: Role, size: float) -> TextStyle:
        """Returns a role's style at just this size, in the background's colour if it is to stand on a bar."""
        style = self.styles.text(role, size).resized(size)
        return structs.replace(style, colour=self.styles.background) if self.design.bars else style


def inset(box: Rectangle, distance: float) -> Rectangle:
    return Rectangle(box.x + distance, box.y + distance, box.width - 2 * distance, box.height - 2 * distance)
