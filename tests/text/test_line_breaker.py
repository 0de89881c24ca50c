"""Any text, at any width."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from publisher.layout.frame import PARAGRAPH
from publisher.layout.paragraph import ParagraphShape, Typesetter
from publisher.layout.styles import Styles
from publisher.text.font_library import FontLibrary
from tests import pages

PARTS = [*"abfilWA1-/—’(★", "\xad", "о\u0301", "🎲", "station"]
TEXTS = st.lists(st.lists(st.sampled_from(PARTS), min_size=1, max_size=14).map("".join), min_size=1, max_size=40)


@cache
def typesetter():
    game = pages.game("minidnd")
    return Typesetter(Styles(game.theme), FontLibrary(game.theme.fonts), game.conventions)


@given(TEXTS.map(" ".join), st.floats(30, 400), st.sampled_from(["left", "right", "centre", "justify"]))
def test_lines_hold_every_letter_and_never_overflow(text, width, align):
    setter = typesetter()
    runs = [run for line in setter.lines(text, setter.styles.text("body", 10), width, align) for run in line.runs]
    assert pages.squeezed("".join(run.text for run in runs)) == pages.squeezed(text.replace("\xad", ""))
    for run in runs:
        assert not run.text.startswith("\u0301")
        reach = run.font.width(run.text) * run.size + run.word_spacing * run.text.count(" ")
        # A word that is cut loses its kerning there.
        assert -1.5 < run.x <= run.x + reach < width + 1.5


@pytest.mark.parametrize("notation", ["1d8 + 4", "DC 14", "12 HP", "5 ft."])
@pytest.mark.parametrize("align", ["left", "justify"])
def test_prose_keeps_a_sum_or_a_number_and_its_abbreviation_on_one_line(notation, align):
    setter = typesetter()
    for width in range(120, 200, 4):
        text = f"The eel bites hard for all of {notation} and then it swims away to its hole."
        lines = setter.prose(text, setter.styles.text("body", 10), ParagraphShape(width), align, PARAGRAPH)
        assert any(notation in "".join(line.words()) for line in lines)
