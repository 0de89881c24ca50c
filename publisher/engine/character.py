"""Runs a game's steps for one character, going back to roll again when a rule is not met."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from msgspec import Struct

from publisher import limits
from publisher.content import model
from publisher.content.nodes import Mapping
from publisher.engine import given, steps
from publisher.engine.dealer import Dealer
from publisher.engine.given import Given
from publisher.engine.plan import RANDOM, Plan, Planned
from publisher.engine.turn import Disqualified, Turn
from publisher.errors import Fault, quote
from publisher.language import markup
from publisher.language.formula import Formula
from publisher.language.values import Items, Names, Row, show
from publisher.language.work import job

_TRIES_FOR_DISTINCT = 60  # then a short table is allowed to repeat itself


class Order(Struct, frozen=True, kw_only=True):
    """All that decides who a character is."""

    number: int
    seed: str
    level: int
    options: tuple[str, ...] = ()
    raw: bool = False
    given: Given = {}
    shrinking: bool = False


class Character(Struct, frozen=True, eq=False):
    order: Order
    names: Names
    skipped: frozenset[str]  # steps whose `when` was false
    rerolls: dict[int, int]  # by the position of the rule that forced them
    waived: tuple[str, ...]  # preferences that a given choice ruled out

    def focus(self) -> Names:
        """Makes this the character whose numbers fill in the tables' texts."""
        job.begin(self.names)
        return self.names

    @property
    def name(self) -> str:
        return markup.plain(show(self.focus()["name"]))


