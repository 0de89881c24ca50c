"""Markdown into styled text. The parser is slow to import, so this module is imported only for text that needs it."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from publisher.errors import Fault, quote
from publisher.language import markup
from publisher.language.conventions import Conventions
from publisher.language.typography import UNSPACED

_PARSER = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["entity", "code", "lheading", "reference"])
_TIMES = re.compile(r"(?<=[^\W_]|[)%])\*(?=[\d(])|(?<=\d)\*(?=[^\W_])")
_HELD_STAR, _AS_A_LETTER, _LINE_END = "\x0f", "\x10", "\x11"
# Markdown wants a space outside stars that have punctuation inside them, and `は**「重要」**です` has none.
_WIDE_PUNCTUATION = rf"(?!\w)[{UNSPACED}]"
_BESIDE_STARS = re.compile(rf"(?<=\*)(?={_WIDE_PUNCTUATION})|(?<={_WIDE_PUNCTUATION})(?=\*)")
_UNSPACED_LINE_END = re.compile(rf"([{UNSPACED}][\x01-\x04]*){_LINE_END}(?=[\x01-\x04]*[{UNSPACED}])")
_ACTIVE = re.compile(r"#|https?://|mailto:", re.IGNORECASE)
_MARKS = {
    "strong_open": markup.BOLD,
    "strong_close": markup.END_BOLD,
    "em_open": markup.ITALIC,
    "em_close": markup.END_ITALIC,
    "link_close": markup.END_LINK,
    "softbreak": _LINE_END,
    "hardbreak": "\n",
}


def escape(text: str) -> str:
    return re.sub(r"([\\*_`\[\]<>#|]|^[-+]|(?<=\d)[.)])", r"\\\1", text)


def _prepared(text: str) -> str:
    text = _TIMES.sub(_HELD_STAR, text) if "*" in text else text
    return text if text.isascii() or "*" not in text else _BESIDE_STARS.sub(_AS_A_LETTER, text)


def parse(text: str) -> list[Token]:
    return _PARSER.parse(_prepared(text))


def inline(text: str, conventions: Conventions) -> str:
    return styled(_PARSER.parseInline(_prepared(text))[0].children or (), conventions)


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
    text = verbatim("".join(pieces))
    if _LINE_END in text:
        text = _UNSPACED_LINE_END.sub(r"\1", text).replace(_LINE_END, " ")
    return conventions.typeset(text)


def verbatim(text: str) -> str:
    return text.replace(_HELD_STAR, "*").replace(_AS_A_LETTER, "")
