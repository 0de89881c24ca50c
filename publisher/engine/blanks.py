"""Works out which choices `--blank` leaves for the player to write in."""

from collections.abc import Iterable

from publisher.engine import given
from publisher.engine.character import Given
from publisher.engine.plan import Plan
from publisher.errors import UsageError, quote
from publisher.game.yaml.nodes import Scalar

GAP = "____"  # a blank as a party file holds it; a sheet prints it as a line


def blank_choices(plan: Plan, keys: Iterable[str]) -> Given:
    """Returns given choices that leave some keys blank. A name is left empty, since each piece shows that its way."""
    blanks: Given = {}
    for key in keys:
        names = _choices_behind(plan, key)
        if not (names and all(name in plan.choices and plan.choices[name].can_be_blank for name in names)):
            raise cannot_be_blank(key)
        blanks |= {name: Scalar("" if "name" in (key, name) else GAP) for name in names}
    return blanks


def cannot_be_blank(key: str) -> UsageError:
    message = f"{quote(key)} cannot be left blank: the rules work from it."
    return UsageError(message, "`blank=…` is for choices that are only words, such as a name.")


def _choices_behind(plan: Plan, key: str) -> list[str]:
    """Returns the choice that a key names, or those that a derived step is put together from, as a name may be."""
    if key in plan.derived:
        return sorted(plan.derived[key].reads & plan.choices.keys())
    return [given.choice_name(plan, key)]
