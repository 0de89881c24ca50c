"""Whatever is typed gives a result or a clear error, never another exception.

`PUBLISH_TEST_TABLES=200` tries that many times more.
"""

import math
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from publisher import sanitize
from publisher.dice.notation import parse_dice
from publisher.engine.rng import draws
from publisher.errors import Fault, UserError
from publisher.formula.expression import Formula
from publisher.formula.functions import FUNCTIONS
from publisher.formula.scope import Scope
from publisher.formula.template import TextTemplate
from publisher.work_budget import WorkBudget
from tests.formula.sample_names import PLACE, sample_names
from tests.game.tables.helpers import TRIALS, calls_made

ATOMS = [
    "0",
    "-1",
    "2.5",
    "999999999999",
    "''",
    "word",
    "2d6",
    "scores",
    "shop",
    "lamp",
    "empty",
    "gap",
    "[1, 2]",
    "yes",
]
DICE_PIECES = [
    *["d", "d6", "2d4", "3", "0", "66", "999999", "%", "kh", "kl1", "dl", "!", "p", "r1", "r>2", "ro<3", "cs>=3"],
    *["cs0", "+", "-", "−", "*", "x", "/2", "u", "(", ")", " ", " take the lower"],
]
OPERATORS = ["+", "-", "*", "/", "//", "%", "<", "==", "in", "not in", "and", "or"]


def soup(pieces):
    return st.lists(st.sampled_from(pieces), max_size=10).map("".join) | st.text(max_size=20)


def grow(inner):
    return st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from(OPERATORS), inner),
        st.builds("{}({})".format, st.sampled_from(list(FUNCTIONS)), st.lists(inner, max_size=3).map(", ".join)),
        st.builds(str.format, st.sampled_from(["{}[{}]", "[{} for lamp in {}]", "({}).cost", "-{}"]), inner, inner),
    )


def try_text(text):
    names = sample_names(20_000)
    try:
        assert isinstance(TextTemplate(text, PLACE).evaluate(names), str)
    except Fault as fault:
        assert fault.message
    except UserError as error:
        assert error.problems[0].place == PLACE


@settings(max_examples=150 * TRIALS)
@given(st.tuples(st.sampled_from(["", "d6", "3d4", "4dF", "2d66"]), soup(DICE_PIECES)).map("".join))
def test_dice_notation(text):
    with suppress(Fault):
        dice = parse_dice(text)
        odds = dice.odds(WorkBudget(20_000))
        assert dice.roll(draws(text)) in odds
        assert dice.bounds() == (min(odds), max(odds))
        assert all(dice.can_give(total) == (total in odds) for total in range(min(odds) - 1, min(odds) + 30))
        assert math.fsum(dice.odds(WorkBudget(20_000)).values()) == pytest.approx(1)


@settings(max_examples=150 * TRIALS)
@given(
    soup([*ATOMS, *OPERATORS, *"()[]{}.,:'\"\\#=!_ \n\0é²٣", " if ", " else ", " for ", "max(", "dice(", "1e9", "1j"])
)
def test_formula_syntax(text):
    with suppress(Fault, UserError):
        formula = Formula(text, PLACE)
        assert formula.text == text
        formula.evaluate(sample_names())


@settings(max_examples=150 * TRIALS)
@given(st.recursive(st.sampled_from(ATOMS), grow, max_leaves=6))
def test_evaluation(formula):
    try_text("{{" + formula + "}}")


@pytest.mark.parametrize("shape", [*(f"{name}(a, b)" for name in FUNCTIONS), *(f"a {sign} b" for sign in OPERATORS)])
def test_every_function_and_operator_on_every_pair_of_kinds(shape):
    names = sample_names()
    values = [Formula(atom).evaluate(names) for atom in ATOMS]
    for text in {TextTemplate("{{" + formula + "}}", PLACE) for formula in (shape, shape.replace(", b", ""))}:
        for a, b in product(values, repeat=2):
            scope = Scope(names | {"a": a, "b": b}, WorkBudget(20_000))
            with suppress(UserError):
                assert isinstance(text.evaluate(scope), str)


@settings(max_examples=150 * TRIALS)
@given(soup([*"*_`[]()<>!\\\"'-1a \n", "**", "{{", "}}", "{%", "{{ level }}", "](#a)", "](https://a.b)", "<mailto:a>"]))
def test_text(text):
    with suppress(Fault):
        try_text(sanitize.clean(text))


GROWING = {
    "blanks in dice": lambda size: parse_dice("d6" + " " * size + "+1"),
    "a rerolled die": lambda size: parse_dice(f"d{size * 20}r1r2ro3").roll(draws("a")),
    "a long sum": lambda size: Formula("sum([" + "1," * size + "])").evaluate(sample_names()),
    "a long range": lambda size: Formula(f"unique(ranked(range(1, {size})))").evaluate(sample_names()),
    "a loop": lambda size: Formula(f"join([n * 2 for n in range(1, {size}) if n % 2])").evaluate(sample_names()),
    "many formulas": lambda size: TextTemplate("{{ level }} and " * size, PLACE).evaluate(sample_names()),
}


@pytest.mark.parametrize("shape", GROWING)
def test_work_grows_no_faster_than_the_text(shape):
    _, least, small, large = (calls_made(GROWING[shape], size) for size in (4, 4, 80, 320))
    assert large - least <= 5 * (small - least)
