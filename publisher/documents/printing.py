"""The whole pipeline from a game or a batch to the bytes of a PDF. Every command and the preview go through here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from publisher.content.game import Game
from publisher.content.nodes import read_lines
from publisher.documents.filling import word
from publisher.documents.layout import SheetLayout, half_of
from publisher.documents.sheet import blank_sheet, filled_sheet
from publisher.engine.batch import Batch, Progress
from publisher.errors import Fault, Place, Problem, UserError
from publisher.pdf import blocks, imposition
from publisher.pdf.box import Box, Destination
from publisher.pdf.document import Document
from publisher.pdf.fonts import MissingGlyph
from publisher.pdf.paper import PAPERS, Paper
from publisher.pdf.sheets import SheetSetter
from publisher.pdf.text import Setter

_MOST_BOOKMARKS = 250  # in a longer list, searching is quicker than scrolling
SheetMaker = Callable[[bool], blocks.Sheet]  # given whether to drop the spare panels


class Printed(NamedTuple):
    pdf: bytes
    pages: int
    budget: int | None = None  # a book's, where one applies
    type_size: float | None = None  # a book's body type, in points
    sheet_pages: tuple[int, ...] = ()  # how many pages each character's sheet took


@contextmanager
def _placing_faults(game: Game, fallback: Place, more_files: Iterable[Place] = ()) -> Iterator[None]:
    """Layout does not know where its text came from, so its faults are given a place here."""
    try:
        yield
    except MissingGlyph as missing:
        places = (
            file._replace(line=number)
            for file in (*more_files, *reversed(game.files))
            for number, line in enumerate(read_lines(file.file), 1)
            if missing.letter.casefold() in line.casefold()
        )
        raise UserError(Problem(next(places, None), missing.message, missing.cure)) from None
    except Fault as fault:
        raise fault.at(fallback) from None


def _write(game: Game, setter: Setter, title: str, pages: Iterable[Box], anchors: Iterable[str] | None = ()) -> Printed:
    """With `anchors` None the pages are out of order, and get no links or bookmarks."""
    document = Document(setter, title, game.manifest.author, frozenset(anchors or ()))
    for page in pages:
        document.add_page(page, navigable=anchors is not None)
    return Printed(document.finish(), document.page_count)


def print_book(
    game: Game, options: tuple[str, ...] = (), paper: str = "a4", booklet: bool = False, flip: str = "short"
) -> Printed:
    from publisher.documents.book import Manuscript
    from publisher.pdf.book import BookSetter

    size = half_of(paper, "--booklet") if booklet else PAPERS[paper]
    budget = None if size.is_small else game.book.pages
    setter, cover = Setter(game.theme, game.manifest.language), game.book.cover
    with _placing_faults(game, game.book.place):
        manuscript = Manuscript(game, options)
        book = BookSetter(setter, size, manuscript.whole(), word(game, "page"), first_page=2 if cover else 1)
        flow = book.fitted(budget) if budget else book.for_folding() if booklet else book.free()
        pages = [book.cover(blocks.Figure(cover), manuscript.opening())] if cover else []
        pages += book.pages(flow, game.title)
        if booklet:
            pages += _booklet_filling(game, options, setter, size, -len(pages) % 4)
            printed = _write(game, setter, game.title, imposition.booklet(PAPERS[paper], pages, flip), None)
        else:
            printed = _write(game, setter, game.title, pages, book.numbers)
    return printed._replace(budget=budget and budget + bool(cover), type_size=book.setting.size)


def _booklet_filling(game: Game, options: tuple[str, ...], setter: Setter, size: Paper, count: int) -> list[Box]:
    """Ruled pages, and a blank sheet at the back where it is easy to copy."""
    sheets = SheetSetter(setter, size, word(game, "continued"))
    sheet = sheets.pages(blank_sheet(game, options, half=True)) if count else []
    sheet = sheet if len(sheet) <= count else []
    notes = blocks.Sheet((blocks.Panel(blocks.Lines(1, True), word(game, "notes")),), "", game.title)
    return sheets.pages(notes) * (count - len(sheet)) + sheet


def print_blank(game: Game, options: tuple[str, ...], layout: SheetLayout) -> Printed:
    return _print(game, [partial(blank_sheet, game, options, layout.event)] * layout.up, layout, None)


def print_sheets(batch: Batch, layout: SheetLayout, progress: Progress = lambda: None) -> Printed:
    def sheets() -> Iterator[SheetMaker]:
        for character in batch.characters:
            yield partial(filled_sheet, batch, character, layout.event)
            progress()

    return _print(batch.game, sheets(), layout, batch)


def _print(game: Game, sheets: Iterable[SheetMaker], layout: SheetLayout, batch: Batch | None) -> Printed:
    layout.check()
    paper, setter = PAPERS[layout.paper], Setter(game.theme, game.manifest.language)
    sheet_setter = SheetSetter(
        setter, paper.half if layout.up == 2 else paper, word(game, "continued"), layout.fillable
    )
    lengths = []
    bookmarked = layout.packet or not batch or len(batch.characters) <= _MOST_BOOKMARKS

    def set_sheets() -> Iterator[list[Box]]:
        for index, make in enumerate(sheets):
            first, *rest = sheet_setter.pages(sheet := make(layout.up == 2))
            # In a packet the rules are on the back, which a second page would push them off.
            if rest and layout.packet and len(bare := sheet_setter.pages(make(True))) == 1:
                first, *rest = bare
            lengths.append(1 + len(rest))
            first.marks = [(0, 0, Destination(f"@{index}", sheet.name * bookmarked))]
            yield [first, *rest]

    with _placing_faults(game, game.sheet.place, [batch.party] if batch and batch.party else []):
        pages: Iterable[Box] = (page for sheet in set_sheets() for page in sheet)
        if layout.packet and batch:
            from publisher.documents.packet import Packet

            pages = Packet(setter, paper, batch, layout.event).pages(set_sheets())
        if layout.up == 2:
            pages = imposition.two_up(paper, pages)
        printed = _write(game, setter, " – ".join(filter(None, [game.title, layout.event])), pages)
    return printed._replace(sheet_pages=tuple(lengths))
