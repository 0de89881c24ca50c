"""Text on a fill is reversed by one rule, in a book, on its cover and in its style sheet."""

import pytest

from publisher.layout.book.covers.colours import CoverStyles
from publisher.layout.contrast import ink_on
from publisher.layout.frame import BLACK, WHITE
from publisher.layout.styles import Styles, parse_hex
from tests.build.sample_books import manuscript


@pytest.mark.parametrize(("fill", "name"), [("#222222", "paper"), ("#686868", "paper"), ("#808080", "text")])
def test_pages_covers_and_style_sheets_agree(fill, name):
    styles, expected = Styles(manuscript("Wet.").theme), WHITE if name == "paper" else BLACK
    assert styles.text("body", 10).readable_on(parse_hex(fill)).colour == expected
    assert styles.on_fill(parse_hex(fill)).colour("text") == expected
    assert CoverStyles(styles, parse_hex(fill)).colour("text") == expected
    assert styles.ink_name_on("text", fill) == name


def test_the_first_colour_that_shows_is_kept():
    navy, gold = (0, 0, 0.4), (1, 0.8, 0.2)
    assert ink_on(BLACK, navy, gold) == gold
