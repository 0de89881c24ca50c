"""Draws what tells readers where they are in a book: the page's number and its running titles."""

from publisher.layout import shapes
from publisher.layout.frame import Frame, Placed
from publisher.layout.paragraph import Typesetter

_FOOT_GAP = 14.0  # between the parts of the running foot


def running_foot(typesetter: Typesetter, title: str, sections: list[str], number: int, width: float) -> Frame:
    """Returns the book's title, the page's sections and its number, leaving out what will not fit whole.

    The number, or folio, is at the outer corner of facing pages, and otherwise in the middle.
    """
    styles, gap = typesetter.styles, _FOOT_GAP
    style, folio = styles.text("running_foot", 7.5, 1.25), typesetter.line(str(number), styles.text("folio", 10))
    has_diamonds, is_facing = styles["folio"].ornament == "diamonds", styles.theme.facing
    room = width - folio.width - gap if is_facing else (width - folio.width) / 2 - gap
    wordings = [f"{sections[0]} – {sections[-1]}" if sections[3:] else " · ".join(sections[-2:]), *sections[-1:]]
    wording = next((words for words in wordings if typesetter.width(words, style) <= room), "")
    section_line, title = typesetter.line(wording, style), title.replace("\n", " ")
    title_room = room - section_line.width - gap if is_facing else room
    title_line = typesetter.line(title if typesetter.width(title, style) <= title_room else "", style)
    if not is_facing:
        parts = [(0.0, title_line), ((width - folio.width) / 2, folio), (width - section_line.width, section_line)]
    elif number % 2:
        parts = [(0.0, title_line), (room - section_line.width, section_line), (width - folio.width, folio)]
    else:
        parts = [(0.0, folio), (folio.width + gap, section_line), (width - title_line.width, title_line)]
    weight = styles["running_foot"].rule_weight
    drawn = [shapes.rule(0, 0, width, weight)] if weight else []
    if has_diamonds and (wording or not is_facing):
        left = next(x for x, frame in parts if frame is folio)
        middles = (left - gap / 2, left + folio.width + gap / 2)
        drawn += [shapes.diamond(middle, 9.3, 2, styles.accent) for middle in middles if 0 < middle < width]
    return Frame(width, 15, [Placed(x, 3 if frame is folio else 5, frame) for x, frame in parts], drawn)
