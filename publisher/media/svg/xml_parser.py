"""Parses an SVG's bytes into a tree of elements, within limits. No file that its DOCTYPE names is opened."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from publisher import limits
from publisher.media.svg.budget import OUTSIDE_STYLE_SHEET, SvgBudget

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_DRAWING_NAMESPACES = ("http://www.w3.org/1999/xhtml", "http://www.w3.org/2001/XInclude")
_EXPORT_PLAIN = "Export it again as plain SVG."
_SCRIPT_LEFT_OUT = "has a script, which is left out", "Remove it; if it draws anything, export a still picture."


def parse_xml(data: bytes, budget: SvgBudget) -> Element:
    """Returns an SVG's root element.

    Names in SVG's namespace lose their prefix, as `xlink:href` does. Any other name has one, so nothing matches it.
    """
    builder, parser = TreeBuilder(), expat.ParserCreate()
    declaration_count = element_count = 0
    # For each element that is open, the namespaces by prefix. Files often use these without declaring them.
    scopes = [{"": _SVG, "svg": _SVG, "xlink": _XLINK}]
    open_tags: list[str] = []

    def start_element(tag: str, attributes: dict[str, str]) -> None:
        nonlocal element_count
        element_count += 1
        special_names = [name for name in attributes if ":" in name or name.startswith(("on", "xmlns"))]
        declared = {name[6:]: attributes[name] or _SVG for name in special_names if name.startswith("xmlns")}
        if declared:
            budget.add_segments(len(scopes[-1]) // 10)
        scopes.append(scope := scopes[-1] | declared if declared else scopes[-1])
        prefix, _, local = tag.rpartition(":")
        open_tags.append(tag := local if scope.get(prefix) == _SVG else f"{prefix}:{local}")
        if len(open_tags) > limits.VECTOR_NESTING:
            raise budget.error(f"is nested more than {limits.VECTOR_NESTING} deep", "Ungroup some of it.")
        if element_count > limits.SVG_ELEMENTS:
            raise budget.error(f"has more than {limits.SVG_ELEMENTS:,} elements")
        if scope.get(prefix) in _DRAWING_NAMESPACES and local in ("include", "link", "style", "script"):
            budget.warn(f"has the element <{local}> from outside SVG, which is left out", _EXPORT_PLAIN)
        if tag == "script":
            budget.warn(*_SCRIPT_LEFT_OUT)
        if tag in ("animate", "animateColor", "animateTransform", "animateMotion", "set"):
            budget.warn("has an animation, which is left out", "Export a still picture.")
        for name in special_names:
            if name.endswith(":href") and scope.get(name.removesuffix(":href")) == _XLINK:
                attributes.setdefault("href", attributes.pop(name))
            elif name.startswith("on") and ":" not in name:
                budget.warn(*_SCRIPT_LEFT_OUT)
        builder.start(tag, attributes)

    def end_element(_: str) -> None:
        scopes.pop()
        builder.end(open_tags.pop())

    def check_declaration(value: str | None, max_uses: int) -> None:
        nonlocal declaration_count
        declaration_count += 1
        if value is None:
            raise budget.error("has an entity that names another file", _EXPORT_PLAIN)
        if declaration_count > limits.SVG_ENTITIES or "&" in value or len(value) * max_uses > limits.PICTURE_BYTES:
            raise budget.error("has entities that are nested, too many or too long", _EXPORT_PLAIN)

    def check_instruction(target: str, _: str) -> None:
        if target == "xml-stylesheet":
            budget.warn(*OUTSIDE_STYLE_SHEET)

    reference_count, tag_count = data.count(b"&"), data.count(b"<")
    parser.buffer_text = True
    parser.StartElementHandler = start_element
    parser.EndElementHandler = end_element
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = lambda _name, _is_parameter, value, *_: check_declaration(value, reference_count)
    parser.AttlistDeclHandler = lambda _tag, name, _type, default, _: check_declaration(
        name + (default or ""), tag_count
    )
    parser.ProcessingInstructionHandler = check_instruction
    try:
        parser.Parse(data.lstrip(), True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two are for encodings
        raise budget.error(f"is not a readable SVG ({str(error)[:100]})", _EXPORT_PLAIN) from None
    root = builder.close()
    if root.tag != "svg":
        raise budget.error("is not an SVG", _EXPORT_PLAIN)
    return root
