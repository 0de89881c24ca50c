"""Every kind of step in the model has a class that runs it."""

from typing import get_args

from publisher.engine.steps.registry import STEP_CLASSES
from publisher.game.model.steps import Step


def test_the_model_and_the_registry_list_the_same_kinds():
    assert set(STEP_CLASSES) == set(get_args(Step))
