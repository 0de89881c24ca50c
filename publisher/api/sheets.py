"""The public functions that print character sheets, filled or blank."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from publisher.api import arguments
from publisher.api.arguments import FontPaths
from publisher.api.parties import with_event
from publisher.build.sheet_options import PIECES, SheetOptions
from publisher.engine.party import Party
from publisher.engine.roll_party import Progress
from publisher.errors import UsageError
from publisher.game.game import Game
from publisher.media.assets import FontFile
from publisher.output import file_names
from publisher.output.document import Document
from publisher.output.formats import BLANK_SHEET_FORMATS, SHEET_FORMATS, default_suffix


def render_sheets(
    party: Party,
    *,
    format: str = "pdf",
    paper: str | None = None,
    packet: bool = False,
    pieces: Iterable[str] = (),
    up: int = 1,
    fillable: bool = False,
    event: str | None = None,
    cards: bool = False,
    fonts: FontPaths = (),
    progress: Progress | None = None,
) -> Document:
    """Returns one document with everyone's sheets, in `pdf` or `html`, or with their numbers, in `json`.

    `pieces` names some of a packet's pieces. Without an `event`, the one in the party's file is printed.
    """
    party = with_event(party, event)
    layout = _sheet_options(
        party.game, paper=paper, up=up, fillable=fillable, event=party.event, packet=packet, pieces=pieces, cards=cards
    )
    format = _checked_format(format, SHEET_FORMATS, layout, has_paper=paper is not None, has_event=bool(event))
    font_files = () if format == "json" else arguments.fonts(fonts)
    (document,) = _sheet_documents(party, format, layout, font_files, each=False, progress=progress)
    return document.named(file_names.sheets_stem(party, layout.words_in_file_name) + default_suffix(format))


def render_each(
    party: Party,
    *,
    format: str = "pdf",
    paper: str | None = None,
    packet: bool = False,
    pieces: Iterable[str] = (),
    up: int = 1,
    fillable: bool = False,
    event: str | None = None,
    cards: bool = False,
    fonts: FontPaths = (),
    progress: Progress | None = None,
) -> list[Document]:
    """Returns a document for each character, as `render_sheets` makes it. Of a packet, each has their own pieces."""
    party = with_event(party, event)
    layout = _sheet_options(
        party.game, paper=paper, up=up, fillable=fillable, event=party.event, packet=packet, pieces=pieces, cards=cards
    )
    format = _checked_format(format, SHEET_FORMATS, layout, has_paper=paper is not None, has_event=bool(event))
    unnamed = _sheet_documents(party, format, layout.for_one(), arguments.fonts(fonts), each=True)
    documents = []
    for document, stem in zip(unnamed, file_names.character_stems(party), strict=True):
        documents.append(document.named(stem + default_suffix(format)))
        if progress:
            progress(len(party.characters))
    return documents


def _sheet_documents(
    party: Party,
    format: str,
    layout: SheetOptions,
    fonts: tuple[FontFile, ...],
    *,
    each: bool,
    progress: Progress | None = None,
) -> Iterator[Document]:
    """Yields one document for the whole party, or one for `each` character."""
    if format == "html":
        from publisher.build.editions import sheets_page
        from publisher.compose.sheet.phone_sheet import handouts_of

        handouts = handouts_of(party, layout.event, progress)
        groups = ([handout] for handout in handouts) if each else [handouts]
        return (sheets_page(party.game, group, layout.event, fonts) for group in groups)
    parties = [structs.replace(party, characters=(character,)) for character in party.characters] if each else [party]
    if format == "pdf":
        from publisher.build.context import BuildContext
        from publisher.build.sheets import print_sheets

        context = BuildContext(party.game, fonts)  # shared, so that the fonts are read once
        return (print_sheets(context, group, layout, progress) for group in parties)
    from publisher.engine.json_export import to_data, to_json

    return (Document(data=to_json(to_data(group)), format="json") for group in parties)


def render_blank(
    game: Game,
    *,
    format: str = "pdf",
    classes: Iterable[str] = (),
    options: Iterable[str] = (),
    paper: str | None = None,
    up: int = 1,
    fillable: bool = False,
    event: str = "",
    fonts: FontPaths = (),
) -> Document:
    """Returns a blank sheet, or one for each of `classes` with all that depends on the class alone filled in."""
    from publisher.compose.sheet.classes import find_class
    from publisher.formula.format_value import key_of

    option_ids = arguments.options(arguments.playable_game(game), options)
    class_rows = [find_class(game, option_ids, name) for name in arguments.texts("classes", classes)]
    layout = _sheet_options(game, paper=paper, up=up, fillable=fillable, event=event)
    format = _checked_format(format, BLANK_SHEET_FORMATS, layout, has_paper=paper is not None, has_event=bool(event))
    if format == "pdf":
        from publisher.build.context import BuildContext
        from publisher.build.sheets import print_blank

        document = print_blank(BuildContext(game, arguments.fonts(fonts)), option_ids, layout, class_rows)
    else:
        from publisher.build.editions import sheets_page
        from publisher.compose.sheet.phone_sheet import blank_handouts

        handouts = blank_handouts(game, option_ids, class_rows, layout.event)
        document = sheets_page(game, handouts, layout.event, arguments.fonts(fonts))
    stem = file_names.blank_sheet_stem(game, list(map(key_of, class_rows)), layout.words_in_file_name)
    return document.named(stem + default_suffix(format))


def _sheet_options(
    game: Game,
    *,
    paper: str | None,
    up: int,
    fillable: bool,
    event: str,
    packet: bool = False,
    pieces: Iterable[str] = (),
    cards: bool = False,
) -> SheetOptions:
    """Checks the arguments that say how sheets are laid out, each alone and all together."""
    paper = arguments.paper(paper, game)
    named_pieces = {arguments.one_of("pieces", piece, PIECES) for piece in arguments.comma_separated("pieces", pieces)}
    layout = SheetOptions(
        paper=paper,
        packet=arguments.flag("packet", packet) or bool(named_pieces),
        pieces=tuple(piece for piece in PIECES if piece in named_pieces),
        up=arguments.number("up", up, 1, 4),
        fillable=arguments.flag("fillable", fillable),
        event=arguments.text("event", event),
        cards=arguments.flag("cards", cards),
    )
    layout.check()
    return layout


def _checked_format(
    format: str, allowed: tuple[str, ...], layout: SheetOptions, *, has_paper: bool, has_event: bool
) -> str:
    """Returns the format, if it can show all that the caller asked for. A party file's own event is no obstacle."""
    format = arguments.one_of("format", format, allowed)
    (layout if has_event else layout._replace(event="")).check(format)
    if format == "html" and has_paper:
        raise UsageError("`paper=…` and `format='html'` cannot be combined: it shapes a PDF.", "Drop one.")
    return format
