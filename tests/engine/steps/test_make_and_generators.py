import json

import pytest

import publisher
from tests.engine.small_games import opened, rolled, saved, small_game
from tests.support import run, write_files

GENERATORS = """
guard:
  steps:
    - {pick: name, from: tables.names, deal: evenly}
    - {roll: hp, dice: d6}
    - {choose: rank, be: 1}
    - {let: pay, be: rank * 10}
  block:
    stats: {HP: "{{ hp }}"}
    entries: [{name: Pay, text: "{{ pay }} a week"}]
toll post:
  steps:
    - {roll: size, dice: d3+1}
    - {make: guards, using: guard, count: size}
    - {make: captain, using: guard, with: {rank: size}}
    - {let: wages, be: sum(guards.pay) + captain.pay}
"""


def test_a_generator_uses_another():
    game = small_game(generators=GENERATORS)
    posts = json.loads(run("roll", "toll post", "--game", game, "--count", 30, "--seed", 1, "--format", "json").stdout)
    for post in posts["results"]:
        assert (post["name"], post["wages"]) == ("Toll post", 20 * post["size"])
        assert len({guard["name"] for guard in post["guards"]}) == post["size"]
    assert {post["size"] for post in posts["results"]} == {2, 3, 4}
    assert publisher.roll_on("toll_post", game, count=3, seed=1).results == posts["results"][:3]


def test_blocks_as_text_and_in_print_and_their_odds():
    game = small_game(generators=GENERATORS)
    fixed = ("roll", "guard", "--game", game, "--set", "name=Ada", "--set", "hp=4")
    assert run(*fixed).stdout == "Ada\n  HP 4\n  Pay. 10 a week\n"
    assert run(*fixed, "--count", 30, "--format", "pdf", "-o", "-").stdout_bytes.startswith(b"%PDF")
    assert "Wages. " in run("roll", "toll post", "--game", game).stdout
    assert "guard, toll_post" in run("games", "--game", game).stdout
    odds = json.loads(run("odds", "guard", "--game", game, "--count", 400, "--format", "json").stdout)
    assert odds["classes"]["All"]["numbers"]["hp"]["mean"] == pytest.approx(3.5, abs=0.3)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{make: twin, using: odd}", "leads round to itself"),
        ("{make: twin, using: od}", "Did you mean “odd”"),
        ("{let: hp, be: level}", "Nothing is called “level”"),
        ("{let: hp, be: 1 / (number - 5)}", "divides by zero"),
        ("{bond: friend}", "needs a party"),
    ],
)
def test_mistakes_have_a_line(step, message):
    reported = run("check", "--game", small_game(generators=f"odd:\n  steps:\n    - {step}\n"), status=1).stderr
    assert "generators.yaml:3" in reported and message in reported


def test_a_characters_things_are_saved_and_can_be_changed():
    game = small_game("{make: men, using: guard, count: level}", generators=GENERATORS)
    file = saved(game, 1, level=2)
    assert opened(level=4) == rolled(game, 1, level=4)
    men = file["characters"][0]["men"]
    men[1]["rank"] = 3
    del men[0]
    assert [person["pay"] for person in opened(file)[0]["men"]] == [30]
    assert [person["pay"] for person in opened(file, level=3)[0]["men"]] == [30, 10]


def test_a_hack_changes_one_and_loses_one_that_it_has_broken():
    small_game(generators=GENERATORS + "gem: {steps: [{pick: name, from: tables.gems}]}", tables="gems: [Jet]")
    changes = {
        "game.yaml": "title: Hack\nextends: ../small",
        "generators.yaml": "guard: {steps: [{roll: hp, dice: d6+20}]}",
        "tables/t.yaml": "gems: {remove: yes}",
    }
    hack = publisher.load_game(write_files("hack", changes))
    assert list(hack.generators) == ["guard", "toll_post"]
    assert publisher.roll_on("guard", hack).results[0]["hp"] > 20


@pytest.mark.parametrize("name", ["hireling", "foe"])
def test_the_shipped_ones_are_varied_and_marked_as_ours(name):
    rolls = publisher.roll_on(name, "ddd", count=10, seed=1)
    assert len({result["name"] for result in rolls.results}) == 10
    assert all(result["flesh"] >= 1 and 10 <= result["ac"] <= 17 for result in rolls.results)
    assert "An addition of ours" in rolls.game.generators[name].note.text
