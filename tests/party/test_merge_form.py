"""A fillable PDF that players have typed in is merged into the party, and what cannot be merged is named."""

import io
import json
import re
from pathlib import Path

import pymupdf
import pytest
from pypdf import PdfWriter
from pypdf.annotations import FreeText

import publisher
from publisher import limits
from tests.engine.small_games import small_game
from tests.export.pdf import viewers
from tests.party.filled_pdfs import (
    PARTY,
    as_bytes,
    back,
    empty_fields,
    fill_in_pypdf,
    load,
    merged,
    printed,
    with_values,
)
from tests.support import ROOT, characters, run


def tick(pdf):
    return next(name for name, one in viewers.widgets(pdf).items() if one["/FT"] == "/Btn" and "grit" in name)


@pytest.mark.parametrize("fill", [*viewers.VIEWERS, fill_in_pypdf])
def test_what_was_typed_in_any_viewer_is_taken_over_or_listed(fill):
    pdf = printed()
    typed = {
        "c1_name_1": "Ilșe Ó Marsh", "c1_player_1": "Sam", "c1_xp_1": "1,250", "c1_coins_1": "40",
        "c1_strength_2_1": "16", "c1_who_2": "Tall. Rich now.", "c1_bell_rope_name_1": "Silk cord",
        "c1_gear_name_2": "Idol", "c1_gear_load_2": "2", "c1_notes_and_loot_3": "Owes: a *goat* #1",
        "c1_ac_1": "13", "c1_flesh_1": "4", "c1_grit_now_1": "2", tick(pdf): True,
    }  # fmt: skip
    (one,), told = back(fill(pdf, typed), "--save", "party.yaml")
    assert [one[key] for key in ("name", "player", "xp", "coins", "look", "motive", "notes")] == [
        "Ilșe Ó Marsh", "Sam", 1250, 40, "Tall.", "Rich now.", ["Owes: a *goat* #1"],
    ]  # fmt: skip
    assert [item["name"] for item in one["gear"]][1:] == ["Silk cord", "Dawn", "Idol"]
    # AC 13 is what a Dex of 13 would give, by chance.
    assert [one[key] for key in ("load", "capacity", "ac", "flesh")] == [4, 8, 12, 5]
    assert all(left in told for left in ("AC “13”, printed as “12”", "Flesh “4”", "Grit now “2”", "Grit, 1 ticked"))
    assert told.count("not taken over") == 4
    text = Path("party.yaml").read_text()
    assert "# Our Tuesday game" in text and "  # Sam's\n" in text and text.endswith("\n- name: Secret Twin\n")


def test_merging_twice_changes_nothing_more_and_the_gms_later_word_stands():
    pdf = fill_in_pypdf(printed(), {"c1_coins_1": "40", "c1_xp_1": "90", "c1_notes_and_loot_3": "A goat"})
    Path("party.yaml").write_text(PARTY.replace("  look:", "  coins: 7\n  level: 2\n  look:"))
    (one,), told = back(pdf, "--save", "party.yaml")
    assert (one["coins"], one["level"], one["notes"]) == (7, 2, ["A goat"])
    assert "Coins “40”. Since it was printed, this has become “7”" in told
    once = Path("party.yaml").read_bytes()
    back(pdf, "--save", "party.yaml")
    assert Path("party.yaml").read_bytes() == once


def test_it_carries_just_its_own_characters_and_no_path():
    run("new", "secret-folder/hack", "--extends", "minidnd")
    game = publisher.load_game("secret-folder/hack")
    party = publisher.roll(game, 3, seed="carried", level=2)
    pdf = publisher.render_sheets(party, fillable=True).data
    page = fill_in_pypdf(pdf, {"c1_copper_1": "77"})
    (record,) = [one["/Publish"].get_data().decode() for one in viewers.widgets(page).values() if "/Publish" in one]
    assert "secret" not in record and [one.name in record for one in party.characters] == [True, False, False]
    assert "not a shipped one" in back(page, status=1)[1]
    as_rolled = json.loads(publisher.render_sheets(party, format="json").data)["characters"]
    assert back(page, "--game", "secret-folder/hack", "--save", "new.yaml")[0] == [as_rolled[0] | {"copper": 77}]
    assert back(pdf, "--save", "new.yaml")[0] == [as_rolled[0] | {"copper": 77}, *as_rolled[1:]]


