"""character.yaml, and the party files that hold its choices."""

from typing import Annotated, Literal, TypeAlias

from publisher import limits
from publisher.formula.expression import Formula, Loop
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model, Name, Part
from publisher.game.yaml.nodes import MapNode, Scalar


class ChoiceBase(Part, frozen=True, kw_only=True):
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


class Swap(ChoiceBase, frozen=True, kw_only=True):
    """A set of numbers, with two exchanged if that helps. It is saved as `swap force and grace`, or `no swap`."""

    swap: Name
    """The name that it gives."""
    among: Formula
    """The set of numbers."""
    favour: Formula | None = None
    """The exchange brings most to the `row` for which this is highest. Without it, nothing moves."""


class Bond(ChoiceBase, frozen=True, kw_only=True):
    """Gives another member of the party, or nothing. If it can be, all are named before anyone is named twice."""

    bond: Name
    """The name that it gives."""
    where: Formula | None = None
    """Only a member, as `row`, for whom this is true."""
    weight: Formula | None = None
    """How likely each member, as `row`, is to be named."""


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


class Let(Part, frozen=True, kw_only=True):
    """Works out a value, afresh every time."""

    let: Name
    """The name that it gives."""
    be: Formula
    """Its value."""
    for_each: Loop | None = None
    """Gives one value for each item."""


class List(Part, frozen=True, kw_only=True):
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


class Prefer(Part, frozen=True, kw_only=True):
    """Rolls again until something is true. It gives way to `--raw`, and to choices that were given."""

    prefer: Formula
    """What should be true."""
    because: str
    """The reason, in words."""
    reroll: tuple[Scalar, ...] = ()
    """The steps to roll again. Default: all that the formula depends on."""


class Require(Part, frozen=True, kw_only=True):
    """A rule of the game: rolls again until it is true, and refuses a given choice that breaks it."""

    require: Formula
    """What must be true, under `--raw` too."""
    because: str
    """The reason, in words."""
    reroll: tuple[Scalar, ...] = ()
    """The steps to roll again. Default: all that the formula depends on."""


class Distinct(Part, frozen=True, kw_only=True):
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


class Remark(Part, frozen=True, kw_only=True):
    """A warning for the GM, about a character in a party file of whom its `when` is true."""

    text: TextTemplate
    """What is amiss."""
    cure: TextTemplate | None = None
    """What to do about it."""


class ClassSwitch(Model, frozen=True, kw_only=True):
    """What happens when a GM changes the class of a saved character."""

    when: Formula | None = None
    """The rule is in force only if this is true. It may say `options`, `values` and `tables`."""
    costs: Annotated[int, Between(0, limits.LEVEL)] = 0
    """How many levels it costs. Nobody falls below the lowest."""
    resets: tuple[Scalar, ...] = ()
    """Choices that are made afresh. So are those that the new class brings, and those that it lacks are dropped."""
    keeps: dict[Name, Formula] = {}
    """Rolls that stand though the new class rolls other dice, each with all the dice that a class may have rolled."""


class TargetNumber(Model, frozen=True, kw_only=True):
    """How the terminal tells what an adjustment did to a number."""

    better: Literal["higher", "lower"]
    """Which way is good for the character."""
    suffix: str = ""
    """What follows the number, such as `+`."""


class Recipe(Model, frozen=True, kw_only=True):
    """How a character is made."""

    class_step: Scalar | None = None
    """The `pick` that `--class` sets and that `publish odds` groups by."""
    steps: tuple[Step, ...]
    """Run from the top. Each sees the names given above it, and one must give `name`."""
    export: dict[Name, Formula] = {}
    """What `--format json` and `publish odds` show. Default: every step."""
    remarks: tuple[Remark, ...] = ()
    """Warnings about characters in party files."""
    class_switch: ClassSwitch | None = None
    """The rule for changing class in play."""
    target_numbers: dict[Name, TargetNumber] = {}
    """By step: the numbers for which a GM might get an adjustment's sign wrong."""


class PartyFile(Model, frozen=True, kw_only=True):
    """The choices of some characters, as `--save` writes them."""

    format: int = 1
    """The version of this format. `--save` writes 2, and files of format 1 open too."""
    game: Scalar | None = None
    """A shipped game, or a folder as seen from this file. `--game` overrules it."""
    seed: str = ""
    """Decides whatever is not given."""
    options: tuple[Scalar, ...] = ()
    """The ids of the options in force."""
    raw: bool = False
    """Rolls with the bare dice, as `--raw` does."""
    event: str = ""
    """Printed on every piece, as `--event` is. `--event` overrules it."""
    characters: tuple[MapNode, ...]
    """Each has any of the game's choices by step name, and keys such as `level` and `notes`."""
