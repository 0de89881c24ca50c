"""In a spreadsheet the game's language decides the numbers, and no row is dropped without a warning."""

import pytest

import publisher
from tests.game.tables.helpers import (
    cautions,
    check_odds,
    faces,
    full_message,
    printed,
    refusal,
    results,
    spreadsheet,
    summary,
)
from tests.support import run, write_files

WHOLE = {"book/1.md": "# Finds\n{% table finds %}"}


def names(game):
    return {result["name"] for result in results(game, count=80)}


@pytest.mark.parametrize(
    ("language", "typed", "number"),
    [
        ("en", "1,200", 1200),
        ("en", "1.200", 1.2),
        ("en", "-1,200.5", -1200.5),
        ("en", "1,5", "1,5"),
        ("ja", "１．５", 1.5),
        ("de", "1,200", 1.2),
        ("de", "1.200", 1200),
        ("de", "1.200,50 €", 1200.5),
        ("fr", "1 200,5", 1200.5),
        ("de-CH", "1'200", 1200),
    ],
)
@pytest.mark.parametrize("beside", ["1,2", "1.5"])
def test_the_language_decides_a_number_whatever_is_beside_it_and_it_prints_as_typed(language, typed, number, beside):
    game = spreadsheet(f'Name,Levels,Price\nSword,"{beside}","{typed}"\n', language, **WHOLE)
    assert results(game, count=1)[0]["price"] == number
    if beside == "1,2":
        assert printed(game)[0][1][2].replace("−", "-") == typed


def test_a_decimal_comma_from_a_foreign_spreadsheet_is_named():
    (warning,) = spreadsheet("d4;Name;Load\n1,2;Rope;3\n3,4;Wax;0,5\n").warnings
    assert (warning.place.line, "“0,5”" in warning.message) == (3, True)
    assert spreadsheet("Name;Load\nRope;1,200\n").warnings == ()


@pytest.mark.parametrize(
    "lines",
    [
        ["Name", "Rope", "Rations, iron", "Torch", "Oil, flask"],
        ["Find", "Rope", "Rations, iron", "Oil, flask"],
        ["Find", "1,000 nails", "Rope", "Oil, flask"],
        ["Name", "Rations, iron", "Coins, 5", "Arrows, 20"],
        ["Find", "Rope; frayed", "Oil; flask", "Sack"],
    ],
)
def test_a_list_with_commas_in_it_keeps_every_row(lines):
    game = spreadsheet("\r\n".join(lines))
    assert (names(game), game.warnings) == (set(lines[1:]), ())


@pytest.mark.parametrize(
    "data", ["Name\nRope\nRations,iron\nOil,flask\n", "Find\nRope\nRations,iron\nTorch\nOil,flask\n"]
)
def test_rows_that_may_be_a_title_or_a_list_are_refused(data):
    with pytest.raises(publisher.UserError, match=r"finds\.csv:3: This row has more cells.*a title"):
        spreadsheet(data)


@pytest.mark.parametrize(
    ("data", "lines"),
    [
        ("My finds\nBeast,Lair\nEel,Weir\nToad,Log\n", [1]),
        ("My finds\nBeast, Teeth\nEel, 30\nToad, 0\n", [1]),
        ("My finds,\nby Sam,\n,\nBeast,Lair\nEel,Weir\nToad,\n", [1, 2]),
        ("Version 2,by Sam\n\nBeast,Lair,Teeth\nEel,Weir,30\nToad,Log,0\n", [1]),
        ("Pike,700\nEel,30\nToad,0\n", [1]),
        ("Pike\nEel\nToad\n", [1]),
        ("Beast,1,2\nEel,a,b\nToad,c,d\n", []),
        (",Beast\n1,Eel\n2,Toad\n", []),
        ("1,Eel\n2,Toad\n", []),
    ],
)
def test_each_line_that_is_not_a_row_is_named_by_the_roll(data, lines):
    game = spreadsheet(data)
    rolls = publisher.roll_on("finds", game)
    assert (names(game), [warning.place.line for warning in rolls.warnings]) == ({"Eel", "Toad"}, lines)
    assert all("row" in warning.message for warning in rolls.warnings)


@pytest.mark.parametrize(
    ("row", "words"), [("Rope, 50 ft,5", "more cells than"), ('"Rope 50 ft,5', "does not end with one")]
)
def test_a_manuscript_prints_every_row_of_a_broken_spreadsheet_and_names_the_broken_one(row, words):
    write_files(".", {"rules.md": "# Gear\n![[finds.csv]]", "tables/finds.csv": f"name,cost\nWax,1\n{row}\nOil,2\n"})
    game = publisher.load_manuscript("rules.md")
    (table,) = printed(game)
    assert ([cells[0][-3:] for cells in table[1::2]], "50 ft" in "".join(table[2])) == (["Wax", "Oil"], True)
    assert [(warning.place.line, words in warning.message) for warning in game.warnings] == [(3, True)]
    assert words in refusal(game)


