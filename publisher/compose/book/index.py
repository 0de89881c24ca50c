"""The index: marked terms, and if asked for, every section and box by its title."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping

from publisher.document import prose
from publisher.errors import Place
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import words_of

INDEX = "index of the book"  # no id has spaces
_NUMBER = re.compile(r"[0-9]+")


def _padded(number: re.Match[str]) -> str:
    return number[0].zfill(9)


def titles_in(blocks: Iterable[prose.Block]) -> Iterator[tuple[str, str]]:
    """Each with its anchor."""
    for block in blocks:
        if isinstance(block, prose.Section | prose.Aside):
            is_a_topic = (
                block.role in ("statblock", "rule", "panel") if isinstance(block, prose.Aside) else block.is_listed
            )
            if block.title and block.anchor and is_a_topic and block.role != "part":
                yield words_of(block.title), block.anchor
            yield from titles_in(block.blocks)


def index_of(
    terms: Mapping[str, list[str]], titles: Iterable[tuple[str, str]], conventions: Conventions, place: Place
) -> prose.Section:
    """Terms that differ only in capitals are one."""
    gathered: dict[str, tuple[str, list[str]]] = {}
    for term, anchor in (*((term, anchor) for term, anchors in terms.items() for anchor in anchors), *titles):
        if term:
            gathered.setdefault(conventions.lower(term), (conventions.capital(term), []))[1].append(anchor)
    entries, last = [], None
    for term, anchors in sorted(gathered.values(), key=lambda one: conventions.sort_key(_NUMBER.sub(_padded, one[0]))):
        first = next((letter for letter in term if letter.isalnum()), "")
        rank = conventions.sort_key(first)[0] if first.isalpha() else ()
        bare = unicodedata.normalize("NFD", first)[:1]
        has_capitals = first.lower() != first.upper()
        letter = conventions.upper(bare if conventions.sort_key(bare)[0] == rank else first) if has_capitals else ""
        entries.append(prose.IndexEntry(place, term, tuple(anchors), letter if rank != last else ""))
        last = rank
    return prose.Section(place, "chapter", conventions.words["index"], (prose.Index(place, tuple(entries)),), INDEX)
