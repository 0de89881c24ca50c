"""Lists the SVG presentation properties that are read, and says which of them are inherited."""

from collections.abc import Mapping

Properties = Mapping[str, str]

LONGEST_VALUE = 1000  # characters
INHERITED = frozenset([
    "clip-rule", "color", "direction", "dominant-baseline", "fill", "fill-opacity", "fill-rule", "font-family",
    "font-style", "font-weight", "letter-spacing", "marker-end", "marker-mid", "marker-start", "paint-order",
    "stroke", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap", "stroke-linejoin", "stroke-miterlimit",
    "stroke-opacity", "stroke-width", "text-anchor", "text-transform", "visibility", "white-space", "word-spacing",
    "xml:space",
])  # fmt: skip
KNOWN = INHERITED | {
    "alignment-baseline", "background-color", "baseline-shift", "clip-path", "display", "font-size", "isolation",
    "mask", "mask-type", "mix-blend-mode", "opacity", "overflow", "stop-color", "stop-opacity", "transform",
    "transform-box", "transform-origin",
}  # fmt: skip
