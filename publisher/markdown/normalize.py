"""Normalizes Markdown blocks as they close: numbers lists, squares up tables, and finds captions and titles."""

import re
from collections.abc import Iterator
from itertools import groupby

from publisher.markdown.attributes import box_style
from publisher.markdown.blocks import Block, walk
from publisher.markdown.flatten import flatten, with_typed_items
from publisher.markdown.map_keys import are_keys_of, mark_keys
from publisher.markdown.merged_cells import MOST_HEAD_ROWS, fill_covered_places
from publisher.markdown.secrets import is_secret
from publisher.richtext.inline import bold, join, join_with, on_one_line, parts_of, plain
from publisher.richtext.tree import Image, Inline, Styled

_LONGEST_BOLD_CAPTION = 80
_SIGNS = {"+": "+", "-": "–"}


def finish(block: Block, own_boxes: frozenset[str]) -> None:
    """Normalizes a block that has just been closed."""
    if block.kind in ("heading", "term", "caption"):
        for child in block.children:
            _move_attributes(child, block)
        block.ids += [name for inner in walk(block.children) for name in inner.ids]
        block.text, block.children = on_one_line(flatten(block.children)), []
    elif block.kind == "list":
        _number_items(block)
    elif block.kind == "table":
        _square(block, own_boxes)
    elif block.kind != "row":
        if block.kind == "box" and block.children and block.children[0].kind == "caption":
            _use_as_title(block, block.children.pop(0))
        block.children = normalized(block.children, own_boxes)
        if block.kind == "box":
            _finish_box(block, own_boxes)


def normalized(blocks: list[Block], own_boxes: frozenset[str]) -> list[Block]:
    """Drops hidden blocks, and joins neighbours that belong together, such as a table and its caption."""
    kept: list[Block] = []
    for block in _unwrapped(blocks):
        last = kept[-1] if kept else None
        if last and block.kind == "table" and not block.text and (caption := _caption(last, may_be_bold=True)):
            _move_attributes(last, block)
            block.text, block.ids = caption, kept.pop().ids + block.ids
        elif last and last.kind == "table" and not last.text and (caption := _caption(block, may_be_bold=False)):
            _move_attributes(block, last)
            last.text, last.ids = caption, last.ids + block.ids
            continue
        elif (
            block.attributes
            and block.kind in ("paragraph", "list", "box")
            and (style := box_style(block.attributes, own_boxes))
        ):
            if block.kind != "box":
                block = Block("box", block.line, children=[block])
                _move_attributes(block.children[0], block)
            block.box_style = style if block.box_style == "aside" else block.box_style
        elif last and are_keys_of(last, block):
            mark_keys(block)
        elif last and is_secret(last) and last.children and are_keys_of(last.children[-1], block):
            mark_keys(block)
            last.children = [*last.children, block]  # the keys of a map in a secret box are as secret as it is
            continue
        kept.append(block)
    for is_list, run in groupby(kept, lambda block: block.bullet in _SIGNS):
        if is_list:
            _keep_signs(list(run))
    return kept


def _move_attributes(source: Block, target: Block) -> None:
    target.attributes, source.attributes = target.attributes + source.attributes, []


def _caption(block: Block, may_be_bold: bool) -> Inline:
    """Returns the caption that a paragraph beside a table gives it: `Table: words`, or perhaps a short line in bold."""
    words = plain(block.text)
    if block.kind != "paragraph" or "\n" in words:
        return ""
    match parts_of(block.text):
        case (str(first), *rest) if prefix := re.match(r"(?:Table|\[Table\]): +", first):
            return join(first[prefix.end() :], *rest)
        case (Styled(children, "bold"),) if may_be_bold and len(words) <= _LONGEST_BOLD_CAPTION:
            return "" if words.endswith((".", "!")) else join(children)
    return ""


