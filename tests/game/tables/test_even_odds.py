"""A table is rolled with even odds in silence only if nothing about it implies other odds."""

import pytest

from tests.game.tables.helpers import cautions, check_odds, manuscript, refusal, results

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
    assert "names d20" in cautions(manuscript("Name|Use / Eel|Food / Toad|Pet / Boot|None", above="Roll a d20."))


@pytest.mark.parametrize(
    ("above", "below"), [("", ""), ("Roll a d6.", ""), ("Each is worth d20 coins.", ""), ("Roll a d20.", "{die=none}")]
)
def test_a_plain_list_has_even_odds_and_no_warning(above, below):
    game = manuscript("Name|Use / Eel|Food / Toad|Pet / 10 ft pole|Prod", above=above, below=below)
    assert cautions(game) == ""
    check_odds(game, {"Eel": 1, "Toad": 1, "10 ft pole": 1})


def numbered(head, first, last):
    return f"{head}|Beast / " + " / ".join(f"{roll}|Beast {roll}" for roll in range(first, last + 1))


@pytest.mark.parametrize(("first", "last"), [(0, 13), (1, 20)])
def test_dice_that_are_only_mentioned_over_rolls_that_do_not_fit_them_are_named(first, last):
    assert "2d6" in cautions(manuscript(numbered("Roll", first, last), above="2d6 plus the terrain's modifier."))


def test_a_die_in_another_language_is_refused_unless_it_has_a_face_for_each_row():
    assert "may be dice in another language" in refusal(manuscript(numbered("1W6", 0, 7)))
    check_odds(manuscript(numbered("W4", 1, 4)), {f"Beast {roll}": 1 for roll in range(1, 5)})


def test_struck_words_are_marked_in_a_result():
    [result] = results(manuscript("Name|Price / Eel|~~5~~ 10 coins"), count=1)
    assert result["price"] == "~~5~~ 10 coins"


def test_a_list_of_modifiers_does_not_part_a_table_from_its_dice():
    assert "2d6" in cautions(manuscript(numbered("Roll", 1, 20), above="Roll 2d6.\n\n- In a forest, add 8."))
