"""Things that an author or a GM types without thinking, which must not quietly mean something else."""

from collections import Counter

from tests import pages
from tests.support import characters, run, write_files

STEPS = """
steps:
  - {pick: name, from: tables.jobs}
  - let: knows
    be: "[skill.id for skill in tables.skills if skill in name.skills]"
"""


def game(jobs, **more):
    tables = f"skills: [Law, Library Use, Boxing]\njobs:\n{jobs}"
    return write_files("game", {"game.yaml": "title: T", "character.yaml": STEPS, "tables/t.yaml": tables} | more)


def test_a_row_is_found_in_a_list_by_its_name():
    (who,) = characters("--game", game("  - {name: Clerk, skills: [Law, Library Use]}"), "--count", 1)
    assert who["knows"] == ["law", "library_use"]


def test_a_list_without_its_brackets_is_refused_at_its_row():
    folder = game("  - {name: Clerk, skills: [Law]}\n  - name: Thug\n    skills: Law, Boxing")
    message = run("pregens", "--game", folder, status=1).stderr
    assert "t.yaml:5" in message
    assert "[Law, Boxing]" in message


def test_odds_tilt_a_pick_and_what_a_thing_weighs_does_not():
    folder = game("  - {name: Clerk, skills: [], weight: 90}\n  - {name: Thug, skills: [], weight: 0, odds: 3}")
    picked = Counter(who["name"] for who in characters("--game", folder, "--count", 400, "--seed", 1))
    assert 260 < picked["Thug"] < 340


def test_prose_under_a_folding_mark_keeps_its_list():
    chapter = "title: One\ntext: >\n  Agree on\n  these:\n\n  - Lines\n  - Breaks\nsections: []\n"
    run("book", "--game", game("  - {name: Clerk, skills: []}", **{"book/1.yaml": chapter}), "-o", "book.pdf")
    assert "Agree on these: • Lines • Breaks" in pages.texts("book.pdf")[0]


def party(lines):
    return write_files(".", {"party.yaml": f"characters:\n  - name: Ann\n    {lines}\n"}) / "party.yaml"


def test_a_thousands_comma_does_not_split_loot():
    assert "party.yaml:3" in run("sheet", party("loot: [Silver key, 1,200 coins]"), status=1).stderr


def test_rolls_beyond_the_level_are_refused():
    assert "raise the level" in run("sheet", party("grit_rolls: [1, 2]"), status=1).stderr


def test_recorded_xp_is_kept_until_a_level_passes_it():
    totals = [characters(party("xp: 150"), "--level", level, command="sheet")[0]["xp"] for level in (1, 3)]
    assert totals == [150, 400]
