"""Rows of cards: the framed numbers that a player finds first."""

from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from publisher.document.sheet import StatBox
from publisher.layout import ticks
from publisher.layout.frame import PARAGRAPH, Frame, Placed, stack, tagged
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.sheet import stat_box_widths
from publisher.layout.sheet.density import Density
from publisher.layout.sheet.entries import EntrySetter
from publisher.layout.sheet.stat_box_faces import BADGE, EDGE, FaceSetter, Lettering, has_side, holds_boxes, is_emblem
from publisher.layout.styles import SMALLEST, TextStyle
from publisher.richtext.inline import plain

_NARROWEST = 38.0
_NARROW_PAGE = 300.0
_SIDE_GAP = 5.0
_NARROWEST_REMARK = 7.0  # ems
_LEAST_SCALE = 0.6  # of a row's numbers, to get the longest on one line
_MANY_BOXES = 30
_MOST_GROWTH = 1.8


class _Needs(NamedTuple):
    face: float  # the least width of its frame
    whole: float  # and with what is beside that
    has_side: bool
    is_emblem: bool
    is_above: bool  # an emblem whose label does not fit inside
    claim: stat_box_widths.Claim


class _Spot(NamedTuple):
    x: float
    width: float
    face: float  # the width of its frame
    needs: _Needs


class _Fit(NamedTuple):
    """What one box asks of its row."""

    scale: float  # at which its value is on one line
    label_height: float
    under_value: float


