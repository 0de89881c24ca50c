"""A theme's styles, by role, as layout uses them."""

from msgspec import Struct, structs

from publisher.game import model
from publisher.layout.frame import BLACK, Colour, to_grey
from publisher.text.shaper import FontSpec

SMALLEST = 7.0  # points
WHITE: Colour = (1, 1, 1)
HAIR: Colour = (0.6, 0.6, 0.6)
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
    leading: float
    colour: Colour = BLACK

    def resized(self, size: float) -> "TextStyle":
        return TextStyle(self.font_spec, size, self.leading * size / self.size, self.colour)

    def shrunk(self, natural: float, room: float, smallest: float = SMALLEST) -> "TextStyle":
        """So that text of that `natural` width fits the room, in tenths of a point."""
        return self.resized(max(smallest, int(self.size * room / natural * 10) / 10)) if natural else self

    def with_leading(self, leading: float) -> "TextStyle":
        return TextStyle(self.font_spec, self.size, leading, self.colour)

    def with_font(self, **changes: object) -> "TextStyle":
        return TextStyle(structs.replace(self.font_spec, **changes), self.size, self.leading, self.colour)


def _parsed(colour: str) -> Colour:
    red, green, blue = (round(int(colour[at : at + 2], 16) / 255, 3) for at in (1, 3, 5))
    return red, green, blue


class Styles:
    """Where columns are narrow, the body is set in the theme's narrow face. With `is_grey` every colour is a grey."""

    def __init__(self, theme: model.Theme, is_narrow: bool = False, is_grey: bool = False) -> None:
        self.theme, self.is_grey = theme, is_grey
        self.accent = self.colour(theme.accent)
        self._fonts = {"body": "narrow"} if is_narrow and theme.fonts.narrow else {}
        self._texts: dict[tuple[str, float, float], TextStyle] = {}

    def __getitem__(self, role: model.Role) -> model.Style:
        return self.theme.styles.get(role) or model.Style(place=self.theme.place)

    def colour(self, name: str) -> Colour:
        colour = self.accent if name == "accent" else _COLOURS.get(name) or _parsed(name)
        return to_grey(colour) if self.is_grey else colour

    @property
    def has_colour(self) -> bool:
        inks = [ink for style in self.theme.styles.values() for ink in (style.colour, style.fill, style.rule_colour)]
        return any(len(set(_parsed(ink))) > 1 for ink in (self.theme.accent, *inks) if ink.startswith("#"))

    def fill(self, role: model.Role) -> Colour | None:
        return None if self[role].fill == "none" else self.colour(self[role].fill)

    def ink(self, role: model.Role) -> Colour:
        """Of its rules and its frame."""
        return self.colour(self[role].rule_colour)

    def text(self, role: model.Role, size: float, spacing: float = 1.2) -> TextStyle:
        """`size` is the usual one for where it stands, and `spacing` its leading as a multiple of its size."""
        if (key := (role, size, spacing)) not in self._texts:
            style = self[role]
            font = self._fonts.get(style.font, style.font)
            font_spec = FontSpec(font, style.bold, style.italic, style.capitals, style.figures, style.tracking)
            size = max(size * style.size, SMALLEST)
            self._texts[key] = TextStyle(font_spec, size, size * spacing, self.colour(style.colour))
        return self._texts[key]

    def label(self, size: float = SMALLEST) -> TextStyle:
        return self.text("label", size, 1.25)
