import os
import re
import shlex
import shutil
from pathlib import Path

import pypdfium2

from tests.support import ROOT, characters, run

TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
EXAMPLE = ROOT / "examples/deep-salvage"


def lines_by_file(folder):
    """Comments and blank lines apart."""
    found = {
        file.relative_to(folder): re.findall(r"(?m)^[^#\n].*", file.read_text(encoding="utf-8"))
        for file in folder.rglob("*.yaml")
    }
    return {file: lines for file, lines in found.items() if lines}


def words_of(file):
    with pypdfium2.PdfDocument(file) as document:
        text = " ".join(page.get_textpage().get_text_range() for page in document)
    return " ".join(text.replace("\ufffe", "").lower().split())


def test_following_the_tutorial_gives_the_example():
    run(*re.search(r"publish (new .*)", TUTORIAL)[1].split())
    folder = Path(EXAMPLE.name)
    shutil.copy(EXAMPLE / "helmet.png", folder)
    blocks = re.findall(r"`([\w/]+\.yaml)`:\n\n```yaml\n(.*?)```", TUTORIAL, re.DOTALL)
    assert len(blocks) == TUTORIAL.count("```yaml")
    for name, block in blocks:
        with (folder / name).open("a", encoding="utf-8") as file:
            file.write(block)
        if "id: technology" in block:
            assert "technology" in run("check", "--game", folder, status=1).output
    assert lines_by_file(folder) == lines_by_file(EXAMPLE)
    assert characters("--game", folder, "--seed", 1) == characters("--game", EXAMPLE, "--seed", 1)


def test_following_the_manuscript_tutorial_gives_pregens():
    page = (ROOT / "docs/manuscripts.md").read_text(encoding="utf-8")
    for name, kind, block in re.findall(r"(?:`([\w/.]+)`:\n\n)?```(\w+)\n(.*?)```", page, re.DOTALL):
        if kind != "sh":
            Path(name).parent.mkdir(exist_ok=True)
            with Path(name).open("a", encoding="utf-8") as file:
                file.write(f"\n{block}")
            continue
        for program, *arguments in map(shlex.split, block.splitlines()):
            if program == "publish":
                assert run(*arguments).stderr == ""
            else:
                {"mkdir": os.mkdir, "mv": shutil.move}[program](*arguments)
    (book,), (packet,) = Path("build").glob("[!r]*-book.pdf"), Path("build").glob("*-packet.pdf")
    assert all(words in words_of(book) for words in ("passes 50% of the time", "eel spear 2", "a minute before"))
    assert all(name in words_of(packet) for name in ("ash", "bream", "carr", "dace", "elver", "fen", "eel warden"))


def test_the_book_shows_the_changes_and_nothing_that_was_removed():
    run("book", "--game", EXAMPLE, "-o", "book.pdf")
    book = words_of("book.pdf")
    for added in ("the sea came up", "the diver is", "+1 seamanship", "harpoon", "air flask", "breath is 4 plus con"):
        assert added in book
    for removed in ("technology", "pitons", "no setting"):
        assert removed not in book


def test_the_sheet_shows_the_changes():
    choices = ("--class", "diver", "--set", "gear=harpoon,air_flask", "--count", 1, "--seed", 1)
    run("pregens", "--game", EXAMPLE, *choices, "-o", "sheet.pdf")
    sheet = words_of("sheet.pdf")
    for added in ("level 1 diver", "deep lungs", "seamanship", "no penalty underwater", "a gulp restores", "rounds"):
        assert added in sheet
    assert "technology" not in sheet


def test_the_export_shows_the_changes():
    people = characters("--game", EXAMPLE, "--count", 100, "--seed", 1)
    assert [one["classes"][0]["id"] for one in people[:10]].count("diver") == 2
    for one in people:
        assert one["breath"] == (4 + one["mods"]["constitution"]) * (2 if one["classes"][0]["id"] == "diver" else 1)
        assert one["skills"].keys() & {"seamanship", "technology"} == {"seamanship"}
    carried = {item["id"] for one in people for item in one["gear"]}
    assert carried & {"harpoon", "air_flask", "pitons"} == {"harpoon", "air_flask"}
