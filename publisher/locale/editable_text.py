"""Several strings that are edited as one text, such as those of a sentence with a word in bold."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable
from itertools import accumulate

# What the rules see in place of a part that must not change, so that its neighbours know what they are next to.
VALUE = "\ufffc"  # a web address, or a value that is filled in later
LITERAL = "\ufffd"  # code, or anything between angle brackets

_ADDRESS = r'https?://[^\s"«»]+'


class EditableText:
    """Its `text` is all the strings joined. An edit goes back into the string that it was found in."""

    def __init__(self, string: str | None = None) -> None:
        self._pieces: list[str] = []  # as the rules see them
        self._owners: list[int] = []  # for each piece, the string that it is part of
        self._fixed: dict[int, str] = {}  # by piece, what it really says
        self._count = 0
        if string is not None:
            self.add(string)

    def add(self, string: str) -> None:
        """Adds a string that may be edited."""
        self._pieces.append(string)
        self._owners.append(self._count)
        self._count += 1

    def add_fixed(self, stand_in: str) -> None:
        """Adds something between the strings, which the rules see and cannot change."""
        self._fixed[len(self._pieces)] = ""
        self._pieces.append(stand_in)
        self._owners.append(-1)

    def protect(self, *, angle_brackets: bool = False) -> None:
        """Keeps web addresses as they are, and if asked, all that stands between angle brackets."""
        if "://" not in (text := self.text) and not (angle_brackets and "<" in text):
            return
        pattern = f"(<[^<>]*>|{_ADDRESS})" if angle_brackets else f"({_ADDRESS})"
        pieces, owners, fixed = self._pieces, self._owners, self._fixed
        self._pieces, self._owners, self._fixed = [], [], {}
        for index, (piece, owner) in enumerate(zip(pieces, owners, strict=True)):
            for position, part in enumerate(re.split(pattern, piece)):
                if position % 2 or index in fixed:
                    self._fixed[len(self._pieces)] = fixed.get(index, part)
                self._pieces.append((LITERAL if part[0] == "<" else VALUE) if position % 2 else part)
                self._owners.append(owner)

    def unprotect_brackets(self) -> None:
        """Lets what stands between angle brackets be edited again."""
        for index in [index for index, original in self._fixed.items() if original.startswith("<")]:
            self._pieces[index] = self._fixed.pop(index)

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def strings(self) -> list[str]:
        """Returns the strings that were added, as they now are."""
        strings: list[list[str]] = [[] for _ in range(self._count)]
        for index, (piece, owner) in enumerate(zip(self._pieces, self._owners, strict=True)):
            if owner >= 0:
                strings[owner].append(self._fixed.get(index, piece))
        return list(map("".join, strings))

    def change_each(self, change: Callable[[str], str]) -> None:
        """Changes each string by itself."""
        self._pieces = [piece if index in self._fixed else change(piece) for index, piece in enumerate(self._pieces)]

    def sub(self, pattern: str, replacement: Callable[[re.Match[str]], str] | str) -> None:
        """Works like `re.sub` on the whole text. A replacement that is a string is taken as it is."""
        found = re.finditer(pattern, self.text)
        self.replace(
            (match.start(), match.end(), replacement if isinstance(replacement, str) else replacement(match))
            for match in found
        )

    def replace(self, edits: Iterable[tuple[int, int, str]]) -> None:
        """Applies edits, each a start, an end and new text, in order and not overlapping.

        New text goes into the string that held the first character, other than a space, that it replaces.
        """
        text, starts = self.text, [0, *accumulate(map(len, self._pieces))]
        by_piece: dict[int, list[tuple[int, int, str]]] = {}
        for start, end, new in edits:
            home = bisect(starts, min(end - 1, end - len(text[start:end].lstrip()))) - 1
            for index in range(bisect(starts, start) - 1, bisect(starts, end - 1)):
                edit = max(start - starts[index], 0), end - starts[index], new if index == home else ""
                by_piece.setdefault(index, []).append(edit)
        for index in by_piece.keys() - self._fixed.keys():
            piece, position, parts = self._pieces[index], 0, []
            for start, end, new in by_piece[index]:
                parts += [piece[position:start], new]
                position = end
            self._pieces[index] = "".join([*parts, piece[position:]])


def edited(string: str, change: Callable[[EditableText], None]) -> str:
    """Returns one string after a change."""
    editable = EditableText(string)
    change(editable)
    return editable.strings()[0]
