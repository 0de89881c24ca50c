import re
from collections import Counter
from functools import cache
from itertools import combinations

import pytest

from publisher import load_game
from tests.engine import ddd_rules as rules
from tests.engine.ddd_rules import ids
from tests.support import characters

MIXES = [
    (),
    *((option,) for option in rules.OPTIONS),
    ("multiclass", "complex-saves"),
    rules.OPTIONS[2:],
    rules.OPTIONS,
]


@cache
def sample(options=(), raw=False):
    count = 400 if options in ((), ("multiclass",)) else 30
    flags = [f"--option={option}" for option in options] + ["--raw"] * raw
    return characters("--count", count, "--level", "1-10", "--seed", f"rules{options}", *flags)


@pytest.mark.parametrize("raw", [False, True], ids=["ready", "raw"])
@pytest.mark.parametrize("options", MIXES, ids="+".join)
def test_every_character_follows_the_rules(options, raw):
    assert {who["level"] for who in sample(options, raw)} == set(range(1, 11))
    for who in sample(options, raw):
        assert len(who["classes"]) == 1 + ("multiclass" in options)
        rules.check_dice(who)
        rules.check_picks(who)
        rules.check_legal(who, options)
        if not raw:
            rules.check_table_ready(who)


@pytest.mark.parametrize("options", [(), ("multiclass",)], ids="+".join)
def test_first_level_characters_are_table_ready_with_distinct_names(options):
    batch = characters("--count", 400, "--seed", "first", *(f"--option={option}" for option in options))
    for who in batch:
        rules.check_legal(who, options)
        rules.check_table_ready(who)
    assert len({who["name"] for who in batch}) == 400


def test_raw_dice_reach_every_row_and_may_be_hopeless():
    batch = sample((), True)
    assert {item for who in batch for item in ids(who["gear"])} == rules.LOADS.keys()
    assert {spell for who in batch for spell in ids(who["spells"])} == rules.SPELLS.keys()
    assert any(ids(who["attacks"]) == ["unarmed"] for who in batch)
    assert any(who["load"] > who["capacity"] for who in batch)
    for name, (die, *_) in rules.CLASSES.items():
        rolls = {roll for who in batch if ids(who["classes"]) == [name] for roll in who["grit_rolls"]}
        assert rolls == set(range(1, die + 1))


def test_two_classes_roll_the_larger_hit_die():
    best = Counter()
    for who in sample(("multiclass",), False):
        pair = frozenset(ids(who["classes"]))
        best[pair] = max(best[pair], *who["grit_rolls"])
    assert best == {
        frozenset(pair): max(rules.CLASSES[person][0] for person in pair) for pair in combinations(rules.CLASSES, 2)
    }


def rounds(values, size):
    return [set(values[start : start + size]) for start in range(0, len(values) - size + 1, size)]


def test_classes_pairs_and_sources_are_dealt_evenly_at_any_count():
    single, double = sample((), False), sample(("multiclass",), False)
    assert rounds([who["classes"][0]["id"] for who in single], 4) == [set(rules.CLASSES)] * 100
    pairs = set(map(frozenset, combinations(rules.CLASSES, 2)))
    assert rounds([frozenset(ids(who["classes"])) for who in double], 6) == [pairs] * 66
    for batch in (single, double):
        hands = rounds([who["source"]["id"] for who in batch if who["source"]], 3)
        assert len(hands) > 30
        assert all(hand == set(rules.SOURCES) for hand in hands)


def test_twenty_pregens_are_twenty_people():
    twenty = sample((), False)[:20]
    assert [len({who[key] for who in twenty}) for key in ("name", "look", "motive")] == [20, 20, 20]


def test_ten_thousand_names_are_possible():
    cultures = load_game("ddd").tables["cultures"]
    assert len({(given, family) for row in cultures for given in row["given"] for family in row["family"]}) >= 10_000


def test_an_expert_with_nowhere_to_put_points_keeps_them():
    settings = [f"--set=stats.{stat}=18" for stat in rules.STATS]
    (who,) = characters("--class", "expert", "--level", 10, "--count", 1, "--seed", 1, *settings)
    rules.check_legal(who)
    assert who["unspent_points"] == 24 - 7 * 2
    assert "10 more points" in who["features"][0]["text"]


def test_spells_and_sources_carry_this_casters_numbers():
    casters = [who for who in sample((), False) + sample(("multiclass",), True) if who["source"]]
    for who in casters:
        level = who["level"]
        for spell in who["spells"]:
            assert re.search(rules.SPELLS[spell["id"]].format(L=level, s="s" * (level > 1)), spell["text"])
        casting = {
            "faith": rf"Charm, {who['skills']['charm']} in 6.*d4",
            "occult": rf"hold {level}\b",
            "inner_power": r"costs 1 flesh",
        }
        assert re.search(casting[who["source"]["id"]], who["source"]["text"])
    assert len(casters) > 200


def test_class_benefits_carry_this_characters_numbers():
    for who in sample((), False) + sample(("multiclass",), False):
        level, classes = who["level"], set(ids(who["classes"]))
        text = " ".join(feature["text"] for feature in who["features"])
        assert (f"+{level} to hit with" in text) == ("fighter" in classes)
        assert text.count(f"AC {who['ac'] + 2})") == bool(classes & {"fighter", "survivor"})
        assert (f"{4 + 2 * level - who['unspent_points']} skill points" in text) == ("expert" in classes)
        assert any(
            (not knack or f"+{2 + level // 3} {knack.title()}" in text) and (not magic or f"+1 {magic.title()}" in text)
            for knack, magic in rules.placements(who)
        )
