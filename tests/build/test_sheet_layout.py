"""Where things stand on a sheet, and what gives way when room is short."""

import re
from statistics import mode

import pytest

from publisher import load_game, render_sheets, roll
from publisher.build.context import BuildContext
from publisher.compose.packet.composer import PacketComposer
from publisher.compose.sheet.composer import SheetComposer
from publisher.layout.packet.listings import listing_pages
from publisher.layout.packet.tents import tent_pages
from publisher.layout.paper import Paper
from publisher.layout.sheet.setter import SheetSetter
from tests import pages
from tests.layout.drawn import reading
from tests.layout.drawn.games import sheet
from tests.support import write_files


def printed(game="ddd", paper="a4", level=1, options=(), seed="design", **choices):
    game = pages.game(game) if isinstance(game, str) else game
    party = roll(game, seed=seed, count=1, level=range(level, level + 1), options=options, choices=choices)
    return render_sheets(party, paper=paper).data


def hack(**files):
    return load_game(
        write_files("hack", {"game.yaml": "extends: ddd", **{f"{name}.yaml": text for name, text in files.items()}})
    )


def size_of(pdf, words):
    letters = pages.letters(pdf)[0][2]
    return letters["".join(letter[0] for letter in letters).index(words)][5]


def is_on_one_line(letters):
    return len({round(letter.baseline) for letter in letters}) == 1


def test_a_label_is_whole_and_level_with_its_neighbours(tmp_path):
    cards = "[{for_each: 'n in range(1, 6)', label: Oar, value: 3}, {label: Waterlogged, boxes: 1}]"
    pdf = sheet(f"panels: [{{cards: {cards}}}]").pdf(tmp_path)
    assert is_on_one_line(reading.find(pdf, "Oar") + reading.find(pdf, "Waterlogged"))
    assert size_of(pdf, "Oar") == size_of(pdf, "Waterlogged")


def test_numbers_are_level_and_in_one_size_whatever_else_their_cards_hold(tmp_path):
    cards = """[{label: Keel, value: 11}, {label: Mast and all its rigging, value: 22, note: in fog},
        {label: Helm, value: 33, badge: x}, {label: Gun, value: 44d100+100}, {label: Sail, value: 55}]"""
    pdf = sheet(f"panels: [{{cards: {cards}}}]").pdf(tmp_path)
    values = ("11", "22", "33", "44d100+100", "55")
    assert is_on_one_line([letter for value in values for letter in reading.find(pdf, value)])
    assert len({size_of(pdf, value) for value in values}) == 1


def test_no_word_of_a_complex_save_is_broken_on_small_paper():
    assert "embarrassment" in pages.texts(printed(paper="a5", options=("complex-saves",)))[0]


def test_a_few_tick_boxes_have_no_wide_frame_round_them(tmp_path):
    pdf = sheet("panels: [{cards: [{label: Hull, value: 2, boxes: 2}]}]").pdf(tmp_path)
    assert max(shape.box.width for shape in reading.shapes(pdf)) < 60


def test_a_priests_sheet_has_each_thing_where_a_stranger_looks_for_it():
    (text,) = pages.texts(printed(source="faith", spells="sleep,command"))
    assert re.search(r"Flesh \d+ max now Then this At 0 flesh: you die\. Strength", text)
    assert re.search(r"Casting\..* 1 No spells .* 4 It works, with a mishap\. .*Sleep\.? 1 target", text)
    assert all(words in text for words in ("No. 1", "Portrait", "Coins", "Initiative", "Load Load", "locks, traps"))


def test_a_hack_can_change_an_entry_that_is_beside_a_card_and_cannot_lose_it():
    changed = "- {id: talents, entries: [{id: death, text: you drown.}]}"
    assert "you drown. Strength" in pages.texts(printed(hack(sheet=f"panels:\n{changed}")))[0]
    removed = "- {id: vitals, cards: [{id: flesh, remove: yes}]}"
    assert re.search(
        "Talents and fate.*you drown", pages.texts(printed(hack(sheet=f"panels:\n{changed}\n{removed}")))[0]
    )


def test_slots_make_a_grid_that_empty_ones_finish(tmp_path):
    table = """{for_each: "item in ['Salt', 'Eels', 'Rope']", columns: [{text: "{{ item }}"}]}"""
    pdf = sheet(f"panels: [{{slots: 2, table: {table}}}]").pdf(tmp_path)
    salt, eels, rope = (reading.find(pdf, word)[0] for word in ("Salt", "Eels", "Rope"))
    assert salt.baseline == eels.baseline > rope.baseline
    assert rope.box.left == pytest.approx(salt.box.left, abs=1)
    assert len(reading.shapes(pdf)) == 4


