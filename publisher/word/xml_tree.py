"""Parses a part of a Word file into mammoth's XML elements. Mammoth's own parser is slower, and sets no limits."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeAlias
from xml.parsers import expat

from mammoth.docx.xmlparser import XmlElement, XmlText

from publisher import limits
from publisher.errors import Fault

Element: TypeAlias = Any  # an `XmlElement`, since mammoth has no types

_PREFIXES = {  # by the end of a namespace's address, which is the same in Word's usual and strict formats
    "wordprocessingml/main": "w", "officeDocument/relationships": "r", "officeDocument/math": "m",
    "drawingml/wordprocessingDrawing": "wp", "drawingml/main": "a", "markup-compatibility": "mc",
    "microsoft-com:vml": "v", "office:office": "o", "word/2010/wordml": "wordml",
}  # fmt: skip
_TEXT = "#text"  # the key for an element's text among its attributes, so that all its children are elements
_HOLDS_PROPERTIES = ("Pr", "w:style", "w:num", "w:abstractNum")  # these are searched again for each use
_MOST_PROPERTIES = 200
_HOLDS_TEXT = ("w:t", "w:instrText", "m:t")


def damaged() -> Fault:
    return Fault("This file is damaged, or is not a Word document.", "Open it in Word, and save it again as .docx.")


def parse_xml(data: bytes) -> Element:
    """Returns the root of a part, with names such as `w:p`. It refuses entities, deep nesting and broken XML."""
    stack, short_name = [element("")], cache(_short_name)

    def start(name: str, attributes: dict[str, str]) -> None:
        child = XmlElement(short_name(name), {short_name(key): value for key, value in attributes.items()}, [])
        parent = stack[-1]
        parent.children.append(child)
        if len(parent.children) == _MOST_PROPERTIES and parent.name.endswith(_HOLDS_PROPERTIES):
            raise damaged()
        stack.append(child)
        if len(stack) > limits.WORD_NESTING:
            message = f"The XML in this file is nested more than {limits.WORD_NESTING} deep."
            raise Fault(message, "Take tables and text boxes out of one another.")

    def add_text(text: str) -> None:
        if stack[-1].name in _HOLDS_TEXT:
            stack[-1].attributes.setdefault(_TEXT, []).append(text)

    def refuse_entities(*_: object) -> None:
        raise Fault("This file declares XML entities, which Word never does.", damaged().cure)

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: stack.pop()
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = add_text, refuse_entities
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError):  # the last two are for an unknown encoding
        raise damaged() from None
    return stack[0].children[0]


def _short_name(name: str) -> str:
    namespace, _, local_name = name.rpartition(" ")
    namespace = namespace.replace("/2006", "")
    return next((f"{prefix}:{local_name}" for end, prefix in _PREFIXES.items() if namespace.endswith(end)), local_name)


def element(name: str, children: list[Element] | None = None, value: str | None = None) -> Element:
    return XmlElement(name, {} if value is None else {"w:val": value}, children or [])


def attribute_of(elements: dict[str, Element], name: str, key: str) -> str:
    """Returns an attribute of the element with this name, or an empty text if either is missing."""
    return str(elements[name].attributes.get(key, "")) if name in elements else ""


def text_element(text: str) -> Element:
    """Returns an element that both mammoth and `text_of` read as this text."""
    return XmlElement("w:t", {_TEXT: [text]}, [XmlText(text)])


def value_of(parent: Element, name: str) -> str:
    """Returns the `w:val` of the child with this name, or an empty text."""
    return str(parent.find_child_or_null(name).attributes.get("w:val", ""))


def whole_number(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default


def is_on(switch: Element) -> bool:
    """Tells whether a property such as `<w:b/>` is turned on."""
    return switch.attributes.get("w:val") not in ("0", "false", "off", "none", "baseline")


def descendants(parent: Element, stop_at: str = "") -> Iterator[Element]:
    """Yields all the elements within one, but none from within those named `stop_at`."""
    for child in parent.children:
        if isinstance(child, XmlElement):
            yield child
            if child.name != stop_at:
                yield from descendants(child, stop_at)


def text_of(parent: Element) -> str:
    """Returns the text that stands directly in an element."""
    return "".join(parent.attributes.get(_TEXT, ()))
