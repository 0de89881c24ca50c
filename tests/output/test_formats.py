"""The table of formats agrees with the code that builds them."""

from pathlib import Path

import pytest

from publisher.build.editions import SCREEN_EDITIONS
from publisher.output.checksum import has_valid_checksum
from publisher.output.formats import BOOK_FORMATS, FORMATS, default_suffix
from tests.game.tiny import tiny
from tests.support import run


def test_every_format_of_the_book_has_a_builder():
    assert set(BOOK_FORMATS) == {"pdf", *SCREEN_EDITIONS}


@pytest.mark.parametrize("format", BOOK_FORMATS)
def test_an_edition_is_chosen_by_its_name_or_by_its_suffix(format):
    suffix = default_suffix(format)
    run("book", "--game", tiny(), "--format", format)
    run("book", "--game", "tiny", "-o", f"named{suffix}")
    data = Path(f"named{suffix}").read_bytes()
    assert data == Path(f"build/tiny-book{suffix}").read_bytes()
    assert has_valid_checksum(data) == FORMATS[format].has_checksum
