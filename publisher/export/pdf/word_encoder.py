"""Encodes shaped words as PDF strings, so that every viewer copies and finds their text as it was typed.

Viewers rebuild text from where its glyphs stand, and take an accent that is moved off its place for another word or
line. So such an accent is drawn as an outline, and the letter under it stands for them both.
"""

from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from publisher.export.pdf.fonts import EmbeddedFace
from publisher.export.pdf.objects import number
from publisher.text.shaper import Font, Glyph, cluster_ends_by_start

# Each byte as it is written between brackets. A page's code is a template, so % is escaped too.
_ESCAPED_BYTES = tuple(f"\\{byte:03o}" if byte in b"()\\\r\n%" else chr(byte) for byte in range(256))
_NO_TEXT = "\u200b"  # every glyph must stand for something
_INVISIBLE = "\u200b\ufeff\u2060\u034f\u200c\u200d\u200e\u200f\0"


class OutlinedAccent(NamedTuple):
    """An outlined accent's position is in ems from the left end of its word's baseline."""

    glyph: int
    x: float
    y: float
    glyphs_before: int


class WordEncoder(dict[str, str]):
    """The encoder is for one font and size. `encoder[word]` is what goes between `[(` and `)]TJ` to show the word."""

    def __init__(self, font: Font, size: float, embedded: EmbeddedFace) -> None:
        self.font, self.size, self.embedded = font, size, embedded
        self.select_font_code = f"/{embedded.name} {size:.4g} Tf"
        self.tracking = font.tracking * size / font.scale
        self.accents: dict[str, list[OutlinedAccent]] = {}  # by word, for those that have any
        self._encode_letter = cache(lambda glyph, letter: self._encode_cluster([glyph], letter))

    def __missing__(self, text: str) -> str:
        word = self.font[text]
        if word.cluster_starts is None:
            encoded = self[text] = "".join(map(self._encode_letter, word.glyphs, text))
        else:
            encoded = self[text] = self._encode_clusters(text, word.glyphs, word.cluster_starts)
        return encoded

    def _encode_clusters(self, text: str, word_glyphs: list[Glyph], starts: list[int]) -> str:
        pieces, x, ends = list[str](), 0.0, cluster_ends_by_start(starts, len(text))
        for start, cluster in groupby(zip(starts, word_glyphs, strict=True), itemgetter(0)):
            glyphs = [glyph for _, glyph in cluster]
            has_base = len(glyphs) > 1 and any(glyph.advance for glyph in glyphs)
            in_string = []
            for glyph in glyphs:
                if has_base and not glyph.advance and (glyph.x_offset or glyph.y_offset):
                    accent = OutlinedAccent(glyph.id, x + glyph.x_offset, glyph.y_offset, len(pieces))
                    self.accents.setdefault(text, []).append(accent)
                else:
                    in_string.append(glyph)
                x += glyph.advance
            pieces.append(self._encode_cluster(in_string, text[start : ends[start]]))
        return "".join(pieces)

    def with_space(self, encoded: str) -> str:
        """Adds a space after a line's last word, in such a way that no glyph moves."""
        if not self.font[" "].has_all_glyphs:
            return encoded
        if self.font.is_right_to_left:
            return f"){round(self.font.space_width * 1000)}({self[' ']}{encoded}"
        return encoded + self[" "]

    def _encode_cluster(self, glyphs: list[Glyph], text: str) -> str:
        """Encodes the glyphs that stand for `text`. If they cannot spell it out, it is given as `/ActualText`."""
        glyph_texts = [text]
        if self.font.is_right_to_left and len(text) > len(glyphs) and self._blank:
            # Viewers would turn round the letters that share a glyph.
            glyphs = [self._blank] * (len(text) - len(glyphs)) + glyphs
        if len(glyphs) > 1:
            # Each glyph takes a letter, and the last takes all that are left.
            last = len(glyphs) - 1
            glyph_texts = [text[index : index + 1] or _NO_TEXT for index in range(last)] + [text[last:] or _NO_TEXT]
            glyph_texts = glyph_texts[::-1] if self.font.is_right_to_left else glyph_texts
        codes = [
            self.embedded.code(glyph.id, glyph_text) for glyph, glyph_text in zip(glyphs, glyph_texts, strict=True)
        ]
        encoded = "".join(map(self._encode_glyph, glyphs, codes))
        if len(text) >= len(glyphs) and [self.embedded.texts[code] for code in codes] == glyph_texts:
            return encoded
        return f")]TJ/Span<</ActualText<feff{text.encode('utf-16-be').hex()}>>>BDC[({encoded})]TJ EMC[("

    @cached_property
    def _blank(self) -> Glyph | None:
        """Returns a glyph with no ink and no width, if the face has one."""
        face = self.font.face
        for glyph_id in map(face.hb_font.get_nominal_glyph, map(ord, _INVISIBLE)):
            if glyph_id and not face.advance(glyph_id) and not any(face.ink(glyph_id)):
                return Glyph(glyph_id, 0, 0, 0, 0)
        return None

    def _encode_glyph(self, glyph: Glyph, code: int) -> str:
        encoded = _ESCAPED_BYTES[code >> 8] + _ESCAPED_BYTES[code & 255]
        before = round(-glyph.x_offset * 1000)
        after = round(self.embedded.widths[code] - glyph.advance * 1000) - before
        if before:
            encoded = f"){before}({encoded}"
        if after:
            encoded = f"{encoded}){after}("
        return f")]TJ {number(glyph.y_offset * self.size)} Ts[({encoded})]TJ 0 Ts[(" if glyph.y_offset else encoded
