"""The blocks that Markdown is read into: paragraphs, headings, lists, boxes and tables."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from publisher.markdown.attributes import Attribute, value_of
from publisher.markdown.notices import Notice
from publisher.richtext.tree import Inline

Kind = Literal[
    "paragraph", "heading", "list", "item", "definitions", "term", "definition", "box", "note",
    "table", "caption", "row", "cell", "code", "rule", "break", "contents",
]  # fmt: skip
BreakKind = Literal["column", "page", "spread", "right"]


class Block(Struct, gc=False):
    """A block of Markdown, with the blocks that it holds.

    A table's first children are the rows of its heads, and its text is its caption. A box's text is its title.
    """

    kind: Kind
    line: int = 0  # from 0
    text: Inline = ""
    children: list["Block"] = []
    ids: list[str] = []  # that links may call it by
    attributes: list[Attribute] = []
    align: str = ""
    source: str = ""  # of a heading or a cell, as it was typed
    level: int = 0  # of a heading
    box_style: str = "aside"  # a role, or the name of one of the theme's own boxes
    break_kind: BreakKind = "page"
    note_name: str = ""  # by which the marks in the text find a note
    bullet: str = ""  # of a list, as it was typed
    first_label: str = ""  # of a list whose items have no numbers of their own
    label: str = ""  # of an item: its number or its tick
    holds_keys: bool = False  # of a list: its items are the keys of the picture before it
    is_secret_key: bool = False  # of such an item
    is_layout: bool = False  # of an HTML table that only arranges other blocks
    is_head: bool = False  # of a cell; a table has this if its first row is known to hold its heads
    column_span: int = 1
    row_span: int = 1
    covered_from: tuple[int, int] | None = None  # of an empty cell: how far up and back the one that spans it starts
    head_row_count: int = 1  # of a table

    def has_flag(self, key: str) -> bool:
        """Tells whether the block has an attribute without a value, such as `.wide`."""
        return any(attribute.key == key and not attribute.value for attribute in self.attributes)

    def value_of(self, key: str) -> str:
        """Returns the value of an attribute such as `fold=2`, or an empty text if the block has none."""
        return value_of(self.attributes, key)


class Parsed(NamedTuple):
    """The result of reading a Markdown text."""

    blocks: list[Block]
    notes: dict[str, Block]  # the footnotes that are cited, by name
    notices: list[Notice]


def walk(blocks: Iterable[Block], with_tables: bool = False) -> Iterator[Block]:
    """Yields blocks and all that they hold, in reading order. Rows and cells come only `with_tables`."""
    for block in blocks:
        yield block
        if block.children and (with_tables or block.kind != "table"):
            yield from walk(block.children, with_tables)


def escape(text: str) -> str:
    """Returns Markdown that reads as exactly this text, by putting a backslash before each sign of syntax."""
    return re.sub(r"([\\*_`\[\]<>&~=^%{}$:])", r"\\\1", text)


def unescape(text: str) -> str:
    """Returns a text without the backslashes that Markdown puts before punctuation, as in `Sword \\& Spell`."""
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", text)
