"""Sets the head of a sheet: the character's name, their number, their portrait, and labelled lines to write on."""

from functools import cached_property, lru_cache
from math import ceil

from publisher.document.sheet import Masthead, StatBox
from publisher.document.tables import Figure
from publisher.layout import ornaments, shapes
from publisher.layout.errors import errors_at
from publisher.layout.frame import (
    EPSILON,
    PARAGRAPH,
    Frame,
    Placed,
    Shape,
    Tag,
    aligned,
    beside,
    picture_frame,
    stack,
    tagged,
)
from publisher.layout.paragraph import Typesetter, as_text_field
from publisher.layout.sheet.density import Density
from publisher.layout.styles import MIN_TYPE_SIZE, TextStyle
from publisher.layout.table.columns import proportional_widths
from publisher.richtext.tree import Inline

_NAME = Tag("heading1")
_ACCENT_CLEARANCE = 0.08  # ems; a name is set so close that the accent on a capital stands out of its line
_MIN_BLANK_WIDTH, _BLANK_GAP = 85.0, 9.0
_MIN_WRITING_LINE = 26.0  # after a blank's label


class MastheadSetter:
    """A blank is a labelled line to write on. The seal is the badge that holds the character's number."""

    def __init__(self, typesetter: Typesetter, density: Density, body_style: TextStyle, is_fillable: bool) -> None:
        self.typesetter, self.density, self.body_style, self.is_fillable = typesetter, density, body_style, is_fillable
        self.styles = styles = typesetter.styles
        self.name_style = styles.text("name", density.name).with_leading(density.name * 1.02)
        self.under_style = styles.text("subtitle", density.size * 1.3, 1.55 / 1.3)
        self._blank_rows = lru_cache(64)(self._set_blank_rows)
        self._blank_column = lru_cache(64)(self._set_blank_column)
        self._portrait = lru_cache(16)(self._set_portrait)

    def lay_out(self, head: Masthead, width: float) -> Frame:
        with errors_at(head):
            return self._with_portrait(head, width) if head.has_portrait else self._without_portrait(head, width)

    def _without_portrait(self, head: Masthead, width: float) -> Frame:
        """Sets the blanks beside the name, unless their values wrap, and then under it."""
        blanks, seal, text = self._blank_column(head.blanks, width), self._seal(head.number), self._text(head, width)
        have_wrapped = blanks.height > self.density.ruling * (len(head.blanks) + 0.5)
        if have_wrapped and not any(blank.note for blank in head.blanks):
            blanks, text = Frame(0, 0), stack([text, self._blanks_across(head, width)])
        name_width = width - (blanks.width + 10 if blanks.height else 0) - (seal.width + 8 if head.number else 0)
        names = stack(self._name_lines(head, name_width))
        text_top = max(names.height, blanks.height + 2, seal.height)
        children = [
            Placed(0, 0, names),
            Placed(name_width + 10, text_top - blanks.height - 2, blanks),
            Placed(width - seal.width, (text_top - seal.height) / 2, seal),
            Placed(0, text_top, text),
        ]
        return Frame(width, text_top + text.height, children)

    def _with_portrait(self, head: Masthead, width: float) -> Frame:
        """Sets the portrait first, and the blanks along the foot, level with its own."""
        portrait_width, seal = min(self.density.name * 2.8, width * 0.24), self._seal(head.number)
        x = portrait_width + 11
        room = width - x
        names = stack(self._name_lines(head, room - (seal.width + 8 if head.number else 0)))
        text, blanks = self._text(head, room), self._blanks_across(head, room)
        text_top = max(names.height, seal.height)
        height = max(text_top + text.height + blanks.height + 1, portrait_width * 1.05)
        children = [
            Placed(x, 0, names),
            Placed(width - seal.width, 0, seal),
            Placed(x, text_top, text),
            Placed(x, height - blanks.height - 1, blanks),
            Placed(0, 0, tagged(self._portrait(portrait_width, height, head.picture), PARAGRAPH)),
        ]
        return Frame(width, height, children)

    def _set_portrait(self, width: float, height: float, figure: Figure | None) -> Frame:
        border = ornaments.portrait_frame(self.styles.theme.corners, width, height, self.styles.accent)
        if figure:  # clear of the arch
            picture = picture_frame(figure.picture, figure.description, width * 0.74, height - width * 0.28)
            return aligned(picture, width, height, y_align=0.66, shapes=border)
        word, style = self.typesetter.conventions.words["portrait"], self.styles.text("over_name", MIN_TYPE_SIZE, 1.25)
        caption = self.typesetter.shrink_to_fit(word, style, width - 10, "centre")
        return Frame(width, height, [Placed(5, height - caption.height - 5, caption)], border)

    def _text(self, head: Masthead, width: float) -> Frame:
        if not head.text:
            return Frame(0, 0)
        text = self.typesetter.paragraph(head.text, self.body_style, width)
        if self.is_fillable and "text" in head.values:
            *_, label = head.field_labels(self.typesetter.conventions.words)
            text = as_text_field(text, label, head.text, self.body_style)
        return Frame(width, text.height + 1, [Placed(0, 1, text)], tag=PARAGRAPH)

    def _name_lines(self, head: Masthead, width: float) -> list[Frame]:
        """Returns the name, with any words over it and under it."""
        name_caption, under_caption, *_ = (*head.captions, "", "")
        name_label, under_label, _ = head.field_labels(self.typesetter.conventions.words)
        lines = []
        if head.over:
            over = self.typesetter.shrink_to_fit(head.over, self.styles.text("over_name", MIN_TYPE_SIZE, 1.25), width)
            lines += [tagged(over, PARAGRAPH), Frame(0, self.name_style.size * _ACCENT_CLEARANCE)]
        name = self._name_line(head.name, self.name_style, name_caption, name_label, "name" in head.values, width)
        lines.append(tagged(name, _NAME))
        if head.under or under_caption:
            is_value = "under" in head.values
            under = self._name_line(head.under, self.under_style, under_caption, under_label, is_value, width)
            lines.append(tagged(under, PARAGRAPH))
        return lines

    def _name_line(
        self, text: Inline, style: TextStyle, caption: Inline, label: Inline, is_value: bool, width: float
    ) -> Frame:
        """Returns the text on one line; or if it is empty, a line to write on with its caption under it."""
        line = self.typesetter.shrink_to_fit(text, style, width, "left", min(style.size, 14) * 0.9)
        if self.is_fillable and (is_value or not text):
            line = as_text_field(line, label, text, style)
        if text:
            return line
        under = self.typesetter.shrink_to_fit(caption, self.styles.label(), width)
        children = [Placed(0, 0, line), Placed(0, line.height + 1, under)]
        return Frame(width, line.height + 11, children, [shapes.rule(0, line.height, width)])

    def _seal(self, number: str) -> Frame:
        """Returns the number that matches a sheet to the roster. It is labelled, or it would be taken for a level."""
        if not number:
            return Frame(0, 0)
        outline = self._empty_seal
        style = self.styles.text("seal", outline.height * 0.34, 1)
        digits = self.typesetter.shrink_to_fit(number, style, outline.width * 0.8, "centre")
        children = [Placed(0, 0, outline), Placed(outline.width * 0.1, outline.height * 0.43, digits)]
        tag = Tag("figure", f"{self.typesetter.conventions.words['number_head']} {number}")
        return Frame(outline.width, outline.height, children, tag=tag)

    @cached_property
    def _empty_seal(self) -> Frame:
        size, styles = max(self.density.name * 1.22, 30), self.styles
        if styles["seal"].ornament == "hexagon":
            width = size * 0.92
            drawn = [Shape([shapes.emblem("hexagon", width, size)], 1, styles.accent, styles.fill("seal"))]
        else:
            width, drawn = size, shapes.filled(styles.fill("seal"), shapes.border(styles.theme.corners, size, size))
        word = self.typesetter.conventions.words["number_head"]
        label = self.typesetter.shrink_to_fit(word, styles.text("label", MIN_TYPE_SIZE, 1.1), width * 0.8, "centre")
        return Frame(width, size, [Placed(width * 0.1, size * 0.43 - label.height, label)], drawn)

    def _min_blank_width(self, blank: StatBox) -> float:
        with errors_at(blank):
            return self.typesetter.longest_word(blank.label, self.styles.label()) + _MIN_WRITING_LINE

    def _blanks_across(self, head: Masthead, width: float) -> Frame:
        return self._blank_rows(head.blanks, width, max(1, int(width // _MIN_BLANK_WIDTH)))

    def _set_blank_column(self, blanks: tuple[StatBox, ...], masthead_width: float) -> Frame:
        """Returns the blanks one under another, about a quarter as wide as the masthead."""
        min_width = min(max(map(self._min_blank_width, blanks), default=0), masthead_width * 0.45)
        return self._blank_rows(blanks, max(min(135, masthead_width * 0.27), min_width), 1)

    def _set_blank_rows(self, blanks: tuple[StatBox, ...], width: float, max_per_row: int) -> Frame:
        """Returns the blanks in rows of like length. No label is broken to get more of them into a row."""
        rows, minimums = [], list(map(self._min_blank_width, blanks))
        per_row = ceil(len(blanks) / ceil(len(blanks) / max_per_row)) if blanks else 1
        while per_row > 1 and any(
            sum(minimums[start : start + per_row]) + _BLANK_GAP * (per_row - 1) > width
            for start in range(0, len(blanks), per_row)
        ):
            per_row -= 1
        for start in range(0, len(blanks), per_row):
            row, frames = blanks[start : start + per_row], []
            room, shares = width - _BLANK_GAP * (len(row) - 1), [blank.width for blank in row]
            if min(shares) * room / sum(shares) < _MIN_BLANK_WIDTH * 0.6:
                shares = [1] * len(row)
            widths = proportional_widths(shares, minimums[start : start + per_row], room)
            for blank, blank_width in zip(row, widths, strict=True):
                with errors_at(blank):
                    frames.append(tagged(self._blank(blank, blank_width), PARAGRAPH))
            rows.append(beside(frames, _BLANK_GAP, 0))
        return stack(rows)

    def _blank(self, blank: StatBox, width: float) -> Frame:
        typesetter, style = self.typesetter, self.styles.label()
        max_label_width = max(width / 2, min(self._min_blank_width(blank), width) - _MIN_WRITING_LINE + EPSILON)
        label_width = min(typesetter.width(blank.label, style) + EPSILON, max_label_width)
        label = typesetter.shrink_to_fit(blank.label, style, label_width)
        value_width = width - label.width - 4
        value = typesetter.shrink_to_fit(blank.value, self.body_style, value_width)
        if self.is_fillable and "value" in blank.values:
            value = as_text_field(value, blank.label, blank.value, self.body_style)
        height = max(self.density.ruling - 2, value.height, label.height)
        children = [Placed(0, height - label.height, label), Placed(label.width + 4, height - value.height, value)]
        line = Frame(width, height, children, [shapes.rule(label.width + 3, height, value_width + 1)])
        hint = self.styles.text("hint", self.density.small)
        return stack([line, typesetter.paragraph(blank.note, hint.with_leading(hint.leading + 2), width, "right")])
