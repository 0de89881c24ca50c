"""Drafts: a document set exactly as the commands set it, but kept as frames, and drawn a page at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any

from msgspec import structs

from publisher.build.context import BuildContext, Overruns
from publisher.errors import Problem
from publisher.game.game import Game
from publisher.layout.book.fragments import Fragment
from publisher.layout.book.paginate import FilledPage, Pagination
from publisher.layout.book.pagination_cache import CachedPagination
from publisher.layout.book.setter import BookSetter
from publisher.layout.frame import Frame, Placed
from publisher.layout.mirror import Mirror
from publisher.output.document import Document
from publisher.preview.memory import Memory
from publisher.preview.tracing import traced


class Draft(BuildContext):
    """A press that keeps its pages in place of writing them."""

    def __init__(self, game: Game, memory: Memory) -> None:
        typesetter = memory.typesetter(game)
        super().__init__(game, memory.fonts, library=typesetter.library)
        self.typesetter, self.memory = typesetter, memory
        self.pages: list[Frame] = []
        self.overruns: list[Problem] = []  # for which the commands would refuse it
        self.overflow = range(0)  # the pages that are past the budget
        self._forget_complaints()

    def _forget_complaints(self) -> None:
        """They may be of words that have since been deleted."""
        self.library.warnings.clear()
        if self.library.missing_glyphs:  # None unless it forgives them
            self.library.missing_glyphs.clear()

    def write(self, pages: Iterable[Frame], *_: Any, **__: Any) -> Document:
        self.pages = list(pages)
        return Document(data=b"", format="pdf", pages=len(self.pages), warnings=tuple(self.library.warnings))

    def book_setter(self, *arguments: Any, **more: Any) -> BookSetter:
        self.overruns, self.overflow = [], range(0)
        return _DraftSetter(self, self.typesetter, *arguments, **more)

    def accepts(self, overruns: Overruns) -> bool:
        """Accepts a book that is too long, so that the author can see what to cut."""
        self.overruns = [] if super().accepts(overruns) else list(overruns.problems)
        self.overflow = overruns.over_budget.page_numbers if overruns.over_budget else range(0)
        return True

    def page_as_pdf(self, index: int) -> bytes:
        return super().write([self.pages[index]], "", "one side", is_tagged=False).data

    def page_as_seen(self, index: int) -> Frame:
        return Mirror().reflect(self.pages[index]) if self.game.conventions.is_right_to_left else self.pages[index]

    def final_press(self) -> BuildContext:
        """With the fonts as they were read for this draft, whatever has become of their files."""
        return BuildContext(self.game, self.memory.fonts, library=self.library)


class _DraftSetter(BookSetter):
    """A book setter that reuses the pages of earlier drafts."""

    def __init__(self, draft: Draft, *arguments: Any, **more: Any) -> None:
        super().__init__(*arguments, **more)
        self.draft = draft

    def paginate(self, fragments: list[Fragment], line: float, first_page: int, most: int) -> Pagination:
        memory = self.draft.memory
        return _DraftFlow(fragments, self.region, line, first_page, most, memory.pages, memory.outlines)


class _DraftFlow(CachedPagination):
    def draw(self, page: FilledPage) -> Frame:
        return Frame(self.region.width, self.region.height, _WhenNeeded(partial(self._traced, page)))

    def _traced(self, page: FilledPage) -> Sequence[Placed]:
        bands = [
            structs.replace(
                band,
                columns=[structs.replace(one, fragments=list(map(_traced, one.fragments))) for one in band.columns],
            )
            for band in page.bands
        ]
        return super().draw(page._replace(bands=tuple(bands))).children


def _traced(fragment: Fragment) -> Fragment:
    own = structs.replace(fragment, frame=traced(fragment.frame, fragment.place))
    if growth := fragment.growth:
        own.growth = growth._replace(grown=lambda more: traced(growth.grown(more), fragment.place))
    return own


class _WhenNeeded(Sequence[Placed]):
    """Most pages of a long book are never looked at before the next save."""

    def __init__(self, make: Callable[[], Sequence[Placed]]) -> None:
        self._make = make

    @cached_property
    def _children(self) -> Sequence[Placed]:
        return self._make()

    def __getitem__(self, index: Any) -> Any:
        return self._children[index]

    def __len__(self) -> int:
        return len(self._children)
