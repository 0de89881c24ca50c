"""Reads what Google Docs exports as Markdown: its names for headings, its bold and empty headings, and its contents."""

import re
from itertools import groupby

from msgspec import structs

from publisher.markdown.attributes import Attribute
from publisher.markdown.blocks import Block
from publisher.markdown.dialect import Dialect, Events, Match, Rule, Source
from publisher.markdown.events import Attach
from publisher.richtext.inline import find_all, is_all_bold, is_blank, join, plain, replace
from publisher.richtext.tree import Image, Inline, Link, Node, Styled

# A picture, a table's dashes, a bold heading with a name, or a line of contents, each as only Google Docs writes it.
_SIGN_OF_AN_EXPORT = (
    r"(?m)^(?:\[image\d+\]: <data:|\| :---- \||#++ \*\*.{0,300}\*\* \{#|\[.{1,300} \d++\**+\]\((?:#|\?tab=))"
)


def _name_of_heading(match: Match, _: Source) -> Events:
    """Reads `{#what’s-this,-then?}`, which has all the punctuation of its heading."""
    return [Attach([Attribute("id", match[1])], "heading", match[0])]


def _tidy(blocks: list[Block], source: Source) -> list[Block]:
    if not source.has(_SIGN_OF_AN_EXPORT):
        return blocks
    blocks = [tidied for block in blocks if (tidied := _tidy_heading(block) if block.kind == "heading" else block)]
    titles = {plain(block.text) for block in blocks if block.kind == "heading"}
    kept: list[Block] = []
    for is_contents, group in groupby(blocks, lambda block: _is_contents_entry(block, titles)):
        run = list(group)
        kept += [Block("contents", run[0].line)] if is_contents else run
    return kept


def _tidy_heading(heading: Block) -> Block | None:
    """Returns a heading without its overall bold. An empty line or a picture in a heading's style is no heading."""
    pictures = find_all(heading.text, Image)
    has_only_pictures = pictures and all(image.source.startswith("data:") for image in pictures)
    if has_only_pictures and not plain(heading.text).strip():
        return structs.replace(heading, kind="paragraph")
    if is_blank(heading.text) and not heading.attributes:
        return Block("paragraph", heading.line, ids=heading.ids) if heading.ids else None
    if is_all_bold(heading.text):
        heading.text = replace(heading.text, _without_bold)
    return heading


def _without_bold(node: Node) -> Inline | None:
    return join(node.children) if isinstance(node, Styled) and node.style == "bold" else None


def _is_contents_entry(block: Block, titles: set[str]) -> bool:
    """Tells whether a paragraph is only a link that gives a heading's words, and then Google's page number."""
    if block.kind != "paragraph" or isinstance(block.text, str) or not (links := find_all(block.text, Link)):
        return False
    words = plain(block.text)
    entry = re.fullmatch(r"(.+) [0-9]{1,4}", words)
    is_one_link = links[0].address.startswith(("#", "?tab=")) and plain(links[0].children) == words
    return bool(is_one_link and entry and entry[1] in titles and words not in titles)


DIALECT = Dialect(
    fallback_rules=[Rule("{", r"(?<![^ ])\{#((?![^\W\d][\w:.-]*\})[^\s{}]{1,300})\}\Z", _name_of_heading)],
    tidy=_tidy,
)
