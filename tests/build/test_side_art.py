"""Pictures that run down the outer edge of a page."""

import pytest

from publisher import load_game, render_book
from tests.build.sample_books import SampleBook, manuscript, paragraphs, png, table
from tests.outlines import in_yaml
from tests.support import write_files

BARE = "book: {contents: none, covers: no}"
FILES = {"tower.png": png(300, 1350), "square.png": png(600, 600)}
TOWER = "![](tower.png){.side}\n\n"


def side_art(sample):
    """The only picture, once it is known that no word is under it."""
    (art,) = sample.pictures()
    words = [word for word in sample.words if word.page == art.page and word.bottom > art.top and word.top < art.bottom]
    assert words
    assert all(word.right < art.left or word.left > art.right for word in words)
    return art


def edge_of(art, sample):
    return "left" if art.left < 0.01 else "right" if art.right > sample.width - 0.01 else None


@pytest.mark.parametrize(
    ("front", "paper", "page", "edge"),
    [
        ("", "a5", 2, "left"),
        ("", "a4", 3, "right"),
        ("theme: pamphlet", "a4", 2, "left"),
        ("language: he", "a5", 2, "right"),
        ("theme: {facing: no}", "a5", 2, "right"),
    ],
)
def test_it_runs_down_the_outer_edge_and_the_page_keeps_its_number(front, paper, page, edge):
    text = "Words.\n\n\\page\n\n" * (page - 1) + TOWER + paragraphs(9)
    sample = SampleBook(text, f"{BARE}\n{front}", FILES, paper)
    art = side_art(sample)
    assert (art.page, edge_of(art, sample)) == (page, edge)
    assert (art.top, art.bottom) == pytest.approx((0, sample.height), abs=0.1)
    assert sample.first(str(page)).page == page


def test_it_is_whole_and_its_caption_stands_under_it():
    sample = SampleBook(f"Words.\n\n\\page\n\n![Keep](square.png){{.side}}\n\n{paragraphs(3)}", BARE, FILES)
    art = side_art(sample)
    assert art.right - art.left == pytest.approx(art.bottom - art.top)
    assert 0 < sample.first("Keep").top - art.bottom < 12


def test_it_waits_for_a_page_with_nothing_across_the_columns():
    art = side_art(SampleBook(TOWER + paragraphs(20), BARE, FILES))
    assert (art.page, art.top) == (2, pytest.approx(0, abs=0.1))


def test_a_wide_table_is_not_set_over_it():
    text = f"Words.\n\n\\page\n\n{TOWER}{paragraphs(2)}{table(4)}{{.wide}}\n\n{paragraphs(24)}"
    sample = SampleBook(text, BARE, FILES)
    assert (side_art(sample).page, sample.first("thing1").page, sample.warnings) == (3, 2, [])


@pytest.mark.parametrize("text", [TOWER + paragraphs(2), paragraphs(8) + TOWER])
def test_where_no_such_page_follows_it_starts_under_the_title(text):
    sample = SampleBook(text, BARE, FILES)
    art = side_art(sample)
    assert (art.page, art.bottom) == (1, pytest.approx(sample.height, abs=0.1))
    assert art.top > sample.first("Fen").bottom


def test_text_in_one_column_wraps_round_it():
    sample = SampleBook(TOWER + paragraphs(6), f"{BARE}\ntheme: {{columns: 1}}", FILES)
    assert edge_of(side_art(sample), sample) is None


def test_yaml_asks_for_it_in_a_text():
    game = load_game(write_files("game", in_yaml(TOWER + paragraphs(3)) | FILES))
    sample = SampleBook.of(render_book(game))
    assert edge_of(side_art(sample), sample) == "right"


def test_a_web_page_floats_it():
    page = render_book(manuscript(TOWER + paragraphs(1), files=FILES), format="html").data
    assert b'<figure class="beside at-end' in page
