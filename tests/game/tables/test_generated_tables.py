"""Seeded properties of made-up tables and spreadsheets. `PUBLISH_TEST_TABLES=200` tries that many times more."""

import csv
import io
from contextlib import suppress
from itertools import zip_longest
from math import ceil
from random import Random

import pytest

import publisher
from tests.game.tables.helpers import TRIALS, calls_made, markdown, printed, results, spreadsheet
from tests.support import write_files

TOTALS = {
    **{f"d{sides}": list(range(1, sides + 1)) for sides in (4, 6, 8, 10, 12, 20)},
    "2d6": list(range(2, 13)),
    "d66": [10 * tens + units for tens in range(1, 7) for units in range(1, 7)],
    "d100": list(range(1, 101)),
}
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def made_up_rows(random, die):
    """Each row's totals, its roll as typed, and its name."""
    totals = TOTALS[die]
    count = len(totals) if len(totals) <= 20 and random.random() < 0.5 else random.randint(3, min(len(totals), 12))
    cuts = [0, *sorted(random.sample(range(1, len(totals)), count - 1)), len(totals)]
    dash = random.choice(["-", "–", " - ", " to "])
    spell = (lambda total: f"{total % 100:02}") if die == "d100" and random.random() < 0.5 else str
    for number in range(count):
        row_totals = totals[cuts[number] : cuts[number + 1]]
        yield row_totals, dash.join(map(spell, sorted({row_totals[0], row_totals[-1]}))), f"find{LETTERS[number]}"


def typed_grid(random, die, rows):
    """The heads and the rows, in one of the shapes that books use."""
    heads = random.choice([[die, "Find"], ["Roll", "Find"], [f"Roll ({die})", "Result"], ["#", "Find"], ["", ""]])
    rows = [[roll, name] for _, roll, name in rows]
    shape = random.choice(["plain", "rolls last", "down", "down", "across", "sideways"])
    if shape != "sideways" and random.random() < 0.3:
        heads, rows = [*heads, "Notes" * bool(heads[0])], [[*row, f"of {row[1]}"] for row in rows]
    if shape == "rolls last" and heads[0] not in ("", "#"):
        return [[*row[1:], row[0]] for row in (heads, *rows)]
    if shape == "sideways":
        return [list(line) for line in zip(*([heads] * bool(heads[0])), *rows, strict=True)]
    if shape in ("down", "across"):
        run_length = ceil(len(rows) / random.randint(2, 4))
        count, blank = ceil(len(rows) / run_length), [""] * len(heads)
        runs = [
            rows[index * run_length :][:run_length] if shape == "down" else rows[index::count] for index in range(count)
        ]
        gap, later = [""] * (random.random() < 0.2), random.choice([heads, blank])
        lines = [[heads, *[later] * (count - 1)], *zip_longest(*runs, fillvalue=blank)]
        return [[cell for run in line for cell in (*gap, *run)][len(gap) :] for line in lines]
    return [heads, *rows]


def as_text(random, grid):
    """The grid as Markdown or HTML, with its heads above the rule or under it."""
    form = random.choice(["markdown", "markdown", "under the rule", "html"])
    if form == "html":
        return "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in grid if any(row)) + "</table>"
    if form == "under the rule" and any(grid[0]):
        mark = random.choice(["**", ""])
        grid = [[""] * len(grid[0]), [head and f"{mark}{head}{mark}" for head in grid[0]], *grid[1:]]
    return markdown(" / ".join(map("|".join, grid)))


def book_of(texts):
    write_files(
        ".", {"rules.md": "# Book\n" + "".join(f"## T{index}\n\n{text}\n\n" for index, text in enumerate(texts))}
    )
    return publisher.load_manuscript("rules.md")


def check_every_total(game, name, die, rows, shown):
    listed = next(table for table in publisher.list_tables(game) if table.id == name)
    assert (listed.die, listed.rows, listed.problems) == (die, len(rows), ()), shown
    for totals, _, expected in rows:
        for total in {totals[0], totals[-1]}:
            assert results(game, name, 1, die=str(total))[0]["name"] == expected, shown


@pytest.mark.parametrize("seed", range(2 * TRIALS))
def test_every_result_has_its_rolls_and_every_cell_prints_in_place(seed):
    random, tables = Random(seed), []
    for die in random.choices(list(TOTALS), k=30):
        rows = list(made_up_rows(random, die))
        tables.append((die, rows, grid := typed_grid(random, die, rows), as_text(random, grid)))
    game = book_of(text for *_, text in tables)
    for index, ((die, rows, grid, text), shown) in enumerate(zip(tables, printed(game), strict=True)):
        check_every_total(game, f"t{index}", die, rows, text)
        assert [[cell.replace(" ", "") for cell in row if cell] for row in shown] == [
            [cell.replace(" ", "").replace("–", "-") for cell in row if cell] for row in grid if any(row)
        ], text


@pytest.mark.parametrize("seed", range(10 * TRIALS))
def test_a_spreadsheet_is_read_as_markdown_is(seed):
    random = Random(seed)
    rows = list(made_up_rows(random, die := random.choice(list(TOTALS))))
    csv.writer(file := io.StringIO(), delimiter=random.choice(",;\t")).writerows(typed_grid(random, die, rows))
    game = spreadsheet(file.getvalue())
    check_every_total(game, "finds", die, rows, file.getvalue())
    assert game.warnings == (), file.getvalue()


