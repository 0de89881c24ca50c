"""What the manual says of a game's files, tables, formulas and languages, tried through the public calls."""

import json
import re
from functools import partial
from html import unescape

import pytest

import publisher
from tests.support import ROOT, write_files

MANUAL = (ROOT / "docs/tables.md").read_text(encoding="utf-8")
TABLES = dict(re.findall(r"(?s)```yaml\n# (tables/\S+)\n(.*?)```", MANUAL))
NAMED = "steps:\n  - {choose: name, be: \"'Al'\"}\n"


def game(files, manifest="", folder="game"):
    return publisher.load_game(write_files(folder, {"game.yaml": f"title: Trial\n{manifest}"} | files))


def hack(files, manifest="", of="game", folder="hack"):
    return publisher.load_game(write_files(folder, {"game.yaml": f"extends: ../{of}\n{manifest}"} | files))


def paragraphs(loaded):
    page = publisher.render_book(loaded, format="html").data.decode().partition("<main")[2].partition("</main")[0]
    found = re.findall(r"(?s)<p\b[^>]*>(.*?)</p>", page)
    return [unescape(re.sub("<[^>]*>", "", text)).replace("\xa0", " ").replace("\xad", "") for text in found]


def check_formulas(expected, files=TABLES, manifest="", load=game):
    text = "\n\n".join(f"Is {{{{ {formula} }}}}." for formula in expected)
    loaded = load(files | {"book/9.md": f"# Sums\n{text}"}, manifest)
    found = [line[3:-1] for line in paragraphs(loaded) if line.startswith("Is ")]
    assert dict(zip(expected, found, strict=True)) == expected


def people(loaded, count=1, **how):
    party = publisher.roll(loaded, count, seed="s", **how)
    return json.loads(publisher.render_sheets(party, format="json").data)["characters"]


def test_operators_filters_and_tests():
    check_formulas(
        {
            "[title, options.slow_healing, true, false, none, nothing]": "Trial, no, yes, no",
            "['a' + 'b', [1] + [2], 15 ~ '+', -7 // 2, -7 % 4]": "ab, 1, 2, 15+, −4, 1",
            "[0 or '' or [] or nothing or 'last', 2 and 3, (1 < 2) + (2 < 1)]": "last, 3, 1",
            "[2 >= 2, 2 > 2, 2 <= 1, 2 != 2]": "yes, no, no, no",
            "[[7, 8][0], tables.wares['lamp'], tables.wares.price]": "7, Lamp, 10, 40, 20",
            "[scores.force, scores[tables.frames.scribe.best]]": "3, 5",
            "['old Iron' | capitalize, '  a ' | trim ~ '|', 3 | string + '!']": "Old Iron, a|, 3!",
            "[0, 1, 2, 3] | select('odd')": "1, 3",
            "tables.wares | rejectattr('charges')": "Winch, Lamp",
            "[1 is defined, 1 is undefined, none is none, 1 is number, 'a' is number]": "yes, no, yes, yes, no",
            "[1 is equalto 1, 1 is ne 1, 1 is lt 1, 1 is le 1, 1 is ge 2, 2 is even]": "yes, no, no, yes, no, yes",
            "[ranked(['Ash', 'Yew', 'Elm']), min(scores), min(2d4, d6)]": "Yew, Elm, Ash, 3, d6",
            "[chance(d6, 2, 4), dice(tables.pasts), first([])]": "0.5, d66",
            "[(2d6+6)×5, d6*d6, 2d20kl, 3d6dh]": "2d6×5+30, d6×d6, 2d20kl1, 3d6kl2",
            "[4d6r1r2, 2d6ro1ro2, 5d10cs>=8]": "4d6r1r2, 2d6ro1ro2, 5d10cs>=8",
        },
        manifest="values: {scores: {force: 3, logic: 5}}\noptions: [{id: slow-healing, name: Slow, text: It hurts.}]",
    )


def test_names_that_a_character_has():
    steps = NAMED + "  - {let: facts, be: '[level, number, seed, raw, seat, pregen_level]'}\n"
    steps += "  - {let: given, be: '[player, count(loot), count(notes)]'}\n"
    steps += "  - {let: unmatched, be: {cases: [{when: level > 2, then: 1}]}}\n"
    steps += "  - {let: kept, be: d8 + 1}\n"
    loaded = game({"character.yaml": steps}, "levels: {highest: 3}")
    who = people(loaded, 3, level=2, party=2, raw=True, choices={"player": "Bo"})[2]
    assert (who["facts"], who["given"]) == ([2, 3, "s", True, 1, 2], ["Bo", 0, 0])
    assert (who["unmatched"], who["kept"], people(loaded)[0]["facts"][4]) == (None, "d8+1", 0)


