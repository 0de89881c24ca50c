"""Reads the files that are text rather than YAML: Markdown and spreadsheets."""

import re

from publisher import sanitize
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote
from publisher.game.yaml.reader import read_bytes
from publisher.media.file_types import SPREADSHEET_SUFFIXES, is_word

_CODE_PAGES = {  # what Windows saves in, for the languages that do not use 1252
    "cp1250": "bs cs hr hu pl ro sk sl sq", "cp1251": "be bg mk ru sr uk", "cp1253": "el", "cp1254": "az tr",
    "cp1255": "he", "cp1256": "ar fa ur", "cp1257": "et lt lv", "cp1258": "vi", "cp874": "th", "cp932": "ja",
    "cp949": "ko", "cp950": "zh-Hant zh-HK zh-TW", "gb18030": "zh",
}  # fmt: skip
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")


def read_lines(file: Place, language: str, data: bytes | None = None) -> list[str]:
    """Returns the lines of any file of a game, to quote or search it. The list is empty if the file is not text."""
    if is_word(file.file):
        return []
    try:
        is_a_spreadsheet = file.file.suffix.lower() in SPREADSHEET_SUFFIXES
        return read_text(file, Problems(), language if is_a_spreadsheet else "en", data).split("\n")
    except UserError:
        return []


def read_text(place: Place, problems: Problems, language: str = "en", data: bytes | None = None) -> str:
    """Returns a file's text without control characters. One that is not Unicode is read as Windows saves it.

    `data` is the file's contents, if they have been read already.
    """
    from charset_normalizer import from_bytes

    code_pages = (
        page for page, tags in _CODE_PAGES.items() for tag in tags.split() if f"{language}-".startswith(f"{tag}-")
    )
    encodings = ["utf_8", "utf_16", next(code_pages, "cp1252")]  # in order: left to guess, it garbles even short UTF-8
    data = read_bytes(place) if data is None else data
    readings = from_bytes(data, threshold=100, cp_isolation=encodings, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: encodings.index(reading.encoding), default=None)
    text = _LINE_END.sub("\n", str(best))
    if best is None or "\0" in text:
        message = f"This file is not plain text in Unicode or in {encodings[-1]}."
        raise Fault(message, "Save it again as text, with the encoding UTF-8.").at(place)
    if best.encoding == encodings[-1] and (match := re.search(r"\w{0,30}[^\0-\x7f][^\s,;|]{0,30}", text)):
        message = f"This file is not UTF-8, and is read as {best.encoding}, which gives {quote(match[0])}."
        problems.warn(Problem(_place_of(match, place), message, "Save it again with the encoding UTF-8."))
    if match := sanitize.CONTROL.search(text):
        message = f"The control character U+{ord(match[0]):04X} is left out here, and so are any others."
        problems.warn(Problem(_place_of(match, place), message, "Delete it."))
    return sanitize.CONTROL.sub("", text)


def _place_of(match: re.Match[str], file: Place) -> Place:
    return file.on_line(1 + match.string.count("\n", 0, match.start()))
