"""Small Word files, written as XML and zipped."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

from PIL import Image

_OFFICE = "http://schemas.openxmlformats.org"
NAMESPACES = " ".join(
    f'xmlns:{prefix}="{address}"'
    for prefix, address in {
        "w": f"{_OFFICE}/wordprocessingml/2006/main",
        "r": f"{_OFFICE}/officeDocument/2006/relationships",
        "m": f"{_OFFICE}/officeDocument/2006/math",
        "a": f"{_OFFICE}/drawingml/2006/main",
        "c": f"{_OFFICE}/drawingml/2006/chart",
        "wp": f"{_OFFICE}/drawingml/2006/wordprocessingDrawing",
        "mc": f"{_OFFICE}/markup-compatibility/2006",
        "v": "urn:schemas-microsoft-com:vml",
        "o": "urn:schemas-microsoft-com:office:office",
    }.items()
)
BULLETS, NUMBERS, NUMBERS_FROM_7 = 1, 2, 3


def _level(depth, number_format, pattern):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{number_format}"/>'
        f'<w:lvlText w:val="{pattern}"/></w:lvl>'
    )


_NUMBERING = f"""
<w:abstractNum w:abstractNumId="1">{_level(0, "bullet", "•")}{_level(1, "bullet", "o")}</w:abstractNum>
<w:abstractNum w:abstractNumId="2">{_level(0, "decimal", "%1.")}{_level(1, "lowerLetter", "%2)")}</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="2"/></w:num>
<w:num w:numId="3"><w:abstractNumId w:val="2"/>
<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>"""


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def part(root, content):
    return f"<w:{root} {NAMESPACES}>{content}</w:{root}>"


def docx(*body, styles="", notes=(), related=(), parts=None):
    """`related` lists (id, kind, target), and a target with a colon or two dots lies outside. Notes count from 1."""
    relationships = "".join(
        f'<Relationship Id="{name}" Type="{_OFFICE}/officeDocument/2006/relationships/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if ":" in target or ".." in target else "/>")
        for name, kind, target in related
    )
    footnotes = "".join(f'<w:footnote w:id="{number}">{note}</w:footnote>' for number, note in enumerate(notes, 1))
    usual = {
        "word/document.xml": part("document", f"<w:body>{''.join(body)}</w:body>"),
        "word/_rels/document.xml.rels": f"<Relationships>{relationships}</Relationships>",
        "word/styles.xml": part("styles", styles),
        "word/numbering.xml": part("numbering", _NUMBERING),
        "word/footnotes.xml": part("footnotes", footnotes),
    }
    return zipped(usual | (parts or {}))


def run(words, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{escape(words)}</w:t></w:r>"


def paragraph(*runs, style="", properties=""):
    """Each run is XML, or else plain words."""
    properties = (f"<w:pStyle w:val={quoteattr(style)}/>" if style else "") + properties
    content = "".join(each if each.startswith(("<w:", "<m:")) else run(each) for each in runs)
    return f"<w:p><w:pPr>{properties}</w:pPr>{content}</w:p>"


def heading(words, level=1):
    return paragraph(words, style=f"Heading{level}")


def item(words, list_id=BULLETS, depth=0, style=""):
    numbering = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return paragraph(words, style=style, properties=numbering)


def cell(content, properties=""):
    return f"<w:tc><w:tcPr>{properties}</w:tcPr>{content if content.startswith('<w:p>') else paragraph(content)}</w:tc>"


def row(*cells, properties=""):
    content = "".join(each if each.startswith("<w:tc>") else cell(each) for each in cells)
    return f"<w:tr><w:trPr>{properties}</w:trPr>{content}</w:tr>"


def table(*rows):
    """Each row is XML, or else words with bars between its cells."""
    return f"<w:tbl>{''.join(each if each.startswith('<w:') else row(*each.split('|')) for each in rows)}</w:tbl>"


def style(name, content="", style_id=""):
    return f'<w:style w:customStyle="1" w:styleId="{style_id or name}"><w:name w:val="{name}"/>{content}</w:style>'


def note_mark(number):
    return f'<w:r><w:footnoteReference w:id="{number}"/></w:r>'


def bookmark(name):
    return f'<w:bookmarkStart w:id="0" w:name="{name}"/>'


def field_mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def field_start(instruction):
    return f"{field_mark('begin')}<w:r><w:instrText>{instruction}</w:instrText></w:r>{field_mark('separate')}"


def field(instruction, result):
    return field_start(instruction) + run(result) + field_mark("end")


def drawing(content, millimetres=50):
    size = f'<wp:extent cx="{millimetres * 36000}"/><wp:docPr descr="A marsh"/>'
    return f"<w:r><w:drawing><wp:inline>{size}<a:graphic>{content}</a:graphic></wp:inline></w:drawing></w:r>"


def png(colour="red", size=(600, 200)):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()
