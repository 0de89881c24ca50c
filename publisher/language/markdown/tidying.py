"""Gives each block the shape that its kind should have, however it was typed."""

import re
from collections.abc import Iterable, Iterator

from publisher.language import markup
from publisher.language.markdown.blocks import Block, flattened, walk, with_typed_items
from publisher.language.markdown.html import Tag

LAYOUTS = frozenset(["wide", "columns", "column", "center", "centre", "div"])
_OWN_STYLES = ("example", "rule", "panel", "steps")
_STAT_BLOCKS = frozenset(["statblock", "monster", "stats", "stat-block"])
_ASIDES = frozenset(
    [
        *("note", "aside", "sidebar", "descriptive", "quote", "callout", "notice", "hint", "tip", "info", "example"),
        *("warning", "important", "caution", "danger", "highlight", "new", "admonition", "alert", "read-aloud"),
    ]
)
UNTITLED = _STAT_BLOCKS | {
    "rule", "panel", "steps", "aside", "sidebar", "descriptive", "quote", "infobox", "read-aloud", "readaloud",
}  # fmt: skip
_CAPTION = re.compile(rf"(?:Table|\[Table\]): +([^\n]+)|{markup.BOLD}([^\n{markup.END_BOLD}]{{1,80}}){markup.END_BOLD}")
_MOST_SPANNED = 50


def box_style(classes: Iterable[str]) -> str:
    """Empty unless one of them means a box."""
    stems = {name.lower().removesuffix("-title") for name in classes}
    own = next((style for style in _OWN_STYLES if style in stems), "")
    return "statblock" if stems & _STAT_BLOCKS else own or ("aside" if stems & _ASIDES else "")


def label_of(tag: Tag) -> str:
    """What `finish` will need to know of an element."""
    if tag.name == "ol" and tag.get("type") in ("a", "A"):
        return tag.get("type")
    if tag.name == "ol":
        return tag.get("start") if re.fullmatch(r"[0-9]{1,9}", tag.get("start")) else "1"
    return f"{tag.name} {span_of(tag, 'rowspan')}" if tag.name in ("td", "th") else ""


def span_of(tag: Tag, attribute: str = "colspan") -> int:
    return min(int(tag.get(attribute)), _MOST_SPANNED) if re.fullmatch(r"[0-9]{1,9}", tag.get(attribute)) else 1


def finish(block: Block) -> None:
    """Called when it closes."""
    if block.kind in ("heading", "term", "caption"):
        block.names += [name for inner in walk(block.children) for name in inner.names]
        block.classes += [name for inner in block.children for name in inner.classes]
        block.text, block.children = markup.on_one_line(flattened(block.children)), []
    elif block.kind == "list":
        _number(block)
    elif block.kind == "table":
        _square(block)
    elif block.kind != "row":
        if block.kind == "box" and block.children and block.children[0].kind == "caption":
            _entitle(block, block.children.pop(0))
        block.children = tidied(block.children)
        if block.kind == "box":
            _title(block)


def tidied(blocks: list[Block]) -> list[Block]:
    """Joins what belongs together among neighbours: a table and its caption, a box and the rule that announces it."""
    kept: list[Block] = []
    for block in _unwrapped(blocks):
        last = kept[-1] if kept else None
        if last and block.kind == "table" and not block.text and (caption := _caption(last, may_be_bold=True)):
            block.text, block.names = caption, kept.pop().names + block.names
        elif last and last.kind == "table" and not last.text and (caption := _caption(block, may_be_bold=False)):
            last.text = caption
            continue
        elif last and last.kind == "rule" and block.kind == "box" and block.text and block.line == last.line + 1:
            block.label = "statblock"
            kept.pop()
            if kept and kept[-1].kind == "rule":  # two rules ask for a wide one
                block.classes.append("wide")
                kept.pop()
        elif block.kind in ("paragraph", "list", "box") and box_style(block.classes):
            inside = block if block.kind == "box" else Block("box", block.line, children=[block], classes=block.classes)
            inside.label = box_style([*block.classes, block.label])
            block = inside
        kept.append(block)
    return kept


def _caption(block: Block, may_be_bold: bool) -> str:
    found = _CAPTION.fullmatch(block.text) if block.kind == "paragraph" else None
    if found and may_be_bold and found[2] and not found[2].endswith((".", "!")):
        return found[2]
    return (found and found[1]) or ""


