"""The public function that typesets a game's rulebook, as a PDF or in one of the other editions."""

from collections.abc import Iterable
from typing import Literal

from publisher.api import arguments
from publisher.api.arguments import FontPaths
from publisher.errors import UsageError
from publisher.game.game import Game
from publisher.output import file_names
from publisher.output.document import Document
from publisher.output.formats import BOOK_FORMATS

_FLIP_EDGES: tuple[Literal["short", "long"], ...] = ("short", "long")


def render_book(
    game: Game,
    *,
    format: str = "pdf",
    options: Iterable[str] = (),
    paper: str | None = None,
    booklet: bool = False,
    flip: str | None = None,
    fonts: FontPaths = (),
) -> Document:
    """Returns the rulebook as a document, in a format such as `pdf`, `html` or `epub`.

    `flip` is the edge, `short` or `long`, on which the printer turns a booklet's sheets.
    """
    format = arguments.one_of("format", format, BOOK_FORMATS)
    if format == "pdf":
        document = _render_pdf(game, options=options, paper=paper, booklet=booklet, flip=flip, fonts=fonts)
    else:
        from publisher.build.editions import SCREEN_EDITIONS

        pdf_arguments = {"booklet=True": booklet, "paper=…": paper is not None, "flip=…": flip is not None}
        if given := [argument for argument, is_given in pdf_arguments.items() if is_given]:
            raise UsageError(f"`{given[0]}` and `format={format!r}` cannot be combined: it shapes a PDF.", "Drop one.")
        document = SCREEN_EDITIONS[format](game, arguments.options(game, options), arguments.fonts(fonts))
    return document.named(file_names.book_name(game, format, booklet=booklet))


def _render_pdf(
    game: Game, *, options: Iterable[str], paper: str | None, booklet: bool, flip: str | None, fonts: FontPaths
) -> Document:
    from publisher.build.book import print_book
    from publisher.build.context import BuildContext

    if flip is not None and not arguments.flag("booklet", booklet):
        raise UsageError("`flip=…` cannot be used without `booklet=True`.", "Add that, or drop `flip=…`.")
    option_ids = arguments.options(game, options)
    edge = arguments.one_of("flip", flip or "short", _FLIP_EDGES)
    context = BuildContext(game, arguments.fonts(fonts))
    return print_book(context, option_ids, arguments.paper(paper, game), edge if booklet else None)
