import re
from itertools import combinations
from pathlib import Path
from statistics import mode

import pytest
from PIL import Image

from publisher import render_blank, render_sheets, roll
from publisher.build.book import print_book
from publisher.build.context import BuildContext
from publisher.build.sheet_options import SheetOptions
from publisher.build.sheets import print_sheets
from publisher.engine.json_export import to_data
from tests import pages
from tests.support import run, write_files

DDD_OPTIONS = ("multiclass", "complex-saves", "bleeding-out", "horrible-wounds", "switching-class")
MINIDND_OPTIONS = ("damage-types", "exploding-dice", "rituals")


def rolled(game="ddd", level=1, count=12, **more):
    return roll(pages.game(game), seed="sheets", count=count, level=range(level, level + 1), **more)


def sheets(people, **layout):
    """Each character's export beside the text of their pages."""
    printed = render_sheets(people, **layout)
    assert pages.faults(printed.data) == []
    text = iter(pages.texts(printed.data))
    each = [" ".join(next(text) for _ in range(length)) for length in printed.sheet_pages]
    return list(zip(to_data(people)["characters"], each, strict=True))


def signed(number):
    return f"{number:+}".replace("-", "−")


def assert_entries_printed(who, text, *keys):
    for entry in (entry for key in keys for entry in who[key]):
        assert pages.squeezed(entry["name"]).lower() in pages.squeezed(text).lower()
        assert pages.squeezed(entry["text"]) in pages.squeezed(text)
    for attack in who["attacks"]:
        assert f"{signed(attack['to_hit'])} to hit {attack['damage'].replace('-', '−')} damage" in text


@pytest.mark.parametrize(("level", "paper"), [(1, "a4"), (3, "letter"), (10, "a4"), (2, "a5")])
def test_a_ddd_sheet_is_enough_to_play_from(level, paper):
    for who, text in sheets(rolled(level=level), paper=paper):
        save = f"Save {who['save']}+" if who["save"] > 1 else "automatic"
        wanted = [
            who["name"],
            f"Level {level} {who['classes'][0]['name']}",
            f"XP {who['xp']:,}",
            f"AC {who['ac']}",
            save,
        ]
        wanted += [
            f"Grit {who['grit']}",
            f"Flesh {who['flesh']}",
            f"Load {who['load']} of {who['capacity']}",
            who["look"],
        ]
        wanted += [f"{stat.title()} {signed(who['mods'][stat])} {score}" for stat, score in who["stats"].items()]
        assert all(re.search(f"{skill.title()} {chance} [a-z]", text) for skill, chance in who["skills"].items())
        wanted += ["At 0 flesh: you die", "At the table", f"seed sheets · no. {who['number']}"]
        wanted += [f"Level {level + 1}, at {200 * 2 ** (level - 1):,} XP"] * (level < 10)
        assert [words for words in wanted if words not in text] == []
        assert_entries_printed(who, text, "gear", "attacks", "spells", "features")
        assert ("4 It works, with a mishap" in text) == bool(who["source"] and who["source"]["id"] == "faith")
        assert ("Magic:" in text) == bool(who["source"])
        assert not who["source"] or pages.squeezed(who["source"]["text"]) in pages.squeezed(text)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_up_to_level_three_takes_one_side_under_every_option(paper):
    people = rolled(level=3, count=40, options=DDD_OPTIONS)
    printed = render_sheets(people, paper=paper)
    assert printed.pages == 40
    assert all("At the table" in text for text in pages.texts(printed.data))


def test_options_change_the_sheet():
    for who, text in sheets(rolled(level=2, options=DDD_OPTIONS)):
        assert all(f"{stat[:3].title()} save {save}+" in text for stat, save in who["saves"].items())
        rounds = max(1, 2 + who["mods"]["constitution"])
        assert f"Dead after {rounds} round" in text
        assert all(words in text for words in ("horrible wound", "XP 400", "at 800 XP", "Switching class"))
        assert "you die" not in text


@pytest.mark.parametrize("level", [1, 3])
def test_a_minidnd_sheet_is_enough_to_play_from(level):
    for who, text in sheets(rolled("minidnd", level, 6, options=MINIDND_OPTIONS)):
        wanted = [f"HP {who['hp']}", f"AC {who['ac']}", f"HD of 3 {level}", f"Copper {who['copper']}", "Death save"]
        wanted += [f"(Pys) {signed(who['mods']['physique'])} {who['stats']['physique']}", "Your next HD", "15 Hard"]
        wanted += ["(all ticked), you are dead", "Exploding dice", "Rituals", "Damage types"]
        assert [words for words in wanted if words not in text] == []
        assert_entries_printed(who, text, "gear", "attacks", "scars", "afflictions")


def test_every_mix_of_options_prints_cleanly():
    for game, options, top in (("ddd", DDD_OPTIONS[:4], 10), ("minidnd", MINIDND_OPTIONS, 3)):
        for mix in (mix for size in range(len(options) + 1) for mix in combinations(options, size)):
            people = roll(pages.game(game), seed=str(mix), count=1, level=top, options=mix)
            assert pages.faults(render_sheets(people).data) == []


