"""Page styles: which pages have them, and that all stays legible and in its place."""

import io
import re

import pymupdf
import pytest
from PIL import Image, ImageDraw

from publisher import load_game, render_book, render_for_press
from tests.build.generated_books import BOXES, THEMES, drawing
from tests.build.sample_books import SampleBook, manuscript, table
from tests.support import write_files

BARE = "book: {contents: none, covers: no}"
BLACK, WHITE, BLUE = (0, 0, 0), (255, 255, 255), (0, 0, 255)
SKY = {"sky.svg": drawing(9, 9).replace("#cde", "blue")}
EVERYTHING = "\n\n".join(
    [
        "Mud [link](#one) and `code`.^[Noted.]\n\n### Lower\n\n- [ ] Rope",
        table(4),
        *(f"::: {kind} Title\n1. Words\n:::" for kind in BOXES),
    ]
)


def grounds(pdf):
    return [page.get_pixmap(dpi=10).pixel(0, 0) for page in pdf]


def colour_of(word, sample):
    blocks = sample.pdf[sample.first(word).page - 1].get_text("dict")["blocks"]
    spans = (span for block in blocks for line in block.get("lines", ()) for span in line["spans"])
    return next(span["color"] for span in spans if word in span["text"])


def test_a_section_has_pages_of_its_own_and_an_inner_style_wins():
    text = "# One\n\nx\n\n## Deep {page=dark}\n\ny\n\n### Air {page=bare}\n\nz\n\n### Mud\n\nv\n\n## Out\n\nw"
    sample = SampleBook(text, BARE)
    assert [sample.first(word).page for word in "xyzvw"] == [1, 2, 3, 4, 5]
    assert grounds(sample.pdf) == [WHITE, BLACK, WHITE, BLACK, WHITE]
    assert sample.texts[2] == "Air z"
    assert sample.warnings == []


def test_the_front_matter_of_a_books_only_file_styles_every_page_and_breaks_none():
    sample = SampleBook("## One\n\nx\n\n## Two\n\ny\n\n\\page\n\nz", f"{BARE}\npage: dark")
    assert (grounds(sample.pdf), sample.warnings) == ([BLACK, BLACK], [])


def test_yaml_and_front_matter_ask_for_a_style_and_a_misspelt_one_is_named():
    files = {
        "game.yaml": f"title: Fen\n{BARE}",
        "book/1.yaml": "title: A\nsections: [{text: x}, {title: B, text: y, page: dark}, {text: z, page: drak}]",
        "book/2.yaml": "title: C\npage: dark\ntext: v",
        "book/3.md": "---\npage: dark\n---\n# D\n\nw",
    }
    sample = SampleBook.of(render_book(load_game(write_files("game", files))))
    assert grounds(sample.pdf) == [WHITE, BLACK, WHITE, BLACK, BLACK]
    (warning,) = sample.document.warnings
    assert (warning.place.line, warning.message) == (2, "There is no page style “drak”.")
    assert warning.cure.startswith("Did you mean “dark”?")


@pytest.mark.parametrize("theme", THEMES)
def test_every_word_on_a_dark_page_is_legible_and_stands_where_it_would_on_white(theme):
    front = f"{BARE}\ntheme: {{extends: {theme}, pages: {{white: {{}}}}}}"
    dark, white = (
        SampleBook(f"# One\n\nx\n\n# Two {{page={name}}}\n\n{EVERYTHING}", front) for name in ("dark", "white")
    )
    assert dark.words == white.words
    for number, page in list(enumerate(dark.pdf, 1))[1:]:
        pixels = page.get_pixmap(dpi=144, colorspace=pymupdf.csGRAY)
        image = Image.frombytes("L", (pixels.width, pixels.height), pixels.samples)
        for word in (word for word in dark.words if word.page == number):
            darkest, palest = image.crop([2 * edge for edge in word[2:]]).getextrema()
            assert palest - darkest > 100, word


def test_an_authors_style_has_its_own_inks_and_art_though_the_themes_accent_is_black():
    pages = "{night: {text: '#ffffee', accent: '#ffcc00', background: sky.svg, crop: yes}}"
    text = "# One\n\nx\n\n# Two {page=night}\n\ny"
    sample = SampleBook(text, f"{BARE}\ntheme: {{pages: {pages}}}", SKY)
    assert [colour_of(word, sample) for word in ("One", "x", "Two", "y")] == [0, 0, 0xFFCC00, 0xFFFFEE]
    assert grounds(sample.pdf) == [WHITE, BLUE]


def test_text_that_is_too_like_its_paper_is_warned_of():
    sample = SampleBook("x", "theme: {pages: {fog: {paper: '#888888', text: '#999999'}}}")
    assert sample.warnings == ["In the page style “fog”, the text can hardly be told from the paper."]


def test_a_dark_page_hides_the_books_background_and_runs_into_a_shops_bleed():
    front = "book: {contents: none, background: sky.svg, crop: yes}"
    game = manuscript("# One\n\nx\n\n# Two {page=dark}\n\ny\n\n# Three\n\nz", front, SKY)
    interior = pymupdf.open(stream=render_for_press(game, "lulu", paper="a5", colour=True).interior.data)
    assert grounds(interior.pages(1, 4)) == [BLUE, BLACK, BLUE]


def disc(suffix, colour, ground=None):
    if suffix == "svg":
        shapes = f'<circle cx="4.5" cy="4.5" r="4" fill="{colour}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{shapes}</svg>'
    image = Image.new("RGBA", (200, 200), ground or (0, 0, 0, 0))
    ImageDraw.Draw(image).ellipse((10, 10, 190, 190), colour)
    image.save(data := io.BytesIO(), "PNG")
    return data.getvalue()


@pytest.mark.parametrize(
    ("suffix", "colour", "ground", "printed"),
    [
        ("svg", "black", None, WHITE),
        ("png", "black", None, WHITE),
        ("svg", "white", None, WHITE),
        ("svg", "#400000", None, (64, 0, 0)),
        ("png", "black", "white", (0, 0, 0)),
    ],
)
def test_only_black_line_art_is_reversed_on_a_dark_page(suffix, colour, ground, printed):
    icon = f"![](disc.{suffix}){{.icon}}"
    text = f"# One\n\nx {icon} y\n\n# Two {{page=dark}}\n\nv {icon} w"
    sample = SampleBook(text, BARE, {f"disc.{suffix}": disc(suffix, colour, ground)})
    before, after = sample.first("v"), sample.first("w")
    middle = round(before.right + after.left), round(before.top + before.bottom)
    assert sample.pdf[1].get_pixmap(dpi=144).pixel(*middle) == printed


def test_the_web_page_gives_the_section_a_panel_in_its_colours():
    html = render_book(manuscript("# One {page=bare}\n\nx\n\n# Two {page=dark}\n\ny"), format="html").data.decode()
    assert len(re.findall(r'class="coloured page-1">\s*<section', html)) == html.count('class="coloured') == 1
    assert re.search(r"\.coloured\.page-1 ?\{[^}]*--paper: ?#000000", html)
