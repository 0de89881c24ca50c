"""Cross-references. A link may come before its target, so each waits until the whole book is composed."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import structs

from publisher.compose.book.link_targets import LinkTarget, Targets
from publisher.compose.picture_finder import PictureFinder
from publisher.document import prose
from publisher.document.tables import Node as DocumentNode
from publisher.document.tables import Table
from publisher.errors import Fault, Place, Problems
from publisher.richtext.inline import join, paragraphs_of, replace, words_of, wrap
from publisher.richtext.tree import Container, Image, IndexTerm, Inline, Link, Node

T = TypeVar("T")
_WORD = re.compile(r"[^\W\d]{2}")


class Reference(Container, frozen=True):
    """A link within the book whose target is not yet known."""

    number: int  # among those that are waiting


class ContentsReference(prose.ContentsEntry, frozen=True):
    """An entry in a typed list of contents whose target is not yet known."""

    number: int = 0


def first_with_a_word(texts: list[str]) -> int | None:
    """Returns the position of the first text that has a word in it, and not only numbers or signs."""
    return next((position for position, text in enumerate(texts) if _WORD.search(text)), None)


class Links:
    """The links, the targets and the index terms of one book."""

    def __init__(self, problems: Problems, pictures: PictureFinder) -> None:
        self.problems, self.pictures, self.targets = problems, pictures, Targets()
        self.terms: dict[str, list[str]] = {}  # for the index, with their anchors
        self.spare: set[str] = set()  # anchors that serve only if a link leads to them
        self._waiting: list[tuple[Link, Place, Place | None]] = []
        self._found: list[LinkTarget] = []

    def register(self, text: Inline, place_of: Callable[[str], Place], table: Place | None = None) -> Inline:
        """Returns a text with its pictures found, its index terms listed and its links waiting for `resolve`.

        `place_of` finds the line that an address is typed on, and `table` is the one that the text is a cell of.
        """

        def registered(node: Node) -> Inline | Node | None:
            if isinstance(node, Image):
                return self.pictures.as_icon(node, place_of(node.source))
            if isinstance(node, IndexTerm):
                return self.indexed(node.children, node.term)
            if not isinstance(node, Link):
                return None
            if node.is_on_the_web:
                return node if node.children else wrap(node, node.address)
            return Reference(node.children, self.add_waiting(node, place_of(node.address), table))

        return replace(text, registered)

    def add_waiting(self, link: Link, place: Place, table: Place | None = None) -> int:
        """Adds a link to those that `resolve` will look for, and returns its number."""
        self._waiting.append((link, place, table))
        return len(self._waiting) - 1

    def indexed(self, text: Inline, term: str = "") -> Inline:
        """Marks a text as a place that the index gives for a term, which by default is its own words."""
        term = term or words_of(text)
        anchors = self.terms.setdefault(term, [])
        anchors.append(f"the term {term} {len(anchors)}")
        (start, first), *others = paragraphs_of(text) or [(None, "")]
        rest = [part or "" for paragraph in others for part in paragraph]
        return join(start or "", wrap(IndexTerm((), term, anchors[-1]), first), *rest)

    def with_rows_indexed(self, table: Table) -> Table:
        """Marks each row of a table for the index, by its first cell that has a word in it."""
        rows = []
        for row in table.rows:
            at = first_with_a_word([words_of(cell.text) for cell in row])
            if at is not None:
                row = (*row[:at], structs.replace(row[at], text=self.indexed(row[at].text)), *row[at + 1 :])
            rows.append(row)
        return structs.replace(table, rows=tuple(rows))

    def resolve(self, tree: T, warns: bool = True) -> T:
        """Points each waiting link in a tree at its target. A dead link keeps its words; an empty one gets a title."""
        for link, place, table in self._waiting[len(self._found) :]:
            try:
                target = self.targets.find(link.address, place, link.is_wiki, table)
            except Fault as fault:
                if warns:
                    self.problems.warn(fault.problem(place))
                target = LinkTarget("")
            is_in_its_own_table = target.table is not None and target.table == table
            anchor = "" if is_in_its_own_table else target.anchor
            self._found.append(LinkTarget(anchor, target.title or link.address.lstrip("#")))
            self.spare.discard(anchor)
        return self._resolved(tree) if self._waiting or self.spare else tree

    def _resolved(self, value: Any) -> Any:
        if type(value) is tuple:
            if any(isinstance(part, Node) for part in value[:2]):  # no two strings are neighbours in a text
                return replace(value, self._link)
            return tuple([self._resolved(part) for part in value if not self._is_spare(part)])
        if type(value) is ContentsReference:
            return prose.ContentsEntry(value.place, value.level, value.title, self._found[value.number].anchor)
        return type(value)(*map(self._resolved, structs.astuple(value))) if isinstance(value, DocumentNode) else value

    def _is_spare(self, block: object) -> bool:
        return type(block) is prose.Section and block.anchor in self.spare

    def _link(self, node: Node) -> Inline | None:
        if not isinstance(node, Reference):
            return None
        anchor, title, _ = self._found[node.number]
        words = node.children or words_of(title)
        return wrap(Link((), f"#{anchor}"), words) if anchor else join(words)
