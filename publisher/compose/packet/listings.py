"""Tables with a row for each character: the roster, the pick list and the terminal's summary."""

from typing import NamedTuple

from publisher import shipped
from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.compose.sheet.composer import name_place
from publisher.compose.sheet.entries import compose_entries
from publisher.compose.tables import compose_column, compose_row, replace_undrawable_pips
from publisher.document.sheet import RowDetails
from publisher.document.tables import Table
from publisher.engine.party import Party
from publisher.engine.plan import class_pick
from publisher.formula.template import TextTemplate
from publisher.game import model
from publisher.game.game import Game
from publisher.game.yaml.nodes import Scalar
from publisher.richtext.inline import plain

_MOST_DOSSIERS = 12  # more would not share a page
_MOST_WITH_NOTES = 8
_LONGEST_CELL = 40  # letters, in the terminal


def class_text(game: Game, piece: model.CharacterList | model.Tent) -> TextTemplate | None:
    """A character's class, for a piece of the packet that the game has left as the template has it."""
    step = class_pick(game)
    if step is None or piece.place.folder != shipped.TEMPLATES:
        return None
    return TextTemplate(f"{{{{ {step.pick} }}}}", step.place, game.formula_context)


def _with_class(game: Game, listing: model.CharacterList) -> tuple[model.Column, ...]:
    if (text := class_text(game, listing)) is None:
        return listing.columns
    (name,), (*first, player) = text.names, listing.columns
    head = game.conventions.capital(game.word("class") if name == "class" else name.replace("_", " "))
    column = model.Column(
        place=listing.place, id=Scalar("class"), head=TextTemplate(head, text.place, game.formula_context), text=text
    )
    return (*first, column, player)


def listing_table(party: Party, listing: model.CharacterList, most: int | None = None) -> Table:
    """A column is shown if its `when` holds for anyone."""
    cache = DocumentCache(party.game)
    fillers = [
        Evaluator.for_character(cache, character, name_place(character)) for character in party.characters[:most]
    ]
    columns = [
        column for column in _with_class(party.game, listing) if any(fill.holds(column.when) for fill in fillers)
    ]
    heads = tuple(compose_column(column, fillers[0]) for column in columns)
    heads, rows = replace_undrawable_pips(columns, heads, [compose_row(columns, fill) for fill in fillers], fillers)
    return Table(listing.place, heads, tuple(rows))


def dossiers(party: Party, listing: model.CharacterList) -> tuple[RowDetails, ...]:
    """A small roster with nothing else to say has room for the GM's notes."""
    has_notes = listing is party.game.packet.roster and len(party.characters) <= _MOST_WITH_NOTES
    if not (listing.details or listing.track or has_notes) or len(party.characters) > _MOST_DOSSIERS:
        return ()
    cache = DocumentCache(party.game)
    fillers = [Evaluator.for_character(cache, character, name_place(character)) for character in party.characters]
    return tuple(
        RowDetails(listing.place, compose_entries(listing.details, fill), compose_entries(listing.track, fill))
        for fill in fillers
    )


class TextTable(NamedTuple):
    heads: list[str]
    rows: list[list[str]]
    right_aligned: list[int]


def roster_as_text(party: Party, most: int) -> TextTable:
    """The roster as short plain texts, without its room to write."""
    table = listing_table(party, party.game.packet.roster, most)
    shown = [index for index, column in enumerate(table.columns) if not column.is_blank]
    return TextTable(
        [plain(table.columns[index].head) for index in shown],
        [[" ".join(plain(row[index].text).split())[:_LONGEST_CELL] for index in shown] for row in table.rows],
        [at for at, index in enumerate(shown) if table.columns[index].align != "left"],
    )
