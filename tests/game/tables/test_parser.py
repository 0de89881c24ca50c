"""A typed table is rolled with its right odds or refused with the cause, and prints as it was typed."""

import json

import pytest

import publisher
from tests import pages
from tests.game.tables.helpers import (
    cautions,
    check_odds,
    faces,
    manuscript,
    markdown,
    page,
    printed,
    refusal,
    results,
    spreadsheet,
    summary,
)
from tests.support import characters, run, write_files

FOUR = {"Eel": [1], "Toad": [2], "Boot": [3], "Coin": [4]}
BODY = "1|Eel / 2|Toad / 3|Boot / 4|Coin"
MOODS = "Mood|Find / 2|Eel / " + " / ".join(f"{total}|Toad" for total in range(3, 13))
DAY_AND_NIGHT = "Day (d6)|Night (d6)|Meeting / 1-4|1|Nobody / 5-6|2-3|Pedlar / --|4-6|Ghost"


def html(short):
    return "<table>" + "".join(f"<tr><td>{row.replace('|', '<td>')}" for row in short.split(" / ")) + "</table>"


def picking(short, below="", step="{pick: find, from: tables.finds}"):
    steps = f"steps:\n  - {{choose: name, be: \"'Al'\"}}\n  - {step}"
    book = f"# Finds\n{markdown(short)}\n{below}"
    return write_files("game", {"game.yaml": "title: T", "book/1.md": book, "character.yaml": steps})


@pytest.mark.parametrize(
    "table",
    [
        f"| / **d4**|**Find** / {BODY}",
        f"| / Roll|Find / {BODY}",
        f"| / #|Find / {BODY}",
        f"River finds| / d4|Find / {BODY}",
        f"Throw|What / d4|you find / {BODY}",
        "d4|Find / 1|Eel / 2|Toad / d4|Find / 3|Boot / 4|Coin",
        "| / **1**|**Eel** / 2|Toad / 3|Boot / 4|Coin",
        html(f"d4|Find / {BODY}"),
        html(BODY),
        "Roll|Find|| / 1|Eel|3|Boot / 2|Toad|4|Coin",
        "Roll|Find|Roll|Find (more) / 1|Eel|3|Boot / 2|Toad|4|Coin",
        "1|Eel|2|Toad / 3|Boot|4|Coin",
        "Find|d4|Find|d4 / Eel|1|Boot|3 / Toad|2|Coin|4",
        "||| / **d4**|**Find**|**d4**|**Find** / 1|Eel|4|Coin / 2|Toad|–|– / 3|Boot||",
        "d4|Find|d4|Find / 4|Coin|2|Toad / 3|Boot|1|Eel",
        "d4|1|2 / Find|Eel|Toad / d4|3|4 / Find|Boot|Coin",
        "Find|Eel|Toad|Boot|Coin / d4|1|2|3|4",
        "Find|Roll / Boot|3 / Coin|4 / Eel|1 / Toad|2",
        f"1D4 What is in the net|Find / {BODY}",
    ],
)
def test_however_it_is_headed_or_folded_each_result_has_its_face_and_prints_in_place(table):
    game = manuscript(table)
    assert (faces(game, count=60), summary(game)[1:3], summary(game).problems) == (FOUR, ("d4", 4), ())
    typed = table.replace("<table><tr><td>", "").replace("<tr><td>", " / ").replace("<td>", "|")
    rows = [row.split("|") for row in typed.replace("</table>", "").replace("*", "").replace("–", "-").split(" / ")]
    assert printed(game) == [[row for row in rows if any(row)]]


@pytest.mark.parametrize(
    ("table", "names", "has_heads"),
    [
        ("| / **Beast**|**Lair** / Eel|Weir / Toad|Log", {"Eel", "Toad"}, True),
        (html("Beast|Teeth / Eel|30 / Toad|0"), {"Eel", "Toad"}, True),
        (html("Name|Lair / Eel|Weir / Toad|Log"), {"Eel", "Toad"}, True),
        ("| / Eel|30 / Toad|0 / Pike|700", {"Eel", "Toad", "Pike"}, False),
        ("| / **Eel**|Weir / **Toad**|Log", {"Eel", "Toad"}, False),
        ("| / **Eel**|**Weir** / **Toad**|**Log**", {"Eel", "Toad"}, False),
        ("Beast|Teeth|Beast|Teeth / Eel|30|Pike|700 / Toad|0||", {"Eel", "Toad", "Pike"}, True),
        ("||| / Eel|30|Pike|700 / Toad|0|Rat|16", {"Eel", "Toad", "Pike", "Rat"}, False),
        ("Beast|Beast / Eel|Pike / Toad|", {"Eel", "Toad", "Pike"}, True),
    ],
)
def test_a_table_with_no_die_gives_every_row_and_no_head(table, names, has_heads):
    game = manuscript(table)
    assert ({result["name"] for result in results(game, count=50)}, "<thead" in page(game)) == (names, has_heads)


