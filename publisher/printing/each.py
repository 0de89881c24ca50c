"""A document for each character, made with one press or one reading of the rules."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from publisher.content.assets import FontFile
from publisher.engine.party import Party
from publisher.output.document import Document
from publisher.printing.options import SheetLayout


def one_by_one(party: Party, format: str, layout: SheetLayout, fonts: Sequence[FontFile]) -> Iterator[Document]:
    alone = (structs.replace(party, characters=(one,)) for one in party.characters)
    if format == "html":
        from publisher.compose.handouts import handouts_of
        from publisher.printing.editions import sheets_page

        return (sheets_page(party.game, [one], layout.event, fonts) for one in handouts_of(party, layout.event))
    if format == "pdf":
        from publisher.printing.press import Press
        from publisher.printing.sheets import print_sheets

        press = Press(party.game, fonts)
        return (print_sheets(press, one, layout) for one in alone)
    from publisher.engine.export import to_data, to_json

    return (Document(data=to_json(to_data(one)), format="json") for one in alone)
