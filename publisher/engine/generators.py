"""Rolls a batch of things with one of a game's generators."""

from publisher.engine import given
from publisher.engine.character import CharacterRequest
from publisher.engine.dealer import Dealer
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.engine.roll_party import BatchRequest
from publisher.engine.run_steps import make_thing
from publisher.errors import Problem
from publisher.formula.values import NamedValues
from publisher.game.game import Game
from publisher.sanitize import without_break_hints
from publisher.work_budget import WorkBudget


def generate(game: Game, name: str, batch: BatchRequest) -> Party:
    """Returns a party whose `characters` are a generator's things. The Nth is the same however many are rolled."""
    plan, dealer, options = Plan.of_generator(game, name), Dealer(), game.find_options(batch.options)
    choices = given.from_settings(plan, batch.settings)
    things, warnings = [], list[Problem]()
    for number in range(1, batch.count + 1):
        request = CharacterRequest(
            number=number, seed=batch.seed, level=0, options=options, raw=batch.raw, given=choices
        )
        names, key = starting_names(plan, request), without_break_hints(f"{batch.seed}\0{name} {number}\0")
        thing = make_thing(
            plan, request, names, key=key, dealer=dealer, warnings=warnings, notes=[], work_budget=WorkBudget()
        )
        things.append(thing)
    return Party(
        plan=plan,
        seed=batch.seed,
        options=options,
        raw=batch.raw,
        characters=tuple(things),
        warnings=tuple(dict.fromkeys(warnings)),
    )


def starting_names(plan: Plan, request: CharacterRequest) -> NamedValues:
    """Returns what a generator's first step can say. A thing is called after its generator until a step names it."""
    names = plan.game.names(request.options)
    name = plan.game.conventions.capital(plan.name.replace("_", " "))
    names.update(number=request.number, seed=request.seed, raw=request.raw, name=name)
    return names
