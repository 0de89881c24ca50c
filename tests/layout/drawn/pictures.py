"""Draws part of a page as a small grey picture, and compares two such pictures."""

from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops, ImageFilter, ImageOps

REFERENCES = Path(__file__).parent / "references"
PIXELS_PER_POINT = 2
# Pages are drawn this much larger and then averaged down, which leaves little to the renderer's own anti-aliasing.
OVERSAMPLING = 4
GREY_STEP = 17  # sixteen greys, to keep the files small
# A blur's radius in pixels, and by how many levels out of 255 two pictures so blurred may differ. The narrow blur
# finds what is small and dark, such as a comma, and the wide one what is long and faint, such as a hairline or a tint.
# PDFium 126, 143 and 161 all stay within 6 and 3. Neither tolerance may go below half of `GREY_STEP`.
TOLERANCES = ((1, 18), (3, 9))


def render(pdf, page, cut):
    """`cut` is how many points to leave off the left, bottom, right and top."""
    with pypdfium2.PdfDocument(pdf) as document:
        scale = PIXELS_PER_POINT * OVERSAMPLING
        bitmap = document[page % len(document)].render(scale=scale, crop=cut, grayscale=True)
        return bitmap.to_pil().reduce(OVERSAMPLING)


def trimmed(picture):
    """Without the white below and to the right. The top left corner stays, so pictures of any size line up."""
    _, _, right, bottom = ImageOps.invert(picture).getbbox() or (0, 0, 0, 0)
    return _on_white(picture, (right + 8, bottom + 8))


def save(picture, path):
    steps = picture.point(lambda level: round(level / GREY_STEP))
    steps.putpalette([level for level in range(0, 256, GREY_STEP) for _ in "rgb"])
    steps.save(path, bits=4, optimize=True)


def load(path):
    with Image.open(path) as picture:
        return picture.convert("L")


def differences(expected, actual):
    """A mask that is white wherever the two differ by more than is tolerated."""
    size = max(expected.width, actual.width), max(expected.height, actual.height)
    expected, actual = _on_white(expected, size), _on_white(actual, size)
    mask = Image.new("L", size)
    for radius, tolerance in TOLERANCES:
        blur = ImageFilter.GaussianBlur(radius)
        gap = ImageChops.difference(expected.filter(blur), actual.filter(blur))
        mask = ImageChops.lighter(mask, gap.point([255 * (level > tolerance) for level in range(256)]))
    return mask


def difference_picture(expected, actual, mask):
    """Lost ink is red and new ink is blue, on yellow where it is beyond the tolerance."""
    expected, actual = _on_white(expected, mask.size), _on_white(actual, mask.size)
    overlay = Image.merge("RGB", (actual, ImageChops.darker(expected, actual), expected))
    return Image.composite(Image.blend(overlay, Image.new("RGB", mask.size, "yellow"), 0.3), overlay, mask)


def _on_white(picture, size):
    paper = Image.new("L", size, "white")
    paper.paste(picture)
    return paper
