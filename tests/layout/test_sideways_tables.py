"""A table that is too wide to read upright is turned, whole, with its links."""

import pytest

from tests.build.sample_books import SampleBook

BARE = "book: {contents: none, covers: no}"
HEADS = ["Level", "Proficiency Bonus", "Witchery Points", "Features", "Cantrips Known", "Spells Known"]
HEADS += ["Invocations", "Incantations"]
HEADS += ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th"]


def class_table(levels, feature="Ability Score Improvement"):
    rows = [[f"L{level}x", "+2", "2", feature, *"4222222222222"] for level in range(levels)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (HEADS, ["---"] * len(HEADS), *rows))


def directions(sample, word):
    lines = [line for page in sample.pdf for block in page.get_text("dict")["blocks"] for line in block["lines"]]
    return {line["dir"] for line in lines if any(word in span["text"] for span in line["spans"])}


@pytest.mark.parametrize("levels", [3, 20, 45])
def test_every_row_prints_once_in_order_and_runs_up_the_page(levels):
    sample = SampleBook(f"# Witch\n\n## Levels\n\n{class_table(levels)}\n\nAfter.", BARE)
    rows = [sample.all(f"L{level}x") for level in range(levels)]
    assert {len(found) for found in rows} == {1}
    assert [(word.page, word.left) for (word,) in rows] == sorted((word.page, word.left) for (word,) in rows)
    assert directions(sample, "L0x") == {(0, -1)}
    assert sample.first("Levels").page == rows[0][0].page
    assert {word.page for word in sample.words if word.text.upper() == "FEATURES"} == {word.page for (word,) in rows}


def test_the_same_table_stays_upright_where_it_has_room():
    assert directions(SampleBook(f"# Witch\n\n{class_table(3)}", BARE, paper="250x300mm"), "L0x") == {(1, 0)}


def test_a_link_lies_over_its_turned_words():
    sample = SampleBook(f"# Witch\n\n{class_table(1, '[Familiar](https://example.org)')}", BARE)
    word = sample.first("Familiar")
    (link,) = sample.pdf[word.page - 1].get_links()
    assert link["from"].contains(((word.left + word.right) / 2, (word.top + word.bottom) / 2))
    assert link["from"].height > link["from"].width


def test_many_columns_that_just_fit_upright_are_turned_if_their_rows_would_wrap():
    def book(feature):
        heads = [head for head in HEADS if not head.startswith("In")]
        rows = [heads, ["---"] * 15, *[["L0x", "+2", "2", feature, *"42222222222"]] * 3]
        return SampleBook("# Witch\n\n" + "\n".join(f"| {' | '.join(row)} |" for row in rows), BARE)

    assert directions(book("Ability Score Improvement, Spellcasting"), "L0x") == {(0, -1)}
    assert directions(book("Hex"), "L0x") == {(1, 0)}