def test_the_notes_give_way_then_the_portrait_then_the_type(tmp_path):
    head = """{heading: {name: Odile, portrait: yes}}, {title: Jottings, lines: 2, fill: yes}"""
    seen = []
    for count in range(33, 49):
        entries = f"""{{entries: [{{for_each: "n in range(1, {count})", text: Row}}]}}"""
        pdf = sheet(f"panels: [{head}, {entries}]", paper="a4", theme_keys="sizes: {sheet: 12}").pdf(tmp_path)
        (text,) = pages.texts(pdf)
        seen.append(("Jottings" in text, "Portrait" in text, size_of(pdf, "Row") == 12))
    shrunk = [is_whole_size for _, _, is_whole_size in seen].index(False)
    assert list(dict.fromkeys(seen))[:2] == [(True, True, True), (False, True, True)]
    assert seen[shrunk - 1] == (False, False, True)


def test_large_print_stays_large():
    game = load_game(write_files("kids", {"game.yaml": "extends: ddd\ntheme: {sizes: {sheet: 12}}"}))
    pdf = printed(game, seed="k")
    assert size_of(pdf, "Defensive") == 12


def test_a_ninth_level_priest_loses_the_notes_and_keeps_the_type():
    pdf = printed(level=9, source="faith")
    assert len(pages.texts(pdf)) == 1
    assert mode(letter[5] for letter in pages.letters(pdf)[0][2]) == pages.game("ddd").theme.sizes.sheet


@pytest.mark.parametrize("name", ["Trần", "Ẩn", "Émile"])
def test_an_accent_clears_the_title_over_the_name(name):
    letters = pages.letters(printed(name=name))[0][2]
    over, own = (
        [one for one in letters[:40] if test(one[5])] for test in (lambda size: size < 9, lambda size: size > 20)
    )
    lowest = min(one[2] for one in over[: len("Dice")])
    assert lowest - max(one[4] for one in own) > 2.5


def test_a_game_without_levels_prints_none(tmp_path):
    assert "level" not in " ".join(pages.texts(sheet("panels: [{lines: 1}]", "--packet").pdf(tmp_path))).lower()


def test_a_table_that_runs_on_repeats_its_head(tmp_path):
    table = """{for_each: "n in range(1, 60)", columns: [{head: Berth, text: "{{ n }}"}]}"""
    texts = pages.texts(sheet(f"panels: [{{title: Cargo, table: {table}}}]").pdf(tmp_path))
    assert [text.count("Berth") for text in texts] == [1, 1]


def test_a_blank_column_has_a_line_in_each_row(tmp_path):
    table = """{for_each: "n in [1, 2, 3]", columns: [{text: "{{ n }}", width: 1}, {blank: yes, width: 1}]}"""
    shapes = reading.shapes(sheet(f"panels: [{{table: {table}}}]").pdf(tmp_path))
    assert len([shape for shape in shapes if 100 < shape.box.width < 200]) == 3


@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_small_entries_are_smaller(paper, tmp_path):
    pdf = sheet("panels: [{entries: [{text: Whale}]}, {small: yes, entries: [{text: Sprat}]}]", paper=paper).pdf(
        tmp_path
    )
    assert size_of(pdf, "Sprat") <= size_of(pdf, "Whale") - (0.5 if paper == "a4" else 1)
    assert paper != "a4" or size_of(pdf, "Sprat") >= 9


@pytest.mark.parametrize("paper", ["a4", "a5"])
def test_six_characters_get_larger_type_their_kit_and_room_for_a_fight(paper):
    party = roll(pages.game("ddd"), seed="six", count=6, choices={"class": "spellcaster"})
    pdf = render_sheets(party, paper=paper, packet=True).data
    texts, letters = pages.texts(pdf), pages.letters(pdf)
    each = 1 if paper == "a4" else 2
    roster, picks = " ".join(texts[:each]), " ".join(texts[each : 2 * each])
    assert (
        roster.count("Kit.") == picks.count("Kit.") == roster.count("Grit Flesh No.") + (1 if paper == "a4" else 2) == 6
    )
    for character in party.characters:
        assert all(spell["name"] in roster and spell["name"] in picks for spell in character.names["spells"])
    assert mode(letter[5] for letter in letters[each][2]) >= 9
    assert all(min(letter[2] for letter in letters[page][2] if letter[5] >= 9) < 150 for page in (0, each))


@pytest.mark.parametrize("size", [(396, 612), (432, 648), (306, 495), (842, 595)])
def test_any_paper_will_do(size):
    game = pages.game("ddd")
    press, party, paper = (
        BuildContext(game),
        roll(game, seed="paper", count=1, choices={"source": "faith"}),
        Paper(*size),
    )
    packet, (character,) = PacketComposer(party, ""), party.characters
    frames = SheetSetter(press.typesetter, paper, "continued").pages(SheetComposer(game).filled(party, character))
    frames += listing_pages(press.typesetter, paper, packet.listing(game.packet.pick_list))
    frames += tent_pages(press.typesetter, paper, [packet.tent(character)], "fold", "cut")
    assert pages.faults(press.write(frames, "Sheets", "one side").data) == []
