import pytest

from publisher import render_sheets, roll
from publisher.engine.json_export import to_data
from tests import pages
from tests.support import run, write_files

EVENT = "Harbour Con, Saturday 2 pm"


@pytest.mark.parametrize(("game", "paper"), [("ddd", "a4"), ("ddd", "a5"), ("minidnd", "letter"), ("minidnd", "a5")])
def test_each_piece_starts_a_leaf_and_each_sheet_has_the_rules_on_its_back(game, paper):
    people = roll(pages.game(game), seed="packet", count=5, level=range(1, 4))
    pdf = render_sheets(people, paper=paper, packet=True, event=EVENT).data
    text, reader, characters = pages.texts(pdf), pages.reader(pdf), to_data(people)["characters"]
    starts = {one.title: reader.get_destination_page_number(one) for one in reader.outline}
    assert list(starts) == ["GM’s roster", "Pick a character", *(who["name"] for who in characters), "Name tents"]
    assert all(page % 2 == 0 for title, page in starts.items() if (title, page) != ("Pick a character", 1))
    assert all(EVENT in page for page in text if page)
    tents = text[starts["Name tents"] :]
    assert not any(tents[1::2])
    for who in characters:
        front, back = text[starts[who["name"]] : starts[who["name"]] + 2]
        assert who["name"] in front
        assert "Rules at a glance" in back
        assert "encumbered" in back or game != "ddd"
        assert ("A dreadful monster" in back) == bool(who.get("source"))
        assert pages.squeezed(who["motive"]) in pages.squeezed("".join(text[starts["Pick a character"] :][:2]))
        assert " ".join(tents).count(who["name"]) == 2
    assert pages.faults(pdf) == []


def test_twenty_fit_one_roster_and_one_pick_list_with_the_gms_numbers():
    people = roll(pages.game("ddd"), seed="packet", count=20)
    roster, picks = pages.texts(render_sheets(people, pieces=["roster", "picks"]).data)
    for who in to_data(people)["characters"]:
        best = max(attack["to_hit"] for attack in who["attacks"])
        numbers = "{ac} {grit} {flesh} {save}+ {skills[alertness]} {skills[charm]}".format(**who)
        assert f"{who['name']} {who['classes'][0]['name']} 1 {numbers} {best:+}".replace(" -", " −") in roster
        assert who["name"] in picks


def test_a_tent_shows_the_name_upside_down_above_the_fold():
    run("pregens", "--count", 1, "--packet", "--set", "name=Quiß", "-o", "packet.pdf")
    _, height, letters = pages.letters("packet.pdf")[-1]
    outside, inside = sorted((letter for letter in letters if letter[0] == "ß"), key=lambda letter: -letter[2])
    assert (round(outside[6]), round(inside[6])) == (3, 0)
    assert outside[2] > height * 0.75 > inside[4] > height / 2
    assert outside[5] > 50


def test_a_game_with_no_packet_file_gets_one_from_its_book():
    book = "title: One\nsections:\n  - {title: Falling, text: It hurts.}\n"
    write_files(
        "game",
        {
            "game.yaml": "title: Bare",
            "character.yaml": "steps:\n  - {choose: name, be: \"'Ann'\"}",
            "book/1.yaml": book,
        },
    )
    run("pregens", "--game", "game", "--count", 1, "--packet", "-o", "packet.pdf")
    assert "Rules at a glance Falling It hurts. Notes" in pages.texts("packet.pdf")[3]


def test_room_to_write_gives_way_before_the_rosters_words_wrap():
    run("pregens", "--seed", "harbour", "--count", 20, "--packet", "-o", "packet.pdf")
    # The title, the head, a line for each character and the foot.
    assert len(pages.reader("packet.pdf").pages[0].extract_text().splitlines()) == 1 + 1 + 20 + 1


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_each_table_has_its_own_leaf_of_lists_and_no_leaf_is_wasted(paper):
    people = roll(pages.game("ddd"), 12, seed="tables", party=6)
    text, characters = pages.texts(render_sheets(people, packet=True, paper=paper).data), to_data(people)["characters"]
    assert len(text) == 2 * (2 + 12) + 7  # twelve tents take four leaves
    for table, (roster, picks) in enumerate([text[:2], text[14:16]]):
        assert f"Table {table + 1}" in roster and "party of 6" in roster and "Dice, Delves & Dangers" in roster
        assert "The pitch" not in picks
        for index, who in enumerate(characters):
            for page in (roster, picks):
                assert (pages.squeezed(who["bond"]) in pages.squeezed(page)) == (index // 6 == table)
    assert all("You die at 0 flesh" in back and "surprise" in back for back in text[3:14:2])


def test_pieces_without_backs_have_no_blank_pages():
    result = run("pregens", "--seed", "few", "--count", 3, "--pieces", "tents,roster", "--pieces", "sheets")
    text = pages.texts("build/ddd-pregens-few-packet-roster-sheets-tents.pdf")
    assert len(text) == 1 + 3 + 1 and all(text) and "double-sided" not in result.output
    assert "roster" in run("pregens", "--pieces", "rooster", status=2).output
