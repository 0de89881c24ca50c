"""Decides which plates go on a page, and what room they leave for its text. A plate waits until a page can take it."""

from collections.abc import Iterable, Sequence

from publisher.layout.paginate.fragments import Edge, Fragment, Plate
from publisher.layout.paginate.page_candidates import PageCandidate

_MAX_SIDE_ART_COST = 300.0  # that it may add to a page, as a hole before a wide table does, rather than wait
_MAX_DEPTH_OVER_SIDE_ART = 0.5  # of the page's height


def plates_of(fragments: Iterable[Fragment]) -> tuple[Plate, ...]:
    return tuple([fragment.plate for fragment in fragments if fragment.plate])


def takes_a_page(fragment: Fragment) -> bool:
    return fragment.plate is not None and fragment.plate.position == "page"


def is_side_art(fragment: Fragment) -> bool:
    return fragment.plate is not None and fragment.plate.position == "side"


def is_half_of_a_spread(fragment: Fragment) -> bool:
    return fragment.plate is not None and fragment.plate.parity is not None


def needs_no_text_round_it(fragment: Fragment) -> bool:
    """Returns whether the fragment is a plate with a page of its own, or the second half of a spread."""
    return takes_a_page(fragment) or (fragment.plate is not None and fragment.plate.parity == 1)


def unplaced(fragments: Iterable[Fragment], placed: Sequence[Fragment]) -> tuple[Fragment, ...]:
    """Returns the fragments whose plates must wait for a later page."""
    return tuple(
        fragment
        for fragment in fragments
        if fragment.plate and fragment.plate.position != "background" and fragment not in placed
    )


def may_join(new: Fragment, placed: Sequence[Fragment], order: Iterable[Fragment], parity: int, height: float) -> bool:
    """Returns whether a plate can go on a page with those that are `placed` there.

    A page has at most one at each edge, and they must not meet; one down the side shares with none. The halves of
    spreads go in the given `order`, each on its own side, so that a left half is always followed by its right half.
    """
    assert new.plate
    if is_half_of_a_spread(new) and (new.plate.parity != parity or new is not next(filter(is_half_of_a_spread, order))):
        return False
    plates = plates_of([new, *placed])
    positions = {plate.position for plate in plates}
    is_edge_free = len(positions) == len(plates) and positions.isdisjoint(("page", "side"))
    return not placed or (is_edge_free and sum(plate.text_height_lost for plate in plates) <= height)


def due_plates(waiting: Sequence[Fragment], parity: int, height: float) -> list[Fragment]:
    """Returns the waiting plates that go on the next page. Spreads have the first claim, and side art the last."""

    def claim(plate: Fragment) -> tuple[bool, bool, bool]:
        return not is_half_of_a_spread(plate), not takes_a_page(plate), is_side_art(plate)

    placed: list[Fragment] = []
    for fragment in sorted(waiting, key=claim):
        if may_join(fragment, placed, waiting, parity, height):
            placed.append(fragment)
    return placed


def text_bounds(placed: Sequence[Fragment], height: float) -> tuple[float, float]:
    """Returns the top and the bottom of the room that the plates leave."""
    lost = {plate.position: plate.text_height_lost for plate in plates_of(placed)}
    return lost.get("top", 0), height - lost.get("bottom", lost.get("side", 0))


def side_art_edge(placed: Sequence[Fragment], parity: int) -> Edge | None:
    """Returns the edge of the page that one of the plates runs down, if any does."""
    return next((plate.side_art.outer_edges[parity] for plate in plates_of(placed) if plate.side_art), None)


def suits_side_art(page: PageCandidate, cost_without: float, height: float, is_last_chance: bool) -> bool:
    """Returns whether side art should go on a page that was filled round it, rather than wait for a better one.

    On the last page before a break, it makes do with the room under a title, since it would otherwise stand alone.
    """
    if not (page.bands and page.bands[-1].is_beside_art):
        return False
    if is_last_chance:
        return page.bands[-1].columns[0].top < height * _MAX_DEPTH_OVER_SIDE_ART
    return len(page.bands) == 1 and page.cost < cost_without + _MAX_SIDE_ART_COST
