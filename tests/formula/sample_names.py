"""A few values of every kind, for formulas to work on."""

from pathlib import Path

from publisher.dice.notation import parse_dice
from publisher.errors import Place
from publisher.formula.scope import Scope
from publisher.formula.values import GameTable, Items, Names, Row
from publisher.work_budget import WorkBudget

PLACE = Place(Path("rules.yaml"), 3, Path())


def sample_names(work=2_000_000):
    rows = [{"id": "lamp", "name": "Lamp", "cost": 2}, {"id": "map", "name": "Old map", "cost": 5}]
    shop = GameTable.of("shop", (Row.of(row, "shop", PLACE) for row in rows), PLACE)
    shop.die, shop.spans = parse_dice("d6"), (((1, 2),), ((3, 6),))
    names = Names(level=3, scores=Names(wits=2, legs=7), shop=shop, lamp=shop[0], word="*a* b", empty=Items(), gap=None)
    names["class"] = "scout"
    return Scope(names, WorkBudget(work))
