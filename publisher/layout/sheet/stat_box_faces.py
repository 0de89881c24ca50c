"""Draws the face of one stat box on a sheet: its label and its number, in a rectangle or an emblem such as a shield."""

from functools import lru_cache
from typing import NamedTuple

from publisher.document.sheet import StatBox
from publisher.layout import ornaments, shapes, ticks
from publisher.layout.frame import WHITE, Frame, Placed, Shape, aligned, stack
from publisher.layout.paragraph import Typesetter, as_text_field
from publisher.layout.sheet.density import Density
from publisher.layout.styles import MIN_TYPE_SIZE, TextStyle
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

SIDE_PADDING = 2.5
BADGE_HEIGHT = 13.0
_MAX_TICKS_INSIDE = 5
_LABEL_SHARE = {"circle": 0.58, "hexagon": 0.62}  # of an emblem's width, near its top where the label stands
_EMBLEM_ASPECT = {"shield": 0.92, "hexagon": 0.95, "heart": 1.12}  # width over height


class RowLettering(NamedTuple):
    """What the stat boxes of a row share, so that they are in one size of type and their parts are level."""

    label_style: TextStyle
    value_style: TextStyle
    label_height: float
    value_height: float
    are_labels_above: bool  # every emblem's label goes above it if any is too long to go inside


def has_ticks_inside(stat: StatBox) -> bool:
    """Returns whether a few tick boxes stand in the place of the value."""
    return stat.is_tally and (stat.boxes or 0) <= _MAX_TICKS_INSIDE


def has_side(stat: StatBox) -> bool:
    """Returns whether words or tick boxes stand beside the face, which then holds only the number."""
    return (stat.boxes is not None and not has_ticks_inside(stat)) or bool(stat.remarks)


def is_emblem(stat: StatBox) -> bool:
    return stat.shape != "box" and stat.boxes is None and not stat.has_current


