"""Flows a sheet's panels onto one page where it can, and onto titled further pages where it cannot."""

from functools import lru_cache

from msgspec import structs

from publisher import limits
from publisher.errors import Fault, quote
from publisher.pdf import blocks
from publisher.pdf.box import Box, Part, stack
from publisher.pdf.density import densities
from publisher.pdf.panels import PanelSetter
from publisher.pdf.paper import Paper
from publisher.pdf.text import SMALLEST, SOFT, Setter, Style

Row = list[list[blocks.Panel]]  # side by side; within each, one below another
FOOT = Style("body", SMALLEST + 0.5, 9, SOFT)
_MOST_MARGIN = 13  # millimetres: a sheet needs its room more than a book does


def foot(setter: Setter, left: str, right: str, width: float) -> Box:
    if not right:
        return setter.paragraph(left, FOOT, width, "centre")
    split = min(setter.width(right, FOOT) + 0.01, width / 2)
    boxes = setter.paragraph(left, FOOT, width - split - 8), setter.paragraph(right, FOOT, split, "right")
    return Box(width, max(box.height for box in boxes), [(0, 0, boxes[0]), (width - split, 0, boxes[1])])


def _rows(panels: tuple[blocks.Panel, ...]) -> list[Row]:
    rows: list[Row] = []
    used = 100.0
    for panel in panels:
        if panel.below and rows and rows[-1][-1][0].width < 100:
            rows[-1][-1].append(panel)
        elif used + panel.width <= 100.5:
            rows[-1].append([panel])
            used += panel.width
        else:
            rows.append([[panel]])
            used = panel.width
    return rows


def _filler(row: Row) -> blocks.Lines | None:
    body = row[0][0].body
    return body if type(body) is blocks.Lines and body.fill and len(row) == len(row[0]) == 1 else None


class SheetSetter:
    def __init__(self, setter: Setter, paper: Paper, continued: str, fillable: bool = False) -> None:
        self.setter, self.paper, self.continued = setter, paper, continued
        self.margin = paper.margin(min(setter.theme.margin, _MOST_MARGIN))
        self.width = paper.width - 2 * self.margin
        self.setters = [
            PanelSetter(setter, one, fillable) for one in densities(setter.theme.sizes.sheet, paper.is_small)
        ]
        self._ruled = lru_cache(256)(self._ruled_afresh)

    def pages(self, sheet: blocks.Sheet) -> list[Box]:
        bottom = foot(self.setter, sheet.foot, sheet.event, self.width)
        height = self.paper.height - 2 * self.margin - bottom.height - 4
        rows = _rows(sheet.panels)
        for panels in self.setters:
            if body := self._one_page(panels, rows, height, panels is self.setters[-1]):
                bodies = [body]
                break
        else:
            bodies = self._several_pages(self.setters[-1], rows, height, sheet.name)
        margin, (width, tall) = self.margin, self.paper
        return [
            Box(width, tall, [(margin, margin, body), (margin, tall - margin - bottom.height, bottom)])
            for body in bodies
        ]

    def _row(self, panels: PanelSetter, row: Row) -> Box:
        if len(row) == 1 == len(row[0]):
            return panels.whole(row[0][0], self.width)
        gap = panels.density.gap
        across = max(9, gap * 1.8)
        unit = (self.width - across * (len(row) - 1)) / sum([column[0].width for column in row])
        parts: list[Part] = []
        x = height = 0.0
        for column in row:
            own = unit * column[0].width
            box = stack([panels.whole(panel, own) for panel in column], gap)
            parts.append((x, 0, box))
            x, height = x + own + across, max(height, box.height)
        return Box(self.width, height, parts)

    def _ruled_afresh(self, panels: PanelSetter, panel: blocks.Panel, count: int) -> Box:
        assert isinstance(panel.body, blocks.Lines)
        return panels.whole(structs.replace(panel, body=structs.replace(panel.body, count=count)), self.width)

    def _one_page(self, panels: PanelSetter, rows: list[Row], height: float, notes_may_go: bool) -> Box | None:
        gap, ruling = panels.density.gap, panels.density.ruling
        boxes = [self._row(panels, row) for row in rows]
        spare = height - sum([box.height for box in boxes]) - gap * (len(boxes) - 1)
        index = next((index for index, row in enumerate(rows) if _filler(row)), None)
        if index is not None and (spare >= 0 or notes_may_go) and (lines := _filler(rows[index])):
            written = len(panels.lines(lines.written, 0, self.width, ""))
            count = max(lines.count, written) + int(spare // ruling)
            spare += boxes[index].height
            if count > 0 or written:
                boxes[index] = self._ruled(panels, rows[index][0][0], max(count, 0))
                spare -= boxes[index].height
            else:
                del boxes[index]
                spare += gap
        if spare < -0.01:
            return None
        return stack(boxes, gap + min(spare / max(len(boxes) - 1, 1), gap * 0.75))

    def _several_pages(self, panels: PanelSetter, rows: list[Row], height: float, name: str) -> list[Box]:
        """The notes go last, to fill whatever page the rest ends on."""
        gap, pages = panels.density.gap, _Pages(panels.title(name, self.continued, "", self.width), height, name)
        notes = next((row for row in rows if _filler(row)), None)
        for row in rows:
            if row is notes:
                continue
            whole = self._row(panels, row)
            stays_whole = height * 0.6 if len(row) > 1 else min(height / 4, 110)
            if whole.height <= max(pages.room - gap, stays_whole):
                pages.add(whole, gap)
            else:
                for panel in (panel for column in row for panel in column):
                    self._flow(panels, panel, pages)
        if notes and (lines := _filler(notes)):
            panel = structs.replace(notes[0][0], body=structs.replace(lines, count=1))
            if lines.written or self._row(panels, [[panel]]).height <= pages.room - gap:
                self._flow(panels, panel, pages)
                for line in panels.lines((), int(pages.room // panels.density.ruling), self.width, panel.title):
                    pages.add(line, 0)
        return [stack(page) for page in pages.boxes]

    def _flow(self, panels: PanelSetter, panel: blocks.Panel, pages: "_Pages") -> None:
        again = panels.title(panel.title, self.continued, "", self.width) if panel.title else None
        for index, box in enumerate(panels.slices(panel, self.width)):
            pages.add(box, 0 if index else panels.density.gap, again if index else None)


class _Pages:
    """A sheet's pages as they fill. Each after the first opens with the character's name."""

    def __init__(self, top: Box, height: float, name: str) -> None:
        self.top, self.height, self.name = top, height, name
        self.boxes: list[list[Box]] = [[]]
        self.room = height

    def add(self, box: Box, space: float, reminder: Box | None = None) -> None:
        space *= bool(self.boxes[-1])
        if box.height + space > self.room + 0.01:
            self.boxes.append([self.top, Box(0, 8), *([reminder] if reminder else [])])
            self.room, space = self.height - sum(one.height for one in self.boxes[-1]), 0
            if box.height > self.room or len(self.boxes) > limits.SHEET_PAGES:
                size = "a panel taller than a page" if box.height > self.room else f"over {limits.SHEET_PAGES} pages"
                raise Fault(f"The sheet of {quote(self.name)} needs {size}.", "Shorten its longest text or list.")
        self.boxes[-1] += [Box(0, space), box]
        self.room -= box.height + space
