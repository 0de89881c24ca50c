"""What a GM writes into a party file that no table has: things, adjustments, the dead; and who is rerolled or added."""

import json
import random
from pathlib import Path

import pytest

import publisher
from tests import pages
from tests.engine.generated_games import generated_game
from tests.engine.small_games import small_game
from tests.support import ROOT, characters, run

ILSE = """\
seed: own
characters:
- name: Ilse Marsh   # Sam's
  class: fighter
  inverted: no
  stats: {strength: 14, dexterity: 16, constitution: 10, intelligence: 10, wisdom: 10, charisma: 10}
  flesh_roll: 6
  gear:
  - rope
"""


def people(*arguments):
    return characters("party.yaml", *arguments, command="sheet")


def ilse(more):
    Path("party.yaml").write_text(ILSE + more)
    return people()[0]


def refusal(more):
    Path("party.yaml").write_text(ILSE + more)
    return " ".join(run("sheet", "party.yaml", "--format", "json", status=1).stderr.split())


def saved(*arguments):
    return run("sheet", "party.yaml", *arguments, "--save", "party.yaml", "--format", "json").stderr


def test_things_of_their_own_count_as_rows_do_and_reach_sheets_cards_and_json():
    things = """\
  - {name: Dawnbringer, like: Hand weapon, to hit: +1, damage: +1, text: "Glows *near* {{ orcs }}"}  # the barrow
  - {name: Elven mail, like: medium_armour, base_ac: 15, load: 0}
  - name: Gold idol
    load: 3
"""
    person = ilse(things)
    sword = next(attack for attack in person["attacks"] if attack["name"] == "Dawnbringer")
    assert (sword["to_hit"], sword["damage"]) == (1 + 1 + 1, "d8+2")
    assert (person["ac"], person["load"]) == (15 + 2, 1 + 1 + 0 + 3)
    assert person["gear"][3] == {"id": "gold_idol", "name": "Gold idol", "text": "", "load": 3}
    saved("--level", "2")
    assert things in Path("party.yaml").read_text()
    sheet, cards = pages.texts(publisher.render_sheets(publisher.open_party("party.yaml"), cards=True).data)
    for page in (sheet, cards):
        assert all(words in " ".join(page.split()) for words in ("Glows *near* {{ orcs }}", "d8+2", "base AC 15"))


def test_a_found_spell_is_extra_to_what_a_level_gives():
    run(
        "pregens",
        "--count",
        1,
        "--set",
        "source=faith",
        "--set",
        "spells=sleep,command",
        "--save",
        "party.yaml",
        "--format",
        "json",
    )
    file = Path("party.yaml")
    file.write_text(
        file.read_text().replace("[sleep, command]", "[sleep, command, {name: Frost, like: magic_attack, dice: d8}]")
    )
    saved("--level", "2")
    spells = people()[0]["spells"]
    assert len(spells) == 4 and spells[2]["name"] == "Frost" and spells[2]["text"].startswith("Deals d8+2 ")


def test_in_minidnd_the_one_weapon_and_the_kit_can_be_ones_own_and_copper_any_sum():
    entry = "{stats: {physique: 12}, copper: 340, weapon: {name: Wasp, to_hit: +1, damage: d10}, kit: [{name: Lute}]}"
    Path("party.yaml").write_text(f"game: minidnd\ncharacters:\n- {entry}\n")
    saved("--level", "2")
    (person,) = people()
    assert [(attack["name"], attack["to_hit"], attack["damage"]) for attack in person["attacks"]] == [
        ("Wasp", 3, "d10")
    ]
    assert [item["name"] for item in person["gear"]] == ["Wasp", "Lute"] and person["copper"] == 340


@pytest.mark.parametrize(
    "typed", ["Ring: AC +1", "Ring: +1 ac", "Ring: +1 to AC", "Ring: {ac: +1}", "- Ring: ac+1", "Ring: [ac + 1]"]
)
def test_an_adjustment_as_people_type_it(typed):
    assert ilse(f"  adjusted for:\n    {typed}\n")["ac"] == 10 + 2 + 1


