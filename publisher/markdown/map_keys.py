"""Finds the list of keys under a map, whose items are such as `- Gate at 12, 80 {.secret}`."""

import re

from publisher.markdown.blocks import Block, walk
from publisher.richtext.inline import find_all, plain
from publisher.richtext.secrets import has_secrets
from publisher.richtext.tree import Image

_NUMBER = r"[-−–]?[0-9]{1,5}(?:\.[0-9]{1,4})?"
# “Sold at 1,000” is no position.
POSITION = re.compile(rf"(?:\sat\s|@)\s?\(?(?P<x>{_NUMBER})\s?%?\s?,(?![0-9]{{3}})\s?(?P<y>{_NUMBER})\s?%?\)?")


def position_in(item: Block) -> re.Match[str] | None:
    """Returns the position that a list's item ends with, if it is one paragraph that does."""
    paragraphs = [block for block in walk(item.children) if block.kind != "box"]
    if len(paragraphs) != 1 or paragraphs[0].kind != "paragraph":
        return None
    words = plain(paragraphs[0].text).rstrip(". ")
    return next((match for match in POSITION.finditer(words) if match.end() == len(words)), None)


def are_keys_of(before: Block, block: Block) -> bool:
    """Tells whether a block is a list that follows a picture, and any of whose items ends with a position."""
    follows_a_picture = block.kind == "list" and before.kind == "paragraph" and bool(find_all(before.text, Image))
    return follows_a_picture and any(map(position_in, block.children))


def mark_keys(key_list: Block) -> None:
    """Marks a list as the keys of a map. An item is a secret key if any part of it is secret."""
    key_list.holds_keys = True
    for item in key_list.children:
        for inner in walk([item]):
            item.is_secret_key |= inner.has_flag("secret") or has_secrets(inner.text)
            inner.attributes = [attribute for attribute in inner.attributes if attribute.key != "secret"]
