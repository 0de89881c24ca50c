"""Takes excerpts of the rulebook, for the backs of a packet's sheets and for sheets on phones. None has a secret."""

from collections.abc import Iterator

from msgspec import structs

from publisher.compose.book.composer import BookComposer
from publisher.compose.book.link_targets import LinkTarget
from publisher.compose.book.outline import SECTION, Heading, nest_sections, sections_in, without_anchors
from publisher.compose.book.typed_keys import may_have_keys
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
    """Composes each character's rules reference. Those who need the same excerpts share one object."""

    def __init__(self, game: Game, options: tuple[str, ...], title: Inline, event: str) -> None:
        self.game, self.title, self.event = game, title, event
        self.book = BookComposer(game.for_players(), game.chapters, options)
        removed = game.book_text.removed_sections
        listed = [excerpt for excerpt in game.packet.reference.sections if slug(excerpt.id) not in removed]
        self.excerpts = listed or _default_excerpts(self.book)[:_SECTIONS_BY_DEFAULT]
        self._references_by_excerpts: dict[tuple[model.Excerpt, ...], RulesReference] = {}

    def reference_for(self, evaluator: Evaluator) -> RulesReference | None:
        """Returns the excerpts whose `when` holds for the evaluator's character, or None if there are none."""
        wanted = tuple(excerpt for excerpt, _ in evaluator.visible_parts(self.excerpts))
        if wanted and wanted not in self._references_by_excerpts:
            place = self.game.packet.reference.place
            excerpts = tuple(
                Excerpt(excerpt.place, _compose_excerpt(self.book, excerpt), excerpt.spare) for excerpt in wanted
            )
            self._references_by_excerpts[wanted] = RulesReference(
                place, self.title, excerpts, Footer(place, self.game.title, self.event)
            )
        return self._references_by_excerpts.get(wanted)


def _default_excerpts(book: BookComposer) -> list[model.Excerpt]:
    """Returns the excerpts for a game that lists none: its sections in YAML, or else those of its Markdown."""
    places = {
        anchor: part.place
        for anchor, part in book.chapter_composer.parts_by_anchor.items()
        if isinstance(part, model.Section)
    }
    if not places:
        places = {
            section.anchor: section.place
            for section in sections_in(book.body_blocks())
            if isinstance(section, prose.Section) and _is_a_single_topic(section)
        }
    repeated = book.links.targets.repeated_anchors
    return [
        model.Excerpt(place=place, id=anchor, spare=True) for anchor, place in places.items() if anchor not in repeated
    ]


def _is_a_single_topic(section: prose.Section) -> bool:
    """Tells whether a heading is a section's, or that of a chapter with no sections."""
    is_undivided_chapter = section.role == "chapter" and not any(map(_is_titled_section, section.blocks))
    return bool(section.title) and (section.role == "section" or is_undivided_chapter)


def _compose_excerpt(book: BookComposer, excerpt: model.Excerpt) -> tuple[prose.Block, ...]:
    part = book.chapter_composer.parts_by_anchor.get(anchor_for(excerpt.id))
    if isinstance(part, model.Section):
        if any(map(may_have_keys, book.chapter_composer.all_parts)):
            book.body_blocks()  # only the whole book gives the rooms their numbers
        blocks = book.rooms.applied_to(book.chapter_composer.compose_section(part))
    else:
        blocks = _excerpt_by_heading(book, excerpt)
    book.chapter_composer.raise_problems()
    return without_anchors(book.links.resolve(blocks, warns=False))


def _excerpt_by_heading(book: BookComposer, excerpt: model.Excerpt) -> tuple[prose.Block, ...]:
    """Finds a heading or a box in the whole composed book, and returns it with the rank of a section."""
    sections = {section.anchor: section for section in sections_in(book.body_blocks()) if section.title}
    book.chapter_composer.raise_problems()  # first, since one of them may be why the heading is missing
    if (section := sections.get(anchor_for(excerpt.id))) is None:
        if isinstance(
            book.links.secret_targets.find(f"#{excerpt.id}", excerpt.place, is_wiki=True, table=None), LinkTarget
        ):
            message = f"The section {quote(excerpt.id)} is a secret, so no player's sheet may quote it."
            raise Fault(message, "Remove it from `reference` in packet.yaml.").at(excerpt.place)
        cure = f"{suggest(excerpt.id, sections)} Or remove it from `reference` in packet.yaml."
        raise Fault(f"The book has no section {quote(excerpt.id)}.", cure).at(excerpt.place)
    if isinstance(section, prose.Aside):
        return (section,)
    return tuple(nest_sections(list(_flatten(section, level=1)), SECTION))


def _is_titled_section(block: prose.Block) -> bool:
    return isinstance(block, prose.Section) and bool(block.title)


def _flatten(section: prose.Section, level: int) -> Iterator[prose.Block | Heading]:
    """Yields a section as headings and blocks again, without its page breaks, so that it can be given new ranks."""
    yield Heading(level, structs.replace(section, blocks=(), fit=""))
    for block in section.blocks:
        if isinstance(block, prose.Section) and block.title:
            yield from _flatten(block, level + 1)
        elif not (isinstance(block, prose.Break) and block.kind != "rule"):
            yield block
