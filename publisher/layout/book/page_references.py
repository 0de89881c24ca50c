"""What quotes a page number: cross-references, lists of contents and the index."""

from collections.abc import Iterator
from math import ceil

from msgspec import structs

from publisher.document.prose import Contents, ContentsEntry, Index, IndexEntry
from publisher.document.tables import Table
from publisher.layout import shapes
from publisher.layout.book.fragments import HARDLY_EVER, NEVER, Fragment
from publisher.layout.frame import PARAGRAPH, Element, Frame, Link, Placed, Tag, beside, stack, tagged
from publisher.layout.paragraph import ParagraphShape, Typesetter, at
from publisher.layout.styles import TextStyle
from publisher.richtext import tree
from publisher.richtext.inline import find_all, join, parts_of, replace, wrap
from publisher.richtext.tree import Inline

_DIGIT = 0.55  # ems
_GUTTER = 18  # between the columns of a compact list of contents
_ENTRY, _LINK, _CONTENTS = Tag("contents entry"), Tag("link"), Tag("contents")


def _is_cross_reference(text: Inline) -> bool:
    return any(link.address.startswith("#") for link in find_all(text, tree.Link))


class PageReferences:
    """It quotes the pages as they were last laid out, and notes which it has quoted."""

    def __init__(self, typesetter: Typesetter) -> None:
        self.typesetter, self.body = typesetter, typesetter.styles.text("body", 10)
        self.pages: dict[str, int] = {}  # by anchor
        self.digits = 0  # that each number is given room for, if they are to take the same whatever they say
        self.quoted: set[str] = set()
        self.quotings = 0

    def page_of(self, anchor: str) -> int | None:
        self.quoted.add(anchor)
        self.quotings += 1
        return self.pages.get(anchor)

    def _number(self, page: int) -> str | tree.Node:
        return tree.EvenFigures(str(page), self.digits * _DIGIT) if self.digits else str(page)

    def numbered(self, text: Inline) -> Inline:
        """Gives each cross-reference its page. One whose target is not in this document is left as plain words."""
        return replace(text, self._numbered_link) if _is_cross_reference(text) else text

    def _numbered_link(self, node: tree.Node) -> Inline | None:
        if not (isinstance(node, tree.Link) and node.address.startswith("#")):
            return None
        page = self.page_of(node.address[1:])
        return wrap(node, self._with_page(node.children, page)) if page else node.children

    def _with_page(self, words: Inline, page: int) -> Inline:
        """Adds a page's number to a link's words, in the style of the last of them."""
        *most, last = parts_of(words)
        before = f" ({self.typesetter.conventions.words['page']}\xa0"
        if isinstance(last, tree.Styled) and last.style in ("bold", "italic"):
            return join(*most, wrap(last, self._with_page(last.children, page)))
        if self.digits or not isinstance(last, str):
            return join(words, before, self._number(page), ")")
        return join(*most, tree.EvenFigures(f"{last}{before}{page})"))

    def numbered_table(self, table: Table) -> Table:
        if not any(
            _is_cross_reference(cell.text) or _is_cross_reference(cell.note) for row in table.rows for cell in row
        ):
            return table
        rows = tuple(
            tuple(structs.replace(cell, text=self.numbered(cell.text), note=self.numbered(cell.note)) for cell in row)
            for row in table.rows
        )
        return structs.replace(table, rows=rows)

    def compact_contents(self, contents: Contents, width: float) -> Frame:
        widest = max(self.typesetter.width(entry.title, self.body) for entry in contents.entries) + 4 * self.body.size
        count = max(min(int((width + _GUTTER) // (widest + _GUTTER)), 2 if len(contents.entries) in (2, 4) else 3), 1)
        lines = [self._line(entry, (width - _GUTTER * (count - 1)) / count, self.body) for entry in contents.entries]
        each = ceil(len(lines) / count)
        return tagged(
            beside([stack(lines[start : start + each]) for start in range(0, len(lines), each)], _GUTTER, 0), _CONTENTS
        )

    def contents(self, contents: Contents, element: Element, width: float) -> Iterator[Fragment]:
        follows_chapter, has_levels = False, any(entry.level > 1 for entry in contents.entries)
        for entry in contents.entries:
            is_chapter = entry.level == 1 and has_levels
            line = tagged(self._line(entry, width, self.body.with_font(is_bold=is_chapter)), element)
            yield Fragment(line, penalty=HARDLY_EVER if follows_chapter and not is_chapter else 10 * (entry.level - 1))
            follows_chapter = is_chapter

    def index(self, index: Index, element: Element, width: float) -> Iterator[Fragment]:
        typesetter, body = self.typesetter, self.body
        style, hang = body.resized(max(body.size * 0.92, 8)).with_leading(body.leading), body.size * 1.2
        for entry in index.entries:
            with at(entry):
                if entry.letter:
                    letter = typesetter.line(
                        entry.letter, typesetter.styles.text("section", body.size * 1.1).with_leading(body.leading)
                    )
                    yield Fragment(tagged(letter, Element("paragraph", parent=element)), body.leading, give=1)
                shape, tag = ParagraphShape(width - hang, -hang), Element("paragraph", parent=element)
                lines = typesetter.prose(join(entry.term, *self._pages_of(entry)), style, shape, "left", tag)
            for line in lines:
                is_first = line is lines[0]
                yield Fragment(
                    Frame(width, line.height, [Placed(hang, 0, line)]),
                    penalty=NEVER if entry.letter or not is_first else 0,
                )

    def _pages_of(self, entry: IndexEntry) -> Iterator[str | tree.Node]:
        """In order, with a run of pages as a range."""
        anchors = {page: anchor for anchor in reversed(entry.anchors) if (page := self.page_of(anchor))}
        for page in sorted(anchors):
            if page - 1 not in anchors or page + 1 not in anchors:
                yield "–" if page - 1 in anchors else ", "
                yield tree.Link((self._number(page),), f"#{anchors[page]}")

    def _line(self, entry: ContentsEntry, width: float, style: TextStyle) -> Frame:
        typesetter, indent = self.typesetter, (entry.level - 1) * style.size
        page = typesetter.line(f" {self.page_of(entry.anchor) or ''}", style.with_font(is_bold=True, figures="tabular"))
        room = width - indent - style.size * 2.2
        with at(entry):
            name = typesetter.paragraph(entry.title, style, room)
        start = indent + typesetter.width(entry.title, style) + 3
        reach, soft = width - page.width - 3 - start, typesetter.styles.colour("soft")
        has_dots = reach > 6 and start < room
        dots = [shapes.rule(start, style.leading * 0.72, reach, 0.7, soft, (0.7, 2.3))] if has_dots else []
        children = [Placed(indent, 0, name), Placed(width - page.width, name.height - page.height, page)]
        if not entry.anchor:
            return tagged(Frame(width, name.height, children, tag=PARAGRAPH), _ENTRY)
        return tagged(
            Frame(width, name.height, children, dots, tag=_LINK, mark=Link(f"#{entry.anchor}", entry.title)), _ENTRY
        )
