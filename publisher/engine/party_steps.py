"""Runs the steps that see the party, once each of its members has been made alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import structs

from publisher import limits
from publisher.engine import given
from publisher.engine.bonding import place_of_member
from publisher.engine.build_character import CharacterBuilder, History
from publisher.engine.character import Character, Outcomes
from publisher.engine.dealer import Dealer
from publisher.engine.party_members import Company, Member, Ties
from publisher.engine.plan import Plan
from publisher.engine.roles import ill_held
from publisher.engine.run_steps import Level
from publisher.engine.turn import Turn
from publisher.errors import Fault, Problem, quote
from publisher.formula.bound_values import values_bound_to
from publisher.formula.format_value import format_value
from publisher.formula.scope import Scope
from publisher.formula.values import GeneratedRow, NamedValues, ValueList
from publisher.game import model
from publisher.richtext.inline import plain
from publisher.work_budget import WorkBudget

_ALWAYS_SEEN = ("level", "number", "player")


def run_party_steps(
    plan: Plan, characters: Sequence[Character], in_place_of: Sequence[Character] = ()
) -> list[Character]:
    """Each whole, with those whose `order.party` is theirs. They may have been in other company before.

    In these steps each throws the dice of the one whose place they are in, so that a change of cast moves no bond.
    """
    if not plan.party_phase:
        return list(characters)
    parties: dict[int, list[Character]] = defaultdict(list)
    keys: dict[int, list[str]] = defaultdict(list)
    for character, first in zip(characters, in_place_of or characters, strict=True):
        parties[character.request.party].append(character)
        keys[character.request.party].append(first.making.key)
    wholes = {}
    for number, members in parties.items():
        if len(members) > limits.PARTY:
            entry, message = members[limits.PARTY].request.entry, f"A party has at most {limits.PARTY} members."
            raise Fault(message, "Give some of them `in party: 2`.").at(entry.place if entry else None)
        wholes[number] = iter(_Gathering(plan, [one.making for one in members], keys[number]).characters())
    return [next(wholes[character.request.party]) for character in characters]


class _Gathering:
    """At each level a member sees the others as they were at that level, and in the end as they are."""

    def __init__(self, plan: Plan, makings: Sequence[CharacterBuilder], keys: Sequence[str]) -> None:
        self.keys = dict(zip(makings, keys, strict=True))
        self.plan, self.makings, self.ties, self.dealer = plan, makings, Ties(), Dealer()
        self._views: dict[tuple[int, bool], tuple[Member, ...]] = {}

    def characters(self) -> list[Character]:
        self._note_given_bonds()
        first, *rest = characters = list(self._wholes())
        entry, warnings = first.request.entry, list(self._roles_lost(characters))
        if entry and (rest or entry.departed):  # one who is alone may be only a part of their party
            warnings += self._roles_ill_held(characters)
        return [structs.replace(first, warnings=(*first.warnings, *warnings)), *rest] if warnings else characters

    def _roles_lost(self, characters: list[Character]) -> Iterator[Problem]:
        """Warns of a role that fell to a member whom the step's `when` then left out."""
        for name, holder in self.ties.holders.items():
            applies = [name in character.outcomes for character in characters]
            if holder is not None and any(applies) and not applies[holder]:
                message = f"{quote(name)} fell to someone for whom its `when` is false, so nobody in the party has it."
                yield Problem(self.plan.choices[name].place, message, "Say who may have it with `where`, about `row`.")

    def _roles_ill_held(self, characters: list[Character]) -> Iterator[Problem]:
        owns = [one.older or one for one in characters]
        company = Company(self._members(limits.LEVEL, False), 0, self.ties)
        stage = structs.replace(self.makings[0].history[-1][0], company=company)
        for name, step in self.plan.choices.items():
            asker = next((one for one in owns if name in one.outcomes), None)
            if asker and isinstance(step, model.Someone):
                yield from ill_held(step, Turn(stage, asker.scope(), name, None, "", 0, None, None, []), owns)

    def _wholes(self) -> Iterator[Character]:
        for index, making in enumerate(self.makings):
            character = making.character
            assert character is not None
            older = character.older and self._whole(index, character.older, making.history, None)
            history = making.younger_history if older else making.history
            yield structs.replace(self._whole(index, character, history, older), older=older)

    def _note_given_bonds(self) -> None:
        for index, making in enumerate(self.makings):
            company = Company(self._members(limits.LEVEL, False), index, self.ties)
            for name, node in making.request.given.items():
                is_a_bond = isinstance(self.plan.choices.get(name), model.Bond)
                if is_a_bond and (named := place_of_member(company, given.text(node))) is not None:
                    self.ties.bonds[index, name] = named

    def _whole(self, index: int, character: Character, history: History, older: Character | None) -> Character:
        before: Outcomes | None = None
        names, rerolls, waived = NamedValues(), dict(character.rerolls), dict.fromkeys(character.waived)
        passes = [(stage, own, self._members(stage.level, False)) for stage, own in history]
        if any(len(making.history) > 1 or making.younger_history for making in self.makings):
            passes.append((*history[-1], self._members(limits.LEVEL, True)))
        for stage, own, members in passes:
            company, rows = Company(members, index, self.ties), ValueList(member.row for member in members)
            seen = {"party": rows, "others": ValueList(rows[at] for at in company.others)}
            dealer = self.dealer if before is None else Dealer()
            stage = structs.replace(stage, company=company, dealer=dealer, key=members[index].key)
            names = NamedValues(names | own | {name: seen[name] for name in self.plan.party_names})
            level = Level(stage, names, before, older.outcomes if older else None)
            level.choose()
            level.settle()
            names, before = level.finish(), level.outcomes
            rerolls |= level.referee.rerolls
            waived |= level.referee.waived
        return structs.replace(
            character,
            names=names,
            outcomes=character.outcomes | (before or {}),
            rerolls=rerolls,
            waived=tuple(waived),
            warnings=tuple(dict.fromkeys(self.makings[index].warnings)),
        )

    def _members(self, level: int, as_printed: bool) -> tuple[Member, ...]:
        if (level, as_printed) not in self._views:
            self._views[level, as_printed] = tuple(self._member(one, level, as_printed) for one in self.makings)
        return self._views[level, as_printed]

    def _member(self, making: CharacterBuilder, level: int, as_printed: bool) -> Member:
        history = (as_printed and making.younger_history) or making.history
        names = next((own for stage, own in reversed(history) if stage.level <= level), history[0][1])
        scope, order = Scope(names, WorkBudget()), making.request
        own = values_bound_to(scope, [name for name in (*self.plan.position, *_ALWAYS_SEEN) if name in names])
        stand_in = f"{self.plan.game.word('number_head')} {order.number}"
        name = plain(format_value(scope, names.get("name"))) or stand_in
        cells = {"text": ""} | own | {"id": f"member_{order.number}", "name": name}
        return Member(order, self.keys[making], name, GeneratedRow.of(cells, "", self.plan.game.recipe.place), stand_in)
