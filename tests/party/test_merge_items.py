"""Items that are added, erased, renamed or typed over on a filled PDF, the first time and when it comes back again."""

import os
import random
import re
from pathlib import Path

import pytest
import yaml

import publisher
from tests.export.pdf import viewers
from tests.party.filled_pdfs import PARTY, empty_fields, load, merged, printed
from tests.support import run

AXE, AXE_TEXT, AXE_ATTACK = "c1_axe_name_2", "c1_axe_text_2", "c1_axe_name_1"


def with_gear(gear="[hand_weapon]", descriptions="{hand_weapon: Axe}", **options):
    entry = f"name: Ann, class: fighter, level: 1, saved at level: 1, gear: {gear}, descriptions: {descriptions}"
    return printed(f"seed: a\ncharacters:\n- {{{entry}}}\n", **options)


def names(character, key="gear"):
    return [item["name"] for item in character[key]]


def edit_party_file(old, new):
    text = Path("party.yaml").read_text()
    assert old in text
    Path("party.yaml").write_text(text.replace(old, new, 1))


def test_a_bow_typed_over_an_axe_takes_its_place():
    ann, told = merged({AXE: "Longbow", AXE_TEXT: "Simple ranged weapon"}, with_gear())
    assert names(ann) == ["Longbow"] and "Warning" not in told
    assert "gear − Axe; gear + Longbow (like Simple ranged weapon)" in told
    assert {attack["name"]: attack["text"] for attack in ann["attacks"]}["Longbow"] == "Ranged; uses ammunition"
    assert "Axe" not in Path("party.yaml").read_text()


def test_a_name_of_another_kind_of_thing_never_keeps_the_old_rules():
    ann, told = merged({AXE: "Longbow"}, with_gear())
    assert names(ann) == ["Longbow"] and names(ann, "attacks") == ["Unarmed"]
    assert "add `like: simple_ranged_weapon`" in told
    ann, told = merged({AXE: "Shield"}, with_gear())
    assert names(ann) == ["Shield"] and names(ann, "attacks") == ["Unarmed"] and "Warning" not in told
    ann, _ = merged({AXE: "Gold idol", AXE_TEXT: ""}, with_gear())
    assert names(ann) == ["Gold idol"] and names(ann, "attacks") == ["Unarmed"]


@pytest.mark.parametrize(("name", "warnings"), [("Gran’s axe", 0), ("Notched sabre", 0), ("Skullsplitter", 1)])
@pytest.mark.parametrize("field", [AXE, AXE_ATTACK])
def test_a_new_name_keeps_the_rules_and_a_doubtful_one_says_so(field, name, warnings):
    ann, told = merged({field: name}, with_gear())
    assert names(ann) == [name] and name in names(ann, "attacks")
    assert told.count("Warning") == told.count("whose rules it keeps") == warnings


def test_a_custom_item_keeps_its_columns_when_it_is_renamed():
    ann, _ = merged({"c1_dawn_name_2": "Red Dawn"})
    assert names(ann)[1:] == ["Bell rope", "Red Dawn"]
    assert "{name: Red Dawn, like: hand_weapon, to_hit: +1}" in Path("party.yaml").read_text()


def test_erasing_removes_and_the_gm_is_told_all_that_went():
    ann, told = merged({"c1_bell_rope_name_1": "", "c1_bell_rope_load_1": "", "c1_dawn_name_2": ""})
    assert [item["id"] for item in ann["gear"]] == ["light_armour"] and "Warning" not in told
    assert "gear − Dawn; gear − Bell rope" in told


def test_a_table_of_only_some_items_neither_removes_nor_replaces():
    for name in ("", "Shield"):
        ann, told = merged({AXE_ATTACK: name}, with_gear())
        assert names(ann) == ["Axe"] and "only where all of `gear` is listed" in told
    ann, told = merged({AXE_ATTACK: "Shield", AXE: "Shield"}, with_gear())
    assert names(ann) == ["Shield"] and "Warning" not in told


@pytest.mark.parametrize(("erased", "left"), [("red", ["Blue", "Green"]), ("blue", ["Red", "Green"])])
def test_the_others_of_its_kind_keep_their_descriptions(erased, left):
    pdf = with_gear("[rope, rope, rope]", "{rope: Red, rope_2: Blue, rope_3: Green}")
    for _ in range(2):
        assert names(merged({f"c1_{erased}_name_1": ""}, pdf)[0]) == left


@pytest.mark.parametrize("up", [1, 2])
@pytest.mark.parametrize("count", [8, 9, 12])
def test_a_full_sheet_still_has_a_slot_for_a_find(count, up):
    pdf = with_gear(f"[{', '.join(['rope'] * count)}]", "{}", up=up)
    assert names(merged({"c1_gear_name_1": "Idol"}, pdf)[0])[count:] == ["Idol"]


def test_a_full_pack_has_a_line_for_a_find_and_no_more_capacity():
    entry = "{class: chandler, find: candles, first_rolls: {brawn: 3}, scores: [], carried: [%s]}"
    pdf, fields = empty_fields("tallow-keep", entry % ", ".join(["poleaxe"] * 4), "Pack")
    assert len(fields) == 2 and names(merged({fields[0]: "Idol"}, pdf)[0], "pack")[-1] == "Idol"


