"""Runs the steps that see the party, such as `bond`, once each of its members has been built alone."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import structs

from publisher import limits
from publisher.engine.build_character import CharacterBuilder, Snapshot
from publisher.engine.character import Character
from publisher.engine.dealer import Dealer
from publisher.engine.outcome import Outcomes
from publisher.engine.party_members import Member, PartyDecisions, PartyView
from publisher.engine.plan import Plan
from publisher.engine.run_steps import StepRunner
from publisher.errors import Fault
from publisher.formula.bound_values import values_bound_to
from publisher.formula.format_value import format_value
from publisher.formula.scope import Scope
from publisher.formula.values import GeneratedRow, NamedValues, ValueList
from publisher.richtext.inline import plain
from publisher.work_budget import WorkBudget

_ALWAYS_SEEN = ("level", "number", "player")  # what other members see of a character besides their steps


def run_party_steps(
    plan: Plan, characters: Sequence[Character], in_place_of: Sequence[Character] = ()
) -> list[Character]:
    """Returns the characters complete, each among those with the same `request.party`. It can be called again.

    Each throws the dice of the character that they are `in_place_of`, so that replacing a member moves no bond.
    """
    if not plan.party_phase:
        return list(characters)
    parties: dict[int, dict[CharacterBuilder, str]] = defaultdict(dict)
    for character, original in zip(characters, in_place_of or characters, strict=True):
        assert character.builder and original.builder
        party, entry = parties[character.request.party], character.request.entry
        if len(party) == limits.PARTY:
            fault = Fault(f"A party has at most {limits.PARTY} members.", "Give some of them `in party: 2`.")
            raise fault.at(entry.place if entry else None)
        party[character.builder] = original.builder.key
    completed = {number: iter(_PartyRun(plan, keys).characters()) for number, keys in parties.items()}
    return [next(completed[character.request.party]) for character in characters]


class _PartyRun:
    """The party steps of one party. At each level a member sees the others as they were at that level."""

    def __init__(self, plan: Plan, keys: dict[CharacterBuilder, str]) -> None:
        self.plan, self.keys, self.builders = plan, keys, list(keys)
        self.decisions, self.dealer = PartyDecisions(), Dealer()
        self._members_by_level: dict[tuple[int, bool], tuple[Member, ...]] = {}

    def characters(self) -> list[Character]:
        members = self._members(limits.LEVEL)
        for index, builder in enumerate(self.builders):
            for name, node in builder.request.given.items():
                if step := self.plan.choices.get(name):
                    step.prepare_party(PartyView(members, index, self.decisions), node)
        first, *rest = characters = [self._complete(index, builder) for index, builder in enumerate(self.builders)]
        party, steps = PartyView(members, 0, self.decisions), self.plan.choices.values()
        warnings = [
            warning for step in steps if step.spec.needs_party for warning in step.check_party(party, characters)
        ]
        return [structs.replace(first, warnings=(*first.warnings, *warnings)), *rest] if warnings else characters

    def _complete(self, index: int, builder: CharacterBuilder) -> Character:
        character = builder.character
        assert character is not None
        if character.older is None:
            return self._run_levels(index, character, builder.history, older=None)
        older = self._run_levels(index, character.older, builder.history, older=None)
        return self._run_levels(index, character, builder.younger_history, older)

    def _run_levels(
        self, index: int, character: Character, history: list[Snapshot], older: Character | None
    ) -> Character:
        """Runs one member's party steps at each of their levels, and lastly among the others as they are printed."""
        outcomes: Outcomes | None = None
        names, rerolls, waived = NamedValues(), dict(character.rerolls), dict.fromkeys(character.waived)
        passes = [(snapshot, self._members(snapshot.context.level)) for snapshot in history]
        if any(len(builder.history) > 1 or builder.younger_history for builder in self.builders):
            passes.append((history[-1], self._members(limits.LEVEL, as_printed=True)))
        for snapshot, members in passes:
            party, rows = PartyView(members, index, self.decisions), ValueList(member.row for member in members)
            party_names = {"party": rows, "others": ValueList(rows[other] for other in party.others)}
            dealer = self.dealer if outcomes is None else Dealer()
            context = structs.replace(snapshot.context, party=party, dealer=dealer, key_prefix=members[index].key)
            names = NamedValues(names | snapshot.names | {name: party_names[name] for name in self.plan.party_names})
            runner = StepRunner(self.plan, context, names, before=outcomes, later=older.outcomes if older else None)
            runner.decide()
            runner.settle()
            names, outcomes = runner.finish(), runner.outcomes
            rerolls |= runner.rerolls.counts
            waived |= runner.rerolls.waived
        return structs.replace(
            character,
            names=names,
            outcomes=character.outcomes | (outcomes or {}),
            rerolls=rerolls,
            waived=tuple(waived),
            warnings=tuple(dict.fromkeys(self.builders[index].warnings)),
            notes=tuple(self.builders[index].notes),
            older=older,
        )

    def _members(self, level: int, as_printed: bool = False) -> tuple[Member, ...]:
        """Returns every member as they were at a level, or as near to it as they have come."""
        if (level, as_printed) not in self._members_by_level:
            members = tuple(self._member(builder, level, as_printed) for builder in self.builders)
            self._members_by_level[level, as_printed] = members
        return self._members_by_level[level, as_printed]

    def _member(self, builder: CharacterBuilder, level: int, as_printed: bool) -> Member:
        history, request = (as_printed and builder.younger_history) or builder.history, builder.request
        names = next((snapshot for snapshot in reversed(history) if snapshot.context.level <= level), history[0]).names
        scope = Scope(names, WorkBudget())
        values = values_bound_to(scope, [name for name in (*self.plan.named, *_ALWAYS_SEEN) if name in names])
        number_label = f"{self.plan.game.word('number_head')} {request.number}"
        name = plain(format_value(scope, names.get("name"))) or number_label
        cells = {"text": ""} | values | {"id": f"member_{request.number}", "name": name}
        row = GeneratedRow.of(cells, "", self.plan.game.recipe.place)
        return Member(request=request, key=self.keys[builder], name=name, number_label=number_label, row=row)