def test_what_was_left_blank_comes_back_to_the_right_one_of_two_on_a_page():
    run("pregens", "--party", 4, "--blank", "name,look", "--up", 2, "--fillable", "--save", "p.yaml", "-o", "p.pdf")
    pdf, before = Path("p.pdf").read_bytes(), characters("p.yaml", command="sheet")
    line = re.sub("_+", "Tall. ___", viewers.widgets(pdf)["c2_who_2"]["/V"])
    typed = {"c2_name_1": "Ilse", "c2_who_2": line}
    (first, second), _ = back(fill_in_pypdf(pdf, typed), "--save", "p.yaml")
    assert (first["name"], second["name"], second["look"]) == ("", "Ilse", "Tall.")
    bonds = [one["bond"] for one in characters("p.yaml", command="sheet")]
    assert bonds == [one["bond"].replace("No. 2", "Ilse") for one in before]


def carrying(record):
    with pymupdf.open(stream=printed()) as document:
        for xref, *_ in document[0].annot_xrefs():
            kind, reference = document.xref_get_key(xref, "Publish")
            if kind == "xref":
                document.update_stream(int(reference.split()[0]), record)
        return document.tobytes()


@pytest.mark.parametrize("game", [ROOT / "content" / "ddd", "./hack", "hack"])
def test_a_pdf_cannot_name_a_folder(game):
    run("new", "hack", "--extends", "ddd")
    assert "not a shipped one" in back(carrying(f"game: {game}\ncharacters: [{{name: A}}]".encode()), status=1)[1]


def test_what_is_too_large_damaged_or_nobodys_is_refused():
    assert "too large" in back(carrying(b" " * 2 * limits.FILLED_CHOICES), status=1)[1]
    assert "has no choice called" in back(carrying(b"game: ddd\ncharacters: [{hat: 1}]"), status=1)[1]
    assert "not a readable PDF" in back(printed()[:3000], status=1)[1]
    assert "carries no characters" in back(publisher.render_blank(load(), fillable=True).data, status=1)[1]
    assert Path("party.yaml").read_text() == PARTY


@pytest.mark.parametrize("limit", ["FILLED_SHEETS", "FILLED_FIELDS", "FILLED_CHANGES", "FILLED_TEXT"])
def test_a_filled_pdf_has_limits(monkeypatch, limit):
    filled = with_values(printed(), {"c1_gear_name_1": "Dawn"})
    monkeypatch.setattr(limits, limit, 0)
    assert "more than 0 " in back(filled, status=1)[1]


def test_a_comment_on_the_page_is_listed_with_nothing_that_steers_a_terminal():
    writer = PdfWriter(clone_from=io.BytesIO(printed()))
    writer.add_annotation(0, FreeText(text="I took\x1b[2J the key", rect=(9, 9, 99, 99)))
    assert "page 1: “I took [2J the key” was not taken over" in back(as_bytes(writer))[1]


def test_a_second_thing_of_one_name_is_added_once_and_follows_its_row():
    pdf, typed = printed(), {"c1_gear_name_1": "Dawn", "c1_gear_text_1": "the other one"}
    for _ in range(2):
        one, told = merged(typed, pdf)
        assert [item["name"] for item in one["gear"]].count("Dawn") == 2 and "Warning" not in told
    again, told = merged(typed | {"c1_gear_text_1": "a copy"}, pdf)
    assert again["gear"][:-1] == one["gear"][:-1] and again["gear"][-1]["text"] == "a copy" and "Warning" not in told


