"""Any text, at any width."""

from functools import cache

from hypothesis import given
from hypothesis import strategies as st

from publisher.layout.paragraph import Typesetter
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
