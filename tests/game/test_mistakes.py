"""One slip gets one report: its line, its cause and its cure."""

import pytest

from tests.game.tiny import FILES, problems, prose, tiny
from tests.support import run

TEXT, NAMES, CELL = "text: Wounds fester.", "[Ada, Bram, Černý]", "text: Fifty feet."
GAME, TABLES, STEPS, BOOK = "game.yaml", "tables/rules.yaml", "character.yaml", "book/1-rules.yaml"
SLIPS = [
    (TEXT, "text: Bludgeon: blunt force", GAME, 8, 'text: "Bludgeon: blunt force"'),
    (TEXT, "text: {{ base }} turns", GAME, 8, 'text: "{{ base }} turns"'),
    (TEXT, "text: Sword #2", GAME, 8, 'text: "Sword #2"'),
    (TEXT, "text: **Wounds** fester", GAME, 8, 'text: "**Wounds** fester"'),
    (TEXT, "text: &c and so on", GAME, 8, 'text: "&c and so on"'),
    (TEXT, "text: 'It's bad'", GAME, 8, 'text: "It\'s bad"'),
    (TEXT, "text: 'Tis bad", GAME, 8, "never closed"),
    (TEXT, "text:Wounds", GAME, 8, "text: Wounds"),
    (TEXT, "text:\xa0Wounds", GAME, 8, "no-break space"),
    (TEXT, "text: a\n    text: b", GAME, 9, "twice, here and on line 8"),
    (TEXT, "txt: Wounds", GAME, 8, "Did you mean “text”?"),
    (TEXT, "text: 漢", GAME, 8, "fallback"),
    ("  base", "\tbase", GAME, 4, "tab"),
    ("values:", "value:", GAME, 3, "Did you mean “values”?"),
    ("title: Tiny", "```yaml\ntitle: Tiny", GAME, 1, "backticks"),
    ("title: Tiny", "title: Tiny\ntheme:\n  accent: #aa0000", GAME, 3, 'accent: "#aa0000"'),
    ("title: Tiny", "title: Tiny\ntheme: [delve]", GAME, 2, "cannot be a list"),
    (NAMES, "\n  - Ada\n  - Bludgeon: blunt force", TABLES, 3, '"Bludgeon: blunt force"'),
    (NAMES, "\n  - Ada\n  -Bram", TABLES, 3, "- Bram"),
    (NAMES, "\n  - Ada\n   - Bram", TABLES, 3, "indented too far"),
    (NAMES, "Ada, Bram", TABLES, 1, "names: [Ada, Bram]"),
    (NAMES, "[Ada, Bram", TABLES, 1, "never closed"),
    (CELL, "name: Sword, long", TABLES, 13, 'name: "Sword, long"'),
    (CELL, "name: Sword #2", TABLES, 13, 'name: "Sword #2"'),
    (CELL, "text: {{ level }} turns", TABLES, 13, 'text: "{{ level }} turns"'),
    (CELL, "txt: Fifty", TABLES, 13, "Did you mean “text”?"),
    ("roll: 1-3,", "roll:1-3,", TABLES, 13, "roll: 1-3"),
    ("roll: 1-3,", "roll: 1-3", TABLES, 13, "comma before “text”"),
    (
        "die: d6\n  rows:\n    - {id: rope, roll: 1-3",
        "die: d6\n  rows:\n    - {id: rope, roll: 1-2",
        TABLES,
        11,
        "for 3",
    ),
    ("roll: 1-3", "roll: 1-4", TABLES, 14, "two rows for 4: this and line 13"),
    ("hit_die: d8", "hitdie: d8", TABLES, 6, "Did you mean “hit_die”?"),
    ("hit_die: d8", "hit_die: 8d", TABLES, 6, "not a dice roll"),
    ("[hit_die]", "[hitdie]", TABLES, 4, "Did you mean “hit_die”?"),
    ("  rows:\n    - {id: rope", "  row:\n    - {id: rope", TABLES, 12, "Did you mean “rows”?"),
    ("    dice: calling", "   dice: calling", STEPS, 9, "Line it up"),
    ("    dice: calling", "dice: calling", STEPS, 9, "Line it up"),
    ("  - roll: health", "    roll: health", STEPS, 8, "Put a dash before it"),
    ("- roll: health", "- rol: health", STEPS, 8, "Did you mean “roll”?"),
    ("tables.names", "tables.naems", STEPS, 4, "Did you mean “names”?"),
    ("calling.armour", "calling.armor", STEPS, 11, "Did you mean “armour”?"),
    ("base + ", "item + ", STEPS, 11, "later step"),
    ("export:", "  - {prefer: health > 8, because: be tough}\nexport:", STEPS, 14, "be tough"),
    ("lines: 3", "lines: many", "sheet.yaml", 12, "in digits"),
    ("{{ base }}.", "{{ bse }}.", BOOK, 7, "Did you mean “base”?"),
    ("{{ base }}.", "{{ sined(base) }}.", BOOK, 7, "Did you mean “signed”?"),
    ("{{ base }}.", "{{ base }.", BOOK, 7, "Close {{ with }}"),
    ("{{ base }}.", "{% if base %}", BOOK, 7, "{% endif %}"),
    ("{{ base }}.", "{{ base | sined }}", BOOK, 7, "Did you mean “signed”?"),
]


