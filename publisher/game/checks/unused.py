"""What an author wrote that breaks nothing and does nothing."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice
from typing import Literal, NamedTuple

from publisher import limits, shipped
from publisher.errors import Place, Problem, misspelling_of, quote, suggest
from publisher.formula.game_table import GameTable
from publisher.formula.values import BUILT_IN_COLUMNS
from publisher.game import model
from publisher.game.checks.unread_files import misnamed_files, passed_over_documents, passed_over_files
from publisher.game.game import Game
from publisher.game.model.keys import fields
from publisher.game.text_files import read_lines
from publisher.ids import slug

_TABLE = re.compile(r"\btables\b(?:\.(\w+)|\[\W(\w+)\W\]|(?= *(?:\[|\)|\]|%\}|\}\}|\0)))")
_PRINTED_WHOLE = re.compile(r"(?:\b(?:table|of):|\{%-? *table\b|!\[\[|!\[[^\]]*\]\() *(?:tables[./])?([\w-]+)")
# Keys that do nothing unless one of some others is beside them.
_NEEDS: dict[type, dict[str, tuple[str, ...]]] = {
    model.Pick: dict.fromkeys(("start_with", "repeats", "open"), ("count", "budget")),
    model.Deck: {"count": ("roll",)},
    model.Card: {"blank_boxes": ("boxes",)},
    model.TablePanel: {"capacity": ("slots",)},
    model.PageValue: {"takes": ("for_each",), **dict.fromkeys(("across", "down", "gap"), ("at",))},
    model.Column: {"blank_boxes": ("boxes",), "of": ("pips",)},
}
# Keys that do nothing when another is beside them.
_OVERRULED: dict[type, dict[str, str]] = {
    model.Pick: {"deal": "budget"},
    model.Card: {"shape": "boxes"},
    model.Column: dict.fromkeys(("text", "note", "boxes"), "pips"),
}


class UnusedPart(NamedTuple):
    """A `slip` is nearly the name of something else, so `check` refuses it. What is `idle` only `check` tells of."""

    problem: Problem
    weight: Literal["slip", "lost", "idle"]


def find_unused(game: Game, is_broken: bool = False) -> list[UnusedPart]:
    """Those of the game's own folder. In a broken game, what a broken line was to use would look unused."""
    if game.folder.parent == shipped.GAMES:
        return []
    if game.manuscript:
        unread = (problem for path in game.manuscript.paths for problem in passed_over_documents(path))
        return [UnusedPart(problem, "lost") for problem in islice(unread, limits.PROBLEMS)]
    ends = chain(
        (UnusedPart(problem, "slip") for problem in misnamed_files(game.folder)),
        (UnusedPart(problem, "lost") for problem in chain(passed_over_files(game.folder), _idle_keys(game))),
        () if is_broken else _unused_names(game),
    )
    return list(islice(ends, limits.PROBLEMS))


class _Mentions:
    """The words in a game's formulas. The book is read only for one that nothing else mentions."""

    def __init__(self, game: Game) -> None:
        self.game = game
        links = [f"tables.{target}" for table in game.tables.values() for target in table.links.values()]
        links += [
            f"tables.{one.name}"
            for table in game.tables.values()
            for row in table
            for one in row.values()
            if type(one) is GameTable
        ]
        formulas = (*game.formulas, *game.generator_formulas)
        self._elsewhere = _words_in([*links, *(one.text for formula in formulas for one in formula.expressions)])

    @cached_property
    def _in_book(self) -> set[str]:
        lines = [line for file in self.game.book_text.files for line in read_lines(file, self.game.conventions.tag)]
        text = "\n".join(lines)
        whole = [slug(name) for name in _PRINTED_WHOLE.findall(text)]
        columns = [column for name in whole if name in self.game.tables for column in self.game.tables[name].columns]
        return _words_in([*lines, *columns, *(f"tables.{name}" for name in whole)])

    def __contains__(self, word: str) -> bool:
        return word in self._elsewhere or word in self._in_book


