"""Works out a theme's CSS colours for a browser's light and dark modes, and for an e-reader's unknown background."""

import colorsys

from publisher.layout.contrast import luminance
from publisher.layout.styles import parse_hex

# Each has a value for light mode and one for dark mode.
NAMED_COLOURS = {
    "text": ("#1b1a18", "#e6e2da"),
    "soft": ("#504d48", "#b5b0a6"),
    "tint": ("#f1efea", "#262523"),
    "paper": ("#fffefb", "#171615"),
}
_DARK, _BRIGHT_ENOUGH, _PALE = 0.2, 0.45, 0.5  # in luminance


def hex_of(colour: tuple[float, float, float]) -> str:
    return "#" + "".join(f"{round(part * 255):02x}" for part in colour)


def dark_mode_colour(colour: str, is_ink: bool = False) -> str:
    """Returns the same hue with light and dark swapped. An ink always comes out bright enough to read."""
    rgb = parse_hex(colour)
    hue, light, saturation = colorsys.rgb_to_hls(*rgb)
    light, saturation = 0.09 + (1 - light) * 0.75, min(saturation, 0.6)
    is_ink |= luminance(rgb) < _DARK
    while is_ink and luminance(colorsys.hls_to_rgb(hue, light, saturation)) < _BRIGHT_ENOUGH:
        light += 0.02
    return hex_of(colorsys.hls_to_rgb(hue, light, saturation))


class BrowserColours:
    """A theme's colours become CSS variables in a web page. `values` collects each one's light and dark value."""

    def __init__(self, own_colours: dict[str, str]) -> None:
        self._own_colours, accent = own_colours, own_colours["accent"]
        accents = NAMED_COLOURS["text"] if accent == "#000000" else (accent, dark_mode_colour(accent, is_ink=True))
        self.values = NAMED_COLOURS | {"accent": accents}

    def ink(self, name: str) -> str:
        name = "text" if name == "none" else name if name in self.values else self._own_colours.get(name, name)
        if name.startswith("#"):
            self.values[f"c{name[1:]}"] = (name, dark_mode_colour(name))
        return f"var(--{name.replace('#', 'c')})"

    def fill(self, name: str) -> str:
        return self.ink(name)


class EReaderColours:
    """On an e-reader, black is the reader's own text colour, and a pale fill lets its own background through."""

    def __init__(self, own_colours: dict[str, str]) -> None:
        self._named = own_colours | {"paper": "#ffffff", "tint": "#eeeeee"}

    def ink(self, name: str) -> str:
        name = self._named.get(name, name)
        return name if name.startswith("#") and name != "#000000" else "currentColor"

    def fill(self, name: str) -> str:
        colour = self._named.get(name, name)
        colour = colour if colour.startswith("#") else "#000000"
        rgb = parse_hex(colour)
        if luminance(rgb) < _PALE:
            return colour
        alpha = min(max(2 * (1 - min(rgb)), 0.01), 1)
        red, green, blue = (round(255 * (1 - (1 - part) / alpha)) for part in rgb)
        return f"rgba({red}, {green}, {blue}, {alpha:.2f})"
