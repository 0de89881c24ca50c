"""Emphasis, fallback fonts and hyphenation, read back from the PDF."""

from itertools import pairwise

import pytest
from PIL import ImageOps, ImageStat

from tests.layout.drawn import reading
from tests.layout.drawn.games import book, prose, sheet
from tests.support import ROOT, run, write_files

EMPHASES = [
    pytest.param("", "Regular", id="regular"),
    pytest.param("**", "Bold", id="bold"),
    pytest.param("*", "It", id="italic"),
    pytest.param("***", "BoldIt", id="bold-italic"),
]
# Letters that Source Serif lacks, by the shipped fonts that have them.
IN_SOURCE_SANS, IN_ZILLA_SLAB, IN_GRENZE_AND_ZILLA_SLAB = "ʒ", "₪", "Ǆ"


def fonts(pdf, words):
    return {letter.font for letter in reading.find(pdf, words)}


def ink(pdf, box):
    """The inked area, in square points."""
    return ImageStat.Stat(ImageOps.invert(reading.close_up(pdf, box))).mean[0] / 255 * box.width * box.height


def stem(pdf, letter):
    """The thickness of a letter's one stroke and how far it leans, both as shares of the letter's height."""
    picture = reading.close_up(pdf, letter.box)
    upper, lower = (
        [x for x in range(picture.width) if picture.getpixel((x, int(picture.height * down))) < 128]
        for down in (0.3, 0.7)
    )
    return len(upper) / picture.height, (upper[0] - lower[0]) / (0.4 * picture.height)


@pytest.mark.parametrize(("stars", "face"), EMPHASES)
@pytest.mark.parametrize(("theme", "family"), [("plain", "SourceSerif4"), ("pamphlet", "SourceSans3")])
def test_emphasis_in_prose_takes_the_familys_own_face(theme, family, stars, face, tmp_path):
    pdf = prose(f"Before {stars}within{stars} after.", theme=theme).pdf(tmp_path)
    assert fonts(pdf, "within") == {f"{family}-{face}"}
    assert fonts(pdf, "Before") == fonts(pdf, "after.") == {f"{family}-Regular"}


@pytest.mark.parametrize(("stars", "face"), EMPHASES)
def test_emphasis_on_a_sheet_takes_the_familys_own_face(stars, face, tmp_path):
    pdf = sheet(f"panels: [{{entries: [{{text: Before {stars}within{stars} after.}}]}}]").pdf(tmp_path)
    assert fonts(pdf, "within") == {f"SourceSerif4-{face}"}
    assert fonts(pdf, "Before") == fonts(pdf, "after.") == {"SourceSerif4-Regular"}


@pytest.mark.parametrize(("stars", "face"), EMPHASES)
def test_bold_is_thicker_and_italic_leans(stars, face, tmp_path):
    """A font's name does not prove that its outlines were the ones drawn."""
    pdf = prose(f"Then {stars}I{stars} rowed.").pdf(tmp_path)
    thickness, lean = stem(pdf, reading.find(pdf, "I rowed")[0])
    assert (thickness > 0.18) == ("Bold" in face)
    assert (lean > 0.1) == ("It" in face)


@pytest.mark.parametrize(("stars", "face"), EMPHASES)
def test_a_letter_that_the_theme_lacks_comes_from_the_shipped_fallback(stars, face, tmp_path):
    pdf = prose(f"{stars}a{IN_SOURCE_SANS}ure{stars}").pdf(tmp_path)
    before, borrowed, after = reading.find(pdf, f"a{IN_SOURCE_SANS}u")
    assert borrowed.font == f"SourceSans3-{face}"
    assert before.font == after.font == f"SourceSerif4-{face}"
    assert ink(pdf, borrowed.box) > 3


def test_a_letter_that_a_headings_font_lacks_comes_from_the_bodys_bold(tmp_path):
    pdf = book("{title: Ford Брод, text: Wade.}", theme="delve").pdf(tmp_path)
    assert fonts(pdf, "Ford") == {"Grenze-Bold"}
    assert fonts(pdf, "Брод") == {"Alegreya-Bold"}


def test_a_letter_comes_from_a_fallback_font_in_the_games_folder(tmp_path):
    files = {"hands.ttf": (ROOT / "fonts/ZillaSlab_700Bold.ttf").read_bytes()}
    pdf = prose(f"Go{IN_ZILLA_SLAB}left.", files=files, theme_keys="fonts: {fallback: [hands.ttf]}").pdf(tmp_path)
    before, borrowed, after = reading.find(pdf, f"o{IN_ZILLA_SLAB}l")
    assert borrowed.font == "ZillaSlab-Bold"
    assert before.font == after.font == "SourceSerif4-Regular"
    assert ink(pdf, borrowed.box) > 3
    assert before.box.right < borrowed.box.left < borrowed.box.right < after.box.left


