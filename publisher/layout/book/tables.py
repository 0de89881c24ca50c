"""How a table stands in a book: how wide, in how many runs, beside which others, and whether whole."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from msgspec import structs

from publisher.document import prose
from publisher.document.tables import Table
from publisher.layout import shapes
from publisher.layout.book import headings
from publisher.layout.book.body_text import BodyTextSetter
from publisher.layout.book.fragments import HARDLY_EVER, NEVER, Fragment, Growth
from publisher.layout.book.outline import OutlineItem
from publisher.layout.book.table_runs import folded, run_by_run, runs_for, unfolded
from publisher.layout.book.table_series import tables_in_a_row
from publisher.layout.book.text_area import TextArea
from publisher.layout.frame import DECORATION, Destination, Element, Frame, Tag, beside, stack, tagged
from publisher.layout.table.rows import TableLook
from publisher.layout.table.setter import TableSetter
from publisher.richtext.inline import words_of

_CAPTION = Tag("caption")
_NEARLY_FULL = 0.7  # of the width, beyond which a table takes all of it
_LEAST_BESIDE = 7  # ems; less white than that beside a table looks like a mistake
_MOST_LINES_TO_A_ROW = 2.3
_FOLDS_BY_ITSELF = 12  # rows, in a table that is not rolled on
_SAVING = 0.72  # of its room, that a table must take across the columns to be worth setting there
_TOO_TALL_TO_BALANCE = 0.8  # of the page
_LOOSER = 0.17  # of a line, by which each row may grow to bring a column level
_IN_A_LONG_TABLE = 10.0
_FEWEST_ROWS = 3  # on either side of a break
_UNDER_A_HEADING = 3.5  # lines


class _Plan(NamedTuple):
    table: Table
    width: float
    setter: TableSetter
    is_wide: bool = False

    @property
    def height(self) -> float:
        return self.setter.likely_height(self.table, self.width)


class _Set(NamedTuple):
    lead: Frame  # its caption and its head
    rows: list[Frame]
    edge: Frame  # under the last row

    def stacked(self, element: Element) -> Frame:
        return tagged(stack([self.lead, *self.rows, self.edge]), element)


class BookTables:
    def __init__(self, measure: TextArea) -> None:
        self.measure, self.styles, size = measure, measure.styles, measure.body.size
        small = max(size * 0.93, min(size, measure.smallest)) if measure.is_on_grid else size
        padding = size * (0.1 + 0.1 * measure.setting.airiness)
        self.setter = TableSetter(
            measure.typesetter, TableLook(small, small * 0.94, size * 1.2, padding, size * 0.7, is_striped=True)
        )
        self._plans = lru_cache(8)(self._plan_afresh)
        self.tallest = measure.height - _UNDER_A_HEADING * measure.line

    @cached_property
    def _tight_setter(self) -> TableSetter:
        """For a table that would otherwise just miss fitting a page."""
        look = self.setter.look
        size = max(look.size * 0.92, min(look.size, self.measure.smallest))
        return TableSetter(
            self.measure.typesetter,
            look._replace(size=size, small=min(look.small, size), padding=size * 0.06, gutter=look.gutter * 0.75),
        )

    def _prepared(self, table: Table) -> Table:
        table = self.measure.references.numbered_table(table)
        if table.typed_runs > 1:
            if table.runs or self._tight_setter.usual_width(table) > self.measure.full:
                table = unfolded(table)
            else:
                would_wrap = self._tight_setter.natural_width(table) > self.measure.width
                table = structs.replace(table, runs=1, is_wide=table.is_wide or would_wrap)
        if table.die and not table.title and words_of(table.columns[0].head).lower() in ("", table.die.lower()):
            first = structs.replace(table.columns[0], head=table.die)
            return structs.replace(table, die="", columns=(first, *table.columns[1:]))
        return table

    def _fitted(self, table: Table, room: float, setter: TableSetter | None = None) -> _Plan:
        """Folded if it is long and narrow, and no wider than it needs."""
        setter, is_wide = setter or self.setter, room > self.measure.width
        gutter, may_fold = setter.look.gutter, table.is_rolled or len(table.rows) >= _FOLDS_BY_ITSELF
        may_fold = may_fold and not (table.is_rolled and any(not row[0].text for row in table.rows))  # they carry on
        fitting = int((room + gutter) // (setter.usual_width(table) + gutter)) if may_fold else 1
        table = folded(table, table.runs or runs_for(len(table.rows), fitting))
        caption = headings.caption_width(self.measure.typesetter, table, self.measure.body)
        natural = max(setter.natural_width(table) + gutter * len(table.columns), caption)
        has_shares = all(column.width for column in table.columns)
        is_snug = room - natural < max(room * (1 - _NEARLY_FULL), _LEAST_BESIDE * self.measure.body.size)
        is_full = is_snug or is_wide or has_shares or self.styles.theme.tables == "full"
        return _Plan(table, room if is_full else natural, setter, is_wide)

    def _choices(self, table: Table, setter: TableSetter) -> Iterator[_Plan]:
        """From the best to the worst, whether or not they fit a page."""
        measure = self.measure
        narrow = self._fitted(table, measure.width, setter)
        if measure.full == measure.width:
            yield narrow
            return
        tall = narrow.height
        is_crushed = tall > (len(narrow.table.rows) * _MOST_LINES_TO_A_ROW + 3) * measure.line and table.columns[2:]
        may_be_narrow = not (table.is_wide or is_crushed) and setter.suits(narrow.table, measure.width)
        if tall < self.tallest * 0.45 and not table.is_wide:
            if may_be_narrow:
                yield narrow
            elif self._tight_setter.natural_width(narrow.table) <= measure.width:
                yield narrow._replace(setter=self._tight_setter)
            elif table.runs > 1:
                yield from self._choices(structs.replace(table, runs=0), setter)
        wide = self._fitted(table, measure.full, setter)
        if may_be_narrow and wide.height * measure.full > tall * measure.width * _SAVING:
            if tall < self.tallest * _TOO_TALL_TO_BALANCE or table.runs:
                yield narrow
            if not table.runs and setter.natural_width(table) <= measure.full:  # beside itself, to keep it whole
                runs = round(measure.full / measure.width) * len(narrow.table.columns) // len(table.columns)
                yield _Plan(folded(table, runs), measure.full, setter, True)
        yield wide

    def _plan_afresh(self, table: Table) -> tuple[_Plan, _Set | None]:
        """The best that keeps it whole, with its frames; or else how it is to run on."""
        for is_tight in (False, True):
            for plan in self._choices(table, self._tight_setter if is_tight else self.setter):
                if plan.height < self.tallest * 1.15:
                    laid = self._set(plan)
                    if laid.lead.height + sum(row.height for row in laid.rows) <= self.tallest:
                        return plan, laid
        # Runs that turn a page are hard to follow.
        table, measure = table if table.runs else structs.replace(table, runs=1), self.measure
        narrow, wide = self._fitted(table, measure.width), self._fitted(table, measure.full)
        is_wide = table.is_wide or not self.setter.suits(narrow.table, measure.width)
        return wide if is_wide or wide.height * measure.full < narrow.height * measure.width * 1.25 else narrow, None

    def is_wide(self, table: Table) -> bool:
        return self._plans(self._prepared(table))[0].is_wide

    def fragments(self, table: Table, element: Element, has_siblings: bool) -> list[Fragment]:
        table, gap = self._prepared(table), self.measure.gap
        plan, whole = self._plans(table)
        if has_siblings and whole and plan.width < self.measure.width:
            plan = plan._replace(width=self.measure.width)
            whole = self._set(plan)
        lead, rows, edge = whole or self._set(plan, is_whole=False)
        name = words_of(table.title) or ", ".join(filter(None, [words_of(one.head) for one in table.columns]))
        name = name or table.rolled_on
        name = name or next((words_of(cell.text) for cell in table.rows[0][::-1] if cell.text), "")
        first = Fragment(tagged(lead, element), gap, 4, "block", give=1, is_wide=plan.is_wide, name=name)
        if whole:
            first.frame, first.floats = whole.stacked(element), "in its section"
            first.smaller = cache(partial(self._tight, plan, element))
            if self.measure.full > self.measure.width and not (plan.is_wide or has_siblings):
                first.wider = cache(partial(self._across, table, element))
            most = int(len(plan.table.rows) * _LOOSER)
            if most and self.measure.is_on_grid:
                first.growth = Growth(0, most, partial(self._loose, plan, element))
            return [first]
        fragments, again = [first], tagged(lead, DECORATION)
        for index, row in enumerate([*rows[:-1], stack([rows[-1], edge])]):
            is_near_an_end = min(index, len(rows) - index) < _FEWEST_ROWS
            penalty = 2 * NEVER if not index else HARDLY_EVER if is_near_an_end else _IN_A_LONG_TABLE
            fragments.append(
                Fragment(tagged(row, element), 0, penalty, "row", repeat=again, is_wide=plan.is_wide, name=name)
            )
        return fragments

    def _tight(self, plan: _Plan, element: Element) -> Frame:
        return self._set(plan._replace(setter=self._tight_setter)).stacked(element)

    def _across(self, table: Table, element: Element) -> Frame:
        return self._set(self._fitted(table, self.measure.full)).stacked(element)

    def _loose(self, plan: _Plan, element: Element, more: float) -> Frame:
        look = plan.setter.look._replace(padding=plan.setter.look.padding + more / 2 / len(plan.table.rows))
        return self._set(plan._replace(setter=TableSetter(self.measure.typesetter, look))).stacked(element)

    def _set(self, plan: _Plan, is_whole: bool = True) -> _Set:
        table, width, own = plan.table, plan.width, self.styles["table"]
        head, rows, _ = plan.setter.lay(table, width)
        if is_whole:
            head, rows = run_by_run(head, rows, table)
        weight = 0 if own.frame == "none" else own.rule_weight
        rules = [shapes.rule(0, weight / 2, width, weight, self.styles.ink("table"))] if weight else []
        edge = Frame(width, weight, shapes=rules)
        top = [edge] if not head or own.frame in ("box", "double") or own.rule == "over" else []
        if table.title or table.die:
            top.insert(0, tagged(headings.caption(self.measure.typesetter, table, self.measure.body, width), _CAPTION))
        return _Set(stack([*top, head] if head else top), rows, edge)

    def row(self, items: Sequence[OutlineItem], index: int) -> tuple[list[Fragment], int] | None:
        """Narrow tables that follow one another, each with any heading that it has to itself, side by side."""
        units = tables_in_a_row(items, index)
        if len(units) < 2:
            return None
        measure, gutter = self.measure, self.measure.body.size
        for count in range(len(units), 1, -1):
            share = (measure.width - gutter * (count - 1)) / count
            if all(self._need(unit) <= share for unit in units[:count]):
                frames = [self._unit(unit, share) for unit in units[:count]]
                heights = [frame.height for frame in frames]
                if max(heights) <= min(self.tallest, 1.6 * min(heights) + 2 * measure.line):
                    fragment = Fragment(beside(frames, gutter, 0), measure.gap * 1.2, 2, "block", give=1)
                    return [fragment], sum(map(len, units[:count]))
        return None

    def _need(self, unit: Sequence[OutlineItem]) -> float:
        measure, first, table = self.measure, unit[0].block, unit[-1].block
        assert isinstance(table, Table)
        table = self._fitted(self._prepared(table), measure.width).table
        need = max(self.setter.natural_width(table), headings.caption_width(measure.typesetter, table, measure.body))
        if isinstance(first, prose.Section) and first.title:
            need = max(need, headings.natural_width(measure.typesetter, first, measure.body))
        return measure.full if table.is_wide else need

    def _unit(self, unit: Sequence[OutlineItem], width: float) -> Frame:
        frames = []
        for item in unit:
            if isinstance(block := item.block, Table):
                plan = self._fitted(self._prepared(block), width)._replace(width=width)
                frames.append(self._set(plan).stacked(item.element))
            elif isinstance(block, prose.Section) and block.title:
                frames += [BodyTextSetter(self.measure).heading(block, item, width).frame, Frame(0, 2)]
            elif isinstance(block, prose.Section):
                frames.append(Frame(0, 0, mark=Destination(block.anchor)))
        return stack(frames)
