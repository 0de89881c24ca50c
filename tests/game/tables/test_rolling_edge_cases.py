"""The limits and the smaller rules of dice, of tables in YAML and spreadsheets, and of rolling on them."""

import json
from collections import Counter

import pytest

import publisher
from publisher import limits
from tests.game.tables.helpers import (
    cautions,
    check_odds,
    faces,
    full_message,
    manuscript,
    markdown,
    refusal,
    results,
    spreadsheet,
)
from tests.support import run, write_files

NAMED = "steps:\n  - {choose: name, be: \"'Al'\"}\n"


def yaml_game(tables, **more):
    return publisher.load_game(write_files("game", {"game.yaml": "title: T", "tables/t.yaml": tables} | more))


def mistakes(tables, **more):
    with pytest.raises(publisher.UserError) as caught:
        yaml_game(tables, **more)
    return [(problem.place.line, full_message(problem)) for problem in caught.value.problems]


def values(*formulas, tables="t: [x]"):
    steps = NAMED + "".join(f'  - {{let: v{index}, be: "{formula}"}}\n' for index, formula in enumerate(formulas))
    party = publisher.roll(yaml_game(tables, **{"character.yaml": steps}), 1, seed=1)
    (who,) = json.loads(publisher.render_sheets(party, format="json").data)["characters"]
    return [who[f"v{index}"] for index in range(len(formulas))]


@pytest.mark.parametrize(
    ("most", "too_much"),
    [
        ("100d6", "50d6+51d6"),
        ("50d6*50d6", "50d6*51d6"),
        ("d10000", "d10001"),
        ("d6" + "/1" * 8, "d6" + "/1" * 9),
        ("d2*(d6" + "/1" * 7 + ")", "d2*(d6" + "/1" * 8 + ")"),
        ("(" * 8 + "d6" + ")" * 8, "(" * 9 + "d6" + ")" * 9),
        ("d6" + "r1" * 10, "d6" + "r1" * 11),
        ("d1000*1000000*1000", "d1000*1000000*1001"),
        ("d6" + "+1" * 499, "d6" + "+1" * 498 + "+11"),
        ("2d6dl1", "2d6dl2"),
        ("d2!", "d1!"),
        ("d6/1", "6/2+d6"),
        ("d6*1", "d6*(1-1)"),
    ],
    ids=lambda dice: dice[:20],
)
def test_dice_are_rolled_up_to_each_limit_and_refused_past_it(most, too_much):
    game = yaml_game("t: [{roll: 0+, name: x}]")
    assert results(game, "t", 1, die=most)[0]["roll"] >= 0
    assert "no row" not in refusal(game, "t", die=too_much)


def test_dice_in_formulas_print_compare_and_divide_as_the_manual_says():
    expected = {
        "d6 - d4 * 2": "d6-d4×2",
        "-(d6 * d4)": "-d6×d4",
        "(d6 + 1) * d4": "(d6+1)×d4",
        "d6 * (d4 * 0 + 2)": "d6×2",
        "(d4 * 0 + 3) * d6": "d6×3",
        "ceil(d4 + d6 / 2)": "d4+d6/2u",
        "floor(ceil(d6 / 2))": "d6/2",
        "ceil(d6 * d4 + d8 / 1 + 1)": "d6×d4+d8/1u+1",
        "dice('2d6ro1kl1!p')": "2d6ro1kl1!p",
        "[d6 == 1d6, d6 == d6 + 1, d6 == d8]": [True, False, False],
        "[d6 < d8, d6 < 1d6, d8 > d6, d6 > 1d6, 2d6kh1 > d6]": [True, False, True, False, True],
        "count(unique([d6, 1d6, d6 + 1]))": 2,
        "[average(4d6r1), average(d4 - d6), average(2d6kl1 * -1), average(4dF)]": [16, -1, -2.527778, 0],
        "[chance(d4444, 4444) * 256, chance(d888, 888) * 512]": [1, 1],
    }
    assert dict(zip(expected, values(*expected), strict=True)) == expected
    for formula, words in (("d6 > 3", "compared"), ("d6 / 0", "above 0"), ("d6 / 1.5", "whole"), ("d6 * 1.5", "")):
        with pytest.raises(publisher.UserError, match=words or "d6"):
            values(formula)


