"""Landscape sheets, a layout for each class, panels that repeat, tracks, wide slots and pictures by formula."""

import re
from pathlib import Path

import pytest

from publisher import UserError, check, load_game, open_party, render_blank, render_sheets, roll
from publisher.build.context import BuildContext
from publisher.build.roll_results import print_listing
from publisher.compose.packet.composer import PacketComposer
from publisher.compose.sheet.composer import SheetComposer
from tests import pages
from tests.build.sample_books import SampleBook
from tests.support import run, write_files

SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}"><rect width="9" height="9"/></svg>'
FILES = {
    "game.yaml": "title: Kites\nlevels: {highest: 3}",
    "tables/all.yaml": """
names: [Ada, Bo, Cy, Di]
moves: [Dive, Loop, Hover, Snap, Tangle]
kinds:
  columns: {moves: tables.moves}
  rows: [{id: box, moves: [dive, loop, hover]}, {id: delta, moves: [snap, tangle]}]
gear: [{name: Reel, bulk: 1}, {name: Spar, bulk: 3}, {name: Ribbon, bulk: 0}]
""",
    "character.yaml": """
class_step: kind
steps:
  - {pick: name, from: tables.names}
  - {pick: kind, from: tables.kinds, deal: evenly}
  - {pick: moves, from: kind.moves, count: level}
""",
    "art/box.svg": SQUARE.format(30),
    "art/delta.svg": SQUARE.format(40),
}
PLAYBOOKS = """
panels:
  - {id: head, heading: {name: "{{ name }}", under: "{{ kind }}"}}
layouts:
  - when: kind == 'box'
    landscape: yes
    panels:
      - {use: head, title: Flier}
      - entries: [{for_each: move in kind.moves, name: "{{ move }}", ticked: move in moves}]
"""


def kites(sheet, **more):
    return load_game(write_files("kites", FILES | {"sheet.yaml": sheet} | more))


def bodies(game, **keys):
    party = roll(game, 1, seed=1, **keys)
    return [panel.body for panel in SheetComposer(game).filled(party, party.characters[0]).panels]


def ticks(pdf):
    fields = pages.reader(pdf).get_fields().values()
    return {field["/TU"]: field["/V"] == "/Yes" for field in fields if field["/FT"] == "/Btn"}


def is_landscape(pdf):
    return [page.mediabox.width > page.mediabox.height for page in pages.reader(pdf).pages]


def test_each_class_gets_its_own_layout_with_the_chosen_moves_ticked():
    party = roll(kites(PLAYBOOKS), 2, seed=1, level=2)
    pdf = render_sheets(party, fillable=True).data
    assert is_landscape(pdf) == [one.names["kind"] == "box" for one in party.characters]
    (box,) = [one for one in party.characters if one.names["kind"] == "box"]
    assert ticks(pdf) == {f"{move} 1": move.lower() in box.names["moves"] for move in ("Dive", "Loop", "Hover")}
    assert sum(ticks(pdf).values()) == 2


def test_a_blank_of_a_class_lists_all_its_moves_and_ticks_none(tmp_path):
    game = kites(PLAYBOOKS)
    run("sheet", "--game", "kites", "--class", "Box", "--fillable")
    pdf = tmp_path / "build/kites-sheet-box-fillable.pdf"
    assert ticks(pdf) == {"Dive 1": False, "Loop 1": False, "Hover 1": False}
    assert "Flier" in pages.texts(pdf)[0]
    assert "Dive" not in pages.texts(render_blank(game).data)[0]
    assert "Did you mean “delta”?" in run("sheet", "--game", "kites", "--class", "dleta", status=2).output


@pytest.mark.parametrize(("up", "turned"), [(2, [False, True]), (4, [True, False])])
def test_landscape_and_upright_sheets_share_no_side(up, turned):
    pdf = render_blank(kites(PLAYBOOKS), classes=["box", "delta"], up=up).data
    assert is_landscape(pdf) == turned
    assert [text.count("Hover") for text in pages.texts(pdf)] == [up, 0]
    assert pages.faults(pdf) == []


def test_a_panel_repeats_for_each_item_and_is_made_up_with_empty_copies():
    game = kites("panels: [{for_each: move in moves, copies: 3, entries: [{name: Move, text: '{{ move }}'}]}]")
    texts = [body.entries[0].text for body in bodies(game, choices={"kind": "box", "moves": ["loop", "dive"]}, level=2)]
    assert texts == ["Loop", "Dive", ""]
    game = kites("panels: [{for_each: kind_ in tables.kinds, entries: [{text: '{{ kind_ }}'}]}]")
    assert [body.entries[0].text for body in bodies(game)] == ["Box", "Delta"]


def test_tracks_and_clocks_have_a_field_for_each_step():
    game = kites("""
panels:
  - tracks:
      - {label: Wind, shape: clock, boxes: 4, ticked: level}
      - {label: Wear, marks: "['Frayed', 'Torn']", ticked: 1}
""")
    pdf = render_sheets(roll(game, 1, seed=1, level=3), fillable=True).data
    assert ticks(pdf) == {f"Wind {at}": at <= 3 for at in range(1, 5)} | {"Wear 1": True, "Wear 2": False}
    assert "Frayed Torn" in pages.texts(pdf)[0]


