"""Which of a map's keys the players get, and how rooms are numbered in both editions."""

import pytest

from publisher import UserError, load_game
from tests.build.test_map_keys import ART, Composed, keyed
from tests.support import write_files

ROOMS = ["Gate", "Vault", "Well"]
SECRET_VAULT = ["Gate", "Vault {.secret}", "Well"]


def editions(text, files=()):
    game = load_game(write_files("fen", {"fen.md": f"# Fen\n\n{text}", **ART, **dict(files)}))
    return Composed(game), Composed(game.for_players())


def with_key(key, headings):
    return keyed(["Gate at 1, 1", key, "Well at 3, 3"], headings)


@pytest.mark.parametrize("key", ["Vault at 2, 2 {.secret}", "[Vault]{.secret} at 2, 2", "[Vault at 2, 2]{.secret}"])
def test_a_room_whose_only_key_is_secret_is_counted_last_and_only_for_the_gm(key):
    gm, players = editions(with_key(key, ROOMS))
    assert (gm.titles, gm.labels, gm.warnings) == (["1. Gate", "3. Vault", "2. Well"], ["1", "3", "2"], [])
    assert (players.titles, players.labels, players.warnings) == (["1. Gate", "Vault", "2. Well"], ["1", "2"], [])


@pytest.mark.parametrize(
    "text",
    [
        with_key("Vault at 2, 2", SECRET_VAULT),
        with_key("[](#vault) at 2, 2", SECRET_VAULT),
        with_key("Vault at 2, 2", ["Gate", "Below {.secret .unnumbered}\n\n### Vault", "Well"]),
        with_key("Vault at 2, 2", ["Gate\n\n::: secret\n::: panel Vault\nGold.\n:::\n:::", "Well"]),
    ],
)
def test_the_key_to_a_secret_room_is_secret(text):
    gm, players = editions(text)
    assert [(key.label, key.is_secret) for key in gm.keys] == [("1", False), ("3", True), ("2", False)]
    assert (players.labels, players.warnings, gm.warnings) == (["1", "2"], [], [])
    assert "vault" not in players.paragraphs.lower()


def test_a_room_in_a_secret_file_is_secret():
    gm, players = editions(
        with_key("Vault at 2, 2", ["Gate", "Well"]), {"a.md": "---\nsecret: yes\n---\n# Vault\n\nGold."}
    )
    assert [(key.label, key.is_secret) for key in gm.keys] == [("1", False), ("3", True), ("2", False)]
    assert players.labels == ["1", "2"]


@pytest.mark.parametrize(
    "secret_map",
    ["![](map.svg){.secret}", "![](map.svg) ![](map.svg){.secret}", "::: secret\n![](map.svg)\n:::"],
)
def test_the_keys_of_a_secret_map_go_with_it(secret_map):
    secret_keys = '- Vault at 2, 2\n- Well at 3, 3\n- "Trap" at 4, 4'
    gm, players = editions(f"{secret_map}\n\n{secret_keys}\n\n" + keyed(["Gate at 1, 1", "Well at 3, 3"], SECRET_VAULT))
    assert (gm.labels, gm.warnings) == (["3", "2", "Trap", "1", "2"], [])
    assert (players.labels, players.warnings, "Trap" in players.paragraphs) == (["1", "2"], [], False)


@pytest.mark.parametrize("key", ["Valut at 2, 2", "Valut near 2"])
def test_a_mistyped_key_is_kept_from_the_players(key):
    gm, players = editions(with_key(key, SECRET_VAULT))
    assert ("Valut" in gm.paragraphs, "Valut" in players.paragraphs) == (True, False)


def test_a_key_to_a_secret_room_with_a_public_namesake_is_warned_of_and_refused():
    text = keyed(["Vault at 2, 2"], ["Vault {.secret}", "Town {.unnumbered}\n\n### Vault"])
    game = load_game(write_files("fen", {"fen.md": f"# Fen\n\n{text}", **ART}))
    assert Composed(game).warnings == ["The key “Vault” is for a secret room, but a public one has the same name."]
    with pytest.raises(UserError, match="same name"):
        Composed(game.for_players())


def test_a_reference_gives_players_the_title_of_a_room_that_has_no_number_for_them():
    gm, players = editions(with_key("Vault at 2, 2 {.secret}", ROOMS) + "See [the #](#vault).")
    assert (gm.references, players.references) == (["the 3"], ["the Vault"])


def test_yaml_has_secret_keys_rooms_and_maps():
    chapter = """title: Barrow
sections:
  - text: "![](map.svg)"
    keys:
      - {room: Vault, at: [1, 1]}
      - {room: Pit, at: [2, 2], secret: yes}
      - {room: Gate, at: [3, 3]}
      - {label: "[Trap]{.secret}", at: [4, 4]}
  - {text: "![](map.svg) ![](map.svg){.secret}", keys: [{label: Snare, at: [1, 1]}]}
  - {title: Vault, secret: yes, text: Gold.}
  - {title: Pit, text: Deep.}
  - {title: Gate, text: Mud.}
"""
    game = load_game(write_files("fen", {"game.yaml": "title: Fen", "book/barrow.yaml": chapter, **ART}))
    gm, players = Composed(game), Composed(game.for_players())
    assert [(key.label, key.is_secret) for key in gm.keys[:3]] == [("2", True), ("3", True), ("1", False)]
    assert (players.labels, players.titles, players.warnings) == (["1"], ["Barrow", "Pit", "1. Gate"], [])
