"""Text templates: Markdown with `{{ formulas }}` in it."""

import pytest

from publisher import sanitize
from publisher.errors import Fault
from publisher.formula.inline_markdown import read_markdown
from publisher.formula.template import TextTemplate
from publisher.formula.values import as_inline
from publisher.locale.conventions import ENGLISH
from publisher.markdown.blocks import escape
from publisher.richtext.tree import Link, ParagraphStart, Styled
from tests.formula.sample_names import sample_names


@pytest.mark.parametrize(
    ("typed", "styled"),
    [
        ("Level {{ level }}, {{ lamp }}", "Level 3, Lamp"),
        ("**{{ level }}** and *so* on", (Styled(("3",), "bold"), " and ", Styled(("so",), "italic"), " on")),
        ("{{ word }}", "*a* b"),
        ("2*3 and d6*10", "2*3 and d6*10"),
        ("snake_case_name <b> &amp;", "snake_case_name <b> &"),
        ("\"It's 'fine'\" in the '90s...", "“It’s ‘fine’” in the ’90s…"),
        ("-1 on d6-2, 10-15 - or 2020-01-02", "−1 on d6−2, 10–15 – or 2020-01-02"),
        ("[a](https://example.org/it's-1-2)", (Link(("a",), "https://example.org/it's-1-2"),)),
        ("one\ntwo\n\nthree\n", ("one two", ParagraphStart(), "three")),
    ],
)
def test_text_is_filled_in_and_typeset(typed, styled):
    assert as_inline(TextTemplate(typed).evaluate(sample_names())) == styled


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("{{ level", "does not close"),
        ("{% if level %}", "only in the book"),
        ("a <!-- {{ level }} -->", "a comment"),
        ("[a](<https://example.org/{{ level }}>)", "an address"),
    ],
)
def test_bad_text_is_refused(typed, words):
    with pytest.raises(Fault, match=words):
        TextTemplate(typed).evaluate(sample_names())


def test_a_blank_sheet_leaves_gaps_for_what_is_not_known():
    assert (
        TextTemplate("Load {{ load }} of {{ most }}").for_blank_sheet(sample_names().inner("most", 5))
        == "Load ____ of 5"
    )
    assert TextTemplate("{{ load }}+").for_blank_sheet(sample_names()) == ""


@pytest.mark.parametrize("text", ["*a* _b_ `c` [d](e) <f> \\ # |", "- a", "1. a", "2*3*4", "a*1"])
def test_escaped_text_is_not_taken_for_markdown(text):
    assert read_markdown(escape(text), ENGLISH) == text


def test_typed_text_is_normalised_and_control_characters_are_refused():
    assert sanitize.clean("Zoe\u0308\u200b\tB") == "Zoë B"
    with pytest.raises(Fault, match=r"U\+001B") as caught:
        sanitize.clean("a\x1b[31m")
    assert "\x1b" not in caught.value.message
