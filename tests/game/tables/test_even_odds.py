"""A table is rolled with even odds in silence only if nothing about it implies other odds."""

import pytest

from tests.game.tables.typed import cautions, check_odds, manuscript, refusal

TOTALS = "Meeting|Total / " + " / ".join(f"Foe {'abcdefghijk'[total - 2]}|{total}" for total in range(2, 13))


def test_words_under_roll_are_refused():
    game = manuscript("Roll|Luck / Even|Fine / Odd|Poor / Natural 1|Disaster", above="Roll a d20.")
    assert "“Even” under “Roll”" in refusal(game)


def test_a_later_column_that_fits_the_dice_above_is_refused():
    assert "under “Total” that may be rolls of 2d6" in refusal(manuscript(TOTALS, above="Roll 2d6."))


@pytest.mark.parametrize(
    "table",
    [
        "Wurf|Farbe / Gerade (2, 4)|weiß / Ungerade (3, 5)|schwarz / 1|rot / 6|blau",
        "Jet|Effet / 01-05|Exploit / sous la cible|Succès / au-dessus|Échec / 96-00|Bévue",
        "Rolagem|Efeito / Total até 3|Falha / Total 4 ou 5|Parcial / Total 6 ou mais|Sucesso",
    ],
)
def test_rolls_partly_in_words_are_named_in_any_language(table):
    assert "has even odds, since first cells such as" in cautions(manuscript(table))


def test_dice_above_that_the_rows_do_not_suit_are_named():
    assert "says to roll d20" in cautions(manuscript("Name|Use / Eel|Food / Toad|Pet / Boot|None", above="Roll a d20."))


@pytest.mark.parametrize(
    ("above", "below"), [("", ""), ("Roll a d6.", ""), ("Each is worth d20 coins.", ""), ("Roll a d20.", "{die=none}")]
)
def test_a_plain_list_has_even_odds_and_no_warning(above, below):
    game = manuscript("Name|Use / Eel|Food / Toad|Pet / 10 ft pole|Prod", above=above, below=below)
    assert cautions(game) == ""
    check_odds(game, {"Eel": 1, "Toad": 1, "10 ft pole": 1})
