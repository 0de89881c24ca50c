"""Warns of each element, attribute and style in an SVG that we cannot draw as a browser would."""

import re
from functools import cache
from xml.etree.ElementTree import Element

from publisher.errors import quote
from publisher.media.svg.budget import SvgBudget
from publisher.media.svg.properties import INHERITED, KNOWN, LONGEST_VALUE, Properties
from publisher.media.svg.values import NUMBER

_LENGTH = rf"{NUMBER}(?i:px|pt|pc|in|cm|mm|q|em|ex|%)?"
_LENGTHS = rf"({_LENGTH}[\s,]*+)++"
_FRACTION = rf"{NUMBER}%?"
_LINK = r"url\([^)]*+\)"
_BASELINES = "baseline|alphabetic|middle|central|hanging|mathematical|text-before-edge"
_CORNER = rf"(({_LENGTH}|left|right|top|bottom|center)\s*+){{1,2}}"

# The values that we draw rightly, as patterns. An empty one means that only a default is.
_UNDERSTOOD_BY_NAMES = {
    "width height cx cy r rx ry x1 y1 x2 y2 fx fy fr refX refY markerWidth markerHeight startOffset": _LENGTH,
    "stroke-width stroke-dashoffset": _LENGTH,
    "letter-spacing word-spacing": rf"{_LENGTH}(?<!%)",
    "rotate": rf"({NUMBER}[\s,]*+)++",
    "font-weight": "bold|bolder|[1-9][0-9][0-9]",
    "x y dx dy stroke-dasharray": _LENGTHS,
    "opacity fill-opacity stroke-opacity stop-opacity offset": _FRACTION,
    "stroke-miterlimit": NUMBER,
    "clip-path mask marker-start marker-mid marker-end": _LINK,
    "fill-rule clip-rule": "nonzero|evenodd",
    "stroke-linecap": "butt|round|square",
    "stroke-linejoin": "miter|round|bevel",
    "visibility": "visible|hidden|collapse",
    "paint-order": r"(?=.{,30}$)(?!.*(fill|stroke|markers).*\1)((fill|stroke|markers)\s*+)++",
    "mask-type": "luminance|alpha",
    "transform-box": "view-box|fill-box",
    "transform-origin": _CORNER,
    "mix-blend-mode": "multiply|screen|overlay|darken|lighten|color|(hard|soft)-light|difference"
    "|exclusion|hue|saturation|luminosity",
    "color-interpolation": "sRGB|srgb",
    "font-size": rf"(?!-){_LENGTH}|(xx?-)?(small|large)|medium|smaller|larger",
    "font-style": "italic|oblique",
    "text-anchor": "start|middle|end",
    "text-transform": "uppercase|lowercase",
    "dominant-baseline alignment-baseline": _BASELINES,
    "baseline-shift": rf"{_LENGTH}|baseline|sub|super",
    "direction": "ltr",
    "writing-mode": "lr|lr-tb|horizontal-tb",
    "text-decoration": r"none\b.*",
    "unicode-bidi": "embed|isolate",
    "side": "left",
    "method": "align",
    "filter clip vector-effect text-shadow font-variant font-stretch font-size-adjust kerning font-kerning": "",
    "glyph-orientation-horizontal textLength path xml:base": "",
}
_UNDERSTOOD = {name: pattern for names, pattern in _UNDERSTOOD_BY_NAMES.items() for name in names.split()}
_CHECKED = KNOWN | _UNDERSTOOD.keys()
_READ_ONLY_AS_ATTRIBUTES = frozenset(["x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "rotate"])
_INHERIT_HARMLESSLY = ("display", "font-size", "alignment-baseline")
_DEFAULTS = frozenset(["", "none", "normal", "auto", "inherit", "initial", "unset", "0", "0px", "0%"])

# Styles that change nothing in a still picture, or only tune something else that gets its own warning.
_HARMLESS_STYLES = (
    r"-(?!webkit-(mask|clip|filter|text-stroke|text-fill))[a-z].*"
    r"|.*-rendering|enable-background|solid-.*|flood-.*|lighting-color|color-interpolation-filters"
    r"|color-profile|color-scheme|cursor|pointer-events|user-select|touch-action|transition.*|will-change|animation-.*"
    r"|line-height|text-(align|indent|orientation|decoration-(color|style))|block-progression|shape-(padding|margin)"
    r"|glyph-orientation-vertical|font-(variant-ligatures|variation-settings)|z-index|overflow-[xy]"
    r"|position|top|left|right|bottom|margin.*|padding.*|(min|max)-.*|flex.*|float|vertical-align|box-sizing"
)
_TEXT_PROPERTIES = (
    r"font.*|text.*|.*baseline.*|(letter|word)-spacing|writing-mode|direction|unicode-bidi|kerning|glyph.*"
)
_HARMLESS_ELEMENTS = frozenset([
    "title", "desc", "metadata", "defs", "style", "view", "cursor", "color-profile", "symbol", "marker", "mask",
    "clipPath", "pattern", "linearGradient", "radialGradient", "stop", "filter", "font", "font-face",
    "script", "animate", "animateColor", "animateTransform", "animateMotion", "set",  # the parser warns of these
])  # fmt: skip


def may_matter(name: str, value: str) -> bool:
    """Says whether a style may change what a viewer draws. Editors write dozens that do not."""
    return name in _CHECKED or not (value in _DEFAULTS or re.fullmatch(_HARMLESS_STYLES, name))


def _is_understood(name: str, value: str) -> bool:
    """Says whether we draw that value of an attribute or a style as a viewer does."""
    if value == "inherit" and name in KNOWN:
        return name in INHERITED or name in _INHERIT_HARMLESSLY
    if value in _DEFAULTS:
        return True
    if name in _UNDERSTOOD:
        # Most values are plain numbers, and the patterns are slow to compile.
        is_a_number = value.replace(".", "", 1).isdigit() and value.isascii()
        if is_a_number and _UNDERSTOOD[name] in (_LENGTH, _LENGTHS, _FRACTION, NUMBER):
            return True
        return bool(re.fullmatch(_UNDERSTOOD[name], value))
    return name in KNOWN and not ("(" in value and re.search(r"calc\(|var\([^,]*+$", value[:LONGEST_VALUE]))


class FeatureChecker:
    """The checker looks at each element of one file once, however often the element is drawn."""

    def __init__(self, root: Element, budget: SvgBudget) -> None:
        self.root, self.budget = root, budget
        self._has_text = next(root.iter("text"), None) is not None
        self._checked: set[Element] = set()
        self._undrawn: set[Element] = set()
        self._is_understood = cache(lambda name, value: _is_understood(name, value.strip()))

    def check_undrawn(self, element: Element) -> None:
        """Warns of an element that stands among those that are drawn, and that we cannot draw."""
        if element.tag in _HARMLESS_ELEMENTS or ":" in element.tag or element in self._undrawn:
            return
        self._undrawn.add(element)
        if element.tag not in ("foreignObject", "flowRoot"):
            self.budget.warn(f"has the element {quote(f'<{element.tag}>')}, which is left out")
        elif element.tag == "foreignObject" or "".join(element.itertext()).strip():
            cure = "Turn it into plain text or paths in your drawing program."
            self.budget.warn(f"has HTML or flowed text (<{element.tag}>), which is left out", cure)

    def check(self, element: Element, styles: Properties) -> None:
        """Warns of each of a drawn element's attributes and `styles` that we do not draw rightly."""
        if element in self._checked:
            return
        self._checked.add(element)
        for name, value in element.items():
            if name in _CHECKED and name not in styles and not self._is_understood(name, value):
                self._warn(element, name, value)
        for name, value in styles.items():
            is_page_layout = element is self.root and name in ("width", "height")
            is_misplaced = name in _READ_ONLY_AS_ATTRIBUTES and value not in _DEFAULTS
            if not is_page_layout and (is_misplaced or not self._is_understood(name, value)):
                self._warn(element, name, value)

    def _warn(self, element: Element, name: str, value: str) -> None:
        self.budget.add_segments(2)
        may_hold_text = self._has_text and (len(element) or element.text or element.tag == "use")
        if name == "filter":
            self.budget.warn("has a filter, such as a blur or a shadow, which is left out", "Export it as a PNG.")
        elif may_hold_text or not re.fullmatch(_TEXT_PROPERTIES, name):
            self.budget.warn(f"has {quote(f'{name}: {value}')}, which is not drawn as a viewer would draw it")
