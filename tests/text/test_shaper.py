"""What HarfBuzz adds to a row of letters, measured on the page."""

import pymupdf
import pytest
import uharfbuzz as hb
from PIL import ImageOps

from tests import pages
from tests.layout.drawn import reading
from tests.layout.drawn.games import book, prose
from tests.layout.drawn.test_type import broken_lines, fonts, ink, paragraph_of
from tests.text.fonts import shipped


def step(pdf, pair):
    letter, other = reading.find(pdf, pair)
    return other.box.right - letter.box.left


def test_pairs_are_kerned(tmp_path):
    pdf = prose("AV and A\u200cV.", theme_keys="justify: no").pdf(tmp_path)
    font = hb.Font(hb.Face(hb.Blob(shipped("SourceSerif4-Regular.ttf"))))
    first, second = (font.get_nominal_glyph(ord(letter)) for letter in "AV")
    left, right = font.get_glyph_extents(first), font.get_glyph_extents(second)
    unkerned = font.get_glyph_h_advance(first) - left.x_bearing + right.x_bearing + right.width
    em = reading.find(pdf, "V")[0].box.width / right.width
    assert step(pdf, "AV") < 0.95 * unkerned * em


def test_a_ligature_is_one_glyph_that_copies_out_as_its_letters(tmp_path):
    pdf = prose("A fin and a fun.").pdf(tmp_path)
    joined, apart = ({letter.box for letter in reading.find(pdf, pair)} for pair in ("fi", "fu"))
    assert (len(joined), len(apart)) == (1, 2)


def test_small_capitals_are_the_fonts_own_and_copy_out_as_typed(tmp_path):
    pdf = prose("Hob hob", theme_keys="styles: {body: {font: label, capitals: small}}").pdf(tmp_path)
    capital, small_o, _, small_h = reading.find(pdf, "Hobh")
    assert capital.box.height == pytest.approx(small_h.box.height, abs=0.01)
    assert small_o.box.height == pytest.approx(small_h.box.height, rel=0.08)
    # Those of Source Sans are wider for their height than its capitals.
    full = reading.find(prose("Hob", theme_keys="styles: {body: {font: label}}").pdf(tmp_path), "H")[0]
    assert small_h.box.width / small_h.box.height > 1.03 * full.box.width / full.box.height


def test_capitals_follow_the_language(tmp_path):
    job = prose("bilgi İ", theme_keys="styles: {body: {capitals: all}}", game_keys="language: tr")
    _, dotted, *_, typed = reading.find(job.pdf(tmp_path), "bilgiİ")
    assert dotted.box.height == pytest.approx(typed.box.height, abs=0.01)


@pytest.mark.parametrize("capitals", ["small", "all"])
def test_a_sharp_s_in_capitals_leaves_its_word_whole(capitals, tmp_path):
    pdf = prose("Größe", theme_keys=f"styles: {{body: {{font: label, tracking: 0.06, capitals: {capitals}}}}}").pdf(
        tmp_path
    )
    assert "Größe" in pymupdf.open(stream=pdf)[0].get_text()


def test_figures_line_up_in_a_table_and_not_in_prose(tmp_path):
    text = "title: Tolls\ntext: |\n  1111x and 8888x\n\n  | Toll |\n  |---|\n  | 1111z |\n  | 8888z |\n"
    pdf = book(text, theme_keys="justify: no").pdf(tmp_path)
    ones, eights = (reading.find(pdf, f"{digit * 4}z")[-1].box.left for digit in "18")
    assert ones == pytest.approx(eights, abs=0.3)
    ones, eights = (reading.find(pdf, digit * 4) for digit in "18")
    assert ones[3].box.left - ones[0].box.left < eights[3].box.left - eights[0].box.left - 1


@pytest.mark.parametrize("letter", "♠♡★⚀①∑→🐉🎲")
def test_symbols_and_emoji_need_no_font_of_the_authors(letter, tmp_path):
    pdf = prose(f"Draw {letter} now").pdf(tmp_path)
    assert f"Draw {letter} now" in pages.texts(pdf)[0]
    assert fonts(pdf, "Draw") == {"SourceSerif4-Regular"}
    before, after = reading.find(pdf, "Draw")[-1].box, reading.find(pdf, "now")[0].box
    assert ink(pdf, reading.Box(before.right + 1, before.bottom - 2, after.left - 1, before.top + 4)) > 3


def test_a_mark_sits_over_its_own_letter(tmp_path):
    pdf = prose("хо\u0301м", theme_keys="justify: no").pdf(tmp_path)
    before, after = reading.find(pdf, "х")[0].box, reading.find(pdf, "м")[0].box
    above = reading.Box(before.left, before.top + 0.6, after.right, before.top + 4)
    left, _, right, _ = ImageOps.invert(reading.close_up(pdf, above)).getbbox()
    assert before.right < above.left + left / 16 < above.left + right / 16 < after.left + 0.5


def test_a_word_breaks_only_at_its_soft_hyphen_and_copies_out_without_it(tmp_path):
    pdf = prose(paragraph_of("catast\xadrophe")).pdf(tmp_path)
    assert {part for _, part in broken_lines(pdf, "catastrophe")} == {"catast"}
    assert " catastrophe " in pages.texts(pdf)[0]
