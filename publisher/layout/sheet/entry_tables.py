"""Sets a few of a sheet's entries as a small ruled table, with each name in one cell and its text in the next."""

from publisher.document.sheet import Entry
from publisher.layout import shapes, ticks
from publisher.layout.errors import errors_at
from publisher.layout.frame import EPSILON, PARAGRAPH, Frame, Placed, Rectangle, Shape, beside, stack
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import RULE_GREY, TextStyle

_PADDING = 4.0
_FOLD_GAP = 5.0


def entry_table(typesetter: Typesetter, entries: list[Entry], style: TextStyle, width: float) -> Frame:
    """Returns the table, folded into two halves side by side if that is shorter."""
    bold, name_widths, text_widths = style.with_font(is_bold=True), [], []
    for entry in entries:
        with errors_at(entry):
            name_widths.append(typesetter.width(entry.name, bold))
            text_widths.append(typesetter.width(entry.text, style))
    name_column, half = min(max(name_widths) + 2 * _PADDING + EPSILON, width / 2), (len(entries) + 1) // 2

    def set_row(entry: Entry, run_width: float) -> Frame:
        with errors_at(entry):
            name = typesetter.paragraph(entry.name, bold, name_column - 2 * _PADDING, "centre")
            text = typesetter.paragraph(entry.text, style, run_width - name_column - 2 * _PADDING)
        if entry.boxes:
            text = stack([text, ticks.tick_boxes(entry.boxes, style.size * 0.9, text.width, None)], 1)
        children = [Placed(_PADDING, 0.75, name), Placed(name_column + _PADDING, 0.75, text)]
        return Frame(run_width, max(name.height, text.height) + 1.5, children, tag=PARAGRAPH)

    def set_run(run: list[Entry], run_width: float) -> Frame:
        rows = stack([Frame(0, 0), *(set_row(entry, run_width) for entry in run)])
        rules = [Shape([Rectangle(0, 0, run_width, rows.height)], 0.4, RULE_GREY)]
        rules += [shapes.rule(0, child.y, run_width) for child in rows.children[2:]]
        rules.append(shapes.vertical_rule(name_column, 0, rows.height, 0.4, RULE_GREY))
        return Frame(run_width, rows.height, rows.children, rules)

    unfolded = set_run(entries, width)
    if len(entries) <= 2:
        return unfolded
    left_width, right_width = (
        name_column + max(widths) + 2 * _PADDING + EPSILON for widths in (text_widths[:half], text_widths[half:])
    )
    room = width - _FOLD_GAP
    right_width += max(room - left_width - right_width, 0) / 2
    if room - right_width < max(name_column * 3, left_width / 2):
        return unfolded
    folded = beside([set_run(entries[:half], room - right_width), set_run(entries[half:], right_width)], _FOLD_GAP, 0)
    return folded if folded.height < unfolded.height - style.leading / 2 else unfolded
