"""YAML as typed: every value is text, a list or a mapping, and knows its line."""

from typing import Any, TypeAlias, TypeVar

from publisher.errors import Place


class Scalar(str):
    place: Place
    quoted = False
    block = False  # written under `|` or `>`, so its first line is the next one
    unfolded = ""  # under `>`, the lines as they were typed


class ListNode(list["Node"]):
    place: Place


class MapNode(dict[str, "Node"]):
    """Its keys are `Scalar`s too."""

    place: Place


Node: TypeAlias = Scalar | ListNode | MapNode
_Text = TypeVar("_Text", bound=Scalar)


def scalar(text: str, place: Place) -> Scalar:
    node = Scalar(text)
    node.place = place
    return node


def with_text(node: _Text, text: str) -> _Text:
    """Other words, with the same place and all else that is known of it."""
    other = type(node)(text)
    vars(other).update(vars(node))
    return other


def sequence(items: Any, place: Place) -> ListNode:
    node = ListNode(items)
    node.place = place
    return node


def mapping(items: Any, place: Place) -> MapNode:
    node = MapNode(items)
    node.place = place
    return node


def child_mapping(node: dict[str, Node], key: str) -> dict[str, Node]:
    """For a look at keys that are yet to be checked."""
    inner = node.get(key)
    return inner if isinstance(inner, MapNode) else {}
