"""Flows a sheet's panels onto one page where it can, and onto titled further pages where it cannot."""

from functools import lru_cache

from msgspec import structs

from publisher import limits
from publisher.document.inline import Inline
from publisher.document.sheet import Foot, Lines, Panel, Sheet
from publisher.errors import Fault, quote
from publisher.layout.density import densities
from publisher.layout.frame import DECORATION, Frame, Placed, stack, tagged
from publisher.layout.page import PageSpec
from publisher.layout.panels import PanelSetter
from publisher.layout.paper import Paper
from publisher.layout.paragraphs import Typesetter, at
from publisher.layout.styles import SMALLEST

Row = list[list[Panel]]  # side by side; within each, one below another
_MOST_MARGIN = 13  # millimetres: a sheet needs its room more than a book does


def foot_frame(typesetter: Typesetter, foot: Foot, width: float) -> Frame:
    style = typesetter.styles.text("foot", SMALLEST + 0.5)
    with at(foot):
        if not foot.event:
            return tagged(typesetter.paragraph(foot.origin, style, width, "centre"), DECORATION)
        split = min(typesetter.width(foot.event, style) + 0.01, width / 2)
        origin = typesetter.paragraph(foot.origin, style, width - split - 8)
        event = typesetter.paragraph(foot.event, style, split, "right")
    children = [Placed(0, 0, origin), Placed(width - split, 0, event)]
    return Frame(width, max(origin.height, event.height), children, tag=DECORATION)


def _rows(panels: tuple[Panel, ...]) -> list[Row]:
    rows: list[Row] = []
    used = 100.0
    for panel in panels:
        if panel.is_below and rows and rows[-1][-1][0].width < 100:
            rows[-1][-1].append(panel)
        elif used + panel.width <= 100.5:
            rows[-1].append([panel])
            used += panel.width
        else:
            rows.append([[panel]])
            used = panel.width
    return rows


def _filler(row: Row) -> Lines | None:
    body = row[0][0].body
    return body if type(body) is Lines and body.fills and len(row) == len(row[0]) == 1 else None


class SheetSetter:
    def __init__(self, typesetter: Typesetter, paper: Paper, continued: str, is_fillable: bool = False) -> None:
        theme = typesetter.styles.theme
        self.typesetter, self.continued = typesetter, continued
        self.spec = PageSpec.even(paper, min(theme.margin, _MOST_MARGIN))
        self.width = self.spec.width
        self.setters = [
            PanelSetter(typesetter, one, is_fillable) for one in densities(theme.sizes.sheet, paper.is_small)
        ]
        self._ruled = lru_cache(256)(self._ruled_afresh)

    def pages(self, sheet: Sheet) -> list[Frame]:
        foot = foot_frame(self.typesetter, sheet.foot, self.width)
        height, rows = self.spec.region(foot.height + 4).height, _rows(sheet.panels)
        with at(sheet):
            for panels in self.setters:
                if body := self._one_page(panels, rows, height, panels is self.setters[-1]):
                    return [self.spec.page(body, foot)]
            return [
                self.spec.page(body, foot) for body in self._several_pages(self.setters[-1], rows, height, sheet.name)
            ]

    def _row(self, panels: PanelSetter, row: Row) -> Frame:
        if len(row) == 1 == len(row[0]):
            return panels.whole(row[0][0], self.width)
        gap = panels.density.gap
        across = max(9, gap * 1.8)
        unit = (self.width - across * (len(row) - 1)) / sum([column[0].width for column in row])
        children, x, height = [], 0.0, 0.0
        for column in row:
            own = unit * column[0].width
            frame = stack([panels.whole(panel, own) for panel in column], gap)
            children.append(Placed(x, 0, frame))
            x, height = x + own + across, max(height, frame.height)
        return Frame(self.width, height, children)

    def _ruled_afresh(self, panels: PanelSetter, panel: Panel, count: int) -> Frame:
        assert isinstance(panel.body, Lines)
        return panels.whole(structs.replace(panel, body=structs.replace(panel.body, count=count)), self.width)

    def _one_page(self, panels: PanelSetter, rows: list[Row], height: float, notes_may_go: bool) -> Frame | None:
        gap, ruling = panels.density.gap, panels.density.ruling
        frames = [self._row(panels, row) for row in rows]
        spare = height - sum([frame.height for frame in frames]) - gap * (len(frames) - 1)
        index = next((index for index, row in enumerate(rows) if _filler(row)), None)
        if index is not None and (spare >= 0 or notes_may_go) and (lines := _filler(rows[index])):
            written = len(panels.lines(lines.written, 0, self.width, ""))
            count = max(lines.count, written) + int(spare // ruling)
            spare += frames[index].height
            if count > 0 or written:
                frames[index] = self._ruled(panels, rows[index][0][0], max(count, 0))
                spare -= frames[index].height
            else:
                del frames[index]
                spare += gap
        if spare < -0.01:
            return None
        return stack(frames, gap + min(spare / max(len(frames) - 1, 1), gap * 0.75))

    def _several_pages(self, panels: PanelSetter, rows: list[Row], height: float, name: str) -> list[Frame]:
        """The notes go last, to fill whatever page the rest ends on."""
        gap, pages = panels.density.gap, _Pages(self._reminder(panels, name), height, name)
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
        return [stack(page) for page in pages.frames]

    def _reminder(self, panels: PanelSetter, title: Inline) -> Frame:
        return tagged(panels.title(title, self.continued, "", self.width), DECORATION)

    def _flow(self, panels: PanelSetter, panel: Panel, pages: "_Pages") -> None:
        first, *rest = panels.slices(panel, self.width)
        pages.add(first, panels.density.gap)
        again = self._reminder(panels, panel.title) if panel.title else None
        for frame in rest:
            pages.add(frame, 0, again)


class _Pages:
    """A sheet's pages as they fill. Each after the first opens with the character's name."""

    def __init__(self, top: Frame, height: float, name: str) -> None:
        self.top, self.height, self.name = top, height, name
        self.frames: list[list[Frame]] = [[]]
        self.room = height

    def add(self, frame: Frame, space: float, reminder: Frame | None = None) -> None:
        space = space if self.frames[-1] else 0
        if frame.height + space > self.room + 0.01:
            self.frames.append([self.top, Frame(0, 8), *([reminder] if reminder else [])])
            self.room, space = self.height - sum(one.height for one in self.frames[-1]), 0
            if frame.height > self.room or len(self.frames) > limits.SHEET_PAGES:
                size = "a panel taller than a page" if frame.height > self.room else f"over {limits.SHEET_PAGES} pages"
                raise Fault(f"The sheet of {quote(self.name)} needs {size}.", "Shorten its longest text or list.")
        self.frames[-1] += [Frame(0, space), frame]
        self.room -= frame.height + space
