"""A text that has been cut into runs: how wide each part of it is, and where its lines may end."""

from array import array
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain

from msgspec import Struct

from publisher.text import break_points
from publisher.text.shaper import Font
from publisher.text.spans import Span

_UNSPACED_WORD = 4  # ems; a line may end after any kanji, but a column of single ones is unreadable


class Run(Struct, frozen=True, gc=False):
    start: int
    end: int
    font: Font
    span: Span
    level: int = 0  # odd from right to left


class MeasuredText:
    """Text with no line end in it. Lengths are in ems."""

    def __init__(self, text: str, runs: list[Run], soft_hyphens: list[int], language: str, is_simple: bool) -> None:
        self.text = text
        self.runs = runs
        self.soft_hyphens = soft_hyphens
        self.language = language
        self.is_simple = is_simple
        self.width = sum([run.font.width(text[run.start : run.end]) for run in runs])
        self.is_plain = is_simple and len(runs) == 1 and runs[0].span.is_only_words

    @cached_property
    def offsets(self) -> Sequence[float]:
        """`edges[i]` is the width of the first i letters."""
        widths = [0.0]
        for run in self.runs:
            words = map(run.font.__getitem__, self.text[run.start : run.end].split(" "))
            widths += chain.from_iterable([word.letter_widths for word in words])
            widths.pop()  # the last word has no space after it
        return array("d", list(accumulate(widths)))  # a quarter of a list's size

    @cached_property
    def starts(self) -> list[int]:
        """Where a new line may start."""
        return break_points.line_starts(self.text, self.language)

    @cached_property
    def ends(self) -> list[int]:
        """Where the line before each of those ends, without its spaces."""
        text = self.text
        ends = [start - 1 if text[start - 1] == " " else start for start in self.starts]
        if "  " in text:
            return [
                start + len(text[start:end].rstrip(" ")) for start, end in zip([0, *self.starts], ends, strict=False)
            ]
        return ends

    @cached_property
    def cluster_ends(self) -> list[int]:
        return break_points.cluster_ends(self.text)

    @cached_property
    def longest_word(self) -> float:
        if self.text.isalnum() and self.is_simple:
            return self.width
        offsets, least = self.offsets, 0 if self.is_simple else min(self.width, _UNSPACED_WORD)
        ends = zip([0, *self.starts], self.ends, strict=False)
        return max([least, *(offsets[end] - offsets[start] for start, end in ends)])

    @cached_property
    def ink(self) -> tuple[float, float]:
        """How far it reaches above the baseline, and below it."""
        above = below = 0.0
        for run in self.runs:
            words = set(self.text[run.start : run.end].split(" "))
            for glyph, raised in {(glyph.id, glyph.y_offset) for word in words for glyph in run.font[word].glyphs}:
                top, bottom = run.font.face.ink(glyph)
                above = max(above, (top + raised) * run.font.scale)
                below = max(below, (bottom - raised) * run.font.scale)
        return above, below
