"""What the manual's pages on sheets and cards promise, beyond the usual cases."""

import re

import pymupdf
import pytest

from publisher import load_game, render_blank, render_cards, render_sheets, roll
from tests import pages
from tests.build.custom_sheet_games import on_a_form
from tests.build.sample_books import MM, SampleBook
from tests.game.tiny import problems, tiny
from tests.support import ROOT, run, write_files

KIT = "for_each: row in tables.kit, front: {name: 'F{{ row }}'}"
BACK = "back: {name: Back}"


def with_decks(decks, **more):
    return load_game(tiny(more={"decks.yaml": decks, **more}))


def square(colour):
    return f'<svg viewBox="0 0 9 9"><rect width="9" height="9" fill="{colour}"/></svg>'


def fills(document):
    return {drawing["fill"] for page in pymupdf.open(stream=document.data) for drawing in page.get_drawings()}


@pytest.mark.parametrize(
    ("size", "millimetres"),
    [
        *(("poker", (63, 88)), ("bridge", (57, 88)), ("tarot", (70, 120))),
        *(("square", (63, 63)), ("mini", (44, 63)), ("index", (127, 76.2))),
    ],
)
def test_a_card_has_its_named_size_and_a_cut_mark_at_each_corner(size, millimetres):
    game = with_decks(f"kit: {{for_each: 'row in [1]', size: {size}, front: {{name: A, frame: no}}}}")
    (marks,) = pymupdf.open(stream=render_cards(game).data)[0].get_drawings()
    uprights = sorted({round(start.x, 1) for _, start, end in marks["items"] if start.x == end.x})
    levels = sorted({round(start.y, 1) for _, start, end in marks["items"] if start.y == end.y})
    assert (len(marks["items"]), len(uprights), len(levels)) == (8, 2, 2)
    assert ((uprights[1] - uprights[0]) / MM, (levels[1] - levels[0]) / MM) == pytest.approx(millimetres, abs=0.1)


@pytest.mark.parametrize(("paper", "count"), [("a4", 9), ("letter", 8)])
def test_a4_holds_nine_poker_cards_and_letter_eight(paper, count):
    decks = [f"kit: {{for_each: 'row in range(1, {last})', front: {{name: A}}}}" for last in (count, count + 1)]
    assert [render_cards(with_decks(deck), paper=paper).pages for deck in decks] == [1, 2]


def test_each_deck_starts_a_leaf_and_backs_can_be_left_out():
    game = with_decks(f"kit: {{{KIT}, {BACK}}}\nspares: {{{KIT}}}")
    both, fronts = (pages.texts(render_cards(game, **how).data) for how in ({}, {"flip": "none"}))
    assert (both, fronts) == (["FRope FLamp", "Back Back", "FRope FLamp", ""], ["FRope FLamp"] * 2)


def test_a_tile_has_a_plain_frame_and_small_type():
    def look(size):
        sample = SampleBook.of(render_cards(with_decks(f"kit: {{{KIT}, size: {size}}}")))
        return len(sample.pdf[0].get_drawings()), sample.first("FRope").bottom - sample.first("FRope").top

    (tile_shapes, tile_type), (card_shapes, card_type) = look("39x60mm"), look("40x60mm")
    assert (tile_shapes, tile_shapes < card_shapes, tile_type < card_type) == (3, True, True)


def test_a_card_takes_the_first_picture_that_exists_and_a_hacks_own_before_that():
    deck = "kit: {for_each: row in tables.kit, front: {name: A, picture: ['art/{{ row.id }}.svg', art/any.svg]}}"
    art = {"art/rope.svg": square("#f00"), "art/any.svg": square("#00f")}
    assert {(1, 0, 0), (0, 0, 1)} <= fills(render_cards(with_decks(deck, **art)))
    hack = load_game(write_files("hack", {"game.yaml": "extends: ../tiny", "art/rope.svg": square("#0f0")}))
    assert {(1, 0, 0), (0, 1, 0)} & fills(render_cards(hack)) == {(0, 1, 0)}


