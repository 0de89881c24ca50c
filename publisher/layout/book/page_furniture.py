"""Finishes a book's pages with what stands round their text: the running foot, plates and backgrounds."""

from collections.abc import Iterator

from publisher.document.tables import Figure
from publisher.layout.book.figures import background_frame
from publisher.layout.book.running_titles import running_foot
from publisher.layout.book.type_size import TextLayout
from publisher.layout.frame import Frame, Placed
from publisher.layout.page import PageSpec
from publisher.layout.paginate.fragments import Plate
from publisher.layout.paragraph import Typesetter


def finished_pages(
    typesetter: Typesetter, spec: PageSpec, layout: TextLayout, first_page: int, title: str, background: Figure | None
) -> Iterator[Frame]:
    """Yields each page of a layout as a frame the size of the paper. A chapter may have its own background."""
    book_background = background_frame(background, spec.paper) if background else None
    section, current_background = "", book_background
    for number, (pagination, page) in enumerate(layout.all_pages(), first_page):
        fragments = page.fragments
        sections = [fragment.running_title for fragment in fragments if fragment.running_title]
        if section and fragments and not fragments[0].running_title:  # it runs on from the page before
            sections.insert(0, section)
        section = sections[-1] if sections else section
        for fragment in fragments:
            if fragment.opens_chapter or (fragment.plate and fragment.plate.position == "background"):
                current_background = fragment.plate.frame if fragment.plate else book_background
        foot = None
        if page.bands and not any(plate.covers_foot for plate in page.plates):
            foot = running_foot(typesetter, title, sections, number, pagination.region.width)
        yield _with_art(spec.page(pagination.draw(page), foot, number), page.plates, current_background)


def _with_art(page: Frame, plates: tuple[Plate, ...], background: Frame | None) -> Frame:
    if not (plates or background):
        return page
    art = [Placed(0, 0, background)] if background else []
    for plate in plates:
        art.append(Placed(0, page.height - plate.frame.height if plate.position == "bottom" else 0, plate.frame))
    return Frame(page.width, page.height, [*art, *page.children])
