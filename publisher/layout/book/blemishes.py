"""Finds what a proof-reader would mark on a book's pages: holes, stranded headings, and parted or split tables."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from publisher.errors import Problem, quote
from publisher.layout.paginate.fragments import NEVER, Fragment
from publisher.layout.paginate.page_candidates import MAX_HOLE, MAX_HOLE_BEFORE_A_CHAPTER
from publisher.layout.paginate.pagination import FilledPage, Pagination


class PageFaults(NamedTuple):
    blemishes: list[Problem]
    long_tables: list[Problem]


def proofread(pagination: Pagination, first_page: int) -> PageFaults:
    faults = PageFaults([], [])
    pages = [(number, page) for number, page in enumerate(pagination.pages, first_page) if page.bands]
    for (number, page), (_, next_page) in pairwise([*pages, (0, FilledPage())]):
        faults.blemishes.extend(_largest_hole(pagination, number, page, next_page.fragments[:1]))
    _check_column_breaks(pages, faults)
    faults.blemishes.extend(_parted_tables(pages))
    return faults


def _check_column_breaks(pages: list[tuple[int, FilledPage]], faults: PageFaults) -> None:
    """Records in `faults` each heading left at the foot of a column, and each table split between columns."""
    columns = [(number, column.fragments) for number, page in pages for band in page.bands for column in band.columns]
    table_ends = {fragments[0].place: number for number, fragments in columns if fragments[0].kind == "row"}
    last_split_table = None  # by its place
    for (number, fragments), (next_number, next_fragments) in pairwise(columns):
        last, first = fragments[-1], next_fragments[0]
        is_parted = next_number > number or first.columns == last.columns
        if last.kind == "heading" and is_parted and (first.penalty >= NEVER or not last.opens_chapter):
            message = f"Page {number}: the heading {quote(last.name)} is stranded, away from what it heads."
            faults.blemishes.append(Problem(last.place, message, "Start it on a new page, or shorten what follows."))
        if last.is_in_a_handout and first.is_in_a_handout and first.kind == "slice":
            message = f"Page {number}: this handout is longer than a page can hold, so it cannot be cut out whole."
            faults.blemishes.append(Problem(first.place, message, "Shorten it, or make it two."))
        if first.kind == "row" and first.place != last_split_table:
            last_split_table, end = first.place, table_ends[first.place]
            where = "beside it" if end == number else f"to page {end}"
            message = f"Page {number}: the table {quote(first.name)} is split, and runs on {where}."
            faults.long_tables.append(Problem(first.place, message, "It is longer than one page can hold."))


def _parted_tables(pages: list[tuple[int, FilledPage]]) -> Iterator[Problem]:
    """Yields each table that is not on the page of the heading and the few words that introduce it."""
    heading, heading_page = "", 0
    for number, page in pages:
        for fragment in page.fragments:
            if fragment.kind == "heading":
                heading, heading_page = fragment.name, number
            elif fragment.is_introduced and 0 < heading_page < number:
                message = f"Page {number}: the table {quote(fragment.name)} is parted from its heading, "
                message += f"{quote(heading)}, on page {heading_page}."
                yield Problem(fragment.place, message, "Start a new page at the heading, or shorten the table.")


def _largest_hole(
    pagination: Pagination, number: int, page: FilledPage, following: list[Fragment]
) -> Iterator[Problem]:
    """Yields a page's largest hole, unless that is small or the author asked for it with a break.

    `following` holds the first fragment of the next page, if there is one.
    """
    bands, leading = page.bands, pagination.leading
    gaps: list[tuple[float, Fragment]] = []  # each with the fragment that did not fill it
    after_each_band = [*(band.columns[0].fragments[0] for band in bands[1:]), *following]
    for index, band in enumerate(bands):
        blockers = [*(column.fragments[0] for column in band.columns[1:]), *after_each_band[index : index + 1]]
        is_last = band is page.bands[-1]
        if is_last and (not following or following[0].starts_a_page):
            break
        bottom = page.bottom if is_last else band.bottom
        for column, blocker in zip(band.columns, blockers, strict=False):
            gaps.append((column.empty_height(band.bottom) + bottom - band.bottom, blocker))
        if len(band.columns) < band.column_count and blockers:
            gaps.append((bottom - band.columns[0].top, blockers[-1]))
    is_before_a_chapter = bool(following and following[0].opens_chapter)
    limit = pagination.region.height * (MAX_HOLE_BEFORE_A_CHAPTER if is_before_a_chapter else MAX_HOLE)
    holes = [
        (gap, blocker) for gap, blocker in gaps if gap > limit and not (blocker.starts or blocker.prefers_page_top)
    ]
    if holes:
        gap, blocker = max(holes, key=lambda hole: hole[0])
        blocker = next((fragment for _, fragment in holes[::-1] if fragment.name), blocker)
        before = f", before {quote(blocker.name)}" if blocker.name else ""
        message = f"Page {number} has a hole of {round(gap / leading)} lines{before}."
        yield Problem(blocker.place, message, "Move or shorten this, or put a picture in the hole.")
