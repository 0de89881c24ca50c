"""Finds the pictures and text boxes in a Word drawing, and names what else it holds. Mammoth drops that in silence."""

from collections.abc import Callable, Iterator

from publisher import sanitize
from publisher.errors import quote
from publisher.media.assets import MIN_PIXELS_PER_INCH
from publisher.richtext.tree import Image, Placement
from publisher.word.archive import Archive, Relationship
from publisher.word.content import DocumentElement, Separate, TextBox, carrying, warning
from publisher.word.xml_tree import Element, attribute_of, descendants, text_element, whole_number

_UNITS_PER_MM = 36_000
_MM_PER_INCH = 25.4
_KINDS = {"chart": "A chart", "relIds": "A SmartArt diagram", "o:OLEObject": "An object from another program"}
_AS_A_PICTURE = "Save it as a PNG or JPEG picture, and insert that."


def read_drawing(
    drawing: Element,
    archive: Archive,
    relationships: dict[str, Relationship],
    read_text_box: Callable[[Element], list[DocumentElement]],
) -> Iterator[Element]:
    """Yields what stands in a run in place of a `w:drawing`, a `w:pict` or a `w:object`."""
    parts = list(descendants(drawing, stop_at="w:txbxContent"))
    first = {part.name: part for part in reversed(parts)}
    if attribute_of(first, "wp:docPr", "hidden") in ("1", "true"):
        yield hidden_text_warning()
        return
    if kind := next((kind for name, kind in _KINDS.items() if name in first), None):
        yield warning(f"{kind} is left out.", _AS_A_PICTURE)
        return
    if any(part.attributes.get("o:hr") for part in parts):
        yield carrying(Separate("rule"))
        return
    shown = [part for part in parts if part.name in ("a:blip", "v:imagedata", "w:txbxContent", "v:textpath")]
    shown = [part for part in shown if part.name != "v:textpath" or part.attributes.get("string")]
    if not shown or first.keys() & {"wgp", "wpc", "v:group"}:
        yield warning("Shapes and lines that are drawn in Word are left out.", _AS_A_PICTURE)
    if any(whole_number(attribute_of(first, "a:srcRect", side)) for side in "lrtb"):
        cure = "In Word, choose Compress Pictures, and delete the cropped areas."
        yield warning("A picture that is cropped in Word prints whole.", cure)
    width = whole_number(attribute_of(first, "wp:extent", "cx")) / _UNITS_PER_MM
    for part in shown:
        if part.name == "w:txbxContent":
            yield carrying(TextBox(read_text_box(part)))
        elif part.name == "v:textpath":  # WordArt
            yield text_element(part.attributes["string"])
        elif source := next(filter(None, map(part.attributes.get, ("r:embed", "r:id", "r:link"))), None):
            description = sanitize.drop_control_characters(attribute_of(first, "wp:docPr", "descr"))
            yield _picture(archive, relationships.get(source), description, width)


def hidden_text_warning() -> Element:
    return warning("What is marked as hidden in Word is left out.", "To print it, remove that mark.", "hidden")


def _picture(archive: Archive, source: Relationship | None, description: str, width: float) -> Element:
    """Returns a picture at its width in millimetres, or smaller if it would look coarse, or else a warning."""
    if source is None:
        return warning("A picture is missing from the file.", "Insert it again.")
    if source.is_external:
        message = f"The picture {quote(source.target)} is only linked to, and is left out."
        return warning(message, "Insert it into the document, without a link.")
    file, pixels_wide, refusal = archive.picture(source.target)
    if refusal:
        return warning(f"{refusal} It is left out.", _AS_A_PICTURE)
    placement = Placement(width=min(width, pixels_wide / MIN_PIXELS_PER_INCH * _MM_PER_INCH))
    return carrying(Image((), file.name, description, placement, embedded=file))
