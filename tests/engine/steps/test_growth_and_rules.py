"""What docs/characters.md and the reference say of each kind of step, as a character grows."""

from contextlib import nullcontext

import pytest

import publisher
from publisher.work_budget import WorkBudget
from tests.engine.small_games import (
    entries,
    ids,
    opened,
    refusal,
    resave,
    rolled,
    saved,
    sheet,
    small_game,
    write_party,
)
from tests.support import write_files

TABLES = """\
stats: [Arm, Wit, Eye]
wares: [{id: a, rank: 1, cost: 2}, {id: b, rank: 1, cost: 3}, {id: c, rank: 3, cost: 4}, {id: d, rank: 3, cost: 9}]
"""
MULE = "mule: {steps: [{roll: hp, dice: d100}]}"


def by_level(steps, count=4):
    """Gives each character's `x` at levels 1 to 4, and checks that a saved character grows in the same way."""
    game = small_game(steps, TABLES, generators=MULE)
    levels = [rolled(game, count, level=level) for level in (1, 2, 3, 4)]
    saved(game, count, level=2)
    assert [opened(level=level) for level in (1, 2, 3, 4)] == levels
    return [[who["x"] for who in same_person] for same_person in zip(*levels, strict=True)]


@pytest.mark.parametrize(
    ("step", "nothing"),
    [
        ("roll: x, dice: d6", None),
        ("roll: x, dice: d6, times: 2", []),
        ("pick: x, from: tables.wares", None),
        ("pick: x, from: tables.wares, count: 2", []),
        ("pick: x, from: tables.wares, budget: 9, cost: row.cost", []),
        ("spend: x, points: 2, on: tables.stats", {"arm": 0, "wit": 0, "eye": 0}),
        ("list: x, for_each: item in tables.wares", []),
        ("make: x, using: mule", None),
        ("make: x, using: mule, count: 2", []),
        ("repeat: x, at_most: 2, steps: [{roll: y, dice: d6}]", []),
        ("someone: x", False),
        ("let: x, be: 5", None),
    ],
)
def test_a_step_gives_nothing_until_it_applies_and_then_stays(step, nothing):
    people = by_level(f"{{{step}, when: level >= 3}}", count=1)
    for first, second, third, fourth in people:
        assert first == second == nothing and type(first) is type(nothing) and third == fourth != nothing


def test_a_swap_that_does_not_apply_leaves_the_numbers():
    steps = "{let: y, for_each: 'n in [1, 2]', be: n}\n{swap: x, among: y, favour: row == 1, when: level > 2}"
    assert by_level(steps, 1) == [[{"1": 1, "2": 2}] * 2 + [{"1": 2, "2": 1}] * 2]


def test_a_budget_is_spent_once_unless_a_count_grows():
    for first, *later in by_level("{pick: x, from: tables.wares, budget: 6 * (level + 0), cost: row.cost}"):
        assert later == [first] * 3 and sorted(ids(first)) in (["a", "b"], ["a", "c"])
    for levels in by_level("{pick: x, from: tables.wares, count: level, budget: 5 * level, cost: row.cost}"):
        assert len(levels[0]) == 1 and len(levels[3]) == 4 and levels[3][:1] == levels[0]


def test_shopping_stops_when_nothing_wanted_is_affordable_and_may_repeat():
    game = small_game(
        "{pick: x, from: tables.wares, budget: 11, cost: row.cost, repeats: yes, weight: row == 'b'}", TABLES
    )
    assert {"".join(ids(who["x"])) for who in rolled(game)} == {"bbb"}
    costs = {"a": 2, "b": 3, "c": 4, "d": 9}
    assert {sum(map(costs.get, ids(who["x"]))) for who in rolled(game, 30, raw=True)} == {10, 11}


def test_picks_that_had_no_place_are_owed_and_come_later():
    for levels in by_level("{pick: x, from: tables.wares, count: level + 1, where: row.rank <= level}"):
        assert list(map(len, levels)) == [2, 2, 4, 4]
    assert entries()[0]["still owed"] == {"x": 1}


def test_points_that_had_no_place_are_owed_and_a_fallen_limit_takes_none_back():
    for levels in by_level("{spend: x, points: 3 + level, on: tables.stats, limit: 1 + level // 3}"):
        assert [sum(points.values()) for points in levels] == [3, 3, 6, 6]
    assert entries()[0]["still owed"] == {"x": 2}
    for levels in by_level("{spend: x, points: 6, on: tables.stats, limit: 2 if level == 1 else 1}"):
        assert levels == [{"arm": 2, "wit": 2, "eye": 2}] * 4
    assert entries()[0]["earlier limits"] == {"x": {"arm": 2, "wit": 2, "eye": 2}}


