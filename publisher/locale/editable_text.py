"""Edits several strings as though they were one, so that quotes and capitals work across a word in bold."""

import re
from bisect import bisect
from collections.abc import Callable, Iterable
from itertools import accumulate

# What the rules see in place of a part that must not change, so that its neighbours know what they are next to.
VALUE = "\ufffc"  # a web address, or a value that is filled in later
LITERAL = "\ufffd"  # code, or anything between angle brackets

Edit = tuple[int, int, str]  # a start, an end, and the text that replaces what lies between them

_ADDRESS = r'https?://[^\s"«»]+'


class EditableText:
    """A sequence of strings whose `text` is all of them joined. An edit goes back into the string where it falls."""

    def __init__(self) -> None:
        self._pieces: list[str] = []  # as the rules see them
        self._string_indices: list[int] = []  # for each piece, the string that it is part of, or −1 for none
        self._protected: dict[int, str] = {}  # the real text of each piece that the rules see a stand-in for
        self._string_count = 0

    def add(self, string: str) -> None:
        """Adds a string that may be edited."""
        self._pieces.append(string)
        self._string_indices.append(self._string_count)
        self._string_count += 1

    def add_fixed(self, stand_in: str) -> None:
        """Adds something between the strings, which the rules see and cannot change."""
        self._protected[len(self._pieces)] = ""
        self._pieces.append(stand_in)
        self._string_indices.append(-1)

    def protect_addresses(self, *, angle_brackets: bool = False) -> None:
        """Keeps web addresses as they are, and if asked, all that stands between angle brackets."""
        if "://" not in (text := self.text) and not (angle_brackets and "<" in text):
            return
        pattern = f"(<[^<>]*>|{_ADDRESS})" if angle_brackets else f"({_ADDRESS})"
        pieces, string_indices, protected = self._pieces, self._string_indices, self._protected
        self._pieces, self._string_indices, self._protected = [], [], {}
        for index, (piece, string_index) in enumerate(zip(pieces, string_indices, strict=True)):
            for position, part in enumerate(re.split(pattern, piece)):
                is_match = position % 2 == 1
                if is_match or index in protected:
                    self._protected[len(self._pieces)] = protected.get(index, part)
                self._pieces.append((LITERAL if part[0] == "<" else VALUE) if is_match else part)
                self._string_indices.append(string_index)

    def unprotect_brackets(self) -> None:
        """Lets what stands between angle brackets be edited again."""
        for index in [index for index, original in self._protected.items() if original.startswith("<")]:
            self._pieces[index] = self._protected.pop(index)

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    def strings(self) -> list[str]:
        """Returns the strings that were added, as they now are."""
        strings: list[list[str]] = [[] for _ in range(self._string_count)]
        for index, (piece, string_index) in enumerate(zip(self._pieces, self._string_indices, strict=True)):
            if string_index >= 0:
                strings[string_index].append(self._protected.get(index, piece))
        return list(map("".join, strings))

    def change_each(self, change: Callable[[str], str]) -> None:
        """Changes each string by itself."""
        self._pieces = [
            piece if index in self._protected else change(piece) for index, piece in enumerate(self._pieces)
        ]

    def sub(self, pattern: str, replacement: Callable[[re.Match[str]], str] | str) -> None:
        """Works like `re.sub` on the whole text. A replacement that is a string is taken as it is."""
        matches = re.finditer(pattern, self.text)
        self.replace(
            (match.start(), match.end(), replacement if isinstance(replacement, str) else replacement(match))
            for match in matches
        )

    def replace(self, edits: Iterable[Edit]) -> None:
        """Applies edits, which must be in order and must not overlap.

        New text goes into the string that held the first character, other than a space, that it replaces.
        """
        text, starts = self.text, [0, *accumulate(map(len, self._pieces))]
        by_piece: dict[int, list[Edit]] = {}
        for start, end, new in edits:
            receiver = bisect(starts, min(end - 1, end - len(text[start:end].lstrip()))) - 1
            for index in range(bisect(starts, start) - 1, bisect(starts, end - 1)):
                edit = max(start - starts[index], 0), end - starts[index], new if index == receiver else ""
                by_piece.setdefault(index, []).append(edit)
        for index in by_piece.keys() - self._protected.keys():
            piece, position, parts = self._pieces[index], 0, []
            for start, end, new in by_piece[index]:
                parts += [piece[position:start], new]
                position = end
            self._pieces[index] = "".join([*parts, piece[position:]])


def edited(string: str, change: Callable[[EditableText], None]) -> str:
    """Returns a single string after `change` has edited it."""
    editable = EditableText()
    editable.add(string)
    change(editable)
    return editable.strings()[0]
