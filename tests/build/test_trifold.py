"""A trifold's panels are where a roll fold needs them, and are read in order."""

import io
import re
from pathlib import Path

import pdfplumber
import pytest

from publisher import UsageError, UserError, render_book
from tests.build.sample_books import MM, SampleBook, manuscript, paragraphs, png
from tests.support import run, write_files

ROOMS = "\n\n\\column\n\n".join(f"## Panel{number}\n\n{paragraphs(3, number)}" for number in range(2, 7))


def folds(sample, page):
    """The panel that is folded in first is 2 mm narrower: on the left of the outside, and the right of the inside."""
    wide = (sample.width + 2 * MM) / 3
    return (wide - 2 * MM, 2 * wide - 2 * MM) if page == 1 else (wide, 2 * wide)


def place_of(sample, word):
    return word.page, sum(word.left > fold for fold in folds(sample, word.page))


@pytest.mark.parametrize(("paper", "size"), [("a4", (297, 210)), ("letter", (279.4, 215.9))])
def test_the_panels_are_imposed_for_a_roll_fold_and_no_word_nears_a_fold(paper, size):
    sample = SampleBook(ROOMS, paper=paper, fold=3)
    assert (len(sample.pdf), sample.width / MM, sample.height / MM) == pytest.approx((2, *size), abs=0.1)
    places = [place_of(sample, sample.first(word)) for word in ["Fen", *(f"Panel{number}" for number in range(2, 7))]]
    assert places == [(1, 2), (2, 0), (2, 1), (2, 2), (1, 0), (1, 1)]
    for word in sample.words:
        for edge in (0, *folds(sample, word.page), sample.width):
            assert word.right < edge - 9.9 * MM or word.left > edge + 9.9 * MM


def test_it_is_read_aloud_and_bookmarked_in_order_and_links_have_no_numbers():
    text = "".join(f"## Room{number}\n\nSee [](#room0). {paragraphs(2, number)}" for number in range(14))
    sample = SampleBook(text, paper="a4", fold=3)
    assert [title for _, title, _ in sample.pdf.get_toc()] == [f"Room{number}" for number in range(14)]
    assert {word.page for word in sample.words if word.text.startswith("Room")} == {1, 2}
    with pdfplumber.open(io.BytesIO(sample.document.data)) as pdf:
        pages = "".join(re.findall(r"'page_number': (\d), 'mcids'", str(pdf.structure_tree)))
    assert re.fullmatch("1+2+1+", pages)
    assert "(p." not in "".join(sample.texts)
    assert sum(len(page.get_links()) for page in sample.pdf) == 14


@pytest.mark.parametrize("panels_before", [0, 1, 2, 3])
def test_the_halves_of_a_spread_meet_at_a_fold(panels_before):
    text = "Words.\n\n\\page\n\n" * panels_before + "![](map.png){.spread}"
    sample = SampleBook(text, files={"map.png": png(186, 200)}, paper="a4", fold=3)
    first, second = sorted(sample.pictures(), key=lambda shown: shown.right - shown.left)[:2]  # not the bleed's copies
    assert first[:2] == second[:2]
    assert first[2:] == pytest.approx(second[2:], abs=0.1)  # each half shows its part of one picture
    assert any(abs((first.left + first.right) / 2 - fold) < 0.1 for fold in folds(sample, first.page))


def test_a_blurb_takes_the_back_and_a_long_flip_turns_the_inside():
    sample = SampleBook("Reeds.", "book: {blurb: Soggy.}", paper="a4", fold=3, flip="long")
    assert place_of(sample, sample.first("Soggy")) == (1, 1)
    assert sample.first("Reeds").left > sample.width * 2 / 3
    assert sample.first("Reeds").top > sample.height * 0.8


def test_too_much_text_is_refused_with_what_to_cut():
    with pytest.raises(UserError, match=r"about \d+ lines too long for 5 panels"):
        render_book(manuscript(paragraphs(70)), fold=3)


@pytest.mark.parametrize("how", [{"fold": 2}, {"booklet": True}, {"format": "html"}, {"paper": "a6"}])
def test_what_cannot_be_folded_in_three_is_refused(how):
    with pytest.raises(UsageError):
        render_book(manuscript("Reeds."), **{"fold": 3, **how})


def test_the_command_says_how_to_fold_it():
    write_files(".", {"fen.md": "# Fen\n\nReeds."})
    result = run("book", "fen.md", "--fold", "3")
    assert "4 of them blank" in result.output
    assert "flipping on the short edge" in result.output
    assert Path("build/fen-trifold.pdf").exists()