def test_a_first_row_that_may_be_heads_is_named_until_its_author_says():
    table = "| / Beast|Lair / Eel|Weir / Toad|Log"
    assert "heads=yes" in cautions(manuscript(table))
    for below, rows in (("{heads=yes}", 2), ("{heads=no}", 3)):
        assert (summary(game := manuscript(table, below=below)).rows, cautions(game)) == (rows, "")
    assert summary(manuscript("Beast|Lair / Eel|Weir", below="{heads=no}")).rows == 2


@pytest.mark.parametrize(
    "table",
    [
        "Beast|HD (d8)|AC / Rat|1|9 / Wolf|2|7 / Ogre|4|5",
        "HD (d8)|Beast / 1|Rat / 2|Wolf / 4|Ogre",
        "Beast|Bite / Rat|d4 / Wolf|d6 / Ogre|d10",
        "| / 1|Rat / 10|Wolf / 50|Ogre",
    ],
)
def test_numbers_that_do_not_fill_a_die_are_no_rolls(table):
    game = manuscript(table)
    assert (summary(game).die, game.warnings) == (None, ())
    assert printed(game) == [[row.split("|") for row in table.split(" / ") if row != "|"]]
    check_odds(game, {"Rat": 1, "Wolf": 1, "Ogre": 1}, count=150)


def test_a_roll_for_a_whole_row_says_so_where_the_text_asks_for_each_column():
    game = manuscript("d2|Find|Owner / 1|Eel|Monk / 2|Toad|Rat", "Roll a d2 for each column.")
    assert ("column='owner'" in cautions(game), cautions(game, column="owner")) == (True, "")


def test_heads_over_empty_rows_to_write_in_stay_heads():
    game = manuscript("Name|Wounds / | / |")
    assert (printed(game), "<thead" in page(game)) == ([[["Name", "Wounds"], ["", ""], ["", ""]]], True)


def test_no_die_is_printed_that_its_author_did_not_type():
    manuscript("||| / 1|Eel|3|Boot / 2|Toad|4|Coin")
    run("book", "rules.md", "-o", "out.pdf")
    assert "Finds 1 Eel 3 Boot 2 Toad 4 Coin" in pages.texts("out.pdf")[0]


def test_runs_too_wide_for_the_page_are_folded_anew_with_each_result_by_its_roll():
    words = [f"Extraordinarily{letter}" for letter in "abcdefgh"]
    rows = ["|".join(f"{index + 1}|{words[index]}" for index in range(start, 8, 2)) for start in (0, 1)]
    manuscript(" / ".join(["|" * 7, *rows]))
    run("book", "rules.md", "--paper", "a6", "-o", "out.pdf")
    text = pages.texts("out.pdf")[0]
    assert all(f"{number} {word}" in text for number, word in enumerate(words, 1))


def test_a_web_page_parts_the_runs_and_rolls_one_result_of_a_folded_table():
    text = page(manuscript("d4|Find|d4|Find / 1|Eel|3|Boot / 2|Toad|4|Coin"))
    assert text.count(" new-run") == 3
    assert [text.split(name)[0].rpartition('data-totals="')[2][:3] for name in FOUR] == ["1 1", "2 2", "3 3", "4 4"]
    assert "data-totals=" not in page(manuscript("d2|Hair|d2|Eyes / 1|Red|1|Blue / 2|Grey|2|Green"))


