"""The keys of character.yaml around its steps, and the keys at the top of a party file."""

from typing import Annotated, Literal

from publisher import limits
from publisher.formula.expression import Formula
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model, Name, Part
from publisher.game.model.steps import Pick, Step
from publisher.game.yaml.nodes import MapNode, Scalar


class Remark(Part, frozen=True, kw_only=True):
    """A remark warns the GM about any character in a party file of whom its `when` is true."""

    text: TextTemplate
    """This says what is wrong."""
    cure: TextTemplate | None = None
    """This says what to do about it."""


class ClassSwitch(Model, frozen=True, kw_only=True):
    """This rule says what happens when a GM changes the class of a saved character."""

    when: Formula | None = None
    """The rule is in force only if this is true. It may say `options`, `values` and `tables`."""
    costs: Annotated[int, Between(0, limits.LEVEL)] = 0
    """The change costs this many levels. Nobody falls below the lowest."""
    resets: tuple[Scalar, ...] = ()
    """These choices are made afresh, as are those that the new class brings. Those that the new class lacks are
    dropped."""
    keeps: dict[Name, Formula] = {}
    """These rolls stand even if the new class rolls other dice. Give each with all the dice that any class may have
    rolled."""


class TargetNumber(Model, frozen=True, kw_only=True):
    """The terminal uses this to say whether an adjustment made a number better or worse."""

    better: Literal["higher", "lower"]
    """This direction is good for the character."""
    suffix: str = ""
    """This follows the number, such as `+`."""


class Recipe(Model, frozen=True, kw_only=True):
    """This file says how a character is made."""

    class_step: Scalar | None = None
    """This names the `pick` that `--class` sets, and that `publish odds` groups by."""
    steps: tuple[Step, ...]
    """The steps run from the top. Each sees the names given above it, and one must give `name`."""
    export: dict[Name, Formula] = {}
    """`--format json` and `publish odds` show these values. The default is every step."""
    remarks: tuple[Remark, ...] = ()
    """These are warnings about characters in party files."""
    class_switch: ClassSwitch | None = None
    """This is the rule for changing class in play."""
    target_numbers: dict[Name, TargetNumber] = {}
    """These steps give numbers for which a GM might get an adjustment's sign wrong."""

    @property
    def picks(self) -> dict[str, Pick]:
        """Returns the steps that `class_step` can name, by name."""
        return {step.name: step for step in self.steps if isinstance(step, Pick)}


class PartyFile(Model, frozen=True, kw_only=True):
    """A party file holds the choices of some characters, as `--save` writes them."""

    format: int = 1
    """The file is written in this version of the format. `--save` writes 2, and files of format 1 open too."""
    game: Scalar | None = None
    """The characters are of this shipped game, or of the game in this folder as seen from the file. `--game` overrules
    it."""
    seed: str = ""
    """This seed decides whatever is not given."""
    options: tuple[Scalar, ...] = ()
    """The options with these ids are in force."""
    raw: bool = False
    """Characters are rolled with the bare dice, as with `--raw`."""
    event: str = ""
    """This is printed on every piece, as `--event` is. `--event` overrules it."""
    characters: tuple[MapNode, ...]
    """Each character has any of the game's choices by step name, and keys such as `level` and `notes`."""
