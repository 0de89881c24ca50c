"""Sets a roster as a card for each character: their name on a band, then their numbers, details and tracks."""

from math import ceil
from typing import NamedTuple

from msgspec import structs

from publisher.document.sheet import Entry, Listing, RowDetails, without_columns
from publisher.document.tables import Cell, Column, Table
from publisher.layout import ornaments, shapes, ticks
from publisher.layout.errors import errors_at
from publisher.layout.frame import BLACK, EPSILON, PARAGRAPH, Frame, Placed, Shape, Tag, aligned, beside, stack, tagged
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.density import densities
from publisher.layout.sheet.entries import EntrySetter
from publisher.layout.styles import RULE_GREY
from publisher.layout.table.setter import TableSetter
from publisher.richtext.inline import join

_TABLE = Tag("table")
_BAND_COLUMNS = ("number", "name", "player")  # which every listing starts with
_PADDING = 7.0
_TRACK_SHARE = 0.4  # of the width, beside the details
_TRACK_GAP = 3.0
_RULING = 15.0
_MAX_EXTRA_SPACE, _MAX_EXTRA_SPACE_BY_A_TRACK = 56.0, 10.0  # between a card's lines, in all
_MAX_GROWTH = 90.0  # of a card that has room for notes
_MAX_WRAPPING_COLUMNS = 3


class _CardParts(NamedTuple):
    band: Frame
    table: Frame  # the character's row of the other columns
    details: list[Frame]
    track: Frame

    @property
    def height(self) -> float:
        return self.band.height + self.table.height + max(stack(self.details).height, self.track.height) + 5


