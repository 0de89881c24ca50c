"""A print shop's files, against Lulu's published figures."""

import re
from pathlib import Path

import pymupdf
import pytest

from publisher import load_game, render_for_press
from publisher.game.shops import read_shop
from tests import pages
from tests.build.sample_books import manuscript, paragraphs, png
from tests.support import run, write_files

INCH = 72


def opened(document):
    return pymupdf.open(stream=document.data)


def leaves(count):
    return "# Fen\n\n" + "\\page\n\n".join([paragraphs(1) * 2] * count)


def clearances(page):
    """Of its words from the left, top, right and bottom of the trim, in inches."""
    left, top, right, bottom = zip(*(word[:4] for word in page.get_text("words")), strict=True)
    trim = page.trimbox
    gaps = (min(left) - trim.x0, min(top) + 3 - trim.y0, trim.x1 - max(right), trim.y1 - max(bottom) + 3)
    return [round(gap / INCH, 3) for gap in gaps]


@pytest.mark.parametrize(
    ("count", "padded", "binding", "gutter"),
    [
        *((1, 4, "Saddle", 0), (9, 12, "Saddle", 0), (28, 28, "Saddle", 0), (29, 32, "Perfect", 0)),
        *((33, 34, "Perfect", 0), (60, 60, "Perfect", 0), (61, 62, "Perfect", 0.125), (150, 150, "Perfect", 0.125)),
        *((151, 152, "Perfect", 0.5), (401, 402, "Perfect", 0.625), (601, 602, "Perfect", 0.75)),
    ],
)
def test_lulus_binding_and_gutter_follow_the_page_count(count, padded, binding, gutter):
    shop = read_shop("lulu", pages.game("minidnd"))
    chosen, total = shop.binding_for(count)
    assert (total, chosen.name.split()[0], shop.gutter_for(total)) == (padded, binding, gutter * INCH)


def test_a_thin_book_is_stitched_in_fours_with_useful_pages_and_no_spine():
    said = run("book", "--press", "lulu", "--paper", "letter").stdout
    assert re.search(r"Pages: +8\n +Binding: +Saddle stitch\n +Interior: +Black and white", said)
    interior, (cover,) = pymupdf.open("build/ddd-interior.pdf"), pymupdf.open("build/ddd-cover.pdf")
    assert {(*page.mediabox, *page.trimbox, *page.bleedbox) for page in interior} == {
        (0, 0, 630, 810, 9, 9, 621, 801, 0, 0, 630, 810)
    }
    assert all(min(clearances(page)) >= 0.5 for page in (*interior, cover))
    assert not any(page.get_links() or list(page.widgets()) for page in interior)
    assert "Notes and loot" in interior[-1].get_text()
    assert tuple(cover.mediabox) == (0, 0, 2 * 612 + 18, 810)
    assert cover.search_for("Bring your own")[0].x1 < 621 < cover.search_for("unofficial")[0].x0


@pytest.mark.parametrize(("count", "has_spine_text"), [(79, False), (81, True)])
def test_a_thick_book_has_a_gutter_and_a_spine(count, has_spine_text):
    files = render_for_press(manuscript(leaves(count), "book: {contents: none}"), "lulu", paper="6x9in")
    interior, (cover,) = opened(files.interior), opened(files.cover)
    assert len(interior) == count + 1
    for number in (1, 2, 3, len(interior)):
        assert clearances(interior[number - 1])[0 if number % 2 else 2] >= 0.625
    spine = (count + 1) / 444 + 0.06
    assert cover.mediabox.width == pytest.approx((12.25 + spine) * INCH, abs=0.01)
    on_spine = [word for word in cover.get_text("words") if 6.125 < word[0] / INCH < word[2] / INCH < 6.125 + spine]
    assert [word[4] for word in on_spine] == ["Fen"] * has_spine_text


def coloured_pdf():
    (page := (document := pymupdf.open()).new_page(width=90, height=30)).draw_rect(page.rect, fill=(0, 1, 0))
    return document.tobytes()


def test_a_black_and_white_interior_is_grey_throughout_and_its_cover_is_not(monkeypatch):
    monkeypatch.setattr("publisher.export.pdf.pictures._PAGE_PIXELS", 90)
    shading = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'
    drawing = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 3">{shading}<rect width="9" height="3" '
    art = {"a.png": png(900, 300), "b.svg": drawing + 'fill="url(#g)" stroke="lime"/></svg>', "c.pdf": coloured_pdf()}
    game = manuscript("## Art\n\n![](a.png)\n\n![](b.svg)\n\n![](c.pdf)", "theme: signal", art)

    def has_colour(document):
        pixels = b"".join(page.get_pixmap(dpi=30).samples for page in opened(document))
        return max(abs(red - blue) + abs(red - green) for red, green, blue in zip(*[iter(pixels)] * 3, strict=True)) > 8

    grey, colour = (render_for_press(game, "bleed", colour=flag, paper="a5") for flag in (False, True))
    assert list(map(has_colour, (grey.interior, grey.cover, colour.interior))) == [False, True, True]
    assert (grey.has_lost_colour, colour.has_lost_colour) == (True, False)
    document = opened(grey.interior)
    objects = "".join(map(document.xref_object, range(1, document.xref_length())))
    assert "RGB" not in objects
    assert not re.search(rb" (rg|RG) ", b"".join(page.read_contents() for page in document))


def test_art_runs_into_the_bleed_and_a_coarse_picture_is_named():
    art = {"tall.png": png(1200, 1703), "cover.png": png(1900, 2700)}
    game = manuscript("Words.\n\n![](tall.png){.page}", "book: {cover: cover.png, cover_style: art}", art)
    files = render_for_press(game, "bleed", paper="a5")
    (page,), (cover,) = (page for page in opened(files.interior) if page.get_images()), opened(files.cover)
    assert page.trimbox.x0 == pytest.approx(3 * INCH / 25.4, abs=0.01)
    assert [page.get_pixmap().pixel(x, y)[0] < 200 for x, y in ((0, 0), (430, 608))] == [True, True]
    assert cover.get_pixmap().pixel(850, 1) == (255, 0, 0)
    assert [re.findall(r"“(.*)” prints at (\d+)", one.message) for one in files.warnings] == [[("tall.png", "198")]]


def test_an_author_can_add_a_press():
    shop = "name: Corner Copy\nbleed: 5mm\nsafety: 15mm\nbindings: [{name: Wire, multiple: 2}]"
    write_files("game", {"game.yaml": "extends: minidnd", "presses/corner.yaml": shop, "../wrong.yaml": "bleed: 5"})
    assert "Binding:  Wire" in run("book", "--game", "game", "--press", "corner", "-o", "out").stdout
    assert sorted(path.name for path in Path("out").iterdir()) == ["game-cover.pdf", "game-interior.pdf"]
    assert load_game("game").warnings == ()
    assert "wrong.yaml:1: “5” is not a length" in run("book", "--press", "wrong.yaml", status=1).stderr
    assert "Did you mean “lulu”" in run("book", "--press", "lul", status=2).stderr


@pytest.mark.parametrize("arguments", ["--press lulu --booklet", "--colour", "--press lulu -o -"])
def test_what_cannot_go_together_is_refused(arguments):
    assert "--press" in run("book", "--game", "minidnd", *arguments.split(), status=2).stderr
    assert not Path("build").exists()
