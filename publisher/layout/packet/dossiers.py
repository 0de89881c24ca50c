"""A card for each character of a listing: who they are on a band, then their row, their details and their track."""

from math import ceil
from typing import NamedTuple

from msgspec import structs

from publisher.document.sheet import Entry, Listing, RowDetails, without_columns
from publisher.document.tables import Cell, Column, Table
from publisher.layout import ornaments, shapes, ticks
from publisher.layout.frame import BLACK, PARAGRAPH, Frame, Placed, Shape, Tag, beside, stack, tagged, within
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.sheet.density import densities
from publisher.layout.sheet.entries import EntrySetter
from publisher.layout.styles import HAIR
from publisher.layout.table.setter import TableSetter
from publisher.layout.table.unwrapped import TableFit
from publisher.richtext.inline import join

_ON_THE_BAND = ("number", "name", "player")  # the columns that every listing starts with
_EDGE = 7.0
_TRACK_SHARE = 0.4
_RULING = 15.0
_MOST_AIR, _MOST_AIR_BY_A_TRACK, _MOST_GROWTH = 56.0, 10.0, 90.0
_TRACK_GAP = 3.0
_MOST_WRAPPING_COLUMNS = 3
_TABLE = Tag("table")


class _Parts(NamedTuple):
    band: Frame
    row: Frame
    details: list[Frame]
    track: Frame

    @property
    def height(self) -> float:
        return self.band.height + self.row.height + max(stack(self.details).height, self.track.height) + 5


def _in_parts(table: Table, tables: TableSetter, width: float) -> list[Table]:
    """Its columns, shared evenly among as few tables as fit the width."""
    count, parts = len(table.columns), [table]
    for each in dict.fromkeys(ceil(count / lines) for lines in range(1, count + 1)):
        parts = [
            structs.replace(
                table, columns=table.columns[at : at + each], rows=tuple([row[at : at + each] for row in table.rows])
            )
            for at in range(0, count, each)
        ]
        if all(tables.fits(part, width) for part in parts):
            break
    return parts


