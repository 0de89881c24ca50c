"""What SVGs and pages of PDFs have in common."""

import os
import subprocess
import sys
from pathlib import Path

import pypdf
import pytest

from publisher import limits, load_manuscript, render_book
from publisher.errors import Fault, UserError
from publisher.export.pdf.objects import ObjectStore
from publisher.export.pdf.pictures import PictureWriter
from tests.media.vectors import (
    ALL_RED,
    FORM,
    LEFT_RED,
    PNG_ADDRESS,
    everything_in,
    one_page,
    pdf,
    picture,
    png,
    svg,
    written,
)
from tests.support import ROOT, calls_made, run, write_files


def stored(*pictures):
    objects = ObjectStore()
    writer = PictureWriter(objects)
    for art in pictures:
        writer.write(art)
    return everything_in(one_page(objects, b"", ""))


def test_a_book_stores_each_picture_once_and_repeats():
    svg(ALL_RED % "")
    pdf(LEFT_RED)
    Path("game/link.svg").symlink_to("a.svg")
    names = ["a.svg", "link.svg", "a.pdf", "a.pdf"]
    write_files("game", {"book.md": "# Book\n\n" + "".join(f"![Art]({name})\n\n" for name in names)})
    for name in ("one.pdf", "two.pdf"):
        run("book", "game/book.md", "-o", name)
    assert Path("one.pdf").read_bytes() == Path("two.pdf").read_bytes()
    pages = pypdf.PdfReader("one.pdf").pages
    assert len({form.idnum for page in pages for form in page["/Resources"].get("/XObject", {}).values()}) == 2


def test_an_image_that_pictures_share_is_stored_once():
    write_files("game", {"p.png": png()})
    assert stored(svg('<image href="p.png"/><image x="9" href="./p.png"/>'), picture("p.png")).count("/SMask") == 1


def test_what_pages_share_is_stored_once():
    shared = "/Resources<</XObject<</A 1 0 R>>>>", [(b"1234 w", FORM)]
    assert stored(pdf(b"/A Do", *shared), pdf(LEFT_RED + b"/A Do", *shared)).count("1234 w") == 1


def test_images_inside_vectors_count_towards_all_pictures(monkeypatch):
    monkeypatch.setattr(limits, "ALL_PICTURE_PIXELS", 100)
    page = pdf(b"/A Do", "/Resources<</XObject<</A 1 0 R>>>>", [(b"", "/Subtype/Image/Width 20/Height 20")])
    for art in (page, svg(f'<image href="{PNG_ADDRESS}"/>')):
        with pytest.raises(UserError, match="pictures come to more"):
            written(art)


@pytest.mark.parametrize("name", ["../game/../secret.svg", "../secret.pdf#page=1", "link.svg", "link.pdf#page=1"])
def test_a_vector_lies_in_the_folder(name):
    for art in (svg(ALL_RED % ""), pdf(LEFT_RED)):
        art.path.with_stem("link").symlink_to(art.path.rename(Path("secret" + art.path.suffix).absolute()))
    with pytest.raises(Fault, match="outside the game's folder"):
        picture(name)


def test_a_plain_svg_imports_no_library():
    svg('<g fill="#fff" stroke="black" transform="scale(2)"><path d="M0 0h9v9z"/><circle r="4"/></g>')
    code = (
        "import sys, pathlib; from publisher.media.assets import Picture, Place; game = pathlib.Path('game');"
        "Picture('a.svg', Place(game, 1, game)); print(*sys.modules)"
    )
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    modules = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).split()
    assert {"PIL", "pypdf", "tinycss2", "uharfbuzz"}.isdisjoint(modules)


def test_the_work_of_missing_pictures_grows_with_their_number():
    def work(count):
        vault = write_files(f"vault{count}", {f"{n}.md": f"Note.\n\n![[lost {n}.png]]" for n in range(count)})
        return calls_made(lambda: render_book(load_manuscript(vault)))

    work(1)  # imports
    assert work(160) < 4.5 * work(40)


def test_a_missing_picture_is_named_with_the_nearest():
    write_files("work", {"fen.md": "Mud.\n\n![](art/maps/wier.png)", "art/maps/weir.png": png()})
    messages = " ".join(run("book", "work", "-o", "-").stderr.split())
    assert "fen.md:3: Warning: There is no file “art/maps/wier.png”" in messages
    assert "Did you mean “art/maps/weir.png”?" in messages
