"""Sheets as web pages, and a file for each character."""

import json
import re
import unicodedata
from html.parser import HTMLParser
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

import publisher
from publisher.compose.sheet.composer import SheetComposer
from publisher.document.custom_sheet import PlacedValue
from publisher.document.edition import walk_tree
from publisher.document.sheet import Entry, Masthead, Panel, StatBox, Track
from publisher.document.tables import Cell, Column, Table
from publisher.export.html.anchors import Anchors
from publisher.export.html.fields import LiveFields
from publisher.export.html.inline import InlineWriter
from publisher.export.html.pictures import PictureStore
from publisher.export.html.sheet_tables import SheetTableWriter
from publisher.export.html.stylesheet import Stylesheet
from publisher.output import file_names
from publisher.richtext.inline import plain
from publisher.text.font_library import FontLibrary
from tests.support import ROOT, run, write_files

GAMES = [
    ROOT / "content/ddd",
    ROOT / "content/minidnd",
    *sorted(file.parent for file in ROOT.glob("examples/*/sheet.yaml")),
]
_TEXTS = {
    StatBox: "label value note badge",
    Entry: "name text",
    Masthead: "over name under text",
    Panel: "title hint",
    Track: "label note",
    Cell: "text note",
    PlacedValue: "content",
}


class Page(HTMLParser):
    def __init__(self, data):
        super().__init__()
        self.tags, self.words = [], ""
        self.feed(re.sub(r"(?s)<(script|style)>.*?</\1>", "", data.decode()))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words += data

    @property
    def keys(self):
        return [attributes["data-keys"].split()[0] for _, attributes in self.tags if "data-keys" in attributes]


def page_of(party, **options):
    return Page(publisher.render_sheets(party, format="html", **options).data)


def squeezed(text):
    return re.sub(r"[\s\xad_]", "", text)


@pytest.mark.parametrize("folder", GAMES, ids=lambda folder: folder.name)
def test_every_word_of_the_sheet_is_on_the_page(folder):
    game = publisher.load_game(folder)
    party = publisher.roll(game, 3, seed="words")
    page = page_of(party)
    words = squeezed(page.words)
    for character in party.characters:
        for part in walk_tree(SheetComposer(game).filled(party, character)):
            for text in (getattr(part, name) for name in _TEXTS.get(type(part), "").split()):
                assert not isinstance(text, str | tuple) or squeezed(plain(text)) in words
    ids = [attributes["id"] for _, attributes in page.tags if "id" in attributes]
    addresses = [attributes[key] for _, attributes in page.tags for key in ("href", "src") if key in attributes]
    assert len(set(ids)) == len(ids)
    assert all(address.startswith("data:") or address[1:] in ids for address in addresses)
    assert sum(tag == "textarea" for tag, _ in page.tags) >= 3


def test_a_tables_boxes_can_be_ticked_and_its_empty_cells_typed_in():
    game = publisher.load_game("minidnd")
    stylesheet = Stylesheet(game.theme, FontLibrary(game.theme.fonts), game.conventions)
    fields = LiveFields(InlineWriter(stylesheet, Anchors(), PictureStore()))
    place = game.theme.place
    columns = (Column(place, "Spell"), Column(place, "Uses"))
    table = Table(place, columns, ((Cell(place, "Sleep"), Cell(place, boxes=2)), (Cell(place), Cell(place))))
    tags = Page(SheetTableWriter(fields, "Spells").write(table).encode()).tags
    ticks = [attributes["aria-label"] for tag, attributes in tags if tag == "input"]
    assert ticks == ["Sleep, Uses, box 1", "Sleep, Uses, box 2"]
    labels = [attributes["data-field"] for _, attributes in tags if "data-field" in attributes]
    assert labels == ["Spells 1, Spell", "Spells 1, Uses"]


def test_only_a_caster_has_the_rules_of_magic():
    party = publisher.roll(publisher.load_game(), 2, seed="1", classes=["fighter", "spellcaster"])
    fighter, caster = (Page(document.data).words for document in publisher.render_each(party, format="html"))
    assert "Mishaps" in caster
    assert "Mishaps" not in fighter


