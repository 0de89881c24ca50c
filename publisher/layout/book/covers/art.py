"""Sets what a cover's design draws: its pictures, its border and its ornament."""

from msgspec import structs

from publisher.layout import shapes
from publisher.layout.frame import DECORATION, Frame, Placed, Shape, aligned, beside
from publisher.layout.styles import Styles
from publisher.media.assets import Picture

_OVERLAP = 0.25  # points by which the pieces of a border overlap, so that no seam shows


def whole(picture: Picture, width: float, height: float) -> Frame:
    """Returns a picture as large as fits this size."""
    return _scaled(picture, min(width / picture.width, height / picture.height))


def cropped(picture: Picture, width: float, height: float) -> Frame:
    """Returns the middle of a picture, which fills this size."""
    art = _scaled(picture, max(width / picture.width, height / picture.height))
    return structs.replace(aligned(art, width, height), is_clipped=True)


def _scaled(picture: Picture, scale: float) -> Frame:
    return Frame(picture.width * scale, picture.height * scale, tag=DECORATION, picture=picture)


def tiled_border(picture: Picture, width: float, height: float, thickness: float) -> Frame:
    """Returns a border made from a picture of three by three tiles: its corners once, and its sides repeated."""

    def tiles(length: float) -> list[tuple[int, float, float]]:
        """Returns which third of the picture each tile along one side shows, where it starts, and its length."""
        count = max(round(length / thickness) - 2, 1)
        step = (length - 2 * thickness) / count
        between = [(1, thickness + index * step, step) for index in range(count)]
        return [(0, 0, thickness), *between, (2, length - thickness, thickness)]

    children = []
    for row, y, tile_height in tiles(height):
        for column, x, tile_width in tiles(width):
            if (row, column) != (1, 1):
                art = Frame(3 * tile_width, 3 * tile_height, picture=picture)
                shown = [Placed(-column * tile_width, -row * tile_height, art)]
                tile = Frame(tile_width + _OVERLAP, tile_height + _OVERLAP, shown, is_clipped=True)
                children.append(Placed(x, y, tile))
    return Frame(width, height, children, tag=DECORATION, is_text=True)  # mirroring would swap its corners


def ornament(styles: Styles, size: float) -> Frame:
    """Returns the `cover` style's ornament: a row of dice of this size, or three smaller shapes."""
    name, colour = styles["cover"].ornament, styles.rule_colour("cover")
    if name == "dice":
        dice = [shapes.faceted_die(die, size, colour, styles.colour("tint")) for die in shapes.STANDARD_DICE]
        return beside(dice, size / 3)
    outline = shapes.badge(name, size / 3, size / 3)
    return beside([Frame(size / 3, size / 3, shapes=[Shape([outline], fill=colour)] if outline else [])] * 3, size / 3)
