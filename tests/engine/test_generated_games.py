"""What must hold of saving and growing in any game."""

import copy
import json
import os
from pathlib import Path
from random import Random

import pytest
import yaml

import publisher
from tests.engine.generated_games import TOP, generated_game

FILE = Path("party.yaml")
GAMES = range(int(os.environ.get("PUBLISH_TEST_GAMES", "6")))
COUNT = 4

pytestmark = pytest.mark.more_in_ci


def people(party):
    return json.loads(publisher.render_sheets(party, format="json").data)["characters"]


def save(party):
    FILE.write_bytes(publisher.party_file(party, ".").data)


def reopened(game, entries, **more):
    FILE.write_text(yaml.dump({"format": 2, "seed": "s", "characters": entries}, Dumper=yaml.CSafeDumper))
    return publisher.open_party(FILE, game, **more)


def compose_entries(party):
    return yaml.load(publisher.party_file(party).data, yaml.CSafeLoader)["characters"]


@pytest.fixture(scope="module", params=GAMES)
def rolled(request, tmp_path_factory):
    """A game, its pregens at each level, and its seed. A preference that cannot be met fails `check` too."""
    for seed in range(request.param * 100, request.param * 100 + 100):
        game = publisher.load_game(generated_game(seed, tmp_path_factory.mktemp("made-up") / "game"))
        try:
            parties = {level: publisher.roll(game, COUNT, seed="s", level=level) for level in range(1, TOP + 1)}
        except publisher.UserError as error:
            assert "was not met" in str(error)
        else:
            return game, parties, seed
    raise AssertionError("No game could be rolled.")


@pytest.fixture
def made_up(rolled):
    """The game and its pregens, with fresh dice for the test."""
    game, parties, seed = rolled
    return game, parties, Random(seed)


def test_a_save_is_the_pregens_of_its_own_level_and_of_every_higher_one(made_up):
    game, parties, _ = made_up
    expected = {level: people(party) for level, party in parties.items()}
    for saved_at, party in parties.items():
        save(party)
        assert publisher.unsaved(publisher.open_party(FILE, game)) == {}
        for level in range(saved_at, TOP + 1):
            assert people(publisher.open_party(FILE, game, level=level)) == expected[level], (saved_at, level)


def test_saving_at_every_level_on_the_way_changes_nothing(made_up):
    game, parties, _ = made_up
    save(parties[1])
    for level in range(2, TOP + 1):
        save(publisher.open_party(FILE, game, level=level))
        saved, opened = FILE.read_bytes(), publisher.open_party(FILE, game)
        assert people(opened) == people(parties[level]), level
        assert publisher.party_file(opened, ".").data == saved


def test_a_save_printed_younger_is_the_pregens_of_that_level(made_up):
    game, parties, _ = made_up
    recipe = (game.folder / "character.yaml").read_text()
    save(parties[TOP])
    for level in range(1, TOP):
        younger = people(publisher.open_party(FILE, game, level=level))
        assert [person["level"] for person in younger] == [level] * COUNT
        # The file does not hold what a rule made a level roll again, or what has since been outgrown.
        if not any(words in recipe for words in ("prefer", "level < 3", '% 2"', "4 - level", "budget", "x in s")):
            assert younger == people(parties[level]), level


def test_what_is_done_to_one_character_changes_no_other(made_up):
    game, parties, dice = made_up
    entries = [*compose_entries(parties[2]), {"name": "Ilse"}, {"name": "Bob", "level": 3}]
    del entries[1][dice.choice([key for key in entries[1] if key == "name" or key[1:].isdigit()])]

    def by_name(changed):
        try:
            opened = reopened(game, changed, level=4)
        except publisher.UserError:  # what was left does not fit what was rolled in its place
            return None
        return {
            entry.get("number") or entry["name"]: person | {"number": 0}
            for entry, person in zip(changed, people(opened), strict=True)
        }

    if (before := by_name(entries)) is None:
        entries[1] = compose_entries(parties[2])[1]
        before = by_name(entries)
    shuffled = dice.sample(entries, len(entries))
    for changed in (
        shuffled,
        shuffled[2:],
        [{"name": "Newcomer"}, *entries],
        [entries[0] | {"name": "Zed"}, *entries[1:]],
    ):
        after = by_name(changed)
        assert {key: after[key] for key in before.keys() & after.keys() - {1}} == {
            key: before[key] for key in before.keys() & after.keys() - {1}
        }


def test_editing_one_saved_choice_changes_no_other(made_up):
    game, parties, dice = made_up
    entry, other, *_ = compose_entries(parties[3])
    for key in (key for key in entry if key in other and (key == "name" or key[1:].isdigit())):
        edited = copy.deepcopy(entry) | {key: other[key]}
        if isinstance(entry[key], list) and entry[key] and dice.random() < 0.5:
            edited[key] = entry[key][1:]
        try:
            opened = reopened(game, [edited])
        except publisher.UserError as error:  # refused, at a line, is not changed
            assert all(problem.place for problem in error.problems)
            continue
        (after,) = compose_entries(opened)
        values, earlier = opened.characters[0].names, parties[3].characters[0].names
        for name in (name for name in entry if name != key and name[1:].isdigit()):
            assert _holds(after[name], entry[name]), (key, name)
            if not publisher.unsaved(opened) and not opened.warnings and not isinstance(entry[name], dict):
                assert str(values[name]) == str(earlier[name]) or isinstance(entry[name], list | float), (key, name)


def _holds(after, before):
    """An edit may call for more of something, and never takes any away."""
    if isinstance(before, dict):
        return all(_holds(after[key], part) for key, part in before.items())
    return after[: len(before)] == before if isinstance(before, list) else after == before
