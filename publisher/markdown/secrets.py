"""Says which Markdown blocks are secret, and finds markup that seems meant to make a secret and does not."""

import re
from collections.abc import Iterable, Iterator, Sequence
from math import inf

from publisher.errors import quote
from publisher.markdown.attributes import Attribute, looks_secret, marks_a_secret
from publisher.markdown.blocks import Block, walk
from publisher.markdown.notices import Notice, doubtful_secret
from publisher.richtext.inline import plain

# Where a box's kind or a class would stand, in text that was read as plain words.
_MARKUP = re.compile(
    r"(?m)(?:^:{2,}+|^!!!|^`+ad-|\[!|\{\{?+[:.]?|\{[^{}\n]{0,99}?[\s:]\.|\bclass=[\"']?)"
    r" *+(?P<word>[^\W\d][\w-]{0,30}+)"
)
_CLOSER = re.compile(r"(?m)^(?::::+|\}\})$")
_CLASS_WITH_CAPITALS = re.compile(r"\{[^{}\n]{0,99}?\.(?!secret)(?i:secret)\b[^{}\n]{0,99}\}")


def is_secret(block: Block) -> bool:
    """Tells whether a block is itself marked as secret."""
    return marks_a_secret(block.attributes)


def with_secrecy(siblings: Iterable[Block], parts: Sequence[Block] = ()) -> Iterator[tuple[Block, bool]]:
    """Yields each block with whether it is secret, by its own mark or by that of a heading that it stands under.

    `parts` are headings such as “Part Two”, which also stand over those of their own level.
    """
    secret_level = inf
    for block in siblings:
        if block.kind == "heading":
            level = block.level - 0.5 if block in parts else block.level
            if level <= secret_level:
                secret_level = level if is_secret(block) else inf
        yield block, secret_level < inf or is_secret(block)


def unread_marks(words: str) -> Iterator[tuple[int, Notice]]:
    """Yields a position and a notice for each thing among plain words that looks like the mark of a secret."""
    for mark in _MARKUP.finditer(words):
        if looks_secret(mark["word"]):
            yield mark.start(), doubtful_secret(f"{quote(mark[0])} marks no secret here, and prints as typed.")


def stray_closers(words: str) -> Iterator[tuple[int, Notice]]:
    """Yields a position and a notice for each closer among plain words, since a secret box may have ended early."""
    for closer in _CLOSER.finditer(words):
        message = f"This {quote(closer[0])} closes nothing, so a secret box may have ended too soon."
        yield closer.start(), doubtful_secret(message, "Give each box one line that opens it and one that closes it.")


def classes_with_capitals(source: str, lines: Sequence[int]) -> Iterator[Notice]:
    """Yields a notice for each `{.Secret}`. `lines` gives the number that each of the source's lines was typed on."""
    for mark in _CLASS_WITH_CAPITALS.finditer(source) if "secret" in source.lower() else ():
        notice = doubtful_secret(f"{quote(mark[0])} has capitals.", "Write it as {.secret}.")
        yield notice._replace(line=lines[source.count("\n", 0, mark.start())])


def doubtful_blocks(blocks: list[Block]) -> Iterator[Notice]:
    """Yields a notice for each secret box whose words have been left outside it, and each fence named `secret`."""
    for block in walk(blocks):
        if block.kind == "box" and is_secret(block) and not (block.text or block.children):
            cure = "Put its words inside it. In a callout, start each of their lines with “> ”."
            yield doubtful_secret("This secret box is empty.", cure)._replace(line=block.line)
        elif block.kind == "code" and (kind := re.match(r"[a-z-]+(?=\n)", plain(block.text))) and looks_secret(kind[0]):
            yield doubtful_secret(f"{quote(kind[0])} makes no secret of lines as typed.")._replace(line=block.line)


def loose_marks(attributes: Iterable[Attribute], block: Block, is_in_a_title: bool) -> Iterator[Notice]:
    """Yields a notice for each `{.secret}` that falls to a block for want of anything else, and may be for another."""
    for attribute in attributes:
        if marks_a_secret([attribute]) and attribute.line not in (None, block.line - 1) and not is_in_a_title:
            message = "This {.secret} is not on a heading, a picture, a span or a line next to a block."
            yield doubtful_secret(message)._replace(line=attribute.line or 0)
