"""Builds and checks a game's chapters, the first time that its book is needed."""

from collections.abc import Iterable

from msgspec import structs

from publisher.errors import Problem, quote, suggest
from publisher.game import model
from publisher.game.checks.names import NameCheck
from publisher.game.game import BookText, Game, ShorterBook
from publisher.game.manuscript.book_files import BookFiles
from publisher.game.manuscript.word_files import WordFile
from publisher.game.omissions import Omissions, describe, left_out
from publisher.game.table_shorthand import TableShorthand
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import MapNode, Node
from publisher.ids import slug

_OVER_BUDGET = "With it, the book is over its budget of `pages`."


def read_book(files: BookFiles, shorthand: TableShorthand, game: Game) -> BookText:
    """Returns the chapters with their own problems, which stop only a command that prints the book."""
    problems, shapes = files.problems, game.book_shapes
    builder = ModelBuilder(problems, files.sources.work_budget, game.formula_context)
    omissions = Omissions(game.folders, game.tables, problems)
    nodes = files.chapters(shorthand)
    whole_chapters = [chapter for node in nodes if (chapter := builder.build(model.Chapter, node))]
    chapters = tuple(omissions.trimmed(chapter, shapes) for chapter in whole_chapters)
    check = NameCheck(problems, game.tables, game.folder)
    for chapter in chapters:
        check.model(chapter, shapes)
    styles = ["plain", *model.BOX_ROLES, *game.theme.boxes]
    for section in _sections(chapters):
        if section.style and section.box_name and section.box_name not in styles:
            message = f"There is no kind of box {quote(section.style)}."
            problems.append(Problem(section.style.place, message, suggest(section.style, styles)))
    if game.is_manuscript and chapters:
        problems.demote_to_warnings()
    optional_places = files.sources.migration.optional_places
    optional_sections = {section for section in _sections(chapters) if section.place in optional_places}
    left_out_ids = {slug(section.id) for section in _sections(whole_chapters)}
    left_out_ids -= {slug(section.id) for section in _sections(chapters)}
    return BookText(
        chapters=chapters,
        files=tuple(files.sources.files),
        removed_sections=frozenset(files.removed_sections | left_out_ids),
        optional_sections=frozenset(optional_sections),
        shorter=_shorter_book(chapters, optional_sections, _has_own_top(nodes, omissions)),
        problems=tuple(problems),
        warnings=tuple(problems.warnings),
        notes=tuple(problems.notes),
        parsed=files.parsed,
        embedded_notes=files.embedded_notes,
        word_files=tuple(text for text in files.markdown_files if isinstance(text, WordFile)),
    )


def _sections(chapters: Iterable[model.Chapter]) -> list[model.Section]:
    return [section for chapter in chapters for section in chapter.sections]


def _has_own_top(chapter_nodes: list[Node], omissions: Omissions) -> bool:
    """Tells whether the game itself says `start: top` of any chapter."""
    starts = [node["start"] for node in chapter_nodes if isinstance(node, MapNode) and "start" in node]
    return any(start == "top" and not omissions.is_inherited(start.place) for start in starts)


def _shorter_book(
    chapters: tuple[model.Chapter, ...], optional_sections: set[model.Section], has_own_top: bool
) -> ShorterBook | None:
    """Returns the book without its optional sections and inherited `start: top`, or None if it has neither."""
    shorter_chapters, notes = [], []
    for chapter in chapters:
        if chapter.start == "top" and not has_own_top:
            notes.append(left_out(f"`start: top` of {quote(chapter.title.text)}", chapter.place, _OVER_BUDGET))
            chapter = structs.replace(chapter, start=None)
        dropped = [section for section in chapter.sections if section in optional_sections]
        notes += [left_out(describe(section), section.place, _OVER_BUDGET) for section in dropped]
        kept = tuple(section for section in chapter.sections if section not in optional_sections)
        shorter_chapters.append(structs.replace(chapter, sections=kept))
    return ShorterBook(tuple(shorter_chapters), tuple(notes)) if notes else None
