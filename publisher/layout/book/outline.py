"""A book's tree as a run of blocks in reading order, each knowing what it stands in."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from publisher.document import prose
from publisher.document.tables import Table
from publisher.layout.frame import Element, Role

_HEADINGS: tuple[Role, ...] = ("heading1", "heading2", "heading3", "heading4")


class Bullet(NamedTuple):
    text: str
    element: Element
    widest: str  # of its list's


class OutlineItem(NamedTuple):
    """For a section it stands for the heading alone. An aside or a note has its own run `inside` it."""

    block: prose.Block
    element: Element
    depth: int = 0  # of lists
    bullet: Bullet | None = None
    inside: tuple["OutlineItem", ...] = ()
    level: int = 0  # how many headings stand over it
    is_first_of_list: bool = False
    topic: prose.Section | None = None  # the outermost that must fit a page or a spread


def outline(
    blocks: Iterable[prose.Block], parent: Element | None = None, level: int = 0, depth: int = 0
) -> Iterator[OutlineItem]:
    """`level` is how many headings stand over them."""
    heading = _HEADINGS[min(level, len(_HEADINGS) - 1)]
    for block in blocks:
        match block:
            case prose.Section():
                section = Element("section", parent=parent) if block.title else parent
                own = OutlineItem(block, Element(heading, parent=section), depth, level=level)
                items = chain([own], outline(block.blocks, section, level + bool(block.title), depth))
                yield from (item._replace(topic=block) for item in items) if block.fit else items
            case prose.Aside():
                aside = Element("aside", parent=parent)
                inside = tuple(outline(block.blocks, aside, level + bool(block.title)))
                yield OutlineItem(block, Element(heading, parent=aside), depth, inside=inside, level=level)
            case prose.List():
                yield from _list(block, Element("list", parent=parent), level, depth)
            case prose.Definition():
                yield from outline(block.blocks, parent, level, depth + 1)
            case prose.Note():
                note = Element("note", prose.note_anchor(block.number), parent)
                entry = prose.ListItem(block.place, block.blocks, str(block.number))
                yield OutlineItem(block, note, inside=tuple(_item(entry, entry.label, note, note, level, 0)))
            case prose.Index():
                yield OutlineItem(block, Element("index", parent=parent), depth)
            case prose.Contents():
                yield OutlineItem(block, Element("contents", parent=parent), depth)
            case prose.Paragraph() | prose.Verbatim() | prose.Term():
                yield OutlineItem(block, Element("paragraph", parent=parent), depth)
            case _:
                yield OutlineItem(
                    block, Element("table" if isinstance(block, Table) else "aside", parent=parent), depth
                )


def _list(block: prose.List, element: Element, level: int, depth: int) -> Iterator[OutlineItem]:
    widest = max((entry.label for entry in block.items), key=len, default="")
    for entry in block.items:
        item = Element("item", parent=element)
        for own in _item(entry, widest, item, Element("item body", parent=item), level, depth):
            is_first = not depth and entry is block.items[0] and own.bullet is not None and own.depth == 1
            yield own._replace(is_first_of_list=True) if is_first else own


def _item(
    entry: prose.ListItem, widest: str, item: Element, body: Element, level: int, depth: int
) -> Iterator[OutlineItem]:
    inside = list(outline(entry.blocks, body, level, depth + 1))
    while inside[1:] and isinstance(mark := inside[0].block, prose.Section) and not mark.title:
        yield inside.pop(0)
    if not (inside and isinstance(inside[0].block, prose.Paragraph) and inside[0].bullet is None):
        inside.insert(
            0, OutlineItem(prose.Paragraph(entry.place, "\xa0"), Element("paragraph", parent=body), depth + 1)
        )
    yield inside[0]._replace(bullet=Bullet(entry.label or "•–"[depth % 2], Element("bullet", parent=item), widest))
    yield from inside[1:]
