"""Minidnd's rules, stated apart from `content/` so that a slip in either one shows."""

STATS = ("dexterity", "physique", "savvy")
OPTIONS = ("damage-types", "exploding-dice", "rituals")
KIT = ("changes of clothes", "week’s rations", "50 feet of rope", "bedroll")
DAMAGE_TYPES = ("Bludgeon", "Bleed", "Burn", "Bane")


def check_dice(who):
    assert all(5 <= score <= 15 for score in who["stats"].values())
    assert 1 <= who["copper"] <= 6


def check_legal(who, options=()):
    level = who["level"]
    assert tuple(who["stats"]) == STATS
    mods = {stat: score - 10 for stat, score in who["stats"].items()}
    assert who["mods"] == mods
    assert who["ac"] == 10 + mods["dexterity"]
    assert len(who["hp_rolls"]) == level
    assert all(1 <= roll <= 8 for roll in who["hp_rolls"])
    assert who["hp"] == sum(who["hp_rolls"])
    assert (len(who["scars"]), len(who["afflictions"])) == {1: (0, 0), 2: (1, 0), 3: (1, 1)}[level]

    (attack,) = who["attacks"]
    assert type(attack["ranged"]) is bool
    assert attack["to_hit"] == mods["dexterity" if attack["ranged"] else "physique"]
    assert attack["damage"] == "d8"
    assert sum(kind in attack["text"] for kind in DAMAGE_TYPES) == ("damage-types" in options)

    names = [item["name"] for item in who["gear"]]
    assert len(names) == 5
    assert all(any(wanted in name for name in names) for wanted in (attack["name"], *KIT))


def check_table_ready(who):
    assert who["attacks"][0]["to_hit"] == max(who["mods"]["dexterity"], who["mods"]["physique"])
    assert who["look"] and who["motive"]
