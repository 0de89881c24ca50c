"""Joining, splitting and replacing inline trees keeps every word, and keeps it in its styles."""

import random

import pytest

from publisher.richtext import inline
from publisher.richtext.slots import fill_slots, placeholder, with_slots
from publisher.richtext.tree import Citation, Container, Gap, Link, ParagraphStart, Styled


def random_text(rng, depth=0):
    parts = []
    for _ in range(rng.randint(1, 4)):
        kind = rng.random()
        if kind < 0.5 or depth == 3:
            parts.append(rng.choice(["axe ", "2 ", "*", "é"]))
        elif kind < 0.65:
            parts.append(Gap("___"))
        else:
            container = rng.choice([Styled((), "bold"), Styled((), "italic"), Link((), "#gear")])
            parts.append(inline.wrap(container, random_text(rng, depth + 1)))
    return inline.join(*parts)


def letters_with_styles(text, styles=()):
    for part in inline.parts_of(text):
        if isinstance(part, Container):
            yield from letters_with_styles(part.children, (*styles, getattr(part, "style", "link")))
        elif isinstance(part, str):
            yield from ((letter, styles) for letter in part)


def test_neighbouring_strings_become_one_and_a_lone_string_is_no_tuple():
    assert inline.join("a", "", ("b",)) == "ab"
    assert inline.join("a", "b", inline.bold("c"), "") == ("ab", Styled(("c",), "bold"))


def test_a_style_round_several_paragraphs_goes_round_each():
    text = inline.bold(("a", ParagraphStart(), "b"))
    assert text == (Styled(("a",), "bold"), ParagraphStart(), Styled(("b",), "bold"))


def test_a_title_is_quoted_without_its_notes_or_soft_hyphens():
    assert inline.words_of(("Ar\xadmour", Citation(3, "note-3"), "\nand shields")) == "Armour and shields"


def test_a_value_in_a_slot_stays_text():
    text = inline.bold(with_slots(f"Name: {placeholder(0)}"))
    assert fill_slots(text, ["*Bo* [x](y)"]) == (Styled(("Name: *Bo* [x](y)",), "bold"),)


@pytest.mark.parametrize("seed", range(5))
def test_splitting_and_replacing_keep_each_letter_in_its_styles(seed):
    rng = random.Random(seed)
    for _ in range(100):
        text = random_text(rng)
        letters = list(letters_with_styles(text))
        pieces = inline.split(text, Gap)
        assert pieces[1::2] == inline.find_all(text, Gap)
        assert [letter for piece in pieces[::2] for letter in letters_with_styles(piece)] == letters
        without_gaps = inline.replace(text, lambda node: "" if isinstance(node, Gap) else None)
        assert list(letters_with_styles(without_gaps)) == letters
        assert inline.plain(without_gaps) == inline.plain(text).replace("___", "")
