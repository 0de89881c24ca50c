"""Merged cells and several rows of heads: where they print, and what they roll."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from tests.build.sample_books import SampleBook, manuscript
from tests.support import run

SPELLS = {
    "carets": "| Level | Spells | << |\n| ^ | First | Second |\n|--|-|-|\n| Novice | Two | None |\n|Adept|^^|One|",
    "bars": "| Level | Spells ||\n| ^| First | Second |\n|---|---|---|\n| Novice | Two | None |\n| Adept | ^ | One |",
    "html": "<table><tr><th rowspan=2>Level<th colspan=2>Spells<tr><th>First<th>Second"
    "<tr><td>Novice<td rowspan=2>Two<td>None<tr><td>Adept<td>One</table>",
}


@pytest.mark.parametrize("typed", SPELLS.values(), ids=SPELLS)
def test_a_head_stands_over_the_columns_that_it_spans(typed):
    book = SampleBook(f"# Magic\n\n{typed}\n")
    words = {word.text.capitalize(): word for word in book.words}
    spells, first, second = words["Spells"], words["First"], words["Second"]
    assert spells.bottom <= first.top + 1
    assert first.left < spells.left < spells.right < second.right
    assert words["One"].left == pytest.approx(second.left, abs=0.5)
    assert len(book.all("Two")) == 1
    assert book.warnings == []


@pytest.mark.parametrize("typed", SPELLS.values(), ids=SPELLS)
def test_the_web_page_has_the_same_spans(typed):
    manuscript(f"# Magic\n\n{typed}\n")
    run("book", "fen/rules.md", "--output", "fen.html")
    spans = re.findall(r'(rowspan|colspan)="2"[^>]*>(\w+)', Path("fen.html").read_text(encoding="utf-8"))
    assert spans == [("rowspan", "Level"), ("colspan", "Spells"), ("rowspan", "Two")]


def test_two_bars_are_an_empty_cell_in_an_ordinary_table():
    book = SampleBook("# Arms\n\n| Kin | Bow | Knife |\n|---|---|---|\n| Elf || yes |\n")
    assert book.first("yes").left == pytest.approx(
        next(w for w in book.words if w.text.lower() == "knife").left, abs=0.5
    )


@pytest.mark.parametrize("seed", range(4))
def test_a_merged_result_has_the_odds_of_all_its_rows(seed):
    draw, finds, cells = random.Random(seed), ["find0"], ["find0"]
    for row in range(1, 6):
        is_merged = draw.random() < 0.5
        finds.append(finds[-1] if is_merged else f"find{row}")
        cells.append("^^" if is_merged else finds[-1])
    rows = "".join(f"| {roll} | {cell} |\n" for roll, cell in enumerate(cells, 1))
    manuscript(f"# Finds\n\n| d6 | Find |\n|---|---|\n{rows}")
    rolled = run("roll", "finds", "--game", "fen/rules.md", "--count", "600", "--seed", "1").stdout
    counts = Counter(re.findall(r"find\d", rolled))
    assert counts == pytest.approx({find: 100 * count for find, count in Counter(finds).items()}, abs=45)
