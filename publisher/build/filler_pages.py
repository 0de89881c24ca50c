"""Pages of a book that are not its text: the blank sheet, and ruled ones to make up its length."""

from publisher.build.context import BuildContext
from publisher.compose.sheet.composer import SheetComposer
from publisher.document.sheet import Sheet
from publisher.layout.frame import Destination, Frame, Placed, tagged
from publisher.layout.paper import Paper
from publisher.layout.sheet.setter import SheetSetter


def _set(press: BuildContext, sheet: Sheet, paper: Paper) -> list[Frame]:
    narrower = paper._replace(width=paper.width - paper.gutter, gutter=0)
    return SheetSetter(press.typesetter, narrower, press.game.word("continued"), is_bound=True).pages(sheet)


def clear_of_the_gutter(pages: list[Frame], paper: Paper, first_page: int) -> list[Frame]:
    return [
        Frame(paper.width, paper.height, [Placed(paper.gutter * (number % 2), 0, page)])
        for number, page in enumerate(pages, first_page)
    ]


def blank_sheet(press: BuildContext, options: tuple[str, ...], paper: Paper) -> list[Frame]:
    sheet = SheetComposer(press.game).blank(options, is_compact=paper.is_small)
    first, *rest = _set(press, sheet, paper)
    return [tagged(first, None, Destination(bookmark=sheet.name)), *rest]


def padding(press: BuildContext, options: tuple[str, ...], paper: Paper, first_page: int, count: int) -> list[Frame]:
    """Ruled pages, and a blank sheet or two at the back where they are easy to copy."""
    if not count:
        return []
    game = press.game
    sheet = blank_sheet(press, options, paper) if game.recipe.steps and not game.book.sheet else []
    sheet = sheet if len(sheet) <= count else []
    if 2 * len(sheet) < count:
        sheet *= 2
    notes = _set(press, SheetComposer(game).notes(), paper) * (count - len(sheet))
    return clear_of_the_gutter(notes + sheet, paper, first_page)
