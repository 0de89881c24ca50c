"""What formulas and Markdown give, as the tree's text."""

import re

from msgspec import structs

from publisher.document.inline import Inline, Span, spans_of
from publisher.language import markup

_GAP = re.compile(r"(_{4,})")
_NO_WORDS = (markup.LINK, [markup.END_LINK])  # round a cross-reference that is to be given its target's title
_ROOM_TO_WRITE = "_" * 12


def inline(styled: str) -> Inline:
    if styled.isprintable() or len(pieces := markup.MARK.split(styled)) == 1:
        return styled
    spans, strong, emphasised, link = [], 0, 0, ""
    for index, piece in enumerate(pieces):
        if index % 2:
            strong += (piece == markup.BOLD) - (piece == markup.END_BOLD)
            emphasised += (piece == markup.ITALIC) - (piece == markup.END_ITALIC)
            link = piece[1:-1] if piece[0] in (markup.LINK, markup.END_LINK) else link
        elif piece or (link.startswith("#") and (pieces[index - 1][0], pieces[index + 1 :][:1]) == _NO_WORDS):
            spans.append(Span(piece, strong > 0, emphasised > 0, link))
    return tuple(spans) or ""


def without_cross_references(text: Inline) -> Inline:
    """For a page that is not in the book."""
    if isinstance(text, str):
        return text
    return tuple([structs.replace(span, link="") if span.link.startswith("#") else span for span in text])


def with_gaps(text: Inline) -> Inline:
    """A row of underscores is room to write."""
    if not any("____" in span.text for span in spans_of(text)):
        return text
    return tuple(
        structs.replace(span, text=max(piece, _ROOM_TO_WRITE, key=len), is_gap=True)
        if index % 2
        else structs.replace(span, text=piece)
        for span in spans_of(text)
        for index, piece in enumerate(_GAP.split(span.text))
        if piece
    )
