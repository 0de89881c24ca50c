"""Sets a sheet's panel that is a table, leaving out its spare columns if it is too wide."""

from functools import lru_cache

from publisher.document.sheet import Panel, without_columns
from publisher.document.tables import Table
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.density import Density
from publisher.layout.table.setter import TableFrames, TableSetter
from publisher.layout.table.style import TableStyle

_MAX_OVERWIDTH = 1.1  # a table that is only so much too wide keeps its spare columns, and wraps


class PanelTableSetter:
    def __init__(self, typesetter: Typesetter, density: Density, is_fillable: bool) -> None:
        self.is_fillable = is_fillable
        style = TableStyle(density.size, density.small, density.big, density.padding, 5, is_fillable=is_fillable)
        self._setter_with_padding = lru_cache(64)(
            lambda extra: TableSetter(typesetter, style._replace(padding=style.padding + extra))
        )
        self._setter = self._setter_with_padding(0)

    def lay_out(self, panel: Panel, width: float, extra_padding: float) -> TableFrames:
        label = panel.title if self.is_fillable else ""
        return self._setter_with_padding(extra_padding).lay_out(self._table_for(panel, width), width, label)

    def fits(self, panel: Panel, width: float) -> bool:
        return self._setter.fits_in_any_size(self._table_for(panel, width), width)

    def _table_for(self, panel: Panel, width: float) -> Table:
        assert isinstance(panel.body, Table)
        table, spare_columns = panel.body, panel.spare_columns
        is_too_wide = spare_columns and self._setter.measurer.natural_width(table) > width * _MAX_OVERWIDTH
        return without_columns(table, spare_columns) if is_too_wide else table
