"""Reads a Word file's styles, with all that each inherits. Mammoth reads only their names."""

import re
from typing import NamedTuple

from publisher import limits, sanitize
from publisher.word.content import Role
from publisher.word.xml_tree import Element, attribute_of, element, is_on, value_of, whole_number

# Word saves its own styles under these English names in any language. The others are LibreOffice's and pandoc's.
_ROLES: dict[str, Role] = {
    "title": "title", "subtitle": "subtitle", "author": "author", "definition term": "term", "definition": "definition",
    **dict.fromkeys(("quote", "intense quote", "block text", "quotations", "block quotation"), "quotation"),
    **dict.fromkeys(("caption", "table caption", "image caption"), "caption"),
    **dict.fromkeys(("code", "source code", "html preformatted", "preformatted text"), "code"),
    **dict.fromkeys(("toc heading", "contents heading", *(f"toc {level}" for level in range(1, 10))), "contents"),
}  # fmt: skip
_ORDINARY_TEXT = re.compile(
    r"(?:body|text|normal|default|standard|list|table|frame|footnote|endnote)\b.*"
    r"|first paragraph|compact|date|(?:captioned )?figure|horizontal line"
)
_BODY_TEXT_OUTLINE_LEVEL = 9


class Style(NamedTuple):
    """A style of paragraphs, characters or tables. Its properties are XML elements, by name."""

    names: tuple[str, ...]  # its own, and then those of the styles that it is based on
    paragraph_properties: dict[str, Element]
    run_properties: dict[str, Element]
    role: Role = "text"
    heading_level: int = 0
    is_unknown: bool = False  # its author made it, and it has no role

    @property
    def hides(self) -> bool:
        return "w:vanish" in self.run_properties and is_on(self.run_properties["w:vanish"])


def properties_of(parent: Element, name: str) -> dict[str, Element]:
    """Returns the children of an element's `w:pPr` or `w:rPr`, by name."""
    return {child.name: child for child in parent.find_child_or_null(name).children}


def outline_level(properties: dict[str, Element]) -> int:
    """Returns the level of heading, from 1, that a paragraph's properties give it, or 0 for ordinary text."""
    level = whole_number(attribute_of(properties, "w:outlineLvl", "w:val"), -1)
    return level + 1 if level < _BODY_TEXT_OUTLINE_LEVEL else 0


class Styles:
    """The styles of one file."""

    def __init__(self, root: Element) -> None:
        definitions = reversed(list(root.find_children("w:style")))  # the first of an id counts
        self._definitions = {style.attributes.get("w:styleId"): style for style in definitions}
        self._styles: dict[str, Style] = {}

    def find(self, style_id: str) -> Style:
        """Returns a style. One that the file does not define is known by its id alone."""
        if style_id not in self._styles:
            self._styles[style_id] = self._read(style_id)
        return self._styles[style_id]

    def _read(self, style_id: str) -> Style:
        chain: list[Element] = [self._definitions.get(style_id) or element("w:style")]
        while len(chain) < limits.NESTING and (parent := self._definitions.get(value_of(chain[-1], "w:basedOn"))):
            chain.append(parent)
        names = tuple(sanitize.drop_control_characters(value_of(style, "w:name")[:99] or style_id) for style in chain)
        paragraph_properties, run_properties = (
            {key: value for style in chain[::-1] for key, value in properties_of(style, kind).items()}
            for kind in ("w:pPr", "w:rPr")
        )
        style = Style(names, paragraph_properties, run_properties)
        for name in map(str.lower, names):
            if name in _ROLES:
                return style._replace(role=_ROLES[name])
            if heading := re.fullmatch(r"heading ?([1-9])", name):
                return style._replace(role="heading", heading_level=int(heading[1]))
        if level := outline_level(paragraph_properties):
            return style._replace(role="heading", heading_level=level)
        is_custom = chain[0].attributes.get("w:customStyle") in ("1", "true")
        return style._replace(is_unknown=is_custom and not _ORDINARY_TEXT.fullmatch(names[0].lower()))
