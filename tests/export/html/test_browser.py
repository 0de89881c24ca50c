"""The web page, in Chromium."""

import io
from collections import Counter
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from publisher.export.html.pictures import data_address
from tests.export.html.specimen import BAY, Reading, manuscript, png, specimen, web_page
from tests.support import write_files

PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 800}


def opened(browser, game, viewport=PHONE, **settings):
    return showing(browser, web_page(game), viewport, **settings)


@contextmanager
def showing(browser, data, viewport=PHONE, **settings):
    """A script error, a refusal by the page's policy, a bad font or a request for anything fails the test."""
    address = (write_files(".", {"page.html": data}) / "page.html").absolute().as_uri()
    complaints, requests = [], []
    with browser.new_context(viewport=viewport, **settings) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(address)
        yield page
    assert complaints == []
    assert {url.partition("#")[0] for url in requests if not url.startswith("data:")} == {address}


def violations(page):
    return [(violation["id"], violation["nodes"][0]["html"]) for violation in Axe().run(page).response["violations"]]


def test_on_a_phone_by_keyboard(browser):
    game = specimen("extends: minidnd\ntitle: Salt Marsh\ntheme: delve\nbook: {sheet: yes}")
    with opened(browser, game) as page:
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert page.evaluate("document.fonts.ready.then(all => [...all].every(one => one.status != 'error'))")
        menu = page.get_by_role("navigation")
        expect(menu).to_be_hidden()
        for key in ("Tab", "Enter"):
            page.keyboard.press(key)
        expect(menu.get_by_role("link").nth(1)).to_be_focused()
        menu.get_by_role("link", name="Wrecks").press("Enter")
        expect(menu).to_be_hidden()
        expect(page.get_by_role("heading", name="Wrecks")).to_be_in_viewport()
        for key in ("Tab", "Enter"):
            page.keyboard.press(key)
        expect(page.locator("#wrecks").get_by_role("button", name="Roll 2d6")).to_be_focused()
        expect(page.get_by_role("status")).to_contain_text(page.locator(".rolled td").text_content())
        assert violations(page) == []
        page.keyboard.press("Escape")
        expect(page.get_by_role("status")).to_be_empty()


@pytest.mark.parametrize("viewport", [PHONE, DESKTOP])
@pytest.mark.parametrize("heads", ["Item | Price | Item | Price", "Weapon | Price | Armour | Price"])
def test_a_price_is_nearer_to_its_own_item_than_to_the_one_in_the_next_run(browser, heads, viewport):
    text = f"# Shop\n\n| {heads} |\n|-|-|-|-|\n| Ten-foot pole | 1000 | Mail | 10 |\n| Axe | 5 | Cap | 2 |"
    find_words = """cell => {
        const words = document.createRange();
        words.selectNodeContents(cell);
        return words.getBoundingClientRect().toJSON();
    }"""
    with opened(browser, manuscript(text), viewport) as page:
        cells = page.locator("tbody td").all()
        item, price, next_item = (cell.evaluate(find_words) for cell in cells[:3])
        assert price["left"] - item["right"] < next_item["left"] - price["right"]
        expect(cells[2]).to_have_css("border-left-style", "solid")


def test_on_a_desktop_by_night(browser):
    with opened(browser, specimen("title: Salt Marsh\ntheme: signal"), DESKTOP, color_scheme="dark") as page:
        expect(page.get_by_role("navigation")).to_be_in_viewport()
        expect(page.locator("body")).to_have_css("background-color", "rgb(23, 22, 21)")
        assert violations(page) == []
        page.get_by_role("button", name="Dark mode", pressed=True).click()
        expect(page.locator("body")).to_have_css("background-color", "rgb(255, 254, 251)")

        # With evenly spread chances, 36 rolls give each total as often as two dice have ways to make it.
        rolled = page.evaluate("""() => Array.from({length: 36}, (_, at) => {
            Math.random = () => (at + 0.5) / 36;
            document.querySelector("button.die").click();
            return [".total", ".rolled th"].map(part => document.querySelector(part).textContent);
        })""")
        assert Counter(int(total) for total, _ in rolled) == Counter(a + b for a in range(1, 7) for b in range(1, 7))
        assert list(Counter(row for _, row in rolled).values()) == [15, 6, 15]


def test_it_reads_whole_without_scripts(browser):
    with opened(browser, game := specimen(), java_script_enabled=False) as page:
        seen = page.locator("main").inner_text()
        assert "".join(seen.lower().split()) == "".join(Reading(web_page(game), "main").text.lower().split())
        expect(page.get_by_role("button")).to_have_count(0)
        page.get_by_role("link", name="Contents").click()
        page.get_by_role("navigation").get_by_role("link", name="Wrecks").click()
        expect(page.get_by_role("heading", name="Wrecks")).to_be_in_viewport()


def test_a_redrawn_picture_looks_like_the_authors(browser):
    def pixels(element):
        return Image.open(io.BytesIO(element.screenshot())).convert("RGB")

    with opened(browser, specimen()) as page:
        chart = page.get_by_role("img", name="A chart of the bay")
        chart.evaluate("one => one.style.cssText = 'position: fixed; top: 0; left: 0; width: 300px'")  # on whole pixels
        ours = pixels(chart)
        original_svg = BAY.replace("gull.png", data_address("image/png", png()))
        other = page.context.new_page()
        other.set_content(f'<img width="{ours.width}" src="{data_address("image/svg+xml", original_svg.encode())}">')
        difference = ImageChops.difference(ours, pixels(other.locator("img")).resize(ours.size))
        assert max(ImageStat.Stat(difference).mean) == pytest.approx(0, abs=8)
