"""An author's own sheet: values placed in millimetres, or in the fields of a form."""

import io
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdfium2 import PdfDocument, raw

from publisher import UserError, check, list_fields, load_game, open_party, render_blank, render_sheets, roll
from publisher.compose.sheet.composer import SheetComposer
from publisher.media.pdf_page.filled_form import read_filled_form
from tests import pages
from tests.build.custom_sheet_games import MM, on_a_form
from tests.support import run

LEFT, TOP = (297 - 200) / 2, (210 - 100) / 2  # of the form, on A4


def placing(*values, background="form.pdf", **more):
    return load_game(on_a_form("game", f"pages: [{{background: {background}, values: [{', '.join(values)}]}}]", **more))


def printed(game, name="Ada", **keys):
    """From a party file, since the foot of a sheet would repeat a choice."""
    Path("party.yaml").write_text(f'seed: a\ncharacters: [{{name: "{name.strip()}"}}]')
    return render_sheets(open_party("party.yaml", game), **keys).data


def extent(pdf, letters):
    """Of those letters on page 1, in millimetres from its top left corner: left, top, right and bottom."""
    _, height, found = pages.letters(pdf)[0]
    _, lefts, bottoms, rights, tops, *_ = zip(*[one for one in found if one[0] in letters], strict=True)
    return min(lefts) / MM, (height - max(tops)) / MM, max(rights) / MM, (height - min(bottoms)) / MM


def lies_in(found, left, top, width, height):
    slack = 0.4
    return (
        left - slack <= found[0] < found[2] <= left + width + slack
        and top - slack <= found[1] < found[3] <= top + height + slack
    )


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.text("WXYZQ", min_size=1, max_size=12), min_size=1, max_size=14), st.integers(8, 90), st.integers(3, 20)
)
def test_text_stays_whole_in_its_box_or_is_refused(words, width, height):
    game, name = placing(f"{{label: Who, text: '{{{{ name }}}}', at: [30, 20, {width}, {height}]}}"), " ".join(words)
    try:
        pdf = printed(game, name)
    except UserError as error:
        refusal = str(error)
    else:
        assert lies_in(extent(pdf, "WXYZQ"), LEFT + 30, TOP + 20, width, height)
        assert name in pages.texts(pdf)[0]
        assert pages.faults(pdf) == []
        return
    assert "“Who” does not fit its box" in refusal
    assert len(name) * 2.7 > width  # no letter is wider than that at 7 points


def test_long_text_shrinks_and_wraps():
    game = placing("{label: Who, text: '{{ name }}', at: [30, 20, 30, 6], size: 14}")
    sizes = [
        {one[5] for one in pages.letters(printed(game, name))[0][2] if one[0] == "W"} for name in ("W", "WWW " * 6)
    ]
    assert sizes[0] == {14}
    assert 7 <= min(sizes[1]) < 9


@pytest.mark.parametrize(("turn", "box"), [(0, (LEFT + 20, TOP + 10, 80, 10)), (90, (55 + 80, 48.5 + 20, 10, 80))])
def test_a_value_lands_in_its_field_however_the_page_is_turned(turn, box):
    pdf = printed(load_game(on_a_form("game", turn=turn)), "WW")
    assert lies_in(extent(pdf, "W"), *box)
    assert "stale" not in pages.texts(pdf)[0]
    assert pages.reader(pdf).get_fields() is None


def test_a_fillable_form_keeps_every_field_and_a_blank_is_empty():
    game = load_game(on_a_form("game"))

    def values(pdf):
        return {field["/TU"]: field["/V"] for field in pages.reader(pdf).get_fields().values()}

    assert values(printed(game, fillable=True)) == {
        "Your name": "Ada",
        "Brave 1": "/Yes",
        "Size": "/Choice1",
        "Item 1": "Rope",
        "Item 2": "Lamp",
        "Motto": "",
    }
    blank = values(render_blank(game, fillable=True).data)
    assert (blank["Your name"], blank["Item 2"]) == ("", "")
    assert check(game, strict=True).warnings == ()


def test_the_tree_says_what_each_value_is_called():
    party = roll(game := load_game(on_a_form("game")), 1, seed=1)
    (page,) = SheetComposer(game).filled(party, party.characters[0]).custom_pages
    assert [(one.label, one.content) for one in page.values][:2] == [("Your name", "Ada"), ("Brave", True)]


def test_the_fields_are_listed_on_request():
    file = on_a_form("game") / "form.pdf"
    assert list_fields(file)[0] == (1, "Who", "text", "Your name", 10, 10)
    listed = run("sheet", "--fields", file).output
    assert all(name in listed for name in ("Check Box 7", "tick box", "radio button", "Size/large", "Motto"))
    assert "not a readable PDF" in run("sheet", "--fields", "game/game.yaml", status=2).output
    assert "There is no file" in run("sheet", "--fields", "none.pdf", status=2).output


def test_the_background_is_stored_once():
    Image.effect_noise((300, 200), 60).save(file := io.BytesIO(), "PNG")
    game = placing(
        "{label: Who, text: '{{ name }}', at: [30, 20, 60, 8]}", background="a.png", **{"a.png": file.getvalue()}
    )
    sheets = render_sheets(roll(game, 12, seed=1))
    assert (sheets.pages, sheets.data.count(b"/Subtype/Image")) == (12, 1)
    assert any("looks coarse" in warning.message for warning in check(game).warnings)


