"""An SVG's bytes as a tree of elements. Nothing that its DOCTYPE names is opened."""

from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from publisher import limits
from publisher.media.svg.budget import STYLE_SHEET, Tally

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_DRAWING_NAMESPACES = ("http://www.w3.org/1999/xhtml", "http://www.w3.org/2001/XInclude")
_PLAIN = "Export it again as plain SVG."
_SCRIPT = "has a script, which is left out", "Remove it; if it draws anything, export a still picture."


def parse(data: bytes, tally: Tally) -> Element:
    """Names in SVG's namespace lose their prefix, as `xlink:href` does. Any other has one, and so means nothing."""
    builder, parser = TreeBuilder(), expat.ParserCreate()
    declarations = elements = 0
    # For each element that is open, the namespaces by prefix. Files often use these without declaring them.
    scopes = [{"": _SVG, "svg": _SVG, "xlink": _XLINK}]
    open_tags: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal elements
        elements += 1
        special = [name for name in attributes if ":" in name or name.startswith(("on", "xmlns"))]
        declared = {name[6:]: attributes[name] or _SVG for name in special if name.startswith("xmlns")}
        if declared:
            tally.add_segments(len(scopes[-1]) // 10)
        scopes.append(scope := scopes[-1] | declared if declared else scopes[-1])
        prefix, _, local = tag.rpartition(":")
        open_tags.append(tag := local if scope.get(prefix) == _SVG else f"{prefix}:{local}")
        if len(open_tags) > limits.VECTOR_NESTING:
            raise tally.fault(f"is nested more than {limits.VECTOR_NESTING} deep", "Ungroup some of it.")
        if elements > limits.SVG_ELEMENTS:
            raise tally.fault(f"has more than {limits.SVG_ELEMENTS:,} elements")
        if scope.get(prefix) in _DRAWING_NAMESPACES and local in ("include", "link", "style", "script"):
            tally.notice(f"has the element <{local}> from outside SVG, which is left out", _PLAIN)
        if tag == "script":
            tally.notice(*_SCRIPT)
        if tag in ("animate", "animateColor", "animateTransform", "animateMotion", "set"):
            tally.notice("has an animation, which is left out", "Export a still picture.")
        for name in special:
            if name.endswith(":href") and scope.get(name.removesuffix(":href")) == _XLINK:
                attributes.setdefault("href", attributes.pop(name))
            elif name.startswith("on") and ":" not in name:
                tally.notice(*_SCRIPT)
        builder.start(tag, attributes)

    def end(_: str) -> None:
        scopes.pop()
        builder.end(open_tags.pop())

    def declare(value: str | None, most_uses: int) -> None:
        nonlocal declarations
        declarations += 1
        if value is None:
            raise tally.fault("has an entity that names another file", _PLAIN)
        if declarations > limits.SVG_ENTITIES or "&" in value or len(value) * most_uses > limits.PICTURE_BYTES:
            raise tally.fault("has entities that are nested, too many or too long", _PLAIN)

    def instruction(target: str, _: str) -> None:
        if target == "xml-stylesheet":
            tally.notice(*STYLE_SHEET)

    references, tags = data.count(b"&"), data.count(b"<")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    parser.EntityDeclHandler = lambda _name, _is_parameter, value, *_: declare(value, references)
    parser.AttlistDeclHandler = lambda _tag, name, _type, default, _: declare(name + (default or ""), tags)
    parser.ProcessingInstructionHandler = instruction
    try:
        parser.Parse(data.lstrip(), True)
    except (expat.ExpatError, LookupError, ValueError) as error:  # the last two are for encodings
        raise tally.fault(f"is not a readable SVG ({str(error)[:100]})", _PLAIN) from None
    root = builder.close()
    if root.tag != "svg":
        raise tally.fault("is not an SVG", _PLAIN)
    return root
