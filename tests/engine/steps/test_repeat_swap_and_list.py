"""Repeats, swaps, slots and cases."""

import pytest

from tests.engine.small_games import opened, refusal, rolled, saved, small_game

TERMS = (
    "{repeat: terms, start: {age: 18, pays: []}, add: {age: 4, cash: pay, pays: pay},"
    " until: cash >= 8 * level, at_most: 7,"
    " steps: [{roll: pay, dice: d6}, {require: pay != 2, because: no twos}, {let: was, be: age}]}"
)


def test_a_repeat_keeps_totals_and_stops_when_it_should():
    for who in rolled(small_game(TERMS), 60, level="1-4"):
        pays, goal = [term["pay"] for term in who["terms"]], 8 * who["level"]
        assert (who["cash"], who["age"], who["pays"]) == (sum(pays), 18 + 4 * len(pays), pays)
        assert sum(pays[:-1]) < goal and (sum(pays) >= goal or len(pays) == 7) and len(pays) <= 7 and 2 not in pays
        assert [(person["turn"], person["was"], person["age"]) for person in who["terms"]] == [
            (n, 14 + 4 * n, 18 + 4 * n) for n in range(1, len(pays) + 1)
        ]


def test_a_history_is_saved_grown_and_edited():
    file = saved(game := small_game(TERMS), level=2)
    for level in (1, 2, 4):
        assert opened(level=level) == rolled(game, level=level)
    file["characters"][0]["terms"] = [{"pay": 6}, {"pay": 1}]
    assert (opened(file)[0]["cash"], opened(file)[0]["age"]) == (7, 26)


def test_the_best_score_is_swapped_to_where_it_is_wanted():
    steps = """{roll: first, for_each: stat in tables.stats, dice: d20}
    {swap: scores, among: first, favour: row == 'wit'}"""
    game = small_game(steps, "stats: [Arm, Wit, Eye]")
    for who in rolled(game, 30):
        first, scores = who["first"], who["scores"]
        assert scores["wit"] == max(first.values()) and sorted(scores.values()) == sorted(first.values())
        assert sum(scores[key] != first[key] for key in first) in (0, 2)
    assert all(who["scores"] == who["first"] for who in rolled(game, raw=True))
    (who,) = rolled(game, 1, choices={"first": {"arm": 1, "wit": 2, "eye": 3}, "scores": "Arm,Eye"})
    assert who["scores"] == {"arm": 3, "wit": 2, "eye": 1}
    saved(game)
    assert opened() == rolled(game)


def test_items_take_slots_in_order():
    tables = "kit: [{id: pike, bulk: 3}, {id: ring, bulk: 0}, {id: rope, bulk: 1}]"
    (who,) = rolled(small_game("{list: pack, for_each: item in tables.kit, takes: item.bulk}", tables), 1)
    assert [(item["slots"], item["first_slot"], item["last_slot"]) for item in who["pack"]] == [
        (3, 1, 3),
        (0, 0, 0),
        (1, 4, 4),
    ]


def test_the_first_case_that_holds_gives_the_value():
    cases = "{cases: [{when: N < 3, then: 1}, {when: N < 4, then: 12 // (N - 2)}, {otherwise: 0}]}"
    steps = f"{{let: one, be: {cases.replace('N', 'number')}}}\n{{let: all, for_each: 'N in range(1, 4)', be: {cases}}}"
    people = rolled(small_game(steps), 4)
    assert [who["one"] for who in people] == list(people[0]["all"].values()) == [1, 1, 12, 0]


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("{repeat: r, steps: [{roll: x, dice: d6}]}", "Nothing ends"),
        ("{repeat: r, until: x > 6, steps: [{roll: x, dice: d6}]}", "has not ended"),
        ("{repeat: r, at_most: 2, steps: [{roll: x, dice: d6 + level}]}", "follows the level"),
        ("{repeat: r, at_most: 2, add: {all: x}, steps: [{pick: x, from: tables.names}]}", "`all: []`"),
        ("{swap: s, among: 3}", "a number for each"),
        ("{let: x, be: roll(d6)}", "Use a `roll`"),
        ("{let: x, be: {cases: [{otherwise: 1}, {when: yes, then: 2}]}}", "not a case"),
        ("{let: x, be: {cases: [{when: yes, then: nobody}]}}", "Nothing is called"),
    ],
)
def test_mistakes_have_a_line(step, message):
    reported = refusal(small_game(step))
    assert "character.yaml:3" in reported and message in reported


def test_slots_may_be_typed_with_a_point_and_a_bad_cell_is_named():
    steps = "{list: kit, for_each: item in tables.gear, takes: item.bulk}\n{let: used, be: max(kit.last_slot)}"
    assert rolled(small_game(steps, "gear: [{name: Pole, bulk: 2.0}]"))[0]["used"] == 2
    reported = refusal(small_game(steps, "gear: [{name: Pole, bulk: N/A}]"))
    assert "it gives “N/A”" in reported
    assert "all.yaml:2" in reported
