"""Where a book's pictures go, and its covers, credits and index."""

import re
import shutil

import pytest

from publisher import load_game, render_book
from tests import pages
from tests.build.sample_books import MM, SampleBook, paragraphs, png, prose, table
from tests.support import ROOT, write_files

BARE = "book: {contents: none, covers: no}"
ART = {"map.png": png(1200, 800), "tall.png": png(900, 1277, "blue"), "dot.png": png(64, 64, "green")}


def overlap(one, other):
    is_apart = one.right <= other.left or other.right <= one.left or one.bottom <= other.top or other.bottom <= one.top
    return one.page == other.page and not is_apart


def with_art(attributes, file="map.png", **how):
    sample = SampleBook(f"{paragraphs(2)}![]({file}){attributes}\n\n{paragraphs(14, 1)}", BARE, ART, **how)
    return sample, sample.pictures()[0]


@pytest.mark.parametrize(("attributes", "millimetres"), [("{width=30mm}", 30), ("{height=1in}", 38.1)])
def test_a_picture_has_the_size_that_it_asks_for(attributes, millimetres):
    _, picture = with_art(attributes)
    assert picture.right - picture.left == pytest.approx(millimetres * MM, abs=0.1)


@pytest.mark.parametrize("side", ["left", "right"])
def test_text_wraps_round_a_float(side):
    sample, picture = with_art(f"{{.{side} width=25mm}}", paper="a5")
    assert not any(overlap(word, picture) for word in sample.words)
    beside = [
        word for word in sample.body(1) if picture.top < word.top < picture.bottom and word.left < sample.width / 2
    ]
    assert len(beside) > 8
    assert all((word.left >= picture.right) == (side == "left") for word in beside)


def test_a_wide_picture_spans_the_columns():
    sample, picture = with_art("{.wide}")
    assert picture.right - picture.left > sample.width - 24 * MM
    assert not any(overlap(word, picture) for word in sample.words)


@pytest.mark.parametrize("edge", ["top", "bottom"])
def test_a_band_bleeds_off_its_edge_and_text_keeps_clear(edge):
    sample, picture = with_art(f"{{.{edge}}}")
    assert picture.left <= 0.01
    assert picture.right >= sample.width - 0.01
    assert picture.top <= 0.01 if edge == "top" else picture.bottom >= sample.height - 0.01
    shown = picture._replace(top=max(picture.top, sample.height * 0.56 * (edge == "bottom")))
    shown = shown._replace(bottom=min(shown.bottom, sample.height * (0.44 if edge == "top" else 1)))
    assert not any(overlap(word, shown) for word in sample.words)


def test_a_full_page_picture_has_its_page_and_leaves_no_hole():
    sample, picture = with_art("{.page}", "tall.png")
    assert sample.texts[picture.page - 1] == ""
    assert picture.bottom - picture.top >= sample.height - 0.01
    assert sample.warnings == []


def test_a_background_is_behind_every_page_and_stored_once():
    sample = SampleBook(paragraphs(30), "book: {covers: no, background: tall.png}", ART)
    assert [picture.page for picture in sample.pictures()] == [1, 2, 3]
    assert len({image[0] for page in sample.pdf for image in page.get_images()}) == 1
    assert sample.pdf[1].get_pixmap().color_count() > 1


def test_icons_sit_in_the_line_and_in_a_cell():
    sample = SampleBook(f"Spend ![a coin](dot.png) now.\n\n{table(2, '![gem](dot.png) thing{}')}", BARE, ART)
    in_text, in_cell, _ = sample.pictures()
    assert sample.first("Spend").right < in_text.left < in_text.right < sample.first("now").left
    assert sample.first("thing1").top - 1 < in_cell.top < in_cell.bottom < sample.first("thing1").bottom + 1


def test_a_spot_prints_only_where_there_is_room():
    def spots(count):
        text = f"# One\n\n{paragraphs(count)}![](map.png){{.fill .wide width=70mm}}\n\n\\page\n\nx"
        sample = SampleBook(
            text, "book: {contents: none, covers: no}\ntheme: {sizes: {smallest: 10, largest: 10}}", ART
        )
        return len(sample.pictures()), sample.document.pages

    assert (spots(4), spots(10)) == ((1, 2), (0, 2))


