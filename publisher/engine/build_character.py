"""Makes a character level by level, so that any level gives the same person and what a level gave is kept."""

from collections import Counter
from collections.abc import Hashable

from msgspec import structs

from publisher.engine import given
from publisher.engine.character import Character, CharacterRequest, Outcomes
from publisher.engine.dealer import Dealer
from publisher.engine.plan import Plan
from publisher.engine.run_steps import Level
from publisher.engine.turn import Stage
from publisher.errors import Problem
from publisher.formula.values import NamedValues, ValueList
from publisher.game.checks.names import PREGEN_LEVEL, SEAT
from publisher.sanitize import unhinted

History = list[tuple[Stage, NamedValues]]  # a character at each of their levels, for the steps that wait for the party


class CharacterBuilder:
    """A saved character starts from the level that they were saved at, and anyone else from the lowest."""

    def __init__(self, plan: Plan, order: CharacterRequest, dealer: Dealer) -> None:
        self.plan, self.request = plan, order
        self.saved_level = order.entry.saved_level if order.entry else None
        self.stated_level = max(order.entry.level, self.saved_level or 0) if order.entry else order.level
        seed, who = order.dice
        self.key = unhinted(f"{seed}\0{'as ' if isinstance(who, str) else ''}{who}\0")
        self.passed: set[Hashable] = set()
        self.warnings: list[Problem] = []
        self.character: Character | None = None  # once finished, if they are yet to meet their party
        self.history: History = []
        self.younger_history: History = []
        start = plan.game.levels[0] if self.saved_level is None else self.saved_level
        self.first = Level(self._stage(start, dealer), self._starting_names())

    def _starting_names(self) -> NamedValues:
        order = self.request
        names = self.plan.game.names(order.options)
        names.update(
            number=order.number, seed=order.seed, raw=order.raw, player="", loot=ValueList(), notes=ValueList()
        )
        names.setdefault(SEAT, order.seat)
        names.setdefault(PREGEN_LEVEL, 0 if order.entry else order.level)
        names.update(
            {extra: given.free_texts(order.given[extra]) for extra in given.FREE_TEXT_KEYS if extra in order.given}
        )
        return names

    def _stage(self, level: int, dealer: Dealer, with_given: bool = True) -> Stage:
        with_given = with_given and level <= self.stated_level
        return Stage(
            plan=self.plan,
            request=self.request if with_given or not self.request.given else structs.replace(self.request, given={}),
            dealer=dealer,
            key=self.key,
            level=level,
            is_saved=level == self.saved_level,
            given_stands=level <= (self.stated_level if self.saved_level is None else self.saved_level),
            is_stated=level == self.stated_level,
            passed=self.passed,
            warnings=self.warnings,
        )

    def begin(self) -> None:
        """Makes the first level's choices, which are all that later characters of the party depend on."""
        self.first.choose()
        self.first.settle()

    def finish(self) -> Character:
        """All but the steps that see the party, which `together.join` adds."""
        level, top = self.first, max(self.request.level, self.stated_level)
        rerolls, waived = Counter(level.referee.rerolls), level.referee.waived
        entry, earlier = self.request.entry, None
        had_reached = entry and (entry.level if self.saved_level is None else self.saved_level)
        dealer = Dealer()  # only the first level is dealt from the party's decks
        for number in range(level.stage.level + 1, top + 1):
            if number - 1 == had_reached:
                earlier = level.finish()
            if self.plan.party_phase:
                self.history.append((level.stage, level.finish()))
            level = Level(self._stage(number, dealer), level.scope, level.outcomes)
            level.choose(afresh=number in (top, had_reached) or self.plan.party_phase is not None)
            if level.referee.rerolls:
                rerolls.update(level.referee.rerolls)
            waived |= level.referee.waived
        character = Character(
            request=self.request if top == self.request.level else structs.replace(self.request, level=top),
            names=level.finish(),
            outcomes=level.outcomes,
            rerolls=rerolls,
            waived=tuple(waived),
            warnings=tuple(dict.fromkeys(self.warnings)),
            earlier=earlier,
        )
        self.history.append((level.stage, character.names))
        character = character if top == self.request.level else self._younger(character)
        if self.plan.party_phase:
            self.character = character = structs.replace(character, making=self)
        return character

    def _younger(self, older: Character) -> Character:
        """Goes up from the lowest level again, taking each choice from those that they have later."""
        names, before = self._starting_names(), None
        outcomes: Outcomes = {}
        for number in range(self.plan.game.levels[0], self.request.level + 1):
            stage = structs.replace(self._stage(number, Dealer(), with_given=False), is_saved=False)
            level = Level(stage, names, before, later=older.outcomes)
            level.choose(afresh=True)
            names, before, outcomes = level.finish(), level.outcomes, level.outcomes
            self.younger_history.append((stage, names))
        return structs.replace(older, request=self.request, names=names, outcomes=outcomes, older=older)
