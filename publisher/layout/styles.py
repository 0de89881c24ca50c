"""A theme's styles, by role, as layout uses them."""

from msgspec import Struct, structs

from publisher.content import model
from publisher.layout.frame import BLACK, Colour
from publisher.text.shaping import Voice

SMALLEST = 7.0  # points
WHITE: Colour = (1, 1, 1)
HAIR: Colour = (0.6, 0.6, 0.6)
_COLOURS: dict[str, Colour] = {"text": BLACK, "soft": (0.28, 0.28, 0.28), "tint": (0.93, 0.93, 0.93)}


class TextStyle(Struct, frozen=True, cache_hash=True, gc=False):
    voice: Voice
    size: float
    leading: float
    colour: Colour = BLACK

    def resized(self, size: float) -> "TextStyle":
        return TextStyle(self.voice, size, self.leading * size / self.size, self.colour)

    def with_leading(self, leading: float) -> "TextStyle":
        return TextStyle(self.voice, self.size, leading, self.colour)

    def with_voice(self, **changes: object) -> "TextStyle":
        return TextStyle(structs.replace(self.voice, **changes), self.size, self.leading, self.colour)


class Styles:
    def __init__(self, theme: model.Theme) -> None:
        self.theme = theme
        red, green, blue = (round(int(theme.accent[at : at + 2], 16) / 255, 3) for at in (1, 3, 5))
        self.accent: Colour = (red, green, blue)
        self._texts: dict[tuple[str, float, float], TextStyle] = {}

    def __getitem__(self, role: model.Role) -> model.Style:
        return self.theme.styles.get(role) or model.Style(place=self.theme.place)

    def colour(self, name: str) -> Colour:
        return self.accent if name == "accent" else _COLOURS[name]

    def fill(self, role: model.Role) -> Colour | None:
        return None if self[role].fill == "none" else self.colour(self[role].fill)

    def text(self, role: model.Role, size: float, spacing: float = 1.2) -> TextStyle:
        """`size` is the usual one for where it stands, and `spacing` its leading as a multiple of its size."""
        if (key := (role, size, spacing)) not in self._texts:
            style = self[role]
            voice = Voice(style.font, style.bold, style.italic, style.capitals, style.figures, style.tracking)
            size = max(size * style.size, SMALLEST)
            self._texts[key] = TextStyle(voice, size, size * spacing, self.colour(style.colour))
        return self._texts[key]

    def label(self, size: float = SMALLEST) -> TextStyle:
        return self.text("label", size, 1.25)
