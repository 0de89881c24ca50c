"""A saved character changes class, by the game's own rule."""

from itertools import pairwise
from pathlib import Path

import pytest
import yaml

import publisher
from tests.engine import ddd_rules
from tests.engine.small_games import entries, ids, opened, refusal, resave, saved, sheet, small_game, write_party
from tests.support import write_files

OPTION = "switching-class"


def switch(old, new, level, /, options=(OPTION,), **changes):
    """Saves a pregen, edits their class, and returns them as they were."""
    file = saved("ddd", 1, level=level, classes=[old], options=[option for option in options if option != OPTION])
    (before,) = opened()
    file["options"] = list(options)
    file["characters"][0] |= {"class": new, **changes}
    Path("party.yaml").write_text(yaml.safe_dump(file, sort_keys=False))
    return before


@pytest.mark.parametrize(("old", "new"), list(pairwise([*ddd_rules.CLASSES, "fighter"])))
def test_it_costs_a_level_and_the_stats_stay(old, new):
    before = switch(old, new, 4, xp=950)
    (after,) = opened()
    assert (ids(after["classes"]), after["level"], after["xp"]) == ([new], 3, 400)
    assert all(after[key] == before[key] for key in ("name", "stats", "flesh", "gear", "coins"))
    assert after["grit_rolls"] == before["grit_rolls"][:3]
    con = after["mods"]["constitution"]
    any_class_can_roll = {"flesh_roll": 1, "flesh": max(1, 1 + con), "grit_rolls": [1] * 3, "grit": max(1, 1 + con) + 2}
    ddd_rules.check_legal(after | any_class_can_roll)
    publisher.save((publisher.party_file(publisher.open_party("party.yaml"), "."), "party.yaml"))
    assert opened() == [after], "it is paid for once"
    (grown,) = opened(level=4)
    assert grown["grit_rolls"][:3] == after["grit_rolls"] and grown["grit_rolls"][3] <= ddd_rules.CLASSES[new][0]


def test_the_terminal_says_what_it_cost():
    before = switch("spellcaster", "fighter", 2, xp=250)
    messages = sheet()
    assert f"{before['name']} switches from Spellcaster to Fighter: level 2 → 1. They give up" in messages
    assert "xp 250" in messages and before["spells"][0]["id"] in messages and "without --save" in messages
    assert "switches" in resave() and "switches" not in sheet()
    assert not {"xp", "spells", "source"} & entries()[0].keys()


@pytest.mark.parametrize(
    ("level", "changes", "expected"),
    [
        (1, {"xp": 150}, (1, 0)),
        (3, {"level": 2}, (2, 200)),
        (3, {"level": 4}, (3, 400)),
        (3, {"saved as class": "Survivor", "xp": 450}, (3, 450)),
        (3, {"class": ["FIGHTER"], "xp": 450}, (3, 450)),
    ],
    ids=["never below 1", "lowered by hand", "a level is due", "both lines changed", "another spelling"],
)
def test_the_level_and_the_xp(level, changes, expected):
    switch("fighter", "survivor", level, **changes)
    resave()
    assert [(who["level"], who["xp"]) for who in opened()] == [expected]


def test_the_cost_is_saved_even_when_they_are_printed_younger():
    switch("fighter", "survivor", 4)
    resave("--level", 1)
    assert opened()[0]["level"] == 3


def test_a_class_that_stays_keeps_its_gains_but_for_the_lost_level():
    before = switch("fighter,spellcaster", ["expert", "spellcaster"], 3, (OPTION, "multiclass"))
    resave()
    (after,) = opened()
    assert ids(after["spells"]) == ids(before["spells"])[:-1] and after["xp"] == 2 * 200


def test_without_the_option_nothing_is_paid_and_the_dice_must_fit():
    switch("fighter", "survivor", 3, options=())
    assert opened()[0]["level"] == 3
    write_party("ddd", "class: spellcaster, flesh_roll: 8")
    assert "cannot give 8" in sheet(status=1)


def test_one_who_is_typed_in_may_have_any_classs_hit_die():
    write_party("ddd", "class: spellcaster, flesh_roll: 10", head=f"options: [{OPTION}]\n")
    assert "Warning" not in sheet() and opened()[0]["flesh_roll"] == 10
    write_party("ddd", "class: spellcaster, flesh_roll: 11", head=f"options: [{OPTION}]\n")
    assert "cannot give 11" in sheet(status=1)
    write_party("ddd", "class: spellcaster, flesh_roll: 8, level: 3", head=f"options: [{OPTION}]\n")
    assert "write `saved as class:`" in sheet()
    cured = "class: spellcaster, flesh_roll: 8, level: 3, grit_rolls: [8, 7, 6], saved as class: fighter"
    write_party("ddd", cured, head=f"options: [{OPTION}]\n")
    assert "Warning" not in resave() and opened()[0]["grit_rolls"] == [8, 7]


def guild_game(rule):
    steps = "{pick: guild, from: tables.guilds}\n{pick: tricks, from: guild.tricks, count: level}"
    game = small_game(steps, "guilds: [{name: Owls, tricks: [a, b, c, d]}, {name: Rats, tricks: [w, x, y, z]}]")
    recipe = game / "character.yaml"
    recipe.write_text(f"{recipe.read_text()}class_step: guild\nclass_switch: {rule}\n")
    return game


def test_another_game_has_a_rule_of_its_own():
    file = saved(guild_game("{costs: 2, resets: [tricks]}"), 1, level=4, classes=["owls"])
    file["characters"][0]["class"] = "rats"
    (who,) = opened(file)
    assert who["level"] == len(who["tricks"]) == 2 and set(who["tricks"]) <= set("wxyz")
    resave()
    assert opened() == [who]


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("{resets: [trick]}", "Did you mean “tricks”?"),
        ("{keeps: {tricks: d6}}", "No roll"),
        ("{when: guild}", "“guild”"),
    ],
)
def test_a_mistake_in_the_rule_has_its_line(rule, words):
    assert "character.yaml:6" in (messages := refusal(guild_game(rule))) and words in messages


def test_a_hack_without_the_option_has_no_such_rule():
    files = {"game.yaml": "extends: ddd\noptions: [{id: switching-class, remove: yes}]"}
    files["sheet.yaml"] = "panels: [{id: talents, entries: [{id: switching, remove: yes}]}]"
    files["packet.yaml"] = "reference: {replace: yes, title: Rules}"
    assert "saved as class" not in saved(write_files("hack", files).absolute(), 1)["characters"][0]


def test_one_who_was_never_saved_gains_the_rest_of_their_level():
    write_party(
        "ddd",
        "class: spellcaster, source: faith, spells: [sleep, command], level: 4, saved as class: fighter",
        head=f"options: [{OPTION}]\n",
    )
    assert [(who["level"], len(who["spells"])) for who in opened()] == [(3, 4)]
