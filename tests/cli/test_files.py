import errno
import os
import re
import subprocess
import sys
import threading
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfWriter

import publisher
from publisher.cli import publish
from tests.engine.small_games import small_game
from tests.game.tiny import tiny
from tests.support import ROOT, characters, run, write_files


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("book", "tiny-book"),
        ("book --booklet", "tiny-booklet"),
        ("sheet", "tiny-sheet"),
        ("pregens --seed 7", "tiny-pregens-7"),
        ("pregens --seed 7 --only 2", "tiny-pregens-7-no2"),
        ("pregens --seed 7 --packet", "tiny-pregens-7-packet"),
        ("pregens --seed 7 --fillable --up 2", "tiny-pregens-7-fillable-2up"),
        ("sheet --fillable", "tiny-sheet-fillable"),
    ],
)
def test_default_names(command, name, monkeypatch):
    monkeypatch.chdir(tiny())
    assert str(Path("build", f"{name}.pdf")) in run(*command.split()).stdout
    assert Path("build", f"{name}.pdf").read_bytes().startswith(b"%PDF")


def test_each_seed_has_a_file_of_its_own():
    for seed in ("a/b", "a b", "../a", "a-b"):
        run("pregens", "--game", tiny(), "--count", 1, "--seed", seed)
    drawn = re.search(r"Seed: (\w+)", run("pregens", "--game", "tiny", "--count", 1).stdout)[1]
    assert len(list(Path("build").iterdir())) == 5
    assert Path(f"build/tiny-pregens-{drawn}.pdf").exists()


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


def test_a_party_called_book_does_not_replace_the_book():
    run("book", "--game", tiny())
    for name in ("book", "party", "packet"):
        write_files(".", {f"{name}.yaml": "game: tiny\ncharacters: [{name: Ada}]"})
        assert "replacing" not in run("sheet", f"{name}.yaml").stdout
    assert "replacing" not in run("sheet", "party.yaml", "--packet").stdout
    assert {"tiny-book.pdf", "tiny-party-book.pdf", "tiny-party.pdf"} < {file.name for file in Path("build").iterdir()}


@pytest.mark.parametrize("command", ["book -o x.png", "book -o x.png --force", "pregens --format json -o x.pdf"])
def test_a_name_that_says_another_kind_of_file_is_refused(command):
    assert "End it in" in run(*command.split(), "--game", tiny(), status=1).stderr
    assert list(Path().iterdir()) == [Path("tiny")]


def test_the_ending_decides_the_format():
    run("pregens", "--game", tiny(), "-o", "a.json")
    assert Path("a.json").read_text().startswith("{")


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


def in_a_shell(line, **environment):
    line = line.replace("publish ", f"{sys.executable} -m publisher ")
    result = subprocess.run(
        line, shell=True, capture_output=True, env=os.environ | {"PYTHONPATH": str(ROOT)} | environment
    )
    assert b"Traceback" not in result.stderr and b"Exception ignored" not in result.stderr
    return result


def test_standard_output_by_another_name_carries_only_the_file():
    expected = run("sheet", "--game", tiny(), "-o", "-").stdout_bytes
    assert in_a_shell("publish sheet --game tiny -o /dev/stdout").stdout == expected
    in_a_shell("publish sheet --game tiny -o /dev/stdout > a.pdf")
    assert Path("a.pdf").read_bytes() == expected


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no /dev/full")
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("publish games --game tiny > /dev/full", b"No space"),
        ("publish sheet --game tiny -o - > /dev/full", b"No space"),
        ("publish --help > /dev/full", b"No space"),
        ("publish sheet --game tiny -o - >&-", b"closed"),
        ("mkdir gone && cd gone && rmdir ../gone && publish book", b"no longer exists"),
    ],
)
def test_trouble_with_the_surroundings_is_a_message(line, words):
    tiny()
    result = in_a_shell(line)
    assert (result.returncode, words in result.stderr) == (1, True)


def test_a_console_without_a_letter_shows_the_nearest():
    packet = 'roster: {columns: [{id: luck, head: Luck, text: "{{ 0 - 3 }}"}]}'
    tiny(more={"packet.yaml": packet})
    said = in_a_shell("publish pregens --game tiny --count 1 --set name=Trần", PYTHONIOENCODING="cp1252").stdout
    assert re.search(rb"Tran +-3", said)


def test_stars_and_question_marks_are_not_expanded_on_windows(monkeypatch):
    from publisher import cli

    seen = {}
    monkeypatch.setattr(cli, "publish", lambda **settings: seen.update(settings))
    monkeypatch.setattr(cli, "gc", type("Untouched", (), {"disable": int, "freeze": int}))
    cli.main()
    assert seen["windows_expand_args"] is False


def test_pyyaml_without_its_c_parser_gives_the_same():
    start = "import yaml; del yaml.CBaseLoader, yaml.CSafeDumper; from publisher.cli import main; main()"
    saved = characters("--game", tiny(), "--save", "party.yaml", "--level", 1)
    result = in_a_shell(f"{sys.executable} -c '{start}' sheet party.yaml --level 2 --save party.yaml -o a.json")
    assert result.returncode == 0
    assert characters("party.yaml", command="sheet") == [one | {"level": 2} for one in saved]


def test_a_folder_named_in_decomposed_unicode():
    folder = tiny(folder=unicodedata.normalize("NFD", "Café"))
    saved = characters("--game", folder, "--save", "party.yaml")
    assert characters("party.yaml", command="sheet") == saved
    write_files("hack", {"game.yaml": "extends: ../Café"})
    assert (publisher.load_game(folder).id, publisher.load_game("hack").title) == ("café", "Tiny")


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


@pytest.mark.parametrize(
    "command",
    [
        "odds --count 9",
        "odds --count 9 --format json",
        "odds thing --count 9",
        "pregens --format json",
        "pregens --save - -o out.pdf",
        "pregens",
        "roll boons",
        "roll boons --format json",
        "roll thing",
        "roll thing --format json",
        "roll 3d6 --format json",
    ],
)
def test_no_text_has_hidden_characters(command):
    steps = "{pick: boon, from: tables.boons}\n{let: span, be: \"plural(2, 'turn')\"}"
    own_steps = steps.replace("\n", ", ")
    thing = f"thing: {{steps: [{own_steps}], block: {{text: '{{{{ boon }}}} for {{{{ span }}}}'}}}}"
    game = small_game(steps, 'boons: ["**Dragon\xadfire**, 10&nbsp;ft"]', generators=thing)
    text = run(*command.split(), "--game", game).stdout
    text = text.replace("\xa0", " ") if "--save" in command else text  # a saved row is spelt as its table has it
    assert text.endswith("\n")
    assert all(line.isprintable() and line == line.rstrip() for line in text.split("\n")), ascii(text)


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
