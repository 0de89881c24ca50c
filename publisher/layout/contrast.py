"""Decides whether text can be read on a fill, and which colour it takes if it cannot."""

from publisher.layout.frame import BLACK, WHITE, Colour

# These are ratios of contrast, as the Web Content Accessibility Guidelines reckon them.
_CONTRAST_FOR_BLACK = 4.5
_CONTRAST_FOR_A_COLOUR = 3.0  # which somebody chose, so it is kept longer


def luminance(colour: Colour) -> float:
    """Returns how much light a colour gives, from 0 for black to 1 for white."""
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in colour)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def is_dark(fill: Colour) -> bool:
    """Returns whether white stands out more than black against a fill."""
    return _contrast(WHITE, fill) >= _contrast(BLACK, fill)


def shows_on(ink: Colour, fill: Colour) -> bool:
    """Returns whether text in an ink can be read on a fill."""
    return _contrast(ink, fill) >= (_CONTRAST_FOR_BLACK if ink == BLACK else _CONTRAST_FOR_A_COLOUR)


def ink_on(fill: Colour, *inks: Colour) -> Colour:
    """Returns the first of the inks that can be read on a fill, or else white or black."""
    return next((ink for ink in inks if shows_on(ink, fill)), WHITE if is_dark(fill) else BLACK)


def _contrast(first: Colour, second: Colour) -> float:
    darker, lighter = sorted((luminance(first), luminance(second)))
    return (lighter + 0.05) / (darker + 0.05)
