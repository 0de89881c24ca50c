"""Goes through a content stream, and keeps only the operators that draw.

pypdf would make an object of every number, which is too slow for a map. Here a whole path is passed over at once.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_PLAIN = rb"[^\s\0()<>\[\]{}/%]"
_TOKEN = re.compile(
    rb"[\s\0]*+(?:(?P<path>(?:[-+.\d\s]*+(?:re|[mlcvyh])(?!" + _PLAIN + rb"))++)|(?P<comment>%[^\r\n]*+)"
    rb"|(?P<name>/" + _PLAIN + rb"*+)|(?P<string>\()"
    rb"|(?P<operand>[-+.\d\[\]][-+.\d\s\[\]]*+|<<|>>|<[\da-fA-F\s]*+>|true|false|null)"
    rb"|(?P<operator>" + _PLAIN + rb"++|.|\Z))",
    re.DOTALL,
)
_IN_STRING = re.compile(rb"\\.|[()]", re.DOTALL)
_IMAGE_END = re.compile(rb"EI(?=\s[\s -~]{10}|[\s -~]{0,10}\Z)")
_PAINTS = frozenset(b"S s f F f* B B* b b*".split())
_SHOWS = frozenset(b"Tj TJ ' \" Do sh ID".split())
_SETS = frozenset(
    b"w J j M d ri i gs cm m l c v y h re n W W* BT ET Tc Tw Tz TL Tf Tr Ts Td TD Tm T* d0 d1 "
    b"CS cs SC SCN sc scn G g RG rg K k".split()
)
_RESOURCES = {
    b"Do": "/XObject", b"Tf": "/Font", b"gs": "/ExtGState", b"sh": "/Shading", b"scn": "/Pattern", b"SCN": "/Pattern",
    b"cs": "/ColorSpace", b"CS": "/ColorSpace", b"ID": "/ColorSpace",
}  # fmt: skip


class Instruction(NamedTuple):
    operator: bytes  # empty for a whole path
    names: list[bytes]
    code: bytes


def _string_end(data: bytes, start: int) -> int:
    depth = 0
    for found in _IN_STRING.finditer(data, start):
        depth += {b"(": 1, b")": -1}.get(found[0], 0)
        if not depth:
            return found.end()
    raise ValueError("a string has no end")


def instructions(data: bytes, spend: Callable[[int], None]) -> Iterator[Instruction]:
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


def cleaned(
    found: Iterator[Instruction],
    use: Callable[[str, bytes], bool],
    is_hidden: Callable[[bytes], bool],
    check_image: Callable[[bytes], None],
) -> bytes:
    """With no marked content, nothing from hidden layers, and a `Q` for each `q`.

    `use` is told of each resource by its kind and name, and says whether it is there to be drawn with.
    """
    kept: list[bytes] = []
    hidden = [False]  # for each mark that is open
    saved, is_in_text = 0, False
    for operator, names, code in found:
        if operator in (b"BDC", b"BMC"):
            hidden.append(hidden[-1] or (len(names) == 2 and names[0] == b"/OC" and is_hidden(names[1])))
        elif operator == b"EMC" and len(hidden) > 1:
            hidden.pop()
        elif operator == b"q" or (operator == b"Q" and saved):
            saved += 1 if operator == b"q" else -1
            kept.append(operator)
        elif operator in _PAINTS:
            kept.append(b"n" if hidden[-1] else operator)
        elif not operator or operator in _SETS or (operator in _SHOWS and not hidden[-1]):
            are_there = [use(_RESOURCES[operator], name) for name in names] if operator in _RESOURCES else []
            if operator == b"ID":
                check_image(code)
                code = b"BI " + code
            if operator in (b"BT", b"ET"):
                is_in_text = operator == b"BT"
            if all(are_there) or operator not in (b"Do", b"sh", b"gs"):
                kept.append(code.lstrip())
    return b"\n".join([*kept, *([b"ET"] if is_in_text else []), *[b"Q"] * saved])
