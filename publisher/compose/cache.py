"""Caches what is the same on every character's sheet, so that a document works it out only once."""

from collections.abc import Callable
from functools import cache

from publisher.document.tables import Column
from publisher.errors import Place, Problem, Problems, UserError
from publisher.formula.values import as_inline
from publisher.game import model
from publisher.game.game import Game
from publisher.media.assets import Picture, has_picture
from publisher.richtext.inline import replace, wrap
from publisher.richtext.secrets import text_for_players, with_secrets_marked
from publisher.richtext.tree import Icon, Image, IndexTerm, Inline, Link, Node


class DocumentCache:
    """What all the evaluators of one document share: the game, finished nodes and texts, and the warnings so far.

    Only a book passes `register_links`. In any other document, a link to a part of the book prints as its words.
    Secrets are left out, unless the document `is_for_the_gm`.
    """

    def __init__(
        self,
        game: Game,
        register_links: Callable[[Inline, Place], Inline] | None = None,
        *,
        is_for_the_gm: bool = False,
    ) -> None:
        self.game, self.register_links = game, register_links
        self._shows_secrets = is_for_the_gm and not game.is_for_players
        self.constant_names = frozenset(game.names())  # those that have the same value for every character
        self.columns: dict[tuple[model.Column, Inline], Column] = {}  # by the model's column and its head
        self.values: dict[model.Model, frozenset[str]] = {}  # the keys of each part that depend on the character
        self.pictures: dict[str, Picture] = {}  # by the file names that formulas have given
        self.warnings: dict[object, Problem] = {}  # by what each is about, so that it is given once
        self.has_picture = cache(lambda name: has_picture(name, game.folders))
        self._texts_without_links: dict[Inline, Inline] = {}

    def inline(self, value: str, place: Place | None) -> Inline:
        """Returns a formula's text as it is printed, with its links and its pictures resolved."""
        text = as_inline(value)
        if isinstance(text, str):
            return text
        text = (
            with_secrets_marked(text, self.game.word("secret"))
            if self._shows_secrets
            else text_for_players(text, place)
        )
        if self.register_links and place:
            return self.register_links(text, place)
        if text not in self._texts_without_links:
            self._texts_without_links[text] = replace(text, lambda node: self._node_outside_the_book(node, place))
        return self._texts_without_links[text]

    def _node_outside_the_book(self, node: Node, place: Place | None) -> Inline | Node | None:
        """Returns what stands for a node on a sheet or a card, or None if it stays as it is."""
        if isinstance(node, Link) and node.is_on_the_web:
            return node if node.children else wrap(node, node.address)
        if isinstance(node, Image):
            return self._icon(node, place or self.game.manifest.place)
        return node.children if isinstance(node, Link | IndexTerm) else None

    def _icon(self, image: Image, place: Place) -> Icon:
        """Returns a picture within a line. Outside the book there is nowhere to warn, so a missing one is an error."""
        from publisher.compose.picture_finder import PictureFinder

        problems = Problems()
        icon = PictureFinder(problems, self.game.folders).as_icon(image, place)
        if not isinstance(icon, Icon):
            raise UserError(*problems, *problems.warnings)
        return icon
