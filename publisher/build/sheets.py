"""Prints sheets: blank, filled, or in a packet."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec import structs

from publisher import shipped
from publisher.build.context import BuildContext, as_part
from publisher.build.sheet_options import SheetOptions
from publisher.compose.sheet.composer import SheetComposer
from publisher.engine.character import Character
from publisher.engine.party import Party
from publisher.engine.roll_party import Progress
from publisher.errors import Problem
from publisher.export.pdf.writer import PdfHalf, PdfWriter
from publisher.layout import imposition
from publisher.layout.frame import Frame
from publisher.layout.paper import Paper
from publisher.layout.sheet.setter import SheetSetter
from publisher.output.document import Document

_MOST_BOOKMARKS = 250  # in a longer list, searching is quicker than scrolling


def _setter(press: BuildContext, layout: SheetOptions) -> SheetSetter:
    paper = imposition.n_up_page_size(Paper.named(layout.paper), layout.up)
    return SheetSetter(
        press.typesetter,
        paper,
        press.game.word("continued"),
        layout.fillable,
        overlap=imposition.n_up_overlap(layout.up),
    )


def _write(
    press: BuildContext,
    layout: SheetOptions,
    pages: Iterable[Frame],
    subject: str,
    party: Party | None = None,
    records: Sequence[bytes] = (),
) -> Document:
    """With a party, their cards follow."""
    if layout.up > 1 and not records:  # which go by the order of the sheets
        pages = imposition.group_by_orientation(pages, layout.up)
    if layout.up > 1:
        pages = imposition.n_up(Paper.named(layout.paper), pages, layout.up)
    is_duplex, count = layout.is_duplex, 0
    if party:
        from publisher.build.decks import OwnCards

        own = OwnCards(press, party, is_duplex)
        if own.is_duplex and not is_duplex:
            pages = (side for page in pages for side in (page, Frame(page.width, page.height)))
        pages, is_duplex, count = chain(pages, own.pages(layout.paper)), own.is_duplex, len(own.cards)
    printed = press.write(
        pages, press.game.word(subject), "long" if is_duplex else "one side", layout.event, records=records
    )
    return structs.replace(printed, cards=count, flip="long" if is_duplex else None)


def _told_if_cramped(printed: Document, press: BuildContext, layout: SheetOptions, longest: int) -> Document:
    if layout.up < 4 or longest == 1:
        return printed
    message = f"This sheet does not fit a quarter of a page, so it runs on: the longest takes {longest} quarters."
    place = press.game.sheet.place
    if place.folder.is_relative_to(shipped.GAMES) or place.folder == shipped.TEMPLATES:  # not the user's to change
        warning = Problem(None, message, "Use `up=2`.")
    else:
        warning = Problem(place, message, "Use `up=2`, or mark the panels that can be left out with `spare: yes`.")
    return structs.replace(printed, warnings=(*printed.warnings, warning))


def print_blank(
    press: BuildContext, options: tuple[str, ...], layout: SheetOptions, classes: Sequence[object] = ()
) -> Document:
    """One of each class, or one of none. Copies fill a page that holds several."""
    composer, setter = SheetComposer(press.game, layout.event), _setter(press, layout)
    pages, longest, warnings = [], 1, list[Problem]()
    for of_class in classes or [None]:
        sheet = composer.blank(options, layout.up > 1, of_class)
        own = setter.pages(sheet)
        pages += [page for _ in range(layout.up) for page in as_part(own, sheet.name)]
        longest = max(longest, len(own))
        warnings += sheet.warnings
    printed = _told_if_cramped(_write(press, layout, pages, "blank_sheet"), press, layout, longest)
    return structs.replace(printed, warnings=(*printed.warnings, *warnings))


class _Sheets:
    """The name and the pages of each character's sheet, made as they are asked for."""

    def __init__(self, press: BuildContext, party: Party, layout: SheetOptions) -> None:
        self.party, self.layout = party, layout
        self.lengths: list[int] = []  # in pages, of those made so far
        self.warnings: list[Problem] = []
        self.composer, self.setter = SheetComposer(press.game, layout.event, layout.fillable), _setter(press, layout)

    def of(
        self, characters: Sequence[Character], progress: Progress | None = None
    ) -> Iterator[tuple[str, list[Frame]]]:
        composer, setter, party, layout = self.composer, self.setter, self.party, self.layout
        for character in characters:
            sheet = composer.filled(party, character, is_compact=layout.up > 1)
            pages = setter.pages(sheet)
            # In a packet the rules are on the back, which a second page would push them off.
            if len(pages) > 1 and layout.is_duplex:
                compact = setter.pages(composer.filled(party, character, is_compact=True))
                pages = compact if len(compact) == 1 else pages
            self.lengths.append(len(pages))
            self.warnings += sheet.warnings
            yield sheet.name, pages
            if progress:
                progress(len(characters))


