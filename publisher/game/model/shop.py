"""What a print shop asks for."""

from typing import Annotated, TypeAlias

from publisher import limits
from publisher.game.model.base import Between, Length, Model

Pages: TypeAlias = Annotated[int, Between(0, limits.BOOK_PAGES)]
_NONE = Length(0)


class Gutter(Model, frozen=True, kw_only=True):
    """What the inner margin needs besides, in a book of over so many pages."""

    over: Pages
    """The page count above which this holds."""
    add: Length
    """What the inner margin then needs besides the safety."""


class Binding(Model, frozen=True, kw_only=True):
    """For a book of at least so many pages. Without `pages_per_inch` or `spine`, it has no spine."""

    name: str
    """What to order."""
    least: Pages = 0
    """The fewest pages that it takes."""
    multiple: Annotated[int, Between(1, 32)] = 4
    """What the page count must be a multiple of."""
    pages_per_inch: Annotated[float, Between(50, 2000)] | None = None
    """The spine is the page count divided by this, plus `spine`."""
    spine: Length = _NONE
    """What the spine needs besides its pages."""
    spine_text_over: Pages = 0
    """The page count above which the spine has the title."""


class Shop(Model, frozen=True, kw_only=True):
    """A print shop's figures."""

    name: str
    """What the terminal calls the shop."""
    bleed: Length
    """How far art runs past the trim."""
    safety: Length
    """How far inside the trim text stays."""
    resolution: Annotated[int, Between(72, 1200)] = 300
    """The fewest pixels to the inch that a picture should have."""
    gutters: tuple[Gutter, ...] = ()
    """More inner margin for thicker books."""
    bindings: tuple[Binding, ...]
    """The thickest that the book reaches is used."""

    def gutter_for(self, pages: int) -> float:
        return max([one.add for one in self.gutters if pages > one.over], default=0)

    def binding_for(self, pages: int) -> tuple[Binding, int]:
        """With the pages that it must be padded to. Padding can be what makes it thick enough for the next."""
        binding, *thicker = sorted(self.bindings, key=lambda one: one.least)
        for following in thicker:
            binding = following if _padded(pages, binding) >= following.least else binding
        return binding, _padded(pages, binding)


def _padded(pages: int, binding: Binding) -> int:
    pages = max(pages, binding.least)
    return pages + -pages % binding.multiple
