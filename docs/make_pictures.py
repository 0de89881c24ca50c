"""Redraws docs/images from the product as it is. It needs the `test` extra, and Chromium."""

import shutil
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from publisher import load_game, load_manuscript, render_book, render_cards, render_each, render_sheets, roll
from publisher.api.games import find_game_folder
from publisher.preview.server import serving

IMAGES, EXAMPLES = Path(__file__).parent / "images", Path(__file__).parents[1] / "examples"


def page(pdf, number, height, mode="L"):
    with pypdfium2.PdfDocument(pdf) as document:
        one = document[number - 1 if number > 0 else len(document) + number]
        large = one.render(scale=2 * height / one.get_height()).to_pil().convert(mode)
    return ImageOps.expand(large.reduce(2), 1, fill="#969696")


def strip(name, pages):
    picture = Image.new("L", (sum(one.width + 16 for one in pages) - 16, max(one.height for one in pages)), 255)
    left = 0
    for one in pages:
        picture.paste(one, (left, 0))
        left += one.width + 16
    ImageOps.posterize(picture, 4).point(lambda level: level * 255 // 240).save(IMAGES / name, optimize=True)


def new_tab(playwright, width, height):
    quiet = ["--disable-background-networking", "--disable-component-update"]
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
    return browser.new_page(viewport={"width": width, "height": height})


def phones(name, party):
    """The top of a sheet, more of it, and the book."""
    sheet, book = render_each(party, format="html")[1].data, render_book(party.game, format="html").data
    screens = []
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        tab = new_tab(playwright, 390, 780)
        for data, down in ((sheet, 0), (sheet, 1000), (book, 0)):
            (file := Path(folder, f"{len(screens)}.html")).write_bytes(data)
            tab.goto(file.as_uri())
            tab.evaluate(f"document.fonts.ready.then(() => scrollTo({{top: {down}, behavior: 'instant'}}))")
            screens.append(ImageOps.expand(Image.open(BytesIO(tab.screenshot())).convert("L"), 1, fill="#969696"))
    strip(name, screens)


def screenshot(name):
    with serving(find_game_folder("ddd")) as address, sync_playwright() as playwright:
        tab = new_tab(playwright, 1400, 844)
        tab.goto(address)
        tab.get_by_role("button", name="Pregens").click()
        tab.get_by_label("Seed").fill("lantern")
        tab.get_by_label("Seed").press("Tab")
        tab.get_by_text("seed lantern").wait_for()
        tab.get_by_text("watching for saves").wait_for(timeout=120_000)
        tab.locator("#tally").click()
        picture = Image.open(BytesIO(tab.screenshot())).convert("RGB")
    picture.quantize(128).save(IMAGES / name, optimize=True)


def gallery(name):
    """A page of the D,D&D book and a cover made from the theme alone, in each."""
    picture = Image.new("RGB", (4 * 420 - 12, 2 * 590 - 14), "white")
    for index, theme in enumerate(("plain", "delve", "pamphlet", "signal")):
        with TemporaryDirectory() as folder:
            keys = f"title: {theme.title()}\nsubtitle: One of four themes\ncredit: ''\nextends: ddd"
            book = "book: {covers: yes, cover: {remove: yes}, contents: none}"
            Path(folder, "game.yaml").write_text(f"{keys}\ntheme: {{extends: {theme}, replace: yes}}\n{book}", "utf-8")
            pdf = render_book(load_game(folder)).data
        for row in (0, 1):
            picture.paste(page(pdf, row + 1, 572, "RGB"), (420 * index, 590 * row))
    picture.quantize(48).save(IMAGES / name, optimize=True)


def cards_and_funnel():
    game = load_game("ddd")
    spells, own = render_cards(game, "spells").data, render_sheets(roll(game, 2, seed="harbour"), cards=True).data
    strip("cards.png", [page(spells, 1, 620), page(spells, 2, 620), page(own, 3, 620)])
    funnel = load_game(EXAMPLES / "short-straws")
    four = render_sheets(roll(funnel, 4, seed="mill"), up=4).data
    strip("short-straws.png", [page(four, 1, 520), page(render_book(funnel).data, 1, 520)])


def playbooks_and_tiles():
    ferry, burrow = (load_game(EXAMPLES / name) for name in ("last-ferry", "burrow-and-bramble"))
    crew = render_sheets(roll(ferry, 3, seed="tide", level=2)).data
    strip("last-ferry.png", [page(crew, number, 420) for number in (1, 2)])
    pedlar = render_sheets(roll(burrow, 1, seed="hedge", level=2)).data
    strip(
        "burrow-and-bramble.png",
        [page(one, 1, 560) for one in (pedlar, render_cards(burrow).data, render_book(burrow).data)],
    )


def engine_examples():
    for name, level, class_id in (("tallow-keep", 5, "chandler"), ("salt-years", 1, None)):
        game = load_game(EXAMPLES / name)
        party = roll(game, 4, seed="mill", level=level, choices={"class": class_id} if class_id else {})
        strip(f"{name}.png", [page(render_sheets(party).data, 1, 620), page(render_book(game).data, 1, 620)])
    game = load_game(EXAMPLES / "lost-property")
    sheets, book = render_sheets(roll(game, 1, seed="mill")).data, render_book(game).data
    strip("lost-property.png", [page(book, 1, 620), page(book, 6, 620), page(sheets, 1, 620)])


def adventure():
    leaf = render_book(load_manuscript(EXAMPLES / "drowned-mint/drowned-mint.md"), fold=3).data
    strip("drowned-mint.png", [page(leaf, side, 520) for side in (1, 2)])


if __name__ == "__main__":
    gallery("themes.png")
    game = load_game("ddd")
    party = roll(game, seed="harbour", party=6)
    caster = next(one.number for one in party.characters if one.names["source"])
    book, packet = render_book(game).data, render_sheets(party, packet=True, event="Harbour Con").data
    sheet, spells = (render_sheets(party).data, caster), (render_cards(game, "spells").data, 1)
    strip("pages.png", [page(*one, 900) for one in ((book, 1), (book, 3), sheet, spells)])
    strip("packet.png", [page(packet, number, 620) for number in (1, 2, 2 + 2 * caster, -1)])
    cards_and_funnel()
    playbooks_and_tiles()
    engine_examples()
    adventure()
    screenshot("preview.png")
    phones("phones.png", party)
    strip("two-up.png", [page(render_sheets(party, up=2).data, 1, 560)])
