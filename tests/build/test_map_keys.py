"""Keys on a map: where they print, what they link to, and how their rooms are numbered."""

import re
import zipfile
from io import BytesIO

import pytest

from publisher import UserError, load_game, render_book
from publisher.compose.book.composer import BookComposer
from publisher.compose.book.outline import sections_in
from publisher.compose.packet.rules_excerpt import ReferenceComposer
from publisher.document.edition import walk_tree
from publisher.document.tables import MapKey
from publisher.richtext.inline import plain
from publisher.richtext.tree import Link
from tests.build.sample_books import SampleBook, manuscript
from tests.support import write_files

BARE = "book: {contents: none, covers: no}\ntheme: {sizes: {smallest: 10, normal: 10, largest: 10}}"
# The red spot is at 20, 30 and the blue one at 80, 60.
ART = {
    "map.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200">'
    '<circle cx="60" cy="60" r="20" fill="red"/><circle cx="240" cy="120" r="20" fill="blue"/></svg>'
}
TWO_ROOMS = "- Gate at 20, 30\n- Vault at 80, 60 {.secret}\n\n## A1. Gate\n\nMud.\n\n## A2. Vault\n\nGold.\n"


class Composed:
    def __init__(self, game):
        composer = BookComposer(game, game.chapters, ())
        blocks = composer.compose().blocks
        self.keys = [node for node in walk_tree(blocks) if isinstance(node, MapKey)]
        self.labels = [key.label for key in self.keys]
        self.titles = [plain(section.title) for section in sections_in(blocks) if section.title]
        self.references = [plain(node.children) for node in walk_tree(blocks) if isinstance(node, Link)]
        self.paragraphs = " ".join(node for node in walk_tree(blocks) if isinstance(node, str))
        self.warnings = [warning.message for warning in composer.problems.warnings]


def composed(text):
    return Composed(manuscript(f"# Fen\n\n{text}", files=ART))


def keyed(keys, headings, attributes=""):
    items = "".join(f"- {key}\n" for key in keys)
    return f"![](map.svg){attributes}\n\n{items}\n" + "".join(f"## {heading}\n\nMud.\n\n" for heading in headings)


@pytest.mark.parametrize(("headings", "gate", "vault"), [(["Gate", "Vault"], 1, 2), (["Vault", "Well", "Gate"], 3, 1)])
def test_keys_and_references_follow_the_order_of_the_headings(headings, gate, vault):
    references = "See [](#gate), [[Vault]], [room #](#vault) and [the gate](#gate).\n"
    book = composed(keyed(["Gate at 1, 2", "[the vault](#vault) @ 3%,4.5%"], headings) + references)
    assert [(key.label, key.x, key.y, key.anchor) for key in book.keys] == [
        (str(gate), 1, 2, "gate"),
        (str(vault), 3, 4.5, "vault"),
    ]
    assert book.titles == [f"{number}. {title}" for number, title in enumerate(headings, 1)]
    assert book.references == [f"{gate}. Gate", f"{vault}. Vault", f"room {vault}", "the gate"]


def test_typed_numbers_are_kept_and_the_others_are_counted_round_them():
    keys = [f"{name} at 5, 5" for name in ("Gate", "[](#well)", "B2", "Room 7", "Pit")]
    book = composed(keyed(keys, ["Gate", "1. Well", "B2 Crypt", "Room 7: Hall", "Pit"]))
    assert (book.labels, book.warnings) == (["2", "1", "B2", "7", "8"], [])


def test_each_map_has_the_nearest_rooms_of_a_name_and_counts_from_one():
    level = keyed(["Gate at 1, 1", "Pit at 2, 2"], ["Gate", "Pit"]).replace("## ", "### ")
    book = composed(f"## Upper\n\n{level}## Lower\n\n{level}")
    assert (book.labels, len({key.anchor for key in book.keys}), book.warnings) == (["1", "2", "1", "2"], 4, [])


def test_labels_may_link_and_any_key_may_be_secret():
    keys = ['"Ford" at 1, 1', '"[Down](#caves)" at 2, 2 {.secret}', "[[Gate]]{.secret} at 3, 3"]
    book = composed(keyed(keys, ["Gate", "Caves"]))
    assert [(key.label, key.anchor, key.is_secret) for key in book.keys] == [
        ("Ford", "", False),
        ("Down", "caves", True),
        ("1", "gate", True),
    ]
    assert (book.titles, book.warnings) == (["1. Gate", "Caves"], [])


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (keyed(["Gate at 1, 1"], ["Gate", "Pit", "End {.unnumbered}"]), "The room “Pit” has no key"),
        (keyed(["1 at 1, 1"], ["1. Gate", "2. Pit", "End"]), "The room “2. Pit” has no key"),
        (keyed(["Gate at 1, 1", "Gait at 2, 2"], ["Gate"]), "The key “Gait” has no room"),
        (keyed(['"Ford" at 101, 1'], []), "is off the picture"),
        (keyed(['"Ford" at 1, -1'], []), "is off the picture"),
        (keyed(['"Ford" at 1, 1', "Pit near 2"], []), "not understood, so it prints as text"),
        (keyed(["Gate at 1, 1", "Pit at 2, 2"], ["1. Gate", "1. Pit"]), "are both 1"),
        (keyed(['"Ford" at 1, 1'], [], "{.page .crop}"), "“.crop” does nothing"),
        ("Mud.\n\n- Gate at 1, 1\n- Pit at 2, 2\n", "looks like the keys of a map"),
    ],
)
def test_each_mistake_has_one_warning(text, warning):
    [message] = composed(text).warnings
    assert warning in message


