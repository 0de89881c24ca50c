"""Numbers a book's chapters, and reads the numbers that an author has typed in their titles."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from publisher.compose.book.outline import replace_blocks, sections_in
from publisher.document import prose
from publisher.locale.conventions import Conventions
from publisher.richtext.inline import join, plain, words_of

_DIGITS = r"\d{1,3}|[IVX]{1,7}"
_STOP = r"(?:\s*[.:)]\s+|\s+[-–—]\s+|\s*—\s*)"  # between a number and the rest of its title


def with_chapter_numbers(
    blocks: tuple[prose.Block, ...], conventions: Conventions, *, is_asked_for: bool
) -> tuple[prose.Block, ...]:
    """Returns a book's blocks with the number of each part and chapter declared, and any new one put in its title.

    No number is added to a book whose author has numbered chapters, since the text may quote those numbers.
    """
    chapters = list(_titled_chapters(blocks)) if is_asked_for else []
    new_numbers = {}
    if chapters and not _are_numbered(chapters, conventions):
        new_numbers = {id(chapter): count for count, chapter in enumerate(_to_be_numbered(chapters, conventions), 1)}

    def numbered(block: prose.Block) -> Sequence[prose.Block]:
        if not (isinstance(block, prose.Section) and block.role in ("part", "chapter")):
            return [block]
        if count := new_numbers.get(id(block)):
            number = prose.TitleNumber(block.place, "", str(count), f"{count}. ")
            return [structs.replace(block, title=join(number.prefix, block.title), number=number)]
        inner = replace_blocks(block.blocks, numbered) if block.role == "part" else block.blocks
        return [structs.replace(block, number=_typed_number(block, conventions), blocks=inner)]

    return replace_blocks(blocks, numbered)


def _titled_chapters(blocks: tuple[prose.Block, ...]) -> Iterator[prose.Section]:
    for section in sections_in(blocks):
        if isinstance(section, prose.Section) and section.role == "chapter" and section.title:
            yield section


def _typed_number(section: prose.Section, conventions: Conventions) -> prose.TitleNumber | None:
    """Returns the number that starts a title such as “3. Combat”, “Part Two: War” or “Appendix B: Names”."""
    after_a_word = "|".join([_DIGITS, "[A-Z]", *(f"(?i:{word})" for word in conventions.number_words)])
    pattern = rf"(?:(?P<word>[^\W\d]{{3,12}})\s+)?(?P<numeral>(?(word)(?:{after_a_word})|(?:{_DIGITS}))){_STOP}(?=\S)"
    match = re.match(pattern, plain(section.title))
    return prose.TitleNumber(section.place, match["word"] or "", match["numeral"], match[0]) if match else None


def _are_numbered(chapters: list[prose.Section], conventions: Conventions) -> bool:
    """Tells whether the author has numbered chapters. A lone title such as “100 Names” does not count."""
    numerals = "|".join([_DIGITS, *conventions.number_words])
    named = re.compile(rf"(?i)(?:chapter|{re.escape(conventions.words['chapter'])})\s+(?:{numerals})\b")
    titles = [words_of(chapter.title) for chapter in chapters]
    leading_numbers = {int(match[0]) for title in titles if (match := re.match(r"\d{1,3}\b", title))}
    are_in_sequence = any(number + 1 in leading_numbers for number in leading_numbers)
    return are_in_sequence or any(named.match(title) or re.match(rf"(?:{_DIGITS}){_STOP}", title) for title in titles)


def _to_be_numbered(chapters: list[prose.Section], conventions: Conventions) -> Iterator[prose.Section]:
    """Yields the chapters but for those that are marked as unnumbered, and for front and back matter."""
    for chapter in chapters:
        title = conventions.lower(words_of(chapter.title))
        names = {title, *([number.word.lower()] if (number := _typed_number(chapter, conventions)) else [])}
        names.add(re.sub(r"(?::.*|\s\w{1,2})$", "", title))  # as in “Appendix: Names” and “Appendix N”
        has_contents = any(isinstance(block, prose.Contents) for block in chapter.blocks) and len(chapter.blocks) == 1
        if chapter.is_numbered and not has_contents and names.isdisjoint(conventions.unnumbered_titles):
            yield chapter
