"""Fixtures that let all the tests share the work of reading this repository's games, templates and fonts.

A test's own files are always read afresh. A test that needs the program exactly as it is uses `nothing_shared`.
"""

import threading
from functools import cache
from pathlib import Path

import pytest
from jinja2 import Environment
from msgspec import structs

from publisher import shipped
from publisher.api import games
from publisher.errors import Place, Problems
from publisher.game import model
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import mapping, sequence
from publisher.game.yaml.reader import YamlReader
from publisher.layout import paragraph
from publisher.media.svg import reader as svg_reader
from publisher.text import font_library, measurer
from tests.support import ROOT

OUR_GAMES = (shipped.GAMES, ROOT / "examples", ROOT / "tests/example_games", ROOT / "tests/released")


@cache
def is_shipped(folder):
    return folder == shipped.TEMPLATES or folder.parent == shipped.GAMES


def our_games_read_once(read_game):
    """Hundreds of commands start by reading a game of this repository, and a game never changes."""
    known = {}

    def remembered(source, problems, parse):
        if not (isinstance(source, Path) and any(map(source.is_relative_to, OUR_GAMES))):
            return read_game(source, problems, parse)
        if source not in known:
            known[source] = read_game(source, found := Problems(), parse), found
        game, found = known[source]
        problems += found
        problems.warnings += found.warnings
        problems.notes += found.notes
        return game

    return remembered


def templates_compiled_once(compile_template):
    """Every web page and e-book would compile the same few."""
    compiled = {}

    def remembered(environment, source, name=None, filename=None, *more, **named):
        if filename is None or not Path(filename).is_relative_to(shipped.TEMPLATES):
            return compile_template(environment, source, name, filename, *more, **named)
        if filename not in compiled:
            compiled[filename] = compile_template(environment, source, name, filename, *more, **named)
        return compiled[filename]

    return remembered


def copied(node):
    """Returns parsed YAML with lists and mappings of its own, since loading changes them."""
    if isinstance(node, dict):
        return mapping({key: copied(value) for key, value in node.items()}, node.place)
    return sequence(map(copied, node), node.place) if isinstance(node, list) else node


def shipped_files_parsed_once(parse):
    """Every game reads a shipped theme and every hack a shipped game. What was parsed still counts against limits."""
    parsed = {}

    def remembered(reader, data, place):
        if not is_shipped(place.folder):
            return parse(reader, data, place)
        if place not in parsed:
            alone = YamlReader(Problems())
            parsed[place] = parse(alone, data, place), alone
        root, alone = parsed[place]
        reader.values_read += alone.values_read
        reader.characters_read += alone.characters_read
        return parse(reader, data, place) if alone.problems or reader.is_spent else copied(root)

    return remembered


def texts_and_places(node):
    """Returns every key and text under a node, and the place of every value, so that equal nodes give equal lists."""
    found, waiting = [], [node]
    while waiting:
        node = waiting.pop()
        found.append(node.place)
        if isinstance(node, str):
            found.append(node)
        else:
            found += node if isinstance(node, dict) else [len(node)]
            waiting += node.values() if isinstance(node, dict) else node
    return found


def shipped_themes_and_packets_built_once(build):
    """Most games have neither of their own. What was built still counts against the work budget."""
    built = {}

    def remembered(builder, kind, node):
        if kind not in (model.Theme, model.Packet):
            return build(builder, kind, node)
        # A game that only names a shipped theme gives it no more than a place and the text of `extends`.
        _, *contents = texts_and_places(mapping({key: node[key] for key in node if key != "extends"}, node.place))
        key = (str(node.get("extends")), kind is model.Packet and builder.formula_context, *contents)
        budget, problem_count = builder.work_budget, len(builder.problems)
        known, work = built.get(key, (None, 0))
        if known and work <= budget.left:
            budget.spend(work)
            return structs.replace(known, place=node.place)
        work_left, fresh = budget.left, build(builder, kind, node)
        folders = {item.folder for item in contents if isinstance(item, Place)}
        if len(builder.problems) == problem_count and all(map(is_shipped, folders)):
            built[key] = fresh, work_left - budget.left
        return fresh

    return remembered


def shipped_drawings_read_once(read_svg):
    known = cache(read_svg)
    return lambda path, folder: (known if is_shipped(folder) else read_svg)(path, folder)


def shipped_fonts_read_once(read_faces):
    known = cache(read_faces)
    return lambda path, place: (known if is_a_shipped_font(path, place) else read_faces)(path, place)


def is_a_shipped_font(path, place):
    return path.parent == shipped.FONTS and (place is None or is_shipped(place.folder))


def words_shaped_once(font_class):
    """A font keeps the words that it has shaped. It has only one buffer, so each thread has its own fonts."""
    known = cache(lambda thread, *arguments: font_class(*arguments))

    def remembered(face, *more):
        is_shared = is_a_shipped_font(face.path, face.place) and not face.axes
        return known(threading.get_ident(), face, *more) if is_shared else font_class(face, *more)

    return remembered


REPLACEMENTS = [
    (owner, name, getattr(owner, name), wrap)
    for owner, name, wrap in [
        (games, "read_game", our_games_read_once),
        (Environment, "compile", templates_compiled_once),
        (YamlReader, "parse", shipped_files_parsed_once),
        (ModelBuilder, "build", shipped_themes_and_packets_built_once),
        (svg_reader, "read_svg", shipped_drawings_read_once),
        (font_library, "read_faces", shipped_fonts_read_once),
        (measurer, "Font", words_shaped_once),
        (paragraph, "hyphenator", cache),
    ]
]


@pytest.fixture(scope="session", autouse=True)
def work_shared():
    with pytest.MonkeyPatch.context() as patch:
        for owner, name, original, wrap in REPLACEMENTS:
            patch.setattr(owner, name, wrap(original))
        yield


@pytest.fixture
def nothing_shared(monkeypatch):
    for owner, name, original, _ in REPLACEMENTS:
        monkeypatch.setattr(owner, name, original)