@pytest.mark.parametrize(
    ("dice", "possible", "impossible"),
    [("d4x3+1", [4, 13], [5, 16, 1]), ("d4x2+d4x3", [5, 7], [6]), ("d4!", [3, 5], [4]), ("20d100kh9", [500], [8])],
)
def test_a_number_given_for_a_roll_must_be_one_that_its_dice_can_give(dice, possible, impossible):
    game = yaml_game("t: [x]", **{"character.yaml": NAMED + f"  - {{roll: luck, dice: '{dice}'}}"})
    for number in possible:
        assert publisher.roll(game, 1, choices={"luck": number}).characters
    for number in impossible:
        with pytest.raises(publisher.UserError):
            publisher.roll(game, 1, choices={"luck": number})


@pytest.mark.parametrize("dice", ["d6ro<=5", "d2!", "d6ro<=5/1", "d1*d2!"])
def test_dice_that_take_further_draws_grow_into_the_same_character(dice):
    steps = NAMED + f"  - {{roll: luck, dice: '{dice}', times: level}}"
    game = publisher.load_game(
        write_files("g", {"game.yaml": "title: T\nlevels: {highest: 4}", "character.yaml": steps})
    )
    publisher.save((publisher.party_file(publisher.roll(game, 8, seed=1, level=2), "."), "party.yaml"))
    parties = publisher.open_party("party.yaml", level=4), publisher.roll(game, 8, seed=1, level=4)
    grown, rolled = (json.loads(publisher.render_sheets(party, format="json").data) for party in parties)
    assert grown["characters"] == rolled["characters"]


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ("t: Eel", "only one text"),
        ("t: {columns: {a: numbr}, rows: [x]}", "Did you mean “number”"),
        ("t: {required: [cots], rows: [{name: x, cost: 1}]}", "no column “cots”"),
        ("t: {not_copied: [cots], rows: [{name: x, cost: 1}]}", "no column “cots”"),
        ("t: {columns: {a: text}, rows: [{name: x, b: 1}, {name: y, b: 2}]}", "no column “b”"),
        ("t: {columns: {cost: text}, required: [cost], rows: [{name: x, cots: 1}]}", "no column “cots”"),
        ("t: {columns: {cost: text}, required: [cost], rows: [{id: rope, cost: 1}, {id: roep}]}", "mean “rope”"),
        ("t: {columns: {cost: text}, required: [cost], rows: [Rope]}", "has no cost. Every row of “t” needs: cost."),
        ("t: [{id: a}, {id: a}]", "“a”"),
        ("t: {columns: {a: tables.u, b: tables.u}, rows: [{name: x, a: y, b: y}]}", "no table “u”"),
        ("t: {columns: {a: tables.t}, rows: [{name: x, a: y}]}", "no row “y”"),
        ("t: [{name: x, a: tables.u}]", "no table “u”"),
        ("t: {columns: {a: list}, rows: [{name: x, a: [[1]]}]}", "column “a”"),
        ("t: {columns: {odds: number}, rows: [{name: x, odds: '{{ roll(d4) }}'}]}", "number"),
        ("t: {columns: {a: number}, rows: [{name: x, a: '{{ 1 }}'}]}", "number"),
        ("t: {columns: {a: dice}, rows: [{name: x, a: many}]}", "not a dice roll"),
        ("t: {die: six, rows: [x]}", "not a dice roll"),
        ("t: [{name: x, roll: 1-3}, {name: y}]", "no number left"),
        ("t: [{name: x, roll: 1-3}, {name: y, roll: 3}]", "two rows for 3"),
        ("t: {grid: [[a, b]]}", "needs heads and rows"),
        ("t: {grid: [[a, b], [c, d]], rows: [x]}", "no `rows` beside"),
        ("t: {grid: [[a, b], [c, d], [e]]}", "not a line of a grid"),
        ("t: {grid: [[a, b], [c, d], e]}", "not a line of a grid"),
        ("t: {grid: [[a, b], [c, d], [e, [f]]]}", "not a line of a grid"),
        ("t: {grid: [[a, b], [c, d], [e, f, g]]}", "has 3 cells, and the heads have 2"),
        ("t: ['{{ roll() }}']", "roll"),
        ("t: ['{{ roll(d4, 1, 2) }}']", "cannot be read"),
        ("t: ['{{ roll(d4, roll(d4)) }}']", "cannot be read"),
    ],
)
def test_a_mistake_in_a_table_is_named_once(tables, words):
    assert [(line, words in message) for line, message in mistakes(tables)] == [(1, True)]


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ("t: [{name: x, a: '5'}, {name: y, a: '6'}]", ["in quotes"]),
        ("t: [{name: x, a: 'five', b: 5, text: '5'}]", []),
        ("t: {columns: {a: number}, rows: [{name: x, a: '5'}]}", []),
        ("t: {die: d1, rows: [{name: x, odds: 2}]}", ["`odds` does nothing"]),
    ],
)
def test_what_is_only_doubtful_in_a_table_is_a_warning(tables, words):
    messages = [warning.message for warning in yaml_game(tables).warnings]
    assert (len(messages), all(word in messages[0] for word in words)) == (len(words), True)


