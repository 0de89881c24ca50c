import io
import os
import subprocess
import sys

import pytest
from PIL import Image

from publisher import limits, load_game
from tests.content.tiny import problems, prose, tiny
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