@pytest.mark.parametrize(
    ("listed", "first"),
    [
        pytest.param("Grenze_700Bold.ttf, ZillaSlab_700Bold.ttf", "Grenze-Bold", id="grenze-first"),
        pytest.param("ZillaSlab_700Bold.ttf, Grenze_700Bold.ttf", "ZillaSlab-Bold", id="zilla-first"),
    ],
)
def test_a_letter_comes_from_the_first_listed_fallback_that_has_it(listed, first, tmp_path):
    job = prose(f"{IN_GRENZE_AND_ZILLA_SLAB} and {IN_ZILLA_SLAB}", theme_keys=f"fonts: {{fallback: [{listed}]}}")
    pdf = job.pdf(tmp_path)
    assert fonts(pdf, IN_GRENZE_AND_ZILLA_SLAB) == {first}
    assert fonts(pdf, IN_ZILLA_SLAB) == {"ZillaSlab-Bold"}


def test_without_its_fallback_the_letter_is_refused(tmp_path):
    job = prose(f"Go {IN_ZILLA_SLAB} left.")
    assert "U+20AA" in run(*job.command, "--game", write_files(tmp_path, job.files), "-o", "-", status=1).output


def paragraph_of(word):
    """Uneven gaps bring the word to a line's end in many positions, whatever the exact widths of the letters."""
    return " ".join(f"{word} {'1' * (1 + index**3 % 101 % 12)}" for index in range(90))


def broken_lines(pdf, word):
    """The letters of each line that ends inside the word, with the part of the word that it holds."""
    lines = [[letter for letter in line if letter.text.isalnum()] for line in reading.lines(pdf)]
    for line, following in pairwise(lines):
        ending, opening = ("".join(letter.text for letter in one) for one in (line, following))
        for cut in range(1, len(word)):
            if ending.endswith(word[:cut]) and opening.startswith(word[cut:]):
                yield line, word[:cut]


@pytest.mark.parametrize(
    ("game_keys", "word", "allowed"),
    [
        pytest.param("", "catastrophe", {"cata"}, id="default"),
        pytest.param("language: en-GB", "catastrophe", {"cata"}, id="en-GB"),
        pytest.param("language: en-US", "catastrophe", {"catas", "catastro"}, id="en-US"),
        pytest.param("language: de", "stromaufwärts", {"strom", "stromauf"}, id="de"),
    ],
)
def test_words_break_where_the_games_language_allows(game_keys, word, allowed, tmp_path):
    pdf = prose(paragraph_of(word), game_keys=game_keys).pdf(tmp_path)
    parts = {part for _, part in broken_lines(pdf, word)}
    assert parts
    assert parts <= allowed


def test_words_stay_whole_in_a_language_with_no_dictionary(tmp_path):
    pdf = prose(paragraph_of("catastrophe"), game_keys="language: haw").pdf(tmp_path)
    assert len(reading.lines(pdf)) > 10
    assert list(broken_lines(pdf, "catastrophe")) == []


def test_a_broken_word_shows_a_hyphen(tmp_path):
    """It is looked for in the ink, because a PDF may rightly leave it out of the text."""
    pdf = prose(paragraph_of("catastrophe")).pdf(tmp_path)
    ends = [line[-1] for line, _ in broken_lines(pdf, "catastrophe")]
    assert ends
    for last in ends[:3]:
        beyond = reading.Box(last.box.right + 0.2, last.baseline, last.box.right + 6, last.box.top)
        left, top, right, bottom = ImageOps.invert(reading.close_up(pdf, beyond)).getbbox() or (0, 0, 0, 0)
        assert right - left > 2 * (bottom - top) > 0


@pytest.mark.parametrize(("justify", "even"), [("yes", True), ("no", False)])
def test_justified_prose_has_an_even_right_edge(justify, even, tmp_path):
    pdf = prose(paragraph_of("oar"), theme_keys=f"justify: {justify}").pdf(tmp_path)
    *full, _ = [line for line in reading.lines(pdf) if "oar" in "".join(letter.text for letter in line)]
    edges = [line[-1].box.right for line in full]
    assert (max(edges) - min(edges) < 1.5) == even
