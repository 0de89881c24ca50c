"""Finds a game's folder and those it extends, and reads them into one set of documents."""

import copy
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from publisher import limits, shipped
from publisher.content.assets import YAML_ENDINGS, as_on_disk, inside
from publisher.content.merge import Merger, identity
from publisher.content.nodes import ListNode, MapNode, Node, Reader, Scalar, mapping, scalar, sequence
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote, suggest
from publisher.language.ids import spelling
from publisher.language.work import Allowance


def _yaml_files(folder: Path) -> list[Path]:
    try:
        files = [file for file in folder.iterdir() if file.suffix.lower() in YAML_ENDINGS and file.name[0] not in ".~"]
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return []
    except OSError as error:
        raise UserError(
            Problem(None, f"Could not open {folder}: {error.strerror}.", "Check its permissions.")
        ) from None
    return sorted(files, key=lambda file: (re.sub(r"\d+", lambda n: n[0].zfill(9), file.stem.lower()), file.name))


def is_game(folder: Path) -> bool:
    try:
        return any(file.stem.lower() == "game" for file in _yaml_files(folder))
    except UserError:
        return False


def shipped_games() -> dict[str, Path]:
    return {folder.name: folder for folder in sorted(shipped.GAMES.iterdir()) if is_game(folder)}


def find_game(name: str, near: Path) -> Path:
    """A folder as seen from `near`, or else a shipped game's id."""
    if name.startswith(("//", "\\\\")):  # on Windows, even looking would reach the network
        raise Fault(f"{quote(name)} is a network path.", "Copy the game to this computer.")
    folder, games = as_on_disk(near, name), shipped_games()
    if folder.stem.lower() == "game" and folder.suffix.lower() in YAML_ENDINGS:
        folder = folder.parent
    if is_game(folder):
        return folder.resolve()
    if name.lower() in games:
        return games[name.lower()]
    raise Fault(f"{quote(name)} is neither a shipped game nor a folder with a game.yaml.", suggest(name, games))


def reference_to(game: Path, seen_from: Path | None) -> str:
    """What a file in another folder, or in an unknown one, should call this game."""
    if game.parent == shipped.GAMES:
        return game.name
    if seen_from is None:
        return game.as_posix()
    try:
        path = Path(os.path.relpath(game, seen_from.resolve())).as_posix()
    except ValueError:  # another drive
        return game.as_posix()
    return path if path.startswith(".") else f"./{path}"


