"""Each language's tags, punctuation, capitals, alphabetical order and numbers."""

import copy
import re
import subprocess
import sys
import time
from functools import partial

import pyphen
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from publisher import shipped
from publisher.errors import Fault
from publisher.locale import casing
from publisher.locale.conventions import conventions_for
from publisher.richtext.editing import edit, set_punctuation
from publisher.richtext.inline import find_all, join, plain
from publisher.richtext.tree import Link, Slot, Styled

CODES = sorted(file.stem for file in (shipped.TEMPLATES / "languages").glob("*.yaml"))
LANGUAGES = {tag: conventions_for(tag) for tag in [*CODES, "de-CH", "fr-CA", "fr-CH", "pt-PT", "es-MX", "zh-Hant"]}


def spaced(text):
    """Here ~ is a no-break space, and ^ a narrow one."""
    return text.replace("~", "\xa0").replace("^", "\u202f")


@pytest.mark.parametrize(
    ("typed", "tag", "is_right_to_left", "dictionary"),
    [
        ("EN_gb", "en-GB", False, "en_GB"),
        ("de-ch-1996", "de-CH-1996", False, "de_CH"),
        ("de-u-co-phonebk", "de-u-co-phonebk", False, "de"),
        ("no", "no", False, "nb"),
        ("nn", "nn", False, "nn"),
        ("zh-hant-tw", "zh-Hant-TW", False, None),
        ("es-419", "es-419", False, "es"),
        ("sr-latn", "sr-Latn", False, "sr_Latn"),
        ("deu", "de", False, "de"),
        ("iw", "he", True, None),
        ("ar", "ar", True, None),
        ("ar-Latn", "ar-Latn", False, None),
        ("az", "az", False, None),
        ("az-arab", "az-Arab", True, None),
        ("pa-PK", "pa-PK", True, "pa"),
        ("fa", "fa", True, None),
        ("yi", "yi", True, None),
        ("tlh", "tlh", False, None),
    ],
)
def test_tags(typed, tag, is_right_to_left, dictionary):
    language = conventions_for(typed)
    assert (language.tag, language.is_right_to_left) == (tag, is_right_to_left)
    assert pyphen.language_fallback(language.hyphenation) == dictionary


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(name, "de") for name in ("german", "German", "Deutsch", "ge", "Germna", "de-nonsense", "de-")],
        *[("français", "fr"), ("francais", "fr"), ("english", "en"), ("Welsh", "cy"), ("jp", "ja"), ("en-UK", "en-GB")],
        *[(name, None) for name in ("xx-nonsense", "", "../packet", "und")],
    ],
)
def test_what_is_not_a_language_is_refused(typed, meant):
    with pytest.raises(Fault) as caught:
        conventions_for(typed)
    assert caught.value.message == f"“{typed}” is not a language code."
    usual = "Use a code such as `en-GB`, `de` or `pt-BR`."
    assert caught.value.cure == (f"Did you mean `{meant}`?" if meant else usual)


def test_the_usual_tags_load_nothing_more():
    script = (
        "import sys; from publisher.locale.conventions import conventions_for as c;"
        "[c(tag).typeset('Plain') for tag in ('en', 'en-GB', 'en-US', 'de-CH', 'pt-BR')];"
        "print([name for name in sys.modules if name.endswith(('babel', 'typography', 'collation'))])"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=shipped.TEMPLATES.parent, capture_output=True, text=True)
    assert done.stdout == "[]\n"


def test_conventions_are_values():
    german = conventions_for("DE")
    assert len({german, LANGUAGES["de"], copy.deepcopy(german), LANGUAGES["de-CH"]}) == 2
    with pytest.raises(AttributeError):
        german.tag = "fr"
    with pytest.raises(TypeError):
        german.words["level"] = "Grad"


