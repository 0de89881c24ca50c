"""Which files a command may replace, and what a failed or a simultaneous save leaves behind."""

import errno
import os
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfWriter

import publisher
from publisher.cli import publish
from tests.game.tiny import tiny
from tests.support import characters, run, write_files


@pytest.mark.parametrize(
    ("call", "trouble", "words"),
    [
        ((Path, "replace"), PermissionError(errno.EACCES, "Permission denied"), "open in a viewer"),
        ((os, "fsync"), OSError(errno.ENOSPC, "No space left on device"), "Free some room"),
        ((os, "fsync"), KeyboardInterrupt(), "Interrupted"),
    ],
)
def test_a_failed_write_leaves_earlier_files(call, trouble, words, monkeypatch):
    def fail(*_):
        raise trouble

    game, out = tiny(), write_files("out", {"a.pdf": "earlier", "a.yaml": "earlier"})
    monkeypatch.setattr(*call, fail)
    result = run("pregens", "--game", game, "-o", "out/a.pdf", "--save", "out/a.yaml", "--force", status=1)
    assert words in result.stderr
    assert {file.name: file.read_text() for file in out.iterdir()} == {"a.pdf": "earlier", "a.yaml": "earlier"}


def test_bad_content_leaves_the_earlier_file():
    write_files(".", {"a.pdf": "earlier"})
    run("book", "--game", tiny(("{{ base }}", "{{ bse }}")), "-o", "a.pdf", "--force", status=1)
    assert Path("a.pdf").read_text() == "earlier"


def test_save_replaces_only_with_force():
    write_files(".", {"party.yaml": "earlier"})
    assert "--force" in run("pregens", "--game", tiny(), "--save", "party.yaml", status=1).stderr
    assert Path("party.yaml").read_text() == "earlier"
    run("pregens", "--game", "tiny", "--save", "party.yaml", "--force")
    assert "characters:" in Path("party.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize("output", ["tiny", "tiny/game.yaml/a.pdf", "a" * 300])
def test_impossible_places(output):
    assert re.search("is a folder|Could not write", run("sheet", "--game", tiny(), "-o", output, status=1).stderr)


WRITERS = {
    "book": ".pdf",
    "sheet": ".pdf",
    "pregens --count 1": ".pdf",
    "pregens --count 1 --seed 1 --format json": ".json",
    "sheet party.yaml": ".pdf",
    "sheet party.yaml --format html": ".html",
    "odds --count 5": ".txt",
    "odds --count 5 --format json": ".json",
}


def changed(data):
    """Ways in which a file stops being our untouched output."""
    middle = len(data) // 2
    return [b"Mine.", data + b"\n%%EOF\n", data[:-2], data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]]


@pytest.mark.parametrize("command", WRITERS)
def test_no_command_replaces_a_file_that_it_did_not_write_unless_forced(command):
    write_files(".", {"party.yaml": "characters: [{name: Ada}]"})
    out = Path("out" + WRITERS[command])
    arguments = (*command.split(), "--game", tiny(), "-o", out)
    out.touch()
    assert "replacing" not in run(*arguments).output
    assert "replacing the earlier one" in run(*arguments).output
    for data in changed(out.read_bytes()):
        out.write_bytes(data)
        assert "--force" in run(*arguments, status=1).stderr
        assert out.read_bytes() == data
    run(*arguments, "--force")
    assert out.read_bytes() != data


@pytest.mark.parametrize(("ending", "status"), [("pdf", 0), ("html", 0), ("json", 1)])
def test_other_output_of_ours_is_replaced_only_if_it_has_our_mark(ending, status):
    command = ("pregens", "--game", tiny(), "--count=1", "-o", f"out.{ending}")
    run(*command, "--seed=a")
    before = Path(f"out.{ending}").read_bytes()
    run(*command, "--seed=b", status=status)
    assert (Path(f"out.{ending}").read_bytes() == before) == bool(status)


@pytest.mark.parametrize(("command", "victim"), [("pregens", "party.yaml"), ("book", "tiny/game.yaml")])
def test_a_party_or_a_game_is_not_printed_over(command, victim):
    run("pregens", "--game", tiny(), "--save", "party.yaml")
    before = Path(victim).read_bytes()
    run(command, "--game", "tiny", "-o", victim, status=1)
    assert Path(victim).read_bytes() == before


@pytest.mark.parametrize("incremental", [False, True])
def test_a_sheet_that_a_player_has_filled_in_is_kept(incremental):
    command, sheet = ("sheet", "--game", tiny(), "--fillable"), Path("build/tiny-sheet-fillable.pdf")
    run(*command)
    filled = PdfWriter(sheet, incremental=True) if incremental else PdfWriter(clone_from=sheet)
    filled.add_metadata({"/Title": "Ilse"})
    filled.write(sheet)
    assert "changed since" in run(*command, status=1).stderr


