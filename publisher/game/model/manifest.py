"""The keys of game.yaml, and those of one table in tables/."""

from typing import Annotated, Literal

from publisher import limits
from publisher.formula.template import TextTemplate
from publisher.game.model.base import Between, Model, Name, PaperName
from publisher.game.model.book import BookSettings
from publisher.game.yaml.nodes import Node, Scalar


class Option(Model, frozen=True, kw_only=True):
    """An option is a rule that players may do without. Steps and panels test for it with `when: options.its_id`."""

    id: str
    """`--option` and formulas call the option by this."""
    name: TextTemplate
    """The option is printed under this name."""
    text: TextTemplate
    """This states the rule in words."""


class Levels(Model, frozen=True, kw_only=True):
    """A character may have any level in this range."""

    lowest: Annotated[int, Between(0, limits.LEVEL)] = 1
    """Characters are made at this level."""
    highest: Annotated[int, Between(0, limits.LEVEL)] = 1
    """Characters can grow to this level."""
    called: str = "level"
    """This is the game's word for a level. The default follows the `language`."""


class Manifest(Model, frozen=True, kw_only=True):
    """This file names the game, and sets its levels, options and look."""

    format: Annotated[int, Between(1, 2)] = 1
    """The game is written in this version of the format. Write 2. A game without this line is in format 1, which opens
    too."""
    id: str = ""
    """The names of output files start with this. The default is the folder's name."""
    extends: str = ""
    """The game is a hack of this one, which is a shipped game or a folder as seen from this folder."""
    title: TextTemplate
    """The game's name goes on the cover, or at the head of page 1."""
    subtitle: TextTemplate | None = None
    """This line goes under the title."""
    author: str = ""
    """The properties of output files name this author."""
    credit: TextTemplate | None = None
    """This small print, such as a byline, goes with the title."""
    keywords: tuple[str, ...] = ()
    """The properties of output files list these. The default is the title and the kind of document."""
    language: str = "en-GB"
    """This code, such as `de` or `pt-BR`, decides quotes, numbers, dice, hyphens and the direction of text."""
    paper: PaperName | None = None
    """The paper is `a4` (the default), `letter`, `a5`, `half-letter`, `a6`, `b5`, or a size such as `6x9in` or
    `140x216mm`."""
    levels: Levels | None = None
    """A character may have these levels."""
    options: tuple[Option, ...] = ()
    """Players may put these optional rules in force."""
    values: dict[Name, Node] = {}
    """Every formula can say these named numbers, dice, flags, texts, lists or `key: value` sets. They are not formulas
    themselves."""
    book: BookSettings | None = None
    """This sets the book's cover, contents, page budget and the like."""
    theme: Node | None = None
    """Give a theme's name, its file or its keys. The default is `plain`."""


class TableSpec(Model, frozen=True, kw_only=True):
    """A table has rows with ids and any columns. One that needs no other key may be just the list of its rows."""

    extends: Literal["book"] | None = None
    """The table [adds columns and rows](markdown-tables.md#adding-to-a-table) to the one of its name in the book."""
    die: Scalar | None = None
    """Picks follow this die's odds. Each of its results must have exactly one row."""
    columns: dict[Name, Scalar] | None = None
    """This gives the kind of each column. Without it, rows may have any columns, and their kinds are guessed."""
    required: tuple[Scalar, ...] = ()
    """Every row must fill these columns."""
    not_copied: tuple[Scalar, ...] = ()
    """A thing of a player's own in a party file does not take these columns from the row that it is `like`."""
    heads: dict[Name, Scalar] = {}
    """The columns have these heads when the table is printed by its name."""
    grid: tuple[Node, ...] = ()
    """These lines of cells, with the heads first, stand instead of `rows` for a `lookup` by two keys."""
    rows: tuple[Node, ...]
    """Each row is `column: value` pairs, or just a name. A spreadsheet with the table's name may give the rows
    instead."""
