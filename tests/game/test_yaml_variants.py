"""YAML as people type and save it gives the same result as the clean file."""

import pytest

from tests.game.tiny import FILES, printed, prose, tiny
from tests.support import characters, write_files

KIT = FILES["tables/rules.yaml"].partition("kit:\n")[2]


def rolled(folder):
    return characters("--game", folder, "--seed", "a", "--count", 8)


@pytest.mark.parametrize("columns", ["", "  columns: {note: text}\n"])
def test_cells_print_as_typed(columns):
    cells = ["No", "on", "07", "08", "00", "+1", "1:30", "1.10", "N/A", "null", "~", "1e3", "0x1F", "1d6", "2d6*10"]
    rows = "".join(f"    - name: r\n      note: {cell}\n" for cell in cells)
    game = tiny((KIT, f"{columns}  rows:\n{rows}"), ("row.roll", "row.note"))
    assert " ".join(f"{cell} r" for cell in cells) in printed("book", "--game", game).replace("Roll Item ", "")


@pytest.mark.parametrize("span", ["4-5", "4–5", "4 - 5", "04-05", "4 to 5"])
def test_ranges(span):
    rows = f"[{{id: a, roll: 01-03}}, {{id: b, roll: {span}}}, {{id: c, roll: 6-95}}, {{id: d, roll: 96-00}}]"
    text = "{% for n in [3, 4, 5, 6, 95, 96, 100] %}{{ lookup(tables.kit, n) }}{% endfor %}"
    assert "ABBCCDD" in printed("book", "--game", tiny((KIT, f"  die: d%\n  rows: {rows}\n"), more=prose(text)))


@pytest.mark.parametrize(("dice", "average"), [("3D6", 10.5), ("d6 + 1", 4.5), ("3+2d6", 10), ("d%", 50.5)])
def test_dice_in_a_column_a_value_and_a_formula(dice, average):
    more = f"export:\n  averages: '[average(calling.hit_die), average(purse + 0), average({dice})]'"
    game = tiny(("d8", dice), ("base: 10", f"base: 10\n  purse: {dice}"), ("export:", more))
    assert characters("--game", game, "--class", "guard")[0]["averages"] == [average] * 3


SAVED = {
    "crlf": lambda name, text: (name, text.replace("\n", "\r\n")),
    "bom": lambda name, text: (name, text.encode("utf-8-sig")),
    "utf-16": lambda name, text: (name, text.replace("\n", "\r\n").encode("utf-16")),
    "yml": lambda name, text: (name.replace(".yaml", ".yml"), text),
    "decomposed": lambda name, text: (name, text.replace("Č", "C\u030c")),
    "between dashes": lambda name, text: (name, f"---\n{text}---\n"),
    "no last line end": lambda name, text: (name, text.rstrip()),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_ways_of_saving(save):
    other = write_files("Mes jeux d’été/tiny", dict(save(*file) for file in FILES.items()))
    assert rolled(other) == rolled(tiny())
    assert printed("book", "--game", other) == printed("book", "--game", "tiny")


def test_anchors_and_merge_keys():
    shared = tiny(
        ("- {id: guard, hit_die: d8,", "- &guard {id: guard, hit_die: &big d8,"),
        ("hit_die: d6", "<<: *guard\n      armour: 0\n      hit_die: *big"),
        folder="shared",
    )
    assert rolled(shared) == rolled(tiny(("hit_die: d6", "hit_die: d8")))


def test_a_list_of_quoted_texts_is_a_formula():
    game = tiny(("from: tables.names", "from: ['Red', \"O'Neil\"]"))
    assert {one["name"] for one in rolled(game)} == {"Red", "O’Neil"}


def test_chapters_follow_the_numbers_in_their_file_names():
    game = tiny(more={f"book/{name}.yaml": f"title: Part {name}" for name in ("10", "02", "9")})
    text = printed("book", "--game", game)
    assert text.rindex("Part 02") < text.rindex("Part 9") < text.rindex("Part 10")
