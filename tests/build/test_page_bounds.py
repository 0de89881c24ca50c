"""Every letter is on its page, whatever the book or the sheet; and a build that would break that stops."""

import os
from contextlib import suppress
from pathlib import Path

import pymupdf
import pytest

import publisher
from publisher import UserError
from publisher.layout.frame import Frame, Placed
from publisher.layout.text_line import LineSetter
from tests import pages
from tests.build.generated_books import BOXES, GeneratedBook, drawing, lost_words
from tests.build.generated_sheets import GeneratedSheets
from tests.build.sample_books import SampleBook, manuscript, paragraphs, prose, table
from tests.game.tiny import tiny
from tests.support import run, write_files

SEEDS = range(int(os.environ.get("PUBLISH_TEST_LAYOUTS", "6")))
BARE = "book: {contents: none, covers: no}"


def text_on_pages(*documents):
    """MuPDF leaves out whatever lies off the paper."""
    return " ".join(page.get_text() for document in documents for page in pymupdf.open(stream=document.data))


def numbered_words(count, first=0):
    return [f"q{number}z" for number in range(first, first + count)]


def assert_all_printed(words, sample):
    assert lost_words(words, text_on_pages(sample.document)) == []
    assert pages.faults(sample.document.data) == []
    assert sample.document.warnings == ()


@pytest.mark.more_in_ci
@pytest.mark.parametrize("seed", SEEDS)
def test_every_word_of_a_made_up_manuscript_is_on_a_page(seed):
    book = GeneratedBook(seed)
    game = publisher.load_manuscript(write_files("work", book.files) / "fen.md")
    try:
        if seed % 6 == 5:
            documents = publisher.render_for_press(game, "lulu", paper=book.paper)[:2]
        else:
            is_a_booklet = seed % 2 == 0 and book.paper in ("a4", "letter")
            documents = [publisher.render_book(game, paper=book.paper, booklet=is_a_booklet)]
    except UserError as error:  # huge type on tiny paper
        assert any(cause in str(error) for cause in ("taller than a page", "1,000 pages", "leave no room"))
        assert "70" in book.paper or {"sizes", "styles"} & book.settings["theme"].keys()
    else:
        assert lost_words(book.words, text_on_pages(*documents)) == []


@pytest.mark.more_in_ci
@pytest.mark.parametrize("seed", SEEDS[::2])
def test_a_made_up_games_book_is_whole_or_refused(seed):
    book = GeneratedBook(seed, is_a_game=True)
    game = publisher.load_game(write_files("work", book.files))
    with suppress(UserError):
        assert lost_words(book.words, text_on_pages(publisher.render_book(game, paper=book.paper))) == []


@pytest.mark.more_in_ci
@pytest.mark.parametrize("seed", SEEDS)
def test_made_up_sheets_packets_and_cards_stay_on_their_pages_or_are_refused(seed):
    sample = GeneratedSheets(seed)
    game = publisher.load_game(write_files("work", sample.files))
    party, how = publisher.roll(game, seed="1", count=1 + seed % 3), {"paper": sample.paper, "event": sample.event}
    with suppress(UserError):
        assert lost_words(sample.words, text_on_pages(publisher.render_sheets(party, **how))) == []
    with suppress(UserError):
        publisher.render_blank(game, up=(1, 2, 4)[seed % 3], fillable=True, **how)
    with suppress(UserError):
        publisher.render_sheets(party, pieces=["roster", "picks", "tents"], **how)
    with suppress(UserError):
        publisher.render_cards(game, paper=sample.paper)


@pytest.mark.parametrize("kind", BOXES)
def test_a_table_in_a_wide_box_spans_the_boxs_columns(kind):
    words = numbered_words(60)
    cells = [" ".join(words[start : start + 3]) for start in range(0, 36, 3)]
    rows = f"| {' | '.join(cells[:6])} |\n|{'-|' * 6}\n| {' | '.join(cells[6:])} |"
    before, after = " ".join(words[36:40]), "\n\n".join(words[40:])
    sample = SampleBook(f"::: {kind} Crossing {{.wide}}\n{before}\n\n{rows}\n\n{after}\n:::", BARE, paper="a4")
    assert_all_printed(words, sample)
    assert sample.first("q36z").top < sample.first("q0z").top < sample.first("q40z").top
    assert sample.first("q40z").left < sample.width * 0.45 < sample.first("q59z").left


@pytest.mark.parametrize(("attributes", "paper"), [("{.wide}", "a4"), ("{.wide}", "a5"), ("{across=2}", "a5")])
def test_a_long_box_breaks_and_keeps_its_order(attributes, paper):
    words = numbered_words(1800)
    sample = SampleBook(f"::: example Hoard {attributes}\n{' '.join(words)}\n:::", BARE, paper=paper)
    assert_all_printed(words, sample)
    assert sample.document.pages > 1
    assert [word.text for word in sample.words if word.text.startswith("q")] == words


def test_a_long_table_in_a_box_repeats_its_head():
    sample = SampleBook(
        f"::: aside Finds\n{table(90, heads='Count | Find')}{{fold=1}}\n:::", f"{BARE}\ntheme: {{columns: 1}}"
    )
    assert [word.page for word in sample.all("Count")] == list(range(1, sample.document.pages + 1)) != [1]


