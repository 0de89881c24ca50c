import random
import re
from itertools import combinations
from pathlib import Path

import pypdfium2
import pytest
from PIL import ImageOps

import publisher
from publisher.layout import imposition
from publisher.layout.frame import Frame
from publisher.layout.paper import MM, Paper
from tests import pages
from tests.support import ROOT, characters, run, write_files

DECK = """
relics:
  for_each: relic in tables.relics
  own: carried
  front: {name: "F{{ relic }}", panels: [{entries: [{text: "{{ relic.text }}"}]}]}
  back: {name: "B{{ relic }}"}
"""
STEPS = "steps: [{choose: name, be: \"'Ada'\"}, {pick: carried, from: tables.relics, count: 2}]"


def relics(rows=None, deck=DECK, **files):
    rows = rows or [f"{{name: x{number:02}, text: Old.}}" for number in range(11)]
    table = "relics:\n  rows:\n" + "".join(f"    - {row}\n" for row in rows)
    own = {"game.yaml": "title: Relics", "tables/all.yaml": table, "character.yaml": STEPS, "decks.yaml": deck}
    return write_files("relics", own | files)


def printed(folder, deck=None, **how):
    return publisher.render_cards(publisher.load_game(folder), deck, **how)


def middles(page, side):
    """Where each name is across and up the page, and the angle that it is set at."""
    _, _, letters = page
    found = re.finditer(side + r"x(\d\d)", "".join(letter[0] for letter in letters))
    return {
        one[1]: (
            (min(letter[1] for letter in own) + max(letter[3] for letter in own)) / 2,
            own[0][2],
            round(own[0][6]),
        )
        for one in found
        for own in [letters[one.start() : one.end()]]
    }


def ink_margin(pdf):
    """The least distance from any ink to the paper's edge, in millimetres."""
    least = []
    with pypdfium2.PdfDocument(pdf) as document:
        for page in document:
            ink = ImageOps.invert(page.render(grayscale=True).to_pil())
            left, top, right, bottom = ink.getbbox()
            least.append(min(left, top, ink.width - right, ink.height - bottom) / MM)
    return min(least)


@pytest.mark.parametrize(("paper", "flip"), [("a4", "long"), ("a4", "short"), ("letter", "long"), ("letter", "short")])
def test_each_back_lands_behind_its_own_front(paper, flip):
    rows = [f"{{name: x{number:02}}}" for number in range(14)]
    deck = DECK.replace(', panels: [{entries: [{text: "{{ relic.text }}"}]}]', "")
    document = printed(relics(rows, deck), paper=paper, flip=flip)
    sides, seen = pages.letters(document.data), 0
    for front, back in zip(sides[::2], sides[1::2], strict=True):
        width, height, _ = front
        turns_sideways = (flip == "long") == (height > width)
        fronts, backs = middles(front, "F"), middles(back, "B")
        assert fronts.keys() == backs.keys()
        for name, (x, y, _) in fronts.items():
            across, up, angle = backs[name]
            assert across == pytest.approx(width - x if turns_sideways else x, abs=1)
            assert up == pytest.approx(y if turns_sideways else height - y, abs=16)  # a letter's height
            assert angle == (0 if turns_sideways else 3)
            seen += 1
    assert seen == 14
    assert len(sides) == 4
    assert (
        pages.reader(document.data).trailer["/Root"]["/ViewerPreferences"]["/Duplex"]
        == f"/DuplexFlip{flip.title()}Edge"
    )
    assert ink_margin(document.data) >= 9.7


@pytest.mark.parametrize("seed", range(25))
def test_any_mixture_of_sizes_is_all_there_apart_and_in_reach(seed):
    dice, paper = random.Random(seed), Paper.named(random.Random(seed).choice(["a4", "letter", "a5", "300x100mm"]))
    sizes = [(dice.randint(10, 200) * MM, dice.randint(10, 200) * MM) for _ in range(9)]
    sizes = [size for size in sizes if imposition.card_fits(paper, *size)] + [(25 * MM, 25 * MM)]
    backs = {Frame(*size): Frame(*size) for size in dice.choices(sizes, k=30)}
    sides, placed = (
        list(imposition.card_sheets(paper, [imposition.TwoSided(*pair) for pair in backs.items()], "long")),
        [],
    )
    for front, back in zip(sides[::2], sides[1::2], strict=True):
        boxes = [(one.x, one.y, one.x + one.frame.width, one.y + one.frame.height) for one in front.children]
        marks = [point for line in front.shapes[0].outlines for point in (line.start, *line.moves[0])]
        for x, y in [*marks, *(box[:2] for box in boxes), *(box[2:] for box in boxes)]:
            assert min(x, y, front.width - x, front.height - y) >= 10 * MM
        for one, other in combinations(boxes, 2):
            assert min(min(one[at + 2], other[at + 2]) - max(one[at], other[at]) for at in (0, 1)) < 1e-6
        behind = {one.frame: one for one in (back.children[0].frame if back.is_turned else back).children}
        for one in front.children:
            mirrored = behind[backs[one.frame]]
            assert (mirrored.x, mirrored.y) == pytest.approx((front.width - one.x - one.frame.width, one.y))
        placed += [one.frame for one in front.children]
    assert sorted(map(id, placed)) == sorted(map(id, backs))


