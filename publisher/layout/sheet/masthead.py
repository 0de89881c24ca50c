"""The head of a sheet: the character's name, lines to write on, their number and their portrait."""

from functools import cached_property, lru_cache
from math import ceil

from publisher.document.sheet import Masthead, StatBox
from publisher.document.tables import Figure
from publisher.layout import ornaments, shapes
from publisher.layout.frame import PARAGRAPH, Frame, Placed, Shape, Tag, beside, picture_frame, stack, tagged, within
from publisher.layout.paragraph import Typesetter, at, editable
from publisher.layout.sheet import stat_box_widths
from publisher.layout.sheet.density import Density
from publisher.layout.styles import SMALLEST, TextStyle
from publisher.richtext.tree import Inline

_NAME = Tag("heading1")
_ROOM_FOR_ACCENTS = 0.08  # ems
_NARROWEST_BLANK, _BLANK_GAP = 85.0, 9.0
_SHORTEST_LINE = 26.0  # after a label


class MastheadSetter:
    def __init__(self, typesetter: Typesetter, density: Density, body: TextStyle, is_fillable: bool) -> None:
        self.typesetter, self.density, self.body, self.is_fillable = typesetter, density, body, is_fillable
        self.styles = styles = typesetter.styles
        self.name = styles.text("name", density.name).with_leading(density.name * 1.02)
        self.under = styles.text("subtitle", density.size * 1.3, 1.55 / 1.3)
        self._blanks = lru_cache(64)(self._blanks_afresh)
        self._side = lru_cache(64)(self._side_afresh)
        self._portrait = lru_cache(16)(self._portrait_afresh)

    def lay(self, head: Masthead, width: float) -> Frame:
        with at(head):
            return self._with_portrait(head, width) if head.has_portrait else self._without_portrait(head, width)

    def _without_portrait(self, head: Masthead, width: float) -> Frame:
        """The lines to write on stand beside the name, unless one of them has too much to say."""
        side, seal, text = self._side(head.blanks, width), self._seal(head.number), self._text(head, width)
        if side.height > self.density.ruling * (len(head.blanks) + 0.5) and not any(one.note for one in head.blanks):
            side, text = (
                Frame(0, 0),
                stack([text, self._blanks(head.blanks, width, max(1, int(width // _NARROWEST_BLANK)))]),
            )
        room = width - (side.width + 10 if side.height else 0) - (seal.width + 8 if head.number else 0)
        left = stack(self._lines(head, room))
        top = max(left.height, side.height + 2, seal.height)
        children = [
            Placed(0, 0, left),
            Placed(room + 10, top - side.height - 2, side),
            Placed(width - seal.width, (top - seal.height) / 2, seal),
            Placed(0, top, text),
        ]
        return Frame(width, top + text.height, children)

    def _with_portrait(self, head: Masthead, width: float) -> Frame:
        """The lines to write on run along the foot, level with the portrait's."""
        wide, seal = min(self.density.name * 2.8, width * 0.24), self._seal(head.number)
        x = wide + 11
        room = width - x
        names = stack(self._lines(head, room - (seal.width + 8 if head.number else 0)))
        text, blanks = self._text(head, room), self._blanks(head.blanks, room, max(1, int(room // _NARROWEST_BLANK)))
        top = max(names.height, seal.height)
        height = max(top + text.height + blanks.height + 1, wide * 1.05)
        children = [
            Placed(x, 0, names),
            Placed(width - seal.width, 0, seal),
            Placed(x, top, text),
            Placed(x, height - blanks.height - 1, blanks),
            Placed(0, 0, tagged(self._portrait(wide, height, head.picture), PARAGRAPH)),
        ]
        return Frame(width, height, children)

    def _portrait_afresh(self, width: float, height: float, figure: Figure | None) -> Frame:
        drawn = ornaments.portrait_frame(self.styles.theme.corners, width, height, self.styles.accent)
        if figure:  # clear of the arch
            picture = picture_frame(figure.picture, figure.description, width * 0.74, height - width * 0.28)
            return within(picture, width, height, down=0.66, shapes=drawn)
        style = self.styles.text("over_name", SMALLEST, 1.25)
        caption = self.typesetter.fitted(self.typesetter.conventions.words["portrait"], style, width - 10, "centre")
        return Frame(width, height, [Placed(5, height - caption.height - 5, caption)], drawn)

    def _text(self, head: Masthead, width: float) -> Frame:
        if not head.text:
            return Frame(0, 0)
        text = self.typesetter.paragraph(head.text, self.body, width)
        if self.is_fillable and "text" in head.values:
            text = editable(text, self.typesetter.conventions.words["who"], head.text, self.body)
        return Frame(width, text.height + 1, [Placed(0, 1, text)], tag=PARAGRAPH)

    def _lines(self, head: Masthead, room: float) -> list[Frame]:
        words, captions = self.typesetter.conventions.words, (*head.captions, "", "")
        lines = []
        if head.over:
            over = self.typesetter.fitted(head.over, self.styles.text("over_name", SMALLEST, 1.25), room)
            # A name is set so close that the accent on a capital stands out of its line.
            lines += [tagged(over, PARAGRAPH), Frame(0, self.name.size * _ROOM_FOR_ACCENTS)]
        name = self._line(head.name, self.name, captions[0], words["name"], "name" in head.values, room)
        lines.append(tagged(name, _NAME))
        if head.under or captions[1]:
            under = self._line(head.under, self.under, captions[1], words["who"], "under" in head.values, room)
            lines.append(tagged(under, PARAGRAPH))
        return lines

    def _line(self, text: Inline, style: TextStyle, caption: Inline, label: str, is_value: bool, room: float) -> Frame:
        """Where it is empty, it is a line to write on with its caption under it."""
        look = self.typesetter.fitted(text, style, room, "left", min(style.size, 14) * 0.9)
        if self.is_fillable and (is_value or not text):
            look = editable(look, caption or label, text, style)
        if text:
            return look
        under = self.typesetter.fitted(caption, self.styles.label(), room)
        children = [Placed(0, 0, look), Placed(0, look.height + 1, under)]
        return Frame(room, look.height + 11, children, [shapes.rule(0, look.height, room)])

    def _seal(self, number: str) -> Frame:
        """The number matches sheet to roster and tent. It is labelled, or it would be taken for a level."""
        if not number:
            return Frame(0, 0)
        outline = self._seal_outline
        style = self.styles.text("seal", outline.height * 0.34, 1)
        figure = self.typesetter.fitted(number, style, outline.width * 0.8, "centre")
        children = [Placed(0, 0, outline), Placed(outline.width * 0.1, outline.height * 0.43, figure)]
        tag = Tag("figure", f"{self.typesetter.conventions.words['number_head']} {number}")
        return Frame(outline.width, outline.height, children, tag=tag)

    @cached_property
    def _seal_outline(self) -> Frame:
        size, styles = max(self.density.name * 1.22, 30), self.styles
        if styles["seal"].ornament == "hexagon":
            width = size * 0.92
            drawn = [Shape([shapes.emblem("hexagon", width, size)], 1, styles.accent, styles.fill("seal"))]
        else:
            width, drawn = size, shapes.filled(styles.fill("seal"), shapes.border(styles.theme.corners, size, size))
        word = self.typesetter.conventions.words["number_head"]
        label = self.typesetter.fitted(word, styles.text("label", SMALLEST, 1.1), width * 0.8, "centre")
        return Frame(width, size, [Placed(width * 0.1, size * 0.43 - label.height, label)], drawn)

    def _least_width(self, blank: StatBox) -> float:
        with at(blank):
            return self.typesetter.longest_word(blank.label, self.styles.label()) + _SHORTEST_LINE

    def _side_afresh(self, blanks: tuple[StatBox, ...], width: float) -> Frame:
        least = min(max(map(self._least_width, blanks), default=0), width * 0.45)
        return self._blanks(blanks, max(min(135, width * 0.27), least), 1)

    def _blanks_afresh(self, blanks: tuple[StatBox, ...], width: float, most_across: int) -> Frame:
        """No label is broken to get more of them into a row."""
        rows, floors = [], list(map(self._least_width, blanks))
        most_across = ceil(len(blanks) / ceil(len(blanks) / most_across)) if blanks else 1  # rows of like length
        while most_across > 1 and any(
            sum(floors[start : start + most_across]) + _BLANK_GAP * (most_across - 1) > width
            for start in range(0, len(blanks), most_across)
        ):
            most_across -= 1
        for start in range(0, len(blanks), most_across):
            row, lines = blanks[start : start + most_across], []
            room, shares = width - _BLANK_GAP * (len(row) - 1), [blank.width for blank in row]
            if min(shares) * room / sum(shares) < _NARROWEST_BLANK * 0.6:
                shares = [1] * len(row)
            for blank, own in zip(
                row, stat_box_widths.widths(shares, floors[start : start + most_across], room), strict=True
            ):
                with at(blank):
                    lines.append(tagged(self._blank(blank, own), PARAGRAPH))
            rows.append(beside(lines, _BLANK_GAP, 0))
        return stack(rows)

    def _blank(self, blank: StatBox, width: float) -> Frame:
        typesetter, style = self.typesetter, self.styles.label()
        most = max(width / 2, min(self._least_width(blank), width) - _SHORTEST_LINE + 0.01)
        label = typesetter.fitted(blank.label, style, min(typesetter.width(blank.label, style) + 0.01, most))
        room = width - label.width - 4
        value = typesetter.fitted(blank.value, self.body, room)
        if self.is_fillable and "value" in blank.values:
            value = editable(value, blank.label, blank.value, self.body)
        height = max(self.density.ruling - 2, value.height, label.height)
        children = [Placed(0, height - label.height, label), Placed(label.width + 4, height - value.height, value)]
        line = Frame(width, height, children, [shapes.rule(label.width + 3, height, room + 1)])
        hint = self.styles.text("hint", self.density.small)
        return stack([line, typesetter.paragraph(blank.note, hint.with_leading(hint.leading + 2), width, "right")])