def test_what_a_row_has_and_what_a_column_holds_when_it_is_left_out():
    tables = """
    twins: [Eel, {id: old_boot}, Eel, {name: Sword -1}, {name: Sword +1}]
    kinds:
      columns: {words: text, size: number, wet: flag, bite: dice, lairs: list, kin: tables.twins,
                foes: tables.twins, pool: table, other: any}
      rows: [{id: bare}, {id: full, foes: [eel], pool: tables.twins, other: 2d6, wet: true}]
    odd: {die: d6, rows: [{roll: '1, 3', name: A}, {roll: 2, name: B}, {roll: 4, name: C}, D, E]}
    open: [{roll: ≤3, name: Low}, {roll: '>17', name: High}]
    speed: {grid: [[Frame, 1, 2-3, 4+], [Hauler, 20, 25, 30], [Scribe, 30, "", –]]}
    plain: [{name: Owl, day: 1, night: 9}]
    """
    check_formulas(
        {
            "[tables.twins.id, tables.twins.old_boot.name]": "eel, old_boot, eel_3, sword_1, sword_1_5, Old boot",
            "[tables.twins[3] == 'sword -1', tables.twins[3] == 'Sword +1']": "yes, no",
            "tables.twins[1] == 'OLD-BOOT'": "yes",
            "[row.words == '' and row.text == '' for row in tables.kinds]": "yes, yes",
            "[tables.kinds.size, tables.kinds.odds, tables.kinds.wet + 0]": "0, 0, 1, 1, no, true, 0",
            "[tables.kinds.bare[column] is none for column in ['bite', 'kin', 'other']]": "yes, yes, yes",
            "[tables.kinds.bare[column] == [] for column in ['lairs', 'foes', 'pool']]": "yes, yes, yes",
            "[count(tables.kinds.full.pool), tables.kinds.full.other + 1]": "5, 2d6+1",
            "[lookup(tables.odd, n) for n in range(1, 6)]": "A, B, A, C, D, E",
            "share(d4, tables.odd, tables.odd.a)": "0.5",
            "[lookup(tables.open, -5), lookup(tables.open, 3), lookup(tables.open, 18)]": "Low, Low, High",
            "[lookup(tables.speed, 'scribe', n) is none for n in [1, 3, 9]]": "no, yes, yes",
            "lookup(tables.plain, 'night', tables.plain.owl)": "9",
        },
        {"tables/t.yaml": tables.replace("\n    ", "\n")},
    )


def test_a_rolled_result_may_be_counted_by_dice_and_differs_while_the_rows_last():
    tables = """
gems: [Jet, Opal, Ruby]
finds:
  - {id: pins, name: "{{ plural(roll(d2), 'pin') }}"}
  - {id: bag, name: "Bag of {{ roll(tables.gems, size) }}", gem: "{{ roll(tables.gems) }}"}
  - {id: ink, name: "{{ roll(['red', 'blue']) }} ink"}
"""
    loaded = game({"tables/t.yaml": tables}, "values: {size: d2+2}")
    rolled = publisher.roll_on("finds", loaded, count=90, seed=1).results
    assert {one["name"] for one in rolled if one["id"] != "bag"} == {"1 pin", "2 pins", "red ink", "blue ink"}
    bags = [one["name"].removeprefix("Bag of ").split(", ") for one in rolled if one["id"] == "bag"]
    assert ({len(bag) for bag in bags}, {len(set(bag)) for bag in bags}) == ({3, 4}, {3})
    assert {one["gem"] for one in rolled if one["id"] == "bag"} == {"Jet", "Opal", "Ruby"}
    steps = NAMED + "  - {let: by_id, be: join(tables.finds.ink)}"
    assert people(game({"character.yaml": steps}, "values: {size: 1}"))[0]["by_id"] == "red / blue ink"


def test_the_manuals_typed_table_rolls_and_only_some_typed_tables_get_a_name():
    (example,) = re.findall(r"(?s)```markdown\n(.*?)```", MANUAL)
    plain, rolled = "  | Item | Cost |\n  |-|-|\n  | Rope | 5 |\n", "  | d2 | Sky |\n  |-|-|\n  | 1-2 | Grey |\n"
    files = {
        "book/1.md": f"# Fen\n{example}\n### Cargo\n| Goods |\n|-|\n| tar |\n{{die=d1}}",
        "book/2.yaml": f"title: Prices\ntext: |\n{plain}",
        "book/3.yaml": f"title: Weather\ntext: |\n{rolled}",
        "book/4.md": "# Looped\n| d2 | X |\n|-|-|\n{% for n in [1, 2] %}\n| {{ n }} | x |\n{% endfor %}",
    }
    loaded = game(files)
    assert [table.id for table in publisher.list_tables(loaded)] == ["wild_finds", "cargo", "weather"]
    names = {one["name"] for one in publisher.roll_on("wild finds", loaded, count=60, seed=1).results}
    assert names == {"Reed whistle", "Dry boots", "A crate of tar"}