def test_a_whole_deck_and_a_characters_own_card_each_have_their_panels_and_values():
    panels = (
        "[{only: blank, entries: [{text: Anyone}]}, {only: filled, entries: [{text: Mine}]},"
        " {entries: [{text: 'Rank {{ level }}, {{ health }} left'}]}]"
    )
    deck = f"kit: {{for_each: row in tables.kit, own: '[item]', front: {{name: A, panels: {panels}}}}}"
    game = load_game(tiny(("values:", "book: {values: {level: L}}\nvalues:"), more={"decks.yaml": deck}))
    party = roll(game, 1, seed=1)
    assert re.fullmatch(r"(A Anyone Rank L, _+ left ?){2}", pages.texts(render_cards(game).data)[0])
    own = pages.texts(render_sheets(party, cards=True).data)[-1]
    assert own.startswith(f"A Mine Rank 1, {party.characters[0].names['health']} left")


def test_a_deck_of_a_characters_list_prints_only_with_their_sheets_and_a_packet_prints_its_backs():
    game = with_decks(f"loot: {{for_each: 'row in [item]', front: {{name: Loot}}, {BACK}}}")
    assert "belong to characters" in run("cards", "--game", "tiny", status=2).output
    alone, in_a_packet = (
        " ".join(pages.texts(render_sheets(roll(game, 1, seed=1), cards=True, packet=packet).data))
        for packet in (False, True)
    )
    assert [(text.count("Loot"), text.count("Back")) for text in (alone, in_a_packet)] == [(1, 0), (1, 1)]


def test_a_rolled_deck_with_no_seed_prints_the_one_that_it_drew():
    stranger = "stranger: {steps: [{pick: name, from: tables.names}]}"
    game = with_decks("folk: {roll: stranger, count: 1, front: {name: '{{ name }}'}}", **{"generators.yaml": stranger})
    document = render_cards(game)
    assert pages.texts(document.data)[0].endswith(f"seed {document.seed} · no. 1")


@pytest.mark.parametrize(("up", "printed"), [(1, ["Spare"]), (2, ["Half"] * 2), (4, ["Half"] * 4)])
def test_several_to_a_page_swaps_spare_panels_for_those_of_a_half_and_has_lines_to_cut(up, printed):
    game = load_game(
        tiny(more={"sheet.yaml": "panels: [{title: Spare, lines: 1, spare: yes}, {title: Half, lines: 1, only: half}]"})
    )
    sample = SampleBook.of(render_blank(game, up=up))
    assert re.findall("Spare|Half", sample.texts[0]) == printed
    assert sum(len(one["items"]) for one in sample.pdf[0].get_drawings() if "5 3" in (one["dashes"] or "")) == up // 2


@pytest.mark.parametrize(("count", "bars"), [(6, 6), (7, 0)])
def test_up_to_six_lead_entries_get_their_bars(count, bars):
    entries = f"[{{for_each: 'n in range(1, {count})', name: Knack, text: Good., style: lead}}]"
    sample = SampleBook.of(render_blank(load_game(tiny(more={"sheet.yaml": f"panels: [{{entries: {entries}}}]"}))))
    assert sum(one["rect"].width < 3 and one["fill"] is not None for one in sample.pdf[0].get_drawings()) == bars


def test_on_a_blank_a_when_that_needs_a_character_is_false_and_only_everyones_boxes_are_kept():
    cards = "[{label: Fixed, boxes: pool}, {label: Rolled, boxes: health, blank_boxes: 7}]"
    panels = f"panels: [{{cards: {cards}}}, {{title: Hardy, when: health > 0, lines: 1}}]"
    game = load_game(tiny(("  - pick: item", "  - {let: pool, be: 3}\n  - pick: item"), more={"sheet.yaml": panels}))
    blank = render_blank(game, fillable=True).data
    labels = [field["/TU"] for field in pages.reader(blank).get_fields().values() if field.get("/FT") == "/Btn"]
    assert [sum(label.startswith(word) for label in labels) for word in ("Fixed", "Rolled")] == [3, 7]
    assert "Hardy" not in pages.texts(blank)[0]


