"""The order in which the letters of a line stand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from publisher.text.direction import levels_of, visual_order


def from_the_left(text, is_right_to_left):
    return "".join(
        text[index] for index in visual_order(levels_of(text, is_right_to_left)) if text[index].isprintable()
    )


@pytest.mark.parametrize(
    ("text", "is_right_to_left", "shown"),
    [
        ("say אב גד now", False, "say דג בא now"),
        ("אב 2d6 גד!", True, "!דג 2d6 בא"),
        ("אב (ok) גד", True, "דג )ok( בא"),  # the font turns each bracket round
        ("−2 אב 4–5 גד 16+", True, "16+ דג 4–5 בא −2"),
        ("سع +2", True, "+2 عس"),
        ("id · \u202a--set name=אב\u202c", True, "id · --set name=בא"),
        ("אב \u2066--raw\u2069 גד", True, "דג --raw בא"),
    ],
)
def test_letters_stand_in_unicodes_order(text, is_right_to_left, shown):
    assert from_the_left(text, is_right_to_left) == shown


@given(st.text("aאب1٣ ()[+.\u0301\u200d\u200e\u200f\u202a\u202b\u202c\u202e\u2066\u2067\u2068\u2069\t"), st.booleans())
def test_any_text_keeps_every_letter(text, is_right_to_left):
    assert sorted(visual_order(levels_of(f"א{text}", is_right_to_left))) == list(range(len(text) + 1))
