"""What authors put in a book, on the page."""

import re
from pathlib import Path

import pytest
from PIL import Image

from publisher import limits, shipped
from tests import pages
from tests.support import run, write_files

NAMES = ["Kuźma Černý", "Ζωή", "Мира", "O’Neil"]
SENTENCE = "The lantern gutters and somebody volunteers somebody else to open the extraordinary door. "


def book(text, files=None, game="", status=0):
    body = "".join(f"  {line}\n" for line in text.split("\n"))
    write_files(
        "game", {"game.yaml": f"title: Trial\n{game}", "book/1.yaml": f"title: One\ntext: |\n{body}"} | (files or {})
    )
    result = run("book", "--game", "game", "-o", "book.pdf", status=status)
    return result.stderr if status else pages.texts("book.pdf")


@pytest.mark.parametrize("theme", ["delve", "pamphlet"])
def test_names_print_as_typed_everywhere(theme):
    sections = "".join(f"  - {{title: {name}, text: '**{name}**'}}\n" for name in NAMES)
    table = "| Who |\n|---|\n" + "".join(f"| {name} |\n" for name in NAMES)
    (text,) = book(table, {"book/2.yaml": f"title: Two\nsections:\n{sections}"}, f"theme: {theme}")
    assert [text.count(name) for name in NAMES] == [3] * 4
    assert [one.title for one in pages.reader("book.pdf").outline[-1]] == NAMES
    assert pages.faults("book.pdf") == []


@pytest.mark.parametrize("typed", ["D&D&D", "STR<DEX then x>3", "<your name>", "1d6*10 gp, 2d6*10", "a<b and c>d"])
def test_what_looks_like_markup_prints_as_typed(typed):
    assert f"Say {typed} twice." in book(f"Say {typed} twice.")[0]


def test_a_letter_that_no_font_has_is_refused_with_its_line():
    message = book("Fine.\n\nA 龍 appears.", status=1)
    assert all(words in message for words in ("1.yaml:5", "U+9F8D", "fallback"))
    assert not Path("book.pdf").exists()


def test_a_section_longer_than_two_columns_flows_on():
    text = book(SENTENCE * 200)
    assert len(text) > 2
    assert " ".join(text).count("door.") == 200
    assert pages.faults("book.pdf") == []


def test_a_d100_table_repeats_its_head_and_keeps_its_title():
    rows = "".join(
        f"    - Omen number {number} of the hundred that the old women of the marsh can read in an eel\n"
        for number in range(1, 101)
    )
    section = (
        "title: Two\nsections:\n  - table:\n      for_each: row in tables.omens\n      title: Portents\n"
        "      columns: [{head: Roll, text: '{{ row.roll }}'}, {head: Sign, text: '{{ row }}'}]\n"
    )
    text = " ".join(
        book(SENTENCE * 25, {"tables/omens.yaml": f"omens:\n  die: d100\n  rows:\n{rows}", "book/2.yaml": section})
    )
    assert re.findall(r"(\d+) Omen number \1 of", text) == [str(number) for number in range(1, 101)]
    assert text.count("Portents Roll Sign") == text.count("Portents") >= 2
    assert pages.faults("book.pdf") == []


def test_a_nine_column_table_spans_the_page():
    cells = [f"Rampart{number}" for number in range(9)]
    table = "\n".join("|" + "|".join(row) + "|" for row in (cells, ["---"] * 9, cells, cells))
    (text,) = book(f"{SENTENCE * 8}\n\n{table}\n\n{SENTENCE * 8}")
    assert text.count(" ".join(cells)) == 3
    assert pages.faults("book.pdf") == []


def test_a_row_and_an_aside_taller_than_a_page_lose_nothing():
    text = " ".join(book(f"| Long |\n|---|\n| {'gutter ' * 1500} |\n\n> {'moth ' * 1500}"))
    assert (text.count("gutter"), text.count("moth")) == (1500, 1500)
    assert pages.faults("book.pdf") == []


def test_a_long_book_has_every_page_number_right():
    files = {
        f"book/{chapter + 2}.yaml": f"title: Part {chapter}\nsections:\n"
        + "".join(
            f"  - {{id: s{number}, title: Topic {number}x, text: 'See [](#s{149 - number}). {SENTENCE * 20}'}}\n"
            for number in range(chapter * 10, chapter * 10 + 10)
        )
        for chapter in range(15)
    }
    text = book("Begin.", files)
    reader = pages.reader("book.pdf")
    bookmarks = [one for group in reader.outline if isinstance(group, list) for one in group]
    actual = {one.title: reader.get_destination_page_number(one) + 1 for one in bookmarks}
    assert len(text) >= 60
    assert all(f"{title} See" in text[number - 1] for title, number in actual.items())
    assert "Topic 149x" not in text[0]
    listed = re.findall(r"(Topic \d+x) (\d+)", " ".join(text[:3]))
    quoted = re.findall(r"(Topic \d+x) \(p\. (\d+)\)", " ".join(text))
    assert len(listed) == 150
    assert len(quoted) == sum(actual[f"Topic {one}x"] // 2 != actual[f"Topic {149 - one}x"] // 2 for one in range(150))
    assert all(actual[title] == int(number) for title, number in listed + quoted)


def test_pictures_go_on_the_cover_and_in_prose():
    Path("game").mkdir()
    Image.new("RGBA", (900, 600), (200, 0, 0, 128)).save("game/map.png")
    Image.new("RGB", (600, 900), "navy").save("game/front.jpg")
    cover, inside = book("![The map](map.png)\n\n1. First\n2. Second\n   - Inner", game="book: {cover: front.jpg}")
    assert (cover, inside.count("The map 1. First 2. Second – Inner")) == ("Trial", 1)
    assert [[image.image.size for image in page.images] for page in pages.reader("book.pdf").pages] == [
        [(600, 900)],
        [(900, 600)],
    ]
    assert pages.reader("book.pdf").pages[1].images[0].image.getpixel((5, 5)) == (200, 0, 0, 128)


def test_an_authors_own_font_is_used_and_a_broken_one_is_refused():
    files = {"mine.ttf": (shipped.FONTS / "ZillaSlab_700Bold.ttf").read_bytes()}
    (text,) = book("Ζωή falls back.", files, "theme: {fonts: {body: mine.ttf}}")
    fonts = pages.reader("book.pdf").pages[0]["/Resources"]["/Font"].values()
    assert any("ZillaSlab" in font.get_object()["/BaseFont"] for font in fonts)
    assert "Ζωή falls back." in text
    assert "game.yaml:2" in book("Hello.", {"mine.ttf": b"not a font"}, "theme: {fonts: {body: mine.ttf}}", status=1)


def test_the_pictures_together_have_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "ALL_PICTURE_PIXELS", 1_000_000)
    Path("game").mkdir()
    for name in "ab":
        Image.new("L", (800, 800)).save(f"game/{name}.png")
    assert "more than 1 megapixels" in book("![](a.png)\n\n![](b.png)", status=1)
