"""The keys of each kind of step, with the checks that they get as a game loads.

A step is run by its class in `engine/steps/`. The line under each key goes into docs/reference.md.
"""

from collections.abc import Collection
from typing import Literal, TypeAlias, get_args

from msgspec import structs

from publisher.dice.expression import NOT_ROLLED_CURE
from publisher.errors import Problem, Problems, quote, suggest
from publisher.formula.cases import CasesFormula
from publisher.formula.context import FormulaContext
from publisher.formula.expression import Formula, Loop
from publisher.game.model.base import Name
from publisher.game.model.keys import kind_key
from publisher.game.model.step_base import InnerSteps, RowCopying, Shape, StepBase, Steps, expand_steps
from publisher.game.yaml.nodes import Scalar
from publisher.ids import slug

TURN = "turn"  # what formulas inside a `repeat` call the number of the turn, counting from 1
SLOT_COLUMNS = ("slots", "first_slot", "last_slot")  # what a `list` with `takes` adds to each row


class ChoiceBase(StepBase, frozen=True, kw_only=True):
    """A step that `--set` or a party file can decide instead, and that `--save` writes."""

    save: bool = True
    """`no` keeps it out of party files, but for dice that are printed or that a later level needs."""


class Roll(ChoiceBase, frozen=True, kw_only=True):
    """Rolls dice, and gives a number."""

    roll: Name
    """The name that it gives."""
    dice: Formula
    """What to roll."""
    times: Formula | None = None
    """Gives a list of this many rolls."""
    for_each: Loop | None = None
    """Gives one value for each item."""
    open: bool = False
    """A party file may give any number, as for a purse."""

    is_random = True

    def check(self, problems: Problems, generators: Collection[str]) -> None:
        if self.dice.expressions[0].compares_unrolled_dice:
            message = f"In {quote(self.dice.text)}: min and max choose between dice before any is rolled."
            problems.append(Problem(self.dice.place, message, NOT_ROLLED_CURE))


class Pick(ChoiceBase, frozen=True, kw_only=True):
    """Picks from a table or a list, and gives a row or an item."""

    pick: Name
    """The name that it gives."""
    from_: Formula
    """The table or the list."""
    count: Formula | None = None
    """Gives a list of this many, or fewer if the rows run out."""
    for_each: Loop | None = None
    """Gives one value for each item."""
    where: Formula | None = None
    """Only a `row` for which this is true."""
    weight: Formula | None = None
    """Multiplies the odds of each `row`. One at 0 comes up only if nothing else can."""
    deal: Literal["evenly"] | None = None
    """In a batch, every row (or list) comes up before any comes again, whatever its odds. Not with a `budget`."""
    start_with: Formula | None = None
    """Rows, or their ids, that fill the first places of a list."""
    budget: Formula | None = None
    """With `cost`, gives a list: it buys until nothing more is affordable, or it has `count`."""
    cost: Formula | None = None
    """What each `row` takes from the budget."""
    repeats: bool = False
    """The same row may come up more than once in a list."""
    open: bool = False
    """A party file may list more than `count`, the same thing twice, or any row of its tables."""
    optional: bool = False
    """Gives nothing if `where` leaves no row. Otherwise the character is rolled again, or refused."""

    is_random = True
    row_keys = ("where", "weight", "cost")

    @property
    def gives_a_list(self) -> bool:
        return bool(self.count or self.budget)

    @property
    def row_source(self) -> Formula:
        return self.from_

    @property
    def shape(self) -> Shape | None:
        return super().shape or Shape("rows of" if self.gives_a_list else "one row of", self.from_)

    def check(self, problems: Problems, generators: Collection[str]) -> None:
        if bool(self.budget) != bool(self.cost):
            problems.append(Problem(self.place, "`budget` and `cost` go together.", "Add the other."))
        if self.budget and "level" in self.budget.names and not self.count:
            message = f"{quote(self.pick)} is bought once, with the budget of the first level that it applies at."
            cure = "To buy more at each level, give it a `count` that grows."
            problems.warn(Problem(self.budget.place, message, cure))


class Assign(ChoiceBase, frozen=True, kw_only=True):
    """Shares out a fixed array of values, one to each row."""

    assign: Name
    """The name that it gives."""
    values: Formula
    """The numbers to share out."""
    to: Formula
    """The rows that get them."""
    favour: Formula | None = None
    """The highest value goes to the `row` for which this is highest. Default: at random."""
    open: bool = False
    """A party file may give any numbers, as for scores that rise in play."""

    is_random = True
    row_keys = ("favour",)

    @property
    def row_source(self) -> Formula:
        return self.to

    @property
    def shape(self) -> Shape:
        return Shape("a value for each row of", self.to)