def test_on_a_pdf_that_is_used_again_a_note_grows_and_the_rest_is_told():
    pdf = printed()
    merged({"c1_notes_and_loot_3": "A goat", "c1_gear_name_1": "Flask", "c1_coins_1": "5"}, pdf)
    one, told = merged({"c1_notes_and_loot_3": "A goat, paid", "c1_gear_name_1": "Blue flask", "c1_coins_1": "6"}, pdf)
    assert (one["notes"], one["coins"]) == (["A goat, paid"], 5)
    assert [item["name"] for item in one["gear"]][2:] == ["Dawn", "Blue flask"]
    assert "has become “5”. After each merge, send the player a fresh" in told


def test_a_typed_name_that_is_a_rows_is_that_row():
    one, told = merged({"c1_gear_name_1": "Shield", "c1_gear_name_2": "Polearm", "c1_gear_load_2": "heavy"})
    assert one["ac"] == 12 + 1 and "Polearm" in [attack["name"] for attack in one["attacks"]]
    assert "“heavy” is not a number" in told


def test_xp_under_what_the_level_prints_is_taken_and_remarked_on():
    Path("party.yaml").write_text(PARTY.replace("  look:", "  level: 3\n  xp: 240\n  look:"))
    pdf = publisher.render_sheets(publisher.open_party("party.yaml", load(), only=1), fillable=True).data
    assert "has 390 XP, but level 3 starts at 400" in merged({"c1_xp_1": "390"}, pdf)[1]


def test_one_of_another_seed_joins_with_a_free_number_and_their_own_dice():
    (guest,) = characters("--party", 1, "--seed", "away", "--level", 2, "--save", "away.yaml")
    pdf = publisher.render_sheets(publisher.open_party("away.yaml", load()), fillable=True).data
    characters("--party", 2, "--seed", "home", "--save", "party.yaml")
    for _ in range(2):
        (one,), _ = back(pdf, "--save", "party.yaml")
        assert (one["number"], one["name"], one["stats"]) == (3, guest["name"], guest["stats"])
    assert re.findall(r"in seat: (\d)", Path("party.yaml").read_text()) == ["1", "2", "3"]
    there, here = (characters(file, "--level", 9, command="sheet")[-1] for file in ("away.yaml", "party.yaml"))
    assert here["grit_rolls"] == there["grit_rolls"]


def test_typing_over_the_whole_of_a_field_fills_its_blank():
    (before,) = characters("--count", 1, "--blank", "look", "--save", "party.yaml")
    pdf = publisher.render_sheets(publisher.open_party("party.yaml", load()), fillable=True).data
    one, _ = merged({"c1_who_2": "Tall and grim"}, pdf)
    assert (one["look"], one["motive"]) == ("Tall and grim", before["motive"])


def test_slots_whose_columns_have_no_names():
    pdf, fields = empty_fields(
        "tallow-keep", "{class: chandler, find: candles, first_rolls: {brawn: 18}, scores: []}", "Pack"
    )
    one, told = merged(dict(zip(fields, ["Poleaxe", "", "Club", "d6", "Bone", "sharp"], strict=False)), pdf)
    assert [(item["name"], item["slots"]) for item in one["pack"][-3:]] == [("Poleaxe", 2), ("Club", 0), ("Bone", 0)]
    assert "{name: Club, damage: d6}" in Path("party.yaml").read_text()
    assert "Pack “sharp”. “sharp” is not a dice roll" in told


def test_an_empty_box_of_a_list_on_an_authors_own_sheet():
    pdf, fields = empty_fields("burrow-and-bramble", "{name: A, stock: []}", r"Pack \d")
    assert [item["name"] for item in merged({fields[-1]: "Conker"}, pdf)[0]["stock"]] == ["Conker"]