class CardSetter:
    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.typesetter, self.density, self.is_fillable = typesetter, density, is_fillable
        self.faces = FaceSetter(typesetter, density, is_fillable)
        remark = typesetter.styles.text("body", max(density.small, min(density.size, 9)), 1.12)
        self.remarks = EntrySetter(typesetter, density._replace(padding=0), remark, is_fillable)
        self.gap = max(3.0, density.gap * 0.75)
        self._needs = lru_cache(2048)(self._needs_afresh)
        self._fit = lru_cache(2048)(self._fit_afresh)
        self._value_height = lru_cache(2048)(self._value_height_afresh)
        self._card = lru_cache(2048)(self._card_afresh)
        self._plan = lru_cache(256)(self._plan_afresh)
        self._lettering = lru_cache(256)(self._lettering_afresh)
        self._ticks = lru_cache(256)(ticks.tick_boxes)

    def rows(self, cards: tuple[StatBox, ...], width: float, height: float = 0) -> list[Frame]:
        """A single row grows to `height`, if that is not much more than its own."""
        plan, waiting = self._plan(tuple(map(self._needs, cards)), width), iter(cards)
        rows = [list(zip(spots, waiting, strict=False)) for spots in plan]
        return [self._row(row, width, height if len(rows) == 1 else 0) for row in rows]

    def _plan_afresh(self, needs: tuple[_Needs, ...], width: float) -> list[list[_Spot]]:
        """Where cards with these needs go, row by row."""
        rows, waiting = [], iter(needs)
        for length in self._row_lengths(needs, width):
            row, spots, x = list(islice(waiting, length)), [], 0.0
            shares, floors = stat_box_widths.shares([one.claim for one in row]), [one.whole for one in row]
            for one, own in zip(
                row, stat_box_widths.widths(shares, floors, width - self.gap * (length - 1)), strict=True
            ):
                spots.append(_Spot(x, own, one.face * min(own / one.whole, 1) if one.has_side else own, one))
                x += own + self.gap
            rows.append(spots)
        return rows

    def _row_lengths(self, needs: tuple[_Needs, ...], width: float) -> list[int]:
        """On a narrow page, cards with something beside them get rows to themselves, if that takes no more."""

        def lengths(run: list[_Needs]) -> list[int]:
            is_even = not any(one.has_side for one in run)
            return stat_box_widths.row_lengths([one.whole for one in run], width, self.gap, is_even)

        if width > _NARROW_PAGE:
            return lengths(list(needs))
        apart = [length for _, run in groupby(needs, lambda one: one.has_side) for length in lengths(list(run))]
        return min(apart, lengths(list(needs)), key=len)

    def _needs_afresh(self, card: StatBox) -> _Needs:
        faces, longest, density = self.faces, self.typesetter.longest_word, self.density
        with at(card):
            label, note = longest(card.label, faces.label), longest(card.note, faces.note)
            value = longest(card.value, faces.value) * _LEAST_SCALE + 2 * EDGE + 0.5
            if is_emblem(card):
                face = max(faces.emblem_width(card), label + 0.1)
            elif card.has_current:
                words = self.typesetter.conventions.words
                caption = max(self.typesetter.width(words[one], faces.caption) for one in ("current", "maximum"))
                face = max(2 * max(density.value * 1.5, value, caption + 2 * EDGE + 2), label + 2 * EDGE + 0.1)
            else:
                face = max(_NARROWEST, density.value * 1.8 if has_side(card) else 0, label + 2 * EDGE + 0.1, value)
        across = 10 if (card.boxes or 0) > _MANY_BOXES else min(card.boxes or 0, 5)  # or they would make a tower
        boxes = across * (self._tick(card) + 1.8) + across // 10 * 2
        if not has_side(card):
            whole = face = max(face, note + 2 * EDGE + 0.1, boxes + 2 * EDGE if holds_boxes(card) else 0)
        else:
            whole = face + _SIDE_GAP + max(boxes, note + 0.1, _NARROWEST_REMARK * density.size if card.remarks else 0)
        is_above = is_emblem(card) and not faces.holds_label(card)
        return _Needs(face, whole, has_side(card), is_emblem(card), is_above, stat_box_widths.claim_of(card))

    def _row(self, row: list[tuple[_Spot, StatBox]], width: float, least_height: float) -> Frame:
        boxes = [(card, spot.face) for spot, card in row if not spot.needs.is_emblem]
        is_above = any([spot.needs.is_above for spot, _ in row])  # noqa: C419
        lettering, natural = self._lettering(frozenset([self._fit(card, face) for card, face in boxes]), is_above)
        if lettering.value.size <= max(self.faces.value.size * _LEAST_SCALE, SMALLEST):  # some may wrap
            tall = max(
                [lettering.value_height, *[self._value_height(card, lettering.value, face) for card, face in boxes]]
            )
            lettering, natural = lettering._replace(value_height=tall), natural + tall - lettering.value_height
        emblem = self.density.emblem + (self.faces.label.leading + 1 if is_above else 0)
        height = max(natural, emblem if len(boxes) < len(row) else 0)
        if height < least_height < height * _MOST_GROWTH and all(card.badge is None for _, card in row):
            height = least_height
        children = []
        for spot, card in row:
            framed, side = self._card(card, lettering, spot.width, spot.face, height, height - natural)
            children.append(Placed(spot.x, 0, framed))
            if side:
                children.append(Placed(spot.x + spot.face + _SIDE_GAP, max(height - side.height, 0) / 2, side))
        return Frame(width, max([child.y + child.frame.height for child in children]), children)

    def _lettering_afresh(self, fits: frozenset[_Fit], is_above: bool) -> tuple[Lettering, float]:
        """For a row's boxes; and the height that they need."""
        faces, tall = self.faces, self.faces.value.leading
        if not fits:
            return Lettering(faces.label, faces.value, 0, 0, is_above), 0
        scale = max(min(fit.scale for fit in fits), _LEAST_SCALE)
        value = faces.value if scale == 1 else faces.value.resized(max(faces.value.size * scale, SMALLEST))
        label = max(fit.label_height for fit in fits)
        height = label + 2 * faces.pad + 1.5 + tall + max(fit.under_value for fit in fits)
        return Lettering(faces.label, value, label, tall, is_above), height

    def _fit_afresh(self, card: StatBox, width: float) -> _Fit:
        faces = self.faces
        with at(card):
            natural, room = self.typesetter.width(card.value, faces.value), faces.room_for_value(card, width)
            scale = 1 if natural <= max(room, 0) else int(room / natural * 20) / 20
            return _Fit(scale, faces.label_of(card, faces.label, width).height, faces.under_value(card, width))

    def _value_height_afresh(self, card: StatBox, style: TextStyle, width: float) -> float:
        return self.faces.value_of(card, style, self.faces.room_for_value(card, width)).height

    def _card_afresh(
        self, card: StatBox, lettering: Lettering, width: float, face_width: float, height: float, lift: float
    ) -> tuple[Frame, Frame | None]:
        """The card, and what is beside it."""
        faces = self.faces
        with at(card):
            if is_emblem(card):
                face = faces.emblem(card, face_width, lettering.is_above)
            else:
                face = faces.box(card, lettering, face_width, height, lift)
            children, low = [Placed(0, 0, face)], face.height
            if card.badge is not None:
                badge = faces.badge(card, face_width)
                children.append(Placed((face_width - badge.width) / 2, low - BADGE / 2, badge))
                low += badge.height - BADGE / 2
            if is_emblem(card) and not has_side(card):
                for note in faces.note_of(card, width, "centre"):
                    children.append(Placed(0, low + 1, note))
                    low += note.height + 1
            side = self._side(card, width - face_width - _SIDE_GAP) if has_side(card) else None
        return self.typesetter.traced(tagged(Frame(face_width, low, children), PARAGRAPH), card.place), side

    def _tick(self, card: StatBox) -> float:
        return max(7.0, self.density.tick * (0.75 if (card.boxes or 0) > _MANY_BOXES else 1))

    def _side(self, card: StatBox, width: float) -> Frame:
        """Its note, its tick boxes and its remarks. They have no frame, so that a few boxes do not leave one empty."""
        lines = self.faces.note_of(card, width, "left")
        if card.boxes and not holds_boxes(card):
            side = self._tick(card)
            lines.append(self._ticks(card.boxes, side, width, plain(card.label) if self.is_fillable else None))
        own = [tagged(stack(lines, 2), PARAGRAPH)] if lines else []
        return stack([*own, *(self.remarks.entry(remark, width, False) for remark in card.remarks)], 2)
