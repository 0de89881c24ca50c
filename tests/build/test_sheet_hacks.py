"""What a hack adds to a shipped sheet leaves the rest where it was."""

import pytest

from publisher import load_game, render_sheets, roll
from tests.layout.drawn import reading
from tests.layout.drawn.games import sheet
from tests.support import write_files


@pytest.mark.parametrize(
    ("game", "after", "neighbours"),
    [("ddd", "attacks", ("Skills", "Gear")), ("minidnd", "weapon", ("Gear", "Targets"))],
)
def test_a_panel_added_after_the_attacks_parts_no_row(game, after, neighbours):
    added = f"panels: [{{id: luck, after: {after}, title: Luck, lines: 1}}]"
    hack = load_game(write_files("hack", {"game.yaml": f"extends: {game}", "sheet.yaml": added}))
    pdf = render_sheets(roll(hack, seed="hack", count=1)).data
    left, right = (reading.find(pdf, title)[0] for title in neighbours)
    assert left.baseline == pytest.approx(right.baseline, abs=1)


def test_a_blank_column_is_a_line_in_each_slot(tmp_path):
    table = """{for_each: "item in ['Salt', 'Eels']", columns: [{text: "{{ item }}"}, {blank: yes}]}"""
    shapes = reading.shapes(sheet(f"panels: [{{slots: 2, table: {table}}}]").pdf(tmp_path))
    assert len([shape for shape in shapes if shape.box.height < 2]) == 2
