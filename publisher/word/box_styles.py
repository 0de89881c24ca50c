"""Finds the kind of box that a Word paragraph's style is named after, such as Read Aloud or Sidebar Title."""

import re
from itertools import groupby

from publisher.markdown.attributes import BOX_KINDS, has_another_meaning
from publisher.word.content import DocumentElement, ParagraphFormat, format_of

_TITLE_OF_A_BOX = re.compile(r"-(?:title|heading|header|head)$")
_TEXT_OF_A_BOX = re.compile(r"-(?:text|body|box|list|bullets?)$")


class BoxStyles:
    """Knows the kinds of box that Markdown has, and the theme's own."""

    def __init__(self, own_boxes: frozenset[str]) -> None:
        self._own_boxes = own_boxes

    def kinds_of(self, children: list[DocumentElement]) -> list[str]:
        """Returns the kind of box that each child is in. A table is in the box that stands on both sides of it."""
        kinds = [self.name_of(form) if (form := format_of(child)) else None for child in children]
        kinds = [kind and (kind if self._is_a_box(kind) else _TITLE_OF_A_BOX.sub("", kind)) for kind in kinds]
        before, filled = "", []
        for is_paragraph, group in groupby(range(len(kinds)), lambda index: kinds[index] is not None):
            indexes = list(group)
            after = kinds[indexes[-1] + 1] if indexes[-1] + 1 < len(kinds) else ""
            filled += [kinds[index] or "" if is_paragraph else before if before == after else "" for index in indexes]
            before = filled[-1]
        return filled

    def _is_a_box(self, name: str) -> bool:
        return name in self._own_boxes or (name in BOX_KINDS and not has_another_meaning(name))

    def name_of(self, form: ParagraphFormat) -> str:
        """Returns a style's name as Markdown would spell it, if it is that of a box or of a box's title."""
        for style_name in form.style_names:
            spellings = ["-".join(style_name.lower().split()), "_".join(style_name.lower().split())]
            for name in (*spellings, _TEXT_OF_A_BOX.sub("", spellings[0])):
                if self._is_a_box(name) or self._is_a_box(_TITLE_OF_A_BOX.sub("", name)):
                    return name
        return "quote" if form.role == "quotation" else ""

    def is_title(self, child: DocumentElement) -> bool:
        """Tells whether a paragraph has a style such as Sidebar Title."""
        form = format_of(child)
        return bool(form and not form.is_empty and (name := self.name_of(form)) and not self._is_a_box(name))