def test_what_a_cell_is_taken_for():
    row = "{name: x, a: 07, b: 1.50, c: yes, d: 1d6, e: +d6, f: 'yes', g: [1, two], h: {i: 1}, j: 'tables.t', k: }"
    (result,) = results(yaml_game(f"t: [{row}]"), "t", 1)
    assert result == {
        **{"id": "x", "name": "x", "text": "", "a": 7, "b": 1.5, "c": True, "d": "1d6", "e": "+d6", "f": "yes"},
        **{"g": [1, "two"], "h": {"i": 1}, "j": "tables.t", "k": None},
    }
    formulas = ["join([tables.t.x.a, tables.t.x.b, tables.t.x.d])", "tables.t.x.e + '!'", "tables.t.x.d + 1"]
    assert values(*formulas, tables=f"t: [{row}]") == ["07, 1.50, 1d6", "+d6!", "d6+1"]


def test_a_row_is_known_by_its_words_whatever_they_hold():
    tables = "t: [idol, idol, '{{ roll(d4) }} and {{ 2 }}']"
    assert values("join(tables.t.id)", "average(2d6kl1 - 2d6kl1)", tables=tables) == ["idol, idol_2, d4_and_2", 0]
    assert json.dumps(values("average(2d6kl1 - 2d6kl1)", "average(d4! - d4!)")) in ("[0, 0]", "[0.0, 0.0]")


def test_a_column_is_asked_for_by_its_head_or_its_name_and_another_die_may_skip_totals():
    game = manuscript("d2|Find|Job|Job / 1-2|a|b|c")
    assert [results(game, count=1, column=name)[0]["name"] for name in ("name", "job", "job_4")] == ["a", "b", "c"]
    assert faces(manuscript("Level|Find / 2|a / 4|b"), die="d2x2") == {"a": [2], "b": [4]}


def test_a_grid_takes_the_other_keys_of_a_table_and_a_bare_number_is_no_dice():
    game = yaml_game("t: {die: d4, grid: [[Level, Find], [1-3, a], [4, b]]}\n7: [c]")
    assert (faces(game, "t"), results(game, "7", 1)[0]["name"]) == ({"a": [1, 2, 3], "b": [4]}, "c")


def test_a_missing_column_is_named_beside_one_that_is_nothing_like_it():
    messages = mistakes("t: {columns: {cost: text}, required: [cost], rows: [{name: x, zebra: 1}]}")
    assert sorted("has no cost" in message for _, message in messages) == [False, True]


