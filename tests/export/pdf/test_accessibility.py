"""Documents pass as PDF/UA-1, and make sense read aloud."""

import os
import re
import shutil
import subprocess
from collections import Counter
from functools import cache

import pytest

from tests import pages
from tests.build.custom_sheet_games import on_a_form
from tests.export.pdf import sample_games
from tests.export.pdf.tags import read_tags
from tests.export.pdf.viewers import widgets
from tests.support import ROOT, need, run

SALVAGE = ROOT / "examples/deep-salvage"
FERRY, BURROW = ROOT / "examples/last-ferry", ROOT / "examples/burrow-and-bramble"
ONE = ("pregens", "--seed", 3, "--only", 1, "--level", 3, "--set", "source=occult")
TWO = ("pregens", "--seed", 3, "--count", 2)
TAGGED = {
    "book": ("book",),
    "minidnd-book": ("book", "--game", "minidnd"),
    "salvage-book": ("book", "--game", SALVAGE),
    "fen-book": ("book", "--game", sample_games.fen),
    "fen-book-a5": ("book", "--game", sample_games.fen, "--paper", "a5"),
    "atlas-book": ("book", "--game", sample_games.atlas),
    "sheet": ONE,
    "sheet-a5": (*ONE, "--paper", "a5"),
    "salvage-sheet": (*TWO, "--game", SALVAGE),
    "long-sheet": ("pregens", "--seed", 3, "--count", 1, "--game", sample_games.long_sheet),
    "blank": ("sheet",),
    "blank-fillable": ("sheet", "--game", "minidnd", "--fillable"),
    "fillable": (*ONE, "--fillable"),
    "playbooks": ("pregens", "--seed", 3, "--count", 3, "--game", FERRY),
    "playbook-fillable": ("sheet", "--game", FERRY, "--class", "pilot", "--fillable"),
    "drawn-two-up": (*TWO, "--game", BURROW, "--up", 2),
    "form-fillable": (*TWO, "--game", on_a_form, "--fillable"),
    "two-up": (*TWO, "--up", 2),
    "four-up-fillable": (*TWO, "--game", ROOT / "examples/short-straws", "--up", 4, "--fillable"),
    "cards": ("cards", "spells", "--paper", "letter"),
    "own-cards": (*ONE, "--cards"),
    "packet": (*TWO, "--packet"),
    "packet-fillable": (*TWO, "--game", "minidnd", "--packet", "--fillable"),
}
COMMANDS = TAGGED | {"booklet": ("book", "--game", sample_games.fen, "--booklet")}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Gives a document's path, and makes each only once."""
    folder = tmp_path_factory.mktemp("accessible")

    @cache
    def make(name):
        arguments = [word(folder / word.__name__) if callable(word) else word for word in COMMANDS[name]]
        run(*arguments, "-o", folder / f"{name}.pdf")
        return folder / f"{name}.pdf"

    return make


@pytest.fixture(scope="module")
def heard(built):
    return cache(lambda name: read_tags(built(name)))


def outline(node):
    """Roles and texts as nested lists, without the paragraphs that say nothing."""
    if node.role in ("P", "Lbl", "TH", "TD", "Caption"):
        return node.text
    return [node.role, *filter(None, map(outline, node.nodes))]


