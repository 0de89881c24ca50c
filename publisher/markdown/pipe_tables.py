"""Reads Markdown tables with bars between their cells. Unlike GitHub's, they keep every cell and need no heads."""

import re
from itertools import zip_longest

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from publisher.errors import quote
from publisher.markdown.attributes import Attribute
from publisher.markdown.dialect import Dialect, Leftover, line_of
from publisher.markdown.events import Attach, Event, Table, push_events
from publisher.markdown.notices import Notice

_DASHES = r":?[-–—]++(?: ?\d{1,3}% ?[-–—]*+)?:?"  # Homebrewery puts a column's width among them
_UNDER_HEADS = re.compile(rf"\|? *{_DASHES} *(?:[|+] *{_DASHES} *)*\|?")
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]{1,200}\]\]|\{\{[^{}]{1,500}\}\}|`[^`]{1,200}`|[^|])*+")
_HOW_TO_TYPE = "Type it with bars between its cells, and |---|---| under its heads."


def _cells(line: str) -> list[str]:
    cells, position = [], int(line.startswith("|"))
    while position < len(line):
        cell = _CELL.match(line, position)
        assert cell
        cells.append(cell[0].strip().replace("\\|", "|"))
        position = cell.end() + 1
    return cells


def _is_under_heads(line: str) -> bool:
    """Tells the dashes under a table's heads from a row of penalties such as `| -10% | -20% |`."""
    return "|" in line and bool(_UNDER_HEADS.fullmatch(line)) and not re.search(r"%(?! ?[-–—])", line)


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    """Joins two rows of heads into one. With `^`, Homebrewery says that a cell carries on the one above."""
    pairs = zip_longest(upper, lower, fillvalue="")
    return [
        "<br>".join(
            filter(None, [re.sub(r"^[-—]{2,} *|(?<![-—])[-—]{2,}$", "", top), bottom.removesuffix("^").strip()])
        )
        for top, bottom in pairs
    ]


def _alignment(dashes: str) -> str:
    if not dashes.endswith(":"):
        return ""
    return "centre" if dashes.startswith(":") else "right"


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if start + 1 >= end or "|" not in (first := line_of(state, start)) or state.sCount[start + 1] < state.blkIndent:
        return False
    second, rows = line_of(state, start + 1), [(start, _cells(first))]
    third = line_of(state, start + 2) if start + 2 < end and first[0] == second[:1] == "|" else ""
    events: list[Event] = []
    if _is_under_heads(third) and "--" in third and not any(map(_is_under_heads, (first, second))):
        if merged := re.search(r"([^|]*\w[^|]*)\|\|", first):
            message = f"The head {quote(merged[1].strip('-— '))} spans several columns, and prints over only the first."
            events.append(Notice(0, message, "Put it in each head, or in the table's caption.", "merged head"))
        rows, second, start = [(start, _stacked(_cells(first), _cells(second)))], third, start + 1
    if has_heads := _is_under_heads(second):
        following = start + 2
    elif all(line[:1] == line[-1:] == "|" and line.count("|") > 2 for line in (first, second)):
        following = start + 1
        rows = [(start, []), *([] if _is_under_heads(first) else rows)]
    else:
        return False
    if silent:
        return True
    enders = state.md.block.ruler.getRules("blockquote")
    while following < end and state.sCount[following] >= state.blkIndent and "|" in (line := line_of(state, following)):
        if line[0] != "|" and any(rule(state, following, end, True) for rule in enders):
            break
        if not (_is_under_heads(line) and "---" in line):
            rows.append((following, _cells(line)))
        following += 1
    events.append(Table(rows, list(map(_alignment, _cells(second))) if has_heads else []))
    if has_heads and (width := re.search(r"\d+%", second)):
        events.insert(0, Attach([Attribute("width", width[0], is_css=True)]))
    return push_events(state, rows[0][0], following, events)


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
            "Type the words of that cell again, or leave this one empty.",
        ),
    ],
)
