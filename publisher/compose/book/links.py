"""Resolves a book's cross-references and collects its index terms.

A link may come before its target, so each is left pending until the whole book has been composed.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec import structs

from publisher.compose.book.link_targets import DeadLink, LinkTarget, LinkTargets
from publisher.compose.picture_finder import PictureFinder
from publisher.document import prose
from publisher.document.tables import Node as DocumentNode
from publisher.document.tables import Table
from publisher.errors import Place, Problem, Problems, quote
from publisher.richtext.inline import join, paragraphs_of, replace, replace_strings, words_of, wrap
from publisher.richtext.tree import Container, Image, IndexTerm, Inline, Link, Node

Tree = TypeVar("Tree")
_WORD = re.compile(r"[^\W\d]{2}")
_NUMBER_SIGN = re.compile(r"(?<!\w)#(?!\w)")  # stands for the number in a link to a room
_SUBENTRY = re.compile(r"(?P<main>[^:]+?)\s*:(?!\d)\s*(?P<sub>.*)")  # “Armour: shields”, but not “12:00”


class PendingLink(Container, frozen=True):
    """A link within the book whose target is not yet known."""

    number: int  # from `Links.add_pending`


class PendingContentsEntry(prose.ContentsEntry, frozen=True):
    """An entry in a typed list of contents whose target is not yet known."""

    number: int = 0  # from `Links.add_pending`


class _TypedLink(NamedTuple):
    link: Link
    place: Place
    table: Place | None  # the place of the table that it stands in


def first_with_a_word(texts: list[str]) -> int | None:
    """Returns the position of the first text that has a word in it, and not only numbers or signs."""
    return next((position for position, text in enumerate(texts) if _WORD.search(text)), None)


class Links:
    """The links, the link targets and the index terms of one book."""

    def __init__(self, problems: Problems, pictures: PictureFinder) -> None:
        self.problems, self.pictures, self.targets = problems, pictures, LinkTargets()
        self.secret_targets = LinkTargets()  # those that a players' edition leaves out
        self.stat_lines: dict[str, Inline] | None = None  # by anchor, once the whole book is composed
        self.index_term_counts: Counter[str] = Counter()
        self.unused_anchors: set[str] = set()  # of empty sections, which are dropped unless a link leads to them
        self.rooms: dict[str, tuple[str, str]] = {}  # each one's number and numbered title, by its anchor
        self._pending: list[_TypedLink] = []
        self._resolved: list[LinkTarget | None] = []  # in the same order; None for one that leads to a secret

    def register(self, text: Inline, place_of: Callable[[str], Place], table: Place | None = None) -> Inline:
        """Returns a text with its pictures found, its index terms listed and its links left pending for `resolve`.

        `place_of` finds the line that an address is typed on, and `table` is the one that the text is a cell of.
        """

        def register_node(node: Node) -> Inline | Node | None:
            if isinstance(node, Image):
                return self.pictures.as_icon(node, place_of(node.source))
            if isinstance(node, IndexTerm):
                return self.add_to_index(node.children, node.term)
            if not isinstance(node, Link):
                return None
            if node.quotes_stats and not node.address:
                node = structs.replace(node, address=f"#{words_of(node.children)}")
            if node.is_on_the_web:
                return node if node.children else wrap(node, node.address)
            return PendingLink(node.children, self.add_pending(node, place_of(node.address), table))

        return replace(text, register_node)

    def add_pending(self, link: Link, place: Place, table: Place | None = None) -> int:
        """Adds a link to those that `resolve` will look for, and returns its number."""
        self._pending.append(_TypedLink(link, place, table))
        return len(self._pending) - 1

    def add_to_index(self, text: Inline, term: str = "", main_term: str = "") -> Inline:
        """Returns the text marked as a place that the index gives for a term, which by default is its own words.

        It is a sub-entry if it has a `main_term`, or if the term is typed as “Armour: shields” or “Armour:”.
        """
        if subentry := _SUBENTRY.fullmatch(term):
            main_term, term = subentry["main"], subentry["sub"]
        name = term or words_of(text)
        mark = IndexTerm((), term, f"the term {name} {self.index_term_counts[name]}", main_term)
        self.index_term_counts[name] += 1
        (start, first_paragraph), *other_paragraphs = paragraphs_of(text) or [(None, "")]
        rest = [part or "" for paragraph in other_paragraphs for part in paragraph]
        return join(start or "", wrap(mark, first_paragraph), *rest)

    def add_rows_to_index(self, table: Table, main_term: str = "") -> Table:
        """Returns the table with each row marked for the index, by its first cell that has a word in it."""
        rows = []
        for row in table.rows:
            cells = list(row)
            if (column := first_with_a_word([words_of(cell.text) for cell in row])) is not None:
                text = self.add_to_index(row[column].text, main_term=main_term)
                cells[column] = structs.replace(row[column], text=text)
            rows.append(tuple(cells))
        return structs.replace(table, rows=tuple(rows))

    def resolve(self, tree: Tree, *, warns: bool = True) -> Tree:
        """Points each pending link in a tree at its target. A dead link keeps its words; an empty one gets a title."""
        problems = self.problems if warns else Problems()
        self._resolved += [self._target_of(typed, problems) for typed in self._pending[len(self._resolved) :]]
        return self._rewrite(tree) if self._pending or self.unused_anchors else tree

    def _target_of(self, typed: _TypedLink, problems: Problems) -> LinkTarget | None:
        """Returns where a link leads, or None if that is a secret which this edition leaves out."""
        link, place, table = typed
        target = self.targets.find(link.address, place, is_wiki=link.is_wiki, table=table)
        if isinstance(target, DeadLink):
            if isinstance(self.secret_targets.find(link.address, place, is_wiki=link.is_wiki, table=None), LinkTarget):
                if link.is_bare or not link.children:
                    message = "This link has no words but the title of a secret, so it prints nothing."
                    problems.warn(Problem(place, message, "Give it words of its own, or put it in [ ]{.secret}."))
                return None
            problems.warn(Problem(place, target.message, target.cure))
            if not self.secret_targets.is_empty:  # it may name a secret that only a formula would have titled
                return None
            target = LinkTarget("")
        elif link.quotes_stats and self.stat_lines is not None and target.anchor not in self.stat_lines:
            message = f"{quote(link.address.lstrip('#'))} has no stats to print here."
            problems.warn(Problem(place, message, "Name a stat block, or a heading over lines such as **HP** 4."))
        is_in_its_own_table = target.table is not None and target.table == table
        anchor = "" if is_in_its_own_table else target.anchor
        self.unused_anchors.discard(anchor)
        return LinkTarget(anchor, target.title or link.address.lstrip("#"))

    @property
    def quotes_stats(self) -> bool:
        """Whether any link asks for the stats of its target."""
        return any(typed.link.quotes_stats for typed in self._pending)

    def _rewrite(self, value: Any) -> Any:
        """Returns a node, or any field of one, with its pending links replaced and its unused anchors dropped."""
        if type(value) is tuple:
            # A styled text has an inline node among its first two parts, since no two strings are neighbours in it.
            if any(isinstance(part, Node) for part in value[:2]):
                return replace(value, self._finished_link)
            return tuple([self._rewrite(part) for part in value if not self._is_dropped(part)])
        if type(value) is PendingContentsEntry:
            target = self._resolved[value.number]
            return prose.ContentsEntry(value.place, value.level, value.title, target.anchor if target else "")
        return type(value)(*map(self._rewrite, structs.astuple(value))) if isinstance(value, DocumentNode) else value

    def _is_dropped(self, node: object) -> bool:
        """Tells whether a node is an anchor that no link leads to, or an entry in the contents for a secret."""
        if type(node) is PendingContentsEntry:
            return self._resolved[node.number] is None
        return type(node) is prose.Section and node.anchor in self.unused_anchors

    def _finished_link(self, node: Node) -> Inline | None:
        if not isinstance(node, PendingLink):
            return None
        link, target = self._pending[node.number].link, self._resolved[node.number]
        if target is None:
            return "" if link.is_bare else join(node.children)
        words = node.children or words_of(target.title)
        if target.anchor in self.rooms:
            number, title = self.rooms[target.anchor]
            is_only_its_name = link.is_wiki and words_of(words) == link.address.lstrip("#")
            words = replace_strings(node.children, lambda string: _NUMBER_SIGN.sub(number, string))
            words = title if is_only_its_name or not words else words
        text = wrap(Link((), f"#{target.anchor}"), words) if target.anchor else join(words)
        stats = (self.stat_lines or {}).get(target.anchor) if link.quotes_stats else None
        return join(text, " (", stats, ")") if stats else text
