from itertools import pairwise

import pytest

from publisher.compose.book.chapter_starts import with_chapter_breaks
from publisher.document import prose
from publisher.game.model import BookSettings
from publisher.layout.book.outline import outline
from tests.outlines import outline as outline_of_manuscript


def section(title, length=5_000, role="chapter", holding=()):
    return prose.Section(None, role, title, (prose.Paragraph(None, "x" * length), *holding))


def starts(blocks, is_long_book=True, **settings):
    """The titles that follow a break, each with the break's kind."""
    blocks = with_chapter_breaks(tuple(blocks), BookSettings(place=None, **settings), is_long_book=is_long_book)
    flat = [item.block for item in outline(blocks)]
    return {block.title: before.kind for before, block in pairwise(flat) if isinstance(before, prose.Break)}


def test_in_a_long_book_chapters_start_pages_and_entries_run_on():
    blocks = [section("One"), section("Two"), section("Ogre", role="section"), section("Three", 100)]
    assert starts(blocks) == {"Two": "page", "Three": "page"}


@pytest.mark.parametrize("why", [{"is_long_book": False}, {"chapters": "run-on"}, {"pages": {"a4": 40}}])
def test_chapters_run_on_in_a_short_book_or_when_asked_or_within_a_budget(why):
    assert starts([section("One"), section("Two")], **why) == {}


def test_among_many_short_chapters_only_a_long_one_starts_a_page():
    blocks = [section(f"Short {number}", 900) for number in range(9)]
    assert starts([*blocks, section("Long", 9_000), *blocks]) == {"Long": "page"}


def test_the_first_chapter_of_a_part_stays_under_its_title_unless_the_part_has_much_to_say():
    quiet = section("Quiet", 50, "part", [section("One"), section("Two")])
    wordy = section("Wordy", 3_000, "part", [section("Three")])
    assert starts([quiet, wordy], chapters="right") == {"Two": "right", "Wordy": "right", "Three": "right"}


def test_a_chapters_own_start_is_kept():
    assert starts([section("One"), prose.Break(None, "spread"), section("Two")], chapters="right") == {"Two": "spread"}


def test_front_matter_starts_the_chapters_of_a_short_book_on_pages():
    text = "---\ntitle: Trial\nbook: {chapters: page}\n---\n# One\n\nFirst.\n\n# Two\n\nSecond."
    assert outline_of_manuscript(text) == ["chapter: One", "  First.", "(page)", "chapter: Two", "  Second."]


def test_a_chapter_in_a_part_is_tagged_as_a_top_heading_and_bookmarked_under_the_part():
    book = [section("Part", role="part", holding=[section("One", holding=[section("Doors", role="section")])])]
    headings = [(item.element.role, item.level) for item in outline(book) if isinstance(item.block, prose.Section)]
    assert headings == [("heading1", 0), ("heading1", 1), ("heading2", 2)]