@pytest.mark.parametrize("seed", range(2 * TRIALS))
def test_a_slip_in_a_roll_is_never_rolled_in_silence(seed):
    random, texts = Random(seed), []
    for die in random.choices(list(TOTALS), k=30):
        rows = list(made_up_rows(random, die))
        index = random.randrange(1, len(rows) - 1)
        rows[index] = (
            rows[index][0],
            random.choice([rows[index - 1][1], rows[index + 1][1], "l2", "999"]),
            rows[index][2],
        )
        texts.append(as_text(random, typed_grid(random, die, rows)))
    game = book_of(texts)
    for index, text in enumerate(texts):
        with suppress(publisher.UserError):
            assert publisher.roll_on(f"t{index}", game).warnings, text


SCRAPS = [
    *["", "", "1", "2", "3", "4", "1-2", "3+", "0", "00", "-1", "1,2", "1,200", "1.5", "50%", "1/2", "9" * 12, "–"],
    *["d2", "d4", "2d6", "d66", "d44", "d6!", "d%", "4dF", "2D", "d6+x", "d2/d2", "Day (d4)", "Roll"],
    *["#", "%", "Odds", "Weight", "Min", "Max", "name", "id", "text", "Eel", "3-Jan", "$5", "1E+05", "²", "٣", "x_1"],
    *["[](#t1)", "[[#T0]]", "**d4**", "![](x.png)", "tables.t0", "⚀"],
]  # fmt: skip


def scrap_grid(random):
    scraps, width = random.sample(SCRAPS, random.randint(2, 12)), random.randint(1, 6)
    grid = [random.choices(scraps, k=width) for _ in range(random.randint(1, 5))]
    for column in random.sample(range(width), random.randint(0, min(width, 2))):
        for number, row in enumerate(grid[1:], random.choice([0, 1, 1, len(grid)])):
            row[column] = str(number)
    return grid


def roll_in_every_way(game, random):
    for table in publisher.list_tables(game):
        for arguments in ({}, {"die": random.choice(["d2", "d4-2", "d66"])}, {"column": random.choice(SCRAPS)}):
            try:
                assert publisher.render_rolls(publisher.roll_on(table.id, game, count=3, seed=1, **arguments)).data
            except publisher.UserError as error:
                assert all(problem.message and problem.cure for problem in error.problems)


@pytest.mark.parametrize("seed", range(TRIALS))
def test_any_cells_in_markdown_give_a_book_and_a_result_or_a_message(seed):
    random, attributes = Random(seed), ["", "", "", "{die=d4}", "{die=none}", "{roll=Odds}", "{heads=no}", "{fold=2}"]
    game = book_of(f"{as_text(random, scrap_grid(random))}\n{random.choice(attributes)}" for _ in range(40))
    roll_in_every_way(game, random)
    assert printed(game)


@pytest.mark.parametrize("seed", range(TRIALS))
def test_any_bytes_in_a_spreadsheet_give_a_result_or_a_message(seed):
    random = Random(seed)
    for number in range(40):
        text = "\n".join(map(random.choice(",;\t").join, scrap_grid(random)))
        for mark in random.choices(
            ['"', "\n", ",", "\r", "sep=;\n", "\x01", "\x81", "é", "{{"], k=random.randint(0, 2)
        ):
            index = random.randint(0, len(text))
            text = text[:index] + mark + text[index:]
        data = text.encode(random.choice(["utf-8", "utf-16", "latin-1"]), "replace")
        write_files(".", {"rules.md": "# Book", f"tables/t{number}.csv": data})
    roll_in_every_way(publisher.load_manuscript("rules.md"), random)


def calls_to_load(text):
    write_files(".", {"rules.md": "# Book", "tables/finds.csv": text})
    return calls_made(publisher.load_manuscript, "rules.md")


GROWING = {
    "rows": lambda size: f"d{size},Find\n" + "".join(f"{index + 1},x\n" for index in range(size)),
    "columns": lambda size: "\n".join(",".join([cell] * size) for cell in ("Roll", "1", "2")),
    "unheaded columns": lambda size: "\n".join(",".join([f"{cell},x"] * size) for cell in "123"),
    "percentages": lambda size: "\n".join(
        [",".join(f"h{index}" for index in range(size)), *[",".join(["50%"] * size)] * 2]
    ),
    "ranges": lambda size: "\n".join([",".join(f"h{index}" for index in range(size)), "1-2," * size, "3-4," * size]),
    "sideways": lambda size: "Roll," + ",".join(map(str, range(1, size + 1))) + "\nFind" + ",x" * size,
}


@pytest.mark.parametrize("shape", GROWING)
def test_work_grows_no_faster_than_the_table(shape):
    calls_to_load(GROWING[shape](4))  # so that imports are not counted
    least, small, large = (calls_to_load(GROWING[shape](size)) for size in (4, 60, 240))
    assert large - least < 5.5 * (small - least)
