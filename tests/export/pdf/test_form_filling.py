"""What a player types is kept and shown, whatever they type it in."""

import io
import unicodedata

import pypdfium2
import pytest
import uharfbuzz as hb
from PIL import ImageChops
from pypdf import PageObject, PdfWriter
from pypdf.generic import ContentStream

from tests import pages
from tests.export.pdf import sample_games
from tests.export.pdf.viewers import VIEWERS, fill_in_mupdf, fill_in_pdfium, widgets
from tests.support import ROOT, run
from tests.text.fonts import JAPANESE, installed

in_each_viewer = pytest.mark.parametrize("fill", VIEWERS)
TYPED = {
    "c1_name_1": "Roșia Ольга",
    "c1_player_1": "Ζωή Černý",
    "c1_dexterity_1": "−1",
    "c1_ac_1": "18",
    "c1_casting_1": "Łucja’s own line\nи вторая",
    "c1_memorised_1": "Işık",
    "c1_notes_and_loot_1": "3 × “rope” – 5 €",
}
TICKED = "c1_grit_3"


@pytest.fixture(scope="module")
def form(tmp_path_factory):
    path = tmp_path_factory.mktemp("typing") / "form.pdf"
    caster = ("--game", "ddd", "--seed", 32, "--only", 1, "--level", 1, "--set", "source=occult")
    run("pregens", *caster, "--fillable", "-o", path)
    return path.read_bytes()


def shown(field):
    """The text of a field's appearance."""
    return PageObject(field.indirect_reference.pdf).extract_xform_text(field["/AP"]["/N"])


def fonts_of(field):
    appearance = field["/AP"]["/N"]
    names = {operands[0] for operands, operator in ContentStream(appearance, None).operations if operator == b"Tf"}
    return {appearance["/Resources"]["/Font"][name]["/BaseFont"].partition("+")[2] for name in names}


def picture(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        document.init_forms()
        return document[0].render(scale=1).to_pil().convert("L")


def changed_on_the_page(before, after, fields):
    """Those of the fields that look different, and "elsewhere" if anything else does."""
    difference, changed = ImageChops.difference(picture(before), picture(after)), []
    boxes = {}
    for name, field in fields.items():
        left, bottom, right, top = map(round, field["/Rect"])
        boxes[name] = (left - 1, difference.height - top - 1, right + 1, difference.height - bottom + 1)
        changed += [name] if difference.crop(boxes[name]).getextrema()[1] > 100 else []
    for box in boxes.values():
        difference.paste(0, box)
    return changed + (["elsewhere"] if difference.getbbox() else [])


@in_each_viewer
def test_what_is_typed_shows_and_nothing_else_changes(form, fill):
    saved = fill(form, TYPED | {TICKED: True})
    before, after = widgets(form), widgets(saved)
    assert before["c1_dexterity_1"]["/V"] == "−2"
    for name, text in TYPED.items():
        assert after[name]["/V"].splitlines() == text.splitlines()
        assert shown(after[name]).split() == text.split()
    assert (after[TICKED]["/V"], after[TICKED]["/AS"]) == ("/Yes", "/Yes")
    assert [name for name in before if after[name]["/V"] != before[name]["/V"]] == [
        name for name in before if name in (*TYPED, TICKED)
    ]
    assert changed_on_the_page(form, saved, {name: before[name] for name in (*TYPED, TICKED)}) == [*TYPED, TICKED]
    assert "/NeedAppearances" not in pages.reader(saved).root_object["/AcroForm"]


def decomposed(letter):
    """Viewers join and part letters and their accents as they please."""
    return unicodedata.normalize("NFD", letter)


def letters_of_the_text_fonts():
    faces = [hb.Face(hb.Blob(path.read_bytes())) for path in (ROOT / "fonts").glob("SourceS*.ttf")]
    return {chr(code) for face in faces for code in face.unicodes}


@in_each_viewer
def test_every_letter_of_the_text_fonts_can_be_typed(fill):
    run("sheet", "--game", sample_games.with_sheet("fen", "panels: [{lines: 20}]"), "--fillable", "-o", "lines.pdf")
    form = pages.data_of("lines.pdf")
    # Source Sans lacks these two signs, and its few pictures beyond U+FFFF have no two-byte code.
    letters = sorted(letter for letter in letters_of_the_text_fonts() - set("‥₿") if letter <= "\uffff")
    visible = {letter for letter in letters if unicodedata.category(letter)[0] not in "CZ"}
    assert len(visible) > 1500
    if fill is fill_in_mupdf:  # it draws in fonts of its own, from which these marks do not come back
        visible -= set("\u0344\u034f\ua7f2\ua7f3\ua7f4")
    # MuPDF draws only what fits, so they are shared out among the wide fields.
    names = [name for name, field in widgets(form).items() if field["/Rect"][2] - field["/Rect"][0] > 500]
    typed = {name: f"<{''.join(letters[start :: len(names)])}>" for start, name in enumerate(names)}
    fields = widgets(fill(form, typed))
    assert {name: fields[name]["/V"] for name in names} == typed
    for name, text in typed.items():
        drawn = "".join(map(decomposed, shown(fields[name])))
        assert [letter for letter in visible & set(text) if decomposed(letter) not in drawn] == []
        if fill is not fill_in_mupdf:
            assert fonts_of(fields[name]) == {"SourceSans3-Regular"}


def test_filling_one_field_with_pypdf_changes_no_other(form):
    writer, saved = PdfWriter(clone_from=pages.reader(form)), io.BytesIO()
    writer.update_page_form_field_values(writer.pages[0], {"c1_notes_and_loot_2": "Rope"}, auto_regenerate=False)
    writer.write(saved)
    fields = widgets(saved.getvalue())
    assert [fields[f"c1_notes_and_loot_{line}"]["/V"] for line in (1, 2)] == ["", "Rope"]
    filled = {"c1_notes_and_loot_2": fields["c1_notes_and_loot_2"]}
    assert changed_on_the_page(form, saved.getvalue(), filled) == ["c1_notes_and_loot_2"]
    assert shown(fields["c1_notes_and_loot_2"]).strip() == "Rope"


def test_a_japanese_name_still_shows_when_it_is_edited_in_pdfium():
    run("pregens", "--count=1", "--set=name=山田", "--font", installed(JAPANESE), "--fillable", "-o", "form.pdf")
    saved = fill_in_pdfium(pages.data_of("form.pdf"), {"c1_name_1": "山田 2"})
    assert shown(widgets(saved)["c1_name_1"]).split() == ["山田", "2"]
