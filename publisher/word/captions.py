"""Finds the picture or the table that each paragraph in Word's Caption style belongs to."""

from mammoth import documents

from publisher.richtext.tree import Image
from publisher.word.content import DocumentElement, format_of
from publisher.word.inline import is_only_words, pieces_of


def with_captions(children: list[DocumentElement]) -> list[tuple[DocumentElement, DocumentElement]]:
    """Pairs each child with its caption or None. A caption is for the picture above it, or else a table beside it."""
    pairs: list[tuple[DocumentElement, DocumentElement]] = []
    waiting = None
    for child, following in zip(children, [*children[1:], None], strict=False):
        form, (last, its_caption) = format_of(child), pairs[-1] if pairs else (None, None)
        is_a_caption = form and form.role == "caption" and not form.is_empty and is_only_words(child)
        if is_a_caption and not its_caption and _is_a_lone_picture(last):
            pairs[-1] = last, child
        elif is_a_caption and isinstance(following, documents.Table):
            waiting = child
        elif is_a_caption and not its_caption and isinstance(last, documents.Table):
            pairs[-1] = last, child
        else:
            pairs.append((child, waiting))
            waiting = None
    return pairs


def _is_a_lone_picture(child: DocumentElement) -> bool:
    if not (form := format_of(child)) or form.role != "text":
        return False
    contents = [piece.content for piece in pieces_of(child)]
    has_words = any(isinstance(content, str) and content.strip() for content in contents)
    return not has_words and sum(isinstance(content, Image) for content in contents) == 1
