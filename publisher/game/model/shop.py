"""The keys of a print shop's file in presses/, with its bleed, margins and bindings."""

from typing import Annotated, TypeAlias

from publisher import limits
from publisher.game.model.base import Between, Length, Model

Pages: TypeAlias = Annotated[int, Between(0, limits.BOOK_PAGES)]
_NO_LENGTH = Length(0)


class Gutter(Model, frozen=True, kw_only=True):
    """A thick book needs a wider inner margin."""

    over: Pages
    """This holds for a book of more than this many pages."""
    add: Length
    """The inner margin then needs this much besides the `safety`."""


class Binding(Model, frozen=True, kw_only=True):
    """A binding suits books of some least thickness. Without `pages_per_inch` or `spine`, it has no spine."""

    name: str
    """Order the binding by this name."""
    least: Pages = 0
    """The binding needs at least this many pages."""
    multiple: Annotated[int, Between(1, 32)] = 4
    """The page count must be a multiple of this."""
    pages_per_inch: Annotated[float, Between(50, 2000)] | None = None
    """The spine's width is the page count divided by this, plus `spine`."""
    spine: Length = _NO_LENGTH
    """The spine needs this much besides the thickness of its pages."""
    spine_text_over: Pages = 0
    """The spine carries the title in a book of more than this many pages."""


class Shop(Model, frozen=True, kw_only=True):
    """A shop's file holds the measurements that it asks for."""

    name: str
    """The terminal calls the shop by this name."""
    bleed: Length
    """Art runs this far past the trim."""
    safety: Length
    """Text stays this far inside the trim."""
    resolution: Annotated[int, Between(72, 1200)] = 300
    """A picture should have at least this many pixels to the inch."""
    gutters: tuple[Gutter, ...] = ()
    """These give thicker books a wider inner margin."""
    bindings: tuple[Binding, ...]
    """The book gets the thickest of these that it has enough pages for."""

    def gutter_for(self, pages: int) -> float:
        """Returns how much more inner margin a book of so many pages needs, in points."""
        return max([gutter.add for gutter in self.gutters if pages > gutter.over], default=0)

    def binding_for(self, pages: int) -> tuple[Binding, int]:
        """Returns a book's binding and the page count to pad it to. Padding may make it thick enough for the next."""
        binding, *thicker = sorted(self.bindings, key=lambda binding: binding.least)
        for following in thicker:
            binding = following if _padded(pages, binding) >= following.least else binding
        return binding, _padded(pages, binding)


def _padded(pages: int, binding: Binding) -> int:
    pages = max(pages, binding.least)
    return pages + -pages % binding.multiple
