"""Results that roll, and tables with two keys."""

import re

import pytest

import publisher
from publisher.formula.scope import Scope
from publisher.formula.template import TextTemplate
from publisher.work_budget import WorkBudget
from tests.engine.small_games import opened, refusal, rolled, saved, small_game
from tests.support import write_files

FINDS = """
gems: [Jet, Opal]
finds:
  columns: {uses: number, load: number}
  rows:
    - {id: needles, name: "{{ it.uses }} needles", uses: "{{ roll(d4) }}"}
    - {id: pins, name: "{{ roll(d6) }} pins and {{ roll(d6) }} nails at level {{ level }}"}
    - {id: gem, name: "{{ roll(tables.gems, 'A gem') }}", load: 7}
    - {id: twice, name: "{{ roll(tables.finds, 2, 'Roll twice') }}"}
    - {id: bomb, name: Bomb for 2d6}
trades:
  columns: {kit: tables.finds}
  rows: [{id: tailor, kit: [needles, bomb]}]
"""


def messages(game, formula):
    return TextTemplate("{{ " + formula + " }}").evaluate(Scope(publisher.load_game(game).names(), WorkBudget()))


def test_every_kind_of_result_is_rolled_and_mere_dice_are_not():
    steps = """{pick: find, from: tables.finds}
    {pick: trade, from: tables.trades}
    {let: words, be: "join(find, '|')"}
    {let: kit, be: join(trade.kit)}
    {let: load, be: sum(find.load)}"""
    people = rolled(game := small_game(steps, FINDS), 150)
    found = [who["words"].split("|") for who in people]
    one = r"[1-4] needles|[1-6] pins and [1-6] nails at level 1|Jet|Opal|Bomb for 2d6"
    assert all(re.fullmatch(one, text) for texts in found for text in texts)
    assert {len(set(texts)) for texts in found} == {1, 2}
    assert any(re.match(r"(\d) pins and (?!\1)", texts[0]) for texts in found)
    assert [who["load"] for who in people] == [7 * bool({"Jet", "Opal"} & set(texts)) for texts in found]
    assert {who["kit"] for who in people} == {f"{n} needles, Bomb for 2d6" for n in (1, 2, 3, 4)}
    assert messages(game, "tables.finds[['needles', 'gem', 'twice']]") == "d4 needles, A gem, Roll twice"
    assert not any("d4" in one["name"] for one in publisher.roll_on("finds", game, count=40).results)


def test_results_are_saved_and_do_not_hang_on_the_seed():
    game = small_game("{pick: bag, from: tables.finds, count: level + 2, repeats: yes}", FINDS)
    file = saved(game, 8, level=2)
    assert opened(level=4) == rolled(game, 8, level=4)
    assert opened(level=1) == rolled(game, 8, level=1)
    assert opened(file | {"seed": "another"}) == rolled(game, 8, level=2)
    file["characters"] = [
        {"name": "Al", "bag": ["needles", "gem", "bomb"], "rolled results": {"bag": {"needles": [3]}}}
    ]
    assert opened(file)[0]["bag"][0]["name"] == "3 needles"
    assert "rolled results" in publisher.unsaved(publisher.open_party("party.yaml"))[0]
    file["characters"][0]["rolled results"]["bag"]["needles"] = [5]
    with pytest.raises(publisher.UserError, match="d4 cannot give 5"):
        opened(file)


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ('a: ["{{ roll(tables.b) }}"]\nb: ["{{ roll(tables.a) }}"]', "leads round to itself"),
        ('a: ["{{ roll(d6 * level) }} pins"]', "cannot depend on a character"),
        ('a: ["{{ roll(3) }} pins"]', "none of them"),
        ('a: ["{{ roll(tables.b, 999) }}"]\nb: ["{{ roll(d6, 999) }}"]', "work"),
    ],
)
def test_rolls_that_cannot_be_made_are_refused(tables, message):
    reported = refusal(small_game("{pick: find, from: tables.a}", tables))
    assert message in reported and ".yaml:" in reported


BY_CLASS = [["Class", "1st", "2-3", "4+"], ["Night Owl", "1", "2", "3"], ["Lark", "–", "5", "6"]]
SIX_BY_SIX = [["d6", *"123456"], *([str(a), *(f"at {a}{b}" for b in range(1, 7))] for a in range(1, 7))]
CORNERLESS = [["", "1", "2", "3"], ["Owl", "a", "b", "c"], ["Lark", "d", "e", "f"]]


@pytest.mark.parametrize("form", ["yaml", "csv", "md"])
def test_two_keys(form):
    game = small_game()
    for name, lines in {"by_class": BY_CLASS, "six": SIX_BY_SIX, "bare": CORNERLESS}.items():
        piped = ["|" + "|".join(line) + "|" for line in (lines[0], ["---"] * len(lines[0]), *lines[1:])]
        texts = {
            "yaml": f"{name}:\n  grid:\n"
            + "".join(f"    - [{', '.join(one or repr('') for one in line)}]\n" for line in lines),
            "csv": "\n".join(map(",".join, lines)),
            "md": f"# {name}\n\n" + "\n".join(piped),
        }
        write_files(game, {f"{'book' if form == 'md' else 'tables'}/{name}.{form}": texts[form]})
    assert messages(game, "[lookup(tables.by_class, 'night_owl', n) + 10 for n in range(1, 5)]") == "11, 12, 12, 13, 13"
    assert messages(game, "[lookup(tables.by_class, n, 'Lark') or 0 for n in [1, 9]]") == "0, 6"
    assert messages(game, "[lookup(tables.six, 2, 5), count(unique(cells(tables.six)))]") == "at 25, 36"
    assert messages(game, "lookup(tables.bare, 'lark', 2)") == "e"
    with pytest.raises(publisher.UserError, match="no column for “7”"):
        messages(game, "lookup(tables.six, 2, 7)")


def test_a_spreadsheets_cell_is_rolled_once_under_both_its_names():
    steps = """{pick: one, from: tables.loot}
    {let: said, be: "[join(one), join(one.find), join(one.text), join(one.notes)]"}"""
    game = small_game(steps)
    write_files(game, {"tables/loot.csv": "Find,Notes\n{{ roll(d100) }} pins,{{ roll(d100) }} pins\n"})
    people = [who["said"] for who in rolled(game)]
    assert all(name == find and text == notes for name, find, text, notes in people)
    assert any(name != text for name, _, text, _ in people)


def test_a_row_that_rolls_is_known_by_its_words():
    rows = (
        """["{{ roll(d4) }} pins", "{{ roll(tables.names, 2, 'Two friends') }}", "Hat of {{ roll(tables.names) }}"]"""
    )
    game = publisher.load_game(small_game(tables=f"loot: {rows}"))
    assert list(game.tables["loot"].by_id) == ["d4_pins", "two_friends", "hat_of_names"]
