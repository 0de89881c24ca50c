"""Sets `<text>`, with its spans and the paths that it follows, as outlines."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, groupby, pairwise
from xml.etree.ElementTree import Element

from publisher import limits
from publisher.media.drawing import Node
from publisher.media.geometry import Box, Matrix, Outline, Point, on_curve
from publisher.media.notices import LINKS_LEFT_OUT
from publisher.media.svg import values
from publisher.media.svg.document import Document, group
from publisher.media.svg.glyphs import Glyphs
from publisher.media.svg.outlines import SHAPES, outline_of
from publisher.media.svg.paints import Paints
from publisher.media.svg.styles import Style

_DROPS = {"middle": 0.25, "central": 0.33, "hanging": 0.7, "mathematical": 0.4, "text-before-edge": 0.95}  # in ems
_SHIFTS = {"super": "40%", "sub": "-20%"}
_LINES_IN_A_CURVE = 16
_ANCHORS = {"middle": 0.5, "end": 1}


class _Track:
    """A path that text follows, as short straight lines."""

    def __init__(self, outline: Outline, offset: str | None) -> None:
        self.lines: list[tuple[Point, Point]] = []
        for before, segment in pairwise(outline.segments()):
            start = before.points[-1]
            if segment.kind == "C":
                steps = range(_LINES_IN_A_CURVE + 1)
                self.lines += pairwise([on_curve(start, segment.points, step / _LINES_IN_A_CURVE) for step in steps])
            elif segment.kind != "M":
                self.lines.append((start, segment.points[-1]))
        self.distances = list(accumulate([math.dist(*line) for line in self.lines], initial=0.0))
        self.start = values.length(offset, self.distances[-1])

    def at(self, distance: float) -> Matrix:
        """It runs straight on past its ends, so a font that is wider than the author's loses no letters."""
        index = min(max(bisect_right(self.distances, distance) - 1, 0), len(self.lines) - 1)
        (x, y), (to_x, to_y) = self.lines[index]
        turn = Matrix.turning(math.atan2(to_y - y, to_x - x))
        return Matrix(x=distance - self.distances[index]).then(turn).then(Matrix(x=x, y=y))


@dataclass
class _Letter:
    text: str
    style: Style
    track: _Track | None
    given: dict[str, float] = field(default_factory=dict)  # x, y, dx, dy and rotate


@dataclass
class _Placed:
    letter: _Letter
    outline: Outline  # in ems
    x: float
    y: float
    advance: float

    @property
    def is_off_its_track(self) -> bool:
        track = self.letter.track
        return bool(track and self.outline and not 0 <= self.x + self.advance / 2 <= track.distances[-1])


