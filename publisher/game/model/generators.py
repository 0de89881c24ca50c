"""The keys of generators.yaml, for things that are rolled as characters are but have no level or sheet."""

from publisher.formula.expression import Formula
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Model, Name
from publisher.game.model.sheet import Entry
from publisher.game.model.steps import Step


class GeneratorBlock(Model, frozen=True, kw_only=True):
    """A block says how one rolled thing reads, as text or in print."""

    title: TextTemplate | None = None
    """This is the block's heading. The default is the thing's name."""
    stats: dict[str, TextTemplate] = {}
    """These `Label: text` pairs share one line. An empty one is left out."""
    text: TextTemplate | None = None
    """This paragraph follows the stats."""
    entries: tuple[Entry, ...] = ()
    """These are further paragraphs. Their `style`, `beside` and `ticked` do nothing here."""


class Generator(Model, frozen=True, kw_only=True):
    """A generator has the steps that make a thing such as a hireling, a hoard or a village."""

    title: TextTemplate | None = None
    """A printed batch has this heading."""
    note: TextTemplate | None = None
    """These words go under that heading."""
    steps: tuple[Step, ...]
    """The steps run from the top. One called `name` names the thing, which is otherwise called after the generator."""
    block: GeneratorBlock | None = None
    """This says how each thing reads. Without it, each value gets a line."""
    export: dict[Name, Formula] = {}
    """JSON and `publish odds` show these values. The default is every step."""
