"""The example adventure."""

from publisher import load_manuscript
from tests.build.test_map_keys import Composed
from tests.support import ROOT


def test_only_the_gm_has_the_eighth_room():
    game = load_manuscript(ROOT / "examples/drowned-mint/drowned-mint.md")
    gm, players = Composed(game), Composed(game.for_players())
    assert (sorted(gm.labels), players.labels) == (list("12345678"), list("1234567"))
    assert ("8. Closet" in gm.titles, "closet" in players.paragraphs.lower()) == (True, False)
    assert gm.warnings == players.warnings == []
