"""Lays out the excerpt of the rules that a packet prints on the back of each sheet."""

from msgspec import structs

from publisher.document.prose import Section
from publisher.document.sheet import RulesReference
from publisher.layout import shapes
from publisher.layout.book import headings
from publisher.layout.book.setter import BookSetter
from publisher.layout.errors import errors_at
from publisher.layout.frame import DECORATION, Frame, Placed, tagged
from publisher.layout.paper import Paper
from publisher.layout.paragraph import Typesetter
from publisher.layout.sheet.pages import footer_frame
from publisher.layout.styles import Styles

_MIN_SIZE = 9.0
_RULING, _MIN_NOTE_LINES = 19.0, 6
_BACK_PAGE = 2  # a page number, for the margins of a left-hand page


def rules_pages(typesetter: Typesetter, paper: Paper, reference: RulesReference) -> list[Frame]:
    """Returns the rules set like a book's chapter. Spare excerpts are dropped, the last first, until it fits a page."""
    excerpts = list(reference.excerpts)
    sizes = structs.replace(typesetter.styles.theme.sizes, smallest=_MIN_SIZE)
    # Its title is the whole page's, and its margins and foot are like those of the sheet that it backs.
    theme = structs.replace(
        typesetter.styles.theme, wide_chapters=True, margins=None, large_page_margins=None, running_titles="foot"
    )
    typesetter = typesetter.with_styles(Styles(theme, is_grey=typesetter.styles.is_grey))
    with errors_at(reference):
        while True:
            blocks = tuple(block for excerpt in excerpts for block in excerpt.blocks)
            chapter = Section(reference.place, "chapter", reference.title, blocks)
            setter = BookSetter(typesetter, paper, [chapter], _BACK_PAGE, sizes)
            page_count = setter.lay_out(setter.size_search.nearest_size(sizes.smallest, 1)).page_count
            spare = [index for index, excerpt in enumerate(excerpts) if excerpt.is_spare]
            if page_count == 1 or not spare:
                break
            del excerpts[spare[-1]]
        layout = setter.size_search.best_within(page_count, tries=4)
    footer = footer_frame(typesetter, reference.foot, setter.spec.width)
    *bodies, last = (chapter_layout.draw(page) for chapter_layout, page in layout.all_pages())
    bodies.append(_with_notes(typesetter, last, layout.type_size.size))
    return [setter.spec.page(body, footer, _BACK_PAGE) for body in bodies]


def _with_notes(typesetter: Typesetter, body: Frame, size: float) -> Frame:
    """Returns a page's body with ruled lines to write on under its text, if there is room for a few."""
    top = max([child.y + child.frame.height for child in body.children], default=0) + _RULING
    style = typesetter.styles.text("body", size)
    title = headings.heading(typesetter, "section", typesetter.conventions.words["notes"], style, body.width)
    count = int((body.height - top - title.height) // _RULING)
    if count < _MIN_NOTE_LINES:
        return body
    rules = [shapes.rule(0, top + title.height + (line + 1) * _RULING, body.width) for line in range(count)]
    return Frame(body.width, body.height, [*body.children, Placed(0, top, tagged(title, DECORATION))], rules)
