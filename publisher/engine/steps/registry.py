"""Says which class runs each kind of step. A new kind of step needs one line here."""

from collections.abc import Callable
from typing import Any

from publisher.engine.plan import Plan
from publisher.engine.steps.assign import AssignStep
from publisher.engine.steps.base import Step
from publisher.engine.steps.bond import BondStep
from publisher.engine.steps.choose import ChooseStep
from publisher.engine.steps.distinct import DistinctStep
from publisher.engine.steps.let import LetStep
from publisher.engine.steps.list_rows import ListStep
from publisher.engine.steps.make import MakeStep
from publisher.engine.steps.pick import PickOneStep
from publisher.engine.steps.pick_list import PickListStep
from publisher.engine.steps.prefer import PreferStep
from publisher.engine.steps.repeat import RepeatStep
from publisher.engine.steps.roll import RollListStep, RollOneStep
from publisher.engine.steps.rule import RequireStep
from publisher.engine.steps.someone import SomeoneStep
from publisher.engine.steps.spend import SpendStep
from publisher.engine.steps.swap import SwapStep
from publisher.game.model import steps


def _roll_step(spec: steps.Roll, plan: Plan, position: int) -> Step[steps.Roll]:
    return RollOneStep(spec, plan, position) if spec.times is None else RollListStep(spec, plan, position)


def _pick_step(spec: steps.Pick, plan: Plan, position: int) -> Step[steps.Pick]:
    return PickListStep(spec, plan, position) if spec.gives_a_list else PickOneStep(spec, plan, position)


STEP_CLASSES: dict[type, Callable[[Any, Plan, int], Step[Any]]] = {
    steps.Roll: _roll_step,
    steps.Pick: _pick_step,
    steps.Assign: AssignStep,
    steps.Spend: SpendStep,
    steps.Choose: ChooseStep,
    steps.Swap: SwapStep,
    steps.Bond: BondStep,
    steps.Someone: SomeoneStep,
    steps.Make: MakeStep,
    steps.Repeat: RepeatStep,
    steps.Let: LetStep,
    steps.List: ListStep,
    steps.Prefer: PreferStep,
    steps.Require: RequireStep,
    steps.Distinct: DistinctStep,
}
