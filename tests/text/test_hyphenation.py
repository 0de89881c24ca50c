import pyphen
import pytest

from publisher.text.hyphenation import hyphenator

WORDS = {
    "en_GB": "Extraordinary consequences whispering underground magistrate encumbrance retarget catastrophe",
    "fr": "éléphantesque aventurières souterrain malédiction bibliothèque",
    "pl": "niebezpieczeństwo czarnoksiężnik podziemia skarbiec",
    "ru": "приключение подземелье заклинание сокровище",
    "es": "murciélago encantamiento mazmorra subterráneo",
}


@pytest.mark.parametrize("language", WORDS)
def test_words_break_where_pyphen_breaks_them(language):
    ours, theirs = hyphenator(language), pyphen.Pyphen(lang=language, left=3, right=3)
    points = {word: ours(word) for word in WORDS[language].split()}
    assert points == {word: theirs.positions(word) for word in points}
    assert all(points.values())
