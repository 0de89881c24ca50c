"""What a proof-reader would mark on a book's pages: holes, split tables and stranded headings."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from publisher.errors import Problem, quote
from publisher.layout.book.fragments import NEVER, Fragment
from publisher.layout.book.paginate import FilledPage, Pagination

_HOLE, _HOLE_BEFORE_A_CHAPTER = 0.2, 0.34  # of the page's height


class Proof(NamedTuple):
    blemishes: list[Problem]
    long_tables: list[Problem]


def proof_read(flow: Pagination, first_page: int) -> Proof:
    proof = Proof([], [])
    numbered = [(number, page) for number, page in enumerate(flow.pages, first_page) if page.bands]
    for (number, page), (_, next_page) in pairwise([*numbered, (0, FilledPage())]):
        proof.blemishes.extend(_holes(flow, number, page, next_page.fragments[:1]))
    columns = [(number, one.fragments) for number, page in numbered for band in page.bands for one in band.columns]
    last_pages = {fragments[0].place: number for number, fragments in columns if fragments[0].kind == "row"}
    told = None  # where the last table that was split is written
    for (number, fragments), (then, following) in pairwise(columns):
        last, first = fragments[-1], following[0]
        is_parted = then > number or first.is_wide == last.is_wide
        if last.kind == "heading" and is_parted and (first.penalty >= NEVER or not last.opens_chapter):
            message = f"Page {number}: the heading {quote(last.name)} is stranded, away from what it heads."
            proof.blemishes.append(Problem(last.place, message, "Start it on a new page, or shorten what follows."))
        if first.kind == "row" and first.place != told:
            told, end = first.place, last_pages[first.place]
            where = "beside it" if end == number else f"to page {end}"
            message = f"Page {number}: the table {quote(first.name)} is split, and runs on {where}."
            proof.long_tables.append(Problem(first.place, message, "It is longer than one page can hold."))
    return proof


def _holes(flow: Pagination, number: int, page: FilledPage, following: list[Fragment]) -> Iterator[Problem]:
    """Not those that the author asked for, by starting something on a new page or in a new column."""
    bands, gaps = list(flow.laid(page)), list[tuple[float, Fragment]]()
    after = [*(band.columns[0].fragments[0] for band, _, _ in bands[1:]), *following]
    for index, (band, down, bottom) in enumerate(bands):
        nexts = [*(column.fragments[0] for column in band.columns[1:]), *after[index : index + 1]]
        is_last = band is page.bands[-1]
        if is_last and (not following or following[0].starts_a_page):
            break
        for column, blocker in zip(band.columns, nexts, strict=False):
            left = column.stretch_to(bottom - down, flow.line).left * flow.line
            gaps.append((left + (page.bottom - bottom if is_last else 0), blocker))
        if len(band.columns) < band.slots and nexts:
            gaps.append(((page.bottom if is_last else bottom) - band.columns[0].top - down, nexts[-1]))
    is_before_a_chapter = bool(following and following[0].opens_chapter)
    limit = flow.region.height * (_HOLE_BEFORE_A_CHAPTER if is_before_a_chapter else _HOLE)
    if holes := [(gap, one) for gap, one in gaps if gap > limit and not (one.starts or one.likes_the_top)]:
        gap, blocker = max(holes, key=lambda pair: pair[0])
        before = f", before {quote(blocker.name)}" if blocker.name else ""
        message = f"Page {number} has a hole of {round(gap / flow.line)} lines{before}."
        yield Problem(blocker.place, message, "Move or shorten this, or put a picture in the hole.")
