"""A game's book and its decks, as finished documents. Nothing here touches the disk."""

from collections.abc import Iterable

from publisher import limits
from publisher.api import arguments
from publisher.api.arguments import Fonts
from publisher.errors import UsageError
from publisher.game.game import Game
from publisher.output import file_names
from publisher.output.document import Document


def render_book(
    game: Game,
    *,
    format: str = "pdf",
    options: Iterable[str] = (),
    paper: str | None = None,
    booklet: bool = False,
    flip: str | None = None,
    fonts: Fonts = (),
) -> Document:
    """The rulebook, as `pdf`, `html` or `epub`.

    `flip` is the edge, `short` or `long`, on which the printer turns a booklet's sheets.
    """
    format = arguments.word("format", format, ("pdf", "html", "epub"))
    if format != "pdf":
        for_paper = {"booklet=True": booklet, "paper=…": paper is not None, "flip=…": flip is not None}
        if clash := next((argument for argument, is_given in for_paper.items() if is_given), None):
            raise UsageError(f"`{clash}` and `format={format!r}` cannot be combined: it shapes a PDF.", "Drop one.")
        return _for_a_screen(game, format, options, fonts)
    from publisher.build.book import print_book
    from publisher.build.context import BuildContext

    if flip is not None and not arguments.of_kind("booklet", booklet, bool):
        raise UsageError("`flip=…` cannot be used without `booklet=True`.", "Add that, or drop `flip=…`.")
    chosen = arguments.options(game, options)
    is_long = arguments.word("flip", flip or "short", ("short", "long")) == "long"
    press = BuildContext(game, arguments.fonts(fonts))
    printed = print_book(
        press, chosen, arguments.paper(paper, game), ("long" if is_long else "short") if booklet else None
    )
    return printed.named(file_names.of_book(game, booklet))


def _for_a_screen(game: Game, format: str, options: Iterable[str], fonts: Fonts) -> Document:
    from publisher.build.editions import SCREEN_EDITIONS

    chosen = arguments.options(game, options)
    make = SCREEN_EDITIONS[format]
    return make(game, chosen, arguments.fonts(fonts)).named(file_names.of_book(game, False, format))


def render_cards(
    game: Game,
    deck: str | None = None,
    *,
    count: int | None = None,
    seed: str | int | None = None,
    options: Iterable[str] = (),
    paper: str | None = None,
    flip: str = "long",
    fonts: Fonts = (),
) -> Document:
    """A deck, or all of them. `flip` is the edge on which the printer turns the paper, or `none` for no backs."""
    from publisher.build.context import BuildContext
    from publisher.build.decks import DeckRequest, find_decks, print_decks

    chosen = arguments.options(game, options)
    decks = find_decks(game, None if deck is None else arguments.text("deck", deck))
    if (count is not None or seed is not None) and not any(game.decks[name].roll for name in decks):
        message = f"`{'seed' if count is None else 'count'}=…` is for a deck that is rolled, and there is none here."
        raise UsageError(message, "Drop it. For more of each card, give the deck `copies:` in decks.yaml.")
    request = DeckRequest(
        options=chosen,
        seed=arguments.seed(seed),
        count=None if count is None else arguments.number("count", count, 1, limits.COUNT),
    )
    edge = arguments.word("flip", flip, ("long", "short", "none"))
    press = BuildContext(game, arguments.fonts(fonts))
    printed = print_decks(press, decks, request, arguments.paper(paper, game), None if edge == "none" else edge)
    return printed.named(file_names.of_cards(game, deck and decks[0]))
