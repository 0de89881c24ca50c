"""Sets a sheet's panel that is a table, leaving out its spare columns if it is too wide."""

from functools import lru_cache

from publisher.document.sheet import Panel, without_columns
from publisher.document.tables import Table
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.density import Density
from publisher.layout.table.rows import TableStyle
from publisher.layout.table.setter import TableFrames, TableSetter
from publisher.layout.table.unwrapped import TableMeasurer

_MAX_OVERWIDTH = 1.1  # a table that is only so much too wide keeps its spare columns, and wraps


class PanelTableSetter:
    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.is_fillable = is_fillable
        style = TableStyle(density.size, density.small, density.big, density.padding, 5, is_fillable=is_fillable)
        self._measurer = TableMeasurer(typesetter, style)
        self._setter_with_padding = lru_cache(64)(
            lambda extra: TableSetter(typesetter, style._replace(padding=style.padding + extra))
        )
        self._with_columns_that_fit = lru_cache(4)(self._choose_columns)

    def lay_out(self, panel: Panel, width: float, extra_padding: float) -> TableFrames:
        label = panel.title if self.is_fillable else ""
        return self._setter_with_padding(extra_padding).lay_out(self._table_for(panel, width), width, label)

    def fits(self, panel: Panel, width: float) -> bool:
        return self._setter_with_padding(0).fits_in_any_size(self._table_for(panel, width), width)

    def _table_for(self, panel: Panel, width: float) -> Table:
        assert isinstance(panel.body, Table)
        table = self._measurer.with_whole_words(panel.body, width)
        return self._with_columns_that_fit(table, panel.spare_columns, width) if panel.spare_columns else table

    def _choose_columns(self, table: Table, spare_columns: tuple[str, ...], width: float) -> Table:
        widths = self._measurer.column_widths(table)
        if (total := self._measurer.total_width(widths)) > width * _MAX_OVERWIDTH:
            return without_columns(table, spare_columns)
        if total > width or all(column.width for column in table.columns):
            return table
        return self._measurer.with_widths(table, widths)
