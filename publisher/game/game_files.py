"""Reads the files of a game and of the games that it extends, within the limits of size, and merges them."""

import copy
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from publisher import limits, shipped
from publisher.errors import Fault, Place, Problem, Problems, UserError
from publisher.game.directory import files_under
from publisher.game.folder import find_game, shipped_games, yaml_files
from publisher.game.inherit import Merger
from publisher.game.manuscript.markdown_files import MarkdownFile, read_markdown
from publisher.game.manuscript.word_files import read_word
from publisher.game.migrate import Migration
from publisher.game.tables.source_table import SourceTable
from publisher.game.yaml.nodes import ListNode, MapNode, Node, Scalar, as_node, child_mapping, mapping
from publisher.game.yaml.reader import YamlReader
from publisher.locale.conventions import Conventions
from publisher.media.file_types import MANUSCRIPT_SUFFIXES, SPREADSHEET_SUFFIXES, YAML_SUFFIXES, is_word, is_yaml
from publisher.media.safe_paths import is_inside
from publisher.work_budget import WorkBudget

Content = TypeVar("Content")
DOCUMENTS = ("character", "taste", "generators", "sheet", "packet", "decks")  # the files beside game.yaml


class GameFiles:
    """The files of a game and its ancestors. A document is one kind of file, such as `sheet`, from all the folders."""

    manifest: MapNode  # game.yaml, merged
    book_folder = "book"

    def __init__(self, problems: Problems, work_budget: WorkBudget) -> None:
        self.problems = problems
        self.work_budget = work_budget
        self.folders: list[Path] = []  # the oldest first
        self.reader = YamlReader(problems)
        self.merger = Merger(problems, work_budget)
        self.migration = Migration(self.folders, problems)
        self.files: list[Place] = []  # those that could be read
        self.unreadable: set[str] = set()  # the documents that lack a file, so that their gaps are not reported
        self._files_opened = 0
        self._bytes_read = 0

    def continued(self, problems: Problems) -> Self:
        """Returns a copy for reading more of the same game later, within what is left of its limits."""
        later = copy.copy(self)
        later.problems = problems
        later.work_budget = copy.deepcopy(self.work_budget)
        later.files, later.unreadable = [], set()
        later.merger = Merger(problems, later.work_budget)
        later.reader, later.migration = copy.copy(self.reader), copy.copy(self.migration)
        later.reader.problems = later.migration.problems = problems
        return later

    def read(self, file: Path, folder: Path, document: str) -> MapNode | None:
        """Reads one YAML file of a document. If it cannot, it reports why and returns None."""
        place = Place(file, 1, folder)
        if not self._may_read(place, document):
            return None
        if (node := self.reader.read(file, folder)) is None:
            self.unreadable.add(document)
        else:
            self.files.append(place)
        return node

    def document(
        self, name: str, base: MapNode | None = None, expand: Callable[[Node], Any] = lambda node: node
    ) -> MapNode | None:
        """Returns every folder's file of this name, merged over `base`. `expand` writes out each file's shorthand."""
        for folder in self.folders:
            if (node := self._read_by_stem(folder, name)) is not None:
                base = self._merge(name, base, expand(node), folder)
        return base and self.migration.finish(name, base)

    def character_document(self) -> MapNode:
        """Returns every folder's character.yaml and then its taste.yaml, merged. Its migration is not yet finished."""
        merged = None
        for folder in self.folders:
            for stem in ("character", "taste"):
                if (node := self._read_by_stem(folder, stem)) is not None:
                    merged = self._merge("character", merged, node, folder)
        merged = merged or self.default("character")
        self.migration.prepare_values(merged, child_mapping(self.manifest, "values"))
        return merged

    def template(self, name: str) -> MapNode | None:
        """Reads a file of the program's own templates, such as `themes/plain.yaml`."""
        return self.read(shipped.TEMPLATES / name, shipped.TEMPLATES, name)

    def default(self, name: str) -> MapNode:
        """Returns the template that stands in for a document which the game lacks, since it may be only a book."""
        return self.template(f"{name}.yaml") or mapping({}, self.manifest.place)

    def table_files(self, folder: Path) -> list[Path]:
        return self._files_in(folder, "tables", (*YAML_SUFFIXES, *SPREADSHEET_SUFFIXES))

    def spreadsheet(self, file: Path, folder: Path, conventions: Conventions) -> SourceTable | None:
        from publisher.game.tables.spreadsheet import read_spreadsheet

        place = Place(file, 1, folder)
        return self._read_text(place, "tables", lambda place: read_spreadsheet(place, conventions, self.problems))

    def book_files(self, folder: Path) -> list[tuple[Path, list[Path]]]:
        """Lists the chapters' files, in groups that are sorted together, each after the folder that it may use."""
        files = self._files_in(folder, "book", (*YAML_SUFFIXES, *MANUSCRIPT_SUFFIXES))
        readme_files = [file for file in files if file.parent == folder / "book" and file.name.lower() == "readme.md"]
        return [(folder, [file for file in files if file not in readme_files])]

    def chapter(self, file: Path, folder: Path) -> MapNode | MarkdownFile | None:
        if is_yaml(file):
            return self.read(file, folder, "book")
        if is_word(file):
            return self._read_text(Place(file, 1, folder), "book", lambda place: read_word(place, self.work_budget))
        return self.markdown(file, folder)

    def markdown(self, file: Path, folder: Path) -> MarkdownFile | None:
        return self._read_text(Place(file, 1, folder), "book", lambda place: read_markdown(place, self.problems))

    def _merge(self, document: str, base: MapNode | None, change: MapNode, folder: Path) -> MapNode:
        self.migration.prepare(document, base, change, folder)
        return self.merger.merge_mapping(base, change)

    def _may_read(self, place: Place, document: str) -> bool:
        """Counts a file against the game's limits, and tells whether it lies inside its folder."""
        self._files_opened += 1
        if self._files_opened > limits.GAME_FILES:
            raise Fault(f"The game has more than {limits.GAME_FILES:,} files.", "Join some together.").at(place)
        if not is_inside(place.file, place.folder):
            self.problems.append(Problem(place, "This is a link to outside the game's folder.", "Copy the file in."))
            self.unreadable.add(document)
            return False
        with suppress(OSError):  # the reader will say why
            # A Word file is mostly pictures. What is unpacked from it is charged as work.
            self._bytes_read += 0 if is_word(place.file) else min(place.file.stat().st_size, limits.FILE_BYTES)
        if self._bytes_read > limits.GAME_BYTES:
            raise Fault(f"The game's files come to over {limits.GAME_BYTES // 10**6} MB.", "Cut some.").at(place)
        return True

    def _read_text(self, place: Place, document: str, read: Callable[[Place], Content]) -> Content | None:
        if not self._may_read(place, document):
            return None
        try:
            content = read(place)
        except UserError as error:
            self.problems += error.problems
            self.unreadable.add(document)
            return None
        self.files.append(place)
        return content

    def _read_by_stem(self, folder: Path, stem: str) -> MapNode | None:
        """Reads a folder's `stem.yaml` or `stem.yml`, in any case, if it has one."""
        files = [file for file in yaml_files(folder) if file.stem.lower() == stem]
        if len(files) > 1:
            self.problems.append(Problem(Place(files[1], 1, folder), f"{files[0].name} is here too.", "Keep one."))
        return self.read(files[0], folder, stem) if files else None

    def read_manifest(self, folder: Path) -> MapNode:
        """Returns a folder's game.yaml, merged over those of the games that it extends."""
        self.folders.insert(0, folder)
        manifest = self._read_by_stem(folder, "game")
        if manifest is None:
            raise self._error_without_manifest(folder)
        self.migration.read_format(manifest, folder)
        if isinstance(theme := manifest.get("theme"), ListNode):
            cure = "Give a theme's name, or `key: value` lines without dashes."
            self.problems.append(Problem(manifest.pop("theme").place, "A theme cannot be a list.", cure))
        elif isinstance(theme, Scalar) and theme:
            manifest["theme"] = as_node({"extends": theme}, theme.place)
        base = None
        if isinstance(parent := manifest.get("extends"), Scalar) and parent:
            base = self.read_manifest(self._parent_folder(parent, folder))
            _drop_what_is_not_inherited(base, manifest)
        return self.merger.merge_mapping(base, manifest)

    def _parent_folder(self, parent: Scalar, folder: Path) -> Path:
        """Returns the folder of the game that `extends` names."""
        try:
            parent_folder = shipped_games().get(parent.lower()) or find_game(parent, folder)
            if parent_folder in self.folders:
                circle = " → ".join(link.name for link in [*reversed(self.folders), parent_folder])
                raise Fault(f"`extends` goes in a circle: {circle}.", "Remove one of the links.")
            if len(self.folders) > limits.EXTENDS:
                raise Fault(f"`extends` goes more than {limits.EXTENDS} games deep.", "Fold some together.")
        except Fault as fault:
            self.problems += [fault.problem(parent.place)]
            raise self._error_without_manifest(folder) from None
        return parent_folder

    def _error_without_manifest(self, folder: Path) -> UserError:
        """Returns the error for a broken game.yaml, with the mistakes of syntax in the folder's other files."""
        for stem in DOCUMENTS:
            self._read_by_stem(folder, stem)
        for file in (*self._files_in(folder, "tables", YAML_SUFFIXES), *self._files_in(folder, "book", YAML_SUFFIXES)):
            self.read(file, folder, "")
        return UserError(*self.problems)

    def _files_in(self, folder: Path, name: str, suffixes: tuple[str, ...]) -> list[Path]:
        if is_inside(folder / name, folder):
            return list(files_under(folder / name, suffixes))
        self.read(folder / name, folder, name)  # refuses the link, without even naming what it holds
        return []


def _drop_what_is_not_inherited(base: MapNode, manifest: MapNode) -> None:
    """Removes what is true of the base game alone: its id, page budget, blurb, and what suits a replaced cover."""
    base.pop("id", None)
    has_own_cover = "cover" in child_mapping(manifest, "book")
    cover_keys = ("covers", "cover_description", "cover_colour", "back_cover") if has_own_cover else ()
    for key in ("pages", "blurb", *cover_keys):
        child_mapping(base, "book").pop(key, None)
