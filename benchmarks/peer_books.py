"""D,D&D's finished text as Typst source and as HTML, so that the peers set the same words and tables."""

import html
import json
from pathlib import Path

from publisher import load_game
from publisher.documents.book import Manuscript
from publisher.language import markup
from publisher.pdf import blocks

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
_MARKS = (markup.BOLD, markup.END_BOLD, markup.ITALIC, markup.END_ITALIC)


def _styled(text: str, escape, tags: tuple[str, ...]) -> str:
    marks = dict(zip(_MARKS, tags, strict=True))
    return "".join(
        marks.get(piece, "") if index % 2 else escape(piece) for index, piece in enumerate(markup.MARK.split(text))
    )


def _rows(table: blocks.Table) -> list[list[str]]:
    head = [[markup.bold(column.head) for column in table.columns]] if any(one.head for one in table.columns) else []
    return head + [[cell[0] for cell in row] for row in table.rows]


def _typst(block) -> str:
    def words(text):
        return _styled(
            text, lambda piece: f"#{json.dumps(piece, ensure_ascii=False)};", ("#strong[", "];", "#emph[", "];")
        )

    match block:
        case blocks.Opening():
            return f"= {words(block.title)}\n{words(block.subtitle)}\n\n{words(block.credit)}"
        case blocks.Heading():
            return f"{'=' * block.level} {words(block.text)}"
        case blocks.Paragraph():
            return "- " * bool(block.bullet) + words(block.text)
        case blocks.Aside():
            inside = "\n\n".join(map(_typst, block.blocks))
            return f"#block(fill: luma(237), inset: 7pt, breakable: false)[\n== {words(block.title)}\n{inside}]"
        case blocks.Table():
            cells = ", ".join(f"[{words(cell)}]" for row in _rows(block) for cell in row)
            table = f"#strong[{words(block.title)}]\n#table(columns: {len(block.columns)}, {cells})"
            return f'#place(auto, scope: "parent", float: true)[{table}]' if block.wide else table
    return ""


def _html(block) -> str:
    def words(text):
        return _styled(text, html.escape, ("<b>", "</b>", "<i>", "</i>"))

    match block:
        case blocks.Opening():
            return f"<h1>{words(block.title)}</h1><p>{words(block.subtitle)}</p><p>{words(block.credit)}</p>"
        case blocks.Heading():
            return f"<h{block.level}>{words(block.text)}</h{block.level}>"
        case blocks.Paragraph():
            return f"<p>{block.bullet} {words(block.text)}</p>"
        case blocks.Aside():
            return f"<aside><h2>{words(block.title)}</h2>{''.join(map(_html, block.blocks))}</aside>"
        case blocks.Table():
            rows = "".join(f"<tr>{''.join(f'<td>{words(cell)}</td>' for cell in row)}</tr>" for row in _rows(block))
            return f"<table><caption>{words(block.title)}</caption>{rows}</table>"
    return ""


def write_peer_books(folder: Path, fonts: Path) -> None:
    prose = Manuscript(game := load_game("ddd"), game.chapters, ()).whole()
    (folder / "book.typ").write_text(_TYPST + "\n\n".join(map(_typst, prose)), encoding="utf-8")
    faces = "".join(
        f"@font-face {{src: url({(fonts / file).as_uri()}); font-family: {how}}}" for file, how in _FACES.items()
    )
    page = f"<html lang='en-GB'><meta charset='utf-8'><style>{faces}{_CSS}</style><body>{''.join(map(_html, prose))}"
    (folder / "book.html").write_text(page, encoding="utf-8")