@pytest.mark.parametrize(
    "date", ["03-Jan", "Jan-03", "01. Mrz", "3-janv.", "1/3/2027", "2027-01-03", "1月3日", "01.03."]
)
@pytest.mark.parametrize(("head", "last"), [("Wurf", "6"), ("Range", "6"), ("Wurf", "{}"), ("Throw", "{}")])
def test_ranges_that_became_dates_are_refused(date, head, last):
    with pytest.raises(publisher.UserError, match="a date"):
        publisher.roll_on("finds", spreadsheet(f"{head};Name\n{date};Eel\n{last.format(date)};Toad\n"))


@pytest.mark.parametrize("date", ["3 Jan", "46025"])
def test_under_a_die_less_is_proof_of_a_date(date):
    with pytest.raises(publisher.UserError, match=r"finds\.csv:2: .* is a date"):
        spreadsheet(f"Name,d6\nEel,{date}\nToad,4-6\n")


@pytest.mark.parametrize("data", ["Date,Name\n3-Jan,Eel\n4-May,Toad", "Name,Feast\nEel,3-Jan\nToad,4-May"])
def test_dates_that_are_meant_are_left_alone(data):
    assert (summary(game := spreadsheet(data)).problems, game.warnings) == ((), ())


@pytest.mark.parametrize(
    ("language", "word", "encoding", "read_as", "named"),
    [
        ("zh", "长剑", "gbk", "长剑", "gb18030"),
        ("zh-TW", "長劍", "big5", "長劍", "cp950"),
        ("en", "Épée", "cp1252", "Épée", "cp1252"),
        ("en", "Meč", "cp1250", "Meè", "cp1252"),
        ("en", "Thief’s", "mac_roman", "ThiefÕs", "cp1252"),
    ],
)
def test_a_file_that_is_not_unicode_is_named_with_a_word_as_it_was_read(language, word, encoding, read_as, named):
    game = spreadsheet(f"name,cost\nRope,1\n{word},5\n".encode(encoding), language)
    assert (read_as in names(game), f"as {named}, which gives “{read_as}”" in cautions(game)) == (True, True)
    assert f"finds.csv:3: Warning: {game.warnings[0].message}" in run("roll", "finds", "--game", "game").stderr


def test_markdown_that_is_not_unicode_is_named_too():
    write_files(".", {"rules.md": "# Gear\n\nAn épée.".encode("cp1252")})
    assert "“épée.”" in full_message(*publisher.load_manuscript("rules.md").book_text.warnings)


def test_check_reads_a_spreadsheet_in_the_games_own_encoding():
    spreadsheet("name\nDługi miecz\nŁódź\n".encode("cp1250"), "pl", **WHOLE)
    assert run("check", "--game", "game").stderr.count("Warning") == 1
    spreadsheet("name\nRope\nחבל\n".encode("cp1255"), "he")
    assert "finds.csv:3: No font" in run("check", "--game", "game", status=1).stderr


def test_a_spreadsheet_is_folded_and_has_digit_dice_as_markdown_does():
    game = spreadsheet("d4,Find,,d4,Find\n1,Eel,,3,Boot\n2,Toad,,4,Coin\n")
    assert faces(game) == {"Eel": [1], "Toad": [2], "Boot": [3], "Coin": [4]}
    pairs = [f"{first},{second}" for first in "1234" for second in "1234"]
    game = spreadsheet("d4,d4,Find\n" + "".join(f"{pair},x{pair[::2]}\n" for pair in pairs))
    assert faces(game) == {f"x{pair[::2]}": [int(pair[::2])] for pair in pairs}


@pytest.mark.parametrize("data", ["Find,d4,Cost\nEel,1-3,5\nToad,4,6", "Low,High,Find\n1,3,Eel\n4,4,Toad"])
def test_it_prints_with_its_columns_in_their_order(data):
    assert printed(spreadsheet(data, **WHOLE)) == [[line.split(",") for line in data.split("\n")]]


def test_yaml_gives_it_the_die_that_it_lacks():
    die = {"tables/more.yaml": "finds: {die: d4}"}
    for data in ("Level,Name\n1-3,Eel\n4+,Toad", "Roll,Name\n3-,Eel\n4+,Toad"):
        check_odds(game := spreadsheet(data, **die), {"Eel": 3, "Toad": 1}, count=200)
        assert summary(game).problems == ()


def test_heads_alone_are_a_table_with_no_rows_and_a_second_row_of_them_is_named():
    assert "has no rows" in refusal(spreadsheet("Name,Cost\n"))
    assert "second row of heads" in cautions(spreadsheet("Goods,,Money\nItem,Use,Cost\nRope,Ties,5\nWax,Seals,1\n"))


def test_a_hack_that_gives_new_rows_leaves_the_old_doubts_behind():
    spreadsheet("Name,Weight\nEel,9\nToad,1\n")
    files = {"game.yaml": "extends: ../game", "tables/t.yaml": "finds: {replace: yes, rows: [Boot]}"}
    assert cautions(publisher.load_game(write_files("hack", files))) == ""
