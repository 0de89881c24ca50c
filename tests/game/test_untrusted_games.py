"""A stranger's folder cannot run code, read outside itself or plant a link."""

import io
import shutil
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.game.tiny import problems, prose, tiny
from tests.support import ROOT, run, write_files


@pytest.fixture(autouse=True)
def outside():
    write_files("outside", {"private.yaml": "hidden: [words]"})
    Image.new("L", (4, 4)).save("outside/a.png")
    shutil.copy(ROOT / "fonts/Grenze_700Bold.ttf", "outside/a.ttf")


@pytest.mark.parametrize(
    "code",
    [
        "__import__('os').mkdir('made')",
        "open('made', 'w')",
        "title.__class__",
        "title.format(1)",
        "tables.kit.__class__",
        "tables.kit.rope.place",
        "tables['__class__']",
        "min.__globals__",
        "(lambda: 1)()",
        "'%s' % title",
        "9 ** 9 ** 9",
        "'a' * 1000000000",
    ],
)
def test_no_code(code):
    formula = tiny(("be: base + calling.armour", f"be: |\n      {code}"))
    assert problems("pregens", "--game", formula)[0][0] == "character.yaml:11"
    assert problems("book", "--game", tiny(more=prose(f"{{{{ {code} }}}}")))[0][0] == "book/2-more.yaml:3"
    assert not Path("made").exists()


@pytest.mark.parametrize(
    "text",
    [
        "{% include '../outside/private.yaml' %}",
        "{% extends '../outside/private.yaml' %}",
        "{% import '../outside/private.yaml' as a %}",
        "{% macro a() %}{{ a() }}{% endmacro %}",
        "{{ self }}",
        "{{ lipsum }}",
        "{{ title | attr('upper') }}",
        "{{ [title] | map(attribute='__class__') }}",
        "{% for a in [1] %}{{ loop.cycle }}{% endfor %}",
        "![a](../outside/a.png)",
        "![a](%2e%2e/outside/a.png)",
    ],
)
def test_prose_reaches_nothing_else(text):
    assert {place for place, _ in problems("book", "--game", tiny(more=prose(text)))} == {"book/2-more.yaml:3"}


def test_no_python_objects_from_yaml():
    game = tiny(("base: 10", "base: !!python/object/apply:os.mkdir [made]"))
    assert problems("book", "--game", game)[0][0] == "game.yaml:4"
    assert not Path("made").exists()


@pytest.mark.parametrize("key", ["book: {cover: '%s/a.png'}", "theme: {fonts: {body: '%s/a.ttf'}}"])
@pytest.mark.parametrize("way", ["../outside", "..\\outside", "link", "absolute"])
def test_pictures_and_fonts_lie_inside(key, way):
    game = tiny(("title: Tiny", key % (Path("outside").resolve() if way == "absolute" else way) + "\ntitle: Tiny"))
    (game / "link").symlink_to("../outside")
    ((place, text),) = problems("book", "--game", game)
    assert place == "game.yaml:1"
    assert "outside the game's folder" in text


@pytest.mark.parametrize("name", ["game.yaml", "packet.yaml", "tables/more.yaml", "book"])
def test_links_that_lead_out_are_not_followed(name):
    link = tiny() / name
    shutil.rmtree(link) if link.is_dir() else link.unlink(missing_ok=True)
    link.symlink_to(Path("outside", "private.yaml" * (name != "book")).resolve())
    ((place, text),) = problems("check", "--game", "tiny")
    assert place == f"{name}:1"
    assert "link to outside" in text


@pytest.mark.parametrize("line", ["extends: ../outside", "extends: ../outside/private.yaml", "theme: ../packet"])
def test_only_games_and_themes_are_extended(line):
    ((place, text),) = problems("book", "--game", tiny(("title: Tiny", f"{line}\ntitle: Tiny")))
    assert place == "game.yaml:1"
    assert "hidden" not in text


def test_only_web_and_mail_links_are_active():
    active = ["http://example.invalid", "https://example.invalid", "mailto:a@example.invalid"]
    text = " ".join(f"[a]({target})" for target in [*active, "javascript:a", "file:///a", "data:text/html,a"])
    pdf = run("book", "--game", tiny(more=prose(text + ' <a href="file:///a">a</a>')), "-o", "-").stdout_bytes
    links = [link.get_object() for link in PdfReader(io.BytesIO(pdf)).pages[0]["/Annots"]]
    assert [link["/A"]["/URI"] for link in links if "/URI" in link.get("/A", ())] == active


def test_the_id_cannot_steer_the_output_file():
    run("sheet", "--game", tiny(("title: Tiny", "id: ../../outside/a\ntitle: Tiny")))
    assert [pdf.parent for pdf in Path().rglob("*.pdf")] == [Path("build")]
