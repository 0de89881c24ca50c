"""Each message that suggests a formula is followed here, and the formula must then give the right value."""

import pytest

from tests import pages
from tests.engine.small_games import refusal, rolled, small_game
from tests.support import run

TABLES = """\
weapons: [{name: Pike, bulk: 3, die: d8}, {name: Pin, bulk: 0, die: d4}, {name: Club, die: d6}]
junk: [Spoon]
prices: [{id: low, coins: "9", roll: 1-9}, {id: high, coins: "10", roll: 10-19}]
"""
EVERYTHING = "for item in [tables.weapons, tables.junk]"
# A formula that is refused, words of its cure, the formula that the cure leads to, and what that gives.
FORMULAS = [
    (f"[item.bulk {EVERYTHING}]", "`'bulk' in …`", f"[item.bulk if 'bulk' in item else 1 {EVERYTHING}]", [3, 0, 1, 1]),
    ("scores['Luck']", "`'Luck' in …`", "[scores[key] if key in scores else 0 for key in ['Luck', 'Pike']]", [0, 2]),
    ("level = 1", "write ==", "level == 1", True),
    ("level x level", "write *", "(level + 1) * (level + 2)", 6),
    ("two scores", "join its words with _", "two_scores", 4),
    ("Spoon", "'single quotes'", "'Spoon'", "Spoon"),
    ("junk", "“tables.junk”", "tables.junk", ["Spoon"]),
    ("6 / (level - 1)", "if/else", "6 / (level - 1) if level > 1 else 0", 0),
    ("6 / (level - 1)", "max()", "6 / max(level - 1, 1)", 6),
    ("tables.prices.low.coins + tables.prices.high.coins", "join()", "join(tables.prices.coins, '')", "910"),
    ("'9' == 9", "Take its quotes off", "9 == 9", True),
    ("d20 == 20", "2d20kh1", "round(average(2d20kh1), 3)", 13.825),
    ("[4, 5][2]", "count from 0", "[4, 5][1]", 5),
    ("dice('lots')", "5d10cs>=8", "average(5d10cs>=8)", 1.5),
    ("dice('lots')", "3d6x10, d6/2, 4dF", "[average(3d6x10), average(d6/2), average(4dF)]", [105, 1.5, 0]),
    ("dice('lots')", "d66 or d%", "[average(d66), average(d%)]", [38.5, 50.5]),
]
# The same for whole steps, which give `x`.
STEPS = [
    ("{roll: x, dice: d1, times: 5 / 2}", "floor()", "{roll: x, dice: d1, times: floor(5 / 2)}", [1, 1]),
    (
        "{list: y, for_each: item in tables.weapons, takes: (item.bulk or 0) / 2}",
        "ceil()",
        "{list: y, for_each: item in tables.weapons, takes: ceil((item.bulk or 0) / 2)}\n{let: x, be: y.slots}",
        [2, 0, 0],
    ),
    ('{list: x, for_each: "n in [1, 2]"}', "Use `let`", '{let: x, for_each: "n in [1, 2]", be: n}', {"1": 1, "2": 2}),
    (
        "{let: x, for_each: tables.junk, be: 1}",
        "item in tables.junk",
        "{let: x, for_each: item in tables.junk, be: 1}",
        {"spoon": 1},
    ),
    (
        "{repeat: y, at_most: 2, steps: [{pick: z, from: tables.junk}], add: {x: z}}",
        "`x: []` under `start`",
        "{repeat: y, at_most: 2, steps: [{pick: z, from: tables.junk}], add: {x: z}, start: {x: []}}",
        ["Spoon", "Spoon"],
    ),
    (
        "{let: x, be: {cases: [1]}}",
        "`- {when: test, then: value}`",
        "{let: x, be: {cases: [{when: level > 1, then: 5}, {otherwise: 7}]}}",
        7,
    ),
    (
        "{pick: x, from: tables.junk, where: no}",
        "`optional: yes`",
        "{pick: x, from: tables.junk, where: no, optional: yes}",
        None,
    ),
]
ABOVE = "{let: scores, for_each: item in tables.weapons, be: 2}\n{let: two_scores, be: 4}\n"


def let(formula):
    return f'{{let: x, be: "{formula}"}}'


