"""Builds a character level by level, so that every level gives the same person and keeps what lower ones gave."""

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from msgspec import structs

from publisher.engine import given
from publisher.engine.character import Character, CharacterRequest
from publisher.engine.dealer import Dealer
from publisher.engine.given_checker import GivenChecker
from publisher.engine.outcome import Outcomes
from publisher.engine.plan import Plan
from publisher.engine.run_steps import StepRunner
from publisher.engine.step_context import LevelContext
from publisher.errors import Problem
from publisher.formula.expression import Formula
from publisher.formula.values import NamedValues, ValueList
from publisher.game.checks.names import PREGEN_LEVEL, SEAT
from publisher.sanitize import without_break_hints


class Snapshot(NamedTuple):
    """A character at one of their levels, before the steps that wait for the party."""

    context: LevelContext
    names: NamedValues


class CharacterBuilder:
    """The building of one character. Call `begin` and then `finish`.

    A saved character starts from the level that they were saved at, and anyone else from the lowest.
    """

    def __init__(self, plan: Plan, request: CharacterRequest, dealer: Dealer) -> None:
        self.plan, self.request = plan, request
        entry, self.saved_level = request.entry, request.saved_level
        self.stated_level = max(entry.level, self.saved_level or 0) if entry else request.level
        seed, identity = request.dice
        self.key = without_break_hints(f"{seed}\0{'as ' if isinstance(identity, str) else ''}{identity}\0")
        self.warnings: list[Problem] = []
        self.notes: list[Problem] = []
        self._passed: set[tuple[Formula, Hashable]] = set()
        self._tolerated: set[Formula] = set()
        # These are for the steps that wait for the party.
        self.character: Character | None = None
        self.history: list[Snapshot] = []
        self.younger_history: list[Snapshot] = []  # if they are printed at a lower level than they have reached
        first_level = plan.game.levels[0] if self.saved_level is None else self.saved_level
        self._first = StepRunner(plan, self._context(first_level, dealer), self._starting_names())

    def begin(self) -> None:
        """Makes the first level's choices, which are all that later characters of the batch depend on."""
        self._first.decide()
        self._first.settle()

    def finish(self) -> Character:
        """Goes up the remaining levels. The steps that see the party are left to `run_party_steps`."""
        request, runner, has_party_steps = self.request, self._first, self.plan.party_phase is not None
        top_level = max(request.level, self.stated_level)
        level_in_file = request.entry and (request.entry.level if self.saved_level is None else self.saved_level)
        rerolls, waived, names_in_file = Counter(runner.rerolls.counts), runner.rerolls.waived, None
        dealer = Dealer()  # only the first level is dealt from the batch's decks
        for level in range(runner.context.level + 1, top_level + 1):
            if level - 1 == level_in_file:
                names_in_file = runner.finish()
            if has_party_steps:
                self.history.append(Snapshot(runner.context, runner.finish()))
            runner = StepRunner(self.plan, self._context(level, dealer), runner.scope, before=runner.outcomes)
            runner.decide(recompute=has_party_steps or level in (top_level, level_in_file))
            if runner.rerolls.counts:
                rerolls.update(runner.rerolls.counts)
            waived |= runner.rerolls.waived
        character = Character(
            request=request if top_level == request.level else structs.replace(request, level=top_level),
            names=runner.finish(),
            outcomes=runner.outcomes,
            rerolls=rerolls,
            waived=tuple(waived),
            warnings=tuple(dict.fromkeys(self.warnings)),
            notes=tuple(self.notes),
            earlier=names_in_file,
        )
        self.history.append(Snapshot(runner.context, character.names))
        if top_level != request.level:
            character = self._make_younger(character)
        if has_party_steps:
            self.character = character = structs.replace(character, builder=self)
        return character

    def _make_younger(self, older: Character) -> Character:
        """Goes up from the lowest level again, taking each choice from those that the character has later."""
        names = self._starting_names()
        outcomes: Outcomes | None = None
        for level in range(self.plan.game.levels[0], self.request.level + 1):
            context = self._context(level, Dealer(), uses_given=False)
            runner = StepRunner(self.plan, context, names, before=outcomes, later=older.outcomes)
            runner.decide(recompute=True)
            names, outcomes = runner.finish(), runner.outcomes
            self.younger_history.append(Snapshot(context, names))
        return structs.replace(older, request=self.request, names=names, outcomes=outcomes, older=older)

    def _starting_names(self) -> NamedValues:
        """Returns what the first step's formulas can say."""
        request = self.request
        names = self.plan.game.names(request.options)
        names.update(number=request.number, seed=request.seed, raw=request.raw)
        names.update(player="", loot=ValueList(), notes=ValueList())
        names.setdefault(SEAT, request.seat)
        names.setdefault(PREGEN_LEVEL, 0 if request.entry else request.level)
        names.update(
            {key: given.free_texts(request.given[key]) for key in given.FREE_TEXT_KEYS if key in request.given}
        )
        return names

    def _context(self, level: int, dealer: Dealer, uses_given: bool = True) -> LevelContext:
        request = self.request
        if request.given and not (uses_given and level <= self.stated_level):
            request = structs.replace(request, given={})
        checker = GivenChecker(
            plan=self.plan,
            entry=request.entry,
            level=level,
            is_saved_level=uses_given and level == self.saved_level,
            is_stated_level=level == self.stated_level,
            given_is_current=level <= (self.stated_level if self.saved_level is None else self.saved_level),
            passed=self._passed,
            tolerated=self._tolerated,
            warnings=self.warnings,
        )
        return LevelContext(
            request=request,
            level=level,
            key_prefix=self.key,
            checker=checker,
            dealer=dealer,
            warnings=self.warnings,
            notes=self.notes,
        )


def build_character(plan: Plan, request: CharacterRequest) -> Character:
    """Builds a character who is in no batch, but for the steps that see the party."""
    builder = CharacterBuilder(plan, request, Dealer())
    builder.begin()
    return builder.finish()
