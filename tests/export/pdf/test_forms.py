import shutil
import subprocess
from pathlib import Path

import pdfplumber
import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter

from tests import pages
from tests.export.pdf import sample_games
from tests.export.pdf.viewers import widgets
from tests.support import characters, need, run

NAME = "Kuźma Černý Ζωή Мира O’Neil"


@pytest.mark.parametrize("layout", [(), ("--up", 2), ("--packet",)])
def test_many_sheets_each_keep_their_own_values(layout):
    count = 4 if layout else 12
    run("pregens", "--seed", 3, "--count", count, "--fillable", *layout, "-o", "form.pdf")
    form = pages.reader("form.pdf").trailer["/Root"]["/AcroForm"]
    fields = [field.get_object() for field in form["/Fields"]]
    values = {field["/T"]: field["/V"] for field in fields}
    assert len(values) == len(fields)
    assert "/NeedAppearances" not in form
    assert all("/N" in field["/AP"] for field in fields)
    for who in characters("--seed", 3, "--count", count):
        prefix = f"c{who['number']}"
        assert (values[f"{prefix}_name_1"], values[f"{prefix}_ac_1"]) == (who["name"], str(who["ac"]))
        assert [values.get(f"{prefix}_grit_{box + 2}") for box in range(who["grit"] + 1)] == ["/Off"] * who["grit"] + [
            None
        ]
    assert pages.faults("form.pdf") == []


@pytest.mark.parametrize("game", ["ddd", "minidnd"])
def test_a_blank_has_empty_fields_in_reading_order(game):
    run("sheet", "--game", game, "--fillable", "-o", "form.pdf")
    assert len(pages.reader("form.pdf").pages) == 1
    fields = list(widgets("form.pdf").values())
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
    need(shutil.which("pdftoppm"), "Poppler's pdftoppm")
    subprocess.run(["pdftoppm", "-r", "72", "-gray", "-singlefile", name, name], check=True)
    with Image.open(f"{name}.pgm") as image:
        return image.copy()


@pytest.mark.parametrize("render", [with_pdfium, with_poppler])
def test_values_show_without_a_click_just_as_they_print(render):
    for name, flags in (("plain.pdf", ()), ("form.pdf", ("--fillable",))):
        run("pregens", "--seed", 3, "--count", 1, "--set", f"name={NAME}", *flags, "-o", name)
    assert widgets("form.pdf")["c1_name_1"]["/V"] == NAME
    plain, form = (
        render(name).crop((0, 0, 595, 260)).filter(ImageFilter.GaussianBlur(2)) for name in ("plain.pdf", "form.pdf")
    )
    assert plain.crop((40, 45, 380, 80)).getextrema()[0] < 140  # the name is there to be compared
    assert ImageChops.difference(plain, form).getextrema()[1] < 70


LOOKS = """
    panels:
      - title: Looks
        entries:
          - {name: Hat, text: "{{ hat }}"}
          - {name: Voice, text: "A {{ hat }} voice"}
          - {name: Rule, text: Hats stay on.}
      - table:
          for_each: n in range(1, 2)
          columns: [{head: Place, text: Head}, {head: Item, text: "{{ hat }}"}]
    """


def test_a_blank_has_room_to_write_for_each_entry_that_depends_on_the_character():
    run("sheet", "--game", sample_games.with_sheet("fen", LOOKS), "-o", "blank.pdf")
    with pdfplumber.open("blank.pdf") as document:
        words, lines = document.pages[0].extract_words(), document.pages[0].edges

    def has_line(name):
        (word,) = (word for word in words if word["text"] == name)
        return any(
            0 < line["x0"] - word["x1"] < 10 and abs(line["top"] - word["bottom"]) < 5 and line["width"] > 300
            for line in lines
        )

    assert [has_line(name) for name in ("Hat.", "Rule.")] == [True, False]
    assert "Hat. Voice. A ____________ voice Rule. Hats stay on." in pages.texts("blank.pdf")[0]


@pytest.mark.parametrize(
    ("command", "values"),
    [(("sheet",), ["", "", "", ""]), (("pregens", "--count", 1), ["Cap", "A Cap voice", "Cap", "Cap"])],
)
def test_only_what_depends_on_the_character_is_a_field(command, values):
    run(*command, "--game", sample_games.with_sheet("fen", LOOKS), "--fillable", "-o", "form.pdf")
    fields = widgets("form.pdf").values()
    assert [field["/TU"] for field in fields] == ["Hat", "Voice", "Head Item", "Head Item"]
    assert [field["/V"] for field in fields] == values


def test_a_casters_spells_and_slots_are_fields_and_the_rules_are_not():
    caster = ("--seed", 3, "--only", 1, "--level", 3, "--set", "source=occult")
    run("pregens", *caster, "--fillable", "-o", "form.pdf")
    fields = [(field["/TU"], field["/V"]) for field in widgets("form.pdf").values()]
    (who,) = characters(*caster)
    assert len(who["spells"]) == 5
    for spell in who["spells"]:
        assert dict(fields)[spell["name"]].startswith(f"{spell['name']}. ")
    assert len(dict(fields)["Memorised"].split(", ")) == 3
    for fixed in (
        "At 0 flesh: you die.",
        "d20, at or over your number.",
        "Aim: +4",
        "A round is 10",
        "Lose this first",
    ):
        assert fixed in pages.texts("form.pdf")[0]
        assert not any(fixed in value for _, value in fields)
    assert fields[-1] == ("Notes and loot", "")  # the reminder comes after it
