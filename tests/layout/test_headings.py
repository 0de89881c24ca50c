"""How large a book's headings and chapter openers are."""

import pytest

from tests.build.sample_books import SampleBook, paragraphs


def book_in(theme, text, paper="a5"):
    return SampleBook(text, f"book: {{contents: none, covers: no, chapters: page}}\ntheme: {theme}", paper=paper)


def height(word):
    return word.bottom - word.top


def test_a_long_heading_wraps_before_it_shrinks_to_a_lower_rank():
    book = book_in("plain", "# Bog\n\n## Reeds\n\nWet.\n\n## Rushes that grow by the black water\n\nWetter.\n\n# Moor")
    assert height(book.first("Rushes")) > 0.93 * height(book.first("Reeds"))


@pytest.mark.parametrize(("theme", "share"), [("plain", 0.15), ("delve", 0.22), ("pamphlet", 0.17), ("signal", 0.17)])
def test_an_opener_takes_little_of_a_small_page(theme, share):
    book = book_in(theme, f"# Bog\n\nWet.\n\n{paragraphs(3)}\n\n# Moor\n\nWindy\n\n{paragraphs(3)}")
    assert book.first("Windy").top < share * book.pdf[0].rect.height
