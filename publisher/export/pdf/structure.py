"""Builds a PDF's tree of tags, which tells a screen reader what each thing is and in what order to read."""

from collections.abc import Callable, Iterable
from enum import Enum
from itertools import count
from typing import NamedTuple, TypeAlias

from publisher.export.pdf.objects import ObjectStore, text_string
from publisher.layout.frame import Element, Tag

_TYPES_BY_ROLE = {
    "part": "Part", "section": "Sect", "aside": "Div", "title": "P", "paragraph": "P", "caption": "Caption",
    "heading1": "H1", "heading2": "H2", "heading3": "H3", "heading4": "H4", "figure": "Figure",
    "list": "L", "item": "LI", "bullet": "Lbl", "item body": "LBody",
    "table": "Table", "row": "TR", "head cell": "TH/A<</O/Table/Scope/Column>>", "cell": "TD",
    "contents": "TOC", "contents entry": "TOCI", "index": "Index", "note": "Note", "link": "Link", "field": "Form",
}  # fmt: skip
_HEADING_LEVELS = {"H1": 1, "H2": 2, "H3": 3, "H4": 4}
# What is drawn directly inside any other role is decoration.
ROLES_READ_ALOUD = frozenset(
    ["title", "paragraph", "caption", "figure", "bullet", "head cell", "cell", "link"]
    + [f"heading{level}" for level in _HEADING_LEVELS.values()]
)


class TagEvent(Enum):
    """An event is a point in a page's reading order other than the start of a tag."""

    CONTENT = 0  # the next piece of marked content
    ANNOTATION = 1  # the next link or field
    END = 2  # of the latest tag


# A `Tag` opens an element. A string is the type of a whole element that has just one piece of content.
TagStep: TypeAlias = Tag | TagEvent | str


def leaf_type(tag: Tag) -> str | None:
    """Returns a tag's structure type if it needs no element to be kept for it, and otherwise None."""
    return None if isinstance(tag, Element) or tag.description else _type_of(tag)


def _type_of(tag: Tag) -> str:
    """Returns a tag's structure type, followed by the attributes of a table's cell."""
    if tag.column_span == tag.row_span == 1:
        return _TYPES_BY_ROLE[tag.role]
    start = "TH/A<</O/Table/Scope/Column" if tag.role == "head cell" else "TD/A<</O/Table"
    return f"{start}/ColSpan {tag.column_span}/RowSpan {tag.row_span}>>"


class _StructElement:
    __slots__ = ("entries", "kids", "number", "page")

    def __init__(self, number: int, entries: str, page: int) -> None:
        self.number, self.entries, self.page = number, entries, page
        self.kids: list[str] = []


class SerializedTags(NamedTuple):
    """These are the tags of the second half of a file, for the first half to merge."""

    outermost: list[str]
    parents: dict[int, str]


