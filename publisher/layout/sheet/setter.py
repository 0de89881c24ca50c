"""Lays out a character sheet: on one page at the roomiest density that fits, or else on further pages."""

from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING

from publisher import limits
from publisher.document.sheet import Lines, Panel, Sheet
from publisher.document.tables import Table
from publisher.errors import Fault, quote
from publisher.layout.errors import errors_at
from publisher.layout.frame import DECORATION, EPSILON, Frame, Placed, stack, tagged
from publisher.layout.paper import Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.density import densities
from publisher.layout.sheet.pages import CONTINUATION_GAP, SheetPageSpec, footer_frame
from publisher.layout.sheet.panel_rows import (
    PanelRow,
    can_grow,
    column_widths,
    ends_in_filling_lines,
    filling_lines,
    group_into_rows,
    with_line_count,
    without_portrait,
)
from publisher.layout.sheet.panels import PanelSetter
from publisher.richtext.tree import Inline

if TYPE_CHECKING:
    from publisher.layout.sheet.custom_pages import CustomPageSetter

_MIN_WIDTH_FOR_COLUMNS = 270.0  # on a narrower page, no panels stand side by side
_FULL_ENOUGH = 0.85  # of a first page that another follows


class SheetSetter:
    """A sheet setter lays out sheets on one paper, which it turns to suit each unless they are bound in a book.

    `continued` is the word that heads a further page. `overlap` is how much of each edge may lie beyond a cut.
    """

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
        self._panel_pages = lru_cache(4)(partial(_PanelPageSetter, typesetter, continued, is_fillable))

    def pages(self, sheet: Sheet) -> list[Frame]:
        """Returns the author's custom pages, and then those that the panels fill."""
        pages = [
            self._custom_pages.page(page, sheet, self._turned_paper(page.width > page.height))
            for page in sheet.custom_pages
        ]
        if sheet.panels or not pages:
            paper = self._turned_paper(is_landscape=True) if sheet.is_landscape else self.paper
            pages += self._panel_pages(paper, sheet.is_framed).pages(sheet, is_continued=bool(pages))
        return pages

    @cached_property
    def _custom_pages(self) -> "CustomPageSetter":
        from publisher.layout.sheet.custom_pages import CustomPageSetter

        return CustomPageSetter(self.typesetter, self.is_fillable, self.overlap)

    def _turned_paper(self, is_landscape: bool) -> Paper:
        return self.paper if self.is_bound else self.paper.turned(is_landscape)


