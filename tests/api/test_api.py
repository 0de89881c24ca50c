import ast
import doctest
import inspect
import re
import sys
import typing
from concurrent.futures import ThreadPoolExecutor

import pytest

import publisher
from tests.game.tiny import printed, prose, tiny
from tests.support import ROOT

PAGE = ROOT / "docs/api.md"


def test_the_examples_on_the_page_are_true():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 10) == (0, True)


@pytest.mark.parametrize("name", publisher.__all__)
def test_every_name_is_typed_and_on_the_page_with_its_arguments(name):
    value, page = getattr(publisher, name), PAGE.read_text(encoding="utf-8")
    assert re.search(rf"`{name}[`(]", page)
    if inspect.isfunction(value):
        listed = re.findall(r"(\w+)(?:=\w+)?[,)]", re.search(rf"\| `{name}(\(.*?\))`", page)[1])
        assert listed == list(inspect.signature(value).parameters)
        assert typing.get_type_hints(value).keys() == {*listed, "return"}


def test_a_game_that_was_only_loaded_has_its_whole_book():
    assert publisher.render_book(publisher.load_game("minidnd")).pages == 2


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda game: publisher.roll("ddd"), "`game=…`"),
        (lambda game: publisher.roll(game, 0), "`count=…`"),
        (lambda game: publisher.roll(game, "3"), "`count=…`"),
        (lambda game: publisher.roll(game, level=range(9)), "no level 0"),
        (lambda game: publisher.roll(game, seed="a\x1b[0m"), "control character"),
        (lambda game: publisher.roll(game, choices=["name=Ilse"]), "`choices=…`"),
        (lambda game: publisher.roll(game, choices={"name.first": "Ilse"}), "`choices={'name': 'Ilse'}`"),
        (lambda game: publisher.roll(game, options="grin"), "“grim”"),
        (lambda game: publisher.render_book(game, flip="long"), "`booklet=True`"),
        (lambda game: publisher.render_book(game, booklet=True, paper="11x8in"), "`paper='11x8in'`"),
        (lambda game: publisher.render_blank(game, up=3), "`up=…`"),
        (lambda game: publisher.render_sheets(game), "`party=…`"),
        (lambda game: publisher.render_sheets(publisher.roll(game), packet=True, up=2), "`up=2`"),
        (lambda game: publisher.open_party(None), "`file=…`"),
        (lambda game: publisher.load_game(3), "`game=…`"),
        (lambda game: publisher.save(game), "Only documents"),
    ],
)
def test_a_wrong_argument_is_named_as_it_is_written_in_python(call, named):
    with pytest.raises(publisher.UsageError) as caught:
        call(publisher.load_game(tiny()))
    assert named in str(caught.value)
    assert "--" not in str(caught.value)


CELL = ("text: Fifty feet.", 'text: "{{ level }} feet."'), ("text: Burns an hour.", 'text: "{{ level }} feet."')


def test_reading_one_character_does_not_change_another():
    game = publisher.load_game(tiny(*CELL, ("[Ada, Bram, Černý]", '["No. {{ number }}"]')))
    party = publisher.roll(game, 2, level="1-2")
    before = publisher.render_sheets(party, format="json").data
    assert [who.name for who in reversed(party.characters)] == ["No. 2", "No. 1"]
    assert publisher.render_sheets(party, format="json").data == before
    assert re.findall(rb"(\d) feet", before) == [b"1", b"2"]


def test_the_books_example_fills_in_every_column_with_its_own_numbers():
    book = ("values:", "book: {example: {level: 2}, values: {level: L}}\nvalues:")
    words = prose(
        "{{ tables.kit.rope.text }} {{ example.item.text }} {{ example.item.note }} {{ tables.kit.rope.text }}"
    )
    notes = [(f"roll: {roll},", f'roll: {roll}, note: "Rank {{{{ level }}}}.",') for roll in ("1-3", "4-6")]
    assert "L feet. 2 feet. Rank 2. L feet." in printed("book", "--game", tiny(*CELL, book, *notes, more=words))


def test_threads_roll_and_print_at_once(nothing_shared):
    games = [publisher.load_game(name) for name in ("ddd", "minidnd")]

    def work(index):
        game = games[index % 2]
        party = publisher.roll(game, 4, seed=index // 4, level=game.levels)
        return publisher.render_sheets(party, packet=index % 4 > 1).data

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    try:
        with ThreadPoolExecutor(4) as pool:
            at_once = list(pool.map(work, range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert at_once == [work(index) for index in range(8)]


def test_no_module_keeps_state():
    """`fields` only remembers what a class declares."""
    found = []
    for file in (ROOT / "publisher").rglob("*.py"):
        if not re.search("global|cache", text := file.read_text(encoding="utf-8")):
            continue
        tree = ast.parse(text)
        found += [f"{file.name}: global" for node in ast.walk(tree) if isinstance(node, ast.Global)]
        for node in tree.body:
            made = [*getattr(node, "decorator_list", []), *([node.value] if isinstance(node, ast.Assign) else [])]
            if any(re.match(r"(lru_)?cache\b", ast.unparse(one)) for one in made):
                found.append(f"{file.name}: {getattr(node, 'name', node.lineno)}")
    assert found == ["keys.py: fields"]