def test_a_table_inside_a_loop_gets_no_name_and_one_after_it_does():
    table = markdown("d1|X / 1|a")
    book = f"# Inside\n{{% for n in [1] %}}\n\nWords.\n\n{table}\n\nMore.\n\n{{% endfor %}}\n\n# After\n\n{table}"
    assert [table.id for table in publisher.list_tables(yaml_game("t: [x]", **{"book/1.md": book}))] == ["after", "t"]


def test_a_number_that_is_left_out_is_told_from_a_nought():
    tables = "t: {columns: {cost: number}, rows: [{name: a, cost: 0}, {name: b}, c]}"
    assert values("['cost' in row for row in tables.t]", tables=tables) == [[True, False, False]]


def test_ids_and_lists_of_rows():
    tables = "t: [{name: Eel, tags: []}, {id: eel, name: Big}, {text: Who}, {name: A, tags: '1,2'}]"
    assert values("join(tables.t.id)", "count(tables.t.tags)", tables=tables) == [
        "eel_1, eel, row_3, a",
        1,
    ]


def test_a_table_rolled_within_a_result_follows_its_own_odds():
    tables = "t: ['{{ roll(tables.u) }}']\nu: [{name: a, odds: 3}, {name: b}, {name: c, odds: 0}, {name: d, odds: -1}]"
    check_odds(game := yaml_game(tables), {"a": 3, "b": 1}, "t", 300)
    check_odds(game, {"a": 3, "b": 1}, "u", 300)
    check_odds(yaml_game("t: [{name: a, odds: 0}, {name: b, odds: 0}]"), {"a": 1, "b": 1}, "t", 100)


def test_several_rows_in_place_of_one_are_joined_and_a_linked_row_is_rolled_too():
    tables = """
t: ['{{ roll(tables.u, 2) }}']
u: [{name: a, text: One.}, {name: a, text: One.}]
v: {columns: {has: tables.w}, rows: [{name: x, has: pins, text: "{{ it.name }} and {{ roll(d1) }}"}]}
w: [{id: pins, name: "{{ roll(d1 + 1) }} pins"}]
n: [{name: "{{ roll(d1) }}", text: "{{ roll(tables.u) }}", size: "{{ roll(d1, 2) }}", own: "{{ it.size }}"}]
"""
    game = yaml_game(tables)
    assert [(result["name"], result["text"]) for result in results(game, "t", 1)] == [("a; a", "One. One.")]
    assert [(result["has"], result["text"]) for result in results(game, "v", 1)] == [("2 pins", "x and 1")]
    assert [results(game, "n", 1)[0][key] for key in ("name", "text", "size", "own")] == ["1", "a", [1, 1], "1, 1"]


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ("t: ['{{ roll(d4, 1001) }}']", "up to 1,000"),
        ("t: ['{{ roll(d4, 1.5) }}']", "whole number"),
        ("t: ['{{ roll([]) }}']", "no rows"),
        ("t: []", "no rows"),
    ],
)
def test_a_result_that_cannot_be_rolled(tables, words):
    assert words in refusal(yaml_game(tables), "t")


@pytest.mark.parametrize("link", ["{{name: x, next: tables.t{}}}", "'{{{{ roll(tables.t{}) }}}}'"])
def test_tables_lead_to_one_another_up_to_a_limit(link):
    def chain(length):
        return yaml_game(
            "".join(f"t{index}: [{link.format(index + 1)}]\n" for index in range(length)) + f"t{length}: [end]"
        )

    assert "end" in str(results(chain(limits.NESTING), "t0", 1))
    assert "round to itself" in refusal(chain(limits.NESTING + 1), "t0")


def test_what_is_for_a_generator_or_a_table_is_refused_for_the_rest():
    game = yaml_game("t: [x]\nWild Finds: [y]\nd4: [z]\nloot_d6: [w]")
    for arguments in ({"raw": True}, {"options": ["a"]}, {"choices": {"a": 1}}):
        assert "no generator “t”. It has none" in refusal(game, "t", **arguments)
        assert "no generator" in refusal(None, "d6", **arguments)
    assert "for a table" in refusal(game, "t", column="name", raw=True)
    assert "for a table" in refusal(game, "d6", column="name")
    assert [results(game, name, 1)[0]["name"] for name in ("tables.t", "wild finds", "loot d6")] == ["x", "y", "w"]
    assert results(game, "d4", 1)[0] in (1, 2, 3, 4)
    assert "no one column “cost”" in refusal(game, "t", column="cost")
    rolls = publisher.roll_on("wild finds", game, seed="a", column="name")
    assert (rolls.title, rolls.results[0]["name"], rolls.game) == ("Wild Finds", "y", game)
    assert [publisher.render_rolls(rolls, format=form).name[-5:] for form in ("text", "json")] == ["a.txt", ".json"]


