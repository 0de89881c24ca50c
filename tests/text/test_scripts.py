"""Scripts that join, stack, run from right to left or have no spaces."""

import io
import json
import shutil
import subprocess

import pymupdf
import pypdfium2
import pytest
from pypdf import PdfReader

from tests import pages
from tests.layout.drawn import reading
from tests.layout.drawn.games import book
from tests.support import need, run, write_files
from tests.text.fonts import ARABIC, DEVANAGARI, HEBREW, JAPANESE, installed

FONTS = {"he": HEBREW, "ar": ARABIC, "hi": DEVANAGARI, "ja": JAPANESE}
PHRASES = [
    ("en", "Ọ\u0300ṣun за\u0301мок office"),
    ("he", "חרב ארוכה"),
    ("ar", "كنت محارباً لا تبدأ"),
    ("hi", "नियमों की किताब में फेंकें शक्ति"),
    ("ja", "「戦士」の剣"),
]


def font_for(language):
    return ("--font", installed(FONTS[language])) if language in FONTS else ()


def printed(language, text, paper="a5"):
    chapter = json.dumps({"title": "1", "text": text}, ensure_ascii=False)
    return book(chapter, *font_for(language), paper=paper, game_keys=f"language: {language}").pdf("game")


def by_poppler(pdf):
    command = [need(shutil.which("pdftotext"), "Poppler"), "-", "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()


READERS = {
    "pdfium": lambda pdf: pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range(),
    "mupdf": lambda pdf: pymupdf.open(stream=pdf)[0].get_text(),
    "pypdf": lambda pdf: PdfReader(io.BytesIO(pdf)).pages[0].extract_text(),
    "poppler": by_poppler,
}


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize(("language", "phrase"), PHRASES, ids=dict(PHRASES))
def test_text_copies_out_as_typed(language, phrase, reader):
    assert phrase in READERS[reader](printed(language, phrase))


@pytest.mark.parametrize(("language", "name"), PHRASES, ids=dict(PHRASES))
def test_a_name_is_right_on_a_sheet_and_in_a_roster(language, name):
    write_files(".", {"party.yaml": f"game: minidnd\ncharacters:\n  - name: {name}\n"})
    run("sheet", "party.yaml", "--packet", *font_for(language), "-o", "out.pdf")
    has_name = [bool(page.search_for(name.split()[0])) or name in page.get_text() for page in pymupdf.open("out.pdf")]
    assert has_name[0]
    assert sum(has_name) >= 3


def place(pdf, letter):
    return reading.find(pdf, letter)[0].box


def test_letters_and_words_run_from_right_to_left_but_numbers_and_dice_do_not():
    pdf = printed("he", "אב 2d6 גד")
    lefts = [place(pdf, letter).left for letter in "דג26בא"]
    assert lefts == sorted(lefts)
    assert place(pdf, "א").right > pages.letters(pdf)[0][0] * 0.9


@pytest.mark.parametrize(("language", "is_mirrored"), [("he", True), ("en", False)])
def test_columns_and_tables_start_on_the_side_where_lines_do(language, is_mirrored):
    text = "| Q | Z |\n|---|---|\n| 5 | 6 |\n\n" + "oar oar oar oar\n\n" * 40 + "X"
    pdf = printed(language, text, "a4")
    assert (place(pdf, "Q").left > place(pdf, "Z").left) == is_mirrored
    assert (place(pdf, "X").left < 595 / 2 < place(pdf, "Q").left) == is_mirrored
    assert ("/Direction" in pages.reader(pdf).root_object["/ViewerPreferences"]) == is_mirrored


def test_arabic_letters_join():
    joined, apart = (
        [letter.box for letter in reading.letters(printed("ar", text)) if letter.text == "س"]
        for text in ("سسسس", "س س س س")
    )
    assert min(box.width for box in joined) < 0.8 * min(box.width for box in apart)


def test_a_devanagari_vowel_is_drawn_before_the_consonant_that_it_follows():
    (first, second), (alone,) = (
        [letter.box for letter in reading.letters(printed("hi", text)) if letter.text in "कि"] for text in ("कि", "क")
    )
    assert (second.width, second.height) == pytest.approx((alone.width, alone.height), abs=0.05)
    assert first.left < second.left


@pytest.mark.parametrize(
    ("language", "words", "never_first", "never_last"),
    [
        ("ja", "剣と盾、「戦士」のダメージ。", "、。」ー", "「"),
        ("fr", "« oui » ; non ! ", ";!»", "«"),
        ("pl", "las i staw ", "", "i"),
    ],
)
def test_no_line_starts_or_ends_with_the_wrong_mark(language, words, never_first, never_last):
    text = "".join(words + "7" * (index**2 % 7 + 1) + " " * (language != "ja") for index in range(50))
    lines = reading.lines(printed(language, text))
    assert len(lines) > 10
    assert [line for line in lines if line[0].text in never_first or line[-1].text in never_last] == []


def test_japanese_needs_no_spaces_round_stars_and_gets_none_at_the_end_of_a_typed_line():
    pdf = printed("ja", "これは**「重要」**です。**判定。**次に\n改行は-2、2-3回。")
    assert "これは「重要」です。判定。次に改行は−2、2–3回。" in by_poppler(pdf).replace("は\n−", "は−")
    assert ["Bold" in reading.find(pdf, letter)[0].font for letter in "は重で判次"] == [False, True, False, True, False]


def test_a_short_japanese_head_keeps_to_one_line_beside_a_wide_column():
    pdf = printed("ja", f"| 魔法使い | 効果 |\n|---|---|\n| 1 | {'剣と盾' * 90} |")
    assert len({letter.baseline for letter in reading.find(pdf, "魔法使い")}) == 1


def test_emphasis_that_a_fallback_font_cannot_show_is_warned_of():
    for text, is_warned in (("**龍**", False), ("*龍*", True)):
        folder = write_files(
            "game", {"game.yaml": "title: Lair\nsubtitle: 巣", "book/1.yaml": f"title: A\ntext: '{text}'"}
        )
        assert ("has no italic" in run("book", "--game", folder, *font_for("ja")).output) == is_warned


def test_headings_that_differ_only_in_a_vowel_sign_are_told_apart():
    chapter = "title: A\ntext: '[](#कील)'\nsections: [{title: काल, text: a}, {title: कील, text: b}]"
    text = by_poppler(book(chapter, *font_for("hi")).pdf("game"))
    assert (text.count("कील"), text.count("काल")) == (2, 1)


def test_a_letter_that_no_font_has_is_refused_with_the_cure():
    job = book("title: Lair\ntext: 龍")
    messages = run(*job.command, "--game", write_files("game", job.files), status=1).output
    assert "U+9F8D" in messages
    assert "--font" in messages
