"""Flattens a book's tree into a list of blocks in reading order, each with its tag, list depth and heading level."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from publisher.document import prose
from publisher.document.tables import Table
from publisher.layout.frame import Element, Role

_HEADING_ROLES: tuple[Role, ...] = ("heading1", "heading2", "heading3", "heading4")


class Bullet(NamedTuple):
    text: str
    element: Element
    widest: str  # the longest label in its list

    @property
    def is_numbered(self) -> bool:
        return self.text[0].isdigit()


class OutlineItem(NamedTuple):
    """One block. For a section it stands for the heading alone, and the section's blocks follow it."""

    block: prose.Block
    element: Element  # its tag for screen readers
    depth: int = 0  # how many lists it is in
    bullet: Bullet | None = None
    children: tuple["OutlineItem", ...] = ()  # what is inside an aside or a footnote
    level: int = 0  # how many headings stand over it
    is_in_a_list: bool = False  # rather than only in a definition, which has a depth too
    is_first_of_list: bool = False
    topic: prose.Section | None = None  # the outermost section round it that must fit a page or a spread
    page_style: str = ""  # of the innermost section round it that has one
    columns: int = 0  # that the innermost section round it asks for, if any does


def outline(
    blocks: Iterable[prose.Block], parent: Element | None = None, level: int = 0, depth: int = 0
) -> Iterator[OutlineItem]:
    """Yields an item for each block, and for each block within a section, a list or a definition."""
    heading_role = _HEADING_ROLES[min(level, len(_HEADING_ROLES) - 1)]
    for block in blocks:
        match block:
            case prose.Section(role="chapter") if level:
                # A chapter is tagged as a top heading even within a part, though its bookmark is under the part's.
                yield from map(_one_level_down, outline([block], parent, level - 1, depth))
            case prose.Section():
                section = Element("section", parent=parent) if block.title else parent
                heading = OutlineItem(block, Element(heading_role, parent=section), depth, level=level)
                items = [heading, *outline(block.blocks, section, level + bool(block.title), depth)]
                if block.columns:
                    items = [item._replace(columns=item.columns or block.columns) for item in items]
                items = [item._replace(topic=block) for item in items] if block.fit else items
                yield from _on_pages_of_its_own(block, items) if block.page_style else items
            case prose.Aside():
                aside = Element("aside", parent=parent)
                children = tuple(outline(block.blocks, aside, level + bool(block.title)))
                yield OutlineItem(block, Element(heading_role, parent=aside), depth, children=children, level=level)
            case prose.List():
                yield from _outline_list(block, Element("list", parent=parent), level, depth)
            case prose.Definition():
                yield from outline(block.blocks, parent, level, depth + 1)
            case prose.Note():
                note = Element("note", prose.note_anchor(block.number), parent=parent)
                entry = prose.ListItem(block.place, block.blocks, str(block.number))
                yield OutlineItem(block, note, children=tuple(_outline_entry(entry, entry.label, note, note, level, 0)))
            case prose.Index():
                yield OutlineItem(block, Element("index", parent=parent), depth)
            case prose.Contents():
                yield OutlineItem(block, Element("contents", parent=parent), depth)
            case prose.Paragraph() | prose.Verbatim() | prose.Term():
                yield OutlineItem(block, Element("paragraph", parent=parent), depth)
            case _:
                role: Role = "table" if isinstance(block, Table) else "aside"
                yield OutlineItem(block, Element(role, parent=parent), depth)


def is_bare_anchor(block: prose.Block) -> bool:
    """Returns whether the block is only a target for links, with nothing to print."""
    return isinstance(block, prose.Section) and not (block.title or block.blocks)


def _on_pages_of_its_own(section: prose.Section, items: Iterable[OutlineItem]) -> Iterator[OutlineItem]:
    """Yields the items of a section that has a page style, between two page breaks."""
    yield from (page_break := list(outline([prose.Break(section.place, "page")])))
    yield from (item._replace(page_style=item.page_style or section.page_style) for item in items)
    yield from page_break


def _one_level_down(item: OutlineItem) -> OutlineItem:
    return item._replace(level=item.level + 1, children=tuple(map(_one_level_down, item.children)))


def _outline_list(block: prose.List, element: Element, level: int, depth: int) -> Iterator[OutlineItem]:
    widest = max((entry.label for entry in block.items), key=len, default="")
    for entry in block.items:
        entry_element = Element("item", parent=element)
        body_element = Element("item body", parent=entry_element)
        for item in _outline_entry(entry, widest, entry_element, body_element, level, depth):
            is_first = not depth and entry is block.items[0] and item.bullet is not None and item.depth == 1
            yield item._replace(is_in_a_list=True, is_first_of_list=is_first)


def _outline_entry(
    entry: prose.ListItem, widest: str, element: Element, body_element: Element, level: int, depth: int
) -> Iterator[OutlineItem]:
    """Yields the blocks of a list's entry. The bullet needs a paragraph to stand by, so an empty one may be added."""
    items = list(outline(entry.blocks, body_element, level, depth + 1))
    while items[1:] and isinstance(anchor := items[0].block, prose.Section) and not anchor.title:
        yield items.pop(0)
    if not (items and isinstance(items[0].block, prose.Paragraph) and items[0].bullet is None):
        empty = prose.Paragraph(entry.place, "\xa0")
        items.insert(0, OutlineItem(empty, Element("paragraph", parent=body_element), depth + 1))
    yield items[0]._replace(bullet=Bullet(entry.label or "•–"[depth % 2], Element("bullet", parent=element), widest))
    yield from items[1:]
