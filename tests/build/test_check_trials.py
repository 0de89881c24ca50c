"""`check` shares its trials between two cores, and draws only what can fail to be written."""

import os

import pytest
from PIL import Image

from publisher import parallel
from tests.game.tiny import problems, tiny
from tests.support import run


@pytest.fixture(params=[False, hasattr(os, "fork")], ids=["one core", "two cores"])
def either_way(request, monkeypatch):
    monkeypatch.setattr(parallel, "_may_fork", lambda: request.param)


def test_mistakes_of_the_first_trial_and_of_a_later_one_are_told_once_each(either_way):
    game = tiny(
        ("be: base + calling.armour", "be: base / (0 if options.grim else 1)"),
        ('value: "{{ health }}"', 'value: "{{ health / 0 }}"'),
    )
    found = problems("check", "--game", game)
    assert [place for place, _ in found] == ["character.yaml:11", "sheet.yaml:8"]
    assert all("divides by zero" in text for _, text in found)


def test_a_picture_that_only_a_later_trial_prints_is_still_decoded(few_trials, either_way):
    panel = "  - {id: scar, when: options.grim, picture: scar.png, description: A scar}\n"
    game = tiny(("  - id: notes\n", panel + "  - id: notes\n"))
    Image.effect_noise((200, 200), 50).convert("RGBA").save(file := game / "scar.png")
    run("check", "--game", game)
    file.write_bytes(file.read_bytes()[:2000])
    ((place, text),) = problems("check", "--game", game)
    assert place == "sheet.yaml:10" and "scar.png" in text
