"""Finds other ways to give an ugly page its fragments: with a block in another form, or with a unit floated on.

A unit is a block with whatever must stay over it, such as a table's heading and the few words that introduce it.
"""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from publisher.layout.paginate.fragments import NEVER, Fragment
from publisher.layout.paginate.page_candidates import PageCandidate

_FLOAT_COST, _FLOAT_PAST_A_HEADING_COST = 30.0, 250.0
_OTHER_FORM_COST, _WIDE_BOX_COST = 60.0, 250.0
_TIGHT_TABLE_COST = 600.0  # as much as a quarter of a page left empty, since its rows are then unlike the others
_MIN_LINES_TO_RESET = 8  # a shorter block is not tried in its other forms
_MAX_WIDENED_HEIGHT = 0.75  # of a block's height in one column, for it to be worth setting across them
_LOOK_AHEAD = 16  # fragments past the end of a page, among which to look for the block that did not fit
_FLOATS_TO_TRY = 3
_MAX_FLOATS_TOGETHER = 2


class Rearrangement(NamedTuple):
    queue: list[Fragment]
    cost: float
    min_taken: int = 0  # how much of the queue a page must take, for the change to be on it


class _Landing(NamedTuple):
    """A place to which some floating units may move."""

    passed: list[Fragment]  # that then come before them
    floating: list[Fragment]
    cost: float


def with_other_forms(queue: list[Fragment], best: PageCandidate, leading: float) -> Iterator[Rearrangement]:
    """Yields the queue with another form of the block that does not fit, or of the tallest that does."""
    blocks = [
        index
        for index, fragment in enumerate(queue[: best.taken + _LOOK_AHEAD])
        if fragment.kind == "block" and (fragment.smaller or fragment.wider)
    ]
    blocker = [index for index in blocks if index >= best.taken][:1]
    on_page = sorted((index for index in blocks if index < best.taken), key=lambda index: -queue[index].frame.height)
    for index in (*blocker, *on_page[:1]):
        block, end = queue[index], index + 1
        if block.frame.height <= _MIN_LINES_TO_RESET * leading:
            continue
        cost = _TIGHT_TABLE_COST if block.is_table else _OTHER_FORM_COST
        if block.smaller and cost < best.cost:
            yield Rearrangement([*queue[:index], block.alternative(block.is_wide), *queue[end:]], cost, end)
        start = index  # of its unit, all of which goes across the columns with it
        while start and queue[start].penalty >= NEVER and not queue[start - 1].is_wide:
            start -= 1
        cost = _OTHER_FORM_COST if block.is_table else _WIDE_BOX_COST
        can_widen = cost < best.cost and all(fragment.wider for fragment in queue[start:end])
        if can_widen and block.alternative(True).frame.height < _MAX_WIDENED_HEIGHT * block.frame.height:
            widened = [fragment.alternative(True) for fragment in queue[start:end]]
            yield Rearrangement([*queue[:start], *widened, *queue[end:]], cost, end)


def with_a_float(
    queue: list[Fragment], waiting: int, best: PageCandidate, fill: Callable[[list[Fragment]], list[PageCandidate]]
) -> Iterator[Rearrangement]:
    """Yields the queue with one unit moved on, so that the text after it fills its column or its page.

    The first `waiting` fragments have floated from an earlier page, and go no further.
    `fill` returns the ways to fill the page from a queue, cheapest first.
    """
    units = _floating_units(queue)
    for start in [start for start in units if max(waiting, 1) <= start < best.taken + _LOOK_AHEAD][-_FLOATS_TO_TRY:]:
        if not (landings := [landing for landing in _landings(queue, start, units) if landing.cost < best.cost]):
            continue
        furthest = landings[-1]
        if not (candidates := fill([*queue[:start], *furthest.passed, *_after(queue, start, furthest)])):
            continue
        column_ends = accumulate(len(column.fragments) for band in candidates[0].bands for column in band.columns)
        is_wide = queue[units[start] - 1].is_wide
        limit = candidates[0].taken if is_wide else next((end for end in column_ends if end > start), start)
        for landing in [landing for landing in landings if start + len(landing.passed) <= limit][-1:]:
            order = [*queue[:start], *landing.passed, *landing.floating, *_after(queue, start, landing)]
            yield Rearrangement(order, landing.cost)


def _after(queue: list[Fragment], start: int, landing: _Landing) -> list[Fragment]:
    return queue[start + len(landing.passed) + len(landing.floating) :]


def _floating_units(queue: list[Fragment]) -> dict[int, int]:
    """Returns the end of each unit that may float, by its start."""
    units = {}
    for index, block in enumerate(queue):
        if block.floats:
            start = index - block.introduction_length
            if start >= 0 and queue[start].penalty < NEVER and not _is_fixed(queue[start]):
                units[start] = index + 1
    return units


def _landings(queue: list[Fragment], start: int, units: dict[int, int]) -> Iterator[_Landing]:
    """Yields each place to which the unit at `start` may move. Any float that it meets joins it, in order."""
    first, index = queue[start], units[start]
    passed, floating, blocks = list[Fragment](), queue[start:index], [queue[index - 1]]
    cost = _FLOAT_COST
    while index < len(queue):
        fragment = queue[index]
        if index in units:
            block = queue[units[index] - 1]
            if len(blocks) == _MAX_FLOATS_TOGETHER or not (block.is_wide and blocks[0].is_wide):
                return
            floating, blocks, index = [*floating, *queue[index : units[index]]], [*blocks, block], units[index]
            continue
        if not all(_may_pass(block, fragment) for block in blocks):
            return
        if fragment.heading_level and any(block.floats != "anywhere" for block in blocks):
            cost = _FLOAT_PAST_A_HEADING_COST
        passed, index = [*passed, fragment], index + 1
        if index == len(queue) or _may_stand_before(first, queue[index]):
            yield _Landing(passed, floating, cost)


def _may_pass(block: Fragment, other: Fragment) -> bool:
    changes_columns = not (block.is_wide or other.is_wide) and block.columns != other.columns
    if other.floats or changes_columns or _is_fixed(other):
        return False
    return (
        not other.heading_level
        or block.floats == "anywhere"
        or (block.floats == "past headings" and not other.is_numbered)
    )


def _may_stand_before(first: Fragment, following: Fragment) -> bool:
    """Returns whether a unit may land here. Text under a heading in its own column would seem to belong to it."""
    if following.kind in ("row", "slice") or following.penalty >= NEVER:
        return False
    return not first.heading_level or first.is_wide or 0 < following.heading_level <= first.heading_level


def _is_fixed(fragment: Fragment) -> bool:
    """Returns whether a fragment can neither move nor be passed."""
    return bool(fragment.opens_chapter or fragment.starts or fragment.prefers_page_top or fragment.is_placeholder)