def test_a_secret_key_never_prints_as_text_and_an_ordinary_list_stays_one():
    broken = keyed(['"Ford" at 1, 1', "Trapdoor near 2 {.secret}"], [])
    missing = keyed(['"Mill" at 1, 1', '"Trapdoor" at 2, 2 {.secret}'], []).replace("map.svg", "lost.svg")
    words = composed(broken + missing + keyed(["Sold at 1,000"], [])).paragraphs
    assert "Trapdoor" not in words
    assert "Mill" in words
    assert "Sold at 1,000" in words


def test_yaml_has_keys_and_an_excerpt_has_the_books_numbers():
    chapter = """title: Barrow
sections:
  - id: plan
    title: Plan
    text: "![](map.svg)"
    keys:
      - {room: hoard, at: [80, 60], secret: yes}
      - {room: Gate, at: [20, 30]}
      - {label: Ford, at: [1, 2]}
      - {room: pit, at: [5, 5]}
  - {title: Gate, text: Mud.}
  - {id: pit, title: Pit, when: no}
  - {id: hoard, title: Vault, text: Gold.}
  - {title: End, numbered: no}
"""
    game = load_game(write_files("fen", {"game.yaml": "title: Fen", "book/barrow.yaml": chapter, **ART}))
    book = Composed(game)
    assert (book.labels, book.warnings) == (["2", "1", "Ford"], [])
    assert (book.titles, book.keys[0].is_secret) == (["Barrow", "Plan", "1. Gate", "2. Vault", "End"], True)
    composer = ReferenceComposer(game, (), "", "")
    keys = [node for node in walk_tree(composer.reference_for(composer.book.evaluator)) if isinstance(node, MapKey)]
    assert [(key.label, key.anchor) for key in keys] == [("1", ""), ("Ford", "")]


def test_a_position_in_yaml_has_two_numbers():
    chapter = 'title: B\nsections: [{text: "![](map.svg)", keys: [{label: Ford, at: [1, 2, 3]}]}]'
    with pytest.raises(UserError, match="needs two numbers"):
        Composed(load_game(write_files("fen", {"game.yaml": "title: Fen", "book/b.yaml": chapter, **ART})))


@pytest.mark.parametrize("language", ["en", "he"])
def test_in_every_place_a_key_stands_on_its_spot_and_links_to_its_room(language):
    places = [
        "width=50mm",
        ".right width=33mm",
        ".wide turn=180",
        ".top",
        ".page turn=left",
        ".spread",
        ".side turn=right",
    ]
    keys, rooms = TWO_ROOMS.split("\n\n", 1)
    text = "".join(f"![](map.svg){{{place}}}\n\n{keys}\n\n{'Reeds and mud. ' * 12}\n\n" for place in places)
    sample = SampleBook(f"# Fen\n\n{text}{rooms}", f"{BARE}\nlanguage: {language}", ART)
    rooms_by_colour = {(1, 0, 0): sample.first("Mud"), (0, 0, 1): sample.first("Gold")}
    found = 0
    for page in sample.pdf:
        spots = [shape for shape in page.get_drawings() if shape["fill"] in rooms_by_colour]
        for link in page.get_links():
            middle = (link["from"].tl + link["from"].br) / 2
            [spot] = [spot for spot in spots if abs((spot["rect"].tl + spot["rect"].br) / 2 - middle) < 1]
            room = rooms_by_colour[spot["fill"]]
            assert page.get_textbox(link["from"]).strip() == ("A1" if room.text == "Mud." else "A2")
            assert link["page"] == room.page - 1
            assert 0 < room.top - link["to"].y < 45
            found += 1
    assert found == 2 * len(places)
    objects = "".join(sample.pdf.xref_object(number) for number in range(1, sample.pdf.xref_length()))
    assert objects.count("/Alt (A1. Gate)") == len(places)


def test_keys_on_a_tiny_map_are_legible_and_apart():
    keys = ["A1 at 50, 50", "A2 at 52, 50", '"[Ford](#a1-gate)" at 50, 52']
    page = SampleBook("# Fen\n\n" + keyed(keys, ["A1 Gate", "A2 Pit"], "{width=25mm}"), BARE, ART).pdf[0]
    first, second, third = (link["from"] + (0.2, 0.2, -0.2, -0.2) for link in page.get_links())
    assert not (first.intersects(second) or first.intersects(third) or second.intersects(third))
    blocks = page.get_text("dict", clip=first)["blocks"]
    assert {round(span["size"]) for block in blocks for line in block["lines"] for span in line["spans"]} == {7}


@pytest.mark.parametrize("edition", ["html", "epub"])
def test_a_screen_has_the_keys_as_links_that_turn_with_the_map(edition):
    text = f'# Fen\n\n![](map.svg){{turn=right}}\n\n- "a < b" at 1, 1\n{TWO_ROOMS}'
    data = render_book(manuscript(text, BARE, ART), format=edition).data
    if edition == "epub":
        with zipfile.ZipFile(BytesIO(data)) as book:
            data = b"".join(book.read(name) for name in book.namelist() if name.endswith((".xhtml", ".css")))
    page = data.decode()
    position = re.search(r'class="map-key (s\d+) secret-key" href="[^"]*#a2-vault" title="A2. Vault \(secret\)"', page)
    assert re.search(rf"\.{position[1]} {{ ?left: 40%;[^}}]* top: 80%;", page)
    assert "<strong>a &lt; b</strong>" in page
