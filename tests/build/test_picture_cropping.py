"""A picture is whole wherever it is placed, unless its author asks for a crop."""

import pymupdf
import pytest
from PIL import Image, ImageChops

from publisher import render_book, render_for_press
from tests.build.sample_books import MM, SampleBook, manuscript, paragraphs
from tests.game.tiny import tiny
from tests.support import run

CORNERS = ((255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 0, 255))
GROUND = (255, 255, 0)
SHAPES = {"nearly a page": (410, 500), "a page": (420, 595), "wide": (600, 200), "tall": (200, 600)}
PLACES = {
    "page": ("![](map.svg){.page}", ""),
    "top": ("![](map.svg){.top}", ""),
    "low band": ("![](map.svg){.bottom height=40mm}", ""),
    "background": ("![](map.svg){.background}", ""),
    "book's background": ("", "background: map.svg"),
    "cover": ("", "cover: map.svg, cover_style: art"),
}


def marked_map(width, height):
    """A yellow drawing with a small square of its own colour in each corner."""
    places = [(x, y) for x in (0, width - 8) for y in (0, height - 8)]
    marks = "".join(
        f'<rect x="{x}" y="{y}" width="8" height="8" fill="rgb{colour}"/>'
        for (x, y), colour in zip(places, CORNERS, strict=True)
    )
    ground = f'<rect width="{width}" height="{height}" fill="rgb{GROUND}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{ground}{marks}</svg>'


def trimmed(page, dpi=110):
    pixels = page.get_pixmap(dpi=dpi, clip=page.trimbox)
    return Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples)


def corners_shown(data):
    """The most that any one page shows of the four."""
    colours = [{colour for _, colour in trimmed(page).getcolors(1 << 20)} for page in pymupdf.open(stream=data)]
    return max(len(shown.intersection(CORNERS)) for shown in colours)


def book_with(place, shape, is_cropped=False):
    text, settings = PLACES[place]
    if is_cropped:
        text, settings = text.replace("}", " .crop}"), settings and f"{settings}, crop: yes"
    return manuscript(f"Mud.\n\n{text}", f"book: {{{settings}}}", {"map.svg": marked_map(*SHAPES[shape])})


@pytest.mark.parametrize("shape", ["nearly a page", "wide", "tall"])
@pytest.mark.parametrize("place", PLACES)
def test_a_picture_is_whole(place, shape):
    document = render_book(book_with(place, shape), paper="a5")
    assert (corners_shown(document.data), document.warnings) == (4, ())


@pytest.mark.parametrize("place", PLACES)
def test_a_picture_is_cropped_to_the_edges_if_its_author_asks(place):
    data = render_book(book_with(place, "tall", is_cropped=True), paper="a5").data
    assert corners_shown(data) == 0
    edges = [trimmed(page, 20) for page in pymupdf.open(stream=data)]
    assert any(page.getpixel((0, page.height - 2 if place == "low band" else 0)) == GROUND for page in edges)


@pytest.mark.parametrize("place", ["page", "book's background", "cover"])
def test_a_print_shops_knife_takes_nothing_off_a_picture_and_finds_no_white(place):
    files = render_for_press(book_with(place, "a page"), "lulu", colour=True, paper="a5")
    data = (files.cover if place == "cover" else files.interior).data
    assert corners_shown(data) == 4
    page = next(
        page for page in pymupdf.open(stream=data) if page.get_pixmap().pixel(int(page.rect.width) - 200, 20) == GROUND
    )
    pixels = page.get_pixmap()
    right, bottom = pixels.width - 2, pixels.height - 2
    assert {pixels.pixel(*point) for point in ((right, 300), (right - 99, 1), (right - 99, bottom))} == {GROUND}


def test_a_picture_with_both_sides_given_is_cropped_to_them_only_if_it_asks():
    def size(attributes):
        sample = SampleBook(
            f"![](map.svg){{width=40mm height=20mm{attributes}}}", files={"map.svg": marked_map(300, 300)}
        )
        page = trimmed(sample.pdf[0], 144)
        ground = ImageChops.difference(page, Image.new("RGB", page.size, GROUND)).convert("L")
        rows = [y for y in range(page.height) if ground.crop((0, y, page.width, y + 1)).histogram()[0] > 50]
        return [
            round(side / 2 / MM) for side in (ground.crop((0, rows[9], page.width, rows[10])).histogram()[0], len(rows))
        ]

    assert (size(""), size(" .crop")) == ([20, 20], [40, 20])


def test_two_deep_bands_do_not_cover_one_another_or_drift_into_the_next_chapter():
    text = f"# One\n\n![](map.svg){{.top}}\n\n![](map.svg){{.bottom}}\n\n{paragraphs(1)}# Two\n\nReed."
    sample = SampleBook(text, "book: {contents: none}", {"map.svg": marked_map(420, 340)})
    grounds = [[one for one in page.get_drawings() if one["rect"].width > sample.width - 1] for page in sample.pdf]
    assert (list(map(len, grounds)), sample.first("Reed").page) == ([1, 1, 0], 3)


@pytest.mark.parametrize("shape", ["wide", "tall"])
@pytest.mark.parametrize(
    ("command", "file", "text"),
    [
        ("cards", "decks.yaml", "kit: {for_each: row in tables.kit, front: {name: Map, picture: map.svg}}"),
        ("pregens", "sheet.yaml", "panels: [{picture: map.svg, width: 30, height: 90}]"),
        ("pregens", "sheet.yaml", "panels: [{heading: {name: Map, portrait: yes, picture: map.svg}}]"),
    ],
    ids=["card", "panel", "portrait"],
)
def test_a_picture_on_a_card_or_a_sheet_is_whole(command, file, text, shape):
    game = tiny(more={file: text, "map.svg": marked_map(*(side // 8 for side in SHAPES[shape]))})
    count = ("--count", 1) if command == "pregens" else ()
    assert corners_shown(run(command, "--game", game, *count, "--paper", "a5", "-o", "-").stdout_bytes) == 4
