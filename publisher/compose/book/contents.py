"""Lists of contents: where they go, and how deep."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import structs

from publisher.compose.book.outline import length_of
from publisher.document import prose
from publisher.game.model import BookSettings
from publisher.richtext.inline import words_of

_LONG_BOOK = 60_000  # characters, which is about a dozen pages
_LEAFLET, _A_HEADING = 8_000, 60  # characters; a leaflet is quicker to look through than a long list of contents
_MOST_IN_A_COMPACT_LIST = 15
_MOST_ON_A_PAGE = 100
_CHARACTERS_TO_AN_ENTRY = 1_200
_LONGEST_PREFACE = 1_500  # characters that may come before the contents
_CONTENTS = "contents of the book"  # no id has spaces

Blocks = tuple[prose.Block, ...]


def _entries(blocks: Iterable[prose.Block], level: int = 1) -> Iterator[tuple[prose.Rank, prose.ContentsEntry]]:
    for block in blocks:
        if isinstance(block, prose.Section) and not _holds_only_contents(block):
            is_listed = block.title and block.anchor and block.is_listed
            if is_listed:
                yield block.role, prose.ContentsEntry(block.place, level, words_of(block.title), block.anchor)
            yield from _entries(block.blocks, level + 1 if is_listed else level)


def _holds_only_contents(section: prose.Section) -> bool:
    return any(isinstance(one, prose.Contents) for one in section.blocks) and all(
        isinstance(one, prose.Contents | prose.Break)
        or (isinstance(one, prose.Section) and not (one.title or one.blocks))
        for one in section.blocks
    )


def _to_depth(blocks: Iterable[prose.Block], depth: int | None, length: int) -> tuple[prose.ContentsEntry, ...]:
    """By default down to the sections, unless that makes a list out of all proportion to the book."""
    ranked = list(_entries(blocks))
    if depth is None:
        ranked = [(role, entry) for role, entry in ranked if role in ("part", "chapter", "section") or entry.level == 1]
        counts = Counter(entry.level for _, entry in ranked)
        most = max(_MOST_ON_A_PAGE, length // _CHARACTERS_TO_AN_ENTRY)
        depth = 2 if any(role == "part" for role, _ in ranked) else 1
        while counts[depth + 1] and (sum(counts[level + 1] for level in range(depth + 1)) <= most or counts[depth] < 4):
            depth += 1
    return tuple(entry for _, entry in ranked if entry.level <= depth)


def menu_of(blocks: Iterable[prose.Block]) -> tuple[prose.ContentsEntry, ...]:
    """For a screen, where a list costs no paper."""
    ranked = _entries(blocks)
    return tuple(entry for role, entry in ranked if role in ("part", "chapter", "section") or entry.level <= 2)


class ContentsMaker:
    """Where the text marks a place for them, they go there: those of its chapter, or else of the whole book."""

    def __init__(self, settings: BookSettings, word: str, blocks: Blocks) -> None:
        self.settings, self.word, self.blocks = settings, word, blocks
        self.length = sum(map(length_of, blocks))
        self.entries = _to_depth(blocks, settings.contents_depth, self.length)
        self.is_long, self.is_placed = self.length > _LONG_BOOK, False

    def whole(self, opening: prose.TitleBlock) -> Blocks:
        blocks, style, place = self._filled(self.blocks, None), self.settings.contents, opening.place
        has_parts = any(isinstance(block, prose.Section) and block.role == "part" for block in blocks)
        main = tuple(entry for entry in self.entries if entry.level <= (2 if has_parts else 1))
        if style == "auto":
            has_many = len(main) > _MOST_IN_A_COMPACT_LIST
            is_long = self.is_long or (has_many and self.length + _A_HEADING * len(main) > _LEAFLET)
            is_deep = (self.settings.contents_depth or 1) > 1
            is_typed = any(_has_typed_contents(block) for block in _front(blocks))
            if is_typed:
                style = "none"
            elif is_long or is_deep or (has_parts and not opening.title):
                style = "page"
            else:
                style = "compact" if len(main) > 2 and not has_many else "none"
        if self.is_placed or style == "none" or not self.entries:
            return opening, *blocks
        if style == "compact":
            return structs.replace(opening, contents=prose.Contents(place, main)), *blocks
        contents = prose.Section(place, "chapter", self.word, (prose.Contents(place, self.entries),), _CONTENTS)
        start = next(
            at for at, block in enumerate(blocks) if isinstance(block, prose.Section) and (block.title or block.blocks)
        )
        if start and isinstance(blocks[start - 1], prose.Break):  # which is the first part's own
            start -= 1
        start = start if sum(map(length_of, blocks[:start])) < _LONGEST_PREFACE else 0
        has_own_page = self.length > _LONG_BOOK / 2 or self.settings.contents == "page"
        page_break = [prose.Break(place, "page")] if has_own_page else []
        return opening, *blocks[:start], contents, *page_break, *blocks[start:]

    def _filled(self, blocks: Blocks, within: prose.Section | None) -> Blocks:
        filled: list[prose.Block] = []
        for block in blocks:
            if isinstance(block, prose.Contents) and not block.is_typed:
                if within and (entries := _to_depth(within.blocks, 1, 0)):
                    filled.append(structs.replace(block, entries=entries))
                elif not self.is_placed:
                    self.is_placed = True
                    filled.append(structs.replace(block, entries=self.entries))
                    if self.is_long:
                        filled.append(prose.Break(block.place, "page"))
            elif isinstance(block, prose.Section) and block.blocks:
                is_its_title = _holds_only_contents(block)
                if is_its_title and block.role == "minor":
                    block = structs.replace(block, role="subsection" if within else "chapter")
                inner = self._filled(block.blocks, within if is_its_title else block)
                filled.append(structs.replace(block, blocks=inner))
            else:
                filled.append(block)
        return tuple(filled)


def _front(blocks: Blocks) -> Blocks:
    """Up to the end of the second titled section."""
    titled = [at for at, block in enumerate(blocks) if isinstance(block, prose.Section) and block.title]
    return blocks[: titled[2]] if titled[2:] else blocks


def _has_typed_contents(block: prose.Block) -> bool:
    if isinstance(block, prose.Section):
        return _holds_only_contents(block) and any(map(_has_typed_contents, block.blocks))
    return isinstance(block, prose.Contents) and block.is_typed