class Making:
    """Every character is first made at the lowest level and then grown, so any level gives the same person."""

    def __init__(self, plan: Plan, order: Order, dealer: Dealer) -> None:
        self.plan, self.order, self.dealer = plan, order, dealer
        self.names = plan.game.names(order.options)
        self.names.update(number=order.number, seed=order.seed, raw=order.raw, level=plan.game.levels[0])
        self.names.update(player="", loot=Items(), notes=Items())
        for extra in given.EXTRAS:
            if extra in order.given:
                self.names[extra] = given.texts(order.given[extra])
        self.key = f"{order.seed}\0{order.number}\0"
        self.turn = Turn(plan, self.names, dealer)
        self.turn.shrinking = order.shrinking
        self.kept: dict[str, Any] = {}
        self.skipped: set[str] = set()
        self.attempts: dict[str, int] = {}
        self.rerolls: Counter[int] = Counter()
        self.waived: dict[str, None] = {}
        self.dealt: dict[str, list[tuple[Hashable, int]]] = {}
        self.taken: dict[int, str] = {}

    def begin(self) -> None:
        """Makes the lowest level's choices, which are all that later characters of the batch depend on."""
        job.begin(self.names)
        self.turn.final = self.order.level == self.names["level"]
        self._run(0, self.plan.last_choice)
        for cards in self.dealt.values():
            for deck, card in cards:
                self.dealer.settle(deck, card)
        for position, value in self.taken.items():
            self.dealer.taken[position].add(value)

    def finish(self) -> Character:
        start = self.plan.last_choice
        if not self.turn.final:
            self.kept = {name: self.names[name] for name in self.plan.choices if name not in self.skipped}
            self.names["level"], self.turn.final, self.turn.dealer, start = self.order.level, True, Dealer(), 0
        self._run(start, len(self.plan.steps))
        return Character(self.order, self.names, frozenset(self.skipped), self.rerolls, tuple(self.waived))

    def _run(self, position: int, end: int) -> None:
        names, plan, skipped = self.names, self.plan.steps, self.skipped
        while position < end:
            planned = plan[position]
            step, name, _, _, _ = planned
            applies = step.when is None or step.when.evaluate(names)
            try:
                if not name:
                    position = self._obey(planned, position) if applies else position + 1
                    continue
                if applies:
                    skipped.discard(name)
                    derive = steps.DERIVE.get(type(step))
                    names[name] = derive(step, names) if derive else self._choose(planned)
                else:
                    if step.when and self.order.given.get(name):
                        self._insist(name, step.when)
                    skipped.add(name)
                    self.dealt.pop(name, None)
                    names[name] = steps.untaken(step, self.turn)
                position += 1
            except Disqualified as objection:
                targets = self._changeable(objection.test.names, ())
                if not targets or self.rerolls.total() >= limits.REROLLS:
                    raise objection.refusal from None
                position = self._go_back(position, targets)
            except Fault as fault:
                raise fault.at(step.place) from None

    def _insist(self, name: str, when: Formula) -> None:
        """A choice that is given must be one that this character gets to make."""
        if self.turn.can_judge(when) and not self.order.shrinking:
            cure = f"Leave it out: it is chosen only when {when.text}."
            message = f"{quote(name)} does not apply to this character."
            raise Disqualified(when, given.refuse(self.order.given[name], message, cure))

    def _choose(self, planned: Planned) -> Any:
        step, name, _, loop, _ = planned
        turn, names, run = self.turn, self.names, steps.CHOOSE[type(step)]
        turn.planned, turn.attempt = planned, self.attempts.get(name, 0)
        turn.key = key = f"{self.key}{name}\0{turn.attempt}"
        turn.given, turn.kept = self.order.given.get(name), self.kept.get(name)
        turn.dealt = self.dealt[name] = []
        if loop is None:
            return run(step, turn)
        items, outer, parts, kept = loop.each(names), names.get(loop.name), {}, turn.kept or {}
        if turn.given is not None:
            siblings = self.plan.game.tables[items[0].table] if items and isinstance(items[0], Row) else ()
            parts = given.parts(turn.given, name, items, siblings)
        value = Names()
        for item in items:
            names[loop.name], part = item, given.key_of(item)
            turn.key, turn.given, turn.kept = f"{key}\0{part}", parts.get(part), kept.get(part)
            value[part] = run(step, turn)
        names[loop.name] = outer
        return value

    def _obey(self, planned: Planned, position: int) -> int:
        """Where to go on from: the next step, or the first that must be rolled again."""
        rule = planned.step
        assert isinstance(rule, (model.Prefer, model.Require, model.Distinct))
        if isinstance(rule, model.Distinct):
            test = rule.distinct
            value = self.taken[position] = show(test.evaluate(self.names))
            met = self.kept or value not in self.dealer.taken[position] or self.rerolls[position] >= _TRIES_FOR_DISTINCT
        else:
            test = rule.prefer if isinstance(rule, model.Prefer) else rule.require
            met = (self.order.raw and isinstance(rule, model.Prefer)) or test.evaluate(self.names)
        if met or rule.because in self.waived:
            return position + 1
        targets = self._changeable(test.names, rule.reroll)
        if targets and self.rerolls[position] < limits.REROLLS:
            return self._go_back(position, targets)
        if isinstance(rule, model.Distinct):
            return position + 1
        blamed = self._given_in_the_way(test.names, rule.reroll)
        if isinstance(rule, model.Prefer) and (blamed or self.kept):
            self.waived[rule.because] = None
            return position + 1
        if blamed:
            cure = f"It needs: {test.text}"
            raise given.refuse(self.order.given[blamed[0]], f"This breaks the rule that {rule.because}.", cure)
        tried = f"in {limits.REROLLS:,} rolls" if targets else "and nothing that it depends on can be rolled again"
        raise Fault(
            f"The rule {quote(test.text)} ({rule.because}) was not met {tried}.", "Loosen it, or mend `reroll`."
        )

    def _go_back(self, position: int, targets: list[str]) -> int:
        self.rerolls[position] += 1
        for name in targets:
            self.attempts[name] = self.attempts.get(name, 0) + 1
        return min(self.plan.position[name] for name in targets)

    def _changeable(self, reads: Iterable[str], reroll: Iterable[str]) -> list[str]:
        """The random steps, of those named or else of all, that can still change these values."""
        fixed = [name for name in (*self.order.given, *self.kept) if self._is_fixed(name)]
        live = self.plan.influences(frozenset(reads), frozenset(fixed)) - self.skipped
        return [name for name in reroll or live if name in live and isinstance(self.plan.choices.get(name), RANDOM)]

    def _is_fixed(self, name: str) -> bool:
        if name not in self.plan.position or self.plan.steps[self.plan.position[name]].grows:
            return False
        if name in self.kept and isinstance(self.plan.choices[name], RANDOM):
            return True
        node = self.order.given.get(name)
        return node is not None and (not isinstance(node, Mapping) or len(node) >= len(self.names.get(name) or ()))

    def _given_in_the_way(self, reads: frozenset[str], reroll: Iterable[str]) -> list[str]:
        """Given choices that stand between the dice that a rule would roll again and what it tests."""
        behind = self.plan.influences(reads)
        targets = set(reroll) or behind
        return [
            name for name in self.order.given if name in behind and targets & self.plan.influences(frozenset([name]))
        ]