def test_the_books_own_value_stands_in_a_result_where_it_can():
    files = {"game.yaml": "title: T\nbook: {values: {level: L}}"}
    game = yaml_game("t: [{name: '{{ level }} foes', text: '{{ d6 + level }} harm', more: '{{ seat }}'}]", **files)
    assert [results(game, "t", 1)[0][key] for key in ("name", "text", "more")] == ["L foes", "____ harm", "____"]


def test_a_roll_warns_of_its_own_file_and_a_missing_table_of_the_file_that_it_was_to_be():
    files = {"tables/empty.csv": "", "tables/other.csv": "Pike\nEel"}
    write_files(".", files)
    game = manuscript("d2|Find / 1-2|a", below="\n## Gaps\n" + markdown("d4|Find / 1|a"))
    assert (len(game.warnings), cautions(game)) == (3, "")
    with pytest.raises(publisher.UsageError) as caught:
        publisher.roll_on("empty", game)
    assert [warning.message for warning in caught.value.warnings] == ["This table is empty."]


def test_the_result_of_several_dice_says_each_roll():
    game = manuscript("d2/d12|1-11|12 / 1|a|– / 2|[](#cargo)|5", below="\n## Cargo\n" + markdown("d1|X / 1|tar"))
    rolled = faces(game, count=200)
    assert (rolled[""], rolled["5"], rolled["tar"][0]) == (["1/12"], ["2/12"], "2/1")
    game = manuscript("d1||d1|Eyes / 1|a|1|b", title="Good Looks")
    assert run("roll", "good looks", "--game", "rules.md").stdout == "Good Looks · part: a · eyes: b\n"
    assert [table.problems for table in publisher.list_tables(game)] == [(), (), ()]


def test_links_find_their_table_among_files_headings_and_names():
    def table(result):
        return markdown(f"d1|X / 1|{result}")

    cells = "[](#far)|[](#twice)|[[#^list]]|[[#^list\\|words]]|[](two.md#deep#far)|[](#near)|[](two.md)|[](#)|[](#list)"
    files = {
        "one.md": f"# One\n## Finds\n{markdown(f'd1|A|B|C|D|E|F|G|H|I / 1|{cells}')}\n\n## Near\n{table('here')}\n\n"
        f"## Twice\n{table('x')}\n\n{table('y')}\n\n## Plain\n{markdown('X / listed')}\n\n^list\n",
        "two.md": f"# Deep\n## Far\n> {table('far').replace(chr(10), chr(10) + '> ')}\n\n## Near\n{table('there')}",
    }
    (result,) = results(publisher.load_manuscript(write_files("book", files)), count=1)
    assert [result[column] for column in "abcdefg"] == ["far", "twice", "listed", "words", "far", "here", "two.md"]


def test_a_link_that_is_all_of_a_row_brings_the_other_rows_text():
    below = "\n## Cargo\n" + markdown("d1|X|Notes / 1|tar|Sticky.")
    for table in ("d1|Find / 1|[](#cargo)", "Find / [](#cargo)"):
        assert [(result["name"], result["text"]) for result in results(manuscript(table, below=below), count=1)] == [
            ("tar", "Sticky.")
        ]


