"""Gathers what stands in one paragraph into a styled text."""

import re

from publisher.language import markup
from publisher.language.conventions import Conventions
from publisher.language.markdown.events import Style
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
_STYLE_MARKS: dict[Style, tuple[str, str]] = {
    "bold": (markup.BOLD, markup.END_BOLD),
    "italic": (markup.ITALIC, markup.END_ITALIC),
    "struck": (markup.STRUCK, markup.END_STRUCK),
    "underlined": (markup.UNDERLINED, markup.END_UNDERLINED),
    "raised": (markup.RAISED, markup.END_RAISED),
    "lowered": (markup.LOWERED, markup.END_LOWERED),
    "quoted": ('"', '"'),
}


class ParagraphBuilder:
    """Styles that are left open end with the paragraph, and closers that close nothing are passed over."""

    def __init__(self, conventions: Conventions) -> None:
        self.conventions = conventions
        self.breaks_at_line_end = False
        self._pieces: list[str] = []
        self._open: list[tuple[str, str]] = []  # each one's name and closer
        self._as_typed: list[str] = []

    def add(self, text: str) -> None:
        if "://" in text and all(name != "link" for name, _ in self._open[-_FURTHEST_CLOSED:]):
            text = _ADDRESS.sub(lambda address: markup.link(address[0], address[0]), text)
        self._pieces.append(text)

    def add_code(self, text: str) -> None:
        """Adds text whose quotes and dashes stay as they are."""
        self._pieces.append(_CODE)
        self._as_typed.append(text)

    def end_line(self) -> None:
        self._pieces.append("\n" if self.breaks_at_line_end else _LINE_END)
        self.breaks_at_line_end = False

    def start_style(self, name: str, style: Style) -> None:
        opener, closer = _STYLE_MARKS[style]
        self._pieces.append(opener)
        self._open.append((name, closer))

    def start_link(self, name: str, target: str) -> None:
        self._pieces.append(f"{markup.LINK}{target}{markup.LINK_TEXT}")
        self._open.append((name, markup.END_LINK))

    def end(self, name: str) -> bool:
        """Ends the last style or link of this name, and says whether there was one."""
        for index in range(len(self._open) - 1, max(len(self._open) - _FURTHEST_CLOSED, 0) - 1, -1):
            if self._open[index][0] == name:
                self._pieces.append(self._open.pop(index)[1])
                return True
        return False

    def finish(self) -> str:
        text = "".join([*self._pieces, *(closer for _, closer in reversed(self._open))])
        if _LINE_END in text or "\n" in text:
            text = _joined(text)
        text = re.sub("  +", " ", text) if "  " in text else text
        text = self.conventions.typeset(text.strip(" \n").replace(_CODE, BRACKETED))
        if self._as_typed:
            typed = iter(self._as_typed)
            text = re.sub(BRACKETED, lambda _: next(typed), text)
        return text


def _joined(text: str) -> str:
    """Lines run on, unless they start with a bold label, as in a stat block, or with a range of rolls or a letter."""
    text = re.sub(f" *\n[ {_LINE_END}]*|[ {_LINE_END}]+\n *", "\n", text.strip(f" {_LINE_END}"))
    if _LABELLED_LINES.fullmatch(text) and max(map(len, text.split(_LINE_END)[:-1])) < _LONGEST_LABELLED_LINE:
        return text.replace(_LINE_END, "\n")
    text = _BEFORE_AN_ITEM.sub("\n", _AFTER_A_STAT.sub("\\1\n", text))
    return (re.sub(_UNSPACED_LINE_END, r"\1", text) if has_unspaced(text) else text).replace(_LINE_END, " ")
