"""Formulas give the values that an author expects, and a mistake is reported at its line."""

import pytest

from publisher.errors import Fault, UserError
from publisher.formula.expression import Formula
from publisher.formula.format_value import format_value
from publisher.formula.functions import FUNCTIONS
from tests.formula.sample_names import PLACE, sample_names

RESULTS = {
    "1 + 2 * level": "7",
    "(1 − level) × 6 ÷ 4": "−3",
    "7 // 2 + 7 % 2 + 007": "11",
    "1 / 3": "0.3333",
    "1 < level ≤ 3": "yes",
    "not level or no": "no",
    "'a' if level != 3 else ‘b’": "b",
    "class + '!'": "scout!",
    "d6 + level": "d6+3",
    "2d6 * 10 - 1": "2d6×10−1",
    "d6!=d8": "yes",
    "scores.wits + scores['legs']": "9",
    "shop.cost": "2, 5",
    "shop.map.cost + shop[lamp].cost": "7",
    "lamp == 'lamp' and 'map' in shop and 'oar' not in shop": "yes",
    "[row for row in shop if row.cost > 2]": "Old map",
    "[1, [2, gap], empty] + 3": "1, 2, 3",
    "gap": "",
    "min(shop.cost, 4)": "2",
    "max(scores)": "7",
    "max(d6, d10, 2d4)": "d10",
    "sum(row.cost for row in shop)": "7",
    "sum(empty)": "0",
    "[any(empty), all(empty), any([0, 1]), all([0, 1])]": "no, yes, yes, no",
    "[count(shop), count(gap), count(lamp)]": "2, 0, 1",
    "[first(shop), first(empty), first(range(1, 5), 2)]": "Lamp, 1, 2",
    "[first(lamp, 1), first(gap, 1), first(scores, 1)]": "Lamp, wits",
    "[ranked(scores), ranked(shop, 'cost'), ranked([1, 3])]": "legs, wits, Old map, Lamp, 3, 1",
    "[range(3, 9, 3), range(2, 1, -1), range(2, 1)]": "3, 6, 9, 2, 1",
    "unique([2, 1, 2, lamp, shop])": "2, 1, Lamp, Old map",
    "lookup(shop, 3)": "Old map",
    "count(cells(shop))": "0",
    "roll(shop, 2)": "2 × shop",
    "[abs(-2), floor(-0.5), ceil(0.5)]": "2, −1, 1",
    "[round(0.5), round(2.5), round(1.005, 2)]": "1, 3, 1.01",
    "[clamp(-1, 0, 6), clamp(3, 0, 6), clamp(9, 0, 6)]": "0, 3, 6",
    "[dice('3d6'), dice(shop)]": "3d6, d6",
    "average(3 + 2d6)": "10",
    "[percent(chance(d20, 10)), percent(chance(2d6, none, 2), 1)]": "55%, 2.8%",
    "percent(chance(d20!p, 25), 2)": "3.75%",
    "percent(share(2d6, shop, lamp), 2)": "2.78%",
    "[signed(0), signed(2), signed(-2), signed(0 * -1.5)]": "+0, +2, −2, +0",
    "[items(['lamp', '-'], shop).cost, count(in_bold(word))]": "2, 0",
    "commas(-51200)": "−51,200",
    "[plural(1, 'turn'), plural(0, 'turn'), plural(2, 'die', 'dice')]": "1\xa0turn, 0\xa0turns, 2\xa0dice",
    "join([1, '', 2, 3], ', ', ' and ')": "1, 2 and 3",
    "[lower(lamp), upper(lamp), capital('old mcDonald')]": "lamp, LAMP, Old mcDonald",
}


@pytest.mark.parametrize("text", RESULTS)
def test_formulas_give_what_an_author_expects(text):
    scope = sample_names()
    assert format_value(scope, Formula(text).evaluate(scope)) == RESULTS[text]


def test_every_function_has_an_example():
    assert [name for name in FUNCTIONS if not any(f"{name}(" in text for text in RESULTS)] == []


def test_a_formula_knows_the_names_that_it_reads():
    assert Formula("sum(row.cost * level for row in tables.shop)").references == {("level",), ("tables", "shop")}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "cannot be read"),
        ("(1 + 2", "brackets"),
        ("level = 3", "write =="),
        ("1 # 2", "cannot be read"),
        ("flor(1)", "Did you mean “floor”?"),
        ("d0", "cannot be rolled"),
        ("9 ** 9", "formulas do not have"),
        ("word.upper()", "formulas do not have"),
        ("{1: 2}", "formulas do not have"),
        ("-" * 100 + "1", "nested too deeply"),
        ("1+" * 600 + "1", "characters long"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_a_formula_is_refused_when_read(text, words):
    with pytest.raises(Fault) as caught:
        Formula(text)
    assert words in f"{caught.value.message} {caught.value.cure}"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("levle", "Did you mean “level”?"),
        ("lamp.cots", "Did you mean “cost”?"),
        ("1 / (level - 3)", "divides by zero"),
        ("gap + 1", "gap is empty"),
        ("sum(word)", "numbers are needed"),
        ("round(word, 6)", "a number is needed"),
        ("percent(word, 6)", "only numbers and dice"),
        ("word * 2", "only numbers and dice"),
        ("lookup(shop, 7)", "no row of “shop” covers 7"),
        ("999999999 * 999999999", "number above"),
        ("range(1, 999999999)", "steps of work"),
        ("lamp.__class__", "there is no “__class__”"),
    ],
)
def test_a_mistake_in_use_is_reported_at_the_formulas_line(text, words):
    with pytest.raises(UserError) as caught:
        Formula(text, PLACE).evaluate(sample_names())
    assert caught.value.problems[0].place == PLACE
    assert words in str(caught.value)