class Spend(ChoiceBase, frozen=True, kw_only=True):
    """Spends points on rows, one at a time, and gives a number for each row."""

    spend: Name
    """The name that it gives."""
    points: Formula
    """How many. Those with no place stay unspent."""
    on: Formula
    """The rows that may get them."""
    limit: Formula | None = None
    """The most that each `row` may get."""
    weight: Formula | None = None
    """How likely each `row` is to get a point."""

    is_random = True
    row_keys = ("limit", "weight")

    @property
    def row_source(self) -> Formula:
        return self.on

    @property
    def shape(self) -> Shape:
        return Shape("a value for each row of", self.on)


class Choose(ChoiceBase, frozen=True, kw_only=True):
    """A choice made by a formula, which a saved character or `--set` can overrule."""

    choose: Name
    """The name that it gives."""
    be: Formula
    """Its value, unless that is overruled."""
    for_each: Loop | None = None
    """Gives one value for each item."""
    lowest: int | None = None
    """The least that a number which overrules it may be."""
    highest: int | None = None
    """The most that it may be."""

    @property
    def value_formula(self) -> Formula:
        return self.be

    @property
    def shape(self) -> Shape:
        return super().shape or Shape("rows of", self.be)


class Swap(ChoiceBase, frozen=True, kw_only=True):
    """A set of numbers, with two exchanged if that helps. It is saved as `swap force and grace`, or `no swap`."""

    swap: Name
    """The name that it gives."""
    among: Formula
    """The set of numbers."""
    favour: Formula | None = None
    """The exchange brings most to the `row` for which this is highest. Without it, nothing moves."""

    row_keys = ("favour",)

    @property
    def shape(self) -> Shape:
        return Shape("the same as", self.among)


class Bond(ChoiceBase, frozen=True, kw_only=True):
    """Gives another member of the party, or nothing. If it can be, all are named before anyone is named twice."""

    bond: Name
    """The name that it gives."""
    where: Formula | None = None
    """Only a member, as `row`, for whom this is true."""
    weight: Formula | None = None
    """How likely each member, as `row`, is to be named."""

    is_random = True
    needs_party = True
    row_keys = ("where", "weight")


class Someone(ChoiceBase, frozen=True, kw_only=True):
    """Yes for one member of the party, and no for the others. Ties are broken at random."""

    someone: Name
    """The name that it gives."""
    where: Formula | None = None
    """Only a member, as `row`, for whom this is true."""
    lowest: Formula | None = None
    """The member, as `row`, for whom this is lowest."""
    highest: Formula | None = None
    """Instead of `lowest`: the member for whom this is highest."""
    unless: Formula | None = None
    """Nobody, if this is true of any member as `row`."""

    needs_party = True
    row_keys = ("where", "lowest", "highest", "unless")

    def check(self, problems: Problems, generators: Collection[str]) -> None:
        if self.lowest and self.highest:
            problems.append(Problem(self.place, "`lowest` and `highest` cannot go together.", "Keep one."))


class Make(ChoiceBase, frozen=True, kw_only=True):
    """Rolls things with a generator."""

    make: Name
    """The name that it gives."""
    using: Scalar
    """The generator."""
    count: Formula | None = None
    """Gives a list of this many."""
    with_: dict[Name, Formula] = {}
    """Fixes some of the generator's choices."""
    open: bool = False
    """A party file may list more than `count` without a warning."""

    is_random = True
    growing_keys = ("when", "count")

    def generators_used(self) -> list[str]:
        return [slug(self.using)]

    def check(self, problems: Problems, generators: Collection[str]) -> None:
        if slug(self.using) not in generators:
            cure = suggest(self.using, generators) if generators else "Write one in generators.yaml."
            problems.append(Problem(self.using.place, f"There is no generator {quote(self.using)}.", cure))