def test_on_a_pdf_that_was_merged_before_a_row_is_renamed_moved_and_erased():
    pdf = with_gear()
    for typed, gear in [
        ({"c1_gear_name_1": "Flask"}, ["Axe", "Flask"]),
        ({"c1_gear_name_1": "Blue flask"}, ["Axe", "Blue flask"]),
        ({"c1_gear_name_1": "Key", "c1_gear_name_2": "Blue flask", AXE: "Shield"}, ["Shield", "Key", "Blue flask"]),
        ({"c1_gear_name_2": "Blue flask", AXE: "Polearm"}, ["Polearm", "Blue flask"]),
    ]:
        ann, told = merged(typed, pdf)
        assert names(ann) == gear and "Warning" not in told
        saved = Path("party.yaml").read_text()
        assert "Nothing new" in merged(typed, pdf)[1] and Path("party.yaml").read_text() == saved


def test_what_the_gm_has_done_to_a_find_stands():
    pdf = with_gear()
    merged({"c1_gear_name_1": "Flask"}, pdf)
    edit_party_file("{name: Flask}", "{name: Flask, load: 1}")
    assert "Warning" not in merged({"c1_gear_name_1": "Flask"}, pdf)[1]
    for typed in ({"c1_gear_name_1": "Blue flask"}, {}):
        ann, told = merged(typed, pdf)
        assert (names(ann), ann["load"]) == (["Axe", "Flask"], 2) and "the file’s “Flask” has changed" in told


def test_a_thing_that_the_gm_added_is_kept_and_may_be_the_same():
    pdf = printed()
    Path("party.yaml").write_text(PARTY.replace("rope, {", "rope, {name: Flask}, {"))
    ilse, told = merged({"c1_gear_name_1": "Blue flask"}, pdf)
    assert names(ilse)[2:] == ["Flask", "Dawn", "Blue flask"] and "has also gained “Flask”" in told


def test_a_fresh_pdf_is_not_taken_for_the_one_before_it():
    merged({}, with_gear())
    for _ in range(2):
        pdf = publisher.render_sheets(publisher.open_party("party.yaml", load()), fillable=True).data
        assert names(merged({"c1_gear_name_1": "Flask"}, pdf)[0]) == ["Axe", "Flask"]
        edit_party_file(", {name: Flask}]", "]")


def test_an_item_is_erased_and_replaced_on_an_authors_own_sheet():
    pdf, _ = empty_fields("burrow-and-bramble", "{name: A, stock: [{name: Conker}, {name: Pin}]}", "")
    field = {widget.get("/V"): name for name, widget in viewers.widgets(pdf).items()}
    assert names(merged({field["Conker"]: "", field["Pin"]: "Hat pin"}, pdf)[0], "stock") == ["Hat pin"]


def test_a_list_that_a_formula_gave_keeps_its_items_when_one_is_added():
    Path("party.yaml").write_text("game: minidnd\ncharacters: [{name: Ann}]")
    party = publisher.open_party("party.yaml")
    pdf = publisher.render_sheets(party, fillable=True).data
    before, _ = merged({}, pdf)
    assert names(merged({"c1_gear_name_1": "Idol"}, pdf)[0]) == [*names(before), "Idol"]


def test_a_find_whose_name_has_no_letters_is_exported():
    assert names(merged({"c1_gear_name_1": "???"}, with_gear())[0]) == ["Axe", "???"]


def gear_lines():
    entry = yaml.safe_load(Path("party.yaml").read_text())["characters"][0]
    return entry["gear"], entry.get("descriptions")


MAIL, CORD, EMPTY = "c1_mail_name_1", "c1_cord_name_1", "c1_gear_name_1"
KIT = ("[hand_weapon, medium_armour, rope]", "{hand_weapon: Axe, medium_armour: Mail, rope: Cord}")


@pytest.mark.parametrize(
    "typed",
    [
        {MAIL: "", EMPTY: "Mail"},
        {MAIL: "", "c1_mail_text_1": "", "c1_mail_load_1": "", EMPTY: "mail", "c1_gear_load_1": "1"},
        {MAIL: "Cord", CORD: "Mail"},
        {AXE: "Mail", MAIL: "Cord", CORD: "Axe"},
        {AXE: "", MAIL: "Axe", CORD: "Mail", EMPTY: "Cord"},
    ],
)
def test_an_item_whose_name_is_on_another_line_has_only_moved(typed):
    pdf = with_gear(*KIT)
    before = gear_lines()
    _, told = merged(typed, pdf)
    assert gear_lines() == before and "Nothing new" in told and "Warning" not in told


