"""Composes single chapters and sections of a game's book, and collects the problems that it finds in them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from publisher import limits
from publisher.compose.book.file_headings import FileOutliner, Folders
from publisher.compose.book.link_targets import LinkTarget
from publisher.compose.book.outline import (
    CHAPTER,
    SECTION,
    SUBSECTION,
    FlatBlocks,
    Heading,
    nest_sections,
    without_anchors,
)
from publisher.compose.book.prose_text import ProseComposer
from publisher.compose.book.secret_filter import marked_as_secret
from publisher.compose.book.section_settings import ChapterOrSection, anchor_of, break_before, loop_of, uses_example
from publisher.compose.book.stat_blocks import rows_as_panels, section_as_box
from publisher.compose.book.typed_keys import add_section_keys
from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.compose.tables import book_table
from publisher.document import prose
from publisher.engine.example import example_of
from publisher.errors import Fault, Problem, Problems, UserError, quote
from publisher.formula.bound_values import values_bound_to
from publisher.formula.format_value import key_of
from publisher.formula.scope import Scope
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.game import Game
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.game.omissions import left_out_after
from publisher.game.yaml.nodes import Scalar
from publisher.ids import anchor_for
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline
from publisher.work_budget import WorkBudget

_SECTION_WORK = 2_000  # what each repeat of a section takes from the work budget
_SMALL_HEADING = 3  # `###`, which in a YAML text is never more than a subsection


class _BookScope(Scope):
    """The names that the book's formulas can use. It explains why a character's values are not among them."""

    def __init__(self, game: Game, options: tuple[str, ...]) -> None:
        super().__init__(game.names(options) | game.book_values, WorkBudget(limits.BOOK_WORK))
        self._character_names = game.shapes

    def __missing__(self, name: str) -> Any:
        if name in self._character_names:
            cure = f"It is a character's. Give the book a stand-in in game.yaml: `book: {{values: {{{name}: X}}}}`."
            raise Fault(f"There is no {quote(name)} here.", cure)
        return super().__missing__(name)


class ChapterComposer:
    """Composes chapters and their sections into blocks. A problem in one is noted, and the others still go on."""

    def __init__(
        self, game: Game, chapters: tuple[model.Chapter, ...], options: tuple[str, ...], with_example: bool
    ) -> None:
        """Without `with_example`, the parts that use the example character are skipped."""
        self.game, self.options = game, options
        self.with_example = with_example
        self.problems = Problems()
        self.scope: Scope = _BookScope(game, options)
        self.shapes = game.book_shapes
        self.texts = ProseComposer(game, self.scope, self.problems)
        self.links, self.secrets = self.texts.links, self.texts.secrets
        self.chapters = chapters = self.secrets.chapters(chapters)
        self.evaluator = Evaluator(self.texts.cache, self.scope)
        self._cache_without_links = DocumentCache(game, is_for_the_gm=True)
        self.all_parts = [part for chapter in chapters for part in list[ChapterOrSection]([chapter, *chapter.sections])]
        yaml_parts = [part for part in self.all_parts if not isinstance(part.text, MarkdownFile)]
        self.anchors = anchors = self._assign_anchors(yaml_parts)
        repeated = self.links.targets.repeated_anchors
        self.parts_by_anchor = {
            anchors[part]: part for part in yaml_parts if anchors[part] and anchors[part] not in repeated
        }
        self._has_lost_a_part = False  # that is an error even in a manuscript

    def _assign_anchors(self, parts: list[ChapterOrSection]) -> dict[ChapterOrSection, str]:
        """Gives each part a unique anchor. An id has first claim, before a title that is spelt the same."""
        anchors, parts_by_name = {}, dict[str, ChapterOrSection]()
        for part in sorted(parts, key=lambda part: not part.id):
            anchor = anchor_of(part)
            if anchor in parts_by_name and part.id:
                message = f"The id {quote(part.id)} is also at {parts_by_name[anchor].place}."
                self.problems.append(Problem(part.place, message, "Rename one, or put the change in that chapter."))
            anchors[part] = anchor and self.links.targets.new_anchor(anchor)
            parts_by_name.setdefault(anchor, part)
        return anchors

    def prepare(self) -> None:
        """Rolls the example character and lets links find every part. Call it once, before composing any chapter."""
        self._roll_example(self.all_parts)
        self._add_link_targets()

    def compose_outside_text(self, text: Scalar | None) -> tuple[prose.Block, ...]:
        """Composes a text that stands outside the book's outline, such as the blurb or the credits."""
        if text:
            with self._collecting_problems(self.game.book):
                blocks = self.texts.compose(text, self.shapes, self.scope).blocks
                return without_anchors(tuple(nest_sections(blocks, SUBSECTION)))
        return ()

    def check_tags(self) -> None:
        """Checks the tags of every text without evaluating them, for a game that is too broken to compose."""
        for part in self.all_parts:
            with self._collecting_problems(part):
                if part.text and not self.scope.work_budget.is_spent:
                    self.texts.check_template(part.text, self._names_known_in(part))

    def compose_section(self, section: model.Section) -> tuple[prose.Block, ...]:
        """Returns one section as an excerpt, without the rest of the book and with no claim to a page of its own."""
        self._roll_example([section])
        self._add_link_targets()
        blocks: list[prose.Block] = []
        for block in self._section_copies(section):
            if isinstance(block, prose.Section) and (block.fit or block.page_style):
                blocks += block.blocks
            elif not isinstance(block, prose.Break):
                blocks.append(block)
        chapter = next((chapter for chapter in self.chapters if chapter.sections[:1] == (section,)), None)
        # A first section with no title of its own stands under its chapter's title in the book, and so gets that.
        if chapter and blocks and not getattr(blocks[0], "title", ""):
            return (prose.Section(chapter.place, "section", self._title(chapter, self.evaluator), tuple(blocks)),)
        return tuple(blocks)

    def raise_problems(self) -> None:
        """Raises the problems so far. In a manuscript they become warnings instead, unless text has been lost."""
        if self.game.is_manuscript and not self.scope.work_budget.is_spent and not self._has_lost_a_part:
            self.problems.demote_to_warnings()
        if self.problems:
            raise UserError(*self.problems, warnings=self.problems.warnings)

    @contextmanager
    def _collecting_problems(self, part: model.Model) -> Iterator[None]:
        """Notes an error in one part, so that the other parts are still composed and checked."""
        try:
            yield
        except (Fault, UserError) as failure:
            game, error = self.game, failure.at(part.place) if isinstance(failure, Fault) else failure
            must_fail = self.scope.work_budget.is_spent or game.is_own_mistake(error)
            if isinstance(part, model.Section) and not must_fail and self._can_leave_out(part):
                self.problems.note(left_out_after(part, error))
            else:
                self.problems += error.problems
                self._has_lost_a_part = True

    def _can_leave_out(self, section: model.Section) -> bool:
        """Tells whether a failed section is an optional one, or an inherited one whose prose says a missing name."""
        if section in self.game.book_text.optional_sections:
            return True
        if section.text and self.game.is_inherited(section.place):
            try:
                self.texts.check_template(section.text, self._names_known_in(section))
            except UserError:
                return True
        return False

    def _roll_example(self, parts: Iterable[ChapterOrSection]) -> None:
        """Rolls the book's example character, once, if the game or one of these parts asks for it."""
        game = self.game
        if "example" in self.scope or game.is_manuscript or not self.with_example:
            return
        if game.book.example or any(map(uses_example, parts)):
            self.scope["example"] = values_bound_to(example_of(game).scope())

    def _add_link_targets(self) -> None:
        """Lets links find every part, printed or not, so that a link to an optional rule is never dead."""
        for anchor, part in self.parts_by_anchor.items():
            has_one_title = not loop_of(part) and ("example" in self.scope or not uses_example(part))
            with self._collecting_problems(part):
                title = self._title(part, self.evaluator) if has_one_title else ""
                self.links.targets.add(anchor, LinkTarget(anchor, title), part.place.file, is_id=True)

    def compose_chapter(self, chapter: model.Chapter, folders: Folders, outliner: FileOutliner) -> FlatBlocks:
        """Returns a chapter's heading, text and sections. It is either a Markdown file or written in YAML."""
        blocks, text = FlatBlocks(), chapter.text
        with self._collecting_problems(chapter):
            title = self._title(chapter, self.evaluator) if self._can_evaluate(chapter) else ""
            if not isinstance(text, MarkdownFile):
                blocks, level = outliner.enter_folders(folders, chapter.place)
                heading = Heading(level, self._chapter_heading(chapter, title), origin="file", highest_rank=CHAPTER)
                blocks += [*break_before(chapter), heading]
                blocks += self._prose(text, chapter, self.evaluator, title, SECTION)
            elif self._can_evaluate(chapter):
                composed = self.texts.compose(text, self.shapes, self.scope, (text.name,))
                has_title = composed.has_title and not text.had_a_cover
                blocks += break_before(chapter)
                is_secret = chapter.secret or text.is_set("secret")
                blocks += outliner.add_file(
                    text,
                    marked_as_secret(composed.blocks) if is_secret else composed.blocks,
                    has_title=has_title,
                    new_title=title,
                    chapter_id=chapter.id,
                    badge=self.secrets.badge(is_secret),
                    is_secret=is_secret,
                )
        return [*blocks, *(block for section in chapter.sections for block in self._section_copies(section))]

    def _chapter_heading(self, chapter: model.Chapter, title: Inline) -> prose.Section:
        """Returns the empty section for a chapter of YAML, and lets links find it by its file's name."""
        anchor = self.anchors[chapter]
        self.links.targets.add_file(chapter.place, (), LinkTarget(anchor, title))
        return prose.Section(
            chapter.place,
            role="chapter",
            short_title=plain(self.evaluator.text(chapter.short_title)),
            title=self._title_for_index(title, chapter, self.evaluator),
            blocks=(),
            anchor=anchor,
            badge=self.secrets.badge(chapter.secret),
            is_secret=chapter.secret,
            fit=chapter.fit or "",
            page_style=chapter.page,
            columns=chapter.columns or 0,
            is_numbered=chapter.numbered,
        )

    def _can_evaluate(self, part: ChapterOrSection) -> bool:
        """Tells whether there is work budget left, and an example character if the part needs one."""
        return not self.scope.work_budget.is_spent and (self.with_example or not uses_example(part))

    def _names_known_in(self, part: ChapterOrSection) -> KnownNames:
        if loop := loop_of(part):
            return self.shapes | {loop.name: NameCheck(Problems(), self.game.tables).item(loop.items, self.shapes)}
        return self.shapes

    def _section_copies(self, section: model.Section) -> list[prose.Block]:
        """Composes a section, once for each item of its `for_each`.

        Links find each copy by its title, and the first by the section's id too.
        """
        blocks: list[prose.Block] = []
        with self._collecting_problems(section):
            if not self._can_evaluate(section):
                if section.text and not self.scope.work_budget.is_spent:
                    self.texts.check_template(section.text, self._names_known_in(section))
                return []
            for evaluator in (
                self.evaluator.for_each(section.for_each, _SECTION_WORK) if section.for_each else [self.evaluator]
            ):
                if evaluator.holds(section.when):
                    title, anchor = self._title(section, evaluator), self.anchors[section]
                    if loop := section.for_each:
                        anchor = self.links.targets.new_anchor(plain(title)) if blocks or not anchor else anchor
                        for name in {anchor_for(plain(title)), anchor_for(key_of(evaluator.scope[loop.name])), anchor}:
                            self.links.targets.add(
                                name, LinkTarget(anchor, title), section.place.file, is_id=name == anchor
                            )
                    block = self._section(section, evaluator, self._title_for_index(title, section, evaluator), anchor)
                    if section.fit or section.page:
                        fit = section.fit or ""
                        block = prose.Section(section.place, "minor", "", (block,), fit=fit, page_style=section.page)
                    blocks += [*break_before(section), block]
        return blocks

    def _title_for_index(self, title: Inline, part: ChapterOrSection, evaluator: Evaluator) -> Inline:
        main_term = plain(evaluator.text(part.index_under))
        return self.links.add_to_index(title, main_term=main_term) if title and (part.index or main_term) else title

    def _option(self, section: model.Section) -> model.Option | None:
        """Returns the optional rule that a section describes, if it describes one."""
        option_ids = self.game.find_options([section.option] if section.option else [])
        return next((option for option in self.game.manifest.options if option.id in option_ids), None)

    def _title(self, part: ChapterOrSection, evaluator: Evaluator) -> Inline:
        """Returns a part's title. Its links are only words, since a link to the part may have to quote the title."""
        option = self._option(part) if isinstance(part, model.Section) else None
        return Evaluator(self._cache_without_links, evaluator.scope).text(
            part.title or (option.name if option else None)
        )

    def _section(self, section: model.Section, evaluator: Evaluator, title: Inline, anchor: str) -> prose.Block:
        option, place = self._option(section), section.place
        body = self.texts.paragraphs(evaluator.styled_string(option.text), option.place) if option else []
        body += self._prose(section.text, section, evaluator, title, SUBSECTION)
        if section.keys and not self.secrets.leaves_out_map_of(section):
            add_section_keys(body, section, evaluator, self.problems)
        if section.table:
            body += self._table(section.table, evaluator)
        if not section.box_name:
            badge = self.game.word("in_force") if option and option.id in self.options else ""
            badge = ", ".join(filter(None, [self.secrets.badge(section.secret), badge]))
            title, columns = title or self.secrets.badge(section.secret), section.columns or 0
            return prose.Section(
                place,
                "section",
                title,
                tuple(body),
                anchor,
                badge,
                columns=columns,
                is_numbered=section.numbered,
                is_secret=section.secret,
            )
        box = section_as_box(section, evaluator, title=title, body=body, anchor=anchor)
        box = self.secrets.box(box, section.is_secret)
        return prose.Section(place, "minor", "", (box,), columns=section.columns) if section.columns else box

    def _table(self, printed_table: model.PrintedTable, evaluator: Evaluator) -> list[prose.Block]:
        table = book_table(printed_table, evaluator)
        if not table.rows:
            return []
        main_term = plain(evaluator.text(printed_table.index_under))
        if printed_table.index or main_term:
            table = self.links.add_rows_to_index(table, main_term)
        return list(rows_as_panels(table, printed_table.panels)) if printed_table.panels else [table]

    def _prose(
        self, text: Scalar | None, part: ChapterOrSection, evaluator: Evaluator, title: Inline, rank: int
    ) -> list[prose.Block]:
        """Composes a YAML part's `text`, whose topmost headings get this rank."""
        if not text or not self._can_evaluate(part):
            return []
        composed = self.texts.compose(text, self._names_known_in(part), evaluator.scope, (plain(title),))
        blocks = [
            block._replace(highest_rank=SUBSECTION)
            if isinstance(block, Heading) and block.level >= _SMALL_HEADING
            else block
            for block in composed.blocks
        ]
        return nest_sections(blocks, rank)
