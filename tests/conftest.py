import gc
import shutil
import tempfile
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from tests.shared_work import nothing_shared, work_shared  # noqa: F401
from tests.support import need

QUIET_BROWSER = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
SLOW_FILES = ("browser.py", "test_editions.py", "test_sheets.py", "test_books.py")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.validator)
    # Files go to the workers in this order, so that no slow one is left to run alone at the end.
    items.sort(key=lambda item: not (item.path.name.endswith(SLOW_FILES) or item.path.parent.name == "pdf"))


@pytest.fixture(scope="module", autouse=True)
def old_objects_frozen():
    """The garbage collector would otherwise go through all that earlier files left, again and again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def garbage_collected_seldom():
    """Typesetting makes millions of objects and few cycles. This is set for each test, since commands change it."""
    gc.enable()
    gc.set_threshold(200_000, 10, 10)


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


@pytest.fixture
def few_trials(monkeypatch):
    """`check` rolls only a few characters, in one process, for a test of something that no rare character decides."""
    monkeypatch.setattr("publisher.parallel._may_fork", lambda: False)
    monkeypatch.setattr("publisher.build.trials._FIRST_TRIAL_SIZE", 4)
    monkeypatch.setattr("publisher.build.trials._TRIAL_SIZE", 4)


@pytest.fixture(scope="module")
def browser():
    program = need(
        next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None), "Chromium"
    )
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_BROWSER)
