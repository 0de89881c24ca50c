"""Finds the blocks that must stay in one column: a table with its introduction, a stat block, and a short section."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.layout.book.outline import OutlineItem
from publisher.richtext.inline import is_all_bold, parts_of, plain, starts_in_bold
from publisher.richtext.tree import Inline

# These are in letters.
_MAX_INTRODUCTION, _MAX_LONG_INTRODUCTION = 240, 700
_MAX_STAT_LINE = 60
_MAX_STAT_BLOCK = 700  # more is a list, such as a glossary, which may break anywhere
_MAX_SHORT_SECTION = 340  # such as a keyed room of a few lines
_LINE_END = 20  # as much room as is lost at the end of a paragraph, on average

_LINES_PER_HEADING = 2.5
_NUMBER = re.compile(r"\b[A-Z]?\d+\b")


class Introduction(NamedTuple):
    """What stands over a table and must stay with it."""

    heading_lines: float = 0  # about how many lines of text its headings are as tall as
    paragraph_lengths: tuple[int, ...] = ()

    def estimate_lines(self, letters_per_line: float) -> float:
        text_lines = sum(ceil(length / letters_per_line) for length in self.paragraph_lengths)
        return self.heading_lines + text_lines + 1


class Units:
    """A record of which blocks belong to a unit, each by its `id`."""

    def __init__(
        self, items: Sequence[OutlineItem], opener_lines: Callable[[prose.Section], float] = lambda _: 0
    ) -> None:
        self._opener_lines = opener_lines  # gives the height of a chapter's opener
        self.introductions: dict[int, Introduction] = {}  # of each table
        self.introduced: dict[int, prose.Block] = {}  # the table, box or picture that a heading or a paragraph leads to
        self.stat_lines: set[int] = set()
        self.kept_whole: set[int] = set()  # the parts of each stat block and each short section
        self.continuations: set[int] = set()  # every block of a unit but its first
        self.long_introductions: set[int] = set()  # too long for a unit, but best kept together; each with its table
        self.named_tables: dict[int, int] = {}  # each block of such a table's unit, with the id of the unit's first
        printed = [item for item in items if _takes_room(item.block)]
        for index, item in enumerate(printed):
            if isinstance(item.block, Table):
                self._add_table(item.block, _introduction_to(item.block, printed, index))
                if longer := _heading_and_words_over(printed, index, _MAX_LONG_INTRODUCTION):
                    self.long_introductions.update(map(id, [*longer[1:], item.block]))
            elif isinstance(item.block, Figure | prose.Aside | prose.Contents):
                self.introduced.update({id(block): item.block for block in _heading_and_words_over(printed, index)})
        for unit in _named_tables(printed):
            self.named_tables.update({id(block): id(unit[0]) for block in unit})
        for start, end in _runs_of_stats(printed):
            blocks = [item.block for item in printed[start:end]]
            self.stat_lines.update(map(id, blocks))
            if sum(map(_length, blocks)) <= _MAX_STAT_BLOCK:
                self._keep_whole([*_heading_and_words_over(printed, start), *blocks])
        for blocks in _short_sections(printed):
            self._keep_whole(blocks)

    def _keep_whole(self, blocks: list[prose.Block]) -> None:
        self.kept_whole.update(map(id, blocks))
        self.continuations.update(map(id, blocks[1:]))

    def _add_table(self, table: Table, over: list[prose.Block]) -> None:
        lengths = tuple(_length(block) for block in over if isinstance(block, prose.Paragraph))
        headings = [block for block in over if isinstance(block, prose.Section)]
        heading_lines = sum(max(self._opener_lines(heading), _LINES_PER_HEADING) for heading in headings)
        self.introductions[id(table)] = Introduction(heading_lines, lengths)
        self.introduced.update({id(block): table for block in over})
        self.continuations.update(map(id, [*over, table][1:]))


def _takes_room(block: prose.Block) -> bool:
    if isinstance(block, prose.Section):
        return bool(block.title)
    return block.kind == "rule" if isinstance(block, prose.Break) else not isinstance(block, prose.Note)


def _length(block: prose.Block) -> int:
    return len(plain(block.text)) if isinstance(block, prose.Paragraph) else 0


def _is_running_text(item: OutlineItem) -> bool:
    return isinstance(item.block, prose.Paragraph) and not (item.depth or item.block.is_back_link)


def _heading_and_words_over(
    items: Sequence[OutlineItem], index: int, max_length: int = _MAX_INTRODUCTION
) -> list[prose.Block]:
    """Returns the headings over an item and the few words between them and it; or nothing, if there is more."""
    start, length = index, 0
    while start and _is_running_text(items[start - 1]) and length <= max_length:
        start -= 1
        length += _length(items[start].block)
    first_paragraph = start
    while start and isinstance(items[start - 1].block, prose.Section):
        start -= 1
    has_a_heading = start < first_paragraph and length <= max_length
    return [item.block for item in items[start:index]] if has_a_heading else []


def _introduction_to(table: Table, items: Sequence[OutlineItem], index: int) -> list[prose.Block]:
    """Returns a table's heading and a few words; or else a short paragraph that leads up to it, if it has one."""
    if over := _heading_and_words_over(items, index):
        return over
    before = items[index - 1].block
    if not (index and isinstance(before, prose.Paragraph) and _is_running_text(items[index - 1])):
        return []
    leads_up = not table.title or plain(before.text).endswith(":")
    return [before] if leads_up and _length(before) <= _MAX_INTRODUCTION else []


