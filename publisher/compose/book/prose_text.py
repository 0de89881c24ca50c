"""Turns one text of the book into blocks: it carries out the tags, parses the Markdown, and converts the result."""

from functools import partial
from itertools import count
from pathlib import PurePosixPath
from typing import NamedTuple

from publisher.compose.book.embeds import Embeds
from publisher.compose.book.links import Links
from publisher.compose.book.markdown_blocks import BlockConverter, BookContext
from publisher.compose.book.outline import SUBSECTION, FlatBlocks, Heading, nest_sections
from publisher.compose.book.secret_filter import SecretFilter
from publisher.compose.book.template_tags import ExpandedText, TagExpander, check_names
from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.compose.picture_finder import PictureFinder
from publisher.compose.tables import book_table
from publisher.document import prose
from publisher.document.tables import Table
from publisher.errors import Fault, Place, Problem, Problems, UserError, quote
from publisher.formula.scope import Scope
from publisher.formula.values import as_inline
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.game import Game
from publisher.game.manuscript.book_files import as_typed, parse_prose
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.game.manuscript.word_files import WordFile
from publisher.game.prose_template import LiteralText, TableTag, TemplatePart, place_in, read_template
from publisher.game.table_shorthand import TableShorthand
from publisher.game.tables.markdown_tables import parse_remaining_tables
from publisher.game.yaml.model_builder import ModelBuilder
from publisher.game.yaml.nodes import Scalar, mapping, scalar, sequence
from publisher.ids import slug
from publisher.markdown.blocks import Block, Parsed, walk
from publisher.markdown.secrets import is_secret
from publisher.markdown.titles import title_heading
from publisher.richtext.inline import find_all
from publisher.richtext.tree import Slot


class ComposedText(NamedTuple):
    blocks: FlatBlocks
    has_title: bool  # whether its first heading stands over all the others


