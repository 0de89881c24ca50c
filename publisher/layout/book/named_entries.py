"""Finds the paragraphs that open with a name in bold on a line of its own, which is set as a heading is."""

from typing import NamedTuple

from publisher.document import prose
from publisher.layout.book.outline import OutlineItem
from publisher.richtext.inline import is_all_bold, join, parts_of, plain, strip
from publisher.richtext.tree import Inline

_MAX_NAME_LENGTH = 40  # letters
_SUBSECTION_LEVEL = 3  # the number of headings over a subsection's text


class NamedEntry(NamedTuple):
    name: Inline
    text: Inline
    role: prose.Rank  # of the heading that its name looks like


def named_entry(item: OutlineItem) -> NamedEntry | None:
    """Returns the parts of a paragraph such as a creature's name over its stats, or None for any other block."""
    block = item.block
    if not isinstance(block, prose.Paragraph) or block.align or item.depth or len(parts := parts_of(block.text)) < 2:
        return None
    name, rest = join(parts[0]), join(*parts[1:])
    if not (is_all_bold(name) and plain(rest).startswith("\n")):
        return None
    if len(words := plain(name)) > _MAX_NAME_LENGTH or words.endswith((".", ",", ":", "?", "!")):
        return None
    return NamedEntry(name, strip(rest), "minor" if item.level >= _SUBSECTION_LEVEL else "subsection")
