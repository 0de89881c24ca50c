"""A game, loaded and checked."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from publisher.errors import Fault, Place, Problem, UserError, quote, suggest
from publisher.formula.context import FormulaContext
from publisher.formula.expression import Formula
from publisher.formula.game_table import GameTable
from publisher.formula.scope import CONVENTIONS_KEY
from publisher.formula.values import NamedValues, Row
from publisher.game import model
from publisher.game.checks.names import KnownNames
from publisher.game.folder import is_game
from publisher.game.yaml.nodes import Scalar
from publisher.ids import slug
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Parsed

INHERITED_LINE = "This line is inherited:"


class BookText(NamedTuple):
    """As much of `book/` as could be made out."""

    chapters: tuple[model.Chapter, ...]
    files: tuple[Place, ...]
    removed_sections: frozenset[str]  # by a hack
    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    parsed: Callable[[Scalar], Parsed]  # remembers a text that was read for its tables
    bare: tuple[model.Chapter, ...] = ()  # a hack's chapters without what it can spare, for when its pages run short


class Manuscript(NamedTuple):
    """Markdown files, or folders of them, with no game.yaml; and what is said of them beside their front matter."""

    paths: tuple[Path, ...]
    title: str = ""
    author: str = ""
    language: str = ""
    theme: str = ""

    @property
    def folder(self) -> Path:
        return self.paths[0] if self.paths[0].is_dir() else self.paths[0].parent


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game:
    id: str
    title: str
    folders: tuple[Path, ...]  # those that it extends, then its own
    files: tuple[Place, ...]  # but for the book's
    manifest: model.Manifest
    formula_context: FormulaContext
    conventions: Conventions  # with the `words` of its packet.yaml
    levels: range
    level_word: str
    values: NamedValues
    tables: NamedValues
    recipe: model.Recipe
    sheet: model.Sheet
    packet: model.Packet
    decks: dict[str, model.Deck]
    theme: model.Theme
    book: model.BookSettings
    book_values: NamedValues
    read_book: Callable[["Game"], BookText]
    shapes: KnownNames  # what a finished character has, for checking names
    generators: dict[str, model.Generator] = field(default_factory=dict)
    generator_shapes: dict[str, KnownNames] = field(default_factory=dict)  # what each one's things have
    formulas: tuple[Formula, ...] = ()  # all but the book's and the generators'
    generator_formulas: tuple[Formula, ...] = ()  # the generators'
    warnings: tuple[Problem, ...] = ()
    manuscript: Manuscript | None = None

    def __repr__(self) -> str:
        return f"<Game {self.id}>"

    @property
    def folder(self) -> Path:
        return self.folders[-1]

    def can_spare(self, part: model.Part) -> bool:
        """An inherited extra that fails is left out, since the hack's author did not ask for it."""
        return part.extra and part.place.folder != self.folder

    @property
    def is_manuscript(self) -> bool:
        """Then it has no formulas, and always gives a book."""
        return self.manuscript is not None

    @property
    def paper(self) -> str:
        return self.manifest.paper or "a4"

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(option.id for option in self.manifest.options)

    @cached_property
    def book_text(self) -> BookText:
        """Read when first needed, which for most commands is never."""
        return self.read_book(self)

    def with_warnings(self, warnings: tuple[Problem, ...]) -> "Game":
        if "book_text" not in vars(self):
            return replace(self, warnings=warnings)
        return replace(self, warnings=warnings, read_book=lambda _: self.book_text)

    @property
    def chapters(self) -> tuple[model.Chapter, ...]:
        if self.book_text.problems:
            raise game_error(self.folder, self.book_text.problems)
        return self.book_text.chapters

    @property
    def book_shapes(self) -> KnownNames:
        """What the book can say, in shape only."""
        outside = {name: self.shapes[name] for name in self.names() if name != CONVENTIONS_KEY}
        return outside | self.book_values | {"example": self.shapes if "name" in self.shapes else None}

    def names(self, options: Iterable[str] = ()) -> NamedValues:
        """What every formula can say, with or without a character."""
        flags = NamedValues({slug(option.id): option.id in options for option in self.manifest.options})
        return NamedValues(
            self.values | {CONVENTIONS_KEY: self.conventions}, tables=self.tables, options=flags, title=self.title
        )

    def table_of(self, row: Row) -> GameTable:
        """One with no rows, for a row that steps have made."""
        return self.tables[row.table] if row.table else GameTable.of("", (), row.place)

    def word(self, key: str) -> str:
        """One of the few words that the program itself prints, as this game spells it."""
        return self.conventions.words[key]

    def find_options(self, wanted: Iterable[str]) -> tuple[str, ...]:
        """In the game's own order and spelling."""
        ids = {slug(option.id): option.id for option in self.manifest.options}
        chosen = [(slug(name), name) for name in wanted]
        for key, name in chosen:
            if key not in ids:
                near = suggest(name, ids.values())
                listed = f"Its options are: {', '.join(ids.values())}." if ids else "It has none."
                cure = f"{near} {listed}" if near.endswith("?") else listed
                raise Fault(f"{self.title} has no option {quote(name)}.", cure).at(getattr(name, "place", None))
        return tuple(name for key, name in ids.items() if key in dict(chosen))

    def check_level(self, level: int, place: Place | None = None) -> int:
        if level not in self.levels:
            allowed = f"{self.levels[0]} to {self.levels[-1]}" if len(self.levels) > 1 else f"only {self.levels[0]}"
            raise Fault(f"{self.title} has no level {level}.", f"Its range is {allowed}.").at(place)
        return level


def game_error(folder: Path, problems: Iterable[Problem], warnings: Iterable[Problem] = ()) -> UserError:
    """A hack's change can break a line that it inherits, which its author must not be sent to edit."""

    def told(problem: Problem) -> Problem:
        if not problem.place or problem.place.folder == folder or not is_game(folder):
            return problem
        own = problem.place.file.relative_to(problem.place.folder).as_posix()
        cure = f"{INHERITED_LINE} you can change or remove its item by id in your own {own}."
        return problem._replace(cure=f"{problem.cure} {cure}".strip())

    return UserError(*map(told, problems), warnings=warnings)
