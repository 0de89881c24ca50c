"""A sheet's panels, each as slices between which a page may end."""

from functools import lru_cache

from publisher.language import markup
from publisher.pdf import blocks, shapes
from publisher.pdf.box import Box, Field, Part, beside, picture_box, stack, within
from publisher.pdf.cards import CardSetter
from publisher.pdf.density import Density
from publisher.pdf.tables import TableLook, TableSetter, editable
from publisher.pdf.text import SOFT, Setter, Style, capitals, label_style

_NARROWEST_COLUMN = 150.0
_COLUMN_GAP = 12.0


class PanelSetter:
    def __init__(self, setter: Setter, density: Density, fillable: bool) -> None:
        self.setter, self.density, self.fillable = setter, density, fillable
        self.body = Style("body", density.size, density.size * (1.15 + density.padding * 0.04))
        self.hint = Style("body", density.small, density.small * 1.2, SOFT, italic=True)
        self.name = Style(
            "display", density.name * (1 if setter.theme.ornament == "dice" else 0.85), density.name * 1.02
        )
        self.under = Style("body", density.size * 1.3, density.size * 1.55, italic=True)
        self.cards = CardSetter(setter, density, fillable)
        look = TableLook(density.size, density.small, density.big, density.padding, 5, fillable=fillable)
        self.tables = TableSetter(setter, look)
        self.whole = lru_cache(2048)(self._whole)
        self.title = lru_cache(256)(self._title)
        self.lines = lru_cache(256)(self._lines)
        self._entry = lru_cache(2048)(self._entry_afresh)
        self._blanks = lru_cache(64)(self._blanks_afresh)
        self._seal = lru_cache(4)(self._seal_afresh)

    def _whole(self, panel: blocks.Panel, width: float) -> Box:
        lead, rest = self._pieces(panel, width)
        return stack(lead + rest)

    def slices(self, panel: blocks.Panel, width: float) -> list[Box]:
        """The first holds the title, and never only that."""
        lead, rest = self._pieces(panel, width)
        return [stack(lead + rest[:1]), *rest[1:]]

    def _pieces(self, panel: blocks.Panel, width: float) -> tuple[list[Box], list[Box]]:
        body, lead = panel.body, []
        if panel.title or panel.hint:
            lead.append(self.title(panel.title, panel.hint, getattr(body, "die", ""), width, panel.hint_is_value))
        match body:
            case blocks.Table():
                head, rest = self.tables.lay(body, width)
                lead += [head] if head else []
            case blocks.Cards():
                rest = [
                    within(row, width, row.height + 3, down=1) if lead or index else row
                    for index, row in enumerate(self.cards.rows(body.cards, width))
                ]
            case blocks.Entries():
                rest = self._entries(body, width)
            case blocks.Masthead():
                rest = [self._masthead(body, width)]
            case blocks.Lines():
                rest = self.lines(body.written, body.count, width, panel.title)
            case blocks.Figure():
                picture = picture_box(body.picture, width, body.height)
                rest = [within(picture, width, picture.height + 3)]
        return lead, rest

    def _title(self, title: str, hint: str, die: str, width: float, is_value: bool = False) -> Box:
        setter, size = self.setter, self.density.title
        ornament = setter.theme.ornament
        icon = shapes.faceted_die(die, size * 0.85, setter.accent) if die in shapes.STANDARD_DICE else None
        left = icon.width + 4 if icon else 0
        style = Style("display", size * (1 if ornament == "dice" else 0.85), size * 1.1, setter.accent)
        name = setter.fitted(title, style, min(setter.width(title, style) + 0.01, width - left), smallest=10)
        parts: list[Part] = [(left, 0, name)]
        if icon:
            parts.append((0, (style.leading - icon.height) / 2, icon))
        room, height = width - left - name.width - 8, name.height
        if hint:
            fits = setter.width(hint, self.hint) <= room
            align = "right" if fits else "left"
            look = setter.paragraph(hint, self.hint, room if fits else width, align)
            look = editable(look, title, hint, self.hint, align) if self.fillable and is_value else look
            parts.append((width - look.width, height - (look.height + size * 0.1) * fits, look))
            height += look.height * (not fits)
        weight = 2 if ornament == "bars" else 1.1
        return Box(
            width, height + weight + 0.5, parts, shapes.rule(0, height + weight / 2, width, weight, setter.accent)
        )

    def _entries(self, body: blocks.Entries, width: float) -> list[Box]:
        count = max(1, min(body.columns, len(body.entries), int(width // _NARROWEST_COLUMN)))
        if count == 1 and self.density.paired:
            return self._paired(body, width)
        own = (width - _COLUMN_GAP * (count - 1)) / count
        entries = [self._entry(entry, own, body.small) for entry in body.entries]
        if count == 1:
            return entries
        columns: list[list[Box]] = [[] for _ in range(count)]
        share, reached = sum([entry.height for entry in entries]) / count, 0.0
        for entry in entries:
            columns[min(int((reached + entry.height / 2) / share), count - 1)].append(entry)
            reached += entry.height
        return [beside([stack(column) for column in columns if column], _COLUMN_GAP, 0)]

    def _paired(self, body: blocks.Entries, width: float) -> list[Box]:
        """Neighbours go side by side wherever that is shorter than one under the other."""
        half, rows, waiting = (width - _COLUMN_GAP) / 2, [], list(reversed(body.entries))
        while waiting:
            entry = waiting.pop()
            rows.append(self._entry(entry, width, body.small))
            if waiting:
                pair = beside([self._entry(one, half, body.small) for one in (entry, waiting[-1])], _COLUMN_GAP, 0)
                if pair.height < rows[-1].height + self._entry(waiting[-1], width, body.small).height - 4:
                    rows[-1] = pair
                    waiting.pop()
        return rows

    def _entry_afresh(self, entry: tuple[str, str, int], width: float, small: bool) -> Box:
        name, text, boxes = entry
        style = self.body.resized(min(self.body.size, 9)) if small else self.body
        stop = "" if not text or markup.plain(name).endswith((".", ":", "?", "!")) else "."
        words = f"{markup.bold(name + stop)} {text}".strip() if name else text
        box = self.setter.paragraph(words, style, width)
        if boxes:
            ticks = shapes.tick_boxes(boxes, style.size * 0.9, width, markup.plain(name) if self.fillable else None)
            fits = self.setter.width(words, style) + 6 + ticks.width <= width
            box = beside([self.setter.line(words, style), ticks], 6) if fits else stack([box, ticks], 2)
        space = 1 + self.density.padding * 0.6
        return Box(width, box.height + space, [(0, space, box)])

    def _lines(self, written: tuple[str, ...], count: int, width: float, label: str) -> list[Box]:
        """At least `count` ruled lines, and as many as the writing needs."""
        ruling = self.density.ruling
        style = self.body._replace(leading=ruling)
        words = [line for text in written for line in self.setter.lines(text, style, width)]
        rule = shapes.rule(0, ruling, width)
        filled = [Box(width, ruling, [(0, 2, line)], "" if self.fillable else rule) for line in words]
        slices = []
        if self.fillable:  # a field for each line, so that typing stays on the ruling
            values = ["".join(run[5] for run in line.runs) for line in words]
            for look, value in [*zip(filled, values, strict=True), *[(Box(width, ruling), "")] * (count - len(words))]:
                field = Field(markup.plain(label), look, value, style.size)
                slices.append(Box(width, ruling, ink=rule, marks=[(0, 0, field)]))
            return slices
        return filled + [Box(width, ruling, ink=rule)] * (count - len(words))

    def _masthead(self, head: blocks.Masthead, width: float) -> Box:
        setter = self.setter
        side = self._blanks(head.blanks, min(135, width * 0.27))
        seal = self._seal()
        beside_name = (side.width + 10 if head.blanks else 0) + (seal.width + 8 if head.number else 0)
        room = width - beside_name
        name_style, under_style = self.name, self.under
        lines = [setter.fitted(capitals(head.over), label_style(colour=SOFT), room)] if head.over else []
        captions = (*head.captions, "", "")
        for text, style, caption in ((head.name, name_style, captions[0]), (head.under, under_style, captions[1])):
            if not (text or caption or style is name_style):
                continue
            look = setter.fitted(text, style, room, smallest=min(style.size, 14) * 0.9)
            if self.fillable:
                look = editable(look, caption or ("name" if style is name_style else "about"), text, style)
            if not text:
                under = setter.fitted(capitals(caption), label_style(), room)
                look = Box(
                    room,
                    look.height + 11,
                    [(0, 0, look), (0, look.height + 1, under)],
                    shapes.rule(0, look.height, room),
                )
            lines.append(look)
        left = stack(lines)
        top = max(left.height, side.height, seal.height)
        parts: list[Part] = [(0, 0, left), (room + 10, top - side.height - 2, side)]
        if head.number:
            size = seal.width * 0.42
            number = setter.fitted(head.number, Style("number", size, size), seal.width * 0.72, "centre")
            x, y = width - seal.width, (top - seal.height) / 2
            parts += [(x, y, seal), (x + seal.width * 0.14, y + (seal.height - number.height) / 2, number)]
        if head.text:
            parts.append((0, top + 1, text_box := setter.paragraph(head.text, self.body, width)))
            top += text_box.height + 1
        return Box(width, top, parts)

    def _seal_afresh(self) -> Box:
        """The frame for a character's number, which matches sheet to roster and tent."""
        size, theme = self.density.emblem * 0.68, self.setter.theme
        if theme.ornament == "dice":
            outline = shapes.emblem("hexagon", size * 0.92, size)
            return Box(size * 0.92, size, ink=shapes.paint(outline, 1, shapes.TINT, self.setter.accent))
        return Box(size, size, ink=shapes.paint(shapes.frame(theme.corners, size, size), fill=shapes.TINT))

    def _blanks_afresh(self, blanks: tuple[blocks.Card, ...], width: float) -> Box:
        lines = []
        for blank in blanks:
            height, words = self.density.ruling, capitals(blank.label)
            label = self.setter.fitted(
                words, label_style(), min(self.setter.width(words, label_style()) + 0.01, width / 2)
            )
            room = width - label.width - 4
            value = self.setter.fitted(blank.value, self.body, room)
            value = editable(value, blank.label, blank.value, self.body) if self.fillable else value
            height = max(height, value.height, label.height)
            parts = [(0.0, height - label.height, label), (label.width + 4, height - value.height, value)]
            lines.append(Box(width, height, parts, shapes.rule(label.width + 3, height, room + 1)))
            if blank.note:
                lines.append(
                    self.setter.paragraph(blank.note, self.hint._replace(leading=self.hint.leading + 2), width, "right")
                )
        return stack(lines)
