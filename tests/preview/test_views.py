"""What the views show, and what they say of it."""

import io
import time
from pathlib import Path

import pdfplumber
import pytest
from PIL import Image

from publisher import load_game, load_manuscript, render_book, shipped
from publisher.api.games import manuscript_source
from publisher.preview.controls import PregenControls
from publisher.preview.pregens import roll_pregens
from publisher.preview.server import serving
from publisher.preview.source import PreviewSource
from publisher.preview.views import rollable_names
from tests.game.tiny import prose, tiny
from tests.preview.test_app import Preview, names
from tests.support import run, write_files
from tests.word import documents as word

DECK = "kit:\n  for_each: item in tables.kit\n  front:\n    name: '{{ item }}'\n"
GENERATOR = "stranger:\n  steps:\n    - {pick: name, from: tables.names}\n"
DRAWN = """\
pages:
  - background: sheet.svg
    values:
      - {label: Name, text: "{{ name }}", at: [20, 30, 60, 10]}
"""


def origin(preview, snapshot, kind, words):
    """Of a click on those words, wherever the downloaded file has them."""
    with pdfplumber.open(io.BytesIO(preview.file(snapshot, kind))) as pdf:
        number, word = next((page.page_number, one) for page in pdf.pages for one in page.search(words, case=False))
    x, y = word["x0"] + 2, (word["top"] + word["bottom"]) / 2
    return preview.client.get(f"/snapshots/{snapshot['id']}/pages/{number}/origin?x={x}&y={y}").json


def line_of(file, words):
    return (
        f"{file}:{next(at for at, line in enumerate(Path('tiny', file).read_text().splitlines(), 1) if words in line)}"
    )


def test_cards_and_generators_are_the_commands_and_a_click_names_a_line_in_every_view():
    preview = Preview(tiny(more={"decks.yaml": DECK, "generators.yaml": GENERATOR}).resolve())
    assert preview.ask("book")["game"]["views"] == ["book", "pregens", "cards", "rolls"]
    cards, rolls = preview.snapshot("cards"), preview.snapshot("rolls", seed="a", count=2)
    common = ("--game=tiny", "-q", "-o", "-")
    assert preview.file(cards, "cards") == run("cards", *common).stdout_bytes
    assert (
        preview.file(rolls, "rolls")
        == run("roll", "stranger", "--seed=a", "--count=2", "--format=pdf", *common).stdout_bytes
    )
    assert origin(preview, cards, "cards", "Lamp")["place"] == line_of("tables/rules.yaml", "id: lamp")
    card = origin(preview, preview.snapshot("pregens", count=1), "sheets", "Defence")
    assert (card["place"], card["within"]) == (
        line_of("sheet.yaml", "id: defence"),
        [line_of("sheet.yaml", "id: numbers")],
    )
    assert origin(preview, preview.snapshot("book"), "book", "Then")["place"] == line_of("book/1-rules.yaml", "Then")


def test_a_click_follows_its_line_when_the_same_words_move():
    text = "Reeds.\n\n> [!note] Aside\n> Mud.\n>\n> Eels.\n\n| Name | Use |\n|-|-|\n| Oar | Row |\n| Net | Fish |\n"
    preview = Preview(PreviewSource(manuscript_source(write_files(".", {"rules.md": text}))))
    for blank_lines in (0, 3):
        write_files(".", {"rules.md": "\n" * blank_lines + text})
        preview.state.reload()
        snapshot = preview.snapshot("book")
        places = [origin(preview, snapshot, "book", words)["place"] for words in ("Reeds", "Eels", "Fish")]
        assert places == [f"rules.md:{line + blank_lines}" for line in (1, 6, 11)]


def test_a_word_file_is_shown_again_when_only_its_picture_changes():
    body, downloads = word.paragraph("Reeds.", word.drawing('<a:blip r:embed="map"/>')), set()
    related, preview = [("map", "image", "map.png")], None
    for colour in ("red", "blue"):
        write_files(".", {"rules.docx": word.docx(body, related=related, parts={"word/map.png": word.png(colour)})})
        preview = preview or Preview(PreviewSource(manuscript_source("rules.docx")))
        preview.state.reload()
        downloads.add(preview.file(snapshot := preview.snapshot("book"), "book"))
    assert len(downloads) == 2
    assert origin(preview, snapshot, "book", "Reeds")["place"] == "rules.docx, at “Reeds.”"


