"""A few entries as a small ruled table: each name in a cell, and its text in the next."""

from publisher.document.sheet import Entry
from publisher.layout import shapes, ticks
from publisher.layout.frame import PARAGRAPH, Frame, Placed, Rectangle, Shape, beside, stack
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.styles import HAIR, TextStyle

_PAD = 4.0
_FOLD_GAP = 5.0


def small_table(typesetter: Typesetter, entries: list[Entry], style: TextStyle, width: float) -> Frame:
    """Folded in two, if that is shorter."""
    bold, names, texts = style.with_font(is_bold=True), [], []
    for entry in entries:
        with at(entry):
            names.append(typesetter.width(entry.name, bold))
            texts.append(typesetter.width(entry.text, style))
    key, half = min(max(names) + 2 * _PAD + 0.01, width / 2), (len(entries) + 1) // 2

    def row(entry: Entry, own: float) -> Frame:
        with at(entry):
            name = typesetter.paragraph(entry.name, bold, key - 2 * _PAD, "centre")
            text = typesetter.paragraph(entry.text, style, own - key - 2 * _PAD)
        if entry.boxes:
            text = stack([text, ticks.tick_boxes(entry.boxes, style.size * 0.9, text.width, None)], 1)
        height = max(name.height, text.height) + 1.5
        return Frame(own, height, [Placed(_PAD, 0.75, name), Placed(key + _PAD, 0.75, text)], tag=PARAGRAPH)

    def run(own_entries: list[Entry], own: float) -> Frame:
        rows = stack([Frame(0, 0), *(row(entry, own) for entry in own_entries)])
        drawn = [Shape([Rectangle(0, 0, own, rows.height)], 0.4, HAIR)]
        drawn += [shapes.rule(0, child.y, own) for child in rows.children[2:]]
        return Frame(own, rows.height, rows.children, [*drawn, shapes.upright(key, 0, rows.height, 0.4, HAIR)])

    whole = run(entries, width)
    if len(entries) <= 2:
        return whole
    first, second = (key + max(part) + 2 * _PAD + 0.01 for part in (texts[:half], texts[half:]))
    room = width - _FOLD_GAP
    second += max(room - first - second, 0) / 2
    if room - second < max(key * 3, first / 2):
        return whole
    folded = beside([run(entries[:half], room - second), run(entries[half:], second)], _FOLD_GAP, 0)
    return folded if folded.height < whole.height - style.leading / 2 else whole
