"""A sheet's panels, each as slices between which a page may end."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from publisher.document.sheet import Entries, Lines, Masthead, Panel, Slots, StatBoxes, Tracks, without_columns
from publisher.document.tables import Figure, Table
from publisher.errors import Fault
from publisher.layout import ornaments, shapes
from publisher.layout.frame import (
    DECORATION,
    PARAGRAPH,
    Element,
    Field,
    Frame,
    Placed,
    Tag,
    field_frame,
    picture_frame,
    stack,
    tagged,
    within,
)
from publisher.layout.paper import MM
from publisher.layout.paragraph import Typesetter, at, editable
from publisher.layout.sheet.density import Density
from publisher.layout.sheet.entries import EntrySetter
from publisher.layout.sheet.masthead import MastheadSetter
from publisher.layout.sheet.slots import SlotSetter
from publisher.layout.sheet.stat_boxes import CardSetter
from publisher.layout.sheet.tracks import TrackSetter
from publisher.layout.styles import WHITE
from publisher.layout.table.rows import TableLook
from publisher.layout.table.setter import TableSetter
from publisher.layout.table.unwrapped import TableFit
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

_TITLE, _TABLE = Tag("heading2"), Tag("table")
_SLACK = 1.1  # a table that is only so much too wide keeps its spare columns
_MOST_SPREAD = 8.0  # above and below a row
_TALLEST_COLUMNS = 250.0  # a page cannot end within columns, so taller ones become one column
_TALLEST_JOINED = 110.0


class Slices(NamedTuple):
    first: Frame  # the title and any head, and never only those
    rest: list[Frame]
    head: Frame | None  # of a table, to repeat on a new page


def _without_lone_rows(rows: list[Frame]) -> list[Frame]:
    """The first two are joined, and so are the last two, unless that would be hard to find room for."""
    if len(rows) > 1 and (first := stack(rows[:2])).height <= _TALLEST_JOINED:
        rows = [first, *rows[2:]]
    if len(rows) > 1 and (last := stack(rows[-2:])).height <= _TALLEST_JOINED:
        rows = [*rows[:-2], last]
    return rows


class PanelSetter:
    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool, is_framed: bool) -> None:
        self.typesetter = typesetter
        self.styles = typesetter.styles
        self.density = density
        self.is_fillable, self.is_framed = is_fillable, is_framed
        self.body = self.styles.text("body", density.size, 1.15 + density.padding * 0.04)
        self.hint = self.styles.text("hint", density.small)
        self.cards = CardSetter(typesetter, density, is_fillable)
        self.entries = EntrySetter(typesetter, density, self.body, is_fillable)
        self.slots = SlotSetter(typesetter, density, is_fillable)
        self.tracks = TrackSetter(typesetter, density, is_fillable)
        self.mastheads = MastheadSetter(typesetter, density, self.body, is_fillable)
        look = TableLook(density.size, density.small, density.big, density.padding, 5, is_fillable=is_fillable)
        self._tables = lru_cache(64)(lambda extra: TableSetter(typesetter, look._replace(padding=look.padding + extra)))
        self._fit = TableFit(typesetter, look)
        self._fitted = lru_cache(4)(self._fitted_afresh)
        self.whole = lru_cache(2048)(self._whole_afresh)
        self.title = lru_cache(256)(self._title_afresh)
        self.lines = lru_cache(256)(self._lines_afresh)

    def _whole_afresh(self, panel: Panel, width: float, height: float = 0, padding: float = 0) -> Frame:
        """Slots and cards grow towards `height`, to end level with a neighbour."""
        title, rest, is_table = self._pieces(panel, width, height, padding)
        whole = stack([*title, *([tagged(stack(rest), _TABLE)] if is_table else rest)])
        return self.typesetter.traced(whole, panel.place)

    def spread(self, panel: Panel, width: float, extra: float) -> Frame:
        """A table that shares so much more height among its rows, unless that would leave them far apart."""
        assert isinstance(panel.body, Table)
        padding = int(extra / len(panel.body.rows)) / 2  # in steps, so that rows are set once for many sheets
        return self.whole(panel, width, 0, padding) if 0 < padding <= _MOST_SPREAD else self.whole(panel, width)

    def slices(self, panel: Panel, width: float) -> Slices:
        if isinstance(panel.body, Entries) and self.whole(panel, width).height > _TALLEST_COLUMNS:
            panel = structs.replace(panel, body=structs.replace(panel.body, columns=1))
        title, rest, is_table = self._pieces(panel, width)
        head = None
        if is_table:
            table, head = Element("table"), tagged(rest[0], DECORATION)
            rest = [tagged(frame, table) for frame in (stack(rest[:2]), *rest[2:])]
        rest = _without_lone_rows(rest)
        first, *rest = [self.typesetter.traced(frame, panel.place) for frame in (stack(title + rest[:1]), *rest[1:])]
        return Slices(first, rest, head)

    def _pieces(
        self, panel: Panel, width: float, height: float = 0, padding: float = 0
    ) -> tuple[list[Frame], list[Frame], bool]:
        """Its title if it has one, the rest, and whether those are a table's head and rows."""
        body, title = panel.body, []
        try:
            if panel.title or panel.hint:
                die = body.die if isinstance(body, Table) else body.table.die if isinstance(body, Slots) else ""
                title = [self.title(panel.title, panel.hint, die, width, panel.hint_is_value)]
                height -= title[0].height
            match body:
                case Table():
                    body = self._fit.unbroken(body, width)
                    body = self._fitted(body, panel.spare_columns, width) if panel.spare_columns else body
                    label = panel.title if self.is_fillable else ""
                    head, rows, has_cells = self._tables(padding).lay(body, width, label)
                    return title, [head, *rows] if head else rows, has_cells
                case Slots():
                    rest = self.slots.rows(body, width, height, panel.title)
                case StatBoxes():
                    rows = self.cards.rows(body.cards, width, height - 3 if title else height)
                    rest = [
                        within(row, width, row.height + 3, down=1) if title or index else row
                        for index, row in enumerate(rows)
                    ]
                case Entries():
                    rest = self.entries.rows(body, width)
                case Tracks():
                    rest = self.tracks.rows(body, width)
                case Masthead():
                    rest = [self.mastheads.lay(body, width)]
                case Lines():
                    with at(body):
                        rest = self.lines(body.written, body.count, width, panel.title)
                case Figure():
                    picture = picture_frame(body.picture, body.description, width, body.height * MM)
                    rest = [within(picture, width, picture.height + 3)]
        except Fault as fault:
            raise fault.at(panel.place) from None
        return title, rest, False

    def _fitted_afresh(self, table: Table, spare: tuple[str, ...], width: float) -> Table:
        widths = self._fit.widths(table)
        if (total := self._fit.total(widths)) > width * _SLACK:
            return without_columns(table, spare)
        return table if total > width or all(one.width for one in table.columns) else self._fit.pinned(table, widths)

    def _title_afresh(self, title: Inline, hint: Inline, die: str, width: float, hint_is_value: bool = False) -> Frame:
        typesetter, styles, size = self.typesetter, self.styles, self.density.title
        style = styles.text("panel_title", size).with_leading(size * (1.16 if self.is_framed else 1.1))
        left, tail = (4.0, size * 1.2) if self.is_framed else (0.0, 0.0)
        children = []
        die = shapes.standard_name(die)
        if die in shapes.STANDARD_DICE:
            icon = shapes.faceted_die(
                die, size * 0.8, styles.accent, WHITE if self.is_framed else styles.colour("tint")
            )
            children, left = [Placed(left, (style.leading - icon.height) / 2, icon)], left + icon.width + 4
        wide = min(typesetter.width(title, style) + 0.01, width - left - tail)
        name = typesetter.fitted(title, style, wide, "left", 10)
        children.append(Placed(left, 0, tagged(name, _TITLE if title else None)))
        room, height, drawn = width - left - name.width - max(8, tail + 3), name.height, []
        if self.is_framed and title:
            drawn = ornaments.banner(styles.theme.corners, left + name.width + tail, height, styles)
        if hint:
            is_beside = typesetter.width(hint, self.hint) <= room
            align = "right" if is_beside else "left"
            look = typesetter.paragraph(hint, self.hint, room if is_beside else width, align)
            look = editable(look, title, hint, self.hint, align) if self.is_fillable and hint_is_value else look
            top = height - look.height - size * 0.1 if is_beside else height + self.is_framed  # clear of the banner
            children.append(Placed(width - look.width, top, tagged(look, PARAGRAPH)))
            height = max(height, top + look.height)
        weight = styles["panel_title"].rule_weight
        drawn += [shapes.rule(0, height + weight / 2, width, weight, styles.accent)] if weight else []
        return Frame(width, height + weight + 0.5, children, drawn)

    def _lines_afresh(self, written: tuple[Inline, ...], count: int, width: float, label: Inline) -> list[Frame]:
        """At least `count` ruled lines, and as many as the writing needs. On a form each is a field of its own."""
        ruling, typesetter = self.density.ruling, self.typesetter
        style, rules = self.body.with_leading(ruling), [shapes.rule(0, ruling, width)]

        def ruled(words: Frame, value: str, tag: Tag | None) -> Frame:
            look = Frame(width, ruling, [Placed(0, 2, words)])
            look = field_frame(Field(plain(label), look, value, style.size)) if self.is_fillable else look
            return Frame(width, ruling, [Placed(0, 0, tagged(look, tag))], rules)

        lines = []
        for text in written:
            pairs = zip(typesetter.lines(text, style, width), typesetter.line_texts(text, style, width), strict=True)
            lines += [ruled(line, value, PARAGRAPH) for line, value in pairs]
        return lines + [ruled(Frame(width, ruling), "", None)] * (count - len(lines))
