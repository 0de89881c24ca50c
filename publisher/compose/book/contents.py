"""Makes a book's table of contents, and decides whether it has one, where it goes, and how deep it is."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import structs

from publisher.compose.book.outline import length_of
from publisher.document import prose
from publisher.errors import Place
from publisher.game.model import BookSettings
from publisher.richtext.inline import words_of

# These lengths are in characters.
_LONG_BOOK = 60_000  # about a dozen pages
_LEAFLET = 8_000  # a book this short is quicker to look through than a long list of contents
_LENGTH_OF_A_HEADING = 60
_LENGTH_PER_ENTRY = 1_200  # a longer book may list more than a page of entries, at this rate
_LONGEST_PREFACE = 1_500  # so much text may come before the contents

_MOST_IN_A_COMPACT_LIST = 15
_MOST_ON_A_PAGE = 100
_FEWEST_USEFUL_ENTRIES = 4  # with fewer at one level, the next level is listed however long it is
_MAIN_ROLES = ("part", "chapter", "section")
_CONTENTS_ANCHOR = "contents of the book"  # no id has spaces

Blocks = tuple[prose.Block, ...]


class _RankedEntry(NamedTuple):
    role: prose.Rank  # of the section that it lists
    entry: prose.ContentsEntry


class ContentsPlacer:
    """Adds the contents to a book's blocks.

    Where the text marks a place for contents, they go there: those of its chapter, or else of the whole book.
    """

    def __init__(self, blocks: Blocks, settings: BookSettings, *, heading: str) -> None:
        self.blocks, self.settings, self.heading = blocks, settings, heading
        self.book_length = sum(map(length_of, blocks))
        self.is_long_book = self.book_length > _LONG_BOOK
        if settings.contents_depth is None:
            self.entries = _entries_in_proportion(blocks, self.book_length)
        else:
            self.entries = _entries_to_depth(blocks, settings.contents_depth)
        self._is_placed = False  # whether the text has marked a place for the whole book's contents

    def blocks_with_contents(self, title_block: prose.TitleBlock) -> Blocks:
        """Returns the book's blocks after its title block, with the contents where they belong."""
        blocks = self._fill_marked_places(self.blocks, within=None)
        has_parts = any(isinstance(block, prose.Section) and block.role == "part" for block in blocks)
        main_entries = tuple(entry for entry in self.entries if entry.level <= (2 if has_parts else 1))
        style: str = self.settings.contents
        if style == "auto":
            style = self._automatic_style(blocks, len(main_entries), needs_a_page=has_parts and not title_block.title)
        if self._is_placed or style == "none" or not self.entries:
            return title_block, *blocks
        if style == "compact":
            return structs.replace(title_block, contents=prose.Contents(title_block.place, main_entries)), *blocks
        start = _end_of_preface(blocks)
        return title_block, *blocks[:start], *self._contents_chapter(title_block.place), *blocks[start:]

    def _automatic_style(self, blocks: Blocks, main_count: int, *, needs_a_page: bool) -> str:
        """Chooses `none`, `compact` or `page` for a book whose author has not chosen."""
        if any(map(_has_typed_contents, _first_two_sections(blocks))):
            return "none"
        has_many = main_count > _MOST_IN_A_COMPACT_LIST
        is_long = self.is_long_book or (has_many and self.book_length + _LENGTH_OF_A_HEADING * main_count > _LEAFLET)
        if is_long or needs_a_page or (self.settings.contents_depth or 1) > 1:
            return "page"
        return "compact" if main_count > 2 and not has_many else "none"

    def _contents_chapter(self, place: Place) -> Iterator[prose.Block]:
        yield prose.Section(place, "chapter", self.heading, (prose.Contents(place, self.entries),), _CONTENTS_ANCHOR)
        if self.book_length > _LONG_BOOK / 2 or self.settings.contents == "page":
            yield prose.Break(place, "page")

    def _fill_marked_places(self, blocks: Blocks, within: prose.Section | None) -> Blocks:
        """Gives entries to each place that the text marks for contents. `within` is the section around the blocks."""
        filled: list[prose.Block] = []
        for block in blocks:
            if isinstance(block, prose.Contents) and not block.is_typed:
                if within and (entries := _entries_to_depth(within.blocks, 1)):
                    filled.append(structs.replace(block, entries=entries))
                elif not self._is_placed:
                    self._is_placed = True
                    filled.append(structs.replace(block, entries=self.entries))
                    if self.is_long_book:
                        filled.append(prose.Break(block.place, "page"))
            elif isinstance(block, prose.Section) and block.blocks:
                is_contents_heading = _holds_only_contents(block)
                if is_contents_heading and block.role == "minor":
                    block = structs.replace(block, role="subsection" if within else "chapter")
                children = self._fill_marked_places(block.blocks, within if is_contents_heading else block)
                filled.append(structs.replace(block, blocks=children))
            else:
                filled.append(block)
        return tuple(filled)


