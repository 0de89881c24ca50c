"""Sets a sheet's panel of entries, which are short paragraphs that each open with a bold name."""

from functools import lru_cache
from itertools import groupby

from msgspec import structs

from publisher.document.sheet import Entries, Entry
from publisher.document.tables import short_label
from publisher.layout import shapes, ticks
from publisher.layout.errors import errors_at
from publisher.layout.frame import EPSILON, PARAGRAPH, Frame, Placed, Rectangle, Tag, beside, stack, tagged
from publisher.layout.paragraph import Typesetter, as_text_field
from publisher.layout.sheet.density import Density
from publisher.layout.sheet.entry_tables import entry_table
from publisher.layout.styles import MIN_TYPE_SIZE, TextStyle
from publisher.locale.punctuation import has_cjk
from publisher.richtext.inline import bold, find_all, join, plain
from publisher.richtext.tree import Gap, Inline

_MIN_COLUMN_WIDTH, _MIN_PAIRED_WIDTH = 150.0, 90.0
_COLUMN_GAP = 12.0
_LEAD_INDENT = 7.0  # past the bar beside an entry in the `lead` style
_MAX_LEADS = 6  # more stand out by their number, and need the room


class EntrySetter:
    def __init__(self, typesetter: Typesetter, density: Density, body_style: TextStyle, is_fillable: bool) -> None:
        self.typesetter, self.density, self.body_style, self.is_fillable = typesetter, density, body_style, is_fillable
        self.entry = lru_cache(2048)(self._set_entry)
        self._full_width_block = lru_cache(256)(self._set_full_width_block)

    def rows(self, body: Entries, width: float) -> list[Frame]:
        """Returns the entries in their columns. Those in the `aside` and `row` styles cut across the columns."""
        rows = []
        if sum([entry.style == "lead" for entry in body.entries]) > _MAX_LEADS:
            entries = [
                structs.replace(entry, style="plain") if entry.style == "lead" else entry for entry in body.entries
            ]
            body = structs.replace(body, entries=tuple(entries))
        for is_in_columns, run in groupby(body.entries, lambda entry: entry.style in ("plain", "lead")):
            if is_in_columns:
                rows += self._shortest_rows(structs.replace(body, entries=tuple(run)), width)
            else:
                rows.append(self._full_width_block(tuple(run), width, body.is_small))
        return rows

    def _set_full_width_block(self, entries: tuple[Entry, ...], width: float, is_small: bool) -> Frame:
        """Returns a run of asides and table rows, on a tint if it has an aside."""
        has_aside = any(entry.style == "aside" for entry in entries)
        inset, parts = 3 + self.density.padding if has_aside else 0, []
        for style, run in groupby(entries, lambda entry: entry.style):
            if style == "row":
                table = entry_table(self.typesetter, list(run), self._text_style(is_small), width - 2 * inset)
                parts += [Frame(0, 2), table, Frame(0, 1)]
            else:
                parts += [self.entry(entry, width - 2 * inset, is_small) for entry in run]
        content = stack(parts)
        height = content.height + (1.5 + self.density.padding * 0.6 if has_aside else 0)
        tint = shapes.filled(
            self.typesetter.styles.colour("tint") if has_aside else None, Rectangle(0, 2, width, height)
        )
        return Frame(width, height + 2.5, [Placed(inset, 2, content)], tint)

    def _text_style(self, is_small: bool) -> TextStyle:
        small_size = self.body_style.size * self.density.small / self.density.size
        return self.body_style.resized(max(small_size, MIN_TYPE_SIZE)) if is_small else self.body_style

    def _shortest_rows(self, body: Entries, width: float) -> list[Frame]:
        """Returns the entries in the columns that they ask for; or on a packed sheet, in pairs if that is shorter."""
        count = max(1, min(body.columns, len(body.entries), int(width // _MIN_COLUMN_WIDTH)))
        rows = self._in_columns(body, width, count)
        if self.density.is_packed and width >= 2 * _MIN_PAIRED_WIDTH + _COLUMN_GAP:
            return min(rows, self._in_pairs(body, width), key=lambda frames: sum([frame.height for frame in frames]))
        return rows

    def _in_columns(self, body: Entries, width: float, count: int) -> list[Frame]:
        column_width = (width - _COLUMN_GAP * (count - 1)) / count
        frames = [self.entry(entry, column_width, body.is_small) for entry in body.entries]
        if count == 1:
            return frames
        columns: list[list[Frame]] = [[] for _ in range(count)]
        column_height, height_so_far = sum([frame.height for frame in frames]) / count, 0.0
        for frame in frames:
            columns[min(int((height_so_far + frame.height / 2) / column_height), count - 1)].append(frame)
            height_so_far += frame.height
        return [beside([stack(column) for column in columns if column], _COLUMN_GAP, 0)]

    def _in_pairs(self, body: Entries, width: float) -> list[Frame]:
        """Returns the entries with neighbours side by side wherever that is shorter than one under the other."""
        half, rows, waiting = (width - _COLUMN_GAP) / 2, [], list(reversed(body.entries))
        while waiting:
            first = waiting.pop()
            rows.append(self.entry(first, width, body.is_small))
            if waiting:
                pair = beside(
                    [self.entry(entry, half, body.is_small) for entry in (first, waiting[-1])], _COLUMN_GAP, 0
                )
                if pair.height < rows[-1].height + self.entry(waiting[-1], width, body.is_small).height - 4:
                    rows[-1] = pair
                    waiting.pop()
        return rows

    def _set_entry(self, entry: Entry, width: float, is_small: bool) -> Frame:
        style = self._text_style(is_small)
        with errors_at(entry):
            if entry.is_ticked is not None:
                frame = self._after_tick_box(entry, style, width)
            elif entry.style == "lead" and not self.density.is_packed:
                frame = self._lead(entry, style, width)
            else:
                frame = self._text(entry, style, width)
        space = 1 + self.density.padding * 0.6
        frame = tagged(Frame(width, frame.height + space, [Placed(0, space, frame)]), PARAGRAPH)
        return self.typesetter.traced(frame, entry.place)

    def _lead(self, entry: Entry, style: TextStyle, width: float) -> Frame:
        """Returns an entry beside a heavy bar, with its name as a small title."""
        styles, text_width = self.typesetter.styles, width - _LEAD_INDENT
        if entry.name and entry.text and not self.is_fillable:
            title_style = styles.text("panel_title", style.size * 1.25).with_leading(style.size * 1.3)
            name = self.typesetter.shrink_to_fit(entry.name, title_style, text_width, "left", style.size)
            text = stack([name, self._text(structs.replace(entry, name=""), style, text_width)])
        else:
            text = self._text(entry, style, text_width)
        bar = shapes.filled(styles.accent, Rectangle(0, 2, 2.2, text.height - 2))
        return Frame(width, text.height + 1, [Placed(_LEAD_INDENT, 1, text)], bar)

    def _after_tick_box(self, entry: Entry, style: TextStyle, width: float) -> Frame:
        """Returns an entry after a box. The box is what a player changes, so the words are not a field."""
        side, is_ticked = style.size * 0.86, bool(entry.is_ticked)
        label = short_label(entry.name or entry.text) if self.is_fillable else None
        tag = Tag("figure", self.typesetter.conventions.words["yes" if is_ticked else "no"])
        box = tagged(ticks.tick_box(side, is_ticked, label), None if self.is_fillable else tag)
        fixed = structs.replace(entry, values=frozenset()) if entry.text or entry.name else entry
        text = self._text(fixed, style, width - side - 4)
        return Frame(width, text.height, [Placed(0, (style.leading - side) / 2, box), Placed(side + 4, 0, text)])

    def _text(self, entry: Entry, style: TextStyle, width: float) -> Frame:
        """Returns an entry's name, text and boxes. On a form its gaps are fields, or else its values are."""
        typesetter, label = self.typesetter, entry.field_label
        is_unwritten = "text" in entry.values and not entry.text
        needs_stop = (entry.text or is_unwritten) and label == plain(entry.name)
        stop = ("。" if has_cjk(label[-1:]) else ".") if needs_stop else ""
        name = bold(join(entry.name, stop)) if entry.name else ""
        words = join(name, " ", entry.text) if name and entry.text else name or entry.text
        has_gaps = bool(find_all(entry.text, Gap))
        field_label = label if self.is_fillable else None
        boxes = ticks.tick_boxes(entry.boxes, style.size * 0.9, width, field_label) if entry.boxes else None
        is_beside = boxes is not None and not is_unwritten and typesetter.width(words, style) + 6 + boxes.width <= width
        text_width = typesetter.width(words, style) + EPSILON if is_beside else width
        if is_unwritten or (self.is_fillable and entry.values == {"text"} and not has_gaps):
            frame = self._name_and_value(name, entry.text, label, style, text_width + 2 if is_beside else text_width)
        else:
            frame = typesetter.paragraph(words, style, text_width, "left", field_label if has_gaps else None)
            if self.is_fillable and entry.values and not has_gaps:
                frame = as_text_field(frame, label, words, style)
        if boxes is None:
            return frame
        return beside([frame, boxes], 6) if is_beside else stack([frame, boxes], 2)

    def _name_and_value(self, name: Inline, text: Inline, label: str, style: TextStyle, width: float) -> Frame:
        """Returns a fixed name, and beside or below it a text that may change, or a line to write that on."""
        typesetter = self.typesetter
        name_width = typesetter.width(join(name, " "), style) if name else 0
        indent = name_width if name_width < width * 0.4 else 0
        style = style if text else style.with_leading(self.density.ruling - 1 - self.density.padding * 0.6)
        value = typesetter.paragraph(text, style, width - indent) if text else Frame(width - indent, style.leading)
        if self.is_fillable:
            value = as_text_field(value, label, text, style)
        name_frame = typesetter.paragraph(name, style, indent or width)
        top = 0 if indent else name_frame.height
        rules = [] if text else [shapes.rule(indent, top + value.height - 2, width - indent)]
        return Frame(width, top + value.height, [Placed(0, 0, name_frame), Placed(indent, top, value)], rules)