class ProseComposer:
    """Composes the texts of one book. A text's errors are raised, and its warnings are added to `problems`."""

    def __init__(self, game: Game, scope: Scope, problems: Problems) -> None:
        self.game, self.scope, self.problems = game, scope, problems
        self.links = Links(problems, PictureFinder(problems, () if game.is_manuscript else game.folders))
        self.cache = DocumentCache(
            game, lambda text, place: self.links.register(text, lambda _: place), is_for_the_gm=True
        )
        self.secrets = SecretFilter(game, self.links.secret_targets)
        embeds = Embeds(game.book_text.embedded_notes, problems, scope.work_budget)
        self.context = BookContext(
            game.conventions, game.theme, problems, self.links, count(1), self._named_table, set(), self.secrets, embeds
        )
        self._templates: dict[int, tuple[TemplatePart, ...]] = {}

    def check_template(self, text: Scalar, known: KnownNames) -> tuple[TemplatePart, ...]:
        """Parses a text's tags and checks their names, only once however often a loop repeats the text."""
        if id(text) not in self._templates:
            context = self.game.formula_context
            context = context._replace(has_formulas=False) if isinstance(text, WordFile) else context
            parts = read_template(as_typed(text), context, self.scope.work_budget)
            check = NameCheck(Problems(), self.game.tables, self.game.folder)
            check_names(parts, known, check)
            for warning in check.problems.warnings:
                self.problems.warn(warning)
            if check.problems:
                raise UserError(*check.problems)
            self._templates[id(text)] = parts
        return self._templates[id(text)]

    def compose(
        self, text: Scalar, known: KnownNames, scope: Scope, titles_above: tuple[str, ...] = ()
    ) -> ComposedText:
        """Returns a text's blocks. The titles above it may name the die of a table that it opens with."""
        parts, text = self.check_template(text, known), as_typed(text)
        # Making a table lists its links and index terms, so it waits until it is known not to stand in a secret.
        tables_must_wait = self.game.is_for_players and "secret" in text.lower() and "{%" in text
        if parts == (LiteralText(text, 0),):  # it has no tags, so it was parsed when the game was read
            expanded, parsed = ExpandedText(text, [], []), self.game.book_text.parsed(text)
        else:
            expanded = self._expand(text, parts, scope, set() if tables_must_wait else None)
            context, own_boxes = self.game.formula_context, frozenset(self.game.theme.boxes)
            parsed = parse_prose(expanded.source, place_in(text, 0), context, scope.work_budget, own_boxes)
        title = title_heading(parsed.blocks)
        parsed = self.secrets.markdown(parsed, partial(expanded.place_of_line, text), isinstance(text, MarkdownFile))
        if tables_must_wait and expanded.values:
            expanded = self._expand(text, parts, scope, _slots_in(parsed))
        expanded = expanded._replace(values=self.secrets.values(expanded.values, place_in(text, 0)))
        parsed = parse_remaining_tables(parsed, titles_above, self.game.conventions, expanded.with_values)
        blocks = BlockConverter(self.context, text, expanded, parsed).convert(titles_above)
        has_title = title_heading(parsed.blocks) is not None
        if isinstance(text, MarkdownFile) and title and is_secret(title) and not has_title:
            # The file's name must not stand in for a secret title, since it may say the same.
            return ComposedText([Heading(1, prose.Section(text.place, "minor", "", ())), *blocks], has_title=True)
        return ComposedText(blocks, has_title)

    def _expand(
        self, text: Scalar, parts: tuple[TemplatePart, ...], scope: Scope, printed_slots: set[int] | None
    ) -> ExpandedText:
        try:
            return TagExpander(text, self._table, printed_slots).expand(parts, scope)
        except Fault as fault:
            raise fault.at(place_in(text, 0)) from None

    def paragraphs(self, value: str, place: Place) -> list[prose.Block]:
        """Returns the paragraphs of a formula's text, such as an option's description."""
        parsed = Parsed([Block("paragraph", 0, self.secrets.text(as_inline(value), place))], {}, [])
        converter = BlockConverter(self.context, scalar("", place), ExpandedText("", [], []), parsed)
        return nest_sections(converter.convert(()), SUBSECTION)

    def _table(self, tag: TableTag, scope: Scope) -> Table:
        """Returns the table that a `{% table %}` tag asks for, as though it were written out in YAML."""
        game, place, problems = self.game, tag.place, Problems()
        if tag.rows.isidentifier() and slug(tag.rows) not in game.tables and not scope.knows([tag.rows]):
            if game.tables.get(tag.rows) is None:
                raise Fault(f"There is no table {quote(tag.rows)}.", game.tables.cure_for(tag.rows)).at(place)
            tag = tag._replace(rows=f"tables.{tag.rows}")
        table_node = mapping({scalar("of", place): scalar(tag.rows, place)}, place)
        if tag.columns:
            table_node[scalar("columns", place)] = sequence([scalar(name, place) for name in tag.columns], place)
        builder = ModelBuilder(problems, scope.work_budget, game.formula_context._replace(has_formulas=True))
        printed_table = builder.build(
            model.PrintedTable, TableShorthand(game.tables, game.conventions).table(table_node)
        )
        if printed_table is None or problems:
            raise UserError(*problems)
        return book_table(printed_table, Evaluator(self.cache, scope))

    def _named_table(self, file: str, place: Place) -> Table | None:
        """Returns the table that `![](tables/finds.csv)` names, or warns that there is none."""
        if (name := slug(PurePosixPath(file).stem)) in self.game.tables:
            return self._table(TableTag(name, (), place, 0), self.scope)
        self.problems.warn(
            Problem(place, f"There is no table {quote(name)}.", "Put its file in tables/, or mend it if it is there.")
        )
        return None


def _slots_in(parsed: Parsed) -> set[int]:
    blocks = walk([*parsed.blocks, *parsed.notes.values()], with_tables=True)
    return {slot.index for block in blocks for slot in find_all(block.text, Slot)}
