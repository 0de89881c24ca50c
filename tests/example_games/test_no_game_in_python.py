import re

import pytest

from publisher import load_game
from tests.support import ROOT

TABLES = {
    "ddd": ("stats", "classes", "skills", "features", "sources", "spells", "gear", "innate_attacks"),
    "minidnd": ("stats", "weapons", "kit", "creatures"),
}
# The program's own words: of the command line, a card's shape, a pause, and a formula turned into Python.
HOMONYMS = {"command", "shield", "sleep"}


@pytest.mark.parametrize("game", TABLES)
def test_no_stat_class_spell_or_item_is_named_in_the_program(game):
    tables = load_game(game).tables
    terms = {row[key].lower() for table in TABLES[game] for row in tables[table] for key in ("id", "name")} - HOMONYMS
    pattern = re.compile(rf"(?<![a-z])({'|'.join(map(re.escape, terms))})(?![a-z])")
    files = [file for file in (ROOT / "publisher").rglob("*") if file.suffix in (".py", ".js", ".html", ".css")]
    assert len(files) > 50
    assert [(file.name, term) for file in files for term in pattern.findall(file.read_text("utf-8").lower())] == []
