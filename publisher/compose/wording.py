"""What one document works out once for all its characters."""

from collections.abc import Callable
from functools import cache
from itertools import groupby

from publisher.compose.spans import inline, without_cross_references
from publisher.content import model
from publisher.content.assets import Picture, has_picture
from publisher.content.game import Game
from publisher.document.inline import Inline
from publisher.document.sheet import Entry
from publisher.document.tables import Column
from publisher.errors import Place, Problem, Problems, UserError


class Wording:
    """Which names are the same for everyone, and each text as spans."""

    def __init__(self, game: Game, links: Callable[[Inline, Place], Inline] | None = None) -> None:
        self.game, self.fixed, self.links = game, frozenset(game.names()), links
        self._spans: dict[str, Inline] = {}
        self.columns: dict[tuple[model.Column, Inline], Column] = {}
        self.values: dict[model.Model, frozenset[str]] = {}
        self.entries: dict[model.Entry, tuple[Entry, ...] | None] = {}  # None for one that differs between sheets
        self.pictures: dict[str, Picture] = {}  # that formulas have named
        self.warnings: dict[object, Problem] = {}  # by what each is about
        self.has_picture = cache(lambda name: has_picture(name, game.folders))

    def spans(self, styled: str, place: Place | None) -> Inline:
        if self.links and place:
            return self.links(inline(styled), place)
        if styled not in self._spans:
            text = self._with_icons(inline(styled), place or self.game.manifest.place)
            self._spans[styled] = without_cross_references(text)
        return self._spans[styled]

    def _with_icons(self, text: Inline, place: Place) -> Inline:
        """Away from the book there is nowhere to warn, so a picture that is missing is a mistake."""
        if isinstance(text, str) or not any(span.link.startswith("\tpicture") for span in text):
            return text
        from publisher.compose.pictures import Pictures

        problems, spans = Problems(), []
        pictures = Pictures(problems, self.game.folders)
        for link, same in groupby(text, lambda span: span.link):
            kind, _, target = link[1:].partition("\t")
            own = list(same)
            spans += pictures.as_spans(own, target, place) if kind == "picture" else own
        if not all(pictures.found.values()):
            raise UserError(*problems, *problems.warnings)
        return tuple(spans)
