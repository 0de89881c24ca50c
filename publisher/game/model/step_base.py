"""The base class for the keys of a step, which says what the checks and the engine may ask of any kind of step."""

from collections.abc import Collection, Iterator, Mapping
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from publisher.errors import Problems
from publisher.formula.context import FormulaContext
from publisher.formula.expression import Formula, Loop
from publisher.game.model.base import Name, Part
from publisher.game.model.keys import fields, kind_key

# These keys only sway the dice. They have no say over a choice that is already made.
BIAS_KEYS = ("weight", "favour", "start_with")


class Shape(NamedTuple):
    """What a step's value looks like, so that a misspelt column or id after its name is found before any roll."""

    form: Literal["one row of", "rows of", "a value for each row of", "the same as"]
    source: Formula
    added_columns: tuple[str, ...] = ()


class RowCopying(NamedTuple):
    """How a step copies the rows of another list, so that a field on a sheet can be traced back to the original."""

    loop: Loop
    columns: Mapping[Name, Formula]  # those that it adds or replaces
    is_filtered: bool  # it may leave some rows out


class InnerSteps(NamedTuple):
    """The steps that are written inside another step."""

    steps: "Steps"
    given_names: tuple[str, ...]  # what the outer step lets their formulas say
    later_keys: tuple[str, ...]  # the outer step's keys that are worked out after them, and can say their names


class StepBase(Part, frozen=True, kw_only=True):
    """The keys of one step. A subclass's first field is the key that tells its kind, such as `roll`."""

    is_random: ClassVar[bool] = False  # it throws dice, so a rule can have it rolled again
    is_derived: ClassVar[bool] = False  # it is worked out afresh every time, and is never chosen or saved
    needs_party: ClassVar[bool] = False  # it waits until every member of the party has been made
    is_mandatory: ClassVar[bool] = False  # it is a rule of the game, which even a saved character must meet
    row_keys: ClassVar[tuple[str, ...]] = ()  # the keys whose formulas can say `row`
    growing_keys: ClassVar[tuple[str, ...] | None] = None  # the only keys that may follow the level; None for all

    @property
    def name(self) -> str:
        """Returns what later formulas call the step's value. A rule has no name."""
        first_value = getattr(self, kind_key(type(self)))
        return "" if isinstance(first_value, Formula) else str(first_value)

    @property
    def loop(self) -> Loop | None:
        """Returns the step's `for_each`, if it has one."""
        return getattr(self, "for_each", None)

    @property
    def row_source(self) -> Formula | None:
        """Returns the formula for the rows that the `row_keys` call `row`, if there is one."""
        return None

    @property
    def value_formula(self) -> Formula | None:
        """Returns the formula that gives the step's value with no dice, if there is one."""
        return None

    @property
    def shape(self) -> Shape | None:
        """Returns what the step's value looks like, if that can be told without running it."""
        return Shape("a value for each row of", self.loop.items) if self.loop else None

    @property
    def row_copying(self) -> RowCopying | None:
        """Returns how the step copies the rows of another list, if it does."""
        return None

    @property
    def inner(self) -> InnerSteps | None:
        """Returns the steps that are written inside this one, if there are any."""
        return None

    def generators_used(self) -> list[str]:
        """Returns the ids of the generators that the step rolls with."""
        return [name for step in (self.inner.steps if self.inner else ()) for name in step.generators_used()]

    def check(self, problems: Problems, generators: Collection[str]) -> None:
        """Reports what is wrong with the step's keys as the game loads. Names in formulas are checked elsewhere."""

    def expand(self, formula_context: FormulaContext) -> "Steps":
        """Returns the step, followed by any further steps that it stands for."""
        return (self,)

    def formulas(self) -> Iterator[tuple[str, Formula]]:
        """Yields each of the step's formulas, after the key that it stands under."""
        for key, field in fields(type(self)).items():
            value = getattr(self, field.attribute)
            for item in value.values() if isinstance(value, dict) else [value]:
                if isinstance(item, Formula | Loop):
                    yield key, item.items if isinstance(item, Loop) else item
        for step in self.inner.steps if self.inner else ():
            yield from (("steps", formula) for _, formula in step.formulas())

    def local_names(self) -> set[str]:
        """Returns the names that formulas inside the step can say without referring to anything outside it."""
        if (inner := self.inner) is None:
            return set()
        return {
            *inner.given_names,
            *(name for step in inner.steps for name in (step.name, *step.local_names()) if name),
        }


Steps: TypeAlias = tuple[StepBase, ...]


def expand_steps(steps: Steps, formula_context: FormulaContext) -> Steps:
    """Returns the steps with those that they stand for written out, such as the totals of a `repeat`."""
    return tuple(expanded for step in steps for expanded in step.expand(formula_context))
