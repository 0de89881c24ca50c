"""Writes a character sheet's panels as HTML, either to look at in a book or to play from on a phone."""

import math
from itertools import groupby
from typing import assert_never

from markupsafe import Markup
from msgspec import structs

from publisher.document.sheet import (
    Entries,
    Entry,
    Lines,
    Masthead,
    Panel,
    Sheet,
    Slots,
    StatBox,
    StatBoxes,
    Track,
    Tracks,
)
from publisher.document.tables import Figure, Table
from publisher.export.html.blocks import BlockWriter
from publisher.export.html.fields import DrawnFields
from publisher.export.html.markup import NOTHING, classes, element, join_markup
from publisher.export.html.sheet_tables import SheetTableWriter
from publisher.richtext.inline import bold, plain, words_of
from publisher.richtext.tree import Inline

_MIN_FILLING_LINES = 4
_MAX_NUMBER_LENGTH, _MAX_PHRASE_LENGTH = 6, 14  # letters
_SHAPE_PATHS = {
    "shield": "M50 2Q72 12 96 11V52Q96 82 50 98 4 82 4 52V11Q28 12 50 2z",
    "hexagon": "M50 2 97 24V76L50 98 3 76V24z",
    "circle": "M50 2a48 48 0 1 0 .1 0z",
    "heart": "M50 12C70-8 98 6 98 36 98 68 70 84 50 98 30 84 2 68 2 36 2 6 30-8 50 12z",
}


