"""An author's own pages as panels, since a drawing as wide as the paper cannot be read on a phone."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from publisher.document.custom_sheet import CustomPage, PlacedValue
from publisher.document.sheet import Entries, Entry, Panel, StatBox, StatBoxes, Track, Tracks
from publisher.document.tables import Figure
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

_FIGURE = 5  # letters, at the most


def as_panels(pages: Sequence[CustomPage], name: str, notes: str) -> Iterator[Panel]:
    """In the author's order. A value that is shown in several boxes comes once, and the name is left to the heading.

    An empty one that is labelled `notes` is left to the lines that every sheet has.
    """
    once = {
        (one.place, one.label, one.content, one.box if _is_a_tick(one) else None): one
        for page in pages
        for one in page.values
    }
    values = [one for one in once.values() if not (one.style == "name" and _words(one) == name)]
    values = [one for one in values if one.content or one.label != notes]
    for kind, run in groupby(values, _kind):
        own = list(run)
        if kind == "ticks":
            yield from _ticks(own)
        elif kind == "figures":
            yield Panel(own[0].place, StatBoxes(own[0].place, tuple(map(_card, own))))
        elif kind == "words":
            yield Panel(own[0].place, Entries(own[0].place, tuple(map(_entry, own))))
        else:
            yield from (Panel(one.place, one.content) for one in own if isinstance(one.content, Figure))


def _is_a_tick(value: PlacedValue) -> bool:
    return isinstance(value.content, bool)


def _text(value: PlacedValue) -> Inline:
    return value.content if isinstance(value.content, str | tuple) else ""


def _words(value: PlacedValue) -> str:
    return plain(_text(value))


def _kind(value: PlacedValue) -> str:
    if isinstance(value.content, bool | Figure):
        return "ticks" if _is_a_tick(value) else "picture"
    words = _words(value)
    is_a_number = len(words) <= _FIGURE and any(map(str.isdigit, words))
    return "figures" if value.style == "big" or is_a_number else "words"


def _ticks(values: list[PlacedValue]) -> Iterator[Panel]:
    for label, same in groupby(values, lambda one: one.label):
        own = list(same)
        place, marks = own[0].place, [one.content is True for one in own]
        if len(own) > 1 and marks == sorted(marks, reverse=True):
            yield Panel(place, Tracks(place, (Track(place, label, len(own), sum(marks)),)))
        else:
            yield Panel(place, Entries(place, tuple(Entry(place, label, "", is_ticked=mark) for mark in marks)))


def _card(value: PlacedValue) -> StatBox:
    return StatBox(value.place, value.label, _text(value), values=frozenset([] if value.is_fixed else ["value"]))


def _entry(value: PlacedValue) -> Entry:
    return Entry(
        value.place, value.label, _text(value), values=frozenset([] if value.is_fixed else ["text"]), style="row"
    )