@pytest.mark.parametrize(
    ("head", "rolls", "expected"),
    [
        ("d6!", "1-5; 6+", [[1, 2, 3, 4, 5], [7, 8, 9, 10, 11]]),
        ("d6", "1, 3, 5; 2, 4 or 6", [[1, 3, 5], [2, 4, 6]]),
        ("d6", "1-2, 6; 3 to 5", [[1, 2, 6], [3, 4, 5]]),
        ("d6", "⚀⚁; ⚂ ⚃ ⚄ ⚅", [[1, 2], [3, 4, 5, 6]]),
        ("d6", "１–２; ③～⑥", [[1, 2], [3, 4, 5, 6]]),
        ("d6", "(1); 2-6†", [[1], [2, 3, 4, 5, 6]]),
        ("d6", "up to 2; 3 and above", [[1, 2], [3, 4, 5, 6]]),
        ("d6", "less than 3; over 2", [[1, 2], [3, 4, 5, 6]]),
        ("d6", "≤2; >=3", [[1, 2], [3, 4, 5, 6]]),
        ("d6", "2 or less; 3-6+", [[1, 2], [3, 4, 5, 6]]),
        ("1D", "1 & 2; 3 bis 6", [[1, 2], [3, 4, 5, 6]]),
        ("d10", "1-9; 0", [[1, 2, 3, 4, 5, 6, 7, 8, 9], [10]]),
        ("Roll", "1-7; 8-0", [[1, 2, 3, 4, 5, 6, 7], [8, 9, 10]]),
        ("Roll", "0-1; 2-9", [[1, 10], [2, 3, 4, 5, 6, 7, 8, 9]]),
        ("d44", "⚀⚀-⚀⚃; 21-44", [[11, 12, 13, 14], [21, 22, 23, 24, 31, 32, 33, 34, 41, 42, 43, 44]]),
        ("d4 or d6", "1; 2-4", [[1], [2, 3, 4]]),
    ],
)
def test_the_ways_that_books_print_faces(head, rolls, expected):
    first, second = rolls.split("; ")
    game = manuscript(f"{head}|Find / {first}|Eel / {second}|Toad")
    totals_by_name = faces(game)
    assert [
        [total for total in totals_by_name[name] if total < 12 or head == "d44"] for name in ("Eel", "Toad")
    ] == expected
    assert summary(game).problems == ()


@pytest.mark.parametrize(
    ("title", "above", "rolls", "die", "caution"),
    [
        ("Finds", "A bite deals 2d8.", "1-3 4-6", "d6", ""),
        ("Finds", "Roll d8 for the bite, and look below.", "1-3 4-6", "d6", "do not fit the d8"),
        ("Finds", "Use 2d6 here.", "6- 7+", "2d6", "mentions"),
        ("Finds", "A bite deals d12. Roll 2d6.", "6- 7+", "2d6", ""),
        ("Finds", "This takes d4+d8.", "2-6 7-12", "d4+d8", ""),
        ("Finds", "Roll 2d6 and take the lower.", "1-3 4-6", "2d6kl1", ""),
        ("Finds (d4+d8)", "Roll 2d6.", "2-6 7-12", "d4+d8", ""),
        ("Finds (d6)", "", "1-6 7-8 9+", "d6", ""),
        ("Finds", "", "2-10 11-20", "2d10", "first and last"),
        ("Finds", "", "3-10 11-18", "3d6", ""),
        ("Finds", "", "111-366 411-666", "d666", "first and last"),
        ("Finds", "", "001-500 501-000", "d1000", ""),
        ("Finds", "", "1-3 4-7", "d7", ""),
    ],
)
def test_the_die_comes_from_the_words_above_where_it_fits_and_else_from_the_rolls(title, above, rolls, die, caution):
    game = manuscript("Roll|Find / " + " / ".join(f"{roll}|x" for roll in rolls.split()), above, title=title)
    assert (summary(game).die, caution in cautions(game), bool(cautions(game))) == (die, True, bool(caution))


@pytest.mark.parametrize(("title", "above"), [("Finds (d8)", ""), ("Finds", "Roll a d8.")])
def test_a_row_missing_from_the_die_above_is_named(title, above):
    assert "no row for 8 on its d8" in refusal(manuscript("Roll|Find / 1-4|Eel / 5-7|Toad", above, title=title))


def test_a_die_above_rolls_numbers_under_any_head_and_they_keep_that_name():
    game = manuscript("Score|Find / 2-6|Eel / 7-12|Toad", "Roll 2d6.")
    assert (summary(game).die, {result["score"] for result in results(game)}) == ("2d6", {"2–6", "7–12"})


def test_rows_with_no_numbers_follow_the_dice_in_their_title():
    game = manuscript("Find / Eel / Toad / Boot", title="Finds (2d2)")
    assert faces(game) == {"Eel": [2], "Toad": [3], "Boot": [4]}
    assert summary(manuscript("Find / Eel / Toad", title="Finds (2d2)")).die is None


