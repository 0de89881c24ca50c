import re
import runpy

import pytest

from publisher import load_game
from publisher.formula.functions import FUNCTIONS
from publisher.formula.scope import Scope
from publisher.formula.template import TextTemplate
from publisher.game import model
from publisher.game.yaml.field_docs import descriptions
from publisher.game.yaml.schema import schemas
from publisher.work_budget import WorkBudget
from tests.support import ROOT, characters, run, write_files

PAGES = ("format", "tables", "characters", "formulas", "sheets", "parties")
FORMAT = "".join((ROOT / f"docs/{page}.md").read_text(encoding="utf-8") for page in PAGES)
MAKER = runpy.run_path(str(ROOT / "docs/make_reference.py"))


@pytest.fixture
def game(tmp_path):
    return write_files(tmp_path / "game", dict(re.findall(r"```yaml\n# (\S+)\n(.*?)```", FORMAT, re.DOTALL)))


def test_every_field_has_one_line_that_says_what_it_means():
    words = {f"{kind}.{key}": line for kind, keys in descriptions().items() for key, line in keys.items()}
    assert words["Pick.from"] == "The step picks from this table or list."
    assert words["Pick.when"] == words["Part.when"]
    assert [key for key, line in words.items() if not re.fullmatch(r"[^\n|]+\.", line)] == []


def test_the_reference_is_current_and_has_every_model():
    made = MAKER["reference"]()
    assert made == (ROOT / "docs/reference.md").read_text(encoding="utf-8"), "Run python docs/make_reference.py"
    headings = re.findall(r"(?m)^### (.*)", made)
    models = {MAKER["called"](getattr(model, name)) for name in descriptions().keys() & set(model.__all__) - {"Model"}}
    assert len(headings) == len(set(headings))
    assert models <= set(headings)
    assert "| `shape` | `boxes`, `circles`, `clock` | `boxes` | The steps are drawn in this shape." in made


def test_editors_are_told_what_every_key_means():
    definitions = [one for schema in schemas().values() for one in schema["definitions"].values()]
    assert all(key["description"] for one in definitions for key in one["properties"].values())
    dice = schemas()["character"]["definitions"]["Roll"]["properties"]["dice"]
    assert dice["description"] == "The step rolls these dice."


def test_every_function_is_listed_and_its_example_is_true(game):
    table = FORMAT.partition("| Function |")[2].partition("\n\n")[0]
    rows = re.findall(r"(?m)^\| (`.*?`) \| `(.*?)` \| `(.*?)` \|", table)
    assert {name for names, _, _ in rows for name in re.findall(r"\w+", names)} == set(FUNCTIONS)
    names = Scope(load_game(game).names(), WorkBudget())
    for _, example, result in rows:
        assert TextTemplate("{{" + example + "}}").evaluate(names).replace("\xa0", " ") == result


def test_the_examples_make_a_working_game(game):
    assert "no problems" in run("check", "--game", game).output
    written, rolled = characters(game / "party.yaml", command="sheet")
    assert (written["class"]["id"], written["hull"], written["loot"]) == ("scribe", 11, ["A brass key"])
    assert sorted(rolled["stats"].values()) == [0, 1, 2]
