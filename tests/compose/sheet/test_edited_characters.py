"""What a GM writes in a party file reaches the sheet, and a blank has what its class and the rules settle."""

import pytest

from publisher import UserError, check, load_game, open_party, render_blank, render_sheets, roll
from publisher.build.context import BuildContext
from publisher.compose.sheet.composer import SheetComposer
from publisher.layout.sheet.density import densities
from publisher.layout.sheet.panels import PanelSetter
from publisher.richtext.inline import plain
from tests.build.sample_books import SampleBook
from tests.support import ROOT, run, write_files

FILES = {
    "game.yaml": "title: Kites",
    "tables/all.yaml": """
names: [Ada, Bo]
moves: [{name: Steep dive, text: Drop.}, {name: Loop, text: Go round.}, {name: Snap, text: Cut a line.}]
kinds:
  columns: {moves: tables.moves}
  rows: [{name: Box, moves: [steep_dive, loop]}, {name: Delta, moves: [snap]}]
gear: [{name: Reel, uses: 2}]
""",
    "character.yaml": """
class_step: kind
steps:
  - {pick: name, from: tables.names}
  - {pick: kind, from: tables.kinds}
  - {pick: moves, from: kind.moves, count: 1, open: yes}
  - {pick: gear, from: tables.gear, count: 1, open: yes}
  - {choose: base, be: 5}
  - {let: gale, be: base + 3}
  - {choose: wind, be: 0}
  - {let: lift, be: 2}
  - {roll: luck, dice: d4}
""",
}
MOVES = '{entries: [{for_each: m in kind.moves, name: "{{ m }}", text: "{{ m.text }}", ticked: m in moves}]}'
GEAR = "{table: {for_each: item in gear, columns: [name, {boxes: item.uses}]}}"
CLOCK = "{tracks: [{label: Wind, shape: clock, boxes: gale, ticked: wind}]}"
PIPS = "{table: {for_each: item in gear, columns: [name, {pips: lift, of: 4}]}}"
BOXES = "{cards: [{label: Lift, boxes: lift}]}"


def kites(*panels, **more):
    return load_game(write_files("kites", FILES | {"sheet.yaml": f"panels: [{', '.join(panels)}]"} | more))


def printed(edits, *panels):
    kites(*panels)
    write_files(".", {"party.yaml": f"game: kites\ncharacters:\n- {{name: Ada, class: box, {edits}}}"})
    return SampleBook.of(render_sheets(open_party("party.yaml")))


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ("moves: [loop, {name: Soar, text: Rise.}]", "Soar: Rise."),
        ("moves: [{name: Dive}]", "Notes Dive"),
        ("moves: [{name: Loop, text: Go round twice.}]", "Loop: Go round twice."),
        ("gear: [{name: Tail, text: Of red silk.}]", "Tail: Of red silk."),
    ],
)
def test_a_thing_with_no_place_goes_in_the_notes(edits, words):
    assert words.casefold() in printed(edits, MOVES, GEAR).texts[0].casefold()


def test_a_thing_that_has_its_place_is_printed_once():
    text = printed("moves: [loop], gear: [{name: Tail, like: reel}]", MOVES, GEAR).texts[0]
    assert text.count("Tail") == text.count("Loop") == 1


def test_the_last_ferry_ticks_a_move_of_the_gms_own():
    entry = "{name: Ada, class: pilot, moves: [dead_reckoning, {name: Whistle, text: Call the wind.}]}"
    write_files(".", {"party.yaml": f"game: {ROOT / 'examples/last-ferry'}\ncharacters: [{entry}]"})
    party = open_party("party.yaml")
    sheet = SheetComposer(party.game).filled(party, party.characters[0])
    moves = next(panel.body.entries for panel in sheet.panels if panel.title == "Moves")
    assert [plain(one.name) for one in moves if one.is_ticked] == ["Dead reckoning", "Whistle"]
    assert SampleBook.of(render_sheets(party)).texts[0].count("Whistle") == 1


@pytest.mark.parametrize(
    ("panel", "change", "figures"),
    [
        (PIPS, "lift +4", "6 of 4"),
        (PIPS, "lift -3", "−1 of 4"),
        (CLOCK, "wind +9", "9 of 8"),
        (CLOCK, "wind -1", "−1 of 8"),
        (CLOCK, "gale -9", "0 of −1"),
        (CLOCK, "gale +22", "0 of 30"),
        (BOXES, "lift +600", "602"),
        (BOXES, "lift +0.5", "2.5"),
    ],
)
def test_what_cannot_be_drawn_is_printed_in_figures(panel, change, figures):
    sample = printed(f"adjusted for: {{Storm: {change}}}", panel)
    (warning,) = sample.document.warnings
    assert figures in sample.texts[0]
    assert "“Ada”" in warning.message and figures in warning.message and warning.place.file.name == "party.yaml"


