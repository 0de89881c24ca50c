"""Vector drawing and colour, read back from the PDF."""

import pytest

from tests.layout.drawn import reading
from tests.layout.drawn.games import book, prose, sheet

BLACK = "#000000"
# No two channels are equal, so that any mix-up between them shows.
ACCENTS = ("#1f5fa8", "#a8431f")


def colours(pdf, words):
    return {letter.colour for letter in reading.find(pdf, words)}


def shapes_round(pdf, words):
    letters = reading.find(pdf, words)
    return [shape for shape in reading.shapes(pdf) if all(shape.box.holds(letter.box) for letter in letters)]


@pytest.mark.parametrize("accent", ACCENTS)
def test_a_books_headings_take_the_accent_and_its_prose_stays_black(accent, tmp_path):
    pdf = book("{title: Crossing, sections: [{title: The fare, text: One coin.}]}", accent=accent).pdf(tmp_path)
    assert colours(pdf, "Salt Ferry") == colours(pdf, "Crossing") == colours(pdf, "The fare") == {accent}
    assert colours(pdf, "One coin.") == {BLACK}


@pytest.mark.parametrize("accent", ACCENTS)
def test_a_panels_title_takes_the_accent_and_its_entries_stay_black(accent, tmp_path):
    pdf = sheet("panels: [{title: Knacks, entries: [{text: Rows well.}]}]", accent=accent).pdf(tmp_path)
    assert colours(pdf, "Knacks") == {accent}
    assert colours(pdf, "Rows well.") == {BLACK}


def test_a_rule_in_the_accent_runs_over_a_chapters_title(tmp_path):
    pdf = prose("Row.", accent=ACCENTS[0]).pdf(tmp_path)
    title = reading.find(pdf, "Crossing")[0].box.top
    [rule] = [shape for shape in reading.shapes(pdf) if title < shape.box.bottom < title + 15]
    assert ACCENTS[0] in (rule.stroke, rule.fill)
    assert rule.box.width > 300


@pytest.mark.parametrize("shape", ["box", "shield", "hexagon", "circle", "heart"])
def test_a_card_is_outlined_in_the_accent(shape, tmp_path):
    pdf = sheet(f"panels: [{{cards: [{{label: Keel, value: 37, shape: {shape}}}]}}]", accent=ACCENTS[0]).pdf(tmp_path)
    assert {outline.stroke for outline in shapes_round(pdf, "37")} == {ACCENTS[0]}


def test_a_lines_panel_has_as_many_rules_as_it_asks_for(tmp_path):
    rules = reading.shapes(sheet("panels: [{lines: 5}]").pdf(tmp_path))
    assert len({round(rule.box.top) for rule in rules if rule.box.width > 300 and rule.box.height < 2}) == 5


def test_every_other_row_of_a_books_table_is_tinted(tmp_path):
    rows = ("Walker", "Rider", "Cart", "Coach")
    table = f"""{{for_each: "fare in {list(rows)}", columns: [{{text: "{{{{ fare }}}}"}}]}}"""
    pdf = book(f"{{title: Crossing, sections: [{{table: {table}}}]}}", theme="delve").pdf(tmp_path)
    tinted = [any(shape.fill not in (None, "#ffffff") for shape in shapes_round(pdf, row)) for row in rows]
    assert tinted == [True, False, True, False]
