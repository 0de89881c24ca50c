"""D,D&D's finished text as Typst source and as HTML, so that the peers set the same words and tables."""

import html
import json
from pathlib import Path

from publisher import load_game
from publisher.compose.book import BookComposer
from publisher.document import prose
from publisher.document.inline import Inline, spans_of, strong
from publisher.document.tables import Table

_TYPST = """\
#set page(paper: "a4", margin: 15mm, columns: 2, numbering: "1")
#set text(font: "Source Serif 4", size: 10.4pt, lang: "en", region: "GB")
#set par(justify: true)
#set table(stroke: none, inset: 3pt, fill: (_, y) => if calc.odd(y) { luma(237) })
#show table: set par(justify: false)
#show table: set text(size: 9.6pt)
#show heading: set text(font: "Grenze")
"""
# Nothing spans or balances the columns, which is the fastest way for WeasyPrint to set all the text.
_CSS = """
@page {size: A4; margin: 15mm; @bottom-center {content: counter(page); font-family: Body}}
body {columns: 2; column-gap: 17pt; column-fill: auto}
body {font: 10.4pt/1.28 Body; text-align: justify; hyphens: auto; margin: 0}
h1, h2, h3 {font-family: Display; margin: .6em 0 .2em; break-after: avoid}
p {margin: 0 0 .45em}
table {width: 100%; border-collapse: collapse; font-size: 9.6pt; text-align: left; margin: .5em 0}
td, th {padding: 2pt 3pt; vertical-align: top}
tr:nth-child(even), aside {background: #eee}
aside {padding: 6pt; break-inside: avoid}
"""
_FACES = {
    "SourceSerif4-Regular.ttf": "Body",
    "SourceSerif4-Bold.ttf": "Body; font-weight: bold",
    "SourceSerif4-It.ttf": "Body; font-style: italic",
    "Grenze_700Bold.ttf": "Display; font-weight: bold",
}
_LEVELS = {"chapter": 1, "section": 2, "subsection": 3}


def _styled(text: Inline, escape, bold: str, italic: str) -> str:
    pieces = []
    for span in spans_of(text):
        piece = bold % escape(span.text) if span.is_strong else escape(span.text)
        pieces.append(italic % piece if span.is_emphasised else piece)
    return "".join(pieces)


def _rows(table: Table) -> list[list[Inline]]:
    head = [[strong(column.head) for column in table.columns]] if any(one.head for one in table.columns) else []
    return head + [[cell.text for cell in row] for row in table.rows]


def _typst(*blocks) -> str:
    return "\n\n".join(map(_typst_block, blocks))


def _typst_block(block) -> str:
    def words(text):
        return _styled(text, lambda piece: f"#{json.dumps(piece, ensure_ascii=False)};", "#strong[%s];", "#emph[%s];")

    match block:
        case prose.Opening():
            return f"= {words(block.title)}\n{words(block.subtitle)}\n\n{words(block.credit)}"
        case prose.Section():
            heading = f"{'=' * _LEVELS[block.role]} {words(block.title)}\n" if block.title else ""
            return heading + _typst(*block.blocks)
        case prose.Paragraph():
            return words(block.text)
        case prose.List():
            return f"#list({', '.join(f'[{_typst(*item.blocks)}]' for item in block.items)})"
        case prose.Aside():
            inside = f"#strong[{words(block.title)}]\n\n{_typst(*block.blocks)}"
            return f"#block(fill: luma(237), inset: 7pt, breakable: false)[{inside}]"
        case Table():
            cells = ", ".join(f"[{words(cell)}]" for row in _rows(block) for cell in row)
            table = f"#strong[{words(block.title)}]\n#table(columns: {len(block.columns)}, {cells})"
            return f'#place(auto, scope: "parent", float: true)[{table}]' if block.is_wide else table
    return ""


def _html(*blocks) -> str:
    return "".join(map(_html_block, blocks))


def _html_block(block) -> str:
    def words(text):
        return _styled(text, html.escape, "<b>%s</b>", "<i>%s</i>")

    match block:
        case prose.Opening():
            return f"<h1>{words(block.title)}</h1><p>{words(block.subtitle)}</p><p>{words(block.credit)}</p>"
        case prose.Section():
            level = _LEVELS[block.role]
            return (f"<h{level}>{words(block.title)}</h{level}>" if block.title else "") + _html(*block.blocks)
        case prose.Paragraph():
            return f"<p>{words(block.text)}</p>"
        case prose.List():
            return f"<ul>{''.join(f'<li>{_html(*item.blocks)}</li>' for item in block.items)}</ul>"
        case prose.Aside():
            return f"<aside><h2>{words(block.title)}</h2>{_html(*block.blocks)}</aside>"
        case Table():
            rows = "".join(f"<tr>{''.join(f'<td>{words(cell)}</td>' for cell in row)}</tr>" for row in _rows(block))
            return f"<table><caption>{words(block.title)}</caption>{rows}</table>"
    return ""


def write_peer_books(folder: Path, fonts: Path) -> None:
    blocks = BookComposer(game := load_game("ddd"), game.chapters, ()).whole().blocks
    (folder / "book.typ").write_text(_TYPST + _typst(*blocks), encoding="utf-8")
    faces = "".join(
        f"@font-face {{src: url({(fonts / file).as_uri()}); font-family: {how}}}" for file, how in _FACES.items()
    )
    page = f"<html lang='en-GB'><meta charset='utf-8'><style>{faces}{_CSS}</style><body>{_html(*blocks)}"
    (folder / "book.html").write_text(page, encoding="utf-8")
