"""Writes tables as HTML, with classes by which the style sheet fits, restacks or scrolls them on a phone."""

from itertools import pairwise

from markupsafe import Markup

from publisher.document.tables import Cell, Column, Table, column_of_merged_cell, heads_as_rows
from publisher.export.html.fields import DrawnFields
from publisher.export.html.inline import InlineWriter, is_readable
from publisher.export.html.markup import ALIGNMENTS, NOTHING, classes, element, join_markup
from publisher.export.html.ornaments import die_drawing
from publisher.game.model import Role
from publisher.richtext.inline import bold, plain, words_of

_SHORT_CELL, _WORDY_CELL, _PROSE_CELL = 12, 22, 34  # letters: a cell that never wraps, a few words, and a sentence
_LETTERS_IN_PHONE_LINE = 46
_MAX_ROOMY_COLUMNS = 8
_MIN_ROWS_TO_FOLD, _MAX_LETTERS_TO_FOLD = 8, 18  # a long, narrow roll table is set in side-by-side runs


def _column_class(table: Table, index: int, length: int, is_stacked: bool) -> str:
    column = table.columns[index]
    fit = "short" if length <= _SHORT_CELL and not column.is_blank else "prose" if length >= _PROSE_CELL else "phrase"
    starts_run = "new-run" if column.stands_apart else None
    ends_run = "run-end" if any(after.stands_apart for after in table.columns[index + 1 : index + 2]) else None
    return classes(fit, ALIGNMENTS.get(column.align), starts_run, ends_run, under=is_stacked)


def _totals_attribute(cell: Cell, table: Table) -> str | None:
    """Returns the lowest and highest of each run of totals that gives a cell, for the page's script."""
    if not (table.roll and cell.rolls):
        return None
    lowest, highest = min(table.roll.odds[0][0], 0), table.roll.odds[-1][0]
    return " ".join(f"{max(low, lowest):.0f} {min(high, highest):.0f}" for low, high in cell.rolls)


def _span_attributes(cell: Cell) -> dict[str, int]:
    return {name: span for name, span in (("colspan", cell.column_span), ("rowspan", cell.row_span)) if span > 1}


