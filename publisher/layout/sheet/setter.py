"""Flows a sheet's panels onto one page where it can, and onto titled further pages where it cannot."""

from contextlib import suppress
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from msgspec import structs

from publisher.document.sheet import Lines, Panel, Sheet
from publisher.document.tables import Table
from publisher.errors import Fault
from publisher.layout.frame import DECORATION, Frame, Placed, stack, tagged
from publisher.layout.paper import Paper
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.sheet.density import densities
from publisher.layout.sheet.pages import Pages, SheetPage, foot_frame
from publisher.layout.sheet.panel_rows import Row, can_grow, ends_in_notes, lines_that_fill, rows_of, without_portrait
from publisher.layout.sheet.panels import PanelSetter
from publisher.richtext.tree import Inline

if TYPE_CHECKING:
    from publisher.layout.sheet.custom_pages import OwnPageSetter

_NARROWEST_SHARED = 270.0  # on a narrower page, no panels stand side by side


class SheetSetter:
    """The paper is turned to suit each sheet, unless it `is_bound` in a book."""

    def __init__(
        self,
        typesetter: Typesetter,
        paper: Paper,
        continued: str,
        is_fillable: bool = False,
        is_bound: bool = False,
        overlap: float = 0,
    ) -> None:
        self.typesetter, self.paper, self.is_fillable, self.is_bound = typesetter, paper, is_fillable, is_bound
        self.overlap = overlap
        self._setter = lru_cache(4)(partial(_Setter, typesetter, continued, is_fillable))

    @cached_property
    def _own(self) -> "OwnPageSetter":
        from publisher.layout.sheet.custom_pages import OwnPageSetter

        return OwnPageSetter(self.typesetter, self.is_fillable, self.overlap)

    def _turned(self, is_landscape: bool) -> Paper:
        return self.paper if self.is_bound else self.paper.turned(is_landscape)

    def pages(self, sheet: Sheet) -> list[Frame]:
        pages = [self._own.page(page, sheet, self._turned(page.width > page.height)) for page in sheet.custom_pages]
        if sheet.panels or not pages:
            paper = self._turned(is_landscape=True) if sheet.is_landscape else self.paper
            pages += self._setter(paper, sheet.is_framed).pages(sheet, is_continued=bool(pages))
        return pages


