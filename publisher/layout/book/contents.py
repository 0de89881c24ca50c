"""Sets a book's lists of contents, with the page that each entry is on."""

from collections.abc import Iterator
from math import ceil

from publisher.document.prose import Contents, ContentsEntry
from publisher.layout import shapes
from publisher.layout.book.text_area import TextArea
from publisher.layout.errors import errors_at
from publisher.layout.frame import PARAGRAPH, Element, Frame, Link, Placed, Tag, beside, stack, tagged
from publisher.layout.paginate.fragments import HARDLY_EVER, Fragment
from publisher.layout.styles import TextStyle

_COLUMN_GAP = 18  # in a compact list of contents
_ENTRY, _LINK, _CONTENTS = Tag("contents entry"), Tag("link"), Tag("contents")


def compact_contents(contents: Contents, area: TextArea) -> Frame:
    """Returns a short list of contents in up to three columns, to stand under a title."""
    entries, body, width = contents.entries, area.body, area.full_width
    widest = max(area.typesetter.width(entry.title, body) for entry in entries) + 4 * body.size
    count = max(min(int((width + _COLUMN_GAP) // (widest + _COLUMN_GAP)), 2 if len(entries) in (2, 4) else 3), 1)
    lines = [_contents_line(entry, area, (width - _COLUMN_GAP * (count - 1)) / count, body) for entry in entries]
    per_column = ceil(len(lines) / count)
    columns = [stack(lines[start : start + per_column]) for start in range(0, len(lines), per_column)]
    return tagged(beside(columns, _COLUMN_GAP, 0), _CONTENTS)


def contents_lines(contents: Contents, element: Element, area: TextArea) -> Iterator[Fragment]:
    """Yields a fragment for each entry of a list of contents that runs down the columns."""
    follows_chapter, has_levels = False, any(entry.level > 1 for entry in contents.entries)
    for entry in contents.entries:
        is_chapter = entry.level == 1 and has_levels
        line = tagged(_contents_line(entry, area, area.width, area.body.with_font(is_bold=is_chapter)), element)
        yield Fragment(line, penalty=HARDLY_EVER if follows_chapter and not is_chapter else 10 * (entry.level - 1))
        follows_chapter = is_chapter


def _contents_line(entry: ContentsEntry, area: TextArea, width: float, style: TextStyle) -> Frame:
    """Returns an entry's title and its page, with a leader of dots between them."""
    typesetter, indent = area.typesetter, (entry.level - 1) * style.size
    number = area.references.quote(entry.anchor) or ""
    page = typesetter.line(f" {number}", style.with_font(is_bold=True, figures="tabular"))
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