def test_a_point_that_a_gm_takes_away_stays_away():
    write_party(
        small_game("{spend: x, points: level + 1, on: tables.stats}", TABLES), "saved at level: 1, x: {arm: +1}"
    )
    resave("--level", 2)
    assert sum(opened()[0]["x"].values()) == 2 and sum(opened(level=1)[0]["x"].values()) == 1


def test_a_single_pick_waits_for_a_row_and_stays_while_a_let_follows():
    for levels in by_level("{pick: x, from: tables.wares, where: row.rank == level - 1}"):
        assert levels[0] is None and levels[1] == levels[2] == levels[3] and levels[1]["id"] in "ab"


def test_values_follow_the_level_and_the_best_goes_to_the_favourite():
    (levels,) = by_level("{assign: x, values: [0, level * 5, level], to: tables.stats, favour: row == 'wit'}", 1)
    assert [scores["wit"] for scores in levels] == [5, 10, 15, 20]
    assert [sorted(scores.values())[:2] for scores in levels] == [[0, 1], [0, 2], [0, 3], [0, 4]]


@pytest.mark.parametrize(
    ("step", "given", "grown"),
    [
        ("be: level * 4, highest: 12", 5, 12),
        ("be: 9 - level * 2, lowest: 0", 2, 0),
        ("be: level / 2", 0.75, 1.75),
        ("be: level > 1", "yes", True),
        ("be: \"'Rank ' ~ level\"", "Boss", "Boss"),
        ("be: 'range(1, level)'", [7], [7, 2, 3]),
        ("be: d4 + level", "2d6", "2d6"),
    ],
)
def test_what_overrules_a_choose_gains_what_its_formula_gains(step, given, grown):
    write_party(small_game(f"{{choose: x, {step}}}"), f"x: {given}")
    resave("--level", 3)
    assert opened()[0]["x"] == grown


def test_dice_that_change_change_every_roll_of_a_fixed_number():
    for first, second, *_ in by_level("{roll: x, dice: 2d6 + 10 * level, times: 2}"):
        assert second == [total + 10 for total in first]


def test_a_generators_things_are_kept_and_more_come():
    for levels in by_level("{make: x, using: mule, count: level}"):
        assert all(things == levels[3][:level] for level, things in enumerate(levels, 1))


def test_a_rule_rolls_again_only_what_a_level_added():
    for levels in by_level("{roll: x, dice: d6, times: level}\n{require: sum(x) % 2 == 0, because: it is even}", 1):
        assert all(rolls == levels[3][:level] for level, rolls in enumerate(levels, 1))
        assert all(roll % 2 == 0 for roll in levels[3])


def test_a_rule_rolls_again_only_the_steps_that_it_names():
    steps = "{roll: x, dice: d6}\n{roll: y, dice: d6}"
    free, bound = (
        rolled(small_game(steps)),
        rolled(small_game(steps + "\n{require: x == y, because: twins, reroll: [y]}")),
    )
    assert [(who["x"], who["y"]) for who in bound] == [(who["x"], who["x"]) for who in free]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ("{roll: x, dice: d6}\n{prefer: x > 6, because: high}", "was not met in 2,000 rolls"),
        ("{let: x, be: 1}\n{require: x > 6, because: high}", "was not met and nothing that it depends on"),
        ("{assign: x, values: [1, 2], to: tables.stats}", "must give 3 numbers"),
        ("{pick: x, from: tables.wares, budget: name, cost: 1}", "must give a number, not"),
        ("{pick: x, from: tables.wares, weight: row.id}", "a number for every row"),
        ("{roll: x, dice: d6, times: 1001}", "up to 1,000"),
    ],
)
def test_a_rule_or_a_step_that_cannot_work_is_refused(steps, words):
    assert words in refusal(small_game(steps, TABLES))


