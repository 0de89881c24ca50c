"""Characters, or nobody, on sheets. Nothing here touches the disk."""

from collections.abc import Iterable

from publisher.api import arguments
from publisher.api.arguments import Fonts
from publisher.api.parties import at_event
from publisher.build.sheet_options import PIECES, SHEET_FORMATS, SheetOptions
from publisher.engine.party import Party
from publisher.engine.roll_party import Progress
from publisher.errors import UsageError
from publisher.game.game import Game
from publisher.output import file_names
from publisher.output.document import Document


def _layout(
    paper: str, packet: bool, up: int, fillable: bool, event: str, cards: bool = False, pieces: Iterable[str] = ()
) -> SheetOptions:
    asked = {arguments.word("pieces", piece, PIECES) for piece in arguments.listed("pieces", pieces)}
    layout = SheetOptions(
        paper=paper,
        packet=arguments.of_kind("packet", packet, bool) or bool(asked),
        pieces=tuple(piece for piece in PIECES if piece in asked),
        up=arguments.number("up", up, 1, 4),
        fillable=arguments.of_kind("fillable", fillable, bool),
        event=arguments.text("event", event),
        cards=arguments.of_kind("cards", cards, bool),
    )
    layout.check()
    return layout


def _format(format: str, formats: tuple[str, ...], layout: SheetOptions, paper: str | None) -> str:
    format = arguments.word("format", format, formats)
    layout.check(format)
    if format == "html" and paper is not None:
        raise UsageError("`paper=…` and `format='html'` cannot be combined: it shapes a PDF.", "Drop one.")
    return format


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
    fonts: Fonts = (),
    progress: Progress | None = None,
) -> Document:
    """Everyone's sheets as `pdf` or `html`, or their numbers as `json`. `pieces` are some of a packet's.

    Without an `event`, the one in the party's file is printed.
    """
    party = at_event(party, event)
    layout = _layout(arguments.paper(paper, party.game), packet, up, fillable, party.event, cards, pieces)
    name = file_names.of_sheets(party, layout.packet, layout.fillable, layout.up, layout.cards, layout.pieces)
    format = _format(format, SHEET_FORMATS, layout if event else layout._replace(event=""), paper)
    if format == "html":
        from publisher.build.editions import sheets_page
        from publisher.compose.sheet.phone_sheet import handouts_of

        handouts = handouts_of(party, layout.event, progress)
        return sheets_page(party.game, handouts, layout.event, arguments.fonts(fonts)).named(f"{name}.html")
    if format == "pdf":
        from publisher.build.context import BuildContext
        from publisher.build.sheets import print_sheets

        return print_sheets(BuildContext(party.game, arguments.fonts(fonts)), party, layout, progress).named(
            f"{name}.pdf"
        )
    from publisher.engine.json_export import to_data, to_json

    return Document(data=to_json(to_data(party)), format="json", name=f"{name}.json")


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
    fonts: Fonts = (),
    progress: Progress | None = None,
) -> list[Document]:
    """As `render_sheets`, with a document for each character. Of a packet, each has their own pieces."""
    from publisher.build.per_character import documents_per_character

    party = at_event(party, event)
    layout = _layout(arguments.paper(paper, party.game), packet, up, fillable, party.event, cards, pieces)
    format = _format(format, SHEET_FORMATS, layout if event else layout._replace(event=""), paper)
    documents = []
    made = documents_per_character(party, format, layout.for_one(), arguments.fonts(fonts))
    for document, name in zip(made, file_names.of_each(party), strict=True):
        documents.append(document.named(f"{name}.{format}"))
        if progress:
            progress(len(party.characters))
    return documents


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
    fonts: Fonts = (),
) -> Document:
    """The sheet with nobody on it; or one for each of `classes`, with all that depends on the class alone filled in."""
    from publisher.compose.sheet.classes import find_class
    from publisher.formula.format_value import key_of

    chosen = arguments.options(arguments.playable(game), options)
    found = [find_class(game, chosen, name) for name in arguments.texts("classes", classes)]
    layout = _layout(arguments.paper(paper, game), False, up, fillable, event)
    name = file_names.of_blank(game, fillable, up, "-".join(map(key_of, found)))
    if _format(format, ("pdf", "html"), layout, paper) == "html":
        from publisher.build.editions import sheets_page
        from publisher.compose.sheet.phone_sheet import blank_handouts

        handouts = blank_handouts(game, chosen, found, layout.event)
        return sheets_page(game, handouts, layout.event, arguments.fonts(fonts)).named(f"{name}.html")
    from publisher.build.context import BuildContext
    from publisher.build.sheets import print_blank

    printed = print_blank(BuildContext(game, arguments.fonts(fonts)), chosen, layout, found)
    return printed.named(f"{name}.pdf")