class _PanelPageSetter:
    """This setter fills a sheet's pages with panels, for one way up of the paper, with a border or without."""

    def __init__(
        self, typesetter: Typesetter, continued: str, is_fillable: bool, paper: Paper, is_framed: bool
    ) -> None:
        self.typesetter, self.continued = typesetter, continued
        self.may_add_notes = not is_fillable  # on a form, what is typed there could not be read back
        self.spec = SheetPageSpec(typesetter.styles, paper, is_framed)
        self.width = self.spec.body_width
        self.setters = [  # from the roomiest to the most packed
            PanelSetter(typesetter, density, is_fillable, is_framed)
            for density in densities(typesetter.styles.theme.sizes.sheet, self.spec.is_small)
        ]
        self._notes = lru_cache(256)(self._set_notes)

    def pages(self, sheet: Sheet, is_continued: bool) -> list[Frame]:
        footer = footer_frame(self.typesetter, sheet.foot, self.width)
        height, rows = self.spec.body_height(footer), group_into_rows(sheet.panels)
        if self.width < _MIN_WIDTH_FOR_COLUMNS:
            rows = [[[panel]] for panel in sheet.panels]
        with errors_at(sheet):
            top = [self._reminder(self.setters[0], sheet.name), Frame(0, CONTINUATION_GAP)] if is_continued else []
            height -= sum(frame.height for frame in top)
            return [
                self.spec.page(stack([*top, body]) if top and not index else body, footer)
                for index, body in enumerate(self._page_bodies(rows, height, sheet.name))
            ]

    def _page_bodies(self, rows: list[PanelRow], height: float, name: str) -> list[Frame]:
        """Returns the fewest pages that hold the rows, at the roomiest density that takes no more."""
        for setter in self.setters:
            if body := self._one_page(setter, rows, height):
                return [body]
        if self.may_add_notes and not any(ends_in_filling_lines(column) for row in rows for column in row):
            place = rows[0][0][0].place  # a further page is seldom full, so it gets notes where the sheet has none
            rows = [*rows, [[Panel(place, Lines(place, 1, fills=True), self.typesetter.conventions.words["notes"])]]]
        fewest = self._paginate(self.setters[-1], list(map(without_portrait, rows)), height, name)
        if not 0 < len(fewest) <= limits.SHEET_PAGES:
            need = f"over {limits.SHEET_PAGES} pages" if fewest else "a panel taller than a page"
            raise Fault(f"The sheet of {quote(name)} needs {need}.", "Shorten its longest text or list.")
        for setter in self.setters[:-1]:  # a further page has room to spare, which goes to the type and the portrait
            bodies = self._paginate(setter, rows, height, name)
            if len(bodies) == len(fewest) and bodies[0].height >= min(fewest[0].height, height * _FULL_ENOUGH):
                return bodies
        return fewest

    def _one_page(self, setter: PanelSetter, rows: list[PanelRow], height: float) -> Frame | None:
        """Returns the rows on one page, or None. The notes give way, and then the portrait, before any type shrinks."""
        frames = [self._set_row(setter, row) for row in rows]
        body = self._fill_with_notes(setter, rows, frames, height)
        if body or setter.density.is_roomy:
            return body
        plain_rows = list(map(without_portrait, rows))
        frames = [
            frame if plain_row is row else self._set_row(setter, plain_row)
            for row, plain_row, frame in zip(rows, plain_rows, frames, strict=True)
        ]
        return self._fill_with_notes(setter, plain_rows, frames, height)

    def _fill_with_notes(
        self, setter: PanelSetter, rows: list[PanelRow], frames: list[Frame], height: float
    ) -> Frame | None:
        """Returns the rows' frames with as many lines for notes as fill the page, or None if they do not fit."""
        density, gap, frames = setter.density, setter.density.gap, list(frames)
        spare = height - sum([frame.height for frame in frames]) - gap * (len(frames) - 1)
        notes_index = next((index for index, row in enumerate(rows) if filling_lines(row)), None)
        lines = None if notes_index is None else filling_lines(rows[notes_index])
        if lines and notes_index is not None and (spare >= 0 or not density.is_roomy):
            written_count = len(setter.ruled_lines.rows(lines.written, 0, self.width, ""))
            count = max(lines.count, written_count) + int(spare // density.ruling)
            if not density.is_roomy and count > max(lines.count, written_count):
                count -= 1  # for the gaps between the panels, which are tight
            spare += frames[notes_index].height
            if count > 0 or written_count:
                frames[notes_index] = self._notes(setter, rows[notes_index][0][0], max(count, 0))
                spare -= frames[notes_index].height
            else:
                del frames[notes_index]
                spare += gap
        if spare < -EPSILON:
            return None
        if notes_index is None:  # notes that stand beside other panels can take the spare room too
            with_notes = [index for index, row in enumerate(rows) if any(map(ends_in_filling_lines, row))]
            for last in with_notes[-1:]:
                frames[last], spare = self._set_row(setter, rows[last], frames[last].height + spare), 0
        return stack(frames, gap + min(spare / max(len(frames) - 1, 1), gap))

    def _set_notes(self, setter: PanelSetter, panel: Panel, count: int) -> Frame:
        return setter.whole(with_line_count(panel, count), self.width)

    def _set_row(self, setter: PanelSetter, row: PanelRow, height: float = 0) -> Frame:
        """Returns panels side by side, each stretched if it can be towards `height` or the foot of its neighbours."""
        if len(row) == 1 == len(row[0]):
            return setter.whole(row[0][0], self.width)
        gap = setter.density.gap
        column_gap = max(8, gap * 1.5)
        widths, frames = column_widths(row, self.width, column_gap), {}
        # What can grow is set last, when its neighbours' height is known.
        for index, column in sorted(enumerate(row), key=lambda pair: can_grow(pair[1])):
            if can_grow(column):
                frames[index] = setter.whole(column[0], widths[index], height)
            else:
                frames[index] = stack([setter.whole(panel, widths[index]) for panel in column], gap)
            height = max(height, frames[index].height)
        children, x = [], 0.0
        for index, column in enumerate(row):
            width, frame = widths[index], frames[index]
            if len(column) == 1 and type(column[0].body) is Table and frame.height < height:
                frame = setter.taller_table(column[0], width, height - frame.height)
            elif ends_in_filling_lines(column):
                more_lines = int((height - frame.height + EPSILON) // setter.density.ruling)
                frame = stack([frame, *setter.ruled_lines.rows((), more_lines, width, column[-1].title)])
            children.append(Placed(x, 0, frame))
            x += width + column_gap
        return Frame(self.width, height, children)

    def _paginate(self, setter: PanelSetter, rows: list[PanelRow], height: float, name: str) -> list[Frame]:
        from publisher.layout.sheet.further_pages import page_bodies

        set_row, reminder = partial(self._set_row, setter), partial(self._reminder, setter)
        return page_bodies(setter, rows, (self.width, height), name, set_row, reminder)

    def _reminder(self, setter: PanelSetter, title: Inline) -> Frame:
        """Returns a title marked as continued, for the top of a further page."""
        return tagged(setter.titles.title(title, self.continued, "", self.width), DECORATION)
