"""Splits a PDF's content stream into instructions, and keeps only those that draw.

pypdf would make an object of every number, which is too slow for a map. Here a whole path is passed over at once.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_REGULAR_CHARACTER = rb"[^\s\0()<>\[\]{}/%]"
_TOKEN = re.compile(
    rb"[\s\0]*+(?:(?P<path>(?:[-+.\d\s]*+(?:re|[mlcvyh])(?!" + _REGULAR_CHARACTER + rb"))++)|(?P<comment>%[^\r\n]*+)"
    rb"|(?P<name>/" + _REGULAR_CHARACTER + rb"*+)|(?P<string>\()"
    rb"|(?P<operand>[-+.\d\[\]][-+.\d\s\[\]]*+|<<|>>|<[\da-fA-F\s]*+>|true|false|null)"
    rb"|(?P<operator>" + _REGULAR_CHARACTER + rb"++|.|\Z))",
    re.DOTALL,
)
_IN_STRING = re.compile(rb"\\.|[()]", re.DOTALL)
_IMAGE_END = re.compile(rb"EI(?=\s[\s -~]{10}|[\s -~]{0,10}\Z)")
_PAINT_OPERATORS = frozenset(b"S s f F f* B B* b b*".split())
_SHOW_OPERATORS = frozenset(b"Tj TJ ' \" Do sh ID".split())
_STATE_OPERATORS = frozenset(
    b"w J j M d ri i gs cm m l c v y h re n W W* BT ET Tc Tw Tz TL Tf Tr Ts Td TD Tm T* d0 d1 "
    b"CS cs SC SCN sc scn G g RG rg K k".split()
)
_RESOURCE_KINDS = {
    b"Do": "/XObject", b"Tf": "/Font", b"gs": "/ExtGState", b"sh": "/Shading", b"scn": "/Pattern", b"SCN": "/Pattern",
    b"cs": "/ColorSpace", b"CS": "/ColorSpace", b"ID": "/ColorSpace",
}  # fmt: skip


class Instruction(NamedTuple):
    operator: bytes  # empty for a whole path
    names: list[bytes]  # among its operands
    code: bytes  # all of its source


def _string_end(data: bytes, start: int) -> int:
    depth = 0
    for match in _IN_STRING.finditer(data, start):
        depth += {b"(": 1, b")": -1}.get(match[0], 0)
        if not depth:
            return match.end()
    raise ValueError("a string has no end")


def parse_instructions(data: bytes, spend: Callable[[int], None]) -> Iterator[Instruction]:
    """Yields a content stream's instructions, and reports the work that they take to `spend`."""
    start = position = 0
    names: list[bytes] = []
    while position < len(data):
        token = _TOKEN.match(data, position)
        assert token
        kind, position = token.lastgroup, token.end()
        spend(1)
        if kind == "comment" and token.start() == start:
            start = position
        elif kind == "name":
            names.append(token["name"])
        elif kind == "string":
            position = _string_end(data, position - 1)
            spend((position - token.end()) // 4)
        elif kind in ("path", "operator"):
            operator = token["operator"] or b""
            if operator == b"ID":
                if not (end := _IMAGE_END.search(data, position)):
                    raise ValueError("an image has no end")
                position = end.end()
            if operator or kind == "path":
                yield Instruction(operator, names, data[start:position])
            start, names = position, []


def keep_drawing_code(
    content: Iterator[Instruction],
    use_resource: Callable[[str, bytes], bool],
    is_hidden: Callable[[bytes], bool],
    check_image: Callable[[bytes], None],
) -> bytes:
    """Returns the instructions' code with no marked content, nothing from hidden layers, and a `Q` for each `q`.

    `use_resource` is given each resource's kind and name, and says whether it is available to draw with.
    """
    kept: list[bytes] = []
    hidden_stack = [False]  # one for each level of marked content that is open
    save_depth, is_in_text = 0, False
    for operator, names, code in content:
        if operator in (b"BDC", b"BMC"):
            hidden_stack.append(hidden_stack[-1] or (len(names) == 2 and names[0] == b"/OC" and is_hidden(names[1])))
        elif operator == b"EMC" and len(hidden_stack) > 1:
            hidden_stack.pop()
        elif operator == b"q" or (operator == b"Q" and save_depth):
            save_depth += 1 if operator == b"q" else -1
            kept.append(operator)
        elif operator in _PAINT_OPERATORS:
            kept.append(b"n" if hidden_stack[-1] else operator)
        elif not operator or operator in _STATE_OPERATORS or (operator in _SHOW_OPERATORS and not hidden_stack[-1]):
            are_available = (
                [use_resource(_RESOURCE_KINDS[operator], name) for name in names] if operator in _RESOURCE_KINDS else []
            )
            if operator == b"ID":
                check_image(code)
                code = b"BI " + code
            if operator in (b"BT", b"ET"):
                is_in_text = operator == b"BT"
            if all(are_available) or operator not in (b"Do", b"sh", b"gs"):
                kept.append(code.lstrip())
    return b"\n".join([*kept, *([b"ET"] if is_in_text else []), *[b"Q"] * save_depth])