def test_a_spreadsheets_lists_are_cut_at_semicolons_too_and_an_empty_odds_column_makes_rows_even():
    files = {
        "tables/gear.csv": 'Item,Tags,Details\nRope,"long, thin; old",Frayed.\n',
        "tables/tiers.csv": "Level,Tier,Odds\n1-3,Low,\n4,High,\n",
        "tables/kinds.yaml": "gear: {columns: {tags: list}}",
    }
    check_formulas({"join(tables.gear.rope.tags, '/') ~ tables.gear.rope.text": "long, thin/oldFrayed."}, files)
    names = [one["name"] for one in publisher.roll_on("tiers", "game", count=200, seed=1).results]
    assert 80 < names.count("High") < 120


def test_a_language_decides_marks_flags_and_dice_and_a_hack_can_change_it():
    files = {"tables/t.yaml": "dice: [{name: A, plain: W6, big: D6, word: 'W6'}]"}
    expected = {
        "[yes, no, 3 / 2, commas(12800), 2d6 + 1, 2w6, 1W8]": "ja, nein, 1,5, 12.800, 2W6+1, 2W6, W8",
        "[thousand + 0, half + 0, eighth + 0]": "1500, 1,5, 0,125",
        "[tables.dice.a.big, tables.dice.a.plain + 1, tables.dice.a.word + '!']": "D6, W6+1, W6!",
    }
    check_formulas(expected, files, "language: de\nvalues: {thousand: 1.500, half: 1.5, eighth: 0.125}")
    check_formulas({"yes": "ja"}, {}, load=hack)
    game({}, "values: {thousand: 1.500}", "english")
    check_formulas({"thousand + 0": "1500"}, {}, "language: de", partial(hack, of="english"))


def test_a_game_needs_only_a_title():
    loaded = game({})
    assert (publisher.list_tables(loaded), publisher.render_book(loaded).pages) == ([], 1)
    assert publisher.render_blank(loaded).pages == 1


def test_tags_in_prose_count_turns_part_paragraphs_and_include_nothing():
    text = (
        "# Tags\n{% for n in [5, 6] %}\nIs {{ [loop.index0, loop.first, loop.last, loop.length] }}.\n{% endfor %}\n"
        "One\n{% if yes %}\nTwo\n{% endif %}"
    )
    found = paragraphs(game({"book/1.md": text}))
    assert found[:4] == ["Is 0, yes, no, 2.", "Is 1, no, yes, 2.", "One", "Two"]
    for tag in ("{% include 'game.yaml' %}", "{% macro a() %}{% endmacro %}"):
        with pytest.raises(publisher.UserError, match=r"1\.md:2"):
            paragraphs(game({"book/1.md": f"# Tags\n{tag}"}))


def test_a_hack_merges_keys_and_items_replaces_other_lists_and_can_start_afresh():
    tables = """
wares: [{name: Rope, cost: 5, tags: [long, thin]}, {name: Wax, cost: 1, tags: []}, {name: Oil, cost: 2, tags: []}]
names: [Al, Bo]
moods: [{name: Sly}]
gone: [x]
speed: {grid: [[Frame, 1, 2], [Hauler, 20, 25], [Scribe, 30, 35]]}
"""
    steps = NAMED + "  - {roll: luck, dice: d6}"
    game({"tables/t.yaml": tables, "character.yaml": steps}, "values: {deep: {a: {b: 1, c: 2}}}")
    changes = """
wares: [{id: rope, tags: [old]}, {name: Wax, replace: yes}, {id: oil, before: rope}]
names: [Cy]
moods: {replace: yes, rows: [{name: Glum}]}
gone: {remove: yes}
speed: {grid: [[Frame, 1], [Cart, 5]]}
"""
    files = {"tables/any name.yaml": changes, "character.yaml": "steps: [{let: luck, be: 99}]"}
    expected = {
        "[tables.wares, tables.wares.rope.tags, tables.wares.rope.cost]": "Oil, Rope, Wax, old, 5",
        "[tables.wares.wax.cost is none, 'gone' in tables]": "yes, no",
        "[tables.names, tables.moods, tables.speed]": "Al, Bo, Cy, Glum, Cart",
        "[deep.a.b, deep.a.c]": "1, 7",
    }
    check_formulas(expected, files, "values: {deep: {a: {c: 7}}}", hack)
    assert people(publisher.load_game("hack"))[0]["luck"] == 99
    check_formulas({"deep.a.c": "7"}, {}, "", partial(hack, of="hack", folder="second"))


def test_a_hack_inherits_no_blurb_and_in_format_1_its_table_replaces_an_extra_unless_it_is_one_too():
    files = {"tables/t.yaml": "bonds: {extra: yes, rows: [{name: Owes}]}\nvows: {extra: yes, rows: [{name: Swore}]}"}
    assert "Buy me." in paragraphs(game(files, "book: {blurb: Buy me.}"))
    changes = {"tables/t.yaml": "bonds: {extra: yes, rows: [{name: Fears}]}\nvows: [{name: Lied}]"}
    check_formulas({"[tables.bonds, tables.vows]": "Owes, Fears, Lied"}, changes, load=hack)
    assert "Buy me." not in paragraphs(publisher.load_game("hack"))
