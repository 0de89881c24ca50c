"""The public function that makes the two files that a print shop takes: a book's interior and its cover."""

from collections.abc import Iterable

from publisher.api import arguments
from publisher.api.arguments import FontPaths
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
    fonts: FontPaths = (),
) -> ShopFiles:
    """Returns the book's interior and cover as a shop wants them. Without `colour` the interior is grey.

    `press` is `lulu`, `bleed`, the name of one in the game's `presses/`, or a file.
    """
    option_ids = arguments.options(game, options)
    shop, in_colour = read_shop(arguments.text("press", press), game), arguments.flag("colour", colour)
    files = print_for_shop(game, arguments.fonts(fonts), option_ids, arguments.paper(paper, game), shop, in_colour)
    return files._replace(
        interior=files.interior.named(f"{game.id}-interior.pdf"), cover=files.cover.named(f"{game.id}-cover.pdf")
    )
