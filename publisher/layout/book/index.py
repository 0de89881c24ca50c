"""Sets a book's index as lines, with the pages that each term is on."""

from collections.abc import Iterator

from publisher.document.prose import Index, IndexEntry
from publisher.layout.book.page_references import PageReferences
from publisher.layout.book.text_area import TextArea
from publisher.layout.errors import errors_at
from publisher.layout.frame import Element, Frame, Placed, tagged
from publisher.layout.paginate.fragments import NEVER, Fragment
from publisher.layout.paragraph import ParagraphShape
from publisher.richtext import tree
from publisher.richtext.inline import join


def index_lines(index: Index, element: Element, area: TextArea) -> Iterator[Fragment]:
    """Yields a fragment for each line of the index, and for each letter that heads a group of its entries."""
    typesetter, body, width = area.typesetter, area.body, area.width
    style, hanging_indent = body.resized(max(body.size * 0.92, 8)).with_leading(body.leading), body.size * 1.2
    letter_style = typesetter.styles.text("section", body.size * 1.1).with_leading(body.leading)
    shape = ParagraphShape(width - hanging_indent, -hanging_indent)
    for entry in index.entries:
        with errors_at(entry):
            if entry.letter:
                letter = tagged(typesetter.line(entry.letter, letter_style), Element("paragraph", parent=element))
                yield Fragment(letter, space_before=body.leading)
            text = join(entry.term, *_page_links(entry, area.references))
            lines = typesetter.prose(text, style, shape, "left", Element("paragraph", parent=element))
        for line in lines:
            frame = Frame(width, line.height, [Placed(hanging_indent, 0, line)])
            yield Fragment(frame, penalty=NEVER if entry.letter or line is not lines[0] else 0)


def _page_links(entry: IndexEntry, references: PageReferences) -> Iterator[str | tree.Node]:
    """Yields links to an entry's pages in order, with a run of pages as a range."""
    anchors = {page: anchor for anchor in reversed(entry.anchors) if (page := references.quote(anchor))}
    for page in sorted(anchors):
        if page - 1 not in anchors or page + 1 not in anchors:
            yield "–" if page - 1 in anchors else ", "
            yield tree.Link((references.page_number(page),), f"#{anchors[page]}")