class StatFaceSetter:
    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.typesetter, self.density, self.is_fillable = typesetter, density, is_fillable
        self.styles = styles = typesetter.styles
        self.padding = 1 + density.padding * 0.6
        self.label_style = styles.label(density.label)
        self.emblem_label_style = self.label_style.with_font(tracking=0)  # the top of an emblem is narrow
        self.value_style = styles.text("number", density.value, 1.02)
        self.note_style = styles.text("hint", density.small, 1.12)
        self.caption_style = styles.text("over_name", MIN_TYPE_SIZE, 1.2)
        self._border = lru_cache(256)(self._draw_border)

    def emblem_width(self, stat: StatBox) -> float:
        return self.density.emblem * _EMBLEM_ASPECT.get(stat.shape, 1)

    def label_fits_emblem(self, stat: StatBox) -> bool:
        room = self.emblem_width(stat) * _LABEL_SHARE.get(stat.shape, 0.68)
        return self.typesetter.width(stat.label, self.emblem_label_style) <= room

    def room_for_value(self, stat: StatBox, width: float) -> float:
        return (width / 2 if stat.has_current else width) - 2 * SIDE_PADDING

    def height_under_value(self, stat: StatBox, width: float) -> float:
        notes = [] if has_side(stat) else self.note(stat, width - 2 * SIDE_PADDING, "centre")
        captions = self.caption_style.leading if stat.has_current else 0
        bottom = self.padding + 1 if stat.badge is None else BADGE_HEIGHT / 2 + 0.5
        return captions + sum(note.height for note in notes) + bottom

    def label(self, stat: StatBox, style: TextStyle, width: float) -> Frame:
        return self._with_whole_words(stat.label, style, width - 2 * SIDE_PADDING, "centre")

    def value(self, stat: StatBox, style: TextStyle, width: float) -> Frame:
        if stat.boxes and has_ticks_inside(stat):
            label = plain(stat.label) if self.is_fillable else None
            boxes = ticks.tick_boxes(stat.boxes, self.density.tick, width, label)
            return aligned(boxes, width, max(boxes.height, style.leading))
        text = self._with_whole_words(stat.value, style, width, "centre")
        return as_text_field(text, stat.label, stat.value, style, "centre") if self._is_field(stat, "value") else text

    def note(self, stat: StatBox, width: float, align: str) -> list[Frame]:
        """Returns the stat box's note as a list of one frame, or of none."""
        if not stat.note:
            return []
        text = self._with_whole_words(stat.note, self.note_style, width, align)
        if self._is_field(stat, "note"):
            text = as_text_field(text, stat.label, stat.note, self.note_style, align)
        return [text]

    def rectangle(self, stat: StatBox, lettering: RowLettering, width: float, height: float, spare: float) -> Frame:
        """Returns a face with its label on a band across the top. `spare` height goes above and below the number."""
        band_height = lettering.label_height + self.padding + 1.5
        label = self.label(stat, lettering.label_style, width)
        value = self.value(stat, lettering.value_style, self.room_for_value(stat, width))
        border = self._border(width, height, band_height, has_side(stat) or stat.has_current, stat.has_current)
        y = band_height + self.padding + spare / 2
        children = [
            Placed(0, 0, border),
            Placed(SIDE_PADDING, (band_height + 1 - label.height) / 2, label),
            Placed(SIDE_PADDING, y + (lettering.value_height - value.height) / 2, value),
        ]
        y += lettering.value_height + spare / 2
        if stat.has_current:
            children += self._current_value(stat, lettering.value_style, width, band_height, y)
            y += self.caption_style.leading
        if not has_side(stat):
            children += [Placed(SIDE_PADDING, y, note) for note in self.note(stat, width - 2 * SIDE_PADDING, "centre")]
        return Frame(width, height, children)

    def emblem(self, stat: StatBox, width: float, is_label_above: bool) -> Frame:
        emblem_width = min(width, self.emblem_width(stat))
        style = self.value_style.resized(self.value_style.size * (1.05 if len(plain(stat.value)) < 3 else 0.92))
        inside = self.typesetter.shrink_to_fit(stat.value, style, emblem_width * 0.72, "centre", self.density.size)
        if self._is_field(stat, "value"):
            inside = as_text_field(inside, stat.label, stat.value, style, "centre")
        if not is_label_above:
            label = self.typesetter.line(stat.label, self.emblem_label_style)
            inside = stack([aligned(label, inside.width, self.label_style.leading), inside])
        height = max(self.density.emblem, inside.height)
        outlines = [
            Shape([shapes.emblem(stat.shape, emblem_width, height, inset)], weight, self.styles.accent)
            for inset, weight in shapes.DOUBLE_LINE
        ]
        emblem = aligned(inside, emblem_width, height, y_align=0.46, shapes=outlines)
        above = [self._with_whole_words(stat.label, self.label_style, width, "centre")] if is_label_above else []
        return stack([*above, aligned(emblem, width, height)], 1)

    def badge(self, stat: StatBox, face_width: float) -> Frame:
        """Returns the small second number that sits on the face's lower edge."""
        text = stat.badge or ""
        style = self.styles.text("cell", self.density.size).with_font(is_bold=True).with_leading(BADGE_HEIGHT)
        width = min(face_width - 8, max(26, self.typesetter.width(text, style) + 12))
        words = self.typesetter.shrink_to_fit(text, style, width - 4, "centre")
        if self._is_field(stat, "badge"):
            words = as_text_field(words, stat.badge_label, text, style, "centre")
        pill = shapes.rounded_rectangle(0, 0, width, words.height, BADGE_HEIGHT / 2)
        return aligned(words, width, words.height, shapes=[Shape([pill], 0.7, self.styles.accent, WHITE)])

    def _with_whole_words(self, text: Inline, style: TextStyle, width: float, align: str) -> Frame:
        """Returns wrapped text, in smaller type only if one word is wider than all the room that there is."""
        if not text:
            return Frame(width, style.leading)
        if (longest := self.typesetter.longest_word(text, style)) > width:
            style = style.shrunk(longest, width)
        return self.typesetter.paragraph(text, style, width, align)

    def _is_field(self, stat: StatBox, part: str) -> bool:
        return self.is_fillable and part in stat.values

    def _current_value(self, stat: StatBox, style: TextStyle, width: float, top: float, bottom: float) -> list[Placed]:
        """Returns the captions of a face that is split into a maximum and a current value, and the latter's field."""
        words, room = self.typesetter.conventions.words, width / 2 - 2 * SIDE_PADDING
        children = [
            Placed(
                x + SIDE_PADDING, bottom, self.typesetter.shrink_to_fit(words[word], self.caption_style, room, "centre")
            )
            for x, word in ((1, "maximum"), (width / 2 - 1.5, "current"))  # clear of the border's corners
        ]
        if self.is_fillable:
            label = f"{plain(stat.label)} {words['current']}"
            field = as_text_field(Frame(room, style.leading), label, "", style, "centre")
            children.append(Placed(width / 2 + SIDE_PADDING, (top + bottom - field.height) / 2, field))
        return children

    def _draw_border(self, width: float, height: float, band_height: float, is_heavy: bool, is_split: bool) -> Frame:
        corners, accent, inset = self.styles.theme.corners, self.styles.accent, 0.8 if is_heavy else 0.4
        drawn = [
            Shape([ornaments.label_band(corners, width, band_height, inset)], fill=self.styles.colour("tint")),
            shapes.rule(inset, band_height, width - 2 * inset, 0.45, accent),
            Shape([shapes.border(corners, width, height, inset)], 2 * inset, accent),
        ]
        drawn += [shapes.vertical_rule(width / 2, band_height, height - inset, 0.45, accent)] if is_split else []
        return Frame(width, height, shapes=drawn)
