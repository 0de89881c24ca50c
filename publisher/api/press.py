"""A book as the two files that a print shop takes."""

from collections.abc import Iterable

from publisher.api import arguments
from publisher.api.arguments import Fonts
from publisher.build.shop_files import ShopFiles, print_for_shop
from publisher.game.game import Game
from publisher.game.shops import read_shop

__all__ = ["ShopFiles", "render_for_press"]


def render_for_press(
    game: Game,
    press: str,
    *,
    colour: bool = False,
    options: Iterable[str] = (),
    paper: str | None = None,
    fonts: Fonts = (),
) -> ShopFiles:
    """`press` is `lulu`, `bleed`, one in the game's `presses/`, or a file. Without `colour` the interior is grey."""
    chosen = arguments.options(game, options)
    shop, in_colour = read_shop(arguments.text("press", press), game), arguments.of_kind("colour", colour, bool)
    files = print_for_shop(game, arguments.fonts(fonts), chosen, arguments.paper(paper, game), shop, in_colour)
    return files._replace(
        interior=files.interior.named(f"{game.id}-interior.pdf"), cover=files.cover.named(f"{game.id}-cover.pdf")
    )
