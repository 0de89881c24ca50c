"""Finishes a book's pages with what stands round their text: the running foot, plates and backgrounds."""

from collections.abc import Iterator

from publisher.document.tables import Figure
from publisher.layout.book.openers import backdrop
from publisher.layout.book.page_styles import PageStyler
from publisher.layout.book.running_titles import RunningTitles
from publisher.layout.book.text_layout import TextLayout
from publisher.layout.frame import Frame, Placed
from publisher.layout.page import PageSpec
from publisher.layout.paragraph import Typesetter


def finished_pages(
    typesetter: Typesetter, spec: PageSpec, layout: TextLayout, title: str, background: Figure | None
) -> Iterator[Frame]:
    """Yields each page of a layout as a frame the size of the paper."""
    styler = PageStyler(typesetter.styles, spec.paper, background)
    running_titles = RunningTitles(typesetter, spec, title, (page for _, page in layout.all_pages()), layout.first_page)
    for number, (chapter, page) in enumerate(layout.all_pages(), layout.first_page):
        styler.turn_to(page)
        parts = [*backdrop(spec, page, number), *spec.page(chapter.draw(page), None, number).children]
        has_titles = spec.titles_at != "none" and styler.style.foot
        if page.bands and has_titles and not any(plate.covers_foot for plate in page.plates):
            parts.append(Placed(0, 0, running_titles.frame(number)))
        room = page.side_room(spec.region)
        plates = tuple(
            plate._replace(frame=plate.side_art.set_in(room)) if plate.side_art and room else plate
            for plate in page.plates
        )
        yield styler.finish(Frame(*spec.paper.size, parts), plates)
