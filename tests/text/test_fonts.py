"""An author's own fonts, of every kind."""

import string

import pytest

from tests import pages
from tests.layout.drawn import reading
from tests.layout.drawn.games import prose
from tests.layout.drawn.test_type import fonts, ink, paragraph_of
from tests.support import run, write_files
from tests.text.fonts import CUBIC, JAPANESE, VARIABLE, installed, shipped, with_only, with_rights

STYLED = "Plain **heavy** *slant*"
OWN = "fonts: {body: %s}"


def in_font(text, files):
    """The first file is the only one that the theme names."""
    return prose(text, files=files, theme_keys=OWN % next(iter(files)))


def output(job, status=0):
    return run(*job.command, "--game", write_files("game", job.files), "-o", "out.pdf", status=status).output


def test_one_file_brings_the_styles_that_are_beside_it():
    names = [CUBIC, "EBGaramond12-Bold.otf", "EBGaramond12-Italic.otf"]
    assert "Warning" not in output(in_font(STYLED, {name: installed(name).read_bytes() for name in names}))
    used_fonts = [fonts("out.pdf", word) for word in ("Plain", "heavy", "slant")]
    assert used_fonts == [{name.removesuffix(".otf")} for name in names]
    assert pages.faults("out.pdf") == []


def test_a_style_that_is_missing_is_warned_of_only_where_it_is_used():
    files = {"lone.ttf": shipped("SourceSans3-Regular.ttf")}
    assert "Warning" not in output(in_font("Plain", files))
    messages = output(in_font(STYLED, files))
    assert "“lone.ttf” has no bold" in messages
    assert "“lone.ttf” has no italic" in messages
    assert "Plain heavy slant" in pages.texts("out.pdf")[0]


def test_a_variable_font_is_set_at_each_weight():
    assert "Warning" not in output(in_font("a H b **H** c *H*", {VARIABLE: installed(VARIABLE).read_bytes()}))
    regular, bold, italic = (reading.find("out.pdf", pair)[1] for pair in ("aH", "bH", "cH"))
    assert ink("out.pdf", bold.box) > 1.4 * ink("out.pdf", regular.box)
    assert ink("out.pdf", regular.box) > 0.25 * regular.box.width * regular.box.height  # no hairline
    assert italic.box.width > 1.1 * regular.box.width


def test_a_collection_is_embedded_as_a_small_subset():
    run("book", "--game", write_files("game", prose("龍の巣").files), "--font", installed(JAPANESE), "-o", "out.pdf")
    assert all(ink("out.pdf", letter.box) > 8 for letter in reading.find("out.pdf", "龍の巣"))
    assert len(pages.data_of("out.pdf")) < installed(JAPANESE).stat().st_size / 100


@pytest.mark.parametrize(("rights", "status"), [(0, 0), (4, 0), (8, 0), (2, 1), (0x200, 1)])
def test_a_font_is_used_only_if_it_may_be_embedded(rights, status):
    job = in_font("Plain", {"own.ttf": with_rights(shipped("ZillaSlab_700Bold.ttf"), rights)})
    assert ("does not allow embedding" in output(job, status)) == bool(status)


def test_a_font_that_may_not_be_subset_is_embedded_whole(tmp_path):
    font = shipped("ZillaSlab_700Bold.ttf")
    subset, whole = (
        len(in_font("Plain", {"own.ttf": with_rights(font, rights_bits)}).pdf(tmp_path)) for rights_bits in (0, 0x100)
    )
    assert whole > subset + 20_000


def test_a_font_without_a_hyphen_borrows_one(tmp_path):
    font = with_only(shipped("SourceSerif4-Regular.ttf"), string.ascii_letters + string.digits + " ")
    pdf = in_font(paragraph_of("catastrophe"), {"own.ttf": font}).pdf(tmp_path)
    assert {letter.font for letter in reading.letters(pdf) if letter.text in "-\x02"} == {"SourceSans3-Regular"}
    assert pages.faults(pdf) == []


def test_what_is_no_font_is_refused_by_name():
    assert "“own.ttf” is not a font" in output(in_font("Plain", {"own.ttf": b"\0\1\0\0" + bytes(200)}), status=1)
