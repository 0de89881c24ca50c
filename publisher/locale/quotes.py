"""Decides what each straight quote is: an opening mark, a closing one or an apostrophe."""

import re
from typing import TYPE_CHECKING

from publisher.locale.editable_text import LITERAL, VALUE

if TYPE_CHECKING:
    from publisher.locale.conventions import Conventions

_APOSTROPHE = "’"
_INCHES = "”"
_BEFORE_OPENING = "([—–/¿¡"
_AFTER_CLOSING = ",;:!?)]"
_ELIDED = re.compile(r"(?P<word>[^\W\d_]*)(?P<quote>'(?!\w)(?P<more> \w)?)?")
_DECADE = re.compile(r"\d\ds")
_YEAR = re.compile(r"\d\d\b")


def curled_quotes(text: str, language: "Conventions") -> list[tuple[int, int, str]]:
    """Returns the edit for each straight quote. Each line stands alone, so an open quotation cannot upset the next."""
    marks = [mark for line in text.split("\n") for mark in _Line(line, language).marks()]
    return [(*quote.span(), mark) for quote, mark in zip(re.finditer("['\"]", text), marks, strict=True)]


def _is_word(character: str) -> bool:
    return character.isalnum() or character in (VALUE, LITERAL)


def _is_unspaced(character: str) -> bool:
    """Chinese and Japanese leave no space before a quotation."""
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"


class _Line:
    def __init__(self, text: str, language: "Conventions") -> None:
        self.text, self.language = f" {text} ", language
        # English marks are set just as they were typed. Others stand out too much to risk on a quote with no partner.
        self.is_as_typed = language.quotes + language.inner_quotes == "“”‘’"
        self.chosen: dict[int, str] = {}
        self.awaited: list[str] = []  # the closing mark of each open double quote
        self.singles: list[int] = []  # where each open single quote is
        self.last_opening = -1
        self.doubtful: int | None = None  # a closing quote that may yet prove to be an apostrophe

    def marks(self) -> list[str]:
        """One for each straight quote, in order."""
        opening, closing = self.language.quotes[0], self.language.quotes[1]
        for found in re.finditer(f"['\"{re.escape(self.language.quotes + self.language.inner_quotes[0])}]", self.text):
            at = found.start()
            if found[0] == '"':
                self.chosen[at] = self._double(at)
            elif found[0] == "'":
                self.chosen[at] = self._single(at)
            elif found[0] == closing:
                del self.awaited[-1:]
            elif found[0] != _APOSTROPHE:
                self.last_opening = at
                if found[0] == opening:
                    self.awaited.append(closing)
        for at in self.singles:
            if not self.is_as_typed or _YEAR.match(self.text, at + 1):
                self.chosen[at] = _APOSTROPHE
        return list(self.chosen.values())

    def _opens(self, at: int, is_inside: bool) -> bool:
        before, after = self.text[at - 1], self.text[at + 1]
        if before.isspace() or before in _BEFORE_OPENING or self.last_opening == at - 1:
            # "Wait—" ends where a quotation could start.
            is_at_end = after.isspace() or after in _AFTER_CLOSING or self.text[at + 1 : at + 3] == ". "
            return not (is_inside and is_at_end)
        return not is_inside and _is_unspaced(before) and _is_word(after)

    def _double(self, at: int) -> str:
        before, after = self.text[at - 1], self.text[at + 1]
        is_inside = bool(self.awaited)
        follows_elision = before in "'’" and self.chosen.get(at - 1, before) == _APOSTROPHE  # l'"épée"
        starts_word = _is_word(after) and not before.isalnum() and (follows_elision or not is_inside)
        if starts_word or self._opens(at, is_inside):
            pair = self.language.inner_quotes if is_inside and not self.is_as_typed else self.language.quotes
            self.awaited.append(pair[1])
            self.last_opening = at
            return pair[0]
        if is_inside:
            return self.awaited.pop()
        return _INCHES if before.isdigit() else self.language.quotes[1]

    def _single(self, at: int) -> str:
        before, after = self.text[at - 1], self.text[at + 1]
        follows_tag = before == LITERAL and _is_word(after) and not re.match(r"s\b", self.text[at + 1 : at + 3])
        if follows_tag or self._opens(at, bool(self.singles)):
            if self._is_elision(at):
                return _APOSTROPHE
            self.singles.append(at)
            self.last_opening, self.doubtful = at, None
            return self.language.inner_quotes[0]
        if _is_word(before) and (_is_word(after) or self._is_before_quotation(at)) and not _is_unspaced(before):
            return _APOSTROPHE
        may_end_word = self.text.endswith(self.language.apostrophe_after, 0, at)
        if self.singles:
            self.singles.pop()
            self.doubtful = at if may_end_word else None
        elif self.doubtful is not None and not may_end_word:  # 'Hans' Schwert'
            self.chosen[self.doubtful], self.doubtful = _APOSTROPHE, None
        else:
            return _APOSTROPHE
        return self.language.inner_quotes[1]

    def _is_before_quotation(self, at: int) -> bool:
        return self.text[at + 1] == '"' and _is_word(self.text[at + 2])

    def _is_elision(self, at: int) -> bool:
        found = _ELIDED.match(self.text, at + 1)
        assert found
        word = found["word"].lower()
        if found["more"] and f"{word}'" in self.language.elisions:  # rock 'n' roll
            return True
        is_quoted_alone = found["quote"] and not self.singles  # the word 'em'
        return bool(_DECADE.match(self.text, at + 1)) or (word in self.language.elisions and not is_quoted_alone)
