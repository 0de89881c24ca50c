"""Writes a PDF's title, author, language and printing preferences.

It writes no date, since the same pages must make the same file whenever they are built.
"""

from typing import Literal, NamedTuple

from publisher import __version__
from publisher.export.pdf.objects import ObjectStore, text_string

_DUPLEX = {"one side": "Simplex", "long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\ufffe": None, "\uffff": None})
_XMP = """\
<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/"
 xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/">
<dc:title><rdf:Alt><rdf:li xml:lang="x-default">{title}</rdf:li></rdf:Alt></dc:title>
<dc:description><rdf:Alt><rdf:li xml:lang="x-default">{subject}</rdf:li></rdf:Alt></dc:description>
<pdf:Keywords>{keywords}</pdf:Keywords><xmp:CreatorTool>{creator}</xmp:CreatorTool>{optional}
</rdf:Description></rdf:RDF></x:xmpmeta>
<?xpacket end="r"?>"""


class PdfProperties(NamedTuple):
    """The properties say what a PDF is, and how it is to be written and printed."""

    title: str
    author: str
    subject: str
    keywords: tuple[str, ...]
    language: str
    is_right_to_left: bool
    duplex: Literal["one side", "long", "short"]  # the edge on which its leaves are turned
    is_tagged: bool = True
    bleed: float | None = None  # in points, for a print shop; the pages' size includes it
    is_grey: bool = False


def write_properties(objects: ObjectStore, properties: PdfProperties) -> tuple[int, str]:
    """Writes the metadata, and returns the number of the information dictionary and the entries for the catalog."""
    texts = {"title": properties.title, "subject": properties.subject, "keywords": ", ".join(properties.keywords)}
    texts |= {"creator": f"publish {__version__}", "author": properties.author}
    escaped = {key: text.translate(_ESCAPES) for key, text in texts.items()}
    optional = ""
    if properties.author:
        optional += f"<dc:creator><rdf:Seq><rdf:li>{escaped['author']}</rdf:li></rdf:Seq></dc:creator>"
    if properties.is_tagged:
        optional += "<pdfuaid:part>1</pdfuaid:part>"
    xml = _XMP.format(optional=optional, **escaped)
    xmp = objects.add_stream(xml.encode(), "/Type/Metadata/Subtype/XML", compress=False)
    information = objects.add(
        f"<<{''.join(f'/{key.title()}{text_string(text)}' for key, text in texts.items() if text)}>>"
    )
    preferences = f"/DisplayDocTitle true/PrintScaling/None/Duplex/{_DUPLEX[properties.duplex]}"
    preferences += "/Direction/R2L" if properties.is_right_to_left else ""
    return information, f"/Metadata {xmp} 0 R/Lang{text_string(properties.language)}/ViewerPreferences<<{preferences}>>"
