"""generators.yaml: things that are rolled as characters are, and have no level or sheet."""

from publisher.formula.expression import Formula
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Model, Name
from publisher.game.model.sheet import Entry
from publisher.game.model.steps import Step


class GeneratorBlock(Model, frozen=True, kw_only=True):
    """How one rolled thing reads, as text or in print."""

    title: TextTemplate | None = None
    """Its heading. Default: the thing's name."""
    stats: dict[str, TextTemplate] = {}
    """`Label: text` pairs, on one line. An empty one is left out."""
    text: TextTemplate | None = None
    """A paragraph."""
    entries: tuple[Entry, ...] = ()
    """Further paragraphs. Their `style`, `beside` and `ticked` do nothing here."""


class Generator(Model, frozen=True, kw_only=True):
    """The steps that make a hireling, a hoard or a village, and its block."""

    title: TextTemplate | None = None
    """The heading of a printed batch."""
    note: TextTemplate | None = None
    """Words under that heading."""
    steps: tuple[Step, ...]
    """Run from the top. One called `name` names the thing; otherwise it is called after the generator."""
    block: GeneratorBlock | None = None
    """How each thing reads. Without one, each value gets a line."""
    export: dict[Name, Formula] = {}
    """What JSON and `publish odds` show. Default: every step."""
