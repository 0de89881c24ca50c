"""Which chapters are numbered, and how each theme's opener shows the number."""

import pytest

from tests.build.sample_books import SampleBook, paragraphs


def book(titles, theme="plain", numbered="yes"):
    text = "".join(f"# {title}\n\n{paragraphs(3)}" for title in titles)
    return SampleBook(
        text, f"theme: {theme}\nbook: {{numbered: {numbered}, chapters: page, contents: none, covers: no}}"
    )


def bookmarks(sample):
    return [title for _, title, _ in sample.pdf.get_toc()]


def test_chapters_are_numbered_but_for_front_and_back_matter():
    titles = ["Preface", "Tides", "Interlude {.unnumbered}", "Eels", "Appendix A: Names", "Index"]
    assert bookmarks(book(titles)) == ["Preface", "1. Tides", "Interlude", "2. Eels", "Appendix A: Names", "Index"]


@pytest.mark.parametrize("titles", [["Mud", "1. Tides", "2. Eels"], ["Mud", "Chapter One: Tides", "Eels"]])
def test_no_number_is_added_beside_the_authors(titles):
    assert bookmarks(book(titles)) == titles


def test_no_number_is_added_unasked():
    assert bookmarks(book(["Tides", "Eels"], numbered="no")) == ["Tides", "Eels"]


@pytest.mark.parametrize(
    ("theme", "opening"),
    [("plain", "2 eels"), ("delve", "chapter two eels"), ("pamphlet", "2 eels"), ("signal", "2 eels")],
)
def test_an_opener_has_its_number_and_is_larger_than_any_section(theme, opening):
    sample = book(["Tides", "Eels\n\n## Elvers"], theme)
    assert sample.texts[1].lower().startswith(opening)
    heights = {word.text.lower(): word.bottom - word.top for word in reversed(sample.body(2))}
    assert heights["eels"] > 1.5 * heights["elvers"]