@pytest.mark.parametrize(
    ("wrong", "cure", "mended", "value"),
    [*((let(wrong), cure, let(mended), value) for wrong, cure, mended, value in FORMULAS), *STEPS],
)
def test_a_suggested_formula_works(wrong, cure, mended, value):
    assert cure in refusal(small_game(ABOVE + wrong, TABLES))
    assert rolled(small_game(ABOVE + mended, TABLES), 1)[0]["x"] == value


@pytest.mark.parametrize(
    ("wrong", "cure", "mended", "printed"),
    [
        ("{{ title + 1 }}", "{{ name }} + 1", "{{ title }} + 1", "Small + 1"),
        ("{% if level %}a{% endif %}", "{{ 'a' if test else 'b' }}", "{{ 'odd' if level else 'even' }}", "odd"),
    ],
)
def test_a_suggested_text_prints(wrong, cure, mended, printed):
    def pregen(text, status):
        game = small_game(sheet=f'panels: [{{entries: [{{text: "{text}"}}]}}]')
        return run("pregens", "--game", game, "--count=1", "-o", "-", status=status)

    assert cure in pregen(wrong, 1).stderr
    assert printed in pages.texts(pregen(mended, 0).stdout_bytes)[0]


@pytest.mark.parametrize(
    ("wrong", "cure", "mended", "step", "value"),
    [
        ("[{id: a, roll: 1-9}]", "`20+`", "[{id: a, roll: 1-19}, {id: b, roll: 20+}]", "lookup(tables.t, 25).id", "b"),
        ("[{id: a, roll: 2-9}]", "`1 or less`", "[{id: b, roll: 1 or less}]", "lookup(tables.t, -4).id", "b"),
        (
            '[{id: a, n: "9"}, {id: b, n: "10"}]',
            "Take the quotes off",
            "[{id: a, n: 9}, {id: b, n: 10}]",
            "ranked(tables.t, 'n').id",
            ["b", "a"],
        ),
        (
            '["{{ roll() }}"]',
            "roll(tables.gems, 2, 'two gems')",
            "[\"{{ roll(tables.junk, 2, 'two spoons') }}\"]",
            "count(drawn)",
            2,
        ),
    ],
)
def test_a_suggested_change_to_a_table_works(wrong, cure, mended, step, value):
    steps = "{pick: drawn, from: tables.t}\n" + let(step)
    assert cure in refusal(small_game(steps, f"{TABLES}t: {wrong}"))
    assert rolled(small_game(steps, f"{TABLES}t: {mended}"), 1)[0]["x"] == value


@pytest.mark.parametrize(
    ("test", "holders"),
    [
        ("'bulk' in item", ["pike", "pin"]),
        ("'Bulk' not in item", ["club", "shield"]),
        ("'note' in item", ["pike"]),
        ("'long' in item", ["pike", "pin"]),
        ("'pike' in item", ["pike"]),
        ("'shield' in item", ["shield"]),
    ],
)
def test_a_row_holds_its_id_and_the_columns_that_it_fills(test, holders):
    rows = "{name: Pike, bulk: 3, note: Ash, long: yes}, {name: Pin, bulk: 0, long: no}, {name: Club, shield: 1}"
    game = small_game(let(f"[item.id for item in tables.t if {test}]"), f"t: [{rows}, Shield]")
    assert rolled(game, 1)[0]["x"] == holders
    assert "Warning" not in run("pregens", "--game", game, "--format=json").stderr


@pytest.mark.parametrize("count", ["", ", count: 1"])
def test_the_suggested_test_for_a_layout_holds_for_one_class_or_a_list(count):
    def pregen(when, status):
        layout = f"{{id: other, {when}panels: [{{entries: [{{text: For spoons}}]}}]}}"
        sheet = f"panels: [{{entries: [{{text: For all}}]}}]\nlayouts: [{layout}]"
        game = small_game(f"{{pick: class, from: tables.junk{count}}}", TABLES, sheet=sheet)
        return run("pregens", "--game", game, "--count=1", "-o", "-", status=status)

    assert """`when: "'x' in class"`""" in pregen("", 1).stderr
    assert "For spoons" in pages.texts(pregen("""when: "'spoon' in class", """, 0).stdout_bytes)[0]