@pytest.mark.parametrize(("count", "pages_of_cards"), [(8, 2), (9, 0)])
def test_a_few_characters_cards_may_take_two_pages_of_a_roster_and_more_keep_only_their_columns(count, pages_of_cards):
    packet = f"roster: {{details: [{{name: Past, text: {'Long ago. ' * 100}}}]}}"
    party = roll(load_game(tiny(more={"packet.yaml": packet})), count, seed=1)
    texts = pages.texts(render_sheets(party, pieces=["roster"]).data)
    assert (sum("Past" in text for text in texts), len(texts)) == (pages_of_cards, pages_of_cards or 1)


def test_no_row_stands_alone_where_a_sheets_table_runs_on():
    """Each longer table brings its last rows past the foot of a page in turn."""
    counts = []
    for rows in range(38, 47):
        table = f"{{for_each: 'n in range(1, {rows})', columns: [{{text: Row}}]}}"
        game = load_game(tiny(more={"sheet.yaml": f"panels: [{{title: Log, table: {table}}}]"}))
        counts += [text.count("Row") for text in pages.texts(render_blank(game, paper="100x70mm").data)]
    assert min(counts) == 3


def test_a_tall_box_on_an_own_sheet_fills_from_its_top_and_a_low_one_from_its_middle():
    values = "[{label: A, text: Tall, at: [10, 10, 50, 40]}, {label: B, text: Low, at: [80, 10, 50, 10]}]"
    sheet = f"pages: [{{background: form.pdf, values: {values}}}]"
    sample = SampleBook.of(render_sheets(roll(load_game(on_a_form("game", sheet)), 1, seed=1)))
    top = (sample.height - 100 * MM) / 2 + 10 * MM
    assert sample.first("Tall").top == pytest.approx(top, abs=3)
    assert (sample.first("Low").top + sample.first("Low").bottom) / 2 == pytest.approx(top + 5 * MM, abs=1.5)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_page_of_190_by_259_millimetres_has_its_true_size_on_a4_and_letter(paper):
    drawing = '<svg width="190mm" height="259mm" viewBox="0 0 190 259"><rect width="190" height="259"/></svg>'
    game = load_game(tiny(more={"sheet.yaml": "pages: [{background: a.svg}]", "a.svg": drawing}))
    (box,) = (one["rect"] for one in SampleBook.of(render_blank(game, paper=paper)).pdf[0].get_drawings())
    assert (box.width / MM, box.height / MM) == pytest.approx((190, 259), abs=0.05)


def test_a_hack_with_a_sheet_of_its_own_drops_the_inherited_panels():
    tiny()
    files = {"sheet.yaml": "pages: [{background: a.svg}]\npanels: {remove: yes}", "a.svg": square("#eee")}
    assert render_blank(load_game(write_files("hack", {"game.yaml": "extends: ../tiny", **files}))).pages == 1


def test_a_track_that_the_rules_alone_overfill_is_an_error():
    game = tiny(more={"sheet.yaml": "panels: [{tracks: [{label: Rust, boxes: 2, ticked: 3}]}]"})
    assert [place for place, _ in problems("pregens", "--game", game)] == ["sheet.yaml:1"]


def test_the_manuals_tracks_work():
    page = (ROOT / "docs/sheets.md").read_text("utf-8")
    tracks = re.search(r"(?s)```yaml\n(- title: Trouble.*?)```", page)[1]
    party = roll(load_game(tiny(more={"sheet.yaml": f"panels:\n{tracks}"})), 1, seed=1)
    assert "Trouble Rust Harm Dented Limping Scrap The storm" in pages.texts(render_sheets(party).data)[0]
