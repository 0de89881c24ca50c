"""Draws what goes round a box's content: its padding, its fill, its frame and the band behind its title."""

from publisher.game.model import Role
from publisher.layout import shapes
from publisher.layout.frame import Frame, Placed, Rectangle, Shape
from publisher.layout.styles import Styles

_ALL_ROUND = ("box", "double", "dashed")  # the frames that have four sides

# These are in ems.
_PADDING, _COMPACT_PADDING = 0.65, 0.45
_PADDING_AT_A_RULE = 0.35  # in a box that has no fill and no sides
_BAND_PADDING = 0.25

_LINE_HEIGHT_ALLOWANCE = 0.75  # of the padding at the sides; less goes over and under, as lines have space of their own

# These are in points.
_INNER_LINE_ROOM = 1.5  # of a double frame
_MAX_CLOSING_RULE = 0.6  # the lower of two `rules` is the lighter
_SLICE_OVERLAP = 0.4  # so that no hairline shows between slices


class BoxBorder:
    """The border of one kind of box, for text of one size. Its `left` is the side on which lines start."""

    def __init__(self, styles: Styles, role: Role, size: float, has_title: bool, is_compact: bool) -> None:
        self.styles, self.role, self.style = styles, role, styles[role]
        style, frame = self.style, self.style.frame
        self.has_band = has_title and style.title_fill != "none"
        is_enclosed = style.fill != "none" or frame in _ALL_ROUND or self.has_band
        side = styles.padding(role, size, _COMPACT_PADDING if is_compact else _PADDING)
        side += _INNER_LINE_ROOM if frame == "double" else 0
        vertical = side * _LINE_HEIGHT_ALLOWANCE
        if not is_enclosed and style.padding is None:
            vertical = size * _PADDING_AT_A_RULE
        self.left = side + style.rule_weight if frame == "bar" else side if is_enclosed else 0
        self.right = side if is_enclosed else 0
        self.bottom = vertical if style.fill != "none" or frame in (*_ALL_ROUND, "rules") else 0
        self.top = vertical + style.rule_weight if frame == "top" else self.bottom
        self.under_title = 0.0  # down to the foot of the band, and from there to the text
        if self.has_band:
            self.top = size * _BAND_PADDING
            self.under_title = self.top + vertical

    @property
    def is_visible(self) -> bool:
        return any((self.left, self.top, self.bottom))

    def whole(self, content: Frame, title_height: float, width: float, content_height: float) -> Frame:
        """Returns a box that is all in one piece."""
        height, is_all_round = self.top + content_height + self.bottom, self.style.frame in _ALL_ROUND
        if is_all_round:
            drawn = shapes.role_border(self.styles, self.role, width, height)
        else:
            drawn = self._square_border(width, height, is_first=True, is_last=True)
        drawn += self._band(title_height, width, height, self.styles.theme.corners if is_all_round else "square")
        return Frame(width, height, [Placed(self.left, self.top, content)], drawn)

    def first_slice(self, content: Frame, title_height: float, width: float, is_last: bool) -> Frame:
        """Returns the top of a box that may be split."""
        height = self.top + content.height + (self.bottom if is_last else 0)
        drawn = self._square_border(width, height, True, is_last) + self._band(title_height, width, height, "square")
        return Frame(width, height, [Placed(self.left, self.top, content)], drawn)

    def later_slice(self, content: Frame, space_before: float, width: float, is_last: bool) -> Frame:
        """Returns any other line or row of a box that may be split."""
        height = space_before + content.height + (self.bottom if is_last else 0)
        drawn = self._square_border(width, height, False, is_last)
        return Frame(width, height, [Placed(self.left, space_before, content)], drawn)

    def _band(self, title_height: float, width: float, box_height: float, corners: str) -> list[Shape]:
        """Returns the band behind the title, whose upper corners are the box's own."""
        if not self.has_band:
            return []
        fill, height = self.styles.colour(self.style.title_fill), min(title_height + 2 * self.top, box_height)
        lower_half = shapes.filled(fill, Rectangle(0, height / 2, width, height / 2))
        return shapes.filled(fill, shapes.border(corners, width, height)) + lower_half

    def _square_border(self, width: float, height: float, is_first: bool, is_last: bool) -> list[Shape]:
        """Returns the fill and the frame with square corners, so that slices join."""
        frame, weight, colour = self.style.frame, self.style.rule_weight, self.styles.rule_colour(self.role)
        drawn_height = height if is_last else height + _SLICE_OVERLAP
        drawn = shapes.filled(self.styles.fill(self.role), Rectangle(0, 0, width, drawn_height))
        if not weight or frame == "none":
            return drawn
        dash = shapes.dashes(weight) if frame == "dashed" else ()
        sides = [weight / 2, width - weight / 2] if frame in _ALL_ROUND else [weight / 2] if frame == "bar" else []
        side_dash = _fitted(dash, height)
        drawn += [shapes.vertical_rule(x, 0, drawn_height, weight, colour, side_dash) for x in sides]
        if is_first and frame != "bar":
            drawn.append(shapes.rule(0, weight / 2, width, weight, colour, dash))
        if is_last and frame not in ("bar", "top"):
            weight = min(weight, _MAX_CLOSING_RULE) if frame == "rules" else weight
            drawn.append(shapes.rule(0, height - weight / 2, width, weight, colour, dash))
        return drawn


def _fitted(dash: tuple[float, ...], length: float) -> tuple[float, ...]:
    """Stretches a pattern of dashes so that a whole number of them fills a length."""
    if not (dash and length):
        return dash
    period = length / max(round(length / sum(dash)), 1)
    return tuple(part * period / sum(dash) for part in dash)