@pytest.mark.parametrize(
    ("table", "above", "words", "attribute", "odds"),
    [
        (DAY_AND_NIGHT, "", ["Day (d6)", "Night (d6)"], "roll=night", {"Nobody": 1, "Pedlar": 2, "Ghost": 3}),
        (DAY_AND_NIGHT, "", ["column='day'"], 'roll="Day (d6)"', {"Nobody": 2, "Pedlar": 1}),
        ("Find|Wet|Dry / Eel|90%|25% / Toad|10%|75%", "", ["“Wet”", "“Dry”"], "roll=Dry", {"Eel": 1, "Toad": 3}),
        ("Find|Low|High / Eel|1-3|1 / Toad|4|2-4", "", ["“Low”", "“High”"], "roll=High", {"Eel": 1, "Toad": 3}),
        ("Roll|Find / 3-|Eel / 4+|Toad", "Roll d4 or d12.", ["d4 or on d12"], "die=d4", {"Eel": 3, "Toad": 1}),
        ("Level|Find / 1-3|Eel / 4|Toad", "", ["rolls of d4", "look up"], "die=d4", {"Eel": 3, "Toad": 1}),
        ("Level|Find / 1-3|Eel / 4|Toad", "", ["die=none"], "die=none", {"Eel": 1, "Toad": 1}),
        (MOODS, "", ["2d6"], "roll=Mood", {"Eel": 1, "Toad": 35}),
        ("Level|Find / 1-3|Eel / 4+|Toad", "", ["no die"], "die=d12", {"Eel": 1, "Toad": 3}),
        ("Find|Level / Eel|1-3 / Toad|4", "", ["“Level”"], "die=d4", {"Eel": 3, "Toad": 1}),
        ("d4+Wits|Find / 3-|Eel / 4+|Toad", "", ["“d4+Wits”", "d4+1"], "die=d4+2", {"Eel": 1, "Toad": 3}),
        ("Roll|Find / 2|Eel / 3|Toad", "", ["from 2 to 3"], "die=d2+1", {"Eel": 1, "Toad": 1}),
        ("Find|Chance / Eel|60% / Toad|20%", "", ["come to 100"], "roll=Chance", {"Eel": 3, "Toad": 1}),
        ("d2|Find|| / 1|Eel|3|gp / 2|Toad|4|gp", "", ["cannot roll 3"], "die=d2", {"Eel": 1, "Toad": 1}),
    ],
)
def test_where_two_readings_fit_it_is_refused_until_its_author_says_which(table, above, words, attribute, odds):
    message = refusal(manuscript(table, above))
    assert [word for word in words if word not in message] == []
    game = manuscript(table, above, f"{{{attribute}}}")
    check_odds(game, odds, count=400)
    assert (game.warnings, cautions(game)) == ((), "")


def test_a_table_that_cannot_be_rolled_is_no_mistake_in_a_book_but_stops_a_pick():
    game = picking(DAY_AND_NIGHT, step="{pick: find, from: tables.finds_night}")
    assert publisher.load_game(game).warnings == ()
    assert {who["find"]["name"] for who in characters("--game", game, "--count", 40)} == {"Nobody", "Pedlar", "Ghost"}
    assert "“Night (d6)”" in run("pregens", "--game", picking(DAY_AND_NIGHT), status=1).stderr
    assert "side by side" in run("pregens", "--game", picking("d2|A|d2|B / 1|a|1|b / 2|c|2|d"), status=1).stderr
    assert "look up" in run("pregens", "--game", picking("Level|Find / 1-3|Eel / 4|Toad"), status=1).stderr
    for table in ("Level|Find / 1-3|Eel / 4+|Toad", "Level|Find / 1|Eel / 3-4|Toad", "Find|Level / Eel|1-3 / Toad|4"):
        assert {who["find"]["name"] for who in characters("--game", picking(table))} == {"Eel", "Toad"}


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("d2|Kind|d2|Find / 1|Wet|1|Eel / ||2|Toad / 2|Dry|1|Boot / ||2|Coin", "a roll for each"),
        ("Roll|Find|| / 1|Eel|3|Boot / 2|Toad|3|Coin / |Worm|4|Key", "neither go on"),
        ("|1|2 / 1|Eel|Toad / 2|Boot|Coin", "a whole row or for one cell"),
        ("| / 1. Eel|3. Boot / 2. Toad|4. Coin", "in the same cells"),
        ("Card|Find / Ace|Eel / 2-5|Toad / 6-10|Boot / Jack|Coin", "has ranges"),
        ("d4|Find / |Eel / 2-4|Toad", "has no roll"),
        ("d4|Find / 3-1|Eel / 4|Toad", "backwards"),
        ("d4|Find / 1/3|Eel / 2, 4|Toad", "do not follow"),
        ("d6!|Find / 1-5|Eel / 6|Toad / 7+|Boot", "cannot roll 6"),
        ("Min|Max|Find / 1|2|Eel / 4|6|Toad", "no row for 3"),
        ("|".join(["d2|x"] * 21) + " / " + "|".join(["1-2|y"] * 21), "more than 20"),
    ],
    ids=lambda value: value[:30],
)
def test_a_reading_that_leaves_a_cell_over_is_refused(table, words):
    assert words in refusal(manuscript(table))


