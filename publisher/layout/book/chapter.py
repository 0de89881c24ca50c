"""Defines the chapter, which is the unit of a book's layout, and cuts a book's outline into chapters.

Here a chapter is any text that starts a page, with all that runs on from it. So a short book is a single chapter.
"""

from collections.abc import Hashable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from publisher.document import prose
from publisher.errors import Place, Problem
from publisher.layout.book.outline import OutlineItem, is_bare_anchor
from publisher.layout.page import PageSpec
from publisher.layout.paragraph import Typesetter


class Chapter(NamedTuple):
    """Some text that starts a page, with the theme and the paper that it is set in."""

    items: Sequence[OutlineItem]
    typesetter: Typesetter
    spec: PageSpec
    has_index: bool  # whether its book has one, and so must know the page of every marked word
    key: Hashable  # under which its layouts are cached
    moved_places: Mapping[Place, Place] = MappingProxyType({})  # where its lines are now, if it is from an earlier save

    @property
    def topic(self) -> prose.Section | None:
        """The section that it consists of, if that must fit a page or a spread."""
        return self.items[0].topic if self.items else None

    def relocate(self, problem: Problem) -> Problem:
        """Returns a problem that was found in the chapter, at the line that its text now has."""
        return problem._replace(place=self.moved_places.get(problem.place, problem.place)) if problem.place else problem


def split_into_chapters(items: Sequence[OutlineItem]) -> list[list[OutlineItem]]:
    """Cuts a book's outline round each topic, and before each part or chapter that starts a page.

    The breaks and anchors just before a cut go with what follows them, since they say where that starts.
    """
    chapters: list[list[OutlineItem]] = [[]]
    waiting: list[OutlineItem] = []
    for item in items:
        if _prints_nothing(item.block) and not item.topic:
            waiting.append(item)
            continue
        starts_a_page = _is_a_chapter_title(item.block) and any(_is_page_break(other.block) for other in waiting)
        if chapters[-1] and (starts_a_page or item.topic is not chapters[-1][-1].topic):
            chapters.append([])
        if waiting:
            chapters[-1] += [other._replace(topic=item.topic) for other in waiting]
            waiting = []
        chapters[-1].append(item)
    chapters[-1] += waiting
    return chapters


def _prints_nothing(block: prose.Block) -> bool:
    if isinstance(block, prose.TitleBlock):
        return not (block.title or block.contents)
    return is_bare_anchor(block) or (isinstance(block, prose.Break) and block.kind != "rule")


def _is_a_chapter_title(block: prose.Block) -> bool:
    return isinstance(block, prose.Section) and block.role in ("part", "chapter")


def _is_page_break(block: prose.Block) -> bool:
    return isinstance(block, prose.Break) and block.kind in ("page", "spread", "right")
