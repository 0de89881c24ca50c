"""Reads Markdown tables with bars between their cells. Unlike GitHub's, they keep every cell and need no heads."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from publisher.markdown.attributes import Attribute
from publisher.markdown.dialect import Dialect, Leftover, line_of
from publisher.markdown.events import Attach, Event, Table, TypedCell, push_events
from publisher.markdown.merged_cells import JOINS_LEFT, MOST_HEAD_ROWS, has_caret, merged

_DASHES = r":?[-–—]++(?: ?\d{1,3}% ?[-–—]*+)?:?"  # Homebrewery puts a column's width among them
_UNDER_HEADS = re.compile(rf"\|? *{_DASHES} *(?:[|+] *{_DASHES} *)*\|?")
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]{1,200}\]\]|\{\{[^{}]{1,500}\}\}|`[^`]{1,200}`|[^|])*+")
_DASHES_ROUND_A_HEAD = re.compile(r"^[-—]{2,} *|(?<![-—]) ?[-—]{2,}$")
_HOW_TO_TYPE = "Type it with bars between its cells, and |---|---| under its heads."


def _cells(line: str, between_bars: str = "") -> list[str]:
    """Returns the texts of a line's cells. `between_bars` stands for any but the first that has not even a space."""
    cells, position = list[str](), int(line.startswith("|"))
    while position < len(line):
        cell = _CELL.match(line, position)
        assert cell
        cells.append(cell[0].strip().replace("\\|", "|") if cell[0] or not cells else between_bars)
        position = cell.end() + 1
    return cells


def _is_under_heads(line: str) -> bool:
    """Tells the dashes under a table's heads from a row of penalties such as `| -10% | -20% |`."""
    return "|" in line and bool(_UNDER_HEADS.fullmatch(line)) and not re.search(r"%(?! ?[-–—])", line)


def _typed_cells(head_lines: list[str], body_lines: list[str], states_widths: bool) -> list[list[TypedCell]]:
    """Returns the cells of a table's heads and rows, merged where they are marked.

    On GitHub `||` is an empty cell, so it merges only where the table is plainly Homebrewery's, or after a subheading.
    """
    body = list(map(_cells, body_lines))
    is_homebrewery = states_widths or len(head_lines) > 1 or any(map(has_caret, body))

    def with_bars_read(line: str, texts: list[str]) -> list[str]:
        if not ("||" in line and texts[0]):
            return texts
        is_subheading = len(texts) > 2 and line.endswith("|" * len(texts))
        return _cells(line, between_bars=JOINS_LEFT) if is_homebrewery or is_subheading else texts

    heads = [_cells(line, JOINS_LEFT if is_homebrewery else "") for line in head_lines] or [[]]
    if len(heads) > 1:
        heads = [[_DASHES_ROUND_A_HEAD.sub("", text) for text in texts] for texts in heads]
    return merged(heads, are_heads=True) + merged(list(map(with_bars_read, body_lines, body)), are_heads=False)


def _head_row_count(state: StateBlock, start: int, end: int) -> int:
    """Returns how many lines stand over a table's dashes, or 0 if it has none. Several must each start with a bar."""
    lines = [line_of(state, number) for number in range(start, min(start + MOST_HEAD_ROWS + 1, end))]
    count = next((index for index, line in enumerate(lines[1:], 1) if _is_under_heads(line)), 0)
    if count <= 1:
        return count
    are_heads = "--" in lines[count] and all(line.startswith("|") for line in lines[:count])
    return count if are_heads and not _is_under_heads(lines[0]) else 0


def _alignment(dashes: str) -> str:
    if not dashes.endswith(":"):
        return ""
    return "centre" if dashes.startswith(":") else "right"


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if start + 1 >= end or "|" not in (first := line_of(state, start)) or state.sCount[start + 1] < state.blkIndent:
        return False
    head_count = _head_row_count(state, start, end)
    is_ruled = all(line[:1] == line[-1:] == "|" and line.count("|") > 2 for line in (first, line_of(state, start + 1)))
    if not (head_count or is_ruled):
        return False
    if silent:
        return True
    enders = state.md.block.ruler.getRules("blockquote")
    following = start + head_count + 1
    body = {} if head_count or _is_under_heads(first) else {start: first}  # by line
    while following < end and state.sCount[following] >= state.blkIndent and "|" in (line := line_of(state, following)):
        if line[0] != "|" and any(rule(state, following, end, True) for rule in enders):
            break
        is_divider = "---" in line and _is_under_heads(line) and len(_cells(line)) > 1
        if not is_divider:
            body[following] = line
        following += 1
    head_numbers = range(start, start + head_count)
    dashes = line_of(state, start + head_count) if head_count else ""
    width = re.search(r"\d+%", dashes)
    cells = _typed_cells([line_of(state, number) for number in head_numbers], list(body.values()), bool(width))
    rows = list(zip([*(head_numbers or [start]), *body], cells, strict=True))
    events: list[Event] = [Attach([Attribute("width", width[0], is_css=True)])] if width else []
    events.append(Table(rows, list(map(_alignment, _cells(dashes))), max(head_count, 1)))
    return push_events(state, start, following, events)


def _plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.enable("table")


DIALECT = Dialect(
    plugin=_plugin,
    leftovers=[
        Leftover("---", r"\| *:?-{3,}.{0,40}|(?<![-:]):?-{3,}+:? *\|", "a table", _HOW_TO_TYPE),
        Leftover("+", r"(?m)^\+(?:[-=:]{3,}+\+){2}", "a table", _HOW_TO_TYPE),
        Leftover(
            "-", r"(?m)^(?::-.*-:?|-.*-:)$", "the dashes under a table's heads", "Keep only - and : in that line."
        ),
        Leftover(
            "^",
            r"(?m)^\^\^?$",
            "a cell that is merged with the one above",
            "Put it under a cell of the same width, in a row that is not the first under the heads.",
        ),
    ],
)
