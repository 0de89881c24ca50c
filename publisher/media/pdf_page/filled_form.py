"""Reads one of our fillable PDFs after a player has typed in it: whose each sheet is, and which fields were changed."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from pypdf.generic import StreamObject

from publisher import limits, sanitize
from publisher.errors import Fault, quote
from publisher.media.pdf_page.form_fields import RADIO_FLAG
from publisher.media.pdf_page.reader import opened
from publisher.media.pdf_page.streams import as_list, entry, unpacking_at_most

_FIELD_NAME = re.compile(r"c(?P<sheet>\d{1,5})_\w*_(?P<number>\d{1,5})")  # as `export/pdf/forms.py` names them
_LONGEST_LABEL = 200
_SPLIT_THE_FILE = "Save the pages that you need as a file of their own."


class FilledField(NamedTuple):
    """A form field, with what was printed in it and what it holds now. A tick box holds `yes` or `no`."""

    label: str
    printed: str
    text: str
    is_tick: bool = False
    number: int = 1  # that ends its name; fields with one label are numbered in reading order


class FilledSheet(NamedTuple):
    """One character's sheet in a filled PDF."""

    party_file: bytes  # of that character alone, as they were printed
    changed: list[FilledField]
    text_fields: defaultdict[tuple[str, str], list[int]]  # the numbers of them all, by label and printed text


class StrayText(NamedTuple):
    """A comment on a page, or something that was typed into a field of no character's sheet."""

    page: int
    text: str


class FilledForm(NamedTuple):
    sheets: list[FilledSheet]
    strays: list[StrayText]


def read_filled_form(path: Path) -> FilledForm:
    name = quote(path.name)
    if path.stat().st_size > limits.PICTURE_BYTES:
        raise Fault(f"{name} is over {limits.PICTURE_BYTES:,} bytes.", _SPLIT_THE_FILE)
    form_reader = _FormReader(name)
    with opened(path) as pdf:
        if len(pdf.pages) > limits.BOOK_PAGES:
            raise Fault(f"{name} has more than {limits.BOOK_PAGES:,} pages.", _SPLIT_THE_FILE)
        for number, page in enumerate(pdf.pages, 1):
            form_reader.read_page(page, number)
    return form_reader.form


class _FormReader:
    """Gathers a `FilledForm` page by page, within limits that hold for the whole file."""

    def __init__(self, file_name: str) -> None:
        self.form = FilledForm([], [])
        self._file_name = file_name
        self._sheets: dict[str, FilledSheet] = {}  # by the number in their fields' names
        self._annotations = self._changes = self._letters = self._party_bytes = 0

    def read_page(self, page: Any, page_number: int) -> None:
        annotations = entry(page, "/Annots", [])
        self._annotations += len(annotations)
        if self._annotations > limits.FILLED_FIELDS:
            raise Fault(f"{self._file_name} has more than {limits.FILLED_FIELDS:,} fields.", _SPLIT_THE_FILE)
        named = [(mark, _FIELD_NAME.fullmatch(self._text(_inherited(mark, "/T")))) for mark in as_list(annotations)]
        for annotation, name in named:
            if name and isinstance(stream := entry(annotation, "/Publish"), StreamObject):
                self._start_sheet(name["sheet"], stream)
        for annotation, name in named:
            if entry(annotation, "/Subtype") in ("/Widget", "/Link", "/Popup"):
                self._read_field(annotation, name, page_number)
            else:
                self._add_stray(page_number, self._text(entry(annotation, "/Contents")) or "a drawing or a mark")
        if self._changes > limits.FILLED_CHANGES:
            raise Fault(f"{self._file_name} has more than {limits.FILLED_CHANGES:,} changes.", _SPLIT_THE_FILE)

    def _start_sheet(self, sheet_number: str, party_file: StreamObject) -> None:
        with unpacking_at_most(limits.FILLED_CHOICES - self._party_bytes + 1):
            sheet = self._sheets[sheet_number] = FilledSheet(party_file.get_data(), [], defaultdict(list))
        self.form.sheets.append(sheet)
        self._party_bytes += len(sheet.party_file)
        if self._party_bytes > limits.FILLED_CHOICES or len(self.form.sheets) > limits.FILLED_SHEETS:
            message = f"{self._file_name} holds more than {limits.FILLED_SHEETS} characters, or too much."
            raise Fault(message, _SPLIT_THE_FILE)

    def _read_field(self, widget: Any, name: re.Match[str] | None, page_number: int) -> None:
        value, default = _inherited(widget, "/V"), _inherited(widget, "/DV")
        is_tick = _inherited(widget, "/FT") == "/Btn"
        if is_tick:
            value, default = ("yes" if _is_ticked(widget, state) else "no" for state in (value, default))
        text, printed = self._text(value), self._text(default)
        if is_tick and text == printed:
            return
        label = self._text(_inherited(widget, "/TU"))[:_LONGEST_LABEL]
        if name and (sheet := self._sheets.get(name["sheet"])):
            if not is_tick:
                sheet.text_fields[label, printed].append(int(name["number"]))
            if text != printed:
                self._changes += 1
                sheet.changed.append(FilledField(label, printed, text, is_tick, int(name["number"])))
        elif text != printed:
            self._add_stray(page_number, f"{label}: {text}")

    def _add_stray(self, page_number: int, text: str) -> None:
        self._changes += 1
        self.form.strays.append(StrayText(page_number, text))

    def _text(self, value: Any) -> str:
        """Returns any PDF value as one line of text, with nothing in it that could steer a terminal."""
        if isinstance(value, StreamObject):
            with unpacking_at_most(4 * limits.FILLED_TEXT):
                value = value.get_data()
        if isinstance(value, bytes):
            value = value.decode("utf-16" if value[:2] in (b"\xfe\xff", b"\xff\xfe") else "utf-8", "replace")
        if not isinstance(value, str):
            return ""
        self._letters += len(value)
        if len(value) > limits.FILLED_TEXT or self._letters > limits.CHARACTERS_OF_TEXT:
            most = f"{limits.FILLED_TEXT:,} letters in a field, or {limits.CHARACTERS_OF_TEXT:,} in all"
            raise Fault(f"{self._file_name} has more than {most}.", "Shorten what was typed.")
        return sanitize.one_line(sanitize.CONTROL.sub(" ", value))


def _inherited(widget: Any, key: str) -> Any:
    """Returns an entry of a widget or else of its parent, since some programs part a field from its widget."""
    return entry(widget, key, entry(entry(widget, "/Parent"), key))


def _is_ticked(widget: Any, state: Any) -> bool:
    """Says whether a box is ticked. Radio buttons share one state, which is the name of the button that is on."""
    if state in (None, "/Off", "Off", ""):
        return False
    is_radio = int(_inherited(widget, "/Ff") or 0) & RADIO_FLAG
    return not is_radio or f"/{str(state).lstrip('/')}" in entry(entry(widget, "/AP"), "/N", ())
