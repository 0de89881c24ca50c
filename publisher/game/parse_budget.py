"""Charges the work budget for Markdown and formulas before they are parsed, so that a flood is refused early."""

import re

from publisher.errors import Fault, Place
from publisher.work_budget import WorkBudget

_COST_BY_SIGN = {"{{": 200, "[": 200, "*": 40, "_": 20, "`": 40, "\\": 40, "<": 40, "|": 60, "\n": 60}
_COSTLY_SIGN = re.compile("|".join(map(re.escape, _COST_BY_SIGN)))
_COST_OF_STARTING = 200


def charge_for_parsing(work_budget: WorkBudget, text: str, place: Place, work: int = 0) -> None:
    """Spends `work` and an estimate of what a text's markup costs to parse. It refuses the text if that runs out."""
    if _COSTLY_SIGN.search(text):
        work += _COST_OF_STARTING + sum(cost * text.count(sign) for sign, cost in _COST_BY_SIGN.items())
    try:
        work_budget.spend(work)
    except Fault as fault:
        raise Fault(fault.message, "Use less text, formatting or formulas, or split the game up.").at(place) from None
