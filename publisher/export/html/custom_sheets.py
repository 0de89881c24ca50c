"""Turns the values on an author's own drawn sheet into panels, since a whole page cannot be read on a phone."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from publisher.document.custom_sheet import CustomPage, PlacedValue
from publisher.document.sheet import Entries, Entry, Panel, StatBox, StatBoxes, Track, Tracks
from publisher.document.tables import Figure
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

_MAX_NUMBER_LENGTH = 5


def custom_pages_as_panels(pages: Sequence[CustomPage], name: str, notes: str) -> Iterator[Panel]:
    """Yields panels for the values of some pages, in the author's order.

    A value that is shown in several boxes comes once. The character's `name` is left to the heading, and an empty
    value labelled `notes` is left to the lines that every sheet has.
    """
    unique = {
        (value.place, value.label, value.content, value.box if _is_tick(value) else None): value
        for page in pages
        for value in page.values
    }
    values = [value for value in unique.values() if not (value.style == "name" and _plain_text(value) == name)]
    values = [value for value in values if value.content or value.label != notes]
    for kind, run in groupby(values, _panel_kind):
        members = list(run)
        if kind == "ticks":
            yield from _tick_panels(members)
        elif kind == "figures":
            yield Panel(members[0].place, StatBoxes(members[0].place, tuple(map(_stat_box, members))))
        elif kind == "words":
            yield Panel(members[0].place, Entries(members[0].place, tuple(map(_entry, members))))
        else:
            yield from (Panel(value.place, value.content) for value in members if isinstance(value.content, Figure))


def _is_tick(value: PlacedValue) -> bool:
    return isinstance(value.content, bool)


def _text(value: PlacedValue) -> Inline:
    return value.content if isinstance(value.content, str | tuple) else ""


def _plain_text(value: PlacedValue) -> str:
    return plain(_text(value))


def _panel_kind(value: PlacedValue) -> str:
    if isinstance(value.content, bool | Figure):
        return "ticks" if _is_tick(value) else "picture"
    words = _plain_text(value)
    is_number = len(words) <= _MAX_NUMBER_LENGTH and any(map(str.isdigit, words))
    return "figures" if value.style == "big" or is_number else "words"


def _tick_panels(values: list[PlacedValue]) -> Iterator[Panel]:
    """Yields a track for each run of tick boxes that is filled from its start, and a checklist for any other."""
    for label, with_label in groupby(values, lambda value: value.label):
        members = list(with_label)
        place, ticks = members[0].place, [value.content is True for value in members]
        if len(members) > 1 and ticks == sorted(ticks, reverse=True):
            yield Panel(place, Tracks(place, (Track(place, label, len(members), sum(ticks)),)))
        else:
            yield Panel(
                place, Entries(place, tuple(Entry(place, label, "", is_ticked=is_ticked) for is_ticked in ticks))
            )


def _stat_box(value: PlacedValue) -> StatBox:
    return StatBox(value.place, value.label, _text(value), values=frozenset([] if value.is_fixed else ["value"]))


def _entry(value: PlacedValue) -> Entry:
    return Entry(
        value.place, value.label, _text(value), values=frozenset([] if value.is_fixed else ["text"]), style="row"
    )
