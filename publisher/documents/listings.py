"""Tables with a row for each character: the roster, the pick list and the terminal's summary."""

from typing import NamedTuple

from publisher.content import model
from publisher.documents.filling import Filler, column_block
from publisher.engine.party import Party
from publisher.language import markup
from publisher.pdf import blocks


def listing_table(party: Party, listing: model.Listing, most: int | None = None) -> blocks.Table:
    """A column is shown if its `when` holds for anyone."""
    characters = party.characters[:most]
    columns = [
        column
        for column in listing.columns
        if any(Filler(character.scope()).holds(column.when) for character in characters)
    ]
    fill = Filler(characters[0].scope())
    heads = tuple(column_block(column, fill.text(column.head), None) for column in columns)
    rows = tuple(Filler(character.scope()).cells(columns) for character in characters)
    return blocks.Table(heads, rows, place=listing.place)


class Summary(NamedTuple):
    heads: list[str]
    rows: list[list[str]]
    right_aligned: list[int]


def summary(party: Party, most: int) -> Summary:
    """The roster as short plain texts, without its room to write."""
    table = listing_table(party, party.game.packet.roster, most)
    shown = [index for index, column in enumerate(table.columns) if not column.blank]
    return Summary(
        [markup.plain(table.columns[index].head) for index in shown],
        [[" ".join(markup.plain(row[index][0]).split())[:40] for index in shown] for row in table.rows],
        [at for at, index in enumerate(shown) if table.columns[index].align != "left"],
    )
