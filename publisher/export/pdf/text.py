"""Turns runs of glyphs into PDF text operators, and keeps track of the fonts that they use."""

from collections.abc import Iterator, Sequence
from functools import cache

import uharfbuzz as hb

from publisher.export.pdf.colours import fill_code
from publisher.export.pdf.fonts import EmbeddedFace
from publisher.export.pdf.objects import ObjectStore
from publisher.export.pdf.word_encoder import WordEncoder
from publisher.layout.frame import BLACK, GlyphRun
from publisher.text.font_face import Face
from publisher.text.shaper import Font


def _outline_code(face: Face, glyph: int) -> str:
    """Returns the operators that fill a glyph's outline, in the font's own units.

    HarfBuzz is given no way to draw quadratic curves, so it makes them cubic.
    """
    callbacks, code = hb.DrawFuncs(), list[str]()

    def add(operator: str, *arguments: float) -> None:
        code.extend([*(f"{value:.0f}" for value in arguments[:-1]), operator])  # the last is not a length

    callbacks.set_move_to_func(lambda *arguments: add("m", *arguments))
    callbacks.set_line_to_func(lambda *arguments: add("l", *arguments))
    callbacks.set_cubic_to_func(lambda *arguments: add("c", *arguments))
    face.hb_font.draw_glyph(glyph, callbacks)
    return " ".join([*code, "f"]) if code else ""


class TextWriter:
    """The text writer sets the glyph runs of one file, and then embeds the glyphs that they used."""

    def __init__(self) -> None:
        self._faces: dict[Face, EmbeddedFace] = {}
        self._encoders: dict[tuple[Font, float], WordEncoder] = {}
        self._outline_code = cache(_outline_code)

    def code(self, runs: Sequence[GlyphRun]) -> str:
        """Returns the operators that show some runs, as one text object."""
        pieces, accent_codes = ["BT "], list[str]()
        x = y = spacing = 0.0
        colour, select_font_code = BLACK, ""
        for run in runs:
            if (encoder := self._encoders.get((run.font, run.size))) is None:
                encoder = self._add_encoder(run.font, run.size)
            pieces.append(f"{run.x - x:.2f} {y - run.baseline:.2f} Td")
            x, y = run.x, run.baseline
            if run.colour != colour:
                colour = run.colour
                pieces.append(f" {fill_code(colour)}")
            if encoder.tracking + run.letter_spacing != spacing:
                spacing = encoder.tracking + run.letter_spacing
                pieces.append(f" {spacing:.3f} Tc")
            if encoder.select_font_code != select_font_code:
                select_font_code = encoder.select_font_code
                pieces.append(select_font_code)
            words = run.text.split(" ")
            if run.font.is_right_to_left:
                words.reverse()
            space = encoder[" "] if len(words) > 1 else ""
            if run.word_spacing:
                space += f"){-1000 * run.word_spacing / run.size:.0f}("
            encoded = space.join(map(encoder.__getitem__, words))
            pieces.append(f"[({encoder.with_space(encoded) if run.ends_a_word else encoded})]TJ ")
            if encoder.accents:
                accent_codes += self._accent_codes(run, words, encoder)
        # PDFium loses a move that stands between two empty strings.
        return "".join(pieces).replace("()", " ") + "ET " + "".join(accent_codes)

    def _accent_codes(self, run: GlyphRun, words: list[str], encoder: WordEncoder) -> Iterator[str]:
        """Yields the operators that draw a run's outlined accents."""
        font, size, left = run.font, run.size, run.x
        scale, spacing = size / font.face.units_per_em, encoder.tracking + run.letter_spacing
        for text in words:
            for accent in encoder.accents.get(text, ()):
                x, y = left + accent.x * size + accent.glyphs_before * spacing, accent.y * size - run.baseline
                matrix = f"{scale:.6f} 0 0 {scale:.6f} {x:.2f} {y:.2f} cm"
                yield f"q {fill_code(run.colour)} {matrix} {self._outline_code(font.face, accent.glyph)} Q "
            left += (font[text].width + font.space_width) * size / font.scale + run.word_spacing
            left += run.letter_spacing * (len(text) + 1)

    def _add_encoder(self, font: Font, size: float) -> WordEncoder:
        if font.face not in self._faces:
            self._faces[font.face] = EmbeddedFace(font.face, f"F{len(self._faces)}")
        encoder = self._encoders[font, size] = WordEncoder(font, size, self._faces[font.face])
        return encoder

    def write_fonts(self, objects: ObjectStore) -> str:
        """Embeds every font that was used, and returns the dictionary that names them."""
        for embedded in self._faces.values():
            if not embedded.glyphs:  # it was chosen for something invisible
                embedded.code(embedded.face.hb_font.get_nominal_glyph(ord(" ")) or 1, " ")
        entries = "".join(f"/{embedded.name} {embedded.write(objects)} 0 R" for embedded in self._faces.values())
        return f"<<{entries}>>"
