"""A game that is too large or too deep is refused quickly, with its line."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from publisher import limits, load_game
from publisher.cli import publish
from tests.build.custom_sheet_games import form
from tests.game.tiny import printed, problems, prose, tiny
from tests.outlines import composed, lines
from tests.support import ROOT, run, write_files


def table(text):
    return {"tables/big.yaml": text}


def step(text):
    return {"character.yaml": f"steps:\n  - {{pick: name, from: tables.names}}\n  - {text}", "sheet.yaml": "panels: []"}


def panel(text):
    return step("{let: a, be: 1}") | {"sheet.yaml": f"panels:\n  - {text}"}


def huge_picture():
    Image.new("1", (7000, 7000)).save(data := io.BytesIO(), "PNG")
    return prose("![a](a.png)") | {"a.png": data.getvalue()}


def long_text(more=""):
    return step("{let: a, be: \"join(range(1, 99999), ' ')\"}" + more)


LONG_CELLS = """panels: [{table: {for_each: "x in range(1, 20000)", columns: [{text: "{{ a }}"}]}}]"""
FONT = "title: Tiny\nvalues: {base: 1}\ntheme: {fonts: {body: a.ttf}}"
ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
LOOPS = "{% for a in range(1, 90000) %}" * 3 + "{% endfor %}" * 3
DOUBLING = "{% set a = 'aaaa' %}" + "{% set a = a ~ a %}" * 40
PAST = {
    "file": (lambda: table("#" * (limits.FILE_BYTES + 1)), "10,000,000 bytes"),
    "files": (lambda: {f"tables/{n}.yaml": "" for n in range(limits.GAME_FILES)}, "5,000 files"),
    "game": (lambda: {f"tables/{n}.yaml": "#" * 7_000_000 for n in range(3)}, "20 MB"),
    "aliases": (lambda: table(ALIASES), "each alias in full"),
    "nesting": (lambda: table("a: " + "[" * 100_000), "nested more than 20"),
    "cells": (lambda: table("a:\n" + "".join(f"- {{id: a, c{n}: 1}}\n" for n in range(1001))), "cells"),
    "formulas": (lambda: table("a:\n- a" + "{{1}}" * 120_000), "steps of work"),
    "steps": (lambda: step("\n  - ".join(f"{{let: a{n}, be: 1}}" for n in range(limits.STEPS))), "500 steps"),
    "dice": (lambda: step("{roll: a, dice: 101d6}"), "100 dice"),
    "sides": (lambda: step("{roll: a, dice: d10001}"), "sides"),
    "draws": (lambda: step("{roll: a, dice: d6, times: 1001}"), "1,000"),
    "odds": (lambda: table("a: {die: 100d10000, rows: [a]}"), "smaller die"),
    "formula": (lambda: step(f"{{let: a, be: {'1+' * 500}1}}"), "1,000 characters"),
    "list": (lambda: step("{let: a, be: 'range(1, 999999999999)'}"), "steps of work"),
    "text": (lambda: prose(DOUBLING), "1,000,000 characters"),
    "tags": (lambda: prose("{{base}}" * 124_000), "steps of work"),
    "brackets": (lambda: prose("![a" * 300_000), "steps of work"),
    "paragraphs": (lambda: prose("a\n\n" * 300_000), "steps of work"),
    "open tags": (lambda: prose('{{ "' * 50_000), "cannot be read"),
    "open formulas": (lambda: table("a:\n- a" + "}}" * 40_000 + "{{" * 40_000), "does not close"),
    "cell text": (lambda: long_text() | {"sheet.yaml": LONG_CELLS}, "steps of work"),
    "cases": (lambda: step("{let: a, be: {cases: [" + "{when: no, then: 1}, " * 101 + "]}}"), "100 cases"),
    "number": (lambda: step("{let: a, be: 1000000 * 1000000 * 2}"), "1,000,000,000,000"),
    "dice nesting": (lambda: step(f"{{roll: a, dice: '{'(' * 9}d6{'/2+1)' * 9}'}}"), "8 times over"),
    "level": (lambda: {"game.yaml": "title: Tiny\nlevels: {highest: 101}\nvalues: {base: 1}"}, "100"),
    "clock": (lambda: panel("tracks: [{shape: clock, boxes: 25}]"), "24"),
    "boxes": (lambda: panel("cards: [{label: a, boxes: 501}]"), "up to 500"),
    "font": (lambda: {"game.yaml": FONT, "a.ttf": bytes(limits.FONT_BYTES + 1)}, "30 MB"),
    "pixels": (huge_picture, "40 megapixels"),
    "picture": (lambda: prose("![a](a.png)") | {"a.png": bytes(limits.PICTURE_BYTES + 1)}, "20 MB"),
}


@pytest.mark.parametrize(("files", "words"), PAST.values(), ids=PAST)
def test_past_a_limit(files, words):
    files = files()
    ((_, text),) = problems("pregens" if "character.yaml" in files else "book", "--game", tiny(more=files))
    assert words in text


@pytest.mark.parametrize(
    ("limit", "command", "words"),
    [
        ("FOLDER_ENTRIES", "book tiny/book", "over 1 files"),
        ("CHARACTERS_OF_TEXT", "book --game tiny", "1 characters"),
        ("CARDS", "cards --game tiny", "more than 1 cards"),
        ("FORM_FIELDS", "sheet --fields form.pdf", "more than 1 fields"),
        ("PARTY", "pregens --game bonded --count 2", "at most 1 members"),
    ],
)
def test_past_a_limit_that_is_lowered_for_speed(monkeypatch, limit, command, words):
    tiny(
        more={"decks.yaml": "kit: {for_each: row in tables.kit, front: {name: A}}", "book/a.md": "x", "book/b.md": "y"}
    )
    bond = "steps: [{let: size, be: count(party)}]"
    write_files(".", {"form.pdf": form(), "bonded/game.yaml": "extends: ../tiny", "bonded/character.yaml": bond})
    monkeypatch.setattr(limits, limit, 1)
    result = CliRunner().invoke(publish, command.split(), catch_exceptions=False)
    assert (result.exit_code in (1, 2), words in result.stderr, Path("build").exists()) == (True, True, False), (
        result.stderr
    )


def test_site_variables_are_filled_in_up_to_their_bounds():
    front = f"---\ntitle: Fen\ndescription: {'x' * 300}\nversion: {'z' * 301}\n---\n"
    text = "{{ page.description }} {{ page.version }}\n\n" + "{{ page.title }}. " * 210
    words = printed("book", write_files("site", {"index.md": front + text}) / "index.md")
    assert (words.count("x"), words.count("z"), words.count("Fen.")) == (300, 0, 198)


def test_files_nest_five_deep_by_their_parents():
    files = {f"{n}.md": f"---\ntitle: Step {n}\nparent: Step {n - 1}\n---\nWords." for n in range(2, 9)}
    book, _ = composed({"1.md": "---\ntitle: Step 1\n---\nWords.", "9.md": "# Other\n\nWords.", **files})
    depths = [len(line) - len(line.lstrip()) for line in lines(book.blocks) if "Step" in line]
    assert (len(depths), len(set(depths))) == (8, 5)


def test_tables_typed_side_by_side_are_rolled_up_to_their_bound():
    def side_by_side(count):
        rows = [
            "".join(f"| d2 | Kind {n} " for n in range(count)),
            "|-|-" * count,
            "| 1 | Ash " * count,
            "| 2 | Elm " * count,
        ]
        return write_files("work", {"a.md": "# Looks\n\n" + "|\n".join(rows) + "|\n"}) / "a.md"

    assert run("roll", "looks", "--game", side_by_side(20)).stdout.count("kind") == 20
    assert "more than 20 columns" in run("roll", "looks", "--game", side_by_side(21), status=1).stderr


def test_a_font_has_a_limit_of_glyphs(monkeypatch):
    monkeypatch.setattr("publisher.export.pdf.fonts._MAX_CODES", 9)
    assert "over 9 different glyphs" in problems("book", "--game", tiny())[0][1]


def test_a_flood_of_tags_is_refused_before_any_is_read():
    text = "{{ 1 + }}" + "{{base}}" * 101_000
    ((_, message),) = problems("book", "--game", tiny(more=prose(text)))
    assert "steps of work" in message


def test_text_in_the_export_costs_work():
    game = tiny(more=long_text("\n  - {let: b, be: '[a for x in range(1, 1000)]'}"))
    assert "steps of work" in problems("pregens", "--game", game, "--format=json")[0][1]


@pytest.mark.skipif(sys.platform != "linux", reason="it reads peak memory as Linux reports it")
def test_the_memory_of_check_does_not_grow_with_the_options():
    def peak(count):
        options = "".join(f"  - {{id: o{n}, name: O, text: T}}\n" for n in range(count))
        code = "import atexit, resource; from publisher.cli import main; "
        code += "atexit.register(lambda: print(resource.getrusage(0).ru_maxrss)); main()"
        command = [sys.executable, "-c", code, "check", "-q", "--game", tiny(("options:\n", f"options:\n{options}"))]
        return int(
            subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONPATH": str(ROOT)}).stdout
        )

    assert peak(30) < peak(10) * 1.25


def test_tables_in_the_book_cost_work(monkeypatch):
    monkeypatch.setattr(limits, "BOOK_WORK", 100_000)
    game = tiny(("row in tables.kit", "row in range(1, 2000)"), ("row.roll", "row"))
    assert "steps of work" in problems("book", "--game", game)[0][1]


def test_loops_in_prose_cost_work(monkeypatch):
    monkeypatch.setattr(limits, "BOOK_WORK", 1_000_000)
    assert "steps of work" in problems("book", "--game", tiny(more=prose(LOOPS)))[0][1]


def test_pages(monkeypatch):
    monkeypatch.setattr(limits, "BOOK_PAGES", 2)
    ((_, text),) = problems("book", "--game", tiny(more=prose("a\n\n" * 400)))
    assert "past 2 pages" in text


def test_a_long_chain_of_hacks():
    write_files(".", {f"{n}/game.yaml": f"extends: ../{n + 1}" for n in range(limits.EXTENDS + 3)})
    assert "10 games deep" in problems("book", "--game", "0")[0][1]


def test_a_flood_of_mistakes_stops_the_search():
    game = tiny(more={"packet.yaml": "".join(f"a{n}: b\n" for n in range(2000))})
    assert run("check", "--game", game, status=1).stderr.count("is not a key") == limits.PROBLEMS


def test_a_table_of_ten_thousand_rows():
    rows = "".join(f"  - {{name: Thing {n}, text: Some words}}\n" for n in range(1, 10_001))
    big = load_game(tiny(more=table(f"big:\n  die: d10000\n  rows:\n{rows}")).resolve()).tables["big"]
    assert (big[-1]["name"], big[-1]["roll"]) == ("Thing 10000", "10000")


def test_the_page_of_limits_gives_every_figure():
    page = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    for name, value in vars(limits).items():
        if name.isupper():
            assert any(form in page for form in (f"{value:,}", f" {value / 10**6:g} M", f" {value / 10**6:g} m")), name
