"""`--party`, `--class` in turn and `--blank`."""

from pathlib import Path

import pytest

from tests import pages
from tests.engine import ddd_rules as rules
from tests.engine.ddd_rules import ids
from tests.support import characters, run, write_files


@pytest.mark.parametrize(
    ("size", "more"),
    [(6, []), (4, ["--level", "1-10"]), (5, ["--option", "multiclass"]), (4, ["--class", "fighter"])],
)
def test_every_party_has_light_rope_healing_and_bonds(size, more):
    batch = characters("--count", 16 * size, "--party", size, "--seed", f"party{more}", *more)
    for start in range(0, len(batch), size):
        party = batch[start : start + size]
        assert not rules.what_the_party_lacks(party)
        for who in party:
            rules.check_legal(who, more[1:] if "--option" in more else ())
            rules.check_picks(who)
            rules.check_table_ready(who)
            assert any(who["bond"].startswith(other["name"] + " ") for other in party if other is not who)


def test_the_seed_promises_hold_for_a_size_of_party():
    asked = ("--seed", "same", "--party", 4)
    batch = characters(*asked, "--count", 12)
    assert characters(*asked) == batch[:4]
    assert characters(*asked, "--only", 7) == [batch[6]]
    assert characters(*asked, "--count", 10)[:8] == batch[:8]


def test_a_saved_party_keeps_its_bonds_coins_and_tables_and_a_newcomer_gets_a_bond():
    batch = characters("--seed", "kept", "--party", 4, "--count", 8, "--level", 4, "--save", "party.yaml")
    assert all(0 < who["coins"] < who["xp"] for who in batch)
    assert characters("party.yaml", command="sheet") == batch
    assert [who["coins"] for who in characters("party.yaml", "--level", 6, command="sheet")] == [
        who["coins"] for who in batch
    ]
    with Path("party.yaml").open("a", encoding="utf-8") as file:
        file.write("\n- name: Ilse\n  in party: 2\n")
    *old, new = characters("party.yaml", command="sheet")
    assert old == batch
    assert any(new["bond"].startswith(who["name"]) for who in batch[4:])


def test_an_old_party_gains_nothing_and_is_told_of_no_new_rule():
    file = Path(__file__).parents[1] / "released" / "format-1" / "ddd-format-1.yaml"
    assert not any(who["coins"] or who["bond"] or who["memorised"] for who in characters(file, command="sheet"))
    assert "overrule" not in run("sheet", file, "-o", "old.json").output


def test_repeated_classes_are_dealt_in_turn():
    asked = ("--seed", "turn", "--class", "fighter", "--class", "fighter", "--class", "expert")
    batch = characters(*asked, "--count", 7)
    assert [ids(who["classes"])[0] for who in batch] == ["fighter", "fighter", "expert"] * 2 + ["fighter"]
    assert characters(*asked, "--only", 6) == [batch[5]]
    assert "fighter" in run("pregens", "--count", 1, "--class", "expert", "--class", "figter", status=2).output


@pytest.mark.parametrize("game", ["ddd", "minidnd"])
def test_what_is_left_blank_is_on_no_piece_and_nothing_else_changes(game):
    asked = ("--game", game, "--seed", "blank", "--party", 3)
    whole, blank = characters(*asked), characters(*asked, "--blank", "name,look")
    run("pregens", *asked, "--blank", "name,look", "--packet", "-o", "packet.pdf", "--save", "party.yaml")
    printed = pages.squeezed("".join(pages.texts("packet.pdf")) + Path("party.yaml").read_text(encoding="utf-8"))
    for who, left in zip(whole, blank, strict=True):
        assert left | {"bond": None} == who | {"name": "", "look": "", "bond": None}
        assert pages.squeezed(who["name"]) not in printed and pages.squeezed(who["look"]) not in printed
    assert [page.title for page in pages.reader("packet.pdf").outline][2:5] == ["No. 1", "No. 2", "No. 3"]
    assert characters("party.yaml", command="sheet") == blank
    assert pages.faults("packet.pdf") == []


def test_a_bond_follows_a_name_that_is_filled_in_later():
    characters("--seed", "later", "--party", 2, "--blank", "name", "--save", "party.yaml")
    file = Path("party.yaml")
    file.write_text(file.read_text(encoding="utf-8").replace("name: ''", "name: Ilse", 1), encoding="utf-8")
    assert characters(file, command="sheet")[1]["bond"].startswith("Ilse ")


@pytest.mark.parametrize("key", ["gear", "class", "stats", "flesh_roll", "source", "ac", "xp"])
def test_what_the_rules_work_from_cannot_be_left_blank(key):
    assert "cannot be left blank" in run("pregens", "--blank", f"name,{key}", status=2).output


def test_a_name_that_is_put_together_can_be_left_blank():
    steps = (
        "steps:\n- {pick: a, from: \"['Al']\"}\n- {pick: b, from: \"['Bo']\"}\n- {let: name, be: \"join([a, b], ' ')\"}"
    )
    write_files("game", {"game.yaml": "title: Bare", "character.yaml": steps})
    assert characters("--game", "game", "--blank", "name", "--count", 1)[0]["name"] == ""


def test_a_hack_may_remove_what_the_party_rules_name():
    gone = {"gear": ["rope", "fire_source", "healing_kit"]}
    tables = "".join(
        f"{table}:\n  rows:\n" + "".join(f"    - {{id: {row}, remove: yes}}\n" for row in rows)
        for table, rows in gone.items()
    )
    write_files("hack", {"game.yaml": "title: Lean\nextends: ddd", "tables/lean.yaml": tables})
    assert len(characters("--game", "hack", "--party", 4, "--count", 24, "--seed", "lean")) == 24
