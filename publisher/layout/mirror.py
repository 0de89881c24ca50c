"""Mirrors pages for a language that runs from right to left. All layout is done from the left, and then flipped."""

from msgspec import structs

from publisher.layout.frame import Contour, Field, Frame, Placed, Rectangle, Shape

_MAX_CACHED = 50_000  # frames


class Mirror:
    """A mirror flips frames from left to right. One that is placed many times is flipped once, to keep files small."""

    def __init__(self) -> None:
        self._reflections: dict[Frame, Frame] = {}

    def reflect(self, frame: Frame) -> Frame:
        if frame.is_text:
            return frame
        if frame.is_sideways:  # it keeps its turn, and its content is flipped along the lines of text
            children = [Placed(child.x, child.y, self.reflect(child.frame)) for child in frame.children]
            return structs.replace(frame, children=children)
        if frame not in self._reflections:
            if len(self._reflections) > _MAX_CACHED:
                self._reflections.clear()
            width, mark = frame.width, frame.mark
            if isinstance(mark, Field):
                mark = structs.replace(mark, appearance=self.reflect(mark.appearance), alignment=1 - mark.alignment)
            children = [
                Placed(width - child.x - child.frame.width, child.y, self.reflect(child.frame))
                for child in frame.children
            ]
            shapes = [_reflect_shape(shape, width) for shape in frame.shapes]
            self._reflections[frame] = structs.replace(frame, children=children, shapes=shapes, mark=mark)
        return self._reflections[frame]


def _reflect_shape(shape: Shape, width: float) -> Shape:
    return structs.replace(shape, outlines=[_reflect_outline(outline, width) for outline in shape.outlines])


def _reflect_outline(outline: Contour | Rectangle, width: float) -> Contour | Rectangle:
    if isinstance(outline, Rectangle):
        return structs.replace(outline, x=width - outline.x - outline.width)
    moves = tuple([(width - x, y) for x, y in move] for move in outline.moves)
    return Contour((width - outline.start[0], outline.start[1]), moves, outline.is_closed)
