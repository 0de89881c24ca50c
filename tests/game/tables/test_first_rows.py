"""The first rows of a table are known for heads, or are named in a warning."""

import re

import pytest

import publisher


def spreadsheet_warnings(folder, text):
    (folder / "tables").mkdir()
    (folder / "game.yaml").write_text("title: Fen\n")
    (folder / "tables" / "snares.csv").write_text(text)
    return [warning.message for warning in publisher.load_game(folder).warnings]


@pytest.mark.parametrize(
    "text",
    [
        "Noose,hangs you up\nPit,drops you down\nNet,holds you\n",
        "Noose,grim\nPit,grim\nNet,sly\n",
        "Noose: hard to see; 2 harm, or 1 if warned; rare\nPit: plain; 3 harm; common\nNet: plain; no harm; rare\n",
    ],
)
def test_a_first_line_that_nothing_shows_to_be_heads_is_named(tmp_path, text):
    [warning] = spreadsheet_warnings(tmp_path, text)
    assert "Noose" in warning
    assert "not for a row" in warning


@pytest.mark.parametrize(
    "text", ["Name,Mood\nPit,grim\n", "Beast,Lair\nEel,Weir\n", "Snare,Mood\nPit,grim\n", "Kind,Harm\nPit,2\nNet,1\n"]
)
def test_plain_heads_need_no_warning(tmp_path, text):
    assert not spreadsheet_warnings(tmp_path, text)


def test_heads_under_a_title_print_as_heads(tmp_path):
    path = tmp_path / "fen.md"
    path.write_text("# Fen\n\n| Catches | |\n|-|-|\n| d4 | Fish |\n| 1-3 | Eel |\n| 4 | Pike |\n")
    page = publisher.render_book(publisher.load_game(path), format="html").data.decode()
    head, body = (
        re.sub(r"<[^>]*>", " ", part).split() for part in re.findall(r"(?s)<t(?:head|body).*?</t(?:head|body)>", page)
    )
    assert head == ["Catches", "d4", "Fish"]
    assert body == ["1–3", "Eel", "4", "Pike"]


def test_a_sorted_d66_is_refused_for_what_it_is(tmp_path):
    rows = "".join(f"| {low}{high} | Reed {low}{high} |\n" for low in range(1, 7) for high in range(low, 7))
    path = tmp_path / "fen.md"
    path.write_text(f"# Reeds\n\n| D66 | Reed |\n|-|-|\n{rows}")
    with pytest.raises(publisher.UserError, match="lower die first"):
        publisher.roll_on("reeds", publisher.load_game(path))
    path.write_text(re.sub(r"(?m)^\| (\d)(?!\1)(\d)", r"| \1\2, \2\1", path.read_text()))
    assert publisher.roll_on("reeds", publisher.load_game(path)).results


def test_a_title_that_is_repeated_over_every_column_does_not_make_them_one_list(tmp_path):
    path = tmp_path / "fen.md"
    path.write_text("# Eels\n\n| Eel | Eel | Eel | Eel |\n|-|-|-|-|\n| Length | 2 | 4 | 9 |\n| Bite | d4 | d6 | d8 |\n")
    assert [table.rows for table in publisher.list_tables(publisher.load_game(path))] == [2]
