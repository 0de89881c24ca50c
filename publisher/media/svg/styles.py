"""Works out each SVG element's style from its attributes, its CSS and what it inherits."""

import math
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element

from publisher.media.geometry import Point, Rect
from publisher.media.svg import values
from publisher.media.svg.budget import SvgBudget
from publisher.media.svg.feature_checker import FeatureChecker
from publisher.media.svg.properties import INHERITED, KNOWN, LONGEST_VALUE, Properties

_ATTRIBUTES = KNOWN - {"mix-blend-mode", "isolation", "background-color"}  # these count only in CSS
_FONT_SIZES = {
    "xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18", "x-large": "24", "xx-large": "32",
    "smaller": "83%", "larger": "120%",
}  # fmt: skip


class StyleContext(NamedTuple):
    """A style context is all that an element takes from where it is used."""

    inherited: tuple[tuple[str, str], ...] = ()
    em: float = 16  # the font size, in pixels
    width: float = 300  # of the viewport
    height: float = 150
    is_clip: bool = False  # inside a clipping path, where only outlines count


class ComputedStyle(NamedTuple):
    """A computed style has the properties that apply to one element, with the inherited ones."""

    properties: Properties
    context: StyleContext  # for its children

    def get(self, name: str, default: str = "") -> str:
        return self.properties.get(name, default)

    @property
    def is_hidden(self) -> bool:
        return self.get("visibility") in ("hidden", "collapse")

    def x_length(self, text: str | None, default: float = 0) -> float:
        """Returns a length in pixels, in which a percentage is of the viewport's width."""
        return values.length(text, self.context.width, self.context.em, default)

    def y_length(self, text: str | None, default: float = 0) -> float:
        """Returns a length in pixels, in which a percentage is of the viewport's height."""
        return values.length(text, self.context.height, self.context.em, default)

    def length(self, text: str | None, default: float = 0) -> float:
        """Returns a length in pixels, in which a percentage is of the viewport's normalised diagonal."""
        diagonal = math.hypot(self.context.width, self.context.height) / math.sqrt(2)
        return values.length(text, diagonal, self.context.em, default)

    def point(self, attributes: Mapping[str, str], x_name: str, y_name: str, default: float = 0) -> Point:
        """Returns the lengths, across and down, that two attributes give."""
        return self.x_length(attributes.get(x_name), default), self.y_length(attributes.get(y_name), default)

    def rect(self, attributes: Mapping[str, str]) -> Rect:
        return Rect(*self.point(attributes, "x", "y"), *self.point(attributes, "width", "height"))

    def in_box_units(self) -> "ComputedStyle":
        """Returns this style for reading lengths that are fractions of a bounding box."""
        return self._replace(context=self.context._replace(width=1, height=1))


class Cascade:
    """The cascade computes the styles of one file's elements."""

    def __init__(self, root: Element, budget: SvgBudget) -> None:
        self.budget, self.checker = budget, FeatureChecker(root, budget)
        self.parents = {child: parent for parent in root.iter() for child in parent}
        self._css = None
        if any(element.tag == "style" or "style" in element.attrib for element in root.iter()):
            from publisher.media.svg.css import Css

            self._css = Css(root, self.parents, budget)

    def compute(self, element: Element, outer: StyleContext) -> ComputedStyle:
        """Returns the style of an element that is drawn in the context `outer`."""
        attributes = element.attrib
        # An element may be read many times over, so its size counts each time. An image's data is read only once.
        size = sum(map(len, attributes.values())) - (len(element.get("href", "")) if element.tag == "image" else 0)
        self.budget.add_segments(size // 50 + len(attributes) // 15)
        declared = {name: value.strip() for name, value in attributes.items() if name in _ATTRIBUTES}
        styles = self._css.of(element) if self._css else {}
        declared.update(styles)
        if declared.get("display") != "none":
            self.checker.check(element, styles)
        not_inherited, inherited = {}, dict(outer.inherited)
        for name, value in declared.items():
            if value in ("", "inherit", "unset") or (name == "color" and value.lower() == "currentcolor"):
                continue
            if name in INHERITED:
                inherited[name] = value[:LONGEST_VALUE]
            else:
                not_inherited[name] = value
        em = outer.em
        if font_size := not_inherited.get("font-size"):
            em = values.length(_FONT_SIZES.get(font_size, font_size), em, em, em)
        return ComputedStyle(
            not_inherited | inherited,
            StyleContext(tuple(inherited.items()), em, outer.width, outer.height, outer.is_clip),
        )

    def compute_in_place(self, element: Element, user_context: StyleContext) -> ComputedStyle:
        """Returns the style of a gradient, a mask or the like, which inherits from where it is written, not used."""
        self.budget.add_segments(5)
        parent = self.parents.get(element)
        if parent is None:
            outer = StyleContext(width=user_context.width, height=user_context.height)
        else:
            outer = self.compute_in_place(parent, user_context).context
        return self.compute(element, outer)
