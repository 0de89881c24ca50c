"""Finds the note, section or block that `![[Note#Heading]]` names, where that note is not one of the book's files."""

import posixpath
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from publisher import limits
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote, suggest
from publisher.game.directory import files_under
from publisher.game.game_files import GameFiles
from publisher.game.manuscript.hidden_pages.finder import is_withheld
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.ids import anchor_for
from publisher.markdown.blocks import Block, Parsed, walk
from publisher.markdown.secrets import with_secrecy
from publisher.media.file_types import MARKDOWN_SUFFIXES
from publisher.richtext.inline import find_all, plain
from publisher.richtext.tree import Link

_WORK_PER_BLOCK = 60


class Excerpt(NamedTuple):
    """The part of a note that is embedded."""

    note: MarkdownFile
    parsed: Parsed  # with only that part's blocks
    titles: tuple[str, ...]  # that it stands under, the nearest first
    warnings: tuple[Problem, ...]  # from reading the file
    work: int  # that printing it once is charged as
    is_secret: bool  # its whole note is, or the section or the box that it is taken from

    @property
    def key(self) -> tuple[Path, int, int]:
        """Tells it from other excerpts."""
        blocks = self.parsed.blocks
        return self.note.place.file, blocks[0].line if blocks else 0, len(blocks)


