"""Rolls a batch of new characters from a seed, as `publish pregens` does."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from msgspec import Struct, structs

from publisher import limits
from publisher.engine import given
from publisher.engine.blanks import GAP, blank_choices, cannot_be_blank
from publisher.engine.build_character import CharacterBuilder
from publisher.engine.character import Character, CharacterRequest, Given
from publisher.engine.dealer import Dealer
from publisher.engine.party import Party
from publisher.engine.party_steps import run_party_steps
from publisher.engine.plan import Plan
from publisher.errors import UsageError, UserError, quote
from publisher.formula.format_value import format_value
from publisher.game.game import Game
from publisher.game.yaml.nodes import Node, Scalar

Progress: TypeAlias = Callable[[int], None]  # called after each character, with how many there are in all
USUAL_PARTY = 6
_LARGEST_SINGLE_PARTY = 12  # a larger batch is split into parties of the usual size


class BatchRequest(Struct, frozen=True, kw_only=True):
    """Everything that decides a batch of characters, or of a generator's things."""

    seed: str
    count: int = USUAL_PARTY
    levels: range | None = None  # to spread over the batch
    only: int | None = None  # the number of the one character who is wanted
    party: int | None = None  # the size of each party, if the batch is to be seated in parties
    classes: tuple[str, ...] = ()  # dealt in turn
    blank: tuple[str, ...] = ()  # choices that are left for the players
    options: tuple[str, ...] = ()
    raw: bool = False
    settings: tuple[tuple[str, Node], ...] = ()  # choices that are given for everyone, as by `--set`

    @property
    def party_size(self) -> int:
        """Returns how many play together. Unless that is given, a small batch is one party and a large one several."""
        return self.party or (self.count if self.count <= _LARGEST_SINGLE_PARTY else USUAL_PARTY)


def parse_levels(game: Game, text: str) -> range:
    """Reads a level such as `2`, or a range such as `1-3`."""
    first, dash, last = text.replace("–", "-").replace("—", "-").partition("-")
    ends = [end.strip() for end in ((first, last) if dash else (first, first))]
    if not all(end.isdecimal() and len(end) < 7 for end in ends) or int(ends[0]) > int(ends[1]):
        cure = f"{game.title} has {game.levels[0]} to {game.levels[-1]}: give one, or a range like 1-3."
        raise UsageError(f"{quote(text)} is not a level or a range of levels.", cure)
    return range(game.check_level(int(ends[0])), game.check_level(int(ends[1])) + 1)


def roll(game: Game, batch: BatchRequest, progress: Progress | None = None) -> Party:
    """Rolls a batch, and returns it with all that is needed to print the command that would roll it again."""
    plan, characters = Plan(game, is_seated=bool(batch.party)), []
    if batch.blank:
        _check_blanks(plan, batch)
    for character in roll_characters(plan, batch):
        characters.append(character)
        if progress:
            progress(1 if batch.only else batch.count)
    has_usual_count = batch.count % batch.party == 0 if batch.party else batch.count == USUAL_PARTY
    return Party(
        plan=plan,
        seed=batch.seed,
        options=game.find_options(batch.options),
        raw=batch.raw,
        characters=tuple(characters),
        warnings=tuple(dict.fromkeys(warning for character in characters for warning in character.warnings)),
        settings=tuple(
            (key, node if isinstance(node, Scalar) else ",".join(map(str, node))) for key, node in batch.settings
        ),
        only=batch.only,
        count=batch.count if plan.party_phase and not has_usual_count else None,
        size=batch.party,
        classes=batch.classes,
        blank=batch.blank,
    )


def roll_characters(plan: Plan, batch: BatchRequest) -> Iterator[Character]:
    """Yields a batch's characters, holding no more than one party of them at a time."""
    for builders in _begin_parties(plan, batch):
        party = run_party_steps(plan, [builder.finish() for builder in builders])
        yield from (character for character in party if batch.only in (None, character.number))


def _begin_parties(plan: Plan, batch: BatchRequest) -> Iterator[list[CharacterBuilder]]:
    """Yields the builders of each party that is wanted, with their first level made.

    Characters before the `only` one are begun too, since what is dealt to them decides what is left.
    """
    game, dealer, only = plan.game, Dealer(), batch.only
    levels, choices = _spread_levels(batch.levels or game.levels[:1]), _choices_in_turn(plan, batch)
    options = game.find_options(batch.options)
    template = CharacterRequest(number=1, seed=batch.seed, level=levels[0], options=options, raw=batch.raw)
    for unused in choices[only or batch.count :]:  # a mistake in a class that nobody gets is still reported
        CharacterBuilder(plan, structs.replace(template, given=unused), Dealer()).begin()
    has_parties = bool(plan.party_phase or batch.party)
    size = batch.party_size if has_parties else 1
    total = batch.count if (only or 0) <= batch.count else limits.COUNT
    for start in range(0, only or total, size):
        builders = []
        for index in range(start, min(start + size, total)):
            request = structs.replace(
                template,
                number=index + 1,
                level=levels[index % len(levels)],
                given=choices[index % len(choices)],
                party=start // size + 1 if has_parties else 1,
                seat=index - start + 1 if batch.party else 0,
            )
            builders.append(CharacterBuilder(plan, request, dealer))
            builders[-1].begin()
        if only is None or only <= start + size:
            yield builders


def _spread_levels(levels: range) -> list[int]:
    """Orders levels with both ends first and each next one in the widest gap, so that any party spans the range."""
    ordered = list(dict.fromkeys([levels[0], levels[-1]]))
    while len(ordered) < len(levels):
        ordered.append(max(levels, key=lambda level: min(abs(level - other) for other in ordered)))
    return ordered


def _choices_in_turn(plan: Plan, batch: BatchRequest) -> list[Given]:
    """Returns the given choices that the characters get in turn: one set for each class that was asked for."""
    settings, blanks = given.from_settings(plan, batch.settings), blank_choices(plan, batch.blank)
    classes = [given.from_settings(plan, [("class", Scalar(name))]) for name in batch.classes] or [{}]
    for argument, choices in (("blank", blanks), ("classes", classes[0])):
        if clashes := sorted(choices.keys() & settings.keys()):
            raise UsageError(f"{quote(clashes[0])} is given by both `{argument}=…` and `choices=…`.", "Drop one.")
    return [settings | class_choice | blanks for class_choice in classes]


def _check_blanks(plan: Plan, batch: BatchRequest) -> None:
    """Refuses a blank that the rules work from. Each is tried alone on one character, so the right one is blamed."""
    _choices_in_turn(plan, batch)  # so that a clash with another argument is reported as that
    trial = structs.replace(batch, count=1, only=None, party=batch.party and 1, blank=())
    next(roll_characters(plan, trial))
    for key in batch.blank:
        names = blank_choices(plan, [key])
        try:
            character = next(roll_characters(plan, structs.replace(trial, blank=(key,))))
        except UserError:
            raise cannot_be_blank(key) from None
        has_words = any(format_value(character.scope(), character.names[name]) not in ("", GAP) for name in names)
        if has_words or isinstance(character.names.get(key), int | float):
            raise cannot_be_blank(key)
