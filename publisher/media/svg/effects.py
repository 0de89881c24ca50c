"""Applies an SVG element's clipping path, mask, opacity, blend mode and transform to what it draws."""

from xml.etree.ElementTree import Element

from publisher.media.drawing import Clip, DrawingNode, Group, Mask, Shape
from publisher.media.geometry import IDENTITY, Matrix, Rect
from publisher.media.svg import values
from publisher.media.svg.document import SvgDocument
from publisher.media.svg.styles import ComputedStyle

_EFFECTS = frozenset(["clip-path", "mask", "transform", "opacity", "mix-blend-mode", "isolation"])
_BLEND_MODES = (
    "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light",
    "difference", "exclusion", "hue", "saturation", "color", "luminosity",
)  # fmt: skip
_ORIGIN_KEYWORDS = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}
_MASK_DEFAULTS = {"x": "-10%", "y": "-10%", "width": "120%", "height": "120%"}


def with_effects(original: DrawingNode, style: ComputedStyle, document: SvgDocument) -> DrawingNode | None:
    """Returns a node wrapped in its style's effects, or None if they leave nothing to see."""
    if _EFFECTS.isdisjoint(style.properties):
        return original
    node = _with_clip(original, original, style, document)
    if node and not style.context.is_clip and (mask := document.element_for_url(style.get("mask"), "mask")) is not None:
        node = _with_mask(node, document.bounding_boxes.of(original), mask, style, document)
    transform = transform_of(original, style, document)
    opacity = 1 if style.context.is_clip else values.fraction(style.get("opacity"))
    if node is None or not transform.determinant:
        return None
    blend = style.get("mix-blend-mode") if style.get("mix-blend-mode") in _BLEND_MODES else "normal"
    is_isolated = style.get("isolation") == "isolate"
    if transform == IDENTITY and opacity == 1 and blend == "normal" and not is_isolated:
        return node
    return Group((node,), transform, opacity=opacity, blend=blend, is_isolated=is_isolated)


def transform_of(node: DrawingNode, style: ComputedStyle, document: SvgDocument) -> Matrix:
    """Returns a style's `transform`, applied about its `transform-origin`."""
    if not style.get("transform"):
        return IDENTITY
    box = Rect(0, 0, style.context.width, style.context.height)
    if style.get("transform-box") == "fill-box":
        box = document.bounding_boxes.of(node) or box
    origin_x, origin_y, *_ = [*style.get("transform-origin", "0 0").split(), "center"]
    if origin_x in ("top", "bottom") or origin_y in ("left", "right"):
        origin_x, origin_y = origin_y, origin_x
    x = box.x + values.length(_ORIGIN_KEYWORDS.get(origin_x, origin_x), box.width)
    y = box.y + values.length(_ORIGIN_KEYWORDS.get(origin_y, origin_y), box.height)
    return Matrix(x=-x, y=-y).then(values.transform(style.get("transform"), document.budget)).then(Matrix(x=x, y=y))


def _with_clip(
    node: DrawingNode, original: DrawingNode, style: ComputedStyle, document: SvgDocument
) -> DrawingNode | None:
    """Clips a node by a style's `clip-path`, and by that path's own. `original` gives the bounding box."""
    element = document.element_for_url(style.get("clip-path"), "clipPath")
    if element is None:
        return node
    clip_style = document.styles.compute_in_place(element, style.context)
    content = document.content(element, clip_style.context._replace(is_clip=True))
    if content is None:
        return None
    transform = transform_of(content, clip_style, document)
    if element.get("clipPathUnits") == "objectBoundingBox" and (box := document.bounding_boxes.of(original)):
        transform = box.from_unit_square.then(transform)
    clip_content = Group((content,), transform)
    if clip := _as_one_outline(clip_content):
        document.budget.add_segments(len(clip.outline))
        node = Group((node,), clip=clip)
    else:  # outlines that overlap cannot be joined by listing them together
        node = Group((node,), mask=Mask(clip_content, "alpha"))
    with document.budget.nested():
        return _with_clip(node, original, clip_style, document)


def _as_one_outline(node: DrawingNode) -> Clip | None:
    """Returns a clipping path's content as a clip if it is a single shape, and otherwise None."""
    transform = IDENTITY
    while isinstance(node, Group) and len(node.children) == 1 and not node.clip and not node.mask:
        transform = node.transform.then(transform)
        node = node.children[0]
    if isinstance(node, Shape) and node.fill:
        return Clip(node.outline.transformed(transform), node.fill.is_even_odd)
    return None


def _with_mask(
    node: DrawingNode, box: Rect | None, element: Element, style: ComputedStyle, document: SvgDocument
) -> DrawingNode | None:
    mask_style = document.styles.compute_in_place(element, style.context)
    content = document.content(element, mask_style.context)
    if content is None or box is None:
        return None
    if element.get("maskContentUnits") == "objectBoundingBox":
        content = Group((content,), box.from_unit_square)
    attributes = _MASK_DEFAULTS | element.attrib
    if element.get("maskUnits") == "userSpaceOnUse":
        region = style.rect(attributes)
    else:
        region = style.in_box_units().rect(attributes).transformed(box.from_unit_square)
    mask = Mask(content, "alpha" if mask_style.get("mask-type") == "alpha" else "luminance")
    return Group((node,), clip=Clip(region.outline), mask=mask)
