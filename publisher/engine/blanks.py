"""Choices that are left for the player to write in."""

from collections.abc import Iterable, Iterator

from publisher.engine import given
from publisher.engine.character import Given
from publisher.engine.plan import Plan
from publisher.errors import UsageError, quote
from publisher.game import model
from publisher.game.yaml.nodes import Scalar

GAP = "____"  # as a party file holds it; a sheet makes it a line


def left_blank(plan: Plan, keys: Iterable[str]) -> Given:
    """A name is left empty, since every piece has its own way to show that."""
    blanks: Given = {}
    for key in keys:
        for name in _choices_behind(plan, key):
            step = plan.choices.get(name)
            is_one = isinstance(step, model.Choose) or (isinstance(step, model.Pick) and not step.count)
            if not is_one or plan.steps[plan.position[name]].loop:
                raise cannot_be_blank([key])
            blanks[name] = Scalar("" if "name" in (key, name) else GAP)
    return blanks


def _choices_behind(plan: Plan, key: str) -> Iterator[str]:
    """Words that are only put together, as a name may be from its parts, are left blank by those."""
    if key in plan.position and key not in plan.choices:
        parts = sorted(plan.steps[plan.position[key]].reads & plan.choices.keys())
        if not parts:
            raise cannot_be_blank([key])
        yield from parts
    else:
        yield given.choice_name(plan, Scalar(key))


def cannot_be_blank(keys: Iterable[str]) -> UsageError:
    message = f"{quote(', '.join(keys))} cannot be left blank: the rules work from it."
    return UsageError(message, "`blank=…` is for choices that are only words, such as a name.")
