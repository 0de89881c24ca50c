"""The `publish roll` command, on dice and on tables."""

from collections import Counter

import pytest
from icepool import d6

from tests import pages
from tests.dice.sampling import check_sample
from tests.outlines import rolled
from tests.support import run, write_files

RULES = "# Eels\n## Moods (2d6)\n| | | |\n|-|-|-|\n| 2-5 | **Cross** | Bites. |\n| 6-12 | Calm | |\n"


def test_dice_follow_their_odds_and_their_seed():
    results = rolled("4d6 drop lowest", None, 2000)
    check_sample(Counter(results), d6.highest(4, 3))
    assert run("roll", "4d6", "drop", "lowest", "--seed", 1, "--count", 3).stdout == "".join(
        f"{n}\n" for n in results[:3]
    )
    assert rolled("4d6 drop lowest", None, 20, seed="2") != results[:20]


def test_a_table_follows_its_die():
    write_files(".", {"rules.md": RULES})
    results = rolled("Moods (2d6)", "rules.md", 2000)
    check_sample(Counter(result["roll"] for result in results), 2 @ d6)
    assert all(
        (result["name"], result["text"]) == (("Cross", "Bites.") if result["roll"] < 6 else ("Calm", ""))
        for result in results
    )


def test_the_folders_own_markdown_needs_no_naming():
    write_files(".", {"rules.md": RULES})
    lines = {line.split(maxsplit=1)[1] for line in run("roll", "moods", "--count", 50).stdout.splitlines()}
    assert lines == {"Cross · Bites.", "Calm"}
    assert "Did you mean “moods”?" in run("roll", "mods", status=2).stderr
    assert "has no such table" in run("roll", "mishaps").stderr


def test_a_table_with_no_die_follows_its_odds():
    game = write_files("game", {"game.yaml": "title: T\nlanguage: de", "tables/t.csv": "name;odds\nEel;5\nToad;1\n"})
    check_sample(Counter(result["name"] == "Toad" for result in rolled("t", game, 1000)), d6.map(lambda n: int(n == 6)))
    assert set(rolled("1W2", game, 50)) == {1, 2}


def test_what_depends_on_a_character_is_a_gap_or_the_books_own_word():
    texts = [result["text"] for result in rolled("spells", "ddd", 100)]
    assert all(texts) and not any("{{" in text for text in texts)


def test_it_can_be_printed():
    write_files(".", {"rules.md": RULES})
    (first,) = rolled("moods", "rules.md")
    run("roll", "moods", "--seed", 1, "--count", 5, "-o", "moods.pdf")
    assert pages.texts("moods.pdf")[0].startswith(f"Moods {first['roll']} {first['name']}")


@pytest.mark.parametrize(
    ("what", "status", "words"),
    [
        ("3d6+", 2, "not a dice roll"),
        ("101d6", 2, "100 dice"),
        ("bands", 1, "no die"),
        ("ring", 1, "round to itself"),
    ],
)
def test_what_cannot_be_rolled(what, status, words):
    tables = "bands: [{roll: 1-3, name: A}, {roll: 4+, name: B}]\nring: [{name: A, next: tables.ring}]"
    game = write_files("game", {"game.yaml": "title: T", "tables/t.yaml": tables})
    assert words in run("roll", what, "--game", game, status=status).stderr