@pytest.mark.parametrize("layout", [{}, {"paper": "letter"}, {"paper": "a5"}])
def test_the_fullest_character_is_printed_in_full(layout):
    gear = ",".join(list(pages.game("ddd").tables["gear"].by_id)[:15])
    choices = {"class": ["survivor", "spellcaster"], "source": "occult", "gear": gear}
    ((who, text),) = sheets(rolled(level=10, count=1, options=DDD_OPTIONS, choices=choices), **layout)
    assert (len(who["spells"]), len(who["gear"])) == (12, 15)
    assert_entries_printed(who, text, "gear", "spells", "features")
    assert f"{who['name']} continued" in text


@pytest.mark.parametrize(
    "name", ["Wolfeschlegelstein " * 4 + "Esq.", "W" * 80, "Kuźma Černý Ζωή Мира O’Neil", "{{ 7*7 }} **x** <b> (a\\"]
)
@pytest.mark.parametrize("layout", [{"packet": True}, {"up": 2}])
def test_a_name_and_an_event_print_whole_and_as_typed(name, layout):
    event = "{{ 7*7 }} **Con**"
    pdf = render_sheets(rolled(count=1, choices={"name": name}), event=event, **layout).data
    printed = [text for text in pages.texts(pdf) if text]
    assert all(event in text for text in printed)
    assert sum(pages.squeezed(name) in pages.squeezed(text) for text in printed) == (4 if "packet" in layout else 1)
    assert name in [one.title for one in pages.reader(pdf).outline]
    assert pages.faults(pdf) == []


def test_a_name_that_no_font_can_print_is_refused():
    assert "U+9F8D" in run("pregens", "--set", "name=龍", status=1).stderr
    write_files(".", {"party.yaml": "characters:\n  - name: Ann\n  - name: 龍\n"})
    assert "party.yaml:3" in run("sheet", "party.yaml", status=1).stderr
    assert not Path("build").exists()


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", ["ddd", "minidnd"])
def test_two_up_drops_only_what_is_spare(game, paper):
    people = rolled(game, 3, 8, choices={"notes": "Owes Marta a goat"})
    pdf = render_sheets(people, paper=paper, up=2).data
    halves = [half for pair in zip(pages.texts(pdf, 0, 0.5), pages.texts(pdf, 0.5, 1), strict=True) for half in pair]
    for who in to_data(people)["characters"]:
        text = " ".join(half for half in halves if f"no. {who['number']} " in half)
        assert_entries_printed(who, text, "gear", *(["spells", "features"] if game == "ddd" else ["scars"]))
        assert "Owes Marta a goat" in text
        assert "At the table" not in text
    assert mode(letter[5] for page in pages.letters(pdf) for letter in page[2]) >= 8
    assert pages.faults(pdf) == []
    plain = render_sheets(rolled(game, 1, 8), paper=paper, up=2)
    assert plain.pages == 4
    assert "Notes" not in " ".join(pages.texts(plain.data))


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("game", "labels"), [("ddd", "Name Grit Translation spells"), ("minidnd", "Name HP Savvy Targets")]
)
def test_a_blank_sheet_has_labels_and_no_values(game, labels, paper):
    pdf = render_blank(pages.game(game), paper=paper).data
    (text,) = pages.texts(pdf)
    assert all(label in text for label in labels.split())
    assert "+0" not in text
    assert pages.faults(pdf) == []


def test_fixed_art_and_pictures_are_stored_once():
    write_files(
        "hack",
        {"game.yaml": "extends: ddd\n", "sheet.yaml": "panels:\n  - {id: crest, picture: crest.png, height: 10}"},
    )
    Image.effect_noise((200, 200), 60).save("hack/crest.png")
    run("pregens", "--game", "hack", "--count", 200, "--seed", 1, "-o", "many.pdf")
    assert Path("many.pdf").read_bytes().count(b"/Subtype/Image") == 1
    assert Path("many.pdf").stat().st_size < 1_600_000
    assert len(render_sheets(rolled(count=20)).data) < 200_000


def test_long_notes_run_on_until_the_limit_of_pages():
    write_files(".", {"party.yaml": f"characters:\n  - name: Ann\n    notes: {'moth ' * 2000}"})
    run("sheet", "party.yaml", "-o", "long.pdf")
    assert " ".join(pages.texts("long.pdf")).count("moth") == 2000
    write_files(".", {"party.yaml": f"characters:\n  - name: Ann\n    notes: {'moth ' * 30_000}"})
    assert "“Ann” needs over 20 pages" in run("sheet", "party.yaml", status=1).stderr


def test_what_was_laid_out_for_one_document_prints_right_in_the_next(nothing_shared):
    press, party = BuildContext(pages.game("ddd")), rolled(count=3)
    print_book(press, (), "a4")
    print_sheets(press, rolled(level=3, count=2), SheetOptions())
    assert print_sheets(press, party, SheetOptions()).data == render_sheets(party).data
