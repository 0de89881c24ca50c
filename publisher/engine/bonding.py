"""The `bond` step, which names another member of the party. What is given or saved always stands."""

from itertools import chain, compress

from publisher.engine import given
from publisher.engine.character import Outcome
from publisher.engine.party_members import Company
from publisher.engine.rng import first_draw, weighted
from publisher.engine.turn import Turn
from publisher.errors import Problem, quote, suggest
from publisher.formula.expression import Formula
from publisher.formula.values import GeneratedRow, Row
from publisher.game import model
from publisher.ids import slug, spelling


def bond(step: model.Bond, turn: Turn) -> Outcome:
    """It is saved as a name. One that is nobody's here, such as a dead friend's, stays as it is written."""
    company, before = turn.stage.company, turn.before
    assert company is not None
    is_new = turn.given is None
    if turn.given is not None:
        name = str(given.text(turn.given))
        named = place_of_member(company, name)
    elif before and before.value is not None:
        name, named, is_new = before.basis, before.claimed, before.is_new
    else:
        named = _drawn(step, turn, company)
        name = "" if named is None else _called(company, named)
    if named is not None:
        company.ties.bonds[company.own, step.bond] = named
    row = None
    if named is not None:
        row = company.members[named].row
    elif name:
        row = _absent(step, turn, company, name)
    is_new = is_new and row is not None
    return Outcome(row, is_new, basis=name or None, is_open=is_new and not before, claimed=named)


def _called(company: Company, place: int) -> str:
    """By their number, where their name would lead to a namesake."""
    member = company.members[place]
    return member.name if place_of_member(company, member.name) == place else member.stand_in


def place_of_member(company: Company, name: str) -> int | None:
    """By their name, or by the number that stood for it until they had one."""
    members, wanted = company.members, spelling(name)
    by_name = (at for at in company.others if spelling(members[at].name) == wanted)
    by_number = (at for at in company.others if spelling(members[at].stand_in) == wanted)
    return next(chain(by_name, by_number), None)


def _absent(step: model.Bond, turn: Turn, company: Company, name: str) -> Row:
    if (entry := turn.stage.request.entry) and company.others and spelling(name) not in entry.departed:
        names = [company.members[at].name for at in company.others]
        message = f"{quote(step.bond)} names {quote(name)}, who is not in this party. The name prints as it is."
        turn.stage.warnings.append(Problem(given.place_of(turn.given), message, suggest(name, names)))
    columns = dict.fromkeys(company.members[company.own].row)
    return GeneratedRow.of(columns | {"id": slug(name), "name": name, "text": ""}, "", step.place)


def _drawn(step: model.Bond, turn: Turn, company: Company) -> int | None:
    """One whom this member has not named yet, and of those, one whom this step has named least."""
    company.ties.bonds.pop((company.own, step.bond), None)
    if not (allowed := passing(step.where, turn, company, company.others)):
        return None
    times, own = company.ties.times_named(step.bond), company.ties.named_by(company.own, step.bond)
    weights = dict.fromkeys(allowed, 1.0)
    if step.weight and not turn.stage.request.raw:
        leanings = turn.numbers(step.weight, rows_at(company, allowed))
        weights = {at: max(leaning, 0) for at, leaning in zip(allowed, leanings, strict=True)}
    ranks = {at: (not weights[at], at in own, 0 if turn.attempt else times[at]) for at in allowed}
    least = min(ranks.values())
    best = [at for at in allowed if ranks[at] == least]
    # The last to choose must not be left with nobody new but themselves.
    last = len(company.members) - 1
    if company.own == last - 1 and last in best and not (times[last] or step.weight or turn.attempt):
        return last
    return best[weighted([weights[at] for at in best], first_draw(turn.key))]


def rows_at(company: Company, places: list[int]) -> tuple[Row, ...]:
    return tuple(company.members[at].row for at in places)


def passing(test: Formula | None, turn: Turn, company: Company, places: list[int]) -> list[int]:
    return list(compress(places, turn.per_row(test, rows_at(company, places)))) if test else places
