"""Breaks a sheet that is too long for one page into several. A sheet of one page never imports this."""

from collections.abc import Callable

from publisher.document.sheet import Panel
from publisher.layout.frame import Frame, stack
from publisher.layout.paginate.fragments import Fragment
from publisher.layout.paginate.plain_pages import fill_pages
from publisher.layout.paginate.rows import row_fragments
from publisher.layout.sheet.pages import CONTINUATION_GAP
from publisher.layout.sheet.panel_rows import PanelRow, filling_lines, with_line_count
from publisher.layout.sheet.panels import PanelSetter
from publisher.richtext.tree import Inline

# What is no taller than these moves to the next page whole.
_MAX_WHOLE_ROW, _MAX_WHOLE_PANEL = 0.6, 0.25  # of the page
_MAX_WHOLE_PANEL_HEIGHT = 110.0


def page_bodies(
    setter: PanelSetter,
    rows: list[PanelRow],
    size: tuple[float, float],
    name: str,
    set_row: Callable[[PanelRow], Frame],
    reminder: Callable[[Inline], Frame],
) -> list[Frame]:
    """Returns the rows on pages of a width and a height, or no pages if some part is taller than one.

    Each further page opens with a `reminder` of the name. The notes go last, to fill whatever page the rest ends on.
    """
    (width, height), gap, fragments = size, setter.density.gap, list[Fragment]()
    page_top = stack([reminder(name), Frame(0, CONTINUATION_GAP)])

    def fits_last_page(frame: Frame) -> bool:
        bodies = fill_pages(fragments, width, height, page_top)
        return frame.height + (bodies[-1].height + gap if bodies else 0) <= height

    def in_slices(panel: Panel) -> list[Fragment]:
        top, slices, head = setter.slices(panel, width)
        repeated = [*([reminder(panel.title)] if panel.title else []), *([head] if head else [])]
        return [Fragment(top, gap), *row_fragments(slices, stack(repeated) if repeated else None)]

    notes = next((row for row in rows if filling_lines(row)), None)
    for row in (row for row in rows if row is not notes):
        whole = set_row(row)
        max_height = height * _MAX_WHOLE_ROW if row[1:] else min(height * _MAX_WHOLE_PANEL, _MAX_WHOLE_PANEL_HEIGHT)
        if whole.height <= max_height or fits_last_page(whole):
            fragments.append(Fragment(whole, gap))
        else:
            fragments += [fragment for column in row for panel in column for fragment in in_slices(panel)]
    if not (notes and (lines := filling_lines(notes))):
        return fill_pages(fragments, width, height, page_top)
    panel = with_line_count(notes[0][0], 1)
    has_notes = lines.written or fits_last_page(setter.whole(panel, width))
    bodies = fill_pages(fragments + (in_slices(panel) if has_notes else []), width, height, page_top)
    if bodies and has_notes:
        count = int((height - bodies[-1].height) // setter.density.ruling)
        bodies[-1] = stack([bodies[-1], *setter.ruled_lines.rows((), count, width, panel.title)])
    return bodies
