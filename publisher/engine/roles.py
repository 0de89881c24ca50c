"""The `someone` step, which gives one member of the party a role. What is given or saved always stands."""

from collections.abc import Iterator, Sequence

from publisher.engine import given
from publisher.engine.bonding import passing, rows_at
from publisher.engine.character import Character, Outcome
from publisher.engine.party_members import Company, Member
from publisher.engine.rng import first_draw
from publisher.engine.turn import Turn
from publisher.errors import Fault, Problem, quote
from publisher.game import model
from publisher.game.yaml.nodes import Node
from publisher.game.yaml.scalars import flag_of


def someone(step: model.Someone, turn: Turn) -> Outcome:
    company = turn.stage.company
    assert company is not None
    if turn.given is not None:
        return Outcome(_flag(turn.given), is_new=False)
    if turn.before:
        return Outcome(turn.before.value, turn.before.is_new)
    if step.someone not in company.ties.holders:
        company.ties.holders[step.someone] = _holder(step, turn, company)
    return Outcome(company.ties.holders[step.someone] == company.own, is_new=True)


def _holder(step: model.Someone, turn: Turn, company: Company) -> int | None:
    """Of those of whom nothing is said. Ties fall at random."""
    said = [member.request.given.get(step.someone) for member in company.members]
    if any(_flag(node) for node in said if node is not None):
        return None
    saved = [
        at for at, one in enumerate(company.members) if one.request.entry and one.request.entry.saved_level is not None
    ]
    scores = _scores(step, turn, company, [at for at, node in enumerate(said) if node is None])
    if not scores:
        return None
    best = min(scores, key=lambda at: (scores[at], first_draw(company.members[at].key + step.someone)))
    # A saved “no” says only that another held it then, so a newcomer must still do as well as they do.
    rivals = _scores(step, turn, company, saved) if saved and best not in saved else {}
    return None if any(score < scores[best] for score in rivals.values()) else best


def _scores(step: model.Someone, turn: Turn, company: Company, places: list[int]) -> dict[int, float]:
    """Of those who may hold it. The lowest has the best claim."""
    if step.unless and passing(step.unless, turn, company, list(range(len(company.members)))):
        return {}
    allowed = passing(step.where, turn, company, places)
    formula, sign = step.lowest or step.highest, 1 if step.lowest else -1
    scores = turn.numbers(formula, rows_at(company, allowed)) if formula else [0.0] * len(allowed)
    return {at: sign * score for at, score in zip(allowed, scores, strict=True)}


def _flag(node: Node) -> bool:
    try:
        return flag_of(given.text(node))
    except Fault as fault:
        raise fault.at(given.place_of(node)) from None


def ill_held(step: model.Someone, turn: Turn, characters: Sequence[Character]) -> Iterator[Problem]:
    """Tells of a role that a party file gives to several, or to nobody though the rule would give it to someone."""
    company, name = turn.stage.company, step.someone
    assert company is not None
    holders = [company.members[at] for at, one in enumerate(characters) if one.names[name]]
    if len(holders) > 1:
        message = f"{' and '.join(one.name for one in holders)} each have {quote(name)}, which is for one of the party."
        yield _at(holders[-1], name, message, f"Write `{name}: no` for all but one.")
    places = [at for at, one in enumerate(characters) if name in one.outcomes]
    if not holders and any(name in one.request.given for one in characters):
        scores = _scores(step, turn, company, places)
        if best := [company.members[at] for at in scores if scores[at] == min(scores.values())]:
            cure = f"Write `{name}: yes` for someone. The game’s rule gives {' or '.join(one.name for one in best)}."
            yield _at(best[0], name, f"Nobody in play in this party has {quote(name)}.", cure)


def _at(member: Member, name: str, message: str, cure: str) -> Problem:
    assert member.request.entry is not None
    return Problem(given.place_of(member.request.given.get(name)) or member.request.entry.place, message, cure)
