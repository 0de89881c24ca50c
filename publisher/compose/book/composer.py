"""Assembles the document tree of a game's book from its chapters, with covers, contents and index."""

from msgspec import structs

from publisher.compose.book.chapter_numbers import with_chapter_numbers
from publisher.compose.book.chapter_starts import with_chapter_breaks
from publisher.compose.book.chapters import ChapterComposer
from publisher.compose.book.contents import ContentsPlacer
from publisher.compose.book.entries import with_entries_marked
from publisher.compose.book.file_headings import FileOutliner, folders_of
from publisher.compose.book.index import compose_index, mentions_in
from publisher.compose.book.outline import CHAPTER, FlatBlocks, nest_sections
from publisher.compose.book.page_styles import check_page_styles
from publisher.compose.book.stat_lines import stat_lines
from publisher.document import prose
from publisher.document.tables import Figure
from publisher.game import model
from publisher.game.game import Game
from publisher.richtext.inline import plain


class BookComposer:
    """Assembles a game's book. The problems of every chapter are collected before any is raised."""

    def __init__(
        self, game: Game, chapters: tuple[model.Chapter, ...], options: tuple[str, ...], with_example: bool = True
    ) -> None:
        """A broken game cannot roll its example character. Without `with_example`, parts that use it are skipped."""
        self.game, self.options = game, options
        self.chapter_composer = composer = ChapterComposer(game, chapters, options, with_example)
        self.problems, self.links, self.evaluator = composer.problems, composer.links, composer.evaluator
        self._blocks: tuple[prose.Block, ...] | None = None

    def compose(self, is_bound: bool = False, is_folded: bool = False) -> prose.Book:
        """Returns the whole book. One that `is_bound`, as a booklet is, has covers unless its settings say not.

        One leaf that `is_folded` has a front cover likewise, but no contents or index, since panels have no numbers.
        """
        game, text = self.game, self.evaluator.text
        settings, manifest = game.book, game.manifest
        settings = structs.replace(settings, contents="none") if is_folded else settings
        title_block = prose.TitleBlock(
            manifest.title.place or manifest.place, text(manifest.title), text(manifest.subtitle), text(manifest.credit)
        )
        blocks = self.body_blocks()
        blurb = self.chapter_composer.compose_outside_text(settings.blurb)
        credits = self.chapter_composer.compose_outside_text(settings.credits)
        check_page_styles(blocks, game.theme, self.problems)
        self.chapter_composer.raise_problems()
        if self.links.quotes_stats:
            self.links.stat_lines = stat_lines(blocks)
        title_block, blocks, blurb, credits = self.links.resolve((title_block, blocks, blurb, credits))
        blocks = with_chapter_numbers(blocks, game.conventions, is_asked_for=settings.numbered)
        if (settings.index or self.links.index_term_counts) and not is_folded:
            mentions = list(mentions_in(blocks, game.conventions, with_titles=settings.index))
            blocks = (*blocks, compose_index(mentions, game.conventions, settings.place)) if mentions else blocks
        contents = ContentsPlacer(blocks, settings, heading=game.word("contents"))
        cover = self._cover(title_block, blurb, is_bound=is_bound or is_folded, is_long=contents.is_long_book)
        if cover and is_folded and not (blurb or cover.back_figure):
            cover = structs.replace(cover, blurb=None)  # the text needs that panel more
        has_title_on_cover = cover is not None and (cover.style != "art" or cover.figure is None)
        blocks = contents.blocks_with_contents(
            prose.TitleBlock(title_block.place, "") if has_title_on_cover else title_block
        )
        blocks = with_chapter_breaks(blocks, settings, is_long_book=contents.is_long_book)
        blocks = with_entries_marked(blocks) if contents.is_long_book else blocks
        background = None
        if picture := settings.background:
            background = Figure(settings.place, picture, "", position="background", is_cropped=settings.crop)
        if not (cover or settings.covers == "bound"):
            credits = (*blurb, *credits)  # with no back cover, the blurb would be lost
        return prose.Book(settings.place, game.title, title_block, blocks, cover, credits, background)

    def body_blocks(self) -> tuple[prose.Block, ...]:
        """Returns the chapters, nested, with their links still pending. They are composed on the first call."""
        if self._blocks is None:
            self.chapter_composer.prepare()
            game, subtitle = self.game, self.game.manifest.subtitle
            chapters = [chapter for chapter in self.chapter_composer.chapters if self.evaluator.holds(chapter.when)]
            chapter_folders = list(map(folders_of, chapters))
            book_titles = {game.title, subtitle.plain_words if subtitle else ""}
            outliner = FileOutliner(
                self.links.targets, game.conventions, chapter_folders=chapter_folders, book_titles=book_titles
            )
            blocks = FlatBlocks()
            for chapter, folders in zip(chapters, chapter_folders, strict=True):
                blocks += self.chapter_composer.compose_chapter(chapter, folders, outliner)
            self._blocks = tuple(nest_sections(blocks, CHAPTER, game.conventions))
        return self._blocks

    def _cover(
        self, title_block: prose.TitleBlock, blurb: tuple[prose.Block, ...], *, is_bound: bool, is_long: bool
    ) -> prose.Cover | None:
        """Returns the covers, or None if the book is to have none."""
        settings = self.game.book
        has_content = settings.cover or settings.back_cover or blurb
        is_wanted = {"auto": is_bound or is_long or has_content, "bound": is_bound, "yes": True}
        if not is_wanted.get(settings.covers):
            return None
        description = plain(self.evaluator.text(settings.cover_description)) or self.game.title
        art = settings.cover
        figure = Figure(settings.place, art, description, is_cropped=settings.crop) if art else None
        back = (
            Figure(settings.place, settings.back_cover, "", is_cropped=settings.crop) if settings.back_cover else None
        )
        back_blurb = blurb if blurb or back or is_bound or settings.covers == "yes" else None
        style, colour = settings.cover_style, settings.cover_colour
        return prose.Cover(settings.place, title_block, figure, style, back_blurb, back, colour)