def test_type_shrinks_to_seven_points_and_no_word_is_lost():
    sizes = []
    for count in (5, 150, 200):
        words = " ".join(f"w{number}" for number in range(count))
        data = printed(relics([f"{{name: x01, text: {words}}}"]), flip="none").data
        assert words in pages.texts(data)[0]
        sizes.append(min(letter[5] for letter in pages.letters(data)[0][2]))
    assert sizes[0] > sizes[1] > sizes[2] >= 7


def test_every_card_that_does_not_fit_is_named_at_its_row():
    rows = ["{name: Short}", f"{{name: Saga, text: {'word ' * 600}}}", f"{{name: Rune, text: {'w' * 90}}}"]
    for command in ("cards", "check"):
        output = run(command, "--game", relics(rows), status=1).output
        assert re.search(r"all.yaml:4: The card “FSaga” of the deck “relics” does not fit .* 7 pt", output)
        assert "all.yaml:5: The card “FRune”" in output
        assert "Short”" not in output
    assert not Path("build").exists()


def test_copies_when_and_sizes_follow_the_row():
    rows = ["{name: x01, many: 3, slots: 2}", "{name: x02, many: 0, slots: 1}", "{name: x03, many: 1, slots: 1}"]
    rows += ["{name: x04, many: 1, slots: 9}"]
    keys = '  copies: relic.many\n  when: relic.slots < 9\n  size: "{{ 25 * relic.slots }}x25mm"\n'
    document = printed(relics(rows, DECK + keys), flip="none")
    assert re.findall(r"Fx\d\d", pages.texts(document.data)[0]) == ["Fx01"] * 3 + ["Fx03"]
    lefts = [letter[1] for letter in pages.letters(document.data)[0][2] if letter[0] == "F"]
    assert [lefts[1] - lefts[0], lefts[3] - lefts[2]] == pytest.approx([50 * MM, 37.5 * MM], abs=2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("size: pokre", "Did you mean “poker”"),
        ("size: 5x5mm", "10 to 600 mm"),
        ("size: 300x300mm", "too big for a4"),
        ("copies: -1", "from 0 to 1,000"),
        ("copies: 0", "has no cards"),
        ("when: relic.txet", "Did you mean “text”"),
        ("title: '{{ nothing_here }}'", "Nothing is called"),
    ],
)
def test_a_mistake_has_a_line_and_a_cure(line, message):
    output = run("cards", "--game", relics(deck=f"{DECK}  {line}\n"), status=1).output
    assert re.search(r"decks.yaml:\d", output)
    assert message in output


@pytest.mark.parametrize(("name", "message"), [("art/none.svg", "no file"), ("../secret.svg", "outside the game")])
def test_a_picture_must_be_in_the_folder(name, message):
    Path("secret.svg").write_bytes((ROOT / "content/ddd/art/rope.svg").read_bytes())
    folder = relics(deck=DECK.replace("front: {", f"front: {{picture: {name}, "))
    assert message in run("cards", "--game", folder, status=1).output


def test_files_are_named_by_deck_and_a_wrong_one_is_refused():
    folder = relics()
    assert "build/relics-cards.pdf (11 cards, 4 pages)" in run("cards", "--game", folder).output
    assert "build/relics-relics-cards.pdf" in run("cards", "relics", "--game", folder).output
    assert "Did you mean “relics”" in run("cards", "relix", "--game", folder, status=2).output
    assert "decks    relics" in run("games", "--game", folder).output
    assert "has no decks" in run("cards", "--game", "minidnd", status=1).output
    assert "blank sheet" in run("sheet", "--cards", status=2).output