@pytest.mark.validator
def test_verapdf_passes_every_kind_of_document(built):
    verapdf = need(shutil.which("verapdf"), "veraPDF")
    paths = [built(name) for name in TAGGED]
    quick_start = {"JAVA_OPTS": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"}
    command = [verapdf, "--flavour", "ua1", "--format", "text", "--verbose", *paths]
    report = subprocess.run(command, capture_output=True, text=True, env=os.environ | quick_start)
    assert report.stdout.splitlines() == [f"PASS {path} ua1" for path in paths], report.stderr


def test_headings_skip_no_level_and_the_contents_lead_to_them(heard):
    root, _ = heard("fen-book")
    assert [(node.role, node.text) for node in root.find("H1", "H2", "H3", "H4")] == [
        ("H1", "Contents"),
        ("H1", "Wading"),
        ("H2", "Straight under"),
        ("H1", "Finds"),
        ("H2", "In the mud"),
    ]
    (contents,) = root.find("TOC")
    assert [entry.roles for entry in contents.nodes] == [["Link"]] * 3
    links = [link.annotations[0] for link in contents.find("Link")]
    assert [link["/Contents"] for link in links] == ["Wading", "Finds", "In the mud"]
    assert all(link["/Dest"][0].get_object()["/Type"] == "/Page" for link in links)


def test_lists_tables_and_asides_nest_as_they_were_written(heard):
    (section,) = (node for node in heard("fen-book")[0].find("Sect") if node.nodes[0].text == "Straight under")

    def item(bullet, *body):
        return ["LI", bullet, ["LBody", *body]]

    def table(heads, cells):
        return ["Table", ["TR", *heads], ["TR", *cells]]

    assert list(map(outline, section.nodes[2:7])) == [
        [
            "L",
            item("•", "Reeds", ["L", item("–", "Green reeds", ["L", item("1.", "Cut"), item("2.", "Dried")])]),
            item("•", "Eels"),
        ],
        "Between lists.",
        [
            "L",
            item("•", ["L", item("–", "Inner first"), item("–", "Inner second")]),
            item("•", table(["Bait", "Catch"], ["Worm", "Perch"])),
        ],
        [
            "Div",
            "Beware the tide.",
            ["L", item("•", "Ebb"), item("•", "Flood")],
            table(["Hour", "Depth"], ["Dawn", "Knee"]),
        ],
        "verse one verse two",
    ]


def test_pictures_are_described(heard):
    assert [figure.alt for figure in heard("fen-book")[0].find("Figure")] == ["Fen", "A map of the fen"]
    assert [figure.alt for figure in heard("sheet")[0].find("Figure")] == ["No. 1"]


def test_each_line_of_a_link_can_be_followed(heard):
    (paragraph,) = (node for node in heard("fen-book")[0].find("P") if node.text.startswith("Ask at"))
    links = [(link.text, annotation) for link in paragraph.find("Link") for annotation in link.annotations]
    outward = [annotation["/A"]["/URI"] for _, annotation in links if "/A" in annotation]
    assert outward == ["https://example.org/ferry"] * 3
    assert sum("/Dest" in annotation for _, annotation in links) == len(links) - 3 > 1
    words = re.sub(r"\(\S+\)|[][]", "", sample_games.PROSE[sample_games.PROSE.index("Ask at") :])
    assert pages.squeezed(paragraph.text) == pages.squeezed(words)  # its target is on the facing page


@pytest.mark.parametrize("name", ["fen-book", "fen-book-a5"])
def test_a_table_over_several_pages_is_one_table_with_one_head(heard, name):
    root, unheard = heard(name)
    table = root.find("Table")[-1]
    assert [row.roles for row in table.nodes] == [["TH", "TH"]] + [["TD", "TD"]] * 131
    assert [[cell.text for cell in row.nodes] for row in table.nodes] == [
        ["Place", "Thing"],
        *([f"pool{row}", f"relic{row}"] for row in range(130)),
        ["cave", sample_games.TALL],
    ]
    assert set(unheard[-1].split()) == {"Place", "Thing", str(len(unheard)), "Fen", "Finds"}


def test_a_book_is_heard_in_order_and_whole_but_for_its_running_feet(built, heard):
    root, unheard = heard("book")
    chapters = ["Making a Character", "Gear", "Playing and Fighting", "Magic", "Hazards", "Optional Rules"]
    assert [node.text for node in root.find("H1")] == chapters
    rest = pages.squeezed(root.text)
    for number, (page, foot) in enumerate(zip(pages.reader(built("book")).pages, unheard, strict=True), 1):
        assert re.sub(
            rf"Score Mod Odds|Level Total XP|Dice, Delves & Dangers|{'|'.join(chapters)}|[ ·]", "", foot
        ) == str(number)
        printed = Counter(pages.squeezed(page.extract_text())) - Counter(pages.squeezed(foot))
        assert Counter(rest[: printed.total()]) == printed
        rest = rest[printed.total() :]
    assert rest == ""


def test_a_sheet_is_heard_from_the_name_down(built, heard):
    root, unheard = heard("sheet")
    assert [(node.role, node.text) for node in root.find("H1", "H2")] == [
        ("H1", "Dariush Yazdani"),
        *(("H2", title) for title in ("Attacks", "Skills", "Gear", "Magic: Occult", "Talents and fate")),
        *(("H2", title) for title in ("Notes and loot", "At the table")),
    ]
    assert "AC 12 Save 13+ Grit 10 max now Lose this first Flesh 3 max now Then this" in root.text
    assert "you die. Strength +0 11 Dexterity +0 9" in root.text
    assert "dead tongues Gear Load 4 of 5" in root.text  # panels that are side by side, in turn
    (foot,) = unheard
    assert re.fullmatch(r"Dice, Delves & Dangers · seed 3 · no\. 1 · .*", foot)
    assert sorted(pages.squeezed(root.text + foot)) == sorted(pages.squeezed(pages.texts(built("sheet"))[0]))


def test_a_sheet_of_two_pages_is_heard_as_one(heard):
    root, unheard = heard("long-sheet")
    assert [node.text for node in root.find("H1", "H2")] == ["Mog", "Hoard", "Notes"]
    (table,) = root.find("Table")
    assert [row.text for row in table.nodes] == ["Shelf Item", *(f"shelf{row} Cap" for row in range(1, 91))]
    assert len(unheard) == 2
    assert unheard[1].startswith("Mog continued Hoard continued")


def test_two_sheets_on_a_page_are_heard_one_after_the_other(heard):
    parts = heard("two-up")[0].find("Part")
    assert [[name.text for name in part.find("H1")] for part in parts] == [["Dariush Yazdani"], ["Ermias Shiferaw"]]


def test_every_field_is_labelled_and_tagged_in_the_order_of_tabbing(built, heard):
    fields = [field for node in heard("fillable")[0].find("Form") for field in node.annotations]
    assert [field["/T"] for field in fields] == list(widgets(built("fillable")))
    assert all(field["/TU"] for field in fields)
    labels = [field["/TU"] for field in fields]
    assert labels[0] == "Name"
    grit = [f"Grit {box}" for box in range(1, 11)]
    assert labels[labels.index("AC") :][:17] == [
        "AC",
        "Save",
        "Grit",
        "Grit now",
        *grit,
        "Flesh",
        "Flesh now",
        "Flesh 1",
    ]
    assert {"Unarmed to hit", "Unarmed damage", "Gear name", "Gear Load"} <= set(labels)


@pytest.mark.parametrize(
    ("name", "duplex"),
    [
        ("fen-book", "/DuplexFlipLongEdge"),
        ("booklet", "/DuplexFlipShortEdge"),
        ("packet", "/DuplexFlipLongEdge"),
        ("sheet", "/Simplex"),
    ],
)
def test_the_print_dialog_is_told_how_to_turn_the_paper(built, name, duplex):
    assert pages.reader(built(name)).root_object["/ViewerPreferences"]["/Duplex"] == duplex


def test_a_document_says_what_it_is_and_gives_no_date(built):
    reader = pages.reader(built("fen-book"))
    information, xmp = reader.metadata, reader.xmp_metadata
    assert set(information) == {"/Title", "/Author", "/Subject", "/Keywords", "/Creator"}
    assert (information.title, information.author, information.keywords) == ("Fen", "Ann & Bo", "mud, eels")
    assert (xmp.dc_title, xmp.dc_creator, xmp.pdf_keywords) == ({"x-default": "Fen"}, ["Ann & Bo"], "mud, eels")
    assert information.subject == xmp.dc_description["x-default"] == "Rulebook"
    assert b"Date" not in xmp.stream.get_data()


def test_a_booklet_does_not_claim_to_be_accessible(built):
    catalog = pages.reader(built("booklet")).root_object
    assert "/StructTreeRoot" not in catalog
    assert b"<pdfuaid:part>" not in catalog["/Metadata"].get_data()


def test_the_same_command_makes_the_same_file(built):
    run(*TAGGED["fillable"], "-o", "again.pdf")
    assert pages.data_of("again.pdf") == pages.data_of(built("fillable"))
