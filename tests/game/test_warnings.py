"""Whatever an author wrote is either used or named."""

import pytest

from publisher import shipped
from tests.game.tiny import printed, problems, prose, tiny
from tests.support import ROOT, characters, run, write_files

LET = "  - pick: item\n"


def with_step(step):
    return [(LET, f"  - {step}\n{LET}"), ("export:\n", "export:\n  extra: extra\n")]


@pytest.mark.parametrize(
    ("edits", "more", "place", "words"),
    [
        (with_step("{let: extra, be: calling == 'theif'}"), {}, "character.yaml:12", "Did you mean “thief”?"),
        (with_step("{let: extra, be: calling == 'Sneak Thief'}"), {}, "character.yaml:12", "Did you mean “thief”?"),
        (with_step("{let: extra, be: \"'lmap' in tables.kit\"}"), {}, "character.yaml:12", "the id “lmap”"),
        (with_step("{let: extra, be: \"[r for r in tables.kit if r in ['rop']]\"}"), {}, "character.yaml:12", "“rope”"),
        (with_step("{let: extra, be: calling.name == 'Gaurd'}"), {}, "character.yaml:12", "Did you mean “Guard”?"),
        ([], prose("{% for c in tables.callings if c == 'theif' %}x{% endfor %}"), "book/2-more.yaml:3", "“thief”?"),
        (with_step("{pick: extra, from: tables.kit, repeats: yes}"), {}, "character.yaml:12", "without `count`"),
        ([(LET, f"  - {{let: spare, be: 1}}\n{LET}")], {}, "character.yaml:12", "Nothing uses the step “spare”"),
        ([("  base: 10", "  base: 10\n  level: 3")], {}, "game.yaml:5", "a meaning of its own"),
        ([("roll: 1-3,", "roll: 1-3, odds: 2,")], {}, "tables/rules.yaml:13", "`odds` does nothing"),
        ([("roll: 1-3,", "roll: 1-3, colour: red,")], {}, "tables/rules.yaml:13", "the column “colour”"),
        ([], {"tables/more.yaml": "weather: [Rain]"}, "tables/more.yaml:1", "Nothing uses the table “weather”"),
        ([], {"packet.yaml": "words: {contnets: Inhalt}"}, "packet.yaml:1", "Did you mean “contents”?"),
        ([], {"book/notes.odt": "x"}, "book/notes.odt:1", "Nothing reads"),
        ([], {"tables/more/gear.xlsx": "x"}, "tables/more/gear.xlsx:1", "Nothing reads"),
    ],
)
@pytest.mark.usefixtures("few_trials")
def test_a_warning_has_a_line_and_a_cure_and_fails_only_a_strict_check(edits, more, place, words):
    game = tiny(*edits, more=more)
    said = run("check", "--game", game, "--strict", status=1).stderr
    assert said.startswith(f"tiny/{place}: Warning: ")
    assert said.splitlines()[1].startswith("    ")
    assert words in said
    if "tables/more.yaml" in more:
        assert said.startswith(run("check", "--game", game).stderr)


@pytest.mark.parametrize("folder", [ROOT / "tests/example_games/night-mail", shipped.GAMES / "minidnd"])
def test_our_own_games_have_none(folder):
    assert run("check", "--game", folder, "--strict").stderr == ""


def hack(files, extends="../tiny"):
    tiny()
    return write_files("hack", {"game.yaml": f"extends: {extends}"} | files)


@pytest.mark.parametrize(("typed", "meant"), [("gaer", "gear"), ("skill", "skills")])
def test_a_hacks_misspelt_table_is_named_by_every_command(typed, meant):
    game = hack({"tables/a.yaml": f"{typed}: [{{name: Whistle}}]"}, "ddd")
    said = run("pregens", "--game", game, "--count=1", "--format=json").stderr
    assert f"hack/tables/a.yaml:1: Warning: Nothing uses the table “{typed}”.\n    Did you mean “{meant}”?" in said


def test_a_hacks_table_meets_the_inherited_one_in_any_case():
    game = hack({"tables/a.yaml": "Names: {replace: yes, rows: [Only this]}"})
    assert {who["name"] for who in characters("--game", game)} == {"Only this"}


def test_a_hacks_row_changes_only_the_row_of_its_own_name():
    tiny(("[Ada, Bram, Černý]", "[{name: Sword +1, text: Blessed}, {name: Axe +1}, {name: Axe -1}]"))
    rows = "names: [{name: Sword -1}, {name: Axe -1, text: Cursed}]"
    write_files("hack", {"game.yaml": "extends: ../tiny", "tables/a.yaml": rows})
    write_files("hack", {"character.yaml": "steps: [{pick: name, deal: evenly}]\nexport: {says: name.text}"})
    found = {who["name"]: who["says"] for who in characters("--game", "hack", "--count=4")}
    assert found == {"Sword +1": "Blessed", "Sword −1": "", "Axe +1": "", "Axe −1": "Cursed"}


def test_a_hacks_new_title_does_not_replace_a_section_of_another_title():
    game = hack(
        {"book/a.yaml": "id: rules\nsections: [{title: Making, text: Of cheese.}, {title: Packing, text: Light.}]"}
    )
    text = printed("book", "--game", game)
    assert "Making someone Defence starts at 10" in text
    assert "Making Of cheese." in text
    assert text.count("Packing Light.") == text.count("Packing") == 1


def test_a_hack_may_take_away_what_an_inherited_remark_is_about():
    remark = "remarks: [{when: defence > 10, text: Well guarded.}]\nexport:\n"
    tiny(("export:\n", remark))
    changes = "steps: [{id: defence, remove: yes}]\nexport: {defence: {remove: yes}}"
    write_files(
        "hack",
        {
            "game.yaml": "extends: ../tiny",
            "character.yaml": changes,
            "sheet.yaml": "panels: [{id: numbers, remove: yes}]",
        },
    )
    write_files(".", {"party.yaml": "characters: [{class: guard}]"})
    assert "party.yaml:1: Warning: Well guarded." in run("sheet", "party.yaml", "--game=tiny").stderr
    assert "guarded" not in run("sheet", "party.yaml", "--game=hack").stderr


@pytest.mark.parametrize(
    "tag",
    [
        "{{ ['a'] | map('_weigh', -999) | list }}",
        "{{ ['a'] | map('weigh') | list }}",
        "{{ 1e999 | int }}",
        "{{ max ~ '' }}",
        "{{ [max] }}",
        "{% for a in [1] %}{{ loop.cycle }}{% endfor %}",
        "{{ [1] | sort(scope=1) }}",
    ],
)
def test_prose_reaches_nothing_that_is_not_documented(tag):
    ((place, text),) = problems("book", "--game", tiny(more=prose(tag)))
    assert place == "book/2-more.yaml:3"
    assert " at 0x" not in text
