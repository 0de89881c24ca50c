"""Small games that are unlike the shipped ones, each for one thing that a step must get right."""

import pytest

from tests.support import characters, run, write_files

SPELLS = "spells: [{name: A, circle: 1}, {name: B, circle: 1}, {name: C, circle: 2}, {name: D, circle: 3}]"


def game(*steps, tables=SPELLS):
    recipe = "steps:\n- {pick: name, from: \"['Al']\"}\n" + "".join(f"- {step}\n" for step in steps)
    files = {"game.yaml": "title: T\nlevels: {highest: 5}", "character.yaml": recipe, "tables/all.yaml": tables}
    return "--game", write_files("game", files), "--seed=a"


def refusal(*steps, **more):
    return run("pregens", *game(*steps, **more), "--format=json", status=1).stderr


@pytest.mark.parametrize(
    "steps",
    [
        ["{pick: spells, from: tables.spells, count: level - 1}"],
        ["{pick: rank, from: tables.spells, where: row.circle == level}"],
        ["{roll: luck, dice: 30d100}", "{roll: more, dice: 30d100! + 9d66 * 7}"],
        ["{choose: die, be: d8}", "{choose: bonus, be: d4}", "{let: damage, be: die + bonus}"],
        ["{choose: health, be: level * 4}"],
        ["{pick: folk, from: tables.spells, deal: evenly, save: no}", "{let: shown, be: folk.circle}"],
    ],
    ids=lambda steps: steps[0],
)
@pytest.mark.parametrize(("saved_at", "read_at"), [(1, 1), (1, 3), (3, 3), (3, 5), (3, 2)])
def test_an_unedited_save_is_the_pregens_of_any_level(steps, saved_at, read_at):
    characters(*game(*steps), "--level", saved_at, "--save", "party.yaml")
    assert characters("party.yaml", "--level", read_at, command="sheet") == characters(
        *game(*steps), "--level", read_at
    )


def test_a_number_that_overrules_a_formula_goes_on_growing():
    game("{choose: health, be: level * 4}")
    write_files(".", {"party.yaml": "game: game\ncharacters: [{level: 2, health: 11}]"})
    assert [characters("party.yaml", "--level", level, command="sheet")[0]["health"] for level in (2, 3)] == [11, 15]


def test_dice_that_depend_on_the_level_are_those_of_the_level():
    steps = ("{roll: gold, dice: 3d6 * level}", """{roll: health, dice: "dice(join([level, 'd8'], ''))"}""")
    fourth, fifth = (characters(*game(*steps), "--count=200", "--level", level) for level in (4, 5))
    assert {person["gold"] for person in fifth} <= set(range(15, 91, 5))
    assert max(person["gold"] for person in fifth) > 70
    assert {new["health"] - old["health"] for old, new in zip(fourth, fifth, strict=True)} == set(range(1, 9))


@pytest.mark.parametrize(("entry", "gold"), [("level: 1, gold: 18", 54), ("level: 3, saved at level: 1, gold: 51", 51)])
def test_a_given_roll_keeps_its_faces_at_a_higher_multiple(entry, gold):
    game("{roll: gold, dice: 3d6 * level}")
    write_files(".", {"party.yaml": f"game: game\ncharacters: [{{{entry}}}]"})
    assert characters("party.yaml", "--level=3", command="sheet")[0]["gold"] == gold


def test_each_level_picks_from_what_it_allows_and_keeps_the_rest():
    step = "{pick: spells, from: tables.spells, count: level, where: row.circle <= level}"
    levels = [characters(*game(step), "--count=40", "--level", level) for level in (1, 2, 3)]
    for first, second, third in zip(*levels, strict=True):
        assert (second["spells"][:1], third["spells"][:2]) == (first["spells"], second["spells"])
        assert first["spells"][0]["id"] in "ab" and second["spells"][1]["id"] in "abc"
    assert 14 < sum(grown["spells"][1]["id"] == "c" for grown in levels[1]) < 26


def test_repeats_in_a_list_each_get_their_own_value():
    steps = (
        "{pick: gems, from: tables.gems, count: 3, repeats: yes}",
        "{roll: worth, for_each: gem in gems, dice: d100}",
        "{let: total, be: sum(worth)}",
        '{let: one_by_one, be: "[worth[gem] for gem in gems]"}',
        '{let: doubled, for_each: "die in [3, 3, 5]", be: die * 2}',
    )
    for who in characters(*game(*steps, tables="gems: [Jet]")):
        assert who["one_by_one"] == list(who["worth"].values())
        assert (len(who["worth"]), who["total"], sum(who["doubled"].values())) == (3, sum(who["one_by_one"]), 22)


