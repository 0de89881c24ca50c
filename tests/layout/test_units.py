"""Which blocks are kept together, and what `check` says when they are not."""

import io
import re

import pdfplumber
import pytest

from publisher import load_manuscript, render_book
from publisher.compose.book.composer import BookComposer
from publisher.document import prose
from publisher.layout.book.outline import outline
from publisher.layout.book.units import Units
from publisher.richtext.inline import plain
from tests.build.sample_books import SampleBook, manuscript, paragraphs, table
from tests.build.sample_books import prose as words
from tests.support import run, write_files

BARE = "book: {contents: none, covers: no}"
EEL = """### Eel

*Small beast*

**Armour** 12

**Speed** swim 30 ft.

| STR | DEX |
|---|---|
| 8 | 14 |

**Senses** darkvision

**Challenge** 0

"""
BITES = table(
    20,
    "wound{} turns green and sings at night until dawn, so bathe it in the mill race under a new moon"
    " and bind it with moss from the north side of an oak",
)


def units_of(text):
    """Returns the first word of each block, in a list for each unit."""
    game = manuscript(f"# Fen\n\n## Preface\n\n- {words(90)}\n\n{text}")
    items = list(outline(BookComposer(game, game.chapters, ()).body_blocks()))
    continuations, units = Units(items).continuations, []
    for block in (item.block for item in items):
        text = block.text if isinstance(block, prose.Paragraph) else getattr(block, "title", "")
        if text or not isinstance(block, prose.Section):
            units += [] if id(block) in continuations else [[]]
            units[-1].append(plain(text).split()[0] if text else "table")
    return units[2:]


@pytest.mark.parametrize(
    ("text", "units"),
    [
        (f"## Bites\n\nRoll here.\n\nTwice.\n\n{table(4)}\nAfter.", [["Bites", "Roll", "Twice.", "table"], ["After."]]),
        (f"## Bites\n\nLong {words(80)}\n\n{table(4)}", [["Bites"], ["Long"], ["table"]]),
        (f"Long {words(80)}\n\nRoll here:\n\n{table(4)}", [["Long"], ["Roll", "table"]]),
        (f"{EEL}After.", [["Eel", "Small", "Armour", "Speed", "table", "Senses", "Challenge"], ["After."]]),
        ("## 3. Crypt\n\nDamp.\n\n- Bones\n\n## 4. Well\n\nDry.", [["3.", "Damp.", "Bones"], ["4.", "Dry."]]),
        ("**Poison.** Save.\n\n**Madness.** Roll.", [["Poison."], ["Madness."]]),
        ("**Term** its meaning\n\n" * 60, [["Term"]] * 60),
    ],
    ids=["few words", "many words", "no heading", "stat block", "rooms", "run-in headings", "glossary"],
)
def test_what_makes_a_unit(text, units):
    assert units_of(text) == units


@pytest.mark.parametrize("before", range(3, 9))
def test_a_table_takes_its_heading_and_introduction_to_the_next_page(before):
    sample = SampleBook(f"## Lore\n\n{paragraphs(before)}### Bites\n\nRoll when bitten.\n\n{BITES}", BARE)
    assert {sample.first(word).page for word in ("Bites", "bitten", "wound1", "wound20")} == {2}


def test_a_table_that_leaves_no_room_for_its_introduction_still_starts_under_it():
    for rows in range(36, 44):
        tall = table(rows, "thing{} of the fen") + "{.wide fold=1}"
        sample = SampleBook(f"# Preface\n\nx\n\n\\page\n\n# Finds\n\n## Fen\n\n{words(38)}\n\n{tall}", BARE)
        assert sample.first("Finds").page == sample.first("thing1").page


def test_stat_lines_are_flush_and_in_one_column():
    sample = SampleBook("".join(f"{EEL}{words(20 + 9 * index, index)}\n\n" for index in range(12)), BARE)
    blocks = list(zip(*(sample.all(word) for word in ("Small", "Armour", "Speed", "Senses", "Challenge")), strict=True))
    assert len(blocks) == 12
    assert all(len({(word.page, round(word.left)) for word in block}) == 1 for block in blocks)


def test_a_short_keyed_room_is_in_one_column():
    rooms = [f"## {key}. Room{key}\n\n{words(12 + key % 20, key)}\n\n{words(15)} Exit{key}\n\n" for key in range(30)]
    sample = SampleBook("".join(rooms), BARE)
    for key in range(30):
        heading, end = sample.first(f"Room{key}"), sample.first(f"Exit{key}")
        assert (heading.page, heading.left < sample.width / 2) == (end.page, end.left < sample.width / 2)


def test_check_reports_a_table_that_is_parted_from_its_heading():
    write_files("fen", {"a.md": f"# Fen\n\n## Bites\n\nRoll when bitten.\n\n\\page\n\n{table(4)}"})
    messages = run("check", "fen/a.md", "--strict", status=1).stderr
    assert "a.md:9: Warning: Page 2: the table “d4, Find” is parted from its heading, “Bites”, on page 1." in messages


def test_a_files_title_starts_where_its_heading_asks():
    write_files("fen", {"a.md": "# Rivers\n\nSlow.", "b.md": "# Marshes {start=spread}\n\n## Reeds\n\nTall."})
    sample = SampleBook.of(render_book(load_manuscript("fen"), paper="a5"))
    assert [page for _, title, page in sample.pdf.get_toc() if title in ("Marshes", "Reeds")] == [2, 2]


def test_a_table_that_fits_a_page_but_not_under_its_opener_starts_there():
    rows = table(38, "a long thing{0} of the fen, wet and cold | and more words about thing{0}", "d38 | Find | Use")
    text = f"# Fen\n\n# Mud\n\nWet.\n\n# Finds\n\n{rows.replace('|---|---|', '|-|-|-|')}"
    sample = SampleBook(text, "book: {contents: none, chapters: page}\ntheme: {openers: {depth: 0.3}}")
    assert sample.first("thing1").page == sample.first("Finds").page


@pytest.mark.parametrize(("title", "is_moved"), [("Finds", True), ("Table 2", False), ("After", False)])
def test_only_a_table_with_a_name_of_its_own_changes_its_place_and_it_is_still_read_aloud_in_turn(title, is_moved):
    finds = table(28, "thing{} " + "of the fen " * 6) + "{.wide}\n"
    sample = SampleBook(
        f"# Fen\n\n## Mud\n\n{paragraphs(5)}### {title}\n\n{finds}\n### After\n\nLater {paragraphs(14, 1)}", BARE
    )
    assert (sample.first("Later").page < sample.first("thing1").page) == is_moved
    with pdfplumber.open(io.BytesIO(sample.document.data)) as pdf:
        kinds = re.findall(r"'type': '(H2|Table)'", str(pdf.structure_tree))
    assert kinds == ["H2", "Table", "H2"]


def test_prose_after_a_block_of_lines_is_flush_and_has_a_gap():
    sample = SampleBook(
        "Before.\n\nOne  \nTwo\n\nAfter.\n\nLast.", f"{BARE}\ntheme: {{columns: 1, paragraphs: indent}}"
    )
    before, one, two, after, last = map(sample.first, ["Before", "One", "Two", "After", "Last"])
    assert after.top - two.top == pytest.approx(one.top - before.top, abs=0.1)
    assert after.left == before.left < last.left
