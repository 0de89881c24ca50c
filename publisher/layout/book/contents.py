"""Sets a book's lists of contents, with the page that each entry is on."""

from collections.abc import Iterator
from math import ceil

from publisher.document.prose import Contents, ContentsEntry
from publisher.game.model import Role
from publisher.layout import shapes
from publisher.layout.book.text_area import TextArea
from publisher.layout.errors import errors_at
from publisher.layout.frame import PARAGRAPH, Element, Frame, Link, Placed, Rectangle, Shape, Tag, beside, stack, tagged
from publisher.layout.paginate.fragments import HARDLY_EVER, Fragment
from publisher.layout.styles import FILLED_ROLES, Styles, TextStyle

_COLUMN_GAP = 18  # in a compact list of contents
_LEADER_GAP = 3  # at each end
_NUMBER_ROOM, _NUMBER_GAP, _FILL_PADDING = 2.2, 0.5, 0.35  # ems
_ENTRY, _LINK, _CONTENTS = Tag("contents entry"), Tag("link"), Tag("contents")


def compact_contents(contents: Contents, area: TextArea) -> Frame:
    """Returns a short list of contents in up to three columns, to stand under a title."""
    entries, body, width = contents.entries, area.body, area.full_width
    widest = max(area.typesetter.width(entry.title, _text_style(area, "contents")) for entry in entries) + 4 * body.size
    count = max(min(int((width + _COLUMN_GAP) // (widest + _COLUMN_GAP)), 2 if len(entries) in (2, 4) else 3), 1)
    lines = [_contents_line(entry, area, (width - _COLUMN_GAP * (count - 1)) / count, "contents") for entry in entries]
    per_column = ceil(len(lines) / count)
    columns = [stack(lines[start : start + per_column]) for start in range(0, len(lines), per_column)]
    return tagged(beside(columns, _COLUMN_GAP, 0), _CONTENTS)


def contents_lines(contents: Contents, element: Element, area: TextArea) -> Iterator[Fragment]:
    """Yields a fragment for each entry of a list of contents that runs down the columns."""
    previous: Role | None = None
    has_levels = any(entry.level > 1 for entry in contents.entries)
    for entry in contents.entries:
        role: Role = "contents_chapter" if entry.level == 1 and has_levels else "contents"
        line = tagged(_contents_line(entry, area, area.width, role), element)
        space = max(area.styles[role].space_before, area.styles[previous].space_after) if previous else 0
        is_first_of_chapter = previous == "contents_chapter" and role == "contents"
        yield Fragment(line, area.space(space), HARDLY_EVER if is_first_of_chapter else 10 * (entry.level - 1))
        previous = role


def _contents_line(entry: ContentsEntry, area: TextArea, width: float, role: Role) -> Frame:
    """Returns an entry's title and its page, with the theme's leader, rule and fill."""
    typesetter, styles, size = area.typesetter, area.styles, area.body.size
    style, fill = _text_style(area, role), styles.fill(role) if role in FILLED_ROLES else None
    number_style = _text_style(area, "contents_number").with_leading(style.leading).readable_on(fill)
    padding, number_room = _FILL_PADDING * size if fill else 0, _NUMBER_ROOM * size
    page = typesetter.line(f" {area.references.quote(entry.anchor) or ''}", number_style)
    indent = padding + (entry.level - 1) * size
    title_room = width - indent - number_room - padding
    with errors_at(entry):
        title = typesetter.paragraph(entry.title, style, title_room)
    page_left, title_end = width - padding - page.width, indent + typesetter.width(entry.title, style)
    if styles.theme.contents.numbers == "beside":
        page_left = min(title_end + _NUMBER_GAP * size, page_left)
    children = [Placed(indent, 0, title), Placed(page_left, title.height - page.height, page)]
    drawn = shapes.filled(fill, Rectangle(0, 0, width, title.height)) + _rules(styles, role, width, title.height)
    if entry.anchor and not fill and title_end < title_room:
        drawn += _leader(styles, title_end + _LEADER_GAP, page_left - _LEADER_GAP, style.leading * 0.72)
    tag, link = (_LINK, Link(f"#{entry.anchor}", entry.title)) if entry.anchor else (PARAGRAPH, None)
    return tagged(Frame(width, title.height, children, drawn, tag=tag, mark=link), _ENTRY)


def _text_style(area: TextArea, role: Role) -> TextStyle:
    return area.styles.text(role, area.body.size, area.leading / area.body.size)


def _rules(styles: Styles, role: Role, width: float, height: float) -> list[Shape]:
    """Returns the rules over and under a line, which take no room."""
    rule, weight = styles[role].rule, styles[role].rule_weight
    heights = [y for y, side in ((0, "over"), (height, "under")) if weight and rule in (side, "both")]
    return [shapes.rule(0, y, width, weight, styles.rule_colour(role)) for y in heights]


def _leader(styles: Styles, left: float, right: float, y: float) -> list[Shape]:
    kind, colour = styles.theme.contents.leader, styles.rule_colour("contents")
    if kind == "none" or right - left <= 2 * _LEADER_GAP:
        return []
    return [shapes.rule(left, y, right - left, 0.7, colour, dash=(0.7, 2.3) if kind == "dots" else ())]
