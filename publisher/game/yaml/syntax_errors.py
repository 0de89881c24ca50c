"""Explains a YAML syntax error in an author's terms, and shows how the line should be typed."""

import re
from typing import Any, NamedTuple

from publisher import limits
from publisher.errors import quote

_KEY = r"[\w-]+: +"
_ONE_LINE_ROW = re.compile(rf"(\s*(?:- +)?(?:{_KEY})?\{{\s*)({_KEY}.*?)(\s*\}}\s*)")
_LACKS_A_COLON = re.compile(r"\s*(-[^\s-]|(- +)?[\w-]+:[^\s/]|(- +)?[a-z_]+\s*$)")  # or the space after it
_LONGEST_MENDED_LINE = 2000  # characters in a line
_HOW_TO_INDENT = (
    "Line it up with its neighbours. Text that runs on from the line above is indented further than its key."
)


class SyntaxMistake(NamedTuple):
    line_index: int  # from 0
    message: str
    cure: str
    mended_line: str = ""  # the line as it was surely meant, so that reading can go on


def in_quotes(text: str) -> str:
    """Returns a text as YAML in double quotes."""
    return '"' + text.strip().replace("\\", "\\\\").replace('"', '\\"') + '"'


def needs_quotes(lines: list[str], index: int, column: int, message: str) -> SyntaxMistake:
    """Returns the mistake of the value at this column lacking its quotes, with the line mended if that is possible."""
    line = lines[index] if len(lines[index]) < _LONGEST_MENDED_LINE else ""
    if row := _ONE_LINE_ROW.fullmatch(line):
        cells = re.compile(rf"({_KEY})(.*?)(?=, +{_KEY}|$)").finditer(line, row.start(2), row.end(2))
        key_and_value = next((cell for cell in cells if column <= cell.end()), None)
    else:
        key_and_value = re.compile(rf"((?:- +)?(?:{_KEY})?)(\S.*)").match(line, _indent(line))
    if not key_and_value or not key_and_value[1]:
        return SyntaxMistake(index, message, "Put the text in quotes.")
    text = key_and_value[2].strip()
    quoted = in_quotes(text[1:-1] if text[:1] + text[-1:] in ('""', "''", "“”") else text)
    mended = line[: key_and_value.start(2)] + quoted + line[key_and_value.end(2) :]
    return SyntaxMistake(index, message, f"Put the text in quotes: {key_and_value[1]}{quoted}", mended)


def diagnose(lines: list[str], error: Any) -> SyntaxMistake:
    """Returns the likeliest mistake behind one of PyYAML's errors, which may be on an earlier line."""
    index, column = min(error.problem_mark.line, len(lines) - 1), error.problem_mark.column
    line, context = lines[index], error.context_mark
    context_index = min(context.line, index) if context else index
    opener = lines[context_index][context.column :][:1] if context else ""
    if "depth" in error.problem or "nest" in error.problem:
        return SyntaxMistake(index, f"This is nested more than {limits.NESTING} deep.", "Flatten it.")
    if re.match(r" *[\t\xa0]", line):
        message = "This line is indented with a tab or a no-break space."
        return SyntaxMistake(index, message, "Indent with plain spaces.")
    for earlier in range(max(context_index - 1, index - 200, 0), index + 1):
        if lines[earlier].startswith("```"):
            return SyntaxMistake(earlier, "A line of backticks is not part of YAML.", "Delete it.", "#")
        if odd_space := re.match(r" *(- +)?([\w-]+:|-)\xa0", lines[earlier]):
            mended = f"{odd_space[0][:-1]} {lines[earlier][odd_space.end() :]}"
            message = f"{quote(odd_space[0])} is followed by a no-break space."
            return SyntaxMistake(earlier, message, "Retype it as a plain space.", mended)
    if "simple key" in (error.context or ""):
        return _without_colon(lines, context_index)
    if opener and opener in "\"'[{" and (context_index < index or "end of stream" in error.problem):
        cure = "Close it. If it is part of the text, put the whole text in double quotes."
        return SyntaxMistake(context_index, f"The {opener} opened on this line is never closed.", cure)
    if line[:column].strip() and not re.fullmatch(r"\s*(- )?[\w-]+", line[:column]):
        return _stray_sign(lines, index, column)
    above = [earlier for earlier in range(index) if lines[earlier].strip()[:1] not in ("", "#")][-2:]
    if above and _LACKS_A_COLON.match(lines[above[-1]]) and line[:column].strip():
        return _without_colon(lines, above[-1])
    if len(above) == 2 and _indent(lines[above[0]]) > _indent(lines[above[1]]) < _indent(line):
        opens_a_block = re.search(r"(:|[|>][+-]?)\s*$|^\s*- ", lines[above[1]])
        index = index if opens_a_block else above[1]  # one line that sticks out to the left of both its neighbours
    return SyntaxMistake(index, f"{quote(lines[index])} is not indented to fit the lines around it.", _HOW_TO_INDENT)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def _without_colon(lines: list[str], index: int) -> SyntaxMistake:
    """Returns the mistake of a line that has no colon or dash, or no space after it."""
    line = lines[index]
    if no_space := re.match(r"\s*(-(?=[^\s-])|(- +)?[\w-]+:(?=\S))", line):
        mended = f"{no_space[0]} {line[no_space.end() :]}"
        mark = "colon" if no_space[0].endswith(":") else "dash"
        message = f"The {mark} in {quote(line)} needs a space after it."
        return SyntaxMistake(index, message, f"Write: {mended.strip()[:200]}", mended)
    cure = "Add the colon or the dash. If it is text that runs on from the line above, indent it further."
    return SyntaxMistake(index, f"{quote(line)} is neither a `key: value` line nor a `- list item`.", cure)


def _stray_sign(lines: list[str], index: int, column: int) -> SyntaxMistake:
    """Returns the mistake of a sign in the middle of a line that means something to YAML."""
    line = lines[index]
    if line[column : column + 1] != ":":
        return needs_quotes(lines, index, column, f"{quote(line)} has a sign that means something to YAML.")
    if not re.search(r"(^|\s)-\s|:\s", line[:column]):
        cure = "If it is a key, line it up with its neighbours. If it is text, put a | after its key and start below."
        return SyntaxMistake(index, f"The colon in {quote(line)} makes it a key, and no key can go here.", cure)
    mistake = needs_quotes(lines, index, column, f"{quote(line)} has one colon too many for YAML.")
    key = re.search(r"[^\s:] ([a-z_]+)$", line[:column][-80:])
    if key and _ONE_LINE_ROW.fullmatch(line[:_LONGEST_MENDED_LINE]):
        cure = f"Put a comma before {quote(key[1])} if it is a key. {mistake.cure}"
        return mistake._replace(cure=cure, mended_line="")
    return mistake