@pytest.mark.parametrize(
    ("attribute", "words"),
    [("die=six", "not a dice"), ("roll=Fnd", "“Find”"), ("roll=Find", "neither"), ("heads=1st", "yes")],
)
def test_a_wrong_attribute_is_named(attribute, words):
    game = manuscript(f"d4|Find / {BODY}", below=f"{{{attribute}}}")
    assert (len(game.warnings), words in refusal(game)) == (1, True)


@pytest.mark.parametrize(
    "table",
    [
        "Find|Odds / Eel|75% / Toad|25%",
        "Find|Odds / Eel|60 % / Toad|20 % / Boot|",
        "Find|Odds / Eel|3 / Toad| / Boot|–",
        "Odds|Find / 1|Toad / 3|Eel",
        "Find|Share / Eel|74.5% / Toad|24.5%",
        "%|Find / 25|Toad / 75|Eel",
        "#|Find|Chance / 1|Eel|75% / 2|Toad|25%",
        "D%|Find / 01-75%|Eel / 76-100%|Toad",
        "Find|Chance / Eel|3 in 4 / Toad|1/4",
        "Find|Chance / Eel|01-75 / Toad|76-00",
        "%|Find / 01-75|Eel / 76-00|Toad",
        "Low|High|Find / 1|15|Eel / 16|20|Toad",
        "Find|Min roll|Max roll / Eel|1|3 / Toad|4|",
        "From|To|Find / 0|74|Eel / 75|99|Toad",
    ],
)
@pytest.mark.parametrize("is_a_spreadsheet", [False, True])
def test_percentages_and_low_and_high_columns_are_the_odds(table, is_a_spreadsheet):
    game = spreadsheet(table.replace("|", ",").replace(" / ", "\n")) if is_a_spreadsheet else manuscript(table)
    check_odds(game, {"Eel": 3, "Toad": 1}, count=300)
    assert (cautions(game), results(game)[0].keys() - {"id", "roll", "name", "text", "find"}) == ("", set())


@pytest.mark.parametrize(("head", "language"), [("Weight", "en"), ("Frequency", "de"), ("Gewicht", "de")])
def test_a_column_that_may_be_weights_is_named_by_the_roll(head, language):
    game = spreadsheet(f"Name,{head},Cost\nEel,9,1\nToad,1,2\n", language)
    assert (f"column='{head.lower()}'" in cautions(game), game.warnings) == (True, ())
    check_odds(game, {"Eel": 1, "Toad": 1}, count=200)
    check_odds(game, {"Eel": 9, "Toad": 1}, count=200, column=head)
    assert cautions(game, column=head) == ""
    assert "holds weights" in refusal(game, column=head, die="d6")


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("Find|Weight (lb) / Eel|9 / Toad|1", ""),
        ("Find|Weight / Eel|light / Toad|heavy", ""),
        ("Find|Odds / Eel|often / Toad|seldom", "no numbers"),
        ("Find|Slime / Eel|90% / Toad|40%", "same chance"),
        ("Level|Find|Locks / 1|Eel|25% / 2|Toad|75%", "same chance"),
        ("Find|Locks|Climb / Eel|25%|80% / Toad|75%|90%", "same chance"),
        ("#|Find|Weight / 1|Eel|9 / 2|Toad|1", "same chance"),
        ("||| / 1|Eel|40|gp / 2|Toad|15|gp", "from “40” down"),
        ("#|Find / 21|Eel / 22|Toad", "numbered from 21"),
        ("#|Find / 0|Eel / 1|Toad", ""),
        ("d2|1|2 / 1|Eel|Toad / 2|Toad|Eel", "whole row"),
    ],
)
def test_a_roll_says_when_even_odds_may_be_wrong(table, words):
    game = manuscript(table)
    check_odds(game, {"Eel": 1, "Toad": 1}, count=100)
    assert (words in cautions(game), bool(cautions(game))) == (True, bool(words))


