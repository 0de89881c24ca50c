"""Tables that are typed in Markdown: found, checked, printed and rolled."""

import re
from collections import Counter

import pytest
from icepool import d6

from publisher import load_game
from tests.dice.sampling import check_sample
from tests.outlines import composed, in_yaml, lines, outline, rolled
from tests.support import characters, run, write_files

NAMED = "steps:\n  - {choose: name, be: \"'Al'\"}\n"
FINDS = [("1–2", "Eel"), ("3", "Toad"), ("4", "Boot"), ("5–6", "Coin")]
SHAPES = {
    "plain": "| d6 | Find |\n|-|-|\n| 1-2 | Eel |\n| 3 | Toad |\n| 4 | Boot |\n| 5-6 | Coin |",
    "bold, no outer bars": "Roll (1D6) | Find\n:-:|-\n**1 - 2** | Eel\n**3** | Toad\n4 | Boot\n5–6 | Coin",
    "empty heads": "|||\n|-|-|\n|1-2|Eel|\n|3|Toad|\n|4|Boot|\n|5-6|Coin|",
    "no heads": "|1-2|Eel|\n|-|-|\n|3|Toad|\n|4|Boot|\n|5-6|Coin|",
    "folded": "|||||\n|-|-|-|-|\n|1-2|Eel|4|Boot|\n|3|Toad|5-6|Coin|",
    "folded across": "|d6|Find||d6|Find|\n|-|-|-|-|-|\n|1-2|Eel||3|Toad|\n|4|Boot||5-6|Coin|",
    "folded unevenly": "|d6|F|d6|F|\n|-|-|-|-|\n|1-2|Eel|5-6|Coin|\n|3|Toad|||\n|4|Boot|||",
    "sideways": "|||||\n|-|-|-|-|\n|1-2|3|4|5-6|\n|Eel|Toad|Boot|Coin|",
    "sideways under a die": "|d6|1-2|3|4|5-6|\n|-|-|-|-|-|\n|Find|Eel|Toad|Boot|Coin|",
    "rolls last": "| Find | d6 |\n|-|-|\n| Eel | 1-2 |\n| Toad | 3 |\n| Boot | 4 |\n| Coin | 5-6 |",
    "html": "<table><tr><th>Roll<th>Find" + "".join(f"<tr><td>{a}<td>{b}" for a, b in FINDS) + "</table>",
}


def rows_of(table):
    return [(row["roll"], row["name"]) for row in table]


@pytest.mark.parametrize("shape", SHAPES)
def test_however_it_is_typed_it_is_one_roll_table(shape):
    _, warnings = composed(f"# T\n## Wild Finds\n{SHAPES[shape]}")
    table = load_game("work").tables["wild_finds"]
    assert (str(table.die), rows_of(table), warnings) == ("d6", FINDS, [])


@pytest.mark.parametrize(
    ("head", "rolls", "die"),
    [
        ("", "2 3-5 6-8 9-11 12", "2d6"),
        ("Roll", "11-36 41-66", "d66"),
        ("d%", "01-50 51-00", "d100"),
        ("d100", "00-49 50-99", "d100"),
        ("d10", "0-4 5-9", "d10"),
        ("d6", "1,2 3/4 5-6", "d6"),
        ("2d6", "6- 7-9 10+", "2d6"),
        ("d6", "⚀ ⚁-⚄ ⚅", "d6"),
        ("Roll", "10-12 7-9 2-6", "2d6"),
        ("4dF", "-4..-1 0 +1..+4", "4dF"),
        ("d6", "1-3 4-6 7-8 9+", "d6"),
        ("2d6+Wits", "10+ 7-9 6-", None),
        ("Level", "1 2 3 4", None),
        ("d20 + level", "1-10 11-25", None),
    ],
)
def test_its_die(head, rolls, die):
    _, warnings = composed(f"# Finds\n|{head}|Find|\n|-|-|\n" + "".join(f"|{roll}|x|\n" for roll in rolls.split()))
    table = load_game("work").tables["finds"]
    assert (table.die and str(table.die), len(table.ranges), warnings) == (die, len(rolls.split()), [])


@pytest.mark.parametrize(
    "table",
    ["|Cost|Item|\n|-|-|\n|5|Rope|\n|5|Lamp|\n|1|Wax|", "|1|2|3|\n|-|-|-|\n|4|2|0|", "|||\n|-|-|\n|Rope|5|\n|Wax|1|"],
)
def test_numbers_alone_make_no_roll_table(table):
    assert composed(f"# Gear\n{table}")[1] == []
    assert load_game("work").tables["gear"].die is None


