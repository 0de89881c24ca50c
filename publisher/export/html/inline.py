"""Text within a line."""

from typing import NamedTuple

from markupsafe import Markup, escape
from msgspec import structs

from publisher.export.html.anchors import Anchors, citation_of
from publisher.export.html.markup import element, together
from publisher.export.html.pictures import PictureStore
from publisher.export.html.stylesheet import Stylesheet
from publisher.game.model import Role
from publisher.richtext import tree
from publisher.richtext.inline import find_all, has_paragraphs, marker_of, paragraphs_of, parts_of, plain, replace
from publisher.richtext.tree import Inline

_BREAK = element("br")
_ELEMENTS: dict[tree.Style, str] = {
    "bold": "strong",
    "italic": "em",
    "struck": "s",
    "underlined": "u",
    "raised": "sup",
    "lowered": "sub",
}


class _Font(NamedTuple):
    """What decides which face some words are set in."""

    role: Role
    is_bold: bool = False
    is_italic: bool = False


class InlineWriter:
    """All text goes through it, so that the fonts have its letters. `is_epub` adds what only an e-reader knows."""

    def __init__(self, look: Stylesheet, anchors: Anchors, pictures: PictureStore, is_epub: bool = False) -> None:
        self.look, self.anchors, self.pictures, self.is_epub = look, anchors, pictures, is_epub

    def meaning(self, role: str, kind: str) -> dict[str, str]:
        """Attributes that say what part of a book an element is."""
        return {"role": role, "epub:type": kind} if self.is_epub else {"role": role}

    def styled(self, name: str, role: Role, text: Inline, kind: str = "", **attributes: object) -> Markup:
        """An element in a role of the theme, or nothing if there is no text."""
        return element(name, f"as-{role} {kind}", self.write(text, role), **attributes) if text else Markup()

    def write(self, text: Inline, role: Role = "body") -> Markup:
        """Returns a text's markup, for an element that has that role's class."""
        font = _Font(role)
        if not has_paragraphs(text):
            return self._parts(text, font)
        paragraphs = []
        for start, words in paragraphs_of(text):
            if start is None:
                paragraphs.append(self._parts(words, font))
            else:
                marker = element("span", "marker", self._words(marker_of(start), font))
                paragraphs.append(element("span", "hanging", marker, element("span", "", self._parts(words, font))))
        return together(paragraphs)

    def _parts(self, text: Inline, font: _Font) -> Markup:
        if isinstance(text, str):
            return self._words(text, font)
        return together([self._words(part, font) if isinstance(part, str) else self._node(part, font) for part in text])

    def _words(self, words: str, font: _Font) -> Markup:
        self.look.note(font.role, words, font.is_bold, font.is_italic)
        return _BREAK.join(words.split("\n")) if "\n" in words else escape(words)

    def _node(self, node: tree.Node, font: _Font) -> Markup:
        match node:
            case tree.Styled(children, style):
                inner = _Font(font.role, font.is_bold or style == "bold", font.is_italic or style == "italic")
                return element(_ELEMENTS[style], "", self._parts(children, inner))
            case tree.Link(children, address):
                if not plain(children).strip():  # a link must have a name for a screen reader
                    children = parts_of(replace(children, self._described))
                words, href = self._parts(children, font), self.anchors.address(address)
                return element("a", "", words, href=href) if href else words
            case tree.IndexTerm(children, _, anchor):
                words, own_id = self._parts(children, font), self.anchors.claim(anchor)
                return element("span", "", words, id=own_id) if own_id else words
            case tree.Citation(number, anchor):
                raised, href = element("sup", "", self._words(str(number), font)), self.anchors.address(f"#{anchor}")
                own_id, meaning = self.anchors.claim(citation_of(anchor)), self.meaning("doc-noteref", "noteref")
                return element("a", "citation", raised, href=href, id=own_id, **meaning) if href else raised
            case tree.Icon(picture, height, description):
                return self.pictures.show(
                    picture, description, f"icon {self.look.class_for(f'height: {height:.2f}em')}"
                )
            case tree.Gap():
                return element("span", "gap")
        raise TypeError(f"{node!r} should have been replaced while composing.")

    def _described(self, node: tree.Node) -> tree.Node | None:
        if isinstance(node, tree.Icon) and not node.description:
            return structs.replace(node, description=self.look.conventions.words["picture"])
        return None


def is_readable(text: Inline) -> bool:
    """Tells whether a screen reader would have anything to say for a text."""
    return bool(plain(text).strip()) or any(icon.description for icon in find_all(text, tree.Icon))
