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
    """A choice is a step that `--set` or a party file can decide instead, and that `--save` writes."""

    save: bool = True
    """`no` keeps the choice out of party files. Dice that are printed, or that a later level needs, are still saved."""


class Roll(ChoiceBase, frozen=True, kw_only=True):
    """This step rolls dice, and gives a number."""

    roll: Name
    """Later formulas call the step's value by this name."""
    dice: Formula
    """The step rolls these dice."""
    times: Formula | None = None
    """The dice are rolled this many times, and the step gives a list."""
    for_each: Loop | None = None
    """The step gives one value for each item."""
    open: bool = False
    """A party file may give a number that the dice cannot roll, such as the coins in a purse."""

    is_random = True

    def check(self, problems: Problems, generators: Collection[str]) -> None:
        if self.dice.expressions[0].compares_unrolled_dice:
            message = f"In {quote(self.dice.text)}: min and max choose between dice before any is rolled."
            problems.append(Problem(self.dice.place, message, NOT_ROLLED_CURE))


class Pick(ChoiceBase, frozen=True, kw_only=True):
    """This step picks from a table or a list, and gives a row or an item."""

    pick: Name
    """Later formulas call the step's value by this name."""
    from_: Formula
    """The step picks from this table or list."""
    count: Formula | None = None
    """The step gives a list of this many rows, or fewer if the rows run out."""
    for_each: Loop | None = None
    """The step gives one value for each item."""
    where: Formula | None = None
    """A `row` can be picked only if this is true of it."""
    weight: Formula | None = None
    """This multiplies the odds of each `row`. A row whose weight is 0 comes up only if nothing else can."""
    deal: Literal["evenly"] | None = None
    """In a batch, every row (or list of rows) comes up before any comes again, whatever its odds. This has no effect
    beside a `budget`."""
    start_with: Formula | None = None
    """These rows fill the first places of a list. They may be given by their ids."""
    budget: Formula | None = None
    """The step buys a list of rows with this amount, until it can afford no more or has `count` of them. It needs
    `cost`."""
    cost: Formula | None = None
    """Each `row` takes this much from the budget."""
    repeats: bool = False
    """The same row may come up more than once in a list."""
    open: bool = False
    """A party file may list more than `count`, the same thing twice, or any row of its tables."""
    optional: bool = False
    """The step gives nothing if `where` leaves no row. Without this, such a character is rolled again, or refused."""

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
    """This step shares out a fixed array of numbers, one to each row."""

    assign: Name
    """Later formulas call the step's value by this name."""
    values: Formula
    """The step shares out these numbers."""
    to: Formula
    """Each of these rows gets one of the numbers."""
    favour: Formula | None = None
    """The highest number goes to the `row` for which this is highest, and so on down. Without it, the numbers are
    shared out at random."""
    open: bool = False
    """A party file may give numbers that are not in the array, such as scores that have risen in play."""

    is_random = True
    row_keys = ("favour",)

    @property
    def row_source(self) -> Formula:
        return self.to

    @property
    def shape(self) -> Shape:
        return Shape("a value for each row of", self.to)


class Spend(ChoiceBase, frozen=True, kw_only=True):
    """This step spends points on rows, one at a time, and gives a number for each row."""

    spend: Name
    """Later formulas call the step's value by this name."""
    points: Formula
    """The step spends this many points. Any that no row can take stay unspent."""
    on: Formula
    """The points are spent on these rows."""
    limit: Formula | None = None
    """Each `row` gets at most this many points."""
    weight: Formula | None = None
    """This says how likely each `row` is to get a point."""

    is_random = True
    row_keys = ("limit", "weight")

    @property
    def row_source(self) -> Formula:
        return self.on

    @property
    def shape(self) -> Shape:
        return Shape("a value for each row of", self.on)


class Choose(ChoiceBase, frozen=True, kw_only=True):
    """This step makes a choice with a formula, which a party file or `--set` can overrule."""

    choose: Name
    """Later formulas call the step's value by this name."""
    be: Formula
    """This is the step's value, unless it is overruled."""
    for_each: Loop | None = None
    """The step gives one value for each item."""
    lowest: int | None = None
    """A number that overrules the formula must be at least this."""
    highest: int | None = None
    """A number that overrules the formula must be at most this."""

    @property
    def value_formula(self) -> Formula:
        return self.be

    @property
    def shape(self) -> Shape:
        return super().shape or Shape("rows of", self.be)


class Swap(ChoiceBase, frozen=True, kw_only=True):
    """This step gives a set of numbers, with two of them exchanged if that helps. It is saved as `swap force and
    grace`, or as `no swap`."""

    swap: Name
    """Later formulas call the step's value by this name."""
    among: Formula
    """The step may exchange two of these numbers."""
    favour: Formula | None = None
    """This says how much each `row` should have a high number, and the step makes the exchange that helps most. Without
    it, nothing moves."""

    row_keys = ("favour",)

    @property
    def shape(self) -> Shape:
        return Shape("the same as", self.among)