@pytest.mark.parametrize(("old", "new", "file", "line", "words"), SLIPS, ids=[slip[1] for slip in SLIPS])
@pytest.mark.usefixtures("few_trials")
def test_one_slip_one_report(old, new, file, line, words):
    ((place, text),) = problems("check", "--game", tiny((old, new)))
    assert place == f"{file}:{line}"
    assert words in text


def test_a_windows_1252_file():
    text = FILES[BOOK].replace("Making someone", "Café").encode("cp1252")
    ((place, text),) = problems("check", "--game", tiny(more={BOOK: text}))
    assert place == f"{BOOK}:5"
    assert "UTF-8" in text


MANY = {
    ("title: Tiny", "title: Tiny: a game"): "game.yaml:1",
    ("base: 10", "base: 10\ntheme: {accent: red}"): "game.yaml:5",
    (TEXT, "text: *Wounds* fester"): "game.yaml:9",
    ("roll: 4-6", "roll: 3-6"): "tables/rules.yaml:14",
    ("calling.armour", "calling.armor"): "character.yaml:11",
    ("lines: 3", "lines: many"): "sheet.yaml:12",
    ("{{ health }}", "{{ helth }}"): "sheet.yaml:8",
    ("{{ base }}", "{{ bse }}"): "book/1-rules.yaml:7",
    ("{{ row }}", "{{ rw }}"): "book/1-rules.yaml:16",
}


@pytest.mark.parametrize("command", ["check", "book", "pregens", "sheet", "odds"])
def test_all_in_one_run(command):
    expected = [place for place in MANY.values() if command in ("check", "book") or not place.startswith("book")]
    assert sorted(place for place, _ in problems(command, "--game", tiny(*MANY))) == sorted(expected)


@pytest.mark.parametrize("file", [GAME, TABLES, STEPS, "sheet.yaml", BOOK])
def test_an_unreadable_file_neither_hides_the_others_nor_spreads(file):
    more = prose("[Pack](#packing) {{ tables.kit.rope }} for {{ example.health }}.") | {"packet.yaml": "a: [b"}
    found = problems("check", "--game", tiny(more=more | {file: "a: [b\n" + FILES[file]}))
    assert {place for place, _ in found} == {f"{file}:1", "packet.yaml:1"}


def test_steps_are_tried_although_the_book_has_a_mistake():
    game = tiny(("base + calling.armour", "base // calling.armour"), ("title: Packing", "titel: Packing"))
    assert [place for place, _ in problems("check", "--game", game)] == [f"{BOOK}:11", f"{STEPS}:11"]


@pytest.mark.parametrize(("name", "cure"), [("packets.yaml", "packet.yaml"), ("book/2.yaml.txt", "2.yaml")])
@pytest.mark.usefixtures("few_trials")
def test_a_file_that_nothing_reads(name, cure):
    ((place, text),) = problems("check", "--game", tiny(more={name: "title: More"}))
    assert place == f"{name}:1"
    assert f"Rename it to {cure}" in text


@pytest.mark.usefixtures("few_trials")
def test_party_files_and_comments_are_no_mistakes():
    game = tiny(("title: Tiny", "#漢 notes\ntitle: Tiny # 漢"), more={"packets.yaml": "characters: [{name: Ada}]"})
    assert "no problems" in run("check", "--game", game).stdout