def test_words_and_die_letters():
    english = LANGUAGES["en"].words
    assert (english["number"], english["no"], english["roster"]) == ("no.", "no", "GM’s roster")
    assert all(language.words.keys() == english.keys() for language in LANGUAGES.values())
    levels = [LANGUAGES[tag].words["level"] for tag in ("de-CH", "fr", "es", "it", "pt-PT", "pl", "sv")]
    assert levels == ["Stufe", "niveau", "nivel", "livello", "nível", "poziom", "level"]
    assert [LANGUAGES[tag].words["contents"] for tag in ("pt", "pt-PT")] == ["Sumário", "Índice"]
    assert [LANGUAGES[tag].die_letter for tag in ("de", "pl", "cs", "sv", "fr")] == ["W", "k", "k", "T", "d"]


def test_a_language_with_no_file_is_neutral():
    welsh = conventions_for("cy")
    assert (welsh.typeset('"Helo"'), welsh.grouped(12800), welsh.words) == ("“Helo”", "12,800", LANGUAGES["en"].words)


def tree_of(typed):
    """`⟦bold⟧`, `⟨italic⟩`, `[words](address)` and `§` for a formula, as an inline tree."""
    parts = []
    for match in re.finditer(r"(?s)⟦(.*?)⟧|⟨(.*?)⟩|\[(.*?)\]\((.*?)\)|.", typed):
        if match[1] or match[2]:
            parts.append(Styled((match[1] or match[2],), "bold" if match[1] else "italic"))
        else:
            parts.append(Link((match[3],), match[4]) if match[3] else Slot(0) if match[0] == "§" else match[0])
    return join(*parts)


@pytest.mark.parametrize(
    ("tag", "typed", "printed"),
    [
        ("en", "\"It's 'fine'\" in the '90s...", "“It’s ‘fine’” in the ’90s…"),
        ("en", "-1 on d6-2, 10-15 - or 2020-01-02", "−1 on d6−2, 10–15 – or 2020-01-02"),
        ("en", "'Tis rock 'n' roll 'til '68, get 'em", "’Tis rock ’n’ roll ’til ’68, get ’em"),
        ("en", "'Tilt' and '10 gold', 'y' or 'n'", "‘Tilt’ and ‘10 gold’, ‘y’ or ‘n’"),
        ("en", '"Wait—" \'"so"\' 6" and the thieves\' den', "“Wait—” ‘“so”’ 6” and the thieves’ den"),
        ("en", '"⟦a⟧" ⟨"b"⟩ §\'s "§" ⟦-1⟧', "“⟦a⟧” ⟨“b”⟩ §’s “§” ⟦−1⟧"),
        ("en", '"[it\'s](it\'s-1-2)" "https://a.org/it\'s"', "“[it’s](it's-1-2)” “https://a.org/it's”"),
        ("en", "<a 'b' 1-2>'s \"<you>\" <i>'so'</i>", "<a 'b' 1-2>’s “<you>” <i>‘so’</i>"),
        ("de", "Er sagt \"Steig ein, so geht's 'gut'\".", "Er sagt „Steig ein, so geht’s ‚gut‘“."),
        (
            "de",
            "'Hans' Schwert' und 'Hut' und Max' Axt, so 'n Ding",
            "‚Hans’ Schwert‘ und ‚Hut‘ und Max’ Axt, so ’n Ding",
        ),
        ("de", '"Er rief "Halt" und ging"\n"offen\n"neu" 6"', "„Er rief ‚Halt‘ und ging“\n„offen\n„neu“ 6”"),
        ("de", '2W6-1, w6-1, d6-1, "-2"', "2W6−1, w6−1, d6−1, „−2“"),
        ("de", "\"\" und ''", "„“ und ‚‘"),
        ("de-CH", "\"Grüezi 'du'!\"", "«Grüezi ‹du›!»"),
        ("fr", '"l\'eau" et l\'"épée" d\'§', "«~l’eau~» et l’«~épée~» d’§"),
        ("fr", "Il dit : « Vite ! » Donc ? Oui ; non", "Il dit~: «~Vite^!~» Donc^? Oui^; non"),
        ("fr", "Il dit: «Vite!» Quoi?! Oui; (non?)", "Il dit~: «~Vite^!~» Quoi^?! Oui^; (non^?)"),
        ("fr", '« Il dit "non" » " oui "', "«~Il dit “non”~» «~oui~»"),
        ("fr", "⟦Force⟧: ⟦Dé :⟧ ⟨a ⟩? §!", "⟦Force⟧~: ⟦Dé~:⟧ ⟨a⟩^? §^!"),
        ("fr", "si x < 3 : a ; si x > 5", "si x < 3~: a^; si x > 5"),
        ("fr", "10:30 2:1 §:§ (?) 2d6! https://a.fr/?b; [b](a:?) www.a.fr?b", None),
        ("fr-CA", "Note: oui! non ?", "Note~: oui! non^?"),
        ("nl", "'s Avonds is 't 'mooi' in 's-Gravenhage", "’s Avonds is ’t ‘mooi’ in ’s-Gravenhage"),
        ("it", "'un po' di vino' e l'acqua", "“un po’ di vino” e l’acqua"),
        ("pl", '"Rzuć" 2k6-1', "„Rzuć” 2k6−1"),
        ("sv", '"Slå" 1T20-2', "”Slå” 1T20−2"),
        ("ru", "\"Он сказал 'да'\"", "«Он сказал „да“»"),
        ("pt", '"Olá"', "“Olá”"),
        ("pt-PT", '"Olá"', "«Olá»"),
        ("ja", "彼は\"これは'剣'だ\"と言った", "彼は「これは『剣』だ」と言った"),
        ("zh", '他说"好"了', "他说“好”了"),
        ("zh-Hant", '他說："好"', "他說：「好」"),
    ],
)
def test_typesetting(tag, typed, printed):
    assert set_punctuation(tree_of(typed), LANGUAGES[tag]) == tree_of(spaced(printed or typed))


