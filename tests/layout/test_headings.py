"""How large a book's headings and chapter openers are."""

from pathlib import Path

import pytest

from publisher.compose.book.entries import with_entries_marked
from publisher.document import prose
from publisher.errors import Place
from publisher.layout.book.covers.titles import split_closing_bracket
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


def test_a_bold_name_on_its_own_line_heads_its_entry():
    book = book_in("plain", f"# Bog\n\n**Eel**  \nSlow\n- Bites\n\n**Heron**  \nTall\n\n{paragraphs(4)}")
    slow, bites, heron = map(book.first, ("Slow", "Bites", "Heron"))
    assert heron.top - bites.bottom > bites.top - slow.bottom + 5
    spans = [
        span for block in book.pdf[0].get_text("dict")["blocks"] for line in block["lines"] for span in line["spans"]
    ]
    sizes = {span["text"].strip(): span["size"] for span in spans}
    assert sizes["Heron"] > 1.1 * sizes["Tall"]


@pytest.mark.parametrize("numbers", ["beside", "end"])
def test_a_theme_puts_the_page_numbers_of_the_contents_beside_the_titles_or_at_the_end(numbers):
    front = f"book: {{contents: page, covers: no}}\ntheme: {{contents: {{numbers: {numbers}}}}}"
    book = SampleBook("# Bog\n\nWet.\n\n# Moor\n\nWindy.", front)
    title = book.first("Moor")
    number = next(word for word in book.body(1) if word.text.isdigit() and abs(word.top - title.top) < 3)
    assert (number.left - title.right < 12) == (numbers == "beside")


@pytest.mark.parametrize(
    ("title", "parts"),
    [("Fen (v.1.0)", ("Fen", "(v.1.0)")), ("(Fen)", ("(Fen)", "")), ("Fen (and) Bog", ("Fen (and) Bog", ""))],
)
def test_a_cover_sets_apart_only_a_bracket_that_closes_its_title(title, parts):
    assert split_closing_bracket(title) == parts


@pytest.mark.parametrize(("names", "are_entries"), [("ABCDEFGH", True), ("HACBFEDG", False), ("ABC", False)])
def test_only_a_long_run_in_alphabetical_order_gives_running_titles(names, are_entries):
    place = Place(Path("fen.md"), 1, Path())
    sections = tuple(prose.Section(place, "section", name, ()) for name in names)
    parts = (prose.Section(place, "section", "List", sections), prose.Section(place, "section", "After", ()))
    (chapter,) = with_entries_marked((prose.Section(place, "chapter", "Beasts", parts),))
    listed, after = chapter.blocks
    titles = [section.running_title for section in (*listed.blocks, after)]
    assert list(filter(None, titles)) == ([*names, "Beasts"] if are_entries else [])
