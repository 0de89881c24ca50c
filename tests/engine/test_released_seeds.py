"""A seed gives the people that it gave in 0.2.0, whether they are rolled, saved, grown, added or replaced.

released-seeds.json holds what `fingerprints` gave under that release. It leaves out games whose odds were wrong then.
If a test fails, mend the program, never the file.
"""

import json
import zlib
from pathlib import Path

import pytest
import yaml

import publisher
from tests.engine.generated_games import generated_game
from tests.engine.small_games import small_game

FROZEN = json.loads(Path(__file__).with_name("released-seeds.json").read_bytes())
TABLES = """\
stats: [Arm, Wit, Eye]
looks: [Tall, Short, Grey, Bald, Lame, Thin, Loud]
trades: [{name: Smith, die: d8}, {name: Clerk, die: d4}, {name: Scout, die: d6}]
finds: [{id: coins, name: "{{ roll(d100) }} coins"}, {id: gems, name: "{{ roll(d20) }} gems"}, {id: key, name: Key}]
"""
STEPS = """{distinct: name}
{pick: class, from: tables.trades, deal: evenly}
{pick: look, from: tables.looks, deal: evenly}
{pick: pair, from: tables.looks, count: 2, deal: evenly}
{pick: badge, from: tables.looks, when: seat == 5}
{roll: health, dice: class.die + d4, times: level}
{roll: luck, dice: d4!, times: level}
{prefer: sum(health) % 4, because: fours are unlucky}
{roll: first, for_each: stat in tables.stats, dice: 3d6}
{swap: stats, among: first, favour: row == 'wit'}
{assign: knacks, values: [level, 1, 0], to: tables.stats}
{spend: points, points: level + 2, on: tables.stats, limit: 2, weight: "stats[row]"}
{pick: finds, from: tables.finds, count: 1 + level // 2}
{repeat: years, start: {age: 16}, add: {age: span}, until: age > 18 + 2 * level, steps: [{roll: span, dice: d4}]}
{make: pets, using: pet, count: level // 2}
{bond: friend}
{bond: rival, weight: row.stats.arm}
{someone: eldest, highest: row.age}
{someone: chosen}"""
PETS = "pet: {steps: [{pick: name, from: tables.names, deal: evenly}, {roll: size, dice: d6}]}"


def folder_of(case):
    if case != "party":
        return generated_game(int(case))
    folder = small_game(STEPS, TABLES, generators=PETS)
    (folder / "character.yaml").write_text((folder / "character.yaml").read_text() + "class_step: class\n")
    return folder


def parties(game):
    """Yields parties of one seed, each with a name."""
    yield "first level", publisher.roll(game, 7, seed="s", party=4)
    yield "raw", publisher.roll(game, 2, seed="s", level=2, raw=True)
    yield "grown", (party := publisher.roll(game, 4, seed="s", level="2-4", party=4))
    file = yaml.load(publisher.party_file(party).data, yaml.CSafeLoader)
    file["characters"] += [{"name": "Ilse", "level": 3}, {"rolled as": "new 4", "in party": 2}]
    Path("party.yaml").write_text(yaml.dump(file, Dumper=yaml.CSafeDumper, sort_keys=False))
    yield "opened higher", publisher.open_party("party.yaml", game, level=4)
    yield "opened lower", publisher.open_party("party.yaml", game, level=1)
    if game.id == "small":
        yield "newcomers", publisher.open_party("party.yaml", game, add=4, reroll=2)


def fingerprints(case):
    found = {}
    for name, party in parties(publisher.load_game(folder_of(case))):
        people = json.loads(publisher.render_sheets(party, format="json").data)["characters"]
        reported = [people, party.news, publisher.gains(party), publisher.unsaved(party)]
        found[name] = f"{zlib.crc32(json.dumps(reported, sort_keys=True).encode()):08x}"
    return found


@pytest.mark.parametrize("case", FROZEN)
def test_the_same_people(case):
    assert fingerprints(case) == FROZEN[case]
