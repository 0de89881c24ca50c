import re
import shutil
from functools import cache
from pathlib import Path
from statistics import mode

import pytest

from publisher import render_book
from tests import pages
from tests.support import ROOT, run

BUDGETS = {"ddd": 6, "minidnd": 2}


@cache
def document(game, paper, options):
    return render_book(pages.game(game), options=options, paper=paper)


def book(game, paper="a4", options=()):
    return document(game, paper, options).data


@pytest.mark.parametrize("paper", ["a4", "letter", "a5", "half-letter"])
@pytest.mark.parametrize("game", BUDGETS)
def test_a_proof_reader_finds_nothing_in_our_books(game, paper):
    printed = document(game, paper, ())
    assert (printed.blemishes, printed.long_tables, printed.warnings) == ((), (), ())


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", BUDGETS)
def test_a_book_fills_its_budget(game, paper):
    everything = pages.letters(book(game, paper))
    assert len(everything) == BUDGETS[game]
    assert {(round(width), round(height)) for width, height, _ in everything} == {
        (595, 842) if paper == "a4" else (612, 792)
    }
    *full, last = pages.inked_depths(book(game, paper))
    assert min(depth for page in full for depth in page) >= 0.9
    assert min(last) > 0.8
    assert mode(letter[5] for page in everything for letter in page[2]) >= 9.5
    assert pages.faults(book(game, paper)) == []


@pytest.mark.parametrize("game", BUDGETS)
def test_options_in_force_are_marked_within_the_budget(game):
    options = tuple(option.id for option in pages.game(game).manifest.options)
    assert "In force" not in " ".join(pages.texts(book(game)))
    marked = pages.texts(book(game, options=options))
    assert len(marked) == BUDGETS[game]
    assert " ".join(marked).count("In force") == len(options)
    assert pages.faults(book(game, options=options)) == []


def test_a5_reflows_at_a_readable_size():
    everything = pages.letters(book("ddd", "a5"))
    assert len(everything) > 6
    assert mode(letter[5] for page in everything for letter in page[2]) >= 9
    assert pages.faults(book("ddd", "a5")) == []


@pytest.mark.parametrize(
    ("game", "facts"),
    [
        (
            "ddd",
            "Emmy “Cavegirl” Allen|21 minus|9–12 0 48.1%|Save 11+ Picks 5 Carry 5|alive|levels 3, 6 and 9|51,200"
            "|3% 17% 33% 50% 67% 83% 97%|Heavy armour 2 Base AC 16|Polearm 1 Melee d8|12 Sleep L targets|+4 to hit",
        ),
        ("minidnd", "The Stygian Seas|3+2d6|55% 55%|0% 3.75%|d20 + gallons + 1|Splints, supports|100 cp|up to 6"),
    ],
)
def test_figures_from_the_rules_are_printed(game, facts):
    text = pages.squeezed(" ".join(pages.texts(book(game))))
    assert [fact for fact in facts.split("|") if pages.squeezed(fact) not in text] == []


@pytest.mark.parametrize(
    ("game", "rulings"),
    [
        (
            "ddd",
            "always deals at least 1|takes a round to reload|one hand while in use|costs no pick and weighs nothing"
            "|flesh first|1,600|all your grit comes back|Do nothing this round|A tie changes nothing|at least one"
            "|bleeding instead of dead|never drop below level 1|skill points add together|in place of Con",
        ),
        (
            "minidnd",
            "add nothing|Pys in melee, Dex at range|with no modifier|meet or beat|55%|Reroll ties|lower modifier"
            "|again and again|other dice never explode|Check Savvy|AC 5",
        ),
    ],
)
def test_our_rulings_are_printed_as_rules(game, rulings):
    text = " ".join(pages.texts(book(game)))
    assert [ruling for ruling in rulings.split("|") if ruling not in text] == []


