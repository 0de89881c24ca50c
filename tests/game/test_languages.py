"""What a game's `language` decides, from its files to what is printed, exported and saved."""

import copy
from pathlib import Path

import pytest

from publisher import load_game
from publisher.compose.book.template_tags import TagExpander
from publisher.formula.scope import Scope
from publisher.formula.values import as_inline
from publisher.game.prose_template import read_template
from publisher.ids import comparable_name, slug
from publisher.markdown.parser import parse
from publisher.richtext.inline import plain
from publisher.richtext.tree import Styled
from publisher.work_budget import WorkBudget
from tests.game.tiny import printed, problems, prose, tiny
from tests.support import characters, run, write_files

NAMED = "steps:\n  - {choose: name, be: \"'Wick'\"}\n"


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ferry(language, keys="", steps="", tables="{}", more=None):
    files = {"game.yaml": f"title: Ferry\nlanguage: {language}\n{keys}", "tables/all.yaml": tables}
    return write_files("ferry", files | {"character.yaml": NAMED + steps} | (more or {}))


def paragraph(language, text, **files):
    """The styled text that the typesetter is handed."""
    game = load_game(ferry(language, more=prose(text), **files))
    text = game.chapters[0].text
    filled = TagExpander(text, None).expand(
        read_template(text, game.formula_context, WorkBudget()), Scope(game.names(), WorkBudget())
    )
    return filled.with_values(parse(filled.source, game.conventions).blocks[0].text)


def label(language, text, **files):
    game = load_game(ferry(language, f"subtitle: |\n  {text}\n" + files.pop("keys", ""), **files))
    return as_inline(game.manifest.subtitle.evaluate(Scope(game.names(), WorkBudget())))


def rolled(folder, *arguments):
    return characters("--game", folder, "--count", 1, "--seed", 1, *arguments)[0]


@pytest.mark.parametrize("filled", [paragraph, label])
@pytest.mark.parametrize(
    ("language", "typed", "expected"),
    [
        ("de", 'Sie ruft "Leinen los".', "Sie ruft „Leinen los“."),
        ("de", '**"Halt"**', (Styled(("„Halt“",), "bold"),)),
        ("de", "{{ '\"Halt\"' }}", "„Halt“"),
        (
            "fr",
            'Elle crie : "Vite !" Qui ? Lui ; oui',
            "Elle crie\xa0: «\xa0Vite\u202f!\xa0» Qui\u202f? Lui\u202f; oui",
        ),
        ("en", "'Twas deep, and 'tis deeper.", "’Twas deep, and ’tis deeper."),
        ("tr", "{{ upper('bilgi') }} {{ lower('IRMAK') }} {{ capital('iz') }}", "BİLGİ ırmak İz"),
        ("de", "{{ commas(12800) }} {{ 3 / 2 }} {{ percent(1 / 6, 1) }}", "12.800 1,5 16,7%"),
        ("en", "{{ commas(12800) }} {{ 3 / 2 }} {{ 1 < 2 }}", "12,800 1.5 yes"),
        ("en", "{{ capital('+d8 grit') }}", "+d8 grit"),
        ("de", "{{ 1 < 2 }} {{ 1 > 2 }}", "ja nein"),
        ("de", "{{ dice('2W6') + 1 }} {{ dice('d8') }}", "2W6+1 W8"),
        ("pl", "{{ dice('4k6kh3') }}", "4k6kh3"),
        ("de", "{{ ranked(['Zaun', 'Öl', 'Ofen']) }}", "Zaun, Öl, Ofen"),
    ],
)
def test_author_text_follows_the_language(filled, language, typed, expected):
    assert filled(language, typed) == expected


def test_the_book_is_printed_in_the_language():
    text = prose('Wirf {{ purse }} für {{ commas(12800) }} Heller, "sofort".')
    book = printed("book", "--game", ferry("de", "values: {purse: 2d6}", more=text))
    assert "Wirf 2W6 für 12.800 Heller, „sofort“." in book


@pytest.mark.parametrize("listed", ["tables.k | sort", "tables.k.name | sort", "tables.k | sort(attribute='name')"])
def test_prose_sorts_by_the_alphabet(listed):
    tables = "k: [Zelten, Üben, Angeln, Ärgern, Tauchen]"
    assert paragraph("de", "{{ " + listed + " }}", tables=tables) == "Angeln, Ärgern, Tauchen, Üben, Zelten"


def test_prose_changes_case_and_compares_in_the_language():
    assert paragraph("tr", "{{ 'iki ILIK' | title }} {{ 'iz' | capitalize }}") == "İki Ilık İz"
    assert paragraph("fr", "{{ cry == 'Vite !' }}", keys="values: {cry: Vite !}") == "oui"


def test_values_print_as_typed_and_count_as_numbers():
    keys = "values:\n  price: 12.800\n  weight: 1,5\n  point: 2.5\n  hit: 1W6\n  room: D6\n  lit: Yes\n"
    assert label("de", "{{ [price, weight, point, hit, room, lit] }}", keys=keys) == "12.800, 1,5, 2.5, 1W6, D6, Ja"
    assert label("de", "{{ price + 1 }} {{ weight * 1.5 }} {{ hit + W4 }}", keys=keys) == "12801 2,25 W6+W4"


def test_an_english_number_with_commas_is_one_only_in_a_number_column():
    tables = (
        "wares:\n  columns: {price: number, note: any}\n  rows:\n    - id: a\n      price: 1,200\n      note: 1,200"
    )
    row = load_game(ferry("en", tables=tables)).tables["wares"][0]
    assert (row["price"], row["note"]) == (1200, "1,200")


