"""The book of `long_book.py` as one Word file, cut into runs as Word saves a text that has been edited."""

import re
import zipfile
from pathlib import Path

_MAIN = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_INLINE = re.compile(r"\*\*(?P<b>.+?)\*\*|\*(?P<i>.+?)\*|\[(?P<words>.+?)\]\(#(?P<anchor>.+?)\)|[^*\[.]+\.?|\.")
_BULLETS = (
    '<w:abstractNum w:abstractNumId="1"><w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:lvlText w:val="•"/></w:lvl>'
    '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>'
)


def _run(words: str, properties: str = "") -> str:
    properties = f'<w:rPr><w:rFonts w:ascii="Georgia" w:hAnsi="Georgia"/>{properties}<w:lang w:val="en-GB"/></w:rPr>'
    return f'<w:r w:rsidR="00A1B2C3">{properties}<w:t xml:space="preserve">{words}</w:t></w:r>'


def _paragraph(markdown: str, properties: str = "", bookmark: str = "") -> str:
    """A run for each sentence."""
    runs = [f'<w:bookmarkStart w:id="0" w:name="{bookmark}"/><w:bookmarkEnd w:id="0"/>'] if bookmark else []
    for piece in _INLINE.finditer(markdown):
        if piece["anchor"]:
            runs.append(f'<w:hyperlink w:anchor="{piece["anchor"]}">{_run(piece["words"])}</w:hyperlink>')
        else:
            runs.append(_run(piece[piece.lastgroup], f"<w:{piece.lastgroup}/>") if piece.lastgroup else _run(piece[0]))
    return f'<w:p w:rsidR="00A1B2C3"><w:pPr>{properties}<w:spacing w:after="120"/></w:pPr>{"".join(runs)}</w:p>'


def _row(line: str) -> str:
    width = '<w:tcPr><w:tcW w:w="3000" w:type="dxa"/></w:tcPr>'
    return f"<w:tr>{''.join(f'<w:tc>{width}{_paragraph(cell)}</w:tc>' for cell in line[2:-2].split(' | '))}</w:tr>"


def _block(markdown: str) -> str:
    if heading := re.fullmatch(r"(#+) (.+?)(?: \{#(.+)\})?", markdown):
        return _paragraph(heading[2], f'<w:pStyle w:val="Heading{len(heading[1])}"/>', heading[3])
    lines = markdown.split("\n")
    if markdown.startswith("|"):
        return f"<w:tbl>{''.join(map(_row, [lines[0], *lines[2:]]))}</w:tbl>"
    if markdown.startswith("- "):
        return "".join(
            _paragraph(line[2:], '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr>') for line in lines
        )
    return _paragraph(markdown)


def word_book(markdown: str, file: Path) -> Path:
    body = "".join(map(_block, markdown.strip().split("\n\n")))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="{_MAIN}"><w:body>{body}</w:body></w:document>')
        archive.writestr("word/numbering.xml", f'<w:numbering xmlns:w="{_MAIN}">{_BULLETS}</w:numbering>')
    return file
