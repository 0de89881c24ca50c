"""The public function that prints a game's decks of cards."""

from collections.abc import Iterable

from publisher import limits
from publisher.api import arguments
from publisher.api.arguments import FontPaths
from publisher.build.context import BuildContext
from publisher.build.decks import DeckRequest, find_decks, print_decks
from publisher.errors import UsageError
from publisher.game.game import Game
from publisher.output import file_names
from publisher.output.document import Document


def render_cards(
    game: Game,
    deck: str | None = None,
    *,
    count: int | None = None,
    seed: str | int | None = None,
    options: Iterable[str] = (),
    paper: str | None = None,
    flip: str = "long",
    fonts: FontPaths = (),
) -> Document:
    """Returns one deck, or all the game's decks, as a PDF.

    `flip` is the edge on which the printer turns the paper, or `none` to leave out the backs.
    """
    option_ids = arguments.options(game, options)
    deck_names = find_decks(game, None if deck is None else arguments.text("deck", deck))
    if (count is not None or seed is not None) and not any(game.decks[name].roll for name in deck_names):
        message = f"`{'seed' if count is None else 'count'}=…` is for a deck that is rolled, and there is none here."
        raise UsageError(message, "Drop it. For more of each card, give the deck `copies:` in decks.yaml.")
    request = DeckRequest(
        options=option_ids,
        seed=arguments.seed(seed),
        count=None if count is None else arguments.number("count", count, 1, limits.COUNT),
    )
    edge = arguments.one_of("flip", flip, ("long", "short", "none"))
    context = BuildContext(game, arguments.fonts(fonts))
    document = print_decks(context, deck_names, request, arguments.paper(paper, game), None if edge == "none" else edge)
    return document.named(file_names.cards_name(game, deck and deck_names[0]))
