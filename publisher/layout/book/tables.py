"""Decides how a table stands in a book: how wide, folded into how many runs, and whether whole."""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from msgspec import structs

from publisher.document.tables import Table
from publisher.layout import shapes
from publisher.layout.book import headings
from publisher.layout.book.sideways_tables import sideways_pieces
from publisher.layout.book.table_runs import choose_run_count, fold, in_reading_order, unfold
from publisher.layout.book.table_series import (
    TableSeries,
    with_shared_columns,
)
from publisher.layout.book.text_area import TextArea
from publisher.layout.book.units import Introduction
from publisher.layout.frame import DECORATION, Element, Frame, Tag, stack, tagged
from publisher.layout.paginate.fragments import HARDLY_EVER, NEVER, Fragment
from publisher.layout.table.measurer import TableMeasurer
from publisher.layout.table.setter import TableSetter
from publisher.layout.table.style import TableStyle
from publisher.richtext.inline import words_of

_CAPTION = Tag("caption")
_TYPE_SCALE = 0.83  # of the body's size
_MIN_COLUMN_GAP, _COLUMN_GAP, _MAX_COLUMN_GAP = 0.5, 0.7, 1.2  # ems of the body
_NEARLY_FULL = 0.7  # of the width, beyond which a table takes all of it
_MIN_WHITE_BESIDE = 7  # ems; less than that beside a table looks like a mistake
_MAX_LINES_PER_ROW = 2.3  # on average; a table that wraps more is crushed
_MIN_ROWS_TO_UNWRAP = 5  # for that to be worth setting a table across the page
_MANY_COLUMNS = 12
_MIN_ROWS_TO_FOLD = 12  # in a table that is not rolled on
_MAX_WIDE_AREA = 0.72  # of its area in one column, for a table to be worth setting across them
_SHORT_TABLE, _TOO_TALL_TO_BALANCE = 0.45, 0.8  # of the page
_ESTIMATE_MARGIN = 1.15  # a table whose estimated height is so much too tall may still fit
_MIN_UPRIGHT_SIZE = 8.0  # points
_MAX_SHRINK = 1.0  # points, by which type is made smaller to keep short cells on one line
_SPLIT_PENALTY = 10.0
_MIN_ROWS_AT_A_BREAK = 3  # on either side
_HEADING_LINES = 3.5  # at least, that are kept free above the tallest whole table
_WIDE_LETTER = 0.48  # ems; more than the average, to allow for ragged lines


class _TablePlan(NamedTuple):
    """One way to set a table."""

    table: Table  # folded, if it is to be
    width: float
    setter: TableSetter
    is_wide: bool = False
    is_sideways: bool = False  # so that `width` runs up the page

    @property
    def estimated_height(self) -> float:
        return self.setter.measurer.estimate_height(self.table, self.width)

    @property
    def wrapped_rows(self) -> int:
        return self.setter.measurer.count_wrapped_rows(self.table, self.width)

    @property
    def wraps_short_cells(self) -> bool:
        return self.setter.measurer.wraps_short_cells(self.table, self.width)


class _SeriesPlan(NamedTuple):
    """How the tables of a series are set."""

    tables: list[Table]  # prepared, and with the columns that they share
    width: float
    unwrapped_width: float  # of the widest


class _TableParts(NamedTuple):
    top: Frame  # its caption and its head
    rows: list[Frame]
    bottom_rule: Frame

    @property
    def height(self) -> float:
        return self.top.height + sum(row.height for row in self.rows) + self.bottom_rule.height

    def stacked(self, element: Element) -> Frame:
        return tagged(stack([self.top, *self.rows, self.bottom_rule]), element)


