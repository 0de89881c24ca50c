"""Tables. Each says how much room its columns need, so that the style sheet can fit it, restack it or let it scroll."""

from markupsafe import Markup

from publisher.document.tables import Cell, Column, Table
from publisher.export.html.fields import DrawnFields
from publisher.export.html.inline import InlineWriter, is_readable
from publisher.export.html.markup import ALIGNMENTS, NOTHING, classes, element, together
from publisher.export.html.ornaments import die_drawing
from publisher.game.model import Role
from publisher.richtext.inline import bold, plain, words_of

_SHORT, _WORDY, _PROSE = 12, 22, 34  # letters: a cell that never wraps, a few words, and a sentence
_ON_A_PHONE = 46  # letters in a line
_FOLDS_FROM, _LONGEST_FOLDED = 8, 18  # rows, and letters


def _kind(column: Column, length: int, is_under: bool) -> str:
    fit = "short" if length <= _SHORT and not column.is_blank else "prose" if length >= _PROSE else "phrase"
    return classes(fit, ALIGNMENTS.get(column.align), "new-run" if column.stands_apart else None, under=is_under)


def _totals(cell: Cell, table: Table) -> str | None:
    """Write the lowest and highest of each run of totals that gives a cell, for the page's script."""
    if not (table.roll and cell.rolls):
        return None
    lowest, highest = min(table.roll.odds[0][0], 0), table.roll.odds[-1][0]
    return " ".join(f"{max(low, lowest):.0f} {min(high, highest):.0f}" for low, high in cell.rolls)


class TableWriter:
    def __init__(self, text: InlineWriter) -> None:
        self.text, self.look = text, text.look
        self.odds: dict[tuple[tuple[int, float], ...], int] = {}  # each die's, numbered, for the page's script

    def die(self, die: str) -> Markup:
        return self.text.styled("span", "number", die, "die", dir="ltr")

    def write(self, table: Table) -> Markup:
        lengths = [max((len(plain(row[at].text)) for row in table.rows), default=0) for at in range(len(table.columns))]
        under = self._set_under(table, lengths)
        kinds = [_kind(column, lengths[at], at in under) for at, column in enumerate(table.columns)]
        title = self.text.styled("span", "table_title", table.title)
        caption = element("caption", "", self.die(table.die), " ", title) if title or table.die else NOTHING
        rows = [self._row(row, table, kinds) for row in table.rows]
        self.look.note("cell", "")
        body = element("tbody", "as-cell", Markup("\n").join(rows)) if rows else NOTHING
        whole = element(
            "table", self._form(table, lengths, under), caption, self._head(table, kinds), body, **self._rolling(table)
        )
        if self.text.is_epub:
            return element("div", "table", whole)
        heads = ", ".join(filter(None, [words_of(column.head) for column in table.columns]))
        icon = element("template", "", die_drawing(table.rolled_on)) if table.roll else NOTHING
        name = words_of(table.title) or heads or None
        return element("div", "table scrolls", whole, icon, tabindex=0, role="group", aria_label=name)

    def _name_column(self, lengths: list[int]) -> int:
        return next((at for at, length in enumerate(lengths[:2]) if length > 5), 0)

    def _set_under(self, table: Table, lengths: list[int]) -> list[int]:
        """The one or two columns of sentences that get a line each on a phone, if the table is too wide for it."""
        heads = [max(map(len, plain(column.head).split()), default=0) for column in table.columns]
        needs = [
            max(min(length, _SHORT), min(length // 2, _PROSE), head) + 2
            for length, head in zip(lengths, heads, strict=True)
        ]
        wordy = [at for at, length in enumerate(lengths) if at > self._name_column(lengths) and length >= _WORDY]
        results = {cell.rolls for row in table.rows[:1] for cell in row if cell.rolls}
        has_runs = len(results) > 1 or any(column.stands_apart for column in table.columns)
        return wordy if len(lengths) > 2 and not has_runs and len(wordy) <= 2 and sum(needs) > _ON_A_PHONE else []

    def _rolling(self, table: Table) -> dict[str, object]:
        if not table.roll:
            return {}
        self.look.note("number", f"{table.rolled_on}0123456789−")
        odds = self.odds.setdefault(table.roll.odds, len(self.odds))
        first = next((row for row in table.rows if any(cell.rolls for cell in row)), ())
        column = next((at for at, cell in enumerate(first) if not cell.rolls), None)  # that prints the rolls
        return {"data_die": table.rolled_on, "data_odds": odds, "data_column": column}

    def _form(self, table: Table, lengths: list[int], under: list[int]) -> str:
        if under:
            name = self._name_column(lengths)
            tracks = ["1fr" if at == name else "auto" for at in range(len(lengths)) if at not in under]
            sizes = " ".join(f"minmax(min-content, {track})" for track in tracks)
            return f"stacks {self.look.class_for(f'--tracks: {sizes}; --name: {min(name, 1) + 1}')}"
        is_narrow = len(lengths) == 2 and lengths[1] <= _LONGEST_FOLDED
        return "folds" if is_narrow and table.is_rolled and len(table.rows) >= _FOLDS_FROM and table.runs != 1 else ""

    def _head(self, table: Table, kinds: list[str]) -> Markup:
        if not any(column.head for column in table.columns):
            return NOTHING
        cells = [
            self.text.styled("th", "table_head", column.head, kind, scope="col")
            if is_readable(column.head)
            else element("td", kind, self.text.write(column.head))
            for column, kind in zip(table.columns, kinds, strict=True)
        ]
        return element("thead", "", element("tr", "", *cells))

    def _row(self, row: tuple[Cell, ...], table: Table, kinds: list[str]) -> Markup:
        """Write a row. The totals that give it go on the row, or on each cell if it holds several results."""
        totals = [_totals(cell, table) for cell in row]
        is_one_result = len({*totals} - {None}) == 1 and totals.count(None) <= 1
        of_cells = [None] * len(row) if is_one_result else totals
        cells = together(map(self._cell, row, table.columns, kinds, range(len(row)), of_cells))
        return element("tr", "", cells, data_totals=(totals[0] or totals[-1]) if is_one_result else None)

    def _cell(self, cell: Cell, column: Column, kind: str, at: int, totals: str | None) -> Markup:
        inside = self._inside(cell, column, DrawnFields(self.text).ticks("", cell.boxes))
        if not at and column.style == "strong" and plain(cell.text).strip():
            return element("th", kind, inside, scope="row", data_totals=totals)
        return element("td", kind, inside, data_totals=totals)

    def _inside(self, cell: Cell, column: Column, boxes: Markup) -> Markup:
        roles: dict[str, Role] = {"big": "number", "small": "note"}
        text = bold(cell.text) if column.style == "strong" else cell.text
        role = roles.get(column.style)
        parts = [self.text.styled("span", role, text) if role else self.text.write(text, "cell")]
        if column.pips:
            pips = [element("span", "pip filled" if pip < cell.filled_pips else "pip") for pip in range(column.pips)]
            told = f"{cell.filled_pips} {self.look.conventions.words['of']} {column.pips}"
            parts.append(element("span", "ticks", *pips, role="img", aria_label=told))
        return together([*parts, boxes, self.text.styled("small", "note", cell.note)])
