"""The index's sub-entries, in the document tree and in each edition."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from publisher import render_book
from tests.build.sample_books import SampleBook, manuscript
from tests.export.html.specimen import files_of
from tests.outlines import composed

BARE = "book: {contents: none, covers: no}"
ARMOUR = '[A]{index="Armour: shields"} [helmets]{index="armour:"} [armour]{.index} [b]{index="Armour:Shields"}'
ROOMS = "## Crypt\n\n### Traps\n\nx\n\n### Treasure{0}\n\nx\n\n## Barrow\n\n### Foes\n\nx\n\n### Treasure{0}\n\nx"


def entries(files, **about):
    book, warnings = composed(files, **about)
    assert warnings == []
    return {entry.term: [sub.term for sub in entry.subentries] for entry in book.blocks[-1].blocks[0].entries}


def test_a_colon_in_a_term_makes_a_subentry():
    assert entries(ARMOUR) == {"Armour": ["helmets", "shields"]}


def test_a_colon_in_marked_words_or_in_a_time_makes_none():
    assert entries('Words.\n\n## Foes\n\n## Spell: Sleep {.index}\n\n[noon]{index="12:00"}') == {
        "12:00": [],
        "Spell: Sleep": [],
    }


@pytest.mark.parametrize(("language", "order"), [("de", ["ära", "bock", "zon"]), ("sv", ["bock", "zon", "ära"])])
def test_subentries_are_in_the_languages_order(language, order):
    text = " ".join(f'[{word}]{{index="Ord:"}}' for word in ("zon", "ära", "bock"))
    assert entries(text, language=language) == {"Ord": order}


def test_a_typed_tables_rows_can_be_subentries():
    text = '| Spell | Does |\n|---|---|\n| Sleep | Naps |\n| Light | Glows |\n{index="Spells"}'
    assert entries(text) == {"Spells": ["Light", "Sleep"]}


def test_yaml_indexes_a_section_and_a_tables_rows_under_a_term():
    chapter = "title: Kit\nsections:\n- {title: Shields, index_under: Armour, table: {of: wares, index_under: Wares}}"
    files = {"game.yaml": "title: Trial", "book/1.yaml": chapter, "tables/wares.csv": "name,cost\nRope,1\nLamp,2"}
    assert entries(files) == {"Armour": ["Shields"], "Wares": ["Lamp", "Rope"]}


@pytest.mark.parametrize(("front", "mark"), [("---\nbook: {index: yes}\n---\n", ""), ("", " {.index}")])
def test_a_heading_that_recurs_is_listed_by_its_parents(front, mark):
    assert entries(front + ROOMS.format(mark))["Treasure"] == ["Barrow", "Crypt"]


def test_a_heading_that_recurs_very_often_has_no_subentries():
    text = "".join(f"## Beast {number}\n\n### Actions {{.index}}\n\nx\n\n" for number in range(13))
    assert entries(text) == {"Actions": []}


def test_subentries_are_indented_and_have_their_own_pages():
    sample = SampleBook(f'{ARMOUR}\n\n\\page\n\nx\n\n\\page\n\n[c]{{index="Armour: shields"}}', BARE)
    assert "Armour, 1 helmets, 1 shields, 1, 3" in sample.texts[-1]
    assert sample.last("shields").left > sample.last("Armour").left + 5


def test_a_column_of_the_index_never_ends_with_a_main_entry_and_repeats_one_that_it_continues():
    marks = [f'[x]{{index="Main{main}: sub{sub}"}}' for main in range(40) for sub in range(90 if main == 20 else 1)]
    sample = SampleBook(" ".join(marks), BARE)
    words = [word for word in sample.words if word.text.startswith(("Main", "sub"))]
    column_breaks = [
        (last.text, first.text) for last, first in pairwise(words) if first.top < last.top or first.page > last.page
    ]
    assert column_breaks
    assert all(last.startswith("sub") and first.startswith("Main") for last, first in column_breaks)
    assert "Main20 (continued) sub" in " ".join(sample.texts)


def index_on_screen(text, edition):
    data = render_book(manuscript(text), format=edition).data
    page = b"".join(files_of(data).values()) if edition == "epub" else data
    return ElementTree.fromstring(re.search(rb'(?s)(<div class="index">.*?)</section>', page)[1])


@pytest.mark.parametrize("edition", ["html", "epub"])
def test_subentries_are_a_list_of_links_within_their_entry(edition):
    index = index_on_screen(f"{ARMOUR}\n\n{ROOMS.format(' {.index}')}", edition)
    assert [link.text for link in index.findall("div/ul/li/ul/li/a[@href]")] == [
        "helmets",
        "shields",
        "Barrow",
        "Crypt",
    ]


def test_a_screen_names_the_section_that_a_mark_is_in():
    index = index_on_screen("## Crypt\n\n[gold]{.index}\n\n## Barrow\n\n::: rule Loot\n[gold]{.index}\n:::", "html")
    assert [link.text for link in index.findall(".//a")] == ["Crypt", "Loot"]
