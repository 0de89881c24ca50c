"""Sets a sheet's panel of tracks, such as stress or wounds: rows of boxes, or clocks, filled in a step at a time."""

from functools import lru_cache
from itertools import groupby
from math import ceil, cos, pi, sin

from publisher.document.sheet import Track, Tracks
from publisher.layout import shapes, ticks
from publisher.layout.errors import errors_at
from publisher.layout.frame import (
    BLACK,
    EPSILON,
    PARAGRAPH,
    WHITE,
    Field,
    Frame,
    Placed,
    Point,
    Shape,
    Tag,
    aligned,
    beside,
    field_frame,
    stack,
    tagged,
)
from publisher.layout.paragraph import Typesetter, as_text_field
from publisher.layout.sheet.density import Density
from publisher.layout.styles import MIN_TYPE_SIZE, RULE_GREY
from publisher.richtext.inline import plain

_STEP_GAP, _GAP = 2.5, 6  # between the boxes of a track; between clocks, and after a label
_MIN_CLOCK_WIDTH = 66.0  # with its words
_MIN_TEXT_WIDTH = 80.0  # beside a clock or some boxes
_EMPTY_LABEL_WIDTH = 130.0  # a line to write on
_MAX_LABEL_SHARE = 0.6  # of the panel's width
_RIM_WEIGHT = 1.6
_ARC_SEGMENTS = 72