@pytest.mark.parametrize("heads", ["# | Phase", " | Title", "Result | Rank", "Dice | Chance"])
def test_a_die_that_is_only_a_guess_is_not_printed(heads):
    printed = outline(f"# T\n## Order\n|{heads}|\n|-|-|\n|1|Move|\n|2|Shoot|\n|3|Fight|\n|4|Rally|")
    assert "d4" not in " ".join(printed)


def test_the_text_above_may_say_what_to_roll():
    printed = outline("# Morale\nRoll 2d6 + Cha.\n\n|Roll|Then|\n|-|-|\n|6-|Flee|\n|7-9|Waver|\n|10+|Stand|")
    assert " ".join(printed).count("2d6") == 1
    assert str(load_game("work").tables["morale"].die) == "2d6"


def test_the_text_above_may_say_which_die_to_keep():
    composed("# Luck\nRoll 2d6 and keep the highest.\n\n|Roll|Then|\n|-|-|\n|1-3|Bad|\n|4-6|Good|")
    check_sample(Counter(result["roll"] for result in rolled("luck", "work", 600)), d6.highest(2, 1))


@pytest.mark.parametrize(
    "table",
    [
        "|Least|Most|Then|\n|-|-|-|\n|1|10|a|\n|11|100|b|",
        "|Then|\n|-|\n|1-5: a|\n|6: b|",
        "|Then|Minor|Major|\n|-|-|-|\n|a|01-80|01-10|\n|b|81-100|11-50|\n|c|—|51-100|",
        "|Roll|Then|\n|-|-|\n|1-3|a|\n|4/5|b|\n|6|c|\n|Critical|d|",
        "|2d6+Wits|Then|\n|-|-|\n|10+|a|\n|7-9|b|\n|6-|c|",
        "|Roll|Then|\n|-|-|\n|1-3|a|\n|4+|b|",
    ],
)
def test_rows_with_ranges_are_never_rolled_as_if_they_were_equally_likely(table):
    composed(f"# Omens\n{table}")
    assert "has ranges" in run("roll", "omens", "--game", "work", status=1).stderr


@pytest.mark.parametrize(("heads", "roll"), [("d4|d4", "{first}|{b}"), ("d4|d4", "{a}|{b}"), ("d44", "{a}-{b}")])
def test_digit_dice_may_be_typed_apart(heads, roll):
    pairs = [(a, b) for a in range(1, 5) for b in range(1, 5)]
    rows = "".join(f"|{roll.format(a=a, b=b, first='' if b > 1 else a)}|x{a}{b}|\n" for a, b in pairs)
    assert composed(f"# Omens\n|{heads}|Omen|\n|-|-|{'-|' * heads.count('|')}\n{rows}")[1] == []
    assert rows_of(load_game("work").tables["omens"]) == [(f"{a}{b}", f"x{a}{b}") for a, b in pairs]


def test_a_few_small_tables_are_sections_and_not_a_chapter_each():
    printed = outline("# T\n" + "".join(f"## {name}\n{SHAPES['plain']}\n\n" for name in "ABC"))
    assert [line for line in printed if ":" in line] == ["section: A", "section: B", "section: C"]


def test_a_row_with_no_roll_is_more_of_the_one_above():
    text = "# Loot\n|d6|Kind|Detail|\n|-|-|-|\n|1-5|Copper|a few|\n|||in a bag|\n|6|Crown|gold|"
    book, warnings = composed(text)
    assert (lines(book.blocks)[-2], warnings) == (" |  | in a bag", [])
    assert re.findall(r'data-totals="(\d)', run("book", "work", "--format", "html", "-o", "-").stdout) == [
        "1",
        "1",
        "6",
    ]
    results = rolled("loot", "work", 600)
    assert {result["detail"] for result in results} == {"a few; in a bag", "gold"}
    check_sample(Counter(int(result["name"] == "Crown") for result in results), d6.map(lambda face: int(face == 6)))


@pytest.mark.parametrize(
    "table",
    [
        "|d2|Hair|d4|Eyes|\n|-|-|-|-|\n|1|Red|1|Red|\n|2|Grey|2-3|Grey|\n|||4|Green|",
        "|Hair|d2|Eyes|d4|\n|-|-|-|-|\n|Red|1|Red|1|\n|Grey|2|Grey|2-3|\n|–|–|Green|4|",
    ],
)
def test_tables_that_are_typed_as_one_are_rolled_apart(table):
    assert composed(f"# Looks\n{table}")[1] == []
    assert rows_of(load_game("work").tables["looks_eyes"]) == [("1", "Red"), ("2–3", "Grey"), ("4", "Green")]
    pairs = {(result["hair"]["name"], result["eyes"]["name"]) for result in rolled("looks", "work", 100)}
    assert pairs == {(hair, eyes) for hair in ("Red", "Grey") for eyes in ("Red", "Grey", "Green")}


