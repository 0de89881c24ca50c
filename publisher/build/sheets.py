"""Prints character sheets as a PDF: blank or filled, one or several to a page, alone or in a packet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from msgspec import structs

from publisher import shipped
from publisher.build.context import BookmarkedPages, BuildContext, as_part
from publisher.build.sheet_options import SheetOptions
from publisher.compose.sheet.composer import SheetComposer
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.engine.roll_party import Progress
from publisher.errors import Place, Problem
from publisher.export.pdf.writer import PdfHalf, PdfWriter
from publisher.layout import imposition
from publisher.layout.frame import Frame
from publisher.layout.paper import Paper
from publisher.layout.sheet.setter import SheetSetter
from publisher.output.document import Document

_MAX_BOOKMARKS = 250  # in a longer list, searching is quicker than scrolling


class _FilledSheets:
    """A party's sheets are composed and laid out on demand, and their page counts and warnings are collected."""

    def __init__(self, context: BuildContext, party: Party, options: SheetOptions) -> None:
        self.party, self.options = party, options
        self.page_counts: list[int] = []
        self.warnings: list[Problem] = []
        self._composer = SheetComposer(context.game, options.event, options.fillable)
        self._setter = _sheet_setter(context, options)

    def lay_out(self, characters: Sequence[Character], progress: Progress | None = None) -> Iterator[BookmarkedPages]:
        for character in characters:
            sheet = self._composer.filled(self.party, character, is_compact=self.options.up > 1)
            pages = self._setter.pages(sheet)
            # In a packet the rules are on the back, which a second page would push them off.
            if len(pages) > 1 and self.options.is_duplex:
                compact = self._setter.pages(self._composer.filled(self.party, character, is_compact=True))
                pages = compact if len(compact) == 1 else pages
            self.page_counts.append(len(pages))
            self.warnings += sheet.warnings
            yield BookmarkedPages(sheet.name, pages)
            if progress:
                progress(len(characters))


class _SecondHalf(NamedTuple):
    """What the second process sends back when a large party is printed by two."""

    pdf: PdfHalf
    page_counts: list[int]
    warnings: tuple[Problem, ...]


def print_sheets(
    context: BuildContext, party: Party, options: SheetOptions, progress: Progress | None = None
) -> Document:
    """Returns a party's sheets, with the other pages of a packet and the characters' cards if those are asked for."""
    if _is_worth_two_processes(context, party, options):
        return _print_in_halves(context, party, options, progress)
    sheets, characters = _FilledSheets(context, party, options), party.characters
    if options.packet:
        from publisher.build.packet import packet_pages

        characters = tuple(character for table in party.tables for character in table.characters)
        pages = packet_pages(context, party, options, sheets.lay_out(characters, progress))
    else:
        has_bookmarks = len(characters) <= _MAX_BOOKMARKS
        pages = (
            page
            for sheet in sheets.lay_out(characters, progress)
            for page in as_part(sheet.pages, sheet.bookmark if has_bookmarks else "")
        )
    records = _form_records(party, characters) if options.fillable else []
    subject, card_owners = context.game.word("sheets"), party if options.cards else None
    document = _impose_and_write(context, options, pages, subject, card_owners, records)
    too_long = _quarter_page_warning(context.game.sheet.place, options, max(sheets.page_counts, default=1))
    warnings = (*document.warnings, *too_long, *sheets.warnings)
    return structs.replace(document, sheet_pages=tuple(sheets.page_counts), warnings=warnings)


def print_blank(
    context: BuildContext, game_options: tuple[str, ...], options: SheetOptions, classes: Sequence[object] = ()
) -> Document:
    """Returns a blank sheet for each class, or one for no class. Copies fill a page that holds several."""
    composer, setter = SheetComposer(context.game, options.event), _sheet_setter(context, options)
    pages, longest, sheet_warnings = [], 1, list[Problem]()
    for character_class in classes or [None]:
        sheet = composer.blank(game_options, options.up > 1, character_class)
        sheet_pages = setter.pages(sheet)
        pages += [page for _ in range(options.up) for page in as_part(sheet_pages, sheet.name)]
        longest = max(longest, len(sheet_pages))
        sheet_warnings += sheet.warnings
    document = _impose_and_write(context, options, pages, context.game.word("blank_sheet"))
    too_long = _quarter_page_warning(context.game.sheet.place, options, longest)
    return structs.replace(document, warnings=(*document.warnings, *too_long, *sheet_warnings))


