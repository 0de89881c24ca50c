"""A game's steps with what each depends on, worked out once for a whole batch."""

from functools import cache, lru_cache
from typing import NamedTuple

from publisher.content import model
from publisher.content.game import Game
from publisher.content.names import formulas_of, step_name
from publisher.language.formula import Loop
from publisher.language.values import each

RANDOM = (model.Roll, model.Pick, model.Assign, model.Spend)
CHOICES = (*RANDOM, model.Choose)


class Planned(NamedTuple):
    step: model.Step
    name: str  # empty for a rule
    reads: frozenset[str]
    loop: Loop | None
    grows: bool  # how many it rolls, picks or spends depends on the level


class Plan:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.steps: list[Planned] = []
        self.by_level = by_level = {"level"}
        for step in game.recipe.steps:
            reads = frozenset(name for formula in formulas_of(step) for name in formula.names)
            amount = getattr(step, "count", None) or getattr(step, "times", None) or getattr(step, "points", None)
            self.steps.append(
                Planned(
                    step,
                    step_name(step),
                    reads,
                    getattr(step, "for_each", None),
                    bool(amount and amount.names & by_level),
                )
            )
            if reads & by_level:
                by_level.add(step_name(step))
        self.position = {planned.name: index for index, planned in enumerate(self.steps) if planned.name}
        self.choices = {one.name: one.step for one in self.steps if isinstance(one.step, CHOICES)}
        derived = [isinstance(one.step, model.Let | model.List) for one in self.steps]
        self.last_choice = max((index + 1 for index, skip in enumerate(derived) if not skip), default=0)
        self.influences = cache(self._influences)

    def _influences(self, reads: frozenset[str], fixed: frozenset[str] = frozenset()) -> frozenset[str]:
        """Every step that these names depend on, not looking into or behind the fixed ones."""
        found = set(reads)
        for planned in reversed(self.steps):
            if planned.name in found and planned.name not in fixed:
                found |= planned.reads
        return frozenset(found & self.position.keys()) - fixed


def class_rows(game: Game) -> list[str]:
    """The ids that `--class` accepts, if the game's class step takes them straight from a table."""
    step = plan_for(game).choices.get(game.recipe.class_step or "")
    if not isinstance(step, model.Pick) or not step.from_.names <= (names := game.names()).keys():
        return []
    return [str(row) for row in each(step.from_.evaluate(names))]


plan_for = lru_cache(maxsize=2)(Plan)
