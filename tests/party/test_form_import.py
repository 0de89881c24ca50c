"""Which choice a field of a filled PDF sets is read from the field's formula."""

from collections import Counter
from pathlib import Path

import pytest

import publisher
from publisher.compose.sheet.composer import SheetComposer
from publisher.media.pdf_page.filled_form import FilledField, read_filled_form
from publisher.party.field_lookup import look_up_fields
from tests.party.filled_pdfs import fill_in_pypdf
from tests.support import ROOT, write_files

STEPS = """
steps:
  - {choose: name, be: "'Ada'"}
  - {choose: motto, be: "'Onward'"}
  - {choose: gold, be: 5, lowest: 0}
  - {choose: debt, be: 5}
  - {choose: scores, for_each: stat in tables.stats, be: 10}
  - {roll: luck, dice: d6}
  - {let: purse, be: gold}
  - {let: wealth, be: gold + 100}
  - {let: fortune, be: luck}
  - {let: shown, for_each: stat in tables.stats, be: "scores[stat]"}
"""


def typed_over(card, text):
    """Returns the values that typing in the only field of a sheet changes, and the warnings."""
    files = {"game.yaml": "title: Purse", "tables/all.yaml": "stats: [{name: Wit}]", "character.yaml": STEPS}
    game = publisher.load_game(
        write_files("purse", files | {"sheet.yaml": f"panels: [cards: [{{label: It, {card}}}]]"})
    )
    Path("party.yaml").write_text("characters: [{name: Ada, luck: 3}]")
    party = publisher.open_party("party.yaml", game)
    Path("filled.pdf").write_bytes(fill_in_pypdf(publisher.render_sheets(party, fillable=True).data, {"c1_it_1": text}))
    merged = publisher.open_party("filled.pdf", game, into="party.yaml")
    before, after = party.characters[0].names, merged.characters[0].names
    changed = {name: after[name] for name in ("motto", "gold", "debt", "scores", "luck") if after[name] != before[name]}
    return changed, [f"{warning.message} {warning.cure}" for warning in merged.warnings]


@pytest.mark.parametrize(
    ("card", "text", "changed"),
    [
        ('value: "{{ gold }}"', "7", {"gold": 7}),
        ('value: "{{ gold | commas }}"', "1,200", {"gold": 1200}),
        ('value: "{{ signed(purse) }}"', "+7", {"gold": 7}),
        ("value: \"{{ gold or 'none' }}\"", "7", {"gold": 7}),
        ('value: "{{ max(gold, 50) }}"', "60", {"gold": 60}),
        ('value: "{{ gold }} crowns"', "7 crowns", {"gold": 7}),
        ('value: "{{ gold }} crowns"', "7", {"gold": 7}),
        ('value: "{{ scores.wit }}"', "12", {"scores": {"wit": 12}}),
        ('for_each: stat in tables.stats, value: "{{ shown[stat] }}"', "12", {"scores": {"wit": 12}}),
        ('value: "{{ luck }}"', "4", {"luck": 4}),
        ('value: "{{ name }}: {{ motto }}"', "Ada: Upward", {"motto": "Upward"}),
        ('value: "{{ wealth - 100 }}", edits: gold', "7", {"gold": 7}),
        ('value: "{{ upper(motto) }}", edits: motto', "Upward", {"motto": "Upward"}),
    ],
)
def test_a_field_sets_the_choice_that_it_shows(card, text, changed):
    assert typed_over(card, text) == (changed, [])


@pytest.mark.parametrize(
    ("card", "text", "reason"),
    [
        ('value: "{{ wealth }}"', "107", "It is worked out"),
        ('value: "{{ fortune }}"', "4", "It is worked out"),
        ('value: "{{ max(gold, debt) }}"', "7", "It is worked out"),
        ('value: "{{ gold if luck > 5 else wealth }}"', "7", "It is worked out"),
        ('value: "{{ gold }} of {{ debt }}"', "7 of 5", "Change the party file"),
        ('value: "{{ gold }}"', "-2", "too low"),
        ('value: "{{ gold }}"', "lots", "not a whole number"),
    ],
)
def test_anything_else_is_named_and_changes_nothing(card, text, reason):
    changed, (warning,) = typed_over(card, text)
    assert changed == {} and f"It “{text}”" in warning and reason in warning


GAMES = sorted(path.parent for folder in ("content", "examples") for path in (ROOT / folder).glob("*/sheet.yaml"))


@pytest.mark.parametrize("up", [1, 2])
@pytest.mark.parametrize("folder", GAMES, ids=lambda folder: folder.name)
def test_every_field_that_can_be_merged_is_found_under_the_label_that_the_layout_gives_it(folder, up):
    party = publisher.roll(publisher.load_game(folder), 3, seed="labels")
    paper = "a4" if up == 2 else None  # half of a game's own paper may be too small
    Path("sheets.pdf").write_bytes(publisher.render_sheets(party, fillable=True, up=up, paper=paper).data)
    composer = SheetComposer(party.game, is_fillable=True)
    for character, sheet in zip(party.characters, read_filled_form(Path("sheets.pdf")).sheets, strict=True):
        fields = composer.fields(party, character)
        for (label, printed), numbers in sheet.text_fields.items():
            sheet.changed.extend(FilledField(label, printed, "typed", number=number) for number in numbers)
        found = Counter((field.label, field.printed) for _, field in look_up_fields(sheet, fields) if field)
        wanted = Counter((field.label, field.printed) for field in fields if field.shows or field.row)
        assert wanted and not wanted - found


def test_a_field_under_a_head_that_is_only_a_picture_is_merged():
    column = "{id: score, head: '![](dot.svg)', text: '{{ scores[stat] }}'}"
    table = f"{{for_each: stat in tables.stats, columns: [{{text: '{{{{ stat }}}}'}}, {column}]}}"
    files = {
        "game.yaml": "title: Purse",
        "tables/all.yaml": "stats: [{name: Wit}]",
        "character.yaml": STEPS,
        "sheet.yaml": f"panels: [table: {table}]",
        "dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
    }
    game = publisher.load_game(write_files("purse", files))
    printed = publisher.render_sheets(publisher.roll(game, 1, seed="1"), fillable=True).data
    Path("filled.pdf").write_bytes(fill_in_pypdf(printed, {"c1_wit_1": "14"}))
    merged = publisher.open_party("filled.pdf", game)
    assert merged.characters[0].names["scores"] == {"wit": 14} and not merged.warnings
