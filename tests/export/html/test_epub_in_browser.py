"""The e-book's pages, in Chromium at the width of a phone."""

import io
import zipfile
from pathlib import Path

import pytest

from publisher import render_book
from tests.build.sample_books import manuscript

TEXT = """## Witches

| Level | Bonus | Features | Cantrips | Spells | 1st | 2nd | 3rd | 4th | 5th | 6th | 7th | 8th | 9th |
|---|---|---|---|---|---|---|---|---|---|---|---|---|---|
| 1st | +2 | A familiar, a broom and a small house | 2 | 4 | 2 | 0 | 0 | 0 | 0 | 0 | 0 | 0 | 0 |

| d6 | Brew |
|---|---|
| 1–3 | Something green that bubbles over the side of the pot and takes the varnish off the floor |
| 4–6 | Tea |
"""


@pytest.fixture
def open_file(browser):
    data = render_book(manuscript(TEXT, "theme: pamphlet"), format="epub").data
    zipfile.ZipFile(io.BytesIO(data)).extractall("epub")
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page = context.new_page()

        def open_file(words):
            file = next(file for file in Path("epub/book").glob("*.xhtml") if words in file.read_text("utf-8"))
            page.goto(file.absolute().as_uri())
            return page

        yield open_file


def test_a_wide_table_fits_and_a_range_of_rolls_is_one_line(open_file):
    page = open_file("familiar")
    assert page.locator(".table").first.evaluate("table => table.scrollWidth <= table.clientWidth")
    assert page.get_by_text("1–3").evaluate("range => range.getClientRects().length") == 1


def test_the_white_title_of_the_contents_has_its_bar(open_file):
    title = open_file("doc-toc").locator("h1")
    assert title.evaluate("title => getComputedStyle(title).backgroundColor") == "rgb(0, 0, 0)"
