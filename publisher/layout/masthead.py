"""The head of a sheet: the character's name, lines to write on, and their number."""

from functools import cached_property, lru_cache

from publisher.document.inline import Inline
from publisher.document.sheet import Card, Masthead
from publisher.layout import shapes
from publisher.layout.density import Density
from publisher.layout.frame import PARAGRAPH, Frame, Placed, Shape, Tag, stack, tagged
from publisher.layout.paragraphs import Typesetter, at, editable
from publisher.layout.styles import TextStyle

_NAME = Tag("heading1")


class MastheadSetter:
    def __init__(self, typesetter: Typesetter, density: Density, body: TextStyle, is_fillable: bool) -> None:
        self.typesetter, self.density, self.body, self.is_fillable = typesetter, density, body, is_fillable
        self.styles = styles = typesetter.styles
        self.name = styles.text("name", density.name).with_leading(density.name * 1.02)
        self.under = styles.text("subtitle", density.size * 1.3, 1.55 / 1.3)
        self._blanks = lru_cache(64)(self._blanks_afresh)

    def lay(self, head: Masthead, width: float) -> Frame:
        side, seal = self._blanks(head.blanks, min(135, width * 0.27)), self._seal
        room = width - (side.width + 10 if head.blanks else 0) - (seal.width + 8 if head.number else 0)
        with at(head):
            left = stack(self._lines(head, room))
            text = self.typesetter.paragraph(head.text, self.body, width)
        top = max(left.height, side.height, seal.height)
        children = [Placed(0, 0, left), Placed(room + 10, top - side.height - 2, side)]
        if head.number:
            style = self.styles.text("seal", seal.width * 0.42, 1)
            number = self.typesetter.fitted(head.number, style, seal.width * 0.72, "centre")
            x, y = width - seal.width, (top - seal.height) / 2
            described = tagged(
                number, Tag("figure", f"{self.typesetter.conventions.words['number_head']} {head.number}")
            )
            children += [
                Placed(x, y, seal),
                Placed(x + seal.width * 0.14, y + (seal.height - number.height) / 2, described),
            ]
        if head.text:
            if self.is_fillable and "text" in head.values:
                text = editable(text, self.typesetter.conventions.words["who"], head.text, self.body)
            children.append(Placed(0, top + 1, tagged(text, PARAGRAPH)))
            top += text.height + 1
        return Frame(width, top, children)

    def _lines(self, head: Masthead, room: float) -> list[Frame]:
        words, captions = self.typesetter.conventions.words, (*head.captions, "", "")
        lines = (
            [tagged(self.typesetter.fitted(head.over, self.styles.text("over_name", 7, 1.25), room), PARAGRAPH)]
            if head.over
            else []
        )
        name = self._line(head.name, self.name, captions[0], words["name"], "name" in head.values, room)
        lines.append(tagged(name, _NAME))
        if head.under or captions[1]:
            lines.append(
                tagged(
                    self._line(head.under, self.under, captions[1], words["who"], "under" in head.values, room),
                    PARAGRAPH,
                )
            )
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

    @cached_property
    def _seal(self) -> Frame:
        """The frame for a character's number, which matches sheet to roster and tent."""
        size, styles = self.density.emblem * 0.68, self.styles
        if styles["seal"].ornament == "hexagon":
            outline = shapes.emblem("hexagon", size * 0.92, size)
            return Frame(size * 0.92, size, shapes=[Shape([outline], 1, styles.accent, styles.fill("seal"))])
        return Frame(
            size, size, shapes=shapes.filled(styles.fill("seal"), shapes.border(styles.theme.corners, size, size))
        )

    def _blanks_afresh(self, blanks: tuple[Card, ...], width: float) -> Frame:
        lines = []
        for blank in blanks:
            with at(blank):
                lines.append(tagged(self._blank(blank, width), PARAGRAPH))
        return stack(lines)

    def _blank(self, blank: Card, width: float) -> Frame:
        typesetter, style = self.typesetter, self.styles.label()
        label = typesetter.fitted(blank.label, style, min(typesetter.width(blank.label, style) + 0.01, width / 2))
        room = width - label.width - 4
        value = typesetter.fitted(blank.value, self.body, room)
        if self.is_fillable and "value" in blank.values:
            value = editable(value, blank.label, blank.value, self.body)
        height = max(self.density.ruling, value.height, label.height)
        children = [Placed(0, height - label.height, label), Placed(label.width + 4, height - value.height, value)]
        line = Frame(width, height, children, [shapes.rule(label.width + 3, height, room + 1)])
        hint = self.styles.text("hint", self.density.small)
        return stack([line, typesetter.paragraph(blank.note, hint.with_leading(hint.leading + 2), width, "right")])