class StructureTree:
    """The tree is built page by page. If a file is written in halves, each takes every other key of the parent tree."""

    def __init__(self, objects: ObjectStore, half: int | None = None) -> None:
        self._keys = count() if half is None else count(half, 2)
        self.objects, self.root = objects, objects.add()
        self._document = _StructElement(objects.add(), f"/S/Document/P {self.root} 0 R", 0)
        self._nodes: list[_StructElement] = []
        # This has each outermost element, and those inside it.
        self._parts: dict[Tag, tuple[_StructElement, dict[Tag, _StructElement]]] = {}
        self._parents: dict[int, str] = {}  # by key, the elements that own a page's content or an annotation
        self._heading_level = 0

    def add_page(self, page: int, steps: Iterable[TagStep], annotate: Callable[[int, int], int]) -> tuple[int, int]:
        """Adds a page's tags, and returns the page's key and how many pieces of content it has.

        `annotate` is given the next annotation's key and the number of its part, and returns the number of its object.
        """
        add, key = self.objects.add, next(self._keys)
        owners: list[str] = []
        node, ancestors = self._document, list[_StructElement]()
        nodes_by_tag: dict[Tag, _StructElement] = {}
        for step in steps:
            if type(step) is str:
                kind = self._heading_type(step) if step in _HEADING_LEVELS else step
                reference = f"{add(f'<</S/{kind}/P {node.number} 0 R/Pg {page} 0 R/K {len(owners)}>>')} 0 R"
                node.kids.append(reference)
                owners.append(reference)
            elif step is TagEvent.END:
                node = ancestors.pop()
            elif step is TagEvent.CONTENT:
                node.page = node.page if node.kids else page  # a float's place may have been kept on an earlier page
                node.kids.append(
                    str(len(owners)) if node.page == page else f"<</Type/MCR/Pg {page} 0 R/MCID {len(owners)}>>"
                )
                owners.append(f"{node.number} 0 R")
            elif step is TagEvent.ANNOTATION:
                annotation_key = next(self._keys)
                part = ancestors[1] if len(ancestors) > 1 else node
                node.kids.append(f"<</Type/OBJR/Pg {page} 0 R/Obj {annotate(annotation_key, part.number)} 0 R>>")
                self._parents[annotation_key] = f"{node.number} 0 R"
            elif isinstance(step, Tag):
                ancestors.append(node)
                if node is self._document and isinstance(step, Element):
                    if step not in self._parts:
                        self._parts[step] = self._add_node(step, node, page), {}
                    node, nodes_by_tag = self._parts[step]
                else:
                    node = self._node_for(step, node, page, nodes_by_tag)
        self._parents[key] = f"[{' '.join(owners)}]"
        return key, len(owners)

    def _node_for(
        self, tag: Tag, parent: _StructElement, page: int, nodes_by_tag: dict[Tag, _StructElement]
    ) -> _StructElement:
        """Returns a new node for a tag, but the same one each time for an `Element`, which spans several frames."""
        if not isinstance(tag, Element):
            return self._add_node(tag, parent, page)
        if tag not in nodes_by_tag:
            nodes_by_tag[tag] = self._add_node(
                tag, self._node_for(tag.parent, parent, page, nodes_by_tag) if tag.parent else parent, page
            )
        return nodes_by_tag[tag]

    def _add_node(self, tag: Tag, parent: _StructElement, page: int) -> _StructElement:
        kind = _type_of(tag)
        if kind in _HEADING_LEVELS:
            kind = self._heading_type(kind)
        entries = f"/S/{kind}/P {parent.number} 0 R"
        if tag.description:
            entries += f"/{'ID' if tag.role == 'note' else 'Alt'}{text_string(tag.description)}"
        node = _StructElement(self.objects.add(), entries, page)
        parent.kids.append(f"{node.number} 0 R")
        self._nodes.append(node)
        return node

    def _heading_type(self, wanted: str) -> str:
        """Returns a heading's type, raised if need be so that no level is skipped on the way down."""
        self._heading_level = min(_HEADING_LEVELS[wanted], self._heading_level + 1)
        return f"H{self._heading_level}"

    def _write_nodes(self, nodes: list[_StructElement]) -> None:
        for node in nodes:
            page = f"/Pg {node.page} 0 R" if node.page else ""
            self.objects.put(node.number, f"<<{node.entries}{page}/K[{' '.join(node.kids)}]>>")

    def serialize(self) -> SerializedTags:
        self._write_nodes(self._nodes)
        return SerializedTags(self._document.kids, self._parents)

    def merge(self, other: SerializedTags) -> None:
        self._document.kids += other.outermost
        self._parents |= other.parents

    def finish(self) -> None:
        self._write_nodes([self._document, *self._nodes])
        owners = " ".join([f"{key} {owner}" for key, owner in sorted(self._parents.items())])
        parents = self.objects.add(f"<</Nums[{owners}]>>")
        self.objects.put(
            self.root,
            f"<</Type/StructTreeRoot/K {self._document.number} 0 R/ParentTree {parents} 0 R"
            f"/ParentTreeNextKey {max(self._parents, default=-1) + 1}>>",
        )
