"""Counts what a game's steps produce over a sample of characters, for `publish odds`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from msgspec import structs

from publisher.dice.expression import Dice
from publisher.engine.character import Character
from publisher.engine.json_export import FORMAT, JsonObject, exported_values, plain_text
from publisher.engine.party import Party
from publisher.engine.plan import Plan
from publisher.engine.roll_party import BatchRequest, Progress, roll_characters
from publisher.errors import Problem
from publisher.formula.format_value import format_value
from publisher.formula.lists import as_list
from publisher.formula.scope import Scope
from publisher.formula.values import LazyText, Row, ValueList
from publisher.game.game import Game
from publisher.parallel import run_both

_LARGEST_BATCH = 1_000  # a larger sample is rolled as two batches, on two cores
_NUMBERS = (int, float)
_MOST_TEXTS = 20  # that a step may give, and still have each one's share shown


class _ClassCounts:
    """What the characters of one class came to, by the name of each exported value."""

    def __init__(self) -> None:
        self.size = 0
        self.numbers: dict[str, list[float]] = defaultdict(list)
        self.lengths: dict[str, list[int]] = defaultdict(list)
        # Each of these holds an entry once for each character who has it.
        self.row_ids: dict[str, list[str]] = defaultdict(list)
        self.texts: dict[str, list[str]] = defaultdict(list)
        self.reroll_reasons: list[str] = []

    def add_numbers(self, key: str, value: Any) -> None:
        """Counts a value that is a number, or the numbers among its parts."""
        if isinstance(value, _NUMBERS):
            self.numbers[key].append(value + 0)
        elif isinstance(value, dict) and not isinstance(value, Row):
            for part, number in value.items():
                if isinstance(number, _NUMBERS):
                    self.numbers[f"{key}.{part}"].append(number + 0)

    def add_items(self, key: str, value: Any, game: Game, scope: Scope) -> None:
        """Counts the rows and texts in a value, and its length if it is a list."""
        if isinstance(value, tuple):
            self.lengths[key].append(len(value))
        row_ids, texts = set(), set()
        has_parts = isinstance(value, dict) and not isinstance(value, Row)
        for item in as_list(scope, ValueList(value.values()) if has_parts else value):
            if isinstance(item, Row) and item.table and not game.table_of(item).is_plain:
                row_ids.add(item["id"])
            elif isinstance(item, str | LazyText | Dice | Row) and (text := format_value(scope, item)):
                texts.add(text)
        self.row_ids[key] += row_ids
        self.texts[key] += texts

    def merge(self, other: "_ClassCounts") -> None:
        self.size += other.size
        self.reroll_reasons += other.reroll_reasons
        for attribute in ("numbers", "lengths", "row_ids", "texts"):
            for key, values in getattr(other, attribute).items():
                getattr(self, attribute)[key] += values


class _Sample(NamedTuple):
    by_class: dict[str, _ClassCounts]
    warnings: list[Problem]


def tally(party: Party) -> JsonObject:
    """Returns, by class, each number's spread, each row's share of the party, and each rule's share of rerolls."""
    by_class = _count_by_class(party.plan, party.characters)
    return _report(party.plan, by_class, seed=party.seed, options=party.options, raw=party.raw)


