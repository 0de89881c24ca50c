"""The nodes that YAML is read into: every value is a text, a list or a mapping, and knows its line."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypeVar

from publisher.errors import Place


class Scalar(str):
    """One text of a YAML file. Numbers and flags stay texts until a key says what they are."""

    place: Place
    quoted = False  # it was in quotes or under `|` or `>`, so it is never taken for a number
    block = False  # it was under `|` or `>`, so its first line is the one after its place
    unfolded = ""  # under `>`, the lines as they were typed

    def place_of_line(self, line: int) -> Place:
        """Returns the place in its file of one of its lines, which count from 0."""
        return self.place.on_line(self.place.line + self.block + line)


class ListNode(list["Node"]):
    place: Place


class MapNode(dict[str, "Node"]):
    """A set of `key: value` lines. Its keys are `Scalar`s too."""

    place: Place


Node: TypeAlias = Scalar | ListNode | MapNode
_AnyScalar = TypeVar("_AnyScalar", bound=Scalar)


def scalar(text: str, place: Place) -> Scalar:
    node = Scalar(text)
    node.place = place
    return node


def with_text(node: _AnyScalar, text: str) -> _AnyScalar:
    """Returns a copy of a scalar with another text. It keeps its class, its place and its other attributes."""
    copy = type(node)(text)
    vars(copy).update(vars(node))
    return copy


def sequence(items: Iterable[Node], place: Place) -> ListNode:
    node = ListNode(items)
    node.place = place
    return node


def mapping(items: Any, place: Place) -> MapNode:
    node = MapNode(items)
    node.place = place
    return node


def as_node(data: object, place: Place) -> Any:
    """Returns the node that plain data would be read as, had it been typed at a place. Nodes in it stay as they are."""
    if isinstance(data, Node):
        return data
    if isinstance(data, dict):
        return mapping({as_node(key, place): as_node(value, place) for key, value in data.items()}, place)
    if isinstance(data, list):
        return sequence([as_node(item, place) for item in data], place)
    return scalar(str(data).lower() if isinstance(data, bool) else str(data), place)


def with_keys(node: MapNode, changes: Mapping[str, object]) -> MapNode:
    """Returns a copy of a mapping with some keys added or changed. Their values may be nodes or plain data."""
    return mapping(node | as_node(dict(changes), node.place), node.place)


def as_items(node: Node | None) -> list[Node]:
    """Returns the items of a list. One item alone needs no list round it, and an empty value has none."""
    return list(node) if isinstance(node, ListNode) else [node] if node else []


def child_list(node: Node | None, key: str) -> list[Node]:
    """Returns the list under a key, or an empty one if there is anything else, for YAML that is not yet checked."""
    child = node.get(key) if isinstance(node, MapNode) else None
    return child if isinstance(child, ListNode) else []


def child_mapping(node: dict[str, Node], key: str) -> dict[str, Node]:
    """Returns the mapping under a key, or an empty one if there is anything else, for YAML that is not yet checked."""
    child = node.get(key)
    return child if isinstance(child, MapNode) else {}
