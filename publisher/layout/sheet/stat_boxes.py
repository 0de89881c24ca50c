"""Arranges a sheet's stat boxes, which are labelled numbers in frames, in rows. The YAML calls them cards."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, islice
from math import ceil
from typing import NamedTuple

from publisher.document.sheet import StatBox, StatBoxes
from publisher.layout import ticks
from publisher.layout.errors import errors_at
from publisher.layout.frame import EPSILON, PARAGRAPH, Frame, Placed, aligned, stack, tagged
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.density import Density
from publisher.layout.sheet.entries import EntrySetter
from publisher.layout.sheet.stat_box_faces import (
    BADGE_HEIGHT,
    SIDE_PADDING,
    RowLettering,
    StatFaceSetter,
    has_side,
    has_ticks_inside,
    is_emblem,
)
from publisher.layout.styles import MIN_TYPE_SIZE, TextStyle
from publisher.layout.table.columns import proportional_widths
from publisher.richtext.inline import plain

_MIN_FACE_WIDTH = 38.0
_NARROW_PAGE = 300.0
_ROW_GAP = 3
_SIDE_GAP = 5.0  # between a face and what stands beside it
_MIN_REMARK_WIDTH = 7.0  # ems
_MIN_VALUE_SCALE = 0.6  # of a row's numbers, to get the longest on one line
_MAX_GROWTH = 1.8  # times a row's own height
_MANY_TICKS, _VERY_MANY_TICKS = 12, 30  # more than the first get a wider share, and more than the second are smaller
_LONG_REMARK = 50  # letters


class _WidthNeeds(NamedTuple):
    """All that decides a stat box's place in the rows. Many sheets have the same needs, and so share one plan."""

    min_face_width: float
    min_width: float  # with what is beside the face
    share: float  # of its row
    has_side: bool
    is_emblem: bool
    is_label_above: bool  # it is an emblem whose label does not fit inside


class _RowPosition(NamedTuple):
    x: float
    width: float
    face_width: float
    needs: _WidthNeeds


class _HeightNeeds(NamedTuple):
    """What one rectangular face asks of its row."""

    value_scale: float  # at which its value is on one line
    label_height: float
    height_under_value: float


