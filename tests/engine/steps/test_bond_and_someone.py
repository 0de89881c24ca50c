"""Steps that see the whole party."""

from pathlib import Path

import pytest

import publisher
from publisher.compose.sheet.footer import origin_line
from publisher.preview.controls import PregenControls
from publisher.preview.pregens import roll_pregens
from tests import pages
from tests.engine.small_games import opened, rolled, saved, small_game
from tests.support import ROOT, run

STEPS = """{roll: age, dice: d20+15}
{roll: lamps, dice: d8}
{bond: friend}
{bond: rival}
{let: friends_level, be: friend.level if friend else 0}
{someone: youngest, lowest: row.age}
{roll: omen, when: youngest, dice: d100}
{someone: given_a_lamp, unless: row.lamps == 8}
{roll: crowd, when: count(party) == 4, dice: d6, times: level}
{let: years, be: sum(party.age)}"""
CHOSEN = ("name", "age", "friend", "rival", "youngest", "omen", "given_a_lamp", "crowd")


def chosen(people):
    return [[who[key] for key in CHOSEN] for who in people]


@pytest.mark.parametrize(("count", "size"), [(2, 2), (5, 5), (60, 6)])
def test_each_party_hangs_together(count, size):
    people = rolled(small_game(STEPS), count)
    for party in (people[start : start + size] for start in range(0, count, size)):
        assert sorted(who["friend"]["name"] for who in party) == sorted(who["name"] for who in party)
        assert all(
            who["name"] != who["friend"]["name"] and (who["friend"] != who["rival"] or size == 2) for who in party
        )
        assert [who["age"] for who in party if who["omen"]] == [min(who["age"] for who in party)]
        assert sum(who["given_a_lamp"] for who in party) == all(who["lamps"] < 8 for who in party)
        assert {who["years"] for who in party} == {sum(who["age"] for who in party)}


@pytest.mark.parametrize("count", [1, 4, 14])
def test_one_alone_or_saved_or_grown_is_the_same(count):
    game = small_game(STEPS)
    assert rolled(game, count, only=count, level="1-3") == rolled(game, count, level="1-3")[-1:]
    saved(game, count, level="1-3")
    assert opened() == rolled(game, count, level="1-3")
    assert opened(level=4) == rolled(game, count, level=4)
    assert opened(level=1) == rolled(game, count, level=1)


def test_a_newcomer_or_a_death_changes_nobody_else():
    file = saved(small_game(STEPS), 4)
    before = opened()
    file["characters"].insert(0, {"name": "Tot", "age": 16, "lamps": 8})
    tot, *rest = opened(file)
    assert chosen(rest) == chosen(before)
    assert tot["friend"]["name"] in [who["name"] for who in before] and not tot["youngest"]
    run("sheet", "party.yaml", "--save", "party.yaml", "--format", "json")
    assert opened() == [tot, *rest]
    dead = file["characters"].pop()["name"]
    assert [who["friend"]["name"] for who in opened(file)[1:]] == [who["friend"]["name"] for who in before[:-1]]
    assert any(dead in warning.message for warning in publisher.open_party("party.yaml").warnings)


def test_one_who_is_rolled_again_in_the_preview_is_bound_to_the_same_party():
    party, _ = roll_pregens(publisher.load_game(small_game(STEPS)), PregenControls(count=3, seed="s", again=2))
    assert {person.names["friend"]["name"] for person in party.characters} == {
        person.name for person in party.characters
    }


def test_a_game_may_have_its_own_party():
    game = small_game("{roll: party, dice: d6}\n{let: others, be: party - 1}")
    assert all(who["others"] == who["party"] - 1 for who in rolled(game))
    assert rolled(game, 2) == rolled(game, 5)[:2]