def is_numbered(title: Inline) -> bool:
    """Returns whether a heading has a number, as a keyed room or a step does, and so must keep its turn."""
    return bool(_NUMBER.search(plain(title)))


def _named_tables(items: Sequence[OutlineItem]) -> Iterator[list[prose.Block]]:
    """Yields the unit of each table that its name identifies wherever it stands.

    That is a title, or the heading of a section that holds nothing more, if no other has the same words.
    """
    titles = Counter(plain(item.block.title) for item in items if isinstance(item.block, prose.Section | Table))
    for index, item in enumerate(items):
        if not isinstance(table := item.block, Table) or item.depth:
            continue
        over = _introduction_to(table, items, index)
        title = "" if over else table.title
        if over and isinstance(heading := over[0], prose.Section) and heading.blocks[-1:] == (table,):
            title = "" if is_numbered(heading.title) else heading.title
        if title and titles[plain(title)] == 1:
            yield [*over, table]


def _short_sections(items: Sequence[OutlineItem]) -> Iterator[list[prose.Block]]:
    """Yields each heading below a chapter's that has only a few lines of text before the next, with those lines."""
    starts = [index for index, item in enumerate(items) if isinstance(item.block, prose.Section)]
    for start, end in pairwise([*starts, len(items)]):
        heading, *blocks = (item.block for item in items[start:end])
        is_a_chapter = isinstance(heading, prose.Section) and heading.role in ("part", "chapter")
        is_text = bool(blocks) and not is_a_chapter and all(isinstance(block, prose.Paragraph) for block in blocks)
        if is_text and sum(_length(block) + _LINE_END for block in blocks) <= _MAX_SHORT_SECTION:
            yield [heading, *blocks]


def _is_labelled(item: OutlineItem) -> bool:
    """Returns whether an item is like `**Speed** 30 ft.` A bold sentence is a run-in heading, and no label."""
    block = item.block
    if not (isinstance(block, prose.Paragraph) and starts_in_bold(block.text)) or item.depth or is_all_bold(block.text):
        return False
    return not plain(parts_of(block.text)[:1]).rstrip().endswith((".", "?", "!"))


def _runs_of_stats(items: Sequence[OutlineItem]) -> Iterator[tuple[int, int]]:
    """Yields the start and the end of each run of labelled paragraphs and one-row tables that has two short lines."""
    end = 0
    for is_stat, group in groupby(
        items, lambda item: len(item.block.rows) == 1 if isinstance(item.block, Table) else _is_labelled(item)
    ):
        blocks = [item.block for item in group]
        start, end = end, end + len(blocks)
        texts = [plain(block.text) for block in blocks if is_stat and isinstance(block, prose.Paragraph)]
        if sum(len(line) <= _MAX_STAT_LINE for text in texts for line in text.split("\n")) > 1:
            yield start, end