def _records(party: Party, characters: Sequence[Character]) -> list[bytes]:
    """What their fillable sheets carry."""
    from publisher.party.save import sheet_record

    return [sheet_record(party, character) for character in characters]


def _has_a_picture(frame: Frame) -> bool:
    return frame.picture is not None or any(_has_a_picture(child.frame) for child in frame.children)


def _is_worth_halving(press: BuildContext, party: Party, layout: SheetOptions) -> bool:
    """Halves share nothing, and a picture must be stored once."""
    is_plain = layout.up == 1 and not (layout.packet or layout.fillable or layout.cards)
    if not is_plain or len(party.characters) <= _MOST_BOOKMARKS:
        return False
    ((_, pages),) = _Sheets(press, party, layout).of(party.characters[:1])
    return not any(map(_has_a_picture, pages))


def _in_halves(press: BuildContext, party: Party, layout: SheetOptions, progress: Progress | None) -> Document:
    from publisher.parallel import both

    middle, other = len(party.characters) // 2, press.fresh_copy()

    def drawn(own: BuildContext, characters: Sequence[Character], turn: int) -> tuple[PdfWriter, _Sheets]:
        sheets = _Sheets(own, party, layout)
        pages = (page for _, one in sheets.of(characters, None if turn else progress) for page in as_part(one, ""))
        return own.draw(pages, own.game.word("sheets"), "one side", layout.event, half=turn), sheets

    def second_half() -> tuple[PdfHalf, list[int], tuple[Problem, ...]]:
        writer, sheets = drawn(other, party.characters[middle:], 1)
        return writer.finish_half(), sheets.lengths, (*sheets.warnings, *other.warnings(writer))

    (writer, first), (half, more, warnings) = both(lambda: drawn(press, party.characters[:middle], 0), second_half)
    writer.merge_half(half)
    printed = press.finish(writer)
    return structs.replace(
        printed,
        sheet_pages=(*first.lengths, *more),
        warnings=tuple(dict.fromkeys((*printed.warnings, *first.warnings, *warnings))),
    )


def print_sheets(press: BuildContext, party: Party, layout: SheetOptions, progress: Progress | None = None) -> Document:
    if _is_worth_halving(press, party, layout):
        return _in_halves(press, party, layout, progress)
    sheets = _Sheets(press, party, layout)
    in_order = [one for table in party.tables for one in table.characters] if layout.packet else party.characters
    each = sheets.of(in_order, progress)
    if layout.packet:
        from publisher.build.packet import packet_pages

        pages = packet_pages(press, party, layout, each)
    else:
        has_bookmarks = len(party.characters) <= _MOST_BOOKMARKS
        pages = (page for name, own in each for page in as_part(own, name if has_bookmarks else ""))
    records = _records(party, in_order) if layout.fillable else []
    printed = _write(press, layout, pages, "sheets", party if layout.cards else None, records)
    printed = _told_if_cramped(printed, press, layout, max(sheets.lengths, default=1))
    return structs.replace(printed, sheet_pages=tuple(sheets.lengths), warnings=(*printed.warnings, *sheets.warnings))