def test_an_item_fills_as_many_slots_as_it_takes():
    table = "{for_each: item in tables.gear, takes: item.bulk, columns: [name]}"
    game = kites(f"panels: [{{slots: 3, capacity: 4 + level, table: {table}}}]")
    assert bodies(game, level=3)[0].takes == (1, 3, 0, 1, 1, 1)
    assert pages.texts(render_sheets(roll(game, 1, seed=1)).data)[0].startswith("Reel Spar Spar (continued) Ribbon")


@pytest.mark.parametrize(
    ("capacity", "on_paper", "on_a_phone"),
    [
        (4, "Reel Spar Ribbon", ["3 slots", "0 slots"]),
        (2, "Reel Spar 2 over capacity Spar (continued) Ribbon", ["3 slots, 2 over capacity", "0 slots"]),
        (0, "4 over capacity Reel Spar Ribbon", ["over capacity", "3 slots, over capacity", "0 slots"]),
    ],
)
def test_slots_past_the_capacity_say_so(capacity, on_paper, on_a_phone):
    table = "{for_each: item in tables.gear, takes: item.bulk, columns: [name]}"
    party = roll(kites(f"panels: [{{slots: 4, capacity: {capacity}, table: {table}}}]"), 1, seed=1)
    assert pages.texts(render_sheets(party).data)[0].lower().startswith(on_paper.lower())
    assert re.findall('takes"[^>]*>([^<]*)<', render_sheets(party, format="html").data.decode()) == on_a_phone


def test_tracks_start_level_just_after_the_longest_label():
    tracks = "[{label: Wear, marks: \"['Torn']\"}, {label: Weariness, marks: \"['Torn', 'Lost']\"}]"
    sample = SampleBook.of(render_blank(kites(f"panels: [{{tracks: {tracks}}}]")))
    first, second = sample.all("Torn")
    assert first.left == pytest.approx(second.left)
    assert 0 < second.left - sample.first("Weariness").right < 15


def test_plain_cards_stay_together_when_a_row_wraps():
    cards = "[{label: Wear, value: 9, boxes: 9}, {for_each: 'n in range(61, 64)', label: Lift, value: '{{ n }}'}]"
    sample = SampleBook.of(render_blank(kites(f"panels: [{{cards: {cards}}}]"), paper="a6"))
    assert sample.first("9").top < sample.first("61").top == sample.first("64").top


def test_a_narrow_share_gives_way_to_a_word():
    table = "{for_each: move in tables.moves, columns: [{text: '{{ move }}', width: 6}, {text: Fly, width: 94}]}"
    assert "Tangle Fly" in pages.texts(render_blank(kites(f"panels: [{{table: {table}}}]"), paper="a6").data)[0]


@pytest.mark.parametrize("count", range(9, 17))
def test_a_table_that_runs_on_leaves_no_row_alone(count):
    table = f"{{for_each: 'n in range(1, {count})', columns: [{{text: 'Row {{{{ n }}}}'}}]}}"
    for lines in (14, 18):
        game = kites(f"panels: [{{lines: {lines}}}, {{title: Log, table: {table}}}]")
        assert 1 not in [text.count("Row") for text in pages.texts(render_blank(game, paper="a6").data)]


@pytest.mark.parametrize(
    ("panel", "what", "called"),
    [
        ("cards: [{label: Half, value: '{{ hp // 2 }}'}, {label: HP, value: '{{ hp }}'}]", "hp", "HP"),
        ("cards: [{label: Guard, value: '{{ 10 + hp }}'}, {label: HP, boxes: hp}]", "hp", "HP"),
        ("cards: [{for_each: m in tables.moves, label: '{{ m }}', badge: '{{ skill[m] }}'}]", "skill.loop", "Loop"),
        ("cards: [{for_each: m in tables.moves, label: '{{ m }}', badge: '{{ skill[m] }}'}]", "skill", "Skill"),
        ("heading: {name: Top, blanks: [{label: HP, value: '{{ signed(hp) }}'}]}", "hp", "HP"),
        (
            "entries: [{name: Fall, text: 'Lost after {{ hp }}'}, {name: 'Cloth:', text: '{{ hp }} ells'}]",
            "hp",
            "Cloth",
        ),
        ("tracks: [{label: Wear, boxes: 4, ticked: hp}]", "hp", "Wear"),
        ("tracks: [{label: Wear, boxes: hp}]", "hp", "Wear"),
        ("table: {for_each: m in tables.moves, columns: [name, {pips: 'skill[m]'}]}", "skill.snap", "Snap"),
        ("table: {for_each: m in tables.moves, columns: [name, {head: Odds, pips: 'skill[m]'}]}", "skill", "Odds"),
        ("lines: 1", "skill.snap", "Skill (snap)"),
    ],
)
def test_an_adjustment_goes_by_the_sheets_own_label(panel, what, called):
    steps = "  - {let: hp, be: 3}\n  - {let: skill, for_each: m in tables.moves, be: 2}"
    sheet = f"{{panels: [{{lines: 1}}], layouts: [{{when: yes, panels: [{{{panel}}}]}}]}}"
    kites(sheet, **{"character.yaml": FILES["character.yaml"] + steps})
    Path("party.yaml").write_text(f"game: kites\ncharacters:\n- name: Ada\n  adjusted for: {{Gust: {what} +1}}")
    assert f"Gust: {called} +1" in pages.texts(render_sheets(open_party("party.yaml")).data)[0]


