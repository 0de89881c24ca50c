"""Sets one panel of a sheet or a card: its title, and its body by the setter for that kind of panel.

To add a kind of panel, write a setter in a file of its own, like `tracks.py`, and a case in `PanelSetter._set_body`.
"""

from functools import lru_cache
from typing import NamedTuple, assert_never

from msgspec import structs

from publisher.document.sheet import Entries, Lines, Masthead, Panel, Slots, StatBoxes, Tracks
from publisher.document.tables import Figure, Table
from publisher.errors import Fault
from publisher.layout.errors import errors_at
from publisher.layout.frame import DECORATION, Element, Frame, Tag, aligned, picture_frame, stack, tagged
from publisher.layout.paper import MM
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.density import Density
from publisher.layout.sheet.entries import EntrySetter
from publisher.layout.sheet.masthead import MastheadSetter
from publisher.layout.sheet.panel_titles import PanelTitleSetter
from publisher.layout.sheet.ruled_lines import RuledLineSetter
from publisher.layout.sheet.slots import SlotSetter
from publisher.layout.sheet.stat_boxes import StatBoxSetter
from publisher.layout.sheet.tables import PanelTableSetter
from publisher.layout.sheet.tracks import TrackSetter

_TABLE = Tag("table")
_MAX_EXTRA_PADDING = 8.0  # above and below a table's row
_MAX_COLUMNS_HEIGHT = 250.0  # a page cannot end within columns, so taller ones become one column


class PanelSlices(NamedTuple):
    """A panel cut at the places where a page may end."""

    top: Frame  # the title and any head
    rows: list[Frame]
    table_head: Frame | None  # to repeat on a new page


class _PanelParts(NamedTuple):
    title: list[Frame]  # one or none
    rows: list[Frame]
    is_table: bool  # for a screen reader; then the first row is the head


class PanelSetter:
    """A panel setter lays out panels at one density, and caches them, since a party's sheets have many in common."""

    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool, is_framed: bool) -> None:
        self.typesetter, self.density = typesetter, density
        self.body_style = typesetter.styles.text("body", density.size, 1.15 + density.padding * 0.04)
        self.titles = PanelTitleSetter(typesetter, density, is_fillable, is_framed)
        self.entries = EntrySetter(typesetter, density, self.body_style, is_fillable)
        self.mastheads = MastheadSetter(typesetter, density, self.body_style, is_fillable)
        self.ruled_lines = RuledLineSetter(typesetter, density, self.body_style, is_fillable)
        self.slots = SlotSetter(typesetter, density, is_fillable)
        self.stat_boxes = StatBoxSetter(typesetter, density, is_fillable)
        self.tables = PanelTableSetter(typesetter, density, is_fillable)
        self.tracks = TrackSetter(typesetter, density, is_fillable)
        self.whole = lru_cache(2048)(self._set_whole)

    def _set_body(self, panel: Panel, width: float, height: float, extra_padding: float) -> tuple[list[Frame], bool]:
        """Returns a panel's body as rows between which a page may end, and whether they are a table's head and rows."""
        match body := panel.body:
            case Table():
                head, rows, has_cells = self.tables.lay_out(panel, width, extra_padding)
                return [head, *rows] if head else rows, has_cells
            case Entries():
                rows = self.entries.rows(body, width)
            case Figure():
                picture = picture_frame(body.picture, body.description, width, body.height * MM)
                rows = [aligned(picture, width, picture.height + 3)]
            case Lines():
                with errors_at(body):
                    rows = self.ruled_lines.rows(body.written, body.count, width, panel.title)
            case Masthead():
                rows = [self.mastheads.lay_out(body, width)]
            case Slots():
                rows = self.slots.rows(body, width, height, panel.title)
            case StatBoxes():
                rows = self.stat_boxes.panel_rows(body, width, height, has_title=bool(panel.title or panel.hint))
            case Tracks():
                rows = self.tracks.rows(body, width)
            case _:
                assert_never(body)
        return rows, False

    def _set_whole(self, panel: Panel, width: float, height: float = 0, extra_padding: float = 0) -> Frame:
        """Returns a panel as one frame. Slots and stat boxes grow towards `height`, to end level with a neighbour."""
        title, rows, is_table = self._set_parts(panel, width, height, extra_padding)
        whole = stack([*title, *([tagged(stack(rows), _TABLE)] if is_table else rows)])
        return self.typesetter.traced(whole, panel.place)

    def taller_table(self, panel: Panel, width: float, extra_height: float) -> Frame:
        """Returns a table's panel with more height shared among its rows, unless that would leave them far apart."""
        assert isinstance(panel.body, Table)
        padding = int(extra_height / len(panel.body.rows)) / 2  # in steps, so that rows are set once for many sheets
        return self.whole(panel, width, 0, padding) if 0 < padding <= _MAX_EXTRA_PADDING else self.whole(panel, width)

    def slices(self, panel: Panel, width: float) -> PanelSlices:
        if isinstance(panel.body, Entries) and self.whole(panel, width).height > _MAX_COLUMNS_HEIGHT:
            panel = structs.replace(panel, body=structs.replace(panel.body, columns=1))
        title, rows, is_table = self._set_parts(panel, width)
        head = None
        if is_table:
            table, head = Element("table"), tagged(rows[0], DECORATION)
            first, *rows = [tagged(row, table) for row in rows]
            title = [*title, first]
        top, *rows = [self.typesetter.traced(frame, panel.place) for frame in (stack(title), *rows)]
        return PanelSlices(top, rows, head)

    def is_too_wide(self, panel: Panel, width: float) -> bool:
        """Returns whether the panel is a table that cannot be set at this width."""
        return isinstance(panel.body, Table) and not self.tables.fits(panel, width)

    def _set_parts(self, panel: Panel, width: float, height: float = 0, extra_padding: float = 0) -> _PanelParts:
        body, title = panel.body, []
        try:  # as `errors_at` would, which is too slow for every panel
            if panel.title or panel.hint:
                die = body.die if isinstance(body, Table) else body.table.die if isinstance(body, Slots) else ""
                title = [self.titles.title(panel.title, panel.hint, die, width, panel.hint_is_value)]
                height -= title[0].height
            return _PanelParts(title, *self._set_body(panel, width, height, extra_padding))
        except Fault as fault:
            raise fault.at(panel.place) from None