def test_an_adjustment_flows_on_is_shown_and_is_never_saved_as_a_choice():
    person = ilse(
        "  adjusted for:\n    Belt: stats.strength +2\n    Bite: flesh -1, save +1\n    Luck: attacks.to_hit +1\n"
    )
    assert (person["mods"]["strength"], person["capacity"], person["flesh"], person["save"]) == (2, 8, 5, 17)
    assert (person["attacks"][0]["to_hit"], person["attacks"][0]["damage"]) == (2 + 1 + 1, "d4+2")
    assert person["adjusted_for"][1] == {"reason": "Bite", "what": "flesh", "by": -1}
    saved("--level", "3"), saved("--level", "4")
    assert [people()[0][key] for key in ("flesh", "save", "capacity")] == [5, 14, 8]
    assert "strength: 14" in Path("party.yaml").read_text()
    (sheet,) = pages.texts(publisher.render_sheets(publisher.open_party("party.yaml"), up=2).data)
    assert "Bite: Flesh −1, Save +1" in sheet


@pytest.mark.parametrize(
    ("more", "line", "reported"),
    [
        ("  - {name: Axe, like: hand_wepon}", 10, "Did you mean “hand_weapon”?"),
        ("  - {name: Axe, laod: 1}", 10, "Did you mean “load”?"),
        ("  - {name: Axe, load: heavy}", 10, "“heavy” is not a whole number"),
        ("  - {like: rope}", 10, "needs a `name`"),
        ("  - Axe: sharp", 10, "{name: Axe, text: sharp}"),
        ("  - {name: Axe, attack: melee}", 10, "Give it the columns that it lacks"),
        ("  - Flaming sword", 10, "{name: Flaming sword}"),
        ("  loot: [{name: Idol, load: 2}]", 10, "Only words go here"),
        ("  adjusted for:\n    Boots: stealth +1", 11, "Write “skills.stealth”"),
        ("  adjusted for:\n    Hat: name +1", 11, "no number called “name”"),
        ("  adjusted for:\n    Ring: ac 1", 11, "by how much"),
        ("  adjusted for: ac +1", 10, "needs a reason"),
        ("  ac: 15", 10, "`Your reason: ac +1`"),
        ("  kit: [{name: Axe}]", 10, "Add things to “gear”."),
        ("  - {name: Axe, like: hand_weapon, damage: 1}", 10, "Write +1 to add it"),
        ("  out of play:", 10, "has nothing after it"),
        ("  dead: yes", 10, "`out of play: dead`"),
        ("  out of play: dead", 1, "Everyone is out of play"),
    ],
)
def test_a_slip_has_a_line_and_a_cure(more, line, reported):
    message = refusal(f"{more}\n")
    assert f"party.yaml:{line}" in message and reported in message


def test_a_bonus_that_comes_to_nothing_is_told():
    Path("party.yaml").write_text(ILSE + "  - {name: Axe, to_hit: +1}\n")
    assert "“to_hit” does nothing for “Axe”" in run("sheet", "party.yaml", "--format", "json").stderr


def test_only_prints_and_grows_one_and_says_what_changed():
    Path("party.yaml").write_text(ILSE + "  grit_rolls: [3, 8]\n  level: 2\n  saved at level: 1\n- name: Ilse Other\n")
    assert (
        "could be Ilse Marsh (no. 1) or Ilse Other (no. 2)"
        in run("sheet", "party.yaml", "--only", "ilse", status=2).stderr
    )
    reported = " ".join(saved("--only", "marsh").split())
    assert (
        "Ilse Marsh: level 1 → 2; xp 0 → 200; grit 3 → 11; grit rolls + 8; save 16 → 15; Unarmed to hit 2 → 3."
        in reported
    )
    assert Path("party.yaml").read_text().endswith("\n- name: Ilse Other\n")
    assert [person["name"] for person in people("--only", "2")] == ["Ilse Other"]


def test_comments_outlive_the_lines_that_a_reroll_takes_away():
    more = "  # in the list\n  - shield # on an item\n  adjusted for: # on a key\n    '#1 ring': ac +1 # last\n"
    Path("party.yaml").write_text(ILSE + more + "  descriptions:\n    # within\n    shield: Lid\n")
    saved("--reroll", "Ilse")
    text = Path("party.yaml").read_text()
    assert all(f"# {one}" in text for one in ("Sam's", "in the list", "on an item", "on a key", "last", "within"))
    assert "ring" not in text.partition("look")[0] and "adjusted_for" not in people()[0]