def test_two_tables_of_one_name_are_told_apart():
    book = f"# Gear\n{markdown('d1|X / 1|typed')}\n\n{markdown('d1|X / 1|again')}\n# Wares\n{markdown('X / plain')}"
    game = yaml_game("gear: [file]\nwares: [file]", **{"book/1.md": book})
    names = ("gear", "gear_2", "gear_3", "wares_2")
    assert [results(game, name, 1)[0]["name"] for name in names] == ["file", "typed", "again", "plain"]
    assert ["formulas call this one “gear_" in warning.message for warning in game.warnings] == [True, True]
    assert "is also at" in mistakes("gear: [file]", **{"tables/gear.csv": "name\nx", "book/1.md": ""})[0][1]
    assert "is also at" in mistakes("u: {rows: [x]}", **{"tables/u.yaml": "u: {die: d1}"})[0][1]


def test_a_hacks_tables_meet_the_spreadsheets_and_typed_tables_that_it_inherits():
    kinds = "gear: {columns: {tags: list}, rows: [{name: Old}]}\nbonds: {extra: yes, columns: {tags: list}, rows: [x]}"
    yaml_game(kinds, **{"book/1.md": f"# Sky\n{markdown('d1|X / 1|grey')}", "tables/folk.csv": "name,weight\na,2\nb,1"})
    files = {
        "game.yaml": "extends: ../game",
        "tables/Gear.csv": 'name,tags\nRope,"long, thin"',
        "tables/bonds.csv": 'name,tags\nDebt,"long, thin"',
        "tables/t.yaml": "sky: [{id: grey, name: blue}]\nfolk: {columns: {weight: number}}",
    }
    game = publisher.load_game(write_files("hack", files))
    assert [results(game, name, 1)[0]["tags"] for name in ("gear", "bonds")] == [["long", "thin"], "long, thin"]
    assert (faces(game, "sky"), "same chance" in cautions(game, "folk")) == ({"blue": [1]}, True)
    assert ["still prints it" in warning.message for warning in game.warnings] == [True]


def test_an_inherited_extra_goes_with_the_extra_that_it_links_to():
    tables = "a: {extra: yes, rows: [x]}\nb: {extra: yes, columns: {to: tables.a}, rows: [{name: y, to: x}]}\n"
    yaml_game(tables + "c: {extra: yes, columns: {to: text}, rows: [z]}\nd: {extra: yes, rows: [z]}")
    hack_tables = "a: [w]\ne: {extra: yes, columns: {to: tables.a}, rows: [{name: y, to: w}]}"
    game = publisher.load_game(write_files("hack", {"game.yaml": "extends: ../game", "tables/t.yaml": hack_tables}))
    assert sorted(table.id for table in publisher.list_tables(game)) == ["a", "c", "d", "e"]


def test_formulas_and_names_of_tables_work_in_typed_cells():
    table = markdown("d2|Find|Worth / 1|{{ 1 + 1 }} eels|tables.t / |more| / 2|b|tables.none")
    game = yaml_game("t: [x]", **{"book/1.md": f"# Finds\n{table}\n# Odd\n{markdown('d2|X / {{ 1 }}|a / 2|b')}"})
    rolled = {(result["name"], str(result["worth"])[:11]) for result in results(game, count=20)}
    assert (rolled, game.warnings) == ({("2 eels; more", "{'id': 'x',"), ("b", "tables.none")}, ())
    assert "is not one" in refusal(game, "odd")


TITLES = "".join(f"Title {number}\n" for number in range(1, 6))


