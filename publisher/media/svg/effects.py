"""What any element may have done to it: a clip, a mask, opacity, blending and a transform."""

from xml.etree.ElementTree import Element

from publisher.media.drawing import Clip, Group, Mask, Node, Shape
from publisher.media.geometry import IDENTITY, Box, Matrix
from publisher.media.svg import values
from publisher.media.svg.document import Document
from publisher.media.svg.paints import in_units
from publisher.media.svg.styles import Style

_EFFECTS = frozenset(["clip-path", "mask", "transform", "opacity", "mix-blend-mode", "isolation"])
_BLENDS = (
    "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn", "hard-light", "soft-light",
    "difference", "exclusion", "hue", "saturation", "color", "luminosity",
)  # fmt: skip
_SIDES = {"left": "0%", "top": "0%", "center": "50%", "right": "100%", "bottom": "100%"}


def with_effects(plain: Node, style: Style, document: Document) -> Node | None:
    if _EFFECTS.isdisjoint(style.own):
        return plain
    node = _clipped(plain, plain, style, document)
    if node and not style.context.is_clip and (mask := document.named_by(style.get("mask"), "mask")) is not None:
        node = _masked(node, document.extents.of(plain), mask, style, document)
    transform = transform_of(plain, style, document)
    opacity = 1 if style.context.is_clip else values.fraction(style.get("opacity"))
    if node is None or not transform.determinant:
        return None
    blend = style.get("mix-blend-mode") if style.get("mix-blend-mode") in _BLENDS else "normal"
    is_isolated = style.get("isolation") == "isolate"
    if transform == IDENTITY and opacity == 1 and blend == "normal" and not is_isolated:
        return node
    return Group((node,), transform, opacity=opacity, blend=blend, is_isolated=is_isolated)


def transform_of(node: Node, style: Style, document: Document) -> Matrix:
    if not style.get("transform"):
        return IDENTITY
    box = Box(0, 0, style.context.width, style.context.height)
    if style.get("transform-box") == "fill-box":
        box = document.extents.of(node) or box
    across, down, *_ = [*style.get("transform-origin", "0 0").split(), "center"]
    if across in ("top", "bottom") or down in ("left", "right"):
        across, down = down, across
    x = box.x + values.length(_SIDES.get(across, across), box.width)
    y = box.y + values.length(_SIDES.get(down, down), box.height)
    return Matrix(x=-x, y=-y).then(values.transform(style.get("transform"), document.tally)).then(Matrix(x=x, y=y))


def _clipped(node: Node, plain: Node, style: Style, document: Document) -> Node | None:
    element = document.named_by(style.get("clip-path"), "clipPath")
    if element is None:
        return node
    own = document.styles.in_place(element, style.context)
    content = document.content(element, own.context._replace(is_clip=True))
    if content is None:
        return None
    transform = transform_of(content, own, document)
    if element.get("clipPathUnits") == "objectBoundingBox" and (box := document.extents.of(plain)):
        transform = box.from_unit_square.then(transform)
    whole = Group((content,), transform)
    if clip := _as_one_outline(whole):
        document.tally.add_segments(len(clip.outline))
        node = Group((node,), clip=clip)
    else:  # outlines that overlap cannot be joined by listing them together
        node = Group((node,), mask=Mask(whole, "alpha"))
    with document.tally.deeper():
        return _clipped(node, plain, own, document)


def _as_one_outline(node: Node) -> Clip | None:
    transform = IDENTITY
    while isinstance(node, Group) and len(node.children) == 1 and not node.clip and not node.mask:
        transform = node.transform.then(transform)
        node = node.children[0]
    if isinstance(node, Shape) and node.fill:
        return Clip(node.outline.transformed(transform), node.fill.is_even_odd)
    return None


def _masked(node: Node, box: Box | None, element: Element, style: Style, document: Document) -> Node | None:
    own = document.styles.in_place(element, style.context)
    content = document.content(element, own.context)
    if content is None or box is None:
        return None
    if element.get("maskContentUnits") == "objectBoundingBox":
        content = Group((content,), box.from_unit_square)
    is_of_box = element.get("maskUnits") != "userSpaceOnUse"
    units, get = in_units(style, is_of_box), element.get
    corner = units.across(get("x", "-10%")), units.down(get("y", "-10%"))
    region = Box(*corner, units.across(get("width", "120%")), units.down(get("height", "120%")))
    clip = Clip((region.transformed(box.from_unit_square) if is_of_box else region).outline)
    return Group((node,), clip=clip, mask=Mask(content, "alpha" if own.get("mask-type") == "alpha" else "luminance"))