def test_a_phones_sheet_warns_of_it_too():
    printed("adjusted for: {Storm: wind +9}", CLOCK)
    assert "9 of 8" in run("sheet", "party.yaml", "--format", "html").stderr


def test_check_still_finds_the_authors_own():
    kites(PIPS.replace("of: 4", "of: 1"))
    assert run("check", "kites").output.count("“lift” cannot be drawn, so it is printed in figures: 2 of 1") == 1
    with pytest.raises(UserError, match="ticks 9 of 8"):
        check(kites(CLOCK.replace("ticked: wind", "ticked: 9")))


def test_two_steps_never_share_a_label():
    text = printed("adjusted for: {Gust: wind +2, Tear: gale -2}", CLOCK).texts[0]
    assert "Gust: Wind +2" in text and "Tear: Wind (max) −2" in text
    card = '{cards: [{label: Air, value: "{{ wind }}", boxes: lift}]}'
    text = printed("adjusted for: {Gust: wind +2, Tear: lift -1}", card).texts[0]
    assert "Gust: Wind +2" in text and "Tear: Lift −1" in text


def test_a_count_that_is_no_number_is_told_with_its_row():
    game = kites(GEAR, **{"tables/all.yaml": FILES["tables/all.yaml"].replace("uses: 2", "uses: two")})
    with pytest.raises(UserError) as raised:
        render_sheets(roll(game, 1, seed=1))
    (problem,) = raised.value.problems
    assert "for “Reel” it gives “two”" in problem.message and "all.yaml:7" in problem.cure


@pytest.mark.parametrize(
    ("keys", "classes", "words"),
    [
        ('under: "{{ kind }}, rank {{ level }}"', ["box"], "Box, rank _"),
        ('under: "{{ kind }}, rank {{ level }}"', [], "_, rank _"),
        ('over: Kites, under: "{{ kind }} {{ level }}"', ["box"], "Kites · Box"),
        ('over: Kites, under: "{{ kind }}, rank {{ level }}", captions: [Name, Rank]', ["box"], "Kites · Box"),
    ],
)
def test_a_blanks_heading_says_its_class_and_has_room_for_the_rest(keys, classes, words):
    game = kites(f'{{heading: {{name: "{{{{ name }}}}", {keys}}}}}')
    head, *_ = SampleBook.of(render_blank(game, classes=classes)).texts[0].rpartition("Kites")  # up to the foot
    assert words.casefold() in head.casefold()


def test_a_blank_has_lines_for_a_list_among_fixed_entries():
    game = kites('{entries: [{for_each: item in gear, name: "{{ item }}"}, {text: Mind the trees.}]}')
    entries = SheetComposer(game).blank(()).panels[0].body.entries
    assert [one.text for one in entries] == ["", "", "", "Mind the trees."]


@pytest.mark.parametrize(
    ("keys", "steps", "warnings"), [("gale", 8, 0), ("gale + luck", 6, 1), ("gale + luck, blank_boxes: 12", 12, 0)]
)
@pytest.mark.usefixtures("few_trials")
def test_a_blanks_clock_has_the_size_that_the_rules_give_or_a_warning(keys, steps, warnings):
    game = kites(f"{{tracks: [{{shape: clock, boxes: {keys}}}]}}", '{cards: [{label: Wind, value: "{{ wind }}"}]}')
    tracks, cards = (panel.body for panel in SheetComposer(game).blank(()).panels)
    assert (tracks.tracks[0].boxes, cards.cards[0].value) == (steps, "")
    assert len(render_blank(game).warnings) == warnings
    assert sum("blank_boxes" in one.cure for one in check(game).warnings) == warnings


@pytest.mark.parametrize(("width", "rows"), [(120, 2), (300, 1)])
def test_short_entries_are_paired_only_in_a_wide_panel(width, rows):
    game = kites("{entries: [{name: Ash, text: Tall.}, {name: Oak, text: Old.}]}")
    setter = PanelSetter(BuildContext(game).typesetter, densities(10, True)[-1], False, False).entries
    assert len(setter.rows(SheetComposer(game).blank(()).panels[0].body, width)) == rows
