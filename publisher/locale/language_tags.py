"""Checks an uncommon language tag, such as `cy` or `deu`, against Babel's data, and guesses what a wrong one means."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile

from babel import Locale
from babel.core import get_global

from publisher.errors import Fault, nearest, quote

_TAG_PATTERN = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-(?P<script>[A-Z][a-z]{3}))?(?:-(?P<region>[A-Z]{2}|[0-9]{3}))?"
    r"(?P<variants>(?:-(?:[a-z0-9]{5,8}|[0-9][A-Za-z0-9]{3}))*)(?:-[a-z](?:-[a-z0-9]{1,8})+)?"
)
_RIGHT_TO_LEFT_SCRIPTS = (
    *("Adlm", "Arab", "Aran", "Armi", "Avst", "Gara", "Hebr", "Hung", "Khar", "Mand", "Mend", "Nkoo"),
    *("Orkh", "Phli", "Phnx", "Rohg", "Samr", "Sarb", "Syrc", "Syre", "Syrj", "Syrn", "Thaa", "Yezi"),
)


def normalize_tag(typed: str, parts: Sequence[str], supported: Sequence[str]) -> list[str]:
    """Returns a tag's parts with an old or long code (`iw`, `deu`) brought up to date, or raises a fault.

    The `supported` languages are those that have a file, and a guess at a mistyped tag favours them.
    """
    english = Locale("en")
    language, *implied = get_global("language_aliases").get(parts[0], parts[0]).split("_")
    if parts[0] in supported:
        language, implied = parts[0], []
    is_known = language != "und" and (language in english.languages or language in get_global("likely_subtags"))
    if not is_known:
        guess = _guess_code(parts[0], supported)
        cure = f"Did you mean `{guess}`?" if guess else "Use a code such as `en-GB`, `de` or `pt-BR`."
        raise Fault(f"{quote(typed)} is not a language code.", cure)
    match = _TAG_PATTERN.fullmatch("-".join(parts))
    if not (
        match
        and (not match["script"] or match["script"] in english.scripts)
        and (not match["region"] or match["region"] in english.territories)
        and all(variant in english.variants for variant in match["variants"].upper().split("-")[1:])
    ):
        guess = f"{language}-GB" if "UK" in parts and language == "en" else language
        raise Fault(f"{quote(typed)} is not a language code.", f"Did you mean `{guess}`?")
    return [language, *(parts[1:] or implied)]


def is_right_to_left(language: str, subtags: Sequence[str]) -> bool:
    """Tells whether a tag's script runs from right to left. If it names none, its language and region decide."""
    named = list(takewhile(lambda subtag: len(subtag) > 1, subtags))
    likely = get_global("likely_subtags")
    full_tag = likely.get("_".join([language, *named[:1]])) or likely.get(language, "")
    scripts = [subtag for subtag in (*named, *full_tag.split("_")) if len(subtag) == 4 and subtag.isalpha()]
    return bool(scripts) and scripts[0] in _RIGHT_TO_LEFT_SCRIPTS


def _guess_code(wrong: str, supported: Sequence[str]) -> str | None:
    """Guesses a code from a language's English or native name, the start of one, a country's code or a misspelling."""
    wrong = _without_case_or_accents(wrong[:60])
    in_english = {code: name for code, name in Locale("en").languages.items() if "_" not in code and code != "und"}
    common = {_without_case_or_accents(in_english[code]): code for code in supported}
    common |= {_without_case_or_accents(Locale(code).languages[code]): code for code in supported}
    names = {_without_case_or_accents(name): code for code, name in in_english.items()} | common
    for word in (wrong, *re.findall(r"\w+", wrong)[::-1]):
        if word in names:
            return names[word]
    if len(wrong) > 1 and (completions := [code for name, code in common.items() if name.startswith(wrong)]):
        return completions[0]
    if len(wrong) == 2 and (spoken := get_global("likely_subtags").get(f"und_{wrong.upper()}")):
        return str(spoken).split("_")[0]
    close = nearest(wrong, common, 0.75) or nearest(wrong, names, 0.8)
    return names[close] if close else None


def _without_case_or_accents(name: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", name.casefold()) if not unicodedata.combining(part))
