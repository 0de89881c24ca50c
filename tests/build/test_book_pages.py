"""Paper, facing pages, breaks, spacing, tables and boxes, and the proof-reader's notes."""

import random
import re
from collections import Counter
from itertools import pairwise

import pytest

from publisher import UserError, load_game, render_book
from tests import pages
from tests.build.sample_books import MM, SampleBook, paragraphs, prose, table
from tests.support import run, write_files

BARE = "book: {contents: none, covers: no}"


@pytest.mark.parametrize(
    ("paper", "size"), [("half-letter", (396, 612)), ("6x9in", (432, 648)), ("140x216mm", (397, 612))]
)
def test_any_trim_is_stored_in_the_game_or_asked_for(paper, size):
    for sample in (SampleBook("Words.", f"paper: {paper}", paper=None), SampleBook("Words.", paper=paper)):
        assert (round(sample.width), round(sample.height)) == size


def test_facing_pages_have_a_wider_inner_margin_and_outside_numbers():
    sample = SampleBook(paragraphs(30), f"{BARE}\ntheme: {{binding: 8}}")
    for page in (2, 3):
        lefts = [word.left for word in sample.body(page)]
        assert min(lefts) == pytest.approx((10.3 + 8 * (page % 2)) * MM, abs=1)
        (folio,) = (word for word in sample.all(str(page)) if word.page == page)
        assert (folio.left > sample.width * 0.85) if page % 2 else (folio.right < sample.width * 0.15)


@pytest.mark.parametrize("columns", [1, 2])
def test_a5_obeys_its_columns(columns):
    sample = SampleBook(paragraphs(12), f"{BARE}\ntheme: {{columns: {columns}}}")
    middle = sample.width / 2 + MM
    assert any(word.left < middle < word.right for word in sample.body(1)[1:]) == (columns == 1)


def test_a_budget_holds_on_every_paper_and_leaves_out_the_cover():
    text = paragraphs(34)
    assert SampleBook(text, "book: {pages: 3, covers: no}").document.pages == 3
    over = SampleBook(text, "book: {pages: 2}")  # a manuscript always gives a book
    assert (over.document.pages > 2, "over its budget of 2 pages" in over.warnings[0]) == (True, True)
    assert SampleBook(text, "book: {pages: {a4: 2}, covers: no}").document.pages > 2
    write_files("fen", {"rules.md": f"---\ntitle: Fen\nbook: {{pages: 3, covers: yes}}\n---\n{text}"})
    assert "(3 pages and " in run("book", "fen/rules.md", "--paper", "a5").stdout


@pytest.mark.parametrize("seed", range(6))
def test_spacing_is_even_and_nothing_is_stranded_or_lost(seed):
    draw, parts = random.Random(seed), []
    for index in range(24):
        parts += [f"## Topic{index}\n\n{prose(draw.randint(15, 90), index)} end{index}"]
        parts += draw.choice([[], [], [table(draw.choice([4, 6, 8]), f"t{index}r{{}}")], [f"> {prose(30, index)}"]])
    sample = SampleBook("\n\n".join(parts), BARE, paper=("a5", "a4", "6x9in")[seed % 3])
    assert sample.warnings == []
    gaps, row_heights = [], []
    for index in range(23):
        end, heading = sample.first(f"end{index}"), sample.words[sample.words.index(sample.first(f"end{index}")) + 1]
        if heading.text == f"Topic{index + 1}" and heading.page == end.page and 0 < heading.top - end.top < 60:
            gaps.append(heading.top - end.bottom)
        row_heights += [
            b.top - a.top for a, b in zip(sample.all(f"t{index}r1"), sample.all(f"t{index}r2"), strict=True)
        ]
    for measures in (gaps, row_heights):
        assert len(measures) > 1
        assert max(measures) - min(measures) < 0.05
    for index in range(24):
        rows = [word for word in sample.words if word.text.startswith(f"t{index}r")]
        assert len({word.page for word in rows}) <= 1
        heading = next(word for word in sample.all(f"Topic{index}") if word in sample.body(word.page))
        assert any(
            word.top > heading.bottom and abs(word.left - heading.left) < 20 for word in sample.body(heading.page)
        )


def test_columns_end_level():
    sample = SampleBook(paragraphs(40), BARE)
    for page in range(1, sample.document.pages + 1):
        left, right = (
            max(word.bottom for word in sample.body(page) if (word.left > sample.width / 2 - 5) == side)
            for side in (False, True)
        )
        assert abs(left - right) < 14


