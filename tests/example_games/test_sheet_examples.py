"""The examples of playbooks and of a drawn sheet can be checked, saved, grown and packeted."""

import pytest

from publisher import load_game, render_sheets, roll
from tests import pages
from tests.support import ROOT, characters, run

FERRY, BURROW = ROOT / "examples/last-ferry", ROOT / "examples/burrow-and-bramble"


@pytest.mark.parametrize(("game", "gained", "counts"), [(FERRY, "moves", (2, 4)), (BURROW, "knacks", (1, 3))])
def test_it_is_checked_saved_grown_and_packeted(game, gained, counts):
    assert "no problems" in run("check", "--strict", "--game", game).output
    young = characters("--game", game, "--count", 3, "--seed", 1, "--save", "party.yaml")
    run("sheet", "party.yaml", "--level", 3, "--save", "party.yaml", "--packet", "-o", "packet.pdf")
    printed = pages.squeezed("".join(pages.texts("packet.pdf")))
    for before, after in zip(young, characters("party.yaml", command="sheet"), strict=True):
        assert (len(before[gained]), len(after[gained])) == counts
        assert after[gained][: counts[0]] == before[gained]
        assert all(pages.squeezed(one["name"]) in printed for one in after[gained])
    assert pages.faults("packet.pdf") == []


def test_each_of_the_crew_has_bonds_to_the_others():
    crew = roll(load_game(FERRY), 3, seed=1)
    names = {one.name for one in crew.characters}
    for one, text in zip(crew.characters, pages.texts(render_sheets(crew).data), strict=True):
        assert {name for name in names if f"I trust {name}" in text or f"watching {name}" in text} == names - {one.name}


def test_a_pedlar_has_one_slot_free_and_no_tile_is_cut_by_the_end_of_a_row():
    for one in roll(load_game(BURROW), 40, seed=1).characters:
        sizes = [item["slots"] for item in one.names["pack"]]
        assert sum(sizes) == 7
        assert 4 in [sum(sizes[:count]) for count in range(len(sizes))]
