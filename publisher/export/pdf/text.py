"""Glyph runs as the operators that show them."""

from collections.abc import Iterator, Sequence
from functools import cache

import uharfbuzz as hb

from publisher.export.pdf.colours import fill_code
from publisher.export.pdf.fonts import EmbeddedFace
from publisher.export.pdf.objects import Objects
from publisher.export.pdf.word_encoder import Words
from publisher.layout.frame import BLACK, GlyphRun
from publisher.text.font_face import Face
from publisher.text.shaper import Font


def _outline(face: Face, glyph: int) -> str:
    """In the font's own units. Given no way to draw quadratic curves, HarfBuzz makes them cubic."""
    pen, code = hb.DrawFuncs(), list[str]()

    def add(operator: str, *arguments: float) -> None:
        code.extend([*(f"{value:.0f}" for value in arguments[:-1]), operator])  # the last is not a length

    pen.set_move_to_func(lambda *arguments: add("m", *arguments))
    pen.set_line_to_func(lambda *arguments: add("l", *arguments))
    pen.set_cubic_to_func(lambda *arguments: add("c", *arguments))
    face.hb_font.draw_glyph(glyph, pen)
    return " ".join([*code, "f"]) if code else ""


class TextWriter:
    def __init__(self) -> None:
        self._faces: dict[Face, EmbeddedFace] = {}
        self._words: dict[tuple[Font, float], Words] = {}
        self._outline = cache(_outline)

    def code(self, runs: Sequence[GlyphRun]) -> str:
        pieces, marks = ["BT "], list[str]()
        x = y = spacing = 0.0
        colour, selection = BLACK, ""
        for run in runs:
            if (words := self._words.get((run.font, run.size))) is None:
                words = self._begin(run.font, run.size)
            pieces.append(f"{run.x - x:.2f} {y - run.baseline:.2f} Td")
            x, y = run.x, run.baseline
            if run.colour != colour:
                colour = run.colour
                pieces.append(f" {fill_code(colour)}")
            if words.tracking + run.letter_spacing != spacing:
                spacing = words.tracking + run.letter_spacing
                pieces.append(f" {spacing:.3f} Tc")
            if words.selection != selection:
                selection = words.selection
                pieces.append(selection)
            texts = run.text.split(" ")
            if run.font.is_right_to_left:
                texts.reverse()
            space = words[" "] if len(texts) > 1 else ""
            if run.word_spacing:
                space += f"){-1000 * run.word_spacing / run.size:.0f}("
            shown = space.join(map(words.__getitem__, texts))
            pieces.append(f"[({words.with_space(shown) if run.ends_a_word else shown})]TJ ")
            if words.marks:
                marks += self._marks(run, texts, words)
        # PDFium loses a move that stands between two empty strings.
        return "".join(pieces).replace("()", " ") + "ET " + "".join(marks)

    def _marks(self, run: GlyphRun, texts: list[str], words: Words) -> Iterator[str]:
        font, size, left = run.font, run.size, run.x
        scale, spacing = size / font.face.units_per_em, words.tracking + run.letter_spacing
        for text in texts:
            for mark in words.marks.get(text, ()):
                x, y = left + mark.x * size + mark.glyphs_before * spacing, mark.y * size - run.baseline
                place = f"{scale:.6f} 0 0 {scale:.6f} {x:.2f} {y:.2f} cm"
                yield f"q {fill_code(run.colour)} {place} {self._outline(font.face, mark.glyph)} Q "
            left += (font[text].width + font.space_width) * size / font.scale + run.word_spacing
            left += run.letter_spacing * (len(text) + 1)

    def _begin(self, font: Font, size: float) -> Words:
        if font.face not in self._faces:
            self._faces[font.face] = EmbeddedFace(font.face, f"F{len(self._faces)}")
        words = self._words[font, size] = Words(font, size, self._faces[font.face])
        return words

    def write_fonts(self, objects: Objects) -> str:
        """Returns the dictionary of them."""
        for embedded in self._faces.values():
            if not embedded.glyphs:  # it was chosen for something invisible
                embedded.code(embedded.face.hb_font.get_nominal_glyph(ord(" ")) or 1, " ")
        return f"<<{''.join(f'/{one.name} {one.write(objects)} 0 R' for one in self._faces.values())}>>"
