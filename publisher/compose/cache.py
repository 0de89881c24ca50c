"""What one document works out once for all its characters."""

from collections.abc import Callable
from functools import cache

from publisher.document.sheet import Entry
from publisher.document.tables import Column
from publisher.errors import Place, Problem, Problems, UserError
from publisher.formula.values import as_inline
from publisher.game import model
from publisher.game.game import Game
from publisher.media.assets import Picture, has_picture
from publisher.richtext.inline import replace, wrap
from publisher.richtext.tree import Icon, Image, IndexTerm, Inline, Link, Node


class DocumentCache:
    """Which names are the same for everyone, and each text as spans."""

    def __init__(self, game: Game, links: Callable[[Inline, Place], Inline] | None = None) -> None:
        self.game, self.constant_names, self.links = game, frozenset(game.names()), links
        self._texts: dict[Inline, Inline] = {}
        self.columns: dict[tuple[model.Column, Inline], Column] = {}
        self.values: dict[model.Model, frozenset[str]] = {}
        self.entries: dict[model.Entry, tuple[Entry, ...] | None] = {}  # None for one that differs between sheets
        self.pictures: dict[str, Picture] = {}  # that formulas have named
        self.warnings: dict[object, Problem] = {}  # by what each is about
        self.has_picture = cache(lambda name: has_picture(name, game.folders))

    def inline(self, value: str, place: Place | None) -> Inline:
        """Returns a formula's text for a page. Outside the book, a link within it is only its words."""
        text = as_inline(value)
        if isinstance(text, str):
            return text
        if self.links and place:
            return self.links(text, place)
        if text not in self._texts:
            self._texts[text] = replace(text, lambda node: self._outside_the_book(node, place))
        return self._texts[text]

    def _outside_the_book(self, node: Node, place: Place | None) -> Inline | Node | None:
        if isinstance(node, Link) and node.is_on_the_web:
            return node if node.children else wrap(node, node.address)
        if isinstance(node, Image):
            return self._icon(node, place or self.game.manifest.place)
        return node.children if isinstance(node, Link | IndexTerm) else None

    def _icon(self, image: Image, place: Place) -> Inline | Node:
        """Finds a picture. Away from the book there is nowhere to warn, so one that is missing is a mistake."""
        from publisher.compose.picture_finder import PictureFinder

        problems = Problems()
        icon = PictureFinder(problems, self.game.folders).as_icon(image, place)
        if not isinstance(icon, Icon):
            raise UserError(*problems, *problems.warnings)
        return icon
