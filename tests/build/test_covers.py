"""Each theme's covers: the words that they carry, and the colours of the front and the back."""

import pytest
from PIL import Image, ImageStat

from tests.build.sample_books import SampleBook, png

THEMES = ["plain", "delve", "pamphlet", "signal"]


def covered(book="", theme="plain", files=None, paper="a5"):
    front = f"author: Ann Reed\ntheme: {theme}\nbook: {{covers: yes, blurb: Six go down., {book}}}"
    return SampleBook("Mud.", front, files, paper)


def image(page):
    pixels = page.get_pixmap(dpi=20)
    return Image.frombytes("RGB", (pixels.width, pixels.height), pixels.samples)


@pytest.mark.parametrize("paper", ["a5", "200x120mm"])
@pytest.mark.parametrize("theme", THEMES)
def test_a_title_alone_gives_a_front_with_art_and_a_back_with_the_blurb(theme, paper):
    sample = covered(theme=theme, paper=paper)
    assert sample.texts[0].lower() == "fen ann reed"
    assert sample.texts[-1].lower() == "fen six go down."
    assert sample.pdf[0].get_drawings()
    assert ImageStat.Stat(image(sample.pdf[0]).convert("L")).stddev[0] > 25
    assert sample.warnings == []


def test_the_back_takes_the_colour_of_dark_art_unless_another_is_named():
    art = {"front.png": png(900, 1277, "#102040")}
    backs = [
        covered(f"cover: front.png, cover_style: art, {more}", files=art).pdf[-1]
        for more in ("", "cover_colour: '#ffeecc'")
    ]
    assert image(backs[0]).getpixel((2, 2)) == pytest.approx((0x10, 0x20, 0x40), abs=2)
    assert image(backs[1]).getpixel((2, 2)) == pytest.approx((0xFF, 0xEE, 0xCC), abs=2)


def test_a_back_cover_picture_lies_behind_the_blurb():
    sample = covered("back_cover: back.png", files={"back.png": png(900, 1277, "green")})
    assert image(sample.pdf[-1]).getpixel((2, 2)) == pytest.approx((0, 128, 0), abs=2)
    assert "Six go down." in sample.texts[-1]


def test_pick_chooses_among_the_designs_pictures():
    fronts = {image(covered(theme=f"{{cover: {{pick: {number}}}}}").pdf[0]).tobytes() for number in (1, 2, 3)}
    assert len(fronts) == 3


@pytest.mark.parametrize(("theme", "book"), [("signal", ""), *((theme, "cover_colour: '#102040'") for theme in THEMES)])
def test_the_blurb_is_light_on_a_dark_back(theme, book):
    blocks = covered(book, theme).pdf[-1].get_text("dict")["blocks"]
    [blurb] = [
        span for block in blocks for line in block.get("lines", ()) for span in line["spans"] if "Six" in span["text"]
    ]
    assert min(blurb["color"].to_bytes(3, "big")) > 180