def test_a_packet_for_six_names_their_classes_and_uses_its_pages():
    party = roll(kites(PLAYBOOKS), 6, seed=1, classes=["delta"])
    pdf = render_sheets(party, pieces=["roster", "picks", "tents"]).data
    roster, picks, *tents = pages.texts(pdf)
    assert roster.count("Delta") == picks.count("Delta") == 6 and "Delta" in tents[0]
    assert all(min(halves) > 0.9 for halves in pages.inked_depths(pdf)[:2])


def test_a_figure_stands_clear_of_the_next_column():
    packet = "roster: {columns: [{id: lift, before: player, head: Lift, text: '{{ level }}', align: right}]}"
    sample = SampleBook.of(
        render_sheets(roll(kites(PLAYBOOKS, **{"packet.yaml": packet}), 12, seed=1), pieces=["roster"])
    )
    heads = {word.text.lower(): word for word in sample.words}
    assert heads["player"].left - heads["lift"].right > 15


def test_a_formula_chooses_the_picture_and_a_hack_may_bring_its_own():
    game = kites("panels: [{picture: 'art/{{ kind.id }}.svg'}]")
    assert [bodies(game, choices={"kind": kind})[0].picture.width for kind in ("box", "delta")] == [30, 40]
    assert SheetComposer(game).blank(()).panels == ()
    hack = load_game(write_files("hack", {"game.yaml": "extends: ../kites", "art/box.svg": SQUARE.format(50)}))
    assert [bodies(hack, choices={"kind": kind})[0].picture.width for kind in ("box", "delta")] == [50, 40]


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        ("frame: yes", "“panels” is missing"),
        ("panels: [{picture: 'art/{{ name }}.svg'}]", "There is no file “art/"),
        ("panels: [{picture: '../{{ kind.id }}.svg'}]", "outside the game's folder"),
        ("panels: [{tracks: [{shape: clock, boxes: 99}]}]", "the most is 24"),
        ("panels: [{tracks: [{boxes: 2, ticked: 3}]}]", "ticks 3 of 2 for “"),
        ("{panels: [{id: head, lines: 1}], layouts: [{when: yes, panels: [{use: haed}]}]}", "Did you mean “head”?"),
        ("{panels: [{lines: 1}], layouts: [{panels: [{lines: 1}]}]}", "whose layout"),
    ],
)
def test_mistakes_are_told_at_their_line(sheet, told):
    with pytest.raises(UserError, match=f"sheet.yaml:1: .*{told}"):
        render_sheets(roll(kites(sheet), 1, seed=1))


def test_check_prints_the_blank_of_a_class_that_nobody_rolls():
    steps = FILES["character.yaml"].replace("deal: evenly", "where: row == 'box'")
    sheet = "{panels: [{lines: 1}], layouts: [{when: kind == 'delta', panels: [{picture: '{{ kind.id }}.png'}]}]}"
    with pytest.raises(UserError, match="no file “delta"):
        check(kites(sheet, **{"character.yaml": steps}))


@pytest.mark.parametrize(("name", "paper"), [("ddd", "half-letter"), ("ddd", "a6"), ("minidnd", "a6")])
def test_a_roster_that_is_too_wide_becomes_cards(name, paper):
    party = roll(game := pages.game(name), 13, seed=1)
    pdf = print_listing(BuildContext(game), PacketComposer(party, "").listing(game.packet.roster), paper).data
    text = pages.squeezed("".join(pages.texts(pdf)))
    assert all(pages.squeezed(one.name) in text for one in party.characters)
    assert text.lower().count("player") == 13
    assert pages.faults(pdf) == []


def test_a_layout_uses_a_panel_by_its_title_or_as_the_heading():
    sheet = """
panels: [{heading: {name: Top}}, {title: Spare parts, lines: 2}, {title: Other, lines: 1}]
layouts: [{when: yes, panels: [{use: spare_parts}, {use: heading}]}]
"""
    assert [type(body).__name__ for body in bodies(kites(sheet))] == ["Lines", "Masthead"]


def test_sheets_that_lie_the_same_way_share_a_page():
    party = roll(kites(PLAYBOOKS), 8, seed=1, classes=["box", "delta"])
    assert render_sheets(party, up=4).pages == 2
