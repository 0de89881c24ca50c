"""The framed part of a card: its label and its number, in a box or an emblem."""

from functools import lru_cache
from typing import NamedTuple

from publisher.document.sheet import StatBox
from publisher.layout import ornaments, shapes, ticks
from publisher.layout.frame import Frame, Placed, Shape, stack, within
from publisher.layout.paragraph import Typesetter, editable
from publisher.layout.sheet.density import Density
from publisher.layout.styles import SMALLEST, WHITE, TextStyle
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

EDGE = 2.5  # between a frame and the words in it
BADGE = 13.0
_FEW_BOXES = 5
_LABEL_SHARE = {"circle": 0.58, "hexagon": 0.62}  # of an emblem's width, near its top where the label stands
_PROPORTIONS = {"shield": 0.92, "hexagon": 0.95, "heart": 1.12}


class Lettering(NamedTuple):
    """What the cards of a row share, so that they are in one size and their parts are level."""

    label: TextStyle
    value: TextStyle
    label_height: float
    value_height: float
    is_above: bool  # whether emblems have their labels over them, since one is too long to go inside


def holds_boxes(card: StatBox) -> bool:
    """A few tick boxes stand in the place of a value."""
    return card.is_tally and (card.boxes or 0) <= _FEW_BOXES


def has_side(card: StatBox) -> bool:
    """Whether it has words or tick boxes beside its frame, which then holds only the number."""
    return (card.boxes is not None and not holds_boxes(card)) or bool(card.remarks)


def is_emblem(card: StatBox) -> bool:
    return card.shape != "box" and card.boxes is None and not card.has_current


