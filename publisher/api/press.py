"""The public function that makes the two files that a print shop takes: a book's interior and its cover."""

from collections.abc import Iterable

from publisher.api import arguments
from publisher.api.arguments import FontPaths
from publisher.build.shop_files import ShopFiles, print_for_shop
from publisher.game.game import Game
from publisher.game.shops import read_shop
from publisher.output.file_names import edition_name

__all__ = ["ShopFiles", "render_for_press"]


def render_for_press(
    game: Game,
    press: str,
    *,
    colour: bool = False,
    options: Iterable[str] = (),
    paper: str | None = None,
    fonts: FontPaths = (),
    audience: str = "gm",
) -> ShopFiles:
    """Returns the book's interior and cover as a shop wants them. Without `colour` the interior is grey.

    `press` is `lulu`, `bleed`, the name of one in the game's `presses/`, or a file. `audience` is `gm` or `players`.
    """
    game = arguments.audience(game, audience)
    option_ids = arguments.options(game, options)
    shop, in_colour = read_shop(arguments.text("press", press), game), arguments.flag("colour", colour)
    files = print_for_shop(game, arguments.fonts(fonts), option_ids, arguments.paper(paper, game), shop, in_colour)
    return files._replace(
        interior=files.interior.named(edition_name(game, "interior")),
        cover=files.cover.named(edition_name(game, "cover")),
    )
