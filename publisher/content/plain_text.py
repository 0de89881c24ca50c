"""Files that are text rather than YAML: Markdown and spreadsheets, as editors and office programs save them."""

import re

from publisher.content.yaml_files import read_bytes
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote
from publisher.language import markup

_CODE_PAGES = {  # what Windows saves in, for the languages that do not use 1252
    "cp1250": "bs cs hr hu pl ro sk sl sq", "cp1251": "be bg mk ru sr uk", "cp1253": "el", "cp1254": "az tr",
    "cp1255": "he", "cp1256": "ar fa ur", "cp1257": "et lt lv", "cp932": "ja", "cp949": "ko",
}  # fmt: skip
_GARBLED = re.compile(r"(?<!\w)[À-ÿ][¸À-ÿ]{3,}(?!\w)|[A-Za-z][£¥¹³¾][a-z]{2}|(?<!\w)ƒ[a-z]")
_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")


def read_lines(file: Place) -> list[str]:
    """Of any file of a game, to quote or search. Empty if it cannot be read."""
    try:
        return read_text(file, Problems()).split("\n")
    except UserError:
        return []


def read_text(place: Place, problems: Problems, language: str = "en") -> str:
    """Tabs stay. A control character is left out, with a warning."""
    from charset_normalizer import from_bytes

    own = (page for page, languages in _CODE_PAGES.items() if language.partition("-")[0] in languages.split())
    encodings = ["utf_8", "utf_16", next(own, "cp1252")]  # the first that fits: a guess garbles short texts
    readings = from_bytes(read_bytes(place), threshold=100, cp_isolation=encodings, preemptive_behaviour=False)
    best = min(readings, key=lambda reading: encodings.index(reading.encoding), default=None)
    text = _LINE_END.sub("\n", str(best))
    if best is None or "\0" in text:
        raise Fault("This file is not plain text.", "Save it again as text, with the encoding UTF-8.").at(place)
    if best.encoding == "cp1252" and (found := _GARBLED.search(text)):
        fault = Fault(f"This file is not UTF-8, and would read as {quote(found[0])}.", "Save it again as UTF-8.")
        raise fault.at(place.on_line(1 + text.count("\n", 0, found.start())))
    if found := markup.CONTROL.search(text):
        message = f"The control character U+{ord(found[0]):04X} is left out here, and so are any others."
        problems.warn(Problem(place.on_line(1 + text.count("\n", 0, found.start())), message, "Delete it."))
    return markup.CONTROL.sub("", text)
