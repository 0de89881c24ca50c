"""Holds one SVG while it is being read, and looks up the elements and colours that its attributes refer to."""

import re
from collections.abc import Callable
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from publisher.errors import quote
from publisher.media.drawing import BoundingBoxes, Colour, DrawingNode, Group
from publisher.media.svg import values
from publisher.media.svg.budget import SvgBudget
from publisher.media.svg.styles import Cascade, ComputedStyle, StyleContext

BLACK, WHITE = Colour(0, 0, 0), Colour(1, 1, 1)


def split_url(value: str) -> tuple[str, str] | None:
    """Returns the address in `url(…)` and the text after it, or None if the value is not a URL."""
    match = value.startswith("url(") and re.match(r"""(?s)url\(\s*+["']?([^"')]*+)["']?\s*+\)(.*)""", value)
    return (match[1], match[2].strip()) if match else None


def group(nodes: list[DrawingNode | None]) -> DrawingNode | None:
    """Returns the nodes that are not None as one node, or None if there are none."""
    children = tuple([node for node in nodes if node is not None])
    return Group(children) if len(children) > 1 else children[0] if children else None


class SvgDocument:
    """A document is one SVG file. `read_element` is the reader's, so that a pattern's or a mask's content is read."""

    def __init__(
        self, root: Element, budget: SvgBudget, read_element: Callable[[Element, StyleContext], DrawingNode | None]
    ) -> None:
        self.budget, self.read_element = budget, read_element
        self.styles, self.bounding_boxes = Cascade(root, budget), BoundingBoxes(with_strokes=False)
        self._by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
        self._colours: dict[str, Colour | None] = {}

    def element_at(self, address: str) -> Element | None:
        """Returns the element that `#id` leads to. Any other address gives a warning and None."""
        address = address.strip()
        if address.startswith("#"):
            return self._by_id.get(unquote(address[1:]))
        if address:
            cure = "Copy that part into the picture."
            self.budget.warn(f"uses {quote(address)} from outside itself, which is left out", cure)
        return None

    def element_for_url(self, value: str, *tags: str) -> Element | None:
        """Returns the element that `url(#id)` leads to, if it has one of these tags."""
        url = split_url(value)
        element = self.element_at(url[0]) if url else None
        return element if element is not None and element.tag in tags else None

    def content(self, element: Element, context: StyleContext) -> DrawingNode | None:
        """Returns the children of a part that may be used many times, reading them once for each context."""
        self.budget.add_segments(1)
        return self.budget.read_once((element, context, "content"), lambda: self.children(element, context))

    def children(self, element: Element, context: StyleContext) -> DrawingNode | None:
        return group([self.read_element(child, context) for child in element])

    def colour(self, text: str, style: ComputedStyle) -> Colour | None:
        """Returns the colour that a value names, or None for `none`. An unreadable one is black, with a warning."""
        if text.startswith("var(") and (fallback := re.fullmatch(r"var\([^,]*+,(.*)\)", text)):
            text = fallback[1].strip()
        if text in ("context-fill", "context-stroke"):
            text = style.get(text, text)  # outside a marker, it is named as a colour that is not known
        if text.lower() == "currentcolor":
            text = style.get("color", "black")
        if text in ("", "none"):
            return None
        if text not in self._colours:
            self.budget.add_segments(len(text))
            self._colours[text] = values.colour(text)
            if self._colours[text] is None:
                self.budget.warn(f"has the colour {quote(text)}, which is drawn black", "Write it as #rrggbb.")
        return self._colours[text] or BLACK