class CharacterCardSetter:
    """This setter lays out a listing as cards in one size of type, or gives none if a row is too tall to stay whole."""

    def __init__(
        self, typesetter: Typesetter, listing: Listing, tables: TableSetter, width: float, small_size: float
    ) -> None:
        self.typesetter, self.styles, self.width, self.size = typesetter, typesetter.styles, width, tables.style.size
        self.inner_width = width - 2 * _PADDING
        density, body_style = densities(small_size, False)[1], self.styles.text("body", small_size, 1.14)
        self.entries = EntrySetter(typesetter, density._replace(padding=0), body_style, is_fillable=False)
        self._is_for_notes = not any(row.details or row.track for row in listing.dossiers)

        table = without_columns(listing.table, _BAND_COLUMNS)
        if len(table.columns) == 1 and listing.dossiers:  # a lone head would only be said again on every card
            table = structs.replace(table, columns=(structs.replace(table.columns[0], head=""),))
        may_wrap = len(table.columns) <= _MAX_WRAPPING_COLUMNS
        self.is_comfortable = may_wrap or tables.measurer.natural_width(table) <= self.inner_width
        self._parts = self._set_parts(listing, _split_to_fit(table, tables, self.inner_width), tables)

    def heights(self) -> list[float]:
        """Returns the least height of each card."""
        return [parts.height for parts in self._parts]

    def card(self, index: int, spare: float) -> Frame:
        """Returns one card. Spare height becomes lines to write on under its track, or else space between its lines."""
        styles, width, parts = self.styles, self.width, self._parts[index]
        band, table, detail_lines, track = parts
        growth = min(spare, _MAX_GROWTH if track.width else _MAX_EXTRA_SPACE)
        height, gap_count = parts.height + growth, 4 + (0 if track.width else len(detail_lines))
        extra_space = min(growth, _MAX_EXTRA_SPACE_BY_A_TRACK if track.width else _MAX_EXTRA_SPACE)
        gap = 0 if self._is_for_notes else extra_space / gap_count
        details = stack(detail_lines, 0 if track.width else gap)
        corners, track_x, y = (
            styles.theme.corners,
            width - _PADDING - track.width,
            band.height + table.height + 1 + 2 * gap,
        )
        drawn = [
            Shape([ornaments.label_band(corners, width, max(band.height, 6), 0.4)], fill=styles.colour("tint")),
            Shape([shapes.border(corners, width, height, 0.4)], 0.8, styles.accent),
        ]
        if track.width:
            lines = range(1, int((height - 4 - y - track.height) // _RULING) + 1)
            drawn += [shapes.rule(track_x, y + track.height + line * _RULING, track.width) for line in lines]
        if track.width and details.height:
            drawn.append(shapes.vertical_rule(track_x - _PADDING, y + 2, height - 4, 0.5, RULE_GREY, dash=(1, 1.5)))
        children = [
            Placed(_PADDING, 0.5, band),
            Placed(_PADDING, band.height + gap, table),
            Placed(_PADDING, y, details),
            Placed(track_x, y, track),
        ]
        return Frame(width, height, children, drawn)

    def _set_parts(self, listing: Listing, tables: list[Table], setter: TableSetter) -> list[_CardParts]:
        """Returns each character's parts. `tables` hold the columns that are not on the band."""
        whole, width = listing.table, self.inner_width
        set_tables = [setter.lay_out(table, width) for table in tables]
        if any(len(frames.rows) != len(whole.rows) for frames in set_tables):
            return []
        has_other_columns = any(column.name not in _BAND_COLUMNS for column in whole.columns)
        all_details, parts = listing.dossiers or (RowDetails(listing.place, (), ()),) * len(whole.rows), []
        for index, (cells, details) in enumerate(zip(whole.rows, all_details, strict=True)):
            table = stack(
                tagged(stack([head, rows[index]] if head else [rows[index]]), _TABLE if has_cells else None)
                for head, rows, has_cells in set_tables
            )
            with errors_at(details):
                band = self._band(
                    {column.name: (column, cell) for column, cell in zip(whole.columns, cells, strict=True)}
                )
            parts.append(
                _CardParts(band, table if has_other_columns else Frame(0, 0), *self._details_and_track(details))
            )
        return parts

    def _band(self, cells: dict[str, tuple[Column, Cell]]) -> Frame:
        typesetter, styles, size = self.typesetter, self.styles, self.size
        label_style, number, player = styles.label(size * 0.7), [], []
        if "number" in cells:
            column, cell = cells["number"]
            digits = typesetter.line(cell.text, styles.text("number", size * 1.15, 1.1))
            number = [beside([typesetter.line(column.head, label_style), digits], 2, 0.7)]
        if "player" in cells:
            column, cell = cells["player"]
            line_width = self.inner_width * 0.2
            written = typesetter.shrink_to_fit(cell.text, styles.text("cell", size), line_width)
            rule = shapes.rule(0, written.height, line_width, 0.5, BLACK)
            head_width = min(typesetter.width(column.head, label_style) + EPSILON, line_width)
            head = typesetter.shrink_to_fit(column.head, label_style, head_width)
            player = [beside([head, aligned(written, line_width, written.height, shapes=[rule])], 3, 1)]
        room = self.inner_width - sum(frame.width + _PADDING for frame in number + player)
        name = self._name(cells["name"][1], room) if "name" in cells else Frame(room, 0)
        line = beside([*number, name, *player], _PADDING)
        return tagged(aligned(line, self.inner_width, line.height + 3.5), PARAGRAPH)

    def _name(self, cell: Cell, room: float) -> Frame:
        """Returns the character's name with its note beside it, or else under it."""
        typesetter, style = self.typesetter, self.styles.text("name", self.size * 1.3, 1.12)
        note_style = self.styles.text("hint", self.entries.body_style.size, 1.12)
        if not cell.text:  # it is left for the player
            line = Frame(room * 0.5, style.leading, shapes=[shapes.rule(0, style.leading - 1, room * 0.5, 0.5, BLACK)])
            return beside([line, typesetter.paragraph(cell.note, note_style, room * 0.5 - 4)], 4, 0.75)
        name_width = typesetter.width(join(cell.text, " "), style) + 2
        if cell.note and name_width + typesetter.width(cell.note, note_style) <= room:
            note = typesetter.paragraph(cell.note, note_style, room - name_width + EPSILON)
            return beside([typesetter.paragraph(cell.text, style, name_width), note], 0, 0.75)
        name = typesetter.shrink_to_fit(cell.text, style, room, "left", 10)
        return stack([name, typesetter.paragraph(cell.note, note_style, room)])

    def _details_and_track(self, row: RowDetails) -> tuple[list[Frame], Frame]:
        track_width = self.inner_width * (_TRACK_SHARE if row.details else 1) if row.track or self._is_for_notes else 0
        details_width = self.inner_width - track_width - (2 * _PADDING if track_width else 0)
        details = [self.entries.entry(entry, details_width, False) for entry in row.details]
        return details, self._track(row.track, track_width)

    def _track(self, entries: tuple[Entry, ...], width: float) -> Frame:
        """Returns the entries that the GM keeps track of. Rows of boxes start level, after the longest name."""
        typesetter, style = self.typesetter, self.entries.body_style.with_font(is_bold=True)
        tallies = [entry for entry in entries if entry.boxes and not entry.text and entry.is_ticked is None]
        indent = min(max([typesetter.width(entry.name, style) for entry in tallies], default=0) + 6, width / 2)
        rows = [Frame(width, 0)]
        for entry in entries:
            if entry in tallies:
                boxes = ticks.tick_boxes(entry.boxes, min(style.size * 0.9, 9), width - indent, None)
                name = tagged(typesetter.shrink_to_fit(entry.name, style, indent), PARAGRAPH)
                children = [Placed(0, 0, name), Placed(indent, 1.5, boxes)]
                rows.append(Frame(width, max(name.height, boxes.height + 1.5), children))
            else:
                rows.append(self.entries.entry(entry, width, False))
        return stack(rows, _TRACK_GAP)


def _split_to_fit(table: Table, setter: TableSetter, width: float) -> list[Table]:
    """Returns the table's columns shared evenly among as few tables as fit the width."""
    count, parts = len(table.columns), [table]
    for per_table in dict.fromkeys(ceil(count / table_count) for table_count in range(1, count + 1)):
        spans = [slice(start, start + per_table) for start in range(0, count, per_table)]
        parts = [
            structs.replace(table, columns=table.columns[span], rows=tuple([row[span] for row in table.rows]))
            for span in spans
        ]
        if all(setter.measurer.fits(part, width) for part in parts):
            break
    return parts
