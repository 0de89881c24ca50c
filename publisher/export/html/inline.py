"""Writes the inline tree as HTML: styled text, links, icons and notes' numbers."""

from typing import NamedTuple

from markupsafe import Markup, escape
from msgspec import structs

from publisher.export.html.anchors import Anchors, citation_anchor
from publisher.export.html.markup import element, join_markup
from publisher.export.html.pictures import PictureStore
from publisher.export.html.stylesheet import Stylesheet, TextRole
from publisher.game.model import Role
from publisher.richtext import tree
from publisher.richtext.inline import find_all, has_paragraphs, marker_of, paragraphs_of, parts_of, plain, replace
from publisher.richtext.tree import Inline

_BREAK = element("br")
# The element for each inline style. Any CSS that one needs goes in `templates/html/text.css`.
_ELEMENTS_BY_STYLE: dict[tree.Style, str] = {
    "bold": "strong",
    "italic": "em",
    "struck": "s",
    "underlined": "u",
    "raised": "sup",
    "lowered": "sub",
}


class _FontChoice(NamedTuple):
    """A font choice is what decides which face a piece of text is set in."""

    role: TextRole
    is_bold: bool = False
    is_italic: bool = False


class InlineWriter:
    """All text goes through the inline writer, so that the embedded fonts get its letters.

    Other writers also find the style sheet, the anchors and the pictures here.
    """

    def __init__(self, stylesheet: Stylesheet, anchors: Anchors, pictures: PictureStore, is_epub: bool = False) -> None:
        self.stylesheet, self.anchors, self.pictures, self.is_epub = stylesheet, anchors, pictures, is_epub

    def semantics(self, role: str, epub_type: str) -> dict[str, str]:
        """Returns the attributes that tell a screen reader, and an e-reader, what part of a book an element is."""
        return {"role": role, "epub:type": epub_type} if self.is_epub else {"role": role}

    def styled(self, name: str, role: Role, text: Inline, css_class: str = "", **attributes: object) -> Markup:
        """Returns an element whose text is in one of the theme's roles, or nothing if the text is empty."""
        return element(name, f"as-{role} {css_class}", self.write(text, role), **attributes) if text else Markup()

    def write(self, text: Inline, role: TextRole = "body") -> Markup:
        """Returns a text's markup, for an element that has that role's class."""
        font = _FontChoice(role)
        if not has_paragraphs(text):
            return self._write_parts(text, font)
        paragraphs = []
        for start, paragraph in paragraphs_of(text):
            if start is None:
                paragraphs.append(self._write_parts(paragraph, font))
            else:
                marker = element("span", "marker", self._write_string(marker_of(start), font))
                paragraphs.append(
                    element("span", "hanging", marker, element("span", "", self._write_parts(paragraph, font)))
                )
        return join_markup(paragraphs)

    def _write_parts(self, text: Inline, font: _FontChoice) -> Markup:
        if isinstance(text, str):
            return self._write_string(text, font)
        return join_markup(
            [self._write_string(part, font) if isinstance(part, str) else self._write_node(part, font) for part in text]
        )

    def _write_string(self, words: str, font: _FontChoice) -> Markup:
        self.stylesheet.record_text(font.role, words, font.is_bold, font.is_italic)
        return _BREAK.join(words.split("\n")) if "\n" in words else escape(words)

    def _write_node(self, node: tree.Node, font: _FontChoice) -> Markup:
        """Returns the markup for one node. Every kind of inline node has a case here."""
        match node:
            case tree.Styled(children, style):
                inner = _FontChoice(font.role, font.is_bold or style == "bold", font.is_italic or style == "italic")
                return element(_ELEMENTS_BY_STYLE[style], "", self._write_parts(children, inner))
            case tree.Link(children, address):
                if not plain(children).strip():  # a link must have a name for a screen reader
                    children = parts_of(replace(children, self._with_description))
                content, href = self._write_parts(children, font), self.anchors.address(address)
                return element("a", "", content, href=href) if href else content
            case tree.IndexTerm(children, _, anchor):
                content, element_id = self._write_parts(children, font), self.anchors.claim(anchor)
                return element("span", "", content, id=element_id) if element_id else content
            case tree.Citation(number, anchor):
                return self._citation(number, anchor, font)
            case tree.Icon(picture, height, description):
                height_class = self.stylesheet.class_for(f"height: {height:.2f}em")
                return self.pictures.show(picture, description, f"icon {height_class}")
            case tree.Gap():
                return element("span", "gap")
        raise TypeError(f"{node!r} should have been replaced while composing.")

    def _citation(self, number: int, anchor: str, font: _FontChoice) -> Markup:
        superscript = element("sup", "", self._write_string(str(number), font))
        href, element_id = self.anchors.address(f"#{anchor}"), self.anchors.claim(citation_anchor(anchor))
        if not href:
            return superscript
        return element(
            "a", "citation", superscript, href=href, id=element_id, **self.semantics("doc-noteref", "noteref")
        )

    def _with_description(self, node: tree.Node) -> tree.Node | None:
        """Returns a described copy of an icon that has no description, and None for any other node."""
        if isinstance(node, tree.Icon) and not node.description:
            return structs.replace(node, description=self.stylesheet.conventions.words["picture"])
        return None


def is_readable(text: Inline) -> bool:
    """Says whether a screen reader would have anything to say for a text."""
    return bool(plain(text).strip()) or any(icon.description for icon in find_all(text, tree.Icon))