def test_a_link_is_written_through_and_the_file_keeps_its_permissions():
    Path("real.pdf").touch(0o600)
    Path("link.pdf").symlink_to("real.pdf")
    run("sheet", "--game", tiny(), "-o", "link.pdf")
    assert Path("link.pdf").is_symlink()
    assert Path("real.pdf").read_bytes().startswith(b"%PDF")
    assert Path("real.pdf").stat().st_mode & 0o777 == 0o600


def test_a_link_in_build_cannot_choose_where_a_file_goes():
    Path("build").mkdir()
    Path("build/tiny-sheet.pdf").symlink_to("../planted")
    assert "link" in run("sheet", "--game", tiny(), status=1).stderr
    assert not Path("planted").exists()


def test_a_pipe_is_written_through():
    os.mkfifo("pipe")
    with ThreadPoolExecutor(1) as reader:
        received = reader.submit(Path("pipe").read_bytes)
        run("sheet", "--game", tiny(), "-o", "pipe")
    assert received.result() == run("sheet", "--game", "tiny", "-o", "-").stdout_bytes
    assert Path("pipe").is_fifo()


def test_of_two_saves_to_one_new_file_one_is_refused(monkeypatch):
    game, both_ready, sync = publisher.load_game(tiny()), threading.Barrier(2), os.fsync
    monkeypatch.setattr(os, "fsync", lambda file: (sync(file), both_ready.wait(5)))
    files = [publisher.party_file(publisher.roll(game, seed=seed)) for seed in "ab"]
    with ThreadPoolExecutor(2) as pool:
        runs = [pool.submit(publisher.save, (file, "party.yaml")) for file in files]
    (winner,) = [file for file, done in zip(files, runs, strict=True) if not done.exception()]
    assert Path("party.yaml").read_bytes() == winner.data
    assert sorted(file.name for file in Path().iterdir()) == ["party.yaml", "tiny"]


@pytest.mark.parametrize("force", [[], ["--force"]])
@pytest.mark.parametrize("moment", [(os, "fsync"), (Path, "replace")], ids=["while writing", "while moving in"])
def test_of_two_saves_to_one_party_file_one_is_refused(moment, force, monkeypatch):
    """The second command runs from start to end in the middle of the first."""
    write_files(".", {"party.yaml": f"game: {tiny()}\ncharacters: [{{name: Ada}}, {{name: Bo}}]"})
    real, statuses = getattr(*moment), {}

    def level_up(name):
        command = ["sheet", "party.yaml", "--only", name, "--level=2", "--save=party.yaml", f"-o{name}.json", *force]
        statuses[name] = CliRunner().invoke(publish, command, catch_exceptions=False).exit_code

    def interrupted(*arguments):
        monkeypatch.setattr(*moment, real)
        level_up("Bo")
        return real(*arguments)

    monkeypatch.setattr(*moment, interrupted)
    level_up("Ada")
    (winner,) = [name for name, status in statuses.items() if status == 0]
    assert [who["name"] for who in characters("party.yaml", command="sheet") if who["level"] == 2] == [winner]
    assert {file.name for file in Path().iterdir()} == {"party.yaml", "tiny", f"{winner}.json"}


def test_a_lock_that_a_crash_left_is_named():
    Path(".party.yaml.lock").mkdir()
    assert ".party.yaml.lock" in run("pregens", "--game", tiny(), "--save", "party.yaml", status=1).stderr
    assert {file.name for file in Path().iterdir()} == {".party.yaml.lock", "tiny"}


def test_a_party_that_changed_after_it_was_opened_is_replaced_only_by_force():
    write_files(".", {"party.yaml": f"game: {tiny()}\ncharacters: [{{name: Ada}}]"})
    update = publisher.party_file(publisher.open_party("party.yaml"), ".")
    Path("party.yaml").write_text("characters: [{name: Bo}]")
    with pytest.raises(publisher.UserError, match="not as it was"):
        publisher.save((update, "party.yaml"))
    publisher.save((update, "party.yaml"), force=True)
    assert Path("party.yaml").read_bytes() == update.data


def test_a_web_page_ends_in_a_comment_that_can_be_read():
    page = run("sheet", "--game", tiny(), "--format=html", "-o", "-").stdout
    assert re.search(r"</html>\n?<!-- publish [0-9a-f]{8} -->\n\Z", page)


@pytest.mark.parametrize("call", [(os, "fsync"), (Path, "replace")])
def test_a_new_game_that_fails_half_way_leaves_nothing(call, monkeypatch):
    calls, real = [], getattr(*call)

    def fail_on_the_fifth(*arguments):
        calls.append(arguments)
        if len(calls) == 5:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(*call, fail_on_the_fifth)
    run("new", "games/mine", status=1)
    assert list(Path().iterdir()) == []
    run("new", "games/mine")