class Repeat(ChoiceBase, frozen=True, kw_only=True):
    """Goes through some steps again and again, keeping totals. It needs `until` or `at_most`."""

    repeat: Name
    """The name of its history, which has a row for each turn."""
    steps: "tuple[Step, ...]"
    """One turn. A rule among them rolls only that turn again."""
    until: Formula | None = None
    """It stops once this is true. Tested after each turn, with the new totals."""
    at_most: Formula | None = None
    """The most turns."""
    start: dict[Name, Formula] = {}
    """What each running total begins as, if not 0."""
    add: dict[Name, Formula] = {}
    """What each total gains after a turn. A list gathers."""

    is_random = True
    growing_keys = ("when", "until", "at_most")

    @property
    def inner(self) -> InnerSteps:
        return InnerSteps(self.steps, (self.repeat, TURN, *self.start, *self.add), later_keys=("until", "add"))

    def check(self, problems: Problems, generators: Collection[str]) -> None:
        if not (self.until or self.at_most):
            problems.append(Problem(self.place, "Nothing ends this `repeat`.", "Add `until` or `at_most`."))

    def expand(self, formula_context: FormulaContext) -> Steps:
        """Returns the step, followed by a `let` for each running total that gives what it came to in the end."""
        start = {name: Formula("0", self.place) for name in self.add} | self.start
        steps: list[StepBase] = [structs.replace(self, steps=expand_steps(self.steps, formula_context), start=start)]
        for name, first_value in start.items():
            has_turns = Formula(self.repeat, self.place, formula_context)
            last_value = Formula(f"{self.repeat}[-1].{name}", self.place, formula_context)
            total = CasesFormula([(has_turns, last_value), (None, first_value)], self.place)
            steps.append(Let(place=self.place, let=name, be=total))
        return tuple(steps)


class Let(StepBase, frozen=True, kw_only=True):
    """Works out a value, afresh every time."""

    let: Name
    """The name that it gives."""
    be: Formula
    """Its value."""
    for_each: Loop | None = None
    """Gives one value for each item."""

    is_derived = True

    @property
    def value_formula(self) -> Formula:
        return self.be

    @property
    def shape(self) -> Shape:
        return super().shape or Shape("rows of", self.be)


class List(StepBase, frozen=True, kw_only=True):
    """Copies rows, with columns worked out for this character."""

    list: Name
    """The name that it gives."""
    for_each: Loop
    """The rows to copy, and what the other keys call each."""
    where: Formula | None = None
    """Keeps only those for which this is true."""
    takes: Formula | None = None
    """How many slots each fills. Adds the columns `slots`, `first_slot` and `last_slot`."""
    with_: dict[Name, Formula] = {}
    """Columns to add or replace."""

    is_derived = True

    @property
    def added_columns(self) -> tuple[str, ...]:
        return *self.with_, *(SLOT_COLUMNS if self.takes else ())

    @property
    def shape(self) -> Shape:
        return Shape("rows of", self.for_each.items, self.added_columns)

    @property
    def row_copying(self) -> RowCopying:
        return RowCopying(self.for_each, self.with_, is_filtered=self.where is not None)


class Prefer(StepBase, frozen=True, kw_only=True):
    """Rolls again until something is true. It gives way to `--raw`, and to choices that were given."""

    prefer: Formula
    """What should be true."""
    because: str
    """The reason, in words."""
    reroll: tuple[Scalar, ...] = ()
    """The steps to roll again. Default: all that the formula depends on."""


class Require(StepBase, frozen=True, kw_only=True):
    """A rule of the game: rolls again until it is true, and refuses a given choice that breaks it."""

    require: Formula
    """What must be true, under `--raw` too."""
    because: str
    """The reason, in words."""
    reroll: tuple[Scalar, ...] = ()
    """The steps to roll again. Default: all that the formula depends on."""

    is_mandatory = True


class Distinct(StepBase, frozen=True, kw_only=True):
    """Rolls again while an earlier character of the batch has the same value, until the table seems used up."""

    distinct: Formula
    """What should differ."""
    because: str = "no two alike"
    """The reason, in words."""
    reroll: tuple[Scalar, ...] = ()
    """The steps to roll again. Default: all that the formula depends on."""


Choice: TypeAlias = Roll | Pick | Assign | Spend | Choose | Swap | Bond | Someone | Make | Repeat
Rule: TypeAlias = Prefer | Require | Distinct
Step: TypeAlias = Choice | Let | List | Rule
Repeat.__annotations__["steps"] = tuple[Step, ...]  # which could not be named before `Repeat` was

# The first key of each kind. Those of rules give no name, and the others do.
RULE_KEYS = tuple(kind_key(kind) for kind in get_args(Rule))
STEP_KEYS = tuple(key for kind in get_args(Step) if (key := kind_key(kind)) not in RULE_KEYS)
