"""The `Game` class: everything in a game's folder, loaded and checked."""

from collections.abc import Callable, Iterable, Iterator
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
from publisher.game.manuscript.embeds import EmbeddedNotes
from publisher.game.manuscript.word_files import WordFile
from publisher.game.tables.game_tables import GameTables
from publisher.game.text_files import read_lines
from publisher.game.yaml.nodes import Scalar
from publisher.ids import slug
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Parsed

INHERITED_LINE = "This line is inherited:"


class ShorterBook(NamedTuple):
    """A hack's chapters without the inherited parts that may go when the book is over its budget of pages."""

    chapters: tuple[model.Chapter, ...]
    notes: tuple[Problem, ...]  # one for each part that goes


class BookText(NamedTuple):
    """The chapters in `book/`, as far as they could be read."""

    chapters: tuple[model.Chapter, ...]
    files: tuple[Place, ...]
    removed_sections: frozenset[str]  # the ids of the inherited ones that a hack does not have
    optional_sections: frozenset[model.Section]  # the inherited ones that are left out if they fail in any way
    shorter: ShorterBook | None
    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    notes: tuple[Problem, ...]  # of the inherited parts that are left out
    parsed: Callable[[Scalar], Parsed]  # remembers a text that was already parsed for its tables
    embedded_notes: EmbeddedNotes
    word_files: tuple[WordFile, ...]

    def lines(self, language: str) -> Iterator[tuple[Place, str]]:
        """Yields each line of the book's files with its place. A Word file has one for each paragraph."""
        for file in self.files:
            yield from ((file.on_line(number), line) for number, line in enumerate(read_lines(file, language), 1))
        for text in self.word_files:
            yield from ((text.place_of_line(index), line) for index, line in enumerate(text.split("\n")[:-1]))


class Manuscript(NamedTuple):
    """Markdown or Word files, or folders of them, with no game.yaml. The other fields overrule their front matter."""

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
    """A game or a manuscript with its tables, steps, sheet, packet and decks. Its book is read on first use."""

    id: str
    title: str
    folders: tuple[Path, ...]  # those that it extends, then its own
    files: tuple[Place, ...]  # all that were read, but for the book's
    manifest: model.Manifest
    formula_context: FormulaContext
    conventions: Conventions  # with the `words` of its packet.yaml
    levels: range
    level_word: str
    values: NamedValues
    tables: GameTables
    recipe: model.Recipe
    sheet: model.Sheet
    packet: model.Packet
    decks: dict[str, model.Deck]
    theme: model.Theme
    book: model.BookSettings
    book_values: NamedValues
    read_book: Callable[["Game"], BookText]
    shapes: KnownNames  # the names that a finished character has, for checking formulas
    generators: dict[str, model.Generator] = field(default_factory=dict)
    generator_shapes: dict[str, KnownNames] = field(default_factory=dict)  # the same for each generator's things
    formulas: tuple[Formula, ...] = ()  # all but the book's and the generators'
    generator_formulas: tuple[Formula, ...] = ()
    optional_steps: frozenset[Place] = frozenset()  # of the inherited steps that are left out if they fail
    warnings: tuple[Problem, ...] = ()
    notes: tuple[Problem, ...] = ()  # of the inherited parts that are left out, but for the book's
    manuscript: Manuscript | None = None
    is_for_players: bool = False  # its book is printed without the GM's secrets

    def __repr__(self) -> str:
        return f"<Game {self.id}>"

    @property
    def folder(self) -> Path:
        return self.folders[-1]

    def can_leave_out(self, step: model.Part) -> bool:
        """Tells whether a step that fails while rolling gives nothing, with a note, instead of an error."""
        return step.place in self.optional_steps

    def is_inherited(self, place: Place) -> bool:
        return place.folder in self.folders[:-1]

    def is_own_mistake(self, error: UserError) -> bool:
        """Tells whether an error points at one of the game's own files, and not only at those that it inherits."""
        return any(problem.place and problem.place.folder == self.folder for problem in error.problems)

    @property
    def is_manuscript(self) -> bool:
        """Tells whether this is bare Markdown, which has no formulas and always gives a book."""
        return self.manuscript is not None

    @property
    def paper(self) -> str:
        return self.manifest.paper or "a4"

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(option.id for option in self.manifest.options)

    @cached_property
    def book_text(self) -> BookText:
        """Returns the book, which is read on first use because most commands never need it."""
        return self.read_book(self)

    def with_warnings(self, warnings: tuple[Problem, ...]) -> "Game":
        """Returns a copy with other warnings, which shares the book if that has been read."""
        if "book_text" not in vars(self):
            return replace(self, warnings=warnings)
        return replace(self, warnings=warnings, read_book=lambda _: self.book_text)

    def for_players(self) -> "Game":
        """Returns a copy whose book is printed without the GM's secrets."""
        return replace(self, is_for_players=True, read_book=lambda _: self.book_text)

    def for_the_gm(self) -> "Game":
        """Returns a copy whose book is printed with its secrets."""
        return replace(self, is_for_players=False, read_book=lambda _: self.book_text)

    @property
    def chapters(self) -> tuple[model.Chapter, ...]:
        """Returns the chapters of the book, or raises its mistakes."""
        if self.book_text.problems:
            raise game_error(self.folder, self.book_text.problems)
        return self.book_text.chapters

    @property
    def book_shapes(self) -> KnownNames:
        """Returns the names that the book's formulas can say, for checking them."""
        game_names = {name: self.shapes[name] for name in self.names() if name != CONVENTIONS_KEY}
        return game_names | self.book_values | {"example": self.shapes if "name" in self.shapes else None}

    def names(self, options: Iterable[str] = ()) -> NamedValues:
        """Returns the values that every formula can say, with or without a character, under these options."""
        flags = NamedValues({slug(option.id): option.id in options for option in self.manifest.options})
        return NamedValues(
            self.values | {CONVENTIONS_KEY: self.conventions}, tables=self.tables, options=flags, title=self.title
        )

    def table_of(self, row: Row) -> GameTable:
        """Returns the table that a row is from. For a row that a step made, it is an empty one."""
        return self.tables[row.table] if row.table else GameTable.of("", (), row.place)

    def word(self, key: str) -> str:
        """Returns one of the few words that the program itself prints, as this game spells it."""
        return self.conventions.words[key]

    def find_options(self, wanted: Iterable[str]) -> tuple[str, ...]:
        """Returns the ids of these options in the game's own order and spelling. It refuses an unknown one."""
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
        """Returns a level, or refuses one that the game does not have."""
        if level not in self.levels:
            allowed = f"{self.levels[0]} to {self.levels[-1]}" if len(self.levels) > 1 else f"only {self.levels[0]}"
            raise Fault(f"{self.title} has no level {level}.", f"Its range is {allowed}.").at(place)
        return level


def game_error(folder: Path, problems: Iterable[Problem], warnings: Iterable[Problem] = ()) -> UserError:
    """Returns the error for a game's problems. For an inherited line, the cure says how a hack can change it."""

    def with_cure_for_hacks(problem: Problem) -> Problem:
        if not problem.place or problem.place.folder == folder or not is_game(folder):
            return problem
        file_name = problem.place.file.relative_to(problem.place.folder).as_posix()
        cure = f"{INHERITED_LINE} you can change or remove its item by id in your own {file_name}."
        return problem._replace(cure=f"{problem.cure} {cure}".strip())

    return UserError(*map(with_cure_for_hacks, problems), warnings=warnings)
