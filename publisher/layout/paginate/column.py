"""Stacks fragments down one column, each with its own space above it, and draws the column."""

from collections.abc import Sequence

from msgspec import Struct

from publisher.layout import shapes
from publisher.layout.frame import EPSILON, Frame, Placed, stack
from publisher.layout.paginate.fragments import Filler, Fragment


def column_bottoms(fragments: Sequence[Fragment], top: float, bottom: float) -> list[float]:
    """Returns where a column would end after each fragment, with its footnotes, for as many as fit above `bottom`."""
    y, least_space, bottoms = _starting_y(fragments[0], top), 0.0, []
    bottom += EPSILON
    for fragment in fragments:
        y += (max(least_space, fragment.space_before) if least_space else fragment.space_before) + fragment.frame.height
        least_space = fragment.space_after
        if fragment.footnotes:
            y += sum([note.height for note in fragment.footnotes])
        if y + fragment.overhang > bottom:
            break
        bottoms.append(y)
    return bottoms


class FilledColumn(Struct, frozen=True, gc=False):
    fragments: Sequence[Fragment]
    top: float
    bottom: float  # without its filler
    filler: Filler | None  # the first among its fragments, which is the only one that may print

    def filler_height(self, bottom: float) -> float:
        """Returns how much of the room above `bottom` is taken by a filler picture."""
        room = bottom - self.bottom
        return min(room, self.filler.max_height) if self.filler and room >= self.filler.min_height else 0

    def empty_height(self, bottom: float) -> float:
        """Returns how far short of `bottom` the column ends."""
        return bottom - self.bottom - self.filler_height(bottom)

    def draw(self, x: float, bottom: float, footnotes_bottom: float) -> list[Placed]:
        """Returns the column's frames, with its filler picture if there is room for that above `bottom`."""
        first, filler_height = self.fragments[0], self.filler_height(bottom)
        children = [Placed(x, self.top, first.repeated_head)] if first.repeated_head else []
        y, least_space = _starting_y(first, self.top), 0.0
        for fragment in self.fragments:
            frame = fragment.frame
            if fragment.filler and filler_height:
                frame, filler_height = fragment.filler.set_at(filler_height), 0
            y += max(least_space, fragment.space_before)
            children.append(Placed(x, y, frame))
            y, least_space = y + frame.height, fragment.space_after
        if footnotes := [note for fragment in self.fragments for note in fragment.footnotes]:
            notes = stack(footnotes)  # the rule lies in the space that each note has above it
            ruled = Frame(notes.width, notes.height, [Placed(0, 0, notes)], [shapes.rule(0, 3, notes.width / 3)])
            children.append(Placed(x, footnotes_bottom - notes.height, ruled))
        return children


def _starting_y(first: Fragment, top: float) -> float:
    """Returns the y to start stacking from, so that the first fragment's space before it is cancelled."""
    return top + (first.repeated_head.height if first.repeated_head else 0) - first.space_before