class EmbeddedNotes:
    """The notes that one book may embed. `book_files` are its own, to which an embed is only a link."""

    def __init__(
        self, sources: GameFiles, book_files: Collection[Path], parse: Callable[[MarkdownFile], Parsed]
    ) -> None:
        self._sources, self._book_files, self._parse = sources.continued(Problems()), book_files, parse
        self._files_by_name: dict[Path, dict[str, list[Path]]] = {}  # by folder
        self._notes: dict[Path, tuple[MarkdownFile, Parsed] | Fault] = {}
        self._excerpts: dict[tuple[Path, str], Excerpt] = {}

    def find(self, address: str, place: Place) -> Excerpt | None:
        """Returns what an embed names, or None if it is only a link. It raises a fault if that cannot print."""
        path, _, fragment = address.partition("#")
        file = self._find_file(path, place) if path else place.file
        if file is None or file in self._book_files:
            return None
        if (file, fragment) not in self._excerpts:
            if file not in self._notes:
                self._notes[file] = self._read(file, place.folder)
            if isinstance(note := self._notes[file], Fault):
                raise note
            warnings = [each for each in self._sources.problems.warnings if each.place and each.place.file == file]
            self._excerpts[file, fragment] = _excerpt(*note, fragment.rpartition("#")[2], tuple(warnings))
        return self._excerpts[file, fragment]

    def reachable_from(
        self, text: MarkdownFile, parsed: Parsed, seen: set[object], depth: int = 0
    ) -> Iterator[Excerpt]:
        """Yields each excerpt that a text embeds, and those within them, unless its key has been `seen`."""
        paragraphs = (block for block in walk(parsed.blocks) if block.kind == "paragraph")
        for link in (link for block in paragraphs for link in find_all(block.text, Link) if link.is_embed):
            with suppress(Fault):  # the book will say why
                excerpt = self.find(link.address, text.place)
                if excerpt and excerpt.key not in seen and depth < limits.EMBED_NESTING and len(seen) < limits.EMBEDS:
                    seen.add(excerpt.key)
                    yield excerpt
                    yield from self.reachable_from(excerpt.note, excerpt.parsed, seen, depth + 1)

    def _find_file(self, path: str, place: Place) -> Path | None:
        """Looks for a note beside the file that names it, from the top of the folder, and then by its name alone."""
        if place.folder not in self._files_by_name:
            by_name = self._files_by_name[place.folder] = {}
            with suppress(UserError):  # a folder that is too large to search
                for file in files_under(place.folder, MARKDOWN_SUFFIXES):
                    by_name.setdefault(_comparable(file.stem), []).append(file)
        path = _comparable(path.replace("\\", "/").strip()).removesuffix(".md")
        candidates = {
            _comparable(file.relative_to(place.folder).with_suffix("").as_posix()): file
            for file in self._files_by_name[place.folder].get(posixpath.basename(path), ())
        }
        beside = posixpath.join(_comparable(place.file.parent.relative_to(place.folder).as_posix()), path)
        exact = candidates.get(posixpath.normpath(beside)) or candidates.get(path.lstrip("/"))
        others = [file for name, file in candidates.items() if name.endswith(f"/{path}")]
        return exact or min(others, key=lambda file: file not in self._book_files, default=None)

    def _read(self, file: Path, folder: Path) -> tuple[MarkdownFile, Parsed] | Fault:
        try:
            if (note := self._sources.markdown(file, folder)) is None:
                raise UserError(self._sources.problems.pop())
            if is_withheld(note):
                message = f"{quote(file.name)} is marked as unpublished, and is left out."
                return Fault(message, "To print it, remove that key from its front matter.")
            return note, self._parse(note)
        except UserError as error:
            return Fault(f"{quote(file.name)} cannot be embedded. {error.problems[0].message}", error.problems[0].cure)


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _excerpt(note: MarkdownFile, parsed: Parsed, name: str, warnings: tuple[Problem, ...]) -> Excerpt:
    """Returns the whole of a note, or else the section or the block that has a name."""
    blocks, titles = _named_blocks(parsed.blocks, name) if name else (parsed.blocks, [])
    if name and not blocks:
        headings = [plain(block.text) for block in parsed.blocks if block.kind == "heading"]
        raise Fault(f"{quote(note.place.file.name)} has no heading or block {quote(name)}.", suggest(name, headings))
    inside = list(walk(blocks, with_tables=True))
    first_line, last_line = (
        (min(block.line for block in inside), max(block.line for block in inside)) if name else (0, 0)
    )
    next_line = min((block.line for block in parsed.blocks if name and block.line > last_line), default=len(note))
    # Only the first notice of each kind is kept, so an earlier one may stand for one in the excerpt.
    notices = [
        notice
        for notice in parsed.notices
        if (0 if notice.kind or notice.may_leak else first_line) <= notice.line < next_line
    ]
    is_secret = note.is_set("secret") or (
        bool(name) and any(block is blocks[0] for block in _secret_blocks(parsed.blocks))
    )
    blocks = [*blocks, *(note for note in parsed.notes.values() if name and not first_line <= note.line < next_line)]
    footnotes = walk(parsed.notes.values(), with_tables=True)
    work = sum(_WORK_PER_BLOCK + len(plain(block.text)) for block in (*inside, *footnotes))
    return Excerpt(note, Parsed(blocks, parsed.notes, notices), (*titles, note.name), warnings, work, is_secret)


def _secret_blocks(siblings: list[Block]) -> Iterator[Block]:
    """Yields each block that is secret, by its own mark or by what it stands in or under."""
    for block, is_secret in with_secrecy(siblings):
        yield from walk([block]) if is_secret else _secret_blocks(block.children)


def _named_blocks(blocks: list[Block], name: str) -> tuple[list[Block], list[str]]:
    """Returns a heading with all that is under it, or else a block such as `^finds` and the title above that."""
    anchor, titles = anchor_for(name), list[str]()
    for index, block in enumerate(blocks):
        if block.kind == "heading" and anchor in map(anchor_for, (plain(block.text), *block.ids)):
            peers = (end for end in range(index + 1, len(blocks)) if 0 < blocks[end].level <= block.level)
            return blocks[index : next(peers, None)], []
        if block.kind == "heading":
            titles = [plain(block.text)]
        elif named := next((inner for inner in walk([block]) if name in inner.ids), None):
            return named.children if named.kind == "item" else [named], titles
    return [], []
