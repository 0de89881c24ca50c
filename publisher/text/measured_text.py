"""Holds a text that has been measured: its runs, the position of each letter, and where its lines may break."""

from array import array
from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import accumulate, chain, compress

from msgspec import Struct

from publisher.text import break_points
from publisher.text.shaper import Font
from publisher.text.spans import Span

_MIN_UNSPACED_WIDTH = 4  # ems; a line may end after any kanji, but a column of single ones is unreadable


class Run(Struct, frozen=True, gc=False):
    """A run is a slice of a text that has one font, one set of styles and one direction."""

    start: int
    end: int
    font: Font
    span: Span
    level: int = 0  # its bidirectional level, which is odd for right to left


class MeasuredText:
    """A measured text has no forced line break in it. Its lengths are in ems."""

    def __init__(self, text: str, runs: list[Run], soft_hyphens: list[int], language: str, is_simple: bool) -> None:
        self.text = text
        self.runs = runs
        self.soft_hyphens = soft_hyphens  # their positions; they have been taken out of `text`
        self.language = language
        self.is_simple = is_simple  # none of its letters joins, stacks or runs from right to left
        self.width = sum([run.font.width(text[run.start : run.end]) for run in runs])
        self.is_plain = is_simple and len(runs) == 1 and runs[0].span.is_plain  # it is only glyphs, of one font

    @cached_property
    def offsets(self) -> Sequence[float]:
        """Returns each letter's distance from the start: `offsets[i]` is the width of the first i letters."""
        widths = [0.0]
        for run in self.runs:
            words = map(run.font.__getitem__, self.text[run.start : run.end].split(" "))
            widths += chain.from_iterable([word.letter_widths for word in words])
            widths.pop()  # the last word has no space after it
        return array("d", list(accumulate(widths)))  # an array takes a quarter of a list's memory

    @cached_property
    def line_starts(self) -> list[int]:
        """Returns each position at which a new line may start, and lastly the text's end."""
        return break_points.line_starts(self.text, self.language)

    @cached_property
    def line_ends(self) -> list[int]:
        """Returns, for each of `line_starts`, where the line before it ends without its trailing spaces."""
        text = self.text
        ends = [start - 1 if text[start - 1] == " " else start for start in self.line_starts]
        if "  " in text:
            words = zip([0, *self.line_starts], ends, strict=False)
            return [start + len(text[start:end].rstrip(" ")) for start, end in words]
        return ends

    def with_notation_whole(self) -> "MeasuredText":
        """Returns the same text with no line starting inside a sum, or between a number and its abbreviation."""
        if not (poor_breaks := break_points.breaks_within_notation(self.text) - {len(self.text)}):
            return self
        other, kept = copy(self), [start not in poor_breaks for start in self.line_starts]
        other.line_starts, other.line_ends = (
            list(compress(self.line_starts, kept)),
            list(compress(self.line_ends, kept)),
        )
        return other

    @cached_property
    def cluster_ends(self) -> list[int]:
        return break_points.cluster_ends(self.text)

    @cached_property
    def longest_word(self) -> float:
        """Returns the width of the widest part that cannot be broken."""
        if self.text.isalnum() and self.is_simple:
            return self.width
        offsets = self.offsets
        minimum = 0 if self.is_simple else min(self.width, _MIN_UNSPACED_WIDTH)
        words = zip([0, *self.line_starts], self.line_ends, strict=False)
        return max([minimum, *(offsets[end] - offsets[start] for start, end in words)])

    @cached_property
    def ink(self) -> tuple[float, float]:
        """Returns how far the glyphs reach above the baseline, and how far below it."""
        above = below = 0.0
        for run in self.runs:
            words = set(self.text[run.start : run.end].split(" "))
            for glyph_id, rise in {(glyph.id, glyph.y_offset) for word in words for glyph in run.font[word].glyphs}:
                top, bottom = run.font.face.ink(glyph_id)
                above = max(above, (top + rise) * run.font.scale)
                below = max(below, (bottom - rise) * run.font.scale)
        return above, below
