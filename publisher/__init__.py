"""Publishes a tabletop game's rulebook and character sheets. These are the public names of `docs/api.md`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from publisher.api.books import render_book
    from publisher.api.cards import render_cards
    from publisher.api.check import Report, check
    from publisher.api.dice_odds import dice_odds
    from publisher.api.forms import list_fields
    from publisher.api.games import list_games, load_game, load_manuscript, new_game
    from publisher.api.odds import odds
    from publisher.api.parties import gains, open_party, party_file, roll, unsaved
    from publisher.api.press import ShopFiles, render_for_press
    from publisher.api.rolls import Rolls, render_rolls, roll_on
    from publisher.api.sheets import render_blank, render_each, render_sheets
    from publisher.api.tables import TableSummary, list_tables
    from publisher.engine.character import Character
    from publisher.engine.party import Party
    from publisher.errors import Problem, UsageError, UserError
    from publisher.game.game import Game
    from publisher.output.document import Document
    from publisher.output.save import save

__version__ = "0.2.0"
__all__ = [
    "Character",
    "Document",
    "Game",
    "Party",
    "Problem",
    "Report",
    "Rolls",
    "ShopFiles",
    "TableSummary",
    "UsageError",
    "UserError",
    "check",
    "dice_odds",
    "gains",
    "list_fields",
    "list_games",
    "list_tables",
    "load_game",
    "load_manuscript",
    "new_game",
    "odds",
    "open_party",
    "party_file",
    "render_blank",
    "render_book",
    "render_cards",
    "render_each",
    "render_for_press",
    "render_rolls",
    "render_sheets",
    "roll",
    "roll_on",
    "save",
    "unsaved",
]

# The module that defines each public name.
_NAMES_BY_MODULE = {
    "api.books": ("render_book",),
    "api.cards": ("render_cards",),
    "api.check": ("Report", "check"),
    "api.dice_odds": ("dice_odds",),
    "api.forms": ("list_fields",),
    "api.games": ("list_games", "load_game", "load_manuscript", "new_game"),
    "api.odds": ("odds",),
    "api.parties": ("gains", "open_party", "party_file", "roll", "unsaved"),
    "api.rolls": ("Rolls", "render_rolls", "roll_on"),
    "api.sheets": ("render_blank", "render_each", "render_sheets"),
    "api.press": ("ShopFiles", "render_for_press"),
    "api.tables": ("TableSummary", "list_tables"),
    "game.game": ("Game",),
    "engine.character": ("Character",),
    "engine.party": ("Party",),
    "errors": ("Problem", "UsageError", "UserError"),
    "output.document": ("Document",),
    "output.save": ("save",),
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Imports a public name when it is first used, so that `publish --help` is instant."""
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(f"publisher.{module}"), name)
        raise AttributeError(f"module 'publisher' has no attribute {name!r}")
