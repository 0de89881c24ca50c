"""A party file in a GM's hands, from one evening to the next."""

import re
from pathlib import Path

import pytest
import yaml

from tests import pages
from tests.engine import ddd_rules
from tests.engine.ddd_rules import ids
from tests.engine.growth_checks import penniless
from tests.support import characters, run

FILE = Path("party.yaml")


def opened(*entries, head="seed: camp", more=()):
    FILE.write_text(f"{head}\ncharacters:\n" + "".join(f"- {entry}\n" for entry in entries))
    return characters(FILE, *more, command="sheet")


def reopen(*arguments):
    return characters(FILE, *arguments, command="sheet")


def edit(old, new):
    text, count = re.subn(old, new, FILE.read_text(encoding="utf-8"), count=1)
    assert count
    FILE.write_text(text, encoding="utf-8")


def test_a_newcomer_is_the_same_person_wherever_she_stands():
    (alone,), (_, second) = opened("name: Ilse"), opened("name: Bob", "name: Ilse")
    assert second == alone | {"number": 2}


def test_a_newcomer_does_not_take_over_from_the_dead():
    *living, dead = characters("--seed", "camp", "--save", FILE)
    edit(r"(?s)- name: [^\n]*\n  number: 6.*", "- name: Ilse\n")
    *others, newcomer = reopen()
    assert others == living
    assert newcomer["stats"] not in [person["stats"] for person in (*living, dead)]


def test_a_newcomer_grows_the_same_after_being_saved_and_renamed():
    (grown,) = opened("name: Ilse", more=["--level=6"])
    reopen("--save", FILE)
    edit("name: Ilse", "name: Ilse the Bold")
    assert reopen("--level=6") == [grown | {"name": "Ilse the Bold"}]


def test_two_of_one_name_or_one_number_are_warned_of():
    first, second, *_ = opened("name: Guard", "name: Guard", "{name: A, number: 1}", "{name: B, number: 1}")
    assert first["stats"] != second["stats"]
    messages = run("sheet", FILE).stderr
    assert "party.yaml:4: Warning: Two characters are known as “Guard”" in messages
    assert "party.yaml:6: Warning: The character on line 5 is number 1 too" in messages


@pytest.mark.parametrize("spell", sorted(ddd_rules.SPELLS)[3:7])
def test_learning_a_spell_rerolls_no_other(spell):
    entry = "{name: T, number: 2, level: 4, class: spellcaster, source: faith, spells: [sleep, command%s]}"
    (before,), (after,) = opened(entry % ""), opened(entry % f", {spell}")
    assert len(set(ids(after["spells"]))) == 5
    assert set(ids(after["spells"])) <= {spell, *ids(before["spells"])}


@pytest.mark.parametrize("number", range(1, 5))
def test_a_changed_score_moves_no_skill_point(number):
    entry = f"{{number: {number}, level: 2, class: expert, expert_points: {{athletics: 3, charm: 3}}, stats: {{"
    entry += "strength: 9, dexterity: 8, constitution: 9, wisdom: 9, charisma: 9, intelligence: %s}}"
    (before,), (after,) = opened(entry % 13), opened(entry % 12)
    assert after["skill_points"] == before["skill_points"]
    assert sum(after["skill_points"].values()) == 8


def test_what_was_rolled_is_named_until_it_is_saved():
    (rolled,) = characters("--count=1", "--class=spellcaster", "--seed=a", "--save", FILE)
    assert "Rolled" not in run("sheet", FILE).stdout
    edit("\n  level: 1", "\n  level: 2")
    messages, (grown,) = run("sheet", FILE).stdout, reopen()
    assert (
        f"grit rolls + {grown['grit_rolls'][1]};" in messages and f"spells + {grown['spells'][-1]['name']}" in messages
    )
    assert f"  {rolled['name']}: grit_rolls; spells" in messages and "spells (" not in messages
    assert "--save party.yaml" in messages
    assert "--save" not in run("sheet", FILE, "--save", FILE).stdout
    assert "Rolled" not in run("sheet", FILE).stdout
    assert reopen() == [grown]