def test_backs_that_say_something_make_sheets_double_sided():
    party = publisher.roll(publisher.load_game(relics()), 1, seed=1)
    sheet, empty, fronts, backs = pages.texts(publisher.render_sheets(party, cards=True).data)
    assert ("Ada" in sheet, empty, fronts.count("Ada · no. 1"), backs.count("Bx")) == (True, "", 2, 2)
    party = publisher.roll(publisher.load_game(relics(deck=DECK.replace("B{{ relic }}", "Relic"))), 1, seed=1)
    assert publisher.render_sheets(party, cards=True).pages == 2


def test_a_hack_changes_a_deck_and_loses_one_whose_steps_are_gone():
    relics()
    hack = {"game.yaml": "extends: ../relics", "decks.yaml": "relics: {back: {remove: yes}, size: mini}"}
    assert printed(write_files("small", hack)).pages == 1
    hack = {"game.yaml": "extends: ../relics", "character.yaml": "steps: [{id: carried, remove: yes}]"}
    assert publisher.load_game(write_files("bare", hack)).decks == {}
    hack = {"game.yaml": "extends: ../relics", "tables/more.yaml": f"relics: [{{name: Saga, text: {'word ' * 600}}}]"}
    assert "does not fit" in run("check", "--game", write_files("wordy", hack)).output


def fronts_of(data):
    """The text of each poker card on A4."""
    with pypdfium2.PdfDocument(data) as document:
        boxes = [(10.5 + 63 * across, 192.5 - 88 * down) for down in range(3) for across in range(3)]
        found = [
            page.get_textpage().get_text_bounded(x * MM, y * MM, (x + 63) * MM, (y + 88) * MM)
            for page in document
            for x, y in boxes
        ]
    return [" ".join(text.split()) for text in found if text.strip()]


def test_ddd_cards_say_what_the_rules_do():
    document = publisher.render_cards(pages.game("ddd"), flip="none")
    cards = [text.lower() for text in fronts_of(document.data)]
    assert (len(cards), pages.faults(document.data)) == (12 + 25, [])
    for facts in [
        ("spell 1 cure wounds", "d6 + l"),
        ("spell 12 sleep", "l targets"),
        ("gear light weapon", "damage d6 load 0", "add str to hit, and str to damage"),
        ("gear heavy ranged weapon", "damage d10 load 1", "add dex to hit."),
        ("gear heavy armour", "base ac 16 load 2"),
        ("gear poison", "load 1", "5 doses", "10 damage"),
    ]:
        (card,) = [card for card in cards if card.startswith(facts[0])]
        assert [fact for fact in facts if fact not in card] == []
    assert all((ROOT / f"content/ddd/art/{row['id']}.svg").exists() for row in pages.game("ddd").tables["spells"])


def test_a_characters_cards_have_their_numbers_and_their_name():
    choices = {"class": "spellcaster", "name": "Ilse", "stats.strength": "16", "stats.dexterity": "4"}
    choices |= {"source": "inner_power", "spells": "sleep,cure_wounds,invisibility"}
    choices |= {"gear": "hand_weapon,heavy_ranged_weapon,ammunition,medium_armour,shield"}
    party = publisher.roll(pages.game("ddd"), 1, seed=1, level=3, choices=choices)
    document = publisher.render_sheets(party, cards=True)
    text = pages.texts(document.data)[-1].lower()
    assert text.count("ilse · no. 1") == document.cards == 8
    for fact in (
        "3 targets",
        "heals d6+3",
        "for 3 turns",
        "to hit +2 damage d8+2",
        "to hit −2 damage d10 load",
        "your ac 13",
    ):
        assert fact in text


def test_a_sheet_too_long_for_a_quarter_runs_on_with_a_warning():
    told = run("pregens", "--count", 8, "--seed", "a", "--up", 4, "-o", "four.pdf").output
    assert "does not fit a quarter" in told and "sheet.yaml" not in told and "spare" not in told
    quarters = [text for side in ((0, 0.5), (0.5, 1)) for text in pages.texts("four.pdf", *side)]
    assert " ".join(quarters).lower().count("initiative ") == 8
    assert not any("Skills continued Athletics" in text for text in quarters)
    assert "1, 2 or 4" in run("sheet", "--up", 3, status=2).output


