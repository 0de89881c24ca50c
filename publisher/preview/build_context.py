"""The preview's build context: it lays a document out exactly as the commands do, but draws a page only on request."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from msgspec import structs

from publisher.build.context import BuildContext, Overruns
from publisher.errors import Problem
from publisher.game.game import Game
from publisher.layout.book.pagination_cache import CachedPagination
from publisher.layout.book.setter import BookSetter
from publisher.layout.frame import Frame, Placed
from publisher.layout.mirror import Mirror
from publisher.layout.paginate.fragments import Fragment
from publisher.layout.paginate.pagination import FilledPage, Pagination
from publisher.output.document import Document
from publisher.preview.layout_cache import LayoutCache
from publisher.preview.source_map import traced


class PreviewContext(BuildContext):
    """A build context that keeps a document's pages as frames instead of writing them to a PDF."""

    def __init__(self, game: Game, cache: LayoutCache) -> None:
        typesetter = cache.typesetter(game)
        super().__init__(game, cache.fonts, library=typesetter.library)
        self.typesetter, self.cache = typesetter, cache
        self.pages: list[Frame] = []
        self.overruns: list[Problem] = []  # the errors for which a command would refuse the book
        self.pages_over_budget = range(0)  # their page numbers
        self._clear_font_warnings()

    def _clear_font_warnings(self) -> None:
        """Forgets the shared font library's warnings, which may be about words that are now deleted."""
        self.library.warnings.clear()
        if self.library.missing_glyphs:  # it is None unless missing letters are allowed
            self.library.missing_glyphs.clear()

    def write(self, pages: Iterable[Frame], *_: object, **__: object) -> Document:
        self.pages = list(pages)
        return Document(data=b"", format="pdf", pages=len(self.pages), warnings=tuple(self.library.warnings))

    def book_setter(self, *arguments: Any, **more: Any) -> BookSetter:
        self.overruns, self.pages_over_budget = [], range(0)
        return _CachingBookSetter(self, self.typesetter, *arguments, **more)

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


class _CachingBookSetter(BookSetter):
    """A book setter that reuses the pages of earlier revisions."""

    def __init__(self, context: PreviewContext, *arguments: Any, **more: Any) -> None:
        super().__init__(*arguments, **more)
        self.context = context

    def paginate(self, fragments: list[Fragment], line: float, first_page: int, most: int) -> Pagination:
        cache = self.context.cache
        return _TracedPagination(fragments, self.region, line, first_page, most, cache.pages, cache.outlines)


class _TracedPagination(CachedPagination):
    """A pagination that draws a page when it is first looked at, and marks each fragment with its line."""

    def draw(self, page: FilledPage) -> Frame:
        return Frame(self.region.width, self.region.height, _LazyChildren(partial(self._draw_traced, page)))

    def _draw_traced(self, page: FilledPage) -> Sequence[Placed]:
        bands = [
            structs.replace(
                band,
                columns=[
                    structs.replace(column, fragments=list(map(_traced_fragment, column.fragments)))
                    for column in band.columns
                ],
            )
            for band in page.bands
        ]
        return super().draw(page._replace(bands=tuple(bands))).children


def _traced_fragment(fragment: Fragment) -> Fragment:
    marked = structs.replace(fragment, frame=traced(fragment.frame, fragment.place))
    if filler := fragment.filler:
        marked.filler = filler._replace(set_at=lambda height: traced(filler.set_at(height), fragment.place))
    return marked


class _LazyChildren(Sequence[Placed]):
    """A frame's children, drawn on first use, since most pages of a long book are never looked at."""

    def __init__(self, draw: Callable[[], Sequence[Placed]]) -> None:
        self._draw = draw

    @cached_property
    def _children(self) -> Sequence[Placed]:
        return self._draw()

    def __getitem__(self, index: Any) -> Any:
        return self._children[index]

    def __len__(self) -> int:
        return len(self._children)
