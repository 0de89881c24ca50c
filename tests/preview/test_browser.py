"""The page itself, in Chromium."""

import re
from contextlib import contextmanager, suppress
from pathlib import Path

import pdfplumber
import pytest
from playwright.sync_api import expect

from publisher.api.games import manuscript_source
from publisher.preview.server import serving
from publisher.preview.source import PreviewSource
from tests.game.tiny import tiny
from tests.support import characters, write_files

expect.set_options(timeout=20_000)
pytestmark = pytest.mark.usefixtures("unchecked")


@contextmanager
def opened(browser, folder, width=1300, height=700):
    """A script error, a refusal by the content policy or a request to anywhere else fails the test."""
    complaints, requests = [], []
    with serving(folder) as address, browser.new_context(viewport={"width": width, "height": height}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        yield page
        assert complaints == []
        assert all(url.removeprefix("blob:").startswith(address) for url in requests)


def replace(file, old, new):
    """In one step, so that the preview never sees half of it."""
    draft = file.with_name(".draft")
    draft.write_text(file.read_text().replace(old, new))
    draft.replace(file)


def drawn(page, selector, other_than=""):
    """Waits for an image of some other snapshot to load, and gives that snapshot's address."""
    for _ in range(400):
        address = page.locator(selector).evaluate("image => image.complete && image.naturalWidth && image.currentSrc")
        if address and (snapshot := address.partition("/pages/")[0]) != other_than:
            return snapshot
        page.wait_for_timeout(50)
    raise AssertionError(f"{selector} was not drawn")


def download(page, kind):
    with page.expect_download() as started:
        page.locator(f"[data-file={kind}]").press("Enter")
    started.value.save_as(saved := Path("downloads", started.value.suggested_filename))
    return saved


def texts(pdf):
    with pdfplumber.open(pdf) as document:
        return [page.extract_text_simple() for page in document.pages]


def test_an_edit_an_error_and_its_recovery(browser, game):
    chapter, last = game / "book/9-tides.yaml", "#book figure:last-child img"
    with opened(browser, game) as page:
        expect(page.locator("#tally")).to_contain_text("of 4 pages")
        page.evaluate("scrollTo(0, 333)")
        before = drawn(page, last)

        replace(chapter, "dusk", "noon")
        edited = drawn(page, last, before)
        assert page.evaluate("scrollY") == 333

        replace(chapter, "noon", "{{ hit_dye }} <img src=x>")
        problems = page.get_by_role("alert")
        for words in ("book/9-tides.yaml:5", "hit_dye", "Did you mean “hit_die”?", "<img src=x>"):
            expect(problems).to_contain_text(words)
        assert drawn(page, last) == edited
        assert "noon" in texts(download(page, "book"))[-1]

        replace(chapter, "{{ hit_dye }} <img src=x>", "dawn")
        expect(problems).to_be_hidden()
        drawn(page, last, edited)
        assert page.evaluate("scrollY") == 333


def test_one_character_is_rolled_again_by_keyboard_and_downloaded(browser):
    with opened(browser, tiny().resolve()) as page:
        page.get_by_role("button", name="Pregens").press("Enter")
        names = page.locator("#pregens .name")
        expect(names).to_have_count(6)  # until then, a drawn seed may land in the field as it is filled
        for label, value in {"Count": "2", "Seed": "harbour"}.items():
            page.get_by_label(label).fill(value)
            page.get_by_label(label).press("Tab")
        page.locator("[name=lowest]").select_option("2")
        page.locator("[name=class_id]").select_option(label="Sneak Thief")
        first = [
            one["name"]
            for one in characters("--game=tiny", "--seed=harbour", "--count=2", "--level=2", "--class=thief")
        ]
        expect(names).to_have_text(first)

        button = page.locator("#pregens button").nth(1)
        button.press("Enter")
        expect(names.nth(1)).not_to_have_text(first[1])
        expect(button).to_be_focused()
        kept = names.all_text_contents()
        assert kept[::2] == first[::2]

        party = characters(download(page, "party"), command="sheet")
        assert [(one["name"], one["level"], one["calling"]["name"]) for one in party] == [
            (name, 2, "Sneak Thief") for name in kept
        ]
        assert all(name in text for name, text in zip(kept, texts(download(page, "sheets")), strict=True))

        page.reload()
        expect(names).to_have_text(kept)
        page.get_by_role("button", name="Roll all again").press("Enter")
        expect(page.get_by_label("Seed")).not_to_have_value("harbour")


def test_a_game_broken_at_launch_is_mended_at_phone_width(browser, game):
    replace(game / "game.yaml", "title:", "titel:")
    with opened(browser, game, width=340, height=340) as page:
        expect(page.get_by_role("alert")).to_contain_text("game.yaml:2")
        expect(page.locator("[data-file=book]")).to_be_disabled()
        replace(game / "game.yaml", "titel: Salt Marsh", "title: Salt <b>Marsh")
        expect(page.get_by_role("heading", level=1)).to_have_text("Salt <b>Marsh")
        drawn(page, "#book figure:first-child img")
        assert page.locator("#book figure:last-child img").get_attribute("src") is None, "too far off to be fetched"
        page.locator("#book figure:last-child").scroll_into_view_if_needed()
        drawn(page, "#book figure:last-child img")
        page.get_by_role("button", name="Pregens").click()
        expect(page.locator("#tally")).to_have_text("6 characters")
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        page.locator("#pregens .paper").first.click()
        drawn(page, "#enlarged img")
        assert page.locator("#enlarged img").bounding_box()["width"] > 800


def up_to_date(page):
    expect(page.locator("#status")).to_have_text("Up to date, and watching for saves")


def held(page, pattern):
    """Requests that wait until the test lets them go on."""
    waiting = []
    page.route(pattern, lambda route: waiting.append(route))
    return waiting


def until(page, test):
    for _ in range(1000):
        if test():
            return
        page.wait_for_timeout(20)
    raise AssertionError("It never happened")


def test_slow_pictures_and_slow_answers_end_on_the_latest_state(browser):
    with opened(browser, game := tiny().resolve(), 900, 500) as page:
        snapshots = []
        page.on("response", lambda response: "/api/pregens" in response.url and snapshots.append(response))
        page.get_by_role("button", name="Pregens").click()
        expect(page.locator("#tally")).to_have_text("6 characters")
        up_to_date(page)

        def are_the_latest():
            sources = page.locator("#pregens img[src]").evaluate_all("images => images.map(image => image.src)")
            return len(sources) > 1 and all(snapshots[-1].json()["snapshot"]["id"] in source for source in sources)

        pictures = held(page, re.compile(r"/pages/\d+\?"))  # and these never arrive
        for act in (
            page.locator("#pregens button").first.click,
            lambda: replace(game / "sheet.yaml", "Jot", "Jotjot"),
        ) * 2:
            before = len(pictures)
            act()
            until(page, lambda before=before: len(pictures) > before)
            expect(page.locator("#status")).not_to_contain_text("Up to date")
        page.unroute_all(behavior="ignoreErrors")
        page.locator("#pregens button").first.dblclick()
        for _ in range(8):
            replace(game / "sheet.yaml", "Health", "Healthy")
        until(page, lambda: "Health" + "y" * 8 in texts(download(page, "sheets"))[0].title())
        up_to_date(page)
        assert are_the_latest()

        answers = held(page, re.compile("/api/pregens"))
        page.get_by_label("Count").fill("2")
        with page.expect_download() as started:
            page.locator("[data-file=sheets]").dispatch_event("click")  # the field is not even left
            until(page, lambda: answers)
            answers[0].continue_()
        assert len(texts(started.value.path())) == 2


def test_each_tab_keeps_its_own_party_through_a_broken_game_and_a_reload(browser):
    with opened(browser, game := tiny().resolve(), 800, 400) as one:
        other = one.context.new_page()
        other.goto(one.url)
        for page, seed in ((one, "tide"), (other, "fog")):
            page.get_by_role("button", name="Pregens").click()
            expect(page.locator("#tally")).to_have_text("6 characters")  # or a drawn seed may land in the field
            page.get_by_label("Seed").fill(seed)
            page.get_by_label("Seed").press("Enter")
            expect(page.locator("#detail")).to_contain_text(f"seed {seed}")
        replace(game / "character.yaml", "dice: calling.hit_die", "dice: calling.hit_dye")
        expect(one.get_by_role("button", name="Roll all again")).to_be_disabled()
        expect(one.locator("#hindrance")).to_contain_text("until the game is mended")
        one.evaluate("scrollTo(0, 222)")
        until(one, lambda: "222" in one.evaluate("JSON.stringify(sessionStorage)"))
        one.reload()
        expect(one.locator("#detail")).to_contain_text("seed tide")
        until(one, lambda: one.evaluate("scrollY") == 222)
        expect(other.locator("#detail")).to_contain_text("seed fog")
        other.close()

        replace(game / "character.yaml", "calling.hit_dye", "calling.hit_die + 1 // (seed == 'tide')")
        up_to_date(one)
        one.get_by_role("button", name="Roll all again").click()
        expect(one.locator("#hindrance")).to_contain_text("That roll failed")
        replace(game / "character.yaml", " + 1 // (seed == 'tide')", "")
        up_to_date(one)
        expect(one.locator("#detail")).to_contain_text("seed tide")


def test_a_restart_on_a_manuscript_shows_only_that_and_a_click_names_its_line(browser):
    write_files(
        ".", {"notes/rules.md": "# Fen\n\n## Reeds\n\nThey hide a [boat](#punt).\n\n\\page\n\nMud.\n\n\\page\n\nFog.\n"}
    )
    with browser.new_context(viewport={"width": 1000, "height": 600}) as context:
        page = context.new_page()
        with serving(tiny().resolve()) as address:
            page.goto(address)
            page.get_by_role("button", name="Pregens").click()
            expect(page.locator("#tally")).to_have_text("6 characters")
        with serving(PreviewSource(manuscript_source("notes/rules.md")), int(address.rstrip("/").rpartition(":")[2])):
            with suppress(Exception):  # it may have noticed already, and be reloading
                page.evaluate(
                    "document.dispatchEvent(new Event('visibilitychange'))"
                )  # or its old request would linger
            expect(page.locator("#tally")).to_have_text("3 pages")
            expect(page.get_by_role("button", name="Pregens")).to_be_hidden()
            expect(page.locator("#warnings")).to_contain_text("rules.md:5")
            first, left, right = (paper.bounding_box() for paper in page.locator("#book .paper").all())
            assert first["x"] == right["x"] == pytest.approx(left["x"] + left["width"])
            assert first["y"] < left["y"] == right["y"]

            with pdfplumber.open(download(page, "book")) as book:
                (word,) = book.pages[0].search("They")
            page.get_by_label("Grid").check()
            scale = first["width"] / 595.28
            page.mouse.click(first["x"] + word["x1"] * scale, first["y"] + (word["top"] + 5) * scale)
            expect(page.locator("#source .place")).to_have_text("rules.md:5")
            x, y = map(float, re.findall(r"[\d.]+", page.locator(".position").text_content()))
            assert (x, y) == pytest.approx((word["x1"] * 25.4 / 72, (word["top"] + 5) * 25.4 / 72), abs=1)

            page.keyboard.press("Escape")
            expect(page.locator("#loupe")).to_be_hidden()
            page.get_by_label("Facing").uncheck()
            page.get_by_label("3", exact=True).check()
            assert len({paper.bounding_box()["y"] for paper in page.locator("#book .paper").all()}) == 1
            page.locator("#book .paper").first.press("Enter")
            expect(page.get_by_role("button", name="All pages")).to_be_visible()
            page.get_by_role("button", name="All pages").click()
            expect(page.locator("#loupe")).to_be_hidden()


def test_a_party_files_rules_are_ticked_and_pregens_can_be_a_party(browser):
    file = write_files("camp", {"party.yaml": "game: ddd\noptions: [complex-saves]\ncharacters: [{name: Ilse}]\n"})
    with opened(browser, PreviewSource(None, (file / "party.yaml").resolve())) as page:
        rule = page.locator("[name=options][value^=complex]")
        expect(rule).to_be_checked()
        expect(rule).to_be_disabled()
        page.get_by_role("button", name="Pregens").click()
        expect(rule).not_to_be_checked()
        page.get_by_label("Parties").select_option("3")
        assert download(page, "party").read_text().count("in party: 2") == 3


def test_the_paper_follows_the_games_until_another_is_chosen(browser):
    folder = tiny(("title: Tiny", "title: Tiny\npaper: a4")).resolve()

    def downloaded_width():
        with pdfplumber.open(download(page, "book")) as document:
            return round(document.pages[0].width)

    with opened(browser, folder) as page:
        expect(page.get_by_label("A4")).to_be_checked()
        replace(folder / "game.yaml", "paper: a4", "paper: a5")
        expect(page.get_by_label("A5")).to_be_checked()
        assert downloaded_width() == 420

        page.get_by_label("Letter").press("Space")
        replace(folder / "game.yaml", "Tiny\npaper: a5", "Small\npaper: a4")
        expect(page.locator("#title")).to_have_text("Small")
        expect(page.get_by_label("Letter")).to_be_checked()
        assert downloaded_width() == 612


def test_a_copy_of_a_tab_keeps_its_download_however_often_the_first_rolls(browser, monkeypatch):
    monkeypatch.setattr("publisher.preview.snapshots._MOST_SNAPSHOTS", 4)
    with opened(browser, tiny().resolve()) as page:
        page.get_by_role("button", name="Pregens").press("Enter")
        shown = drawn(page, "#pregens figure:first-child img")
        for _ in range(4):
            page.locator("#roll-all").press("Enter")
            shown = drawn(page, "#pregens figure:first-child img", shown)
        with page.expect_popup() as popup:
            page.evaluate("void open(location.href)")
        expect(popup.value.locator("#pregens .name")).to_have_count(6)
        assert drawn(popup.value, "#pregens figure:first-child img") == shown
        for _ in range(4):
            page.locator("#roll-all").press("Enter")
            shown = drawn(page, "#pregens figure:first-child img", shown)
        assert popup.value.locator("#pregens .name").first.text_content() in texts(download(popup.value, "sheets"))[0]
