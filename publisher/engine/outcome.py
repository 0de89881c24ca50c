"""What running a step can come to: an outcome, or an objection that has earlier steps rolled again."""

from typing import Any, Generic, Literal, TypeAlias, TypeVar

from msgspec import Struct

from publisher.errors import Problem
from publisher.formula.expression import Formula

Value = TypeVar("Value")


class Outcome(Struct, Generic[Value], kw_only=True, gc=False):
    """A choice at one level. A kind of step subclasses it to remember what it needs for growing and saving."""

    value: Value
    is_new: bool  # some of it was not given, so a party file does not hold it yet
    can_reroll: bool = False  # it was decided at this level, so a rule may have it decided again


Outcomes: TypeAlias = dict[str, dict[str | None, Outcome[Any]]]  # by step, then by the item of its `for_each`, or None


class Objection(Struct, frozen=True):
    """A reason why a step cannot be made as things stand. The dice behind `test` are rolled again if they can be."""

    test: Formula
    problem: Problem
    otherwise: Literal["refuse", "let it stand", "go without"] = "refuse"
