"""A document for each character, made with one press or one reading of the rules."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from publisher.build.sheet_options import SheetOptions
from publisher.engine.party import Party
from publisher.media.assets import FontFile
from publisher.output.document import Document


def documents_per_character(
    party: Party, format: str, layout: SheetOptions, fonts: Sequence[FontFile]
) -> Iterator[Document]:
    alone = (structs.replace(party, characters=(one,)) for one in party.characters)
    if format == "html":
        from publisher.build.editions import sheets_page
        from publisher.compose.sheet.phone_sheet import handouts_of

        return (sheets_page(party.game, [one], layout.event, fonts) for one in handouts_of(party, layout.event))
    if format == "pdf":
        from publisher.build.context import BuildContext
        from publisher.build.sheets import print_sheets

        press = BuildContext(party.game, fonts)
        return (print_sheets(press, one, layout) for one in alone)
    from publisher.engine.json_export import to_data, to_json

    return (Document(data=to_json(to_data(one)), format="json") for one in alone)
