import os
import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter

from tests import pages
from tests.support import characters, run

NAME = "Kuźma Černý Ζωή Мира O’Neil"


def widgets(page):
    return [one.get_object() for one in page["/Annots"]]


@pytest.mark.parametrize("layout", [(), ("--up", 2), ("--packet",)])
def test_twenty_sheets_each_keep_their_own_values(layout):
    run("pregens", "--seed", 3, "--count", 20, "--fillable", *layout, "-o", "form.pdf")
    form = pages.reader("form.pdf").trailer["/Root"]["/AcroForm"]
    fields = [one.get_object() for one in form["/Fields"]]
    values = {field["/T"]: field["/V"] for field in fields}
    assert len(values) == len(fields)
    assert "/NeedAppearances" not in form
    assert all("/N" in field["/AP"] for field in fields)
    for who in characters("--seed", 3, "--count", 20):
        own = f"c{who['number']}"
        assert (values[f"{own}_name_1"], values[f"{own}_ac_1"]) == (who["name"], str(who["ac"]))
        assert [values.get(f"{own}_grit_{box + 2}") for box in range(who["grit"] + 1)] == ["/Off"] * who["grit"] + [
            None
        ]
    assert pages.faults("form.pdf") == []


@pytest.mark.parametrize("game", ["ddd", "minidnd"])
def test_a_blank_has_empty_fields_in_reading_order(game):
    run("sheet", "--game", game, "--fillable", "-o", "form.pdf")
    (page,) = pages.reader("form.pdf").pages
    fields = widgets(page)
    assert {field["/V"] for field in fields} - {"Load ____ of ____"} == {"", "/Off"}
    names = [field["/T"] for field in fields]
    landmarks = [names.index(name) for name in ("c1_name_1", "c1_player_1", "c1_ac_1", "c1_notes_and_loot_1")]
    assert landmarks == sorted(landmarks)
    assert (landmarks[0], fields[-1]["/Rect"][1]) == (0, min(field["/Rect"][1] for field in fields))


def with_pdfium(name):
    with pypdfium2.PdfDocument(Path(name).read_bytes()) as document:
        document.init_forms()
        return document[0].render(scale=1).to_pil().convert("L")


def with_poppler(name):
    if not shutil.which("pdftoppm") and not os.environ.get("PUBLISH_REQUIRE_PROGRAMS"):
        pytest.skip("Poppler's pdftoppm is not installed")
    subprocess.run(["pdftoppm", "-r", "72", "-gray", "-singlefile", name, name], check=True)
    with Image.open(f"{name}.pgm") as image:
        return image.copy()


@pytest.mark.parametrize("render", [with_pdfium, with_poppler])
def test_values_show_without_a_click_just_as_they_print(render):
    for name, more in (("plain.pdf", ()), ("form.pdf", ("--fillable",))):
        run("pregens", "--seed", 3, "--count", 1, "--set", f"name={NAME}", *more, "-o", name)
    assert widgets(pages.reader("form.pdf").pages[0])[0]["/V"] == NAME
    plain, form = (
        render(name).crop((0, 0, 595, 260)).filter(ImageFilter.GaussianBlur(2)) for name in ("plain.pdf", "form.pdf")
    )
    assert plain.crop((40, 45, 380, 80)).getextrema()[0] < 140  # the name is there to be compared
    assert ImageChops.difference(plain, form).getextrema()[1] < 70
