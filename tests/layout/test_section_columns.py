"""How many columns a section has, by its author's wish or by the length of its entries."""

from itertools import groupby

import pytest

from publisher import load_game, render_book
from publisher.compose.book.composer import BookComposer
from publisher.layout.book.outline import outline
from publisher.layout.book.section_columns import column_counts
from publisher.layout.page import Region
from tests.build.sample_books import SampleBook, manuscript, paragraphs, prose, table
from tests.support import write_files

A4, A5 = Region(510, 740, 2, 16), Region(350, 500, 2, 12)
BARE = "book: {contents: none, covers: no}"
LORE = f"## Lore\n\n{paragraphs(4)}"
NAMES = "".join(f"- Name{number}\n" for number in range(45)) + "\n"


def spells(count, words=30, after=""):
    return "".join(f"### Spell{number}\n\n{prose(words, number)}\n\n{after}\n" for number in range(count))


def changes(game, region):
    """Returns the number of columns in each stretch of a book."""
    items = list(outline(BookComposer(game, game.chapters, ()).body_blocks()))
    printed = [bool(getattr(item.block, "title", True)) for item in items]
    counts = [count for count, is_printed in zip(column_counts(items, region), printed, strict=True) if is_printed]
    return [count for count, _ in groupby(counts)]


@pytest.mark.parametrize(
    ("text", "region", "counts"),
    [
        (f"{LORE}## Spells {{columns=3}}\n\n{spells(2)}{LORE}", A4, [2, 1, 3, 1, 2]),
        (f"{LORE}## Spells {{columns=3}}\n\n{spells(2)}{LORE}", A5, [2]),
        (f"{LORE}## Spells {{columns=4}}\n\n{spells(2)}", A4, [2, 1, 3]),
        (f"{LORE}## Spells\n\n{spells(40)}", A4, [2, 1, 3]),
        (f"{LORE}## Spells {{columns=2}}\n\n{spells(40)}", A4, [2]),
        (f"{LORE}## Spells\n\n{spells(40)}", A4._replace(columns=1), [1]),
        (f"{LORE}## Spells\n\n{spells(17, words=8)}", A4, [2]),
        (f"{LORE}## Spells\n\n{spells(20, words=150)}", A4, [2]),
        (f"{LORE}## Spells\n\n{spells(20, after=table(2))}", A4, [2]),
        (f"{LORE}## Spells\n\n{spells(40)}{LORE}## More\n\n{spells(40)}", A4, [2, 1, 3]),
        (f"{LORE}## Names\n\nPick one.\n\n{NAMES}{LORE}", A5, [2, 1, 3, 1, 2]),
    ],
    ids="asked small-paper fewer short refused one-column under-a-page long tables no-flicker names".split(),  # noqa: SIM905
)
def test_the_columns_of_a_section(text, region, counts):
    assert changes(manuscript(f"# Preface\n\nx\n\n# Rules\n\n{paragraphs(30)}{text}"), region) == counts


@pytest.mark.parametrize("title", ["", "# Fen\n\n", "# Marsh\n\n"])
def test_front_matter_gives_a_whole_file_its_columns(title):
    assert changes(manuscript(f"{title}Opening words.\n\n{LORE}### Deep\n\nx\n\n{LORE}", "columns: 1"), A4) == [1]


def test_yaml_gives_columns_to_a_chapter_and_to_a_section():
    chapter = "title: Rules\ncolumns: 1\ntext: x\nsections:\n- {title: Spells, columns: 3, text: y}\n- {text: z}"
    assert changes(load_game(write_files("fen", {"game.yaml": "title: Fen", "book/a.yaml": chapter})), A4) == [1, 3, 1]


def test_three_columns_stand_between_their_heading_and_the_next():
    sample = SampleBook(f"## Names\n\n{NAMES}## After\n\n{paragraphs(2)}", BARE)
    names = [sample.first(f"Name{number}") for number in range(45)]
    assert [len(list(column)) for _, column in groupby(names, lambda word: round(word.left))] == [15, 15, 15]
    assert all(sample.first("Names").top < word.top < sample.first("After").top for word in names)
    assert max(word.right for word in names) < sample.width - 28


def test_a_number_of_columns_that_is_not_allowed_is_named():
    warnings = SampleBook("## Names {columns=9}\n\nx", "columns: many").warnings
    assert ["columns" in warning for warning in warnings] == [True, True]


def test_a_web_page_marks_a_section_for_its_lists_to_have_columns():
    page = render_book(manuscript(f"{LORE}## Names {{columns=3}}\n\n{NAMES}"), format="html").data.decode()
    assert page.count(' in-columns"') == 1


@pytest.mark.parametrize("covers", ["no", "yes"])
def test_a_book_of_short_entries_and_no_chapters_has_three_columns(covers):
    book = SampleBook(f"# Fen\n\n{spells(40)}", f"book: {{contents: none, covers: {covers}}}", paper="a4")
    first = book.first("Spell0")
    level = [word for word in book.words if word.page == first.page and abs(word.top - first.top) < 0.1]
    assert sum(word.text.startswith("Spell") for word in level) == 3
