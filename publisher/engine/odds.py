"""What a game's rules produce, counted over a sample of characters."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import structs

from publisher.dice.expression import Dice
from publisher.engine import roll_party
from publisher.engine.character import Character
from publisher.engine.json_export import FORMAT, exported_values, plain_text
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.errors import Problem
from publisher.formula.format_value import format_value
from publisher.formula.lists import as_list
from publisher.formula.values import LazyText, Row, ValueList
from publisher.game.game import Game
from publisher.parallel import both

_LARGEST_BATCH = 1_000
_NUMBERS = (int, float)
_MOST_TEXTS = 20  # that a step may give, and still have each one's share shown


class _Group:
    """What those of one class came to."""

    def __init__(self) -> None:
        self.size = 0
        self.numbers: dict[str, list[float]] = defaultdict(list)
        self.entries: dict[str, list[str]] = defaultdict(list)  # a row's id, once for each character who has it
        self.texts: dict[str, list[str]] = defaultdict(list)  # what is no such row, likewise
        self.lengths: dict[str, list[int]] = defaultdict(list)
        self.rerolled: list[str] = []  # a rule's reason, likewise

    def take_in(self, other: "_Group") -> None:
        self.size += other.size
        self.rerolled += other.rerolled
        for part in ("numbers", "entries", "texts", "lengths"):
            for name, values in getattr(other, part).items():
                getattr(self, part)[name] += values


def tally(party: Party) -> dict[str, Any]:
    """By class: each number's spread, each entry's share of characters, and each rule's share of rerolls."""
    return _report(party.plan, party.seed, party.options, party.raw, _groups(party.plan, party.characters))


def survey(
    game: Game, request: roll_party.BatchRequest, progress: roll_party.Progress | None
) -> tuple[dict[str, Any], list[Problem]]:
    """The tally of a sample, and its warnings. A large one is two batches, since a batch is dealt on one core."""
    plan = Plan(game)
    second = request.count // 2 if request.count > _LARGEST_BATCH else 0

    def counted(batch: roll_party.BatchRequest) -> tuple[dict[str, _Group], list[Problem]]:
        warnings: dict[Problem, None] = {}

        def characters() -> Iterator[Character]:
            for character in roll_party.roll_characters(plan, batch):
                warnings.update(dict.fromkeys(character.warnings))
                if progress and batch is first:
                    progress(batch.count)
                yield character

        return _groups(plan, characters()), list(warnings)

    first = structs.replace(request, count=request.count - second)
    if second:
        other = structs.replace(request, count=second, seed=f"{request.seed} again")
        (groups, warnings), (more, more_warnings) = both(lambda: counted(first), lambda: counted(other))
        for name, group in more.items():
            groups[name].take_in(group)
        warnings = list(dict.fromkeys(warnings + more_warnings))
    else:
        groups, warnings = counted(first)
    return _report(plan, request.seed, game.find_options(request.options), request.raw, groups), warnings


def _reasons(plan: Plan) -> dict[int, str]:
    """Of the rules, by position. Several may have the same one."""
    return {position: rule.spec.because for position, rule in plan.rules.items() if rule.is_in_odds}


def _groups(plan: Plan, characters: Iterable[Character]) -> dict[str, _Group]:
    game, groups = plan.game, defaultdict[str, _Group](_Group)
    class_step = game.recipe.class_step if plan.is_for_characters else None
    everyone = "Everyone" if plan.is_for_characters else "All"
    reasons = _reasons(plan)
    for character in characters:
        scope = character.scope()
        classes = as_list(scope, scope[class_step]) if class_step else ()
        group = groups[" / ".join([plain_text(format_value(scope, one)) for one in classes]) or everyone]
        group.size += 1
        group.rerolled += {reasons[position] for position in character.rerolls if position in reasons}
        for key, value in exported_values(plan, scope).items():
            if isinstance(value, _NUMBERS):
                group.numbers[key].append(value + 0)
            elif isinstance(value, dict) and not isinstance(value, Row):
                for part, one in value.items():
                    if isinstance(one, _NUMBERS):
                        group.numbers[f"{key}.{part}"].append(one + 0)
            if key == class_step or isinstance(value, _NUMBERS):
                continue
            if isinstance(value, tuple):
                group.lengths[key].append(len(value))
            rows, texts = set(), set()
            is_a_set = isinstance(value, dict) and not isinstance(value, Row)
            for item in as_list(scope, ValueList(value.values()) if is_a_set else value):
                if isinstance(item, Row) and item.table and not game.table_of(item).is_plain:
                    rows.add(item["id"])
                elif isinstance(item, str | LazyText | Dice | Row) and (text := format_value(scope, item)):
                    texts.add(text)
            group.entries[key] += rows
            group.texts[key] += texts
    return groups


def _report(plan: Plan, seed: str, options: tuple[str, ...], raw: bool, groups: dict[str, _Group]) -> dict[str, Any]:
    texts = defaultdict[str, set[str]](set)
    for group in groups.values():
        for key, own in group.texts.items():
            texts[key].update(own)
    varied = [key for key, own in texts.items() if len(own) > _MOST_TEXTS]
    classes = {name: _summary(plan, group, varied) for name, group in sorted(groups.items())}
    return {
        "format": FORMAT,
        "game": plan.game.id,
        **({} if plan.is_for_characters else {"generator": plan.name}),
        "seed": seed,
        "options": list(options),
        "raw": raw,
        "sample": sum(group.size for group in groups.values()),
        "classes": classes,
        "too_varied": varied,
    }


def _summary(plan: Plan, group: _Group, varied: list[str]) -> dict[str, Any]:
    entries = {
        key: Counter([*rows, *(() if key in varied else map(plain_text, group.texts[key]))])
        for key, rows in group.entries.items()
    }
    # A length that never changes is told only for want of anything else to tell.
    lengths = {
        f"count({key})": own for key, own in group.lengths.items() if len(set(own)) > 1 or (own[0] and not entries[key])
    }
    return {
        "count": group.size,
        "numbers": {key: _spread(Counter(numbers)) for key, numbers in (group.numbers | lengths).items()},
        "entries": {key: _shares(counts, group.size) for key, counts in entries.items() if counts},
        "rerolls": {
            because: round(group.rerolled.count(because) / group.size, 4) for because in _reasons(plan).values()
        },
    }


def _shares(counts: Counter[str], size: int) -> dict[str, float]:
    """The commonest first."""
    return {name: round(counts[name] / size, 4) for name in sorted(counts, key=lambda one: (-counts[one], one))}


def _spread(counts: Counter[float]) -> dict[str, Any]:
    return {
        "lowest": min(counts),
        "mean": round(sum(value * count for value, count in counts.items()) / counts.total(), 2),
        "highest": max(counts),
        "counts": {str(value): count for value, count in sorted(counts.items())},
    }