def test_the_funnel_is_checked_saved_grown_and_packeted():
    game = ("--game", ROOT / "examples/short-straws")
    run("check", "--strict", *game)
    output = run(
        "pregens", *game, "--count", 4, "--seed", 1, "--up", 4, "--save", "party.yaml", "-o", "four.pdf"
    ).output
    assert ("1 page" in output, "Warning" in output, pages.faults("four.pdf")) == (True, False, [])
    assert ink_margin("four.pdf") >= 9.7
    nobodies, grown = (characters("party.yaml", *level, command="sheet") for level in ((), ("--level", 2)))
    for index, (before, after) in enumerate(zip(nobodies, grown, strict=True)):
        assert before["name"] in pages.texts("four.pdf", index % 2 / 2, index % 2 / 2 + 0.5)[0]
        assert (before["level"], before["calling"], before["stats"]) == (0, None, after["stats"])
        assert after["health"] == before["health"] + sum(after["later_health"])
        assert len(after["later_health"]) == 2
    run("sheet", "party.yaml", "--level", 2, "--packet", "-o", "packet.pdf")
    assert "At 0 health you are dead. Write" in " ".join(pages.texts("packet.pdf"))
    run("sheet", *game, "--up", 4, "--fillable", "-o", "blank.pdf")
    (page,) = pages.reader("blank.pdf").pages
    assert len(pages.reader("blank.pdf").get_fields()) == len(page["/Annots"]) >= 4 * 10


def test_the_manuals_deck_works():
    (deck,) = re.findall(r"```yaml\n# decks.yaml\n(.*?)```", (ROOT / "docs/cards.md").read_text("utf-8"), re.DOTALL)
    assert printed(relics(["{name: Bell, text: Rings., charges: 3, copies: 2}"], deck)).cards == 2


def test_a_rolled_deck_holds_what_the_generator_rolls():
    (deck,) = re.findall(r"```yaml\n(hirelings:.*?)```", (ROOT / "docs/cards.md").read_text("utf-8"), re.DOTALL)
    game = publisher.load_game(write_files("inn", {"game.yaml": "extends: ddd", "decks.yaml": deck}))
    cards = fronts_of(publisher.render_cards(game, "hirelings", count=11, seed="inn").data)
    things = publisher.roll_on("hireling", game, count=11, seed="inn").results
    for number, (card, thing) in enumerate(zip(cards, things, strict=True), 1):
        assert card.startswith(thing["name"])
        assert f"grit {thing['grit']} flesh {thing['flesh']}" in card.lower()
        assert card.endswith(f"seed inn · no. {number}")
    assert re.search(r"Seed: .*\(9 cards, 1 page\)", run("cards", "hirelings", "--game", "inn").output, re.DOTALL)
    assert "is for a deck that is rolled" in run("cards", "spells", "--count", 3, status=2).output


@pytest.mark.parametrize(
    ("keys", "message"),
    [("roll: imp", "no generator “imp”"), ("size: mini", "what its cards are of"), ("roll: a, own: b", "go together")],
)
def test_a_deck_must_say_what_it_is_of(keys, message):
    assert message in run("cards", "--game", relics(deck=f"odd: {{{keys}, front: {{name: A}}}}"), status=1).output


@pytest.mark.parametrize("columns", ["", "  columns: {many: number}\n"])
def test_an_empty_cell_of_copies_is_one_card(columns):
    table = f"relics:\n{columns}  rows: [{{name: x01, many: 2}}, {{name: x02, many: 0}}, {{name: x03}}]"
    document = printed(relics(deck=DECK + "  copies: relic.many\n", **{"tables/all.yaml": table}), flip="none")
    assert re.findall(r"Fx\d\d", pages.texts(document.data)[0]) == ["Fx01", "Fx01", "Fx03"]


def test_a_size_that_cannot_be_names_its_card():
    folder = relics(["{name: Pin, slots: 0}"], DECK + '  size: "{{ 25 * relic.slots }}x25mm"\n')
    assert "For “FPin” of the deck “relics”" in run("cards", "--game", folder, status=1).output


@pytest.mark.parametrize(
    ("gear", "spares"),
    [
        ("heavy_armour, shield", []),
        ("light_armour, heavy_armour", ["Base AC 12"]),
        ("{name: Rags, base_ac: 9}", ["Base AC 9"]),
        ("shield, {name: Aegis, like: shield, ac_bonus: 2}, {name: Mail, like: medium_armour}", ["AC +1"]),
    ],
)
def test_only_the_armour_and_the_shield_in_use_claim_the_ac(gear, spares):
    Path("party.yaml").write_text(f"characters: [{{name: Ann, class: fighter, gear: [{gear}]}}]")
    party = publisher.open_party("party.yaml")
    cards = pages.texts(publisher.render_sheets(party, cards=True).data)[1].lower()
    in_use = len(characters("party.yaml", command="sheet")[0]["gear"]) - len(spares)
    assert (cards.count("your ac "), cards.count("counted in above")) == (in_use, in_use)
    assert cards.count("a spare.") == len(spares) and all(spare.lower() in cards for spare in spares)
