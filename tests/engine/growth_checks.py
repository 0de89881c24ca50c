"""What stays the same when a character of either shipped game gains levels."""

KEPT = ("number", "name", "stats", "look", "motive", "origin", "classes", "gear", "flesh", "flesh_roll", "copper")


def check_grown(young, old):
    assert {key: young.get(key) for key in KEPT} == {key: old.get(key) for key in KEPT}
    assert (young.get("source") or {}).get("id") == (old.get("source") or {}).get("id")
    for key in young.keys() & {"grit_rolls", "hp_rolls", "scars", "afflictions"}:
        assert old[key][: len(young[key])] == young[key]
    for before, after in zip(
        young.get("spells", []), old.get("spells", [])[: len(young.get("spells", []))], strict=True
    ):
        assert _without_numbers(before) == _without_numbers(after)
    assert all(old["skill_points"][skill] >= points for skill, points in young.get("skill_points", {}).items())


def _without_numbers(spell):
    """Keeps what is fixed when a spell is learned, such as its kind of damage."""
    return spell["id"], [letter for letter in spell["text"] if letter.isalpha() and letter != "s"]


def penniless(party):
    """A pregen's coins suit the level that they were rolled at, and no later change of level touches them."""
    return [who | {"coins": None} for who in party]
