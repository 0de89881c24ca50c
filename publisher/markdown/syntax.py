"""How a dialect describes its syntax to the core."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from publisher.markdown.attributes import Attribute
from publisher.markdown.blocks import Block
from publisher.markdown.events import Event
from publisher.markdown.notices import Notice

T = TypeVar("T")
Match: TypeAlias = re.Match[str]
Events: TypeAlias = Sequence[Event] | None


class Source:
    """The whole text that is being read. In a manuscript, `{{` and `{%` are a site's tags and not formulas."""

    def __init__(self, text: str, is_manuscript: bool) -> None:
        self.text, self.is_manuscript = text, is_manuscript
        self._facts: dict[Callable[[str], Any], Any] = {}

    def fact(self, find: Callable[[str], T]) -> T:
        """Returns what `find` says of the whole text, calling it only once."""
        if find not in self._facts:
            self._facts[find] = find(self.text)
        return self._facts[find]  # type: ignore[no-any-return]


class Rule(NamedTuple):
    """A piece of syntax. `read` may be called twice for one match, and returns None if it is only words after all."""

    starts: str  # the characters that it can start with; its pattern is compiled only when one is met
    pattern: str
    read: Callable[[Match, Source], Events]


class Cut(NamedTuple):
    """Text to take out of the source, from the start of a match to `end`."""

    end: int
    notice: Notice | None = None
    replacement: str = ""


class HidingRule(NamedTuple):
    """The start of something that its tool would not show. Its pattern ignores case, and names no groups."""

    hint: str  # lower-case text without which it cannot be in the source
    pattern: str
    read: Callable[[Match, Source], Cut | None]


class Leftover(NamedTuple):
    """Syntax that is named if it is still in the text after reading."""

    hint: str  # text without which it cannot match
    pattern: str
    looks_like: str
    cure: str = ""
    is_only_for_manuscripts: bool = False


class Dialect(NamedTuple):
    """All that one tool adds to Markdown, in the order in which it is applied."""

    rewrite: Callable[[str], str] | None = None  # of the source, leaving each line at its number
    hiding_rules: Sequence[HidingRule] = ()
    plugin: Callable[[MarkdownIt], None] | None = None  # for blocks of several lines
    line_rules: Sequence[Rule] = ()  # each matches a whole line
    inline_rules: Sequence[Rule] = ()  # tried before CommonMark's
    fallback_rules: Sequence[Rule] = ()  # tried within a line where nothing else matches
    split_caption: Callable[[str], tuple[str, list[Attribute]]] | None = None  # of a picture
    tidy: Callable[[list[Block], Source], list[Block]] | None = None  # of the outermost blocks
    leftovers: Sequence[Leftover] = ()


def source_of(environment: Any) -> Source:
    """Returns the source that the parser carries in a state's `env`."""
    return environment["source"]  # type: ignore[no-any-return]


def line_of(state: StateBlock, number: int) -> str:
    """Returns a line without its indentation, or the marks of the quotations that it is in."""
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def last_match(pattern: str) -> Callable[[str], int]:
    """Makes a fact that says where a pattern last starts, so that a closer that never comes is sought only once."""
    return lambda text: max((found.start() for found in re.finditer(pattern, text, re.IGNORECASE)), default=-1)
