"""The events that a Markdown dialect's rules return for the syntax that they match, from which blocks are built."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from markdown_it.rules_block import StateBlock
from msgspec import Struct

from publisher.markdown.attributes import Attribute
from publisher.markdown.blocks import Block, Kind
from publisher.markdown.notices import Notice
from publisher.richtext.tree import Style


class Add(Struct):
    """A block that holds no others."""

    block: Block
    replaces_list: bool = False  # the list just before it is only a stand-in


class Open(Struct):
    """A block that holds all that follows, until a `Close` of the same name."""

    name: str
    block: Block
    title: str = ""  # as Markdown
    parent: Kind | None = None  # without which it is only a `Wrap`


class Wrap(Struct):
    """Like `Open`, for something that groups blocks and is no block itself, such as a `div`."""

    name: str
    attributes: Sequence[Attribute] = ()
    align: str = ""
    closes_previous: bool = False  # as one `<p>` ends the one before


class Close(Struct):
    """The end of an `Open` or a `Wrap`."""

    name: str
    typed: str = ""  # what to print if nothing of that name is open


class Callout(Struct):
    """A kind and a title for the quotation that has just begun."""

    attributes: Sequence[Attribute]
    title: str
    typed: str  # what to print if no quotation has just begun


class Attach(Struct):
    """Attributes for a picture that comes just before, or else for a block."""

    attributes: Sequence[Attribute]
    to: Literal["this block", "adjacent block", "last block", "heading", "picture"] = "this block"
    typed: str = ""  # what to print if they are only for a heading or a picture, and there is none


class TypedCell(Struct):
    """A cell of a pipe table, as Markdown."""

    text: str
    column: int
    column_span: int = 1
    row_span: int = 1


class Table(Struct):
    """Rows of cells, each with its line. The first rows hold the heads, and may be one that is empty."""

    rows: list[tuple[int, list[TypedCell]]]
    sides: list[str]
    head_row_count: int


class Markdown(Struct):
    """Inline Markdown that is still to be read."""

    text: str


class Inner(Struct):
    """The part of an inline rule's match that is Markdown too. It must end at a sign that the parser stops at."""

    start: int
    end: int


class Words(Struct):
    """Text with no Markdown in it."""

    text: str
    is_code: bool = False  # so its quotes and dashes stay straight


class LineBreak(Struct):
    """A new line, here or at the end of the typed line."""

    at_end_of_line: bool = False


class StartStyle(Struct):
    """Emphasis of some kind, until an `End` of the same name or the end of the paragraph."""

    name: str
    style: Style


class StartLink(Struct):
    """A link, until an `End` named `link`."""

    address: str
    is_wiki: bool = False
    is_bare: bool = False  # no words were typed for it
    is_embed: bool = False


class StartSpan(Struct):
    """Words with attributes, until an `End` named `span`."""

    attributes: Sequence[Attribute]


class StartNote(Struct):
    """A note that is written within the line, until an `End` named `note`."""


class End(Struct):
    """The end of a style, a link, a span or a note."""

    name: str
    if_not_open: Notice | None = None


class Cite(Struct):
    """The mark of a note that is written elsewhere."""

    label: str


class Picture(Struct):
    """A picture. Its caption is Markdown."""

    source: str
    caption: str = ""
    description: str = ""
    attributes: Sequence[Attribute] = ()


BlockEvent: TypeAlias = Add | Open | Wrap | Close | Callout | Attach | Table | Markdown | Notice
InlineEvent: TypeAlias = Words | LineBreak | StartStyle | StartLink | StartSpan | StartNote | End | Cite | Picture
Event: TypeAlias = BlockEvent | InlineEvent | Inner


def push_events(state: StateBlock, start: int, end: int, events: Sequence[Event]) -> bool:
    """Hands the parser the events for a range of lines, and moves it past them. Always returns True."""
    token = state.push("events", "", 0)
    token.map, token.meta, state.line = [start, end], {"events": events}, end
    return True
