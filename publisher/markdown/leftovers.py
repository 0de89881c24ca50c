"""Warns of what reading Markdown left over: text that still looks like syntax, and attributes that did nothing."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import StringIO

from publisher.markdown.attributes import unused_attributes
from publisher.markdown.blocks import Block, walk
from publisher.markdown.dialect import Leftover
from publisher.markdown.notices import Notice, printed_as_typed

_NOT_PLAIN = "…"  # stands for code, an escaped sign or the like, so that its neighbours are not taken to touch


class PlainText:
    """All the text in which no rule found syntax, with the line that each paragraph or cell starts on."""

    def __init__(self) -> None:
        self._text = StringIO()
        self._starts: list[tuple[int, int]] = []  # of each paragraph: its position in the text, and its line

    def start(self, line: int) -> None:
        """Starts a paragraph or a cell."""
        self._text.write("\n")
        self._starts.append((self._text.tell(), line))

    def add(self, text: str) -> None:
        self._text.write(text)

    def skip(self) -> None:
        """Marks a place where something other than plain text stands."""
        self._text.write(_NOT_PLAIN)

    def leftovers(self, kinds: Iterable[Leftover]) -> Iterator[Notice]:
        """Yields a notice for the first of each kind of syntax."""
        text = self._text.getvalue()
        for kind in kinds:
            if kind.hint in text and (match := re.search(kind.pattern, text)):
                yield self._on_its_line(printed_as_typed(match[0], kind.looks_like, kind.cure), text, match.start())

    def notices(self, find: Callable[[str], Iterable[tuple[int, Notice]]]) -> list[Notice]:
        """Returns the notices that a function finds in the text. It gives each with its position."""
        text = self._text.getvalue()
        return [self._on_its_line(notice, text, position) for position, notice in find(text)]

    def _on_its_line(self, notice: Notice, text: str, position: int) -> Notice:
        start, line = self._starts[bisect(self._starts, position, key=lambda pair: pair[0]) - 1]
        return notice._replace(line=line + text.count("\n", start, position))


def attributes_with_no_use(
    blocks: list[Block], given_attributes: Sequence[Block], own_boxes: frozenset[str]
) -> Iterator[Notice]:
    """Yields a notice for each attribute that does nothing, on the finished blocks or on any that were given some."""
    outermost = set(map(id, blocks))
    holders = {id(block): block for block in (*given_attributes, *walk(blocks)) if block.attributes}
    for block in holders.values():
        if block.kind != "contents" and not any(attribute.hides for attribute in block.attributes):
            yield from unused_attributes(block.attributes, block.kind, id(block) in outermost, own_boxes)


def first_of_each_kind(notices: Iterable[Notice]) -> list[Notice]:
    """Returns the notices in the order of their lines, without the later ones of any kind."""
    first: dict[object, Notice] = {}
    for notice in sorted(notices):
        first.setdefault(notice.kind or notice, notice)
    return list(first.values())
