"""Reads the files of a book, YAML and Markdown alike, as chapters and for the tables that are typed in them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from publisher.errors import Fault, Place, Problem, Problems, UserError, quote
from publisher.formula.context import FormulaContext
from publisher.game.game_files import GameFiles
from publisher.game.inherit import flag_is_set, item_id
from publisher.game.manuscript.embeds import EmbeddedNotes
from publisher.game.manuscript.front_matter import unused_keys
from publisher.game.manuscript.hidden_pages.finder import is_withheld
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.game.manuscript.reading_order import in_reading_order
from publisher.game.manuscript.summary import SUMMARY, in_summary_order
from publisher.game.manuscript.word_files import WordFile
from publisher.game.parse_budget import charge_for_parsing
from publisher.game.prose_template import place_in
from publisher.game.table_shorthand import TableShorthand
from publisher.game.tables.markdown_tables import parse_source_tables
from publisher.game.tables.source_table import SourceTable
from publisher.game.yaml.nodes import (
    MapNode,
    Node,
    Scalar,
    as_items,
    child_list,
    mapping,
    sequence,
    with_keys,
    with_text,
)
from publisher.game.yaml.reader import read_bytes
from publisher.locale.conventions import Conventions
from publisher.markdown.blocks import Parsed
from publisher.media.file_types import is_yaml
from publisher.work_budget import WorkBudget

# A row that starts with a roll. Without one, a YAML chapter need not be read for a command that prints no book.
_ROLL_ROW = re.compile(rb"(?m)^[ >]*\|? *[*_`]*\d[^|\n]{0,16}\||<td>\d")


Parse: TypeAlias = Callable[[str, Conventions, bool, frozenset[str]], Parsed]


def parse_markdown(source: str, conventions: Conventions, is_manuscript: bool, own_boxes: frozenset[str]) -> Parsed:
    from publisher.markdown.parser import parse

    return parse(source, conventions, is_manuscript, own_boxes=own_boxes)


def parse_prose(
    source: str,
    place: Place,
    formula_context: FormulaContext,
    work_budget: WorkBudget,
    own_boxes: frozenset[str],
    parse: Parse = parse_markdown,
) -> Parsed:
    charge_for_parsing(work_budget, source, place, len(source))
    try:
        return parse(source, formula_context.conventions, not formula_context.has_formulas, own_boxes)
    except Fault as fault:
        raise fault.at(place) from None


def as_typed(text: Scalar) -> Scalar:
    """Returns a text with the line ends that YAML drops under `>`, since Markdown needs to see where lists start."""
    return with_text(text, text.unfolded) if text.unfolded else text


class BookFiles:
    """The files of one book. Their problems are kept apart, since they stop only a command that prints the book."""

    def __init__(self, earlier: GameFiles, formula_context: FormulaContext, parse: Parse) -> None:
        self.formula_context, self.problems, self._parse = formula_context, Problems(), parse
        self.sources = earlier.continued(self.problems)
        self.removed_sections: set[str] = set()
        self.own_boxes = frozenset[str]()  # the names of the theme's, which must be set before any text is parsed
        self._parsed: dict[str | Path, Parsed] = {}

    @cached_property
    def _groups(self) -> dict[Path, list[tuple[Path, list[Path]]]]:
        return {folder: self.sources.book_files(folder) for folder in self.sources.folders}

    @cached_property
    def _layers(self) -> dict[Path, list[MapNode]]:
        """Returns each folder's chapters, in their order."""
        return {folder: list(self._read(groups)) for folder, groups in self._groups.items()}

    def _read(self, groups: list[tuple[Path, list[Path]]]) -> Iterator[MapNode]:
        is_first = not self.formula_context.has_formulas  # only a manuscript's first file speaks for the book
        for root, files in groups:
            contents = {file: self._chapter(file, root) for file in files}
            texts = {file: text for file, text in contents.items() if isinstance(text, MarkdownFile)}
            for file in self._in_order(files, root, texts):
                if isinstance(node := contents[file], MarkdownFile):
                    has_text = bool(node.strip())
                    for warning in unused_keys(node.front_matter, node.quoted_keys, is_first, has_text):
                        self.problems.warn(warning)
                    is_first = False
                    yield _chapter_of(node)
                elif node:
                    yield node

    def _in_order(self, files: list[Path], root: Path, texts: dict[Path, MarkdownFile]) -> list[Path]:
        files = in_reading_order(files, root / self.sources.book_folder, texts)
        summaries = [text for file, text in texts.items() if file.name == SUMMARY]
        if (summary := min(summaries, key=lambda text: len(text.place.file.parts), default=None)) is None:
            return files
        try:
            return in_summary_order(files, summary, self._parse_without_formulas(summary), texts, self.problems)
        except UserError:  # it is read as a chapter, and the book will say why it cannot be
            return files

    def _parse_without_formulas(self, text: MarkdownFile) -> Parsed:
        context = self.formula_context._replace(has_formulas=False)
        return parse_prose(text, text.place, context, self.sources.work_budget, self.own_boxes, self._parse)

    @cached_property
    def embedded_notes(self) -> EmbeddedNotes:
        own_files = {file for groups in self._groups.values() for _, files in groups for file in files}
        return EmbeddedNotes(self.sources, own_files, self._parse_without_formulas)

    def _chapter(self, file: Path, root: Path) -> MapNode | MarkdownFile | None:
        """Reads a chapter, unless it is a draft in a game. A manuscript's sources leave out their own drafts."""
        chapter = self.sources.chapter(file, root)
        if self.formula_context.has_formulas and isinstance(chapter, MarkdownFile) and is_withheld(chapter):
            message = f"{quote(file.name)} is marked as unpublished, and is left out."
            cure = "To print it, remove that key from its front matter."
            self.problems.warn(Problem(chapter.place.on_line(1), message, cure))
            return None
        return chapter

    def parsed(self, text: Scalar) -> Parsed:
        """Parses a text as it is typed, tags and all."""
        if (key := _key_of(text)) not in self._parsed:
            context, work_budget = self.formula_context, self.sources.work_budget
            if isinstance(text, WordFile):
                self._parsed[key] = text.parse(context.conventions, self.own_boxes)
            else:
                self._parsed[key] = parse_prose(
                    text, place_in(text, 0), context, work_budget, self.own_boxes, self._parse
                )
        return self._parsed[key]

    @property
    def markdown_files(self) -> list[MarkdownFile]:
        texts = [chapter.get("text") for layer in self._layers.values() for chapter in layer]
        return [text for text in texts if isinstance(text, MarkdownFile)]

    @property
    def has_markdown(self) -> bool:
        """Tells whether any Markdown file prints, without reading a book that is all in YAML."""
        files = (file for groups in self._groups.values() for _, files in groups for file in files)
        return not all(map(is_yaml, files)) and bool(self.printed_markdown_files)

    @cached_property
    def printed_markdown_files(self) -> list[MarkdownFile]:
        """The Markdown files without those that a hack replaces or removes."""
        chapters: list[MapNode] = []
        for layer in self._layers.values():
            gone = {item_id(new, "chapters") for new in layer if "text" in new or flag_is_set(new, "remove")}
            chapters = [old for old in chapters if item_id(old, "chapters") not in gone] + layer
        return [text for chapter in chapters if isinstance(text := chapter.get("text"), MarkdownFile)]

    def tables(self) -> dict[Path, list[SourceTable]]:
        """Returns each folder's tables. From YAML text it takes only roll tables, since `tables/` has the rest."""
        paths = ((file, folder) for folder, groups in self._groups.items() for _, files in groups for file in files)
        if not any(_may_hold_a_table(file, folder) for file, folder in paths):
            return {}
        return {
            folder: [
                *(table for chapter in chapters for table in self._tables_of(chapter, ())),
                *self._embedded_tables(chapters),
            ]
            for folder, chapters in self._layers.items()
        }

    def _embedded_tables(self, chapters: list[MapNode]) -> list[SourceTable]:
        """Returns the tables in the notes that some chapters embed, each once."""
        tables: dict[Place, SourceTable] = {}
        context, seen = self.formula_context._replace(has_formulas=False), set[object]()
        for text in (chapter.get("text") for chapter in chapters):
            if isinstance(text, MarkdownFile) and "![[" in text:
                with suppress(UserError):  # the book will say why
                    for excerpt in self.embedded_notes.reachable_from(text, self.parsed(text), seen):
                        _, found = parse_source_tables(excerpt.note, excerpt.parsed, excerpt.titles, context)
                        tables |= {table.node.place: table for table in found}
        return list(tables.values())

    def _tables_of(self, part: Node, over: tuple[str, ...]) -> Iterator[SourceTable]:
        if not isinstance(part, MapNode) or "for_each" in part:
            return
        text, title = part.get("text"), part.get("title") or part.get("id")
        name = text.name if isinstance(text, MarkdownFile) else title
        over = (name, *over) if isinstance(name, str) else over
        if isinstance(text, WordFile) or (isinstance(text, Scalar) and ("|" in text or "<table" in text)):
            with suppress(UserError):  # the book will say why
                text = as_typed(text)
                parsed, tables = parse_source_tables(text, self.parsed(text), over, self.formula_context)
                self._parsed[_key_of(text)] = parsed
                yield from (table for table in tables if table.is_rolled or isinstance(text, MarkdownFile))
        for section in child_list(part, "sections"):
            yield from self._tables_of(section, over)

    def chapters(self, table_shorthand: TableShorthand) -> list[Node]:
        merged: Node | None = None
        for folder, layer in self._layers.items():
            before = _section_ids(merged)
            changes = sequence(map(table_shorthand.expand, layer), self.sources.manifest.place)
            self.sources.migration.prepare("book", merged, changes, folder)
            merged = self.sources.merger.merge(merged, changes, "chapters")
            self.removed_sections = (self.removed_sections | before) - _section_ids(merged)
        return merged and self.sources.migration.finish("book", merged)  # type: ignore[return-value]


def _key_of(text: Scalar) -> str | Path:
    """Returns what tells a text from those that parse differently. Two Word files may differ only in their styles."""
    return text.place.file if isinstance(text, WordFile) else text


def _may_hold_a_table(file: Path, folder: Path) -> bool:
    if not is_yaml(file):
        return True
    try:
        return bool(_ROLL_ROW.search(read_bytes(Place(file, 1, folder)).replace(b"\0", b"")))
    except UserError:
        return False


def _chapter_of(text: MarkdownFile) -> MapNode:
    """Returns a Markdown file as a chapter. A hack knows it by its `id`, or else by its first heading."""
    chapter_id = text.value_of("id") or text.opening_heading or text.name
    return with_keys(mapping({}, text.place.on_line(1)), {"id": str(chapter_id), "title": "", "text": text})


def _section_ids(chapters: Node | None) -> set[str]:
    lists = [child_list(chapter, "sections") for chapter in as_items(chapters)]
    return {item_id(section, "sections") for sections in lists for section in sections}
