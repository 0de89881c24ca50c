"""One column of pieces on the page's grid: how far down each reaches, and where each is drawn."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from publisher.layout import shapes
from publisher.layout.book.fragments import Fragment, Growth
from publisher.layout.frame import Frame, Placed, stack

_SQUEEZE = 0.12  # lines, by which the space over a piece may shrink to meet the grid
_RISE = 0.44  # lines, by which a heading may stand above the top of a column


class Give(Struct, frozen=True, gc=False):
    """The lines by which a column can stretch: with a picture that fills, in its tables, and in its gaps."""

    filler: Growth | None = None
    rows: int = 0
    gaps: int = 0

    def with_that_of(self, fragment: Fragment) -> "Give":
        if (growth := fragment.growth) and growth.least:
            return Give(self.filler or growth, self.rows, self.gaps)
        return Give(self.filler, self.rows + (growth.most if growth else 0), self.gaps + fragment.give)


class Stretch(Struct, frozen=True, gc=False):
    """The lines that each of those takes, and those that are left empty."""

    filled: int
    rows: int
    gaps: int
    left: float


class Stacked(NamedTuple):
    """`reaches` has the foot of each piece that fits, with the notes so far; `gives` what they can stretch by."""

    reaches: list[float]
    gives: list[Give]


def on_grid(y: float, line: float) -> float:
    return ceil(y / line - _SQUEEZE) * line


def _start(first: Fragment, top: float, line: float) -> float:
    rise = (_RISE - _SQUEEZE) * line if first.kind == "heading" and first.lead else 0
    return top + (first.repeat.height if first.repeat else 0) - first.before - rise


def stacked(fragments: Sequence[Fragment], start: int, end: int, top: float, bottom: float, line: float) -> Stacked:
    first = fragments[start]
    y = _start(first, top, line)
    reaches: list[float] = []
    gives: list[Give] = []
    give = Give(gaps=0 if first.is_unseen else -first.give)  # no gap is added at the top of a column
    highest = top - _RISE * line
    notes = 0.0
    bottom += 0.01
    for fragment in fragments[start:end]:
        y += fragment.before
        if (lead := fragment.lead) is not None:
            y = max(ceil((y + lead) / line - _SQUEEZE) * line - lead, highest)
        y += fragment.frame.height
        if fragment.notes:
            notes += sum([note.height for note in fragment.notes])
        if y + notes + fragment.overhang > bottom:
            break
        if fragment.give or fragment.growth:
            give = give.with_that_of(fragment)
        reaches.append(y + notes)
        gives.append(give)
    return Stacked(reaches, gives)


class Column(Struct, frozen=True, gc=False):
    fragments: Sequence[Fragment]
    top: float
    reach: float
    give: Give

    def stretch_to(self, bottom: float, line: float) -> Stretch:
        """To end level. Gaps are widened last, and not at all if that would be only half a cure."""
        slack, filler, rows, gaps = (bottom - self.reach) / line, self.give.filler, self.give.rows, self.give.gaps
        lines = int(slack + 0.01)
        filled = min(lines, filler.most) if filler and lines >= filler.least else 0
        rows = min(lines - filled, rows)
        lines -= filled + rows
        gaps = min(lines, gaps) if lines <= gaps + 2 else 0
        return Stretch(filled, rows, gaps, slack - filled - rows - gaps)

    def _frames(self, stretch: Stretch, line: float) -> list[Frame]:
        """Tables share their lines by how many each can take, in whole lines for the grid's sake."""
        frames, filled, rows, most = [], stretch.filled, stretch.rows, self.give.rows
        for fragment in self.fragments:
            lines = 0
            if (growth := fragment.growth) and growth.least:
                lines, filled = filled, 0
            elif growth:
                lines = round(rows * growth.most / most)
                rows, most = rows - lines, most - growth.most
            frames.append(growth.grown(lines * line) if growth and lines else fragment.frame)
        return frames

    def drawn(self, x: float, down: float, bottom: float, notes_bottom: float, line: float) -> list[Placed]:
        """`down` is how far its band has been moved."""
        fragments, top, stretch = self.fragments, self.top + down, self.stretch_to(bottom - down, line)
        extra, first, frames = self._shared(stretch.gaps), fragments[0], self._frames(stretch, line)
        y = _start(first, top, line)
        tops: list[float] = []
        gaps: list[int] = []  # above the blocks since the last piece that met the grid
        for index, fragment in enumerate(fragments):
            y += fragment.before + extra.get(index, 0) * line
            if fragment.lead is not None:
                met = max(on_grid(y + fragment.lead, line) - fragment.lead, top - _RISE * line)
                _share_out(tops, gaps, (met - y) * len(gaps) / (len(gaps) + 1))
                y, gaps = met, []
            elif (
                fragment.kind == "block" and index and fragments[index - 1].kind != "heading" and not fragment.is_unseen
            ):
                gaps.append(index)
            tops.append(y)
            y += frames[index].height
        notes = [note for fragment in fragments for note in fragment.notes]
        if stretch.left < 1 and not notes:
            _share_out(tops, gaps, stretch.left * line)
        children = [Placed(x, top, first.repeat)] if first.repeat else []
        children += [Placed(x, own, frame) for frame, own in zip(frames, tops, strict=True)]
        if notes:
            foot = stack(notes)  # the rule lies in the space that each note has above it
            ruled = Frame(foot.width, foot.height, [Placed(0, 0, foot)], [shapes.rule(0, 3, foot.width / 3)])
            children.append(Placed(x, notes_bottom - foot.height, ruled))
        return children

    def _shared(self, lines: int) -> dict[int, int]:
        """By piece. Headings take the first, and nothing takes a second while another has none."""
        chances = [
            (turn, fragment.kind != "heading", -index)
            for index, fragment in enumerate(self.fragments if lines else ())
            for turn in range(fragment.give if index else 0)
        ]
        extra: dict[int, int] = {}
        for _, _, index in sorted(chances)[:lines]:
            extra[-index] = extra.get(-index, 0) + 1
        return extra


def _share_out(tops: list[float], gaps: list[int], slack: float) -> None:
    """So that a block stands midway between its neighbours."""
    for gap in gaps if slack > 0 else ():
        for index in range(gap, len(tops)):
            tops[index] += slack / len(gaps)