@pytest.mark.parametrize(("spells", "count"), [("sleep, command", 2), ("sleep, command, illusions, cure_wounds", 4)])
def test_a_removal_or_an_addition_stays_and_a_level_adds_one(spells, count):
    characters("--count=1", "--class=spellcaster", "--set=source=occult", "--seed=a", "--save", FILE)
    edit(r"spells: \[.*\]", f"spells: [{spells}]")
    assert [len(reopen("--level", level)[0]["spells"]) for level in (1, 2, 3)] == [count, count + 1, count + 2]
    edit("\n  level: 1", "\n  level: 2")
    assert len(reopen("--save", FILE)[0]["spells"]) == len(reopen()[0]["spells"]) == count + 1


def test_a_cured_affliction_stays_cured():
    characters("--game=minidnd", "--count=1", "--level=3", "--save", FILE)
    edit(r"afflictions: \[.+\]", "afflictions: []")
    assert reopen()[0]["afflictions"] == []
    assert opened("{name: Ann, level: 3, afflictions: []}", head="game: minidnd")[0]["afflictions"] == []


def test_a_die_rolled_at_the_table_is_the_new_levels_die():
    characters("--count=1", "--class=survivor", "--set=grit_rolls=7", "--save", FILE)
    edit("\n  level: 1", "\n  level: 3")
    edit(r"grit_rolls: \[7", "grit_rolls: [7, 10")
    rolls = reopen()[0]["grit_rolls"]
    assert (rolls[:2], len(rolls)) == ([7, 10], 3)


def test_enough_xp_and_a_lowered_level_are_both_said():
    opened("{name: A, class: fighter, level: 3, xp: 1700}", "{name: B, class: fighter, level: 6}")
    messages = run("sheet", FILE, "--level", 4, "--save", FILE).stderr
    assert "party.yaml:3: Warning: A is level 4, and 1,700 XP is enough for level 5." in messages
    assert "party.yaml:4: Warning: B has reached level 6, and is printed at level 4." in messages
    assert [(entry["level"], len(entry["grit_rolls"])) for entry in yaml.safe_load(FILE.read_text())["characters"]] == [
        (4, 4),
        (6, 6),
    ]


def test_a_saved_party_printed_younger_is_its_own_pregens():
    characters("--seed=a", "--count=16", "--level=10", "--option=multiclass", "--save", FILE)
    pregens = characters("--seed=a", "--count=16", "--level=4", "--option=multiclass")
    assert penniless(reopen("--level=4")) == penniless(pregens)


def test_points_past_a_limit_are_unspent_and_stay_in_the_file():
    (who,) = opened("{name: M, class: expert, level: 3, stats: {charisma: 10}, expert_points: {charm: 10}}")
    assert (who["skills"]["charm"], who["skill_points"]["charm"], who["unspent_points"]) == (6, 5, 5)
    assert "party.yaml:3: Warning: “expert_points” has 10 on charm" in run("sheet", FILE, "--save", FILE).stderr
    assert "charm: 10" in FILE.read_text()
    assert reopen("--level=4")[0]["unspent_points"] == 5


def test_a_name_in_empty_quotes_is_left_blank():
    blank, rolled = opened('{name: "", class: fighter}', "{name: , class: expert}", more=["--save", FILE])
    assert (blank["name"], bool(rolled["name"])) == ("", True)
    assert reopen() == [blank, rolled]
    run("sheet", FILE, "--packet")


def test_the_foot_of_a_sheet_gives_the_same_person_again():
    asked = ("--seed=harbour", "--count=8", "--level=1-3", "--class=survivor", "--raw")
    run("pregens", *asked, "-o", "all.pdf")
    foot = r"seed (\S+) · no. (\d+) · level (\d+) · raw · class: (\S+)"
    seed, number, level, of_class = re.search(foot, pages.texts("all.pdf")[6]).groups()
    again = characters("--seed", seed, "--only", number, "--level", level, "--raw", "--class", of_class)
    assert again == [characters(*asked)[6]]


