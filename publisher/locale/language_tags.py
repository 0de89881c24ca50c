"""Checks a language tag against the Unicode locale data in Babel, which is too slow to load for the usual tags."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile

from babel import Locale
from babel.core import get_global

from publisher.errors import Fault, nearest, quote

_SHAPE = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-(?P<script>[A-Z][a-z]{3}))?(?:-(?P<region>[A-Z]{2}|[0-9]{3}))?"
    r"(?P<variants>(?:-(?:[a-z0-9]{5,8}|[0-9][A-Za-z0-9]{3}))*)(?:-[a-z](?:-[a-z0-9]{1,8})+)?"
)
_RIGHT_TO_LEFT = (
    *("Adlm", "Arab", "Aran", "Armi", "Avst", "Gara", "Hebr", "Hung", "Khar", "Mand", "Mend", "Nkoo"),
    *("Orkh", "Phli", "Phnx", "Rohg", "Samr", "Sarb", "Syrc", "Syre", "Syrj", "Syrn", "Thaa", "Yezi"),
)


def checked(typed: str, parts: Sequence[str], usual: Sequence[str]) -> list[str]:
    """The subtags, with an old or long code (`iw`, `deu`) brought up to date. Cures favour the `usual` languages."""
    english = Locale("en")
    language, *implied = get_global("language_aliases").get(parts[0], parts[0]).split("_")
    if parts[0] in usual:
        language, implied = parts[0], []
    is_known = language != "und" and (language in english.languages or language in get_global("likely_subtags"))
    if not is_known:
        guess = _guess(parts[0], usual)
        cure = f"Did you mean `{guess}`?" if guess else "Use a code such as `en-GB`, `de` or `pt-BR`."
        raise Fault(f"{quote(typed)} is not a language code.", cure)
    found = _SHAPE.fullmatch("-".join(parts))
    if not (
        found
        and (not found["script"] or found["script"] in english.scripts)
        and (not found["region"] or found["region"] in english.territories)
        and all(variant in english.variants for variant in found["variants"].upper().split("-")[1:])
    ):
        guess = f"{language}-GB" if "UK" in parts and language == "en" else language
        raise Fault(f"{quote(typed)} is not a language code.", f"Did you mean `{guess}`?")
    return [language, *(parts[1:] or implied)]


def is_right_to_left(language: str, subtags: Sequence[str]) -> bool:
    """By the script that is named, or else the one that is usual for the language in that region."""
    named = list(takewhile(lambda subtag: len(subtag) > 1, subtags))
    likely = get_global("likely_subtags")
    usual = likely.get("_".join([language, *named[:1]])) or likely.get(language, "")
    scripts = [subtag for subtag in (*named, *usual.split("_")) if len(subtag) == 4 and subtag.isalpha()]
    return bool(scripts) and scripts[0] in _RIGHT_TO_LEFT


def _guess(wrong: str, usual: Sequence[str]) -> str | None:
    """From a name in English or in the language itself, the start of one, a country's code or a misspelling."""
    wrong = _folded(wrong[:60])
    in_english = {code: name for code, name in Locale("en").languages.items() if "_" not in code and code != "und"}
    common = {_folded(in_english[code]): code for code in usual}
    common |= {_folded(Locale(code).languages[code]): code for code in usual}
    names = {_folded(name): code for code, name in in_english.items()} | common
    for word in (wrong, *re.findall(r"\w+", wrong)[::-1]):
        if word in names:
            return names[word]
    if len(wrong) > 1 and (begun := [code for name, code in common.items() if name.startswith(wrong)]):
        return begun[0]
    if len(wrong) == 2 and (spoken := get_global("likely_subtags").get(f"und_{wrong.upper()}")):
        return str(spoken).split("_")[0]
    close = nearest(wrong, common, 0.75) or nearest(wrong, names, 0.8)
    return names[close] if close else None


def _folded(name: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", name.casefold()) if not unicodedata.combining(part))
