from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def drawn_seeds_repeat(monkeypatch):
    """A test that gives no --seed still meets the same characters every time."""
    monkeypatch.setattr("publisher.engine.rolling.os", SimpleNamespace(urandom=Random(0).randbytes))