@pytest.mark.parametrize(
    ("data", "rows", "warned"),
    [
        (TITLES + "Beast,Teeth\na,1\nb,2", ["a", "b"], [1, 2, 3, 4, 5]),
        ("Finds\n\nBeast, Lair\na, x\nb", ["a", "b"], [1]),
        ('"Finds\nof mine"\nBeast,Lair\na,x', ["a"], [1]),
        (",Finds\n,Beast,Lair\n,a,x", ["a"], [1]),
        ("name\ta, b\nx\tc, d\ny\te, f", ["x", "y"], []),
        ("name;cost, gp\nx, y;1", ["x, y"], []),
        ("name,text\na,x;y\nb,z;w", ["a", "b"], []),
        ("name,cost\na\nb\nc\nd", ["a", "b", "c", "d"], []),
        ("name\na,b\nc\nd", ["a,b", "c", "d"], []),
        ('name\n"a,b"\nc, d\ne, f', ["a,b", "c, d", "e, f"], []),
        ("sep=|\nname|cost\na,b|1\nTotal|2", ["Total", "a,b"], [4]),
        ('name\tcost\n"Big" Al\t1', ["“Big” Al"], []),
        ('name\tcost\n"a\tb"\t1', ["a b"], []),
        ('name, cost\na, "1, 2"', ["a"], []),
        ("name,cost\n,5\nb,6", ["", "b"], [2]),
        ("d2,name\n1,a\n2,Total", ["Total", "a"], []),
        ("name,d2\n,1\nTotal,2", ["", "Total"], []),
        (",,Finds,\nBeast,Lair,Teeth,Age\na,x,1,2\nb,y,2,3", ["a", "b"], [1]),
        ("Version 2,by Sam\n\nBeast,Lair,Teeth\na,x,1", ["a"], [1]),
        ("Finds\n\nBeast,Lair,\na,x,1\nb,y,2", ["a", "b"], [1]),
        ("Fire\na\nb", ["a", "b"], [1]),
        ("1,a,2,b", ["a", "b"], []),
        ("Find\na\nb", ["a", "b"], []),
        ("Finds\na\nb", ["a", "b"], []),
        ("Pike,9,2\na,x,y", ["a"], [1]),
        ("Beast,,Lair\na,x,y\nb,z,w", ["a", "b"], []),
        ("Beast,Cost\na,varies\nb,1\nc,2", ["a", "b", "c"], []),
        ("d3,,Cost\n1,a,varies\n2,b,1\n3,c,2", ["a", "b", "c"], []),
        ("name,cost\na\x01,1", ["a"], [2]),
        ("name,cost\na,'-5\nb,'tis", ["a", "b"], []),
        ('name,cost\na,"1,5"', ["a"], []),
    ],
)
def test_the_rows_of_a_spreadsheet_and_the_lines_that_are_warned_of(data, rows, warned):
    game = spreadsheet(data)
    assert sorted(Counter(result["name"] for result in results(game, count=40))) == rows
    assert [warning.place.line for warning in game.warnings] == warned


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        ("Title 0\n" + TITLES + "Beast,Teeth\n" + "a,1\n" * 9, 7, "more cells"),
        ("name,cost,\na,1,2,3", 2, "more cells"),
        ("name,\na,1\nb,2", 2, "a title"),
        ("sep=,\nname\na, b", 3, "more cells"),
        ('name,text\na,"x\ny"\nb,"z" w\nc,d', 4, "quote"),
        ("name,text\na,b\nc," + "x" * 140_000, 3, "131,072 characters"),
        ("a," * 1000 + "a\n" + "b\n" * 1001, 1, "1,000,000 cells"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_broken_spreadsheet_is_refused_at_its_line(data, line, words):
    with pytest.raises(publisher.UserError) as caught:
        spreadsheet(data)
    assert [(problem.place.line, words in full_message(problem)) for problem in caught.value.problems] == [(line, True)]


def test_prices_and_dashes_are_numbers_only_among_numbers():
    game = spreadsheet("name,a,b,c,d,e\nx,$5.00,$5,-,-,\ny,,free,1,-,1\n")
    row = next(result for result in results(game, count=9) if result["name"] == "x")
    assert json.dumps([row[column] for column in "abcde"]) == '[5, "$5", 0, "-", null]'


def test_a_spreadsheets_name_or_title_may_give_its_die_and_its_links_are_cut_into_lists():
    assert faces(spreadsheet("Loot (d4)\nRoll,Name\n1,a\n2+,b")) == {"a": [1], "b": [2, 3, 4]}
    kinds = {"tables/kinds.yaml": "finds: {columns: {needs: tables.finds}}"}
    needs = {
        result["name"]: result["needs"] for result in results(spreadsheet('name,needs\na,"a; b"\nb,', **kinds), count=9)
    }
    assert needs == {"a": ["a", "b"], "b": []}