class _Setter:
    """For one way of the paper, and for sheets with a frame or those without."""

    def __init__(
        self, typesetter: Typesetter, continued: str, is_fillable: bool, paper: Paper, is_framed: bool
    ) -> None:
        self.typesetter, self.continued = typesetter, continued
        self.has_spare_lines = not is_fillable  # on a form, what is typed there could not be taken back
        self.page = SheetPage(typesetter.styles, paper, is_framed)
        self.width = self.page.width
        self.setters = [
            PanelSetter(typesetter, density, is_fillable, is_framed)
            for density in densities(typesetter.styles.theme.sizes.sheet, self.page.is_small)
        ]
        self._ruled = lru_cache(256)(self._ruled_afresh)

    def pages(self, sheet: Sheet, is_continued: bool) -> list[Frame]:
        foot = foot_frame(self.typesetter, sheet.foot, self.width)
        height, rows = self.page.height(foot), rows_of(sheet.panels)
        if self.width < _NARROWEST_SHARED:
            rows = [[[panel]] for panel in sheet.panels]
        with at(sheet):
            top = [self._reminder(self.setters[0], sheet.name), Frame(0, 8)] if is_continued else []
            height -= sum(frame.height for frame in top)
            return [
                self.page.holding(stack([*top, body]) if top and not index else body, foot)
                for index, body in enumerate(self._bodies(rows, height, sheet.name))
            ]

    def _bodies(self, rows: list[Row], height: float, name: str) -> list[Frame]:
        for panels in self.setters:
            if body := self._one_page(panels, rows, height):
                return [body]
        if self.has_spare_lines and not any(ends_in_notes(column) for row in rows for column in row):
            place = rows[0][0][0].place  # a further page is seldom full, so it gets notes where the sheet has none
            rows = [*rows, [[Panel(place, Lines(place, 1, fills=True), self.typesetter.conventions.words["notes"])]]]
        fewest = self._several_pages(self.setters[-1], list(map(without_portrait, rows)), height, name)
        return self._roomiest(fewest, rows, height, name)

    def _roomiest(self, fewest: list[Frame], rows: list[Row], height: float, name: str) -> list[Frame]:
        """A further page has room to spare, which goes back to the type and the portrait."""
        for panels in self.setters[:-1]:
            with suppress(Fault):  # what only fits when it is packed
                bodies = self._several_pages(panels, rows, height, name)
                has_hole = bodies[0].height < min(fewest[0].height, height * 0.85)
                if len(bodies) == len(fewest) and not has_hole:
                    return bodies
        return fewest

    def _row(self, panels: PanelSetter, row: Row, height: float = 0) -> Frame:
        """Notes at the foot of a column run down to `height`, or to the foot of its neighbours."""
        if len(row) == 1 == len(row[0]):
            return panels.whole(row[0][0], self.width)
        gap = panels.density.gap
        across = max(8, gap * 1.5)
        unit = (self.width - across * (len(row) - 1)) / sum([column[0].width for column in row])
        frames = {}
        # What can grow is set last, when its neighbours' height is known.
        for index, column in sorted(enumerate(row), key=lambda pair: can_grow(pair[1])):
            own = unit * column[0].width
            if can_grow(column):
                frames[index] = panels.whole(column[0], own, height)
            else:
                frames[index] = stack([panels.whole(panel, own) for panel in column], gap)
            height = max(height, frames[index].height)
        children, x = [], 0.0
        for index, column in enumerate(row):
            own, frame = unit * column[0].width, frames[index]
            if len(column) == 1 and type(column[0].body) is Table and frame.height < height:
                frame = panels.spread(column[0], own, height - frame.height)
            elif ends_in_notes(column):
                more = int((height - frame.height + 0.01) // panels.density.ruling)
                frame = stack([frame, *panels.lines((), more, own, column[-1].title)])
            children.append(Placed(x, 0, frame))
            x += own + across
        return Frame(self.width, height, children)

    def _ruled_afresh(self, panels: PanelSetter, panel: Panel, count: int) -> Frame:
        assert isinstance(panel.body, Lines)
        return panels.whole(structs.replace(panel, body=structs.replace(panel.body, count=count)), self.width)

    def _one_page(self, panels: PanelSetter, rows: list[Row], height: float) -> Frame | None:
        """The notes give way, and then the portrait, before any type is made smaller."""
        frames = [self._row(panels, row) for row in rows]
        body = self._with_notes(panels, rows, frames, height)
        if body or panels.density.is_airy:
            return body
        bare = list(map(without_portrait, rows))
        frames = [
            frame if own is row else self._row(panels, own) for row, own, frame in zip(rows, bare, frames, strict=True)
        ]
        return self._with_notes(panels, bare, frames, height)

    def _with_notes(self, panels: PanelSetter, rows: list[Row], frames: list[Frame], height: float) -> Frame | None:
        """The rows, with as many lines for notes as fill the page. None if they do not fit."""
        gap, ruling, frames = panels.density.gap, panels.density.ruling, list(frames)
        spare = height - sum([frame.height for frame in frames]) - gap * (len(frames) - 1)
        index = next((index for index, row in enumerate(rows) if lines_that_fill(row)), None)
        lines = None if index is None else lines_that_fill(rows[index])
        if lines and index is not None and (spare >= 0 or not panels.density.is_airy):
            written = len(panels.lines(lines.written, 0, self.width, ""))
            count = max(lines.count, written) + int(spare // ruling)
            if not panels.density.is_airy and count > max(lines.count, written):
                count -= 1  # for the gaps between the panels, which are tight
            spare += frames[index].height
            if count > 0 or written:
                frames[index] = self._ruled(panels, rows[index][0][0], max(count, 0))
                spare -= frames[index].height
            else:
                del frames[index]
                spare += gap
        if spare < -0.01:
            return None
        beside_others = [at for at, row in enumerate(rows) if any(map(ends_in_notes, row))] if index is None else []
        if beside_others:
            last = beside_others[-1]
            frames[last], spare = self._row(panels, rows[last], frames[last].height + spare), 0
        return stack(frames, gap + min(spare / max(len(frames) - 1, 1), gap))

    def _several_pages(self, panels: PanelSetter, rows: list[Row], height: float, name: str) -> list[Frame]:
        """The notes go last, to fill whatever page the rest ends on."""
        gap, pages = panels.density.gap, Pages(self._reminder(panels, name), height, name)
        notes = next((row for row in rows if lines_that_fill(row)), None)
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
        if notes and (lines := lines_that_fill(notes)):
            panel = structs.replace(notes[0][0], body=structs.replace(lines, count=1))
            if lines.written or self._row(panels, [[panel]]).height <= pages.room - gap:
                self._flow(panels, panel, pages)
                for line in panels.lines((), int(pages.room // panels.density.ruling), self.width, panel.title):
                    pages.add(line, 0)
        return [stack(page) for page in pages.frames]

    def _reminder(self, panels: PanelSetter, title: Inline) -> Frame:
        return tagged(panels.title(title, self.continued, "", self.width), DECORATION)

    def _flow(self, panels: PanelSetter, panel: Panel, pages: Pages) -> None:
        first, rest, head = panels.slices(panel, self.width)
        pages.add(first, panels.density.gap)
        again = [*([self._reminder(panels, panel.title)] if panel.title else []), *([head] if head else [])]
        for frame in rest:
            pages.add(frame, 0, stack(again) if again else None)
