"""An inherited part that cannot work in a hack is left out, and `check` says which and why."""

import pytest

import publisher
from publisher import UserError
from tests.support import characters, run, write_files

BASE = {
    "game.yaml": "format: 2\ntitle: Base\nvalues: {stride: 4, toll: 2}",
    "tables/all.yaml": "names: [Ada, Brin, Cole]\ntools: [{id: lamp, bright: yes}, {id: pole, bright: no}]",
    "character.yaml": """
steps:
  - {pick: name, from: tables.names}
  - {roll: nerve, dice: 2d6}
  - {pick: tools, from: tables.tools, count: 2}
  - {let: pace, be: stride + 1}
export: {nerve: nerve, tools: tools, fare: toll * 2}
remarks: [{id: poor, when: toll > 9, text: Too dear.}]
""",
    "taste.yaml": """
steps:
  - {id: brave, after: nerve, prefer: nerve >= 6, because: nobody starts a coward}
  - {let: purse, after: brave, be: toll * 10}
  - {let: lights, after: tools, be: "count([tool for tool in tools if tool.bright])"}
  - {pick: name, weight: toll}
""",
    "sheet.yaml": """
panels:
  - {id: heading, heading: {name: "{{ name }}", under: "Pace {{ pace }}"}}
  - id: numbers
    cards:
      - {id: nerve, label: Nerve, value: "{{ nerve }}"}
      - {id: fare, label: Fare, value: "{{ toll }}"}
  - {id: tolls, entries: [{id: toll, name: Toll, text: "{{ toll }}"}]}
""",
    "generators.yaml": "gate: {steps: [{let: price, be: toll}]}",
    "decks.yaml": "gates: {roll: gate, front: {name: Gate}}",
    "book/rules.yaml": """
id: rules
title: Rules
sections:
  - {id: walking, title: Walking, text: "You walk {{ stride + 1 }} miles."}
  - {id: gates, title: Gates, text: "Pay {{ toll }} coins."}
  - {id: fares, title: "Fares of {{ toll }}", text: Pay up.}
""",
}
NO_TOLL = "values: {toll: {remove: yes}}"


def hack(manifest="", **documents):
    write_files("base", BASE)
    files = {f"{name.replace('_', '/')}.yaml": text for name, text in documents.items()}
    return write_files("hack", {"game.yaml": f"format: 2\nextends: ../base\n{manifest}"} | files)


def errors(folder):
    with pytest.raises(UserError) as raised:
        publisher.check(folder)
    return [
        (f"{problem.place.folder.name}/{problem.place.file.name}", problem.message) for problem in raised.value.problems
    ]


def test_a_hack_that_breaks_nothing_has_no_notes():
    assert publisher.check(hack(), strict=True).notes == ()


@pytest.mark.usefixtures("few_trials")
def test_every_kind_of_part_is_left_out_and_named_with_its_cause():
    report = publisher.check(hack(NO_TOLL), strict=True)
    parts = [
        "`weight` of “name”", "export “fare”", "generator “gate”", "item “fare”", "item “poor”", "item “tolls”",
        "section “fares”", "step “purse”",
    ]  # fmt: skip
    assert sorted(note.message for note in report.notes) == sorted(
        [
            *(f"The inherited {part} is left out. Nothing is called “toll”." for part in parts),
            "The inherited deck “gates” is left out. There is no generator “gate”.",
            "The inherited section “gates” is left out where it fails. Nothing is called “toll”.",
        ]
    )
    assert [panel.id for panel in report.game.sheet.panels] == ["heading", "numbers"]
    assert [card.id for card in report.game.sheet.panels[1].cards] == ["nerve"]


@pytest.mark.usefixtures("few_trials")
def test_check_prints_notes_unless_it_is_quiet():
    folder = hack(NO_TOLL)
    output = run("check", "--strict", "--game", folder).output
    assert "taste.yaml:4: Note: The inherited step “purse” is left out." in output
    assert "no problems." in output
    assert run("check", "--strict", "--quiet", "--game", folder).output == ""