class Sources:
    """A game and its ancestors. `unreadable` names the documents that lack a file, whose gaps are then no surprise."""

    def __init__(self, problems: Problems, allowance: Allowance) -> None:
        self.problems, self.allowance = problems, allowance
        self.reader, self.merger = Reader(problems), Merger(problems, allowance)
        self.files: list[Place] = []  # those that could be read
        self.opened = self.size = 0
        self.removed_sections: set[str] = set()
        self.unreadable: set[str] = set()
        self.folders: list[Path] = []  # the oldest first

    def open(self, folder: Path) -> None:
        self.manifest = self._manifest(folder)

    def continued(self, problems: Problems) -> "Sources":
        """For reading more of the same game later, within what is left of its limits."""
        more = Sources(problems, copy.deepcopy(self.allowance))
        more.manifest, more.folders, more.opened, more.size = self.manifest, self.folders, self.opened, self.size
        more.reader.values, more.reader.characters = self.reader.values, self.reader.characters
        return more

    def _read(self, file: Path, folder: Path, document: str) -> MapNode | None:
        place = Place(file, 1, folder)
        self.opened += 1
        if self.opened > limits.GAME_FILES:
            raise Fault(f"The game has more than {limits.GAME_FILES:,} files.", "Join some together.").at(place)
        if not inside(file, folder):
            self.problems.append(Problem(place, "This is a link to outside the game's folder.", "Copy the file in."))
        else:
            with suppress(OSError):  # the reader will say why
                self.size += min(file.stat().st_size, limits.FILE_BYTES)
            if self.size > limits.GAME_BYTES:
                raise Fault(f"The game's files come to over {limits.GAME_BYTES // 10**6} MB.", "Cut some.").at(place)
            if (node := self.reader.read(file, folder)) is not None:
                self.files.append(place)
                return node
        self.unreadable.add(document)
        return None

    def _named(self, folder: Path, stem: str) -> MapNode | None:
        files = [file for file in _yaml_files(folder) if file.stem.lower() == stem]
        if len(files) > 1:
            self.problems.append(Problem(Place(files[1], 1, folder), f"{files[0].name} is here too.", "Keep one."))
        return self._read(files[0], folder, stem) if files else None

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
            try:
                games = shipped_games()
                found = games.get(parent.lower()) or find_game(parent, folder)
                if found in self.folders:
                    circle = " → ".join(one.name for one in [*reversed(self.folders), found])
                    raise Fault(f"`extends` goes in a circle: {circle}.", "Remove one of the links.")
                if len(self.folders) > limits.EXTENDS:
                    raise Fault(f"`extends` goes more than {limits.EXTENDS} games deep.", "Fold some together.")
            except Fault as fault:
                self.problems += fault.at(parent.place).problems
                raise self._giving_up(folder) from None
            base = self._manifest(found)
            base.pop("id", None)
            if isinstance(book := base.get("book"), MapNode):
                book.pop("pages", None)
        return self._merged(base, own)

    def _giving_up(self, folder: Path) -> UserError:
        """Without game.yaml the other files cannot be understood, but their YAML can still be checked."""
        for stem in ("character", "sheet", "packet"):
            self._named(folder, stem)
        for file in (*self._listed(folder, "tables"), *self._listed(folder, "book")):
            self._read(file, folder, "")
        return UserError(*self.problems)

    def _listed(self, folder: Path, name: str) -> list[Path]:
        if inside(folder / name, folder):
            return _yaml_files(folder / name)
        self._read(folder / name, folder, name)  # refuses it, without even naming what it holds
        return []

    def _merged(self, base: Node | None, change: MapNode) -> MapNode:
        return self.merger.merge(base, change)  # type: ignore[return-value]

    def document(self, stem: str, base: MapNode | None = None) -> MapNode | None:
        for folder in self.folders:
            if (own := self._named(folder, stem)) is not None:
                base = self._merged(base, own)
        return base

    def template(self, name: str) -> MapNode | None:
        return self._read(shipped.TEMPLATES / name, shipped.TEMPLATES, name)

    def tables(self) -> MapNode:
        merged = mapping({}, self.manifest.place)
        for folder in self.folders:
            own, inherited = mapping({}, self.manifest.place), _by_spelling(merged)
            for file in self._listed(folder, "tables"):
                for name, table in (self._read(file, folder, "tables") or {}).items():
                    name = name if name in merged else inherited.get(spelling(name), name)
                    if name in own:
                        message = f"The table {quote(name)} is also at {own[name].place}."
                        self.problems.append(Problem(table.place, message, "Rename one or join them."))
                    if isinstance(table, Scalar) and table:
                        cure = f"Put its rows between brackets, or each on a line after a dash: {name}: [{table[:60]}]"
                        self.problems.append(Problem(table.place, f"The table {quote(name)} is only one text.", cure))
                    own[name] = table if isinstance(table, MapNode) else mapping({"rows": table}, table.place)
            merged = self._merged(merged, own)
        return merged

    def chapters(self) -> list[Node]:
        merged: Node | None = None
        for folder in self.folders:
            own = [self._read(file, folder, "book") for file in self._listed(folder, "book")]
            before = _section_ids(merged)
            merged = self.merger.merge(merged, sequence(filter(None, own), self.manifest.place), "chapters")
            self.removed_sections = (self.removed_sections | before) - _section_ids(merged)
        return merged  # type: ignore[return-value]

    def theme(self, with_changes: bool = True) -> MapNode:
        """The game's own keys, over its named theme, over its ornament, over the plain theme."""
        own = self.manifest.get("theme") if with_changes else None
        layers = [own if isinstance(own, MapNode) else mapping({}, self.manifest.place)]
        themes = {file.stem: file for file in _yaml_files(shipped.TEMPLATES / "themes")}
        name = layers[0].get("extends", "plain")
        if str(name).lower() not in themes:
            message = f"There is no theme {quote(name)}."
            self.problems.append(Problem(getattr(name, "place", None), message, suggest(name, themes)))
            name = "plain"
        while name and (layer := self.template(f"themes/{str(name).lower()}.yaml")):
            layers.append(layer)
            name = layer.get("extends", "")
        merged = layers.pop()
        ornament = next((str(layer["ornament"]).lower() for layer in layers if "ornament" in layer), "")
        if ornament in [file.stem for file in _yaml_files(shipped.TEMPLATES / "ornaments")]:
            layers += filter(None, [self.template(f"ornaments/{ornament}.yaml")])
        for layer in reversed(layers):
            if isinstance(fonts := layer.get("fonts"), MapNode) and isinstance(older := merged.get("fonts"), MapNode):
                _replace_families(fonts, older)
            merged = self._merged(merged, layer)
        return merged


def _by_spelling(names: Iterable[str]) -> dict[str, str]:
    return {spelling(name): name for name in names}


def _section_ids(chapters: Node | None) -> set[str]:
    lists = [chapter.get("sections") for chapter in chapters or () if isinstance(chapter, MapNode)]
    return {identity(section, "sections") for one in lists if isinstance(one, ListNode) for section in one}


def _replace_families(fonts: MapNode, older: MapNode) -> None:
    """One file name stands for a whole family, and a new typeface does not borrow the old one's bold."""
    for role, family in fonts.items():
        if isinstance(family, Scalar) and role != "fallback":
            fonts[role] = family = mapping({scalar("regular", family.place): family}, family.place)
        if isinstance(family, MapNode) and "regular" in family:
            older.pop(role, None)
