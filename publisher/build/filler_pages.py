"""Makes the pages of a book that are not its text: a blank character sheet, and ruled pages to make up its length."""

from publisher.build.context import BuildContext
from publisher.compose.sheet.composer import SheetComposer
from publisher.document.sheet import Sheet
from publisher.layout.frame import Destination, Frame, Placed, tagged
from publisher.layout.paper import Paper
from publisher.layout.sheet.setter import SheetSetter


def blank_sheet_pages(context: BuildContext, options: tuple[str, ...], paper: Paper) -> list[Frame]:
    """Returns a blank character sheet, bookmarked, and narrower than the paper by the binding's gutter."""
    sheet = SheetComposer(context.game).blank(options, is_compact=paper.is_small)
    first, *rest = _bound_pages(context, sheet, paper)
    return [tagged(first, None, Destination(bookmark=sheet.name)), *rest]


def padding_pages(
    context: BuildContext, options: tuple[str, ...], paper: Paper, first_page: int, count: int
) -> list[Frame]:
    """Returns `count` pages: ruled ones, and then a blank sheet or two, at the back where they are easy to copy."""
    if not count:
        return []
    game = context.game
    has_characters = bool(game.recipe.steps) and not game.is_manuscript
    sheets = blank_sheet_pages(context, options, paper) if has_characters and not game.book.sheet else []
    if len(sheets) > count:
        sheets = []
    elif 2 * len(sheets) < count:
        sheets *= 2
    notes = _bound_pages(context, SheetComposer(game).notes(), paper) * (count - len(sheets))
    return shift_clear_of_gutter(notes + sheets, paper, first_page)


def shift_clear_of_gutter(pages: list[Frame], paper: Paper, first_page: int) -> list[Frame]:
    """Puts narrow pages on the full paper, each away from the edge on which it is bound."""
    return [
        Frame(paper.width, paper.height, [Placed(paper.gutter * (number % 2), 0, page)])
        for number, page in enumerate(pages, first_page)
    ]


def _bound_pages(context: BuildContext, sheet: Sheet, paper: Paper) -> list[Frame]:
    narrower = paper._replace(width=paper.width - paper.gutter, gutter=0)
    return SheetSetter(context.typesetter, narrower, context.game.word("continued"), is_bound=True).pages(sheet)