class SheetWriter:
    """The sheet writer's `fields` decide whether boxes and values are only drawn, or can be ticked and typed in."""

    def __init__(self, blocks: BlockWriter, fields: DrawnFields) -> None:
        self.blocks, self.text, self.fields, self.words = blocks, blocks.text, fields, fields.words

    def write(self, sheet: Sheet, anchor: str, level: int = 2) -> Markup:
        """Returns a sheet as a chapter of a book."""
        panels = element("div", "panels", *(self.panel(panel, level + 1) for panel in sheet.panels))
        title, foot = self.blocks.heading("chapter", sheet.name, level), self.foot(sheet)
        element_id = self.text.anchors.claim(anchor)
        return element("section", "chapter sheet", title, self.drawings(sheet), panels, foot, id=element_id)

    def drawings(self, sheet: Sheet) -> Markup:
        """Returns the backgrounds of an author's own sheet, as figures."""
        figures = [
            Figure(page.place, page.background, page.description, position="page") for page in sheet.custom_pages
        ]
        return join_markup(map(self.blocks.figure, figures))

    def foot(self, sheet: Sheet) -> Markup:
        return self.text.styled("p", "foot", " · ".join(filter(None, [sheet.foot.origin, sheet.foot.event])))

    def panel(self, panel: Panel, level: int) -> Markup:
        title = self.blocks.heading("panel_title", panel.title, level) if panel.title else NOTHING
        table = panel.body.table if isinstance(panel.body, Slots) else panel.body
        die = self.blocks.tables.die(table.die) if isinstance(table, Table) else NOTHING
        top = join_markup([title, die, self.text.styled("p", "hint", panel.hint)])
        css_class = "panel" if panel.width > 50 else "panel half"
        return element("div", css_class, top and element("div", "panel-top", top), self._panel_body(panel))

    def _panel_body(self, panel: Panel) -> Markup:
        """Returns the markup for what is under a panel's title. Every kind of panel has a case here."""
        title = words_of(panel.title) or self.words["notes"]  # this labels the panel's fields
        match body := panel.body:
            case Masthead():
                return self._masthead(body)
            case StatBoxes():
                return self._stat_boxes(body.cards)
            case Slots():
                return SheetTableWriter(self.fields, title).slots(body)
            case Table():
                return SheetTableWriter(self.fields, title).write(_without_heading(body, panel))
            case Entries():
                return self._entries(body.entries, title)
            case Lines():
                return self._lines(body, title)
            case Tracks():
                return element("div", "tracks", *(self._track(track, title) for track in body.tracks))
            case Figure():
                return self.blocks.figure(body)
            case _:
                assert_never(body)

    def _lines(self, lines: Lines, title: str) -> Markup:
        paragraphs = [element("p", "line", self.text.write(text)) for text in lines.written]
        count = max(lines.count, _MIN_FILLING_LINES) if lines.fills else lines.count
        return join_markup([*paragraphs, self.fields.lines(title, count)])

    def _masthead(self, masthead: Masthead) -> Markup:
        styled, captions = self.text.styled, (*masthead.captions, "", "")
        figure = masthead.picture
        portrait = self.text.pictures.show(figure.picture, figure.description, "portrait") if figure else NOTHING
        name_lines = [
            styled("p", "over_name", masthead.over),
            styled("p", "name", masthead.name) or self._blank_line(captions[0], is_name=True),
            styled("p", "body", masthead.under, "under") or self._blank_line(captions[1]),
        ]
        return join_markup(
            [
                element("div", "masthead", element("div", "who", *name_lines), portrait),
                styled("p", "introduction", masthead.text),
                self._stat_boxes(masthead.blanks, are_blanks=True),
            ]
        )

    def _blank_line(self, caption: Inline, is_name: bool = False) -> Markup:
        """Returns a line to write on with its caption, or nothing if there is no caption."""
        line = element("p", "line", self.fields.value(words_of(caption), "", "name" if is_name else "body"))
        return line + self.text.styled("p", "label", caption) if caption else NOTHING

    def _stat_boxes(self, stat_boxes: tuple[StatBox, ...], are_blanks: bool = False) -> Markup:
        """Returns stat boxes in rows. Those with tick boxes or remarks take a line each; the rest share evenly."""
        rows = []
        for is_long, run in groupby(stat_boxes, _needs_whole_line):
            row = list(run)
            per_line = math.ceil(len(row) / math.ceil(len(row) / (3 if len(row) > 4 else 4)))
            layout_class = "long" if is_long else self.text.stylesheet.class_for(f"--across: {per_line}")
            markup = [self._stat_box(stat_box, are_blanks) for stat_box in row]
            rows.append(element("div", f"cards {classes(blanks=are_blanks)} {layout_class}", *markup))
        return join_markup(rows)

    def _stat_box(self, stat_box: StatBox, is_blank: bool) -> Markup:
        styled, fields, label = self.text.styled, self.fields, words_of(stat_box.label) or self.words["notes"]
        is_number = len(plain(stat_box.value)) <= _MAX_NUMBER_LENGTH and not is_blank
        if stat_box.has_current:
            value = fields.current(label, stat_box.value)
        else:
            value = fields.value(label, stat_box.value, "number" if is_number else "body", "value" in stat_box.values)
        is_sentence = len(plain(stat_box.value)) > _MAX_PHRASE_LENGTH
        length_class = classes(wordy=not is_number, sentence=is_sentence)
        has_shape = is_number and not (stat_box.has_current or stat_box.is_tally)
        outline = _SHAPE_PATHS.get(stat_box.shape) if has_shape else None
        face = [styled("p", "label", stat_box.label)]
        if not stat_box.is_tally:
            face.append(element("p", "value", fields.outline(outline) if outline else NOTHING, value))
        if stat_box.badge is not None:
            face.append(
                element("p", "bubble", fields.value(f"{label} 2", stat_box.badge, "number", "badge" in stat_box.values))
            )
        face.append(styled("p", "note", stat_box.note))
        return element(
            "div",
            f"card {classes(emblem=outline)} {length_class}",
            element("div", "face", *face),
            fields.ticks(label, stat_box.boxes or 0),
            self._entries(stat_box.remarks, label),
        )

    def _track(self, track: Track, title: str) -> Markup:
        styled, label = self.text.styled, words_of(track.label) or title
        steps = []
        for index in range(track.boxes):
            mark = track.marks[index] if index < len(track.marks) else ""
            name = f"{label}, {words_of(mark)}" if words_of(mark) else self.fields.numbered(label, index)
            sector_class = ""
            if track.shape == "clock":
                sector_class = self.text.stylesheet.class_for(_clock_sector_css(index, track.boxes))
            tick = self.fields.tick(name, index < track.ticked)
            steps.append(element("label", f"track-step {sector_class}", tick, styled("small", "note", mark)))
        is_round = track.shape == "clock" and not track.marks
        return element(
            "div",
            f"track of-{'circles' if track.shape == 'clock' and not is_round else track.shape}",
            styled("p", "label", track.label) or element("p", "line", self.fields.value(title, "", "body")),
            element("div", "track-steps", *steps),
            styled("p", "note", track.note),
        )

    def _entries(self, entries: tuple[Entry, ...], title: str) -> Markup:
        return join_markup(self._entry(entry, title) for entry in entries)

    def _entry(self, entry: Entry, title: str) -> Markup:
        label = words_of(entry.name).rstrip(":") or words_of(entry.text) or title
        is_to_be_filled = "text" in entry.values and not entry.text
        text = self.fields.value(label, "", "body") if is_to_be_filled else self.text.write(entry.text)
        has_stop = entry.style == "row" or not (entry.text or is_to_be_filled) or not plain(entry.name)[-1:].isalnum()
        name = element("span", "entry-name" if has_stop else "entry-name stopped", self.text.write(bold(entry.name)))
        parts = [
            name if entry.name else NOTHING,
            " ",
            element("span", "entry-text", text),
            self.fields.ticks(label, entry.boxes),
        ]
        if entry.is_ticked is None:
            return element("p", f"entry of-{entry.style}", *parts)
        return element("p", "entry to-tick", self.fields.tick(label, entry.is_ticked), " ", element("span", "", *parts))


def _needs_whole_line(stat_box: StatBox) -> bool:
    return bool(stat_box.boxes or stat_box.remarks or stat_box.has_current)


def _without_heading(table: Table, panel: Panel) -> Table:
    """Returns a panel's table without the die and the title that the panel's heading already shows."""
    return structs.replace(table, title="" if table.title == panel.title else table.title, die="", is_rolled=False)


def _clock_sector_css(index: int, count: int) -> str:
    """Returns the CSS for the part of a clock's face that one segment takes, and the angle at which it starts."""

    def point(fraction: float, radius: float) -> tuple[str, str]:
        angle = (index + fraction) / count * math.tau
        return f"{50 + radius * math.sin(angle):.1f}%", f"{50 - radius * math.cos(angle):.1f}%"

    rim = ", ".join(" ".join(point(step / 8, 75)) for step in range(9))
    return f"--sector: polygon(50% 50%, {rim}); --turn: {index / count:.4f}turn"
