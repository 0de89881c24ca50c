"""Rolls the batch that the controls describe, in which any one character can be rolled again."""

from collections.abc import Hashable
from functools import cache, partial

from msgspec import structs

import publisher
from publisher import Character, Game, Party, UsageError
from publisher.engine.party_steps import run_party_steps
from publisher.party.edit import dealt_picks
from publisher.preview.controls import PregenControls

_MOST_TRIES = 200
_WORTH_OF_A_NAME = 1000


def roll_batch(game: Game, controls: PregenControls) -> tuple[Party, PregenControls]:
    """With the controls that give the same again."""
    choices, size = {"class": controls.class_id} if controls.class_id else {}, controls.party or None
    roll = partial(publisher.roll, game, controls.count, party=size, choices=choices, options=controls.options)
    first = roll(seed=controls.seed, level=controls.level or None)
    rounds = dict(controls.rounds)

    @cache
    def character(number: int, round: int) -> Character:
        """One who is rolled again has a seed of their own, which gives them again by their number."""
        original = first.characters[number - 1]
        if not round:
            return original
        return roll(seed=f"{first.seed}-{round}", level=original.level, only=number).characters[0]

    characters = [character(number, rounds.get(number, 0)) for number in range(1, controls.count + 1)]
    if number := controls.again:
        if number > controls.count:
            raise UsageError(f"There is no character {number} to roll again.", "Raise the count.")
        taken = {mark for one in characters if one.number != number for mark in _marks(first, one, controls.count)}
        taken.add(("name", characters[number - 1].name))
        clashes: dict[int, int] = {}
        start = rounds.get(number, 0) + 1
        for round in range(start, start + _MOST_TRIES):
            marks = _marks(first, character(number, round), controls.count)
            clashes[round] = sum(worth for mark, worth in marks.items() if mark in taken)
            if not clashes[round]:
                break
        rounds[number] = min(clashes, key=clashes.__getitem__)
        characters[number - 1] = character(number, rounds[number])
    kept = structs.replace(controls, seed=first.seed, rounds=rounds, again=None)
    return structs.replace(first, characters=tuple(run_party_steps(first.plan, characters, first.characters))), kept


def _marks(party: Party, character: Character, count: int) -> dict[Hashable, int]:
    """What sets them apart, each with how much a repeat would show: a name, and what the game deals evenly.

    Their class is left to the dice. So is a pick with too few rows to go round, which would always be the same one.
    """
    marks: dict[Hashable, int] = {("name", character.name): 10 * _WORTH_OF_A_NAME}
    marks["first name", character.name.partition(" ")[0]] = _WORTH_OF_A_NAME
    marks.update(dealt_picks(party, character, count).items())
    return marks