@pytest.mark.usefixtures("few_trials")
def test_a_step_of_taste_that_fails_while_rolling_is_left_out():
    folder = hack(character="steps: [{roll: nerve, dice: d4}]", tables_own="tools: {replace: yes, rows: [Cane, Bell]}")
    brave, lights = sorted(note.message for note in publisher.check(folder, strict=True).notes)
    assert "“brave” is left out where it fails" in brave and "was not met" in brave
    assert "“lights” is left out where it fails" in lights and "there is no “bright”" in lights
    assert all(character["nerve"] <= 4 for character in characters("--game", folder))


def test_a_rule_is_never_left_out():
    assert ("base/character.yaml", "Nothing is called “stride”.") in errors(hack("values: {stride: {remove: yes}}"))


def test_a_sheets_heading_is_never_left_out():
    folder = hack(character="steps: [{id: pace, remove: yes}]")
    assert errors(folder) == [("base/sheet.yaml", "Nothing is called “pace”.")]


@pytest.mark.parametrize(
    ("document", "text"),
    [
        ("character", "steps: [{let: wealth, be: (purse or 0) + 1}]"),
        ("character", "export: {purse: purse}"),
        ("sheet", 'panels: [{id: money, cards: [{label: Purse, value: "{{ purse or 0 }}"}]}]'),
    ],
)
def test_a_step_that_the_hack_needs_is_refused_with_the_cause(document, text):
    message = "This needs the inherited step “purse”, which cannot work here. Nothing is called “toll”."
    assert (f"hack/{document}.yaml", message) in errors(hack(NO_TOLL, **{document: text}))


def test_a_needed_step_that_fails_while_rolling_is_an_error():
    folder = hack(
        character="steps: [{let: sight, be: (lights or 0) + 1}]", tables_own="tools: {replace: yes, rows: [Cane, Bell]}"
    )
    [(file, message)] = errors(folder)
    assert file == "base/taste.yaml" and "there is no “bright”" in message


def test_a_generator_that_the_hack_needs_is_refused_with_the_cause():
    folder = hack(NO_TOLL, decks="tickets: {roll: gate, front: {name: Ticket}}")
    assert errors(folder) == [("base/generators.yaml", "Nothing is called “toll”.")]


def test_a_part_that_the_hack_changes_is_its_own():
    folder = hack(NO_TOLL, sheet="panels: [{id: numbers, cards: [{id: fare, label: Price}]}]")
    assert errors(folder) == [("base/sheet.yaml", "Nothing is called “toll”.")]


def test_a_hacks_own_mistake_is_an_error():
    folder = hack(sheet='panels: [{id: numbers, cards: [{id: luck, label: Luck, value: "{{ luck }}"}]}]')
    assert errors(folder) == [("hack/sheet.yaml", "Nothing is called “luck”.")]


def test_a_section_is_not_left_out_for_a_value_of_the_wrong_kind():
    folder = hack("values: {stride: far}", character="steps: [{let: pace, be: 1}]")
    assert [file for file, _ in errors(folder)] == ["base/rules.yaml"]


def test_an_item_with_an_inherited_id_changes_that_item():
    files = {"game.yaml": "format: 2\nextends: ddd", "tables/own.yaml": "party_bonds: [owes you a horse.]"}
    game = publisher.load_game(write_files("hack", files))
    assert len(game.tables["party_bonds"]) == len(publisher.load_game("ddd").tables["party_bonds"]) + 1


@pytest.mark.parametrize("format_line", ["", "format: 2"])
def test_a_hack_in_another_language_keeps_all_that_it_inherits(format_line):
    game = publisher.load_game(write_files("hack", {"game.yaml": f"extends: ddd\nlanguage: de\n{format_line}"}))
    ddd = publisher.load_game("ddd")
    assert b"Coins" in publisher.render_sheets(publisher.roll(game, 1, seed="a"), format="html").data
    assert ids_in(game.sheet) == ids_in(ddd.sheet)
    assert ids_in(game.packet) == ids_in(ddd.packet)
    assert ids_in(game.chapters) == ids_in(ddd.chapters)
    assert not game.notes and not game.book_text.notes


def ids_in(value):
    """Returns the ids of all the parts of a model, at any depth."""
    if type(value) is tuple:
        return [name for item in value for name in ids_in(item)]
    children = tuple(getattr(value, name) for name in getattr(value, "__struct_fields__", ()))
    return [getattr(value, "id", ""), *ids_in(children)] if children else []
