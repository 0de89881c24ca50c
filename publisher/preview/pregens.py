"""Rolls the characters for the preview's Pregens view, where any one of them can be rolled again."""

from collections.abc import Callable, Hashable
from functools import cache, partial

from msgspec import structs

import publisher
from publisher import Character, Game, Party, UsageError
from publisher.engine.party_steps import run_party_steps
from publisher.party.newcomers import dealt_picks
from publisher.preview.controls import PregenControls

_MOST_TRIES = 200
_SAME_FIRST_NAME_COST = 1_000
_SAME_NAME_COST = 10_000


def roll_pregens(game: Game, controls: PregenControls) -> tuple[Party, PregenControls]:
    """Returns the characters that the controls ask for, and the controls that will give the same ones again."""
    choices = {"class": controls.class_id} if controls.class_id else {}
    roll = partial(
        publisher.roll, game, controls.count, party=controls.party or None, choices=choices, options=controls.options
    )
    batch = roll(seed=controls.seed, level=controls.level or None)
    rounds = dict(controls.rounds)

    @cache
    def character_at(number: int, round: int) -> Character:
        """Returns a character as a round of rolling gives them. Each round after the first has a seed of its own."""
        original = batch.characters[number - 1]
        if not round:
            return original
        return roll(seed=f"{batch.seed}-{round}", level=original.level, only=number).characters[0]

    characters = [character_at(number, rounds.get(number, 0)) for number in range(1, controls.count + 1)]
    if number := controls.again:
        if number > controls.count:
            raise UsageError(f"There is no character {number} to roll again.", "Raise the count.")
        taken = {trait for other in characters if other.number != number for trait in _trait_costs(batch, other)}
        taken.add(("name", characters[number - 1].name))
        rounds[number] = _least_repetitive_round(
            lambda round: _trait_costs(batch, character_at(number, round)), taken, start=rounds.get(number, 0) + 1
        )
        characters[number - 1] = character_at(number, rounds[number])
    party = structs.replace(batch, characters=tuple(run_party_steps(batch.plan, characters, batch.characters)))
    return party, structs.replace(controls, seed=batch.seed, rounds=rounds, again=None)


def _least_repetitive_round(traits_in: Callable[[int], dict[Hashable, int]], taken: set[Hashable], start: int) -> int:
    """Returns the first round whose character repeats no trait that is taken, or else the one that repeats least."""
    costs: dict[int, int] = {}
    for round in range(start, start + _MOST_TRIES):
        costs[round] = sum(cost for trait, cost in traits_in(round).items() if trait in taken)
        if not costs[round]:
            break
    return min(costs, key=costs.__getitem__)


def _trait_costs(batch: Party, character: Character) -> dict[Hashable, int]:
    """Returns what sets a character apart, each with how much a repeat would show: the name, and evenly dealt picks.

    The class is left to the dice. So is a pick with too few rows to go round, which would always be the same one.
    """
    costs: dict[Hashable, int] = {
        ("name", character.name): _SAME_NAME_COST,
        ("first name", character.name.partition(" ")[0]): _SAME_FIRST_NAME_COST,
    }
    costs.update(dealt_picks(batch, character, len(batch.characters)).items())
    return costs
