"""Tables with a row for each character: the roster, the pick list and the terminal's summary."""

from publisher.content import model
from publisher.documents.filling import Filler, column_block
from publisher.engine.batch import Batch
from publisher.pdf import blocks


def listing_table(batch: Batch, listing: model.Listing, most: int | None = None) -> blocks.Table:
    """A column is shown if its `when` holds for anyone."""
    characters = batch.characters[:most]
    columns = [
        column
        for column in listing.columns
        if any(Filler(character.focus()).holds(column.when) for character in characters)
    ]
    fill = Filler(characters[0].focus())
    heads = tuple(column_block(column, fill.text(column.head), None) for column in columns)
    rows = tuple(Filler(character.focus()).cells(columns) for character in characters)
    return blocks.Table(heads, rows, place=listing.place)
