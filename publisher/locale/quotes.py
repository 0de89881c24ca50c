"""Decides what each straight quote is: an opening mark, a closing one or an apostrophe."""

import re
from typing import TYPE_CHECKING

from publisher.locale.editable_text import LITERAL, VALUE, Edit

if TYPE_CHECKING:
    from publisher.locale.conventions import Conventions

_APOSTROPHE = "’"
_INCHES = "”"
_BEFORE_OPENING = "([—–/¿¡"
_AFTER_CLOSING = ",;:!?)]"
_ELIDED = re.compile(r"(?P<word>[^\W\d_]*)(?P<quote>'(?!\w)(?P<more> \w)?)?")
_DECADE = re.compile(r"\d\ds")
_YEAR = re.compile(r"\d\d\b")


def curled_quotes(text: str, conventions: "Conventions") -> list[Edit]:
    """Returns the edit for each straight quote. Each line stands alone, so an open quotation cannot upset the next."""
    marks = [mark for line in text.split("\n") for mark in _LineOfQuotes(line, conventions).marks()]
    return [(*quote.span(), mark) for quote, mark in zip(re.finditer("['\"]", text), marks, strict=True)]


def _is_word(character: str) -> bool:
    return character.isalnum() or character in (VALUE, LITERAL)


def _is_cjk(character: str) -> bool:
    """Tells whether a character is Chinese or Japanese, which leave no space before a quotation."""
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"


class _LineOfQuotes:
    """The state of a pass along one line, which chooses the mark for each straight quote in it."""

    def __init__(self, text: str, conventions: "Conventions") -> None:
        self.text, self.conventions = f" {text} ", conventions
        # English marks are set just as they were typed. Others stand out too much to risk on a quote with no partner.
        self.is_as_typed = conventions.quotes + conventions.inner_quotes == "“”‘’"
        self.curled: dict[int, str] = {}  # the mark chosen for each straight quote, by its position
        self.awaited_closers: list[str] = []  # the closing mark of each open double quote
        self.open_singles: list[int] = []  # where each open single quote is
        self.last_opening = -1  # the position of the latest opening mark
        self.doubtful_closer: int | None = None  # a closing quote that may yet prove to be an apostrophe

    def marks(self) -> list[str]:
        """Returns the mark for each straight quote, in order."""
        opening, closing = self.conventions.quotes[0], self.conventions.quotes[1]
        curly_marks = re.escape(self.conventions.quotes + self.conventions.inner_quotes[0])
        for match in re.finditer(f"['\"{curly_marks}]", self.text):
            position = match.start()
            if match[0] == '"':
                self.curled[position] = self._curl_double(position)
            elif match[0] == "'":
                self.curled[position] = self._curl_single(position)
            elif match[0] == closing:
                del self.awaited_closers[-1:]
            elif match[0] != _APOSTROPHE:
                self.last_opening = position
                if match[0] == opening:
                    self.awaited_closers.append(closing)
        for position in self.open_singles:
            if not self.is_as_typed or _YEAR.match(self.text, position + 1):
                self.curled[position] = _APOSTROPHE
        return list(self.curled.values())

    def _opens(self, position: int, is_inside: bool) -> bool:
        """Tells whether a quote opens a quotation, given whether one of its kind is open already."""
        before, after = self.text[position - 1], self.text[position + 1]
        if before.isspace() or before in _BEFORE_OPENING or self.last_opening == position - 1:
            # "Wait—" ends where a quotation could start.
            is_at_end = after.isspace() or after in _AFTER_CLOSING or self.text[position + 1 : position + 3] == ". "
            return not (is_inside and is_at_end)
        return not is_inside and _is_cjk(before) and _is_word(after)

    def _curl_double(self, position: int) -> str:
        before, after = self.text[position - 1], self.text[position + 1]
        is_inside = bool(self.awaited_closers)
        follows_elision = before in "'’" and self.curled.get(position - 1, before) == _APOSTROPHE  # l'"épée"
        starts_word = _is_word(after) and not before.isalnum() and (follows_elision or not is_inside)
        if starts_word or self._opens(position, is_inside):
            pair = self.conventions.inner_quotes if is_inside and not self.is_as_typed else self.conventions.quotes
            self.awaited_closers.append(pair[1])
            self.last_opening = position
            return pair[0]
        if is_inside:
            return self.awaited_closers.pop()
        return _INCHES if before.isdigit() else self.conventions.quotes[1]

    def _curl_single(self, position: int) -> str:
        before, after = self.text[position - 1], self.text[position + 1]
        is_possessive = re.match(r"s\b", self.text[position + 1 : position + 3])
        follows_tag = before == LITERAL and _is_word(after) and not is_possessive
        if follows_tag or self._opens(position, bool(self.open_singles)):
            if self._is_elision(position):
                return _APOSTROPHE
            self.open_singles.append(position)
            self.last_opening, self.doubtful_closer = position, None
            return self.conventions.inner_quotes[0]
        if _is_word(before) and (_is_word(after) or self._is_before_quotation(position)) and not _is_cjk(before):
            return _APOSTROPHE
        may_end_word = self.text.endswith(self.conventions.apostrophe_after, 0, position)
        if self.open_singles:
            self.open_singles.pop()
            self.doubtful_closer = position if may_end_word else None
        elif self.doubtful_closer is not None and not may_end_word:  # 'Hans' Schwert'
            self.curled[self.doubtful_closer], self.doubtful_closer = _APOSTROPHE, None
        else:
            return _APOSTROPHE
        return self.conventions.inner_quotes[1]

    def _is_before_quotation(self, position: int) -> bool:
        return self.text[position + 1] == '"' and _is_word(self.text[position + 2])

    def _is_elision(self, position: int) -> bool:
        """Tells whether a quote before a word stands for missing letters, as in ’tis and the ’80s."""
        match = _ELIDED.match(self.text, position + 1)
        assert match
        word = match["word"].lower()
        if match["more"] and f"{word}'" in self.conventions.elisions:  # rock 'n' roll
            return True
        is_quoted_alone = match["quote"] and not self.open_singles  # the word 'em'
        is_decade = bool(_DECADE.match(self.text, position + 1))
        return is_decade or (word in self.conventions.elisions and not is_quoted_alone)
