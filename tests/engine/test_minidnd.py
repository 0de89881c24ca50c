import pytest

from publisher import load_game
from tests.engine import minidnd_rules as rules
from tests.support import characters


@pytest.mark.parametrize("raw", [False, True], ids=["ready", "raw"])
@pytest.mark.parametrize("options", [(), *((person,) for person in rules.OPTIONS), rules.OPTIONS], ids="+".join)
def test_every_character_follows_the_rules(options, raw):
    flags = [f"--option={option}" for option in options] + ["--raw"] * raw
    count = 60 if options else 450
    batch = characters("--game", "minidnd", "--count", count, "--level", "1-3", "--seed", f"rules{options}", *flags)
    for who in batch:
        rules.check_dice(who)
        rules.check_legal(who, options)
        if not raw:
            rules.check_table_ready(who)
    assert sorted(who["level"] for who in batch) == sorted([1, 2, 3] * (count // 3))
    assert len({who["name"] for who in batch}) == count
    assert {who["attacks"][0]["ranged"] for who in batch} == {False, True}
    assert raw == any(who["attacks"][0]["to_hit"] < max(who["mods"][stat] for stat in rules.STATS[:2]) for who in batch)


def test_ten_thousand_names_are_possible():
    tables = load_game("minidnd").tables
    given, bynames = ({row["name"] for row in tables[name]} for name in ("given_names", "bynames"))
    assert len(given) * len(bynames) >= 10_000
