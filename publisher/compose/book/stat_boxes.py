"""Boxes with values in a row: made of a section, of each row of a table, or of a stat block's one row."""

from collections.abc import Iterator

from msgspec import structs

from publisher.compose.evaluator import Evaluator
from publisher.document import prose
from publisher.document.tables import Table
from publisher.game import model
from publisher.richtext.inline import bold, join, plain, words_of
from publisher.richtext.tree import Inline

_LONGEST_STAT = 8  # letters, in a column that is to be a stat
_LONGEST_OWN_STAT = 12  # in one that a section lists, or it gets a line to itself


def as_box(section: model.Section, fill: Evaluator, title: Inline, body: list[prose.Block], anchor: str) -> prose.Aside:
    place, typeset = section.place, fill.cache.game.conventions.typeset
    stats = [prose.Stat(one.place or place, typeset(label), fill.text(one)) for label, one in section.stats.items()]
    short = tuple(stat for stat in stats if section.compact or len(plain(stat.value)) <= _LONGEST_OWN_STAT)
    long = [
        prose.Paragraph(one.place, join(bold(f"{one.label}."), " ", one.value)) for one in stats if one not in short
    ]
    across = section.across if section.wide or section.across > 1 else 0
    role = "statblock" if section.style == "plain" else section.style
    return prose.Aside(place, role, title, (*long, *body), anchor, short, across, section.compact)


def as_panels(table: Table, across: int) -> Iterator[prose.Aside]:
    """The first column is the title. Columns of short values are its stats, and the others its paragraphs."""
    are_stats = [
        bool(column.head) and all(len(plain(row[index].text)) <= _LONGEST_STAT for row in table.rows)
        for index, column in enumerate(table.columns)
    ]
    for title, *row in table.rows:
        cells = list(zip(table.columns[1:], row, are_stats[1:], strict=True))
        stats = [prose.Stat(cell.place, words_of(column.head), cell.text) for column, cell, is_stat in cells if is_stat]
        paragraphs = [
            prose.Paragraph(cell.place, join(bold(join(column.head, ".")), " ", text) if column.head else text)
            for column, cell, is_stat in cells
            for text in ((cell.note,) if is_stat else (join(cell.text, " ", cell.note) if cell.note else cell.text,))
            if text
        ]
        yield prose.Aside(title.place, "panel", title.text, tuple(paragraphs), "", tuple(stats), across)


def with_stats(box: prose.Aside) -> prose.Aside:
    """A stat block that opens with a table of one row has that for its values."""
    table = next((one for one in box.blocks if not isinstance(one, prose.Section) or one.title), None)
    if box.role != "statblock" or not isinstance(table, Table) or len(table.rows) != 1 or table.title or table.die:
        return box
    if not all(isinstance(column.head, str) and column.head for column in table.columns):
        return box
    stats = (
        prose.Stat(cell.place, plain(column.head), cell.text)
        for column, cell in zip(table.columns, table.rows[0], strict=True)
    )
    return structs.replace(box, stats=tuple(stats), blocks=tuple(one for one in box.blocks if one is not table))
