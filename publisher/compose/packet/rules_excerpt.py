"""The rules that go with a sheet, which are excerpts of the book."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from publisher.compose.book.composer import BookComposer
from publisher.compose.book.outline import SECTION, Heading, nest_sections, without_anchors
from publisher.compose.evaluator import Evaluator
from publisher.document import prose
from publisher.document.sheet import Excerpt, Footer, RulesReference
from publisher.errors import Fault, quote, suggest
from publisher.game import model
from publisher.game.game import Game
from publisher.ids import anchor_for, slug
from publisher.richtext.tree import Inline

_SECTIONS_BY_DEFAULT = 20


class ReferenceComposer:
    """Those who need the same sections get the same reference."""

    def __init__(self, game: Game, options: tuple[str, ...], title: Inline, event: str) -> None:
        self.game, self.title, self.event = game, title, event
        self.book = BookComposer(game, game.chapters, options)
        removed = game.book_text.removed_sections
        named = [one for one in game.packet.reference.sections if slug(one.id) not in removed]
        self.excerpts = named or _usual_excerpts(self.book)[:_SECTIONS_BY_DEFAULT]
        self._made: dict[tuple[model.Excerpt, ...], RulesReference] = {}

    def reference_for(self, fill: Evaluator) -> RulesReference | None:
        wanted = tuple(excerpt for excerpt, _ in fill.visible_parts(self.excerpts))
        if wanted and wanted not in self._made:
            place = self.game.packet.reference.place
            excerpts = tuple(Excerpt(one.place, _excerpt(self.book, one), one.spare) for one in wanted)
            self._made[wanted] = RulesReference(place, self.title, excerpts, Footer(place, self.game.title, self.event))
        return self._made.get(wanted)


def _usual_excerpts(book: BookComposer) -> list[model.Excerpt]:
    """The sections in YAML, or else what the Markdown opens with."""
    places = [(anchor, part.place) for anchor, part in book.parts_by_anchor.items() if isinstance(part, model.Section)]
    if not places:
        found = [one for one in _sections_in(book.body_blocks()) if isinstance(one, prose.Section) and one.title]
        leaves = [one for one in found if one.role == "section" or (one.role == "chapter" and not any(_titled(one)))]
        places = [(one.anchor, one.place) for one in leaves if " " not in one.anchor]
    return [model.Excerpt(place=place, id=anchor, spare=True) for anchor, place in places]


def _excerpt(book: BookComposer, wanted: model.Excerpt) -> tuple[prose.Block, ...]:
    part = book.parts_by_anchor.get(anchor_for(wanted.id))
    blocks = book.compose_section(part) if isinstance(part, model.Section) else _under_a_heading(book, wanted)
    book.raise_problems()
    return without_anchors(book.links.resolve(blocks, warns=False))


def _under_a_heading(book: BookComposer, wanted: model.Excerpt) -> tuple[prose.Block, ...]:
    sections = {one.anchor: one for one in _sections_in(book.body_blocks()) if one.title}
    book.raise_problems()  # one of which may be why it is missing
    if (found := sections.get(anchor_for(wanted.id))) is None:
        cure = f"{suggest(wanted.id, sections)} Or remove it from `reference` in packet.yaml."
        raise Fault(f"The book has no section {quote(wanted.id)}.", cure).at(wanted.place)
    return tuple(nest_sections(list(_unnested(found, 1)), SECTION)) if isinstance(found, prose.Section) else (found,)


def _sections_in(blocks: Iterable[prose.Block]) -> Iterator[prose.Section | prose.Aside]:
    for block in blocks:
        if isinstance(block, prose.Section | prose.Aside):
            yield block
            yield from _sections_in(block.blocks)


def _titled(section: prose.Section) -> list[bool]:
    return [isinstance(block, prose.Section) and bool(block.title) for block in section.blocks]


def _unnested(section: prose.Section, level: int) -> Iterator[prose.Block | Heading]:
    yield Heading(level, structs.replace(section, blocks=(), fit=""))
    for block, is_titled in zip(section.blocks, _titled(section), strict=True):
        if isinstance(block, prose.Section) and is_titled:
            yield from _unnested(block, level + 1)
        elif not (isinstance(block, prose.Break) and block.kind != "rule"):
            yield block
