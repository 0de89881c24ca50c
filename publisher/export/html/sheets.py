"""A character sheet's panels. Its `fields` decide whether it is to print or to play from."""

import math
from itertools import groupby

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
from publisher.export.html.markup import NOTHING, classes, element, together
from publisher.export.html.sheet_tables import SheetTableWriter
from publisher.richtext.inline import bold, plain, words_of
from publisher.richtext.tree import Inline

_FEWEST_LINES_THAT_FILL = 4
_LONGEST_FIGURE, _LONGEST_PHRASE = 6, 14  # letters
_OUTLINES = {
    "shield": "M50 2Q72 12 96 11V52Q96 82 50 98 4 82 4 52V11Q28 12 50 2z",
    "hexagon": "M50 2 97 24V76L50 98 3 76V24z",
    "circle": "M50 2a48 48 0 1 0 .1 0z",
    "heart": "M50 12C70-8 98 6 98 36 98 68 70 84 50 98 30 84 2 68 2 36 2 6 30-8 50 12z",
}


class SheetWriter:
    def __init__(self, blocks: BlockWriter, fields: DrawnFields) -> None:
        self.blocks, self.text, self.fields, self.words = blocks, blocks.text, fields, fields.words

    def write(self, sheet: Sheet, anchor: str, level: int = 2) -> Markup:
        """As a chapter of a book."""
        panels = element("div", "panels", *(self.panel(panel, level + 1) for panel in sheet.panels))
        title, foot = self.blocks.heading("chapter", sheet.name, level), self.foot(sheet)
        id = self.text.anchors.claim(anchor)
        return element("section", "chapter sheet", title, self.drawings(sheet), panels, foot, id=id)

    def drawings(self, sheet: Sheet) -> Markup:
        own = [Figure(page.place, page.background, page.description, position="page") for page in sheet.custom_pages]
        return together(map(self.blocks.figure, own))

    def foot(self, sheet: Sheet) -> Markup:
        return self.text.styled("p", "foot", " · ".join(filter(None, [sheet.foot.origin, sheet.foot.event])))

    def panel(self, panel: Panel, level: int) -> Markup:
        title = self.blocks.heading("panel_title", panel.title, level) if panel.title else NOTHING
        table = panel.body.table if isinstance(panel.body, Slots) else panel.body
        die = self.blocks.tables.die(table.die) if isinstance(table, Table) else NOTHING
        top = together([title, die, self.text.styled("p", "hint", panel.hint)])
        kind = "panel" if panel.width > 50 else "panel half"
        return element("div", kind, top and element("div", "panel-top", top), self._body(panel))

    def _body(self, panel: Panel) -> Markup:
        title = words_of(panel.title) or self.words["notes"]
        match body := panel.body:
            case Masthead():
                return self.masthead(body)
            case StatBoxes():
                return self._cards(body.cards)
            case Slots():
                return SheetTableWriter(self.fields, title).slots(body)
            case Table():
                own = "" if body.title == panel.title else body.title
                return SheetTableWriter(self.fields, title).write(
                    structs.replace(body, title=own, die="", is_rolled=False)
                )
            case Entries():
                return self._entries(body.entries, title)
            case Lines():
                written = [element("p", "line", self.text.write(text)) for text in body.written]
                count = max(body.count, _FEWEST_LINES_THAT_FILL) if body.fills else body.count
                return together([*written, self.fields.lines(title, count)])
            case Tracks():
                return element("div", "tracks", *(self._track(track, title) for track in body.tracks))
            case Figure():
                return self.blocks.figure(body)

    def masthead(self, head: Masthead) -> Markup:
        styled, captions = self.text.styled, (*head.captions, "", "")
        portrait = head.picture and self.text.pictures.show(head.picture.picture, head.picture.description, "portrait")
        who = [
            styled("p", "over_name", head.over),
            styled("p", "name", head.name) or self._to_write_on(captions[0], is_a_name=True),
            styled("p", "body", head.under, "under") or self._to_write_on(captions[1]),
        ]
        return together(
            [
                element("div", "masthead", element("div", "who", *who), portrait or NOTHING),
                styled("p", "introduction", head.text),
                self._cards(head.blanks, "blanks"),
            ]
        )

    def _to_write_on(self, caption: Inline, is_a_name: bool = False) -> Markup:
        line = element("p", "line", self.fields.value(words_of(caption), "", "name" if is_a_name else "body"))
        return line + self.text.styled("p", "label", caption) if caption else NOTHING

    def _cards(self, cards: tuple[StatBox, ...], kind: str = "") -> Markup:
        """Those with boxes or remarks take a line each. The others share theirs evenly."""
        rows = []
        for is_long, run in groupby(cards, lambda card: bool(card.boxes or card.remarks or card.has_current)):
            own = list(run)
            across = math.ceil(len(own) / math.ceil(len(own) / (3 if len(own) > 4 else 4)))
            form = "long" if is_long else self.text.look.class_for(f"--across: {across}")
            rows.append(element("div", f"cards {kind} {form}", *(self._card(card, bool(kind)) for card in own)))
        return together(rows)

    def _card(self, card: StatBox, is_a_blank: bool) -> Markup:
        styled, fields, label = self.text.styled, self.fields, words_of(card.label) or self.words["notes"]
        is_a_figure = len(plain(card.value)) <= _LONGEST_FIGURE and not is_a_blank
        if card.has_current:
            value = fields.current(label, card.value)
        else:
            value = fields.value(label, card.value, "number" if is_a_figure else "body", "value" in card.values)
        length = "" if is_a_figure else "wordy sentence" if len(plain(card.value)) > _LONGEST_PHRASE else "wordy"
        outline = _OUTLINES.get(card.shape) if is_a_figure and not (card.has_current or card.is_tally) else None
        face = [styled("p", "label", card.label)]
        if not card.is_tally:
            face.append(element("p", "value", fields.outline(outline) if outline else NOTHING, value))
        if card.badge is not None:
            face.append(
                element("p", "bubble", fields.value(f"{label} 2", card.badge, "number", "badge" in card.values))
            )
        face.append(styled("p", "note", card.note))
        return element(
            "div",
            f"card {classes(emblem=outline)} {length}",
            element("div", "face", *face),
            fields.ticks(label, card.boxes or 0),
            self._entries(card.remarks, label),
        )

    def _track(self, track: Track, title: str) -> Markup:
        styled, label = self.text.styled, words_of(track.label) or title
        steps = []
        for at in range(track.boxes):
            mark = track.marks[at] if at < len(track.marks) else ""
            name = f"{label}, {words_of(mark)}" if words_of(mark) else self.fields.numbered(label, at)
            turn = self.text.look.class_for(_sector(at, track.boxes)) if track.shape == "clock" else ""
            tick = self.fields.tick(name, at < track.ticked)
            steps.append(element("label", f"track-step {turn}", tick, styled("small", "note", mark)))
        is_round = track.shape == "clock" and not track.marks
        return element(
            "div",
            f"track of-{'circles' if track.shape == 'clock' and not is_round else track.shape}",
            styled("p", "label", track.label) or element("p", "line", self.fields.value(title, "", "body")),
            element("div", "track-steps", *steps),
            styled("p", "note", track.note),
        )

    def _entries(self, entries: tuple[Entry, ...], title: str) -> Markup:
        return together(self._entry(entry, title) for entry in entries)

    def _entry(self, entry: Entry, title: str) -> Markup:
        label = words_of(entry.name).rstrip(":") or words_of(entry.text) or title
        is_open = "text" in entry.values and not entry.text
        text = self.fields.value(label, "", "body") if is_open else self.text.write(entry.text)
        has_stop = entry.style == "row" or not (entry.text or is_open) or not plain(entry.name)[-1:].isalnum()
        name = element("span", "entry-name" if has_stop else "entry-name stopped", self.text.write(bold(entry.name)))
        words = [
            name if entry.name else NOTHING,
            " ",
            element("span", "entry-text", text),
            self.fields.ticks(label, entry.boxes),
        ]
        if entry.is_ticked is None:
            return element("p", f"entry of-{entry.style}", *words)
        return element("p", "entry to-tick", self.fields.tick(label, entry.is_ticked), " ", element("span", "", *words))


def _sector(at: int, count: int) -> str:
    """The part of a clock's face that one segment takes, and where it starts."""

    def point(turn: float, reach: float) -> tuple[str, str]:
        angle = (at + turn) / count * math.tau
        return f"{50 + reach * math.sin(angle):.1f}%", f"{50 - reach * math.cos(angle):.1f}%"

    rim = ", ".join(" ".join(point(step / 8, 75)) for step in range(9))
    return f"--sector: polygon(50% 50%, {rim}); --turn: {at / count:.4f}turn"
