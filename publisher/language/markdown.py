"""Markdown into styled text. The parser is slow to import, so this module is imported only for text that needs it."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from publisher.errors import Fault, quote
from publisher.language import markup
from publisher.language.conventions import Conventions

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["entity", "code", "lheading", "reference"])
_TIMES = re.compile(r"(?<=[^\W_]|[)%])\*(?=[\d(])|(?<=\d)\*(?=[^\W_])")
_HELD_STAR = "\x0f"
_ACTIVE = re.compile(r"#|https?://|mailto:", re.IGNORECASE)
_MARKS = {
    "strong_open": markup.BOLD,
    "strong_close": markup.END_BOLD,
    "em_open": markup.ITALIC,
    "em_close": markup.END_ITALIC,
    "link_close": markup.END_LINK,
    "softbreak": " ",
    "hardbreak": "\n",
}


def escape(text: str) -> str:
    return re.sub(r"([\\*_`\[\]<>#|]|^[-+]|(?<=\d)[.)])", r"\\\1", text)


def parse(text: str) -> list[Token]:
    return _PARSER.parse(_TIMES.sub(_HELD_STAR, text))


def inline(text: str, conventions: Conventions) -> str:
    return styled(_PARSER.parseInline(_TIMES.sub(_HELD_STAR, text))[0].children or (), conventions)


def styled(tokens: Sequence[Token], conventions: Conventions) -> str:
    pieces = []
    for token in tokens:
        if token.type == "image":
            raise Fault("A picture cannot sit inside a line of text.", "Give it a paragraph of its own in the book.")
        if token.type == "link_open":
            target = str(token.attrs["href"])
            if not _ACTIVE.match(target):
                raise Fault(f"The link to {quote(target)} cannot go in a PDF.", "Use http, https, mailto or #section.")
            pieces.append(markup.LINK + target + markup.LINK_TEXT)
        else:
            pieces.append(_MARKS.get(token.type, token.content))
    return conventions.typeset(verbatim("".join(pieces)))


def verbatim(text: str) -> str:
    return text.replace(_HELD_STAR, "*")
