"""The web page and the e-book, as files."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from publisher import load_game, render_book
from publisher.export.html.anchors import Anchors
from tests.export.html.specimen import HOSTILE, Reading, files_of, manuscript, png, specimen, spine_of, web_page
from tests.export.pdf.tags import Node, read_tags
from tests.support import need, run, write_files


def heard(node):
    """Without what only paper has: lists of page numbers, notes at the foot, and bullets as letters."""
    if node.role in ("TOC", "Index", "Note") or (node.role == "Lbl" and node.text in "•–"):
        return ""
    return " ".join(heard(kid) if isinstance(kid, Node) else kid for kid in node.kids if isinstance(kid, Node | str))


def letters(text):
    return re.sub(r"[\W_]", "", re.sub(r"\(p\.\s+\d+\s*\)", "", text)).lower()


@pytest.mark.parametrize("base", ["", "extends: minidnd\n"])
def test_every_edition_has_the_same_words_in_the_same_order(base):
    game = specimen(
        f"{base}title: Salt Marsh\nbook: {{covers: yes, pages: 9, index: yes, blurb: Wade in., credits: By us.}}"
    )
    printed, _ = read_tags(render_book(game).data)
    notes = letters("".join(note.text for note in printed.find("Note")))
    assert notes == "1laterinwinter"
    for markup in (web_page(game), "".join(spine_of(render_book(game, format="epub").data))):
        assert letters(Reading(markup, "body", ["bar", "contents", "index", "footnote"]).text) == letters(
            heard(printed)
        )
        assert letters(Reading(markup, "aside").text) == notes


@pytest.mark.parametrize("game", ["ddd", "minidnd"])
def test_a_shipped_book_is_one_small_file_whose_links_all_lead_somewhere(game):
    assert re.search(
        rf"Wrote build/{game}-book.html \(\d+ KB\)", run("book", "--game", game, "--format", "html").output
    )
    data = Path(f"build/{game}-book.html").read_bytes()
    elements = Reading(data.decode()).elements
    ids = [attributes["id"] for _, attributes in elements if "id" in attributes]
    assert len(data) < 400_000
    assert len(ids) == len(set(ids))
    assert {attributes["href"][1:] for _, attributes in elements if attributes.get("href", "").startswith("#")} <= set(
        ids
    )
    assert not [attributes for _, attributes in elements if "src" in attributes or "style" in attributes]


def test_the_ending_chooses_and_only_our_untouched_files_are_replaced():
    write_files(".", {"a.md": "# A\n\nWords."})
    for name, start in (("a.HTM", b"<!DOCTYPE html>"), ("a.epub", b"PK")):
        run("book", "a.md", "-o", name)
        first = Path(name).read_bytes()
        assert first.startswith(start)
        assert "replacing" in run("book", "a.md", "-o", name).output
        assert Path(name).read_bytes() == first
        Path(name).write_bytes(first[:50] + b"?" + first[51:])
        assert "changed since" in run("book", "a.md", "-o", name, status=1).output
    assert "End it in .html" in run("book", "a.md", "--format", "html", "-o", "b.pdf", status=1).output


@pytest.mark.parametrize("option", [["--booklet"], ["--paper", "a5"], ["--flip", "long"], ["--press", "lulu"]])
def test_what_shapes_paper_is_refused(option):
    assert option[0] in run("book", "--format", "epub", *option, status=2).output
    assert not Path("build").exists()


def test_hostile_text_stays_text():
    typed = re.sub(r"([<>&\]])", r"\\\1", HOSTILE)
    text = f"# One\n\n## {typed}\n\n{typed}\n\n"
    text += f"| d2 | {typed} |\n|-|-|\n| 1 | {typed} |\n| 2 | [x](javascript:alert(1)) |\n"
    game = manuscript(f"{text}\n```\n{HOSTILE}\n```\n", title=typed, author=HOSTILE)
    epub = render_book(game, format="epub").data
    for name, data in files_of(epub).items():
        if name.endswith(("xhtml", "opf", "ncx")):
            assert not list(ElementTree.fromstring(data).iterfind(".//{*}b"))
    for markup, scripts in ((web_page(game), 2), ("".join(spine_of(epub)), 0)):
        reading = Reading(markup)
        assert HOSTILE in reading.text
        assert reading.text.count("<img src=x onerror=alert(1)>") >= 5
        assert [tag for tag, _ in reading.elements].count("script") == scripts
        assert not [
            attributes
            for _, attributes in reading.elements
            if "onerror" in attributes or "javascript" in attributes.get("href", "")
        ]


@settings(max_examples=30)
@given(
    st.lists(
        st.text("aé 2-_<א", min_size=1, max_size=4) | st.sampled_from(["a", "A", "a 2", "a--2", "at"]), unique=True
    ),
    st.text('a %2#"<\\é\n'),
)
def test_any_anchors_get_ids_of_their_own_and_any_address_is_safe(names, address):
    anchors = Anchors()
    for name in names:
        anchors.add(name)
    ids = {anchors.claim(name) for name in names}
    assert len(ids) == len(names)
    assert all(re.fullmatch("[a-z][a-z0-9-]*", id) for id in ids)
    assert re.fullmatch(r"https://a\.example/[^\s\"<>\\]*", anchors.address(f"https://a.example/{address}"))


@pytest.mark.parametrize(
    ("die", "expected", "rolls"),
    [
        ("2d6", 2 @ icepool.d6, ["6 or less", "7", "8+"]),
        ("d66", 10 * icepool.d6 + icepool.d6, ["11-36", "41-66"]),
        ("d100", icepool.d100, ["01-95", "96-00"]),
        ("d100", icepool.d100 - 1, ["00-49", "50-99"]),
        ("d10", icepool.d10 - 1, ["0-4", "5-9"]),
        ("4d6kh3", icepool.d6.highest(4, 3), ["3-12", "13-18"]),
        ("3d6dh1", icepool.d6.lowest(3, 2), ["2-5", "6-12"]),
        ("d6-3", icepool.d6 - 3, ["-2-0", "1-3"]),
    ],
)
def test_a_table_carries_the_exact_odds_of_its_die_and_a_row_for_every_total(die, expected, rolls):
    rows = "".join(f"    - {{id: r{index}, roll: '{roll}'}}\n" for index, roll in enumerate(rolls))
    grid = "{for_each: row in tables.t, die: tables.t, columns: [{text: '{{ row.name }}'}, {text: '{{ row.roll }}'}]}"
    files = {
        "game.yaml": "title: T",
        "tables/t.yaml": f"t:\n  die: {die}\n  rows:\n{rows}",
        "book/1.yaml": f"title: One\nsections:\n  - table: {grid}",
    }
    page = web_page(load_game(write_files("t", files)))
    (odds,) = json.loads(re.search(r'id="the_dice">(.*?)</script>', page)[1])["odds"]
    assert dict(odds) == pytest.approx({total: float(expected.probability(total)) for total in expected.outcomes()})
    spans = [tuple(map(int, pair)) for pair in re.findall(r'data-totals="(\S+) (\S+)"', page)]
    assert all(sum(low <= total <= high for low, high in spans) == 1 for total, _ in odds)


def page_with_printed_table(table):
    files = {"game.yaml": "title: T", "book/1.yaml": f"title: One\nsections:\n  - table: {table}"}
    return web_page(load_game(write_files("t", files)))


@pytest.mark.parametrize(
    ("columns", "position"),
    [
        ("[{text: '{{ n }}'}, {text: Rats}]", "0"),
        ("[{head: Rats, text: '{{ 5 - n }}'}, {head: d4, text: '{{ n }}'}]", "1"),
    ],
)
def test_a_table_of_formulas_is_rolled_by_the_column_headed_as_rolls_or_else_the_first(columns, position):
    page = page_with_printed_table(f"{{for_each: 'n in range(1, 4)', die: d4, columns: {columns}}}")
    assert re.findall(r'data-column="(\d)"', page) == [position]
    assert re.findall(r'data-totals="(\d) \d"', page) == ["1", "2", "3", "4"]


def test_columns_listed_twice_under_the_same_heads_stand_apart():
    run_of_columns = "{head: Level, text: '{{ n }}'}, {head: Bonus, text: '{{ n + 1 }}'}"
    page = page_with_printed_table(f"{{for_each: 'n in [1]', columns: [{run_of_columns}, {run_of_columns}]}}")
    cells = [attributes.get("class", "") for tag, attributes in Reading(page).elements if tag == "td"]
    assert ["new-run" in classes for classes in cells] == [False, False, True, False]


def test_a_table_in_a_footnote_prints_once_and_can_be_rolled_on():
    note = "[^1]: Trees.\n\n    | d2 | Tree |\n    |-|-|\n    | 1 | Hornbeam |\n    | 2 | Elm |\n"
    page = web_page(manuscript(f"# A\n\nA wood.[^1]\n\n{note}"))
    assert (page.count("Hornbeam"), page.count('data-die="d2"')) == (1, 1)


def test_only_a_table_whose_die_is_sure_can_be_rolled():
    rows = "|-|-|\n| 1 | Ash |\n| 2 | Elm |\n| 3 | Oak |\n| 4 | Yew |\n\n"
    page = web_page(
        manuscript(f"# A\n\n| d4 | Tree |\n{rows}| Level | Tree |\n{rows}Add your luck.\n\n| Roll | Tree |\n{rows}")
    )
    assert [attributes.get("data-die") for tag, attributes in Reading(page).elements if tag == "table"] == [
        "d4",
        None,
        None,
    ]


def test_a_book_with_no_index_gets_one_of_its_headings_and_of_the_things_that_its_tables_name():
    index = web_page(specimen()).partition('<div class="index">')[2].partition("</section>")[0]
    assert re.findall(r">([^<]+)</a>", index) == ["Coracle", "Mud crab", "Tides", "Wherry", "Wrecks"]


def test_pictures_are_redrawn_scaled_and_stored_once():
    write_files("work", {"big.png": png((4000, 1000))})
    game = manuscript("# A\n\n![Sea](big.png)\n\n![More sea](big.png)")
    assert web_page(game).count("data:image/png") == 1
    files = files_of(render_book(game, format="epub").data)
    (name,) = [name for name in files if name.startswith("picture")]
    with Image.open(write_files("out", {name: files[name]}) / name) as image:
        assert image.size == (1600, 400)
    assert "alert" not in web_page(specimen())


def test_an_e_book_has_a_cover_without_a_picture_and_runs_its_languages_way():
    files = files_of(render_book(manuscript("# A\n\nWords.", language="he", author="Us"), format="epub").data)
    package = ElementTree.fromstring(files["package.opf"])
    cover = package.find(".//{*}item[@properties='cover-image']").get("href")
    with Image.open(write_files("out", {cover: files[cover]}) / cover) as image:
        assert image.height >= 2400
        assert image.convert("L").getextrema() == (0, 255)
    assert package.find("{*}spine").get("page-progression-direction") == "rtl"
    assert [package.findtext(f".//{{*}}{name}") for name in ("language", "creator")] == ["he", "Us"]
    properties = {meta.get("property") for meta in package.iterfind(".//{*}meta")}
    assert {
        f"schema:access{name}" for name in ("Mode", "ModeSufficient", "ibilityFeature", "ibilityHazard")
    } <= properties


@pytest.mark.validator
def test_epubcheck_finds_nothing():
    """Debian's `epubcheck` is the jar itself."""
    program = [need(shutil.which("java"), "Java"), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-jar"]
    game = specimen("extends: ddd\ntitle: Salt & <Marsh>\nbook: {sheet: yes, index: yes, credits: Drawn by us.}")
    write_files(".", {"a.epub": render_book(game, format="epub").data})
    jar = need(shutil.which("epubcheck"), "epubcheck")
    checked = subprocess.run([*program, jar, "--failonwarnings", "a.epub"], capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (0, "")
    assert "0 errors / 0 warnings" in checked.stdout