def test_few_paragraphs_end_in_one_short_word():
    sample = SampleBook("\n\n".join(f"{prose(30 + index, index)} it." for index in range(40)), BARE)
    alone = [word for before, word in pairwise(sample.words) if word.text == "it." and before.top != word.top]
    assert len(alone) <= 2


def test_breaks_start_a_column_a_page_a_spread_and_a_right_hand_page():
    text = (
        "Aa\n\n\\column\n\nBb\n\n\\page\n\nCc\n\n\\spread\n\nDd\n\n\\cleardoublepage\n\nEe\n\n## Ff {start=right}\n\nx"
    )
    sample = SampleBook(text, BARE)
    assert [sample.first(word).page for word in ("Aa", "Bb", "Cc", "Dd", "Ee", "Ff")] == [1, 1, 2, 4, 5, 7]
    assert sample.first("Bb").left > sample.width / 2


@pytest.mark.parametrize(("fit", "count", "held"), [("page", 11, [2]), ("spread", 22, [2, 3])])
def test_a_topic_is_fitted_to_a_page_or_a_spread(fit, count, held):
    text = f"Before.\n\n## Travel {{}}\n\n{paragraphs(count)}Finis.\n\n## After\n\nx"
    loose, sample = (
        SampleBook("\\page\n\n".join(text.format("").split("## ", 1)), BARE),
        SampleBook(text.format(f"{{fit={fit}}}"), BARE),
    )
    assert loose.warnings == sample.warnings == []
    assert [sample.first("Travel").page, sample.first("Finis").page] == [held[0], held[-1]]
    assert sample.first("Finis").bottom > sample.height * 0.7
    assert sample.first("After").page == held[-1] + 1


def test_a_topic_that_cannot_fit_says_by_how_much():
    chapter = f"title: Travel\nfit: page\ntext: {prose(1500)}"
    game = load_game(write_files("game", {"game.yaml": "title: Fen", "book/1.yaml": chapter}))
    with pytest.raises(UserError, match=r"“Travel” is about \d+ lines too long for one page"):
        render_book(game, paper="a5")


