"""Describes a game to the preview's web page: which views it has, and the choices for each control."""

from publisher.compose.cards.decks import is_personal
from publisher.engine.class_pool import class_rows
from publisher.errors import Fault, UserError
from publisher.game.game import Game
from publisher.preview.views import rollable_names
from publisher.sanitize import mask_control_characters


def game_data(game: Game, *, has_party_file: bool) -> dict[str, object]:
    """Returns the game's description, for sending as JSON."""
    try:
        classes = class_rows(game)
    except (Fault, UserError):  # rolling will say what is wrong, and where
        classes = {}
    decks = [name for name, deck in game.decks.items() if not is_personal(game, deck)]
    rollable = rollable_names(game)
    has_view = {
        "book": True,
        "pregens": not game.is_manuscript,
        "party": has_party_file,
        "cards": bool(decks),
        "rolls": bool(rollable),
    }
    return {
        "title": game.title,
        "paper": game.paper,
        "views": [view for view in has_view if has_view[view]],
        "levels": list(game.levels),
        "level_word": game.level_word,
        "classes": [{"id": class_id, "name": name} for class_id, name in classes.items()],
        "decks": list(map(_menu_item, decks)),
        "rollable": list(map(_menu_item, rollable)),
        "options": [
            {"id": str(option.id), "name": option.name.plain_words or str(option.id)}
            for option in game.manifest.options
        ],
    }


def _menu_item(name: str) -> dict[str, str]:
    return {"id": str(name), "name": mask_control_characters(name[:1].upper() + name[1:]).replace("_", " ")}
