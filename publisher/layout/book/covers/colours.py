"""Chooses a cover's colours: its background, and inks that can be read on that."""

from zlib import crc32

from publisher.document.prose import Cover
from publisher.game.model import Role
from publisher.layout.contrast import ink_on, is_dark
from publisher.layout.frame import WHITE, Colour
from publisher.layout.styles import Styles
from publisher.media.assets import Picture
from publisher.media.recolour import Palette, recoloured
from publisher.media.rgb import blend
from publisher.richtext.inline import words_of

_TINT = 0.12  # the share of ink in a fill


def cover_background(styles: Styles, cover: Cover, art_colour: Colour | None) -> Colour:
    """Returns the colour that the author names, or else that of dark art, or else the theme's.

    A theme's own dark colour stays wherever it shows on the front.
    """
    if cover.colour is not None:
        return WHITE if cover.colour == "none" else styles.colour(cover.colour)
    fill = styles.fill("cover") or WHITE
    if art_colour and is_dark(art_colour) and (cover.style == "art" or not is_dark(fill)):
        return art_colour
    return fill


class CoverStyles(Styles):
    """These are a theme's styles on a background. Any colour that could not be read there gives way to `ink`."""

    def __init__(self, styles: Styles, background: Colour) -> None:
        self.background, self._on_paper, design = background, styles, styles.theme.cover
        self.ink = ink_on(background, styles.colour(styles["cover"].colour), styles.accent)
        super().__init__(styles.theme, is_grey=styles.is_grey)
        self.palette = Palette(
            self.ink, background, styles.colour(design.second_colour), styles.colour(design.third_colour)
        )

    def colour(self, name: str) -> Colour:
        colour = self._on_paper.colour(name)
        if name in ("paper", "tint"):
            return self.background if name == "paper" else blend(self.background, self.ink, _TINT)
        return ink_on(self.background, colour, self.ink)

    def fill(self, role: Role) -> Colour | None:
        fill = None if role == "cover" else self._on_paper.fill(role)  # that is the background
        return fill and (self.colour("tint") if is_dark(self.background) and not is_dark(fill) else fill)

    def art(self, cover: Cover) -> Picture | None:
        """Returns the design's picture for a book that has none: the one that is picked, or one chosen by the title."""
        design = self.theme.cover
        if not design.art:
            return None
        index = design.pick - 1 if design.pick else crc32(words_of(cover.opening.title).encode())
        return self.inked(design.art[index % len(design.art)])

    def inked(self, picture: Picture | None) -> Picture | None:
        """Returns one of the design's pictures in the cover's colours."""
        return picture and recoloured(picture, self.palette)