def survey(game: Game, batch: BatchRequest, progress: Progress | None) -> tuple[JsonObject, list[Problem]]:
    """Rolls a sample without keeping its characters, and returns its `tally` and its warnings."""
    plan = Plan(game)
    if batch.count <= _LARGEST_BATCH:
        by_class, warnings = _roll_sample(plan, batch, progress)
    else:
        second = structs.replace(batch, count=batch.count // 2, seed=f"{batch.seed} again")
        first = structs.replace(batch, count=batch.count - second.count)
        (by_class, warnings), rest = run_both(
            lambda: _roll_sample(plan, first, progress), lambda: _roll_sample(plan, second, None)
        )
        for name, counts in rest.by_class.items():
            by_class[name].merge(counts)
        warnings = list(dict.fromkeys(warnings + rest.warnings))
    return _report(plan, by_class, seed=batch.seed, options=game.find_options(batch.options), raw=batch.raw), warnings


def _roll_sample(plan: Plan, batch: BatchRequest, progress: Progress | None) -> _Sample:
    warnings: dict[Problem, None] = {}

    def characters() -> Iterator[Character]:
        for character in roll_characters(plan, batch):
            warnings.update(dict.fromkeys(character.warnings))
            if progress:
                progress(batch.count)
            yield character

    return _Sample(_count_by_class(plan, characters()), list(warnings))


def _rule_reasons(plan: Plan) -> dict[int, str]:
    """Returns the `because` of each rule, by its position. Several rules may have the same one."""
    return {position: rule.spec.because for position, rule in plan.rules.items() if rule.is_in_odds}


def _count_by_class(plan: Plan, characters: Iterable[Character]) -> dict[str, _ClassCounts]:
    game, by_class, reasons = plan.game, defaultdict[str, _ClassCounts](_ClassCounts), _rule_reasons(plan)
    class_step = game.recipe.class_step if plan.is_for_characters else None
    no_class = "Everyone" if plan.is_for_characters else "All"
    for character in characters:
        scope = character.scope()
        classes = as_list(scope, scope[class_step]) if class_step else ()
        counts = by_class[" / ".join([plain_text(format_value(scope, row)) for row in classes]) or no_class]
        counts.size += 1
        counts.reroll_reasons += {reasons[position] for position in character.rerolls if position in reasons}
        for key, value in exported_values(plan, scope).items():
            counts.add_numbers(key, value)
            if key != class_step and not isinstance(value, _NUMBERS):
                counts.add_items(key, value, game, scope)
    return by_class


def _report(
    plan: Plan, by_class: dict[str, _ClassCounts], *, seed: str, options: tuple[str, ...], raw: bool
) -> JsonObject:
    distinct_texts = defaultdict[str, set[str]](set)
    for counts in by_class.values():
        for key, texts in counts.texts.items():
            distinct_texts[key].update(texts)
    too_varied = [key for key, texts in distinct_texts.items() if len(texts) > _MOST_TEXTS]
    return {
        "format": FORMAT,
        "game": plan.game.id,
        **({} if plan.is_for_characters else {"generator": plan.name}),
        "seed": seed,
        "options": list(options),
        "raw": raw,
        "sample": sum(counts.size for counts in by_class.values()),
        "classes": {name: _class_report(plan, counts, too_varied) for name, counts in sorted(by_class.items())},
        "too_varied": too_varied,
    }


def _class_report(plan: Plan, counts: _ClassCounts, too_varied: list[str]) -> JsonObject:
    entries = {
        key: Counter([*row_ids, *(() if key in too_varied else map(plain_text, counts.texts[key]))])
        for key, row_ids in counts.row_ids.items()
    }
    # A length that never changes is shown only for want of anything else to show.
    lengths = {
        f"count({key})": lengths
        for key, lengths in counts.lengths.items()
        if len(set(lengths)) > 1 or (lengths[0] and not entries[key])
    }
    reasons = _rule_reasons(plan).values()
    return {
        "count": counts.size,
        "numbers": {key: _spread(Counter(numbers)) for key, numbers in (counts.numbers | lengths).items()},
        "entries": {key: _shares(times, counts.size) for key, times in entries.items() if times},
        "rerolls": {reason: round(counts.reroll_reasons.count(reason) / counts.size, 4) for reason in reasons},
    }


def _shares(times: Counter[str], size: int) -> dict[str, float]:
    """Returns the share of characters who have each entry, the commonest first."""
    return {name: round(times[name] / size, 4) for name in sorted(times, key=lambda name: (-times[name], name))}


def _spread(times: Counter[float]) -> JsonObject:
    return {
        "lowest": min(times),
        "mean": round(sum(value * count for value, count in times.items()) / times.total(), 2),
        "highest": max(times),
        "counts": {str(value): count for value, count in sorted(times.items())},
    }
