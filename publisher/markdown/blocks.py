"""What a Markdown text is made of, once the habits of each site and editor have been read."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from publisher.markdown.attributes import Attribute
from publisher.markdown.notices import Notice
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline

Kind = Literal[
    "paragraph", "heading", "list", "item", "definitions", "term", "definition", "box", "note",
    "table", "caption", "row", "cell", "code", "rule", "break", "contents",
]  # fmt: skip

_LONGEST_TITLE_PAGE = 400  # characters
_NO_TITLE = re.compile(r"(?i)^\W*(?:\d|(?:part|chapter|intro|introduction|preface|foreword|overview|about|contents)\b)")


class Block(Struct, gc=False):
    """A table's first child is the row of its heads, and its text is its caption. A box's text is its title."""

    kind: Kind
    line: int = 0  # from 0
    text: Inline = ""
    children: list["Block"] = []
    level: int = 0  # of a heading
    label: str = ""  # an item's number or tick, a note's name, a box's style, what a break starts
    align: str = ""
    typed: str = ""  # a heading or a cell as it is in the source
    names: list[str] = []  # that links may call it by
    attributes: list[Attribute] = []
    bullet: str = ""  # of a list, as it was typed
    first_label: str = ""  # of a list whose items have no numbers of their own
    is_head: bool = False  # of a cell; a table has this if its first row is known to hold its heads
    columns: int = 1  # that a cell spans
    rows: int = 1

    @property
    def classes(self) -> list[str]:
        """Its attributes as `wide` or `fold=2`."""
        return [f"{key}={value}" if value else key for key, value, *_ in self.attributes]


def setting(classes: Iterable[str], key: str) -> str:
    return next((one.partition("=")[2] for one in classes if one.startswith(f"{key}=")), "")


class Parsed(NamedTuple):
    blocks: list[Block]
    notes: dict[str, Block]  # those that something refers to
    notices: list[Notice]


def walk(blocks: Iterable[Block], with_tables: bool = False) -> Iterator[Block]:
    """Yields blocks and all that they hold, in reading order. Rows and cells come only `with_tables`."""
    for block in blocks:
        yield block
        if block.children and (with_tables or block.kind != "table"):
            yield from walk(block.children, with_tables)


def title_heading(blocks: list[Block]) -> Block | None:
    """The first heading, if it is the title of the whole text: all the rest stands under it, or nearly all."""
    headings = [block for block in blocks if block.kind == "heading"]
    if not headings or not (first := headings[0]).text or not (first.level == 1 or first is blocks[0]):
        return None
    if (rival := next((other for other in headings[1:] if other.level <= first.level), None)) is None:
        return first
    is_bare = rival is blocks[1] and not re.search(r"\d|\b(?:part|book)\b", plain(first.text).lower())
    has_most = headings.index(rival) > 5 and rival.line - first.line > 4 * (blocks[-1].line - rival.line)
    return first if first.level == 1 and (is_bare or has_most) else None


def title_page_heading(blocks: list[Block]) -> Block | None:
    """A first heading with only a few words under it, among chapters of its own level that have far more."""
    starts = [at for at, block in enumerate(blocks) if block.kind == "heading" and block.level == 1]
    if len(starts) < 2 or any(block.kind not in ("paragraph", "rule", "break") for block in blocks[1 : starts[1]]):
        return None
    own, rest = (sum(len(plain(one.text)) for one in walk(part)) for part in (blocks[: starts[1]], blocks))
    is_short = own < _LONGEST_TITLE_PAGE and 2 * own * len(starts) < rest
    return blocks[0] if is_short and not starts[0] and not _NO_TITLE.search(plain(blocks[0].text)) else None


def escape(text: str) -> str:
    """So that it is read as the words that it is."""
    return re.sub(r"([\\*_`\[\]<>&~=^%{}$:])", r"\\\1", text)
