"""The `someone` step, which gives a role to one member of the party."""

from collections.abc import Iterator, Sequence

from publisher.engine import given
from publisher.engine.character import Character
from publisher.engine.outcome import Outcome
from publisher.engine.party_members import Member, PartyView
from publisher.engine.rng import first_draw
from publisher.engine.step_context import StepContext
from publisher.engine.step_formulas import numbers_per_row
from publisher.engine.steps.base import ChoiceStep
from publisher.errors import Problem, quote
from publisher.formula.scope import Scope
from publisher.game.model.steps import Someone
from publisher.game.yaml.nodes import Node


class SomeoneStep(ChoiceStep[Someone, Outcome[bool]]):
    """A step whose given or saved answer always stands, so that a role stays with its holder when others join."""

    def value_when_skipped(self, scope: Scope) -> bool:
        return False

    def run(self, context: StepContext) -> Outcome[bool]:
        party = context.party
        assert party is not None
        holders = party.decisions.role_holders
        if self.name not in holders:
            holders[self.name] = self._choose_holder(party, context.scope)
        return Outcome(value=holders[self.name] == party.own_index, is_new=True)

    def load(self, context: StepContext, node: Node, before: Outcome[bool] | None) -> Outcome[bool]:
        return Outcome(value=given.flag(node), is_new=False)

    def check_party(self, party: PartyView, characters: Sequence[Character]) -> Iterator[Problem]:
        holder = party.decisions.role_holders.get(self.name)
        applies = [self.name in character.outcomes for character in characters]
        if holder is not None and any(applies) and not applies[holder]:
            message = f"{quote(self.name)} fell to someone for whom its `when` is false, so nobody in the party has it."
            yield Problem(self.spec.place, message, "Say who may have it with `where`, about `row`.")
        entry = characters[0].request.entry
        if entry and (len(characters) > 1 or entry.departed):  # one who is alone may be only a part of their party
            yield from self._check_party_file(party, [character.older or character for character in characters])

    def _choose_holder(self, party: PartyView, scope: Scope) -> int | None:
        """Chooses among the members for whom no answer was given, unless someone was given the role."""
        members = party.members
        answers = [member.request.given.get(self.name) for member in members]
        if any(given.flag(node) for node in answers if node is not None):
            return None
        scores = self._scores(party, scope, [index for index, node in enumerate(answers) if node is None])
        if not scores:
            return None
        best = min(scores, key=lambda index: (scores[index], first_draw(members[index].key + self.name)))
        # A saved “no” says only that another held it then, so a newcomer must still do as well as saved members do.
        saved = [index for index, member in enumerate(members) if member.request.saved_level is not None]
        rivals = self._scores(party, scope, saved) if saved and best not in saved else {}
        return None if any(score < scores[best] for score in rivals.values()) else best

    def _scores(self, party: PartyView, scope: Scope, candidates: list[int]) -> dict[int, float]:
        """Returns a score for each candidate who may hold the role. The lowest has the best claim."""
        spec = self.spec
        if spec.unless and party.passing(spec.unless, scope, list(range(len(party.members)))):
            return {}
        allowed = party.passing(spec.where, scope, candidates)
        formula, sign = spec.lowest or spec.highest, 1 if spec.lowest else -1
        scores = numbers_per_row(formula, scope, party.rows(allowed)) if formula else [0.0] * len(allowed)
        return {index: sign * score for index, score in zip(allowed, scores, strict=True)}

    def _check_party_file(self, party: PartyView, characters: Sequence[Character]) -> Iterator[Problem]:
        """Warns of a role that a party file gives to several, or to nobody though the rule would give it to someone."""
        name = self.name
        candidates = [index for index, character in enumerate(characters) if name in character.outcomes]
        holders = [party.members[index] for index, character in enumerate(characters) if character.names[name]]
        if len(holders) > 1:
            names = " and ".join(member.name for member in holders)
            message = f"{names} each have {quote(name)}, which is for one of the party."
            yield self._problem_for(holders[-1], message, f"Write `{name}: no` for all but one.")
        if candidates and not holders and any(name in character.request.given for character in characters):
            scores = self._scores(party, characters[candidates[0]].scope(), candidates)
            if best := [party.members[index] for index in scores if scores[index] == min(scores.values())]:
                names = " or ".join(member.name for member in best)
                cure = f"Write `{name}: yes` for someone. The game’s rule gives {names}."
                yield self._problem_for(best[0], f"Nobody in play in this party has {quote(name)}.", cure)

    def _problem_for(self, member: Member, message: str, cure: str) -> Problem:
        request = member.request
        assert request.entry is not None
        return Problem(given.place_of(request.given.get(self.name)) or request.entry.place, message, cure)
