"""game.yaml and the tables."""

from typing import Annotated

from publisher import limits
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model, Name, PaperName
from publisher.game.model.book import BookSettings
from publisher.game.yaml.nodes import Node, Scalar


class Option(Model, frozen=True, kw_only=True):
    """An optional rule. Steps and panels test for it with `when: options.its_id`."""

    id: str
    """What `--option` and formulas call it."""
    name: TextTemplate
    """What it is called in print."""
    text: TextTemplate
    """The rule, in words."""


class Levels(Model, frozen=True, kw_only=True):
    """The levels that a character may have."""

    lowest: Annotated[int, Between(0, limits.LEVEL)] = 1
    """The level at which characters are made."""
    highest: Annotated[int, Between(0, limits.LEVEL)] = 1
    """The most that they can grow to."""
    called: str = "level"
    """The game's word for a level. The default follows the `language`."""


class Manifest(Model, frozen=True, kw_only=True):
    """What the game is called, and its levels, options and look."""

    format: Annotated[int, Between(1, 2)] = 1
    """The version of the format that the game is written in. Write 2. Without this line it is 1, which opens too."""
    id: str = ""
    """Starts the names of output files. Default: the folder's name."""
    extends: str = ""
    """The game that this is a hack of: a shipped one, or a folder as seen from this one."""
    title: TextTemplate
    """The game's name, on the cover or at the head of page 1."""
    subtitle: TextTemplate | None = None
    """A line under the title."""
    author: str = ""
    """Who wrote it, for the file's properties."""
    credit: TextTemplate | None = None
    """Small print that goes with the title, such as a byline."""
    keywords: tuple[str, ...] = ()
    """For the file's properties. Default: the title and the kind of document."""
    language: str = "en-GB"
    """A code such as `de` or `pt-BR`. It decides quotes, numbers, dice, hyphens and direction."""
    paper: PaperName | None = None
    """`a4` (the default), `letter`, `a5`, `half-letter`, `a6`, `b5`, or such as `6x9in` or `140x216mm`."""
    levels: Levels | None = None
    """The levels that a character may have."""
    options: tuple[Option, ...] = ()
    """Optional rules."""
    values: dict[Name, Node] = {}
    """Named numbers, dice, flags, texts, lists or `key: value` sets, for every formula. They are not formulas."""
    book: BookSettings | None = None
    """The cover, the contents, the page budget and the like."""
    theme: Node | None = None
    """A theme's name or file, or its keys. Default: `plain`."""


class TableSpec(Model, frozen=True, kw_only=True):
    """Rows with ids and any columns. A table that needs no other key may be just the list of its rows."""

    die: Scalar | None = None
    """Picks follow this die's odds, and each of its results must have exactly one row."""
    columns: dict[Name, Scalar] | None = None
    """Each column's kind. Without this, rows may have any columns and kinds are guessed."""
    required: tuple[Scalar, ...] = ()
    """Columns that every row must fill."""
    not_copied: tuple[Scalar, ...] = ()
    """Columns that a party file's own thing does not take from a row that it is `like`."""
    heads: dict[Name, Scalar] = {}
    """Each column's head, for a table that is printed by its name."""
    grid: tuple[Node, ...] = ()
    """Instead of `rows`: lines of cells with the heads first, for a `lookup` by two keys."""
    rows: tuple[Node, ...]
    """Each is `column: value` pairs, or just a name. A spreadsheet of the table's name may give them instead."""
