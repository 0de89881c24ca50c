"""Walks an SVG's elements and builds a `Drawing` from them. This is where reading an SVG starts."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from publisher import limits
from publisher.media.drawing import BoundingBoxes, Clip, Drawing, DrawingNode, Fill, Group, RasterImage, Shape
from publisher.media.geometry import Matrix, Rect
from publisher.media.notices import LINKS_LEFT_OUT, PictureNotice
from publisher.media.raster import ImageSource, measure
from publisher.media.svg import values
from publisher.media.svg.budget import SvgBudget
from publisher.media.svg.document import SvgDocument, group
from publisher.media.svg.effects import with_effects
from publisher.media.svg.paints import PaintReader
from publisher.media.svg.shapes import SHAPES, outline_of
from publisher.media.svg.styles import ComputedStyle, StyleContext
from publisher.media.svg.xml_parser import parse_xml

if TYPE_CHECKING:
    from publisher.media.svg.text import TextReader

_DRAWN_TAGS = frozenset([*SHAPES, "g", "a", "switch", "svg", "use", "text", "image"])
_HTML = "http://www.w3.org/1999/xhtml"
_MARKERS = frozenset(["marker-start", "marker-mid", "marker-end"])


def read_svg(path: Path, folder: Path) -> tuple[Drawing, tuple[PictureNotice, ...]]:
    """Returns an SVG's drawing, and notices of what is left out. It may show only files from inside `folder`."""
    budget = SvgBudget(path.name)
    try:
        drawing = _SvgReader(path, path, folder, budget).drawing()
    except OSError as error:
        raise budget.error(f"cannot be read: {error.strerror}", "Copy it into the folder again.") from None
    except (ArithmeticError, ValueError):
        raise budget.error("has a number that is too large or too small to draw", "Export it again.") from None
    except RecursionError:  # from brackets in CSS
        raise budget.error("has styles that are nested too deeply", "Export it again.") from None
    return drawing, tuple(budget.notices)


