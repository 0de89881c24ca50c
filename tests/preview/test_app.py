"""What the server answers, with no socket and no watcher."""

import io
import shutil
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

from publisher import shipped
from publisher.api.games import manuscript_source
from publisher.preview.app import create_app
from publisher.preview.controls import MOST_CHARACTERS, BookControls
from publisher.preview.page_images import PageRenderer
from publisher.preview.source import PreviewSource
from publisher.preview.state import PreviewState
from publisher.preview.views import VIEWS, View
from tests.game.tiny import tiny
from tests.support import characters, run, write_files


class Preview:
    def __init__(self, folder):
        self.state = PreviewState(folder if isinstance(folder, PreviewSource) else PreviewSource(folder))
        self.state.reload()
        self.client = create_app(self.state, PageRenderer(), BookControls(), 80).test_client()

    def ask(self, view, shown="", **controls):
        return self.client.post(f"/api/{view}?shown={shown}", json=controls).json

    def snapshot(self, view, **controls):
        answer = self.ask(view, **controls)
        assert answer["problems"] == []
        return answer["snapshot"]

    def file(self, snapshot, kind):
        response = self.client.get(f"/snapshots/{snapshot['id']}/files/{kind}")
        assert response.status_code == 200, response.json
        return response.data


@pytest.fixture(scope="module")
def preview():
    return Preview(shipped.GAMES / "minidnd")


def names(snapshot):
    return [one["name"] for one in snapshot["characters"]]


def test_downloads_are_the_bytes_that_the_commands_write(preview):
    controls = {"paper": "letter", "options": ["rituals"]}
    common = ("--game=minidnd", "--paper=letter", "--option=rituals", "-q", "-o", "-")
    assert preview.file(preview.snapshot("book", **controls), "book") == run("book", *common).stdout_bytes
    snapshot = preview.snapshot("pregens", seed=" a  b ", count=2, level="1-2", **controls)
    command = ("pregens", "--seed= a  b ", "--count=2", "--level=1-2", *common)
    assert preview.file(snapshot, "sheets") == run(*command).stdout_bytes
    assert preview.file(snapshot, "packet") == run(*command, "--packet").stdout_bytes


def test_each_roll_again_changes_one_character_and_can_be_replayed(preview):
    snapshot = preview.snapshot("pregens", seed="7", count=3)
    for number in (2, 3, 2):
        before, snapshot = names(snapshot), preview.snapshot("pregens", **snapshot["controls"] | {"again": number})
        assert [at + 1 for at, name in enumerate(names(snapshot)) if name != before[at]] == [number]
    assert names(preview.snapshot("pregens", **snapshot["controls"] | {"count": 4, "level": "3"}))[:3] == names(
        snapshot
    )


def test_downloads_outlive_a_broken_save_and_the_party_works_from_anywhere(game):
    font = Path(shutil.copy(shipped.FONTS / "SourceSans3-Regular.ttf", game / "own.ttf"))
    write_files(game, {"game.yaml": "extends: ../base\ntheme: {fonts: {body: own.ttf}}\n"})
    preview, files = Preview(game), sorted(game.rglob("*"))
    snapshot = preview.snapshot("pregens", seed="7", count=2, again=2)
    party = write_files("far/away", {"party.yaml": preview.file(snapshot, "party")}) / "party.yaml"
    assert [one["name"] for one in characters(party, command="sheet")] == names(snapshot)
    assert sorted(game.rglob("*")) == files

    font.unlink()
    preview.state.reload()
    answer = preview.ask("pregens", shown=snapshot["id"], seed="8")
    assert "own.ttf" in answer["problems"][0]["message"]
    assert answer["snapshot"] == snapshot
    roster = PdfReader(io.BytesIO(preview.file(snapshot, "packet"))).pages[0].extract_text()
    assert all(name in " ".join(roster.split()) for name in names(snapshot))


def test_a_missing_manifest_is_a_problem(game):
    preview = Preview(game)
    (game / "game.yaml").unlink()
    preview.state.reload()
    assert "game.yaml" in preview.ask("book")["problems"][0]["message"]


def test_an_excerpt_does_not_follow_a_link_out_of_the_game(game):
    (game / "book/link.yaml").symlink_to(write_files(Path.cwd(), {"private.yaml": "diary: dear"}) / "private.yaml")
    (problem,) = Preview(game).ask("book")["problems"]
    assert (problem["place"], problem["excerpt"]) == ("book/link.yaml:1", [])


