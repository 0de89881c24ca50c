"""The keys of a page style, which gives the pages of a chapter or a section their own colours and art."""

from publisher.game.model.base import Colour, Model
from publisher.media.assets import Picture

_WHITE, _BLACK = "#ffffff", "#000000"
_MID_GREY = 128


def _brightness(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue


class PageStyle(Model, frozen=True, kw_only=True):
    """A chapter or a section asks for a page style with `page`. Other colours follow `paper` and `text`."""

    paper: Colour | None = None
    """The page has this colour, out to its edges. The default is white, or black under pale `text`."""
    text: Colour | None = None
    """Whatever was black has this colour. The default is black, or white on dark `paper`."""
    accent: Colour | None = None
    """This replaces the theme's `accent`."""
    tint: Colour | None = None
    """Tinted boxes and the stripes of tables have this colour."""
    rules: Colour | None = None
    """Rules and frames have this colour."""
    foot: bool = True
    """The page has its number and its running titles."""
    background: Picture | None = None
    """This picture goes behind the text, instead of the book's `background`."""
    crop: bool = False
    """The `background` is cut to fill the page. Otherwise it prints whole."""

    @property
    def has_colours(self) -> bool:
        return any((self.paper, self.text, self.accent, self.tint, self.rules))

    @property
    def paper_colour(self) -> str:
        return self.paper or (_BLACK if self.text and _brightness(self.text) > _MID_GREY else _WHITE)

    @property
    def text_colour(self) -> str:
        return self.text or (_WHITE if _brightness(self.paper_colour) < _MID_GREY else _BLACK)

    @property
    def contrast(self) -> float:
        """Returns how far the text is from the paper in brightness, from 0 to 1."""
        return abs(_brightness(self.text_colour) - _brightness(self.paper_colour)) / 255

    @property
    def is_dark(self) -> bool:
        return _brightness(self.paper_colour) < _brightness(self.text_colour)
