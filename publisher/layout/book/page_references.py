"""Sets the parts of a book that quote page numbers: cross-references and lists of contents."""

from collections.abc import Iterator
from math import ceil

from msgspec import structs

from publisher.document.prose import Contents, ContentsEntry
from publisher.document.tables import Table
from publisher.layout import shapes
from publisher.layout.errors import errors_at
from publisher.layout.frame import PARAGRAPH, Element, Frame, Link, Placed, Tag, beside, stack, tagged
from publisher.layout.paginate.fragments import HARDLY_EVER, Fragment
from publisher.layout.paragraph import Typesetter
from publisher.layout.styles import TextStyle
from publisher.richtext import tree
from publisher.richtext.inline import find_all, join, parts_of, replace, wrap
from publisher.richtext.tree import Inline

_DIGIT_WIDTH = 0.55  # ems
_COLUMN_GAP = 18  # in a compact list of contents
_ENTRY, _LINK, _CONTENTS = Tag("contents entry"), Tag("link"), Tag("contents")


class PageReferences:
    """It quotes the pages as they were last laid out, and notes which anchors it has quoted."""

    def __init__(self, typesetter: Typesetter) -> None:
        self.typesetter, self.body = typesetter, typesetter.styles.text("body", 10)
        self.anchor_pages: dict[str, int] = {}
        self.fixed_digits = 0  # if set, every number takes the width of so many digits
        self.quoted_anchors: set[str] = set()
        self.quote_count = 0

    def with_page_numbers(self, text: Inline) -> Inline:
        """Gives each cross-reference its page. One whose target is not in this document is left as plain words."""
        return replace(text, self._numbered_link) if _has_cross_reference(text) else text

    def table_with_page_numbers(self, table: Table) -> Table:
        if not any(
            _has_cross_reference(cell.text) or _has_cross_reference(cell.note) for row in table.rows for cell in row
        ):
            return table
        numbered = self.with_page_numbers
        rows = tuple(
            tuple(structs.replace(cell, text=numbered(cell.text), note=numbered(cell.note)) for cell in row)
            for row in table.rows
        )
        return structs.replace(table, rows=rows)

    def compact_contents(self, contents: Contents, width: float) -> Frame:
        """Returns a short list of contents in up to three columns, to stand under a title."""
        entries, body = contents.entries, self.body
        widest = max(self.typesetter.width(entry.title, body) for entry in entries) + 4 * body.size
        count = max(min(int((width + _COLUMN_GAP) // (widest + _COLUMN_GAP)), 2 if len(entries) in (2, 4) else 3), 1)
        lines = [self._contents_line(entry, (width - _COLUMN_GAP * (count - 1)) / count, body) for entry in entries]
        per_column = ceil(len(lines) / count)
        columns = [stack(lines[start : start + per_column]) for start in range(0, len(lines), per_column)]
        return tagged(beside(columns, _COLUMN_GAP, 0), _CONTENTS)

    def contents(self, contents: Contents, element: Element, width: float) -> Iterator[Fragment]:
        follows_chapter, has_levels = False, any(entry.level > 1 for entry in contents.entries)
        for entry in contents.entries:
            is_chapter = entry.level == 1 and has_levels
            line = tagged(self._contents_line(entry, width, self.body.with_font(is_bold=is_chapter)), element)
            yield Fragment(line, penalty=HARDLY_EVER if follows_chapter and not is_chapter else 10 * (entry.level - 1))
            follows_chapter = is_chapter

    def quote(self, anchor: str) -> int | None:
        """Returns an anchor's page, and notes that the text now depends on it."""
        self.quoted_anchors.add(anchor)
        self.quote_count += 1
        return self.anchor_pages.get(anchor)

    def page_number(self, page: int) -> str | tree.Node:
        return tree.EvenFigures(str(page), self.fixed_digits * _DIGIT_WIDTH) if self.fixed_digits else str(page)

    def _numbered_link(self, node: tree.Node) -> Inline | None:
        if not (isinstance(node, tree.Link) and node.address.startswith("#")):
            return None
        page = self.quote(node.address[1:])
        return wrap(node, self._with_page(node.children, page)) if page else node.children

    def _with_page(self, words: Inline, page: int) -> Inline:
        """Adds a page's number to a link's words, in the style of the last of them."""
        *earlier, last = parts_of(words)
        prefix = f" ({self.typesetter.conventions.words['page']}\xa0"
        if isinstance(last, tree.Styled) and last.style in ("bold", "italic"):
            return join(*earlier, wrap(last, self._with_page(last.children, page)))
        if self.fixed_digits or not isinstance(last, str):
            return join(words, prefix, self.page_number(page), ")")
        return join(*earlier, tree.EvenFigures(f"{last}{prefix}{page})"))

    def _contents_line(self, entry: ContentsEntry, width: float, style: TextStyle) -> Frame:
        """Returns an entry's title and its page, with a leader of dots between them."""
        typesetter, indent = self.typesetter, (entry.level - 1) * style.size
        page = typesetter.line(f" {self.quote(entry.anchor) or ''}", style.with_font(is_bold=True, figures="tabular"))
        title_room = width - indent - style.size * 2.2
        with errors_at(entry):
            title = typesetter.paragraph(entry.title, style, title_room)
        children = [Placed(indent, 0, title), Placed(width - page.width, title.height - page.height, page)]
        if not entry.anchor:
            return tagged(Frame(width, title.height, children, tag=PARAGRAPH), _ENTRY)
        dots_left = indent + typesetter.width(entry.title, style) + 3
        dots_width, dots = width - page.width - 3 - dots_left, []
        if dots_width > 6 and dots_left < title_room:
            colour = typesetter.styles.colour("soft")
            dots = [shapes.rule(dots_left, style.leading * 0.72, dots_width, 0.7, colour, dash=(0.7, 2.3))]
        link = Link(f"#{entry.anchor}", entry.title)
        return tagged(Frame(width, title.height, children, dots, tag=_LINK, mark=link), _ENTRY)


def _has_cross_reference(text: Inline) -> bool:
    return any(link.address.startswith("#") for link in find_all(text, tree.Link))