class DossierSetter:
    def __init__(
        self, typesetter: Typesetter, listing: Listing, tables: TableSetter, width: float, small: float
    ) -> None:
        self.typesetter, self.styles, self.width, self.size = typesetter, typesetter.styles, width, tables.look.size
        self.inner = inner = width - 2 * _EDGE
        body = self.styles.text("body", small, 1.14)
        self.entries = EntrySetter(typesetter, densities(small, False)[1]._replace(padding=0), body, is_fillable=False)
        whole, rest = listing.table, without_columns(listing.table, _ON_THE_BAND)
        has_rest = any(column.name not in _ON_THE_BAND for column in whole.columns)
        if len(rest.columns) == 1 and listing.dossiers:  # a lone head would only be said again on every card
            rest = structs.replace(rest, columns=(structs.replace(rest.columns[0], head=""),))
        is_prose = len(rest.columns) <= _MOST_WRAPPING_COLUMNS
        fit = TableFit(typesetter, tables.look)
        self.is_comfortable = is_prose or fit.holds(rest, inner)
        self._is_for_notes = not any(one.details or one.track for one in listing.dossiers)
        laid = [fit.airy(part, inner).lay(part, inner) for part in _in_parts(rest, tables, inner)]
        dossiers = listing.dossiers or (RowDetails(listing.place, (), ()),) * len(whole.rows)
        self._parts: list[_Parts] = []
        if all(len(one.rows) == len(whole.rows) for one in laid):  # otherwise a row was cut up, and cards do not suit
            for index, (cells, dossier) in enumerate(zip(whole.rows, dossiers, strict=True)):
                table = stack(
                    tagged(stack([head, rows[index]] if head else [rows[index]]), _TABLE if has_cells else None)
                    for head, rows, has_cells in laid
                )
                with at(dossier):
                    band = self._band({one.name: (one, cell) for one, cell in zip(whole.columns, cells, strict=True)})
                self._parts.append(_Parts(band, table if has_rest else Frame(0, 0), *self._below(dossier)))

    def heights(self) -> list[float]:
        return [parts.height for parts in self._parts]

    def _band(self, cells: dict[str, tuple[Column, Cell]]) -> Frame:
        typesetter, styles, size = self.typesetter, self.styles, self.size
        label, first, last = styles.label(size * 0.7), [], []
        if "number" in cells:
            column, cell = cells["number"]
            figure = typesetter.line(cell.text, styles.text("number", size * 1.15, 1.1))
            first = [beside([typesetter.line(column.head, label), figure], 2, 0.7)]
        if "player" in cells:
            column, cell = cells["player"]
            wide = self.inner * 0.2
            written = typesetter.fitted(cell.text, styles.text("cell", size), wide)
            line = shapes.rule(0, written.height, wide, 0.5, BLACK)
            head = typesetter.fitted(column.head, label, min(typesetter.width(column.head, label) + 0.01, wide))
            last = [beside([head, within(written, wide, written.height, shapes=[line])], 3, 1)]
        room = self.inner - sum(one.width + _EDGE for one in first + last)
        name = self._name(cells["name"][1], room) if "name" in cells else Frame(room, 0)
        words = beside([*first, name, *last], _EDGE)
        return tagged(within(words, self.inner, words.height + 3.5), PARAGRAPH)

    def _name(self, cell: Cell, room: float) -> Frame:
        """With its note beside it, or else under it."""
        typesetter, styles = self.typesetter, self.styles
        style, small = styles.text("name", self.size * 1.3, 1.12), styles.text("hint", self.entries.body.size, 1.12)
        if not cell.text:  # it is left for the player
            line = Frame(room * 0.5, style.leading, shapes=[shapes.rule(0, style.leading - 1, room * 0.5, 0.5, BLACK)])
            return beside([line, typesetter.paragraph(cell.note, small, room * 0.5 - 4)], 4, 0.75)
        used = typesetter.width(join(cell.text, " "), style) + 2
        if cell.note and used + typesetter.width(cell.note, small) <= room:
            note = typesetter.paragraph(cell.note, small, room - used + 0.01)
            return beside([typesetter.paragraph(cell.text, style, used), note], 0, 0.75)
        return stack(
            [typesetter.fitted(cell.text, style, room, "left", 10), typesetter.paragraph(cell.note, small, room)]
        )

    def _below(self, dossier: RowDetails) -> tuple[list[Frame], Frame]:
        """Its details and its track."""
        track = self.inner * (_TRACK_SHARE if dossier.details else 1) if dossier.track or self._is_for_notes else 0
        details, entry = self.inner - track - (2 * _EDGE if track else 0), self.entries.entry
        return [entry(one, details, False) for one in dossier.details], self._track(dossier.track, track)

    def _track(self, entries: tuple[Entry, ...], width: float) -> Frame:
        """Rows of boxes start level with each other, after the longest name."""
        typesetter, style = self.typesetter, self.entries.body.with_font(is_bold=True)
        tallies = [one for one in entries if one.boxes and not one.text and one.is_ticked is None]
        indent = min(max([typesetter.width(one.name, style) for one in tallies], default=0) + 6, width / 2)
        rows = [Frame(width, 0)]
        for one in entries:
            if one in tallies:
                boxes = ticks.tick_boxes(one.boxes, min(style.size * 0.9, 9), width - indent, None)
                name = tagged(typesetter.fitted(one.name, style, indent), PARAGRAPH)
                children = [Placed(0, 0, name), Placed(indent, 1.5, boxes)]
                rows.append(Frame(width, max(name.height, boxes.height + 1.5), children))
            else:
                rows.append(self.entries.entry(one, width, False))
        return stack(rows, _TRACK_GAP)

    def card(self, index: int, spare: float) -> Frame:
        """Spare room becomes lines to write on under its track, or else air between its lines."""
        styles, width, parts = self.styles, self.width, self._parts[index]
        band, row, lines, track = parts
        extra = min(spare, _MOST_GROWTH if track.width else _MOST_AIR)
        height, gaps = parts.height + extra, 4 + (0 if track.width else len(lines))
        air = 0 if self._is_for_notes else min(extra, _MOST_AIR_BY_A_TRACK if track.width else _MOST_AIR) / gaps
        details = stack(lines, 0 if track.width else air)
        corners, x, y = styles.theme.corners, width - _EDGE - track.width, band.height + row.height + 1 + 2 * air
        drawn = [
            Shape([ornaments.band(corners, width, max(band.height, 6), 0.4)], fill=styles.colour("tint")),
            Shape([shapes.border(corners, width, height, 0.4)], 0.8, styles.accent),
        ]
        if track.width:
            rulings = range(1, int((height - 4 - y - track.height) // _RULING) + 1)
            drawn += [shapes.rule(x, y + track.height + line * _RULING, track.width) for line in rulings]
        if track.width and details.height:
            drawn.append(shapes.upright(x - _EDGE, y + 2, height - 4, 0.5, HAIR, (1, 1.5)))
        children = [Placed(_EDGE, 0.5, band), Placed(_EDGE, band.height + air, row)]
        return Frame(width, height, [*children, Placed(_EDGE, y, details), Placed(x, y, track)], drawn)
