"""D,D&D's rules, stated apart from `content/` so that a slip in either one shows."""

import re
from itertools import product

STATS = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
OPTIONS = ("multiclass", "complex-saves", "bleeding-out", "horrible-wounds", "switching-class")
XP = (0, 200, 400, 800, 1600, 3200, 6400, 12800, 25600, 51200)
# Hit die, save, gear picks, base capacity.
CLASSES = {"fighter": (8, 16, 5, 6), "expert": (6, 16, 6, 5), "survivor": (10, 11, 5, 5), "spellcaster": (4, 16, 5, 5)}
SKILLS = {
    "alertness": "wisdom",
    "athletics": "strength",
    "charm": "charisma",
    "medicine": "intelligence",
    "stealth": "dexterity",
    "technology": "intelligence",
    "translation": "intelligence",
}
TOOLS = {"craft_tools": "technology", "healing_kit": "medicine", "camouflage": "stealth"}
ARMOUR = {"light_armour": 12, "medium_armour": 14, "heavy_armour": 16}
MELEE = {"light_weapon": 6, "hand_weapon": 8, "two_handed_weapon": 10, "polearm": 8, "unarmed": 4}
RANGED = {"thrown_weapon": 6, "heavy_ranged_weapon": 10, "simple_ranged_weapon": 8}
LOADS = (
    dict.fromkeys(["light_weapon", "light_armour", "fire_source", "writing_tools", "nice_clothes"], 0)
    | dict.fromkeys(["hand_weapon", "two_handed_weapon", "polearm", *RANGED, "ammunition", "medium_armour"], 1)
    | dict.fromkeys(["shield", "light_source", "rope", "holy_symbol", "pitons", "poison", *TOOLS], 1)
    | {"oil": 1, "ten_foot_pole": 1, "heavy_armour": 2}
)
SHOTS = {
    "crossbow|arbalest": "bolts|quarrels",
    "bow": "arrows",
    "sling": "pebbles|sling",
    "musket|pistol|blunderbuss": "powder|cartridges",
}
SOURCES = {"inner_power": 1, "faith": 2, "occult": 3}
# What each spell's text must say at level L.
SPELLS = {
    "cure_wounds": r"d6\+{L}\b.*flesh first",
    "magic_attack": r"d6\+{L} [a-z]+ damage.*no save",
    "invisibility": r"\b{L} turn{s}\b",
    "unseen_servant": r"\b{L} turn{s}\b",
    "animate_dead": r"1 HD zombie.*\b{L} at once",
    "dispel_magic": r"one magical effect",
    "fortune_telling": r"one time in ten",
    "new_ability": r"(water breathing|fire immunity|wall walking|dark sight).*\b{L} turn{s}\b",
    "cure_sickness": r"disease or poison",
    "command": r"two words",
    "illusions": r"\b{L} turn{s}\b",
    "sleep": r"\b{L} target{s}\b",
}


def ids(entries):
    return [entry["id"] for entry in entries]


def modifier(score):
    return -3 + sum(score >= step for step in (4, 6, 9, 13, 16, 18))


def check_dice(who):
    """The scores are as the dice gave them, which a GM's edit need not be."""
    rolled = who["rolled"]
    assert all(3 <= rolled[stat] <= 18 for stat in STATS)
    assert who["inverted"] is (sum(map(modifier, rolled.values())) < 0)
    assert who["stats"] == {stat: 21 - rolled[stat] if who["inverted"] else rolled[stat] for stat in STATS}


def check_legal(who, options=()):
    level, classes, gear = who["level"], ids(who["classes"]), ids(who["gear"])
    dice, saves, _, capacities = zip(*(CLASSES[class_id] for class_id in classes), strict=True)
    assert len(set(classes)) == len(classes) <= 1 + ("multiclass" in options)
    assert tuple(who["stats"]) == STATS
    mods = {stat: modifier(score) for stat, score in who["stats"].items()}
    assert who["mods"] == mods
    assert who["xp"] == XP[level - 1] * len(classes)

    first, *later = who["grit_rolls"]
    assert len(later) == level - 1
    assert all(1 <= roll <= max(dice) for roll in (who["flesh_roll"], first, *later))
    assert who["flesh"] == max(1, who["flesh_roll"] + mods["constitution"])
    assert who["grit"] == max(1, first + mods["constitution"]) + sum(later)

    by_stat = {stat: min(saves) - mods[stat] - (level - 1) for stat in STATS}
    assert who["save"] == by_stat["constitution"]
    assert who.get("saves") == (by_stat if "complex-saves" in options else None)

    assert who["load"] == sum(LOADS[item] for item in gear)
    assert who["capacity"] == max(capacities) + mods["strength"]
    assert who["ac"] == max(10, *(ARMOUR.get(item, 0) for item in gear)) + mods["dexterity"] + ("shield" in gear)

    assert sorted(ids(who["attacks"])) == sorted(item for item in [*gear, "unarmed"] if item in MELEE | RANGED)
    for attack in who["attacks"]:
        weapon = attack["id"]
        assert attack["to_hit"] == mods["strength" if weapon in MELEE else "dexterity"] + level * ("fighter" in classes)
        bonus = 0 if weapon == "heavy_ranged_weapon" else mods["strength"]
        assert attack["damage"] == f"d{(MELEE | RANGED)[weapon]}" + (f"{bonus:+}" if bonus else "")

    for skill in SKILLS:
        tool = any(TOOLS.get(item) == skill for item in gear)
        assert who["skills"][skill] == max(0, min(6, untooled(who, skill) + tool))
    assert list(placements(who)), "no class could have placed these skill points"

    spells = ids(who["spells"])
    assert (who["source"] is not None) == ("spellcaster" in classes)
    assert len(spells) == (SOURCES[who["source"]["id"]] + level - 1 if who["source"] else 0)
    assert len(set(spells) & SPELLS.keys()) == len(spells)


