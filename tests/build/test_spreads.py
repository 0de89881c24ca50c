"""A picture across two facing pages, and a band along the bottom of a page."""

import pymupdf
import pytest

from publisher import render_book, render_for_press
from tests.build.sample_books import SampleBook, manuscript, paragraphs

BARE = "book: {contents: none, covers: no}\ntheme: {sizes: {smallest: 10, normal: 10, largest: 10}}"
RED, BLUE = (255, 0, 0), (0, 0, 255)


def halves(width, height):
    """Returns a drawing whose left half is red and whose right half is blue."""
    shapes = '<rect width="100%" height="100%" fill="blue"/><rect width="50%" height="100%" fill="red"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{shapes}</svg>'


ART = {"vale.svg": halves(296, 210), "ridge.svg": halves(296, 50)}


def corners(pdf, x=0):
    return [page.get_pixmap(dpi=20).pixel(x, 0) for page in pdf]


@pytest.mark.parametrize(("before", "first_page"), [(2, 2), (16, 4)])
def test_a_spread_starts_on_a_left_hand_page_and_text_fills_the_pages_before_it(before, first_page):
    sample = SampleBook(f"{paragraphs(before)}![](vale.svg 'The vale'){{.spread}}\n\n{paragraphs(24)}", BARE, ART)
    assert corners(sample.pdf)[first_page - 1 : first_page + 1] == [RED, BLUE]
    assert [number for number, text in enumerate(sample.texts, 1) if not text] == [first_page, first_page + 1]
    objects = [sample.pdf.xref_object(number) for number in range(1, sample.pdf.xref_length())]
    assert sum("/Alt" in one for one in objects) == 1
    assert sample.pdf[first_page - 1].get_xobjects()[0][0] == sample.pdf[first_page].get_xobjects()[0][0]


def test_bands_across_spreads_keep_their_order_and_have_text_under_both_halves():
    text = f"![Ridge](ridge.svg){{.spread .top}}\n\n![](ridge.svg){{.spread .top}}\n\n{paragraphs(50)}"
    sample = SampleBook(text, BARE, ART)
    assert corners(sample.pdf)[1:5] == [RED, BLUE, RED, BLUE]
    assert [word.page for word in sample.all("Ridge")] == [2]
    assert all(min(word.top for word in sample.body(page)) > sample.height * 50 / 210 for page in (2, 3, 4, 5))


def test_a_spread_joins_up_from_right_to_left_and_at_the_fold_of_a_booklet():
    text = f"{paragraphs(1)}![](vale.svg){{.spread}}"
    assert corners(SampleBook(text, f"{BARE}\nlanguage: he", ART).pdf)[1:] == [BLUE, RED]
    for language in ("en", "he"):
        game = manuscript(text, f"{BARE}\nlanguage: {language}", ART)
        middle = pymupdf.open(stream=render_book(game, paper="a5", booklet=True).data)[1].get_pixmap(dpi=20)
        assert [middle.pixel(round(middle.width * share), 40) for share in (0.48, 0.52)] == [RED, BLUE]


def test_a_spread_runs_on_into_a_shops_bleed_at_the_binding():
    game = manuscript("![](vale.svg){.spread .crop}\n\nMud.", BARE, ART)
    interior = pymupdf.open(stream=render_for_press(game, "lulu", paper="a5", colour=True).interior.data)
    left, right = (interior[index].get_pixmap() for index in (3, 4))
    assert [left.pixel(x, 1) for x in (1, left.width - 12, left.width - 3)] == [RED, RED, BLUE]
    assert [right.pixel(x, 1) for x in (1, 12, right.width - 3)] == [RED, BLUE, BLUE]


def test_a_bottom_picture_within_the_margins_leaves_the_page_number_in_its_place():
    sample = SampleBook(f"![](vale.svg){{.bottom height=30mm}}\n\n{paragraphs(14)}", BARE, ART)
    assert sample.first("1").top == sample.first("2").top
    assert max(one["rect"].y1 for one in sample.pdf[0].get_drawings() if one["fill"]) < sample.first("1").top
