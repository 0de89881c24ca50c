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
    fold: int | None = None,
    flip: str | None = None,
    fonts: FontPaths = (),
    audience: str = "gm",
) -> Document:
    """Returns the rulebook as a document, in a format such as `pdf`, `html` or `epub`.

    A `fold` of 3 gives a trifold. `flip` is the edge, `short` or `long`, on which the printer turns that or a booklet.
    With `audience="players"` the book has none of its secrets.
    """
    game = arguments.audience(game, audience)
    format = arguments.one_of("format", format, BOOK_FORMATS)
    if format == "pdf":
        document = _render_pdf(game, options=options, paper=paper, booklet=booklet, fold=fold, flip=flip, fonts=fonts)
    else:
        from publisher.build.editions import SCREEN_EDITIONS

        pdf_arguments = {
            "booklet=True": booklet,
            "fold=…": fold is not None,
            "paper=…": paper is not None,
            "flip=…": flip is not None,
        }
        if given := [argument for argument, is_given in pdf_arguments.items() if is_given]:
            raise UsageError(f"`{given[0]}` and `format={format!r}` cannot be combined: it shapes a PDF.", "Drop one.")
        document = SCREEN_EDITIONS[format](game, arguments.options(game, options), arguments.fonts(fonts))
    return document.named(file_names.book_name(game, format, booklet=booklet, is_trifold=fold is not None))


def _render_pdf(
    game: Game,
    *,
    options: Iterable[str],
    paper: str | None,
    booklet: bool,
    fold: int | None,
    flip: str | None,
    fonts: FontPaths,
) -> Document:
    from publisher.build.book import print_book
    from publisher.build.context import BuildContext

    if fold is not None and fold != 3:
        raise UsageError("`fold=…` can only be 3.", "To fold pages in two, use `booklet=True`.")
    if arguments.flag("booklet", booklet) and fold:
        raise UsageError("`fold=…` and `booklet=True` cannot be combined.", "Drop one.")
    if flip is not None and not (booklet or fold):
        raise UsageError("`flip=…` cannot be used without `booklet=True` or `fold=3`.", "Add one, or drop `flip=…`.")
    option_ids = arguments.options(game, options)
    edge = arguments.one_of("flip", flip or "short", _FLIP_EDGES)
    context = BuildContext(game, arguments.fonts(fonts))
    if fold:
        from publisher.build.trifold import print_trifold

        return print_trifold(context, option_ids, arguments.paper(paper, game), edge)
    return print_book(context, option_ids, arguments.paper(paper, game), edge if booklet else None)
