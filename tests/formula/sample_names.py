"""A few values of every kind, for formulas to work on."""

from pathlib import Path

from publisher.dice.notation import parse_dice
from publisher.errors import Place
from publisher.formula.game_table import GameTable
from publisher.formula.scope import Scope
from publisher.formula.values import NamedValues, Row, ValueList
from publisher.work_budget import WorkBudget

PLACE = Place(Path("rules.yaml"), 3, Path())


def sample_names(work=2_000_000):
    rows = [{"id": "lamp", "name": "Lamp", "cost": 2}, {"id": "map", "name": "Old map", "cost": 5}]
    shop = GameTable.of("shop", (Row.of(row, "shop", PLACE) for row in rows), PLACE)
    shop.die, shop.ranges = parse_dice("d6"), (((1, 2),), ((3, 6),))
    names = NamedValues(
        level=3, scores=NamedValues(wits=2, legs=7), shop=shop, lamp=shop[0], word="*a* b", empty=ValueList(), gap=None
    )
    names["class"] = "scout"
    return Scope(names, WorkBudget(work))