@pytest.mark.parametrize("seed", range(4))
def test_page_numbers_are_true_however_they_move_the_text(seed):
    draw = random.Random(seed)
    text = "".join(
        f"## Place{index}\n\n{prose(draw.randint(20, 140), index)} "
        + " ".join(f"[](#place{draw.randrange(40)})" for _ in range(6))
        + "\n\n"
        for index in range(40)
    )
    sample = SampleBook(text, BARE, paper="a6")
    marks = {title: page for _, title, page in sample.pdf.get_toc()}
    words = [word for page in range(sample.document.pages) for word in sample.body(page + 1)]
    quoted = re.findall(r"(Place\d+) \(p\.\s*(\d+)", " ".join(word.text for word in words))
    assert all(marks[title] == int(page) for title, page in quoted)
    unnumbered = [
        word
        for word, after in pairwise([*words, words[0]])
        if word.text.startswith("Place") and not after.text.startswith("(p.")
    ]
    assert len(quoted) + len(unnumbered) == 240 + 40  # with the headings
    assert all(marks[word.text] // 2 == word.page // 2 for word in unnumbered)


@pytest.mark.parametrize(
    ("facing", "pages_apart", "has_number"), [("yes", 0, 0), ("yes", 1, 0), ("yes", 2, 1), ("no", 1, 1)]
)
def test_a_link_has_no_page_number_if_its_target_is_in_view(facing, pages_apart, has_number):
    text = "One.\n\n\\page\n\nSee [](#loft) now.^[Or [](#loft).]\n\n" + "\\page\n\nx\n\n" * pages_apart + "## Loft\n\ny"
    sample = SampleBook(text, f"{BARE}\ntheme: {{facing: {facing}}}")
    assert sample.texts[1].count("(p.") == 2 * has_number
    assert len([link for link in sample.pdf[1].get_links() if link["page"] == 1 + pages_apart]) >= 2


def test_a_chapter_that_nearly_fits_its_page_is_fitted_to_it():
    def book(lines):
        text = "\n\n".join(f"Line{number}." for number in range(lines))
        filler = "x\n\n\\page\n\n" * 33  # a book this long keeps one size of type
        front = "book: {contents: none, chapters: page}\ntheme: {columns: 1}"
        return SampleBook(f"# Fen\n\n# Mud\n\nLine0.\n\n# Tides\n\n{text}\n\n# End\n\n{filler}", front)

    def widths_of_first_line(sample):
        return [word.right - word.left for word in sample.all("Line0")]

    long = book(60)
    per_page = sum(word.text.startswith("Line") for word in long.body(long.first("Line1").page))
    fitted = book(per_page + 1)
    assert fitted.first("End").page == fitted.first("Line1").page + 1 == long.first("End").page - 1
    usual, unfitted = widths_of_first_line(long)
    assert [usual, unfitted] == pytest.approx([widths_of_first_line(fitted)[0]] * 2)
    assert 0.95 < widths_of_first_line(fitted)[1] / usual < 0.99


def test_numbers_that_swing_are_given_equal_room(monkeypatch):
    monkeypatch.setattr("publisher.layout.book.page_numbers._FREE_PASSES", 0)
    sample = SampleBook("See [](#far) now.\n\n" + "x\n\n\\page\n\n" * 10 + "## Far\n\ny", BARE)
    assert re.search(r"See Far \(p\. ?11 ?\) now", sample.texts[0])


@pytest.mark.parametrize("before", range(4, 10))
def test_a_table_that_fits_a_page_is_whole_and_under_its_heading(before):
    sample = SampleBook(paragraphs(before) + "## Finds\n\n" + table(20, "thing{} of the fen that is long"), BARE)
    assert len({sample.first(word).page for word in ("Finds", "thing1", "thing10", "thing20")}) == 1


def test_a_long_narrow_table_folds_and_is_read_in_order():
    sample = SampleBook(table(100), BARE)
    assert sample.document.pages == 1
    assert re.findall(r"(\d+) thing\1\b", sample.texts[0]) == [str(row) for row in range(1, 101)]
    assert len({round(sample.first(f"thing{row}").left) for row in range(1, 101)}) == 4
    kept = SampleBook(table(12) + "{fold=1}", BARE)
    assert len({round(kept.first(f"thing{row}").left) for row in range(1, 13)}) == 1


def test_narrow_tables_take_their_own_width_and_stand_side_by_side():
    one = SampleBook(table(4), BARE, paper="a4")
    assert max(drawing["rect"].x1 for drawing in one.pdf[0].get_drawings() if drawing["rect"].y1 < 700) < 160
    two = SampleBook(f"{table(4)}\n{table(4, 'other{}')}\n{paragraphs(4)}", BARE, paper="a4")
    assert two.first("thing1").top == two.first("other1").top
    assert two.first("other1").right < two.width / 2


def test_a_table_that_no_page_holds_breaks_well_and_is_named():
    sample = SampleBook(table(60, "thing{} " + prose(22)), BARE)
    rows = Counter(sample.first(f"thing{row}").page for row in range(1, 61))
    assert len(rows) > 1
    assert min(rows.values()) >= 3
    assert all("Find" in sample.texts[page - 1] for page in rows)
    assert f"is split, and runs on to page {max(rows)}." in sample.document.long_tables[0].message


def test_a_running_foot_is_whole_or_short():
    title = "Of the Many and Various Ways in Which a Ferryman May Come to Grief upon the Black Water on a Winter Night"
    for attribute, foot in (("", set()), ('{short="Grief"}', {"Grief"})):
        sample = SampleBook(f"# {title} {attribute}\n\n{paragraphs(14)}# End\n\n\\page\n\nx", BARE)
        assert {word.text for word in sample.words if word.page == 1 and word not in sample.body(1)} == {
            "Fen",
            "1",
            *foot,
        }


def stat_blocks(count, keys):
    stats = "{Armour class: 14, Hit points: 22, Initiative: '+3', Morale: 9, Speed: 40 feet, Attack: 2d6+1}"
    blocks = "".join(
        f"  - {{title: Beast{index}, stats: {stats}, text: {prose(24, index)}, {keys}}}\n" for index in range(count)
    )
    files = {"game.yaml": f"title: Fen\n{BARE}", "book/1.yaml": f"title: Beasts\nsections:\n{blocks}"}
    return SampleBook.of(render_book(load_game(write_files("game", files)), paper="a5"))


def test_eight_compact_stat_blocks_share_an_a5_page_with_its_title():
    sample = stat_blocks(8, "compact: yes")
    assert sample.document.pages == 1
    assert pages.faults(sample.document.data) == []


@pytest.mark.parametrize("keys", ["wide: no", "wide: yes"])
def test_a_stat_blocks_values_are_whole_and_apart(keys):
    sample = stat_blocks(1, keys)
    values = [sample.first(word) for word in ("14", "22", "+3", "9", "2d6+1")]
    assert all(one.right + 4 < other.left or one.top != other.top for one, other in pairwise(values))
    assert sample.all("Initiative")
    assert (len({one.top for one in values}) == 1) == (keys == "wide: yes")


def test_five_panels_go_as_three_and_two():
    sample = SampleBook(
        "".join(f"::: panel Kind{index} {{across=4}}\nWords.\n:::\n\n" for index in range(5)), BARE, paper="a4"
    )
    assert sorted(Counter(sample.first(f"Kind{index}").top for index in range(5)).values()) == [2, 3]


def test_each_kind_of_box_has_a_look_of_its_own():
    def look(kind):
        return SampleBook(f"::: {kind} Title\n1. Words.\n:::", BARE).pdf[0].get_pixmap().digest

    assert len({look(kind) for kind in ("aside", "example", "rule", "panel", "steps", "statblock")}) == 6


def test_check_reports_a_hole_by_its_page_and_not_one_that_was_asked_for():
    tall = "### Finds\n\n" + table(28, "thing{} " + "of the fen " * 6) + "{.wide}\n"
    write_files("fen", {"a.md": f"# Fen\n\n## One\n\n{paragraphs(4)}{tall}", "b.md": f"# Fen\n\nx\n\n\\page\n\n{tall}"})
    said = run("check", "fen/a.md", "--paper", "a5", "--strict", status=1).stderr
    assert re.search(r"a\.md:\d+: Warning: Page 1 has a hole of \d+ lines, before “Finds”", said)
    run("check", "fen/b.md", "--paper", "a5", "--strict")


def test_a_markdown_stat_block_takes_its_values_from_a_table_of_one_row():
    sample = SampleBook("::: statblock Eel {.compact}\n| HP | AC |\n|--|--|\n| 4 | 12 |\n\nIt bites.\n:::", BARE)
    assert "Eel HP 4 · AC 12 It bites." in sample.texts[0]


@pytest.mark.parametrize(("theme", "limit"), [("plain", 0.72), ("pamphlet", 0.78)])
def test_no_chapter_starts_in_the_last_lines_of_a_page(theme, limit):
    text = "".join(f"# Topic{index}\n\n{paragraphs(3 + index % 5, index)}" for index in range(20))
    sample = SampleBook(text, f"{BARE}\ntheme: {theme}")
    assert max(sample.first(f"Topic{index}").top for index in range(20)) < sample.height * limit


def test_a_table_is_not_folded_if_its_rows_would_wrap():
    sample = SampleBook(table(36, "thing{} of the fen, with a spear, a lantern and a flask of oil"), BARE, paper="a4")
    assert len({round(sample.first(f"thing{row}").left) for row in range(1, 37)}) == 1


def test_a_chapter_takes_the_top_of_a_page_unless_the_budget_forbids():
    text = f"# One\n\n{paragraphs(2)}# Two {{start=top}}\n\n{paragraphs(2)}"
    assert [SampleBook(text, front).last("Two").page for front in (BARE, "book: {pages: 1, contents: none}")] == [2, 1]


def test_like_tables_in_a_series_have_one_width():
    text = "".join(f"## T{index}\n\nRoll.\n\n{table(3, 'x' * (1 + 2 * index) + '{}')}\n" for index in range(4))
    drawings = SampleBook(text, f"{BARE}\ntheme: delve", paper="a4").pdf[0].get_drawings()
    stripes = [one["rect"].width for one in drawings if one["fill"]]
    assert len({round(width) for width in stripes if width > 30}) == 1


@pytest.mark.parametrize(
    "rest", ['\\page\n\nLast words.\n\n<a id="end"></a>', '<a id="end"></a>\n\n\\page\n\n## Travel {fit=page}\n\nFar.']
)
def test_a_link_reaches_an_anchor_at_the_end_or_before_a_fitted_topic(rest):
    assert "the end (p. 2)" in SampleBook(f"See [the end](#end).\n\n{rest}", BARE).texts[0]
