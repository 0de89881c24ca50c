"""Pages for a language that runs from right to left. All is laid out from the left, and then turned over here."""

from msgspec import structs

from publisher.layout.frame import Contour, Field, Frame, Placed, Rectangle, Shape

_REMEMBERED = 50_000


class Mirror:
    """What is shared before is still shared after."""

    def __init__(self) -> None:
        self._images: dict[Frame, Frame] = {}

    def reflect(self, frame: Frame) -> Frame:
        if frame.is_text or frame.is_sideways:
            return frame
        if frame not in self._images:
            if len(self._images) > _REMEMBERED:
                self._images.clear()
            width, mark = frame.width, frame.mark
            if isinstance(mark, Field):
                mark = structs.replace(mark, appearance=self.reflect(mark.appearance), alignment=1 - mark.alignment)
            children = [
                Placed(width - one.x - one.frame.width, one.y, self.reflect(one.frame)) for one in frame.children
            ]
            shapes = [_reflected(shape, width) for shape in frame.shapes]
            self._images[frame] = structs.replace(frame, children=children, shapes=shapes, mark=mark)
        return self._images[frame]


def _reflected(shape: Shape, width: float) -> Shape:
    def outline(one: Contour | Rectangle) -> Contour | Rectangle:
        if isinstance(one, Rectangle):
            return structs.replace(one, x=width - one.x - one.width)
        moves = tuple([(width - x, y) for x, y in move] for move in one.moves)
        return Contour((width - one.start[0], one.start[1]), moves, one.is_closed)

    return structs.replace(shape, outlines=[outline(one) for one in shape.outlines])