def test_typography_and_navigation():
    text, reader = pages.texts(book("ddd")), pages.reader(book("ddd"))
    assert not re.search(r"""['"]|\d-\d| -\d""", " ".join(text))
    assert (reader.metadata.title, reader.trailer["/Root"]["/Lang"]) == ("Dice, Delves & Dangers", "en-GB")
    assert "Allen" in reader.metadata.author
    chapters = {
        one.title: reader.get_destination_page_number(one) + 1 for one in reader.outline if not isinstance(one, list)
    }
    assert len(chapters) == 6
    for title, number in chapters.items():
        assert f"{title} {number}" in text[0]
        assert title in text[number - 1]
    assert f"pack a bag (p. {chapters['Gear']})" in text[0]
    assert len(reader.pages[0]["/Annots"]) > len(chapters)
    assert len(book("ddd")) < 300_000


def edited(paragraphs):
    shutil.copytree(ROOT / "content" / "ddd", "game")
    chapter = Path("game/book/4-magic.yaml")
    more = "      The rain had been at the map, and nobody could agree which smudge was the river they had crossed.\n\n"
    chapter.write_text(
        chapter.read_text("utf-8").replace("      Magic should", more * paragraphs + "      Magic should"), "utf-8"
    )


def test_more_text_needs_no_retuning():
    edited(25)
    assert "(6 pages" in run("book", "--game", "game", "-o", "book.pdf").stdout
    assert " ".join(pages.texts("book.pdf")).count("The rain") == 25


def test_too_much_text_says_how_much_and_where():
    edited(200)
    message = run("book", "--game", "game", "-o", "book.pdf", status=1).stderr
    assert 200 < int(re.search(r"about (\d+) lines over its budget of 6", message)[1]) < 500
    assert "longest chapters are “Magic”" in message
    assert not Path("book.pdf").exists()


def test_a_changed_hit_die_reaches_the_book():
    shutil.copytree(ROOT / "content" / "ddd", "game")
    table = Path("game/tables/people.yaml")
    table.write_text(table.read_text("utf-8").replace("hit_die: d8", "hit_die: d12"), "utf-8")
    run("book", "--game", "game", "-o", "book.pdf")
    assert re.search(r"Fighter .*?\bd12\b", pages.texts("book.pdf")[0])


@pytest.mark.parametrize(("game", "paper", "flip"), [("ddd", "a4", "short"), ("minidnd", "letter", "long")])
def test_a_folded_booklet_reads_in_order(game, paper, flip):
    said = run("book", "--game", game, "--paper", paper, "--booklet", "--flip", flip, "-o", "booklet.pdf").stdout
    assert f"{flip} edge" in said
    assert pages.faults("booklet.pdf") == []
    sides = pages.letters("booklet.pdf")

    def as_seen(side, turned):
        """The page numbers on the left and right of one side, once the reader holds it the right way up."""
        width, height, letters = side
        assert width > height
        assert {round(letter[6]) for letter in letters} == {3 if turned else 0}
        if turned:
            letters = [(text, width - right, height - top, size) for text, _, _, right, top, size, _ in letters]
        else:
            letters = [(text, left, bottom, size) for text, left, bottom, _, _, size, _ in letters]
        folios = [one for one in letters if one[2] < 42 and one[3] == 10]
        return ["".join(one[0] for one in folios if (one[1] > width / 2) == is_right) for is_right in (False, True)]

    # Turned about its long edge, a landscape sheet shows its back upside down.
    sheets = [
        (as_seen(front, False), as_seen(back, flip == "long"))
        for front, back in zip(sides[::2], sides[1::2], strict=True)
    ]
    going_in = [page for front, back in sheets for page in (front[1], back[0])]
    coming_out = [page for front, back in reversed(sheets) for page in (back[1], front[0])]
    read = going_in + coming_out
    numbered = [page for page in read if page]
    assert len(read) - 6 < len(numbered) <= len(read) - 2
    assert read[: 1 + len(numbered)] == ["", *(str(number + 2) for number in range(len(numbered)))]
    back, front = (pages.texts("booklet.pdf", *half)[0] for half in ((0, 0.5), (0.5, 1)))
    assert "unofficial retelling" in front
    assert ("bring your own" if game == "ddd" else "kettle") in back.lower()