PIECES = [*"\"'  -.:;!?«»<>(1adW’„\n\xa0§", "...", "tis", "d6", "⟦a'⟧", '⟨ "⟩', "[b:](a'b:)", "https://a.b/c"]


@settings(max_examples=150)
@given(st.sampled_from(["en", "de", "fr", "fr-CA", "sv", "ja"]), st.lists(st.sampled_from(PIECES)).map("".join))
def test_typesetting_keeps_every_word_and_is_done_in_one_go(tag, typed):
    tree = tree_of(typed)
    printed = set_punctuation(tree, LANGUAGES[tag])
    assert set_punctuation(printed, LANGUAGES[tag]) == printed
    assert re.findall(r"\w", plain(printed)) == re.findall(r"\w", plain(tree))
    assert [link.address for link in find_all(printed, Link)] == ["a'b:"] * typed.count("[")


@pytest.mark.parametrize("piece", [" ", "<", "1", "a", " '", '"', "?"])
def test_typesetting_a_long_run_takes_no_time(piece):
    start = time.process_time()
    LANGUAGES["fr"].typeset(f"'-1 ?{piece * 20_000}x")
    assert time.process_time() - start < 0.5


@pytest.mark.parametrize(
    ("tag", "method", "typed", "printed"),
    [
        ("tr", "upper", "Bilgi ılık", "BİLGİ ILIK"),
        ("az", "lower", "BİLGİ ILIQ", "bilgi ılıq"),
        ("tr", "title", "iyi IŞIK istanbul'da", "İyi Işık İstanbul'da"),
        ("en", "upper", "Bilgi straße", "BILGI STRASSE"),
        ("el", "upper", "Μάιος ή δράκος, πρωτεΐνη, café", "ΜΑΪΟΣ Ή ΔΡΑΚΟΣ, ΠΡΩΤΕΪΝΗ, CAFÉ"),
        ("el", "title", "έΝΑΣ δράκος", "Ένας Δράκος"),
        ("nl", "capital", "ijzer en ijs", "IJzer en ijs"),
        ("nl", "title", "’s avonds IJS", "’s Avonds IJs"),
        ("es", "capital", "⟦¿qué⟧ PNJ?", "⟦¿Qué⟧ PNJ?"),
        ("en", "capital", "3 rats", "3 rats"),
        ("en", "capital", "§ rats", "§ rats"),
        ("de", "title", "geht’s mit 2W6 halb-ork", "Geht’s Mit 2W6 Halb-Ork"),
        ("tr", "upper", "[iz](#it) https://a.org/i", "[İZ](#it) https://a.org/i"),
        ("en", "lower", "[Cd](#Ab)", "[cd](#Ab)"),
        ("en", "title", "[old map](#a-b)", "[Old Map](#a-b)"),
    ],
)
def test_capitals(tag, method, typed, printed):
    assert edit(tree_of(typed), partial(getattr(casing, method), rules=LANGUAGES[tag].capitals)) == tree_of(printed)