class _SvgReader:
    """A reader reads one SVG from `source`. The files that it links to are found beside `path`."""

    def __init__(self, source: ImageSource, path: Path, folder: Path, budget: SvgBudget) -> None:
        self.path, self.folder, self.budget = path, folder, budget
        data = source.read_bytes()
        budget.add_segments(len(data) // 100)
        self.root = parse_xml(data, budget)
        self.document = SvgDocument(self.root, budget, self._read_element)
        self.paints = PaintReader(self.document)
        self._open_elements: set[Element] = set()
        self._sources: dict[str, ImageSource | None] = {}

    @cached_property
    def text_reader(self) -> "TextReader":
        from publisher.media.svg.text import TextReader

        return TextReader(self.document, self.paints)

    def drawing(self) -> Drawing:
        root, view = self.root, values.view_box(self.root.get("viewBox"))
        width, height = values.length(root.get("width"), percent_of=0), values.length(root.get("height"), percent_of=0)
        if view:
            width = width or (height * view.width / view.height if height else view.width)
            height = height or width * view.height / view.width
        inner = view or Rect(0, 0, width or 300, height or 150)
        style = self.document.styles.compute(root, StyleContext(width=inner.width, height=inner.height))
        content = self.document.children(root, style.context) or Group(())
        if not (width and height):  # with no size of its own, it is as large as what it draws
            view = BoundingBoxes(with_strokes=True).of(content) or inner
            width, height = view.width, view.height
        if not all(0.01 <= side <= limits.VECTOR_SIDE for side in (width, height)):
            cure = f"Give it a width and a height of up to {limits.VECTOR_SIDE:,} pixels."
            raise self.budget.error("has no size, or is too large", cure)
        viewport = Rect(0, 0, width, height)
        fitted = Group((content,), values.view_transform(view, viewport, root.get("preserveAspectRatio")))
        background = self.document.colour(style.get("background-color"), style)
        nodes = [
            Shape(viewport.outline, Fill(background)) if background else None,
            with_effects(fitted, style, self.document),
        ]
        return Drawing(width, height, group(nodes) or Group(()))

    def _read_element(self, element: Element, outer: StyleContext, use: Element | None = None) -> DrawingNode | None:
        """Returns what an element draws, if anything. `use` is the `<use>` that it is being drawn for."""
        self.budget.add_element()
        if element.tag not in _DRAWN_TAGS and not (element.tag == "symbol" and use is not None):
            self.document.styles.checker.check_undrawn(element)
            return None
        if element in self._open_elements:
            raise self.budget.error(
                "has a part that contains itself", "Remove the clone, mask or pattern that does so."
            )
        style = self.document.styles.compute(element, outer)
        if style.get("display") == "none" or not self._passes_conditions(element):
            return None
        if outer.is_clip and element.tag in ("g", "a", "switch", "svg", "symbol"):
            self.budget.warn("has a group in a clipping path, which browsers ignore", "Ungroup it.")
        self._open_elements.add(element)
        with self.budget.nested():
            node = self._read_without_effects(element, style, use)
            node = with_effects(node, style, self.document) if node else None
        self._open_elements.remove(element)
        return node

    def _read_without_effects(self, element: Element, style: ComputedStyle, use: Element | None) -> DrawingNode | None:
        match element.tag:
            case "g" | "a":
                if element.tag == "a" and element.get("href"):
                    self.budget.warn(*LINKS_LEFT_OUT)
                return self.document.children(element, style.context)
            case "switch":
                return self._read_switch(element, style)
            case "svg" | "symbol":
                return self._read_viewport(element, style, use)
            case "use":
                return self._read_use(element, style)
            case "text":
                return self.text_reader.read(element, style)
            case "image":
                return self._read_image(element, style)
        return self._read_shape(element, style)

    def _read_shape(self, element: Element, style: ComputedStyle) -> DrawingNode | None:
        outline = outline_of(element, style, self.budget)
        if "pathLength" in element.attrib and style.get("stroke-dasharray", "none") != "none":
            self.budget.warn("has dashes that are measured by pathLength, which is left out")
        if _MARKERS.isdisjoint(style.properties) or element.tag in ("rect", "circle", "ellipse"):
            return self.paints.paint_outline(outline, style)
        from publisher.media.svg.markers import read_markers

        if style.get("marker-mid", "none") != "none" and "a" in element.get("d", "").lower():
            self.budget.warn("has markers along an arc, which may get more of them than it should")
        marker_nodes = group(read_markers(outline, style, self.document))
        order = list(dict.fromkeys([*style.get("paint-order").split(), "fill", "stroke", "markers"]))
        if marker_nodes is None or order[-1] == "markers":
            return group([self.paints.paint_outline(outline, style), marker_nodes])
        parts = {
            part: self.paints.paint_outline(outline, style._replace(properties={**style.properties, other: "none"}))
            for part, other in (("fill", "stroke"), ("stroke", "fill"))
        }
        return group([marker_nodes if part == "markers" else parts.get(part) for part in order])

    def _read_switch(self, element: Element, style: ComputedStyle) -> DrawingNode | None:
        """Returns what the first of a `<switch>`'s children that applies draws."""
        for child in element:
            self.budget.add_segments(1)
            if not self._passes_conditions(child):
                continue
            if child.tag in _DRAWN_TAGS:
                return self._read_element(child, style.context)
            self.document.styles.checker.check_undrawn(child)
        return None

    def _passes_conditions(self, element: Element) -> bool:
        """Says whether an element's conditions hold for an English viewer with no extensions but HTML."""
        if (languages := element.get("systemLanguage")) is not None:
            self.budget.add_segments(len(languages) // 5)
            cure = "Keep only the parts for the book's language, with no `systemLanguage`."
            self.budget.warn("has parts for certain languages, of which only the English are drawn", cure)
            if not any(language.partition("-")[0] == "en" for language in values.words(languages.lower())):
                return False
        return element.get("requiredExtensions", _HTML) == _HTML

    def _read_viewport(self, element: Element, style: ComputedStyle, use: Element | None) -> DrawingNode | None:
        attributes = element.attrib if use is None else element.attrib | use.attrib
        width = style.x_length(attributes.get("width"), style.context.width)
        height = style.y_length(attributes.get("height"), style.context.height)
        viewport = Rect(*style.point(element.attrib, "x", "y"), width, height)
        view = values.view_box(element.get("viewBox"))
        inner = view or viewport
        content = self.document.content(element, style.context._replace(width=inner.width, height=inner.height))
        if content is None or not viewport.has_area:
            return None
        fitted = Group((content,), values.view_transform(view, viewport, element.get("preserveAspectRatio")))
        return fitted if style.get("overflow") in ("visible", "auto") else Group((fitted,), clip=Clip(viewport.outline))

    def _read_use(self, element: Element, style: ComputedStyle) -> DrawingNode | None:
        target = self.document.element_at(element.get("href", ""))
        if target is None:
            if element.get("href", "").startswith("#"):
                self.budget.warn("has a copy of a part that is missing", "Export it again.")
            return None
        key = target, style.context, element.get("width"), element.get("height")
        node = self.budget.read_once(key, lambda: self._read_element(target, style.context, element))
        if node is None:
            return None
        x, y = style.point(element.attrib, "x", "y")
        return Group((node,), Matrix(x=x, y=y))

    def _read_image(self, element: Element, style: ComputedStyle) -> DrawingNode | None:
        from publisher.media.svg.images import find_image

        address = element.get("href", "")
        if address not in self._sources:
            self._sources[address] = find_image(address.strip(), self.path, self.folder, self.budget)
        source = self._sources[address]
        if source is None or style.context.is_clip or style.is_hidden:
            return None
        node = self.budget.read_once(source, lambda: self._read_image_source(source))
        assert node
        clip = node.clip if isinstance(node, Group) else None
        natural = Rect.of_outline(clip.outline) if clip else self.document.bounding_boxes.of(node)
        assert natural
        width, height = style.point(element.attrib, "width", "height", default=-1)
        if width < 0:
            width = natural.width if height < 0 else height * natural.width / natural.height
        if height < 0:
            height = width * natural.height / natural.width
        viewport = Rect(*style.point(element.attrib, "x", "y"), width, height)
        aspect = element.get("preserveAspectRatio", "")
        fitted = Group((node,), values.view_transform(natural, viewport, aspect))
        if not viewport.has_area:
            return None
        return Group((fitted,), clip=Clip(viewport.outline) if "slice" in aspect else None)

    def _read_image_source(self, source: ImageSource) -> DrawingNode:
        if not source.name.lower().endswith(".svg"):
            return RasterImage(source, *measure(source))
        inner = _SvgReader(
            source, source if isinstance(source, Path) else self.path, self.folder, self.budget
        ).drawing()
        return Group((inner.content,), clip=Clip(Rect(0, 0, inner.width, inner.height).outline))