def _unwrapped(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.kind == "caption":  # with nothing to be the caption of
            yield Block("paragraph", block.line, markup.bold(block.text), names=block.names)
        elif block.kind == "table" and block.label == "layout":
            yield from block.children
        else:
            yield block


def _number(block: Block) -> None:
    """Typed numbers stay, unless they are all the same."""
    items: list[Block] = []
    for child in _unwrapped(block.children):
        if child.kind == "item" or not items:
            items.append(child if child.kind == "item" else Block("item", child.line, children=[child]))
        else:
            items[-1].children.append(child)
    block.children = items
    typed = {item.label for item in items}
    if block.label.isalpha():
        for number, item in enumerate(items):
            item.label = f"{chr(ord(block.label) + number % 26) * (1 + number // 26 % 9)}."
    elif block.label or (len(items) > 1 and len(typed) == 1 and items[0].label[:1].isdigit()):
        first = items[0].label if items and not block.label else f"{block.label}."
        digits = first.split()[0][:-1]
        for number, item in enumerate(items, int(digits)):
            item.label = f"{number}{first.removeprefix(digits)}"


def _entitle(box: Block, title: Block) -> None:
    box.text = title.text
    box.names = box.names + title.names
    box.classes = box.classes + title.classes


def _title(box: Block) -> None:
    children, classes = box.children, [*box.label.split(), *box.classes]
    box.label = box_style(classes) or "aside"
    first = next((child for child in children if not child.text.startswith(markup.PICTURE)), None)
    if first and not box.text and first.kind == "heading":
        _entitle(box, children.pop(children.index(first)))
    if box.label == "aside" and re.search(r"(?i)\bexample\W*$|^\W*example\b", box.text):
        box.label = "example"
    if "toc" in classes or (children and all(child.kind == "contents" for child in children)):
        box.kind, box.children = "contents", []


def _square(table: Block) -> None:
    """A row of heads, then rows of equal length. A table that only lays out other blocks gives way to them."""
    rows = [child for child in table.children if child.kind == "row"]
    strays = [one for parent in (table, *rows) for one in parent.children if one.kind not in ("row", "cell", "caption")]
    table.text = " ".join(one.text for parent in (table, *rows) for one in parent.children if one.kind == "caption")
    for row in rows:
        row.children = [cell for cell in row.children if cell.kind == "cell"]
    cells = [cell for row in rows for cell in row.children]
    inside = [inner for cell in cells for inner in cell.children]
    holds_blocks = any(one.kind in ("table", "heading", "code") for one in walk(inside))
    if strays or not cells or (holds_blocks and table.label != "has heads"):
        caption = [Block("caption", table.line, table.text)] if table.text else []
        table.label, table.children = "layout", tidied([*caption, *strays, *inside])
        return
    table.names += [name for one in (*rows, *cells, *walk(inside)) for name in one.names]
    for cell in cells:
        if cell.children:
            cell.text, cell.children = with_typed_items(flattened(cell.children)), []
    if table.label != "has heads":
        _spread(rows)
        if not _are_heads(rows[0]):
            rows.insert(0, Block("row", table.line))
        elif rows[2:] and _are_heads(rows[1]) and len(rows[1].children) == len(rows[0].children):
            for upper, lower in zip(rows[0].children, rows.pop(1).children, strict=True):
                upper.text = "\n".join(filter(None, [upper.text, lower.text]))
    width = max((index for row in rows for index, cell in enumerate(row.children, 1) if cell.text), default=0)
    width = max(width, len(rows[0].children), 1)
    for row in rows:
        row.children = [*row.children[:width], *(Block("cell", row.line) for _ in range(width - len(row.children)))]
    table.children = rows


def _are_heads(row: Block) -> bool:
    return all(cell.label.startswith("th") for cell in row.children if cell.text)


def _spread(rows: list[Block]) -> None:
    """Puts empty cells where one spans several columns or rows."""
    covered: dict[int, int] = {}  # by column, the last row
    for number, row in enumerate(rows):
        cells: list[Block] = []
        for cell in row.children:
            while covered.get(len(cells), -1) >= number:
                cells.append(Block("cell", row.line))
            for index in range(max(cell.level, 1)):
                covered[len(cells)] = number + int(cell.label.split()[1]) - 1
                cells.append(Block("cell", row.line) if index else cell)
        row.children = cells
