"""The shapes that docs/export.md and docs/api.md promise, and the defaults and names of docs/commands.md."""

import json
import re
from pathlib import Path

import pytest

import publisher
from tests.engine import ddd_rules
from tests.engine.small_games import ids, rolled, saved, small_game, write_party
from tests.support import ROOT, characters, run

KINDS = {
    int: "number level ac xp coins flesh grit save load capacity unspent_points flesh_roll hp copper",
    str: "name look motive origin bond",
    bool: "inverted",
    dict: "stats mods rolled saves skills skill_points",
    list: "grit_rolls hp_rolls memorised",
}
LISTS_OF_ENTRIES = ("gear", "attacks", "classes", "features", "spells", "scars", "afflictions")
THINGS = """
pet:
  steps:
    - {roll: size, dice: d6}
    - {distinct: size}
    - {roll: luck, dice: d4}
    - {prefer: luck == 4, because: pets are lucky}
    - {pick: trick, from: tables.tricks}
    - {let: seen, be: "[title, number, seed, raw, options.tame, reach]"}
    - {let: words, be: trick.text}
names: {steps: [{let: made, be: yes}]}
chain: {steps: [{choose: left, be: 3}, {make: next, using: chain, when: left, with: {left: left - 1}}]}
"""


def things_game():
    manifest = "title: Small\nvalues: {reach: 7}\noptions: [{id: tame, name: Tame, text: Quiet.}]"
    return small_game(
        tables='tricks: [{name: Leap, text: "Leaps {{ level }} yards"}]', generators=THINGS, game=manifest
    )


@pytest.mark.parametrize("asked", ["--class=spellcaster --party=2 --option=complex-saves", "--game=minidnd --level=3"])
def test_each_key_of_a_shipped_game_has_its_kind(asked):
    data = json.loads(run("pregens", *asked.split(), "--seed=7", "--format=json").stdout)
    assert list(data) == ["format", "game", "seed", "options", "characters"] and (data["format"], data["seed"]) == (
        1,
        "7",
    )
    who = data["characters"][0]
    assert all(type(who[key]) is kind for kind, keys in KINDS.items() for key in keys.split() if key in who)
    for entry in (entry for key in LISTS_OF_ENTRIES for entry in who.get(key, [])):
        assert {type(entry[key]) for key in ("id", "name", "text")} == {str}
    assert all(
        type(attack["to_hit"]) is int and re.fullmatch(r"d\d+([+-]\d)?", attack["damage"]) for attack in who["attacks"]
    )
    assert not who.keys() & {"player", "loot", "notes", "adjusted_for"}


def test_what_a_character_lacks_is_null_or_left_out():
    (who,) = characters("--class=fighter", "--count=1")
    assert (who["source"], who["origin"], who["bond"], who["spells"], "saves" in who) == (None, None, None, [], False)


def test_the_odds_have_their_keys_and_the_shares_are_the_samples():
    steps = """{roll: x, dice: d4}
    {prefer: x > 1, because: no ones}
    {pick: kit, from: tables.kit, count: x}
    {let: code, be: "'c' ~ number"}"""
    game = small_game(steps, "kit: [{id: a, n: 1}, {id: b}, {id: c}, {id: d}]")
    report, people = publisher.odds(publisher.roll(publisher.load_game(game), 21, seed="s")), rolled(game, 21)
    (group,) = report.pop("classes").values()
    head = {"format": 1, "game": "small", "seed": "s", "options": [], "raw": False, "sample": 21}
    assert report == head | {"too_varied": ["code"]} and group["count"] == 21 and "code" not in group["entries"]
    rolls = [who["x"] for who in people]
    spread = {"lowest": 2, "mean": round(sum(rolls) / 21, 2), "highest": 4}
    assert (
        group["numbers"]["x"]
        == group["numbers"]["count(kit)"]
        == spread | {"counts": {str(n): rolls.count(n) for n in (2, 3, 4)}}
    )
    assert group["entries"]["kit"] == {
        key: round(sum(key in ids(who["kit"]) for who in people) / 21, 4) for key in "abcd"
    }
    assert group["rerolls"] == {"no ones": round(sum(who["x"] == 1 for who in rolled(game, 21, raw=True)) / 21, 4)}
    assert not publisher.odds(publisher.roll(publisher.load_game(game), 20, seed="s"))["too_varied"]


def test_nearly_everyone_is_not_shown_as_everyone():
    game = small_game("{let: x, be: \"'rare' if number == 1 else 'usual'\"}")
    assert "x: usual 99.8%, rare <1%" in run("odds", "--game", game, "--count=500").stdout


def test_a_generator_sees_its_names_and_obeys_set_option_raw_and_distinct():
    def pets(**more):
        return publisher.roll_on("pet", things_game(), count=6, seed="s", **more).results

    assert sorted(pet["size"] for pet in pets()) == [1, 2, 3, 4, 5, 6] and {pet["luck"] for pet in pets()} == {4}
    assert pets()[1]["seen"] == ["Small", 2, "s", False, False, 7] and pets()[0]["words"] == "Leaps ____ yards"
    assert pets(raw=True, options=["tame"])[0]["seen"][3:5] == [True, True]
    assert {pet["luck"] for pet in pets(raw=True)} != {4} and {pet["luck"] for pet in pets(choices={"luck": 2})} == {2}


