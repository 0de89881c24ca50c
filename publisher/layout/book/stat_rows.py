"""Sets the labelled values that go across the top of a stat block."""

from collections.abc import Iterator
from math import ceil

from publisher.document import prose
from publisher.layout import shapes
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import PARAGRAPH, Frame, Placed, beside, stack, tagged
from publisher.richtext.inline import bold, join, join_with

_LABEL_SIZE, _GAP, _SPACE_OVER, _SPACE_UNDER = 7.5, 4.5, 2.5, 1.5  # points
_LABEL_LEADING, _VALUE_LEADING, _VALUE_SCALE = 1.25, 1.16, 1.1  # ems


def stat_rows(box: prose.Aside, area: TextArea) -> Iterator[Frame]:
    """Yields a compact box's stats as one paragraph, and any other's as even rows of values under their labels."""
    typesetter, stats, width = area.typesetter, box.stats, area.width
    if not stats:
        return
    if box.is_compact:
        pairs = [
            join(bold(stat.label), "\xa0", area.references.with_page_numbers(stat.value, stat.place)) for stat in stats
        ]
        yield tagged(typesetter.paragraph(join_with("\xa0· ", pairs), area.body, width), PARAGRAPH)
        return
    label_style = area.styles.text("over_name", _LABEL_SIZE, _LABEL_LEADING)
    value_style = area.styles.text("number", area.body.size * _VALUE_SCALE, _VALUE_LEADING)
    needed = [
        max(typesetter.width(stat.label, label_style), typesetter.width(stat.value, value_style)) + _GAP
        for stat in stats
    ]
    max_per_row = len(stats) if sum(needed) <= width else max(int(width // max(needed)), 1)
    per_row = ceil(len(stats) / ceil(len(stats) / max_per_row))
    cell_widths = [width / per_row] * per_row
    if per_row > 1 and max(needed) > cell_widths[0]:  # they fit in one row only if each has what it needs
        cell_widths = [need + (width - sum(needed)) / per_row for need in needed]
    for start in range(0, len(stats), per_row):
        cells = []
        for stat, cell_width in zip(stats[start:], cell_widths, strict=False):
            label = typesetter.paragraph(stat.label, label_style, cell_width, "centre")
            value = typesetter.paragraph(stat.value, value_style, cell_width, "centre")
            cells.append(tagged(stack([label, value]), PARAGRAPH))
        row = beside(cells, 0, 0)
        height = _SPACE_OVER + row.height + _SPACE_UNDER
        rules = [shapes.rule(0, y, width) for y in ((height,) if start else (0, height))]
        yield Frame(width, height, [Placed(0, _SPACE_OVER, row)], rules)