class TrackSetter:
    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.typesetter, self.density, self.is_fillable = typesetter, density, is_fillable
        self.styles = styles = typesetter.styles
        self.label_style = styles.text("body", density.size, 1.15).with_font(is_bold=True)
        self.note_style = styles.text("hint", density.small, 1.12)
        self.mark_style = styles.text("note", MIN_TYPE_SIZE + 0.5, 1.2)
        self.space_above = 2 + density.padding
        self.rows = lru_cache(256)(self._set_rows)

    def _set_rows(self, body: Tracks, width: float) -> list[Frame]:
        """Returns a row for each track, except that neighbouring clocks share one."""
        rows, label_width = [], self._label_width([track for track in body.tracks if track.shape != "clock"], width)
        for is_clock, run in groupby(body.tracks, lambda track: track.shape == "clock"):
            tracks = list(run)
            per_row = max(1, min(len(tracks), int(width // _MIN_CLOCK_WIDTH))) if is_clock else 1
            track_width = (width + _GAP) / per_row - _GAP
            for start in range(0, len(tracks), per_row):
                frames = [self._track(track, track_width, label_width) for track in tracks[start : start + per_row]]
                row = beside(frames, _GAP, 0)
                rows.append(aligned(row, width, row.height + self.space_above, x_align=0, y_align=1))
        return rows

    def _label_width(self, tracks: list[Track], width: float) -> float:
        """Returns the room to give every label, so that the boxes start level with each other after the longest."""
        widths = [0.0]
        for track in tracks:
            with errors_at(track):
                text_width = self.typesetter.width(track.label, self.label_style) + EPSILON
            widths.append(text_width if track.label else _EMPTY_LABEL_WIDTH)
        return max(label_width for label_width in widths if label_width <= width * _MAX_LABEL_SHARE)

    def _track(self, track: Track, width: float, label_width: float) -> Frame:
        with errors_at(track):
            frame = self._clock(track, width) if track.shape == "clock" else self._boxes(track, width, label_width)
        return tagged(frame, PARAGRAPH)

    def _label(self, track: Track, width: float, align: str) -> Frame:
        """Returns a track's label, or a line to write on if it has none."""
        if track.label:
            return self.typesetter.paragraph(track.label, self.label_style, width, align)
        blank = Frame(width, self.density.ruling - 2)
        if self.is_fillable:
            blank = as_text_field(blank, "", "", self.label_style, align)
        return aligned(blank, width, blank.height, shapes=[shapes.rule(0, blank.height - 1, width)])

    def _spoken_tag(self, track: Track) -> Tag | None:
        """Returns a tag that tells a screen reader how full a track is. Form fields say that themselves."""
        count = f"{track.ticked} {self.typesetter.conventions.words['of']} {track.boxes}"
        marks = ", ".join(filter(None, map(plain, track.marks)))
        return None if self.is_fillable else Tag("figure", f"{count}: {marks}" if marks else count)

    def _boxes(self, track: Track, width: float, label_width: float) -> Frame:
        """Returns a track as rows of boxes, after its label if there is room and otherwise under it."""
        typesetter, side = self.typesetter, self.density.tick * 1.3
        mark_widths = [typesetter.width(mark, self.mark_style) + 3 for mark in track.marks]
        pitch = min(max([side, *mark_widths]), width) + _STEP_GAP
        per_row = max(1, int((width + _STEP_GAP) // pitch))
        per_row = ceil(track.boxes / ceil(track.boxes / per_row)) if track.boxes else 1  # rows of like length
        steps = [self._step(track, index, side, pitch - _STEP_GAP) for index in range(track.boxes)]
        rows = [beside(steps[start : start + per_row], _STEP_GAP, 0) for start in range(0, len(steps), per_row)]
        boxes = tagged(stack(rows, _STEP_GAP), self._spoken_tag(track) if rows else None)
        room = width - boxes.width - _GAP
        if room >= (needed := typesetter.width(track.label, self.label_style) if track.label else _MIN_TEXT_WIDTH):
            room = min(room, max(label_width, needed + EPSILON if track.label else _EMPTY_LABEL_WIDTH))
            label = self._label(track, room, "left")
            frame = beside([aligned(label, room, max(side, label.height)), boxes], _GAP, 0)
        else:
            frame = stack([self._label(track, width, "left"), boxes], 2)
        return stack([frame, typesetter.paragraph(track.note, self.note_style, width)], 1.5) if track.note else frame

    def _step(self, track: Track, index: int, side: float, width: float) -> Frame:
        """Returns one box of a track, with the name of its step under it."""
        label = plain(track.label) if self.is_fillable else None
        box = aligned(ticks.tick_box(side, index < track.ticked, label, track.shape == "circles"), width, side)
        if not (mark := track.marks[index] if index < len(track.marks) else ""):
            return box
        return stack([box, self.typesetter.paragraph(mark, self.mark_style, width, "centre")], 1)

    def _clock(self, track: Track, width: float) -> Frame:
        """Returns a clock with its words beside it where there is room, and otherwise under it."""
        size = min(self.density.emblem * 0.9, width)
        is_beside = width - size - 8 >= _MIN_TEXT_WIDTH
        room, align = (width - size - 8, "left") if is_beside else (width, "centre")
        notes = [track.note, *(f"{number}. {plain(mark)}" for number, mark in enumerate(track.marks, 1) if mark)]
        label = self._label(track, room, align)
        words = stack([label, *[self.typesetter.paragraph(note, self.note_style, room, align) for note in notes]])
        face = self._clock_face(track, size)
        return beside([face, words], 8) if is_beside else stack([aligned(face, width, size), words], 2)

    def _clock_face(self, track: Track, size: float) -> Frame:
        middle, count, accent, inset = size / 2, track.boxes, self.styles.accent, _RIM_WEIGHT / 2

        def point(segments: float, radius: float = middle - inset) -> Point:
            angle = 2 * pi * segments / max(count, 1)
            return middle + radius * sin(angle), middle - radius * cos(angle)

        rim = shapes.rounded_rectangle(inset, inset, size - _RIM_WEIGHT, size - _RIM_WEIGHT, middle - inset)
        drawn, fields = [Shape([rim], fill=WHITE)], []
        if self.is_fillable:  # a field is a rectangle, so each segment has a dot in it
            side = min(size * 0.26, size * 1.5 / max(count, 1))
            dot = Frame(side, side, shapes=shapes.filled(BLACK, shapes.rounded_rectangle(0, 0, side, side, side / 2)))
            for index in range(count):
                x, y = point(index + 0.5, middle * 0.64)
                field = field_frame(Field(plain(track.label), dot, index < track.ticked))
                fields.append(Placed(x - side / 2, y - side / 2, field))
        elif track.ticked:
            arc = [point(track.ticked * step / _ARC_SEGMENTS) for step in range(_ARC_SEGMENTS + 1)]
            drawn += shapes.filled(RULE_GREY, shapes.polygon([(middle, middle), *arc]))
        if count > 1:
            spokes = [shapes.polygon([(middle, middle), point(index)], is_closed=False) for index in range(count)]
            drawn.append(Shape(spokes, 0.7, accent))
        drawn.append(Shape([rim], _RIM_WEIGHT, accent))
        # A clock runs the same way round in every language, and `is_text` keeps it from being mirrored.
        return Frame(size, size, fields, drawn, tag=self._spoken_tag(track), is_text=True)