def test_newcomers_bring_the_classes_that_are_missing():
    Path("party.yaml").write_text(ILSE)
    assert len({person["classes"][0]["id"] for person in people("--add", "3")}) == 4
    assert [person["classes"][0]["id"] for person in people("--add", "2", "--class", "fighter")] == ["fighter"] * 3


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 7])
def test_rerolling_adding_and_burying_touch_nobody_else_in_any_game(seed):
    rng, game = random.Random(seed), publisher.load_game(generated_game(seed * 100))
    party = publisher.roll(game, 4, seed=seed)
    lines = publisher.party_file(party, ".").data.decode().splitlines()
    comments = [f"# remark {at}" for at in range(len(lines))]
    ending = rng.choice(["\n", "\r\n"])
    text = ending.join(f"{line}  {comment}" if line else comment for line, comment in zip(lines, comments, strict=True))
    Path("party.yaml").write_bytes(text.replace("number: 4", f"out of play: retired{ending}  number: 4").encode())

    def as_data(party):
        return json.loads(publisher.render_sheets(party, format="json").data)["characters"]

    before, seen = as_data(party)[:3], []
    for _ in range(2):
        changed = publisher.open_party("party.yaml", game, reroll=2, add=1)
        publisher.save((publisher.party_file(changed, "."), "party.yaml"))
        after = as_data(publisher.open_party("party.yaml", game))
        assert after == as_data(changed) and [after[0], after[2]] == [before[0], before[2]]
        seen.append(changed.characters[1].request.rolled_as)
    assert [person["number"] for person in after] == [1, 2, 3, 5, 6] and len(set(seen)) == 2
    kept = Path("party.yaml").read_bytes().decode()
    assert all(f"{comment}{ending}" in kept + ending for comment in comments)


@pytest.mark.parametrize(
    ("bonus", "damage"), [("+d6", "d8+d6+1"), ("+1d4+1", "d8+d4+2"), ("-d4", "d8-d4+1"), ("d6", "d6+1")]
)
def test_dice_with_a_sign_are_added(bonus, damage):
    assert ilse(f"  - {{name: Axe, like: hand_weapon, damage: {bonus}}}\n")["attacks"][0]["damage"] == damage


def test_dice_with_a_sign_are_added_to_what_is_worked_out():
    Path("party.yaml").write_text("game: minidnd\ncharacters: [{weapon: {name: Wasp, damage: +d4}}, {name: B}]")
    own, plain = (person["attacks"][0]["damage"] for person in people())
    assert own == f"{plain}+d4"


@pytest.mark.parametrize(
    ("more", "reported"),
    [
        ("  - {name: Axe, damage: d8}", "“damage” does nothing for “Axe”: it is not among “attacks”"),
        ("  adjusted for: {Bite: flesh -6}", "adjusted to 0 flesh"),
        ("  adjusted for: {Drain: stats.wisdom -10}", "a stat adjusted to 0 or less"),
        ("  level: 3\n  xp: 240", "has 240 XP, but level 3 starts at 400"),
        ("  - {name: Axe, like: polearm, damage: d12}\n  - {name: Key, text: Old}\n  level: 3", None),
    ],
)
def test_what_would_surprise_on_the_sheet_is_warned_of(more, reported):
    Path("party.yaml").write_text(f"{ILSE}{more}\n")
    assert reported in saved() if reported else "Warning" not in saved()


def test_a_reroll_names_what_it_discards():
    Path("party.yaml").write_text(
        f"{ILSE}  - {{name: Dawn, like: polearm}}\n  coins: 85\n  adjusted for: {{Ring: ac +1}}\n  loot: [A key]\n"
    )
    assert "Rerolling Ilse Marsh discards {name: Dawn, like: polearm}; coins 85; Ring: ac +1." in saved("--reroll", 1)
    assert "discards" not in saved("--reroll", 1)


