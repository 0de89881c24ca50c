"""Says what is wrong with a line that YAML cannot read, and how it should be typed."""

import re
from typing import Any, NamedTuple

from publisher import limits
from publisher.errors import quote

_KEY = r"[\w-]+: +"
_ONE_LINE_ROW = re.compile(rf"(\s*(?:- +)?(?:{_KEY})?\{{\s*)({_KEY}.*?)(\s*\}}\s*)")
_LACKS_A_COLON = re.compile(r"\s*(-[^\s-]|(- +)?[\w-]+:[^\s/]|(- +)?[a-z_]+\s*$)")  # or the space after it
_LONGEST_MENDED = 2000  # characters in a line
_LINE_UP = "Line it up with its neighbours. Text that runs on from the line above is indented further than its key."


class Slip(NamedTuple):
    line: int  # from 0
    message: str
    cure: str
    mended: str = ""  # the line as it was surely meant, so that reading can go on


def in_quotes(text: str) -> str:
    return '"' + text.strip().replace("\\", "\\\\").replace('"', '\\"') + '"'


def needs_quotes(lines: list[str], index: int, column: int, message: str) -> Slip:
    """For the value that lies at this column."""
    line = lines[index] if len(lines[index]) < _LONGEST_MENDED else ""
    if row := _ONE_LINE_ROW.fullmatch(line):
        cells = re.compile(rf"({_KEY})(.*?)(?=, +{_KEY}|$)").finditer(line, row.start(2), row.end(2))
        parts = next((cell for cell in cells if column <= cell.end()), None)
    else:
        parts = re.compile(rf"((?:- +)?(?:{_KEY})?)(\S.*)").match(line, _indent(line))
    if not parts or not parts[1]:
        return Slip(index, message, "Put the text in quotes.")
    text = parts[2].strip()
    quoted = in_quotes(text[1:-1] if text[:1] + text[-1:] in ('""', "''", "“”") else text)
    mended = line[: parts.start(2)] + quoted + line[parts.end(2) :]
    return Slip(index, message, f"Put the text in quotes: {parts[1]}{quoted}", mended)


def diagnose(lines: list[str], error: Any) -> Slip:
    index, column = min(error.problem_mark.line, len(lines) - 1), error.problem_mark.column
    line, context = lines[index], error.context_mark
    opened = min(context.line, index) if context else index
    opener = lines[opened][context.column :][:1] if context else ""
    if "depth" in error.problem or "nest" in error.problem:
        return Slip(index, f"This is nested more than {limits.NESTING} deep.", "Flatten it.")
    if re.match(r" *[\t\xa0]", line):
        return Slip(index, "This line is indented with a tab or a no-break space.", "Indent with plain spaces.")
    for at in range(max(opened - 1, index - 200, 0), index + 1):
        if lines[at].startswith("```"):
            return Slip(at, "A line of backticks is not part of YAML.", "Delete it.", "#")
        if odd := re.match(r" *(- +)?([\w-]+:|-)\xa0", lines[at]):
            mended = f"{odd[0][:-1]} {lines[at][odd.end() :]}"
            return Slip(at, f"{quote(odd[0])} is followed by a no-break space.", "Retype it as a plain space.", mended)
    if "simple key" in (error.context or ""):
        return _without_colon(lines, opened)
    if opener and opener in "\"'[{" and (opened < index or "end of stream" in error.problem):
        cure = "Close it. If it is part of the text, put the whole text in double quotes."
        return Slip(opened, f"The {opener} opened on this line is never closed.", cure)
    if line[:column].strip() and not re.fullmatch(r"\s*(- )?[\w-]+", line[:column]):
        return _unreadable(lines, index, column)
    above = [at for at in range(index) if lines[at].strip()[:1] not in ("", "#")][-2:]
    if above and _LACKS_A_COLON.match(lines[above[-1]]) and line[:column].strip():
        return _without_colon(lines, above[-1])
    if len(above) == 2 and _indent(lines[above[0]]) > _indent(lines[above[1]]) < _indent(line):
        opens = re.search(r"(:|[|>][+-]?)\s*$|^\s*- ", lines[above[1]])
        index = index if opens else above[1]  # one line that sticks out to the left of both its neighbours
    return Slip(index, f"{quote(lines[index])} is not indented to fit the lines around it.", _LINE_UP)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _without_colon(lines: list[str], index: int) -> Slip:
    line = lines[index]
    if tight := re.match(r"\s*(-(?=[^\s-])|(- +)?[\w-]+:(?=\S))", line):
        mended = f"{tight[0]} {line[tight.end() :]}"
        mark = "colon" if tight[0].endswith(":") else "dash"
        message = f"The {mark} in {quote(line)} needs a space after it."
        return Slip(index, message, f"Write: {mended.strip()[:200]}", mended)
    cure = "Add the colon or the dash. If it is text that runs on from the line above, indent it further."
    return Slip(index, f"{quote(line)} is neither a `key: value` line nor a `- list item`.", cure)


def _unreadable(lines: list[str], index: int, column: int) -> Slip:
    line = lines[index]
    if line[column : column + 1] != ":":
        return needs_quotes(lines, index, column, f"{quote(line)} has a sign that means something to YAML.")
    if not re.search(r"(^|\s)-\s|:\s", line[:column]):
        cure = "If it is a key, line it up with its neighbours. If it is text, put a | after its key and start below."
        return Slip(index, f"The colon in {quote(line)} makes it a key, and no key can go here.", cure)
    slip = needs_quotes(lines, index, column, f"{quote(line)} has one colon too many for YAML.")
    if _ONE_LINE_ROW.fullmatch(line[:_LONGEST_MENDED]) and (
        key := re.search(r"[^\s:] ([a-z_]+)$", line[:column][-80:])
    ):
        return slip._replace(cure=f"Put a comma before {quote(key[1])} if it is a key. {slip.cure}", mended="")
    return slip