def _sheet_setter(context: BuildContext, options: SheetOptions) -> SheetSetter:
    return SheetSetter(
        context.typesetter,
        imposition.n_up_page_size(Paper.named(options.paper), options.up),
        continued=context.game.word("continued"),
        is_fillable=options.fillable,
        overlap=imposition.n_up_overlap(options.up),
    )


def _impose_and_write(
    context: BuildContext,
    options: SheetOptions,
    pages: Iterable[Frame],
    subject: str,
    card_owners: Party | None = None,
    records: Sequence[bytes] = (),
) -> Document:
    """Puts the sheets on the paper, adds the cards of any `card_owners`, and writes the PDF."""
    if options.up > 1:
        if not records:  # which go by the order of the sheets
            pages = imposition.group_by_orientation(pages, options.up)
        pages = imposition.n_up(Paper.named(options.paper), pages, options.up)
    is_duplex, card_count = options.is_duplex, 0
    if card_owners:
        from publisher.build.decks import party_cards

        cards = party_cards(card_owners, is_duplex)
        if cards.is_duplex and not is_duplex:  # so each sheet needs a blank back
            pages = (side for page in pages for side in (page, Frame(page.width, page.height)))
        pages = chain(pages, cards.pages(context, options.paper))
        is_duplex, card_count = cards.is_duplex, len(cards.cards)
    document = context.write(pages, subject, "long" if is_duplex else "one side", options.event, records=records)
    return structs.replace(document, cards=card_count, flip="long" if is_duplex else None)


def _quarter_page_warning(sheet_place: Place, options: SheetOptions, most_pages: int) -> list[Problem]:
    """Returns a warning if sheets are printed four to a page and one takes more than its quarter."""
    if options.up < 4 or most_pages == 1:
        return []
    message = f"This sheet does not fit a quarter of a page, so it runs on: the longest takes {most_pages} quarters."
    if sheet_place.folder.is_relative_to(shipped.GAMES) or sheet_place.folder == shipped.TEMPLATES:
        return [Problem(None, message, "Use `up=2`.")]  # the sheet is not the user's to change
    return [Problem(sheet_place, message, "Use `up=2`, or mark the panels that can be left out with `spare: yes`.")]


def _form_records(party: Party, characters: Sequence[Character]) -> list[bytes]:
    """Returns the hidden data that each character's fillable sheet carries."""
    from publisher.party.save import sheet_record

    return [sheet_record(party, character) for character in characters]


def _is_worth_two_processes(context: BuildContext, party: Party, options: SheetOptions) -> bool:
    """Returns whether the sheets are many and plain. Two halves share nothing, and a picture must be stored once."""
    is_plain = options.up == 1 and not (options.packet or options.fillable or options.cards)
    if not is_plain or len(party.characters) <= _MAX_BOOKMARKS:
        return False
    (first,) = _FilledSheets(context, party, options).lay_out(party.characters[:1])
    return not any(map(_has_a_picture, first.pages))


def _has_a_picture(frame: Frame) -> bool:
    return frame.picture is not None or any(_has_a_picture(child.frame) for child in frame.children)


def _print_in_halves(context: BuildContext, party: Party, options: SheetOptions, progress: Progress | None) -> Document:
    from publisher.parallel import run_both

    middle, second_context = len(party.characters) // 2, context.fresh_copy()

    def draw(context: BuildContext, characters: Sequence[Character], half: int) -> tuple[PdfWriter, _FilledSheets]:
        sheets = _FilledSheets(context, party, options)
        laid_out = sheets.lay_out(characters, None if half else progress)
        pages = (page for sheet in laid_out for page in as_part(sheet.pages))
        return context.draw(pages, context.game.word("sheets"), "one side", options.event, half=half), sheets

    def draw_second_half() -> _SecondHalf:
        writer, sheets = draw(second_context, party.characters[middle:], 1)
        return _SecondHalf(
            writer.finish_half(), sheets.page_counts, (*sheets.warnings, *second_context.warnings(writer))
        )

    first_half, second = run_both(lambda: draw(context, party.characters[:middle], 0), draw_second_half)
    writer, first = first_half
    writer.merge_half(second.pdf)
    document = context.finish(writer)
    return structs.replace(
        document,
        sheet_pages=(*first.page_counts, *second.page_counts),
        warnings=tuple(dict.fromkeys((*document.warnings, *first.warnings, *second.warnings))),
    )
