"""One spreadsheet, saved with each common delimiter and encoding, gives the same table."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from publisher import UserError, load_game
from publisher.errors import Place, Problems
from publisher.game.text_files import read_text
from publisher.richtext.inline import plain
from publisher.sanitize import clean
from tests.outlines import in_yaml, outline
from tests.support import write_files

CLEAN = [
    ["d6", "Name", "Weight", "Cost", "Text"],
    ["1-2", "Épée", "1.5", "1200", 'Light, “sharp”; 3" wide'],
    ["3", "Rope", "10", "5", ""],
    ["4-6", "Lamp", "0.25", "12", "Burns."],
]
ROWS = [
    ("1–2", "Épée", 1.5, 1200, "Light, “sharp”; 3” wide"),
    ("3", "Rope", 10, 5, ""),
    ("4–6", "Lamp", 0.25, 12, "Burns."),
]


def saved(rows=CLEAN, encoding="utf-8", before="", **arguments):
    csv.writer(file := io.StringIO(), **arguments).writerows(rows)
    return (before + file.getvalue()).encode(encoding)


def changed(*changes):
    return [[dict(changes).get(cell, cell) for cell in row] for row in CLEAN]


COMMAS = changed(("1.5", "1,5"), ("0.25", "0,25"))
SAVINGS = {
    "clean": saved(lineterminator="\n"),
    "bom": saved(encoding="utf-8-sig"),
    "windows": saved(encoding="cp1252"),
    "old mac": saved(lineterminator="\r"),
    "unicode text": saved(encoding="utf-16", delimiter="\t"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "semicolons": saved(delimiter=";"),
    "thousands": saved(changed(("1200", "1,200"))),
    "exponents": saved(changed(("1200", "1.20E+03"), ("0.25", "2.5E-01"))),
    "stated separator": saved(before="sep=;\r\n", delimiter=";"),
    "title": saved(before="Gear, by me\n".replace(",", "") + "\n"),
    "padded title": saved([["Gear", "", "", "", ""], [""] * 5, *CLEAN], delimiter=";"),
    "notes and a gap": saved([["Gear"], ["Version 2", "by Sam"], [], *CLEAN]),
    "money": saved(changed(("1200", "$1,200.00 "), ("5", "$5.00"), ("12", "12 €"))),
    "empty rows": saved([*CLEAN[:2], [""] * 5, [], *CLEAN[2:], [""] * 5]),
    "empty columns": saved([["", *row, "", ""] for row in CLEAN]),
    "spaces": saved([[f" {cell} " for cell in row] for row in CLEAN], delimiter="\t"),
    "kept as text": saved(changed(("1-2", "'1-2"), ("4-6", '="4-6"'))),
    "roll column last": saved([[*row[1:], row[0].replace("d6", "Roll")] for row in CLEAN]),
}


def table(data, name="gear.csv", game="", **more):
    return load_game(write_files("game", {"game.yaml": f"title: T\n{game}", f"tables/{name}": data} | more)).tables[
        "gear"
    ]


def cells(rows):
    return [tuple(row[column] for column in ("roll", "name", "weight", "cost", "text")) for row in rows]


@pytest.mark.parametrize("saving", SAVINGS)
def test_each_saving_is_the_same_table(saving):
    gear = table(SAVINGS[saving], "Gear.TSV" if saving == "unicode text" else "gear.csv")
    assert (str(gear.die), cells(gear)) == ("d6", ROWS)


@pytest.mark.parametrize(
    "data",
    [
        SAVINGS["clean"],
        SAVINGS["exponents"],
        saved(COMMAS),
        saved(COMMAS, "cp1252", delimiter=";"),
        saved(changed(("1.5", "1,5"), ("0.25", "0,25"), ("1200", "1.200")), delimiter=";"),
    ],
    ids=range(5),
)
def test_a_german_game_reads_german_numbers(data):
    assert [row[2:4] for row in cells(table(data, game="language: de"))] == [row[2:4] for row in ROWS]


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (saved(changed(("1-2", "02-Jan"))), 2, "is a date"),
        (saved(changed(("4-6", "4/6/2026"))), 4, "is a date"),
        (saved(changed(("3", "three"))), 3, "not a number or a range"),
        (saved(changed(("4-6", "4-5"))), 1, "no row for 6"),
        (b"d6,name\n,Rope\n2-6,Wax\n", 2, "has no roll"),
        (b"name,cost\nWax,1\nRope, 50 ft,5\n", 3, "more cells"),
        (b'name,cost\n"Rope,5\nWax,1\n', 2, "quote"),
        (b"PK\x03\x04\x00\x00", 1, "not plain text"),
        (b"\n,,\n", 1, "empty"),
    ],
)
def test_what_is_broken_or_ambiguous_is_refused_with_its_cause(data, line, words):
    with pytest.raises(UserError) as caught:
        table(data)
    assert [(problem.place.line, words in problem.message) for problem in caught.value.problems] == [(line, True)]


@pytest.mark.parametrize(("row", "words"), [("Total,6", "like the others"), ("Oil,#REF!", "spreadsheet's error")])
def test_what_is_likely_no_row_is_warned_of(row, words):
    table(f"name,cost\nRope,5\nWax,1\n{row}")
    assert [(problem.place.line, words in problem.message) for problem in load_game("game").warnings] == [(4, True)]


def test_a_few_foreign_letters_are_not_garbled():
    assert table("name,cost,load\nРолу Темаду,5,1.5\nLamp oil,1250,2\nWax,3,0.5\n")[0]["name"] == "Ролу Темаду"


def test_one_column_is_a_list_of_names():
    assert [row["name"] for row in table("name\nRope, 50 ft\nWax\nLamp\n")] == ["Rope, 50 ft", "Wax", "Lamp"]


def test_a_line_end_in_a_cell_stays_and_later_rows_keep_their_lines():
    first, second = table('name,text\nRope,"Long.\nThin."\nWax,x\n')
    assert (plain(first["text"]), second.place.line) == ("Long.\nThin.", 4)


def test_yaml_can_give_its_columns_their_kinds():
    kinds = {"tables/kinds.yaml": "gear:\n  columns: {tags: list, needs: tables.gear}"}
    rope, wax = table('name,tags,needs,cost\nRope,"long, thin",wax,5\nWax,,,1\n', **kinds)
    assert (rope["tags"], rope["needs"], rope["cost"], wax["tags"]) == (("long", "thin"), wax, 5, ())


@settings(max_examples=150)
@given(
    st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), max_size=40),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_is_never_taken_for_another_encoding(tmp_path_factory, text, encoding):
    file = tmp_path_factory.getbasetemp() / "text.csv"
    file.write_bytes(f"name,{text}\n".encode(encoding))
    assert clean(read_text(Place(file, 1, file.parent), Problems())) == clean(f"name,{text}\n")


def test_a_dash_or_a_price_among_numbers_counts_and_still_prints():
    files = in_yaml("{{ sum(tables.gear.cost) }} {{ sum(tables.gear.load) }}\n\n{% table gear %}")
    printed = outline(files | {"tables/gear.csv": "Item,Cost,Load,Note\nRope,$1.50,-,-\nLamp,$2,3,Hot"})
    assert [line.strip() for line in (printed[1], printed[-2])] == ["3.5 3", "Rope | $1.50 | – | -"]


@pytest.mark.parametrize(("language", "word", "encoding"), [("ru", "Верёвка", "cp1251"), ("pl", "Długi", "cp1250")])
def test_windows_saves_each_language_in_its_own_way(language, word, encoding):
    data = f"name\n{word}\n".encode(encoding)
    assert table(data, game=f"language: {language}")[0]["name"] == word
    ((place, message, _),) = load_game("game").warnings
    assert (place.line, encoding in message, word in message) == (2, True, True)


def test_a_word_among_numbers_is_traced_to_its_row():
    files = in_yaml("{{ sum(tables.gear.load) }}") | {"tables/gear.csv": "Item,Load\nBar,two\nLamp,1"}
    with pytest.raises(UserError, match=r"load of “bar” is the text “two”, at .*gear.csv:2"):
        outline(files)
