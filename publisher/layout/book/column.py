"""Stacks fragments down one column on the baseline grid, stretches the column to end level, and draws it."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from publisher.layout import shapes
from publisher.layout.book.fragments import Fragment, Growth
from publisher.layout.frame import EPSILON, Frame, Placed, stack

_MAX_SQUEEZE = 0.12  # lines by which the space over a fragment may shrink to meet the grid
_MAX_RISE = 0.44  # lines by which a heading may stand above the top of a column


class StretchLimits(Struct, frozen=True, gc=False):
    """The lines by which a column can stretch: with a filler picture, in its tables, and in its gaps."""

    filler: Growth | None = None
    table_lines: int = 0
    gap_lines: int = 0

    def including(self, fragment: Fragment) -> "StretchLimits":
        if (growth := fragment.growth) and growth.min_lines:
            return StretchLimits(self.filler or growth, self.table_lines, self.gap_lines)
        table_lines = self.table_lines + (growth.max_lines if growth else 0)
        return StretchLimits(self.filler, table_lines, self.gap_lines + fragment.max_extra_lines)


class Stretch(Struct, frozen=True, gc=False):
    """How a column's spare lines are shared out."""

    filler_lines: int
    table_lines: int
    gap_lines: int
    empty_lines: float


class ColumnEndings(NamedTuple):
    """For each fragment that fits in a column, the state of the column if it ends there."""

    bottoms: list[float]  # counting the footnotes so far
    limits: list[StretchLimits]


def snap_to_grid(y: float, leading: float) -> float:
    return ceil(y / leading - _MAX_SQUEEZE) * leading


def column_endings(
    fragments: Sequence[Fragment], start: int, end: int, top: float, bottom: float, leading: float
) -> ColumnEndings:
    """Stacks `fragments[start:end]` from `top` for as long as they stay above `bottom`."""
    first = fragments[start]
    y = _starting_y(first, top, leading)
    bottoms: list[float] = []
    all_limits: list[StretchLimits] = []
    limits = StretchLimits(gap_lines=0 if first.is_placeholder else -first.max_extra_lines)  # no gap opens at the top
    highest = top - _MAX_RISE * leading
    footnotes_height = 0.0
    bottom += EPSILON
    for fragment in fragments[start:end]:
        y += fragment.space_before
        if (offset := fragment.grid_offset) is not None:  # `snap_to_grid`, written out for speed
            y = max(ceil((y + offset) / leading - _MAX_SQUEEZE) * leading - offset, highest)
        y += fragment.frame.height
        if fragment.footnotes:
            footnotes_height += sum([note.height for note in fragment.footnotes])
        if y + footnotes_height + fragment.overhang > bottom:
            break
        if fragment.max_extra_lines or fragment.growth:
            limits = limits.including(fragment)
        bottoms.append(y + footnotes_height)
        all_limits.append(limits)
    return ColumnEndings(bottoms, all_limits)


class FilledColumn(Struct, frozen=True, gc=False):
    fragments: Sequence[Fragment]
    top: float
    bottom: float  # before it is stretched
    limits: StretchLimits

    def stretch_to(self, bottom: float, leading: float) -> Stretch:
        """Shares out the spare lines above `bottom`. Gaps open last, and not at all if a hole would still be left."""
        limits, slack = self.limits, (bottom - self.bottom) / leading
        lines, filler = int(slack + EPSILON), limits.filler
        filler_lines = min(lines, filler.max_lines) if filler and lines >= filler.min_lines else 0
        table_lines = min(lines - filler_lines, limits.table_lines)
        lines -= filler_lines + table_lines
        gap_lines = min(lines, limits.gap_lines) if lines <= limits.gap_lines + 2 else 0
        return Stretch(filler_lines, table_lines, gap_lines, slack - filler_lines - table_lines - gap_lines)

    def draw(self, x: float, shift: float, bottom: float, footnotes_bottom: float, leading: float) -> list[Placed]:
        """Returns the column's frames, stretched towards `bottom`. `shift` is how far its band has been moved down."""
        fragments, top, stretch = self.fragments, self.top + shift, self.stretch_to(bottom - shift, leading)
        extra_lines, frames = self._extra_lines(stretch.gap_lines), self._grown_frames(stretch, leading)
        first = fragments[0]
        y = _starting_y(first, top, leading)
        tops: list[float] = []
        blocks: list[int] = []  # those since the last fragment that met the grid, by index
        for index, fragment in enumerate(fragments):
            y += fragment.space_before + extra_lines.get(index, 0) * leading
            if (offset := fragment.grid_offset) is not None:
                snapped = max(snap_to_grid(y + offset, leading) - offset, top - _MAX_RISE * leading)
                _spread_slack(tops, blocks, (snapped - y) * len(blocks) / (len(blocks) + 1))
                y, blocks = snapped, []
            elif (
                fragment.kind == "block"
                and index
                and fragments[index - 1].kind != "heading"
                and not fragment.is_placeholder
            ):
                blocks.append(index)
            tops.append(y)
            y += frames[index].height
        footnotes = [note for fragment in fragments for note in fragment.footnotes]
        if stretch.empty_lines < 1 and not footnotes:
            _spread_slack(tops, blocks, stretch.empty_lines * leading)
        children = [Placed(x, top, first.repeated_head)] if first.repeated_head else []
        children += [Placed(x, frame_top, frame) for frame, frame_top in zip(frames, tops, strict=True)]
        if footnotes:
            notes = stack(footnotes)  # the rule lies in the space that each note has above it
            ruled = Frame(notes.width, notes.height, [Placed(0, 0, notes)], [shapes.rule(0, 3, notes.width / 3)])
            children.append(Placed(x, footnotes_bottom - notes.height, ruled))
        return children

    def _grown_frames(self, stretch: Stretch, leading: float) -> list[Frame]:
        """Returns each fragment's frame after stretching. Tables share whole lines, by how many each can take."""
        frames, filler_lines = [], stretch.filler_lines
        table_lines, table_limit = stretch.table_lines, self.limits.table_lines
        for fragment in self.fragments:
            lines = 0
            if (growth := fragment.growth) and growth.min_lines:
                lines, filler_lines = filler_lines, 0
            elif growth:
                lines = round(table_lines * growth.max_lines / table_limit)
                table_lines, table_limit = table_lines - lines, table_limit - growth.max_lines
            frames.append(growth.grown(lines * leading) if growth and lines else fragment.frame)
        return frames

    def _extra_lines(self, total: int) -> dict[int, int]:
        """Returns the blank lines to add above each fragment, by index. Headings come first in each round."""
        claims = [
            (turn, fragment.kind != "heading", -index)
            for index, fragment in enumerate(self.fragments if total else ())
            for turn in range(fragment.max_extra_lines if index else 0)
        ]
        extra: dict[int, int] = {}
        for _, _, negated_index in sorted(claims)[:total]:
            extra[-negated_index] = extra.get(-negated_index, 0) + 1
        return extra


def _starting_y(first: Fragment, top: float, leading: float) -> float:
    """Returns the y to start stacking from, so that the first fragment's space before it is cancelled."""
    rise = (_MAX_RISE - _MAX_SQUEEZE) * leading if first.kind == "heading" and first.grid_offset else 0
    return top + (first.repeated_head.height if first.repeated_head else 0) - first.space_before - rise


def _spread_slack(tops: list[float], blocks: list[int], slack: float) -> None:
    """Shares some slack among the gaps above those blocks, so that each stands midway between its neighbours."""
    for block in blocks if slack > 0 else ():
        for index in range(block, len(tops)):
            tops[index] += slack / len(blocks)
