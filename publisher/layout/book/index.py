"""Sets a book's index as lines, with the pages that each term is on."""

from collections.abc import Iterator

from publisher.document.prose import Index, IndexEntry
from publisher.layout.book.page_references import PageReferences
from publisher.layout.book.text_area import TextArea
from publisher.layout.errors import errors_at
from publisher.layout.frame import DECORATION, Element, Frame, Placed, Tag, stack, tagged
from publisher.layout.paginate.fragments import NEVER, Fragment
from publisher.layout.paragraph import ParagraphShape
from publisher.richtext import tree
from publisher.richtext.inline import join
from publisher.richtext.tree import Inline

_SUBENTRY_INDENT, _HANGING_INDENT = 0.9, 1.8  # ems; a line that runs over starts further in than any sub-entry
_BETWEEN_SUBENTRIES, _BEFORE_THE_LAST_SUBENTRY = 3.0, 20.0  # the penalties for ending a column there


def index_lines(index: Index, element: Element, area: TextArea) -> Iterator[Fragment]:
    """Yields a fragment for each line of the index, and for each letter that heads a group of its entries."""
    typesetter, body = area.typesetter, area.body
    letter_style = typesetter.styles.text("section", body.size * 1.1).with_leading(body.leading)
    for entry in index.entries:
        with errors_at(entry):
            if entry.letter:
                letter = tagged(typesetter.line(entry.letter, letter_style), Element("paragraph", parent=element))
                yield Fragment(letter, space_before=body.leading)
            text = join(entry.term, *_page_links(entry, area.references))
            for number, line in enumerate(_lines(text, Element("paragraph", parent=element), area)):
                yield Fragment(line, penalty=NEVER if entry.letter or number else 0)
            if entry.subentries:
                yield from _subentry_lines(entry, element, area)


def _subentry_lines(main: IndexEntry, element: Element, area: TextArea) -> Iterator[Fragment]:
    """Yields the lines under a main entry. A column that starts among them repeats the main term."""
    continued = f"{main.term} ({area.typesetter.conventions.words['continued']})"
    repeated_head = stack(_lines(continued, DECORATION, area))
    for entry in main.subentries:
        penalty = _BEFORE_THE_LAST_SUBENTRY if entry is main.subentries[-1] else _BETWEEN_SUBENTRIES
        text = join(entry.term, *_page_links(entry, area.references))
        for number, line in enumerate(_lines(text, Element("paragraph", parent=element), area, _SUBENTRY_INDENT)):
            is_tied = number or entry is main.subentries[0]
            yield Fragment(line, penalty=NEVER if is_tied else penalty, repeated_head=repeated_head)


def _lines(text: Inline, tag: Tag, area: TextArea, indent: float = 0) -> list[Frame]:
    """Breaks an entry into lines, of which the first is indented by so many ems."""
    body = area.body
    style, margin = body.resized(max(body.size * 0.92, 8)).with_leading(body.leading), body.size * _HANGING_INDENT
    shape = ParagraphShape(area.width - margin, body.size * indent - margin)
    lines = area.typesetter.prose(text, style, shape, "left", tag)
    return [Frame(area.width, line.height, [Placed(margin, 0, line)]) for line in lines]


def _page_links(entry: IndexEntry, references: PageReferences) -> Iterator[str | tree.Node]:
    """Yields links to an entry's pages in order, with a run of pages as a range."""
    anchors = {page: locator.anchor for locator in entry.locators[::-1] if (page := references.quote(locator.anchor))}
    for page in sorted(anchors):
        if page - 1 not in anchors or page + 1 not in anchors:
            yield "–" if page - 1 in anchors else ", "
            yield tree.Link((references.page_number(page),), f"#{anchors[page]}")