def test_a_grid_under_digit_dice_gives_one_cell():
    rows = "".join(f"|{down}|" + "".join(f"x{down}{along}|" for along in range(1, 5)) + "\n" for down in range(1, 5))
    assert composed(f"# Omens\n|d44|1|2|3|4|\n|-|-|-|-|-|\n{rows}")[1] == []
    results = {(result["roll"], result["name"]) for result in rolled("omens", "work", 200)}
    assert results == {(10 * down + along, f"x{down}{along}") for down in range(1, 5) for along in range(1, 5)}


def test_it_is_named_by_its_caption_or_else_its_heading():
    table = SHAPES["plain"]
    prices = "|Item|Cost|\n|-|-|\n|Rope|5|"
    composed(f"# T\n## Gear\n{prices}\n## Loot (d6)\n{table}\n\n**Bog Finds**\n{table}\n\n{table}\n## Gear\n{table}")
    tables = load_game("work").tables
    assert {name for name in tables if tables[name].die} == {"loot", "bog_finds", "loot_2", "gear"}
    assert tables["gear_2"][0]["cost"] == 5


def test_a_row_is_named_by_its_name_column_or_else_its_first():
    composed("# A\n|d2|Look|Name|Effect|\n|-|-|-|-|\n|1-2|Wet|Eel|Slips|\n# B\n|d2|Hit die|HP|\n|-|-|-|\n|1-2|d8|07|")
    first, second = (table[0] for table in load_game("work").tables.values())
    assert (first["name"], first["look"], first["text"]) == ("Eel", "Wet", "Slips")
    assert (second["name"], second["hit_die"] + 1, second["hp"] + 1) == ("d8", second["hit_die"] + 1, 8)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("| 4 | Boot |\n", "", 2, "no row for 4"),
        ("| 3 |", "| 2-3 |", 5, "two rows for 2"),
        ("| 5-6", "| 5-7", 7, "cannot roll"),
        ("| 4 |", "| Four |", 6, "not a number"),
    ],
)
def test_a_gap_or_an_overlap_is_a_warning_until_the_table_is_rolled(old, new, line, words):
    text = f"# Finds\n{SHAPES['plain'].replace(old, new)}"
    ((found_line, message),) = composed(text)[1]
    assert (found_line, words in message) == (line, True)
    assert words in run("roll", "finds", "--game", "work", status=1).stderr
    game = write_files("game", {"game.yaml": "title: T", "book/1.md": text, "character.yaml": NAMED})
    assert words in run("pregens", "--game", game).stderr
    write_files(game, {"character.yaml": NAMED + "  - {pick: find, from: tables.finds}"})
    assert f"1.md:{line}: " in run("pregens", "--game", game, status=1).stderr


@pytest.mark.parametrize("is_yaml", [False, True])
def test_steps_and_formulas_use_it(is_yaml):
    text = f"## Wild Finds\n{SHAPES['folded']}\n\nOn a 4: {{{{ lookup(tables.wild_finds, 4) }}}}."
    files = in_yaml(text) if is_yaml else {"game.yaml": "title: T", "book/1.md": text}
    assert (
        outline(files | {"character.yaml": NAMED + "  - {pick: find, from: tables.wild_finds}"})[-1].strip()
        == "On a 4: Boot."
    )
    finds = Counter(
        int(result["find"]["name"] == "Eel") for result in characters("--game", "work", "--count", 600, "--seed", 1)
    )
    check_sample(finds, d6.map(lambda face: int(face < 3)))


def test_a_table_of_names_lets_any_name_be_given_and_saved():
    files = {"game.yaml": "title: T", "book/1.md": f"# Names\n{SHAPES['plain']}"}
    game = write_files("game", files | {"character.yaml": "steps: [{pick: name, from: tables.names}]"})
    run("pregens", "--game", game, "--count", 1, "--set", "name=Ilse McCoy", "--save", "party.yaml")
    assert characters("party.yaml", command="sheet")[0]["name"] == "Ilse McCoy"


def test_a_table_from_00_to_99_reads_a_hundred_as_its_first_row():
    table = "t:\n  die: d100\n  rows: [{roll: 00-49, name: Eel}, {roll: 50-99, name: Toad}]"
    text = "{{ lookup(tables.t, 100) }} {{ lookup(tables.t, 50) }} {{ share(d100, tables.t, tables.t.eel) }}"
    assert outline(in_yaml(text, **{"tables/t.yaml": table}))[1].strip() == "Eel Toad 0.5"


