"""One text of prose, from its tags and its Markdown to a run of blocks."""

from itertools import count
from pathlib import PurePosixPath

from publisher.compose.book.links import Links
from publisher.compose.book.markdown_blocks import Context, MarkdownReader
from publisher.compose.book.outline import SUBSECTION, Run, nested
from publisher.compose.book.tags import Filled, Filling, check_names
from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.compose.picture_finder import PictureFinder
from publisher.compose.tables import book_table
from publisher.document import prose
from publisher.document.tables import Table
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote, suggest
from publisher.formula.scope import Scope
from publisher.formula.values import as_inline
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.game import Game
from publisher.game.manuscript.book_files import as_typed, parse_prose
from publisher.game.prose_template import LiteralText, TableTag, TemplatePart, place_in, read_template
from publisher.game.table_shorthand import TableShorthand
from publisher.game.tables.markdown_tables import parse_remaining_tables
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import Scalar, mapping, scalar, sequence
from publisher.ids import slug
from publisher.markdown.blocks import Block, Parsed
from publisher.markdown.titles import title_heading


class TextComposer:
    """A text's mistakes are raised. Warnings go to `problems`."""

    def __init__(self, game: Game, scope: Scope, problems: Problems) -> None:
        self.game, self.scope, self.problems = game, scope, problems
        self.links = Links(problems, PictureFinder(problems, () if game.is_manuscript else game.folders))
        self.cache = DocumentCache(game, lambda text, place: self.links.register(text, lambda _: place))
        self.context = Context(game.conventions, problems, self.links, count(1), self._named_table, set())
        self._templates: dict[int, tuple[TemplatePart, ...]] = {}

    def template(self, text: Scalar, known: KnownNames) -> tuple[TemplatePart, ...]:
        """Read and checked once, however often it is repeated."""
        if id(text) not in self._templates:
            parts = read_template(as_typed(text), self.game.formula_context, self.scope.work_budget)
            check = NameCheck(Problems(), self.game.tables, self.game.folder)
            check_names(parts, known, check)
            for warning in check.problems.warnings:
                self.problems.warn(warning)
            if check.problems:
                raise UserError(*check.problems)
            self._templates[id(text)] = parts
        return self._templates[id(text)]

    def run(self, text: Scalar, known: KnownNames, scope: Scope, over: tuple[str, ...]) -> tuple[Run, bool]:
        """And whether one heading stands over all the rest."""
        parts, text = self.template(text, known), as_typed(text)
        if parts == (LiteralText(text, 0),):
            filled, parsed = Filled(text, [], []), self.game.book_text.parsed(text)
        else:
            try:
                filled = Filling(text, self._table).fill(parts, scope)
            except Fault as fault:
                raise fault.at(place_in(text, 0)) from None
            parsed = parse_prose(filled.source, place_in(text, 0), self.game.formula_context, scope.work_budget)
        parsed = parse_remaining_tables(parsed, over, self.game.conventions, filled.text)
        return MarkdownReader(self.context, text, filled, parsed).read(over), title_heading(parsed.blocks) is not None

    def paragraphs(self, value: str, place: Place) -> list[prose.Block]:
        """A text that is not prose, such as an option's, set as though it were."""
        parsed = Parsed([Block("paragraph", 0, as_inline(value))], {}, [])
        reader = MarkdownReader(self.context, scalar("", place), Filled("", [], []), parsed)
        return nested(reader.read(()), SUBSECTION)

    def _table(self, tag: TableTag, scope: Scope) -> Table:
        game, place, problems = self.game, tag.place, Problems()
        if tag.rows.isidentifier() and slug(tag.rows) not in game.tables and not scope.knows([tag.rows]):
            raise Fault(f"There is no table {quote(tag.rows)}.", suggest(tag.rows, game.tables)).at(place)
        asked = mapping({scalar("of", place): scalar(tag.rows, place)}, place)
        if tag.columns:
            asked[scalar("columns", place)] = sequence([scalar(name, place) for name in tag.columns], place)
        builder = ModelBuilder(problems, scope.work_budget, game.formula_context._replace(has_formulas=True))
        grid = builder.build(model.PrintedTable, TableShorthand(game.tables, game.conventions).table(asked))
        if grid is None or problems:
            raise UserError(*problems)
        return book_table(grid, Evaluator(self.cache, scope))

    def _named_table(self, file: str, place: Place) -> Table | None:
        """For `![](tables/finds.csv)`."""
        if (name := slug(PurePosixPath(file).stem)) in self.game.tables:
            return self._table(TableTag(name, (), place, 0), self.scope)
        self.problems.warn(
            Problem(place, f"There is no table {quote(name)}.", "Put its file in tables/, or mend it if it is there.")
        )
        return None
