"""Glyph runs as the operators that show them."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

from publisher.export.pdf.fonts import EmbeddedFace
from publisher.export.pdf.objects import Objects, number
from publisher.layout.frame import BLACK, Colour, GlyphRun
from publisher.text.faces import Face
from publisher.text.shaping import Font, Glyph

# Each byte as it is written between brackets. A page's code is a template, so % is escaped too.
_BYTES = tuple(f"\\{byte:03o}" if byte in b"()\\\r\n%" else chr(byte) for byte in range(256))
_STATED = ")]TJ/Span<</ActualText<feff"
_NO_TEXT = "\u200b"  # every glyph must stand for something


def colour_code(colour: Colour) -> str:
    return " ".join([f"{part:g}" for part in colour])


class _Words(dict[str, str]):
    """Each word of one font and size, as what goes between `[(` and `)]TJ`."""

    def __init__(self, font: Font, size: float, embedded: EmbeddedFace) -> None:
        self.font, self.size, self.embedded = font, size, embedded
        self.selection = f"/{embedded.name} {size:.4g} Tf"
        self.tracking = font.tracking * size / font.scale

    def __missing__(self, text: str) -> str:
        pieces, is_spelt_out = [], True
        for start, cluster in groupby(self.font[text].glyphs, lambda glyph: glyph.start):
            glyphs = list(cluster)
            own = text[start : glyphs[0].end]
            shown, spells_it = self._cluster(glyphs, own)
            # Viewers disagree about the order of a longer stated text that runs from right to left.
            pieces.append(_stated(own, shown) if self.font.is_right_to_left and not spells_it else shown)
            is_spelt_out &= spells_it or self.font.is_right_to_left
        word = self[text] = "".join(pieces) if is_spelt_out else _stated(text, "".join(pieces))
        return word

    def _cluster(self, glyphs: list[Glyph], text: str) -> tuple[str, bool]:
        """With whether its glyphs spell out its text, one after another."""
        shares = [text] if len(glyphs) == 1 else _shares(text, len(glyphs), self.font.is_right_to_left)
        codes = [self.embedded.code(glyph.id, share) for glyph, share in zip(glyphs, shares, strict=True)]
        is_in_order = len(glyphs) == 1 or (self.font.is_right_to_left and len(text) >= len(glyphs))
        spells_it = is_in_order and [self.embedded.texts[code] for code in codes] == shares
        return "".join(map(self._glyph, glyphs, codes)), spells_it

    def _glyph(self, glyph: Glyph, code: int) -> str:
        shown = _BYTES[code >> 8] + _BYTES[code & 255]
        before = round(-glyph.x_offset * 1000)
        after = round(self.embedded.widths[code] - glyph.advance * 1000) - before
        if before:
            shown = f"){before}({shown}"
        if after:
            shown = f"{shown}){after}("
        return f")]TJ {number(glyph.y_offset * self.size)} Ts[({shown})]TJ 0 Ts[(" if glyph.y_offset else shown


def _stated(text: str, shown: str) -> str:
    """Glyphs, with what they stand for said outright."""
    return f"{_STATED}{text.encode('utf-16-be').hex()}>>>BDC[({shown})]TJ EMC[("


def _shares(text: str, count: int, is_right_to_left: bool) -> list[str]:
    """The text cut into so many parts, for a reader that goes by glyphs alone."""
    text = text if len(text) >= count else unicodedata.normalize("NFD", text)
    shares = [*text[: count - 1], text[count - 1 :]]
    shares = [share or _NO_TEXT for share in shares] + [_NO_TEXT] * (count - len(shares))
    return shares[::-1] if is_right_to_left else shares


class TextWriter:
    def __init__(self) -> None:
        self._faces: dict[Face, EmbeddedFace] = {}
        self._words: dict[tuple[Font, float], _Words] = {}

    def code(self, runs: Sequence[GlyphRun]) -> str:
        pieces = ["BT "]
        x = y = spacing = 0.0
        colour, selection = BLACK, ""
        for run in runs:
            if (words := self._words.get((run.font, run.size))) is None:
                words = self._begin(run.font, run.size)
            pieces.append(f"{run.x - x:.2f} {y - run.baseline:.2f} Td")
            x, y = run.x, run.baseline
            if run.colour != colour:
                pieces.append(f" {colour_code(colour := run.colour)} rg")
            if words.tracking + run.letter_spacing != spacing:
                pieces.append(f" {(spacing := words.tracking + run.letter_spacing):.3f} Tc")
            if words.selection != selection:
                pieces.append(selection := words.selection)
            texts = run.text.split(" ")
            if run.font.is_right_to_left:
                texts.reverse()
            space = words[" "] if len(texts) > 1 else ""
            if run.word_spacing:
                space += f"){-1000 * run.word_spacing / run.size:.0f}("
            shown = space.join(map(words.__getitem__, texts))
            if space and _STATED in shown and not run.font.is_right_to_left:
                # PDFium drops a space that stands alone between two stated texts.
                shown = shown.replace(f"EMC[({space}{_STATED}", f"EMC[({space}{_STATED}0020")
            pieces.append(f"[({shown})]TJ ")
        # PDFium loses a move that stands between two empty strings.
        return "".join(pieces).replace("()", " ") + "ET "

    def _begin(self, font: Font, size: float) -> _Words:
        if font.face not in self._faces:
            self._faces[font.face] = EmbeddedFace(font.face, f"F{len(self._faces)}")
        words = self._words[font, size] = _Words(font, size, self._faces[font.face])
        return words

    def write_fonts(self, objects: Objects) -> str:
        """Returns the dictionary of them."""
        for embedded in self._faces.values():
            if not embedded.glyphs:  # it was chosen for something invisible
                embedded.code(embedded.face.font.get_nominal_glyph(ord(" ")) or 1, " ")
        return f"<<{''.join(f'/{one.name} {one.write(objects)} 0 R' for one in self._faces.values())}>>"