def test_a_generator_comes_before_a_table_and_may_use_itself_twenty_deep():
    game = things_game()
    assert publisher.roll_on("names", game).results == [{"name": "Names", "made": True}]
    assert json.dumps(publisher.roll_on("chain", game, choices={"left": 20}).results).count('"left"') == 21
    with pytest.raises(publisher.UserError, match="more than 20 deep"):
        publisher.roll_on("chain", game, choices={"left": 21})


def test_the_types_have_what_the_page_lists():
    game = publisher.load_game(small_game())
    saved(game.folder)
    party = publisher.open_party("party.yaml")
    with pytest.raises(publisher.UserError) as caught:
        publisher.load_game(small_game("{let: x, be: y}"))
    samples = {
        "Game": game,
        "Party": party,
        "Character": party.characters[0],
        "Document": publisher.party_file(party),
        "Rolls": publisher.roll_on("d6", game),
        "Report": publisher.Report(game, None, 0, (), ()),
        "Problem": caught.value.problems[0],
    }
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    for name, sample in samples.items():
        listed = re.search(rf"(?m)^\| `{name}` \| (.*) \|$", page)[1]
        assert all(hasattr(sample, key) for key in re.findall(r"`(\w+)`", re.sub(r"\(.*\)", "", listed)))
    assert (samples["Problem"].place.line, party.file) == (3, Path("party.yaml").absolute())


@pytest.mark.parametrize("level", [range(2, 5), "2-4", "2–4"])
def test_a_range_of_levels_in_any_form(level):
    assert [who["level"] for who in rolled(small_game(), 4, level=level)] == [2, 4, 3, 2]


def test_default_counts_and_progress():
    game, calls = publisher.load_game(small_game()), []
    assert [len(publisher.roll(game, party=size).characters) for size in (None, 3)] == [6, 3]
    party = publisher.roll(game, 3, progress=calls.append)
    publisher.roll(game, 3, only=2, progress=calls.append)
    publisher.save((publisher.party_file(party), "party.yaml"))
    publisher.render_each(
        publisher.open_party("party.yaml", progress=calls.append), format="json", progress=calls.append
    )
    assert calls == [3, 3, 3, 1, *[3] * 6]
    assert json.loads(run("odds", "--game", game.folder, "--format=json").stdout)["sample"] == 2000


def test_save_says_where_each_file_went_and_what_was_there():
    party = publisher.roll(publisher.load_game(small_game()), 1, seed="s")
    data, file = publisher.render_sheets(party, format="json"), publisher.party_file(party)
    Path("empty.yaml").touch()
    written = publisher.save(data, (file, "empty.yaml"), folder="out") + publisher.save(data, folder="out")
    assert [(target.path.as_posix(), target.state) for target in written] == [
        ("out/small-pregens-s.json", "new"),
        ("empty.yaml", "empty"),
        ("out/small-pregens-s.json", "replaced"),
    ]
    with pytest.raises(publisher.UserError):
        publisher.save((data, "new.json"), (file, "empty.yaml"))
    assert not Path("new.json").exists()


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("sheet party.yaml --only 1 --level 2", "small-party-no1-level2.pdf"),
        ("sheet party.yaml --pieces tents,roster", "small-party-packet-roster-tents.pdf"),
        ("sheet party.yaml --up 4", "small-party-4up.pdf"),
        ("sheet party.yaml --each --format json", "small-party/01-Ann-Marie.json"),
        ("roll names --game small --seed 4 --format pdf", "rolls-names-4.pdf"),
    ],
)
def test_what_a_file_is_called(command, name):
    write_party(small_game(), "name: Ann Marie")
    run(*command.split())
    assert Path("build", name).is_file()


def test_coins_suit_the_level_and_a_light_comes_with_fire():
    for who in characters("--count=40", "--level=1-10", "--seed=coins"):
        assert who["coins"] == ddd_rules.XP[who["level"] - 1] * who["stats"]["charisma"] // 100
        assert "light_source" not in ids(who["gear"]) or "fire_source" in ids(who["gear"])


def test_a_party_of_three_has_all_that_it_needs():
    batch = characters("--count=48", "--party=3", "--seed=three")
    assert not any(ddd_rules.what_the_party_lacks(batch[start : start + 3]) for start in range(0, 48, 3))


def test_a_sample_of_up_to_a_thousand_is_the_batch_that_pregens_rolls():
    game = small_game()
    report = json.loads(run("odds", "--game", game, "--count=1000", "--seed=s", "--format=json").stdout)
    assert report == publisher.odds(publisher.roll(publisher.load_game(game), 1000, seed="s"))