TYPED = """\
# Thursday group
game: ddd   # for now
seed: camp
characters:

    # She owes the ferryman.
    -   Name: 'Ilse'      # not Elsa
        class: Spellcaster
        spells:
            - Sleep       # from the tower
            - command
            - illusions
        source: occult
        stats:
            Strength: 9
        notes: |
            Two lines,
            kept as they are.

    # Joined in March.
    -   {level: 1, name: Bram, class: fighter, grit_rolls: [ 5 ]}  # rolled at the table
# The end.
"""


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_saving_keeps_all_that_the_gm_typed(encoding, newline):
    FILE.write_text(TYPED, encoding, newline=newline)
    grown = reopen("--level=3", "--save", FILE)
    saved = FILE.read_bytes().decode(encoding)
    assert saved.count("\n") == saved.count(newline)
    lines = iter(saved.splitlines())
    assert all(line in lines for line in TYPED.splitlines() if "Bram" not in line)
    assert re.search(
        r"\{level: 3, .*name: Bram, class: fighter, grit_rolls: \[ 5, \d, \d \].*\}  # rolled at the", saved
    )
    assert "# Joined in March." + newline + "    -   {" in saved
    edit_free = FILE.read_bytes()
    assert "Rolled" not in run("sheet", FILE, "--save", FILE).stdout
    assert (reopen(), FILE.read_bytes()) == (grown, edit_free)


def test_characters_who_share_lines_by_alias_are_saved_apart():
    entries = ("&tom {name: Tom, class: fighter, grit_rolls: &dice [4]}", "{<<: *tom, name: Tim, grit_rolls: *dice}")
    grown = opened(*entries, more=["--level=4", "--save", FILE])
    assert reopen() == grown


def test_saving_elsewhere_points_to_the_game_from_there_and_replaces_nothing():
    run("new", "mine")
    saved = characters("--game=mine", "--save", FILE)
    before = FILE.read_bytes()
    reopen("--save", "old/party.yaml")
    assert (characters("old/party.yaml", command="sheet"), FILE.read_bytes()) == (saved, before)
    assert "--force" in run("sheet", FILE, "--save", "old/party.yaml", status=1).stderr


def test_an_option_given_on_saving_is_saved():
    (who,) = opened("name: Ilse", more=["--option=multiclass", "--save", FILE])
    assert len(who["classes"]) == 2
    assert reopen() == [who]


def test_a_saved_list_with_every_line_struck_out_is_empty():
    characters("--count=1", "--class=spellcaster", "--seed=a", "--save", FILE)
    edit(r"spells: \[.*\]", "spells:\n  # - sleep, lost in the tomb")
    assert reopen("--save", FILE)[0]["spells"] == reopen()[0]["spells"] == []
    edit(r"spells: \[\]", "spells: [\n    # all gone\n  ]")
    assert len(reopen("--level=2", "--save", FILE)[0]["spells"]) == 1
    assert all(comment in FILE.read_text(encoding="utf-8") for comment in ("lost in the tomb", "all gone"))


def test_losing_the_first_of_two_like_things_keeps_the_second():
    entry = "{name: A, number: 1, gear: [polearm], descriptions: {polearm_2: Billhook}}"
    for _ in range(2):
        (who,) = opened(entry, more=["--save", FILE])
        assert who["gear"][0]["name"] == reopen()[0]["gear"][0]["name"] == "Billhook"


def test_a_file_that_ends_in_mid_text_can_be_saved():
    FILE.write_text("characters:\n- name: Ilse\n  notes: |\n    Owes a goat")
    assert reopen("--save", FILE)[0]["notes"] == reopen()[0]["notes"] == ["Owes a goat"]