@pytest.mark.parametrize("example", ["tallow-keep", "salt-years"])
def test_the_examples_are_checked_saved_grown_and_packeted(example):
    game = ROOT / "examples" / example
    run("check", "--strict", "--game", game)
    run("pregens", "--game", game, "--count", 4, "--seed", "s", "--save", "party.yaml", "--format", "json")
    run("sheet", "party.yaml", "--level", 4, "--save", "party.yaml", "--packet", "-o", "packet.pdf")
    assert opened() == rolled(game, 4, level=4)
    assert Path("packet.pdf").read_bytes().startswith(b"%PDF")


def test_the_lifepath_example_has_the_gms_crowns_on_its_roster():
    game = ROOT / "examples/salt-years"
    run("pregens", "--game", game, "--count", 1, "--seed", "s", "--set", "crowns=7654", "--packet", "-o", "packet.pdf")
    assert "7654" in pages.texts("packet.pdf")[0].replace(",", "")


def test_growing_does_not_call_a_saved_bond_new():
    saved(small_game("{bond: friend}"), 3)
    assert publisher.unsaved(publisher.open_party("party.yaml", level=3)) == {}


@pytest.mark.parametrize("names", ["[1.5]", "[1.5, 1-5, Bo]"])
def test_a_bond_to_one_of_two_namesakes_comes_back_the_same(names):
    game = small_game("{bond: friend}\n{let: whom, be: friend.number}", **{"tables/all": f"names: {names}"})
    assert opened(saved(game)) == rolled(game)


def test_the_foot_says_the_count_in_words():
    party = publisher.roll(publisher.load_game(small_game("{bond: friend}")), 3, seed="s")
    assert origin_line(party, party.characters[1]) == "Small · seed s · no. 2 of 3 · level 1"
    assert origin_line(party) == "Small · seed s · no. 1-3 · level 1"


def test_the_foot_says_in_words_what_was_asked_for():
    game = publisher.load_game("ddd")
    asked = {"party": 2, "classes": ["fighter", "expert"], "blank": ["look"], "choices": {"name": "Ilse Marsh"}}
    foot = origin_line(publisher.roll(game, 2, seed="s", raw=True, **asked))
    assert foot.endswith("level 1 · raw · party of 2 · class: fighter / expert · left blank: look · name: Ilse Marsh")
    assert origin_line(publisher.roll(game, 1, seed="s", classes=["fighter"])).endswith("level 1 · class: fighter")


def crew(*sways):
    """Saved with these numbers, the first of them as the boss."""
    file = saved(small_game("{roll: sway, dice: d6}\n{someone: boss, highest: row.sway}"), len(sways))
    for at, (who, sway) in enumerate(zip(file["characters"], sways, strict=True)):
        who.update(name=f"Old {at}", sway=sway, boss=not at)
    return file


def bosses(file):
    names = [who["name"] for who in opened(file) if who["boss"]]
    return names, " ".join(f"{one.message} {one.cure}" for one in publisher.open_party("party.yaml").warnings)


def test_a_role_that_nobody_or_several_hold_is_told_and_left_alone():
    file = crew(6, 2, 4)
    assert bosses(file) == (["Old 0"], "")
    file["characters"][1]["boss"] = True
    names, reported = bosses(file)
    assert names == ["Old 0", "Old 1"] and "Old 0 and Old 1 each have “boss”" in reported
    file = crew(6, 2, 4)
    file["characters"][0]["out of play"] = "dead"
    names, reported = bosses(file)
    assert names == [] and "Nobody in play" in reported and "rule gives Old 2." in reported


@pytest.mark.parametrize(("sway", "holders"), [(3, []), (4, ["Tot"]), (5, ["Tot"])])
def test_a_newcomer_takes_a_vacant_role_only_by_the_rule(sway, holders):
    file = crew(6, 2, 4)
    file["characters"][0]["out of play"] = "dead"
    file["characters"].append({"name": "Tot", "sway": sway})
    names, reported = bosses(file)
    assert names == holders and bool(reported) != bool(holders)


def test_a_role_that_the_rule_gives_to_nobody_is_not_missed():
    assert bosses(saved(small_game("{someone: boss, unless: row.level}"), 3)) == ([], "")


