"""A convention and a campaign, played with the commands and the lines that the GM's guide gives."""

import copy
import re
import shlex
from pathlib import Path

from tests import pages
from tests.engine import ddd_rules
from tests.engine.ddd_rules import ids
from tests.engine.growth_checks import check_grown
from tests.export.pdf.viewers import fill_in_pdfium
from tests.support import ROOT, characters, run

GUIDE = (ROOT / "docs/gm-guide.md").read_text(encoding="utf-8")
FILE = Path("party.yaml")


def steps(heading):
    section = re.search(rf"\n#+ {heading}.*?(?=\n##)", GUIDE, re.DOTALL)[0]
    blocks = re.findall(r"```(\w+)\n(.*?)```", section, re.DOTALL)
    return [block_text for kind, block in blocks for block_text in ([block] if kind == "yaml" else block.splitlines())]


def follow(*own_steps):
    """What the terminal said."""
    messages = ""
    for step in own_steps:
        if step.startswith("publish "):
            messages += run(*shlex.split(step)[1:]).output
        else:
            type_in(step)
    return " ".join(messages.split())


def type_in(block):
    """The guide's comment goes in too, to see that it stays."""
    number, entries = re.match(r"  # number (\d+)", block)[1], FILE.read_text().split("\n\n")
    at = next(at for at, entry in enumerate(entries) if f"  number: {number}\n" in entry)
    entry = entries[at].rstrip("\n")
    for line in block.splitlines():
        key, _, more = line.partition(": […")
        if more:
            entry, count = re.subn(rf"(?m)^({key}: \[.*)\]$", rf"\1{more}", entry)
            assert count == 1
        elif "xp: 520" in line:  # the one line that the guide says to change
            entry, count = re.subn(r"(?m)^  xp: \d+$", line, entry)
            assert count == 1
        else:
            entry += f"\n{line}"
    entries[at] = entry + "\n" * (at == len(entries) - 1)
    FILE.write_text("\n\n".join(entries))


def people(file=FILE):
    return {person["number"]: person for person in characters(file, command="sheet")}


def check_party(members):
    gear = {item for person in members for item in ids(person["gear"])}
    assert {"light_source", "fire_source", "rope"} <= gear
    assert any("cure_wounds" in ids(person["spells"]) or person["skills"]["medicine"] >= 3 for person in members)
    for person in members:
        assert any(person["bond"].startswith(other["name"]) for other in members if other is not person)


def test_three_tables_at_a_convention():
    follow(*steps("Three tables"))
    before, packet = people("con.yaml"), pages.texts(Path("build/ddd-pregens-harbour-packet.pdf"))
    for table, first in enumerate((1, 7, 13), 1):
        check_party(members := [before[number] for number in range(first, first + 6)])
        (roster,) = [page for page in packet if f"roster · table {table}" in page.lower()]
        assert [person["name"] in roster for person in before.values()] == [
            person in members for person in before.values()
        ]

    follow(*steps("On the day"))
    after = people("con.yaml")
    for person in after.values():
        ddd_rules.check_legal(person), ddd_rules.check_picks(person), ddd_rules.check_table_ready(person)
    check_party([after[number] for number in (1, 2, 3, 4, 5, 6, 19)])
    old, new = before.pop(4)["name"], after[4]["name"]
    assert old != new and len({person["name"] for person in after.values()}) == 19
    assert all(after[at] == person | {"bond": person["bond"].replace(old, new)} for at, person in before.items())
    for number in (4, 19, 9):
        (sheet,) = pages.texts(Path(f"build/ddd-party-con-no{number}.pdf"))
        assert after[number]["name"] in sheet and "harbour con" in sheet.lower()
    again = re.search(r"`publish pregens (--seed harbour --only 9.*?)`", GUIDE)[1]
    assert characters(*again.split()) == [after[9]]


def without_gifts(person):
    """As the rules alone would have them. What each gift is worth is stated here, and not read from the file."""
    person = copy.deepcopy(person) | {"xp": ddd_rules.XP[person["level"] - 1]}
    for name, load in (("Gold idol", 2), ("Silver key", 0), ("Dawnbringer", 1), ("Wall of thorns", 0)):
        person["load"] -= load * any(item["name"] == name for item in person["gear"])
        for key in ("gear", "attacks", "spells"):
            person[key] = [item for item in person[key] if item["name"] != name]
    if person.pop("adjusted_for", None):
        person["ac"], person["flesh"] = person["ac"] - 1, person["flesh"] + 1
    return person