class FaceSetter:
    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.typesetter, self.density, self.is_fillable = typesetter, density, is_fillable
        self.styles = styles = typesetter.styles
        self.pad = 1 + density.padding * 0.6
        self.label = styles.label(density.label)
        self.close_label = self.label.with_font(tracking=0)  # for the narrow top of an emblem
        self.value = styles.text("number", density.value, 1.02)
        self.note = styles.text("hint", density.small, 1.12)
        self.caption = styles.text("over_name", SMALLEST, 1.2)
        self._border = lru_cache(256)(self._border_afresh)

    def emblem_width(self, card: StatBox) -> float:
        return self.density.emblem * _PROPORTIONS.get(card.shape, 1)

    def room_for_value(self, card: StatBox, width: float) -> float:
        return (width / 2 if card.has_current else width) - 2 * EDGE

    def label_of(self, card: StatBox, style: TextStyle, width: float) -> Frame:
        return self._whole_words(card.label, style, width - 2 * EDGE, "centre")

    def value_of(self, card: StatBox, style: TextStyle, width: float) -> Frame:
        if card.boxes and holds_boxes(card):
            boxes = ticks.tick_boxes(
                card.boxes, self.density.tick, width, plain(card.label) if self.is_fillable else None
            )
            return within(boxes, width, max(boxes.height, style.leading))
        look = self._whole_words(card.value, style, width, "centre")
        return editable(look, card.label, card.value, style, "centre") if self._is_field(card, "value") else look

    def note_of(self, card: StatBox, width: float, align: str) -> list[Frame]:
        if not card.note:
            return []
        look = self._whole_words(card.note, self.note, width, align)
        return [editable(look, card.label, card.note, self.note, align) if self._is_field(card, "note") else look]

    def _whole_words(self, text: Inline, style: TextStyle, width: float, align: str) -> Frame:
        """Smaller only if one word is wider than all the room that there is."""
        if not text:
            return Frame(width, style.leading)
        if (longest := self.typesetter.longest_word(text, style)) > width:
            style = style.shrunk(longest, width)
        return self.typesetter.paragraph(text, style, width, align)

    def _is_field(self, card: StatBox, part: str) -> bool:
        return self.is_fillable and part in card.values

    def under_value(self, card: StatBox, width: float) -> float:
        """The room that a box needs below its number."""
        notes = [] if has_side(card) else self.note_of(card, width - 2 * EDGE, "centre")
        captions = self.caption.leading if card.has_current else 0
        return captions + sum(note.height for note in notes) + (self.pad + 1 if card.badge is None else BADGE / 2 + 0.5)

    def box(self, card: StatBox, lettering: Lettering, width: float, height: float, lift: float) -> Frame:
        """The label is on a band across the top. `lift` is spare room, shared above and below the number."""
        band, room = lettering.label_height + self.pad + 1.5, self.room_for_value(card, width)
        label, value = self.label_of(card, lettering.label, width), self.value_of(card, lettering.value, room)
        y = band + self.pad + lift / 2
        children = [
            Placed(0, 0, self._border(width, height, band, has_side(card) or card.has_current, card.has_current)),
            Placed(EDGE, (band + 1 - label.height) / 2, label),
            Placed(EDGE, y + (lettering.value_height - value.height) / 2, value),
        ]
        y += lettering.value_height + lift / 2
        if card.has_current:
            children += self._current(card, lettering, width, band, y)
            y += self.caption.leading
        if not has_side(card):
            children += [Placed(EDGE, y, note) for note in self.note_of(card, width - 2 * EDGE, "centre")]
        return Frame(width, height, children)

    def _current(self, card: StatBox, lettering: Lettering, width: float, top: float, foot: float) -> list[Placed]:
        words, room = self.typesetter.conventions.words, width / 2 - 2 * EDGE
        placed = [
            Placed(x + EDGE, foot, self.typesetter.fitted(words[word], self.caption, room, "centre"))
            for x, word in ((1, "maximum"), (width / 2 - 1.5, "current"))  # clear of the frame's corners
        ]
        if self.is_fillable:
            label, empty = f"{plain(card.label)} {words['current']}", Frame(room, lettering.value.leading)
            field = editable(empty, label, "", lettering.value, "centre")
            placed.append(Placed(width / 2 + EDGE, (top + foot - field.height) / 2, field))
        return placed

    def _border_afresh(self, width: float, height: float, band: float, is_heavy: bool, is_split: bool) -> Frame:
        corners, accent, inset = self.styles.theme.corners, self.styles.accent, 0.8 if is_heavy else 0.4
        drawn = [
            Shape([ornaments.band(corners, width, band, inset)], fill=self.styles.colour("tint")),
            shapes.rule(inset, band, width - 2 * inset, 0.45, accent),
            Shape([shapes.border(corners, width, height, inset)], 2 * inset, accent),
        ]
        drawn += [shapes.upright(width / 2, band, height - inset, 0.45, accent)] if is_split else []
        return Frame(width, height, shapes=drawn)

    def holds_label(self, card: StatBox) -> bool:
        room = self.emblem_width(card) * _LABEL_SHARE.get(card.shape, 0.68)
        return self.typesetter.width(card.label, self.close_label) <= room

    def emblem(self, card: StatBox, width: float, is_above: bool) -> Frame:
        height, wide = self.density.emblem, min(width, self.emblem_width(card))
        style = self.value.resized(self.value.size * (1.05 if len(plain(card.value)) < 3 else 0.92))
        inside = self.typesetter.fitted(card.value, style, wide * 0.72, "centre", self.density.size)
        if self._is_field(card, "value"):
            inside = editable(inside, card.label, card.value, style, "centre")
        if not is_above:
            inside = stack(
                [within(self.typesetter.line(card.label, self.close_label), inside.width, self.label.leading), inside]
            )
        height = max(height, inside.height)
        outlines = [
            Shape([shapes.emblem(card.shape, wide, height, inset)], weight, self.styles.accent)
            for inset, weight in ((0.8, 1.6), (3.4, 0.45))
        ]
        above = [self._whole_words(card.label, self.label, width, "centre")] if is_above else []
        return stack([*above, within(within(inside, wide, height, down=0.46, shapes=outlines), width, height)], 1)

    def badge(self, card: StatBox, room: float) -> Frame:
        text = card.badge or ""
        style = self.styles.text("cell", self.density.size).with_font(is_bold=True).with_leading(BADGE)
        width = min(room - 8, max(26, self.typesetter.width(text, style) + 12))
        words = self.typesetter.fitted(text, style, width - 4, "centre")
        if self._is_field(card, "badge"):
            words = editable(words, f"{plain(card.label)} 2", text, style, "centre")
        pill = Shape([shapes.rounded(0, 0, width, words.height, BADGE / 2)], 0.7, self.styles.accent, WHITE)
        return within(words, width, words.height, shapes=[pill])
