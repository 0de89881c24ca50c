"""Turns an SVG's `<text>` into outlines, with its spans and any paths that it follows."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise
from xml.etree.ElementTree import Element

from publisher import limits
from publisher.media.drawing import DrawingNode
from publisher.media.geometry import Matrix, Outline, Point, Rect, point_on_curve
from publisher.media.notices import LINKS_LEFT_OUT
from publisher.media.svg import values
from publisher.media.svg.document import SvgDocument, group
from publisher.media.svg.glyphs import GlyphShaper
from publisher.media.svg.paints import PaintReader
from publisher.media.svg.shapes import SHAPES, outline_of
from publisher.media.svg.styles import ComputedStyle

# Each baseline moves the text down by this many ems.
_BASELINE_DROPS = {"middle": 0.25, "central": 0.33, "hanging": 0.7, "mathematical": 0.4, "text-before-edge": 0.95}
_BASELINE_SHIFTS = {"super": "40%", "sub": "-20%"}
_LINES_IN_A_CURVE = 16
_ANCHORS = {"middle": 0.5, "end": 1}


class _TextPath:
    """A text path is the path that a text follows, cut into short straight lines."""

    def __init__(self, outline: Outline, offset: str | None) -> None:
        self.lines: list[tuple[Point, Point]] = []
        for before, segment in pairwise(outline.segments()):
            start = before.points[-1]
            if segment.kind == "C":
                steps = range(_LINES_IN_A_CURVE + 1)
                self.lines += pairwise(
                    [point_on_curve(start, segment.points, step / _LINES_IN_A_CURVE) for step in steps]
                )
            elif segment.kind != "M":
                self.lines.append((start, segment.points[-1]))
        self.distances = list(accumulate([math.dist(*line) for line in self.lines], initial=0.0))
        self.start = values.length(offset, self.distances[-1])

    def transform_at(self, distance: float) -> Matrix:
        """Returns the position and direction at a distance along the path.

        The path runs straight on past its ends, so a font that is wider than the author's loses no letters.
        """
        index = min(max(bisect_right(self.distances, distance) - 1, 0), len(self.lines) - 1)
        (x, y), (to_x, to_y) = self.lines[index]
        turn = Matrix.rotation(math.atan2(to_y - y, to_x - x))
        return Matrix(x=distance - self.distances[index]).then(turn).then(Matrix(x=x, y=y))


@dataclass
class _Letter:
    text: str
    style: ComputedStyle
    text_path: _TextPath | None
    positions: dict[str, float] = field(default_factory=dict)  # x, y, dx, dy and rotate


@dataclass
class _PlacedGlyph:
    letter: _Letter
    outline: Outline  # in ems
    x: float
    y: float
    advance: float

    @property
    def is_off_its_path(self) -> bool:
        text_path = self.letter.text_path
        return bool(text_path and self.outline and not 0 <= self.x + self.advance / 2 <= text_path.distances[-1])


class TextReader:
    """The text reader sets the `<text>` elements of one document."""

    def __init__(self, document: SvgDocument, paints: PaintReader) -> None:
        self.document, self.paints, self.glyphs = document, paints, GlyphShaper(document.budget)
        self._letter_count = 0

    def read(self, element: Element, style: ComputedStyle) -> DrawingNode | None:
        letters: list[_Letter] = []
        self._collect_letters(element, style, None, letters)
        if letters and letters[-1].text == " ":
            letters.pop()
        runs = []
        placed = [glyph for chunk in self._place_chunks(letters) for glyph in _align_chunk(chunk)]
        if any(glyph.is_off_its_path for glyph in placed):
            cure = "Shorten the text or lengthen the path, or turn the text into paths."
            self.document.budget.warn("has text that runs past the end of its path, where viewers hide it", cure)
        for _, run in groupby(placed, lambda glyph: id(glyph.letter.style)):
            glyphs = list(run)
            runs.append((Outline.concatenate(list(map(_outline, glyphs))), glyphs[0].letter.style))
        box = Rect.around([point for outline, _ in runs for point in outline.points()])
        return group([self.paints.paint_outline(outline, run_style, box) for outline, run_style in runs])

    def _collect_letters(
        self, element: Element, style: ComputedStyle, text_path: _TextPath | None, letters: list[_Letter]
    ) -> None:
        """Adds the letters of an element and its spans to `letters`, each with the positions that it is given."""
        first, budget = len(letters), self.document.budget
        if len(element) and style.get("baseline-shift", "0") not in ("0", "baseline"):
            budget.warn("has raised or lowered text with spans in it, which are not moved with it")
        if element.tag == "textPath":
            text_path = self._read_text_path(element, style)
        self._add_letters(element.text, style, text_path, letters)
        for child in element:
            budget.add_element()
            child_style = self.document.styles.compute(child, style.context)
            if child.tag in ("tspan", "textPath", "a") and child_style.get("display") != "none":
                if child.tag == "a" and child.get("href"):
                    budget.warn(*LINKS_LEFT_OUT)
                self._collect_letters(child, child_style, text_path, letters)
            elif child_style.get("display") != "none":
                self.document.styles.checker.check_undrawn(child)
            self._add_letters(child.tail, style, text_path, letters)
        for name in ("x", "y", "dx", "dy", "rotate"):
            positions = values.words(element.get(name, ""))
            budget.add_segments(len(positions))
            if name == "rotate":
                positions += positions[-1:] * (len(letters) - first)
            for letter, text in zip(letters[first : first + len(positions)], positions, strict=False):
                letter.positions.setdefault(name, style.y_length(text) if name.endswith("y") else style.x_length(text))

    def _add_letters(
        self, text: str | None, style: ComputedStyle, text_path: _TextPath | None, letters: list[_Letter]
    ) -> None:
        self.document.budget.add_segments(len(text or "") // 20)
        text = re.sub(r"[\t\r\n]", " ", text or "")
        if style.get("xml:space") != "preserve" and not style.get("white-space").startswith("pre"):
            text = re.sub(" +", " ", text)
            if not letters or letters[-1].text == " ":
                text = text.lstrip(" ")
        self._letter_count += len(text)
        if self._letter_count > limits.SVG_LETTERS:
            raise self.document.budget.error(f"has more than {limits.SVG_LETTERS:,} letters of text")
        case = {"uppercase": str.upper, "lowercase": str.lower}.get(style.get("text-transform"))
        letters += [_Letter(letter, style, text_path) for letter in (case(text) if case else text)]

    def _read_text_path(self, element: Element, style: ComputedStyle) -> _TextPath | None:
        path = self.document.element_at(element.get("href", ""))
        if path is None or path.tag not in SHAPES:
            self.document.budget.warn("has text on a path that is missing, which is set straight")
            return None
        path_style = self.document.styles.compute(path, style.context)
        outline = outline_of(path, path_style, self.document.budget)
        outline = outline.transformed(values.transform(path_style.get("transform"), self.document.budget))
        self.document.budget.add_segments(_LINES_IN_A_CURVE * len(outline))
        text_path = _TextPath(outline, element.get("startOffset"))
        return text_path if text_path.lines else None

    def _place_chunks(self, letters: list[_Letter]) -> Iterator[list[_PlacedGlyph]]:
        """Yields the glyphs of each stretch of text that has a position of its own, and so is aligned by itself."""
        chunk: list[_PlacedGlyph] = []
        x = y = 0.0
        text_path = None
        for run in _shaping_runs(letters):
            style, positions = run[0].style, run[0].positions
            if "x" in positions or "y" in positions or run[0].text_path is not text_path:
                yield chunk
                chunk = []
            if run[0].text_path and (run[0].text_path is not text_path or "x" in positions):
                x, y = run[0].text_path.start + positions.get("x", 0), 0
            elif not run[0].text_path:
                if text_path:  # it goes on from the end of the path
                    x, y = text_path.lines[-1][1]
                x, y = positions.get("x", x), positions.get("y", y)
            x, y, text_path = x + positions.get("dx", 0), y + positions.get("dy", 0), run[0].text_path
            em, spacing = style.context.em, style.length(style.get("letter-spacing"))
            shift = style.get("baseline-shift")
            drop = _BASELINE_DROPS.get(style.get("alignment-baseline", style.get("dominant-baseline")), 0) * em
            drop -= values.length(_BASELINE_SHIFTS.get(shift, shift), em, em)
            for glyph in self.glyphs.shape("".join([letter.text for letter in run]), style, use_ligatures=not spacing):
                letter = run[glyph.cluster]
                chunk.append(_PlacedGlyph(letter, glyph.outline, x, y + drop, glyph.advance * em))
                x += glyph.advance * em + (spacing if glyph.advance else 0)
                if letter.text == " ":
                    x += style.length(style.get("word-spacing"))
        yield chunk


def _shaping_runs(letters: list[_Letter]) -> list[list[_Letter]]:
    """Groups letters into runs that can be shaped together."""
    runs: list[list[_Letter]] = []
    for letter in letters:
        if not runs or letter.positions or letter.style is not runs[-1][-1].style:
            runs.append([])
        runs[-1].append(letter)
    return runs


def _align_chunk(chunk: list[_PlacedGlyph]) -> list[_PlacedGlyph]:
    """Moves a chunk's glyphs as its `text-anchor` asks, and returns it."""
    if chunk:
        width = chunk[-1].x + chunk[-1].advance - chunk[0].x
        style = chunk[0].letter.style
        anchor = _ANCHORS.get(style.get("text-anchor"), 0)
        shift = width * (1 - anchor if style.get("direction") == "rtl" else anchor)
        for placed in chunk:
            placed.x -= shift
    return chunk


def _outline(placed: _PlacedGlyph) -> Outline:
    letter, em, half = placed.letter, placed.letter.style.context.em, placed.advance / 2
    matrix = Matrix(a=em, d=em).then(Matrix.rotation(math.radians(letter.positions.get("rotate", 0))))
    if letter.text_path:
        matrix = matrix.then(Matrix(x=-half, y=placed.y)).then(letter.text_path.transform_at(placed.x + half))
    else:
        matrix = matrix.then(Matrix(x=placed.x, y=placed.y))
    return placed.outline.transformed(matrix)
