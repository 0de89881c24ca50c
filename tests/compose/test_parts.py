"""Which titles make a part of a book."""

import pytest

from publisher.compose.book.outline import CHAPTER, Heading, nest_sections
from publisher.document.prose import Section
from publisher.locale.conventions import conventions_for


@pytest.mark.parametrize(("title", "role"), [("Teil Zwei", "part"), ("Part Twelve", "part"), ("Teil Mehr", "chapter")])
def test_a_parts_number_is_spelt_in_the_books_language_or_in_english(title, role):
    german = conventions_for("de")._replace(number_words=("eins", "zwei"))
    *_, section = nest_sections([Heading(1, Section(None, "minor", title, ()))], CHAPTER, german)
    assert section.role == role
