"""The cascade: attributes, `<style>` rules and `style`, and what an element inherits."""

import math
from typing import NamedTuple
from xml.etree.ElementTree import Element

from publisher.media.svg import values
from publisher.media.svg.budget import Tally
from publisher.media.svg.properties import INHERITED, KNOWN, LONGEST_VALUE, Properties
from publisher.media.svg.support import Support

_ATTRIBUTES = KNOWN - {"mix-blend-mode", "isolation", "background-color"}  # which count only as styles
_FONT_SIZES = {
    "xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18", "x-large": "24", "xx-large": "32",
    "smaller": "83%", "larger": "120%",
}  # fmt: skip


class Context(NamedTuple):
    """All that a part takes from where it is used."""

    inherited: tuple[tuple[str, str], ...] = ()
    em: float = 16
    width: float = 300  # of the viewport
    height: float = 150
    is_clip: bool = False


class Style(NamedTuple):
    own: Properties
    context: Context  # for its children

    def get(self, name: str, default: str = "") -> str:
        return self.own.get(name, default)

    def across(self, text: str | None, default: float = 0) -> float:
        return values.length(text, self.context.width, self.context.em, default)

    def down(self, text: str | None, default: float = 0) -> float:
        return values.length(text, self.context.height, self.context.em, default)

    def length(self, text: str | None, default: float = 0) -> float:
        diagonal = math.hypot(self.context.width, self.context.height) / math.sqrt(2)
        return values.length(text, diagonal, self.context.em, default)


class Styles:
    def __init__(self, root: Element, tally: Tally) -> None:
        self.tally, self.support = tally, Support(root, tally)
        self.parents = {child: parent for parent in root.iter() for child in parent}
        self._css = None
        if any(element.tag == "style" or "style" in element.attrib for element in root.iter()):
            from publisher.media.svg.css import Css

            self._css = Css(root, self.parents, tally)

    def of(self, element: Element, outer: Context) -> Style:
        attributes = element.attrib
        # An element may be read many times over. An image's data is not.
        size = sum(map(len, attributes.values())) - (len(element.get("href", "")) if element.tag == "image" else 0)
        self.tally.add_segments(size // 50 + len(attributes) // 15)
        given = {name: value.strip() for name, value in attributes.items() if name in _ATTRIBUTES}
        styles = self._css.of(element) if self._css else {}
        given.update(styles)
        if given.get("display") != "none":
            self.support.check(element, styles)
        own, inherited = {}, dict(outer.inherited)
        for name, value in given.items():
            if value in ("", "inherit", "unset") or (name == "color" and value.lower() == "currentcolor"):
                continue
            if name in INHERITED:
                inherited[name] = value[:LONGEST_VALUE]
            else:
                own[name] = value
        em = outer.em
        if font_size := own.get("font-size"):
            em = values.length(_FONT_SIZES.get(font_size, font_size), em, em, em)
        return Style(own | inherited, Context(tuple(inherited.items()), em, outer.width, outer.height, outer.is_clip))

    def in_place(self, element: Element, user: Context) -> Style:
        """For a gradient, a mask and the like, which inherit from where they are written."""
        self.tally.add_segments(5)
        parent = self.parents.get(element)
        outer = Context(width=user.width, height=user.height) if parent is None else self.in_place(parent, user).context
        return self.of(element, outer)
