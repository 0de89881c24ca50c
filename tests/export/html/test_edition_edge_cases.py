"""What the manual's page on editions promises, beyond the usual cases."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from publisher import load_game, render_book, render_sheets, roll
from tests.build.custom_sheet_games import on_a_form
from tests.build.sample_books import prose, table
from tests.export.html.specimen import Reading, files_of, manuscript, png, spine_of, web_page
from tests.export.html.test_browser import opened, showing
from tests.export.html.test_sheets_page import Page
from tests.game.tiny import tiny
from tests.support import run, write_files


def e_book(game):
    return render_book(game, format="epub").data


@pytest.fixture(autouse=True)
def small_covers(monkeypatch):
    monkeypatch.setattr("publisher.build.editions._COVER_SIDE", 60)


def package_of(text, **about):
    return ElementTree.fromstring(files_of(e_book(manuscript(text, **about)))["package.opf"])


def test_each_chapter_of_an_e_book_is_a_file_and_a_long_one_is_cut_at_its_sections():
    sections = "".join(f"  - {{title: Reach {number}, text: {prose(5000, number)}}}\n" for number in range(5))
    chapters = {"book/2.yaml": f"title: Long\nsections:\n{sections}", "book/3.yaml": "title: Last\ntext: Reed."}
    texts = [Reading(file).text for file in spine_of(e_book(load_game(tiny(more=chapters))))]
    titles = [re.findall(r"(?m)^(Long|Last|Reach \d)$", text) for text in texts[-4:]]
    assert titles == [["Long", "Reach 0", "Reach 1"], ["Reach 2", "Reach 3"], ["Reach 4"], ["Last"]]


def test_an_e_books_description_subjects_identifier_and_date():
    blurbed = package_of("---\nsubtitle: Low water\nbook: {blurb: Six go down.}\n---\nMud.", title="Fen", author="Ada")
    corrected = package_of("---\nsubtitle: Low water\n---\nReeds.", title="Fen", author="Ada")
    another = package_of("Mud.", title="Fen", author="Bo")
    assert [package.findtext(".//{*}description") for package in (blurbed, corrected)] == ["Six go down.", "Low water"]
    first, second, third = (package.findtext(".//{*}identifier") for package in (blurbed, corrected, another))
    assert first == second != third
    assert blurbed.findtext(".//{*}meta[@property='dcterms:modified']") == "2000-01-01T00:00:00Z"
    game = load_game(tiny(("title: Tiny", "title: Tiny\nkeywords: [eels, mud]")))
    subjects = ElementTree.fromstring(files_of(e_book(game))["package.opf"]).iterfind(".//{*}subject")
    assert [subject.text for subject in subjects] == ["eels", "mud"]


@pytest.mark.parametrize(("caption", "is_claimed"), [("A weir", True), ("", False)])
def test_an_e_book_claims_to_be_readable_without_sight_only_if_its_pictures_are_described(caption, is_claimed):
    write_files("work", {"a.png": png()})
    claims = package_of(f"Mud.\n\n![{caption}](a.png)").iterfind(".//{*}meta[@property='schema:accessModeSufficient']")
    assert ("textual" in [claim.text for claim in claims]) == is_claimed


def test_every_picture_stands_in_the_text_whole_but_the_books_background_is_left_out():
    places = ("page .crop", "top", "bottom", "background", "fill")
    text = "".join(
        f'Before{number}\n\n![](a.png "Art {number}"){{.{place}}}\n\n' for number, place in enumerate(places)
    )
    write_files("work", {"a.png": png((90, 30)), "behind.png": png((33, 33))})
    page = web_page(manuscript(f"---\nbook: {{background: behind.png}}\n---\n{text}"))
    assert re.findall(r"(?:Before|Art )(\d)", page) == list("0011223344")
    assert {attributes["viewbox"] for tag, attributes in Reading(page).elements if tag == "symbol"} == {"0 0 90 30"}


def test_a_full_covers_picture_stands_under_the_title_and_the_blurb_closes_the_book():
    write_files("work", {"a.png": png()})
    front = "book: {cover: a.png, cover_style: full, cover_description: A weir, blurb: Six go down.}"
    main = web_page(manuscript(f"---\n{front}\n---\nMud.", title="Fen")).partition("<main")[2].partition("</main")[0]
    assert re.findall("Fen|A weir|Mud|Six go down", main) == ["Fen", "A weir", "Mud", "Fen", "Six go down"]


def test_a_note_follows_its_paragraph_and_a_term_in_several_sections_lists_their_titles():
    text = "Go.\n\n## Tides\n\n[Eels]{.index} bite.^[Hard.]\n\nLater.\n\n## Reeds\n\nMore [eels]{.index}."
    words = " ".join(Reading(web_page(manuscript(text, title="Fen")), "main").text.split())
    assert re.search(r"bite\. ?1 ?1 ?Hard\. ?Later\..*Eels\W*Tides\W*Reeds", words)


def test_a_letter_that_no_font_has_is_left_to_the_device():
    document = render_book(manuscript("The 龍 wakes."), format="html")
    assert ("龍" in document.data.decode(), document.warnings) == (True, ())


def test_on_a_phone_tables_fit_and_in_the_dark_only_line_art_is_reversed(browser):
    sentences = "| Name | Cost | Use |\n|-|-|-|\n| Eel spear | 4 | " + "It pins a thing to the mud. " * 4 + "|\n"
    wide = "|" + " Measurement |" * 12 + "\n|" + "-|" * 12 + "\n|" + " 100000 |" * 12 + "\n"
    art = {f"{name}.svg": f'<svg viewBox="0 0 9 9"><circle r="4" fill="{name}"/></svg>' for name in ("black", "red")}
    write_files("work", art)
    pictures = "".join(f'![]({name} "{name}")\n\n' for name in art)
    with opened(browser, manuscript(f"{sentences}\n{table(12)}\n{wide}\n{pictures}"), color_scheme="dark") as page:
        name, use, first, seventh = (
            page.locator("table").get_by_text(words, exact=words[0] == "t").bounding_box()
            for words in ("Eel spear", "It pins", "thing1", "thing7")
        )
        assert use["y"] >= name["y"] + name["height"] - 1
        assert (
            seventh["x"] > first["x"] + first["width"] - 1
            or page.get_by_text("thing2").bounding_box()["x"] > first["x"]
        )
        assert page.locator(".scrolls").evaluate_all("all => all.map(one => one.scrollWidth > one.clientWidth)") == [
            *(False, False, True)
        ]
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        expect(page.get_by_role("img", name="black.svg")).to_have_css("filter", re.compile("invert"))
        expect(page.get_by_role("img", name="red.svg")).to_have_css("filter", "none")


def test_a_value_that_is_typed_over_is_highlighted_and_comes_back_when_it_is_rubbed_out(browser):
    party = roll(load_game(tiny()), 1, seed=1)
    with showing(browser, render_sheets(party, format="html").data) as page:
        defence = page.get_by_label("Defence", exact=True)
        printed = defence.text_content()
        defence.fill("99")
        expect(defence).to_have_class(re.compile("changed"))
        defence.fill("")
        defence.blur()
        expect(defence).to_have_text(printed)
        expect(defence).not_to_have_class(re.compile("changed"))


def test_marks_follow_a_character_whose_blank_name_is_filled_in():
    def keys(*arguments):
        command = ("pregens", "--game", tiny(), "--count", 1, "--seed", 1, "--format", "html", "-o", "-", "-q")
        tags = Page(run(*command, *arguments).stdout_bytes).tags
        return next(attributes["data-keys"].split() for _, attributes in tags if "data-keys" in attributes)

    before, after = keys("--blank", "name"), keys("--set", "name=Wat")
    assert before[0] in after


def test_on_a_phone_an_own_sheet_is_its_values_with_the_drawing_folded_away():
    data = render_sheets(roll(load_game(on_a_form("game")), 1, seed=1), format="html").data
    values, _, folded = data.decode().partition("<main")[2].partition("<details")
    assert re.search(r"(?s)Your name.*Ada", values)
    assert ("<use" in values, "<use" in folded.partition("</details")[0]) == (False, True)


def test_on_a_phone_an_item_says_how_many_slots_it_takes_and_whether_it_is_over():
    panel = "{slots: 3, capacity: 3, table: {for_each: row in tables.kit, takes: 2, columns: [name]}}"
    party = roll(load_game(tiny(more={"sheet.yaml": f"panels: [{panel}]"})), 1, seed=1)
    words = " ".join(Page(render_sheets(party, format="html").data).words.split())
    assert re.search(r"Rope\W*2 slots\W*Lamp\W*2 slots, 1 over capacity", words)
