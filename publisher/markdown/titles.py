"""Finds the heading that is the title of a whole Markdown text."""

import re

from publisher.markdown.blocks import Block, walk
from publisher.richtext.inline import plain

_LONGEST_TITLE_PAGE = 400  # characters
_NOT_A_TITLE = re.compile(
    r"(?i)^\W*(?:\d|(?:part|chapter|intro|introduction|preface|foreword|overview|about|contents)\b)"
)


def title_heading(blocks: list[Block]) -> Block | None:
    """Returns the first heading if all the rest of the text stands under it, or nearly all."""
    headings = [block for block in blocks if block.kind == "heading"]
    if not headings or not (first := headings[0]).text or not (first.level == 1 or first is blocks[0]):
        return None
    if (next_peer := next((heading for heading in headings[1:] if heading.level <= first.level), None)) is None:
        return first
    has_no_text = next_peer is blocks[1] and not re.search(r"\d|\b(?:part|book)\b", plain(first.text).lower())
    lines_before, lines_after = next_peer.line - first.line, blocks[-1].line - next_peer.line
    has_most_text = headings.index(next_peer) > 5 and lines_before > 4 * lines_after
    return first if first.level == 1 and (has_no_text or has_most_text) else None


def title_page_heading(blocks: list[Block]) -> Block | None:
    """Returns the first heading if it has only a few words under it, and the chapters after it have far more."""
    starts = [index for index, block in enumerate(blocks) if block.kind == "heading" and block.level == 1]
    if len(starts) < 2 or any(block.kind not in ("paragraph", "rule", "break") for block in blocks[1 : starts[1]]):
        return None
    first_length = _length(blocks[: starts[1]])
    is_short = first_length < _LONGEST_TITLE_PAGE and 2 * first_length * len(starts) < _length(blocks)
    return blocks[0] if is_short and not starts[0] and not _NOT_A_TITLE.search(plain(blocks[0].text)) else None


def _length(blocks: list[Block]) -> int:
    return sum(len(plain(block.text)) for block in walk(blocks))
