"""Tells whether a picture is black line art, which would not show on a dark page unless it were given other inks."""

from PIL import Image, ImageStat

_MAX_COLOUR = 6  # of 128: how far its pixels are from grey, on average
_DARK_LEVELS, _PALE_LEVELS = slice(0, 64), slice(224, 256)
_MIN_BLACK_OR_WHITE, _MIN_BLACK = 0.85, 0.2  # as shares of the pixels that it covers
_MAX_COVERED = 0.98  # of its area; any more, and it has a ground of its own
_MIN_ALPHA = 32


def is_black_line_art(image: Image.Image) -> bool:
    """Returns whether an image is black, or black and white with the page showing through."""
    image = image.convert("RGBA")
    covered = image.getchannel("A").point(lambda alpha: 255 * (alpha >= _MIN_ALPHA))
    levels = image.convert("L").histogram(covered)
    count, black, white = sum(levels), sum(levels[_DARK_LEVELS]), sum(levels[_PALE_LEVELS])
    if black <= _MIN_BLACK * count or black + white < _MIN_BLACK_OR_WHITE * count:
        return False
    colour = image.convert("RGB").convert("YCbCr").point(lambda part: abs(part - 128))
    has_a_ground = white and count > _MAX_COVERED * image.width * image.height
    return max(ImageStat.Stat(colour, covered).mean[1:]) < _MAX_COLOUR and not has_a_ground
