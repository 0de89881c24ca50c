"""Makes a book's index from the terms that its author marked and, if asked, the titles of its sections and boxes."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from publisher.document import prose
from publisher.document.edition import walk_tree
from publisher.errors import Place
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import words_of
from publisher.richtext.tree import IndexTerm

INDEX_ANCHOR = "index of the book"  # no id has spaces
_NUMBER = re.compile(r"[0-9]+")
_INDEXED_BOXES = ("statblock", "rule", "panel")
_MAX_PARENTS_TO_NAME = 12  # a heading that recurs under more, as “Actions” does in a bestiary, just lists its pages


class Mention(NamedTuple):
    """One place in a book that its index is to list."""

    term: str
    subterm: str  # empty unless the place belongs to a sub-entry
    anchor: str
    section_title: str  # of the section that it is in, which for a heading is its parent
    is_heading: bool = False


def mentions_in(
    blocks: Iterable[prose.Block], conventions: Conventions, *, with_titles: bool, parent_title: str = ""
) -> Iterator[Mention]:
    """Yields the marked terms in reading order; and `with_titles`, the sections and boxes that are topics."""
    for block in blocks:
        if not isinstance(block, prose.Section | prose.Aside):
            yield from _marked_terms(block, conventions, parent_title)
            continue
        is_a_box = isinstance(block, prose.Aside)
        title = block.name if isinstance(block, prose.Section) else words_of(block.title)
        is_a_topic = block.role in _INDEXED_BOXES if isinstance(block, prose.Aside) else block.is_listed
        if with_titles and title and block.anchor and is_a_topic and block.role != "part":
            yield Mention(title, "", block.anchor, parent_title, is_heading=True)
        inner_title = title if title and (is_a_topic or not is_a_box) else parent_title
        for mention in _marked_terms(block.title, conventions, inner_title):
            is_the_title = (mention.subterm or mention.term) == words_of(block.title)
            yield mention._replace(section_title=parent_title, is_heading=True) if is_the_title else mention
        if isinstance(block, prose.Aside):
            yield from _marked_terms(block.stats, conventions, inner_title)
        yield from mentions_in(block.blocks, conventions, with_titles=with_titles, parent_title=inner_title)


def compose_index(mentions: Iterable[Mention], conventions: Conventions, place: Place) -> prose.Section:
    """Returns the index as a chapter, in the language's order. Terms that differ only in capitals are merged."""
    entries, previous_group = [], None
    for typed_term, of_term in _sorted_groups(mentions, lambda mention: mention.term, conventions):
        term, of_term = conventions.capital(typed_term), _with_parents_as_subterms(of_term)
        subentries = tuple(
            prose.IndexEntry(place, subterm, _locators(of_subterm, place))
            for subterm, of_subterm in _sorted_groups(of_term, lambda mention: mention.subterm, conventions)
        )
        locators = _locators([mention for mention in of_term if not mention.subterm], place)
        initial = next((letter for letter in term if letter.isalnum()), "")
        group = conventions.sort_key(initial)[0] if initial.isalpha() else ()
        heading = _letter_heading(initial, group, conventions) if group != previous_group else ""
        entries.append(prose.IndexEntry(place, term, locators, heading, subentries))
        previous_group = group
    index = prose.Index(place, tuple(entries))
    return prose.Section(place, "chapter", conventions.words["index"], (index,), INDEX_ANCHOR)


def _marked_terms(tree: object, conventions: Conventions, section_title: str) -> Iterator[Mention]:
    for node in walk_tree(tree):
        if isinstance(node, IndexTerm):
            term, main_term = conventions.typeset(node.term) or words_of(node.children), node.main_term
            term, subterm = (conventions.typeset(main_term), term) if main_term else (term, "")
            yield Mention(term, subterm, node.anchor, section_title)


def _with_parents_as_subterms(mentions: list[Mention]) -> list[Mention]:
    """Tells apart the headings that share one term, by making each a sub-entry that names its parent heading."""
    headings = {mention for mention in mentions if mention.is_heading and not mention.subterm}
    if not 1 < len({heading.section_title for heading in headings}) <= _MAX_PARENTS_TO_NAME:
        return mentions
    return [mention._replace(subterm=mention.section_title) if mention in headings else mention for mention in mentions]


def _sorted_groups(
    mentions: Iterable[Mention], words_for: Callable[[Mention], str], conventions: Conventions
) -> list[tuple[str, list[Mention]]]:
    """Groups mentions by their words, as first spelt, in alphabetical order. Those with no words are left out."""
    groups: dict[str, tuple[str, list[Mention]]] = {}  # by their words in lower case
    for mention in mentions:
        if words := words_for(mention):
            groups.setdefault(conventions.lower(words), (words, []))[1].append(mention)
    return sorted(groups.values(), key=lambda group: conventions.sort_key(_with_padded_numbers(group[0])))


def _locators(mentions: Iterable[Mention], place: Place) -> tuple[prose.Locator, ...]:
    return tuple(prose.Locator(place, mention.anchor, mention.section_title) for mention in mentions)


def _with_padded_numbers(term: str) -> str:
    """Pads numbers with zeros, so that Room 9 sorts before Room 10."""
    return _NUMBER.sub(lambda number: number[0].zfill(9), term)


def _letter_heading(initial: str, group: object, conventions: Conventions) -> str:
    """Returns the capital over a group of terms. It keeps its accent only where the language sorts that apart."""
    if initial.lower() == initial.upper():  # a digit, or a script without capitals
        return ""
    unaccented = unicodedata.normalize("NFD", initial)[:1]
    return conventions.upper(unaccented if conventions.sort_key(unaccented)[0] == group else initial)
