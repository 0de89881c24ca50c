"""Rules for the parser's lines, beyond CommonMark's or more forgiving than them."""

import re
from itertools import zip_longest

from markdown_it import rules_block
from markdown_it.rules_block import StateBlock

from publisher.language.markdown import html

_MARKER = re.compile(
    r"(?P<page>\\(?:page(?:break(?:Num)?)?|newpage|clearpage)(?: *\{[^{}]*\})?)"
    r"|(?P<spread>\\spread)|(?P<right>\\cleardoublepage)|(?P<column>\\column(?:break)?(?: *\{[^{}]*\})?)"
    r"|(?P<contents>(?i:\[\[?_?toc_?\]\]?|\{:toc\}|\{\{< *toc *>\}\}))"
    r"|\{(?::|(?=\.[a-z]|(?:fold|die|roll|heads)=))(?P<attributes>[^{}]*)\}|\^(?P<name>[A-Za-z0-9-]+)"
    r"|:::+ *(?P<container>[\w{].*)|\{\{(?P<brew>[A-Za-z#](?:[^\s{}\"]|\"[^\"]*\")*)"
    r"|\{\{[<%] *(?P<shortcode>[a-z][^{}]*?) *[>%]\}\}"
    r"|(?P<end>:::+|\}\}|\{\{[<%] */[\w -]+[>%]\}\})|(?P<space>::?)"
)
_ADMONITION = re.compile(r'(?:!!!|\?\?\?\+?) +([\w-]+)[\w -]*(?:"(.*)")?')
_UNDER_HEADS = re.compile(r"\|? *:?[-–—]+:? *(?:[|+] *:?[-–—]+:? *)*\|?")
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]{1,200}\]\]|\{\{[^{}]{1,500}\}\}|`[^`]{1,200}`|[^|])*+")
_LONGEST_UNDERLINED = 80
_LONGEST_LEAD_IN = 8  # lines


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _push(state: StateBlock, name: str, start: int, end: int, **facts: object) -> bool:
    token = state.push(name, "", 0)
    token.map, token.meta, state.line = [start, end], facts, end
    return True


def marker(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that says how to set the text, and is no part of it."""
    if not (found := _MARKER.fullmatch(_line(state, start))) or not found.lastgroup:
        return False
    return silent or _push(state, "marker", start, start + 1, kind=found.lastgroup, text=found[found.lastgroup])


def admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`!!! note "Title"`, over indented lines."""
    if not (found := _ADMONITION.fullmatch(_line(state, start))):
        return False
    if not silent:
        state.push("admonition_open", "", 1).meta = {"line": start, "style": found[1], "title": found[2]}
        outer, state.blkIndent, state.line = state.blkIndent, state.sCount[start] + 2, start + 1
        state.md.block.tokenize(state, start + 1, end)
        state.blkIndent = outer
        state.push("admonition_close", "", -1)
    return True


def tag_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """An HTML block's tag ends what came before it. What is inside is read as Markdown, blank line or no."""
    position = state.bMarks[start] + state.tShift[start]
    tag = html.tag_at(state.src, position, state.env["closed"]) if state.src.startswith("<", position) else None
    if not tag or tag.name not in html.BLOCK_LEVEL:
        return False
    if silent:
        return True
    line = _line(state, start)
    if line[-1] != ">" or len(line) < tag.length:
        return False
    return _push(state, "tags", start, start + 1, text=line)


def underlined_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Dashes under a sentence are a break, and not a way of making it a heading."""
    if start + 1 >= end or not re.fullmatch("={2,}|-{2,}", under := _line(state, start + 1)):
        return False
    words = _line(state, start)
    if under[0] == "-" and (len(words) > _LONGEST_UNDERLINED or re.search(r"[.,;)>][*_]*$", words)):
        return False
    return rules_block.lheading(state, start, end, silent)


def fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One that is never closed would swallow the rest of the text."""
    if not (opener := re.match(r"(```+|~~~+)(?!.*(?:```|~~~))", _line(state, start))):
        return False
    last = state.env.setdefault("last fences", {})
    if (sign := opener[1][0]) not in last:
        closers = re.finditer(rf"^[ >]*{sign}{{3,}} *$", state.src, re.MULTILINE)
        last[sign] = max((closer.start() for closer in closers), default=-1)
    return last[sign] > state.eMarks[start] and rules_block.fence(state, start, end, silent)


def paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A list ends it however far that is indented, as by one tab."""
    limit = state.lineMax
    for line in range(start + 1, min(start + _LONGEST_LEAD_IN, limit)):
        if state.isEmpty(line):
            break
        if state.sCount[line] - state.blkIndent > 3 and re.match(r"(?:1[.)]|[-*]) ", _line(state, line)):
            state.lineMax = line
            break
    try:
        return rules_block.paragraph(state, start, end, silent)
    finally:
        state.lineMax = limit


def list_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Its items stay items however far they are all indented."""
    outer = state.listIndent
    state.listIndent = -1 if silent else outer
    try:
        return rules_block.list_block(state, start, end, silent)
    finally:
        state.listIndent = outer


def reference(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[Warning]: bees` is a line of text, since it gives no address."""
    if not re.match(r"\[[^\]]+\]: *<?(?:[#/]|\.\.?/|[a-z]+:\S|[\w/%-]+\.[a-z]{2,5}\b|>)", _line(state, start)):
        return False
    return rules_block.reference(state, start, end, silent)


def _cells(line: str) -> list[str]:
    cells, position = [], int(line.startswith("|"))
    while position < len(line):
        cell = _CELL.match(line, position)
        assert cell
        cells.append(cell[0].strip().replace("\\|", "|"))
        position = cell.end() + 1
    return cells


def _is_under_heads(line: str) -> bool:
    return "|" in line and bool(_UNDER_HEADS.fullmatch(line))


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    """Two rows of heads as one. With `^`, Homebrewery says that a cell carries on the one above."""
    pairs = zip_longest(upper, lower, fillvalue="")
    return ["<br>".join(filter(None, [one.strip("-— "), other.removesuffix("^").strip()])) for one, other in pairs]


def _side(under: str) -> str:
    return "" if not under.endswith(":") else "centre" if under.startswith(":") else "right"


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Unlike GitHub's, it keeps every cell, and needs no heads if each line is between bars."""
    if start + 1 >= end or "|" not in (first := _line(state, start)) or state.sCount[start + 1] < state.blkIndent:
        return False
    second, rows = _line(state, start + 1), [(start, _cells(first))]
    third = _line(state, start + 2) if start + 2 < end and first[0] == second[:1] == "|" else ""
    if _is_under_heads(third) and "--" in third and not any(map(_is_under_heads, (first, second))):
        rows, second, start = [(start, _stacked(_cells(first), _cells(second)))], third, start + 1
    if has_heads := _is_under_heads(second):
        following = start + 2
    elif all(line[:1] == line[-1:] == "|" and line.count("|") > 2 for line in (first, second)):
        following = start + 1
        rows = [(start, []), *([] if _UNDER_HEADS.fullmatch(first) else rows)]
    else:
        return False
    if silent:
        return True
    enders = state.md.block.ruler.getRules("blockquote")
    while following < end and state.sCount[following] >= state.blkIndent and "|" in (line := _line(state, following)):
        if line[0] != "|" and any(rule(state, following, end, True) for rule in enders):
            break
        if not (_UNDER_HEADS.fullmatch(line) and "---" in line):
            rows.append((following, _cells(line)))
        following += 1
    sides = list(map(_side, _cells(second))) if has_heads else []
    return _push(state, "table", rows[0][0], following, rows=rows, sides=sides)