def test_only_a_picture_that_is_made_coarse_is_warned_of():
    assert with_art("", "dot.png")[0].warnings == []
    (warning,) = with_art("{width=2in}", "dot.png")[0].warnings
    assert "“dot.png” prints at 32 pixels to the inch" in warning


def test_covers_credits_and_the_title_once():
    front = "subtitle: Low water\nbook: {blurb: Six go down., credits: 'Words by **Ada**. CC BY 4.0.'}"
    cover, credits, text, back = SampleBook("# Tide\n\nIt turns.\n\n# Mud\n\nIt sticks.", front).texts
    assert (cover, credits) == ("Fen Low water", "Words by Ada. CC BY 4.0.")
    assert "Low water" not in text
    assert back == "Fen Six go down."


@pytest.mark.parametrize(
    ("style", "words", "is_full"), [("framed", "Fen", False), ("full", "Fen", True), ("art", "", True)]
)
def test_a_covers_picture(style, words, is_full):
    sample = SampleBook("Words.", f"book: {{cover: tall.png, cover_style: {style}}}", ART)
    (picture,) = sample.pictures()
    assert (sample.texts[0], picture.right - picture.left >= sample.width - 0.01) == (words, is_full)


def test_the_index_has_marked_terms_and_rows_with_their_pages():
    text = (
        'A [zephyr]{.index} and [the dying]{index="death"}.\n\n\\page\n\nA [zephyr]{.index}.\n\n\\page\n\n'
        f"A [Zephyr]{{.index}}.\n\n\\page\n\n{table(2, 'eel{}')}{{.index}}\n\n\\page\n\nAgain [death]{{.index}}."
    )
    index = SampleBook(text, BARE).texts[-1]
    assert re.search(r"Index D Death, 1, 5 E Eel1, 4 Eel2, 4 Z Zephyr, 1–3", index)


def test_the_blank_sheet_is_a_page_of_the_book():
    game = load_game(write_files("hack", {"game.yaml": "extends: minidnd\nbook: {sheet: yes}"}))
    assert "Stat damage" in pages.texts(render_book(game).data)[-1]


def test_a_hack_with_a_cover_of_its_own_prints_it_and_not_the_old_blurb():
    game = load_game(write_files("hack", {"game.yaml": "extends: minidnd\nbook: {cover: tall.png}", **ART}))
    assert SampleBook.of(render_book(game)).pictures()[0].page == 1
    assert "kettle" not in " ".join(pages.texts(render_book(game, booklet=True).data))


def test_a_copied_theme_can_be_changed_down_to_a_tables_rules():
    theme = (ROOT / "templates/themes/signal.yaml").read_text("utf-8")
    files = {
        "mine.yaml": theme.replace("pale, rule: none", 'pale, rule: under, rule_weight: 2, rule_colour: "#ff0000"')
    }
    drawings = SampleBook(table(3), "theme: mine.yaml", files).pdf[0].get_drawings()
    assert [one["width"] for one in drawings if one["color"] == (1, 0, 0)] == [2, 2, 2]


def test_the_four_themes_share_no_text_face():
    def faces(theme):
        sample = SampleBook(prose(40), f"theme: {theme}", paper="a4")
        shutil.rmtree("fen")
        return sample.pdf[0].get_text("dict")["blocks"][1]["lines"][0]["spans"][0]["font"]

    assert len({faces(theme) for theme in ("plain", "delve", "pamphlet", "signal")}) == 4


def test_art_stays_in_its_chapter_and_a_band_covers_the_running_foot():
    text = "# One\n\nx\n\n![](tall.png){.page}\n\n# Two\n\n![](map.png){.bottom}\n\ny\n\n# Three\n\nz"
    sample = SampleBook(text, BARE, ART)
    assert [one.page for one in sample.pictures()] == [2, 3]
    assert [sample.first(word).page for word in ("x", "y", "z")] == [1, 3, 4]
    assert sample.texts[2] == "Two y"