@pytest.mark.parametrize(
    ("tag", "words"),
    [
        ("en", "10 Æther ant Ant bee cat cote coté côte Øre ox Zoo"),
        ("de", "Angeln Ärgern Masse Maße Mast Tauchen Überreden Zaubern"),
        ("sv", "ost Zon åra älg Örn"),
        ("da", "abe zoo æble øl ål Aalborg år"),
        ("es", "nube nuez ñandú oso"),
        ("pl", "cyna ćma luty łąka oś ósmy zupa źle żaba"),
        ("cs", "cukr čaj hrad Chata Ilja ruka řeka"),
        ("tr", "cuma çay Irmak ışık iğne İz oz ön"),
        ("hu", "cukor csak dzéta dzsinn oz őr öt"),
        ("ru", "ель ёрш еще иск йод"),
        ("uk", "гуси ґанок ера єнот ирій іскра їжак йод"),
        ("el", "αγορά Άλφα βήτα"),
        ("he", "כסא כסף כספים"),
        ("ja", "アイ いえ カキ がく"),
    ],
)
def test_sorting(tag, words):
    backwards = words.split()[::-1]
    assert sorted(backwards, key=LANGUAGES[tag].sort_key) == words.split()


@pytest.mark.parametrize(
    ("tag", "number", "printed"),
    [
        *[("en", -1234567, "−1,234,567"), ("en", 999, "999"), ("de", 12800, "12.800"), ("de-CH", 12800, "12’800")],
        *[("fr", 12800, "12^800"), ("pl", 1280, "1280"), ("pl", 12800, "12~800"), ("hi", 12345678, "1,23,45,678")],
    ],
)
def test_grouping(tag, number, printed):
    assert LANGUAGES[tag].grouped(number) == spaced(printed)


@pytest.mark.parametrize(
    ("tag", "numbers"),
    [
        (
            "en",
            {"12,800": 12800, "12.800": 12.8, "1,234.5": 1234.5, " −3 ": -3, "+.5": 0.5, "1,5": None, "1 000": None},
        ),
        ("en", dict.fromkeys(["", "-", ".", "1.", "1e3", "nan", "1_000", "2d6", "--1", "1,23,456", "9" * 5000])),
        ("de", {"12.800": 12800, "1,5": 1.5, "1.5": 1.5, "0.250": 0.25, "1.234,5": 1234.5, "12,800": 12.8}),
        ("de", {"12 800": 12800, "1234.567": 1234.567, "1.234.5": None, "1.2.3": None}),
        ("de-CH", {"12'800.5": 12800.5, "1,5": 1.5}),
        ("fr", {"12 800,5": 12800.5, "12\xa0800": 12800, "1 2": None}),
        ("pt-PT", {"12.800": 12800}),
    ],
)
def test_reading_numbers(tag, numbers):
    assert repr({typed: LANGUAGES[tag].read_number(typed) for typed in numbers}) == repr(numbers)


@settings(max_examples=30)
@given(st.integers(-(10**12), 10**12))
def test_every_language_reads_the_numbers_that_it_prints(number):
    assert LANGUAGES["de"].decimal("16.7%") == "16,7%"
    for language in LANGUAGES.values():
        assert language.read_number(language.grouped(number)) == number
        assert language.read_number(language.grouped(number) + language.decimal(".5")) == float(f"{number}.5")