@pytest.mark.parametrize(
    ("typed", "gear"),
    [
        ({MAIL: "", CORD: "Mail"}, ["Axe", "Mail"]),
        ({MAIL: "Idol", CORD: "Mail"}, ["Axe", "Mail", "Idol"]),
        ({MAIL: "Idol", EMPTY: "Mail"}, ["Axe", "Mail", "Cord", "Idol"]),
        ({MAIL: "", EMPTY: "Mail", "c1_gear_name_2": "Mail"}, ["Axe", "Mail", "Cord", "Mail"]),
    ],
)
def test_a_moved_item_displaces_another_and_leaves_its_line_free(typed, gear):
    pdf = with_gear(*KIT)
    for _ in range(2):
        ann, told = merged(typed, pdf)
        assert names(ann) == gear and "new name" not in told
        assert gear_lines()[0][:2] == ["hand_weapon", "medium_armour"] and "rope" not in gear_lines()[0][3:]
        assert ("rope" in gear_lines()[0]) == ("Cord" in gear)


def test_what_else_is_typed_beside_a_moved_item_is_listed():
    ann, told = merged({MAIL: "", EMPTY: "Mail", "c1_gear_load_1": "7"}, with_gear(*KIT))
    assert names(ann) == ["Axe", "Mail", "Cord"] and "not taken over" in told and "“7”" in told


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ({AXE: "Skullsplitter"}, {AXE: "", EMPTY: "Skullsplitter"}),
        ({EMPTY: "Longbow", "c1_gear_text_1": "Simple ranged weapon"}, {"c1_gear_name_2": "Longbow"}),
    ],
)
def test_an_item_that_an_earlier_merge_named_may_move_too(first, then):
    pdf = with_gear()
    merged(first, pdf)
    before = gear_lines()
    assert "Nothing new" in merged(then, pdf)[1] and gear_lines() == before


def test_an_erased_item_that_is_typed_in_again_comes_back_as_it_was():
    pdf = with_gear(*KIT)
    before, _ = merged({}, pdf)
    merged({MAIL: ""}, pdf)
    ann, _ = merged({MAIL: "", EMPTY: "Mail"}, pdf)
    assert names(ann) == ["Axe", "Cord", "Mail"] and ann["ac"] == before["ac"]


def test_an_erased_item_comes_back_under_a_new_name():
    pdf = with_gear()
    merged({AXE: ""}, pdf)
    ann, told = merged({AXE: "Gran’s axe"}, pdf)
    assert "Gran’s axe" in names(ann, "attacks") and "Warning" not in told


def test_an_item_that_already_prints_what_was_typed_stays():
    pdf = with_gear()
    edit_party_file("Axe", "Longbow")
    ann, told = merged({AXE: "Longbow"}, pdf)
    assert gear_lines() == (["hand_weapon"], {"hand_weapon": "Longbow"}) and "Longbow" in names(ann, "attacks")
    assert "Nothing new" in told and "Warning" not in told


def test_an_item_is_erased_from_a_list_of_dashes_under_a_comment():
    pdf = printed()
    edit_party_file("[light_armour, rope, {name: Dawn, like: hand_weapon, to_hit: +1}]", "# worn\n  - rope\n  - shield")
    assert [item["id"] for item in merged({"c1_bell_rope_name_1": ""}, pdf)[0]["gear"]] == ["shield"]
    assert "# worn" in Path("party.yaml").read_text()


def test_a_row_saved_from_the_last_pdf_gains_a_column_while_its_neighbours_change():
    pdf = with_gear(*KIT)
    merged({}, pdf)
    saved = "{printed as: old, gear: {item 1: [], empty row 1.1: {name: Ruby}}}"
    file = yaml.safe_load(Path("party.yaml").read_text())
    file["characters"][0]["saved from pdf"] = yaml.safe_load(saved)
    Path("party.yaml").write_text(yaml.safe_dump(file, sort_keys=False))
    ann, _ = merged({CORD: "", EMPTY: "Idol", "c1_gear_load_1": "2"}, pdf)
    assert names(ann) == ["Axe", "Mail", "Idol"] and ann["gear"][-1]["load"] == 2


@pytest.mark.more_in_ci
@pytest.mark.parametrize("seed", range(int(os.environ.get("PUBLISH_TEST_FORMS", "1"))))
def test_sheets_filled_at_random_always_save_and_merge_only_once(seed):
    dice, file = random.Random(seed), Path("party.yaml")
    run("pregens", "--game", "ddd", "--count", 1, "--seed", seed, "--save", file, "--format", "json")
    for _ in range(3):
        pdf = publisher.render_sheets(publisher.open_party(file, load()), fillable=True).data
        fields = {name: str(widget.get("/V", "")) for name, widget in viewers.widgets(pdf).items()}
        item_names = [name for name in fields if re.search(r"._name_\d+$", name[3:])]
        numbers = [name for name in fields if re.search(r"_(load|xp|coins|strength_2)_\d+$", name)]
        words = ["", "", "Rope", "Shield", "Longbow", "Gold idol", "Key: #2, bent", *map(fields.get, item_names)]
        typed = {}
        for _ in range(2):  # the player goes on with the same PDF
            typed |= {name: dice.choice(words) for name in dice.sample(item_names, 4)}
            typed |= {name: str(dice.randint(3, 9)) for name in dice.sample(numbers, 3)}
            merged(typed, pdf)
            saved = file.read_text()
            told = merged(typed, pdf)[1]
            assert "Nothing new" in told and file.read_text() == saved, (typed, told)
