"""Tracks and clocks: things that are filled in a step at a time."""

from functools import lru_cache
from itertools import groupby
from math import ceil, cos, pi, sin

from publisher.document.sheet import Track, Tracks
from publisher.layout import shapes, ticks
from publisher.layout.frame import (
    BLACK,
    PARAGRAPH,
    Field,
    Frame,
    Placed,
    Point,
    Shape,
    Tag,
    beside,
    field_frame,
    stack,
    tagged,
    within,
)
from publisher.layout.paragraph import Typesetter, at, editable
from publisher.layout.sheet.density import Density
from publisher.layout.styles import HAIR, SMALLEST, WHITE
from publisher.richtext.inline import plain

_GAP = 2.5
_NARROWEST_CLOCK = 66.0  # with its words
_ROOM_FOR_WORDS = 80.0  # beside a clock
_LINE_FOR_A_LABEL = 130.0
_MOST_INDENT = 0.6  # of the panel's width


class TrackSetter:
    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.typesetter, self.density, self.is_fillable = typesetter, density, is_fillable
        self.styles = styles = typesetter.styles
        self.label = styles.text("body", density.size, 1.15).with_font(is_bold=True)
        self.note = styles.text("hint", density.small, 1.12)
        self.mark = styles.text("note", SMALLEST + 0.5, 1.2)
        self.space = 2 + density.padding
        self.rows = lru_cache(256)(self._rows_afresh)

    def _rows_afresh(self, body: Tracks, width: float) -> list[Frame]:
        """Neighbouring clocks share a row. Any other track has one to itself."""
        rows, indent = [], self._indent([track for track in body.tracks if track.shape != "clock"], width)
        for is_clock, run in groupby(body.tracks, lambda track: track.shape == "clock"):
            tracks = list(run)
            across = max(1, min(len(tracks), int(width // _NARROWEST_CLOCK))) if is_clock else 1
            own = (width + 6) / across - 6
            for start in range(0, len(tracks), across):
                row = beside([self._track(track, own, indent) for track in tracks[start : start + across]], 6, 0)
                rows.append(within(row, width, row.height + self.space, across=0, down=1))
        return rows

    def _indent(self, tracks: list[Track], width: float) -> float:
        """The room for labels, so that the boxes start level with each other after the longest."""
        widths = [0.0]
        for track in tracks:
            with at(track):
                widths.append(
                    self.typesetter.width(track.label, self.label) + 0.01 if track.label else _LINE_FOR_A_LABEL
                )
        return max(own for own in widths if own <= width * _MOST_INDENT)

    def _track(self, track: Track, width: float, indent: float) -> Frame:
        with at(track):
            look = self._clock(track, width) if track.shape == "clock" else self._line(track, width, indent)
        return tagged(look, PARAGRAPH)

    def _label(self, track: Track, width: float, align: str) -> Frame:
        """A line to write on, if it has none."""
        if track.label:
            return self.typesetter.paragraph(track.label, self.label, width, align)
        look = Frame(width, self.density.ruling - 2)
        field = editable(look, "", "", self.label, align) if self.is_fillable else look
        return within(field, width, look.height, shapes=[shapes.rule(0, look.height - 1, width)])

    def _told(self, track: Track) -> Tag | None:
        """What someone who cannot see it is told. Fields speak for themselves."""
        told = f"{track.ticked} {self.typesetter.conventions.words['of']} {track.boxes}"
        marks = ", ".join(filter(None, map(plain, track.marks)))
        return None if self.is_fillable else Tag("figure", f"{told}: {marks}" if marks else told)

    def _line(self, track: Track, width: float, indent: float) -> Frame:
        typesetter, side = self.typesetter, self.density.tick * 1.3
        marks = [typesetter.width(mark, self.mark) + 3 for mark in track.marks]
        step = min(max([side, *marks]), width) + _GAP
        across = max(1, int((width + _GAP) // step))
        across = ceil(track.boxes / ceil(track.boxes / across)) if track.boxes else 1  # rows of like length
        steps = [self._step(track, index, side, step - _GAP) for index in range(track.boxes)]
        lines = [beside(steps[start : start + across], _GAP, 0) for start in range(0, len(steps), across)]
        boxes = tagged(stack(lines, _GAP), self._told(track) if lines else None)
        room = width - boxes.width - 6
        if room >= (needed := typesetter.width(track.label, self.label) if track.label else _ROOM_FOR_WORDS):
            room = min(room, max(indent, needed + 0.01 if track.label else _LINE_FOR_A_LABEL))
            label = self._label(track, room, "left")
            top = beside([within(label, room, max(side, label.height)), boxes], 6, 0)
        else:
            top = stack([self._label(track, width, "left"), boxes], 2)
        return stack([top, typesetter.paragraph(track.note, self.note, width)], 1.5) if track.note else top

    def _step(self, track: Track, index: int, side: float, width: float) -> Frame:
        label = plain(track.label) if self.is_fillable else None
        box = within(ticks.tick_box(side, index < track.ticked, label, track.shape == "circles"), width, side)
        if not (mark := track.marks[index] if index < len(track.marks) else ""):
            return box
        return stack([box, self.typesetter.paragraph(mark, self.mark, width, "centre")], 1)

    def _clock(self, track: Track, width: float) -> Frame:
        """Its words stand beside it where there is room, and otherwise under it."""
        size = min(self.density.emblem * 0.9, width)
        is_beside = width - size - 8 >= _ROOM_FOR_WORDS
        room, align = (width - size - 8, "left") if is_beside else (width, "centre")
        marks = [(number, mark) for number, mark in enumerate(track.marks, 1) if mark]
        words = stack(
            [
                self._label(track, room, align),
                self.typesetter.paragraph(track.note, self.note, room, align),
                *[self.typesetter.paragraph(f"{at}. {plain(mark)}", self.note, room, align) for at, mark in marks],
            ]
        )
        face = self._face(track, size)
        return beside([face, words], 8) if is_beside else stack([within(face, width, size), words], 2)

    def _face(self, track: Track, size: float) -> Frame:
        middle, count, accent = size / 2, track.boxes, self.styles.accent

        def point(turns: float, reach: float = middle - 0.8) -> Point:
            angle = 2 * pi * turns / max(count, 1)
            return middle + reach * sin(angle), middle - reach * cos(angle)

        rim = shapes.rounded(0.8, 0.8, size - 1.6, size - 1.6, middle - 0.8)
        drawn, fields = [Shape([rim], fill=WHITE)], []
        if self.is_fillable:  # a field is a rectangle, so each segment has a spot in it
            side = min(size * 0.26, size * 1.5 / max(count, 1))
            dot = Frame(side, side, shapes=shapes.filled(BLACK, shapes.rounded(0, 0, side, side, side / 2)))
            for index in range(count):
                x, y = point(index + 0.5, middle * 0.64)
                field = field_frame(Field(plain(track.label), dot, index < track.ticked))
                fields.append(Placed(x - side / 2, y - side / 2, field))
        elif track.ticked:
            arc = [point(track.ticked * step / 72) for step in range(73)]
            drawn += shapes.filled(HAIR, shapes.polygon([(middle, middle), *arc]))
        spokes = [shapes.polygon([(middle, middle), point(index)], is_closed=False) for index in range(count)]
        if count > 1:
            drawn.append(Shape(spokes, 0.7, accent))
        drawn.append(Shape([rim], 1.6, accent))
        # A clock runs the same way round in every language.
        return Frame(size, size, fields, drawn, tag=self._told(track), is_text=True)