def test_others_is_everyone_else_and_a_member_prints_as_their_name():
    people = rolled(small_game("{let: rest, be: others.number}\n{let: all, be: join(party)}"), 4)
    assert [who["rest"] for who in people] == [[2, 3, 4], [1, 3, 4], [1, 2, 4], [1, 2, 3]]
    assert {who["all"] for who in people} == {", ".join(who["name"] for who in people)}


@pytest.mark.parametrize(("count", "size", "sizes"), [(12, None, [12]), (13, None, [6, 6, 1]), (7, 5, [5, 2])])
def test_how_a_batch_is_cut_into_parties(count, size, sizes):
    people = rolled(small_game("{let: size, be: count(party)}\n{let: place, be: seat}"), count, party=size)
    assert [who["size"] for who in people] == [own for own in sizes for _ in range(own)]
    assert [who["place"] for who in people] == [seat + 1 if size else 0 for own in sizes for seat in range(own)]


def test_a_step_for_the_seated_runs_only_with_parties():
    game = small_game("{roll: duty, when: seat, dice: d1}")
    assert [rolled(game, 1, party=size)[0]["duty"] for size in (None, 1)] == [None, 1]


def test_a_rule_about_the_party_rolls_again_only_what_waited():
    steps = "{roll: age, dice: d20}\n{roll: luck, dice: d6 + count(party)}"
    rule = "\n{prefer: luck + age % 2 >= 11, because: luck}"
    with_rule, without = rolled(small_game(steps + rule), 5), rolled(small_game(steps), 5)
    assert [who["age"] for who in with_rule] == [who["age"] for who in without]
    assert all(who["luck"] + who["age"] % 2 >= 11 for who in with_rule)


def test_bonds_and_roles_follow_where_weight_and_highest():
    steps = """{bond: odd, where: row.number % 2}
    {bond: liked, weight: row.number == 2}
    {bond: nobody, where: row.number > 9}
    {someone: eldest, highest: row.number, where: row.number < 5}
    {let: named, be: "[odd.number, liked.number]"}"""
    people = rolled(small_game(steps), 6)
    assert all(who["named"][0] in {1, 3, 5} - {who["number"]} and who["nobody"] is None for who in people)
    assert [who["named"][1] == 2 for who in people] == [True, False, True, True, True, True]
    assert [who["number"] for who in people if who["eldest"]] == [4]
    assert {who["named"][1] for who in rolled(small_game(steps), 6, raw=True)} != {who["named"][1] for who in people}


def test_a_bond_goes_on_naming_the_dead_without_a_warning_and_a_let_follows_the_party():
    file = saved(small_game("{bond: friend}\n{let: size, be: count(party)}"), 3)
    dead = file["characters"][2]
    dead["out of play"] = "eaten"
    people = opened(file)
    assert dead["name"] in [who["friend"]["name"] for who in people] and [who["size"] for who in people] == [2, 2]
    assert not publisher.open_party("party.yaml").warnings


def test_one_who_is_printed_younger_sees_the_others_as_they_were_at_each_level():
    game = small_game("{roll: x, dice: d1 * max(party.level), times: level}\n{let: top, be: max(party.level)}")
    saved(game, 2, level=3)
    assert [(who["x"], who["top"]) for who in opened(level=2)] == [([1, 2], 2)] * 2


@pytest.mark.parametrize(("count", "is_told"), [(4, False), (3, True)])
def test_the_foot_gives_the_count_only_for_a_short_last_party(count, is_told):
    party = publisher.roll(publisher.load_game(small_game("{bond: friend}")), count, party=2)
    assert (f"no. 1 of {count}" in origin_line(party, party.characters[0])) == is_told


def test_newcomers_take_the_next_seats_and_are_dealt_what_is_left_for_them():
    steps = "{let: place, be: seat}\n{pick: x, from: tables.t, deal: evenly, when: seat > 2}"
    saved(small_game(steps, "t: [A, B, C, D, E, F]"), 3, party=3)
    people = opened(add=3)
    assert [who["place"] for who in people] == [1, 2, 3, 4, 5, 6] and len({who["x"] for who in people[2:]}) == 4
