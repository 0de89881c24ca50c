"""The preview's build context: it lays a document out exactly as the commands do, but draws a page only on request."""

from collections.abc import Iterable

from publisher.build.context import BuildContext, Overruns
from publisher.errors import Problem
from publisher.game.game import Game
from publisher.layout.frame import Frame
from publisher.layout.mirror import Mirror
from publisher.output.document import Document
from publisher.preview.layout_cache import LayoutCache


class PreviewContext(BuildContext):
    """A build context that keeps a document's pages as frames instead of writing them to a PDF."""

    def __init__(self, game: Game, cache: LayoutCache) -> None:
        typesetter = cache.typesetter(game)
        super().__init__(game, cache.fonts, library=typesetter.library)
        self.typesetter, self.chapter_cache, self.cache = typesetter, cache.chapters, cache
        self.pages: list[Frame] = []
        self.overruns: list[Problem] = []  # the errors for which a command would refuse the book
        self.pages_over_budget = range(0)  # their page numbers

    def write(self, pages: Iterable[Frame], *_: object, **__: object) -> Document:
        self.pages = list(pages)
        return Document(data=b"", format="pdf", pages=len(self.pages), warnings=tuple(self.library.warnings))

    def accepts(self, overruns: Overruns) -> bool:
        """Accepts a book that is too long, so that the author can see what to cut, once it cannot be shortened."""
        if overruns.over_budget and self.has_shorter_book:
            return False
        self.overruns = [] if super().accepts(overruns) else list(overruns.problems)
        self.pages_over_budget = overruns.over_budget.page_numbers if overruns.over_budget else range(0)
        return True

    def page_as_pdf(self, index: int) -> bytes:
        """Returns one page as a PDF of its own, to be drawn as an image."""
        return super().write([self.pages[index]], "", "one side", is_tagged=False).data

    def page_as_seen(self, index: int) -> Frame:
        """Returns a page's frame as it is printed, which for a right-to-left language is mirrored."""
        return Mirror().reflect(self.pages[index]) if self.game.conventions.is_right_to_left else self.pages[index]

    def context_for_download(self) -> BuildContext:
        """Returns an ordinary context that uses the fonts as they were read, even if their files have gone since."""
        return BuildContext(self.game, self.cache.fonts, library=self.library)