def test_json_and_party_files_are_the_same_in_every_language():
    tables = """\
wares:
  die: W2
  columns: {price: number, hit: dice, weights: list}
  rows:
    - {id: axe, roll: 1-2, price: 12.800, hit: 2W6, weights: ["1,5"]}
"""
    steps = """\
  - {pick: ware, from: tables.wares}
  - {choose: price, be: ware.price}
  - {choose: hit, be: ware.hit + 1}
  - {choose: bow, be: bow_die}
  - {pick: load, from: loads}
  - {choose: is_rich, be: price > 1.5}
"""
    folder = ferry("de", "values:\n  bow_die: 1W8\n  loads:\n    - 1,5\n", steps, tables)
    first = rolled(folder, "--save", "party.yaml")
    assert [first[key] for key in ("price", "hit", "bow", "load", "is_rich")] == [12800, "2d6+1", "1d8", 1.5, True]
    saved = Path("party.yaml").read_text(encoding="utf-8")
    assert all(text in saved for text in ("price: 12800", "2d6+1", "1d8", "1.5"))
    assert characters("party.yaml", command="sheet") == [first]
    assert rolled(folder, "--set", "hit=3W4")["hit"] == "3d4"


def test_a_name_that_looks_like_a_die_stays_a_name():
    steps = """\
  - {let: k3, be: k6 + 1}
  - {let: sums, be: "[k2 + k3 for k2 in [1, 2]]"}
  - {let: each, for_each: "k4 in [1]", be: k4 + k3%2}
  - {let: die, be: k8 + 2k6}
"""
    one = rolled(ferry("pl", "values: {k6: 10}", steps))
    assert (one["k3"], one["sums"], one["each"], one["die"]) == (11, [12, 13], {"1": 2}, "d8+2d6")


def test_what_a_gm_gives_stays_as_typed():
    one = rolled(ferry("fr"), "--set", 'name=Jo "Vite!"', "--set", "notes=Qui? 'tis")
    assert (one["name"], one["notes"]) == ('Jo "Vite!"', ["Qui? 'tis"])


def test_a_language_is_refused_with_the_other_mistakes():
    folder = tiny(("title: Tiny\n", "title: Tiny\nlanguage: german\n"), ("base + calling", "bass + calling"))
    found = dict(problems("check", "--game", folder))
    assert found["game.yaml:2"] == "“german” is not a language code. Did you mean `de`?"
    assert "bass" in found["character.yaml:11"]


def test_the_programs_words_come_from_the_language():
    game = load_game(ferry("de", "values: {words: 3}\nlevels: {highest: 2}"))
    assert (game.word("contents"), game.level_word, game.names()["words"]) == ("Inhalt", "Stufe", 3)
    assert game.packet.roster.title.fixed == "Übersicht für die SL"
    assert [column.head.fixed for column in game.packet.pick_list.columns] == ["Nr.", "Wer", "Vergeben an"]


def test_a_game_overrules_the_words_of_its_language():
    packet = "words: {who: Held, yes: jawohl, contents: Karte, roster: Liste}\nroster: {title: Mannschaft}"
    game = load_game(ferry("de", "levels: {called: level}", more={"packet.yaml": packet}))
    assert (game.word("contents"), game.word("fold"), game.level_word) == ("Karte", "falten", "level")
    assert (game.packet.roster.title.fixed, game.packet.pick_list.columns[1].head.fixed) == ("Mannschaft", "Held")
    assert copy.deepcopy(game.conventions) == game.conventions
    assert label("de", "{{ 1 < 2 }}") == "jawohl"


def test_only_a_word_that_the_program_lacks_is_warned_of():
    report = run("check", "--game", ferry("de", more={"packet.yaml": "words: {taken_by: An, rooster: Hahn}"})).output
    assert "“rooster”" in report
    assert "taken_by" not in report


def test_hints_to_the_typesetter_are_kept_in_text():
    typed = "Fähr\xadmann ❤\ufe0f 5\u202fkm"
    assert label("de", typed) == typed
    assert plain(typed) == "Fährmann ❤\ufe0f 5\u202fkm"
    assert (slug(typed), comparable_name(typed)) == (slug("Fährmann ❤ 5\xa0km"), comparable_name("Fährmann ❤ 5\xa0km"))


def test_hints_to_the_typesetter_change_no_id_match_number_or_die():
    tables = (
        "jo\xadbs:\n  - {name: Fähr\xadmann, ki\xadnd: Boots\xadleute, pay: 1\xad2, hit: 2\xadd6, tags: [na\xadss]}"
    )
    steps = """\
  - {pick: j\xadob, from: tables.jobs}
  - {let: tests, be: "[job == 'fährmann', job.kind == 'Bootsleute', 'nass' in job.tags, 'tsl' in jo\xadb.kind]"}
  - {let: hit, be: job.hit + job.pay}
  - {roll: luck, for_each: tag in job.tags, dice: d100}
"""
    plain = rolled(ferry("de", steps=steps.replace("\xad", ""), tables=tables.replace("\xad", "")))
    assert (plain["tests"], plain["hit"]) == ([True] * 4, "2d6+12")
    folder = ferry("de", steps=steps, tables=tables)
    assert (
        rolled(folder)
        == rolled(folder, "--set", "job=Fährmann")
        == rolled(folder, "--set", "job=Fä\xadhrmann")
        == plain
    )