def test_raw_ignores_taste_and_keeps_rules():
    steps = """{roll: liked, dice: d4}
    {prefer: liked == 4, because: taste}
    {roll: needed, dice: d4}
    {require: needed == 4, because: a rule}
    {pick: dealt, from: tables.stats, deal: evenly}
    {pick: heavy, from: tables.stats, weight: row == 'arm'}
    {spend: spent, points: 1, on: tables.stats, weight: row == 'arm'}
    {assign: scores, values: [1, 0, 0], to: tables.stats, favour: row == 'arm'}"""

    def always(people):
        tests = {
            "prefer": all(who["liked"] == 4 for who in people),
            "require": all(who["needed"] == 4 for who in people),
            "deal": all(len({who["dealt"] for who in people[at : at + 3]}) == 3 for at in range(0, 18, 3)),
            "weight": all(who["heavy"] == "Arm" for who in people),
            "spend": all(who["spent"]["arm"] for who in people),
            "favour": all(who["scores"]["arm"] for who in people),
        }
        return [name for name, holds in tests.items() if holds]

    game = small_game(steps, TABLES)
    assert always(rolled(game, 18)) == ["prefer", "require", "deal", "weight", "spend", "favour"]
    assert always(rolled(game, 18, raw=True)) == ["require"]


def test_no_two_are_alike_until_the_table_is_used_up():
    values = [who["x"] for who in rolled(small_game("{roll: x, dice: d6}\n{distinct: x}"), 8)]
    assert sorted(values[:6]) == [1, 2, 3, 4, 5, 6] and len(values) == 8


def test_each_copy_of_an_item_has_a_key_of_its_own():
    game = small_game("{let: x, for_each: 'item in [tables.wares.a, tables.wares.a]', be: item.cost}", TABLES)
    assert rolled(game, 1)[0]["x"] == {"a": 2, "a_2": 2}


def test_a_turn_sees_its_number_the_totals_and_the_earlier_turns():
    turn = '[{let: seen, be: "[turn, total, count(x), sum(x.turn)]"}]'
    (who,) = rolled(small_game(f"{{repeat: x, at_most: 3, add: {{total: 10}}, steps: {turn}}}"), 1)
    assert [turn["seen"] for turn in who["x"]] == [[1, 0, 0, 0], [2, 10, 1, 1], [3, 20, 2, 3]]


def test_taste_is_laid_over_the_rules_and_a_hack_may_change_either():
    game = small_game("{pick: x, from: tables.stats}", TABLES, taste="steps: [{pick: x, weight: row == 'arm'}]")
    hack = write_files(
        "hack", {"game.yaml": f"extends: {game}", "character.yaml": "steps: [{pick: x, weight: row == 'eye'}]"}
    )
    assert [{who["x"] for who in rolled(folder)} for folder in (game, hack)] == [{"Arm"}, {"Eye"}]


@pytest.mark.parametrize("dice", ["3d6", "d6!", "2d6r1"])
def test_a_roll_that_a_level_adds_is_the_one_that_a_longer_list_would_have(dice):
    at_once = rolled(small_game(f"{{roll: x, dice: {dice}, times: 4}}"), 4)
    assert [levels[3] for levels in by_level(f"{{roll: x, dice: {dice}, times: level}}")] == [
        who["x"] for who in at_once
    ]


def test_a_level_works_out_again_what_follows_from_it_before_the_next_choice():
    steps = """{list: stock, for_each: item in tables.wares.a, with: {cost: level}}
    {let: die, be: "[d1 * sum(stock.cost)]"}
    {let: big, be: level > 2}
    {roll: y, dice: first(die), times: level}
    {pick: z, from: stock}
    {roll: w, dice: d1, when: big}
    {let: x, be: "[y, z.cost, w]"}"""
    game = small_game(steps, TABLES)
    assert [rolled(game, 1, level=level)[0]["x"] for level in (2, 4)] == [[1, 2, 2], [1, 2, 3, 4, 4, 1]]


def test_a_weight_sees_the_values_of_its_own_level():
    steps = """{let: wanted, be: 'tables.wares[level - 1]'}
    {pick: x, from: tables.wares, count: level, weight: row == wanted}"""
    assert {"".join(ids(levels[3])) for levels in by_level(steps)} == {"abcd"}


def test_a_pick_with_nothing_listed_gives_nothing():
    assert rolled(small_game('{pick: x, from: "[]"}'), 1)[0]["x"] is None


def test_a_make_passes_on_values_of_every_kind():
    pet = "pet: {steps: [{choose: tame, be: no}, {choose: word, be: title}, {choose: tricks, be: '[1]'},"
    pet += " {assign: stats, values: [1, 2, 3], to: tables.stats}]}"
    steps = """{assign: mine, values: [1, 2, 3], to: tables.stats}
    {make: x, using: pet, with: {tame: yes, word: "'Big Al'", tricks: [4, 5], stats: mine}}"""
    for who in rolled(small_game(steps, TABLES, generators=pet), 3):
        assert [who["x"][key] for key in ("tame", "word", "tricks", "stats")] == [True, "Big Al", [4, 5], who["mine"]]