def test_the_grid_of_an_own_sheet_counts_from_its_background():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="200mm"><rect width="9" height="9"/></svg>'
    preview = Preview(tiny(more={"sheet.yaml": DRAWN, "sheet.svg": svg}).resolve())
    snapshot = preview.snapshot("pregens", count=1)
    [((left, top, right, _), (width, _), _, _)] = snapshot["rulers"][0]
    unit, click = (right - left) / width, origin(preview, snapshot, "sheets", names(snapshot)[0])
    assert (left / unit, top / unit, unit) == pytest.approx((55, 48.5, 72 / 25.4), abs=0.05)
    assert click["place"] == "sheet.yaml:4"
    assert [(click["boxes"][0][0] - left) / unit, (click["boxes"][0][1] - top) / unit] == pytest.approx([20, 30])


def test_a_book_over_its_budget_has_all_its_pages():
    text = "\n\n".join(["Reeds and more reeds. " * 40] * 14)
    answer = Preview(tiny(("title: Tiny", "title: Tiny\nbook: {pages: 1}"), more=prose(text)).resolve()).ask(
        "book", paper="a5"
    )
    snapshot = answer["snapshot"]
    assert "over its budget of 1" in answer["problems"][0]["message"]
    assert (answer["is_current"], snapshot["files"]) == (True, {})
    assert snapshot["overflow"] == list(range(2, snapshot["pages"] + 1)) != []


def test_old_pages_are_not_downloaded_with_a_newer_picture():
    game = tiny(more=prose("![A map](map.png)")).resolve()
    Image.new("L", (300, 100), 0).save(game / "map.png")
    snapshot = (preview := Preview(game)).snapshot("book")
    time.sleep(0.02)  # a file's clock is coarse
    Image.new("L", (100, 300), 0).save(game / "map.png")
    write_files(game, {"game.yaml": "title: ["})
    preview.state.reload()
    assert preview.ask("book")["snapshot"] == snapshot
    assert "has changed" in preview.client.get(f"/snapshots/{snapshot['id']}/files/book").json["problems"][0]["message"]


def test_check_speaks_after_a_save_and_imports_nothing_from_the_current_folder():
    tiny()
    write_files(
        ".", {"hack/game.yaml": "extends: ../tiny\n", "hack/tables/a.yaml": "kits: [oar]\n", "pickle.py": "1 / 0"}
    )
    preview = Preview(Path("hack").resolve())
    (problem,) = preview.client.post("/api/check", json={}).json["problems"]
    assert (problem["place"], problem["cure"][:19]) == ("tables/a.yaml:1", "Did you mean “kit”?")
    preview.state.close()
    assert preview.client.post("/api/check", json={"paper": "a5"}).json["revision"] == ""


def test_an_inherited_mistake_gives_the_row_to_change_and_no_install_path():
    files = {"game.yaml": "extends: minidnd\n", "tables/a.yaml": "looks: {remove: yes}\n"}
    answer = Preview(write_files("hack", files).resolve()).ask("book")
    problem = next(one for one in answer["problems"] if one["inherited"])
    assert problem["place"].startswith("minidnd/character.yaml:")
    assert problem["inherited"] == {"file": "character.yaml", "lines": ["steps:", "  - pick: look"]}
    assert str(shipped.GAMES) not in str(answer)


def test_someone_rolled_again_shares_no_name_look_or_motive():
    game, controls = load_game("minidnd"), PregenControls(seed="quay", count=8)
    for number in (1, 5, 5, 2, 8, 3):
        party, controls = roll_pregens(game, PregenControls(seed="quay", count=8, rounds=controls.rounds, again=number))
        for key in ("given_name", "look", "motive"):
            assert len({str(one.names[key]) for one in party.characters}) == 8


def test_rolling_one_again_moves_no_bond():
    def bonds(**more):
        party, _ = roll_pregens(load_game("ddd"), PregenControls(seed="quay", count=6, party=6, **more))
        numbers = {one.name: one.number for one in party.characters}
        return [numbers[one.names["bonded_to"]["name"]] for one in party.characters]

    assert all(bonds(rounds={2: round}) == bonds() for round in (1, 2, 3))