def test_a_pick_with_nothing_to_pick_is_rolled_again_or_refused():
    steps = ("{roll: might, dice: 3d6}", "{pick: calling, from: tables.spells, where: might >= 12}")
    assert all(who["calling"] and who["might"] >= 12 for who in characters(*game(*steps), "--count=30"))
    assert "character.yaml:4: Warning:" in run("check", *game(*steps)[:2]).stderr
    assert "character.yaml:3: For some" in refusal("{pick: calling, from: tables.spells, where: row.circle > 9}")
    optional = (steps[0], steps[1].replace("}", ", optional: yes}"))
    assert {bool(who["calling"]) for who in characters(*game(*optional), "--count=30")} == {False, True}


def test_a_saved_character_with_nothing_to_pick_still_opens():
    game("{roll: might, dice: 3d6}", "{pick: calling, from: tables.spells, where: might >= 12}")
    write_files(".", {"party.yaml": "game: game\ncharacters: [{name: Al, might: 7}]"})
    (who,) = characters("party.yaml", command="sheet")
    assert (who["might"], who["calling"]) == (7, None)


@pytest.mark.parametrize(
    ("steps", "tables", "value"),
    [
        (['{roll: a, for_each: "i in range(1, 2)", dice: d1}', '{let: x, be: "a[1] + (2 in a)"}'], SPELLS, 2),
        (["{pick: a, from: tables.t, where: row.for == 'mage'}", "{let: x, be: a.in}"], "t: [{for: mage, in: 4}]", 4),
        (
            ["{let: x, be: sum(tables.t.bare.gives.guard)}"],
            "k: [{name: Coat, guard: 1}]\nt: {columns: {gives: tables.k}, rows: [{id: bare}, {id: b, gives: [coat]}]}",
            0,
        ),
        (["{let: x, be: \"[row == 'Sword -1' for row in tables.t]\"}"], "t: [Sword +1, Sword -1]", [False, True]),
        (
            ["""{pick: known, from: tables.t, count: 1, start_with: "'b'"}""", "{let: x, be: known.name}"],
            "t: [{id: a, name: Ash}, {id: b, name: Birch}]",
            ["Birch"],
        ),
    ],
)
def test_what_an_author_would_expect_to_work(steps, tables, value):
    assert characters(*game(*steps, tables=tables), "--count=1")[0]["x"] == value


@pytest.mark.parametrize(
    ("step", "tables", "words"),
    [
        (
            "{let: x, be: 1}",
            "t: [{id: a, slots: [[1, 0], [2]]}]",
            "“slots” holds a list inside a list",
        ),
        ('{roll: x, dice: "max(1, d4 - 1)"}', SPELLS, "Only a `roll` step rolls dice"),
        ('{roll: x, dice: "max(d20, d20)"}', SPELLS, "2d20kh1"),
        ('{let: x, be: "max(level, d4)"}', SPELLS, "Only a `roll` step rolls dice"),
        ("{let: x, be: tables.t.a.die == 6}", "t: [{id: a, die: d6}]", "Only a `roll` step rolls dice"),
        ("""{pick: x, from: tables.spells, count: 1, start_with: "'e'"}""", SPELLS, "no row “e”"),
        ("{let: x, be: d6 == 6}", SPELLS, "Only a `roll` step rolls dice"),
        ("{let: x, be: tables.t.a.one + tables.t.a.two}", 't: [{id: a, one: "2", two: "3"}]', "+ would give “23”"),
        (
            "{let: x, for_each: row in tables.t, be: row.pet.circle}",
            f"{SPELLS}\nt: {{columns: {{pet: tables.spells}}, rows: [{{id: witch, pet: a}}, {{id: monk}}]}}",
            "row.pet is empty in the row “monk” of t",
        ),
    ],
)
def test_a_mistake_names_its_row_column_or_word(step, tables, words):
    assert words in refusal(step, tables=tables)


@pytest.mark.parametrize("rows", ["[Sword +1, Sword -1]", "[{name: Sword +1}, {name: Sword -1}]"])
def test_names_that_differ_only_in_a_sign_are_different_rows(rows):
    arguments = game("{pick: blade, from: tables.t}", "{let: x, be: blade.name}", tables=f"t: {rows}")
    for typed, printed in (("Sword -1", "Sword −1"), ("Sword +1", "Sword +1")):
        saved = characters(*arguments, "--set", f"blade={typed}", "--save", "party.yaml", "--force")
        assert {who["x"] for who in saved} == {printed}
        assert characters("party.yaml", command="sheet") == saved


def test_a_name_that_could_be_either_of_two_rows_is_refused():
    arguments = game("{pick: blade, from: tables.t}", tables="t: [{name: Sword +1}, {name: Sword -1}]")
    assert "could be “Sword +1” or “Sword −1”" in run("pregens", *arguments, "--set", "blade=sword 1", status=2).stderr
