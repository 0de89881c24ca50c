"""The whole pipeline from a game or a party to the bytes of a PDF. Every command and the preview go through here."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from msgspec import structs

from publisher.content.game import Game
from publisher.content.nodes import read_lines
from publisher.documents.filling import word
from publisher.documents.layout import SheetLayout, half_of
from publisher.documents.sheet import blank_sheet, filled_sheet
from publisher.engine.party import Party
from publisher.engine.rolling import Progress
from publisher.errors import Fault, Place, Problem, UserError
from publisher.output.document import Document
from publisher.output.seal import sealed_pdf
from publisher.pdf import blocks, imposition
from publisher.pdf.box import Box, Destination
from publisher.pdf.document import Writer
from publisher.pdf.fonts import MissingGlyph
from publisher.pdf.paper import PAPERS, Paper
from publisher.pdf.sheets import SheetSetter
from publisher.pdf.text import Setter

_MOST_BOOKMARKS = 250  # in a longer list, searching is quicker than scrolling
SheetMaker = Callable[[bool], blocks.Sheet]  # given whether to drop the spare panels


@contextmanager
def _placing_faults(game: Game, fallback: Place, more_files: Iterable[Place] = ()) -> Iterator[None]:
    """Layout does not know where its text came from, so its faults are given a place here."""
    try:
        yield
    except MissingGlyph as missing:
        places = (
            file.on_line(number)
            for file in (*more_files, *reversed((*game.files, *game.book_text.files)))
            for number, line in enumerate(read_lines(file.file), 1)
            if missing.letter.casefold() in line.casefold()
        )
        raise UserError(Problem(next(places, None), missing.message, missing.cure)) from None
    except Fault as fault:
        raise fault.at(fallback) from None


def _write(
    game: Game, setter: Setter, title: str, pages: Iterable[Box], anchors: Iterable[str] | None = ()
) -> Document:
    """With `anchors` None the pages are out of order, and get no links or bookmarks."""
    document = Writer(setter, title, game.manifest.author, frozenset(anchors or ()))
    for page in pages:
        document.add_page(page, navigable=anchors is not None)
    return Document(data=sealed_pdf(document.finish()), format="pdf", pages=document.page_count)


def print_book(
    game: Game, options: tuple[str, ...] = (), paper: str = "a4", booklet: bool = False, flip: str = "short"
) -> Document:
    from publisher.documents.book import Manuscript
    from publisher.pdf.book import BookSetter

    size = half_of(paper, "`booklet=True`") if booklet else PAPERS[paper]
    budget = None if size.is_small else game.book.pages
    setter, cover = Setter(game.theme, game.manifest.language), game.book.cover
    with _placing_faults(game, game.book.place):
        manuscript = Manuscript(game, game.chapters, options)
        book = BookSetter(setter, size, manuscript.whole(), word(game, "page"), first_page=2 if cover else 1)
        flow = book.fitted(budget) if budget else book.for_folding() if booklet else book.free()
        pages = [book.cover(blocks.Figure(cover), manuscript.opening())] if cover else []
        pages += book.pages(flow, game.title)
        if booklet:
            pages += _booklet_filling(game, options, setter, size, -len(pages) % 4)
            printed = _write(game, setter, game.title, imposition.booklet(PAPERS[paper], pages, flip), None)
        else:
            printed = _write(game, setter, game.title, pages, book.numbers)
    return structs.replace(
        printed,
        budget=budget and budget + bool(cover),
        type_size=book.setting.size,
        warnings=(*game.book_text.warnings, *manuscript.problems.warnings),
    )


def _booklet_filling(game: Game, options: tuple[str, ...], setter: Setter, size: Paper, count: int) -> list[Box]:
    """Ruled pages, and a blank sheet at the back where it is easy to copy."""
    sheets = SheetSetter(setter, size, word(game, "continued"))
    sheet = sheets.pages(blank_sheet(game, options, half=True)) if count else []
    sheet = sheet if len(sheet) <= count else []
    notes = blocks.Sheet((blocks.Panel(blocks.Lines(1, True), word(game, "notes")),), "", game.title)
    return sheets.pages(notes) * (count - len(sheet)) + sheet


def print_blank(game: Game, options: tuple[str, ...], layout: SheetLayout) -> Document:
    return _print(game, [partial(blank_sheet, game, options, layout.event)] * layout.up, layout, None)


def print_sheets(party: Party, layout: SheetLayout, progress: Progress | None = None) -> Document:
    def sheets() -> Iterator[SheetMaker]:
        for character in party.characters:
            yield partial(filled_sheet, party, character, layout.event)
            if progress:
                progress(len(party.characters))

    return _print(party.game, sheets(), layout, party)


def _print(game: Game, sheets: Iterable[SheetMaker], layout: SheetLayout, party: Party | None) -> Document:
    layout.check()
    paper, setter = PAPERS[layout.paper], Setter(game.theme, game.manifest.language)
    sheet_setter = SheetSetter(
        setter, paper.half if layout.up == 2 else paper, word(game, "continued"), layout.fillable
    )
    lengths = []
    bookmarked = layout.packet or not party or len(party.characters) <= _MOST_BOOKMARKS

    def set_sheets() -> Iterator[list[Box]]:
        for index, make in enumerate(sheets):
            first, *rest = sheet_setter.pages(sheet := make(layout.up == 2))
            # In a packet the rules are on the back, which a second page would push them off.
            if rest and layout.packet and len(bare := sheet_setter.pages(make(True))) == 1:
                first, *rest = bare
            lengths.append(1 + len(rest))
            first.marks = [(0, 0, Destination(f"@{index}", sheet.name * bookmarked))]
            yield [first, *rest]

    with _placing_faults(game, game.sheet.place, [party.source.root.place] if party and party.source else []):
        pages: Iterable[Box] = (page for sheet in set_sheets() for page in sheet)
        if layout.packet and party:
            from publisher.documents.packet import Packet

            pages = Packet(setter, paper, party, layout.event).pages(set_sheets())
        if layout.up == 2:
            pages = imposition.two_up(paper, pages)
        printed = _write(game, setter, " – ".join(filter(None, [game.title, layout.event])), pages)
    return structs.replace(printed, sheet_pages=tuple(lengths))
