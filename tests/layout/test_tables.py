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
