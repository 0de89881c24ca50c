import re
from pathlib import Path

import pytest

from tests.support import characters, run, write_files


def uncomment_examples(folder):
    """What the hack's comments tell an author to do, to every example at once."""
    for file in Path(folder).rglob("*.yaml"):
        head, _, rest = file.read_text(encoding="utf-8").partition("\n\n")
        file.write_text(f"{head}\n{re.sub('(?m)^# ', '', rest)}", encoding="utf-8")


def test_the_starter_passes_check_under_its_folders_name():
    run("new", "night-post")
    result = run("check", "--game", "night-post", "--strict")
    assert "Night Post: no problems" in result.stdout
    assert result.stderr == ""


def test_the_starter_has_classes_levels_and_an_option():
    run("new", "mine")
    people = characters("--game", "mine", "--count", 3, "--level", 3, "--option", "luck")
    assert {one["class"]["id"] for one in people} == {"outrider", "pathfinder", "envoy"}
    assert [(len(one["health_rolls"]), one["luck"]) for one in people] == [(3, 3)] * 3


@pytest.mark.parametrize("parent", ["ddd", "minidnd"])
def test_a_new_hack_builds_and_rolls_its_parents_characters(parent):
    run("new", "mine", "--extends", parent)
    run("book", "--game", "mine")
    assert Path("build/mine-book.pdf").read_bytes().startswith(b"%PDF")
    assert characters("--game", "mine", "--seed", 1) == characters("--game", parent, "--seed", 1)


def test_a_hack_of_a_game_that_is_only_a_title_builds():
    write_files("bare", {"game.yaml": "title: Bare\n"})
    run("new", "mine", "--extends", "bare")
    assert "1 page" in run("book", "--game", "mine").output


def test_the_hacks_commented_examples_work():
    run("new", "mine", "--extends", "ddd")
    uncomment_examples("mine")
    run("book", "--game", "mine", "--option", "slow-healing")
    run("pregens", "--game", "mine", "--count", 1, "--seed", 1, "--packet")
    (one,) = characters("--game", "mine", "--count", 1, "--class", "fighter", "--set", "gear=spyglass")
    assert [item["id"] for item in one["gear"]] == ["spyglass"]
    assert one["capacity"] == 6 + one["mods"]["strength"] + 2
    assert "the sea" in one["motive"]


@pytest.mark.parametrize("name", ["game.yaml", ".hidden", "deep/notes.txt"])
@pytest.mark.parametrize("extra", [(), ("--extends", "ddd")])
def test_new_leaves_a_folder_with_files_alone(name, extra):
    folder = write_files("mine", {name: "precious"})
    assert "not an empty folder" in run("new", "mine", *extra, status=1).output
    assert {file: file.read_text() for file in folder.rglob("*") if file.is_file()} == {folder / name: "precious"}


def test_new_uses_an_empty_folder():
    Path("mine").mkdir()
    run("new", "mine")
    assert 'title: "Mine"' in Path("mine/game.yaml").read_text(encoding="utf-8")


def test_an_unknown_parent_writes_nothing():
    assert "ddd" in run("new", "mine", "--extends", "dd", status=2).output
    assert not Path("mine").exists()
