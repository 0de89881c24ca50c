"""Decides how many columns each part of a book has: as many as its author asks for, or three for short entries."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.layout.book.outline import OutlineItem
from publisher.layout.page import MIN_COLUMN_WIDTH, Region
from publisher.richtext.inline import plain, starts_in_bold

_COLUMNS_FOR_SHORT_ENTRIES = 3
_MIN_WORD_COLUMN_WIDTH = 90.0  # points, for a list of words, which needs less than prose does
_AREA_PER_LETTER = 85.0  # square points of a page, with its share of the white space
_MIN_ENTRIES, _MIN_WORDS = 16, 30  # in a section, for it to have three columns
_MIN_SHARE = 0.8  # of its text, that they must make up

# These are in letters.
_MAX_WORD = 22  # in an item of a word or two
_MAX_ITEM = 300  # in a list or a glossary
_MAX_ENTRY = 650  # with a heading of its own
_MAX_LEAD_IN = 240
_LINE_END = 20  # as much room as is lost at the end of a block, on average


class _Entry(NamedTuple):
    """The room that some text takes, in letters, and what kind of entry it is, if it is one."""

    length: int
    kind: Literal["", "word", "item", "block"] = ""  # a block is a table, a box or a picture


def column_counts(items: Sequence[OutlineItem], region: Region) -> list[int]:
    """Returns the number of columns for each item. Where that changes, the heading stands across the page."""
    counts = [item.columns for item in items]
    if region.columns > 1 and region.columns_that_fit(_MIN_WORD_COLUMN_WIDTH) > region.columns:
        for start, end in _sections_of_short_entries(items, region):
            counts[start:end] = [count or _COLUMNS_FOR_SHORT_ENTRIES for count in counts[start:end]]
    if not any(counts):
        return [region.columns] * len(items)
    readable: list[int] = []
    before = region.columns
    for wanted, group in groupby(zip(counts, items, strict=True), lambda pair: pair[0]):
        run = [item for _, item in group]
        is_words = bool(wanted) and _is_word_list(list(_entries(run)))
        most = region.columns_that_fit(_MIN_WORD_COLUMN_WIDTH if is_words else MIN_COLUMN_WIDTH)
        count = min(wanted, most) or region.columns
        across = 0 if count == before else _count_opening_items(run, with_lead_in=is_words)
        readable += [1] * across + [count] * (len(run) - across)
        before = count
    return readable


def _count_opening_items(run: Sequence[OutlineItem], with_lead_in: bool) -> int:
    """Returns how many items a run's first heading takes; perhaps with the few words that lead in to a list."""
    count = next((index for index, item in enumerate(run) if not _is_silent(item.block)), 0)
    if not isinstance(run[count].block, prose.Section):
        return 0
    count, length = count + 1, 0
    while with_lead_in and count < len(run) and isinstance(run[count].block, prose.Paragraph) and not run[count].depth:
        length += _length(run[count])
        if length > _MAX_LEAD_IN:
            break
        count += 1
    return count


def _sections_of_short_entries(items: Sequence[OutlineItem], region: Region) -> Iterator[tuple[int, int]]:
    """Yields the start and the end of each outermost section that gains from three columns.

    Entries in prose must fill a page, while a list of words reads as one block, as a table does. No page goes from
    three columns to two and back: the text between has three as well, or if it cannot, the second list does without.
    """
    page_length = region.width * region.height / _AREA_PER_LETTER
    has_room_for_prose = region.columns_that_fit(MIN_COLUMN_WIDTH) >= _COLUMNS_FOR_SHORT_ENTRIES
    last_end = 0
    for start, end in _sections(items):
        if start < last_end:
            continue
        entries = list(_entries(items[start + 1 : end]))
        if not ((has_room_for_prose and _are_short_entries(entries, page_length)) or _is_word_list(entries)):
            continue
        between = sum(entry.length for entry in _entries(items[last_end:start]))
        is_near = last_end and between < page_length
        if has_room_for_prose or not is_near or between <= _LINE_END:
            yield last_end if is_near else start, end
            last_end = end


def _sections(items: Sequence[OutlineItem]) -> Iterator[tuple[int, int]]:
    """Yields the start and the end of each titled section, before those within it. A book of no chapters is one."""
    headings = [(index, item.level) for index, item in enumerate(items) if _is_heading(item)]
    ends, open_headings = {}, list[tuple[int, int]]()
    for index, level in [*headings, (len(items), -1)]:
        while open_headings and open_headings[-1][1] >= level:
            ends[open_headings.pop()[0]] = index
        open_headings.append((index, level))
    has_chapters = any(isinstance(item.block, prose.Section) and item.block.role == "chapter" for item in items)
    if not has_chapters and any(isinstance(item.block, prose.TitleBlock) for item in items):
        yield 0, len(items)
    yield from ((start, ends[start]) for start, _ in headings)


def _entries(items: Sequence[OutlineItem]) -> Iterator[_Entry]:
    """Yields a short section as one entry, unless it is a list of words; and otherwise each block by itself."""
    starts = [index for index, item in enumerate(items) if _is_heading(item)]
    for start, end in zip([0, *starts], [*starts, len(items)], strict=True):
        parts = [entry for item in items[start:end] for entry in _entries_of_block(item)]
        length, kinds = sum(part.length for part in parts), {part.kind for part in parts}
        is_short = end > start and _is_heading(items[start]) and length <= _MAX_ENTRY
        has_few_words = 2 * sum(part.length for part in parts if part.kind == "word") < length
        yield from [_Entry(length, "item")] if is_short and has_few_words and "block" not in kinds else parts


def _entries_of_block(item: OutlineItem) -> Iterator[_Entry]:
    match block := item.block:
        case prose.Index():
            for entry in (entry for main in block.entries for entry in (main, *main.subentries)):
                yield _Entry(len(entry.term) + _LINE_END, "word" if len(entry.term) <= _MAX_WORD else "item")
        case Table() | Figure() | prose.Aside() | prose.Verbatim() | prose.Contents():
            yield _Entry(_MAX_ENTRY, "block")
        case prose.Paragraph() | prose.Term():
            length = _length(item)
            is_item = item.depth or isinstance(block, prose.Term) or starts_in_bold(block.text)
            is_word = item.bullet and length <= _MAX_WORD
            yield _Entry(length + _LINE_END, "word" if is_word else "item" if is_item and length <= _MAX_ITEM else "")
        case prose.Section() if block.title:
            yield _Entry(_LINE_END)


def _are_short_entries(entries: Sequence[_Entry], min_length: float) -> bool:
    lengths = [entry.length for entry in entries if entry.kind in ("word", "item")]
    total = sum(entry.length for entry in entries)
    return len(lengths) >= _MIN_ENTRIES and total >= min_length and sum(lengths) >= _MIN_SHARE * total


def _is_word_list(entries: Sequence[_Entry]) -> bool:
    lengths = [entry.length for entry in entries if entry.kind == "word"]
    if len(lengths) < _MIN_WORDS or any(entry.kind == "block" for entry in entries):
        return False
    return sum(lengths) >= _MIN_SHARE * (sum(entry.length for entry in entries) - _MAX_LEAD_IN)


def _is_heading(item: OutlineItem) -> bool:
    return isinstance(item.block, prose.Section) and bool(item.block.title)


def _is_silent(block: prose.Block) -> bool:
    return isinstance(block, prose.Break) or (isinstance(block, prose.Section) and not block.title)


def _length(item: OutlineItem) -> int:
    return len(plain(item.block.text)) if isinstance(item.block, prose.Paragraph | prose.Term) else 0