def test_a_game_may_have_its_own_seat_and_a_loop_may_be_called_others():
    steps = """{let: seat, be: 1}
    {let: x, when: seat, be: count(party)}
    {let: y, for_each: 'others in [1, 2]', be: others}
    {let: z, be: '[sum(member.y) for member in party]'}"""
    (who,) = rolled(small_game(steps), 1)
    assert (who["x"], who["z"]) == (1, [3])


def test_a_dealt_list_takes_just_the_wanted_rows_if_they_are_enough():
    game = small_game("{pick: x, from: tables.wares, count: 2, deal: evenly, weight: row.rank == 1}", TABLES)
    assert {tuple(ids(who["x"])) for who in rolled(game, 8)} == {("a", "b")}


def test_a_level_tries_a_preference_a_hundred_times_more():
    game = small_game("{roll: x, dice: d6, times: level}\n{prefer: level == 1 or sum(x) > 99, because: never}")
    (character,) = publisher.roll(publisher.load_game(game), 1, level=2).characters
    assert sum(character.rerolls.values()) == 100


@pytest.mark.parametrize(
    "step",
    [
        "{pick: x, from: tables.many, count: 60}",
        "{pick: x, from: tables.many, count: 40 * level - 40, weight: level, deal: evenly}",
        "{pick: x, for_each: 'n in range(1, 14)', from: tables.many, where: yes}",
        "{roll: x, dice: 9d6, times: 999}",
        "{spend: x, points: 30, on: tables.many}",
        "{repeat: x, at_most: 40, steps: [{roll: y, dice: d6}]}",
    ],
)
def test_each_kind_of_step_counts_its_work(step, monkeypatch):
    game = publisher.load_game(small_game(step, f"many: {list(range(400))}"))
    for work in (40_000, 4_500):
        monkeypatch.setattr(WorkBudget.__init__, "__defaults__", (work,))
        with pytest.raises(publisher.UserError, match="steps of work") if work < 5000 else nullcontext():
            publisher.roll(game, 1, level=2)


def test_a_list_that_is_given_is_not_rolled_again_and_an_empty_one_that_is_rolled_is_saved():
    steps = "{pick: x, from: tables.wares, count: 1}\n{require: \"'a' in x\", because: it is needed}"
    write_party(small_game(steps, TABLES), "x: [b]")
    assert "breaks the rule" in sheet(status=1)
    write_party(small_game("{pick: x, from: tables.wares, count: level - 1}", TABLES), "name: Ann")
    resave()
    assert entries()[0]["x"] == []


def test_a_roll_whose_dice_have_changed_may_be_rolled_again_by_a_rule():
    steps = "{roll: x, dice: \"dice(level ~ 'd6')\"}\n{require: x % 2, because: it is odd}"
    assert all(who["x"] % 2 for who in rolled(small_game(steps), 8, level=3))


def test_a_value_that_becomes_a_list_at_a_level_is_seen_to_change():
    steps = "{let: y, be: '[1, 2] if level > 1 else 1'}\n{roll: x, dice: d1, times: count(y)}"
    assert by_level(steps, 1) == [[[1], [1, 1], [1, 1], [1, 1]]]


def test_a_pick_that_a_reroll_does_away_with_leaves_its_card_in_the_deck():
    steps = """{roll: coin, dice: d2}
    {pick: y, from: tables.stats, deal: evenly, when: coin == 1}
    {require: coin == 2 or number % 2, because: even numbers have none}"""
    dealt = [who["y"] for who in rolled(small_game(steps, TABLES), 60) if who["y"]]
    assert all(len(set(dealt[start : start + 3])) == 3 for start in range(0, len(dealt) - 2, 3))


def test_a_starter_is_found_by_name_in_a_table_of_one_row():
    game = small_game("{pick: x, from: tables.t, count: 1, start_with: \"'Old hat'\"}", "t: [{name: Old hat, n: 1}]")
    assert ids(rolled(game, 1)[0]["x"]) == ["old_hat"]


@pytest.mark.parametrize(
    "step", ["{spend: x, points: 1, on: tables.stats}", "{assign: x, values: [1, 0, 0], to: tables.stats}"]
)
def test_a_rule_rolls_points_and_scores_again_unless_they_are_given(step):
    game = small_game(step + "\n{require: x.wit, because: wit is needed}", TABLES)
    assert all(who["x"]["wit"] for who in rolled(game))
    write_party(game, "x: {arm: [1], wit: 0, eye: 0}")
    assert "breaks the rule" in sheet(status=1)