def _unwrapped(blocks: list[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.attributes and any(attribute.hides for attribute in block.attributes):
            continue
        if block.kind == "caption":  # with nothing to be the caption of
            yield Block("paragraph", block.line, bold(block.text), ids=block.ids)
        elif block.is_layout and is_secret(block):
            yield Block("box", block.line, children=block.children, ids=block.ids, attributes=block.attributes)
        elif block.is_layout:
            yield from block.children
        else:
            yield block


def _starts_with_a_number(item: Block) -> bool:
    text = plain(item.children[0].text) if item.children and not item.label else ""
    return bool(re.match(r"\d|[dD]\d", text))


def _keep_signs(lists: list[Block]) -> None:
    """Prints `+` and `-` as typed where they may be signs and not bullets.

    That is so where lists of both stand together, for `+` before numbers, and for `-` before a number that stands
    alone. In a longer list, numbers after `-` are usually amounts.
    """
    has_both = len({block.bullet for block in lists}) > 1
    for block in lists:
        may_be_signs = block.bullet == "+" or len(block.children) == 1
        if has_both or (may_be_signs and all(map(_starts_with_a_number, block.children))):
            for item in block.children:
                item.label = item.label or _SIGNS[block.bullet]


def _number_items(block: Block) -> None:
    """Labels a list's items. Typed numbers stay, unless they are all the same."""
    items: list[Block] = []
    for child in _unwrapped(block.children):
        if child.kind == "item" or not items:
            items.append(child if child.kind == "item" else Block("item", child.line, children=[child]))
        else:
            items[-1].children.append(child)
    block.children = items
    if block.first_label.isalpha():
        for number, item in enumerate(items):
            item.label = f"{chr(ord(block.first_label) + number % 26) * (1 + number // 26 % 9)}."
    elif block.first_label:
        number = int(block.first_label)
        for item in items:
            number = int(item.label[:-1]) if item.label[:-1].isdecimal() else number
            item.label, number = f"{number}.", number + 1
    elif items[1:] and len({item.label for item in items}) == 1 and items[0].label[:1].isdigit():
        first = items[0].label
        digits = first.split()[0][:-1]
        for number, item in enumerate(items, int(digits)):
            item.label = f"{number}{first.removeprefix(digits)}"


def _use_as_title(box: Block, title: Block) -> None:
    box.text, box.ids = title.text, box.ids + title.ids
    # A box's title is in no list of contents to begin with.
    title.attributes = [attribute for attribute in title.attributes if attribute.key not in ("no_toc", "unlisted")]
    _move_attributes(title, box)


def _finish_box(box: Block, own_boxes: frozenset[str]) -> None:
    children = box.children
    box.box_style = box_style(box.attributes, own_boxes) or "aside"
    first = next(
        (index for index, child in enumerate(children) if not (child.text and isinstance(child.text[0], Image))), None
    )
    if first is not None and not box.text and children[first].kind == "heading":
        _use_as_title(box, children.pop(first))
    if box.box_style == "aside" and re.search(r"(?i)\bexample\W*$|^\W*example\b", plain(box.text)):
        box.box_style = "example"
    is_for_contents = any(attribute.key == "toc" for attribute in box.attributes)
    if is_for_contents or (children and all(child.kind == "contents" for child in children)):
        box.kind, box.children = "contents", []


def _square(table: Block, own_boxes: frozenset[str]) -> None:
    """Gives a table a row of heads, then rows of equal length. One that only lays out blocks gives way to them."""
    rows = [child for child in table.children if child.kind == "row"]
    parts = [part for parent in (table, *rows) for part in parent.children]
    strays = [part for part in parts if part.kind not in ("row", "cell", "caption")]
    table.text = join_with(" ", [part.text for part in parts if part.kind == "caption"])
    for row in rows:
        row.children = [cell for cell in row.children if cell.kind == "cell"]
    cells = [cell for row in rows for cell in row.children]
    inside = [inner for cell in cells for inner in cell.children]
    holds_blocks = any(inner.kind in ("table", "heading", "code") for inner in walk(inside))
    if strays or not cells or (holds_blocks and not table.is_head):
        caption = [Block("caption", table.line, table.text)] if table.text else []
        table.is_layout, table.children = True, normalized([*caption, *strays, *inside], own_boxes)
        return
    table.ids += [name for part in (*rows, *cells, *walk(inside)) for name in part.ids]
    for cell in cells:
        if cell.children:
            cell.text, cell.children = with_typed_items(flatten(cell.children)), []
    fill_covered_places(rows)
    if not table.is_head:
        if _are_heads(rows[0]):
            table.head_row_count = _head_row_count(rows)
        else:
            rows.insert(0, Block("row", table.line))
    width = max((index for row in rows for index, cell in enumerate(row.children, 1) if cell.text), default=0)
    width = max(width, *(len(row.children) for row in rows[: table.head_row_count]), 1)
    for row in rows:
        row.children = [*row.children[:width], *(Block("cell", row.line) for _ in range(width - len(row.children)))]
    table.children = rows


def _are_heads(row: Block) -> bool:
    return all(cell.is_head for cell in row.children if cell.text)


def _head_row_count(rows: list[Block]) -> int:
    """Counts an HTML table's rows of heads. A lone head across the table, under the others, is a subheading."""
    count = 1
    for row in rows[1 : min(len(rows) - 1, MOST_HEAD_ROWS)]:
        is_subheading = any(cell.column_span == len(row.children) > 1 for cell in row.children)
        if is_subheading or not (_are_heads(row) and any(cell.text for cell in row.children)):
            break
        count += 1
    return count
