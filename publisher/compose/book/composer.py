"""A game's chapters as a book."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import structs

from publisher import limits
from publisher.compose.book.chapters import Shelving, folders_of
from publisher.compose.book.contents import ContentsMaker
from publisher.compose.book.index import index_of, titles_in
from publisher.compose.book.link_targets import LinkTarget
from publisher.compose.book.outline import CHAPTER, SECTION, SUBSECTION, Heading, Run, nested, without_anchors
from publisher.compose.book.parts import Part, anchor_of, loop_of, start_of, uses_example
from publisher.compose.book.prose_text import TextComposer
from publisher.compose.book.stat_boxes import as_box, as_panels
from publisher.compose.cache import DocumentCache
from publisher.compose.evaluator import Evaluator
from publisher.compose.tables import book_table
from publisher.document import prose
from publisher.document.tables import Figure
from publisher.engine.example import example_of
from publisher.errors import Fault, Problem, Problems, UserError, quote
from publisher.formula.bound_values import values_bound_to
from publisher.formula.format_value import key_of
from publisher.formula.scope import Scope
from publisher.game import model
from publisher.game.checks.names import KnownNames, NameCheck
from publisher.game.game import Game
from publisher.game.manuscript.markdown_files import MarkdownFile
from publisher.game.yaml.nodes import Scalar
from publisher.ids import anchor_for
from publisher.richtext.inline import plain
from publisher.richtext.tree import Inline
from publisher.work_budget import WorkBudget

_SECTION_WORK = 2_000
_SMALL_HEADING = 3  # `###`, which in a YAML text is never more than a subsection


class _BookScope(Scope):
    def __init__(self, game: Game, options: tuple[str, ...]) -> None:
        super().__init__(game.names(options) | game.book_values, WorkBudget(limits.BOOK_WORK))
        self._of_a_character = game.shapes

    def __missing__(self, name: str) -> Any:
        if name in self._of_a_character:
            cure = f"It is a character's. Give the book a stand-in in game.yaml: `book: {{values: {{{name}: X}}}}`."
            raise Fault(f"There is no {quote(name)} here.", cure)
        return super().__missing__(name)


class BookComposer:
    """Gathers the problems of every section before giving up."""

    def __init__(
        self, game: Game, chapters: tuple[model.Chapter, ...], options: tuple[str, ...], with_example: bool = True
    ) -> None:
        """Without the example, which a game with mistakes cannot roll, the parts that use it are passed over."""
        self.game, self.chapters, self.options = game, chapters, options
        self.with_example = with_example
        self.problems = Problems()
        self.scope: Scope = _BookScope(game, options)
        self.shapes = game.book_shapes
        self.texts = TextComposer(game, self.scope, self.problems)
        self.links = self.texts.links
        self.fill = Evaluator(self.texts.cache, self.scope)
        self.unlinked = DocumentCache(game)
        self.every_part = [part for chapter in chapters for part in list[Part]([chapter, *chapter.sections])]
        written = [part for part in self.every_part if not isinstance(part.text, MarkdownFile)]
        self.anchors = self._anchors_for(written)
        # Those that are written in YAML and can be named. An anchor with a space is the second of its name.
        self.parts = {self.anchors[one]: one for one in written if self.anchors[one] and " " not in self.anchors[one]}
        self._blocks: tuple[prose.Block, ...] | None = None
        self._has_failed = False  # a part is missing, which not even a manuscript is forgiven

    def _anchors_for(self, parts: list[Part]) -> dict[Part, str]:
        """An id comes before a title that happens to be spelt the same."""
        anchors, holders = {}, dict[str, Part]()
        for part in sorted(parts, key=lambda part: not part.id):
            anchor = anchor_of(part)
            if anchor in holders and part.id:
                message = f"The id {quote(part.id)} is also at {holders[anchor].place}."
                self.problems.append(Problem(part.place, message, "Rename one, or put the change in that chapter."))
            anchors[part] = anchor and self.links.targets.new_anchor(anchor)
            holders.setdefault(anchor, part)
        return anchors

    def compose(self, is_bound: bool = False) -> prose.Book:
        """One that `is_bound`, as a booklet is, has covers unless it is told otherwise."""
        game, text = self.game, self.fill.text
        settings, manifest = game.book, game.manifest
        opening = prose.TitleBlock(
            manifest.title.place or manifest.place, text(manifest.title), text(manifest.subtitle), text(manifest.credit)
        )
        blocks, blurb, credits = self.chapter_blocks(), self._matter(settings.blurb), self._matter(settings.credits)
        self.refuse_mistakes()
        opening, blocks, blurb, credits = self.links.resolve((opening, blocks, blurb, credits))
        if settings.index or self.links.terms:
            titles = titles_in(blocks if settings.index else ())
            blocks = (*blocks, index_of(self.links.terms, titles, game.conventions, settings.place))
        contents = ContentsMaker(settings, game.word("contents"), blocks)
        cover = self._cover(opening, blurb, is_bound, contents.is_long)
        is_titled = cover is not None and (cover.style != "art" or cover.figure is None)
        blocks = contents.whole(prose.TitleBlock(opening.place, "") if is_titled else opening)
        behind = settings.background
        background = (
            Figure(settings.place, behind, "", position="background", is_cropped=settings.crop) if behind else None
        )
        if not (cover or settings.covers == "bound"):
            credits = (*blurb, *credits)
        return prose.Book(settings.place, game.title, opening, blocks, cover, credits, background)

    def _cover(
        self, opening: prose.TitleBlock, blurb: tuple[prose.Block, ...], is_bound: bool, is_long: bool
    ) -> prose.Cover | None:
        settings = self.game.book
        is_wanted = {"auto": is_bound or is_long or settings.cover or blurb, "bound": is_bound, "yes": True}
        if not is_wanted.get(settings.covers):
            return None
        description = plain(self.fill.text(settings.cover_description)) or self.game.title
        art = settings.cover
        figure = Figure(settings.place, art, description, is_cropped=settings.crop) if art else None
        has_a_back = blurb or is_bound or settings.covers == "yes"
        return prose.Cover(settings.place, opening, figure, settings.cover_style, blurb if has_a_back else None)

    def _matter(self, text: Scalar | None) -> tuple[prose.Block, ...]:
        """The words of the back cover or of the credits page."""
        if text:
            with self._gathering(self.game.book):
                return without_anchors(tuple(nested(self.texts.run(text, self.shapes, self.scope, ())[0], SUBSECTION)))
        return ()

    def check_tags(self) -> None:
        """For a game too broken to fill anything in."""
        for part in self.every_part:
            with self._gathering(part):
                if part.text and not self.scope.work_budget.is_spent:
                    self.texts.template(part.text, self._known(part))

    def section_alone(self, section: model.Section) -> tuple[prose.Block, ...]:
        """Without the rest of the book, and with no claim to a page of its own."""
        self._roll_example([section])
        self._name_parts()
        found: list[prose.Block] = []
        for block in self._sections(section):
            if isinstance(block, prose.Section) and block.fit:
                found += block.blocks
            elif not isinstance(block, prose.Break):
                found.append(block)
        opened = next((one for one in self.chapters if one.sections[:1] == (section,)), None)
        if opened and found and not getattr(found[0], "title", ""):  # it had its chapter's title to stand under
            return (prose.Section(opened.place, "section", self._title(opened, self.fill), tuple(found)),)
        return tuple(found)

    def refuse_mistakes(self) -> None:
        if self.game.is_manuscript and not self.scope.work_budget.is_spent and not self._has_failed:
            self.problems.forgive()
        if self.problems:
            raise UserError(*self.problems, warnings=self.problems.warnings)

    @contextmanager
    def _gathering(self, part: model.Model) -> Iterator[None]:
        try:
            yield
        except (Fault, UserError) as error:
            if part in self.game.book_text.optional_sections and not self.scope.work_budget.is_spent:
                return
            self.problems += (error.at(part.place) if isinstance(error, Fault) else error).problems
            self._has_failed = True

    def _roll_example(self, parts: Iterable[Part]) -> None:
        game = self.game
        if "example" in self.scope or game.is_manuscript or not self.with_example:
            return
        if game.book.example or any(map(uses_example, parts)):
            self.scope["example"] = values_bound_to(example_of(game).scope())

    def _name_parts(self) -> None:
        """Printed or not, so that a link to an optional part is not dead without its option."""
        for anchor, part in self.parts.items():
            is_fixed = not loop_of(part) and ("example" in self.scope or not uses_example(part))
            with self._gathering(part):
                title = self._title(part, self.fill) if is_fixed else ""
                self.links.targets.add(anchor, LinkTarget(anchor, title), part.place.file, is_id=True)

    def chapter_blocks(self) -> tuple[prose.Block, ...]:
        if self._blocks is None:
            self._roll_example(self.every_part)
            self._name_parts()
            chapters = [chapter for chapter in self.chapters if self.fill.holds(chapter.when)]
            trails = list(map(folders_of, chapters))
            titles = {self.game.title, self.game.manifest.subtitle.plain_words if self.game.manifest.subtitle else ""}
            shelving, run = Shelving(self.links.targets, self.game.conventions, trails, titles), Run()
            for chapter, trail in zip(chapters, trails, strict=True):
                run += self._chapter(chapter, trail, shelving)
            self._blocks = tuple(nested(run, CHAPTER, self.game.word("part")))
        return self._blocks

    def _chapter(self, chapter: model.Chapter, folders: tuple[str, ...], shelving: Shelving) -> Run:
        run = Run()
        with self._gathering(chapter):
            title = self._title(chapter, self.fill) if self._can_fill(chapter) else ""
            text = chapter.text
            if not isinstance(text, MarkdownFile):
                run, level = shelving.entering(folders, chapter.place)
                section = prose.Section(
                    chapter.place, "chapter", title, (), self.anchors[chapter], fit=chapter.fit or ""
                )
                self.links.targets.add_file(chapter.place, (), LinkTarget(section.anchor, title))
                short_title = plain(self.fill.text(chapter.short_title))
                section = structs.replace(section, title=self._indexed(title, chapter), short_title=short_title)
                run += [*start_of(chapter), Heading(level, section, "file", CHAPTER)]
                run += self._prose(text, chapter, self.fill, title, SECTION)
            elif self._can_fill(chapter):
                own, has_title = self.texts.run(text, self.shapes, self.scope, (text.name,))
                run += start_of(chapter)
                run += shelving.shelved(text, own, has_title and not text.had_a_cover, title, chapter.id)
        return [*run, *(block for section in chapter.sections for block in self._sections(section))]

    def _can_fill(self, part: Part) -> bool:
        return not self.scope.work_budget.is_spent and (self.with_example or not uses_example(part))

    def _known(self, part: Part) -> KnownNames:
        if loop := loop_of(part):
            return self.shapes | {loop.name: NameCheck(Problems(), self.game.tables).item(loop.items, self.shapes)}
        return self.shapes

    def _sections(self, section: model.Section) -> list[prose.Block]:
        """One for each item of its `for_each`. Links know each by its title, and the first by the section's id too."""
        blocks: list[prose.Block] = []
        with self._gathering(section):
            if not self._can_fill(section):
                if section.text and not self.scope.work_budget.is_spent:
                    self.texts.template(section.text, self._known(section))
                return []
            for fill in self.fill.for_each(section.for_each, _SECTION_WORK) if section.for_each else [self.fill]:
                if fill.holds(section.when):
                    title, anchor = self._title(section, fill), self.anchors[section]
                    if loop := section.for_each:
                        anchor = self.links.targets.new_anchor(plain(title)) if blocks or not anchor else anchor
                        for name in {anchor_for(plain(title)), anchor_for(key_of(fill.scope[loop.name])), anchor}:
                            self.links.targets.add(name, LinkTarget(anchor, title), section.place.file, name == anchor)
                    block = self._section(section, fill, self._indexed(title, section), anchor)
                    if section.fit:
                        block = prose.Section(section.place, "minor", "", (block,), fit=section.fit)
                    blocks += [*start_of(section), block]
        return blocks

    def _indexed(self, title: Inline, part: Part) -> Inline:
        return self.links.indexed(title) if part.index and title else title

    def _option(self, section: model.Section) -> model.Option | None:
        chosen = self.game.find_options([section.option] if section.option else [])
        return next((option for option in self.game.manifest.options if option.id in chosen), None)

    def _title(self, part: Part, fill: Evaluator) -> Inline:
        """It holds no cross-reference, since one to it would have to quote it."""
        option = self._option(part) if isinstance(part, model.Section) else None
        return Evaluator(self.unlinked, fill.scope).text(part.title or (option.name if option else None))

    def _section(self, section: model.Section, fill: Evaluator, title: Inline, anchor: str) -> prose.Block:
        option, place = self._option(section), section.place
        body = self.texts.paragraphs(fill.styled_string(option.text), option.place) if option else []
        body += self._prose(section.text, section, fill, title, SUBSECTION)
        if section.table:
            body += self._table(section.table, fill)
        if section.style == "plain" and not section.stats:
            badge = self.game.word("in_force") if option and option.id in self.options else ""
            return prose.Section(place, "section", title, tuple(body), anchor, badge)
        return as_box(section, fill, title, body, anchor)

    def _table(self, grid: model.PrintedTable, fill: Evaluator) -> list[prose.Block]:
        table = book_table(grid, fill)
        if not table.rows:
            return []
        if grid.index:
            table = self.links.with_rows_indexed(table)
        return list(as_panels(table, grid.panels)) if grid.panels else [table]

    def _prose(self, text: Scalar | None, part: Part, fill: Evaluator, title: Inline, rank: int) -> list[prose.Block]:
        if not text or not self._can_fill(part):
            return []
        run, _ = self.texts.run(text, self._known(part), fill.scope, (plain(title),))
        small = [
            one._replace(rank=SUBSECTION) if isinstance(one, Heading) and one.level >= _SMALL_HEADING else one
            for one in run
        ]
        return nested(small, rank)
