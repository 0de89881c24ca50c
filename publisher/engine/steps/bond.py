"""The `bond` step, which names another member of the party."""

from collections import Counter
from itertools import chain

from publisher.engine import given
from publisher.engine.outcome import Outcome
from publisher.engine.party_members import PartyView
from publisher.engine.rng import first_draw, weighted
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import numbers_per_row
from publisher.engine.steps.base import ChoiceStep
from publisher.errors import Problem, quote, suggest
from publisher.formula.values import GeneratedRow, Row
from publisher.game.model.steps import Bond
from publisher.game.yaml.nodes import Node
from publisher.ids import comparable_name, slug


class BondOutcome(Outcome[Row | None], kw_only=True, gc=False):
    name: str  # of whom it names, or empty
    member: int | None  # their index in the party, if they are in it


class BondStep(ChoiceStep[Bond, BondOutcome]):
    """A step that is saved as a name. A name that is nobody's in the party, such as a dead friend's, is kept."""

    names_a_member = True

    def run(self, context: StepContext) -> BondOutcome:
        party = context.party
        assert party is not None
        member = self._draw_member(context, party)
        name = "" if member is None else _unambiguous_name(party, member)
        row = self._bind(context, name, member, node=None)
        return BondOutcome(value=row, is_new=row is not None, can_reroll=row is not None, name=name, member=member)

    def grow(self, context: StepContext, before: BondOutcome) -> BondOutcome:
        if before.value is None:  # there may be someone to name by now
            outcome = self.run(context)
            outcome.can_reroll = False
            return outcome
        row = self._bind(context, before.name, before.member, node=None)
        return BondOutcome(value=row, is_new=before.is_new, name=before.name, member=before.member)

    def load(self, context: StepContext, node: Node, before: BondOutcome | None) -> BondOutcome:
        assert context.party is not None
        name = str(given.text(node))
        member = _find_member(context.party, name)
        return BondOutcome(value=self._bind(context, name, member, node), is_new=False, name=name, member=member)

    def save(self, outcome: BondOutcome) -> str | None:
        return outcome.name or None

    def prepare_party(self, party: PartyView, node: Node) -> None:
        if (member := _find_member(party, given.text(node))) is not None:
            party.decisions.bonds[party.own_index, self.name] = member

    def _bind(self, context: StepContext, name: str, member: int | None, node: Node | None) -> Row | None:
        """Records a bond, and returns the row of whom it names. An outsider's row holds only their name."""
        party, entry = context.party, context.request.entry
        assert party is not None
        if member is not None:
            party.decisions.bonds[party.own_index, self.name] = member
            return party.members[member].row
        if not name:
            return None
        if entry and party.others and comparable_name(name) not in entry.departed:
            message = f"{quote(self.name)} names {quote(name)}, who is not in this party. The name prints as it is."
            cure = suggest(name, [party.members[index].name for index in party.others])
            context.warnings.append(Problem(given.place_of(node), message, cure))
        columns = dict.fromkeys(party.members[party.own_index].row)
        return GeneratedRow.of(columns | {"id": slug(name), "name": name, "text": ""}, "", self.spec.place)

    def _draw_member(self, context: StepContext, party: PartyView) -> int | None:
        """Draws a member whom this character has not named yet and, of those, one whom this step has named least."""
        spec, bonds = self.spec, party.decisions.bonds
        bonds.pop((party.own_index, self.name), None)
        if not (allowed := party.passing(spec.where, context.scope, party.others)):
            return None
        times_named = Counter(member for (_, step), member in bonds.items() if step == self.name)
        already_named = {member for (index, _), member in bonds.items() if index == party.own_index}
        weights = dict.fromkeys(allowed, 1.0)
        if spec.weight and not context.request.raw:
            biases = numbers_per_row(spec.weight, context.scope, party.rows(allowed))
            weights = {index: max(bias, 0) for index, bias in zip(allowed, biases, strict=True)}
        ranks = {
            index: (not weights[index], index in already_named, 0 if context.attempt else times_named[index])
            for index in allowed
        }
        best_rank = min(ranks.values())
        best = [index for index in allowed if ranks[index] == best_rank]
        # The last to choose must not be left with nobody new but themselves.
        last = len(party.members) - 1
        if party.own_index == last - 1 and last in best and not (times_named[last] or spec.weight or context.attempt):
            return last
        return best[weighted([weights[index] for index in best], first_draw(context.key))]


def _find_member(party: PartyView, name: str) -> int | None:
    """Finds another member by their name, or by the number that stood for it until they had one."""
    members, wanted = party.members, comparable_name(name)
    by_name = (index for index in party.others if comparable_name(members[index].name) == wanted)
    by_number = (index for index in party.others if comparable_name(members[index].number_label) == wanted)
    return next(chain(by_name, by_number), None)


def _unambiguous_name(party: PartyView, index: int) -> str:
    """Returns a member's name, or their number if the name would lead to a namesake."""
    member = party.members[index]
    return member.name if _find_member(party, member.name) == index else member.number_label
