"""Paginates with a cache, so that a text which is laid out again after a small change reuses its unchanged pages."""

from collections.abc import Hashable, MutableMapping
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from msgspec import structs

from publisher.layout.page import Region
from publisher.layout.paginate.fragments import Fragment
from publisher.layout.paginate.pagination import FilledPage, NextPage, Pagination, Remaining

# Every other field is compared as it is, so a new one can cost time here but cannot give a wrong page.
_COMPARED_BY_SIZE = ("frame", "filler", "repeated_head", "smaller", "wider", "plate", "footnotes")
_NOT_COMPARED = ("anchors", "running_title", "name", "place")
_plain_fields = attrgetter(
    *(name for name in Fragment.__struct_fields__ if name not in _COMPARED_BY_SIZE + _NOT_COMPARED)
)


class _CachedPage(NamedTuple):
    """A `NextPage` whose remaining fragments are given by their positions, so that it serves for similar ones."""

    cost: float
    page: FilledPage
    advance: int  # of `Remaining.start`
    floats: tuple[int, ...]
    plates: tuple[int, ...]


class CachedChoices(NamedTuple):
    """The choices for one page, in the fragments that they were first found for."""

    pages: list[_CachedPage]
    positions: dict[Fragment, int]  # among the waiting plates and the queue
    alternatives: list[Fragment]  # the other forms of fragments that were tried


class CachedPagination(Pagination):
    """It gives the same pages as a `Pagination`.

    `cache` is keyed on the fragments' signatures, for which `signature_ids` holds short numbers. Both outlive it.
    """

    def __init__(
        self,
        fragments: list[Fragment],
        region: Region,
        leading: float,
        first_page: int,
        max_pages: int,
        cache: MutableMapping[Hashable, CachedChoices],
        signature_ids: dict[Hashable, int],
    ) -> None:
        self._cache = cache
        self._ids = [signature_ids.setdefault(_signature(fragment), len(signature_ids)) for fragment in fragments]
        self._visited: dict[tuple[Remaining, int], tuple[CachedChoices, list[Fragment]]] = {}
        super().__init__(fragments, region, leading, first_page, max_pages)
        remaining = Remaining((), 0)
        for index, page in enumerate(self.pages):
            choices, available = self._visited[remaining, (first_page + index) % 2]
            self.pages[index] = _with_current_fragments(page, choices, available)
            chosen = next(cached for cached in choices.pages if cached.page is page)
            remaining = _remaining_after(remaining, chosen, available)
        self._visited.clear()

    def _next_pages(self, remaining: Remaining, parity: int) -> list[NextPage]:
        queue, (floats, start, plates) = self._queue(remaining), remaining
        available, end = [*plates, *queue], start + len(queue) - len(floats)
        waiting_ids = [self._ids[self._indexes[fragment]] for fragment in (*plates, *floats)]
        key = (self.region, self.leading, parity, len(plates), len(floats), *waiting_ids, *self._ids[start:end])
        choices = self._cache.get(key)
        if choices is None or any(  # a signature says nothing of other forms, since they are costly to set
            available[choices.positions[old]].alternative(old.is_wide).frame.height != old.frame.height
            for old in choices.alternatives
        ):
            choices = self._cache[key] = self._find_choices(remaining, parity, available)
        self._visited[remaining, parity] = choices, available
        return [
            NextPage(cached.cost, cached.page, _remaining_after(remaining, cached, available))
            for cached in choices.pages
        ]

    def _find_choices(self, remaining: Remaining, parity: int, available: list[Fragment]) -> CachedChoices:
        count_before, next_pages = len(self._indexes), list(self._find_next_pages(remaining, parity))
        alternatives = list(islice(reversed(self._indexes), len(self._indexes) - count_before))
        positions = {fragment: position for position, fragment in enumerate(available)}
        positions.update({other: positions[self.fragments[self._indexes[other]]] for other in alternatives})
        position_of = positions.__getitem__
        pages = [
            _CachedPage(
                cost, page, start - remaining.start, tuple(map(position_of, floats)), tuple(map(position_of, plates))
            )
            for cost, page, (floats, start, plates) in next_pages
        ]
        return CachedChoices(pages, positions, alternatives)


def _signature(fragment: Fragment) -> Hashable:
    """Returns all that pagination can tell of a fragment."""
    filler, plate = fragment.filler, fragment.plate
    return (
        _plain_fields(fragment),
        fragment.frame.height,
        filler and (filler.min_height, filler.max_height),
        fragment.repeated_head and fragment.repeated_head.height,
        fragment.smaller is None,
        fragment.wider is None,
        plate and (plate.position, plate.text_height_lost, plate.parity),
        tuple([note.height for note in fragment.footnotes]) if fragment.footnotes else (),
    )


def _remaining_after(remaining: Remaining, cached: _CachedPage, available: list[Fragment]) -> Remaining:
    start = remaining.start + cached.advance
    if not (cached.floats or cached.plates):
        return Remaining((), start)
    fragment_at = available.__getitem__
    return Remaining(tuple(map(fragment_at, cached.floats)), start, tuple(map(fragment_at, cached.plates)))


def _with_current_fragments(page: FilledPage, choices: CachedChoices, available: list[Fragment]) -> FilledPage:
    """Returns a cached page with this text's fragments in the places of those that it was first found for."""
    current = {old: available[position] for old, position in choices.positions.items()}
    current.update({old: current[old].alternative(old.is_wide) for old in choices.alternatives})
    plates = {id(old.plate): new.plate for old, new in current.items() if new.plate} if page.plates else {}
    bands = []
    for band in page.bands:
        columns = [
            structs.replace(column, fragments=[current[old] for old in column.fragments]) for column in band.columns
        ]
        bands.append(structs.replace(band, columns=columns))
    return page._replace(bands=tuple(bands), plates=tuple(plates[id(plate)] for plate in page.plates))
