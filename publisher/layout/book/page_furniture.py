"""Draws a book's pages, with what stands round their text: the running foot, plates and backgrounds."""

from collections.abc import Iterable, Iterator

from publisher.document.tables import Figure
from publisher.layout import shapes
from publisher.layout.book.figures import background
from publisher.layout.book.paginate import FilledPage, Pagination
from publisher.layout.frame import Frame, Placed, within
from publisher.layout.page import PageSpec, Region
from publisher.layout.paragraph import Typesetter


def finished_pages(
    typesetter: Typesetter,
    spec: PageSpec,
    region: Region,
    numbered: Iterable[tuple[int, tuple[Pagination, FilledPage]]],
    title: str,
    behind: Figure | None,
) -> Iterator[Frame]:
    usual = background(behind, spec.trim) if behind else None
    subject, backdrop = "", usual
    for number, (flow, page) in numbered:
        fragments = page.fragments
        subjects = [fragment.subject for fragment in fragments if fragment.subject]
        if subject and fragments and not fragments[0].subject:  # it runs on from the page before
            subjects.insert(0, subject)
        subject = subjects[-1] if subjects else subject
        for fragment in fragments:
            if fragment.opens_chapter or (fragment.plate and fragment.plate.position == "background"):
                backdrop = fragment.plate.frame if fragment.plate else usual
        foot = None
        if page.bands:
            foot = _running_foot(typesetter, title, subjects, number, region.width)
            foot = within(foot, foot.width, foot.height + region.height - page.bottom, down=0)
        yield _with_art(spec, spec.page(flow.draw(page), foot, number), page, backdrop)


def _with_art(spec: PageSpec, frame: Frame, page: FilledPage, backdrop: Frame | None) -> Frame:
    if not (page.plates or backdrop):
        return frame
    art = [
        Placed(0, spec.trim.height - one.frame.height if one.position == "bottom" else 0, one.frame)
        for one in page.plates
    ]
    return Frame(frame.width, frame.height, [*([Placed(0, 0, backdrop)] if backdrop else []), *art, *frame.children])


def _running_foot(typesetter: Typesetter, title: str, subjects: list[str], number: int, width: float) -> Frame:
    """The number is at the outer corner of facing pages, or in the middle. What will not fit whole is left out."""
    styles, gap = typesetter.styles, 14.0
    style, folio = styles.text("running_foot", 7.5, 1.25), typesetter.line(str(number), styles.text("folio", 10))
    has_diamonds, is_facing = styles["folio"].ornament == "diamonds", styles.theme.facing
    room = width - folio.width - gap if is_facing else (width - folio.width) / 2 - gap
    choices = [f"{subjects[0]} – {subjects[-1]}" if subjects[3:] else " · ".join(subjects[-2:]), *subjects[-1:]]
    subject = next((words for words in choices if typesetter.width(words, style) <= room), "")
    about, title = typesetter.line(subject, style), title.replace("\n", " ")
    spare = room - about.width - gap if is_facing else room
    name = typesetter.line(title if typesetter.width(title, style) <= spare else "", style)
    if not is_facing:
        places = [(0.0, name), ((width - folio.width) / 2, folio), (width - about.width, about)]
    elif number % 2:
        places = [(0.0, name), (room - about.width, about), (width - folio.width, folio)]
    else:
        places = [(0.0, folio), (folio.width + gap, about), (width - name.width, name)]
    weight = styles["running_foot"].rule_weight
    drawn = [shapes.rule(0, 0, width, weight)] if weight else []
    if has_diamonds and (subject or not is_facing):
        left = next(x for x, frame in places if frame is folio)
        middles = (left - gap / 2, left + folio.width + gap / 2)
        drawn += [shapes.diamond(middle, 9.3, 2, styles.accent) for middle in middles if 0 < middle < width]
    return Frame(width, 15, [Placed(x, 3 if frame is folio else 5, frame) for x, frame in places], drawn)