def _words_in(texts: list[str]) -> set[str]:
    """Tables are noted as `tables.name`, and as `tables.` where a formula works out which."""
    text = "\0".join([*texts, ""])
    return {*re.findall(r"\w+", text), *(f"tables.{slug(one or other)}" for one, other in _TABLE.findall(text))}


def _unused_names(game: Game) -> Iterator[UnusedPart]:
    """Tables, columns, values and steps that no formula mentions."""
    mentions = _Mentions(game)

    def among(
        kind: str, places: dict[str, Place], prefix: str = "", built_in: tuple[str, ...] = ()
    ) -> Iterator[UnusedPart]:
        def is_used(name: str) -> bool:
            return (prefix + slug(name) if prefix else name) in mentions

        for name, place in places.items():
            if place.folder == game.folder and not is_used(name):
                meant = misspelling_of(name, (other for other in (*places, *built_in) if other != name))
                meant = meant if meant and (meant in built_in or is_used(meant)) else None
                cure = f"Did you mean {quote(meant)}? If not, use it or remove it." if meant else "Use it or remove it."
                problem = Problem(place, f"Nothing uses the {kind} {quote(name)}.", cure)
                yield UnusedPart(problem, "slip" if meant else "idle")

    divided = {name: table.roll_info.parts for name, table in game.tables.items() if table.roll_info}
    exempt = {name for whole, parts in divided.items() for part in parts.values() for name in (whole, part)}
    apart = {name: table for name, table in game.tables.items() if not (_is_in_the_book(table.place) or name in exempt)}
    tables = list(among("table", {name: table.place for name, table in apart.items()}, "tables."))
    if tables and "tables." not in mentions:
        yield from tables
    for name, table in apart.items():
        if table.heads:  # a spreadsheet may well hold more than the game needs
            continue
        is_inherited = table.place.folder != game.folder
        if (is_inherited and table) or (not is_inherited and f"tables.{slug(name)}" in mentions):
            columns = {column: place for column, place in table.columns.items() if column not in BUILT_IN_COLUMNS}
            yield from among("column", columns, built_in=BUILT_IN_COLUMNS)
    for values in (game.manifest.values, game.book.values):
        yield from among("value", {name: node.place for name, node in values.items()})
    if game.recipe.export:
        derived = [step for step in game.recipe.steps if step.is_derived]
        yield from among("step", {step.name: step.place for step in derived if step.name != "name"})


def _is_in_the_book(place: Place) -> bool:
    return place.file.is_relative_to(place.folder / "book")


def _idle_keys(game: Game) -> Iterator[Problem]:
    """Keys that have no effect where they stand."""
    words = game.conventions.words
    for word, text in game.packet.words.items():
        if word not in words:
            yield Problem(text.place, f"The program prints no word called {quote(word)}.", suggest(word, words))
    for part in (game.recipe, *game.generators.values(), game.sheet, game.packet, *game.decks.values()):
        yield from (problem for problem in _idle(part) if problem.place and problem.place.folder == game.folder)


def _idle(part: object) -> Iterator[Problem]:
    if type(part) is tuple:
        for item in part:
            yield from _idle(item)
    elif isinstance(part, model.Model):
        values = {key: getattr(part, field.attribute) for key, field in fields(type(part)).items()}
        written = {key for key, field in fields(type(part)).items() if values[key] != field.default}
        for key, others in _NEEDS.get(type(part), {}).items():
            if key in written and written.isdisjoint(others):
                needed = " or ".join(f"`{other}`" for other in others)
                yield Problem(part.place, f"`{key}` does nothing without {needed}.", "Add that, or remove this.")
        for key, other in _OVERRULED.get(type(part), {}).items():
            if {key, other} <= written:
                yield Problem(part.place, f"`{key}` does nothing beside `{other}`.", "Remove one of them.")
        for value in values.values():
            yield from _idle(value)