@pytest.mark.parametrize(
    ("corner", "title", "die"), [("d2/d4", "Finds", "d2/d4"), ("d44", "Finds", "d44"), ("", "Finds (d44)", "d44")]
)
def test_a_grid_gives_each_cell_by_two_dice(corner, title, die):
    first, second = ("1", "2") if "d2" in corner else ("1-2", "3-4")
    game = manuscript(f"{corner}|1-3|4 / {first}|Eel|Toad / {second}|Boot|Coin", title=title)
    check_odds(game, {"Eel": 3, "Toad": 1, "Boot": 3, "Coin": 1})
    assert (summary(game).die, "several dice" in refusal(game, die="d6")) == (die, True)
    assert faces(game, f"{die} finds" if die == "d44" else "finds")["Coin"] in ([24], [34, 44])


def test_another_die_is_rolled_when_one_is_asked_for():
    game = manuscript("d6|Find / 1-3|Eel / 4-5|Toad / 6|Boot", title="Finds (d6)")
    assert faces(game, "d4 finds") == faces(game, "finds (1d4)") == {"Eel": [1, 2, 3], "Toad": [4]}
    assert faces(game, die="d2+4") == {"Toad": [5], "Boot": [6]}
    assert results(game, "Finds (d6)") == results(game, "d6 finds") == results(game)
    assert faces(game, "d8 finds")["Boot"] == [6, 7, 8]
    assert "Drop one" in refusal(game, "d4 finds", die="d2")
    assert "more than one" in refusal(game, "d4 finds d2")
    assert "not a dice roll" in refusal(game, die="four")
    assert "for a table" in refusal(game, "3d6", die="d4")
    assert "Did you mean “finds”" in refusal(game, "fnds", die="d4")
    assert run("roll", "d2+4", "finds", "--game", "rules.md", "--seed", 1).stdout[0] in "56"


def test_a_die_that_is_asked_for_serves_tables_that_have_none_or_the_wrong_one():
    assert faces(manuscript("Find / Eel / Toad / Boot"), die="d2") == {"Eel": [1], "Toad": [2]}
    assert faces(manuscript("d4+Wits|Find / 3-|Eel / 4+|Toad"), die="d4+1") == {"Eel": [2, 3], "Toad": [4, 5]}
    assert faces(manuscript("Find|Level / Eel|1 / Toad|2-3"), die="d3") == {"Eel": [1], "Toad": [2, 3]}
    game = manuscript("d2|Find / 1-2|Eel / 3|Toad")
    assert faces(game, die="d2+1") == {"Eel": [2], "Toad": [3]}
    assert "cannot roll 3" in refusal(game, die="d2")
    assert "two rows" in refusal(manuscript("d4|Find / 1-2|Eel / 2-4|Toad"), die="d2")


def test_a_column_is_named_to_roll_by_it_or_to_get_only_it():
    game = manuscript(DAY_AND_NIGHT)
    assert faces(game, column="Night") == {"Nobody": [1], "Pedlar": [2, 3], "Ghost": [4, 5, 6]}
    assert faces(game, column="day", die="d2") == {"Nobody": [1, 2]}
    assert "day, night" in refusal(game, column="Meeting")
    game = manuscript("Find|Minor|Major / Eel|00-89|1 / Toad|90-99|2+ / Boot|–|–")
    assert faces(game, column="minor", count=900)["Eel"][-2:] == [89, 100]
    assert faces(game, column="major", die="d3") == {"Eel": [1], "Toad": [2, 3]}
    assert "show no die" in refusal(game, column="major")
    game = manuscript("d2|Find|Built by / 1|Eel|Monks / 2|Toad|Rats")
    assert faces(game, column="built by") == {"Monks": [1], "Rats": [2]}
    assert faces(game, column="d2") == {"Eel": [1], "Toad": [2]}
    assert "“Built by”" in refusal(game, column="bilt by")