class StatBoxSetter:
    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.typesetter, self.density, self.is_fillable = typesetter, density, is_fillable
        self.faces = StatFaceSetter(typesetter, density, is_fillable)
        remark_style = typesetter.styles.text("body", max(density.small, min(density.size, 9)), 1.12)
        self.remarks = EntrySetter(typesetter, density._replace(padding=0), remark_style, is_fillable)
        self.gap = max(3.0, density.gap * 0.75)
        self._width_needs = lru_cache(2048)(self._measure_width)
        self._height_needs = lru_cache(2048)(self._measure_height)
        self._value_height = lru_cache(2048)(self._measure_value_height)
        self._stat_box = lru_cache(2048)(self._set_stat_box)
        self._positions = lru_cache(256)(self._plan_rows)
        self._lettering = lru_cache(256)(self._choose_lettering)
        self._tick_boxes = lru_cache(256)(ticks.tick_boxes)

    def panel_rows(self, body: StatBoxes, width: float, height: float, has_title: bool) -> list[Frame]:
        """Returns the rows of a panel, each with a gap above it unless it is the top of the panel."""
        rows = self.rows(body.cards, width, height - _ROW_GAP if has_title else height)
        return [
            aligned(row, width, row.height + _ROW_GAP, y_align=1) if has_title or index else row
            for index, row in enumerate(rows)
        ]

    def rows(self, stats: tuple[StatBox, ...], width: float, height: float = 0) -> list[Frame]:
        """Returns the stat boxes in rows. A single row grows to `height`, if that is not much more than its own."""
        plan, waiting = self._positions(tuple(map(self._width_needs, stats)), width), iter(stats)
        rows = [list(zip(positions, waiting, strict=False)) for positions in plan]
        return [self._set_row(row, width, height if len(rows) == 1 else 0) for row in rows]

    def _plan_rows(self, all_needs: tuple[_WidthNeeds, ...], width: float) -> list[list[_RowPosition]]:
        rows, waiting = [], iter(all_needs)
        for length in self._choose_row_lengths(all_needs, width):
            row, positions, x = list(islice(waiting, length)), [], 0.0
            shares, minimums = [needs.share for needs in row], [needs.min_width for needs in row]
            widths = proportional_widths(shares, minimums, width - self.gap * (length - 1))
            for needs, box_width in zip(row, widths, strict=True):
                face_width = needs.min_face_width * min(box_width / needs.min_width, 1) if needs.has_side else box_width
                positions.append(_RowPosition(x, box_width, face_width, needs))
                x += box_width + self.gap
            rows.append(positions)
        return rows

    def _choose_row_lengths(self, all_needs: tuple[_WidthNeeds, ...], width: float) -> list[int]:
        """Returns how many go in each row. On a narrow page, those with a side get their own rows if that adds none."""

        def lengths(run: Sequence[_WidthNeeds]) -> list[int]:
            is_even = not any(needs.has_side for needs in run)
            return _row_lengths([needs.min_width for needs in run], width, self.gap, is_even)

        if width > _NARROW_PAGE:
            return lengths(all_needs)
        apart = [length for _, run in groupby(all_needs, lambda needs: needs.has_side) for length in lengths(list(run))]
        return min(apart, lengths(all_needs), key=len)

    def _measure_width(self, stat: StatBox) -> _WidthNeeds:
        """Returns the widths below which a stat box would have to cut a word."""
        faces, longest_word, density = self.faces, self.typesetter.longest_word, self.density
        padding, tick_count = 2 * SIDE_PADDING, stat.boxes or 0
        with errors_at(stat):
            label, note = longest_word(stat.label, faces.label_style), longest_word(stat.note, faces.note_style)
            value = longest_word(stat.value, faces.value_style) * _MIN_VALUE_SCALE + padding + 0.5
            if is_emblem(stat):
                face = max(faces.emblem_width(stat), label + 0.1)
            elif stat.has_current:
                words = self.typesetter.conventions.words
                caption = max(self.typesetter.width(words[key], faces.caption_style) for key in ("current", "maximum"))
                face = max(2 * max(density.value * 1.5, value, caption + padding + 2), label + padding + 0.1)
            else:
                face = max(_MIN_FACE_WIDTH, density.value * 1.8 if has_side(stat) else 0, label + padding + 0.1, value)
        ticks_per_row = 10 if tick_count > _VERY_MANY_TICKS else min(tick_count, 5)  # or they would make a tower
        ticks_width = ticks_per_row * (self._tick_size(stat) + ticks.BOX_GAP) + ticks_per_row // 10 * 2
        if has_side(stat):
            remarks = _MIN_REMARK_WIDTH * density.size if stat.remarks else 0
            whole = face + _SIDE_GAP + max(ticks_width, note + 0.1, remarks)
        else:
            whole = face = max(face, note + padding + 0.1, ticks_width + padding if has_ticks_inside(stat) else 0)
        is_bulky = tick_count > _MANY_TICKS or any(len(plain(remark.text)) > _LONG_REMARK for remark in stat.remarks)
        return _WidthNeeds(
            min_face_width=face,
            min_width=whole,
            share=stat.width * 1.5 if is_bulky else stat.width,
            has_side=has_side(stat),
            is_emblem=is_emblem(stat),
            is_label_above=is_emblem(stat) and not faces.label_fits_emblem(stat),
        )

    def _set_row(self, row: list[tuple[_RowPosition, StatBox]], width: float, wanted_height: float) -> Frame:
        rectangles = [(stat, position.face_width) for position, stat in row if not position.needs.is_emblem]
        are_labels_above = any([position.needs.is_label_above for position, _ in row])  # noqa: C419 (a list is faster)
        needs = frozenset([self._height_needs(stat, face_width) for stat, face_width in rectangles])
        lettering, natural_height = self._lettering(needs, are_labels_above)
        value_style = lettering.value_style
        if value_style.size <= max(self.faces.value_style.size * _MIN_VALUE_SCALE, MIN_TYPE_SIZE):  # some may wrap
            value_heights = [self._value_height(stat, value_style, face_width) for stat, face_width in rectangles]
            value_height = max([lettering.value_height, *value_heights])
            natural_height = natural_height + value_height - lettering.value_height
            lettering = lettering._replace(value_height=value_height)
        emblem_height = self.density.emblem + (self.faces.label_style.leading + 1 if are_labels_above else 0)
        height = max(natural_height, emblem_height if len(rectangles) < len(row) else 0)
        if height < wanted_height < height * _MAX_GROWTH and all(stat.badge is None for _, stat in row):
            height = wanted_height
        children = []
        for (x, box_width, face_width, _), stat in row:
            face, side = self._stat_box(stat, lettering, box_width, face_width, height, height - natural_height)
            children.append(Placed(x, 0, face))
            if side:
                children.append(Placed(x + face_width + _SIDE_GAP, max(height - side.height, 0) / 2, side))
        return Frame(width, max([child.y + child.frame.height for child in children]), children)

    def _choose_lettering(self, row: frozenset[_HeightNeeds], are_labels_above: bool) -> tuple[RowLettering, float]:
        """Returns the lettering that suits all the rectangular faces of a row, and the height that they then need."""
        faces, style, value_height = self.faces, self.faces.value_style, self.faces.value_style.leading
        if not row:
            return RowLettering(faces.label_style, style, 0, 0, are_labels_above), 0
        if (scale := max(min(needs.value_scale for needs in row), _MIN_VALUE_SCALE)) != 1:
            style = style.resized(max(style.size * scale, MIN_TYPE_SIZE))
        label_height = max(needs.label_height for needs in row)
        height = label_height + 2 * faces.padding + 1.5 + value_height + max(needs.height_under_value for needs in row)
        return RowLettering(faces.label_style, style, label_height, value_height, are_labels_above), height

    def _measure_height(self, stat: StatBox, width: float) -> _HeightNeeds:
        faces = self.faces
        with errors_at(stat):
            value_width, room = self.typesetter.width(stat.value, faces.value_style), faces.room_for_value(stat, width)
            return _HeightNeeds(
                value_scale=1 if value_width <= max(room, 0) else int(room / value_width * 20) / 20,
                label_height=faces.label(stat, faces.label_style, width).height,
                height_under_value=faces.height_under_value(stat, width),
            )

    def _measure_value_height(self, stat: StatBox, style: TextStyle, width: float) -> float:
        return self.faces.value(stat, style, self.faces.room_for_value(stat, width)).height

    def _set_stat_box(
        self, stat: StatBox, lettering: RowLettering, width: float, face_width: float, height: float, spare: float
    ) -> tuple[Frame, Frame | None]:
        """Returns a stat box's face with its badge, and what stands beside it."""
        faces = self.faces
        with errors_at(stat):
            if is_emblem(stat):
                face = faces.emblem(stat, face_width, lettering.are_labels_above)
            else:
                face = faces.rectangle(stat, lettering, face_width, height, spare)
            children, bottom = [Placed(0, 0, face)], face.height
            if stat.badge is not None:
                badge = faces.badge(stat, face_width)
                children.append(Placed((face_width - badge.width) / 2, bottom - BADGE_HEIGHT / 2, badge))
                bottom += badge.height - BADGE_HEIGHT / 2
            if is_emblem(stat) and not has_side(stat):
                for note in faces.note(stat, width, "centre"):
                    children.append(Placed(0, bottom + 1, note))
                    bottom += note.height + 1
            side = self._side(stat, width - face_width - _SIDE_GAP) if has_side(stat) else None
        return self.typesetter.traced(tagged(Frame(face_width, bottom, children), PARAGRAPH), stat.place), side

    def _tick_size(self, stat: StatBox) -> float:
        return max(7.0, self.density.tick * (0.75 if (stat.boxes or 0) > _VERY_MANY_TICKS else 1))

    def _side(self, stat: StatBox, width: float) -> Frame:
        """Returns the note, tick boxes and remarks beside a face. They have no border round them."""
        lines = self.faces.note(stat, width, "left")
        if stat.boxes and not has_ticks_inside(stat):
            label = plain(stat.label) if self.is_fillable else None
            lines.append(self._tick_boxes(stat.boxes, self._tick_size(stat), width, label))
        note_and_ticks = [tagged(stack(lines, 2), PARAGRAPH)] if lines else []
        return stack([*note_and_ticks, *(self.remarks.entry(remark, width, False) for remark in stat.remarks)], 2)


def _row_lengths(min_widths: Sequence[float], width: float, gap: float, is_even: bool) -> list[int]:
    """Returns the lengths of as few rows as hold boxes of these widths, filled in turn or as evenly as they can be."""

    def fill(max_length: int) -> list[int]:
        lengths, used = [0], -gap
        for min_width in min_widths:
            if lengths[-1] and (lengths[-1] == max_length or used + gap + min_width > width + EPSILON):
                lengths.append(0)
                used = -gap
            lengths[-1] += 1
            used += gap + min_width
        return lengths

    fewest = fill(len(min_widths))
    even = fill(ceil(len(min_widths) / len(fewest)))
    return even if is_even and len(even) == len(fewest) else fewest
