"""One SVG file while it is read: its styles, and what its references lead to."""

import re
from collections.abc import Callable
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from publisher.errors import quote
from publisher.media.drawing import Colour, Extents, Group, Node
from publisher.media.svg import values
from publisher.media.svg.budget import Tally
from publisher.media.svg.styles import Context, Style, Styles

BLACK, WHITE = Colour(0, 0, 0), Colour(1, 1, 1)


def split_url(value: str) -> tuple[str, str] | None:
    """The address in `url(…)`, and what follows it."""
    found = value.startswith("url(") and re.match(r"""(?s)url\(\s*+["']?([^"')]*+)["']?\s*+\)(.*)""", value)
    return (found[1], found[2].strip()) if found else None


def group(nodes: list[Node | None]) -> Node | None:
    children = tuple([node for node in nodes if node is not None])
    return Group(children) if len(children) > 1 else children[0] if children else None


class Document:
    """`draw` reads one element, so that a pattern or a mask can have its content read."""

    def __init__(self, root: Element, tally: Tally, draw: Callable[[Element, Context], Node | None]) -> None:
        self.tally, self.draw = tally, draw
        self.styles, self.extents = Styles(root, tally), Extents(with_strokes=False)
        self._by_id = {element.get("id"): element for element in reversed(list(root.iter()))}
        self._colours: dict[str, Colour | None] = {}

    def linked(self, address: str) -> Element | None:
        address = address.strip()
        if address.startswith("#"):
            return self._by_id.get(unquote(address[1:]))
        if address:
            cure = "Copy that part into the picture."
            self.tally.notice(f"uses {quote(address)} from outside itself, which is left out", cure)
        return None

    def named_by(self, value: str, *tags: str) -> Element | None:
        """What `url(#id)` leads to, if it is of the right kind."""
        found = split_url(value)
        element = self.linked(found[0]) if found else None
        return element if element is not None and element.tag in tags else None

    def content(self, element: Element, context: Context) -> Node | None:
        self.tally.add_segments(1)
        return self.tally.once((element, context, "content"), lambda: self.children(element, context))

    def children(self, element: Element, context: Context) -> Node | None:
        return group([self.draw(child, context) for child in element])

    def colour(self, text: str, style: Style) -> Colour | None:
        if text.startswith("var(") and (fallback := re.fullmatch(r"var\([^,]*+,(.*)\)", text)):
            text = fallback[1].strip()
        if text in ("context-fill", "context-stroke"):
            text = style.get(text, text)  # outside a marker, it is named as a colour that is not known
        if text.lower() == "currentcolor":
            text = style.get("color", "black")
        if text in ("", "none"):
            return None
        if text not in self._colours:
            self.tally.add_segments(len(text))
            self._colours[text] = values.colour(text)
            if self._colours[text] is None:
                self.tally.notice(f"has the colour {quote(text)}, which is drawn black", "Write it as #rrggbb.")
        return self._colours[text] or BLACK
