"""Finishes a book's pages with what stands round their text: the running foot, plates and backgrounds."""

from collections.abc import Iterator

from publisher.document.tables import Figure
from publisher.layout.book.page_styles import PageStyler
from publisher.layout.book.running_titles import running_foot
from publisher.layout.book.type_size import TextLayout
from publisher.layout.frame import Frame
from publisher.layout.page import PageSpec
from publisher.layout.paragraph import Typesetter


def finished_pages(
    typesetter: Typesetter, spec: PageSpec, layout: TextLayout, first_page: int, title: str, background: Figure | None
) -> Iterator[Frame]:
    """Yields each page of a layout as a frame the size of the paper."""
    styler, section = PageStyler(typesetter.styles, spec.paper, background), ""
    for number, (pagination, page) in enumerate(layout.all_pages(), first_page):
        fragments = page.fragments
        sections = [fragment.running_title for fragment in fragments if fragment.running_title]
        if section and fragments and not fragments[0].running_title:  # it runs on from the page before
            sections.insert(0, section)
        section = sections[-1] if sections else section
        styler.turn_to(page)
        foot = None
        if page.bands and styler.style.foot and not any(plate.covers_foot for plate in page.plates):
            foot = running_foot(typesetter, title, sections, number, pagination.region.width)
        yield styler.finish(spec.page(pagination.draw(page), foot, number), page.plates)
