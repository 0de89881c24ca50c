"""Sets styled text into boxes. Each string is measured once."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from publisher.content.model import Theme
from publisher.language import markup
from publisher.pdf import breaking
from publisher.pdf.box import Box, Link, Mark, Run
from publisher.pdf.fonts import Face, FontSet

BLACK, SOFT = "0 0 0", ".28 .28 .28"
SMALLEST = 7.0
ACROSS = {"left": 0.0, "centre": 0.5, "center": 0.5, "right": 1.0}
_REMEMBERED = 8192


class Style(NamedTuple):
    role: str
    size: float
    leading: float
    colour: str = BLACK
    bold: bool = False
    italic: bool = False
    tracking: float = 0  # ems between letters

    def resized(self, size: float) -> "Style":
        return self._replace(size=size, leading=self.leading * size / self.size)


class Measured(NamedTuple):
    text: str
    edges: list[float]  # in ems
    spans: list[tuple[int, int, Face, str]]  # start, end, face, link


def label_style(size: float = SMALLEST, colour: str = BLACK) -> Style:
    return Style("label", size, size * 1.25, colour, tracking=0.06)


def capitals(styled: str) -> str:
    return markup.plain(styled).upper()


class Setter:
    """Serves one document, whose drawing its boxes go on to share."""

    def __init__(self, theme: Theme, language: str) -> None:
        self.theme, self.language = theme, language
        self.fonts = FontSet(theme.fonts)
        self.accent = " ".join(f"{int(theme.accent[at : at + 2], 16) / 255:.3g}" for at in (1, 3, 5))
        self._measure = lru_cache(_REMEMBERED)(self._measure_afresh)
        self._breaks = lru_cache(_REMEMBERED)(self._break_afresh)
        self.paragraph = lru_cache(_REMEMBERED)(self._paragraph)
        self.fitted = lru_cache(_REMEMBERED)(self._fitted)

    @cached_property
    def _hyphenate(self) -> breaking.Hyphenator:
        return breaking.hyphenator(self.language)

    def measure(self, styled: str, style: Style) -> Measured:
        return self._measure(styled, style.role, style.bold, style.italic, style.tracking)

    def _measure_afresh(self, styled: str, role: str, base_bold: bool, base_italic: bool, tracking: float) -> Measured:
        text, widths, spans = "", [0.0], []
        bolds, italics, link = 0, 0, ""
        for index, piece in enumerate((styled,) if styled.isprintable() else markup.MARK.split(styled)):
            if index % 2:
                bolds += (piece == markup.BOLD) - (piece == markup.END_BOLD)
                italics += (piece == markup.ITALIC) - (piece == markup.END_ITALIC)
                link = piece[1:-1] if piece[0] in (markup.LINK, markup.END_LINK) else link
            elif piece:
                bold, italic = base_bold or bolds > 0, base_italic != (italics > 0)
                face = self.fonts.face(role, bold, italic)
                try:
                    widths += list(map(face.__getitem__, piece))
                    spans.append((len(text), len(text) + len(piece), face, link))
                except KeyError:
                    faces = [self.fonts.face_with(letter, markup.plain(styled), role, bold, italic) for letter in piece]
                    widths += [face[letter] for face, letter in zip(faces, piece, strict=True)]
                    at = len(text)
                    for _, group in groupby(faces, id):
                        same = list(group)
                        spans.append((at, at := at + len(same), same[0], link))
                text += piece
        if tracking:
            widths[1:] = [width + tracking for width in widths[1:]]
        return Measured(text, list(accumulate(widths)), spans)

    def width(self, styled: str, style: Style) -> float:
        return self.measure(styled, style).edges[-1] * style.size

    def longest_word(self, styled: str, style: Style) -> float:
        text, edges, _ = self.measure(styled, style)
        longest, start = 0.0, 0
        for word in text.replace("\n", " ").split(" "):
            longest = max(longest, edges[start + len(word)] - edges[start])
            start += len(word) + 1
        return longest * style.size

    def line(self, styled: str, style: Style) -> Box:
        """At its natural width."""
        return self.paragraph(styled, style, self.width(styled, style))

    def _paragraph(self, styled: str, style: Style, width: float, align: str = "left") -> Box:
        measured = self.measure(styled, style)
        lines = breaking.ragged(measured.text, measured.edges, width / style.size)
        return self._set(measured, lines, style, width, align)

    def _fitted(self, styled: str, style: Style, width: float, align: str = "left", smallest: float = SMALLEST) -> Box:
        """Reduced to fit one line, and wrapped if even the smallest size does not. Never less than a line high."""
        natural = self.width(styled, style)
        small = style
        if natural > width:
            small = style.resized(max(min(smallest, style.size), int(style.size * width / natural * 10) / 10))
            if style.tracking and self.width(styled, small) > width:
                small = small._replace(tracking=0)
        box = self._paragraph(styled, small, width, align)
        if box.height >= style.leading:
            return box
        return Box(width, style.leading, [(0, (style.leading - box.height) * 0.6, box)])

    def lines(self, styled: str, style: Style, width: float, align: str = "left") -> list[Box]:
        """A box for each line, so that a column can end between any two. `align` may be `justify`."""
        measured = self.measure(styled, style)
        lines = self._breaks(styled, style._replace(leading=0), width, align == "justify")
        return [self._set(measured, (line,), style, width, align) for line in lines]

    def _break_afresh(self, styled: str, style: Style, width: float, justify: bool) -> list[breaking.Line]:
        text, edges, _ = self.measure(styled, style)
        if not justify:
            return breaking.ragged(text, edges, width / style.size)
        return breaking.justified(text, edges, width / style.size, lambda word: self._hyphenate(word))

    def _set(self, measured: Measured, lines: Sequence[breaking.Line], style: Style, width: float, align: str) -> Box:
        text, edges, spans = measured
        size, leading, colour, tracking = style.size, style.leading, style.colour, style.tracking * style.size
        runs: list[Run] = []
        marks: list[Mark] = []
        top = 0.0
        for start, end, _, hyphen in lines:
            slack = width - (edges[end] - edges[start]) * size
            left = space = 0.0
            if align != "justify":
                left = (slack + tracking) * ACROSS[align]
            elif gaps := _gaps(text, start, end):
                slack -= hyphen and spans[0][2].get("-", 0.31) * size
                ends_paragraph = end == len(text) or text[end] == "\n"
                space = 0.0 if slack > 0 and (ends_paragraph or slack > gaps * size) else slack / gaps
            for first, last, face, link in spans:
                if last <= start or first >= end:
                    continue
                first, last = max(first, start), min(last, end)
                x = left + (edges[first] - edges[start]) * size + (space and space * _gaps(text, start, first))
                words = text[first:last] + "-" if hyphen and last == end else text[first:last]
                runs.append((x, top + leading / 2 + size * 0.3, face, size, colour, words, space, tracking))
                if link:
                    reach = (edges[last] - edges[first]) * size + space * _gaps(text, first, last)
                    marks.append((x, top, Link(link, reach, leading)))
            top += leading
        return Box(width, top, (), "", runs, marks)


def _gaps(text: str, start: int, end: int) -> int:
    """A no-break space is drawn as a space, so it stretches like one."""
    return text.count(" ", start, end) + text.count("\xa0", start, end)
