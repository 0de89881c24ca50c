"""Helpers that put a table into a manuscript or a spreadsheet, and report what the public API makes of it."""

import os
import re
import sys
from collections import Counter
from html import unescape

import pytest

import publisher
from tests.dice.sampling import check_share
from tests.support import write_files

TRIALS = int(os.environ.get("PUBLISH_TEST_TABLES", "1"))  # how many times over the seeded properties run


def markdown(short):
    """Spell out a table whose rows are parted by ` / `, with the heads first."""
    heads, *rows = short.split(" / ")
    return "\n".join(f"|{row}|" for row in (heads, "|".join("-" * (heads.count("|") + 1)), *rows))


def manuscript(short, above="", below="", title="Finds", language=""):
    table = short if short.startswith("<") else markdown(short)
    write_files(".", {"rules.md": f"# Book\n## {title}\n{above}\n\n{table}\n{below}\n"})
    return publisher.load_manuscript("rules.md", language=language)


def spreadsheet(data, language="en", **more):
    files = {"game.yaml": f"title: T\nlanguage: {language}", "tables/finds.csv": data}
    return publisher.load_game(write_files("game", files | more))


def summary(game, name="finds"):
    return next(table for table in publisher.list_tables(game) if table.id == name)


def results(game, name="finds", count=300, **arguments):
    return publisher.roll_on(name, game, count=count, seed=1, **arguments).results


def faces(game, name="finds", count=300, **arguments):
    """The totals that gave each result."""
    totals_by_name = {}
    for result in results(game, name, count, **arguments):
        totals_by_name.setdefault(result["name"], set()).add(result["roll"])
    return {name: sorted(totals) for name, totals in totals_by_name.items()}


def check_odds(game, expected, name="finds", count=600, **arguments):
    """`expected` gives each result's weight."""
    counts = Counter(result["name"] for result in results(game, name, count, **arguments))
    assert counts.keys() <= {name for name, weight in expected.items() if weight}
    for result, weight in expected.items():
        check_share(counts[result] / count, weight / sum(expected.values()), count)


def full_message(problem):
    return f"{problem.message} {problem.cure}"


def refusal(game, name="finds", **arguments):
    with pytest.raises(publisher.UserError) as caught:
        publisher.roll_on(name, game, **arguments)
    return " ".join(map(full_message, caught.value.problems))


def cautions(game, name="finds", **arguments):
    return " ".join(map(full_message, publisher.roll_on(name, game, **arguments).warnings))


def page(game):
    return publisher.render_book(game, format="html").data.decode()


def printed(game):
    """Each table of the web page, as rows of plain cells."""

    def words(cell):
        return unescape(re.sub("<[^>]*>", "", cell)).replace("–", "-").replace("\xad", "").replace("\xa0", " ")

    return [
        [list(map(words, re.findall(r"(?s)<t[hd]\b[^>]*>(.*?)</t[hd]>", row))) for row in table.split("<tr")[1:]]
        for table in re.findall(r"(?s)<table.*?</table>", page(game))
    ]


def calls_made(function, *arguments):
    """Count the work of a call, which unlike its time is the same on every run."""
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        function(*arguments)
    finally:
        sys.setprofile(None)
    return calls