def test_a_page_is_not_mirrored_but_its_grids_are_read_from_the_right():
    value = "{label: Kit, for_each: item in kit, text: '{{ item }}', at: [0, 20, 100, 8], across: 2}"
    pdf = printed(placing(value, language="he"))
    assert lies_in(extent(pdf, "R"), LEFT + 75, TOP + 20, 25, 8)
    assert lies_in(extent(pdf, "L"), LEFT + 25, TOP + 20, 25, 8)


def test_notes_that_no_value_prints_get_a_page():
    def texts(*values):
        Path("party.yaml").write_text("characters: [{name: Ada, notes: [Owes a goat]}]")
        return pages.texts(render_sheets(open_party("party.yaml", placing(*values))).data)

    assert ["Owes a goat" in text for text in texts()] == [False, True]
    assert ["Owes a goat" in text for text in texts("{label: Notes, text: '{{ notes }}', at: [9, 9, 90, 9]}")] == [True]


@pytest.mark.parametrize(("paper", "width"), [("a4", 200), ("letter", 200), ("a5", 190), ("a6", 128)])
def test_a_page_keeps_its_size_or_else_its_margin(paper, width):
    game = placing("{label: A, text: W, at: [0, 0, 20, 20]}", "{label: B, text: X, at: [180, 0, 20, 20], align: right}")
    left, _, right, _ = extent(printed(game, paper=paper), "WX")
    assert right - left == pytest.approx(width, abs=0.6)


def test_a_hack_changes_a_value_by_its_id():
    on_a_form("game", "pages: [{id: front, background: form.pdf, values: [{id: a, field: Who, text: Old}]}]")
    Path("hack").mkdir()
    Path("hack/game.yaml").write_text("extends: ../game")
    Path("hack/sheet.yaml").write_text("pages: [{id: front, values: [{id: a, text: New}]}]")
    assert pages.texts(printed(load_game("hack")))[0].startswith("New")


@pytest.mark.parametrize(
    ("value", "told"),
    [
        ("{field: Moto}", "no field “Moto”. Did you mean “Motto”?"),
        ("{label: A}", "either `at` or `field`"),
        ("{label: A, at: [1, 2, 3]}", "not a box"),
        ("{at: [1, 2, 30, 4]}", "Add a `label`"),
        ("{label: A, at: [190, 2, 30, 4]}", "200 by 100 mm"),
        ("{label: A, at: [1, 2, 30, 4], across: 9, gap: 5}", "under 1 mm"),
        ("{field: Size, text: huge}", "no button “huge” for “Ada”"),
        ("{field: Who, text: a, ticked: yes}", "one of `text`"),
        ("{field: Who, for_each: item in kit, text: a}", "needs 2 places on the sheet for “Ada”, and has 1"),
    ],
)
def test_mistakes_are_told_at_their_line(value, told):
    with pytest.raises(UserError, match=f"sheet.yaml:1: .*{told}"):
        printed(placing(value))


@pytest.mark.parametrize("smaller", [{"paper": "a6"}, {"up": 4}])
def test_type_stays_readable_on_smaller_paper_or_is_refused(smaller):
    game = placing("{label: Who, text: '{{ name }}', at: [30, 20, 40, 6]}")
    assert min(one[5] for one in pages.letters(printed(game, "WW", **smaller))[0][2] if one[0] == "W") >= 7
    assert "W" * 12 in pages.texts(printed(game, "W" * 12))[0]
    with pytest.raises(UserError, match="even at 7 points") as refusal:
        printed(game, "W" * 14, **smaller)
    assert "larger paper" in refusal.value.problems[0].cure


def buttons(pdf):
    return [one for one in (one.get_object() for one in pages.reader(pdf).pages[0]["/Annots"]) if "/Parent" in one]


def test_a_text_ticks_one_radio_button_and_a_click_moves_the_tick():
    pdf = printed(placing("{field: Size, text: Large}"), fillable=True)
    assert [one["/AS"] != "/Off" for one in buttons(pdf)] == [False, True]
    left, bottom, right, top = map(float, buttons(pdf)[0]["/Rect"])
    with PdfDocument(pdf) as document:
        document.init_forms()
        page = document[0]
        for act in (raw.FORM_OnMouseMove, raw.FORM_OnLButtonDown, raw.FORM_OnLButtonUp):
            act(document.formenv, page, 0, (left + right) / 2, (bottom + top) / 2)
        raw.FORM_ForceToKillFocus(document.formenv)
        document.save("filled.pdf")
    assert [one["/AS"] != "/Off" for one in buttons(Path("filled.pdf").read_bytes())] == [True, False]
    (sheet,) = read_filled_form(Path("filled.pdf")).sheets
    assert [(one.label, one.text) for one in sheet.changed] == [("Size/small", "yes"), ("Size/large", "no")]


def test_radio_buttons_that_are_both_ticked_stay_so():
    fields = pages.reader(printed(placing("{field: Size, ticked: 2}"), fillable=True)).get_fields()
    assert [one["/V"] for one in fields.values() if one["/TU"].startswith("Size")] == ["/Yes", "/Yes"]


def test_items_that_share_a_box_get_a_line_each():
    pdf = printed(placing("{label: Kit, for_each: item in kit, text: '{{ item }}', at: [30, 20, 90, 30]}"))
    rope, lamp = extent(pdf, "R"), extent(pdf, "L")
    assert rope[0] == pytest.approx(lamp[0], abs=0.3)
    assert rope[3] <= lamp[1] + 1.5 < rope[3] + 4


def test_a_big_number_stands_in_the_middle():
    left, _, right, _ = extent(printed(placing("{label: A, text: W, style: big, at: [30, 20, 40, 20]}")), "W")
    assert (left + right) / 2 == pytest.approx(LEFT + 50, abs=0.5)
