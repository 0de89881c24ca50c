"""Shaped words as glyphs that spell out their text, so that every viewer copies and finds it as it was typed.

Viewers rebuild text from where its glyphs stand, and take a mark that is moved off its place for another word or
line. So such a mark is drawn as an outline, and the letter under it stands for them both.
"""

from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from publisher.export.pdf.fonts import EmbeddedFace
from publisher.export.pdf.objects import number
from publisher.text.shaper import Font, Glyph, cluster_ends_by_start

# Each byte as it is written between brackets. A page's code is a template, so % is escaped too.
_BYTES = tuple(f"\\{byte:03o}" if byte in b"()\\\r\n%" else chr(byte) for byte in range(256))
_NO_TEXT = "\u200b"  # every glyph must stand for something
_INVISIBLE = "\u200b\ufeff\u2060\u034f\u200c\u200d\u200e\u200f\0"


class Mark(NamedTuple):
    """In ems from the left end of its word's baseline."""

    glyph: int
    x: float
    y: float
    glyphs_before: int


class Words(dict[str, str]):
    """Each word of one font and size, as what goes between `[(` and `)]TJ`."""

    def __init__(self, font: Font, size: float, embedded: EmbeddedFace) -> None:
        self.font, self.size, self.embedded = font, size, embedded
        self.selection = f"/{embedded.name} {size:.4g} Tf"
        self.tracking = font.tracking * size / font.scale
        self.marks: dict[str, list[Mark]] = {}  # of the words that have any
        self._letter = cache(lambda glyph, letter: self._cluster([glyph], letter))

    def __missing__(self, text: str) -> str:
        word = self.font[text]
        if word.cluster_starts is None:
            shown = self[text] = "".join(map(self._letter, word.glyphs, text))
        else:
            shown = self[text] = self._clusters(text, word.glyphs, word.cluster_starts)
        return shown

    def _clusters(self, text: str, every: list[Glyph], starts: list[int]) -> str:
        pieces, x, ends = list[str](), 0.0, cluster_ends_by_start(starts, len(text))
        for start, cluster in groupby(zip(starts, every, strict=True), itemgetter(0)):
            glyphs = [glyph for _, glyph in cluster]
            has_base = len(glyphs) > 1 and any(glyph.advance for glyph in glyphs)
            shown = []
            for glyph in glyphs:
                if has_base and not glyph.advance and (glyph.x_offset or glyph.y_offset):
                    mark = Mark(glyph.id, x + glyph.x_offset, glyph.y_offset, len(pieces))
                    self.marks.setdefault(text, []).append(mark)
                else:
                    shown.append(glyph)
                x += glyph.advance
            pieces.append(self._cluster(shown, text[start : ends[start]]))
        return "".join(pieces)

    def with_space(self, shown: str) -> str:
        """After a line's last word, where it moves nothing."""
        if not self.font[" "].has_all_glyphs:
            return shown
        if self.font.is_right_to_left:
            return f"){round(self.font.space_width * 1000)}({self[' ']}{shown}"
        return shown + self[" "]

    def _cluster(self, glyphs: list[Glyph], text: str) -> str:
        """Where its glyphs cannot spell out its text, it says outright what its text is."""
        shares = [text]
        if self.font.is_right_to_left and len(text) > len(glyphs) and self._blank:
            # Viewers would turn round the letters that share a glyph.
            glyphs = [self._blank] * (len(text) - len(glyphs)) + glyphs
        if len(glyphs) > 1:
            shares = [*text[: len(glyphs) - 1], text[len(glyphs) - 1 :]]
            shares = [share or _NO_TEXT for share in shares] + [_NO_TEXT] * (len(glyphs) - len(shares))
            shares = shares[::-1] if self.font.is_right_to_left else shares
        codes = [self.embedded.code(glyph.id, share) for glyph, share in zip(glyphs, shares, strict=True)]
        shown = "".join(map(self._glyph, glyphs, codes))
        if len(text) >= len(glyphs) and [self.embedded.texts[code] for code in codes] == shares:
            return shown
        return f")]TJ/Span<</ActualText<feff{text.encode('utf-16-be').hex()}>>>BDC[({shown})]TJ EMC[("

    @cached_property
    def _blank(self) -> Glyph | None:
        """A glyph with no ink and no width, if the face has one."""
        face = self.font.face
        found = filter(None, map(face.hb_font.get_nominal_glyph, map(ord, _INVISIBLE)))
        return next((Glyph(one, 0, 0, 0, 0) for one in found if not (face.advance(one) or any(face.ink(one)))), None)

    def _glyph(self, glyph: Glyph, code: int) -> str:
        shown = _BYTES[code >> 8] + _BYTES[code & 255]
        before = round(-glyph.x_offset * 1000)
        after = round(self.embedded.widths[code] - glyph.advance * 1000) - before
        if before:
            shown = f"){before}({shown}"
        if after:
            shown = f"{shown}){after}("
        return f")]TJ {number(glyph.y_offset * self.size)} Ts[({shown})]TJ 0 Ts[(" if glyph.y_offset else shown