def test_a_bug_is_shown_and_keeps_its_traceback(monkeypatch, capsys, preview):
    monkeypatch.setitem(VIEWS, "book", View(BookControls, lambda *_: 1 / 0))
    assert "a bug in publish" in preview.ask("book", paper="a5")["problems"][0]["message"]
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_old_snapshots_are_let_go_but_not_another_tabs(monkeypatch, preview):
    monkeypatch.setattr("publisher.preview.snapshots._MOST_SNAPSHOTS", 2)
    snapshots = [preview.snapshot("pregens", seed=seed, count=1) for seed in "ab"]
    snapshots.append(preview.snapshot("pregens", shown=snapshots[1]["id"], seed="c", count=1))
    assert [preview.state.snapshots.get(snapshot["id"]) is not None for snapshot in snapshots] == [True, False, True]


def test_a_page_is_drawn_at_the_width_asked_for_within_bounds(preview):
    snapshot = preview.snapshot("book")
    pages = f"/snapshots/{snapshot['id']}/pages"
    image = Image.open(io.BytesIO(preview.client.get(f"{pages}/1?width=420").data))
    assert image.size == pytest.approx((420, 594), abs=1)
    assert image.convert("L").getextrema()[0] < 50
    for tail, status in {"0": 404, snapshot["pages"] + 1: 404, "1?width=99999": 400, "1?width=0": 400}.items():
        assert preview.client.get(f"{pages}/{tail}").status_code == status


@pytest.mark.parametrize(
    ("controls", "words"),
    [
        ({"count": MOST_CHARACTERS + 1}, "count"),
        ({"count": 0}, "count"),
        ({"seed": "x" * 201}, "seed"),
        ({"seed": "a\x01b"}, "control character"),
        ({"paper": "a0"}, "no paper"),
        ({"level": "9"}, "no level 9"),
        ({"count": 2, "again": 3}, "no character 3"),
        ({"rounds": {"9999": 1}}, "rounds"),
        ({"game": "ddd"}, "unknown field"),
        ({"seed": "x" * 20_000}, "exceeds"),
    ],
)
def test_a_bad_request_gets_a_sentence(preview, controls, words):
    assert words in preview.ask("pregens", **controls)["problems"][0]["message"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "localhost:81"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:81"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_are_refused(preview, headers):
    assert preview.client.get("/", headers=headers).status_code == 403
    assert preview.client.post("/api/book", json={}, headers=headers).status_code == 403


def test_a_plain_form_cannot_post(preview):
    assert preview.client.post("/api/book", data="{}", content_type="text/plain").status_code == 415


@pytest.mark.parametrize("path", ["/game.yaml", "/app.py", "/../app.py", "/..%2fapp.py", "/static/main.js"])
def test_no_file_is_served_by_path(preview, path):
    response = preview.client.get(path)
    assert response.status_code == 404
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_a_card_lists_the_first_fifty_warnings():
    write_files("notes", {"a.md": "".join(f"![](lost{number}.png)\n\n" for number in range(70))})
    assert len(Preview(PreviewSource(manuscript_source("notes/a.md"))).ask("book")["warnings"]) == 50


def test_rolls_are_limited_to_sixty_results():
    preview = Preview(tiny().resolve())
    assert preview.snapshot("rolls", count=60)["count"] == 60
    assert "count" in preview.ask("rolls", count=61)["problems"][0]["message"]


def test_long_sets_of_pages_are_let_go_down_to_four(monkeypatch):
    monkeypatch.setattr("publisher.preview.snapshots._MOST_PAGES", 1)
    preview = Preview(tiny().resolve())
    snapshots = [preview.snapshot("pregens", seed=seed, count=1) for seed in "abcde"]
    assert [preview.state.snapshots.get(snapshot["id"]) is not None for snapshot in snapshots] == [
        False,
        True,
        True,
        True,
        True,
    ]


def test_a_roll_again_keeps_a_class_that_is_fixed_and_has_a_seed_of_its_own():
    preview = Preview(tiny().resolve())
    snapshot = preview.snapshot("pregens", seed="7", count=2, class_id="thief", again=2)
    sheets = PdfReader(io.BytesIO(preview.file(snapshot, "sheets"))).pages
    first, second = (" ".join(page.extract_text().split()) for page in sheets)
    assert ("Sneak Thief" in second, "seed 7 ·" in first, "seed 7 ·" in second) == (True, True, False)


def test_ink_outside_a_page_is_shown_as_a_bug(monkeypatch, capsys):
    monkeypatch.setattr("publisher.layout.page.PageSpec.width", 900)
    preview = Preview(tiny().resolve())
    answer = preview.client.get(f"/snapshots/{preview.snapshot('book')['id']}/pages/1?width=200").json
    assert "a bug in publish" in answer["problems"][0]["message"]
    assert "outside the page" in capsys.readouterr().err
