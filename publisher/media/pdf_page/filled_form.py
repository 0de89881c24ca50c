"""Reads a fillable PDF of ours after a player has had it: who is on each sheet, and what differs from the print."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from pypdf.generic import StreamObject

from publisher import limits, sanitize
from publisher.errors import Fault, quote
from publisher.media.pdf_page.form_fields import RADIO
from publisher.media.pdf_page.reader import opened
from publisher.media.pdf_page.streams import as_list, entry, unpacking_at_most

_FIELD = re.compile(r"c(\d{1,5})_\w*_(\d{1,5})")
_LONGEST_LABEL = 200


class Typed(NamedTuple):
    label: str
    printed: str
    text: str
    turn: int = 1  # among its sheet's text fields with that label that were printed empty
    is_tick: bool = False
    turns: int = 1  # how many of those there are


class FilledSheet(NamedTuple):
    choices: bytes  # as a party file
    typed: list[Typed]
    empty: defaultdict[str, list[int]]  # the numbers of the text fields that were printed empty, by label


class Filled(NamedTuple):
    sheets: list[FilledSheet]
    strays: list[tuple[int, str]]  # comments, and what was typed into nobody's sheet, each with its page


def read_filled(path: Path) -> Filled:
    name = quote(path.name)
    cure = "Save the pages that you need as a file of their own."
    if path.stat().st_size > limits.PICTURE_BYTES:
        raise Fault(f"{name} is over {limits.PICTURE_BYTES:,} bytes.", cure)
    filled = Filled([], [])
    sheets: dict[str, FilledSheet] = {}  # by the number in their fields' names
    words = _Wording(name)
    room, fields = limits.FILLED_CHOICES, 0
    with opened(path) as reader:
        if len(reader.pages) > limits.BOOK_PAGES:
            raise Fault(f"{name} has more than {limits.BOOK_PAGES:,} pages.", cure)
        for number, page in enumerate(reader.pages, 1):
            listed = entry(page, "/Annots", [])
            fields += len(listed)
            if fields > limits.FILLED_FIELDS:
                raise Fault(f"{name} has more than {limits.FILLED_FIELDS:,} fields.", cure)
            marks = [(one, _FIELD.fullmatch(words(_own(one, "/T")))) for one in as_list(listed)]
            for mark, found in marks:
                if found and isinstance(stream := entry(mark, "/Publish"), StreamObject):
                    with unpacking_at_most(room + 1):
                        sheets[found[1]] = FilledSheet(stream.get_data(), [], defaultdict(list))
                    filled.sheets.append(sheets[found[1]])
                    room -= len(filled.sheets[-1].choices)
                    if room < 0 or len(filled.sheets) > limits.FILLED_SHEETS:
                        raise Fault(f"{name} holds more than {limits.FILLED_SHEETS} characters, or too much.", cure)
            for mark, found in marks:
                if found and found[1] in sheets and _own(mark, "/FT") != "/Btn" and not _own(mark, "/DV"):
                    sheets[found[1]].empty[_label(mark, words)].append(int(found[2]))
                if entry(mark, "/Subtype") not in ("/Widget", "/Link", "/Popup"):
                    filled.strays.append((number, words(entry(mark, "/Contents")) or "a drawing or a mark"))
                elif typed := _typed(mark, int(found[2]) if found else 1, words):
                    if found and found[1] in sheets:
                        sheets[found[1]].typed.append(typed)
                    else:
                        filled.strays.append((number, f"{typed.label}: {typed.text}"))
            if len(filled.strays) + sum(len(one.typed) for one in filled.sheets) > limits.FILLED_CHANGES:
                raise Fault(f"{name} has more than {limits.FILLED_CHANGES:,} changes.", cure)
    for sheet in filled.sheets:
        sheet.typed[:] = [_counted(typed, sheet.empty[typed.label]) for typed in sheet.typed]
    return filled


def _counted(typed: Typed, empty: list[int]) -> Typed:
    """Its turn is as yet the number in its name, which counts every field of that name."""
    return typed._replace(turn=1 + sum(one < typed.turn for one in empty), turns=len(empty))


def _label(widget: Any, words: "_Wording") -> str:
    return words(_own(widget, "/TU"))[:_LONGEST_LABEL]


def _own(widget: Any, key: str) -> Any:
    """Some programs part a field from its widget."""
    return entry(widget, key, entry(entry(widget, "/Parent"), key))


def _typed(widget: Any, turn: int, words: "_Wording") -> Typed | None:
    value, printed = _own(widget, "/V"), _own(widget, "/DV")
    is_tick = _own(widget, "/FT") == "/Btn"
    if is_tick:
        value, printed = ("yes" if _is_ticked(widget, state) else "no" for state in (value, printed))
    text, printed = words(value), words(printed)
    if text == printed:
        return None
    return Typed(_label(widget, words), printed, text, turn, is_tick)


def _is_ticked(widget: Any, state: Any) -> bool:
    """Radio buttons share a value, which is the name of the one that is on."""
    if state in (None, "/Off", "Off", ""):
        return False
    is_radio = int(_own(widget, "/Ff") or 0) & RADIO
    return not is_radio or f"/{str(state).lstrip('/')}" in entry(entry(widget, "/AP"), "/N", ())


class _Wording:
    """Gives any value as one line with nothing that could steer a terminal, within one allowance for the file."""

    def __init__(self, name: str) -> None:
        self.name, self.letters = name, 0

    def __call__(self, value: Any) -> str:
        if isinstance(value, StreamObject):
            with unpacking_at_most(4 * limits.FILLED_TEXT):
                value = value.get_data()
        if isinstance(value, bytes):
            value = value.decode("utf-16" if value[:2] in (b"\xfe\xff", b"\xff\xfe") else "utf-8", "replace")
        if not isinstance(value, str):
            return ""
        self.letters += len(value)
        if len(value) > limits.FILLED_TEXT or self.letters > limits.CHARACTERS_OF_TEXT:
            most = f"{limits.FILLED_TEXT:,} letters in a field, or {limits.CHARACTERS_OF_TEXT:,} in all"
            raise Fault(f"{self.name} has more than {most}.", "Shorten what was typed.")
        return sanitize.one_line(sanitize.CONTROL.sub(" ", value))
