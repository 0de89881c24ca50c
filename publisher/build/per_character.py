"""Builds a separate file for each character of a party, as a PDF, a web page or JSON."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from publisher.build.sheet_options import SheetOptions
from publisher.engine.party import Party
from publisher.media.assets import FontFile
from publisher.output.document import Document


def documents_per_character(
    party: Party, format: str, options: SheetOptions, fonts: Sequence[FontFile]
) -> Iterator[Document]:
    lone_parties = (structs.replace(party, characters=(character,)) for character in party.characters)
    if format == "html":
        from publisher.build.editions import sheets_page
        from publisher.compose.sheet.phone_sheet import handouts_of

        handouts = handouts_of(party, options.event)
        return (sheets_page(party.game, [handout], options.event, fonts) for handout in handouts)
    if format == "pdf":
        from publisher.build.context import BuildContext
        from publisher.build.sheets import print_sheets

        context = BuildContext(party.game, fonts)  # shared, so that the fonts are read once
        return (print_sheets(context, lone_party, options) for lone_party in lone_parties)
    from publisher.engine.json_export import to_data, to_json

    return (Document(data=to_json(to_data(lone_party)), format="json") for lone_party in lone_parties)
