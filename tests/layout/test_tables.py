"""How a book's tables are set: their padding, their shapes and their merged cells."""

import pytest

from tests.build.sample_books import SampleBook, paragraphs, prose, table

BARE = "book: {contents: none, covers: no}\n"


def book_of(text, styles="", paper="a5"):
    sizes = "sizes: {smallest: 10, normal: 10, largest: 10}"
    return SampleBook(f"# Fen\n\n{text}", f"{BARE}theme: {{{sizes}, styles: {{{styles}}}}}", paper=paper)


def test_a_theme_sets_the_padding_of_cells_and_heads():
    def gaps(cell, head):
        book = book_of(table(4), f"cell: {{padding: {cell}}}, table_head: {{padding: {head}}}", "a4")
        tops = [book.first(word).top for word in ("Find", "thing1", "thing2")]
        return tops[1] - tops[0], tops[2] - tops[1]

    assert gaps(0.5, 0)[1] - gaps(0, 0)[1] == pytest.approx(10, abs=0.1)
    assert gaps(0, 1)[0] - gaps(0, 0)[0] > 9


def rows_of(*rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def font_of(book, word):
    lines = [line for block in book.pdf[0].get_text("dict")["blocks"] for line in block["lines"]]
    return next(span["font"] for line in lines for span in line["spans"] if word in span["text"])


@pytest.mark.parametrize(
    ("paper", "fonts", "face"),
    [
        ("a5", "", "Archivo"),
        ("a4", "", "SourceSerif"),
        ("a5", "body: Alegreya_400Regular.ttf", "Alegreya"),
        ("a5", "narrow: Alegreya_400Regular.ttf", "Alegreya"),
    ],
)
def test_tables_have_the_table_face_only_in_narrow_columns_and_with_the_body_that_it_suits(paper, fonts, face):
    book = SampleBook(f"# Fen\n\n{table(4)}", f"{BARE}theme: {{fonts: {{{fonts}}}}}", paper=paper)
    assert face in font_of(book, "thing1")


def test_gaps_close_to_keep_a_row_on_one_line():
    book = book_of(rows_of(list("ABCDEF"), [f"1{number} (+{number})" for number in range(1, 7)]))
    assert len({round(book.first(f"(+{number})").top) for number in range(1, 7)} | {round(book.first("11").top)}) == 1


def test_a_table_goes_across_the_page_if_most_rows_then_fit_a_line():
    book = book_of(table(6, "start{} of a sentence that is just too long for one narrow column, end"))
    assert [word.top for word in book.all("end")] == [book.first(f"start{row}").top for row in range(1, 7)]


def test_the_runs_of_a_folded_table_are_equally_wide():
    rows = [[str(roll), "Crossbowman" if roll == 1 else f"x{roll}"] for roll in range(1, 13)]
    book = book_of(rows_of(["d12", "Foe"], *rows) + "\n{fold=3 .wide}", paper="a4")
    first, second, third = (book.first(word).left for word in ("x2", "x6", "x10"))
    assert second - first == pytest.approx(third - second, abs=0.1)


def test_like_tables_share_their_columns():
    short, long = (
        rows_of(["Name", "Cost"], [name, cost]) for name, cost in (("Axe", "cheap"), ("Long glaive", "dear"))
    )
    book = book_of(f"{short}\n\nOr else.\n\n{long}\n\n{paragraphs(4)}")
    assert book.first("cheap").left == pytest.approx(book.first("dear").left)


def test_some_tables_of_a_series_do_not_stand_side_by_side_if_others_cannot():
    kits = {"Monk": "Bowl", "Thief": "Rope", "Knight": "A lance with a long red pennant"}
    text = "".join(f"## {name}\n\n{rows_of(['Kit'], [kit])}\n\n" for name, kit in kits.items())
    book = book_of(text + paragraphs(4))
    assert book.first("Bowl").left == book.first("Rope").left


def test_a_figure_stands_further_from_the_next_words_than_words_do():
    book = book_of(rows_of(list("ABC"), ["Bard", "+2", "Song"]))
    bard, bonus, song = map(book.first, ("Bard", "+2", "Song"))
    assert song.left - bonus.right > 1.3 * (bonus.left - bard.right)


def test_a_short_cell_is_the_last_to_wrap():
    heads, row = ["Pace", "Minute", "Hour", "Day", "Effect"], ["Fast", "400 feet", "4 miles", "30 leagues", prose(9)]
    book = book_of(rows_of(heads, row))
    assert book.first("miles").top == book.first("leagues").top == book.first("Fast").top


def test_type_shrinks_a_little_to_keep_short_cells_on_one_line():
    scores = rows_of(list("ABCDEF"), [f"1{number} (+{number})" for number in range(1, 7)])
    book = SampleBook(f"# Fen\n\n{scores}", f"{BARE}theme: {{extends: signal, sizes: {{largest: 10}}}}")
    assert {book.first(f"(+{number})").top for number in range(1, 7)} == {book.first("11").top}