class BookTableSetter:
    def __init__(self, area: TextArea) -> None:
        self.area, self.styles, body_size = area, area.styles, area.body.size
        self._typesetter = area.typesetter.with_styles(self.styles.for_tables())
        size = max(body_size * _TYPE_SCALE, min(body_size, area.min_small_size)) if area.is_main_text else body_size
        usual_padding = (0.1 + 0.1 * area.type_size.looseness) * area.type_size.gap_scale
        style = TableStyle(
            size,
            small_size=size * 0.94,
            big_size=body_size * 1.2,
            padding=self.styles.padding("cell", body_size, usual_padding),
            column_gap=body_size * _COLUMN_GAP,
            max_column_gap=body_size * _MAX_COLUMN_GAP,
            min_column_gap=body_size * _MIN_COLUMN_GAP,
            is_in_book=True,
        )
        self.max_height = area.height - _HEADING_LINES * area.leading  # of a table that is kept whole
        self.setter = self._setter_in(style)
        self._best_plan = lru_cache(8)(self._find_best_plan)
        self._series_plans: dict[int, _SeriesPlan] = {}  # by the id of the series

    def is_wide(self, table: Table, introduction: Introduction, series: TableSeries | None) -> bool:
        """Returns whether the table will be set across the columns."""
        return self._best_plan(self._prepare_in(series, table), introduction)[0].is_wide

    def fragments(
        self, table: Table, element: Element, introduction: Introduction, series: TableSeries | None
    ) -> list[Fragment]:
        """Returns a table as one floating fragment, or as a fragment for each row if no page can hold it."""
        area, table = self.area, self._prepare_in(series, table)
        plan, whole = self._best_plan(table, introduction)
        name, columns = _name_for_messages(table), 1 if plan.is_wide else 0
        if plan.is_sideways and whole:
            frames = [tagged(piece, element) for piece in sideways_pieces(*whole, area.full_width)]
            first = Fragment(frames[0], 0, 4, "block", columns=columns, name=name, is_table=True)
            first.floats = "" if frames[1:] else "in its section"
            return [
                first,
                *(Fragment(frame, 0, _SPLIT_PENALTY, "row", columns=columns, name=name) for frame in frames[1:]),
            ]
        if series and plan.width < (width := self._series_plan(series).width) <= area.width:
            plan = plan._replace(width=width)
            whole = whole and self._set(plan)
        top, rows, bottom_rule = whole or self._set(plan, is_whole=False)
        first = Fragment(tagged(top, element), 0, 4, "block", columns=columns, name=name, is_table=True)
        if whole:
            first.frame, first.floats = whole.stacked(element), "in its section"
            first.smaller = cache(partial(self._set_tight, plan, element))
            if area.full_width > area.width and not plan.is_wide:
                first.wider = cache(partial(self._set_wide, table, element))
            return [first]
        fragments, head = [first], tagged(top, DECORATION)
        for index, row in enumerate([*rows[:-1], stack([rows[-1], bottom_rule])]):
            is_near_an_end = min(index, len(rows) - index) < _MIN_ROWS_AT_A_BREAK
            penalty = 2 * NEVER if not index else HARDLY_EVER if is_near_an_end else _SPLIT_PENALTY
            frame = tagged(row, element)
            fragments.append(Fragment(frame, 0, penalty, "row", repeated_head=head, columns=columns, name=name))
        return fragments

    def unwrapped_width(self, table: Table, series: TableSeries | None) -> float:
        """Returns the width at which nothing wraps in a table or its caption, or in any other of its series."""
        return self._series_plan(series).unwrapped_width if series else self._unwrapped_width(self._prepare(table))

    def whole_frame(self, table: Table, element: Element, series: TableSeries | None, width: float) -> Frame:
        """Returns a table as one frame of just this width."""
        plan = self._plan_within(self._prepare_in(series, table), width)._replace(width=width)
        return self._set(plan).stacked(element)

    def _series_plan(self, series: TableSeries) -> _SeriesPlan:
        if id(series) not in self._series_plans:
            self._series_plans[id(series)] = self._plan_series(series)
        return self._series_plans[id(series)]

    def _plan_series(self, series: TableSeries) -> _SeriesPlan:
        """Plans one width for a series: a column's or its widest table's, or the page's if half of them need that."""
        area, tables = self.area, [self._prepare(table) for table in series.tables]
        wide_count = sum(next(self._plans(table, self.setter)).is_wide for table in tables)
        if is_wide := 2 * wide_count >= len(tables):
            tables = [structs.replace(table, is_wide=True) for table in tables]
        room = area.full_width if is_wide else area.width
        tables = with_shared_columns(tables, self.setter.measurer, room)
        width = room if area.columns > 1 else max(self._plan_within(table, room).width for table in tables)
        return _SeriesPlan(tables, width, max(map(self._unwrapped_width, tables)))

    def _prepare_in(self, series: TableSeries | None, table: Table) -> Table:
        return self._series_plan(series).tables[series.position_of(table)] if series else self._prepare(table)

    @cached_property
    def _tight_setter(self) -> TableSetter:
        """The setter for a table that would otherwise be just too tall for any page, or leave much of one empty."""
        return self._setter_in(_tightened(self.setter.style))

    @cached_property
    def _smallest_upright(self) -> TableMeasurer:
        """The measurer for the smallest type to which a table shrinks before it is turned sideways."""
        style, size = self.setter.style, min(self.setter.style.size, _MIN_UPRIGHT_SIZE)
        return self._setter_in(style._replace(size=size, small_size=size)).measurer

    def _setter_in(self, style: TableStyle) -> TableSetter:
        return TableSetter(self._typesetter, style, max_joined_height=self.max_height / 2)

    def _prepare(self, table: Table) -> Table:
        """Returns the table with page numbers, with its typed runs kept or unfolded, and with a bare die as a head."""
        table = self.area.references.table_with_page_numbers(table)
        if table.typed_runs > 1:
            if table.runs or self.setter.measurer.typical_width(table) > self.area.full_width:
                table = unfold(table)
            else:
                would_wrap = self.setter.measurer.count_wrapped_rows(table, self.area.width) > 0
                table = structs.replace(table, runs=1, is_wide=table.is_wide or would_wrap)
        if table.die and not table.title and words_of(table.columns[0].head).lower() in ("", table.die.lower()):
            first = structs.replace(table.columns[0], head=table.die)
            return structs.replace(table, die="", columns=(first, *table.columns[1:]))
        return table

    def _plan_within(self, table: Table, room: float, setter: TableSetter | None = None) -> _TablePlan:
        """Returns a plan for this much room: folded if the table is long and narrow, and no wider than it needs."""
        area, setter = self.area, setter or self.setter
        gap, is_wide = setter.style.column_gap, room > area.width
        has_continued_rows = table.is_rolled and any(not row[0].text for row in table.rows)
        may_fold = (table.is_rolled or len(table.rows) >= _MIN_ROWS_TO_FOLD) and not has_continued_rows
        run_gap = gap * sum(setter.style.gap_counts(table.columns[-1:] + table.columns[:1]))
        runs_that_fit = int((room + run_gap) // (setter.measurer.natural_width(table) + run_gap)) if may_fold else 1
        table = fold(table, table.runs or choose_run_count(len(table.rows), runs_that_fit))
        if setter.measurer.wraps_short_cells(table, room):
            setter = setter.for_one_line_rows(table, room, setter.style.size - _MAX_SHRINK) or setter
        caption_width = headings.caption_width(area.typesetter, table, area.body)
        natural_width = max(setter.measurer.natural_width(table) + gap * len(table.columns), caption_width)
        has_stated_widths = all(column.width for column in table.columns)
        nearly_fills = room - natural_width < max(room * (1 - _NEARLY_FULL), _MIN_WHITE_BESIDE * area.body.size)
        is_full = nearly_fills or is_wide or has_stated_widths or self.styles.theme.tables == "full"
        return _TablePlan(table, room if is_full else natural_width, setter, is_wide)

    def _plans(self, table: Table, setter: TableSetter) -> Iterator[_TablePlan]:
        """Yields the ways to set a table from the best to the worst, whether or not they fit a page."""
        area = self.area
        narrow = self._plan_within(table, area.width, setter)
        if area.full_width == area.width:
            yield narrow
            return
        wide, height = self._plan_within(table, area.full_width, setter), narrow.estimated_height
        is_crushed = height > (len(narrow.table.rows) * _MAX_LINES_PER_ROW + 3) * area.leading and table.columns[2:]
        # One row, such as a creature's scores, belongs with the text round it even if it wraps.
        wraps_needlessly = len(table.rows) > 1 and narrow.wraps_short_cells and not wide.wraps_short_cells
        is_cramped = is_crushed or wraps_needlessly or not setter.measurer.is_comfortable(narrow.table, area.width)
        may_be_narrow = not (table.is_wide or is_cramped or _unwraps_most_rows(narrow, wide))
        if height < self.max_height * _SHORT_TABLE and not table.is_wide:
            if may_be_narrow or not narrow.wrapped_rows:
                yield narrow
            elif table.runs > 1:
                yield from self._plans(structs.replace(table, runs=0), setter)
        last_resort = []
        if may_be_narrow and wide.estimated_height * area.full_width > height * area.width * _MAX_WIDE_AREA:
            if height < self.max_height * _TOO_TALL_TO_BALANCE or table.runs:
                yield narrow
            if (
                not table.runs and setter.measurer.natural_width(table) <= area.full_width
            ):  # beside itself, to keep it whole
                runs = round(area.full_width / area.width) * len(narrow.table.columns) // len(table.columns)
                folded = _TablePlan(fold(table, runs), area.full_width, setter, is_wide=True)
                if not folded.wrapped_rows:
                    yield folded
                else:
                    last_resort = [folded]
        yield from (wide, *last_resort)

    def _find_best_plan(self, table: Table, introduction: Introduction) -> tuple[_TablePlan, _TableParts | None]:
        """Returns the best plan that keeps a table whole, with its frames; or else a plan to split it, with None."""
        area = self.area
        if sideways := self._sideways_plan(table, introduction):
            return sideways
        for is_tight in (False, True):
            for plan in self._plans(table, self._tight_setter if is_tight else self.setter):
                room = self._room_under(introduction, area.full_width if plan.is_wide else area.width)
                if plan.estimated_height < room * _ESTIMATE_MARGIN:
                    parts = self._set(plan)
                    if parts.height <= room:
                        return plan, parts
        table = table if table.runs else structs.replace(table, runs=1)  # runs that turn a page are hard to follow
        narrow, wide = self._plan_within(table, area.width), self._plan_within(table, area.full_width)
        if table.is_wide or not self.setter.measurer.is_comfortable(narrow.table, area.width):
            return wide, None
        wastes_little = wide.estimated_height * area.full_width < narrow.estimated_height * area.width * 1.25
        return wide if wastes_little or _unwraps_most_rows(narrow, wide) else narrow, None

    def _sideways_plan(self, table: Table, introduction: Introduction) -> tuple[_TablePlan, _TableParts] | None:
        """Returns a plan to turn the table, with its frames, if it is too wide to read upright and turning helps."""
        area = self.area
        if not area.is_main_text:
            return None
        fits = self.setter.measurer.fits(table, area.full_width) or self._smallest_upright.fits(table, area.full_width)
        length = self._room_under(introduction, area.width)
        if length <= area.full_width or (fits and not _is_crushed(table, self._smallest_upright, area)):
            return None
        plan = _TablePlan(table, length, self.setter, is_sideways=True)
        parts = self._set(plan)
        if parts._replace(rows=[max(parts.rows, key=lambda row: row.height)]).height > area.full_width:
            return None
        return plan._replace(is_wide=parts.height > area.width), parts

    def _room_under(self, introduction: Introduction, width: float) -> float:
        """Returns the height that a page has for a table, under an introduction that is set at this width."""
        area = self.area
        lines = introduction.estimate_lines(letters_per_line=width / (area.body.size * _WIDE_LETTER))
        return min(self.max_height, area.height - lines * area.leading)

    def _set(self, plan: _TablePlan, is_whole: bool = True) -> _TableParts:
        table, width, style = plan.table, plan.width, self.styles["table"]
        head, rows, _ = plan.setter.lay_out(table, width)
        if is_whole:
            head, rows = in_reading_order(head, rows, table)
        weight = 0 if style.frame == "none" else style.rule_weight
        drawn = [shapes.rule(0, weight / 2, width, weight, self.styles.rule_colour("table"))] if weight else []
        rule = Frame(width, weight, shapes=drawn)
        top = [rule] if not head or style.frame in ("box", "double") or style.rule == "over" else []
        if table.title or table.die:
            top.insert(0, tagged(headings.caption(self.area.typesetter, table, self.area.body, width), _CAPTION))
        return _TableParts(stack([*top, head] if head else top), rows, rule)

    def _set_tight(self, plan: _TablePlan, element: Element) -> Frame:
        return self._set(plan._replace(setter=self._setter_in(_tightened(plan.setter.style)))).stacked(element)

    def _set_wide(self, table: Table, element: Element) -> Frame:
        return self._set(self._plan_within(table, self.area.full_width)).stacked(element)

    def _unwrapped_width(self, table: Table) -> float:
        """Returns the width that a table and its caption need if nothing is to wrap."""
        area, table = self.area, self._plan_within(table, self.area.width).table
        caption_width = headings.caption_width(area.typesetter, table, area.body)
        return area.full_width if table.is_wide else max(self.setter.measurer.natural_width(table), caption_width)


def _tightened(style: TableStyle) -> TableStyle:
    return style._replace(padding=min(style.padding, style.size * 0.06))


def _unwraps_most_rows(narrow: _TablePlan, wide: _TablePlan) -> bool:
    """Returns whether at least half of a table's rows wrap in its column and would not across the page."""
    return narrow.wrapped_rows - wide.wrapped_rows >= max(len(narrow.table.rows) / 2, _MIN_ROWS_TO_UNWRAP)


def _is_crushed(table: Table, measurer: TableMeasurer, area: TextArea) -> bool:
    """Returns whether a table has so many columns that most of its rows wrap, even across the page."""
    has_many_columns = len(table.columns) >= _MANY_COLUMNS
    return has_many_columns and 2 * measurer.count_wrapped_rows(table, area.full_width) > len(table.rows)


def _name_for_messages(table: Table) -> str:
    """Returns a table's title, or else its heads, its die, or some words of its first row."""
    return (
        words_of(table.title)
        or ", ".join(filter(None, [words_of(column.head) for column in table.columns]))
        or table.rolled_on
        or next((words_of(cell.text) for cell in table.rows[0][::-1] if cell.text), "")
    )