class TableWriter:
    """The table writer's methods take `lengths`, which are the letters in each column's longest cell."""

    def __init__(self, text: InlineWriter) -> None:
        self.text, self.stylesheet = text, text.stylesheet
        self.odds: dict[tuple[tuple[int, float], ...], int] = {}  # numbers each roll's odds, for the page's script

    def die(self, die: str) -> Markup:
        return self.text.styled("span", "number", die, "die", dir="ltr")

    def write(self, table: Table) -> Markup:
        lengths = [
            max((len(plain(row[index].text)) for row in table.rows if row[index].column_span == 1), default=0)
            for index in range(len(table.columns))
        ]
        stacked = [] if table.has_merged_cells or table.head_rows else self._stacked_columns(table, lengths)
        column_classes = [_column_class(table, index, length, index in stacked) for index, length in enumerate(lengths)]
        title = self.text.styled("span", "table_title", table.title)
        caption = element("caption", "", self.die(table.die), " ", title) if title or table.die else NOTHING
        rows = [self._row(row, table, column_classes) for row in table.rows]
        self.stylesheet.record_text("cell", "")
        body = element("tbody", "as-cell", Markup("\n").join(rows)) if rows else NOTHING
        table_markup = element(
            "table",
            classes(self._table_class(table, lengths, stacked), crowded=len(lengths) > _MAX_ROOMY_COLUMNS),
            caption,
            self._head(table, column_classes),
            body,
            **self._roll_attributes(table),
        )
        if self.text.is_epub:
            return element("div", "table", table_markup)
        heads = ", ".join(filter(None, [words_of(column.head) for column in table.columns]))
        icon = element("template", "", die_drawing(table.rolled_on)) if table.roll else NOTHING
        name = words_of(table.title) or heads or None
        return element("div", "table scrolls", table_markup, icon, tabindex=0, role="group", aria_label=name)

    def _name_column(self, lengths: list[int]) -> int:
        """Returns the index of the column that names each row."""
        return next((index for index, length in enumerate(lengths[:2]) if length > 5), 0)

    def _stacked_columns(self, table: Table, lengths: list[int]) -> list[int]:
        """Returns the columns of sentences that go under the rest of their row, if a phone is too narrow for it."""
        heads = [max(map(len, plain(column.head).split()), default=0) for column in table.columns]
        needed_widths = [
            max(min(length, _SHORT_CELL), min(length // 2, _PROSE_CELL), head) + 2
            for length, head in zip(lengths, heads, strict=True)
        ]
        wordy = [
            index
            for index, length in enumerate(lengths)
            if index > self._name_column(lengths) and length >= _WORDY_CELL
        ]
        results = {cell.rolls for row in table.rows[:1] for cell in row if cell.rolls}
        has_runs = len(results) > 1 or any(column.stands_apart for column in table.columns)
        can_stack = len(lengths) > 2 and not has_runs and len(wordy) <= 2
        return wordy if can_stack and sum(needed_widths) > _LETTERS_IN_PHONE_LINE else []

    def _roll_attributes(self, table: Table) -> dict[str, object]:
        """Returns the attributes by which the page's script rolls on a table."""
        if not table.roll:
            return {}
        self.stylesheet.record_text("number", f"{table.rolled_on}0123456789−")
        odds = self.odds.setdefault(table.roll.odds, len(self.odds))
        first = next((row for row in table.rows if any(cell.rolls for cell in row)), ())
        roll_column = next((index for index, cell in enumerate(first) if not cell.rolls), None)
        return {"data_die": table.rolled_on, "data_odds": odds, "data_column": roll_column}

    def _table_class(self, table: Table, lengths: list[int], stacked: list[int]) -> str:
        if stacked:
            name = self._name_column(lengths)
            tracks = ["1fr" if index == name else "auto" for index in range(len(lengths)) if index not in stacked]
            sizes = " ".join(f"minmax(min-content, {track})" for track in tracks)
            return "stacks " + self.stylesheet.class_for(f"--tracks: {sizes}; --name: {min(name, 1) + 1}")
        if any(after.stands_apart and column.align != "left" for column, after in pairwise(table.columns)):
            return "snug"  # if it were stretched, the end of one run would lie nearer to the next than to its own
        is_narrow = len(lengths) == 2 and lengths[1] <= _MAX_LETTERS_TO_FOLD
        is_long_roll_table = table.is_rolled and len(table.rows) >= _MIN_ROWS_TO_FOLD
        return "folds" if is_narrow and is_long_roll_table and table.runs != 1 and not table.has_merged_cells else ""

    def _head(self, table: Table, column_classes: list[str]) -> Markup:
        rows = [
            element("tr", "", *map(self._head_cell, row, column_classes))
            for row in table.head_rows or heads_as_rows(table.columns)
        ]
        return element("thead", "", *rows) if rows else NOTHING

    def _head_cell(self, cell: Cell, css_class: str) -> Markup:
        if cell.is_covered:
            return NOTHING
        if cell.column_span > 1:
            css_class = classes("centre spanner", "new-run" if "new-run" in css_class else None)
        if is_readable(cell.text):
            return self.text.styled("th", "table_head", cell.text, css_class, scope="col", **_span_attributes(cell))
        return element("td", css_class, self.text.write(cell.text), **_span_attributes(cell))

    def _row(self, row: tuple[Cell, ...], table: Table, column_classes: list[str]) -> Markup:
        """Returns a row. The totals that give it go on the row, or on each cell if it holds several results."""
        totals = [_totals_attribute(cell, table) for cell in row]
        is_one_result = len({*totals} - {None}) == 1 and totals.count(None) <= 1 and not table.has_merged_cells
        cell_totals = [None] * len(row) if is_one_result else totals
        cells = join_markup(
            self._cell(cell, table, column_classes[index], index, cell_totals[index])
            for index, cell in enumerate(row)
            if not cell.is_covered
        )
        return element("tr", "", cells, data_totals=(totals[0] or totals[-1]) if is_one_result else None)

    def _cell(self, cell: Cell, table: Table, css_class: str, index: int, totals: str | None) -> Markup:
        column = table.columns[index]
        if cell.column_span > 1:
            column = column_of_merged_cell(table.columns, index, cell)
            css_class = classes(ALIGNMENTS.get(column.align))
        content = self._cell_content(cell, column, DrawnFields(self.text).ticks("", cell.boxes))
        if not index and column.style == "strong" and plain(cell.text).strip():
            return element("th", css_class, content, scope="row", data_totals=totals, **_span_attributes(cell))
        return element("td", css_class, content, data_totals=totals, **_span_attributes(cell))

    def _cell_content(self, cell: Cell, column: Column, boxes: Markup) -> Markup:
        roles: dict[str, Role] = {"big": "number", "small": "note"}
        text = bold(cell.text) if column.style == "strong" else cell.text
        role = roles.get(column.style)
        parts = [self.text.styled("span", role, text) if role else self.text.write(text, "cell")]
        if column.pips:
            pips = [element("span", "pip filled" if pip < cell.filled_pips else "pip") for pip in range(column.pips)]
            description = f"{cell.filled_pips} {self.stylesheet.conventions.words['of']} {column.pips}"
            parts.append(element("span", "ticks", *pips, role="img", aria_label=description))
        return join_markup([*parts, boxes, self.text.styled("small", "note", cell.note)])
