"""Makes the book's stat blocks and other boxes: from a section, from each row of a table, or from a one-row table."""

from collections.abc import Iterator

from msgspec import structs

from publisher.compose.evaluator import Evaluator
from publisher.document import prose
from publisher.document.tables import Table
from publisher.game import model
from publisher.richtext.inline import bold, join, plain, words_of
from publisher.richtext.tree import Inline

_LONGEST_COLUMN_STAT = 8  # letters; a column with a longer cell becomes paragraphs
_LONGEST_SECTION_STAT = 12  # letters; a longer value gets a line to itself


def section_as_box(
    section: model.Section, evaluator: Evaluator, *, title: Inline, body: list[prose.Block], anchor: str
) -> prose.Aside:
    """Returns a section that has a `style` or `stats` as a box, with its short values in a row."""
    place, typeset = section.place, evaluator.cache.game.conventions.typeset
    stats = [
        prose.Stat(value.place or place, typeset(label), evaluator.text(value))
        for label, value in section.stats.items()
    ]
    short_stats = tuple(stat for stat in stats if section.compact or len(plain(stat.value)) <= _LONGEST_SECTION_STAT)
    long_stats = [
        prose.Paragraph(stat.place, join(bold(f"{stat.label}."), " ", stat.value))
        for stat in stats
        if stat not in short_stats
    ]
    return prose.Aside(
        place,
        role=evaluator.cache.game.theme.box_role(section.box_name),
        name=section.box_name,
        title=title,
        blocks=(*long_stats, *body),
        anchor=anchor,
        stats=short_stats,
        across=section.across if section.wide or section.across > 1 else 0,
        is_compact=section.compact,
    )


def rows_as_panels(table: Table, across: int) -> Iterator[prose.Aside]:
    """Yields a box for each row, titled by its first cell. Columns of short values are stats, and others paragraphs."""
    is_stat_column = [
        bool(column.head) and all(len(plain(row[index].text)) <= _LONGEST_COLUMN_STAT for row in table.rows)
        for index, column in enumerate(table.columns)
    ]
    for title, *cells in table.rows:
        stats, paragraphs = [], []
        for column, cell, is_stat in zip(table.columns[1:], cells, is_stat_column[1:], strict=True):
            if is_stat:
                stats.append(prose.Stat(cell.place, words_of(column.head), cell.text))
                text = cell.note
            else:
                text = join(cell.text, " ", cell.note) if cell.note else cell.text
            if text:
                labelled = join(bold(join(column.head, ".")), " ", text) if column.head else text
                paragraphs.append(prose.Paragraph(cell.place, labelled))
        yield prose.Aside(title.place, "panel", title.text, tuple(paragraphs), stats=tuple(stats), across=across)


def with_table_as_stats(box: prose.Aside) -> prose.Aside:
    """Turns the table of one row that a stat block opens with into its stats. Any other box is returned unchanged."""
    table = next((block for block in box.blocks if not isinstance(block, prose.Section) or block.title), None)
    if box.role != "statblock" or not isinstance(table, Table) or len(table.rows) != 1 or table.title or table.die:
        return box
    if table.head_rows or table.has_merged_cells:
        return box
    if not all(isinstance(column.head, str) and column.head for column in table.columns):
        return box
    stats = (
        prose.Stat(cell.place, plain(column.head), cell.text)
        for column, cell in zip(table.columns, table.rows[0], strict=True)
    )
    return structs.replace(box, stats=tuple(stats), blocks=tuple(block for block in box.blocks if block is not table))