def test_a_note_prints_within_a_games_box_and_in_a_blurb():
    sections = "sections: [{style: aside, title: Toll, text: 'Pay^[In eels.] first.'}]"
    files = {
        "game.yaml": "title: Fen\nbook: {blurb: 'Come^[Bring boots.] in.'}",
        "book/1.yaml": f"title: A\n{sections}",
    }
    text = text_on_pages(publisher.render_book(publisher.load_game(write_files("game", files))))
    assert "In eels." in text
    assert "Bring boots." in text


def test_a_note_on_a_box_that_fills_its_page_runs_on():
    words = numbered_words(800)
    text = f"::: rule Toll {{.wide}}\n{' '.join(words[:540])}^[{' '.join(words[540:])}]\n:::"
    assert_all_printed(words, SampleBook(text, BARE))


def test_a_long_blurb_is_set_smaller_and_one_that_no_cover_holds_goes_inside():
    words = numbered_words(1600)
    fitting = SampleBook("Words.", f"book: {{blurb: {' '.join(words[:400])}}}")
    assert_all_printed(words[:400], fitting)
    assert fitting.first("q399z").page == fitting.document.pages
    moved = SampleBook("Words.", f"book: {{blurb: {' '.join(words)}}}")
    assert lost_words(words, text_on_pages(moved.document)) == []
    assert moved.warnings[0].startswith("The blurb is too long for the back cover.")


@pytest.mark.parametrize(
    "text",
    [
        "![](post.svg){.left height=60mm}\n\n" + "".join(f"Mud.^[{prose(70, seed)}]\n\n" for seed in range(4)),
        f"![](post.svg){{.left}}\n\n```\nRope\nLamp\n```\n\n{prose(70)}",
    ],
    ids=["over long notes", "before typed lines"],
)
def test_a_picture_beside_text_stays_in_its_column_and_covers_nothing(text):
    art = {"post.svg": drawing(30, 170)}
    sample = SampleBook(text, "book: {contents: none, covers: yes}", art, paper="a6")
    for page in sample.pdf:
        pictures = [one["rect"] for one in page.get_drawings() if one["fill"]]
        words = [pymupdf.Rect(word[:4]) + (0, 3, 0, -3) for word in page.get_text("words")]  # noqa: RUF005
        assert not any(one.intersects(other) for one in pictures for other in (*pictures, *words) if one is not other)


def test_an_icon_wider_than_its_column_is_made_to_fit():
    strip = '<svg xmlns="http://www.w3.org/2000/svg" width="900" height="9"><rect width="900" height="9"/></svg>'
    sample = SampleBook("Ford ![](strip.svg){.icon} here.", BARE, {"strip.svg": strip})
    (drawn,) = (one["rect"] for one in sample.pdf[0].get_drawings() if one["rect"].width > 50 * one["rect"].height > 0)
    assert 0 < drawn.x0 < drawn.x1 < sample.width / 2
    assert drawn.width / drawn.height == pytest.approx(100, rel=0.02)


def test_a_compact_list_of_contents_that_no_page_holds_runs_on():
    titles = [f"{word} of the drowned bell tower" for word in numbered_words(40)]
    sample = SampleBook("".join(f"# {title}\n\nMud.\n\n" for title in titles), "book: {contents: compact}", paper="a6")
    assert all(len(sample.all(word)) >= 2 for word in numbered_words(40))


def test_what_leaves_a_page_no_room_is_refused():
    shop = "name: Corner\nbleed: 3mm\nsafety: 30mm\nbindings: [{name: Wire}]"
    write_files(".", {"corner.yaml": shop, "fen.md": "Mud."})
    said = run("book", "fen.md", "--press", "corner.yaml", "--paper", "70x90mm", status=1).stderr
    assert "corner.yaml:1: The margins of Corner leave no room" in said
    assert "too long for the foot" in run("sheet", "--game", tiny(), "--event", "Con " * 490, status=1).stderr


@pytest.fixture
def displaced_lines(monkeypatch):
    """Stands in for a bug in layout, by moving each line that says "Lamp" far to the left."""
    set_line = LineSetter.line

    def displaced(*arguments):
        line = set_line(*arguments)
        return Frame(line.width, line.height, [Placed(-400, 0, line)]) if "Lamp" in line.words() else line

    monkeypatch.setattr(LineSetter, "line", displaced)


DECK = "kit: {for_each: row in tables.kit, front: {name: '{{ row }}'}}"


@pytest.mark.usefixtures("displaced_lines")
@pytest.mark.parametrize(
    "command",
    ["book", "book --booklet", "book --press lulu", "sheet", "pregens --up 4", "pregens --packet", "cards", "check"],
)
def test_ink_outside_a_page_stops_the_build_as_a_bug(command):
    game = tiny(("title: Jottings", "title: Lamp"), more={"decks.yaml": DECK})
    with pytest.raises(RuntimeError, match=r"outside the page.*a bug in publish"):
        run(*command.split(), "--game", game)
    assert not list(Path().rglob("*.pdf"))


def test_art_that_bleeds_is_no_such_ink():
    art = {"mist.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><rect width="9" height="9"/></svg>'}
    text = f"![](mist.svg){{.top .crop}}\n\n![](mist.svg){{.page .crop}}\n\n{paragraphs(2)}"
    game = manuscript(text, "book: {cover: mist.svg, cover_style: full, background: mist.svg, crop: yes}", art)
    interior = pymupdf.open(stream=publisher.render_for_press(game, "lulu", paper="a5").interior.data)
    assert interior[1].get_pixmap().pixel(0, 0) == (0, 0, 0)
