"""Collects the words and styles of one Markdown paragraph, and builds its inline tree."""

import re
from itertools import groupby, takewhile
from typing import NamedTuple

from publisher.locale.conventions import Conventions
from publisher.markdown.line_breaks import Line, join_lines
from publisher.richtext.editing import set_punctuation
from publisher.richtext.inline import join, parts_of, strip, wrap
from publisher.richtext.slots import with_slots
from publisher.richtext.tree import Code, Container, Image, Inline, Link, Node, Styled

_ADDRESS = re.compile(r"((?<![\w/])https?://[^\s<>\"\ufdd0]*[^\s<>\"\ufdd0.,;:!?)\]'*_])")
_MOST_OPEN = 20  # containers within one another; further ones change nothing


class _Piece(NamedTuple):
    content: str | Node
    containers: tuple[Container, ...]  # that it is in, the outermost first


class ParagraphBuilder:
    """Builds one paragraph. Styles and links may close in any order, and those left open end with the paragraph."""

    def __init__(self, conventions: Conventions) -> None:
        self.conventions = conventions
        self.breaks_at_line_end = False
        self._pieces: list[_Piece] = []
        self._line_ends: list[tuple[int, bool]] = []  # the piece that each is, and whether it was asked for
        self._names: list[str] = []
        self._open: tuple[Container, ...] = ()

    def add(self, text: str) -> None:
        """Adds words. A web address among them becomes a link."""
        if "://" not in text or any(isinstance(container, Link | Image) for container in self._open):
            self._pieces += [_Piece(part, self._open) for part in parts_of(with_slots(text))]
            return
        for index, piece in enumerate(_ADDRESS.split(text)):
            parts = [Link((piece,), piece)] if index % 2 else parts_of(with_slots(piece))
            self._pieces += [_Piece(part, self._open) for part in parts]

    def add_code(self, text: str) -> None:
        """Adds inline code to the paragraph. Its quotes and dashes will print as typed."""
        for part in parts_of(with_slots(text)):
            self.add_node(Code(part) if isinstance(part, str) else part)

    def add_node(self, node: Node) -> None:
        self._pieces.append(_Piece(node, self._open))

    def end_line(self, is_a_break: bool = False) -> None:
        """Ends a typed line. Unless it `is_a_break`, the next may run on."""
        self._line_ends.append((len(self._pieces), is_a_break or self.breaks_at_line_end))
        self._pieces.append(_Piece("", self._open))
        self.breaks_at_line_end = False

    def start(self, name: str, container: Container) -> None:
        """Puts what follows in an empty container, until `end` is called with the same name."""
        if len(self._open) == _MOST_OPEN:
            self.end(self._names[-1])
        self._names.append(name)
        self._open += (container,)
        self._pieces.append(_Piece("", self._open))  # so that a link with no words is kept

    def end(self, name: str) -> bool:
        """Ends the last container of this name, and says whether there was one."""
        for index in range(len(self._names) - 1, -1, -1):
            if self._names[index] == name:
                del self._names[index]
                self._open = self._open[:index] + self._open[index + 1 :]
                return True
        return False

    def finish(self) -> Inline:
        """Returns the paragraph, with its lines joined and its punctuation set."""
        if self._line_ends:
            self._join_lines()
        return set_punctuation(strip(_nested(_with_single_spaces(self._pieces), 0)), self.conventions)

    def _join_lines(self) -> None:
        starts = [0, *(index + 1 for index, _ in self._line_ends)]
        ends = [*self._line_ends, (len(self._pieces), False)]
        lines = [
            _line(self._pieces[start:end], bool(start) and _is_bold(self._pieces[start - 1]), is_a_break)
            for start, (end, is_a_break) in zip(starts, ends, strict=True)
        ]
        for (index, _), between in zip(self._line_ends, join_lines(lines), strict=True):
            self._pieces[index] = self._pieces[index]._replace(content=between)


def _is_bold(piece: _Piece) -> bool:
    return any(isinstance(container, Styled) and container.style == "bold" for container in piece.containers)


def _line(pieces: list[_Piece], continues_bold: bool, ends_in_a_break: bool) -> Line:
    pieces = [piece for piece in pieces if piece.content != ""]
    words = [content if isinstance(content, str) else content.words() or "…" for content, _ in pieces]
    label_end = 0 if continues_bold else len(list(takewhile(_is_bold, pieces)))
    return Line("".join(words[:label_end]), "".join(words[label_end:]), ends_in_a_break)


def _with_single_spaces(pieces: list[_Piece]) -> list[_Piece]:
    """Leaves one space where there were several, and none beside a line break."""
    kept: list[_Piece] = []
    last = -1  # the last piece that had anything in it
    for content, containers in pieces:
        before = kept[last].content if last >= 0 else ""
        if isinstance(content, str):
            content = re.sub("  +", " ", content) if "  " in content else content
            if isinstance(before, str) and before.endswith((" ", "\n")):
                content = content.lstrip(" ")
                if content == "\n":
                    kept[last] = kept[last]._replace(content=before.rstrip(" "))
        if content != "" or (containers and not isinstance(containers[-1], Styled)):  # a link may get words later
            last = len(kept)
        kept.append(_Piece(content, containers))
    return kept


def _nested(pieces: list[_Piece], depth: int) -> Inline:
    """Builds the tree from pieces that share their first `depth` containers."""
    parts: list[Inline | Node] = []
    for key, group in groupby(pieces, lambda piece: id(piece.containers[depth]) if piece.containers[depth:] else None):
        run = list(group)
        if key is None:
            parts += [piece.content for piece in run]
        else:
            parts.append(wrap(run[0].containers[depth], _nested(run, depth + 1)))
    return join(*parts)