def test_a_party_file_is_watched_even_in_build(monkeypatch):
    tiny()
    states, party = (
        [],
        write_files("build", {"party.yaml": "game: ../tiny\ncharacters: [{name: Ilse}]\n"}) / "party.yaml",
    )
    monkeypatch.setattr("publisher.preview.server.create_app", lambda state, *_: states.append(state))
    with serving(PreviewSource(None, party.resolve())):
        (state,) = states
        seen = state.wait_for_revision("", 0)
        party.write_text(party.read_text().replace("Ilse", "Oda"))
        assert state.wait_for_revision(seen, 10) != seen
        assert names(state.view_data("party", PregenControls())["snapshot"]) == ["Oda"]


def ddd_hack(paragraphs):
    text = "\n\n".join(["The reeds close in behind the boat, and nobody speaks of it. " * 6] * paragraphs)
    files = {"game.yaml": "extends: ddd\ntitle: Fen\nbook: {pages: 6}\n", "book/9-fen.md": f"# Fen\n\n{text}"}
    return write_files("fen", files).resolve()


def test_a_hack_that_fits_its_budget_without_some_inherited_parts_has_the_commands_pages():
    book = render_book(load_game(ddd_hack(24)))  # the most that fitted in 0.2.0
    notes = " ".join(note.message for note in book.left_out)
    assert all(part in notes for part in ("section “checklist”", "section “hit_odds”", "`start: top` of “Gear”"))
    preview = Preview(Path("fen").resolve())
    snapshot = preview.snapshot("book")
    assert (snapshot["pages"], snapshot["type_size"], snapshot["overflow"]) == (book.pages, book.type_size, [])
    assert preview.file(snapshot, "book") == book.data


def test_a_hack_that_is_over_its_budget_gets_the_commands_figure():
    (problem,) = Preview(folder := ddd_hack(90)).ask("book")["problems"]
    assert "lines over" in problem["message"]
    assert problem["message"] in " ".join(run("book", "--game", folder, status=1).stderr.split())


def test_a_click_on_the_last_good_pages_quotes_the_file_as_it_was():
    folder = tiny(more=prose("Reeds and more reeds.")).resolve()
    preview = Preview(folder)
    snapshot = preview.snapshot("book")
    clicked = origin(preview, snapshot, "book", "more reeds")
    assert any(line["at"] and "more reeds" in line["text"] for line in clicked["excerpt"])
    file = folder / clicked["place"].partition(":")[0]
    file.write_text("# one\n# two\n# three\n[\n" + file.read_text())
    preview.state.reload()
    assert preview.ask("book", shown=snapshot["id"])["is_current"] is False
    assert origin(preview, snapshot, "book", "more reeds") == clicked


def test_the_grid_counts_per_cent_over_a_picture_on_a_mirrored_page():
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="200"><rect width="9" height="9"/></svg>'
    text = '![](map.svg){turn=right width=30mm}\n\n- "Ford" at 50, 25\n'
    game = tiny(("title: Tiny", "title: Tiny\nlanguage: he"), more={**prose(text), "map.svg": svg})
    preview = Preview(game.resolve())
    snapshot = preview.snapshot("book")
    _, ((left, top, right, bottom), *ruler) = snapshot["rulers"][0]
    assert ruler == [[100, 100], "%", 90]
    key_left, key_top, key_right, key_bottom = origin(preview, snapshot, "book", "Ford")["boxes"][0]
    middle = ((key_left + key_right) / 2, (key_top + key_bottom) / 2)
    assert middle == pytest.approx((left + 0.75 * (right - left), (top + bottom) / 2), abs=0.1)


def test_lists_and_sections_under_a_die_are_offered_for_rolling():
    sections = "".join(f"### {roll}. Bird {roll}\n**Size:** {roll}\n" for roll in (1, 2, 3))
    write_files(".", {"rules.md": f"# Book\n## Skies (d2)\n1. Rain\n2. Sun\n## Birds (d3)\n{sections}"})
    assert rollable_names(load_manuscript("rules.md")) == ["skies", "birds"]


def test_a_doubt_about_a_tables_odds_is_shown_with_its_rolls(unchecked):
    files = {"game.yaml": "title: T", "book/finds.md": "# Finds\n\nRoll 2d4:\n\n- Ash\n- Bone\n"}
    answer = Preview(write_files("game", files).resolve()).ask("rolls", what="finds")
    assert "has even odds" in str(answer["warnings"])
