"""Finds a game's folder and those it extends, and reads them into one set of documents."""

import copy
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from publisher import limits, shipped
from publisher.errors import Fault, Place, Problem, Problems, UserError
from publisher.game.directory import files_under
from publisher.game.folder import find_game, shipped_games, yaml_files
from publisher.game.inherit import Merger
from publisher.game.manuscript.markdown_files import MarkdownFile, read_markdown
from publisher.game.tables.source_table import SourceTable
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, mapping, scalar
from publisher.game.yaml.reader import YamlReader
from publisher.locale.conventions import Conventions
from publisher.media.file_types import MARKDOWN_SUFFIXES, SPREADSHEET_SUFFIXES, YAML_SUFFIXES, is_yaml
from publisher.media.safe_paths import is_inside
from publisher.work_budget import WorkBudget

T = TypeVar("T")
DOCUMENTS = ("character", "taste", "generators", "sheet", "packet", "decks")  # the files beside game.yaml


class GameFiles:
    """A game and its ancestors. `unreadable` names the documents that lack a file, whose gaps are then no surprise."""

    def __init__(self, problems: Problems, work_budget: WorkBudget) -> None:
        self.problems, self.work_budget = problems, work_budget
        self.reader, self.merger = YamlReader(problems), Merger(problems, work_budget)
        self.files: list[Place] = []  # those that could be read
        self.opened = self.size = 0
        self.unreadable: set[str] = set()
        self.folders: list[Path] = []  # the oldest first
        self._languages: dict[Path, str] = {}  # each one's, without its region

    def open(self, folder: Path) -> None:
        self.manifest = self._manifest(folder)

    def continued(self, problems: Problems) -> Self:
        """For reading more of the same game later, within what is left of its limits."""
        more = copy.copy(self)
        more.problems, more.work_budget = problems, copy.deepcopy(self.work_budget)
        more.files, more.unreadable = [], set()
        more.reader, more.merger = YamlReader(problems), Merger(problems, more.work_budget)
        more.reader.values, more.reader.characters = self.reader.values, self.reader.characters
        return more

    def _admits(self, place: Place, document: str) -> bool:
        self.opened += 1
        if self.opened > limits.GAME_FILES:
            raise Fault(f"The game has more than {limits.GAME_FILES:,} files.", "Join some together.").at(place)
        if not is_inside(place.file, place.folder):
            self.problems.append(Problem(place, "This is a link to outside the game's folder.", "Copy the file in."))
            self.unreadable.add(document)
            return False
        with suppress(OSError):  # the reader will say why
            self.size += min(place.file.stat().st_size, limits.FILE_BYTES)
        if self.size > limits.GAME_BYTES:
            raise Fault(f"The game's files come to over {limits.GAME_BYTES // 10**6} MB.", "Cut some.").at(place)
        return True

    def read(self, file: Path, folder: Path, document: str) -> MapNode | None:
        place = Place(file, 1, folder)
        if not self._admits(place, document):
            return None
        if (node := self.reader.read(file, folder)) is None:
            self.unreadable.add(document)
        else:
            self.files.append(place)
        return node

    def _read_text(self, place: Place, document: str, read: Callable[[Place], T]) -> T | None:
        if not self._admits(place, document):
            return None
        try:
            found = read(place)
        except UserError as error:
            self.problems += error.problems
            self.unreadable.add(document)
            return None
        self.files.append(place)
        return found

    def _named(self, folder: Path, stem: str) -> MapNode | None:
        files = [file for file in yaml_files(folder) if file.stem.lower() == stem]
        if len(files) > 1:
            self.problems.append(Problem(Place(files[1], 1, folder), f"{files[0].name} is here too.", "Keep one."))
        return self.read(files[0], folder, stem) if files else None

    def _manifest(self, folder: Path) -> MapNode:
        self.folders.insert(0, folder)
        own = self._named(folder, "game")
        if own is None:
            raise self._giving_up(folder)
        if isinstance(theme := own.get("theme"), ListNode):
            cure = "Give a theme's name, or `key: value` lines without dashes."
            self.problems.append(Problem(own.pop("theme").place, "A theme cannot be a list.", cure))
        elif isinstance(theme, Scalar) and theme:
            own["theme"] = mapping({scalar("extends", theme.place): theme}, theme.place)
        base = None
        if isinstance(parent := own.get("extends"), Scalar) and parent:
            base = self._manifest(self._extended(parent, folder))
            _drop_what_is_not_inherited(base, own)
        merged = self.merged(base, own)
        self._languages[folder] = str(merged.get("language") or "en").lower().replace("_", "-").partition("-")[0]
        return merged

    def foreign_folders(self) -> list[Path]:
        """Those that the game extends, and that are in another language."""
        return [folder for folder, tag in self._languages.items() if tag != self._languages[self.folders[-1]]]

    def _extended(self, parent: Scalar, folder: Path) -> Path:
        try:
            found = shipped_games().get(parent.lower()) or find_game(parent, folder)
            if found in self.folders:
                circle = " → ".join(one.name for one in [*reversed(self.folders), found])
                raise Fault(f"`extends` goes in a circle: {circle}.", "Remove one of the links.")
            if len(self.folders) > limits.EXTENDS:
                raise Fault(f"`extends` goes more than {limits.EXTENDS} games deep.", "Fold some together.")
        except Fault as fault:
            self.problems += [fault.problem(parent.place)]
            raise self._giving_up(folder) from None
        return found

    def _giving_up(self, folder: Path) -> UserError:
        """Without game.yaml the other files cannot be understood, but their YAML can still be checked."""
        for stem in DOCUMENTS:
            self._named(folder, stem)
        for file in (*self._listed(folder, "tables", YAML_SUFFIXES), *self._listed(folder, "book", YAML_SUFFIXES)):
            self.read(file, folder, "")
        return UserError(*self.problems)

    def _listed(self, folder: Path, name: str, endings: tuple[str, ...]) -> list[Path]:
        if is_inside(folder / name, folder):
            return list(files_under(folder / name, endings))
        self.read(folder / name, folder, name)  # refuses it, without even naming what it holds
        return []

    def merged(self, base: Node | None, change: MapNode) -> MapNode:
        return self.merger.merge(base, change)  # type: ignore[return-value]

    def document(
        self,
        stem: str,
        base: MapNode | None = None,
        spell_out: Callable[[Node], Any] = lambda node: node,
        then: str = "",
    ) -> MapNode | None:
        """In each folder, the file called `then` is laid over the one called `stem`."""
        for folder in self.folders:
            for name in filter(None, (stem, then)):
                if (own := self._named(folder, name)) is not None:
                    base = self.merged(base, spell_out(own))
        return base

    def template(self, name: str) -> MapNode | None:
        return self.read(shipped.TEMPLATES / name, shipped.TEMPLATES, name)

    def default(self, stem: str) -> MapNode:
        """What stands in for a document, since a game may be only a book."""
        return self.template(f"{stem}.yaml") or mapping({}, self.manifest.place)

    def table_files(self, folder: Path) -> list[Path]:
        return self._listed(folder, "tables", (*YAML_SUFFIXES, *SPREADSHEET_SUFFIXES))

    def spreadsheet(self, file: Path, folder: Path, conventions: Conventions) -> SourceTable | None:
        from publisher.game.tables.spreadsheet import read_spreadsheet

        place = Place(file, 1, folder)
        return self._read_text(place, "tables", lambda place: read_spreadsheet(place, conventions, self.problems))

    def book_files(self, folder: Path) -> list[Path]:
        """A README is about the files, and is not one of them."""
        files = self._listed(folder, "book", (*YAML_SUFFIXES, *MARKDOWN_SUFFIXES))
        return [file for file in files if file.parent != folder / "book" or file.name.lower() != "readme.md"]

    def book_folder(self, root: Path) -> Path:
        return root / "book"

    def grouped(self, folder: Path, files: list[Path]) -> Iterator[tuple[Path, list[Path]]]:
        """Those of the book's files that are put in order together, and the folder that they may draw on."""
        yield folder, files

    def chapter(self, file: Path, folder: Path) -> MapNode | MarkdownFile | None:
        if is_yaml(file):
            return self.read(file, folder, "book")
        return self._read_text(Place(file, 1, folder), "book", lambda place: read_markdown(place, self.problems))


def _drop_what_is_not_inherited(base: MapNode, own: MapNode) -> None:
    """A game's id, page budget and blurb are true of it alone, and what it says of its cover goes with the cover."""
    base.pop("id", None)
    book, changes = base.get("book"), own.get("book")
    if isinstance(book, MapNode):
        has_a_cover = isinstance(changes, MapNode) and "cover" in changes
        for key in ("pages", "blurb", "covers", "cover_description") if has_a_cover else ("pages", "blurb"):
            book.pop(key, None)
