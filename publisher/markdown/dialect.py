"""The `Dialect` type and its kinds of rule, with which each adapter adds one tool's syntax to the Markdown reader."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from publisher.markdown.attributes import BOX_KINDS, Attribute, looks_secret
from publisher.markdown.blocks import Block
from publisher.markdown.events import Event
from publisher.markdown.notices import Notice

T = TypeVar("T")
Match: TypeAlias = re.Match[str]
Events: TypeAlias = Sequence[Event] | None


class Source:
    """The whole text that is being read. In a manuscript, `{{` and `{%` are a site's tags and not formulas."""

    def __init__(self, text: str, is_manuscript: bool, own_boxes: frozenset[str]) -> None:
        self.text, self.is_manuscript, self.own_boxes = text, is_manuscript, own_boxes
        self._scans: dict[tuple[object, ...], Any] = {}

    def names_a_box(self, word: str) -> bool:
        """Tells whether a word is a kind of box, of some tool's or the theme's own, or may be meant as `secret`."""
        return word in BOX_KINDS or word in self.own_boxes or looks_secret(word)

    def scan(self, find: Callable[..., T], *arguments: str) -> T:
        """Returns `find(*arguments, text)`. It is cached, so that a rule may ask at every match."""
        if (key := (find, *arguments)) not in self._scans:
            self._scans[key] = find(*arguments, self.text)
        return self._scans[key]  # type: ignore[no-any-return]

    def has(self, pattern: str) -> bool:
        """Tells whether a pattern matches anywhere in the text."""
        return self.scan(re.search, pattern) is not None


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
    is_only_for_manuscripts: bool = False


class Leftover(NamedTuple):
    """Syntax that is named if it is still in the text after reading."""

    hint: str  # text without which it cannot match
    pattern: str
    looks_like: str
    cure: str = ""
    is_only_for_manuscripts: bool = False


class Dialect(NamedTuple):
    """All that one tool adds to Markdown, in the order in which it is applied."""

    rewrite: Callable[[Source], str] | None = None  # of the source, leaving each line at its number
    hiding_rules: Sequence[HidingRule] = ()
    plugin: Callable[[MarkdownIt], None] | None = None  # for blocks of several lines
    line_rules: Sequence[Rule] = ()  # each matches a whole line
    inline_rules: Sequence[Rule] = ()  # tried before CommonMark's
    fallback_rules: Sequence[Rule] = ()  # tried within a line where nothing else matches
    fence_rules: Mapping[
        str, Callable[[str], Sequence[Event]]
    ] = {}  # by the word after the fence; each reads what it holds
    split_caption: Callable[[str], tuple[str, list[Attribute]]] | None = None  # of a picture
    tidy: Callable[[list[Block], Source], list[Block]] | None = None  # of the outermost blocks
    leftovers: Sequence[Leftover] = ()


def source_of(environment: Any) -> Source:
    """Returns the source that the parser carries in a state's `env`."""
    return environment["source"]  # type: ignore[no-any-return]


def line_of(state: StateBlock, number: int) -> str:
    """Returns a line without its indentation, or the marks of the quotations that it is in."""
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def paired_tags(pattern: str, text: str) -> dict[int, int]:
    """Maps the start of each opening tag to the end of its closing tag.

    The pattern's first group is the sign of a closing tag, and its second is the tag's name.
    """
    ends, open_starts = {}, defaultdict[str, list[int]](list)
    for tag in re.finditer(pattern, text):
        starts = open_starts[tag[2].lower()]
        if not tag[1]:
            starts.append(tag.start())
        elif starts:
            ends[starts.pop()] = tag.end()
    return ends
