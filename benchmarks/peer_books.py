"""A book's finished text as Typst source and as HTML, so that the peers set the same words, tables and pictures."""

import html
import json
from pathlib import Path

from publisher import Game
from publisher.compose.book.composer import BookComposer
from publisher.document import prose
from publisher.document.tables import Figure, Table
from publisher.richtext.inline import bold, plain
from publisher.richtext.tree import Inline
from publisher.text.spans import spans_of

_TYPST = """\
#set page(paper: "{paper}", margin: {margin}mm, columns: 2, numbering: "1")
#set text(font: "Alegreya", size: {size}pt, lang: "en", region: "GB", hyphenate: true)
#set par(justify: {justify}, leading: 0.63em, spacing: 0.63em, first-line-indent: 1.15em)
#set table(stroke: none, inset: 3pt, fill: (_, y) => if calc.odd(y) {{ luma(237) }})
#show table: set par(justify: false)
#show table: set text(size: 0.93em)
#show heading: set text(font: "Grenze")
"""
_SETTINGS = {
    "a4": {"margin": 14, "size": 10.6, "justify": "true"},
    "a5": {"margin": 11.5, "size": 9.5, "justify": "false"},
}
# Nothing spans or balances the columns, which is the fastest way for WeasyPrint to set all the text.
_CSS = """
@page {size: A4; margin: 15mm; @bottom-center {content: counter(page); font-family: Body}}
body {columns: 2; column-gap: 17pt; column-fill: auto}
body {font: 10.6pt/1.28 Body; text-align: justify; hyphens: auto; margin: 0}
h1, h2, h3 {font-family: Display; margin: .6em 0 .2em; break-after: avoid}
p {margin: 0 0 .45em}
table {width: 100%; border-collapse: collapse; font-size: 9.6pt; text-align: left; margin: .5em 0}
td, th {padding: 2pt 3pt; vertical-align: top}
tr:nth-child(even), aside {background: #eee}
aside {padding: 6pt; break-inside: avoid}
"""
_FACES = {
    "Alegreya_400Regular.ttf": "Body",
    "Alegreya_700Bold.ttf": "Body; font-weight: bold",
    "Alegreya_400Regular_Italic.ttf": "Body; font-style: italic",
    "Grenze_700Bold.ttf": "Display; font-weight: bold",
}
FONTS = tuple(Path(file).stem for file in _FACES)
_LEVELS = {"part": 1, "chapter": 1, "section": 2, "subsection": 3, "minor": 4}


def _quoted(text) -> str:
    return json.dumps(str(text), ensure_ascii=False)


def _typst_words(text: Inline) -> str:
    pieces = []
    for span in spans_of(text):
        piece = f"#{_quoted(span.text)};"
        if span.icon:
            piece = f"#box(image({_quoted(span.icon.picture.path)}, height: {span.icon.height}em));"
        piece = f"#strong[{piece}];" if span.is_strong else piece
        piece = f"#emph[{piece}];" if span.is_emphasised else piece
        if span.link.startswith("#"):
            label = f"label({_quoted(span.link[1:])})"
            piece = f"#link({label})[{piece} (p.~#context counter(page).at({label}).first())];"
        pieces.append(piece)
    return "".join(pieces)


def _html_words(text: Inline) -> str:
    pieces = []
    for span in spans_of(text):
        piece = html.escape(span.text)
        if span.icon:
            piece = f"<img src='{span.icon.picture.path.as_uri()}' alt='{piece}' style='height: {span.icon.height}em'>"
        piece = f"<b>{piece}</b>" if span.is_strong else piece
        pieces.append(f"<i>{piece}</i>" if span.is_emphasised else piece)
    return "".join(pieces)


def _stats(box: prose.Aside) -> str:
    return ", ".join(f"{stat.label} {plain(stat.value)}" for stat in box.stats)


def _rows(table: Table) -> list[list[Inline]]:
    head = [[bold(column.head) for column in table.columns]] if any(one.head for one in table.columns) else []
    return head + [[cell.text for cell in row] for row in table.rows]


def _typst(*blocks) -> str:
    return "\n\n".join(map(_typst_block, blocks))


def _typst_block(block) -> str:
    words = _typst_words
    match block:
        case prose.TitleBlock():
            return f"= {words(block.title)}\n{words(block.subtitle)}\n\n{words(block.credit)}"
        case prose.Section():
            heading = f"{'=' * _LEVELS[block.role]} {words(block.title)}\n" if block.title else ""
            return (
                heading
                + (f"#metadata(0)#label({_quoted(block.anchor)})\n" * bool(block.anchor))
                + _typst(*block.blocks)
            )
        case prose.Contents():
            return "#outline(title: none, depth: 2)"
        case Figure() if not block.fills or block.position == "wide":
            width = min(block.width or 80, 80)
            return f"#image({_quoted(block.picture.path)}, width: {width}mm, alt: {_quoted(block.description)})"
        case prose.Paragraph():
            return words(block.text)
        case prose.List():
            return f"#list({', '.join(f'[{_typst(*item.blocks)}]' for item in block.items)})"
        case prose.Aside():
            inside = f"#strong[{words(block.title)}] {words(_stats(block))}\n\n{_typst(*block.blocks)}"
            inside += f"#metadata(0)#label({_quoted(block.anchor)})" * bool(block.anchor)
            return f"#block(fill: luma(237), inset: 7pt, breakable: false)[{inside}]"
        case Table():
            cells = ", ".join(f"[{words(cell)}]" for row in _rows(block) for cell in row)
            table = f"#strong[{words(block.title)}]\n#table(columns: {len(block.columns)}, {cells})"
            return f'#place(auto, scope: "parent", float: true)[{table}]' if block.is_wide else table
    return ""


def _html(*blocks) -> str:
    return "".join(map(_html_block, blocks))


def _html_block(block) -> str:
    words = _html_words
    match block:
        case prose.TitleBlock():
            return f"<h1>{words(block.title)}</h1><p>{words(block.subtitle)}</p><p>{words(block.credit)}</p>"
        case prose.Section():
            level = _LEVELS[block.role]
            return (f"<h{level}>{words(block.title)}</h{level}>" if block.title else "") + _html(*block.blocks)
        case prose.Paragraph():
            return f"<p>{words(block.text)}</p>"
        case prose.List():
            return f"<ul>{''.join(f'<li>{_html(*item.blocks)}</li>' for item in block.items)}</ul>"
        case prose.Aside():
            return f"<aside><h2>{words(block.title)}</h2>{words(_stats(block))}{_html(*block.blocks)}</aside>"
        case Figure() if not block.fills or block.position == "wide":
            return f"<img src='{block.picture.path.as_uri()}' alt='' style='width: {min(block.width or 80, 80)}mm'>"
        case Table():
            rows = "".join(f"<tr>{''.join(f'<td>{words(cell)}</td>' for cell in row)}</tr>" for row in _rows(block))
            return f"<table><caption>{words(block.title)}</caption>{rows}</table>"
    return ""


def write_peer_books(game: Game, paper: str, folder: Path, fonts: Path) -> None:
    blocks = BookComposer(game, game.chapters, ()).compose().blocks
    (folder / "book.typ").write_text(_TYPST.format(paper=paper, **_SETTINGS[paper]) + _typst(*blocks), encoding="utf-8")
    faces = "".join(
        f"@font-face {{src: url({(fonts / file).as_uri()}); font-family: {how}}}" for file, how in _FACES.items()
    )
    page = f"<html lang='en-GB'><meta charset='utf-8'><style>{faces}{_CSS}</style><body>{_html(*blocks)}"
    (folder / "book.html").write_text(page, encoding="utf-8")
