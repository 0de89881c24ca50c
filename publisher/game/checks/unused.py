"""Finds what an author wrote that has no effect: unused tables, columns, values and steps, and needless keys.

It also gathers the warnings about files that nothing reads.
"""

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
from publisher.game.model.steps import Pick
from publisher.game.text_files import read_lines
from publisher.ids import slug

_TABLE_MENTION = re.compile(r"\btables\b(?:\.(\w+)|\[\W(\w+)\W\]|(?= *(?:\[|\)|\]|%\}|\}\}|\0)))")
_PRINTED_WHOLE = re.compile(r"(?:\b(?:table|of):|\{%-? *table\b|!\[\[|!\[[^\]]*\]\() *(?:tables[./])?([\w-]+)")
# Keys that do nothing unless one of some others is beside them.
_NEEDS_ONE_OF: dict[type, dict[str, tuple[str, ...]]] = {
    Pick: dict.fromkeys(("start_with", "repeats", "open"), ("count", "budget")),
    model.Deck: {"count": ("roll",)},
    model.Card: {"blank_boxes": ("boxes",)},
    model.TablePanel: {"capacity": ("slots",)},
    model.PageValue: {"takes": ("for_each",), **dict.fromkeys(("across", "down", "gap"), ("at",))},
    model.Column: {"blank_boxes": ("boxes",), "of": ("pips",)},
}
# Keys that do nothing when another is beside them.
_OVERRULED_BY: dict[type, dict[str, str]] = {
    Pick: {"deal": "budget"},
    model.Card: {"shape": "boxes"},
    model.Column: dict.fromkeys(("text", "note", "boxes"), "pips"),
}


class UnusedPart(NamedTuple):
    """Something that has no effect, with how much that matters.

    A `typo` is nearly the name of something else, so `publish check` refuses it. What is `ignored` gets a warning from
    every command. What is merely `unused` is mentioned only by `publish check`.
    """

    problem: Problem
    severity: Literal["typo", "ignored", "unused"]


def find_unused(game: Game, is_broken: bool = False) -> list[UnusedPart]:
    """Returns what has no effect in a game's own folder.

    Unused names are not reported if the game failed to load, since the lines that failed may use them.
    """
    if game.folder.parent == shipped.GAMES:
        return []
    if game.manuscript:
        unread = (problem for path in game.manuscript.paths for problem in passed_over_documents(path))
        return [UnusedPart(problem, "ignored") for problem in islice(unread, limits.PROBLEMS)]
    parts = chain(
        (UnusedPart(problem, "typo") for problem in misnamed_files(game.folder)),
        (UnusedPart(problem, "ignored") for problem in chain(passed_over_files(game.folder), _needless_keys(game))),
        () if is_broken else _unused_names(game),
    )
    return list(islice(parts, limits.PROBLEMS))


class _Mentions:
    """The words in a game's formulas and book. The book is read only for a word that nothing else mentions."""

    def __init__(self, game: Game) -> None:
        self.game = game
        tables = game.tables.built.values()
        linked = [target for table in tables for target in table.links.values()]
        linked += [cell.name for table in tables for row in table for cell in row.values() if type(cell) is GameTable]
        formulas = (*game.formulas, *game.generator_formulas)
        texts = [expression.text for formula in formulas for expression in formula.expressions]
        self._outside_book = _words_in([*(f"tables.{name}" for name in linked), *texts])

    @cached_property
    def _in_book(self) -> set[str]:
        game = self.game
        lines = [line for file in game.book_text.files for line in read_lines(file, game.conventions.tag)]
        printed = [slug(name) for name in _PRINTED_WHOLE.findall("\n".join(lines))]
        columns = [column for name in printed if name in game.tables for column in game.tables[name].columns]
        return _words_in([*lines, *columns, *(f"tables.{name}" for name in printed)])

    def __contains__(self, word: str) -> bool:
        return word in self._outside_book or word in self._in_book


def _words_in(texts: list[str]) -> set[str]:
    """Returns the words in some texts. A table counts as `tables.name`, or `tables.` if a formula works out which."""
    text = "\0".join([*texts, ""])
    tables = (f"tables.{slug(dotted or indexed)}" for dotted, indexed in _TABLE_MENTION.findall(text))
    return {*re.findall(r"\w+", text), *tables}


def _unused_names(game: Game) -> Iterator[UnusedPart]:
    """Yields the tables, columns, values and steps that neither a formula nor the book mentions."""
    mentions = _Mentions(game)

    def unused_among(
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
                yield UnusedPart(problem, "typo" if meant else "unused")

    tables = _tables_for_formulas(game)
    unused_tables = list(unused_among("table", {name: table.place for name, table in tables.items()}, "tables."))
    if unused_tables and "tables." not in mentions:
        yield from unused_tables
    for name, table in tables.items():
        if table.heads:  # a spreadsheet may well hold more than the game needs
            continue
        is_inherited = table.place.folder != game.folder
        if (is_inherited and table) or (not is_inherited and f"tables.{slug(name)}" in mentions):
            columns = {column: place for column, place in table.columns.items() if column not in BUILT_IN_COLUMNS}
            yield from unused_among("column", columns, built_in=BUILT_IN_COLUMNS)
    for values in (game.manifest.values, game.book.values):
        yield from unused_among("value", {name: node.place for name, node in values.items()})
    if game.recipe.export:
        derived = {step.name: step.place for step in game.recipe.steps if step.is_derived and step.name != "name"}
        yield from unused_among("step", derived)


def _tables_for_formulas(game: Game) -> dict[str, GameTable]:
    """Returns the tables that do nothing unless they are mentioned: not those in the book, nor those made of parts."""
    parts = {name: table.roll_info.parts.values() for name, table in game.tables.items() if table.roll_info}
    divided = {name for whole, part_names in parts.items() for part in part_names for name in (whole, part)}
    return {name: table for name, table in game.tables.items() if not (_is_in_the_book(table.place) or name in divided)}


def _is_in_the_book(place: Place) -> bool:
    return place.file.is_relative_to(place.folder / "book")


def _needless_keys(game: Game) -> Iterator[Problem]:
    """Yields a problem for each key that has no effect where it stands."""
    words = game.conventions.words
    for word, text in game.packet.words.items():
        if word not in words:
            yield Problem(text.place, f"The program prints no word called {quote(word)}.", suggest(word, words))
    for part in (game.recipe, *game.generators.values(), game.sheet, game.packet, *game.decks.values()):
        yield from (
            problem for problem in _needless_keys_in(part) if problem.place and problem.place.folder == game.folder
        )


def _needless_keys_in(part: object) -> Iterator[Problem]:
    if type(part) is tuple:
        for item in part:
            yield from _needless_keys_in(item)
    elif isinstance(part, model.Model):
        values = {key: getattr(part, field.attribute) for key, field in fields(type(part)).items()}
        written = {key for key, field in fields(type(part)).items() if values[key] != field.default}
        for key, others in _NEEDS_ONE_OF.get(type(part), {}).items():
            if key in written and written.isdisjoint(others):
                needed = " or ".join(f"`{other}`" for other in others)
                yield Problem(part.place, f"`{key}` does nothing without {needed}.", "Add that, or remove this.")
        for key, other in _OVERRULED_BY.get(type(part), {}).items():
            if {key, other} <= written:
                yield Problem(part.place, f"`{key}` does nothing beside `{other}`.", "Remove one of them.")
        for value in values.values():
            yield from _needless_keys_in(value)