def check_sword(person):
    sword, strength = (
        next(item for item in person["attacks"] if item["name"] == "Dawnbringer"),
        person["mods"]["strength"],
    )
    assert sword["to_hit"] == strength + 1 + person["level"] * ("fighter" in ids(person["classes"]))
    assert sword["damage"] == f"d8{strength + 1:+}".removesuffix("+0")


def test_six_evenings_of_a_campaign():
    nights, texts = [], []

    def evening(*own_steps):
        messages = follow(*own_steps)
        nights.append(people()), texts.append(FILE.read_text())
        for one in nights[-1].values():
            ddd_rules.check_legal(without_gifts(one))
        return messages

    def changed():
        old, new = nights[-2:]
        differing = {at: {key for key in new[at] if new[at][key] != old[at].get(key)} for at in old.keys() & new.keys()}
        return {at: keys for at, keys in differing.items() if keys}

    def check_level(level):
        for at, one in nights[-1].items():
            was = nights[-2][at]
            check_grown(without_gifts(was), without_gifts(one))
            assert one["level"] == level and all(one.get(key) == was.get(key) for key in ("coins", "notes", "bond"))
        check_sword(nights[-1][2])

    evening(*steps("Evening 1"))
    check_party(list(nights[0].values()))

    assert "240 XP is enough for level 2" in evening(*steps("Evening 2"))
    assert changed() == {1: {"player", "xp", "coins", "notes", "gear", "load"}}

    messages = evening(*steps("Evening 3"))
    check_level(2)
    assert all(f"grit {nights[1][at]['grit']} → {one['grit']}" in messages for at, one in nights[2].items())
    assert "Wall of thorns" in [spell["name"] for spell in nights[2][3]["spells"]]

    send, take_back = steps("Evening 4")
    follow(send)
    typed = {"c1_xp_1": "460", "c1_coins_1": "130", "c1_gear_name_1": "Silver key", "c1_ac_1": "25"}
    Path("sam.pdf").write_bytes(fill_in_pdfium(Path("sam.pdf").read_bytes(), typed))
    messages = evening(take_back)
    assert "AC “25”" in messages and "460 XP is enough for level 3" in messages
    assert changed() == {1: {"xp", "coins", "gear"}} and nights[3][1]["coins"] == 130

    evening(*steps("Evening 5"))
    assert changed() == {2: {"ac", "flesh", "adjusted_for", "features"}}
    assert f"AC {nights[4][2]['ac'] + 2}" in str(nights[4][2]["features"]), "the defensive stance follows"
    assert list(nights[4]) == [1, 2, 3, 5] and nights[4][5]["level"] == 2

    assert "so the sheet prints that" not in evening(*steps("Evening 6"))
    check_level(3)
    assert nights[5][1]["xp"] == 520
    assert len({text.split("\n\n")[4] for text in texts[4:]}) == 1, "the dead do not grow"
    growing = re.compile(r"  (level|saved at level|xp|grit_rolls|expert_points|spells|spell_details):")
    assert all(growing.match(line) for line in set(texts[4].splitlines()) ^ set(texts[5].splitlines()))
    assert texts[5].count("  # number ") == 6


def edited(old, new):
    """Changes the party file as a text editor would, prints it with `--save`, and returns everyone by number."""
    text, count = re.subn(old, new, FILE.read_text(encoding="utf-8"), count=1)
    assert count
    FILE.write_text(text, encoding="utf-8")
    run("sheet", FILE, "--save", FILE, "--format", "json")
    return people()


def test_the_other_things_that_a_gm_may_want():
    run(*shlex.split(steps("Evening 1")[0])[1:], "--format", "json")
    first = people()
    now = edited(r"(?s)level: 1(.*?grit_rolls: \[\d+)", r"level: 2\1, 5")
    assert now[1]["grit_rolls"] == [*first[1]["grit_rolls"], 5] and [now[2], now[3]] == [first[2], first[3]]
    assert edited(r"spells: \[.*\]", "spells: []")[3]["spells"] == []
    assert len(edited("number: 3\n  level: 1", "number: 3\n  level: 2")[3]["spells"]) == 1
    ilse = edited(r"\Z", "- name: Ilse\n  class: survivor\n")[5]
    assert (ilse["name"], ids(ilse["classes"])) == ("Ilse", ["survivor"])
    assert 2 not in edited("  number: 2\n", "  number: 2\n  out of play: retired\n")
    assert edited("  out of play: retired\n", "")[2] == first[2]
    assert edited("  look: .*\n", "")[1]["look"] in FILE.read_text(encoding="utf-8")
    before = FILE.read_bytes()
    run("sheet", FILE, "--level", 5, "--format", "json")
    run("sheet", FILE, "--level", 1, "--save", FILE, "--format", "json")
    assert FILE.read_bytes() == before
