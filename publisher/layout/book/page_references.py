"""Gives cross-references their page numbers, and keeps a list of the numbers that a text has quoted."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec import structs

from publisher.document.tables import Table
from publisher.errors import Place
from publisher.richtext import tree
from publisher.richtext.inline import find_all, join, parts_of, replace, wrap
from publisher.richtext.tree import Inline

_DIGIT_WIDTH = 0.55  # ems


class CrossReference(NamedTuple):
    """The links to one anchor from the text at one place."""

    place: Place
    anchor: str


class PageNumbers(NamedTuple):
    """The page numbers that a chapter is to quote."""

    by_anchor: Mapping[str, int]
    left_out: frozenset[CrossReference] = frozenset()  # whose targets are in view, so that they need no number
    fixed_digits: int = 0  # if set, every number takes the width of so many digits


class Quote(NamedTuple):
    """A text's request for an anchor's page."""

    anchor: str
    place: Place | None = None  # of a cross-reference; the contents and the index have none


class PageReferences:
    """The page numbers for one setting of one text, with a list of the `quotes` that it has made."""

    def __init__(self, numbers: PageNumbers, page_word: str, are_pages_numbered: bool = True) -> None:
        self.numbers, self._prefix, self._are_pages_numbered = numbers, f" ({page_word}\xa0", are_pages_numbered
        self.quotes: list[Quote] = []

    def quote(self, anchor: str) -> int | None:
        """Returns an anchor's page, and notes that the text now depends on it."""
        if not self._are_pages_numbered:
            return None
        self.quotes.append(Quote(anchor))
        return self.numbers.by_anchor.get(anchor)

    def page_number(self, page: int) -> str | tree.Node:
        digits = self.numbers.fixed_digits
        return tree.EvenFigures(str(page), digits * _DIGIT_WIDTH) if digits else str(page)

    def with_page_numbers(self, text: Inline, place: Place) -> Inline:
        """Gives each cross-reference its page. One whose target is not in this document is left as plain words."""
        return replace(text, partial(self._numbered_link, place)) if _has_cross_reference(text) else text

    def table_with_page_numbers(self, table: Table) -> Table:
        if not any(
            _has_cross_reference(cell.text) or _has_cross_reference(cell.note) for row in table.rows for cell in row
        ):
            return table
        numbered = partial(self.with_page_numbers, place=table.place)
        rows = tuple(
            tuple(structs.replace(cell, text=numbered(cell.text), note=numbered(cell.note)) for cell in row)
            for row in table.rows
        )
        return structs.replace(table, rows=rows)

    def _numbered_link(self, place: Place, node: tree.Node) -> Inline | None:
        if not (isinstance(node, tree.Link) and node.address.startswith("#")):
            return None
        if not self._are_pages_numbered:
            return None
        anchor = node.address[1:]
        self.quotes.append(Quote(anchor, place))
        if not (page := self.numbers.by_anchor.get(anchor)):
            return node.children
        is_left_out = CrossReference(place, anchor) in self.numbers.left_out
        return wrap(node, node.children if is_left_out else self._with_page(node.children, page))

    def _with_page(self, words: Inline, page: int) -> Inline:
        """Adds a page's number to a link's words, in the style of the last of them."""
        *earlier, last = parts_of(words)
        if isinstance(last, tree.Styled) and last.style in ("bold", "italic"):
            return join(*earlier, wrap(last, self._with_page(last.children, page)))
        if self.numbers.fixed_digits or not isinstance(last, str):
            return join(words, self._prefix, self.page_number(page), ")")
        return join(*earlier, tree.EvenFigures(f"{last}{self._prefix}{page})"))


def places_of(quotes: Iterable[Quote]) -> tuple[Place, ...]:
    """Returns the places of the cross-references that made these quotes."""
    return tuple({quote.place: None for quote in quotes if quote.place})


def _has_cross_reference(text: Inline) -> bool:
    return any(link.address.startswith("#") for link in find_all(text, tree.Link))
