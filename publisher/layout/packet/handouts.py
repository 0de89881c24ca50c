"""A packet's own pages: listings, and the rules for the back of a sheet."""

from msgspec import structs

from publisher.document.prose import Section
from publisher.document.sheet import Listing, RulesReference
from publisher.layout import shapes
from publisher.layout.book import headings
from publisher.layout.book.setter import BookSetter
from publisher.layout.frame import DECORATION, PARAGRAPH, Frame, Placed, Tag, stack, tagged
from publisher.layout.packet.listings import ListingSetter
from publisher.layout.page import PageSpec
from publisher.layout.paper import Paper
from publisher.layout.paragraph import Typesetter, at
from publisher.layout.sheet.pages import foot_frame
from publisher.layout.styles import Styles

_SMALLEST_REFERENCE = 9.0
_RULING, _FEWEST_LINES = 19.0, 6
_HEADING = Tag("heading1")


def listing_pages(typesetter: Typesetter, paper: Paper, listing: Listing) -> list[Frame]:
    """A title, and under it a row or a card for each character."""
    spec, styles, size = PageSpec.even(paper, 13), typesetter.styles, 9.0 if paper.is_small else 9.5
    foot = foot_frame(typesetter, listing.foot, spec.width)
    height = paper.height - spec.top - spec.bottom - foot.height - 6
    body = styles.text("introduction", size + 0.5).with_leading(size * 1.35)
    with at(listing):
        top = [tagged(headings.heading(typesetter, "chapter", listing.title, body, spec.width), _HEADING)]
        if listing.text:
            top.append(
                tagged(typesetter.paragraph(listing.text, body, spec.width, styles["introduction"].align), PARAGRAPH)
            )
        setter = ListingSetter(typesetter, listing, stack([*top, Frame(0, 0)], 5), spec.width, height, size)
        return [spec.page(page, foot) for page in setter.pages()]


def reference_pages(typesetter: Typesetter, paper: Paper, reference: RulesReference) -> list[Frame]:
    """Spare excerpts are dropped, the last first, until it fits a page."""
    excerpts = list(reference.excerpts)
    sizes = structs.replace(typesetter.styles.theme.sizes, smallest=_SMALLEST_REFERENCE)
    theme = structs.replace(typesetter.styles.theme, wide_chapters=True)  # its title is the whole page's
    typesetter = typesetter.with_styles(Styles(theme, is_grey=typesetter.styles.is_grey))
    with at(reference):
        while True:
            blocks = tuple(block for excerpt in excerpts for block in excerpt.blocks)
            book = BookSetter(
                typesetter, paper, [Section(reference.place, "chapter", reference.title, blocks)], 2, sizes
            )
            pages = book.lay(book.fitter.setting(sizes.smallest, 1)).pages
            spare = [index for index, excerpt in enumerate(excerpts) if excerpt.is_spare]
            if pages == 1 or not spare:
                break
            del excerpts[spare[-1]]
        laid = book.fitter.within(pages, tries=4)
    foot = foot_frame(typesetter, reference.foot, book.spec.width)
    *bodies, last = map(laid.flows[0].draw, laid.flows[0].pages)
    return [book.spec.page(body, foot, 2) for body in (*bodies, _with_notes(typesetter, last, laid.setting.size))]


def _with_notes(typesetter: Typesetter, body: Frame, size: float) -> Frame:
    """A few rules leave the rest of their page to write on."""
    top = max([child.y + child.frame.height for child in body.children], default=0) + _RULING
    style = typesetter.styles.text("body", size)
    title = headings.heading(typesetter, "section", typesetter.conventions.words["notes"], style, body.width)
    count = int((body.height - top - title.height) // _RULING)
    if count < _FEWEST_LINES:
        return body
    rules = [shapes.rule(0, top + title.height + (line + 1) * _RULING, body.width) for line in range(count)]
    return Frame(body.width, body.height, [*body.children, Placed(0, top, tagged(title, DECORATION))], rules)