def menu_entries(blocks: Iterable[prose.Block]) -> tuple[prose.ContentsEntry, ...]:
    """Returns the entries for a screen's menu, which can be long since it costs no paper."""
    return tuple(entry for role, entry in _all_entries(blocks) if role in _MAIN_ROLES or entry.level <= 2)


def _all_entries(blocks: Iterable[prose.Block], level: int = 1) -> Iterator[_RankedEntry]:
    for block in blocks:
        if isinstance(block, prose.Section) and not _holds_only_contents(block):
            is_listed = block.title and block.anchor and block.is_listed
            if is_listed:
                entry = prose.ContentsEntry(block.place, level, words_of(block.title), block.anchor)
                yield _RankedEntry(block.role, entry)
            inner_level = level + 1 if is_listed else level
            yield from list(_all_entries(block.blocks, inner_level)) or _stat_block_entries(block, inner_level)


def _stat_block_entries(section: prose.Section, level: int) -> Iterator[_RankedEntry]:
    """Yields an entry for each stat block of a chapter that has several, since they stand in for its sections."""
    boxes = [
        block
        for block in section.blocks
        if isinstance(block, prose.Aside) and block.role == "statblock" and block.title and block.anchor
    ]
    for box in boxes if section.role == "chapter" and len(boxes) > 1 else ():
        yield _RankedEntry("section", prose.ContentsEntry(box.place, level, words_of(box.title), box.anchor))


def _entries_to_depth(blocks: Iterable[prose.Block], depth: int) -> tuple[prose.ContentsEntry, ...]:
    return tuple(entry for _, entry in _all_entries(blocks) if entry.level <= depth)


def _entries_in_proportion(blocks: Iterable[prose.Block], book_length: int) -> tuple[prose.ContentsEntry, ...]:
    """Returns the entries down to the sections, or fewer levels if that would make too long a list for the book."""
    ranked = [ranked for ranked in _all_entries(blocks) if ranked.role in _MAIN_ROLES or ranked.entry.level == 1]
    count_by_level = Counter(entry.level for _, entry in ranked)
    most = max(_MOST_ON_A_PAGE, book_length // _LENGTH_PER_ENTRY)
    depth = 2 if any(role == "part" for role, _ in ranked) else 1
    while count_by_level[depth + 1]:
        count_if_deeper = sum(count_by_level[level] for level in range(1, depth + 2))
        if count_if_deeper > most and count_by_level[depth] >= _FEWEST_USEFUL_ENTRIES:
            break
        depth += 1
    return tuple(entry for _, entry in ranked if entry.level <= depth)


def _end_of_preface(blocks: Blocks) -> int:
    """Returns the index of the first chapter if only a little text comes before it, and otherwise 0."""
    start = next(
        index
        for index, block in enumerate(blocks)
        if isinstance(block, prose.Section) and not _is_only_an_anchor(block)
    )
    if start and isinstance(blocks[start - 1], prose.Break):  # the break belongs to the first part
        start -= 1
    return start if sum(map(length_of, blocks[:start])) < _LONGEST_PREFACE else 0


def _first_two_sections(blocks: Blocks) -> Blocks:
    """Returns the blocks up to the end of the second section that has a title."""
    titled = [index for index, block in enumerate(blocks) if isinstance(block, prose.Section) and block.title]
    return blocks[: titled[2]] if len(titled) > 2 else blocks


def _is_only_an_anchor(block: prose.Block) -> bool:
    return isinstance(block, prose.Section) and not (block.title or block.blocks)


def _holds_only_contents(section: prose.Section) -> bool:
    return any(isinstance(block, prose.Contents) for block in section.blocks) and all(
        isinstance(block, prose.Contents | prose.Break) or _is_only_an_anchor(block) for block in section.blocks
    )


def _has_typed_contents(block: prose.Block) -> bool:
    """Tells whether a block is the author's own list of contents, or a heading over nothing else."""
    if isinstance(block, prose.Section):
        return _holds_only_contents(block) and any(map(_has_typed_contents, block.blocks))
    return isinstance(block, prose.Contents) and block.is_typed