def test_marks_are_kept_apart_but_follow_a_character():
    def keys(*arguments):
        return Page(run(*arguments, "--format", "html", "-o", "-", "-q").stdout_bytes).keys

    rolled = ("pregens", "--game", "minidnd", "--count", 2, "--set", "name=Bo")
    first = keys(*rolled, "--seed", 1, "--save", "party.yaml")
    assert keys("sheet", "party.yaml", "--level", 2) == first
    typed = "format: 2\ngame: minidnd\ncharacters: [{name: Bo}]"
    write_files(".", {"monday.yaml": typed, "friday.yaml": typed})
    others = [
        (*rolled, "--seed", 2),
        (*rolled, "--seed", 1, "--event", "Con"),
        ("sheet", "monday.yaml"),
        ("sheet", "friday.yaml"),
    ]
    everyone = first + [key for other in others for key in keys(*other)]
    assert len(set(everyone)) == len(everyone) == 8


def test_words_stay_text():
    nasty = '</textarea></title><img src=x onerror="go()">&amp;'
    party = publisher.roll(publisher.load_game("minidnd"), 2, seed="1", choices={"name": nasty})
    page = page_of(party, event=nasty)
    assert "<img src=x onerror=" in page.words
    assert not [attributes for tag, attributes in page.tags if tag == "img" or "onerror" in attributes]


def test_blanks_and_what_shapes_a_pdf():
    run("sheet", "--game", ROOT / "examples/last-ferry", "--class", "pilot", "--class", "stowaway", "-o", "x.html")
    page = Page(Path("x.html").read_bytes())
    assert len(set(page.keys)) == 2
    assert "Pockets" in page.words
    for flags in (["--up", 2], ["--paper", "a5"], ["--packet"]):
        assert "shapes a PDF" in run("pregens", "-o", "y.html", *flags, status=2).output
    assert "blank sheet" in run("sheet", "--each", status=2).output


def test_a_file_for_each_all_or_none():
    command = ("pregens", "--game", "minidnd", "--count", 2, "--seed", 1, "--set", "name=../Con", "--each")
    run(*command, "--format", "json", "-o", "out")
    files = sorted(Path("out").iterdir())
    assert [file.name for file in files] == ["01-Con.json", "02-Con.json"]
    assert [[character["number"] for character in json.loads(file.read_text())["characters"]] for file in files] == [
        [1],
        [2],
    ]
    assert "replacing 2" in run(*command, "--format", "json", "-o", "out").output
    files[0].unlink()
    files[1].write_text("mine")
    assert "--force" in run(*command, "--format", "json", "-o", "out", "--save", "party.yaml", status=1).output
    assert [file.name for file in Path().rglob("*.*")] == ["02-Con.json"]
    run(*command, "--format", "json", "-o", "out", "--force")
    for wrong in ("-", "x.html", files[1]):
        assert "not a folder" in run(*command, "-o", wrong, status=1).output
    run(*command, "--packet")
    assert [len(PdfReader(file).pages) for file in Path("build/minidnd-pregens-1-packet").iterdir()] == [2, 2]


def test_file_names_are_safe_and_differ():
    chance, pieces = (
        Random(1),
        ["ß", "SS", "é", "e\u0301", "É", "ı", "I", "_2", "../", "\\", "\0", "\u202e", "कि", "𠀀" * 90, ":"],
    )
    called = ["".join(chance.choices(pieces, k=chance.randrange(4))) for _ in range(2000)]
    stems = list(
        file_names.character_stems(
            SimpleNamespace(characters=[SimpleNamespace(name=name, number=1) for name in called])
        )
    )
    assert len({unicodedata.normalize("NFC", stem).upper() for stem in stems}) == len(called)
    assert all(len(stem.encode()) < 240 and re.fullmatch(r'01[^\x00-\x20/\\:*?"<>|.]*', stem) for stem in stems)
