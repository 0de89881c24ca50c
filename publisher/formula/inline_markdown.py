"""Reads the Markdown in a short text, such as a label or a table's cell, without loading the parser if it has none."""

import re

from publisher.errors import Place, Problem
from publisher.locale.conventions import Conventions
from publisher.richtext.editing import set_punctuation
from publisher.richtext.inline import join_with
from publisher.richtext.slots import PLACEHOLDER, with_slots
from publisher.richtext.tree import Inline, ParagraphStart

_INLINE_MARKUP = re.compile(r"[*`\\^]|\][({]|\[\[|\b_|<[\w/!]|&#?\w+;|~~|==|%%|\{[:#.]")
_BLOCK_MARKUP = re.compile(r"^ *(?:[-#>|:]|\+(?!\S)|\d+[.)])|  $", re.MULTILINE)
# The parser joins the lines round an address, or in scripts other than Latin, by rules of its own.
_ADDRESS_OR_OTHER_SCRIPT = re.compile("://|[^\0-~¡-¬®-ɏ‐-‧−\ufdd0\ufdd1]")
_MAY_NEED_A_WARNING = re.compile(r"<[A-Za-z/!]|%%|\{[:#.]|\$[\w\\[].*[$\]]|\[\^|:[a-z][\w-]+:")


def read_markdown(text: str, conventions: Conventions) -> Inline:
    """Returns the inline tree of a text that is not the book's prose."""
    if "\n" not in text and not _INLINE_MARKUP.search(text):
        return set_punctuation(with_slots(text), conventions)
    if not (_INLINE_MARKUP.search(text) or _BLOCK_MARKUP.search(text) or _ADDRESS_OR_OTHER_SCRIPT.search(text)):
        paragraphs = [with_slots(" ".join(paragraph.split())) for paragraph in re.split(r"\n\s*\n", text.strip())]
        return set_punctuation(join_with(ParagraphStart(), paragraphs), conventions)
    from publisher.markdown.parser import parse_inline  # which is slow to import

    return parse_inline(text, conventions)


def markdown_warnings(text: str, place: Place | None, conventions: Conventions) -> list[Problem]:
    """Returns a warning for whatever is left out or not understood in a text that is not the book's prose."""
    if not _MAY_NEED_A_WARNING.search(text):
        return []
    from publisher.markdown.parser import parse_text

    notices = parse_text(text, conventions).notices
    return [Problem(place, PLACEHOLDER.sub("…", notice.message), notice.cure) for notice in notices]
