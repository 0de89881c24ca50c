"""A players' edition is, byte for byte, the book that its author would have made had they written no secrets."""

import io
import os
import zipfile

import pypdfium2
import pytest

import publisher
from publisher.preview.controls import BookControls
from publisher.preview.source import PreviewSource
from publisher.preview.state import PreviewState
from tests.build.secret_books import MARK, manuscript
from tests.support import run, write_files

SEEDS = range(int(os.environ.get("PUBLISH_TEST_SECRETS", "1")))
EDITIONS = {
    "pdf": lambda game: [publisher.render_book(game, audience="players")],
    "booklet": lambda game: [publisher.render_book(game, booklet=True, audience="players")],
    "trifold": lambda game: [publisher.render_book(game, fold=3, audience="players")],
    "press": lambda game: publisher.render_for_press(game, "bleed", audience="players")[:2],
    "html": lambda game: [publisher.render_book(game, format="html", audience="players")],
    "epub": lambda game: [publisher.render_book(game, format="epub", audience="players")],
}


def loaded(folder, public_seed, secret_seed):
    return publisher.load_manuscript(
        write_files(folder / str(secret_seed) / "weir", manuscript(public_seed, secret_seed))
    )


def unpacked(document):
    if document.format != "epub":
        return document.data
    with zipfile.ZipFile(io.BytesIO(document.data)) as book:
        return {name: book.read(name) for name in book.namelist()}


@pytest.mark.more_in_ci
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("edition", EDITIONS)
def test_every_edition_has_the_bytes_of_a_book_with_no_secrets(tmp_path, edition, seed):
    seed = f"{edition} {seed}"
    with_secrets, without = (EDITIONS[edition](loaded(tmp_path, seed, secrets)) for secrets in (seed, None))
    assert list(map(unpacked, with_secrets)) == list(map(unpacked, without))
    assert all("-players." in document.name for document in with_secrets)


def test_the_gm_has_the_secrets_under_another_name(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"weir.md": f"# Weir\n\nShut [by {MARK}]{{.secret}}.\n"}))
    run("book", "weir.md")
    run("book", "weir.md", "--for", "players")
    gm, players = (
        pypdfium2.PdfDocument(f"build/weir-{name}.pdf")[0].get_textpage().get_text_bounded()
        for name in ("book", "book-players")
    )
    assert (f"Shut [Secret: by {MARK}]." in gm, "Shut." in players, MARK in players) == (True, True, False)


def test_the_preview_shows_the_book_for_players(tmp_path):
    game = publisher.load_manuscript(write_files(tmp_path, {"weir.md": "Shut [fast]{.secret}."}) / "weir.md")
    state = PreviewState(PreviewSource(game.manuscript, is_for_players=True))
    state.reload()
    snapshot = state.snapshots.get(state.view_data("book", BookControls())["snapshot"]["id"])
    assert snapshot.downloads["book"].name == "weir-book-players.pdf"
    assert "fast" not in pypdfium2.PdfDocument(state.page_as_pdf(snapshot, 0))[0].get_textpage().get_text_bounded()


def test_a_handout_too_long_for_a_column_is_still_whole(tmp_path):
    letter = "\n\n".join(["Dear Marta.", *["Come at dusk, and bring a rope."] * 50, "Yours, Ilse."])
    files = {"weir.md": "# Weir\n\n" + "Wet.\n\n" * 40 + f"::: handout\n{letter}\n:::\n"}
    pdf = pypdfium2.PdfDocument(publisher.render_book(publisher.load_manuscript(write_files(tmp_path, files))).data)
    page = next(text for page in pdf if "Marta" in (text := page.get_textpage().get_text_bounded()))
    assert ("Ilse" in page, "continued" in page) == (True, False)