def test_a_cell_may_name_a_table():
    tables = "land: [Vole]\nair: [Gnat]\nkinds: [{name: Land, sub: tables.land}, {name: Air, sub: tables.air}]"
    steps = NAMED + "  - {pick: kind, from: tables.kinds}\n  - {pick: beast, from: kind.sub}"
    game = write_files("game", {"game.yaml": "title: T", "tables/t.yaml": tables, "character.yaml": steps})
    pairs = {("Land", "Vole"), ("Air", "Gnat")}
    assert {(result["kind"]["name"], result["beast"]) for result in characters("--game", game, "--count", 20)} == pairs
    assert {(result["name"], result["sub"]["name"]) for result in rolled("kinds", game, 20)} == pairs
    assert run("check", "--game", game).stderr == ""


TABLES = {
    "tables/t.yaml": "beasts:\n  die: d2\n  rows:\n    - {name: Eel, hit_die: d6, hp: 3, text: Slips.}\n"
    "    - {name: Toad, hit_die: d4, hp: 12}",
    "tables/wares.csv": "Item,Cost (gp)\nRope,5\n",
}
BEASTS = ["table d2", " | Name | Hit die | Hp | ", "1 | Eel | d6 | 3 | Slips.", "2 | Toad | d4 | 12 | "]


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("table: beasts", BEASTS),
        ("table: tables.beasts", BEASTS),
        ("text: '{% table beasts %}'", BEASTS),
        ("text: '{% table beasts: name, text %}'", ["table d2", "Eel | Slips.", "Toad | "]),
        ("text: '{% table [b for b in tables.beasts if b.hp > 5]: name, hp %}'", ["table", "Name | Hp", "Toad | 12"]),
        ("table: {of: wares, title: Shop}", ["table Shop", "Item | Cost (gp)", "Rope | 5"]),
        ("text: '![[wares.csv]]'", ["table", "Item | Cost (gp)", "Rope | 5"]),
    ],
)
def test_one_line_prints_a_table(line, printed):
    files = TABLES | {"game.yaml": "title: T", "book/1.yaml": f"title: A\nsections:\n  - {line}"}
    assert [line[2:] for line in outline(files)[1:]] == printed


def test_a_hack_can_change_a_column_of_a_table_that_is_only_named():
    write_files(
        "base", TABLES | {"game.yaml": "title: T", "book/1.yaml": "title: A\nsections: [{id: b, table: beasts}]"}
    )
    change = "title: A\nsections: [{id: b, table: {columns: [{id: hp, head: HP}, {id: hit_die, remove: yes}]}}]"
    assert outline({"game.yaml": "extends: ../base", "book/1.yaml": change})[2] == "   | Name | HP | "


def test_a_section_is_repeated_for_each_row_and_each_can_be_linked_to():
    section = "{for_each: b in tables.beasts, title: '{{ b }}', style: statblock, stats: [HP], text: '{{ b.text }}'}"
    book, warnings = composed(
        TABLES | {"game.yaml": "title: T", "book/1.yaml": f"title: A\ntext: '[](#toad)'\nsections: [{section}]"}
    )
    assert lines(book.blocks)[1:] == ["  Toad<#toad>", "  statblock: Eel", "    Slips.", "  statblock: Toad"]
    assert [(stat.label, stat.value) for stat in book.blocks[1].blocks[-1].stats] == [("HP", "12")]
    assert warnings == []


def test_markdown_repeats_headings_boxes_and_rows():
    text = (
        "# A\n{% for b in tables.beasts %}\n## {{ b }}\n> [!statblock]\n> {{ b.hp }} HP\n{% endfor %}\n\n"
        "| Name | HP |\n|-|-|\n{% for b in tables.beasts %}\n"
        "| [{{ b }}](#{{ b.id }}) | {{ b.hp }} |\n{% endfor %}\nEnd."
    )
    assert [line.strip() for line in outline(TABLES | {"game.yaml": "title: T", "book/1.md": text})[1:]] == [
        "section: Eel", "statblock:", "3 HP", "section: Toad", "statblock:", "12 HP",
        "table", "Name | HP", "Eel<#eel> | 3", "Toad<#toad> | 12", "End.",
    ]  # fmt: skip


def test_a_cell_that_only_speaks_of_a_table_is_words():
    assert "tables.NAME | A link" in outline("| Type | Is |\n|--|--|\n| tables.NAME | A link |")
