"""The keys of character.yaml around its steps, and the keys at the top of a party file."""

from typing import Annotated, Literal

from publisher import limits
from publisher.formula.expression import Formula
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model, Name, Part
from publisher.game.model.steps import Pick, Step
from publisher.game.yaml.nodes import MapNode, Scalar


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

    @property
    def picks(self) -> dict[str, Pick]:
        """Returns the steps that `class_step` can name, by name."""
        return {step.name: step for step in self.steps if isinstance(step, Pick)}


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
