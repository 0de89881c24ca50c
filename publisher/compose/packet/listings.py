"""Composes the tables that have a row for each character: the roster, the pick list and the terminal's summary."""

from typing import NamedTuple

from publisher import shipped
from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.compose.sheet.composer import name_place
from publisher.compose.sheet.entries import compose_entries
from publisher.compose.tables import compose_column, compose_row, replace_undrawable_pips
from publisher.document.sheet import RowDetails
from publisher.document.tables import Table
from publisher.engine.class_pool import class_pick
from publisher.engine.party import Party
from publisher.formula.template import TextTemplate
from publisher.game import model
from publisher.game.game import Game
from publisher.game.yaml.nodes import Scalar
from publisher.richtext.inline import plain

_MOST_WITH_DETAILS = 12  # more would not share a page
_MOST_WITH_NOTES = 8
_LONGEST_CELL = 40  # letters, in the terminal


def class_text(game: Game, piece: model.CharacterList | model.Tent) -> TextTemplate | None:
    """Returns a text that prints the class, for a piece that the game has left as the shipped template has it."""
    step = class_pick(game)
    if step is None or piece.place.folder != shipped.TEMPLATES:
        return None
    return TextTemplate(f"{{{{ {step.pick} }}}}", step.place, game.formula_context)


def _columns_with_class(game: Game, listing: model.CharacterList) -> tuple[model.Column, ...]:
    """Returns a listing's columns. The template's get one for the class, before the last one for the player."""
    if (text := class_text(game, listing)) is None:
        return listing.columns
    (step_name,) = text.names
    *first_columns, player_column = listing.columns
    head = game.conventions.capital(game.word("class") if step_name == "class" else step_name.replace("_", " "))
    column = model.Column(
        place=listing.place, id=Scalar("class"), head=TextTemplate(head, text.place, game.formula_context), text=text
    )
    return (*first_columns, column, player_column)


def listing_table(party: Party, listing: model.CharacterList, most: int | None = None) -> Table:
    """Returns a table with a row for each character, up to `most`. A column is shown if its `when` holds for any."""
    cache = DocumentCache(party.game)
    evaluators = [
        Evaluator.for_character(cache, character, name_place(character)) for character in party.characters[:most]
    ]
    columns = [
        column
        for column in _columns_with_class(party.game, listing)
        if any(evaluator.holds(column.when) for evaluator in evaluators)
    ]
    heads = tuple(compose_column(column, evaluators[0]) for column in columns)
    heads, rows = replace_undrawable_pips(
        columns, heads, [compose_row(columns, evaluator) for evaluator in evaluators], evaluators
    )
    return Table(listing.place, heads, tuple(rows))


def row_details(party: Party, listing: model.CharacterList) -> tuple[RowDetails, ...]:
    """Returns what is printed under each row. A short roster has these even if empty, as room for the GM's notes."""
    has_notes = listing is party.game.packet.roster and len(party.characters) <= _MOST_WITH_NOTES
    if not (listing.details or listing.track or has_notes) or len(party.characters) > _MOST_WITH_DETAILS:
        return ()
    cache = DocumentCache(party.game)
    evaluators = [Evaluator.for_character(cache, character, name_place(character)) for character in party.characters]
    return tuple(
        RowDetails(
            listing.place, compose_entries(listing.details, evaluator), compose_entries(listing.track, evaluator)
        )
        for evaluator in evaluators
    )


class TextTable(NamedTuple):
    """A table of plain texts, for the terminal."""

    heads: list[str]
    rows: list[list[str]]
    right_aligned: list[int]  # the indexes of columns


def roster_as_text(party: Party, most: int) -> TextTable:
    """Returns the first rows of the roster as short texts, without the columns that are only room to write."""
    table = listing_table(party, party.game.packet.roster, most)
    shown = [index for index, column in enumerate(table.columns) if not column.is_blank]
    return TextTable(
        [plain(table.columns[index].head) for index in shown],
        [[" ".join(plain(row[index].text).split())[:_LONGEST_CELL] for index in shown] for row in table.rows],
        [position for position, index in enumerate(shown) if table.columns[index].align != "left"],
    )
