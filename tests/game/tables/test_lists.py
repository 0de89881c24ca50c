"""Lists in the book as tables, and the short names that tables answer to."""

import json
import subprocess
import sys

import pytest

import publisher
from tests.game.tables.helpers import cautions, check_odds, faces, markdown, page, refusal, results, summary
from tests.support import ROOT, characters, run, write_files


def book(text):
    write_files(".", {"rules.md": f"# Book\n\n{text}\n"})
    return publisher.load_manuscript("rules.md")


def names(game, name="finds"):
    return {result["name"] for result in results(game, name, 60)}


@pytest.mark.parametrize(
    "text",
    [
        "## Finds (d3)\n1. Ash\n2. Bone\n3. Cord",
        "## Finds\nRoll 1d3:\n\n1. Ash\n1. Bone\n1. Cord",
        "## d3 Finds\n- Ash\n- Bone\n- Cord",
        "## Odds and ends\n**Finds (d3)**\n\n1) Ash\n2) Bone\n3) Cord",
        "## Odds and ends\n> [!tip] Finds. Roll a d3.\n> 1. Ash\n> 2. Bone\n> 3. Cord",
    ],
)
def test_a_list_under_a_die_is_rolled_on_it(text):
    assert faces(book(text), count=40) == {"Ash": [1], "Bone": [2], "Cord": [3]}


def test_a_list_has_the_odds_of_its_rolls():
    check_odds(book("## Finds (2d2)\n2. Ash\n3. Bone\n4. Cord"), {"Ash": 1, "Bone": 2, "Cord": 1}, count=300)
    assert faces(book("## Finds\n- 1-3: Ash\n- 4: Bone"), count=60) == {"Ash": [1, 2, 3], "Bone": [4]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- 2 nails\n- 3 pegs\n<!-- - A secret -->", {"2 nails", "3 pegs"}),
        ("1. Ash\n2. Bone\n3. Cord\n4. Dust", {"Ash", "Bone", "Cord", "Dust"}),
        ("Ash, Bone (old, dry), 1,000 nails, and Cord.", {"Ash", "Bone (old, dry)", "1,000 nails", "Cord"}),
        ("Ash, Bone or Cord, Dust or Elm", {"Ash", "Bone or Cord", "Dust or Elm"}),
        ("Ash, Bone, Cord or Dust", {"Ash", "Bone", "Cord", "Dust"}),
    ],
)
def test_a_list_with_no_die_gives_each_item(text, expected):
    game = book(f"## Finds\n{text}")
    assert (names(game), summary(game).die) == (expected, None)


def test_an_item_that_starts_in_bold_has_a_name_and_a_text():
    game = book("## Finds\n- **Ash.** Still warm.\n- **Bone**: A *long* one.\n\n  It hums.\n- **Cord** of silk")
    expected = {("Ash", "Still warm."), ("Bone", "A long one.\nIt hums."), ("Cord of silk", "")}
    assert {(result["name"], result["text"]) for result in results(game, count=40)} == expected


def test_a_list_that_does_not_suit_its_die_is_never_rolled_in_silence():
    game = book("## Finds (d6)\n1. Ash\n2. Bone\n## Sums (2d2)\n1. A\n2. B\n3. C\n## Rest (d6)\n- Ash\n- Bone")
    assert "no row for 3, 4, 5, 6" in refusal(game)
    assert "cannot roll 1" in refusal(game, "sums")
    assert "even odds" in cautions(game, "rest")
    assert not game.warnings


def test_a_link_in_a_list_rolls_the_table_that_it_leads_to():
    game = book("## Finds (d1)\n1. A jar of [](#jams-d2)\n## Jams (d2)\n1. plum\n2. sloe")
    assert names(game) == {"A jar of plum", "A jar of sloe"}


def test_reading_a_list_changes_nothing_that_prints():
    text = "## Finds (d2)\n- **Ash.** Warm.\n- Bone\n## Names\nAl, Bo, Cy"
    game, before = book(text), page(book(text))
    assert len(publisher.list_tables(game)) == 2
    assert page(game) == before


def test_a_list_keeps_its_formulas_and_is_no_table_if_tags_write_it():
    chapter = (
        "# Book\n## Finds\n- {{ 9-5 }} *old* {{ thing ~ 's' }}\n- {{ roll(d1+1) }} pegs\n\n"
        "## Hidden\n{% if no %}\n\n- Ash\n\n{% endif %}\n"
    )
    game = publisher.load_game(write_files("g", {"game.yaml": "title: T\nvalues: {thing: nail}", "book/a.md": chapter}))
    assert names(game) == {"4 old nails", "2 pegs"}
    assert [table.id for table in publisher.list_tables(game)] == ["finds"]


def test_a_table_answers_to_the_name_of_its_block():
    game = book(
        f"{markdown('dice: 1d2|Tame / 1|Hen / 2|Goat')}\n\n^farm\n\n{markdown('d2|Feral / 1|Lynx / 2|Boar')}\n\n^wood"
    )
    assert [(table.id, table.short_name) for table in publisher.list_tables(game)] == [
        ("book", "farm"),
        ("book_2", "wood"),
    ]
    assert names(game, "wood") == names(game, "feral") == names(game, "book_2") == {"Lynx", "Boar"}


def test_a_long_title_is_suggested_by_a_short_name_and_answers_to_its_words():
    title = "Which of the many unlikely creatures followed you home from the fair? Roll 1d2:"
    game = book(f"## Who is ill? Roll 1d2:\n{markdown('| / 1|Ma / 2|Pa')}\n\n## {title}\n1. A newt\n2. A ram")
    assert refusal(game, "zzz").endswith("Choose from: who_is_ill, you_home_from_the_fair.")
    assert names(game, "who is ill") == {"Ma", "Pa"}
    for name in ("you_home_from_the_fair", "creatures", title):
        assert names(game, name) == {"A newt", "A ram"}


