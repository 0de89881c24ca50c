"""Gathers what stands in one paragraph into a styled text."""

import re

from publisher.language import markup
from publisher.language.conventions import Conventions
from publisher.language.markdown.preparing import released
from publisher.language.masking import BRACKETED
from publisher.language.typography import UNSPACED, has_unspaced

_LINE_END, _CODE = "\x11", "\x1a"
_UNSPACED_LINE_END = rf"([{UNSPACED}][\x01-\x04]*){_LINE_END}(?=[\x01-\x04]*[{UNSPACED}])"
_LABEL = rf"{markup.BOLD}[^{_LINE_END}]*"
_LABELLED_LINES = re.compile(rf"{_LABEL}(?:{_LINE_END}{_LABEL})+")
_STAT = rf"{markup.BOLD}[^{markup.END_BOLD}{_LINE_END}]{{1,40}}(?::{markup.END_BOLD}|{markup.END_BOLD}:)"
_AFTER_A_STAT = re.compile(rf"(?<![^\n{_LINE_END}])({_STAT}[^\n{_LINE_END}]{{0,30}}){_LINE_END}(?![a-zß-ÿ])")
_NOT_MID_SENTENCE = rf"(?!{markup.BOLD}[a-zß-ÿ])"  # where a wrapped line happens to start with a bold term
_BEFORE_AN_ITEM = re.compile(rf"{_LINE_END}(?=\d+ ?[-–] ?\d+[.:)] |\(?[a-h][.)] |{_NOT_MID_SENTENCE}{_STAT})")
_ADDRESS = re.compile(r"(?<![\w/])https?://[^\s<>\"\x0e]*[^\s<>\"\x0e.,;:!?)\]'*_]")
_LONGEST_LABELLED_LINE = 160
_FURTHEST_CLOSED = 20  # open styles back, so that a flood of closers takes linear time


class Words:
    """Styles that are left open end with the paragraph, and closers that close nothing are passed over."""

    def __init__(self, conventions: Conventions) -> None:
        self.conventions = conventions
        self.pieces: list[str] = []
        self._open: list[tuple[str, str]] = []  # each one's name and closer
        self._as_typed: list[str] = []

    def add(self, text: str) -> None:
        if "://" in text and all(name != "a" for name, _ in self._open):
            text = _ADDRESS.sub(lambda address: markup.link(address[0], address[0]), text)
        self.pieces.append(text)

    def add_code(self, text: str) -> None:
        """Its quotes and dashes stay as they are."""
        self.pieces.append(_CODE)
        self._as_typed.append(text)

    def amend_picture(self, attributes: str) -> None:
        """The last one, whose attributes follow it."""
        for index in range(len(self.pieces) - 1, -1, -1):
            if self.pieces[index].startswith(markup.PICTURE):
                self.pieces[index] = f"{self.pieces[index][:-1]} {markup.address(attributes)}{markup.LINK_TEXT}"
                return

    def end_line(self) -> None:
        self.pieces.append(_LINE_END)

    def open(self, name: str, opener: str, closer: str) -> None:
        self.pieces.append(opener)
        self._open.append((name, closer))

    def close(self, name: str) -> None:
        for index in range(len(self._open) - 1, max(len(self._open) - _FURTHEST_CLOSED, 0) - 1, -1):
            if self._open[index][0] == name:
                self.pieces.append(self._open.pop(index)[1])
                return

    def finish(self) -> str:
        text = released("".join([*self.pieces, *(closer for _, closer in reversed(self._open))]))
        if _LINE_END in text or "\n" in text:
            text = _joined(text)
        text = re.sub("  +", " ", text) if "  " in text else text
        text = self.conventions.typeset(text.strip(" \n").replace(_CODE, BRACKETED))
        if self._as_typed:
            typed = iter(self._as_typed)
            text = re.sub(BRACKETED, lambda _: released(next(typed)), text)
        return text


def _joined(text: str) -> str:
    """Lines run on, unless they start with a bold label, as in a stat block, or with a range of rolls or a letter."""
    text = re.sub(f" *\n[ {_LINE_END}]*|[ {_LINE_END}]+\n *", "\n", text.strip(f" {_LINE_END}"))
    if _LABELLED_LINES.fullmatch(text) and max(map(len, text.split(_LINE_END)[:-1])) < _LONGEST_LABELLED_LINE:
        return text.replace(_LINE_END, "\n")
    text = _BEFORE_AN_ITEM.sub("\n", _AFTER_A_STAT.sub("\\1\n", text))
    return (re.sub(_UNSPACED_LINE_END, r"\1", text) if has_unspaced(text) else text).replace(_LINE_END, " ")