def test_tables_side_by_side_are_each_rolled_in_a_spreadsheet_too():
    game = spreadsheet("d2,Name,d4,Eyes\n1,Al,1-3,Grey\n2,Bo,4,Green\n")
    assert {(result["name_1"]["name"], result["eyes"]["name"]) for result in results(game)} == {
        (name, eyes) for name in ("Al", "Bo") for eyes in ("Grey", "Green")
    }
    assert faces(game, column="eyes") == faces(game, "finds_eyes") == {"Grey": [1, 2, 3], "Green": [4]}
    assert "column='name'" in refusal(game, die="d2")
    twins = manuscript("d2|Gem|d2|Gem / 1|Jet|1|Opal / 2|Jade|2|Ruby")
    assert [faces(twins, column=f"gem_{number}").keys() for number in (1, 2)] == [{"Jet", "Jade"}, {"Opal", "Ruby"}]


GOODS = "\n\n## Cargo {#hold}\n" + markdown("d2|Goods / 1|tar / 2|rope") + "\n\n^goods\n"


@pytest.mark.parametrize(
    ("cell", "gives"),
    [
        ("A **crate** of `dice: [[rules#^goods]]`", "A crate of {}"),
        ("`dice: [[rules#^goods]]`", "{}"),
        ("[](#cargo), {1} *dry*", "{}, {{1}} dry"),
        ("Roll on [Cargo](#hold).", "Roll on Cargo ({})."),
        ("[[Cargo]]", "Cargo ({})"),
        ("[[other#Cargo\\|More]]", "More (salt)"),
        ("[more](other.md)", "more (salt)"),
        ("See [the book](#book)", "See the book"),
        ("[Cargo](https://example.org/#cargo)", "Cargo"),
    ],
)
def test_a_link_to_a_roll_table_in_a_result_is_rolled(cell, gives):
    manuscript(f"d2|Find / 1-2|{cell}", below=GOODS)
    other = "# Other\n## Cargo\n" + markdown("d2|Goods / 1-2|salt") if "other" in cell else "# Other"
    game = publisher.load_manuscript(["rules.md", write_files(".", {"other.md": other}) / "other.md"])
    assert faces(game, count=30).keys() == {gives.format(goods) for goods in ("tar", "rope")}


def test_a_step_rolls_a_link_and_a_party_file_keeps_the_result():
    game = picking("d2|Find|Worth / 1-2|`dice: [[1#^goods]]`|5", GOODS)
    rolled = characters("--game", game, "--count", 12, "--seed", 1, "--save", "party.yaml")
    assert {who["find"]["name"] for who in rolled} == {"tar", "rope"}
    assert [who["find"] for who in characters("party.yaml", command="sheet")] == [who["find"] for who in rolled]
    assert results(game)[0]["worth"] == 5


def test_a_link_to_a_broken_table_is_refused_and_one_in_a_plain_list_is_only_a_link():
    assert "no row for 2" in refusal(manuscript("d2|Find / 1-2|[](#cargo)", below=GOODS.replace("|2|rope|", "")))
    assert results(manuscript("Find|See / Crate|[Cargo](#cargo)", below=GOODS))[0]["see"] == "Cargo"


def test_tables_lists_each_as_it_was_understood():
    manuscript(f"d4|Find / {BODY}", below="\n## Roads\n" + markdown("Level|Road / 1-3|Mud / 4+|Stone"))
    write_files(".", {"tables/gear.csv": "name,cost\nRope,5\n"})
    listed = json.loads(run("tables", "--format", "json").stdout)["tables"]
    assert [tuple(table[key] for key in ("id", "die", "rows", "file", "line")) for table in listed] == [
        ("finds", "d4", 4, "rules.md", 5),
        ("roads", None, 2, "rules.md", 13),
        ("gear", None, 1, "tables/gear.csv", 1),
    ]
    assert [len(table["problems"]) for table in listed] == [0, 1, 0]
    result = run("tables", "--game", "rules.md")
    assert result.stdout.splitlines()[:3] == [
        "Table  Die  Rows  Where              Columns",
        "finds  d4      4  rules.md:5         find",
        "roads  -       2  rules.md:13        road, level",
    ]
    assert "rules.md:13: Note: The table “roads” has ranges" in result.stderr


def test_tables_serves_a_game_and_a_book_with_none():
    assert "mishaps" in run("tables").stdout
    write_files(".", {"rules.md": "# Eels\nNo tables."})
    assert run("tables").stdout == "Eels has no tables.\n"
