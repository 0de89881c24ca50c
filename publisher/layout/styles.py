"""Turns a theme's styles into the fonts, sizes and colours that layout sets text in."""

from msgspec import Struct, structs

from publisher.game import model
from publisher.layout.frame import BLACK, Colour, to_grey
from publisher.text.shaper import FontSpec

MIN_TYPE_SIZE = 7.0  # points
WHITE: Colour = (1, 1, 1)
RULE_GREY: Colour = (0.6, 0.6, 0.6)
_COLOURS: dict[str, Colour] = {
    "text": BLACK,
    "none": BLACK,
    "soft": (0.28, 0.28, 0.28),
    "tint": (0.93, 0.93, 0.93),
    "paper": WHITE,
}


class TextStyle(Struct, frozen=True, cache_hash=True, gc=False):
    font_spec: FontSpec
    size: float
    leading: float  # from one baseline to the next
    colour: Colour = BLACK

    def resized(self, size: float) -> "TextStyle":
        return TextStyle(self.font_spec, size, self.leading * size / self.size, self.colour)

    def shrunk(self, text_width: float, room: float, min_size: float = MIN_TYPE_SIZE) -> "TextStyle":
        """Returns the style at the size, in tenths of a point, at which text that is this wide fits the room."""
        return self.resized(max(min_size, int(self.size * room / text_width * 10) / 10)) if text_width else self

    def with_leading(self, leading: float) -> "TextStyle":
        return TextStyle(self.font_spec, self.size, leading, self.colour)

    def with_font(self, **changes: object) -> "TextStyle":
        return TextStyle(structs.replace(self.font_spec, **changes), self.size, self.leading, self.colour)


def _parse_hex(colour: str) -> Colour:
    red, green, blue = (round(int(colour[start : start + 2], 16) / 255, 3) for start in (1, 3, 5))
    return red, green, blue


class Styles:
    """A theme's styles by role. `is_narrow` sets the body in the narrow face, and `is_grey` greys every colour."""

    def __init__(self, theme: model.Theme, is_narrow: bool = False, is_grey: bool = False) -> None:
        self.theme, self.is_grey = theme, is_grey
        self.accent = self.colour(theme.accent)
        self._fonts = {"body": "narrow"} if is_narrow and theme.fonts.narrow else {}
        self._text_styles: dict[tuple[str, float, float], TextStyle] = {}

    def __getitem__(self, role: model.Role) -> model.Style:
        return self.theme.styles.get(role) or model.Style(place=self.theme.place)

    def colour(self, name: str) -> Colour:
        colour = self.accent if name == "accent" else _COLOURS.get(name) or _parse_hex(name)
        return to_grey(colour) if self.is_grey else colour

    @property
    def has_colour(self) -> bool:
        inks = [ink for style in self.theme.styles.values() for ink in (style.colour, style.fill, style.rule_colour)]
        return any(len(set(_parse_hex(ink))) > 1 for ink in (self.theme.accent, *inks) if ink.startswith("#"))

    def fill(self, role: model.Role) -> Colour | None:
        return None if self[role].fill == "none" else self.colour(self[role].fill)

    def rule_colour(self, role: model.Role) -> Colour:
        return self.colour(self[role].rule_colour)

    def leading(self, role: model.Role, usual: float) -> float:
        """Returns a role's leading as a multiple of its type size, which is `usual` unless the theme gives one."""
        return self[role].leading or usual

    def padding(self, role: model.Role, size: float, usual: float) -> float:
        """Returns a role's padding in points for type of this size. It is `usual` ems unless the theme gives one."""
        ems = self[role].padding
        return size * (usual if ems is None else ems)

    def text(self, role: model.Role, size: float, spacing: float = 1.2) -> TextStyle:
        """Returns a role's text style. The role scales `size`, and `spacing` is the leading as a multiple of it."""
        if (key := (role, size, spacing)) not in self._text_styles:
            style = self[role]
            font = self._fonts.get(style.font, style.font)
            font_spec = FontSpec(font, style.bold, style.italic, style.capitals, style.figures, style.tracking)
            size = max(size * style.size, MIN_TYPE_SIZE)
            self._text_styles[key] = TextStyle(font_spec, size, size * spacing, self.colour(style.colour))
        return self._text_styles[key]

    def label(self, size: float = MIN_TYPE_SIZE) -> TextStyle:
        return self.text("label", size, 1.25)