class Bond(ChoiceBase, frozen=True, kw_only=True):
    """This step names another member of the party, or gives nothing if there is nobody to name. Where possible, every
    member is named before anyone is named twice."""

    bond: Name
    """Later formulas call the step's value by this name."""
    where: Formula | None = None
    """A member, known as `row`, can be chosen only if this is true of them."""
    weight: Formula | None = None
    """This says how likely each member, known as `row`, is to be named."""

    is_random = True
    needs_party = True
    row_keys = ("where", "weight")


class Someone(ChoiceBase, frozen=True, kw_only=True):
    """This step gives yes to one member of the party, and no to the others. Ties are broken at random."""

    someone: Name
    """Later formulas call the step's value by this name."""
    where: Formula | None = None
    """A member, known as `row`, can be chosen only if this is true of them."""
    lowest: Formula | None = None
    """The step chooses the member, known as `row`, for whom this is lowest."""
    highest: Formula | None = None
    """The step chooses the member for whom this is highest. It cannot be used with `lowest`."""
    unless: Formula | None = None
    """Nobody is chosen if this is true of any member, known as `row`."""

    needs_party = True
    row_keys = ("where", "lowest", "highest", "unless")

    def check(self, problems: Problems, generators: Collection[str]) -> None:
        if self.lowest and self.highest:
            problems.append(Problem(self.place, "`lowest` and `highest` cannot go together.", "Keep one."))


class Make(ChoiceBase, frozen=True, kw_only=True):
    """This step rolls things with a generator."""

    make: Name
    """Later formulas call the step's value by this name."""
    using: Scalar
    """The things are rolled with the generator that has this name."""
    count: Formula | None = None
    """The step gives a list of this many things."""
    with_: dict[Name, Formula] = {}
    """These choices of the generator are given, and not rolled."""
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
    """This step goes through other steps turn after turn, and keeps running totals. It needs `until` or `at_most`."""

    repeat: Name
    """Later formulas call the step's history by this name. The history has a row for each turn."""
    steps: "tuple[Step, ...]"
    """These steps make up one turn. A rule among them rolls only that turn again."""
    until: Formula | None = None
    """The turns stop once this is true. It is tested after each turn, with the new totals."""
    at_most: Formula | None = None
    """There are at most this many turns."""
    start: dict[Name, Formula] = {}
    """Each running total begins with this value. The default is 0."""
    add: dict[Name, Formula] = {}
    """This is added to each total after a turn. A total that is a list gains it as further items."""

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
    """This step works out a value afresh every time."""

    let: Name
    """Later formulas call the step's value by this name."""
    be: Formula
    """This is the step's value."""
    for_each: Loop | None = None
    """The step gives one value for each item."""

    is_derived = True

    @property
    def value_formula(self) -> Formula:
        return self.be

    @property
    def shape(self) -> Shape:
        return super().shape or Shape("rows of", self.be)


class List(StepBase, frozen=True, kw_only=True):
    """This step copies rows, and gives the copies columns that are worked out for this character."""

    list: Name
    """Later formulas call the step's value by this name."""
    for_each: Loop
    """This says which rows are copied, and what the other keys call each of them."""
    where: Formula | None = None
    """A row is copied only if this is true of it."""
    takes: Formula | None = None
    """Each row fills this many slots. The copies gain the columns `slots`, `first_slot` and `last_slot`."""
    with_: dict[Name, Formula] = {}
    """These columns are added to each copy, or replace those of the same name."""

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
    """This rule rolls again until something is true. It gives way to `--raw`, and to choices that were given."""

    prefer: Formula
    """This should be true of the character."""
    because: str
    """These words give the reason for the rule."""
    reroll: tuple[Scalar, ...] = ()
    """These steps are rolled again. The default is every step that the formula depends on."""


class Require(StepBase, frozen=True, kw_only=True):
    """This rule of the game rolls again until it is met, and refuses a given choice that breaks it."""

    require: Formula
    """This must be true of the character, even under `--raw`."""
    because: str
    """These words give the reason for the rule."""
    reroll: tuple[Scalar, ...] = ()
    """These steps are rolled again. The default is every step that the formula depends on."""

    is_mandatory = True


class Distinct(StepBase, frozen=True, kw_only=True):
    """This rule rolls again while an earlier character of the batch has the same value. It gives up once the table
    seems to be used up."""

    distinct: Formula
    """No two characters of the batch should share this value."""
    because: str = "no two alike"
    """These words give the reason for the rule."""
    reroll: tuple[Scalar, ...] = ()
    """These steps are rolled again. The default is every step that the formula depends on."""


Choice: TypeAlias = Roll | Pick | Assign | Spend | Choose | Swap | Bond | Someone | Make | Repeat
Rule: TypeAlias = Prefer | Require | Distinct
Step: TypeAlias = Choice | Let | List | Rule
Repeat.__annotations__["steps"] = tuple[Step, ...]  # which could not be named before `Repeat` was

# The first key of each kind. Those of rules give no name, and the others do.
RULE_KEYS = tuple(kind_key(kind) for kind in get_args(Rule))
STEP_KEYS = tuple(key for kind in get_args(Step) if (key := kind_key(kind)) not in RULE_KEYS)
