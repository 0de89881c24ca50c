"""Sheets on a phone, in Chromium."""

import pytest
from playwright.sync_api import expect

import publisher
from tests.export.html.test_browser import showing, violations
from tests.support import ROOT, run, write_files


def web_sheets(party):
    return publisher.render_sheets(party, format="html").data


def test_an_evening_by_touch_and_then_a_level(browser):
    run("pregens", "--count", 2, "--seed", 4, "--class", "fighter", "--save", "party.yaml", "-o", "one.html")
    party = publisher.open_party("party.yaml")
    first, second = party.characters
    grown = publisher.open_party("party.yaml", level=2)
    with showing(browser, web_sheets(party), has_touch=True) as page:
        page.get_by_role("link", name=first.name).tap()
        sheet, grit = page.get_by_role("article"), first.names["grit"]
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        for label in ("AC", "Save", "Grit", "Flesh", "To hit", "Damage"):
            expect(sheet.locator(f'.glance [data-label="{label}"]')).to_be_in_viewport(ratio=1)
        sheet.get_by_label("Grit, box 1", exact=True).tap()
        sheet.get_by_label("Grit −1").tap()
        expect(sheet.locator(".glance")).to_contain_text(f"{grit - 2}/{grit}")
        sheet.get_by_label("XP", exact=True).fill("7")
        sheet.get_by_label("Notes and loot").fill("<b>Owes</b> Wat\n3 coins")
        down = page.evaluate("scrollY")
        page.get_by_role("link", name="Rules").tap()
        expect(page.get_by_role("heading", name="Skill rolls")).to_be_in_viewport()
        page.go_back()
        assert page.evaluate("scrollY") == down > 0

        page.reload()
        expect(sheet.get_by_label("Grit, box 2", exact=True)).to_be_checked()
        expect(sheet.get_by_label("Grit, now")).to_have_value(str(grit - 2))
        expect(sheet.get_by_label("XP", exact=True)).to_have_text("7")
        assert violations(page) == []
        page.get_by_role("link", name="Characters").tap()
        page.get_by_role("link", name=second.name).tap()
        expect(sheet.get_by_label("Notes and loot")).to_have_value("")
        expect(sheet.get_by_label("Grit, box 1", exact=True)).not_to_be_checked()

        write_files(".", {"page.html": publisher.render_each(grown, format="html")[0].data})
        page.reload()
        expect(sheet.get_by_label("Notes and loot")).to_have_value("<b>Owes</b> Wat\n3 coins")
        expect(sheet.get_by_label("Grit, now")).to_have_value(str(grown.characters[0].names["grit"] - 2))
        expect(sheet.locator(".left-over")).to_contain_text("XP: 7")


def test_a_playbook_by_keyboard_in_the_dark_and_from_right_to_left(browser):
    game = write_files("game", {"game.yaml": f"extends: {ROOT / 'examples/last-ferry'}\ntitle: המעבורת\nlanguage: he"})
    data = publisher.render_blank(publisher.load_game(game), format="html", classes=["pilot"]).data
    with showing(browser, data, color_scheme="dark") as page:
        assert page.evaluate("[document.dir, document.documentElement.scrollWidth]") == ["rtl", 390]
        page.get_by_label("The tide, box 1").focus()
        for key in ("Tab", "Space"):
            page.keyboard.press(key)
        page.locator(".gap").first.focus()
        page.keyboard.type("Wat\n")
        page.reload()
        assert [box.is_checked() for box in page.locator(".of-clock input").all()[:3]] == [False, True, False]
        assert page.locator(".gap").first.text_content() == "Wat"
        assert violations(page) == []


@pytest.mark.parametrize("has_scripts", [False, True])
def test_it_reads_without_scripts_or_storage(browser, has_scripts):
    party = publisher.roll(publisher.load_game("minidnd"), 2, seed="1")
    with showing(browser, web_sheets(party), java_script_enabled=has_scripts) as page:
        if has_scripts:
            page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})")
            page.reload()
        expect(page.get_by_role("status")).to_contain_text("not kept")
        page.get_by_role("link", name=party.characters[1].name).click()
        sheet = page.get_by_role("article").last
        expect(sheet.locator(".as-name")).to_be_in_viewport()
        sheet.get_by_label("HP, box 1", exact=True).check()
        page.get_by_role("link", name="Rules").last.click()
        expect(page.locator(".rules h1")).to_be_in_viewport()


def test_clocks_share_a_row_and_numbers_stand_level(browser):
    sheet = """
panels:
  - cards: [{label: Coin, value: "4"}, {label: Load, value: "3", note: of 5}]
  - title: Clocks
    tracks: [{label: Wind, shape: clock}, {label: Rain, shape: clock}, {shape: clock}]
"""
    files = {"game.yaml": "title: Kites", "character.yaml": "steps: [{let: name, be: \"'Ada'\"}]", "sheet.yaml": sheet}
    party = publisher.roll(publisher.load_game(write_files("kites", files)), 1, seed=1)
    with showing(browser, web_sheets(party)) as page:
        for kind, count in ((".track-steps", 3), (".card .value", 2)):
            tops = [element.bounding_box()["y"] for element in page.locator(kind).all()]
            assert tops == [tops[0]] * count
        page.get_by_label("Clocks", exact=True).fill("Dusk")
        assert violations(page) == []
