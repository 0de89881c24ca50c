"""Walks an SVG's elements, and makes a drawing of them."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from publisher import limits
from publisher.media.drawing import Clip, Drawing, Extents, Fill, Group, Image, Node, Shape
from publisher.media.geometry import Box, Matrix, Point
from publisher.media.notices import LINKS_LEFT_OUT, PictureNotice
from publisher.media.raster import ImageSource, measure
from publisher.media.svg import values
from publisher.media.svg.budget import Tally
from publisher.media.svg.document import Document, group
from publisher.media.svg.effects import with_effects
from publisher.media.svg.outlines import SHAPES, outline_of
from publisher.media.svg.paints import Paints
from publisher.media.svg.styles import Context, Style
from publisher.media.svg.xml import parse

if TYPE_CHECKING:
    from publisher.media.svg.text import Lettering

_DRAWN = frozenset([*SHAPES, "g", "a", "switch", "svg", "use", "text", "image"])
_HTML = "http://www.w3.org/1999/xhtml"
_MARKERS = frozenset(["marker-start", "marker-mid", "marker-end"])


def read_svg(path: Path, folder: Path) -> tuple[Drawing, tuple[PictureNotice, ...]]:
    tally = Tally(path.name)
    try:
        drawing = _Reader(path, path, folder, tally).drawing()
    except OSError as error:
        raise tally.fault(f"cannot be read: {error.strerror}", "Copy it into the folder again.") from None
    except (ArithmeticError, ValueError):
        raise tally.fault("has a number that is too large or too small to draw", "Export it again.") from None
    except RecursionError:  # from brackets in CSS
        raise tally.fault("has styles that are nested too deeply", "Export it again.") from None
    return drawing, tuple(tally.notices)


def _corner(element: Element, style: Style) -> Point:
    return style.across(element.get("x")), style.down(element.get("y"))


class _Reader:
    def __init__(self, source: ImageSource, path: Path, folder: Path, tally: Tally) -> None:
        self.path, self.folder, self.tally = path, folder, tally
        with source.open("rb") as file:
            data = file.read()
        tally.add_segments(len(data) // 100)
        self.root = parse(data, tally)
        self.document = Document(self.root, tally, self._node)
        self.paints = Paints(self.document)
        self._open: set[Element] = set()
        self._sources: dict[str, ImageSource | None] = {}

    @cached_property
    def lettering(self) -> "Lettering":
        from publisher.media.svg.text import Lettering

        return Lettering(self.document, self.paints)

    def drawing(self) -> Drawing:
        root, view = self.root, values.view_box(self.root.get("viewBox"))
        width, height = values.length(root.get("width"), whole=0), values.length(root.get("height"), whole=0)
        if view:
            width = width or (height * view.width / view.height if height else view.width)
            height = height or width * view.height / view.width
        inner = view or Box(0, 0, width or 300, height or 150)
        style = self.document.styles.of(root, Context(width=inner.width, height=inner.height))
        content = self.document.children(root, style.context) or Group(())
        if not (width and height):  # with no size of its own, it is as large as what it draws
            view = Extents(with_strokes=True).of(content) or inner
            width, height = view.width, view.height
        if not all(0.01 <= side <= limits.VECTOR_SIDE for side in (width, height)):
            cure = f"Give it a width and a height of up to {limits.VECTOR_SIDE:,} pixels."
            raise self.tally.fault("has no size, or is too large", cure)
        port = Box(0, 0, width, height)
        fitted = Group((content,), values.fitting(view, port, root.get("preserveAspectRatio")))
        ground = self.document.colour(style.get("background-color"), style)
        nodes = [Shape(port.outline, Fill(ground)) if ground else None, with_effects(fitted, style, self.document)]
        return Drawing(width, height, group(nodes) or Group(()))

    def _node(self, element: Element, outer: Context, use: Element | None = None) -> Node | None:
        self.tally.add_element()
        if element.tag not in _DRAWN and not (element.tag == "symbol" and use is not None):
            self.document.styles.support.check_undrawn(element)
            return None
        if element in self._open:
            raise self.tally.fault("has a part that contains itself", "Remove the clone, mask or pattern that does so.")
        style = self.document.styles.of(element, outer)
        if style.get("display") == "none" or not self._is_for_us(element):
            return None
        if outer.is_clip and element.tag in ("g", "a", "switch", "svg", "symbol"):
            self.tally.notice("has a group in a clipping path, which browsers ignore", "Ungroup it.")
        self._open.add(element)
        with self.tally.deeper():
            node = self._plain(element, style, use)
            node = with_effects(node, style, self.document) if node else None
        self._open.remove(element)
        return node

    def _plain(self, element: Element, style: Style, use: Element | None) -> Node | None:
        match element.tag:
            case "g" | "a":
                if element.tag == "a" and element.get("href"):
                    self.tally.notice(*LINKS_LEFT_OUT)
                return self.document.children(element, style.context)
            case "switch":
                return self._switch(element, style)
            case "svg" | "symbol":
                return self._viewport(element, style, use)
            case "use":
                return self._use(element, style)
            case "text":
                return self.lettering.text(element, style)
            case "image":
                return self._image(element, style)
        outline = outline_of(element, style, self.tally)
        if "pathLength" in element.attrib and style.get("stroke-dasharray", "none") != "none":
            self.tally.notice("has dashes that are measured by pathLength, which is left out")
        if _MARKERS.isdisjoint(style.own) or element.tag in ("rect", "circle", "ellipse"):
            return self.paints.painted(outline, style)
        from publisher.media.svg.markers import markers

        if style.get("marker-mid", "none") != "none" and "a" in element.get("d", "").lower():
            self.tally.notice("has markers along an arc, which may get more of them than it should")
        marks = group(markers(outline, style, self.document))
        order = list(dict.fromkeys([*style.get("paint-order").split(), "fill", "stroke", "markers"]))
        if marks is None or order[-1] == "markers":
            return group([self.paints.painted(outline, style), marks])
        parts = {
            part: self.paints.painted(outline, style._replace(own={**style.own, other: "none"}))
            for part, other in (("fill", "stroke"), ("stroke", "fill"))
        }
        return group([marks if part == "markers" else parts.get(part) for part in order])

    def _switch(self, element: Element, style: Style) -> Node | None:
        for child in element:
            self.tally.add_segments(1)
            if not self._is_for_us(child):
                continue
            if child.tag in _DRAWN:
                return self._node(child, style.context)
            self.document.styles.support.check_undrawn(child)
        return None

    def _is_for_us(self, element: Element) -> bool:
        """Says whether an element's conditions hold for an English viewer with no extensions but HTML."""
        if (languages := element.get("systemLanguage")) is not None:
            self.tally.add_segments(len(languages) // 5)
            cure = "Keep only the parts for the book's language, with no `systemLanguage`."
            self.tally.notice("has parts for certain languages, of which only the English are drawn", cure)
            if not any(language.partition("-")[0] == "en" for language in values.words(languages.lower())):
                return False
        return element.get("requiredExtensions", _HTML) == _HTML

    def _viewport(self, element: Element, style: Style, use: Element | None) -> Node | None:
        sized = element.attrib if use is None else element.attrib | use.attrib
        width = style.across(sized.get("width"), style.context.width)
        height = style.down(sized.get("height"), style.context.height)
        port = Box(*_corner(element, style), width, height)
        view = values.view_box(element.get("viewBox"))
        inner = view or port
        content = self.document.content(element, style.context._replace(width=inner.width, height=inner.height))
        if content is None or not port.has_area:
            return None
        fitted = Group((content,), values.fitting(view, port, element.get("preserveAspectRatio")))
        return fitted if style.get("overflow") in ("visible", "auto") else Group((fitted,), clip=Clip(port.outline))

    def _use(self, element: Element, style: Style) -> Node | None:
        target = self.document.linked(element.get("href", ""))
        if target is None:
            if element.get("href", "").startswith("#"):
                self.tally.notice("has a copy of a part that is missing", "Export it again.")
            return None
        key = target, style.context, element.get("width"), element.get("height")
        node = self.tally.once(key, lambda: self._node(target, style.context, element))
        if node is None:
            return None
        x, y = _corner(element, style)
        return Group((node,), Matrix(x=x, y=y))

    def _image(self, element: Element, style: Style) -> Node | None:
        from publisher.media.svg.images import find_image

        address = element.get("href", "")
        if address not in self._sources:
            self._sources[address] = find_image(address.strip(), self.path, self.folder, self.tally)
        source = self._sources[address]
        if source is None or style.context.is_clip or style.get("visibility") == "hidden":
            return None
        node = self.tally.once(source, lambda: self._shown(source))
        assert node
        clip = node.clip if isinstance(node, Group) else None
        own = Box.of_outline(clip.outline) if clip else self.document.extents.of(node)
        assert own
        width, height = style.across(element.get("width"), -1), style.down(element.get("height"), -1)
        if width < 0:
            width = own.width if height < 0 else height * own.width / own.height
        if height < 0:
            height = width * own.height / own.width
        port = Box(*_corner(element, style), width, height)
        aspect = element.get("preserveAspectRatio", "")
        fitted = Group((node,), values.fitting(own, port, aspect))
        return Group((fitted,), clip=Clip(port.outline) if "slice" in aspect else None) if port.has_area else None

    def _shown(self, source: ImageSource) -> Node:
        if not source.name.lower().endswith(".svg"):
            return Image(source, *measure(source))
        inner = _Reader(source, source if isinstance(source, Path) else self.path, self.folder, self.tally).drawing()
        return Group((inner.content,), clip=Clip(Box(0, 0, inner.width, inner.height).outline))
