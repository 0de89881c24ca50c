"""A table is rolled with even odds in silence only if nothing about it implies other odds."""

from pathlib import Path

import pytest

from tests.game.tables.helpers import cautions, check_odds, manuscript, page, refusal, results, spreadsheet
from tests.support import run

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
        "Jet|Portée / D6|Départ / 1|Courte / $2-4$|Moyenne / $5-6$|Longue",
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


def test_sentences_with_numbers_in_them_are_not_taken_for_rolls():
    assert cautions(manuscript("Surge|Cure / You are deaf for 1 day.|Rest / You glow for 2 hours.|Dark")) == ""


def test_an_oracle_with_rolls_along_its_rows_is_refused():
    game = manuscript("Question|No|Maybe|Yes / Likely|1-10|11-30|31-100 / Unlikely|1-70|71-90|91-100")
    assert "a run of rolls along each row" in refusal(game)


def test_a_roll_by_one_column_of_ranges_gives_only_the_result():
    game = manuscript("Friendly|Hostile|Response / -|1-2|Flight / 1-5|3|Peace / 6|4-6|Attack")
    check_odds(game, {"Flight": 2, "Peace": 1, "Attack": 3}, column="hostile", die="d6")


def test_a_result_of_yes_is_printed_once():
    manuscript("d2|Result / 1|Yes / 2|Yes")
    assert run("roll", "finds", "--game", "rules.md").stdout.split()[1:] == ["Yes"]


def test_a_dice_roller_link_needs_no_hash():
    game = manuscript("d2|Find / 1-2|`dice: [[rules^foes]]`", below="\n## Foes\n\n|d2|Foe|\n|-|-|\n|1-2|Eel|\n^foes")
    assert [result["name"] for result in results(game, count=2)] == ["Eel", "Eel"]


@pytest.mark.parametrize("typed", ["`dice:d10|noparens|avg`", "$2-4$", "{2d6*10}"])
def test_dice_in_another_tools_syntax_are_named(typed):
    manuscript("d2|Find / 1-2|Eel", above=f"It moves {typed} paces.")
    assert "prints as typed" in run("check", "rules.md").stderr


def test_a_roll_for_one_of_several_lists_skips_its_empty_cells():
    game = manuscript("Folk|Weather / Smith|Sun / Reeve|Rain / Monk| / Thief| ")
    check_odds(game, {"Sun": 1, "Rain": 1}, column="weather")


def test_true_and_false_are_results_as_they_were_typed():
    game = manuscript("d2|Rumour|Truth / 1|Gold|True / 2|Ghosts|False")
    assert {(result["name"], result["truth"]) for result in results(game)} == {("Gold", "True"), ("Ghosts", "False")}


def test_a_link_with_no_words_and_no_table_is_not_a_blank_result():
    game = manuscript("d2|Find / 1-2|`dice: [[Hoards#^gems]]`")
    assert results(game, count=1)[0]["name"] == "Hoards#^gems"


@pytest.mark.parametrize(
    ("above", "is_named"),
    [
        ("Wirf 2d4, der kleinere zählt.", True),
        ("Es kommen 2d4 Wölfe. Das Wetter folgt.", False),
        ("Wirf 1d4 für 2d4 Tage.", False),
    ],
)
def test_several_of_a_tables_die_just_above_it_are_named_in_any_language(above, is_named):
    game = manuscript("d4|Wetter / 1|Sonne / 2|Wind / 3|Regen / 4|Schnee", above=above)
    assert ("the text above it says “2d4”" in cautions(game)) == is_named


@pytest.mark.parametrize(("head", "dice"), [("1d4", "2d4"), ("d4", "2W4"), ("W4", "2d4")])
def test_several_of_a_tables_die_are_named_however_each_is_spelt(head, dice):
    above = f"Wirf {dice}, der kleinere zählt."
    rows = "".join(f"|{number}|Wetter {number}|\n" for number in range(1, 5))
    Path("de.md").write_text(f"---\nlanguage: de\n---\n## Wetter\n{above}\n\n|{head}|Wetter|\n|-|-|\n{rows}", "utf-8")
    assert f"the text above it says “{dice}”" in run("roll", "wetter", "--game", "de.md").stderr


def test_the_cure_for_two_dice_that_fit_gives_the_odds_of_the_text():
    table, above = "d2|Size / 1|Farm / 2|Town", "Roll 2d2 and use the lowest."
    assert "{die=2d2kl1}" in refusal(manuscript(table, above=above))
    check_odds(manuscript(table, above=above, below="{die=2d2kl1}"), {"Farm": 3, "Town": 1})


@pytest.mark.parametrize("rolls", [("1-3", "3-5", "6"), ("1", "2", "2-2"), ("1-2", "5-6", "2-4")])
def test_ranges_that_overlap_under_an_unknown_head_are_named(rolls):
    table = "Augen|Tier / " + " / ".join(f"{roll}|Aal {roll}" for roll in rolls)
    assert "overlap or are out of order" in cautions(manuscript(table))


def test_dice_in_another_language_above_a_list_are_named():
    table = "Tier|Laune / Aal|satt / Lurch|müde"
    assert "“2W6” above it may be dice in another language" in cautions(manuscript(table, above="Wirf 2W6."))
    assert cautions(manuscript(table, above="Each pen is 2x4 paces.")) == ""


def test_a_subheading_among_the_rows_is_named():
    assert "“Boats”" in cautions(manuscript("Ware|Cost / Net|2 / **Boats**| / Punt|9"))
    assert "“Boats”" in cautions(spreadsheet("Name,Cost,Load\nNet,2,1\nBoats,,\nPunt,9,5\n"))


@pytest.mark.parametrize("table", ["Ware|Note / Net| / Punt|Leaks", "Ware|Cost|Load / Air|-|- / Punt|9|5"])
def test_a_row_with_little_to_say_is_no_subheading(table):
    assert cautions(manuscript(table)) == ""


@pytest.mark.parametrize(("language", "dice"), [("ru", "2к4"), ("ru", "2Д4"), ("uk", "2к4"), ("uk", "2d4")])
def test_each_of_a_languages_die_letters_is_read(language, dice):
    game = manuscript(f"{dice}|Зверь / 2-3|Угорь / 4-8|Жаба", language=language)
    check_odds(game, {"Угорь": 3, "Жаба": 13})
    assert (cautions(game), dice in page(game), len(results(game, dice, count=2))) == ("", True, 2)
