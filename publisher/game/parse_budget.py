"""What Markdown and formulas cost to read, charged before reading so that a flood of them is refused early."""

import re

from publisher.errors import Fault, Place
from publisher.work_budget import WorkBudget

_COSTS = {"{{": 200, "[": 200, "*": 40, "_": 20, "`": 40, "\\": 40, "<": 40, "|": 60, "\n": 60}
_COSTLY = re.compile("|".join(map(re.escape, _COSTS)))
_STARTING = 200


def charge_for_parsing(work_budget: WorkBudget, text: str, place: Place, more: int = 0) -> None:
    if _COSTLY.search(text):
        more += _STARTING + sum(cost * text.count(sign) for sign, cost in _COSTS.items())
    try:
        work_budget.spend(more)
    except Fault as fault:
        raise Fault(fault.message, "Use less text, formatting or formulas, or split the game up.").at(place) from None
