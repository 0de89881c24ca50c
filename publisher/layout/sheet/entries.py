"""A panel of short paragraphs, each under a bold name."""

from functools import lru_cache
from itertools import groupby

from msgspec import structs

from publisher.document.sheet import Entries, Entry
from publisher.layout import shapes, ticks
from publisher.layout.frame import PARAGRAPH, Frame, Placed, Rectangle, Tag, beside, stack, tagged
from publisher.layout.paragraph import Typesetter, at, editable
from publisher.layout.sheet.density import Density
from publisher.layout.sheet.small_tables import small_table
from publisher.layout.styles import SMALLEST, TextStyle
from publisher.locale.punctuation import has_cjk
from publisher.richtext.inline import bold, find_all, join, plain
from publisher.richtext.tree import Gap, Inline

_NARROWEST_COLUMN, _NARROWEST_OF_A_PAIR = 150.0, 90.0
_COLUMN_GAP = 12.0
_BAR_INDENT = 7.0
_MOST_LEADS = 6  # more stand out by their number, and need the room
_ENDINGS = (".", ":", "?", "!", "。", "：", "؟", "।")


class EntrySetter:
    def __init__(self, typesetter: Typesetter, density: Density, body: TextStyle, is_fillable: bool) -> None:
        self.typesetter, self.density, self.body, self.is_fillable = typesetter, density, body, is_fillable
        self.entry = lru_cache(2048)(self._entry_afresh)
        self._set_apart = lru_cache(256)(self._set_apart_afresh)

    def rows(self, body: Entries, width: float) -> list[Frame]:
        """Asides and the rows of a small table cut across the columns."""
        rows = []
        if sum([entry.style == "lead" for entry in body.entries]) > _MOST_LEADS:
            entries = [structs.replace(one, style="plain") if one.style == "lead" else one for one in body.entries]
            body = structs.replace(body, entries=tuple(entries))
        for is_plain, run in groupby(body.entries, lambda entry: entry.style in ("plain", "lead")):
            if is_plain:
                rows += self._columns(structs.replace(body, entries=tuple(run)), width)
            else:
                rows.append(self._set_apart(tuple(run), width, body.is_small))
        return rows

    def _set_apart_afresh(self, entries: tuple[Entry, ...], width: float, is_small: bool) -> Frame:
        has_aside = any(entry.style == "aside" for entry in entries)
        edge, parts = 3 + self.density.padding if has_aside else 0, []
        for style, run in groupby(entries, lambda entry: entry.style):
            if style == "row":
                table = small_table(self.typesetter, list(run), self._style(is_small), width - 2 * edge)
                parts += [Frame(0, 2), table, Frame(0, 1)]
            else:
                parts += [self.entry(entry, width - 2 * edge, is_small) for entry in run]
        inside, styles = stack(parts), self.typesetter.styles
        height = inside.height + (1.5 + self.density.padding * 0.6 if has_aside else 0)
        tint = shapes.filled(styles.colour("tint") if has_aside else None, Rectangle(0, 2, width, height))
        return Frame(width, height + 2.5, [Placed(edge, 2, inside)], tint)

    def _style(self, is_small: bool) -> TextStyle:
        smaller = self.body.size * self.density.small / self.density.size
        return self.body.resized(max(smaller, SMALLEST)) if is_small else self.body

    def _columns(self, body: Entries, width: float) -> list[Frame]:
        count = max(1, min(body.columns, len(body.entries), int(width // _NARROWEST_COLUMN)))
        rows = self._poured(body, width, count)
        if self.density.is_paired and width >= 2 * _NARROWEST_OF_A_PAIR + _COLUMN_GAP:
            return min(rows, self._paired(body, width), key=lambda frames: sum([one.height for one in frames]))
        return rows

    def _poured(self, body: Entries, width: float, count: int) -> list[Frame]:
        own = (width - _COLUMN_GAP * (count - 1)) / count
        entries = [self.entry(entry, own, body.is_small) for entry in body.entries]
        if count == 1:
            return entries
        columns: list[list[Frame]] = [[] for _ in range(count)]
        share, reached = sum([entry.height for entry in entries]) / count, 0.0
        for entry in entries:
            columns[min(int((reached + entry.height / 2) / share), count - 1)].append(entry)
            reached += entry.height
        return [beside([stack(column) for column in columns if column], _COLUMN_GAP, 0)]

    def _paired(self, body: Entries, width: float) -> list[Frame]:
        """Neighbours go side by side wherever that is shorter than one under the other."""
        half, rows, waiting = (width - _COLUMN_GAP) / 2, [], list(reversed(body.entries))
        while waiting:
            entry = waiting.pop()
            rows.append(self.entry(entry, width, body.is_small))
            if waiting:
                pair = beside([self.entry(one, half, body.is_small) for one in (entry, waiting[-1])], _COLUMN_GAP, 0)
                if pair.height < rows[-1].height + self.entry(waiting[-1], width, body.is_small).height - 4:
                    rows[-1] = pair
                    waiting.pop()
        return rows

    def _entry_afresh(self, entry: Entry, width: float, is_small: bool) -> Frame:
        style = self._style(is_small)
        with at(entry):
            if entry.is_ticked is not None:
                frame = self._after_a_box(entry, style, width)
            else:
                frame = (self._lead if entry.style == "lead" else self._words)(entry, style, width)
        space = 1 + self.density.padding * 0.6
        frame = tagged(Frame(width, frame.height + space, [Placed(0, space, frame)]), PARAGRAPH)
        return self.typesetter.traced(frame, entry.place)

    def _lead(self, entry: Entry, style: TextStyle, width: float) -> Frame:
        """Beside a heavy bar, with its name as a small title unless room is short."""
        styles, own = self.typesetter.styles, width - _BAR_INDENT
        if self.density.is_paired:
            return self._words(entry, style, width)
        if entry.name and entry.text and not self.is_fillable:
            title = styles.text("panel_title", style.size * 1.25).with_leading(style.size * 1.3)
            name = self.typesetter.fitted(entry.name, title, own, "left", style.size)
            words = stack([name, self._words(structs.replace(entry, name=""), style, own)])
        else:
            words = self._words(entry, style, own)
        bar = shapes.filled(styles.accent, Rectangle(0, 2, 2.2, words.height - 2))
        return Frame(width, words.height + 1, [Placed(_BAR_INDENT, 1, words)], bar)

    def _after_a_box(self, entry: Entry, style: TextStyle, width: float) -> Frame:
        """The box is what a player changes, so the words are no field."""
        side, is_ticked = style.size * 0.86, bool(entry.is_ticked)
        label = plain(entry.name or entry.text)[:40] if self.is_fillable else None
        told = Tag("figure", self.typesetter.conventions.words["yes" if is_ticked else "no"])
        box = tagged(ticks.tick_box(side, is_ticked, label), None if self.is_fillable else told)
        bare = structs.replace(entry, values=frozenset()) if entry.text or entry.name else entry
        words = self._words(bare, style, width - side - 4)
        return Frame(width, words.height, [Placed(0, (style.leading - side) / 2, box), Placed(side + 4, 0, words)])

    def _words(self, entry: Entry, style: TextStyle, width: float) -> Frame:
        """A player can type into each gap; or else into what depends on the character, and nothing else."""
        typesetter, label = self.typesetter, plain(entry.name).rstrip("".join(_ENDINGS))
        is_unwritten = "text" in entry.values and not entry.text
        has_stop = not (entry.text or is_unwritten) or plain(entry.name).endswith(_ENDINGS)
        stop = "" if has_stop else "。" if has_cjk(label[-1:]) else "."
        name = bold(join(entry.name, stop)) if entry.name else ""
        words = join(name, " ", entry.text) if name and entry.text else name or entry.text
        has_gaps = bool(find_all(entry.text, Gap))
        field_label = label if self.is_fillable else None
        boxes = ticks.tick_boxes(entry.boxes, style.size * 0.9, width, field_label) if entry.boxes else None
        is_beside = boxes is not None and not is_unwritten and typesetter.width(words, style) + 6 + boxes.width <= width
        own = typesetter.width(words, style) + 0.01 if is_beside else width
        if is_unwritten or (self.is_fillable and entry.values == {"text"} and not has_gaps):
            frame = self._labelled(name, entry.text, label, style, own + 2 if is_beside else own)
        else:
            frame = typesetter.paragraph(words, style, own, "left", field_label if has_gaps else None)
            if self.is_fillable and entry.values and not has_gaps:
                frame = editable(frame, label, words, style)
        if boxes is None:
            return frame
        return beside([frame, boxes], 6) if is_beside else stack([frame, boxes], 2)

    def _labelled(self, name: Inline, text: Inline, label: str, style: TextStyle, width: float) -> Frame:
        """A name that is fixed, and beside or below it a text that is not, or a line to write that on."""
        typesetter = self.typesetter
        lead = typesetter.width(join(name, " "), style) if name else 0
        indent = lead if lead < width * 0.4 else 0
        style = style if text else style.with_leading(self.density.ruling - 1 - self.density.padding * 0.6)
        look = typesetter.paragraph(text, style, width - indent) if text else Frame(width - indent, style.leading)
        value = editable(look, label, text, style) if self.is_fillable else look
        heading = typesetter.paragraph(name, style, indent or width)
        top = 0 if indent else heading.height
        rules = [] if text else [shapes.rule(indent, top + look.height - 2, width - indent)]
        return Frame(width, top + look.height, [Placed(0, 0, heading), Placed(indent, top, value)], rules)
