"""A third game, unlike the shipped ones, that needs no Python."""

from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from icepool import d4, d6, d8
from pypdf import PdfReader

from tests.dice.sampling import check_sample, check_share
from tests.support import characters, run

GAME = Path(__file__).parent / "night-mail"
# Chance, best stat, years, gear, secrets.
BACKGROUNDS = {
    "poacher": (3 / 6, "nose", 2 @ d6, ["ferret", "lamp"], {"Shot the squire’s hat", "Is afraid of rabbits"}),
    "sexton": (2 / 6, "nerve", d4, ["spade"], {"Buried an empty box", "Hears the bell on dry nights"}),
    "footman": (1 / 6, "manners", d8 + 10, ["livery", "umbrella"], {"Reads the letters", "Is the rightful earl"}),
}
PRICES = {"biscuits": 4, "whistle": 6, "lamp": 10, "umbrella": 12, "waders": 20, "map": 30}
MINIMUMS = {"walker": ("legs", 0), "rider": ("legs", 2), "dead_letter_clerk": ("nerve", 3)}


@cache
def sample(raw):
    return characters("--game", GAME, "--seed", "moor", "--count", 450, "--level", "1-3", *["--raw"] * raw)


def check_legal(who):
    _, _, years, own, secrets = BACKGROUNDS[who["background"]["id"]]
    assert who["years"] in years.outcomes()
    assert who["secret"] in secrets
    assert sorted(who["stats"].values()) == [0, 1, 2, 3]
    stat, minimum = MINIMUMS[who["post"]["id"]]
    assert who["stats"][stat] >= minimum
    assert who["stamina"] == who["stamina_roll"] + who["stats"]["legs"] + 2 * (who["level"] - 1)
    gear = [item["id"] for item in who["gear"]]
    assert gear[: len(own)] == own
    assert len(set(gear)) == len(gear)
    assert who["pennies"] == who["wage"] - sum(PRICES[item] for item in gear[len(own) :]) >= 0
    assert all(price > who["pennies"] for item, price in PRICES.items() if item not in gear)


@pytest.mark.parametrize("raw", [False, True], ids=["ready", "raw"])
def test_every_character_follows_the_rules(raw):
    for who in sample(raw):
        check_legal(who)
    assert {who["post"]["id"] for who in sample(raw)} == MINIMUMS.keys()
    assert raw != all(who["stats"][BACKGROUNDS[who["background"]["id"]][1]] == 3 for who in sample(raw))


def test_the_dice_fall_as_they_should():
    batch = sample(True)
    check_sample(Counter(who["stamina_roll"] for who in batch), d6.highest(3, 2))
    check_sample(Counter(who["wage"] for who in batch), (2 @ d6) * 5)
    for name, (chance, _, years, *_) in BACKGROUNDS.items():
        served = Counter(who["years"] for who in batch if who["background"]["id"] == name)
        check_share(served.total() / len(batch), chance, len(batch))
        check_sample(served, years)
    assert len({who["parcel"] for who in batch}) == 36
    assert len({tuple(who["stats"].values()) for who in batch}) == 24


@pytest.mark.parametrize("post", ["rider", "dead_letter_clerk"])
def test_asking_for_a_class_rolls_until_its_minimum_is_met(post):
    for who in characters("--game", GAME, "--seed", 1, "--count", 20, "--level", "1-3", "--class", post):
        assert who["post"]["id"] == post
        check_legal(who)


def test_a_class_is_refused_when_a_set_stat_is_too_low():
    stats = [f"--set=stats.{stat}" for stat in ("legs=0", "nerve=1", "nose=2", "manners=3")]
    assert "not open to this character" in run("pregens", "--game", GAME, "--class=rider", *stats, status=2).stderr


def test_a_party_saves_reloads_and_grows():
    arguments = ("--game", GAME, "--seed", "first", "--count", 30)
    rolled = characters(*arguments, "--save", "party.yaml")
    file = Path("party.yaml")
    file.write_bytes(file.read_bytes().replace(b"seed: first", b"seed: second"))
    assert characters(file, command="sheet") == rolled
    assert characters(file, "--level", 3, command="sheet") == characters(*arguments, "--level", 3)


def test_buying_more_than_the_wage_allows_is_refused_at_its_line():
    Path("party.yaml").write_text("characters:\n- wage: 10\n  bought: [map, waders]\n")
    assert "party.yaml:3" in run("sheet", "party.yaml", "--game", GAME, status=1).stderr


def test_check_finds_no_problem():
    assert "no problems" in run("check", "--game", GAME).output


def words(file):
    return [" ".join(page.extract_text().split()) for page in PdfReader(file).pages]


def test_the_book_prints_its_tables_and_odds():
    run("book", "--game", GAME, "-o", "book.pdf")
    text = " ".join(words("book.pdf"))
    assert all(line in text for line in ("11 A ticking hatbox", "21 A damp hatbox", "66 An overdue birdcage", "28%"))


def test_the_packet_prints_each_character_on_sheet_roster_and_tent():
    arguments = ("--game", GAME, "--seed", 1, "--count", 2)
    run("pregens", *arguments, "--packet", "-o", "packet.pdf")
    pages = words("packet.pdf")
    for who in characters(*arguments):
        (sheet,) = (page for page in pages if who["name"] in page and who["post"]["text"] in page)
        assert all(item["text"] in sheet for item in who["gear"])
        assert who["secret"] in pages[0]
        assert sum(who["name"] in page for page in pages) >= 4
