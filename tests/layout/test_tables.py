"""How a book's tables are set: their padding, their shapes and their merged cells."""

import pytest

from tests.build.sample_books import SampleBook, table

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