def check_picks(who):
    assert len(who["gear"]) == max(CLASSES[class_id][2] for class_id in ids(who["classes"]))


def untooled(who, skill):
    return 1 + who["mods"][SKILLS[skill]] + who["skill_points"][skill]


def placements(who):
    """Each (survivor's skill, caster's skill) that leaves a legal spread of expert points."""
    level, classes, unspent = who["level"], ids(who["classes"]), who["unspent_points"]
    budget = 6 + 2 * (level - 1) if "expert" in classes else 0
    later = sum(level >= step for step in (3, 6, 9))
    if unspent < 0 or (unspent and any(untooled(who, skill) < 6 for skill in SKILLS)):
        return
    for knack, magic in product(
        SKILLS if "survivor" in classes else [None], ("charm", "translation") if "spellcaster" in classes else [None]
    ):
        placed = {
            person: who["skill_points"][person] - (2 + later) * (person == knack) - (person == magic)
            for person in SKILLS
        }
        # A survivor's later points may carry a skill past the cap after an expert's points went into it.
        capped = all(untooled(who, person) - later * (person == knack) <= 6 for person in SKILLS if placed[person])
        if capped and min(placed.values()) >= 0 and sum(placed.values()) + unspent == budget:
            yield knack, magic


def check_ammunition(who):
    names = {item["id"]: item["name"].lower() for item in who["gear"]}
    if weapon := names.get("heavy_ranged_weapon") or names.get("simple_ranged_weapon"):
        shots = next(shots for kind, shots in SHOTS.items() if re.search(kind, weapon))
        assert re.search(shots, names["ammunition"]), names


def what_the_party_lacks(party):
    gear = {item for who in party for item in ids(who["gear"])}
    heals = any("cure_wounds" in ids(who["spells"]) or who["skills"]["medicine"] >= 3 for who in party)
    return ({"light_source", "fire_source", "rope"} - gear) | (set() if heals else {"healing"})


def check_table_ready(who, is_pregen=True):
    gear, mods, source = set(ids(who["gear"])), who["mods"], who["source"] and who["source"]["id"]
    assert len(gear) == len(who["gear"])
    melee, ranged = gear & MELEE.keys(), gear & RANGED.keys()
    assert (melee and mods["strength"] >= mods["dexterity"]) or (ranged and mods["dexterity"] >= mods["strength"])
    assert ("ammunition" in gear) == bool(gear & {"heavy_ranged_weapon", "simple_ranged_weapon"})
    assert len(gear & ARMOUR.keys()) <= 1
    assert not ("shield" in gear and gear & {"two_handed_weapon", "polearm"})
    assert who["load"] <= who["capacity"]
    assert "fighter" not in ids(who["classes"]) or max(mods["strength"], mods["dexterity"]) >= 0
    assert source != "faith" or who["skills"]["charm"] >= 2
    assert source != "inner_power" or who["flesh"] >= 3
    if who["level"] == 1:  # gear is picked then, and a skill may outgrow its tool
        assert all(0 <= untooled(who, TOOLS[tool]) < 6 for tool in gear & TOOLS.keys())
    assert all(item["name"].lower().replace("-", " ") != item["id"].replace("_", " ") for item in who["gear"])
    assert who["flesh"] >= 2 and who["flesh"] + who["grit"] >= 5
    assert "fighter" not in ids(who["classes"]) or melee
    assert "pitons" not in gear or "rope" in gear
    assert "oil" not in gear or "fire_source" in gear
    check_ammunition(who)
    assert ids(who["spells"]) != ["dispel_magic"]
    assert len(set(who["memorised"]) & set(ids(who["spells"]))) == (
        who["level"] if source == "occult" and is_pregen else 0
    )
    assert who["look"] and who["motive"]
    assert bool(who["origin"]) == bool(source)
