"""Makes a book's index from the terms that its author marked and, if asked, the titles of its sections and boxes."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from publisher.compose.book.outline import sections_in
from publisher.document import prose
from publisher.errors import Place
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import words_of

INDEX_ANCHOR = "index of the book"  # no id has spaces
_NUMBER = re.compile(r"[0-9]+")
_INDEXED_BOXES = ("statblock", "rule", "panel")


class IndexedTitle(NamedTuple):
    title: str
    anchor: str


def titles_in(blocks: Iterable[prose.Block]) -> Iterator[IndexedTitle]:
    """Yields the titles of the sections and boxes that belong in an index."""
    for section in sections_in(blocks):
        is_a_topic = section.role in _INDEXED_BOXES if isinstance(section, prose.Aside) else section.is_listed
        if section.title and section.anchor and is_a_topic and section.role != "part":
            title = section.name if isinstance(section, prose.Section) else words_of(section.title)
            yield IndexedTitle(title, section.anchor)


def compose_index(
    anchors_by_term: Mapping[str, list[str]], titles: Iterable[IndexedTitle], conventions: Conventions, place: Place
) -> prose.Section:
    """Returns the index as a chapter, in the language's order. Terms that differ only in capitals are merged."""
    marked = ((term, anchor) for term, anchors in anchors_by_term.items() for anchor in anchors)
    merged: dict[str, tuple[str, list[str]]] = {}  # each term as it prints, and its anchors, by its lower case
    for term, anchor in (*marked, *titles):
        if term:
            merged.setdefault(conventions.lower(term), (conventions.capital(term), []))[1].append(anchor)

    entries, previous_group = [], None
    for term, anchors in sorted(merged.values(), key=lambda pair: conventions.sort_key(_with_padded_numbers(pair[0]))):
        initial = next((letter for letter in term if letter.isalnum()), "")
        group = conventions.sort_key(initial)[0] if initial.isalpha() else ()
        heading = _letter_heading(initial, group, conventions) if group != previous_group else ""
        entries.append(prose.IndexEntry(place, term, tuple(anchors), heading))
        previous_group = group
    index = prose.Index(place, tuple(entries))
    return prose.Section(place, "chapter", conventions.words["index"], (index,), INDEX_ANCHOR)


def _with_padded_numbers(term: str) -> str:
    """Pads numbers with zeros, so that Room 9 sorts before Room 10."""
    return _NUMBER.sub(lambda number: number[0].zfill(9), term)


def _letter_heading(initial: str, group: object, conventions: Conventions) -> str:
    """Returns the capital over a group of terms. It keeps its accent only where the language sorts that apart."""
    if initial.lower() == initial.upper():  # a digit, or a script without capitals
        return ""
    unaccented = unicodedata.normalize("NFD", initial)[:1]
    return conventions.upper(unaccented if conventions.sort_key(unaccented)[0] == group else initial)
