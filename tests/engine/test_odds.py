"""`publish odds` against exact odds."""

import json
import os
from collections import Counter

import icepool
import pytest

import publisher
from publisher import parallel
from tests.dice.sampling import check_sample, check_share
from tests.engine import ddd_rules
from tests.engine.small_games import small_game
from tests.support import characters, run


def odds(*arguments):
    return json.loads(run("odds", *arguments, "--format", "json", "--quiet").stdout)


def counts(group, name):
    return Counter({int(value): count for value, count in group["numbers"][name]["counts"].items()})


def test_a_classless_games_numbers_match_their_dice():
    report = odds("--game", "minidnd", "--level", 2, "--count", 1000)
    (group,) = report["classes"].values()
    assert report["sample"] == group["count"] == 1000
    score = 2 @ icepool.d6 + 3
    for name, die in {"stats.savvy": score, "ac": score, "hp": 2 @ icepool.d8, "copper": icepool.d6}.items():
        check_sample(counts(group, name), die)
    assert group["entries"]["gear"]["rope"] == 1


def test_raw_numbers_and_gear_match_their_dice_by_class():
    groups = odds("--raw", "--count", 800)["classes"]
    assert list(groups) == ["Fighter", "Skill Expert", "Spellcaster", "Survivor"]
    rolled = Counter()
    for group, name in zip(groups.values(), ("fighter", "expert", "spellcaster", "survivor"), strict=True):
        die, _, picks, _ = ddd_rules.CLASSES[name]
        check_share(group["count"] / 800, 1 / 4, 800)
        check_sample(counts(group, "flesh_roll"), icepool.d(die))
        for item in ddd_rules.LOADS:
            check_share(group["entries"]["gear"][item], picks / 25, group["count"])
        assert not any(group["rerolls"].values())
        rolled += sum((counts(group, f"rolled.{stat}") for stat in ddd_rules.STATS), Counter())
    check_sample(rolled, 3 @ icepool.d6)


def test_the_share_of_rerolls_matches_the_odds_of_a_weak_fighter():
    modifier = (3 @ icepool.d6).map(ddd_rules.modifier)

    def weak(strength, dexterity, others):
        sign = -1 if strength + dexterity + others < 0 else 1
        return max(sign * strength, sign * dexterity) < 0

    exact = float(icepool.map(weak, modifier, modifier, 4 @ modifier).probability(True))
    fighters = odds("--count", 600)["classes"]["Fighter"]
    share = fighters["rerolls"]["a fighter needs Str or Dex of 0 or better"]
    assert share > 0
    check_share(share, exact, fighters["count"])


def test_the_report_counts_the_same_characters_as_pregens():
    arguments = ("--seed", 5, "--count", 40, "--level", 4)
    casters = [who for who in characters(*arguments) if who["source"]]
    group = odds(*arguments)["classes"]["Spellcaster"]
    grit = [who["grit"] for who in casters]
    assert counts(group, "grit") == Counter(grit)
    spread = group["numbers"]["grit"]
    assert (spread["lowest"], spread["mean"], spread["highest"]) == (
        min(grit),
        pytest.approx(sum(grit) / 10),
        max(grit),
    )
    spells = Counter(spell["id"] for who in casters for spell in who["spells"])
    assert group["entries"]["spells"] == {spell: count / 10 for spell, count in spells.items()}


def test_the_text_report_names_classes_numbers_and_rules():
    text = run("odds", "--count", 100).stdout
    assert all(word in text for word in ("Fighter", "Survivor", "flesh", "nobody should start encumbered"))


def test_the_command_counts_as_the_api_does():
    party = publisher.roll(publisher.load_game("ddd"), 30, seed="5", level="1-3")
    assert json.dumps(odds("--seed", 5, "--count", 30, "--level", "1-3")) == json.dumps(publisher.odds(party))


def test_a_large_sample_is_fair_and_the_same_on_one_core_or_two(monkeypatch):
    game, reports = small_game("{roll: luck, dice: 2d6}"), []
    for forks in (False, hasattr(os, "fork")):
        monkeypatch.setattr(parallel, "_may_fork", lambda forks=forks: forks)
        reports.append(odds("--game", game, "--count", 1200))
    (group,) = reports[0]["classes"].values()
    assert (reports[1], group["count"]) == (reports[0], 1200)
    check_sample(counts(group, "luck"), 2 @ icepool.d6)
    assert any(count % 2 for count in counts(group, "luck").values())  # so its halves differ


def test_rules_with_one_reason_share_their_rerolls():
    steps = """
        {roll: luck, dice: d6}
        {prefer: luck > 3, because: heroes are lucky}
        {prefer: luck > 0, because: heroes are lucky}
    """
    (group,) = odds("--game", small_game(steps), "--count", 400)["classes"].values()
    assert group["rerolls"] == {"heroes are lucky": pytest.approx(0.5, abs=0.1)}


def test_texts_and_lengths_are_counted_and_what_is_too_varied_is_named():
    steps = """
        {pick: colour, from: "['Red', 'Grey']"}
        {pick: mark, from: tables.marks}
        {roll: size, dice: d3}
        {pick: friends, from: tables.names, count: size + 1}
        {roll: door, dice: d100}
        {let: home, be: "join(['No.', door], ' ')"}
    """
    game = small_game(steps, "marks: [A bank, A museum, A palace]")
    report = odds("--game", game, "--count", 400)
    (group,) = report["classes"].values()
    check_share(group["entries"]["colour"]["Red"], 1 / 2, 400)
    check_share(group["entries"]["mark"]["A bank"], 1 / 3, 400)
    check_sample(counts(group, "count(friends)"), icepool.d(3) + 1)
    assert report["too_varied"] == ["home"] and "home" not in group["entries"]
    assert "Too varied to list: home" in run("odds", "--game", game, "--count", 100).stdout
