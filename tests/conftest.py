import gc
import shutil
import tempfile
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings
from jinja2 import Environment

from publisher import shipped
from publisher.api import games
from publisher.errors import Problems
from publisher.game.yaml.nodes import mapping, sequence
from publisher.game.yaml.reader import YamlReader
from tests.support import need

QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SLOW_FILES = ("browser.py", "test_editions.py", "test_sheets.py", "test_books.py")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As the command does, since typesetting makes millions of objects and few cycles."""
    gc.freeze()
    gc.set_threshold(200_000, 10, 10)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.validator)
    # Files go to the workers in this order, so that no slow one is left to run alone at the end.
    items.sort(key=lambda item: not (item.path.name.endswith(SLOW_FILES) or item.path.parent.name == "pdf"))


@pytest.fixture
def tmp_path(tmp_path_factory):
    """Stands in for pytest's, which lists every earlier test's folder to number the next."""
    return Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def drawn_seeds_repeat(monkeypatch):
    """A test that gives no --seed still meets the same characters every time."""
    monkeypatch.setattr("publisher.engine.rng.os", SimpleNamespace(urandom=Random(0).randbytes))


@pytest.fixture(scope="session")
def shipped_games_read_once():
    """Hundreds of commands start by reading one, and a game never changes."""
    read_game, known = games.read_game, {}

    def read(source, problems, parse):
        if not (isinstance(source, Path) and source.parent == shipped.GAMES):
            return read_game(source, problems, parse)
        if source not in known:
            known[source] = read_game(source, problems, parse)
        return known[source]

    return read


@pytest.fixture(autouse=True)
def quick_loading(monkeypatch, shipped_games_read_once):
    monkeypatch.setattr(games, "read_game", shipped_games_read_once)


@pytest.fixture(scope="session", autouse=True)
def templates_compiled_once():
    """Every web page and e-book would compile the same few."""
    compile_template, compiled = Environment.compile, {}

    def remembered(environment, source, name=None, filename=None, *more, **named):
        if filename is None or not Path(filename).is_relative_to(shipped.TEMPLATES):
            return compile_template(environment, source, name, filename, *more, **named)
        if filename not in compiled:
            compiled[filename] = compile_template(environment, source, name, filename, *more, **named)
        return compiled[filename]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Environment, "compile", remembered)
        yield


def copied(node):
    """Returns parsed YAML with lists and mappings of its own, since loading changes them."""
    if isinstance(node, dict):
        return mapping({key: copied(value) for key, value in node.items()}, node.place)
    return sequence(map(copied, node), node.place) if isinstance(node, list) else node


@pytest.fixture(scope="session", autouse=True)
def shipped_files_parsed_once():
    """Every game reads a shipped theme and every hack a shipped game. What was parsed still counts against limits."""
    parse, parsed = YamlReader.parse, {}

    def remembered(reader, data, place):
        if not (place.file.is_relative_to(shipped.TEMPLATES) or place.file.is_relative_to(shipped.GAMES)):
            return parse(reader, data, place)
        if place not in parsed:
            alone = YamlReader(Problems())
            parsed[place] = parse(alone, data, place), alone
        root, alone = parsed[place]
        reader.values_read += alone.values_read
        reader.characters_read += alone.characters_read
        return parse(reader, data, place) if alone.problems or reader.is_spent else copied(root)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(YamlReader, "parse", remembered)
        yield


@pytest.fixture(scope="module")
def browser():
    program = need(
        next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None), "Chromium"
    )
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_BROWSER)
