"""A batch of a generator's things, rolled from a seed."""

from publisher.engine import given
from publisher.engine.character import CharacterRequest
from publisher.engine.dealer import Dealer
from publisher.engine.nesting import single_stage, thing_names
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.engine.roll_party import BatchRequest
from publisher.engine.run_steps import run_once
from publisher.errors import Problem
from publisher.game.game import Game
from publisher.sanitize import unhinted
from publisher.work_budget import WorkBudget


def generate(game: Game, name: str, request: BatchRequest) -> Party:
    """Its `characters` are the things. The Nth is the same however many are rolled."""
    plan, dealer, options = Plan.of_generator(game, name), Dealer(), game.find_options(request.options)
    choices = given.from_settings(plan, request.settings)
    things, warnings = [], list[Problem]()
    for number in range(1, request.count + 1):
        order = CharacterRequest(
            number=number, seed=request.seed, level=0, options=options, raw=request.raw, given=choices
        )
        stage = single_stage(plan, order, dealer, unhinted(f"{request.seed}\0{name} {number}\0"), warnings)
        things.append(run_once(stage, thing_names(plan, order), WorkBudget()))
    return Party(
        plan=plan,
        seed=request.seed,
        options=options,
        raw=request.raw,
        characters=tuple(things),
        warnings=tuple(dict.fromkeys(warnings)),
    )