@pytest.mark.parametrize(("name", "row"), [("Heavy armor", "heavy_armour"), ("Bullseye lantern", "light_source")])
def test_a_thing_that_is_no_row_is_said_to_have_no_rules_with_the_nearest_row(name, row):
    one, told = merged({"c1_gear_name_1": name, "c1_gear_name_2": "Glass eye"})
    assert one["ac"] == 12 and f"gear + {name} (a thing of their own, with no rules)" in told
    assert f"add `like: {row}`" in told and told.count("Warning") == 1


def test_a_rows_name_on_the_second_line_makes_a_thing_like_it():
    one, told = merged({"c1_gear_name_1": "Silver dagger", "c1_gear_text_1": "Light weapon", "c1_gear_load_1": "1"})
    assert {attack["name"]: attack["damage"] for attack in one["attacks"]}["Silver dagger"] == "d6+1"
    assert one["gear"][-1]["load"] == 1 and "Silver dagger (like Light weapon)" in told and "Warning" not in told


def test_what_is_not_taken_is_called_as_on_the_page_and_has_its_reason():
    Path("party.yaml").write_text(PARTY.replace("flesh -1}", "flesh -1, Plague: stats.strength -2}"))
    pdf = publisher.render_sheets(publisher.open_party("party.yaml", load(), only=1), fillable=True).data
    _, told = merged({"c1_strength_2_1": "11", "c1_xp_1": "4+6", "c1_ac_1": "19", "c1_flesh_1": ""}, pdf)
    assert "Strength “11”, printed as “12”. It is adjusted for “Plague”, and is 14 without that" in told
    assert "“4+6”, printed as “0”. It is not a whole number" in told and "“12”. It is worked out" in told
    assert "Flesh “5” was erased" in told


CLOCKS = """panels:
  - {id: clocks, title: Clocks, tracks: [{shape: clock, boxes: 4}]}
  - {id: pack, title: Pack, table: {for_each: item in pack, rows: 3, columns: [name, load]}}
  - {id: load, cards: [{label: Load, value: "{{ sum(pack.load) }}"}]}
  - {id: notes, title: Notes, lines: 2}
  - {id: debts, title: Debts, tracks: [{boxes: 2}]}
"""


def test_fields_with_no_label_are_not_taken_for_notes_and_no_formula_is_quoted():
    game = small_game(
        "{pick: pack, from: tables.kit, count: 1, open: yes}", "kit: [{name: Saw, load: 1}]", sheet=CLOCKS
    )
    run("pregens", "--game", game, "--count", 1, "--fillable", "--save", "party.yaml", "-o", "p.pdf")
    fields = viewers.widgets(pdf := Path("p.pdf").read_bytes())
    clock, first, *_, last, debt = [name for name, one in fields.items() if one["/TU"] == "Notes"]
    typed = {clock: "Vault", first: "A goat", last: "A hen", debt: "Meg", "c1_notes_1": True}
    one, told = merged(typed | {"c1_pack_name_1": "Anvil", "c1_pack_load_1": "heavy"}, pdf)
    assert one["notes"] == ["A goat", "A hen"]
    assert "no label under Clocks “Vault”" in told and "no label under Debts “Meg”" in told
    assert "Boxes with no label under Clocks or Debts, 1 ticked" in told
    assert "“heavy” is not a number" in told and "{{" not in told


def test_an_old_pdf_neither_shortens_a_note_nor_brings_back_what_was_lost():
    pdf = printed()
    merged({"c1_notes_and_loot_3": "A goat, paid"}, pdf)
    Path("party.yaml").write_text(Path("party.yaml").read_text().replace("light_armour, rope", "light_armour"))
    one, told = merged({"c1_notes_and_loot_3": "A goat", "c1_gear_name_1": "Rope"}, pdf)
    assert one["notes"] == ["A goat, paid"] and "rope" not in [item["id"] for item in one["gear"]]
    assert "Since it was printed, the file’s “Rope” has changed" in told