def test_a_name_that_several_tables_answer_to_is_refused_with_the_choices():
    chapter = "# Book\n## Hill\n### Weather\n- Wind\n## Fen\n### Weather\n- Fog\n"
    assert names(game := book(chapter), "fen weather") == {"Fog"}
    assert refusal(game, "weather").endswith("Choose from: hill_weather, fen_weather.")
    steps = "steps: [{pick: name, from: tables.weather}]"
    write_files("g", {"game.yaml": "title: T", "book/a.md": chapter, "character.yaml": steps})
    assert "Choose from: hill_weather, fen_weather." in run("check", "--game", "g", status=1).stderr


def test_a_list_never_takes_a_name_that_a_table_has_or_had():
    files = {
        "game.yaml": "title: T",
        "book/a.md": "# Book\n## Gear\n- Listed\n## Old names\n- Listed\n",
        "tables/all.yaml": "gear: [Declared]\nnames: [Al]",
        "character.yaml": "steps: [{pick: name, from: tables.gear}, {let: known, be: tables.names ~ count(tables)}]",
    }
    write_files("g", files)
    (character,) = characters("--game", "g", "--count", 1)
    assert (character["name"], character["known"]) == ("Declared", "Al2")
    listed = json.loads(run("tables", "--game", "g", "--format", "json").stdout)["tables"]
    assert {table["id"] for table in listed} == {"gear", "names", "gear_list", "old_names"}
    write_files("hack", {"game.yaml": "title: H\nextends: ../g", "tables/all.yaml": "names: {remove: yes}"})
    assert "has no “names”" in run("tables", "--game", "hack", status=1).stderr


def test_a_game_that_names_no_list_reads_none():
    code = "import sys, publisher as p; p.roll(p.load_game('examples/salt-years'), 1); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).split()
    assert "publisher.game.tables.outline" not in modules


@pytest.mark.parametrize(
    "items",
    [
        "- **4+**: Cord\n- **2-3**: Bone\n- **1-**: Ash",
        "- 1 or less: Ash\n- 2, 3: Bone\n- 4 or more: Cord",
        "- 1 → Ash\n- 2–3 → Bone\n- 4 → Cord",
        "- (1) Ash\n- (2-3) Bone\n- (4) Cord",
    ],
)
def test_an_items_rolls_may_be_typed_in_several_ways(items):
    assert faces(book(f"## Finds (d4)\n{items}"), count=60) == {"Ash": [1], "Bone": [2, 3], "Cord": [4]}


@pytest.mark.parametrize(
    "items",
    [
        "- On a 10+, gold.\n- On a 7-9, tin.\n- On a 6-, mud.",
        "- 1-3 Ash\n- 4-5 Bone\n- 6 Cord",
        "- Ash (1-3)\n- Bone (4-6)\n- Otherwise, cord",
        "- 70%: Ash\n- 30%: Bone",
        "1. Ash (62.5%)\n2. Bone (37.5%)",
    ],
)
def test_a_list_with_odds_among_its_words_is_refused(items):
    game = book(f"## Finds\n{items}")
    assert "among its words" in refusal(game)
    assert "among its words" in refusal(game, result=2)


def test_amounts_in_a_list_are_not_taken_for_odds():
    game = book("## Finds\n- 1-2 nails\n- 2-8 pegs\n- 10% of a map")
    assert (len(names(game)), cautions(game)) == (3, "")


@pytest.mark.parametrize("above", ["## Finds", "## Odds and ends\n**Finds**\n"])
def test_a_numbered_list_goes_on_after_a_paragraph(above):
    game = book(f"{above}\n1. Ash\n2. Bone\n\nDeeper down it is wet.\n\n3. Cord\n\n## Rest\n4. Dust")
    assert names(game) == {"Ash", "Bone", "Cord"}


def test_a_list_under_a_bold_order_to_roll_answers_to_its_heading():
    game = book("## Finds\n**Each dawn, roll 1d2:**\n\n1. Ash\n2. Bone")
    assert faces(game, count=30) == {"Ash": [1], "Bone": [2]}


@pytest.mark.parametrize("rows", ["- Ash\n- ![[hat]]", "### Ash\n**Load:** 1\n### Hat\n**Load:** 2\n\n![[hat]]"])
def test_a_row_that_embeds_a_note_is_named_in_a_warning(rows):
    write_files(".", {"hat.md": "A hat with a feather.\n"})
    assert "only the name of the embedded note “hat”" in cautions(book(f"## Finds\n{rows}"))


def test_a_raised_number_does_not_join_the_one_before_it():
    assert names(book("## Finds\n- 10<sup>3</sup> ants\n- The 2<sup>nd</sup> key")) == {"10^3 ants", "The 2nd key"}


def test_a_list_whose_die_has_a_bonus_warns_that_it_is_left_out():
    game = book("## Finds\nRoll 2d6+Nerve:\n\n- 10+: Gold\n- 7-9: Tin\n- 6-: Mud")
    assert "has only 2d6 for its die" in cautions(game)
    assert faces(game, count=1, result=8) == {"Tin": [8]}


def test_a_step_that_picks_from_a_list_with_doubtful_odds_is_warned():
    files = {
        "game.yaml": "title: T",
        "book/finds.md": "# Finds\n\nRoll 2d4:\n\n- Ash\n- Bone\n",
        "character.yaml": "steps: [{pick: name, from: tables.finds}]",
    }
    game = publisher.load_game(write_files("game", files))
    assert any("has even odds" in warning.message for warning in game.warnings)