def test_a_reroll_names_those_whose_bonds_it_changes():
    before = characters("--party", 4, "--seed", "own", "--save", "party.yaml")
    reported = saved("--reroll", 4, "--only", 4)
    for old, new in zip(before[:3], people(), strict=False):
        assert (f"The bond of {old['name']}" in reported) == (old != new)
    assert reported.count("The bond of") == 1


def test_a_newcomer_shares_no_first_name():
    Path("party.yaml").write_text(ILSE)
    first = people("--add", 1)[1]["name"].split()[0]
    Path("party.yaml").write_text(ILSE.replace("Ilse", first))
    assert people("--add", 1)[1]["name"].split()[0] != first


def test_a_newcomer_can_be_put_at_any_table():
    before = characters("--count", 6, "--party", 3, "--save", "party.yaml")
    Path("party.yaml").write_text(Path("party.yaml").read_text() + "- in party: 2\n")
    saved("--only", 7)
    *others, new = people()
    assert others == before and any(new["bond"].startswith(person["name"]) for person in before[3:])


def test_tallow_keep_has_what_a_campaign_needs():
    entry = "{class: chandler, find: rope, xp: 12, coins: 9, carried: [{name: Dawn, like: sword, damage: +1}]}"
    Path("party.yaml").write_text(f"game: {ROOT / 'examples/tallow-keep'}\ncharacters: [{entry}]")
    assert "enough for level 2" in saved()
    saved("--level", 2)
    (person,) = people()
    assert (person["xp"], person["coins"], person["pack"][-1]["name"], person["pack"][-1]["slots"]) == (
        12,
        9,
        "Dawn",
        1,
    )


@pytest.mark.parametrize("seed", "abcd")
def test_new_people_take_what_has_not_been_dealt_and_stay_as_they_are(seed):
    game = small_game("{pick: look, from: tables.looks, deal: evenly}", "looks: [Tall, Short, Grey, Bald, Lame, Thin]")
    characters("--game", game, "--count", 4, "--seed", seed, "--save", "party.yaml")
    new = people("--add", 2, "--reroll", 1)
    assert len({person["look"] for person in new}) == 6
    saved("--add", 2, "--reroll", 1)
    assert people() == new


MOVES = """
moves: [{name: Mule, rank: 1}, {name: Loom, rank: 1}, {name: Good ear, rank: 1}, {name: Rout, rank: 3}]
tricks: [{name: Palm, cost: 1, rank: 1}, {name: Vanish, cost: 2, rank: 1}]
books:
  columns: {moves: tables.moves, tricks: tables.tricks}
  rows: [{name: Bruiser, moves: [mule, loom, rout], tricks: [palm]}, {name: Thief, moves: [good_ear], tricks: [palm]}]
"""


def with_moves(entry, is_open="yes"):
    steps = f"""
        {{pick: book, from: tables.books}}
        {{pick: moves, from: "[book.moves, book.tricks]", where: row.rank <= level, count: 1, open: {is_open}}}
        {{let: costs, be: "[one.cost for one in moves if one.name == 'Fade']"}}
    """
    Path("party.yaml").write_text(f"game: {small_game(steps, MOVES)}\ncharacters: {entry}")


def test_an_open_list_takes_any_row_of_the_tables_that_it_draws_on():
    with_moves("[{book: bruiser, moves: [mule, good_ear, rout, VANISH, {name: Fade, like: vanish}]}]")
    for _ in range(2):
        (person,) = people()
        assert [move["id"] for move in person["moves"]] == ["mule", "good_ear", "rout", "vanish", "fade"]
        assert person["costs"] == [2] and "Warning" not in saved()
    with_moves("[{book: bruiser, moves: [good_eer]}]")
    assert "Did you mean “good_ear”" in run("sheet", "party.yaml", status=1).stderr
    with_moves("[{book: bruiser, moves: [good_ear]}]", is_open="no")
    assert "not one of the choices" in run("sheet", "party.yaml", status=1).stderr


def test_what_is_left_to_the_dice_still_suits_an_open_list():
    with_moves([{"name": name, "moves": ["good_ear"]} for name in "ABCDEF"])
    assert {person["book"]["id"] for person in people()} == {"thief"}