class Lettering:
    def __init__(self, document: Document, paints: Paints) -> None:
        self.document, self.paints, self.glyphs = document, paints, Glyphs(document.tally)
        self._count = 0

    def text(self, element: Element, style: Style) -> Node | None:
        letters: list[_Letter] = []
        self._gather(element, style, None, letters)
        if letters and letters[-1].text == " ":
            letters.pop()
        runs = []
        placed = [one for chunk in self._chunks(letters) for one in _anchored(chunk)]
        if any(glyph.is_off_its_track for glyph in placed):
            cure = "Shorten the text or lengthen the path, or turn the text into paths."
            self.document.tally.notice("has text that runs past the end of its path, where viewers hide it", cure)
        for _, run in groupby(placed, lambda one: id(one.letter.style)):
            glyphs = list(run)
            runs.append((Outline.joining(list(map(_outline, glyphs))), glyphs[0].letter.style))
        box = Box.around([point for outline, _ in runs for point in outline.points()])
        return group([self.paints.painted(outline, own, box) for outline, own in runs])

    def _gather(self, element: Element, style: Style, track: _Track | None, letters: list[_Letter]) -> None:
        first, tally = len(letters), self.document.tally
        if len(element) and style.get("baseline-shift", "0") not in ("0", "baseline"):
            tally.notice("has raised or lowered text with spans in it, which are not moved with it")
        if element.tag == "textPath":
            track = self._track(element, style)
        self._add(element.text, style, track, letters)
        for child in element:
            tally.add_element()
            own = self.document.styles.of(child, style.context)
            if child.tag in ("tspan", "textPath", "a") and own.get("display") != "none":
                if child.tag == "a" and child.get("href"):
                    tally.notice(*LINKS_LEFT_OUT)
                self._gather(child, own, track, letters)
            elif own.get("display") != "none":
                self.document.styles.support.check_undrawn(child)
            self._add(child.tail, style, track, letters)
        for name in ("x", "y", "dx", "dy", "rotate"):
            given = values.words(element.get(name, ""))
            tally.add_segments(len(given))
            if name == "rotate":
                given += given[-1:] * (len(letters) - first)
            for letter, text in zip(letters[first : first + len(given)], given, strict=False):
                letter.given.setdefault(name, style.down(text) if name.endswith("y") else style.across(text))

    def _add(self, text: str | None, style: Style, track: _Track | None, letters: list[_Letter]) -> None:
        self.document.tally.add_segments(len(text or "") // 20)
        text = re.sub(r"[\t\r\n]", " ", text or "")
        if style.get("xml:space") != "preserve" and not style.get("white-space").startswith("pre"):
            text = re.sub(" +", " ", text)
            if not letters or letters[-1].text == " ":
                text = text.lstrip(" ")
        self._count += len(text)
        if self._count > limits.SVG_LETTERS:
            raise self.document.tally.fault(f"has more than {limits.SVG_LETTERS:,} letters of text")
        case = {"uppercase": str.upper, "lowercase": str.lower}.get(style.get("text-transform"))
        letters += [_Letter(letter, style, track) for letter in (case(text) if case else text)]

    def _track(self, element: Element, style: Style) -> _Track | None:
        path = self.document.linked(element.get("href", ""))
        if path is None or path.tag not in SHAPES:
            self.document.tally.notice("has text on a path that is missing, which is set straight")
            return None
        own = self.document.styles.of(path, style.context)
        outline = outline_of(path, own, self.document.tally)
        outline = outline.transformed(values.transform(own.get("transform"), self.document.tally))
        self.document.tally.add_segments(_LINES_IN_A_CURVE * len(outline))
        track = _Track(outline, element.get("startOffset"))
        return track if track.lines else None

    def _chunks(self, letters: list[_Letter]) -> Iterator[list[_Placed]]:
        """Each stretch that has a position of its own, and so is aligned by itself."""
        chunk: list[_Placed] = []
        x = y = 0.0
        track = None
        for run in _runs(letters):
            style, given = run[0].style, run[0].given
            if "x" in given or "y" in given or run[0].track is not track:
                yield chunk
                chunk = []
            if run[0].track and (run[0].track is not track or "x" in given):
                x, y = run[0].track.start + given.get("x", 0), 0
            elif not run[0].track:
                if track:  # it goes on from the end of the path
                    x, y = track.lines[-1][1]
                x, y = given.get("x", x), given.get("y", y)
            x, y, track = x + given.get("dx", 0), y + given.get("dy", 0), run[0].track
            em, spacing = style.context.em, style.length(style.get("letter-spacing"))
            shift = style.get("baseline-shift")
            drop = _DROPS.get(style.get("alignment-baseline", style.get("dominant-baseline")), 0) * em
            drop -= values.length(_SHIFTS.get(shift, shift), em, em)
            for glyph in self.glyphs.shape("".join([letter.text for letter in run]), style, may_join=not spacing):
                letter = run[glyph.cluster]
                chunk.append(_Placed(letter, glyph.outline, x, y + drop, glyph.advance * em))
                x += glyph.advance * em + (spacing if glyph.advance else 0)
                if letter.text == " ":
                    x += style.length(style.get("word-spacing"))
        yield chunk


def _runs(letters: list[_Letter]) -> list[list[_Letter]]:
    """Letters that can be shaped together."""
    runs: list[list[_Letter]] = []
    for letter in letters:
        if not runs or letter.given or letter.style is not runs[-1][-1].style:
            runs.append([])
        runs[-1].append(letter)
    return runs


def _anchored(chunk: list[_Placed]) -> list[_Placed]:
    if chunk:
        width = chunk[-1].x + chunk[-1].advance - chunk[0].x
        style = chunk[0].letter.style
        anchor = _ANCHORS.get(style.get("text-anchor"), 0)
        shift = width * (1 - anchor if style.get("direction") == "rtl" else anchor)
        for placed in chunk:
            placed.x -= shift
    return chunk


def _outline(placed: _Placed) -> Outline:
    letter, em, half = placed.letter, placed.letter.style.context.em, placed.advance / 2
    matrix = Matrix(a=em, d=em).then(Matrix.turning(math.radians(letter.given.get("rotate", 0))))
    if letter.track:
        matrix = matrix.then(Matrix(x=-half, y=placed.y)).then(letter.track.at(placed.x + half))
    else:
        matrix = matrix.then(Matrix(x=placed.x, y=placed.y))
    return placed.outline.transformed(matrix)
